//! The positions on which rules are tested, with the truth about each.

use super::ImpartialJudge;
use crate::combinatorial::impartial::engine::{Component, Grundy, Outcome, as_heap};
use crate::combinatorial::rulesets::Shape;
use crate::combinatorial::walk::reachable;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::num::Int;
use crate::sort::Sort;

const FIRST: usize = 32;
const LAST_HEAP: usize = 10_000;

/// About how many tuples are tested, and at most how many numbers they hold.
const TUPLES: usize = 5000;
const NUMBERS: usize = 1_000_000;

/// So many of the losing positions that a theorem gives are tested, which catches a decimal for an irrational ratio.
const KNOWN_LOSSES: usize = 4001;

/// What a claim is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// One component.
    Single,
    /// As many heaps as the game has.
    Heaps,
}

/// Most wrong rules fail on the first few positions, which spares valuing the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    First,
    Full,
}

#[derive(Debug, Clone)]
pub struct Sample {
    /// As a student writes it.
    pub written: Value,
    pub sum: Vec<Component>,
    pub outcome: Outcome,
    /// None under misère play, and where it is loopy or out of reach.
    pub value: Option<Value>,
}

#[derive(Debug, Clone)]
pub struct Samples {
    /// Smallest first.
    pub list: Vec<Sample>,
    /// How many at the front leave out no position between them. The rest are spot checks.
    pub gapless: usize,
    /// What they cover, such as "heaps 0 to 10000".
    pub extent: String,
}

impl ImpartialJudge<'_> {
    pub(super) fn samples(&self, space: Space, depth: Depth) -> Result<&Samples> {
        self.samples[space as usize][depth as usize]
            .get_or_init(|| self.gather(space, depth))
            .as_ref()
            .map_err(Error::clone)
    }

    /// The components that a written position stands for, if it is one.
    pub(super) fn sum_of(&self, space: Space, written: &Value) -> Option<Vec<Component>> {
        self.components_of(space, written).filter(|sum| sum.iter().all(|component| self.exists(component)))
    }

    fn components_of(&self, space: Space, written: &Value) -> Option<Vec<Component>> {
        let count = |value: &Value| value.to_int().filter(|count| *count >= Int::ZERO);
        let opening = |part: usize, heap| Some(Component::new(part, self.game.parts[part].rules.opening(count(heap)?)));
        if space == Space::Heaps {
            let heaps = written.as_list().filter(|heaps| heaps.len() == self.start.len())?;
            return self.start.iter().zip(heaps).map(|(component, heap)| opening(component.part, heap)).collect();
        }
        let part = &self.game.parts[0];
        if part.dimension() == Some(1) {
            return opening(0, written).map(|heap| vec![heap]);
        }
        part.rules.is_position(written).then(|| vec![Component::new(0, written.clone())])
    }

    fn gather(&self, space: Space, depth: Depth) -> Result<Samples> {
        let budget = self.budget.with_quota(if self.game.misere { 3 } else { 15 } * Budget::SECOND);
        let (mut orderly, mut spot_checks) = self.candidates(space, &budget)?;
        orderly.retain(|written| self.sum_of(space, written).is_some());
        if orderly.is_empty() {
            orderly = std::mem::take(&mut spot_checks);
        }
        if depth == Depth::First {
            orderly.truncate(FIRST);
            spot_checks.clear();
        }
        let mut list = Vec::new();
        // The work grows at least as the square of the heap, so a slow first fifth shows that the rest is out of reach.
        let rest = orderly.split_off((orderly.len() / 5).max(FIRST).min(orderly.len()));
        if self.add_samples(&mut list, space, orderly, true, &budget.with_quota(2 * Budget::SECOND))? {
            self.add_samples(&mut list, space, rest, true, &budget)?;
        }
        let gapless = list.len();
        let last = list.last().ok_or_else(|| Error::limit("not even the smallest positions are within reach"))?;
        let extent = match (space, self.game.parts[0].dimension()) {
            (Space::Single, Some(1)) => format!("heaps {} to {}", list[0].written, last.written),
            (Space::Single, None) => format!("{gapless} positions that play can reach"),
            _ => format!("the {gapless} smallest positions, up to {}", last.written),
        };
        let with_values = !self.only_rules().is_some_and(|rules| rules.values_are_costly());
        self.add_samples(&mut list, space, spot_checks, with_values, &self.budget.with_quota(Budget::SECOND))?;
        Ok(Samples { list, gapless, extent })
    }

    /// Adds positions until one is out of reach, and says whether none was. Those in which custom rules make no sense
    /// are left out.
    fn add_samples(
        &self,
        list: &mut Vec<Sample>,
        space: Space,
        positions: Vec<Value>,
        with_values: bool,
        budget: &Budget,
    ) -> Result<bool> {
        for written in positions {
            let Some(sum) = self.sum_of(space, &written) else { continue };
            match self.sample(written, sum, with_values, budget) {
                Ok(sample) => list.push(sample),
                Err(error) if error.kind() == ErrorKind::Input => self.outcome().map(drop)?,
                Err(error) if error.stop().is_some_and(|stop| stop != Stop::Quota) => return Err(error),
                Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    fn sample(&self, written: Value, sum: Vec<Component>, with_value: bool, budget: &Budget) -> Result<Sample> {
        let mut solver = self.solver();
        let outcome = solver.outcome(&sum, budget)?;
        let value = match !self.game.misere && (with_value || outcome == Outcome::Second) {
            true => solver.values(&sum, budget)?.iter().sum::<Grundy>().finite().cloned().map(Value::from),
            false => None,
        };
        Ok(Sample { written, sum, outcome, value })
    }

    /// The smallest positions in order, and others worth a look.
    fn candidates(&self, space: Space, budget: &Budget) -> Result<(Vec<Value>, Vec<Value>)> {
        let part = &self.game.parts[0];
        let reached = || {
            let (mut positions, _) = reachable(part, TUPLES, budget)?;
            positions.order();
            Ok::<_, Error>(positions)
        };
        Ok(match (space, part.rules.shape(), part.dimension()) {
            (Space::Heaps, ..) => {
                let own = Value::List(self.written(&self.start).into());
                let floors: Vec<usize> = self.start.iter().map(|component| self.floor(component.part, 0)).collect();
                let spot_checks = raised(few_heaps(floors.len()), &floors).into_iter().chain([own]).collect();
                (raised(tuples(floors.len()), &floors), spot_checks)
            }
            (_, _, Some(1)) => {
                let heaps = self.heaps().take(LAST_HEAP + 1).map(|heap| Value::Int(heap as i64));
                (heaps.collect(), self.written(&self.start))
            }
            (_, Shape::TwoHeaps, _) => {
                let near = tuples(2).into_iter().filter(|pair| pair.parts().is_sorted());
                let far = part.rules.losing_positions(self.game.misere).into_iter().flatten().take(KNOWN_LOSSES);
                (near.collect(), far.collect())
            }
            (_, Shape::Vertex(graph), _) => (graph.vertices().to_vec(), Vec::new()),
            (_, _, Some(length)) => {
                let floors: Vec<usize> = (0..length).map(|coordinate| self.floor(0, coordinate)).collect();
                (raised(tuples(length), &floors), reached()?)
            }
            _ => (reached()?, Vec::new()),
        })
    }
}

/// Tuples that count from these floors and not from 0.
fn raised(tuples: impl IntoIterator<Item = Value>, floors: &[usize]) -> Vec<Value> {
    let count = |(count, floor): (&Value, &usize)| Value::from(as_heap(count) + *floor);
    tuples.into_iter().map(|tuple| Value::List(tuple.parts().iter().zip(floors).map(count).collect())).collect()
}

/// Positions in which all but the last few heaps are empty. With many heaps, the smallest positions hold only 0s and 1s.
fn few_heaps(length: usize) -> impl Iterator<Item = Value> {
    let padded = move |few: Value| {
        let empty = std::iter::repeat_n(Value::Int(0), length - few.parts().len());
        Value::List(empty.chain(few.parts().iter().cloned()).collect())
    };
    let sorted = (5 < length).then(|| tuples(4)).into_iter().flatten().filter(|few| few.parts().is_sorted());
    sorted.take(NUMBERS / length.max(1)).map(padded)
}

/// Tuples of counts by their total, and then as in a dictionary.
fn tuples(length: usize) -> Vec<Value> {
    let wanted = if length == 1 { LAST_HEAP + 1 } else { TUPLES.min(NUMBERS / length.max(1)) };
    let next = |tuple: &Vec<i64>| {
        // One counter goes a place to the left from the last non-empty heap, and its others go to the end. With no
        // place on the left, the total grows instead.
        let mut tuple = tuple.clone();
        let last = tuple.iter().rposition(|&count| count > 0).unwrap_or(0);
        let moved = std::mem::take(tuple.get_mut(last)?);
        tuple[length - 1] = if last == 0 { moved + 1 } else { moved - 1 };
        if last > 0 {
            tuple[last - 1] += 1;
        }
        Some(tuple)
    };
    let tuples = std::iter::successors(Some(vec![0; length]), next).take(wanted);
    tuples.map(|tuple| Value::List(tuple.into_iter().map(Value::Int).collect())).collect()
}

//! Grundy values of custom rules on whole coordinates, filled into an array in order.
//!
//! The array covers every position from the origin to a corner. A position gets a value only if each of its options
//! is in the array, comes earlier and has a value. Whatever else happens there is left to the search, so both agree.

use super::Grundy;
use crate::diagnostic::Result;
use crate::formula::{Evaluator, Formula, Value};
use crate::limits::{Budget, Stop};

const UNKNOWN: u32 = u32::MAX;

/// Options read between two charges to the budget.
const BATCH: u64 = 1 << 16;

#[derive(Debug)]
pub struct Sweep {
    moves: Vec<Formula>,
    /// Which positions exist.
    domain: Option<Formula>,
    corner: Vec<i64>,
    /// The values so far, with the last coordinate changing fastest.
    values: Vec<u32>,
    /// The coordinates of the next position.
    next: Vec<i64>,
    /// For each value, one more than the place of the last position that had it among its options.
    seen: Vec<u32>,
}

/// The work that the search gets before any array is made.
const HEAD_START: u64 = Budget::SECOND / 500;

/// How many times as much work an array gets as the search.
const SHARE: u64 = 8;

const MAX_ARRAYS: usize = 8;

/// The arrays of one ruleset, up to different corners.
#[derive(Debug, Default)]
pub struct Sweeps(Vec<Sweep>);

impl Sweeps {
    /// Lets the search and an array take ever longer turns, since only the search skips what play cannot reach.
    pub fn race(
        &mut self,
        position: &Value,
        new_sweep: &dyn Fn() -> Option<Sweep>,
        search: &mut dyn FnMut(&Budget) -> Result<Grundy>,
        budget: &Budget,
    ) -> Result<Grundy> {
        if let Some(value) = self.0.iter().find_map(|sweep| sweep.known(position)) {
            return Ok(value.into());
        }
        let mut fresh = None;
        if !self.0.iter().any(|sweep| sweep.covers(position)) {
            fresh = (self.0.len() < MAX_ARRAYS).then(new_sweep).flatten();
            if fresh.is_none() {
                return search(budget);
            }
        }
        let mut turn = HEAD_START;
        loop {
            match search(&budget.with_quota(turn)) {
                Err(error) if error.stop() == Some(Stop::Quota) => budget.spend(0)?,
                outcome => return outcome,
            }
            self.0.extend(fresh.take());
            let sweep = self.0.iter_mut().find(|sweep| sweep.covers(position)).expect("one was found or made");
            match sweep.reach(position, &budget.with_quota(SHARE * turn)) {
                Ok(Some(value)) => return Ok(value.into()),
                Ok(None) => return search(budget),
                Err(_) => budget.spend(0)?,
            }
            turn *= 2;
        }
    }
}

fn coordinates(position: &Value, width: usize) -> Option<Vec<i64>> {
    let parts = if width == 1 { std::slice::from_ref(position) } else { position.as_list()? };
    let natural = |part: &Value| if let Value::Int(n @ 0..) = part { Some(*n) } else { None };
    parts.iter().map(natural).collect::<Option<Vec<_>>>().filter(|parts| parts.len() == width)
}

impl Sweep {
    /// An empty array up to `corner`, if the rules run on machine words and it fits the limit.
    pub fn new(
        moves: &[Formula],
        domain: Option<&Formula>,
        width: usize,
        corner: &Value,
        budget: &Budget,
    ) -> Option<Sweep> {
        let corner = coordinates(corner, width)?;
        let size = corner
            .iter()
            .try_fold(1_usize, |size, &side| size.checked_mul(usize::try_from(side).ok()?.checked_add(1)?))?;
        let fits = size <= budget.limits().positions.min(1 << 30);
        (fits && moves.iter().all(|formula| formula.lists_words(width > 1))).then(|| Sweep {
            moves: moves.to_vec(),
            domain: domain.cloned(),
            corner,
            values: Vec::new(),
            next: vec![0; width],
            seen: vec![0],
        })
    }

    #[inline]
    fn place(&self, coordinates: &[i64]) -> Option<usize> {
        let mut sides = coordinates.iter().zip(&self.corner);
        sides
            .try_fold(0, |place, (&x, &most)| (0..=most).contains(&x).then(|| place * (most as usize + 1) + x as usize))
    }

    fn covers(&self, position: &Value) -> bool {
        self.place_of(position).is_some()
    }

    fn place_of(&self, position: &Value) -> Option<usize> {
        self.place(&coordinates(position, self.corner.len())?)
    }

    /// The value, if the array has it by now.
    fn known(&self, position: &Value) -> Option<u32> {
        self.values.get(self.place_of(position)?).copied().filter(|&value| value != UNKNOWN)
    }

    /// Fills the array as far as a position, and gives its value if it has one. After a stop it can go on.
    fn reach(&mut self, position: &Value, budget: &Budget) -> Result<Option<u32>, Stop> {
        let Some(goal) = self.place_of(position) else { return Ok(None) };
        let formulas = self.moves.clone();
        let domain = self.domain.clone();
        let mut moves: Vec<Evaluator> = formulas.iter().map(|formula| formula.evaluator(budget)).collect();
        let mut domain = domain.as_ref().map(|formula| formula.evaluator(budget));
        let mut work = 0;
        while self.values.len() <= goal {
            let exists = domain.as_mut().is_none_or(|domain| domain.small(&self.next).is_some_and(|truth| truth != 0));
            let value = if exists { self.mex(&mut moves, &mut work) } else { None };
            // A formula that the budget cut short must not leave its position without a value.
            if value.is_none() || work > BATCH {
                budget.spend(1 + std::mem::take(&mut work) / 8)?;
            }
            self.advance(value.unwrap_or(UNKNOWN));
            work += 8;
        }
        Ok(self.known(position))
    }

    fn advance(&mut self, value: u32) {
        self.values.push(value);
        if value != UNKNOWN && value as usize + 1 >= self.seen.len() {
            self.seen.resize(value as usize + 2, 0);
        }
        for (x, &most) in self.next.iter_mut().zip(&self.corner).rev() {
            *x = if *x < most { *x + 1 } else { 0 };
            if *x > 0 {
                break;
            }
        }
    }

    /// The value of the next position.
    fn mex(&mut self, moves: &mut [Evaluator], work: &mut u64) -> Option<u32> {
        let stamp = self.values.len() as u32 + 1;
        let width = self.corner.len();
        for evaluator in moves {
            let options = evaluator.small_list(&self.next, width > 1)?;
            *work += options.len() as u64;
            if width == 1 {
                for &option in options {
                    *self.seen.get_mut(*self.values.get(usize::try_from(option).ok()?)? as usize)? = stamp;
                }
                continue;
            }
            for run in options.chunks_exact(1 + 2 * width) {
                let count = run[0] as usize;
                let first = self.place(&run[1..=width])?;
                *work += count as u64;
                if count == 1 {
                    *self.seen.get_mut(*self.values.get(first)? as usize)? = stamp;
                    continue;
                }
                let last = self.place(&run[1 + width..])?;
                let stride = (first.abs_diff(last) / (count - 1)).max(1);
                for &value in self.values.get(first.min(last)..=first.max(last))?.iter().step_by(stride) {
                    *self.seen.get_mut(value as usize)? = stamp;
                }
            }
        }
        self.seen.iter().position(|&last| last != stamp).map(|value| value as u32)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::formula::{Scope, Text};

    /// The definition of the value, or `None` if play can leave the positions that come earlier in the array.
    fn by_definition(moves: &[Formula], from: &[i64], known: &HashMap<Vec<i64>, u32>) -> Option<u32> {
        let inputs: Vec<Value> = from.iter().map(|&x| Value::Int(x)).collect();
        let mut values = Vec::new();
        for formula in moves {
            for option in formula.eval(&inputs, &Budget::default()).ok()?.parts() {
                values.push(*known.get(&coordinates(option, from.len())?)?);
            }
        }
        (0..).find(|value| !values.contains(value))
    }

    #[test]
    fn arrays_agree_with_the_definition() {
        let pool = [
            "(m - k, n) for k in 1..m",
            "(m, k) for k in 0..n - 1 by 2",
            "(m - k, n - 2 * k) for k in 1..min(m, n // 2)",
            "(m - k, n + k) for k in 1..min(m, 2) if n + k < 8",
            "(k, j) for k in m - 1..0 by -3 for j in n // 2..n",
            "(m - k * k, n) for k in 1..isqrt(m)",
            "(m // 2, n - 1) if n > 0",
            "(m - 1, n) for k in 1..m % 3",
            "(m + 1, n) if m = 5 and n = 6",
            "(m - 3, n / 2) if m > 7",
        ];
        let scope = Scope::default().with_inputs(&["m", "n"]);
        let budget = Budget::default();
        let pair = |m, n| Value::List([Value::Int(m), Value::Int(n)].into());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let chosen = random.choose_multiple(pool, 3);
            let moves: Vec<_> =
                chosen.iter().map(|text| scope.compile_moves(&Text::new("moves", text)).unwrap().0).collect();
            let mut sweep = Sweep::new(&moves, None, 2, &pair(9, 8), &budget).unwrap();
            let mut known = HashMap::new();
            for (m, n) in itertools::iproduct!(0..=9, 0..=8) {
                let expected = by_definition(&moves, &[m, n], &known);
                assert_eq!(sweep.reach(&pair(m, n), &budget), Ok(expected), "{chosen:?} at ({m}, {n})");
                known.extend(expected.map(|value| (vec![m, n], value)));
            }
        }
    }
}

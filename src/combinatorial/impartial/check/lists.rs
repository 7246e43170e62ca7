//! The first Grundy values, and the first losing positions.

use rustc_hash::FxHashSet;

use super::ImpartialJudge;
use super::samples::{Depth, Space};
use crate::combinatorial::claims::typed_text;
use crate::combinatorial::impartial::engine::{Component, Outcome};
use crate::combinatorial::rulesets::{Shape, vertex};
use crate::combinatorial::walk::{first_heap, in_table_order};
use crate::diagnostic::{Error, Result};
use crate::document;
use crate::formula::Value;
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::marking::Finding;
use crate::num::Int;
use crate::sort::Sort;

impl ImpartialJudge<'_> {
    fn read_list(&self, item: &Item, budget: &Budget) -> Result<Vec<Value>> {
        if self.is_graph() {
            return item.one_or_many().iter().map(vertex).collect();
        }
        let scope = self.game.scope.with_budget(budget);
        if let Data::Array(items) = &item.data {
            // On paper, an endless list trails off.
            let trails_off = items.last().is_some_and(|last| matches!(typed_text(last).as_str().trim(), "..." | "…"));
            return items[..items.len() - usize::from(trails_off)].iter().map(|item| item.value(&scope)).collect();
        }
        let value = item.value(&scope)?;
        Ok(value.as_list().map_or_else(|| vec![value.clone()], <[Value]>::to_vec))
    }

    pub(super) fn judge_values(&self, item: &Item, asked: Option<usize>, budget: &Budget) -> Result<Finding> {
        if let Some(vertices) = self.vertices() {
            return self.judge_vertices(&vertices, item, budget);
        }
        let claimed = self.read_list(item, budget)?;
        let value =
            |heap: usize| Ok::<_, Error>(self.solver().value(&self.game.heap(0, heap), budget)?.finite().cloned());
        let first = first_heap(&self.game.parts[0], budget);
        for (entry, heap) in claimed.iter().zip(first..) {
            let truth = value(heap)?;
            if truth.is_some() && truth == entry.to_int() {
                continue;
            }
            let truth = truth.map_or("∞".into(), |it| it.to_string());
            let why = self.mex_of(&self.game.heap(0, heap), budget);
            let reason = format!("Heap {heap} has the value {truth}, not {entry}{why}.");
            let shifted = claimed
                .iter()
                .zip(first + 1..)
                .all(|(entry, heap)| value(heap).is_ok_and(|truth| truth == entry.to_int()));
            let finding = match shifted && claimed.len() > 2 {
                true => Finding::wrong(reason, format!("The list must start at heap {first}."))
                    .noting(format!("The list starts at heap {}, not {first}.", first + 1)),
                false => Finding::wrong(
                    reason,
                    format!("Look again at heap {heap}: its value is the mex of its options' values."),
                ),
            };
            return Ok(finding.with_position(&Value::Int(heap as i64)));
        }
        Ok(match claimed.len() {
            0 => Finding::incomplete("No value is listed.", format!("Start with the value of heap {first}.")),
            count if let Some(asked) = asked.filter(|&asked| count < asked) => too_few(count, asked),
            count => Finding::correct(format!("These are the values of heaps {first} to {}.", first + count - 1)),
        })
    }

    /// If the game is one graph, its vertices in order.
    pub(super) fn vertices(&self) -> Option<Vec<Component>> {
        let graph = self.only_rules()?.graph()?;
        Some(in_table_order(graph.vertices().to_vec()).into_iter().map(|vertex| Component::new(0, vertex)).collect())
    }

    fn judge_vertices(&self, vertices: &[Component], item: &Item, budget: &Budget) -> Result<Finding> {
        let list = item.value(&self.game.scope.with_budget(budget))?;
        let claimed = list.as_list().filter(|list| list.len() <= vertices.len());
        let claimed = claimed.ok_or_else(|| item.expected(&format!("an array of {} values", vertices.len())))?;
        for (vertex, entry) in vertices.iter().zip(claimed) {
            let truth = self.solver().value(vertex, budget)?;
            if truth.finite().is_none() || truth.finite() != entry.to_int().as_ref() {
                let name = &vertex.position;
                let why = self.mex_of(vertex, budget);
                let hint = format!("Look again at vertex {name}: its value is the mex of its options' values.");
                let reason = format!("Vertex {name} has the value {truth}, not {entry}{why}.");
                return Ok(Finding::wrong(reason, hint).with_position(name));
            }
        }
        let names: Vec<&Value> = vertices.iter().map(|vertex| &vertex.position).collect();
        Ok(match claimed.len() < vertices.len() {
            true => Finding::incomplete(
                format!("Vertex {} has no value yet.", names[claimed.len()]),
                "Give each vertex a value.",
            ),
            false => Finding::correct(format!(
                "These are the values of the vertices {}.",
                document::series(&names, "and", 12)
            )),
        })
    }

    pub(super) fn judge_losing(&self, item: &Item, asked: Option<usize>, budget: &Budget) -> Result<Finding> {
        let mut claimed = self.read_list(item, budget)?;
        let are_heaps = self.game.parts[0].dimension() == Some(1) && claimed.iter().any(|it| it.as_list().is_some());
        let space = if are_heaps || self.only_rules().is_none() { Space::Heaps } else { Space::Single };
        claimed.order_by_key(|written| (size(written), written.clone()));
        let not_a_position =
            |written: &Value| Error::input(format!("{} is not a position of this game", written.describe()));
        let sums = claimed.iter().map(|written| self.sum_of(space, written).ok_or_else(|| not_a_position(written)));
        let sums = sums.collect::<Result<Vec<_>>>()?;
        for (written, sum) in claimed.iter().zip(&sums) {
            let outcome = self.solver().outcome(sum, budget)?;
            if outcome != Outcome::Second {
                return Ok(self.refute_losing(written, sum, outcome, &sums, budget));
            }
        }
        let listed: FxHashSet<Value> = claimed.iter().map(|written| self.in_order(space, written)).collect();
        let Some(missing) = self.first_missing(space, &listed, claimed.last(), budget)? else {
            // A game may have fewer losing positions than were asked for.
            if let Some(asked) = asked.filter(|&asked| listed.len() < asked)
                && self.first_losing(Some(asked), budget)?.iter().any(|it| !listed.contains(&self.in_order(space, it)))
            {
                return Ok(too_few(listed.len(), asked));
            }
            return Ok(match self.only_shape() {
                Some(Shape::Vertex(_)) => Finding::correct("These are all the losing vertices."),
                _ if claimed.is_empty() => {
                    Finding::unrefuted(format!("No position is lost in {}.", self.samples(space, Depth::Full)?.extent))
                }
                _ => Finding::correct("All of these are lost, and none is left out before the last."),
            });
        };
        let why = self.sum_of(space, &missing).map(|sum| self.why(&sum, Outcome::Second, budget)).unwrap_or_default();
        let reason = format!("Those listed are lost, but {missing} is missing: {why}.");
        let hint = "Those listed are lost, but one is missing. Start from the position with no move.";
        Ok(Finding::incomplete(reason, hint).with_position(&missing))
    }

    fn refute_losing(
        &self,
        written: &Value,
        sum: &[Component],
        outcome: Outcome,
        all: &[Vec<Component>],
        budget: &Budget,
    ) -> Finding {
        let reason = format!("{written} is not lost: {}.", self.why(sum, outcome, budget));
        let finding = Finding::wrong(reason, format!("Look again at {written}.")).with_position(written);
        let glance = Self::glance(budget);
        let is_mirrored = all.len() > 1 && all.iter().all(|sum| self.loses_in_mirror(sum, &glance) == Some(true));
        if is_mirrored { finding.noting(self.mirror_slip()) } else { finding }
    }

    /// A position with its heaps in order, where their order does not matter.
    fn in_order(&self, space: Space, written: &Value) -> Value {
        match (space, self.only_shape()) {
            (Space::Heaps, Some(_)) | (_, Some(Shape::TwoHeaps)) => {
                let mut heaps = written.parts().to_vec();
                heaps.order();
                Value::List(heaps.into())
            }
            _ => written.clone(),
        }
    }

    /// The least losing position that is not listed and is smaller than `last`. A graph's list must be whole.
    fn first_missing(
        &self,
        space: Space,
        listed: &FxHashSet<Value>,
        last: Option<&Value>,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let bound = last.filter(|_| !self.is_graph()).map(size);
        // Where the first take is limited, books start at one counter.
        let is_optional = |it: &Value| matches!((self.only_shape(), it), (Some(Shape::LimitedHeap), Value::Int(0)));
        let is_missing = |position: &Value| !listed.contains(&self.in_order(space, position)) && !is_optional(position);
        self.find_losing(space, bound.as_ref(), is_missing, budget)
    }

    /// Shows `wanted` the losing positions of a size below `bound`, smallest first, until it takes one.
    pub(super) fn find_losing(
        &self,
        space: Space,
        bound: Option<&Int>,
        mut wanted: impl FnMut(&Value) -> bool,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let misere = self.game.misere;
        let is_below = |position: &Value| bound.is_none_or(|bound| size(position) < *bound);
        if let Some(losing) = self.only_rules().and_then(|rules| rules.losing_positions(misere)) {
            return Ok(losing.take_while(is_below).find(wanted));
        }
        if let (Space::Single, Some(1), Some(_)) = (space, self.game.parts[0].dimension(), bound) {
            let first = *self.heaps().start() as i64;
            for heap in (first..).take_while(|&heap| is_below(&Value::Int(heap))) {
                let component = self.game.heap(0, heap as usize);
                budget.spend(10)?;
                if !self.exists(&component) {
                    continue;
                }
                let outcome = self.solver().outcome(&[component], budget)?;
                if outcome == Outcome::Second && wanted(&Value::Int(heap)) {
                    return Ok(Some(Value::Int(heap)));
                }
            }
            return Ok(None);
        }
        let samples = self.samples(space, Depth::Full)?;
        let known = &samples.list[..samples.gapless];
        let mut losing: Vec<&Value> =
            known.iter().filter(|it| it.outcome == Outcome::Second).map(|it| &it.written).collect();
        losing.order_by_key(|position| size(position));
        match losing.into_iter().take_while(|position| is_below(position)).find(|position| wanted(position)) {
            None if bound.is_some() && known.iter().all(|sample| is_below(&sample.written)) => {
                Err(Error::limit(format!("the list goes beyond {}", samples.extent)))
            }
            found => Ok(found.cloned()),
        }
    }
}

fn too_few(count: usize, asked: usize) -> Finding {
    let reason = format!("All that is listed is right, but it makes {count} of the {asked} that the problem asks for.");
    Finding::incomplete(&reason, &reason)
}

/// The sum of the whole numbers in a position.
fn size(written: &Value) -> Int {
    written.to_int().unwrap_or_else(|| written.parts().iter().map(size).sum())
}

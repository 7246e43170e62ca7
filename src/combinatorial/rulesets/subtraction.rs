//! Subtraction games: take one of a set of amounts from one heap.

use std::sync::Arc;

use super::heaps::{self, HEAPS};
use super::keys::naturals;
use super::{Holds, Key, Moves, Notation, Reading, Rules, Ruleset, Shape};
use crate::combinatorial::game::{Part, Position, as_heap};
use crate::combinatorial::impartial::engine::{Mex, Period, Recurrence, Sequence, Values};
use crate::diagnostic::{Error, Result};
use crate::document::series;
use crate::formula::{Scope, Value};
use crate::input::toml::Table;
use crate::limits::Budget;
use crate::num::Int;
use crate::sort::Sort;

pub const NOTATION: Notation = Notation {
    name: "subtraction",
    keys: &[
        HEAPS,
        Key { name: "take", holds: Holds::Quantity, description: "subtraction: the amounts that a move may take." },
    ],
    read,
};

fn read(table: &Table, scope: &Scope, _: &Budget) -> Result<Part> {
    let item = table.require("take")?;
    let mut takes = naturals(item, "an amount to take", 1, scope)?;
    if takes.is_empty() {
        return Err(Error::input("`take` is empty, so nobody could ever move").at(&item.span));
    }
    takes.order();
    takes.dedup();
    heaps::part(rules(takes), table, scope)
}

/// The amounts must be positive, distinct and ascending.
pub fn rules(takes: Vec<Int>) -> Arc<Rules> {
    Arc::new(Subtraction { takes })
}

#[derive(Debug)]
struct Subtraction {
    takes: Vec<Int>,
}

impl Subtraction {
    fn sequence(&self, misere: bool) -> Sequence {
        // A take past any heap that can be tabulated only has to stay that large.
        let takes = self.takes.iter().map(|take| usize::try_from(take).unwrap_or(usize::MAX)).collect();
        Sequence::new(Window { takes, misere, mex: Mex::default() })
    }
}

impl Ruleset for Subtraction {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let heap = as_heap(from);
        let fitting = &self.takes[..self.takes.partition_point(|take| *take <= heap)];
        Ok(Box::new(fitting.iter().map(move |take| Value::from(&heap - take))))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Heap
    }

    fn name(&self) -> String {
        format!("take {}", series(&self.takes, "or", 4))
    }

    fn description(&self) -> String {
        format!("A move takes {} from one heap.", series(&self.takes, "or", 12))
    }

    fn read_move(&self, from: &Position, written: &[Value], _: &Budget) -> Result<Reading> {
        let allowed = || format!("a move takes {}", series(&self.takes, "or", 12));
        Ok(heaps::read_plain_move(&as_heap(from), written, |take| (!self.takes.contains(take)).then(allowed)))
    }

    fn values(&self) -> Option<Box<dyn Values>> {
        Some(Box::new(self.sequence(false)))
    }

    /// By Ferguson's pairing: a heap has the value 1 exactly when the least take leaves the value 0.
    fn reduces_to_misere_nim(&self) -> bool {
        true
    }

    fn misere_outcomes(&self) -> Option<Sequence> {
        Some(self.sequence(true))
    }

    fn induction_step(&self) -> &'static str {
        "That range is as long as the largest take, and no heap looks further back"
    }
}

/// Each value depends only on a window of earlier ones, as long as the largest take.
#[derive(Debug)]
struct Window {
    takes: Vec<usize>,
    misere: bool,
    mex: Mex,
}

impl Recurrence for Window {
    fn next(&mut self, earlier: &[u32]) -> Result<(u32, u64)> {
        let heap = earlier.len();
        let takes = &self.takes[..self.takes.partition_point(|&take| take <= heap)];
        let mex = self.mex.of(takes.len(), takes.iter().map(|take| earlier[heap - take]));
        let value = if self.misere { u32::from(mex > 0 || takes.is_empty()) } else { mex };
        Ok((value, 3 + takes.len() as u64 / 6))
    }

    fn proof_end(&self, period: Period) -> usize {
        period.start.saturating_add(self.takes.last().copied().unwrap_or(1))
    }
}

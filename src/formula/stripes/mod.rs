//! The moves of many positions at once, on machine words.
//!
//! The positions are rows that differ only in their last coordinate. A stripe is one move made from a range of rows,
//! where each coordinate that it leads to changes evenly from row to row. So `n - k^2` is worked out twice for each k,
//! however many rows there are. Whatever does not change evenly is worked out row by row.

mod clauses;
mod compile;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::meter::{MAX_STEPS, Meter};
use super::small::Words;
use super::{Formula, Value};
use crate::limits::Budget;

/// Values of the last coordinate. There is at least one.
type Rows = Range<i64>;

/// Appends stripes. Each is its rows, a length, and that many words for the first row and again for any other last one.
/// A bundle has an empty range for its one row.
type Emit = Box<dyn Fn(&mut Words, Rows, &mut Vec<i64>) -> Option<()> + Send + Sync>;

/// What positions and moves are made of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Layout {
    /// A bit for each coordinate that is a list of words.
    lists: u64,
    /// Whether each move has a score.
    scores: bool,
}

/// A formula compiled for the first layout that it met.
pub(super) struct Compiled {
    layout: Layout,
    emit: Option<Emit>,
    registers: usize,
    steps: u64,
}

impl Formula {
    fn stripes(&self, layout: Layout) -> Option<&Compiled> {
        let compiled = self.0.stripes.get_or_init(|| compile::compile(self.program(), layout));
        (compiled.layout == layout && compiled.emit.is_some()).then_some(compiled)
    }

    /// Whether [`Stripes::list`] can ever list its moves.
    pub fn has_stripes(&self) -> bool {
        self.stripes(Layout::default()).is_some()
    }
}

/// One move, from each of some rows.
#[derive(Debug)]
pub struct Stripe<'a> {
    pub rows: Range<i64>,
    /// The coordinates of each piece that the move leaves of the first row, end to end. A list starts with its length.
    pub first: &'a [i64],
    pub last: &'a [i64],
    /// Whether this is instead a bundle of moves from one row, each to a position of one coordinate.
    pub is_bundle: bool,
    pub score: Option<i64>,
}

/// The stripes of some formulas. It keeps its memory from one use to the next.
#[derive(Debug, Default)]
pub struct Stripes {
    layout: Layout,
    encoded: Vec<i64>,
    registers: Vec<i64>,
    items: Vec<i64>,
    scratch: Vec<i64>,
}

impl Stripes {
    /// Lists the moves of `count` rows from `first` on, if every step towards them is a machine word.
    pub fn list(&mut self, formulas: &[Formula], first: &[i64], count: usize, budget: &Budget) -> Option<()> {
        let start = *first.last()?;
        self.layout = Layout::default();
        self.items.clear();
        self.make_room(first.len());
        self.registers[..first.len()].copy_from_slice(first);
        self.run(&mut formulas.iter(), start..start.checked_add(count as i64)?, budget)
    }

    /// As [`Stripes::list`], for one position, whose coordinates may also be lists of words.
    pub fn list_one(
        &mut self,
        formulas: &mut dyn Iterator<Item = &Formula>,
        from: &[Value],
        scores: bool,
        budget: &Budget,
    ) -> Option<()> {
        self.layout = Layout { lists: 0, scores };
        self.items.clear();
        self.make_room(from.len());
        for (slot, coordinate) in from.iter().enumerate() {
            let Some(list) = coordinate.as_list() else {
                self.registers[slot] = coordinate.as_word()?;
                continue;
            };
            self.layout.lists |= 1_u64.checked_shl(slot as u32)?;
            self.registers[slot] = self.items.len() as i64;
            self.items.push(list.len() as i64);
            list.iter().try_for_each(|item| item.as_word().map(|item| self.items.push(item)))?;
        }
        let row = self.registers[from.len() - 1];
        self.run(formulas, row..row.checked_add(1)?, budget)
    }

    fn make_room(&mut self, registers: usize) {
        self.registers.resize(self.registers.len().max(registers), 0);
    }

    fn run(&mut self, formulas: &mut dyn Iterator<Item = &Formula>, rows: Rows, budget: &Budget) -> Option<()> {
        let mut meter = Meter::new(budget, MAX_STEPS);
        self.encoded.clear();
        for formula in formulas {
            let compiled = formula.stripes(self.layout)?;
            self.make_room(compiled.registers);
            meter.tick(compiled.steps).ok()?;
            let Stripes { encoded, registers, items, scratch, .. } = self;
            compiled.emit.as_ref()?(
                &mut Words { registers, items, scratch, meter: &mut meter },
                rows.clone(),
                encoded,
            )?;
        }
        meter.report().ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = Stripe<'_>> {
        let mut rest = &self.encoded[..];
        std::iter::from_fn(move || {
            let (&[start, end, length], tail) = rest.split_first_chunk()?;
            let (mut first, tail) = tail.split_at(length as usize);
            let score = if self.layout.scores { first.split_off_last().copied() } else { None };
            let last;
            (last, rest) = if end - start <= 1 { (first, tail) } else { tail.split_at(first.len()) };
            Some(Stripe { rows: start..end.max(start + 1), first, last, is_bundle: start == end, score })
        })
    }
}

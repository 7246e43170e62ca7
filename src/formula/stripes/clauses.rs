//! `if` and `for`, on many rows at once.

use super::{Emit, Rows};
use crate::formula::small::{Word, Words};

/// A condition on the rows.
pub struct Filter {
    pub condition: Word,
    /// The register of the last coordinate.
    pub lane: usize,
    /// Pairs that change evenly, and whose orders settle the condition, if there are such.
    pub comparisons: Option<Vec<(Word, Word)>>,
    pub then: Emit,
}

impl Filter {
    /// Whether the condition is the same in all the rows.
    fn is_steady(&self, words: &mut Words, rows: &Rows) -> bool {
        let mut order = |(a, b): &(Word, Word), row| {
            words.registers[self.lane] = row;
            Some(a.get(words)?.cmp(&b.get(words)?))
        };
        let is_kept = |pair| order(pair, rows.start).is_some_and(|first| order(pair, rows.end - 1) == Some(first));
        self.comparisons.as_ref().is_some_and(|pairs| pairs.iter().all(is_kept))
    }

    pub fn run(&self, words: &mut Words, rows: Rows, out: &mut Vec<i64>) -> Option<()> {
        // The condition holds from `start` up to `row`.
        let mut start = rows.start;
        let mut row = rows.start;
        while row < rows.end {
            let mut end = if self.comparisons.is_some() { rows.end } else { row + 1 };
            while end - row > 1 && !self.is_steady(words, &(row..end)) {
                end = row + (end - row) / 2;
            }
            words.registers[self.lane] = row;
            if self.condition.get(words)? == 0 {
                if start < row {
                    (self.then)(words, start..row, out)?;
                }
                start = end;
            }
            row = end;
            words.meter.tick(1).ok()?;
        }
        if start < row { (self.then)(words, start..row, out) } else { Some(()) }
    }
}

/// A loop over a range whose ends may change from row to row.
pub struct Count {
    pub bounds: [Word; 3],
    pub lane: usize,
    pub register: usize,
    pub steps: u64,
    pub body: Emit,
}

impl Count {
    /// Takes each item once, for all the rows whose range holds it. That needs ends that never fall, and one step.
    pub fn run(&self, words: &mut Words, rows: Rows, out: &mut Vec<i64>) -> Option<()> {
        let base = words.items.len();
        for row in rows.clone() {
            words.registers[self.lane] = row;
            for bound in &self.bounds {
                let bound = bound.get(words)?;
                words.items.push(bound);
            }
        }
        let (ranges, _) = words.items[base..].as_chunks::<3>();
        let [mut item, _, step] = ranges[0];
        let limit = i64::try_from(words.meter.budget.limits().list).ok()?;
        for &[low, high, step] in ranges {
            (high.checked_sub(low)?.checked_div(step)? < limit).then_some(())?;
        }
        let count = ranges.len();
        let rises = |[a, b]: &[[i64; 3]; 2]| b[2] == step && a[1] <= b[1] && (a[0] == b[0] || step == 1 && a[0] < b[0]);
        if count > 1 && !(step > 0 && ranges.array_windows().all(rises)) {
            words.items.truncate(base);
            return rows.into_iter().try_for_each(|row| self.run(words, row..row + 1, out));
        }
        // The rows from `from` up to `to` hold the item.
        let (mut from, mut to) = (0, 0);
        loop {
            let is_before = |a: i64, b: i64| if step > 0 { a < b } else { a > b };
            while from < count && is_before(words.items[base + 3 * from + 1], item) {
                from += 1;
            }
            while to < count && !is_before(item, words.items[base + 3 * to]) {
                to += 1;
            }
            if from == count {
                words.items.truncate(base);
                return words.meter.tick(count as u64).ok();
            }
            if from < to {
                words.registers[self.register] = item;
                words.meter.tick(self.steps).ok()?;
                (self.body)(words, rows.start + from as i64..rows.start + to as i64, out)?;
                item = item.checked_add(step)?;
            } else {
                item = words.items[base + 3 * from];
            }
        }
    }
}

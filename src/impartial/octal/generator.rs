//! The Grundy values of an octal game, one heap after another.
//!
//! A heap has about half its size in splits. Two things spare most of the work: the rare-values method ends the scan
//! early, and the sieve skips the splits whose value is marked already. The data choose the first, the processor the
//! second.

use std::ops::Range;

use super::Code;
use super::marks::Marks;
use super::planes::Planes;
use super::rare::RareHeaps;
use super::sieve::{BLOCK, LONGEST_RUN, Sieve, WINDOW};

/// Marking one split costs about as much as sieving this many.
const SIEVE_GAIN: usize = 12;

/// The sieve looks no higher than the values of this many recent heaps, unless the mex turns out to be higher.
const RECENT: usize = 16;

/// Which short cuts may be used.
#[derive(Debug, Clone)]
pub struct Methods {
    pub rare_values: bool,
    pub sieve: Option<Sieve>,
}

impl Methods {
    pub fn available() -> Methods {
        Methods { rare_values: true, sieve: Sieve::detect() }
    }
}

#[derive(Debug)]
pub struct Generator {
    code: Code,
    /// The numbers of counters whose removal allows a split.
    splits: Vec<usize>,
    methods: Methods,
    values: Vec<u16>,
    planes: Planes,
    /// A power of two above every value, and so above every nim-sum of values.
    bound: usize,
    rare: Option<RareHeaps>,
    /// Below this size, rare heaps are so dense that scanning every split is quicker than visiting theirs.
    dense_end: usize,
    next_review: usize,
    marks: Marks,
}

impl Generator {
    pub fn new(code: &Code, methods: Methods) -> Generator {
        Generator {
            code: code.clone(),
            splits: code.splits().collect(),
            methods,
            values: Vec::new(),
            planes: Planes::default(),
            bound: 1,
            rare: None,
            dense_end: 1,
            next_review: 4 * BLOCK,
            marks: Marks::new(),
        }
    }

    /// The next heap's value, unless it needs more than 15 bits.
    pub fn next(&mut self) -> Option<u16> {
        let heap = self.values.len();
        if heap >= self.next_review {
            self.review();
        }
        self.marks.clear(self.bound);
        self.code.remainders(heap).for_each(|rest| self.marks.mark(self.values[rest]));
        self.mark_rare_splits();
        let value = u16::try_from(self.mex()).ok().filter(|&value| value < 1 << 15)?;
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        self.values.push(value);
        self.planes.push(value);
        if let Some(rare) = &mut self.rare {
            rare.record(heap, value);
        }
        Some(value)
    }

    /// About the work that a heap now takes, in the units of `Budget`.
    pub fn cost(&self) -> u64 {
        let sieved = self.values.len() / 2 / SIEVE_GAIN;
        let marked = self.rare.as_ref().map_or(sieved, |rare| rare.heaps.len()) + self.bound + BLOCK;
        (4 + self.code.longest_take() / 4 + self.splits.len() * marked / 10) as u64
    }

    /// Decides afresh whether the rare-values method pays.
    fn review(&mut self) {
        let heaps = self.values.len();
        self.next_review = heaps + heaps / 4;
        if !self.methods.rare_values || self.splits.is_empty() {
            return;
        }
        let rare = RareHeaps::best(&self.values, self.bound, &self.splits);
        let gain = if self.methods.sieve.is_some() { SIEVE_GAIN } else { 1 };
        let cost = |dense_end: usize| dense_end + gain * rare.within(dense_end..heaps).len();
        self.dense_end = (1..heaps / 2).step_by(BLOCK).min_by_key(|&end| cost(end)).unwrap_or(1);
        self.rare = (cost(self.dense_end) < heaps / 2).then_some(rare);
    }

    fn mark_rare_splits(&mut self) {
        let Some(rare) = &self.rare else { return };
        for &removed in &self.splits {
            let total = self.values.len().saturating_sub(removed);
            self.marks.mark_parts(&self.values[..total], rare.within(self.dense_end..total));
        }
    }

    fn mex(&mut self) -> usize {
        let highest = self.values.iter().rev().take(RECENT).max().map_or(0, |&value| usize::from(value));
        let likely = 0..highest / WINDOW + 1;
        let least = self.least_unreached(likely.clone());
        if least < likely.end * WINDOW || least >= self.bound || self.methods.sieve.is_none() {
            return least;
        }
        self.least_unreached(likely.end..self.bound.div_ceil(WINDOW))
    }

    /// Scans splits in ever longer runs, for the least unmarked value. It is the mex if it lies in these windows.
    fn least_unreached(&mut self, windows: Range<usize>) -> usize {
        let heap = self.values.len();
        let half = self.splits.first().map_or(0, |&removed| heap.saturating_sub(removed) / 2);
        let (mut least, mut first) = (self.marks.first_unmarked(0), 1);
        while first <= half && least < self.bound {
            let only_rare_reach = |rare: &RareHeaps| rare.is_common(heap, least);
            if first >= self.dense_end && self.rare.as_ref().is_some_and(only_rare_reach) {
                break;
            }
            let mut end = first + (first - 1).clamp(BLOCK, LONGEST_RUN);
            if self.rare.is_some() && first < self.dense_end {
                end = end.min(self.dense_end);
            }
            self.mark_run(first..end, windows.start.max(least / WINDOW).min(windows.end)..windows.end);
            (least, first) = (self.marks.first_unmarked(least), end);
        }
        least
    }

    /// Marks the splits with a heap in this range of sizes, at least where their value is in these windows.
    fn mark_run(&mut self, parts: Range<usize>, windows: Range<usize>) {
        for &removed in &self.splits {
            let total = self.values.len().saturating_sub(removed);
            let (values, first) = (&self.values[..total], parts.start);
            let count = parts.end.min(total / 2 + 1).saturating_sub(first);
            match &mut self.methods.sieve {
                _ if count == 0 => {}
                // While most values are unmarked, most splits would pass the sieve.
                Some(sieve) if first > BLOCK.max(windows.len() * WINDOW * 2) => {
                    // The last block may run past the middle, which only repeats some splits.
                    let count = count.next_multiple_of(BLOCK);
                    let (left, right) =
                        (self.planes.up_from(first, count), self.planes.down_from(total - first, count));
                    let marks = self.marks.get(windows.start * WINDOW..windows.end * WINDOW);
                    let hits = sieve.scan(left, right, marks, windows.start);
                    self.marks.mark_hits(values, first, hits);
                }
                _ => self.marks.mark_run(values, first..first + count),
            }
        }
    }
}

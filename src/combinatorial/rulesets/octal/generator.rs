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
use super::scout::{LEAD, Scout};
use super::sieve::{BLOCK, GATHER_BOUND, GATHERED, Gathered, LANES, LONGEST_RUN, Sieve, WINDOW};
use crate::parallel;

/// Marking one split costs about as much as sieving this many.
const SIEVE_GAIN: usize = 12;

/// The first splits are marked directly: while most values are unmarked, most splits would pass the sieve.
pub const UNSIEVED: usize = 2 * BLOCK;

/// Without rare values, this many runs of this many splits are marked directly too.
const SAMPLE_RUNS: usize = 8;
const SAMPLE_RUN: usize = 112;

/// A batch gathers up to this many common splits besides.
const BATCH_SAMPLE: usize = 512;

/// The likely size of a value is guessed from this many recent heaps.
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
    /// The first heap of the current batch, and the small values that its heaps' rare splits reach.
    batch: Option<(usize, Gathered)>,
    /// Where batches pay: parts that are gathered too, for the rare values that common heaps add up to.
    batch_sample: Option<Range<u32>>,
    /// What the scout found for the coming batches, the next one last.
    scouted: Vec<Gathered>,
    scout: Scout,
    /// How many of `values` have been handed out.
    served: usize,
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
            batch: None,
            batch_sample: None,
            scouted: Vec::new(),
            scout: Scout::default(),
            served: 0,
        }
    }

    /// The next heap's value, unless it needs more than 15 bits.
    pub fn next(&mut self) -> Option<u16> {
        if self.served == self.values.len() {
            if self.served >= self.next_review {
                self.review();
            }
            self.advance();
        }
        self.values.get(self.served).copied().inspect(|_| self.served += 1)
    }

    /// Values one heap, or a stretch of them while the scout gathers for the next stretch.
    fn advance(&mut self) {
        let (Some(rare), Some(sample), Some(sieve)) = (&self.rare, &self.batch_sample, &self.methods.sieve) else {
            self.step();
            return;
        };
        self.scout.learn(&self.values, rare.within(UNSIEVED + 1..self.values.len()), sample.clone());
        let (scout, gatherer, splits) = (std::mem::take(&mut self.scout), sieve.gatherer(), self.splits.clone());
        let first = self.values.len();
        if self.scouted.is_empty() {
            self.scouted = scout.gather(first, &splits, gatherer);
        }
        let stretch = || (0..LEAD).try_for_each(|_| self.step());
        let (finished, scouted) = parallel::join(stretch, || scout.gather(first + LEAD, &splits, gatherer));
        (self.scout, self.scouted) = (scout, finished.map_or(Vec::new(), |()| scouted));
    }

    fn step(&mut self) -> Option<()> {
        let heap = self.values.len();
        self.marks.clear(self.bound);
        let value = self.small_mex().unwrap_or_else(|| {
            self.mark_takes();
            self.mark_rare_splits();
            self.mark_sample();
            self.mex()
        });
        let value = u16::try_from(value).ok().filter(|&value| value < 1 << 15)?;
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        self.values.push(value);
        self.planes.push(value);
        if let Some(rare) = &mut self.rare {
            rare.record(heap, value);
        }
        Some(())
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
        // Batches pay where there are many values to find, and most are small enough.
        let small = self.values[heaps / 2..].iter().filter(|&&value| usize::from(value) < GATHERED).count();
        let pays = self.bound <= GATHER_BOUND
            && heaps / 4 > self.code.longest_take() + UNSIEVED + BATCH_SAMPLE
            && 3 * small > heaps;
        let middle = heaps as u32 / 4;
        self.batch_sample = pays.then(|| middle..middle + BATCH_SAMPLE.min(2 * self.bound) as u32);
        (self.batch, self.scouted) = (None, Vec::new());
    }

    fn mark_takes(&mut self) {
        self.code.remainders(self.values.len()).for_each(|rest| self.marks.mark(self.values[rest]));
    }

    /// The mex by way of a batch of heaps, if batches apply and it is small enough for them.
    fn small_mex(&mut self) -> Option<usize> {
        let heap = self.values.len();
        if self.batch.is_none_or(|(first, _)| heap >= first + LANES) {
            self.batch = self.gather().map(|sets| (heap, sets));
        }
        let (first, sets) = self.batch.as_ref()?;
        self.marks.load(&sets[heap - first]);
        self.mark_takes();
        for total in self.splits.iter().map(|removed| heap - removed) {
            // The other part of these splits may be too recent for the batch.
            self.marks.mark_run(&self.values[..total], 1..LANES);
        }
        let start = UNSIEVED + 1;
        Some(self.least_unreached(start, start, GATHERED / WINDOW)).filter(|&least| least < GATHERED)
    }

    /// Adds the splits with a small part, which the scout leaves out because their other part is too recent for it.
    fn gather(&mut self) -> Option<Gathered> {
        const SMALL_PARTS: [u32; UNSIEVED + 1 - LANES] = {
            let (mut parts, mut k) = ([0; _], 0);
            while k < parts.len() {
                parts[k] = (LANES + k) as u32;
                k += 1;
            }
            parts
        };
        let mut sets = self.scouted.pop().filter(|_| self.bound <= GATHER_BOUND)?;
        let gatherer = self.methods.sieve.as_ref()?.gatherer();
        for total in self.splits.iter().map(|removed| self.values.len() - removed) {
            gatherer.gather(&self.values, total, &SMALL_PARTS, &mut sets);
        }
        Some(sets)
    }

    fn mark_rare_splits(&mut self) {
        let Some(rare) = &self.rare else { return };
        for &removed in &self.splits {
            let total = self.values.len().saturating_sub(removed);
            self.marks.mark_parts(&self.values[..total], rare.within(self.dense_end..total));
        }
    }

    /// Values drift with the size of the heap, so short runs from all over mark more than one long run does.
    fn mark_sample(&mut self) {
        let total = self.longest_total();
        let spacing = total / 2 / SAMPLE_RUNS;
        if self.rare.is_none() && self.methods.sieve.is_some() && spacing > 2 * SAMPLE_RUN {
            for end in (1..=SAMPLE_RUNS).map(|run| run * spacing) {
                self.marks.mark_run(&self.values[..total], end - SAMPLE_RUN..end);
            }
        }
    }

    /// The most counters that a split of the current heap can leave.
    fn longest_total(&self) -> usize {
        self.splits.first().map_or(0, |&removed| self.values.len().saturating_sub(removed))
    }

    /// The sieve is quicker on fewer windows, so it takes the likely ones first, and more only if those fill up.
    fn mex(&mut self) -> usize {
        let recent: usize = self.values.iter().rev().take(RECENT).map(|&value| usize::from(value)).sum();
        let likely = if self.methods.sieve.is_some() { recent / RECENT * 7 / 4 } else { self.bound };
        let (mut least, mut first) = (0, 1);
        loop {
            let end = ((least + likely) / WINDOW + 1).min(self.bound.div_ceil(WINDOW));
            least = self.least_unreached(first, self.dense_end, end);
            if least < end * WINDOW || least >= self.bound {
                return least;
            }
            first = UNSIEVED + 1;
        }
    }

    /// Scans splits in ever longer runs, from those with a heap of size `first`, for the least unmarked value. It is
    /// the mex if it lies in a window below `end`. The rare splits from `dense_end` on must be marked already.
    fn least_unreached(&mut self, mut first: usize, dense_end: usize, end: usize) -> usize {
        let (heap, half) = (self.values.len(), self.longest_total() / 2);
        let mut least = self.marks.first_unmarked(0);
        while first <= half && least < self.bound {
            let only_rare_reach = |rare: &RareHeaps| rare.is_common(heap, least);
            let is_settled = first >= dense_end && self.rare.as_ref().is_some_and(only_rare_reach);
            if is_settled || (first > UNSIEVED && least >= end * WINDOW) {
                break;
            }
            let mut next = first + (first - 1).clamp(UNSIEVED, LONGEST_RUN);
            if self.rare.is_some() && (UNSIEVED..dense_end).contains(&first) {
                next = next.min(dense_end);
            }
            self.mark_run(first..next, least / WINDOW..end);
            (least, first) = (self.marks.first_unmarked(least), next);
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
                Some(sieve) if first > UNSIEVED => {
                    // The last block may run past the middle, which only repeats some splits.
                    let count = count.next_multiple_of(BLOCK);
                    let (left, right) =
                        (self.planes.up_from(first, count), self.planes.down_from(total - first, count));
                    let marks = self.marks.get(windows.start * WINDOW..windows.end * WINDOW);
                    let hits = sieve.scan(left, right, marks, windows.start);
                    self.marks.mark_hits(hits, count);
                }
                _ => self.marks.mark_run(values, first..first + count),
            }
        }
    }
}

//! Gathers the rare splits of heaps that are still to come, so that another thread can do it.
//!
//! A split whose parts are both over `UNSIEVED` needs only values that were known `UNSIEVED` heaps earlier.

use std::ops::Range;

use super::generator::UNSIEVED;
use super::sieve::{Gathered, Gatherer, LANES};

/// The heaps in a stretch. The scout works one stretch beyond the one being valued.
pub const LEAD: usize = UNSIEVED / 2;

/// It has its own copy of the values, since the generator is adding to the original.
#[derive(Debug, Default)]
pub struct Scout {
    values: Vec<u16>,
    rare: Vec<u32>,
    sample: Vec<u32>,
}

impl Scout {
    /// All the parts to try are over `UNSIEVED`.
    pub fn learn(&mut self, values: &[u16], rare: &[u32], sample: Range<u32>) {
        self.values.extend_from_slice(&values[self.values.len()..]);
        rare.clone_into(&mut self.rare);
        self.sample.clear();
        self.sample.extend(sample);
    }

    /// The batches of the stretch that starts at heap `first`, the last one first.
    pub fn gather(&self, first: usize, splits: &[usize], gatherer: Gatherer) -> Vec<Gathered> {
        let batch = |heap: usize| {
            let mut sets = [[0; _]; _];
            for total in splits.iter().map(|removed| heap - removed) {
                let rare = &self.rare[..self.rare.partition_point(|&part| (part as usize) < total)];
                gatherer.gather(&self.values, total, rare, &mut sets);
                gatherer.gather(&self.values, total, &self.sample, &mut sets);
            }
            sets
        };
        (first..first + LEAD).step_by(LANES).rev().map(batch).collect()
    }
}

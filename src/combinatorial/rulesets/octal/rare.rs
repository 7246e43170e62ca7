//! The rare-values method.
//!
//! In many octal games nearly every heap's value has the same parity under some bit mask, perhaps once the heap's
//! own parity is added. Two such common heaps cannot add up to a common value, so to learn which common values a
//! heap can reach, it is enough to try the splits that hold one of the few rare heaps.

use std::ops::Range;

/// A division of heaps into rare and common. Any division is sound; a good one is quick.
#[derive(Debug)]
pub struct RareHeaps {
    mask: usize,
    /// 1 if a heap's parity counts towards its class, else 0.
    by_parity: usize,
    /// The parity of the counters that a split removes, where `by_parity` makes it matter.
    removed: usize,
    /// The rare heaps from 1, in order.
    pub heaps: Vec<u32>,
}

impl RareHeaps {
    /// The division with the fewest rare heaps. `splits` holds the numbers of counters that a split may remove, and
    /// `bound` is a power of two above all values.
    pub fn best(values: &[u16], bound: usize, splits: &[usize]) -> RareHeaps {
        let removed = splits.first().map_or(0, |k| k & 1);
        let mut bias = vec![0i64; 2 * bound];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            bias[usize::from(value) << 1 | (heap ^ removed) & 1] += 1;
        }
        walsh_hadamard(&mut bias);
        // Parity helps only if every split changes it in the same way.
        let step = if splits.iter().all(|k| k & 1 == removed) { 1 } else { 2 };
        let best = (0..bias.len()).step_by(step).min_by_key(|&index| bias[index]).unwrap_or(0);
        let mut rare = RareHeaps { mask: best >> 1, by_parity: best & 1, removed, heaps: Vec::new() };
        for (heap, &value) in values.iter().enumerate().skip(1) {
            rare.record(heap, value);
        }
        rare
    }

    /// Whether `value` would make `heap` common. No split of it into two common heaps has such a value.
    pub fn is_common(&self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() as usize ^ (heap ^ self.removed) & self.by_parity) & 1 == 1
    }

    pub fn within(&self, sizes: Range<usize>) -> &[u32] {
        let tail = &self.heaps[self.heaps.partition_point(|&heap| (heap as usize) < sizes.start)..];
        &tail[..tail.partition_point(|&heap| (heap as usize) < sizes.end)]
    }

    pub fn record(&mut self, heap: usize, value: u16) {
        if !self.is_common(heap, value.into()) {
            self.heaps.push(heap as u32);
        }
    }
}

/// Turns counts into, for each mask, the count with even parity under it less the count with odd parity.
fn walsh_hadamard(counts: &mut [i64]) {
    for width in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_mut(2 * width) {
            let (low, high) = block.split_at_mut(width);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}

//! The values that the current heap is known to reach.
//!
//! Nim-sums are first written to a buffer and then marked in groups. Where speculation is restricted, as on many
//! servers, a read waits for the address of every earlier write, and marking each at once is several times slower.

use std::ops::Range;

use super::sieve::{Hits, LONGEST_RUN, WINDOW};

#[derive(Debug)]
pub struct Marks {
    /// Any `u16` is in range, so marking needs no bounds check.
    marked: Box<[u8; 1 << 16]>,
    sums: Box<[u16; LONGEST_RUN]>,
}

impl Marks {
    pub fn new() -> Marks {
        Marks { marked: Box::new([0; _]), sums: Box::new([0; _]) }
    }

    /// Every mark so far must be below `bound`.
    pub fn clear(&mut self, bound: usize) {
        self.marked[..bound].fill(0);
    }

    pub fn get(&self, values: Range<usize>) -> &[u8] {
        &self.marked[values]
    }

    pub fn mark(&mut self, value: u16) {
        self.marked[usize::from(value)] = 1;
    }

    /// Replaces the first marks by a set of bits.
    pub fn load(&mut self, bits: &[u8]) {
        for (marks, &byte) in self.marked.as_chunks_mut().0.iter_mut().zip(bits) {
            // Byte k keeps bit k, and adding 127 carries it to the top.
            let spread = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            *marks = ((spread + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes();
        }
    }

    /// Marks the splits of `values.len()` counters that have a heap of one of these sizes.
    pub fn mark_parts(&mut self, values: &[u16], parts: &[u32]) {
        for parts in parts.chunks(LONGEST_RUN) {
            for (sum, &part) in self.sums.iter_mut().zip(parts) {
                *sum = nim_sum(values, part as usize);
            }
            self.mark_sums(parts.len());
        }
    }

    /// Marks the splits of `values.len()` counters that have a heap in this run of sizes.
    pub fn mark_run(&mut self, values: &[u16], parts: Range<usize>) {
        let others = values[..=values.len() - parts.start].iter().rev();
        for ((sum, a), b) in self.sums.iter_mut().zip(&values[parts.clone()]).zip(others) {
            *sum = a ^ b;
        }
        self.mark_sums(parts.len());
    }

    /// Marks what the sieve picked from a run of `length` splits.
    pub fn mark_hits(&mut self, hits: &mut Hits, length: usize) {
        let Hits { bits, sums: [places, windows] } = hits;
        let mut live = bits[..length / 64].iter().rev().fold(0, |live, &word| live << 1 | u64::from(word != 0));
        let (sums, mut count) = (&mut *self.sums, 0);
        // One bit of every word in turn: a loop over each word's bits would end where no processor can predict.
        while live != 0 {
            let mut round = std::mem::take(&mut live);
            while round != 0 {
                let index = round.trailing_zeros() as usize;
                round &= round - 1;
                let word = bits[index];
                let split = 64 * index + word.trailing_zeros() as usize % 64;
                sums[count % LONGEST_RUN] = u16::from(windows[split]) * WINDOW as u16 + u16::from(places[split]);
                count += 1;
                bits[index] = word & (word - 1);
                live |= u64::from(bits[index] != 0) << index;
            }
        }
        self.mark_sums(count);
    }

    fn mark_sums(&mut self, count: usize) {
        let marked = &mut *self.marked;
        let (groups, rest) = self.sums[..count].as_chunks::<12>();
        for &group in groups {
            group.into_iter().for_each(|sum| marked[usize::from(sum)] = 1);
        }
        rest.iter().for_each(|&sum| marked[usize::from(sum)] = 1);
    }

    pub fn first_unmarked(&self, from: usize) -> usize {
        let words = self.marked[from..].as_chunks::<8>().0.iter();
        let gaps = words.map(|&word| u64::from_le_bytes(word) ^ u64::from_le_bytes([1; 8]));
        let (index, gap) = gaps.enumerate().find(|&(_, gap)| gap != 0).expect("values have at most 15 bits");
        from + 8 * index + gap.trailing_zeros() as usize / 8
    }
}

fn nim_sum(values: &[u16], part: usize) -> u16 {
    values[part] ^ values[values.len() - part]
}

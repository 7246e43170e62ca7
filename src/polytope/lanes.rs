//! The inner loops of a pivot in floats, on the widest vectors that the processor offers.
//!
//! No operation is fused or reordered, so every processor gets the same floats and takes the same path.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4, u64x4};

/// Entries this small count as zero, in a problem scaled to entries of about one.
pub const TOLERANCE: f64 = 1e-9;

pub const LANES: usize = 4;

/// Neighbouring entries of a column.
pub type Block = [f64; LANES];

/// The row in which `values` first reaches zero as it moves at `rates`.
pub fn first_to_vanish(level: Level, values: &[Block], rates: &[Block]) -> Option<usize> {
    let tags = Tags::below(values.len() * LANES);
    let best = dispatch!(level, simd => fastest_fall(simd, values, rates, tags));
    best.is_normal().then(|| tags.read(best))
}

#[inline(always)]
fn fastest_fall<S: Simd>(simd: S, values: &[Block], rates: &[Block], tags: Tags) -> f64 {
    let mut best = f64x4::splat(simd, 0.0);
    let mut rows = u64x4::load_array(simd, [0, 1, 2, 3]);
    for (values, rates) in values.iter().zip(rates) {
        // The margin keeps a tiny rate from winning in a row that is at zero.
        let fall = -f64x4::load_array_ref(simd, rates) - TOLERANCE;
        let speeds: u64x4<S> = (fall / (f64x4::load_array_ref(simd, values).abs() + 1e-14)).bitcast();
        let tagged: f64x4<S> = (speeds & !tags.0 | rows).bitcast();
        best = tagged.simd_gt(best).select(tagged, best);
        rows += LANES as u64;
    }
    larger(larger(best[0], best[2]), larger(best[1], best[3]))
}

/// The place of the largest of `count` numbers, if it is positive beyond the tolerance.
#[inline]
pub fn largest(count: usize, number: impl Fn(usize) -> f64) -> Option<usize> {
    let tags = Tags::below(count);
    let best = (0..count).map(|place| tags.attach(number(place), place)).fold(0.0, larger);
    (best > TOLERANCE).then(|| tags.read(best))
}

/// Exchanges the variables of a row and a column, in a dictionary stored as columns of `height` blocks.
pub fn exchange(level: Level, blocks: &mut [Block], height: usize, row: usize, column: usize) {
    // With a constant height the loop over a column is unrolled, and the pivot's column stays in registers.
    dispatch!(level, simd => match height {
        2 => eliminate(simd, blocks, 2, row, column),
        3 => eliminate(simd, blocks, 3, row, column),
        4 => eliminate(simd, blocks, 4, row, column),
        5 => eliminate(simd, blocks, 5, row, column),
        6 => eliminate(simd, blocks, 6, row, column),
        7 => eliminate(simd, blocks, 7, row, column),
        _ => eliminate(simd, blocks, height, row, column),
    });
}

#[inline(always)]
fn eliminate<S: Simd>(simd: S, blocks: &mut [Block], height: usize, row: usize, column: usize) {
    let (before, rest) = blocks.split_at_mut(column * height);
    let (pivots, after) = rest.split_at_mut(height);
    let inverse = pivots.as_flattened()[row].recip();
    // With this entry in place, the one loop below also gives the pivot's row its new values.
    pivots.as_flattened_mut()[row] += 1.0;
    for block in &mut *pivots {
        (f64x4::load_array_ref(simd, block) * inverse).store_array(block);
    }
    subtract_multiples(simd, before, pivots, row);
    subtract_multiples(simd, after, pivots, row);
    pivots.as_flattened_mut()[row] = inverse;
}

#[inline(always)]
fn subtract_multiples<S: Simd>(simd: S, columns: &mut [Block], pivots: &[Block], row: usize) {
    for column in columns.chunks_exact_mut(pivots.len()) {
        let factor = column.as_flattened()[row];
        for (block, pivots) in column.iter_mut().zip(pivots) {
            (f64x4::load_array_ref(simd, block) - f64x4::load_array_ref(simd, pivots) * factor).store_array(block);
        }
    }
}

/// Keeps a place in the lowest bits of a float, so that a plain maximum also says where it was found.
#[derive(Clone, Copy)]
struct Tags(u64);

impl Tags {
    fn below(count: usize) -> Tags {
        Tags(count.next_power_of_two() as u64 - 1)
    }

    fn attach(self, x: f64, place: usize) -> f64 {
        f64::from_bits(x.to_bits() & !self.0 | place as u64)
    }

    fn read(self, x: f64) -> usize {
        (x.to_bits() & self.0) as usize
    }
}

/// Unlike `f64::max`, one instruction. It passes over a `next` that is not a number.
fn larger(best: f64, next: f64) -> f64 {
    if next > best { next } else { best }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vector_width_gives_the_plain_result() {
        let mut random = fastrand::Rng::with_seed(1);
        for height in (1..10).flat_map(|height| [height; 20]) {
            let rows = height * LANES;
            let old: Vec<Block> = (0..3 * height).map(|_| [(); LANES].map(|()| random.f64() - 0.5)).collect();
            let at = |row: usize, column: usize| old.as_flattened()[column * rows + row];
            let ratio = |row: usize| at(row, 0).abs() / -at(row, 1);
            let leaving = (0..rows).filter(|&row| at(row, 1) < 0.0).min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
            let row = leaving.unwrap_or(0);
            let [widest, baseline] = [Level::new(), Level::baseline()].map(|level| {
                assert_eq!(first_to_vanish(level, &old[..height], &old[height..2 * height]), leaving);
                let mut new = old.clone();
                exchange(level, &mut new, height, row, 1);
                new
            });
            assert_eq!(widest, baseline);
            for (k, entry) in widest.as_flattened().iter().enumerate() {
                let plain = match (k % rows, k / rows) {
                    (i, 1) => (if i == row { 1.0 } else { at(i, 1) }) / at(row, 1),
                    (i, j) if i == row => -at(i, j) / at(row, 1),
                    (i, j) => at(i, j) - at(i, 1) * at(row, j) / at(row, 1),
                };
                assert!((entry - plain).abs() < 1e-9 * (1.0 + plain.abs()));
            }
        }
    }
}

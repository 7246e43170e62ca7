//! The integer types that a tableau can hold, and the exchange step on each.

use std::cmp::Ordering;

use num_traits::Signed;

use crate::num::{Int, Rational, bit_length, to_f64};

pub trait Entry: Clone + Ord + Signed + Into<Int> {
    /// Compares `a * b` with `c * d`.
    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering;

    /// A float near `self / denominator`.
    fn over(&self, denominator: &Self) -> f64;

    /// The bits in the largest magnitude.
    fn bits(entries: &[Self]) -> usize;

    /// Whether every number of this many bits fits, with room to add two of them.
    fn holds(bits: usize) -> bool;

    /// Replaces each entry `a` outside the pivot's row and column by `(a * pivot - b * c) / divisor`, where `b` and
    /// `c` are the entries in line with both. The division must be exact. Returns false, with nothing changed, if a
    /// result might not fit. Entries are stored by columns of `height`.
    fn eliminate(entries: &mut [Self], height: usize, row: usize, column: usize, divisor: &Self) -> bool;
}

/// The pivot's column, and all the other columns.
fn split_columns<T>(entries: &mut [T], height: usize, column: usize) -> (&[T], impl Iterator<Item = &mut [T]>) {
    let (before, rest) = entries.split_at_mut(column * height);
    let (pivots, after) = rest.split_at_mut(height);
    (pivots, before.chunks_exact_mut(height).chain(after.chunks_exact_mut(height)))
}

macro_rules! word_entry {
    ($word:ty) => {
        impl Entry for $word {
            #[inline]
            fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
                match (i128::from(*a).checked_mul((*b).into()), i128::from(*c).checked_mul((*d).into())) {
                    (Some(left), Some(right)) => left.cmp(&right),
                    _ => (Int::from(*a) * Int::from(*b)).cmp(&(Int::from(*c) * Int::from(*d))),
                }
            }

            #[inline]
            fn over(&self, denominator: &Self) -> f64 {
                *self as f64 / *denominator as f64
            }

            #[inline]
            fn bits(entries: &[Self]) -> usize {
                (Self::BITS - entries.iter().fold(0, |all, x| all | x.unsigned_abs()).leading_zeros()) as usize
            }

            fn holds(bits: usize) -> bool {
                bits + 2 <= Self::BITS as usize
            }

            fn eliminate(entries: &mut [Self], height: usize, row: usize, column: usize, divisor: &Self) -> bool {
                // Dividing exactly by an odd number is multiplying by its inverse modulo 2^BITS. So the products may
                // wrap, as long as each quotient by the divisor's odd part fits.
                let twos = divisor.trailing_zeros();
                let odd = divisor >> twos;
                let product_bits = Self::bits(entries) + Self::bits(&entries[column * height..][..height]);
                if !Self::holds((product_bits + 2).saturating_sub(Self::bits(&[odd]))) {
                    return false;
                }
                // An odd number is its own inverse modulo 8, and each Newton step doubles the bits that are right.
                let newton = |x: Self, _| x.wrapping_mul((2 as Self).wrapping_sub(odd.wrapping_mul(x)));
                let inverse = (1..Self::BITS.ilog2()).fold(odd, newton);
                let (pivots, others) = split_columns(entries, height, column);
                let pivot = pivots[row].wrapping_mul(inverse);
                for target in others.filter(|target| target[row] != 0 || pivots[row] != *divisor) {
                    let kept = target[row];
                    let factor = kept.wrapping_mul(inverse);
                    for (a, b) in target.iter_mut().zip(pivots) {
                        *a = a.wrapping_mul(pivot).wrapping_sub(b.wrapping_mul(factor)) >> twos;
                    }
                    target[row] = kept;
                }
                true
            }
        }
    };
}

word_entry!(i64);
word_entry!(i128);

impl Entry for Int {
    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
        (a * b).cmp(&(c * d))
    }

    fn over(&self, denominator: &Self) -> f64 {
        to_f64(&Rational::new_raw(self.clone(), denominator.clone()))
    }

    fn bits(entries: &[Self]) -> usize {
        entries.iter().map(bit_length).max().unwrap_or(0)
    }

    fn holds(_: usize) -> bool {
        true
    }

    fn eliminate(entries: &mut [Self], height: usize, row: usize, column: usize, divisor: &Self) -> bool {
        let (pivots, others) = split_columns(entries, height, column);
        for target in others.filter(|target| !target[row].is_zero() || pivots[row] != *divisor) {
            let factor = target[row].clone();
            for (_, (a, b)) in target.iter_mut().zip(pivots).enumerate().filter(|&(i, _)| i != row) {
                if !a.is_zero() || !b.is_zero() {
                    *a = (&*a * &pivots[row] - b * &factor) / divisor;
                }
            }
        }
        true
    }
}

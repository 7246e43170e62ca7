//! Arithmetic modulo eight primes at once, one in each lane of a vector.
//!
//! A float holds every integer below 2^53. Residues lie within about 2^23 of zero, so nothing here is ever rounded
//! except the quotients that `reduced` may choose as it likes.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use crate::num::Int;

pub const LANES: usize = 8;

/// Every prime is below this.
pub const PRIME_LIMIT: u32 = 1 << 24;

/// This many products, and one residue, add up exactly.
const RUN: usize = 96;

/// Adding this and taking it away rounds a smaller number to an integer.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The rows that a sparse product serves at once, so that each coefficient is fetched less often.
pub const BLOCK: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Residue(pub [f64; LANES]);

impl Residue {
    pub const ZERO: Residue = Residue([0.0; LANES]);
    pub const ONE: Residue = Residue([1.0; LANES]);

    pub fn negated(self) -> Residue {
        Residue(self.0.map(|x| -x))
    }
}

pub struct Primes {
    moduli: Residue,
    reciprocals: Residue,
    /// False for a prime that has proved unlucky. Its lane holds nothing of use.
    pub is_sound: [bool; LANES],
    level: Level,
}

impl Primes {
    pub fn new(primes: [u32; LANES]) -> Primes {
        let moduli = primes.map(f64::from);
        let reciprocals = Residue(moduli.map(f64::recip));
        Primes { moduli: Residue(moduli), reciprocals, is_sound: [true; LANES], level: Level::new() }
    }

    pub fn of(&self, n: &Int) -> Residue {
        self.lanewise(|lane| (n % self.moduli.0[lane] as i64) as f64)
    }

    #[inline]
    fn lanewise(&self, value: impl Fn(usize) -> f64) -> Residue {
        Residue(from_fn(|lane| {
            let x = value(lane);
            x - (x * self.reciprocals.0[lane] + ROUNDER - ROUNDER) * self.moduli.0[lane]
        }))
    }

    pub fn product(&self, a: &Residue, b: &Residue) -> Residue {
        self.lanewise(|lane| a.0[lane] * b.0[lane])
    }

    pub fn difference(&self, a: &Residue, b: &Residue) -> Residue {
        self.lanewise(|lane| a.0[lane] - b.0[lane])
    }

    /// Gives up each prime that divides `x`.
    pub fn inverse(&mut self, x: &Residue) -> Residue {
        (0..LANES).for_each(|lane| self.is_sound[lane] &= x.0[lane] != 0.0);
        let exponents = self.moduli.0.map(|prime| prime as u32 - 2);
        (0..PRIME_LIMIT.ilog2()).rev().fold(Residue::ONE, |power, bit| {
            let factor = Residue(from_fn(|lane| if exponents[lane] >> bit & 1 == 1 { x.0[lane] } else { 1.0 }));
            self.product(&self.product(&power, &power), &factor)
        })
    }

    /// Gives up each prime that does not divide `x`.
    pub fn require_zero(&mut self, x: &Residue) {
        (0..LANES).for_each(|lane| self.is_sound[lane] &= x.0[lane] == 0.0);
    }

    pub fn is_zero(&self, x: &Residue) -> bool {
        (0..LANES).all(|lane| x.0[lane] == 0.0 || !self.is_sound[lane])
    }

    /// Stops at the end of the shorter.
    pub fn dot(&self, a: &[Residue], b: &[Residue]) -> Residue {
        dispatch!(self.level, simd => self.dot_in(simd, a, b))
    }

    pub fn add_multiple(&self, target: &mut [Residue], factor: &Residue, source: &[Residue]) {
        dispatch!(self.level, simd => {
            let factor = load(simd, factor);
            for (entry, added) in target.iter_mut().zip(source) {
                self.reduced(factor.mul_add(load(simd, added), load(simd, entry))).store_array(&mut entry.0);
            }
        });
    }

    /// Takes from `blocks[place]` each `blocks[k]` times `coefficients[c]`, for `[k, c]` in `terms`.
    pub fn subtract_terms(
        &self,
        blocks: &mut [[Residue; BLOCK]],
        place: usize,
        terms: &[[u32; 2]],
        coefficients: &[Residue],
    ) {
        dispatch!(self.level, simd => {
            for run in terms.chunks(RUN) {
                let mut sums = [f64x8::splat(simd, 0.0); BLOCK];
                for &[k, c] in run {
                    let coefficient = load(simd, &coefficients[c as usize]);
                    for (sum, factor) in sums.iter_mut().zip(&blocks[k as usize]) {
                        *sum = coefficient.mul_add(load(simd, factor), *sum);
                    }
                }
                for (entry, sum) in blocks[place].iter_mut().zip(sums) {
                    self.reduced(load(simd, entry) - sum).store_array(&mut entry.0);
                }
            }
        });
    }

    #[inline(always)]
    fn dot_in<S: Simd>(&self, simd: S, a: &[Residue], b: &[Residue]) -> Residue {
        let length = a.len().min(b.len());
        let mut total = f64x8::splat(simd, 0.0);
        for (a, b) in a[..length].chunks(RUN).zip(b[..length].chunks(RUN)) {
            // Four sums, so that each addition need not wait for the last.
            let mut sums = [f64x8::splat(simd, 0.0); 4];
            let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
            for (a, b) in a.iter().zip(b) {
                for (k, sum) in sums.iter_mut().enumerate() {
                    *sum = load(simd, &a[k]).mul_add(load(simd, &b[k]), *sum);
                }
            }
            for (a, b) in a_rest.iter().zip(b_rest) {
                total = load(simd, a).mul_add(load(simd, b), total);
            }
            total = self.reduced(total + (sums[0] + sums[1]) + (sums[2] + sums[3]));
        }
        Residue(total.to_array())
    }

    #[inline(always)]
    fn reduced<S: Simd>(&self, x: f64x8<S>) -> f64x8<S> {
        let quotient = x * load(x.simd, &self.reciprocals) + ROUNDER - ROUNDER;
        x - quotient * load(x.simd, &self.moduli)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, x: &Residue) -> f64x8<S> {
    f64x8::load_array_ref(simd, &x.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_residues_add_up_exactly() {
        let prime = 16_777_213;
        let mut primes = Primes::new([prime; LANES]);
        let half = Int::from(prime / 2);
        let row = vec![primes.of(&half); 1000];
        assert_eq!(primes.dot(&row, &row), primes.of(&(&half * &half * 1000)));
        assert_eq!(primes.inverse(&row[0]), primes.of(&Int::from(-2)));
        assert_eq!(primes.is_sound, [true; LANES]);
        primes.inverse(&Residue::ZERO);
        assert_eq!(primes.is_sound, [false; LANES]);
    }
}

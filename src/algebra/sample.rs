//! Simple rational numbers inside intervals.

use num_traits::{One, Signed, Zero};

use super::Real;
use crate::num::{Int, Rational};

/// The rational of least denominator, then least size, strictly between the ends. A missing end is infinite.
pub fn simplest_between(low: Option<&Real>, high: Option<&Real>) -> Rational {
    let mut bits = 16;
    loop {
        let step = Rational::new(Int::ONE, Int::ONE << bits);
        let low = low.map(|x| x.as_rational().cloned().unwrap_or_else(|| x.approximate(bits) + step));
        let high = high.map(|x| x.approximate(bits));
        match (low, high) {
            (Some(low), Some(high)) if low >= high => bits *= 2,
            (Some(low), high) if !low.is_negative() => return simplest_positive(low, high),
            (low, Some(high)) if !high.is_positive() => return -simplest_positive(-high, low.map(|x| -x)),
            _ => return Rational::zero(),
        }
    }
}

/// Follows the continued fraction that the ends share.
fn simplest_positive(mut low: Rational, mut high: Option<Rational>) -> Rational {
    let mut wholes = Vec::new();
    while let Some(end) = high.filter(|end| *end <= low.floor() + Rational::one()) {
        let whole = low.floor();
        high = (low != whole).then(|| (&low - &whole).recip());
        low = (end - &whole).recip();
        wholes.push(whole);
    }
    wholes.into_iter().rev().fold(low.floor() + Rational::one(), |tail, whole| whole + tail.recip())
}

/// Orders numbers from the simplest: by denominator, then size, positive first.
pub fn complexity(x: &Rational) -> (Int, Int, bool) {
    (x.denom().clone(), x.numer().abs(), x.is_negative())
}

/// The open intervals that rising `points` cut the line into.
pub fn sectors<T>(points: &[T]) -> impl Iterator<Item = (Option<&T>, Option<&T>)> {
    (0..=points.len()).map(|k| (k.checked_sub(1).map(|before| &points[before]), points.get(k)))
}

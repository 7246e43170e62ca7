//! Interval arithmetic with logarithms and exponentials. Every operation rounds outwards.

use std::cmp::Ordering;
use std::ops::{Add, Mul};

use num_integer::Integer;
use num_traits::Signed;

use super::{Condition, Poly, Real, Relation, Var};
use crate::limits::{Budget, Stop};
use crate::num::{self, Int, Rational};

/// The binary places kept.
const PLACES: usize = 192;

/// The terms summed in a series. What is left of either series is then below one unit of the last place.
const TERMS: i64 = 64;

/// The exponential of a number with more bits than this before the point is not attempted.
const MAX_EXPONENT_BITS: usize = 12;

/// A number from `low` to `high`, in units of the last place.
#[derive(Debug, Clone)]
pub struct Bounds {
    low: Int,
    high: Int,
}

fn unit() -> Int {
    Int::ONE << PLACES
}

fn div_ceil(top: &Int, bottom: &Int) -> Int {
    -Integer::div_floor(&-top, bottom)
}

impl Bounds {
    pub fn of(x: &Rational) -> Bounds {
        let top = x.numer() * unit();
        Bounds { low: Integer::div_floor(&top, x.denom()), high: div_ceil(&top, x.denom()) }
    }

    pub fn of_real(x: &Real) -> Bounds {
        if let Some(x) = x.as_rational() {
            return Bounds::of(x);
        }
        let low = x.floor_scaled(PLACES);
        Bounds { high: &low + 1, low }
    }

    /// Multiples of `2^-places` that lie strictly on either side.
    pub fn widened(&self, places: usize) -> [Rational; 2] {
        let step = Int::ONE << (PLACES - places);
        let ends = [Integer::div_floor(&self.low, &step) - 1, div_ceil(&self.high, &step) + 1];
        ends.map(|end: Int| Rational::new(end, Int::ONE << places))
    }

    /// `None` if the number may be zero.
    pub fn sign(&self) -> Option<Ordering> {
        if self.low > Int::ZERO { Some(Ordering::Greater) } else { (self.high < Int::ZERO).then_some(Ordering::Less) }
    }

    pub fn recip(&self) -> Option<Bounds> {
        self.sign()?;
        let top = unit() * unit();
        Some(Bounds { low: Integer::div_floor(&top, &self.high), high: div_ceil(&top, &self.low) })
    }

    /// A negative number counts as zero.
    pub fn sqrt(&self) -> Bounds {
        let root = |end: &Int| num::isqrt(&(end.max(&Int::ZERO) * unit()));
        Bounds { low: root(&self.low), high: root(&self.high) + 1 }
    }

    /// `None` if the number may not be positive.
    pub fn log(&self) -> Option<Bounds> {
        (self.low > Int::ZERO).then(|| Bounds { low: log(&self.low).low, high: log(&self.high).high })
    }

    /// `None` if the number is vast.
    pub fn exp(&self) -> Option<Bounds> {
        let bits = num::bit_length(&self.low.clone().abs().max(self.high.clone().abs())).saturating_sub(PLACES);
        if bits > MAX_EXPONENT_BITS {
            return None;
        }
        // Halving until the number is below 1/2 makes the series quick, and squaring undoes it.
        let halvings = bits + 1;
        let small = self * &Bounds::of(&num::ratio(1, Int::ONE << halvings));
        let mut term = Bounds::of(&num::integer(1));
        let mut sum = term.clone();
        for k in 1..TERMS {
            term = &(&term * &small) * &Bounds::of(&num::ratio(1, k));
            sum = &sum + &term;
        }
        Some((0..halvings).fold(sum.padded(), |power, _| &power * &power))
    }

    fn padded(self) -> Bounds {
        Bounds { low: self.low - 1, high: self.high + 1 }
    }
}

/// The logarithm of a positive number of units, from log(x) = 2 artanh((x - 1)/(x + 1)) on a mantissa in [1, 2).
fn log(units: &Int) -> Bounds {
    let bits = num::bit_length(units) - 1;
    let base = Int::ONE << bits;
    let mantissa = twice_artanh(&Rational::new(units - &base, units + &base));
    let doublings = Bounds::of(&num::integer(bits as i64 - PLACES as i64));
    &mantissa + &(&doublings * &twice_artanh(&num::ratio(1, 3)))
}

/// For a number from 0 to 1/3.
fn twice_artanh(x: &Rational) -> Bounds {
    let mut power = Bounds::of(x);
    let square = &power * &power;
    let mut sum = Bounds::of(&num::integer(0));
    for k in 0..TERMS {
        sum = &sum + &(&power * &Bounds::of(&num::ratio(2, 2 * k + 1)));
        power = &power * &square;
    }
    sum.padded()
}

impl Add for &Bounds {
    type Output = Bounds;
    fn add(self, other: &Bounds) -> Bounds {
        Bounds { low: &self.low + &other.low, high: &self.high + &other.high }
    }
}

impl Mul for &Bounds {
    type Output = Bounds;
    fn mul(self, other: &Bounds) -> Bounds {
        let [a, b] = [&self.low, &self.high].map(|end| [end * &other.low, end * &other.high]);
        let least = (&a[0]).min(&a[1]).min(&b[0]).min(&b[1]);
        let most = (&a[0]).max(&a[1]).max(&b[0]).max(&b[1]);
        Bounds { low: Integer::div_floor(least, &unit()), high: div_ceil(most, &unit()) }
    }
}

impl Real {
    /// Conditions on `var` that this number alone meets.
    pub fn definition(&self, var: Var, budget: &Budget) -> Result<Vec<Condition>, Stop> {
        let minimal = self.minimal_polynomial(budget)?;
        let conjugates = Real::conjugates(&minimal, budget)?;
        let below = conjugates.iter().rfind(|root| *root < self);
        let above = conjugates.iter().find(|root| *root > self);
        let bound = |end: Rational, relation| Condition::new(Poly::var(var) - Poly::from(end), relation);
        Ok(vec![
            Condition::new(minimal.to_poly(var), Relation::Eq),
            bound(super::simplest_between(below, Some(self)), Relation::Gt),
            bound(super::simplest_between(Some(self), above), Relation::Lt),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_and_exponentials_are_tight_and_undo_each_other() {
        for (top, bottom) in [(1, 1), (2, 1), (1, 1000), (355, 113), (999_983, 7)] {
            let x = num::ratio(top, bottom);
            let log = Bounds::of(&x).log().unwrap();
            let near = num::to_f64(&log.widened(100)[0]);
            assert!((near - (f64::from(top) / f64::from(bottom)).ln()).abs() < 1e-12);
            let [low, high] = log.exp().unwrap().widened(PLACES);
            assert!(low < x && x < high && high - low < num::ratio(1, Int::ONE << 120));
        }
    }
}

//! The exact number that hosts give and take.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};

use crate::diagnostic::{Error, Result};
use crate::num::{self, Int, Rational};

/// An exact rational number of any size.
///
/// It is made from an integer, a `num-rational` ratio, a float, or text such as `"2/3"`, `"0.25"` or `"1e6"`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(super) Rational);

impl Number {
    /// A nearby float.
    pub fn to_f64(&self) -> f64 {
        num::to_f64(&self.0)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Number> {
        Ok(Number(num::parse_literal(text)?))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            fn from(n: $integer) -> Number {
                Number(num::integer(n))
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// Takes the shortest decimal that stands for the float, so `0.1` is 1/10. Infinities and NaN are errors.
impl TryFrom<f64> for Number {
    type Error = Error;

    fn try_from(x: f64) -> Result<Number> {
        format!("{x:e}").parse().map_err(|_| Error::input(format!("{x} is not a finite number")))
    }
}

impl From<Ratio<i64>> for Number {
    fn from(x: Ratio<i64>) -> Number {
        Number(num::ratio(*x.numer(), *x.denom()))
    }
}

impl From<BigRational> for Number {
    fn from(x: BigRational) -> Number {
        let convert = |n: &BigInt| Int::from_le_bytes(&n.to_signed_bytes_le());
        Number(num::ratio(convert(x.numer()), convert(x.denom())))
    }
}

impl From<Number> for BigRational {
    fn from(Number(x): Number) -> BigRational {
        let convert = |n: &Int| BigInt::from_signed_bytes_le(&n.to_le_bytes());
        BigRational::new_raw(convert(x.numer()), convert(x.denom()))
    }
}

impl TryFrom<Number> for Ratio<i64> {
    type Error = Error;

    fn try_from(Number(x): Number) -> Result<Ratio<i64>> {
        let (top, bottom) = num::words(&x).ok_or_else(|| Error::limit("this number does not fit in 64 bits"))?;
        Ok(Ratio::new_raw(top, bottom))
    }
}

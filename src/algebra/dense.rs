//! Dense polynomials in one variable, over the integers and over the rationals.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;

use super::{Poly, Var};
use crate::limits::{Budget, Stop};
use crate::num::{Int, Rational, bit_length, common_denominator, integer};

/// Integer coefficients from the constant up, the last of them nonzero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct IntPoly(Vec<Int>);

impl IntPoly {
    pub fn new(mut coefficients: Vec<Int>) -> IntPoly {
        while coefficients.last().is_some_and(Int::is_zero) {
            coefficients.pop();
        }
        IntPoly(coefficients)
    }

    /// `coefficient * t^power`.
    pub fn term(coefficient: impl Into<Int>, power: usize) -> IntPoly {
        let mut coefficients = vec![Int::ZERO; power];
        coefficients.push(coefficient.into());
        IntPoly::new(coefficients)
    }

    /// An integer multiple of a polynomial whose only variable is `var`.
    pub fn from_poly(poly: &Poly, var: Var) -> IntPoly {
        let coefficients: Vec<_> = poly.coefficients_in(var).iter().map(Poly::constant_term).collect();
        RatPoly::from_rationals(&coefficients).numer
    }

    pub fn to_poly(&self, var: Var) -> Poly {
        Poly::from_coefficients(var, &self.0.iter().map(|c| integer(c.clone()).into()).collect::<Vec<_>>())
    }

    pub fn coefficients(&self) -> &[Int] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> &Int {
        static ZERO: Int = Int::ZERO;
        self.0.get(power).unwrap_or(&ZERO)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn lead(&self) -> &Int {
        self.coefficient(self.degree())
    }

    pub fn bits(&self) -> usize {
        self.0.iter().map(bit_length).max().unwrap_or(0)
    }

    /// The work of multiplying by `other`, in budget units.
    pub fn product_cost(&self, other: &IntPoly) -> u64 {
        (self.0.len() * other.0.len()) as u64 * multiplication_cost(self.bits(), other.bits())
    }

    pub fn map(&self, f: impl FnMut(&Int) -> Int) -> IntPoly {
        IntPoly::new(self.0.iter().map(f).collect())
    }

    pub fn derivative(&self) -> IntPoly {
        IntPoly::new(self.0.iter().enumerate().skip(1).map(|(power, c)| c * power).collect())
    }

    /// The multiple with coprime coefficients and a positive lead.
    pub fn primitive(&self) -> IntPoly {
        let content = common_divisor(&self.0) * self.lead().signum();
        self.map(|c| c / &content)
    }

    /// The value at `top / 2^bits`, times `2^(bits * degree)`.
    pub fn at_dyadic(&self, top: &Int, bits: usize) -> Int {
        self.0.iter().rev().enumerate().fold(Int::ZERO, |sum, (k, c)| sum * top + (c << (k * bits)))
    }

    pub fn sign_at_dyadic(&self, top: &Int, bits: usize) -> Ordering {
        self.at_dyadic(top, bits).cmp(&Int::ZERO)
    }

    /// The quotient, if `divisor` divides this over the integers.
    pub fn exact_div(&self, divisor: &IntPoly) -> Option<IntPoly> {
        let mut rest = self.0.clone();
        let mut quotient = Vec::new();
        while rest.len() > divisor.degree() {
            let (factor, remainder) = rest.pop()?.div_rem(divisor.lead());
            if !remainder.is_zero() {
                return None;
            }
            divisor.subtract_lower_terms(&mut rest, &factor);
            quotient.push(factor);
        }
        quotient.reverse();
        rest.iter().all(Int::is_zero).then(|| IntPoly::new(quotient))
    }

    /// One step of long division, on a dividend whose leading term is already gone.
    pub fn subtract_lower_terms(&self, dividend: &mut [Int], factor: &Int) {
        let shift = dividend.len() - self.degree();
        dividend[shift..].iter_mut().zip(&self.0).for_each(|(c, term)| *c -= factor * term);
    }

    /// The primitive greatest common divisor, read from the digits of an integer one and checked by division.
    pub fn gcd(&self, other: &IntPoly, budget: &Budget) -> Result<IntPoly, Stop> {
        if self.is_zero() || other.is_zero() {
            return Ok((self + other).primitive());
        }
        if super::prime_field::provably_coprime(self, other, budget)? {
            return Ok(IntPoly::term(1, 0));
        }
        let (a, b) = (self.primitive(), other.primitive());
        let mut width = a.bits().min(b.bits()) + 8;
        loop {
            budget.spend(4 * multiplication_cost(width * a.0.len(), width * b.0.len()))?;
            let base = Int::ONE << width;
            let packed = a.at_dyadic(&base, 0).gcd(&b.at_dyadic(&base, 0));
            let candidate = IntPoly::new(balanced_digits(packed, width)).primitive();
            if a.exact_div(&candidate).is_some() && b.exact_div(&candidate).is_some() {
                return Ok(candidate);
            }
            width *= 2;
        }
    }

    /// The primitive polynomial with the same roots, each once.
    pub fn square_free(&self, budget: &Budget) -> Result<IntPoly, Stop> {
        let repeated = self.gcd(&self.derivative(), budget)?;
        Ok(self.exact_div(&repeated).expect("a greatest common divisor divides").primitive())
    }
}

/// The digits in base `2^width`, lowest first, each of least magnitude.
pub fn balanced_digits(mut n: Int, width: usize) -> Vec<Int> {
    let mut digits = Vec::new();
    while !n.is_zero() {
        let higher = (&n + (Int::ONE << (width - 1))) >> width;
        digits.push(n - (&higher << width));
        n = higher;
    }
    digits
}

/// The work of multiplying two integers of these lengths, in budget units.
pub fn multiplication_cost(a_bits: usize, b_bits: usize) -> u64 {
    let (a, b) = (a_bits as u64 / 64, b_bits as u64 / 64);
    2 + (a + b).min(6) + a * b / 10
}

/// The greatest common divisor, which is zero only if every number is.
pub fn common_divisor<'a>(numbers: impl IntoIterator<Item = &'a Int>) -> Int {
    let mut gcd = Int::ZERO;
    for n in numbers {
        gcd = gcd.gcd(n);
        if gcd.is_one() {
            break;
        }
    }
    gcd
}

fn convolution(first: &[Int], second: &[Int]) -> Vec<Int> {
    let mut product = vec![Int::ZERO; first.len() + second.len()];
    for (shift, a) in first.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
        product[shift..].iter_mut().zip(second).for_each(|(c, b)| *c += a * b);
    }
    product
}

impl Add for &IntPoly {
    type Output = IntPoly;
    fn add(self, other: &IntPoly) -> IntPoly {
        IntPoly::new((0..self.0.len().max(other.0.len())).map(|k| self.coefficient(k) + other.coefficient(k)).collect())
    }
}

impl Sub for &IntPoly {
    type Output = IntPoly;
    fn sub(self, other: &IntPoly) -> IntPoly {
        IntPoly::new((0..self.0.len().max(other.0.len())).map(|k| self.coefficient(k) - other.coefficient(k)).collect())
    }
}

impl Mul for &IntPoly {
    type Output = IntPoly;
    fn mul(self, other: &IntPoly) -> IntPoly {
        IntPoly::new(convolution(&self.0, &other.0))
    }
}

impl Neg for &IntPoly {
    type Output = IntPoly;
    fn neg(self) -> IntPoly {
        self.map(|c| -c)
    }
}

super::owned_operators!(IntPoly);

/// Rational coefficients over one positive denominator, in lowest terms. It also serves as a vector.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RatPoly {
    pub numer: IntPoly,
    pub denom: Int,
}

impl RatPoly {
    pub fn new(numer: IntPoly, denom: Int) -> RatPoly {
        let common = common_divisor([&denom].into_iter().chain(&numer.0)) * denom.signum();
        if common.is_one() {
            return RatPoly { numer, denom };
        }
        RatPoly { numer: numer.map(|c| c / &common), denom: denom / &common }
    }

    /// `t^power`, or that unit vector.
    pub fn unit(power: usize) -> RatPoly {
        IntPoly::term(1, power).into()
    }

    pub fn from_rationals(coefficients: &[Rational]) -> RatPoly {
        let denom = common_denominator(coefficients);
        RatPoly { numer: IntPoly::new(coefficients.iter().map(|c| &denom / c.denom() * c.numer()).collect()), denom }
    }

    pub fn constant(value: &Rational) -> RatPoly {
        RatPoly { numer: IntPoly::term(value.numer().clone(), 0), denom: value.denom().clone() }
    }

    pub fn coefficient(&self, power: usize) -> Rational {
        Rational::new(self.numer.coefficient(power).clone(), self.denom.clone())
    }

    pub fn to_poly(&self, var: Var) -> Poly {
        self.numer.to_poly(var).scale(&Rational::new(Int::ONE, self.denom.clone()))
    }

    pub fn plus(&self, other: &RatPoly) -> RatPoly {
        let common = self.denom.gcd(&other.denom);
        let left = &self.denom / &common;
        let right = &other.denom / &common;
        RatPoly::new(self.numer.map(|c| c * &right) + other.numer.map(|c| c * &left), left * &other.denom)
    }

    pub fn scale(&self, factor: &Rational) -> RatPoly {
        RatPoly::new(self.numer.map(|c| c * factor.numer()), &self.denom * factor.denom())
    }

    /// The remainder of the product.
    pub fn times(&self, other: &RatPoly, modulus: &IntPoly) -> RatPoly {
        let mut rest = (&self.numer * &other.numer).0;
        let mut denom = &self.denom * &other.denom;
        while rest.len() > modulus.degree() {
            let top = rest.pop().unwrap_or_default();
            if !modulus.lead().is_one() {
                rest.iter_mut().chain([&mut denom]).for_each(|c| *c *= modulus.lead());
            }
            modulus.subtract_lower_terms(&mut rest, &top);
        }
        RatPoly::new(IntPoly::new(rest), denom)
    }
}

impl From<IntPoly> for RatPoly {
    fn from(numer: IntPoly) -> RatPoly {
        RatPoly { numer, denom: Int::ONE }
    }
}

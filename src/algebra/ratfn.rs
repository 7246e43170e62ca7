//! Quotients of polynomials, in lowest terms.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

use num_traits::Zero;

use super::{Monomial, Poly, Var};
use crate::limits::Budget;
use crate::num::Rational;

/// The denominator is primitive, so equal functions have equal parts, and a polynomial has denominator 1.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RatFn {
    numer: Poly,
    denom: Poly,
}

impl RatFn {
    /// `None` if the denominator is zero.
    pub fn new(numer: Poly, denom: Poly) -> Option<RatFn> {
        (!denom.is_zero()).then(|| {
            let (numer, denom) = cancel(&numer, &denom);
            RatFn::coprime(numer, denom)
        })
    }

    fn coprime(numer: Poly, denom: Poly) -> RatFn {
        if numer.is_zero() || denom.is_one() {
            return numer.into();
        }
        let scale = denom.content().recip();
        RatFn { numer: numer.scale(&scale), denom: denom.scale(&scale) }
    }

    pub fn zero() -> RatFn {
        Poly::zero().into()
    }

    pub fn one() -> RatFn {
        Poly::one().into()
    }

    pub fn var(var: Var) -> RatFn {
        Poly::var(var).into()
    }

    pub fn numer(&self) -> &Poly {
        &self.numer
    }

    pub fn denom(&self) -> &Poly {
        &self.denom
    }

    pub fn is_zero(&self) -> bool {
        self.numer.is_zero()
    }

    pub fn as_poly(&self) -> Option<&Poly> {
        self.denom.is_one().then_some(&self.numer)
    }

    pub fn as_constant(&self) -> Option<Rational> {
        self.as_poly()?.as_constant()
    }

    pub fn contains(&self, var: Var) -> bool {
        self.numer.contains(var) || self.denom.contains(var)
    }

    /// The variables that occur, in rising order.
    pub fn variables(&self) -> Vec<Var> {
        let mut variables = [self.numer.variables(), self.denom.variables()].concat();
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    pub fn scale(&self, factor: &Rational) -> RatFn {
        RatFn::coprime(self.numer.scale(factor), self.denom.clone())
    }

    pub fn checked_div(&self, other: &RatFn) -> Option<RatFn> {
        (!other.is_zero()).then(|| self * &RatFn::coprime(other.denom.clone(), other.numer.clone()))
    }

    pub fn pow(&self, power: u32) -> RatFn {
        RatFn { numer: self.numer.pow(power), denom: self.denom.pow(power) }
    }

    pub fn derivative(&self, var: Var) -> RatFn {
        let numer = self.numer.derivative(var) * &self.denom - self.denom.derivative(var) * &self.numer;
        let (numer, denom) = cancel(&numer, &self.denom.pow(2));
        RatFn::coprime(numer, denom)
    }

    /// `None` if the denominator vanishes.
    pub fn substitute(&self, var: Var, value: &RatFn) -> Option<RatFn> {
        let degree = self.numer.degree_in(var).max(self.denom.degree_in(var));
        if degree == 0 {
            return Some(self.clone());
        }
        let put = |poly: &Poly| poly.substitute_fraction(var, &value.numer, &value.denom, degree);
        RatFn::new(put(&self.numer), put(&self.denom))
    }

    /// Puts in a value for every variable at once. `None` if the denominator vanishes.
    pub fn compose(&self, values: &[RatFn]) -> Option<RatFn> {
        self.numer.compose(values).checked_div(&self.denom.compose(values))
    }

    /// The value at a point that covers every variable, unless the denominator vanishes there.
    pub fn eval(&self, point: &[Rational]) -> Option<Rational> {
        Some(self.denom.eval(point)).filter(|denom| !denom.is_zero()).map(|denom| self.numer.eval(point) / denom)
    }

    /// Replaces each variable by another. `None` if the denominator vanishes.
    pub fn rename(&self, new: impl Fn(Var) -> Var) -> Option<RatFn> {
        RatFn::new(self.numer.rename(&new), self.denom.rename(&new))
    }
}

impl Poly {
    /// The coefficient of each product of the chosen variables.
    pub fn grouped(&self, is_chosen: &dyn Fn(Var) -> bool) -> BTreeMap<Monomial, Poly> {
        let chosen: Vec<Var> = self.variables().into_iter().filter(|&var| is_chosen(var)).collect();
        let mut groups = BTreeMap::<Monomial, Poly>::new();
        for (monomial, coefficient) in self.terms() {
            let mut rest = monomial.clone();
            let mut key = Monomial::new();
            for &var in chosen.iter().filter(|&&var| monomial.get(var).is_some_and(|&power| power > 0)) {
                key.resize(var, 0);
                key.push(std::mem::take(&mut rest[var]));
            }
            let group = groups.entry(key).or_default();
            *group = &*group + &Poly::from_terms([(rest, coefficient.clone())]);
        }
        groups
    }

    /// Puts in a value for every variable at once.
    pub fn compose(&self, values: &[RatFn]) -> RatFn {
        let Some(&var) = self.variables().first() else { return self.clone().into() };
        self.coefficients_in(var).iter().rev().fold(RatFn::zero(), |sum, c| sum * &values[var] + c.compose(values))
    }
}

/// Both divided by their greatest common divisor.
fn cancel(a: &Poly, b: &Poly) -> (Poly, Poly) {
    if a.is_zero() || a.is_constant() || b.is_constant() {
        return (a.clone(), b.clone());
    }
    let gcd = super::unlimited(|budget: &Budget| a.gcd(b, budget));
    (a.over(&gcd), b.over(&gcd))
}

impl From<Poly> for RatFn {
    fn from(numer: Poly) -> RatFn {
        RatFn { numer, denom: Poly::one() }
    }
}

impl From<Rational> for RatFn {
    fn from(value: Rational) -> RatFn {
        Poly::from(value).into()
    }
}

impl From<i64> for RatFn {
    fn from(value: i64) -> RatFn {
        Poly::from(value).into()
    }
}

impl Add for &RatFn {
    type Output = RatFn;
    fn add(self, other: &RatFn) -> RatFn {
        if self.denom.is_one() && other.denom.is_one() {
            return (&self.numer + &other.numer).into();
        }
        // Only a factor that the denominators share can cancel in the sum.
        let (left, right) = cancel(&self.denom, &other.denom);
        let (numer, shared) = cancel(&(&self.numer * &right + &other.numer * &left), &self.denom.over(&left));
        RatFn::coprime(numer, shared * left * right)
    }
}

impl Sub for &RatFn {
    type Output = RatFn;
    fn sub(self, other: &RatFn) -> RatFn {
        Add::add(self, &-other)
    }
}

impl Mul for &RatFn {
    type Output = RatFn;
    fn mul(self, other: &RatFn) -> RatFn {
        if self.denom.is_one() && other.denom.is_one() {
            return (&self.numer * &other.numer).into();
        }
        let ((a, d), (c, b)) = (cancel(&self.numer, &other.denom), cancel(&other.numer, &self.denom));
        RatFn::coprime(a * c, b * d)
    }
}

impl Neg for &RatFn {
    type Output = RatFn;
    fn neg(self) -> RatFn {
        RatFn { numer: -&self.numer, denom: self.denom.clone() }
    }
}

super::owned_operators!(RatFn);

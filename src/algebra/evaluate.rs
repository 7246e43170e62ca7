//! Polynomials at points with real algebraic coordinates.

use std::cmp::Ordering;

use super::dense::RatPoly;
use super::field::Field;
use super::isolate::Enclosure;
use super::poly::powers;
use super::{Condition, Poly, RatFn, Real, Var};
use crate::limits::{Budget, Stop};

impl Poly {
    /// The value at a point that covers every variable.
    pub fn at(&self, point: &[Real], budget: &Budget) -> Result<Real, Stop> {
        let poly = self.with_rationals_of(point, budget)?;
        let variables = poly.variables();
        let Some(field) = Real::common_field(variables.iter().map(|&var| &point[var]), budget)? else {
            return Ok(poly.constant_term().into());
        };
        let elements = variables.into_iter().map(|var| Ok((var, point[var].element_of(&field, budget)?)));
        Ok(Real::new(&field, horner(&poly, &elements.collect::<Result<Vec<_>, Stop>>()?, &field, budget)?))
    }

    /// How the value at a point compares with zero.
    pub fn sign_at(&self, point: &[Real], budget: &Budget) -> Result<Ordering, Stop> {
        let poly = self.with_rationals_of(point, budget)?;
        match poly.evident_sign(point) {
            Some(sign) => Ok(sign),
            None => Ok(poly.at(point, budget)?.sign()),
        }
    }

    fn with_rationals_of(&self, point: &[Real], budget: &Budget) -> Result<Poly, Stop> {
        budget.spend(100 * self.term_count() as u64)?;
        Ok(self.specialize(|var| point[var].as_rational()))
    }

    /// The sign, if interval arithmetic shows that the value is not zero.
    pub(super) fn evident_sign(&self, point: &[Real]) -> Option<Ordering> {
        const BITS: usize = 96;
        if let Some(value) = self.as_constant() {
            return Some(super::condition::sign(&value)).filter(|sign| sign.is_ne());
        }
        let enclosures: Vec<_> = (0..point.len()).map(|v| self.contains(v).then(|| point[v].enclose(BITS))).collect();
        let mut sum = Enclosure::exactly(&0.into(), BITS);
        for (monomial, c) in self.terms() {
            let factors = powers(monomial).flat_map(|(var, e)| (0..e).map(move |_| var));
            let term = Real::from(c.clone()).enclose(BITS);
            sum = sum + &factors.filter_map(|var| enclosures[var].as_ref()).fold(term, |term, x| term * x);
        }
        sum.sign()
    }
}

fn horner(poly: &Poly, elements: &[(Var, RatPoly)], field: &Field, budget: &Budget) -> Result<RatPoly, Stop> {
    let Some(((var, element), rest)) = elements.split_first().filter(|_| !poly.is_constant()) else {
        return Ok(RatPoly::constant(&poly.constant_term()));
    };
    let mut coefficients = poly.coefficients_in(*var);
    let mut sum = horner(&coefficients.pop().unwrap_or_default(), rest, field, budget)?;
    for coefficient in coefficients.iter().rev() {
        sum = field.multiply(&sum, element, budget)?.plus(&horner(coefficient, rest, field, budget)?);
    }
    Ok(sum)
}

impl RatFn {
    /// The value at a point, unless the denominator vanishes there.
    pub fn at(&self, point: &[Real], budget: &Budget) -> Result<Option<Real>, Stop> {
        quotient_at(self.numer(), self.denom(), point, budget)
    }
}

pub(super) fn quotient_at(top: &Poly, bottom: &Poly, point: &[Real], budget: &Budget) -> Result<Option<Real>, Stop> {
    let Some(inverse) = bottom.at(point, budget)?.inverse(budget)? else { return Ok(None) };
    (Poly::var(0) * Poly::var(1)).at(&[top.at(point, budget)?, inverse], budget).map(Some)
}

impl Condition {
    pub fn holds_at(&self, point: &[Real], budget: &Budget) -> Result<bool, Stop> {
        Ok(self.relation.holds(self.poly.sign_at(point, budget)?))
    }
}

impl Real {
    /// The same numbers in one field, where arithmetic among them is quick.
    pub fn unify(numbers: &[Real], budget: &Budget) -> Result<Vec<Real>, Stop> {
        let Some(field) = Real::common_field(numbers, budget)? else { return Ok(numbers.to_vec()) };
        numbers.iter().map(|x| Ok(Real::new(&field, x.element_of(&field, budget)?))).collect()
    }
}

/// Whether every condition holds at the point.
pub fn all_hold<'a>(
    conditions: impl IntoIterator<Item = &'a Condition>,
    point: &[Real],
    budget: &Budget,
) -> Result<bool, Stop> {
    for condition in conditions {
        if !condition.holds_at(point, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

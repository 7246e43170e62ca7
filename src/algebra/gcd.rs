//! Greatest common divisors and resultants.

use num_integer::Integer;

use super::dense::{balanced_digits, multiplication_cost};
use super::poly::with_exponent;
use super::{Poly, Var};
use crate::limits::{Budget, Stop};
use crate::num::{Int, integer};
use crate::sort::Sort;

/// The longest integers into which polynomials are packed to find their common divisor.
const PACKED_BITS: usize = 1 << 17;

impl Poly {
    /// The primitive greatest common divisor.
    pub fn gcd(&self, other: &Poly, budget: &Budget) -> Result<Poly, Stop> {
        if self.is_zero() || other.is_zero() {
            return Ok((self + other).primitive());
        }
        if self.is_constant() || other.is_constant() {
            return Ok(Poly::one());
        }
        budget.spend(20 * (self.term_count() + other.term_count()) as u64)?;
        let (a, b) = if self.total_degree() < other.total_degree() { (other, self) } else { (self, other) };
        if a.exact_div(b).is_some() {
            return Ok(b.primitive());
        }
        if b.total_degree() == 1 {
            return Ok(Poly::one());
        }
        let variables = [a.variables(), b.variables()].concat();
        let rank = |&var: &Var| (a.degree_in(var).min(b.degree_in(var)), a.degree_in(var) + b.degree_in(var));
        let var = variables.iter().copied().min_by_key(rank).unwrap_or(0);
        if !a.contains(var) || !b.contains(var) || coprime_images(a, b, var, budget)? {
            return gcd_of([a.coefficients_in(var), b.coefficients_in(var)].concat(), budget);
        }
        if let Some(gcd) = gcd_by_packing(&a.primitive(), &b.primitive(), budget)? {
            return Ok(gcd.primitive());
        }
        let a_content = a.content_in(var, budget)?;
        let b_content = b.content_in(var, budget)?;
        let last = subresultants(&a.over(&a_content).primitive(), &b.over(&b_content).primitive(), var, budget)?.0;
        Ok((last.over(&last.content_in(var, budget)?) * a_content.gcd(&b_content, budget)?).primitive())
    }

    /// The greatest common divisor of the coefficients of the powers of `var`.
    pub(super) fn content_in(&self, var: Var, budget: &Budget) -> Result<Poly, Stop> {
        gcd_of(self.coefficients_in(var), budget)
    }

    /// The quotient by a known divisor.
    pub(super) fn over(&self, divisor: &Poly) -> Poly {
        self.exact_div(divisor).expect("the divisor is a known factor")
    }

    /// Up to sign, the resultant of two polynomials that both contain `var`.
    pub fn resultant(&self, other: &Poly, var: Var, budget: &Budget) -> Result<Poly, Stop> {
        Ok(subresultants(self, other, var, budget)?.1)
    }

    /// Up to sign, the discriminant of a polynomial of degree two or more in `var`.
    pub fn discriminant(&self, var: Var, budget: &Budget) -> Result<Poly, Stop> {
        Ok(self.resultant(&self.derivative(var), var, budget)?.over(&self.leading_in(var)))
    }
}

fn gcd_of(mut polys: Vec<Poly>, budget: &Budget) -> Result<Poly, Stop> {
    polys.order_by_key(Poly::term_count);
    polys.iter().try_fold(Poly::zero(), |gcd, poly| gcd.gcd(poly, budget))
}

/// The divisor over the integers, read from the digits of its value at a large number and checked by division.
fn gcd_by_packing(a: &Poly, b: &Poly, budget: &Budget) -> Result<Option<Poly>, Stop> {
    budget.spend((a.term_count() + b.term_count()) as u64 * (50 + 4 * multiplication_cost(a.bits(), b.bits())))?;
    let content = integer(a.content().numer().gcd(b.content().numer()));
    let Some(&var) = a.variables().first().filter(|_| !b.is_constant()) else { return Ok(Some(content.into())) };
    let (a, b) = (a.primitive(), b.primitive());
    let width = a.bits().max(b.bits()) + 12;
    if width * a.degree_in(var).max(b.degree_in(var)) > PACKED_BITS {
        return Ok(None);
    }
    let base = integer(Int::ONE << width);
    let [x, y] = [&a, &b].map(|poly| poly.specialize(|v| (v == var).then_some(&base)));
    let Some(packed) = gcd_by_packing(&x, &y, budget)? else { return Ok(None) };
    let terms = packed.terms().iter().flat_map(|(monomial, c)| {
        let digits = balanced_digits(c.to_integer(), width).into_iter().zip(0..);
        digits.map(|(digit, power)| (with_exponent(monomial, var, power), integer(digit)))
    });
    let candidate = Poly::from_terms(terms).primitive();
    budget.spend(candidate.product_cost(&a) + candidate.product_cost(&b))?;
    Ok((a.exact_div(&candidate).is_some() && b.exact_div(&candidate).is_some()).then(|| candidate.scale(&content)))
}

/// Proves that no common factor contains `var`, by fixing the other variables without losing degree.
fn coprime_images(a: &Poly, b: &Poly, var: Var, budget: &Budget) -> Result<bool, Stop> {
    let Some(last) = a.variables().into_iter().chain(b.variables()).filter(|&v| v != var).max() else {
        return Ok(false);
    };
    let point: Vec<_> = (0..=last).map(|v| integer(3 + (7 * v * v + 10 * v) % 97)).collect();
    let [x, y] = [a, b].map(|poly| poly.specialize(|v| point.get(v).filter(|_| v != var)));
    let same_degrees = x.degree_in(var) == a.degree_in(var) && y.degree_in(var) == b.degree_in(var);
    Ok(same_degrees && !x.resultant(&y, var, budget)?.is_zero())
}

/// The last nonzero remainder, and the resultant up to sign.
fn subresultants(a: &Poly, b: &Poly, var: Var, budget: &Budget) -> Result<(Poly, Poly), Stop> {
    let mut a = a.coefficients_in(var);
    let mut b = b.coefficients_in(var);
    if a.len() < b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    let (mut lead, mut scale) = (Poly::one(), Poly::one());
    let next_scale = |lead: &Poly, scale: &Poly, drop: u32| match drop {
        0 => scale.clone(),
        _ => lead.pow(drop).over(&scale.pow(drop - 1)),
    };
    while b.len() > 1 {
        let drop = (a.len() - b.len()) as u32;
        let rest = pseudo_remainder(a, &b, budget)?;
        if rest.is_empty() {
            return Ok((Poly::from_coefficients(var, &b), Poly::zero()));
        }
        let divisor = &lead * &scale.pow(drop);
        let divide = |c: &Poly| budget.spend(c.product_cost(&divisor)).map(|()| c.over(&divisor));
        (a, b) = (b, rest.iter().map(divide).collect::<Result<_, _>>()?);
        lead = a[a.len() - 1].clone();
        scale = next_scale(&lead, &scale, drop);
    }
    Ok((Poly::one(), next_scale(&b[0], &scale, a.len() as u32 - 1)))
}

/// The remainder of `a` times the power of `b`'s leading coefficient that avoids fractions.
fn pseudo_remainder(mut a: Vec<Poly>, b: &[Poly], budget: &Budget) -> Result<Vec<Poly>, Stop> {
    let lead = &b[b.len() - 1];
    let lower = &b[..b.len() - 1];
    while a.len() >= b.len() {
        let top = a.pop().unwrap_or_default();
        let shift = a.len() - lower.len();
        for (power, c) in a.iter_mut().enumerate() {
            budget.spend(c.product_cost(lead))?;
            *c = &*c * lead;
            if let Some(term) = power.checked_sub(shift).map(|k| &lower[k]) {
                budget.spend(top.product_cost(term))?;
                *c = &*c - &(&top * term);
            }
        }
    }
    while a.last().is_some_and(Poly::is_zero) {
        a.pop();
    }
    Ok(a)
}

//! Factoring in many variables: factor an image in one variable, and lift its factors.

use super::dense::{IntPoly, RatPoly};
use super::poly::{degree, exponent};
use super::{Poly, Var, subsets};
use crate::limits::{Budget, Stop};
use crate::num::{Rational, integer};
use crate::sort::Sort;

/// `constant` times the powers of distinct, primitive, irreducible polynomials.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Factored {
    pub constant: Rational,
    pub factors: Vec<(Poly, u32)>,
}

impl Poly {
    /// The factors over the rationals, simplest first.
    pub fn factor(&self, budget: &Budget) -> Result<Factored, Stop> {
        let mut rest = self.clone();
        let mut factors = Vec::new();
        for factor in self.irreducible_factors(budget)? {
            let mut power = 0;
            while let Some(quotient) = rest.exact_div(&factor) {
                (rest, power) = (quotient, power + 1);
            }
            factors.push((factor, power));
        }
        Ok(Factored { constant: rest.constant_term(), factors })
    }

    /// The distinct factors that are not constant, each primitive, simplest first.
    pub fn irreducible_factors(&self, budget: &Budget) -> Result<Vec<Poly>, Stop> {
        budget.spend(50 * self.term_count() as u64)?;
        let variables = self.variables();
        let Some(&var) = variables.iter().min_by_key(|&&var| self.degree_in(var)) else { return Ok(Vec::new()) };
        if self.total_degree() == 1 {
            return Ok(vec![self.primitive()]);
        }
        let mut factors = if variables.len() == 1 {
            IntPoly::from_poly(self, var).irreducible_factors(budget)?.iter().map(|f| f.to_poly(var)).collect()
        } else {
            let content = self.content_in(var, budget)?;
            let mut rest = self.over(&content).primitive();
            if rest.degree_in(var) > 1 {
                rest = rest.over(&rest.gcd(&rest.derivative(var), budget)?);
            }
            [content.irreducible_factors(budget)?, split(rest, var, budget)?].concat()
        };
        let rank = |f: &Poly| (f.total_degree(), f.term_count());
        factors.order_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| b.cmp(a)));
        Ok(factors)
    }

    /// The remainder on division by a polynomial whose leading coefficient in `var` is a constant.
    pub fn remainder(&self, divisor: &Poly, var: Var) -> Poly {
        let monic = divisor.scale(&divisor.leading_in(var).constant_term().recip());
        let mut rest = self.clone();
        while let Some(excess) = rest.degree_in(var).checked_sub(monic.degree_in(var)) {
            rest = &rest - &(rest.leading_in(var) * Poly::var(var).pow(excess as u32) * &monic);
        }
        rest
    }
}

/// Factors a square-free polynomial, every factor of which contains `var`.
fn split(poly: Poly, var: Var, budget: &Budget) -> Result<Vec<Poly>, Stop> {
    if poly.degree_in(var) == 1 {
        return Ok(vec![poly.primitive()]);
    }
    let (point, images) = good_image(&poly, var, budget)?;
    if images.len() == 1 {
        return Ok(vec![poly.primitive()]);
    }
    let shift = |poly: &Poly, sign: i64| {
        poly.variables().into_iter().filter(|&v| v != var).try_fold(poly.clone(), |moved, v| {
            budget.spend(moved.product_cost(&Poly::one()) * moved.degree_in(v).pow(2) as u64)?;
            Ok(moved.substitute(v, &(Poly::var(v) + Poly::from(&point[v] * integer(sign)))))
        })
    };
    let centered = shift(&poly, 1)?;
    for subset in (1..=images.len() / 2).flat_map(|size| subsets(images.len(), size)) {
        let product = |inside: bool| {
            let chosen = images.iter().enumerate().filter(|(index, _)| subset.contains(index) == inside);
            chosen.fold(IntPoly::term(1, 0), |product, (_, image)| product * image)
        };
        if let Some(multiple) = lift(&centered, var, &product(true), &product(false), budget)? {
            let multiple = shift(&multiple, -1)?;
            let factor = multiple.over(&multiple.content_in(var, budget)?).primitive();
            let mut factors = split(poly.over(&factor), var, budget)?;
            factors.push(factor);
            return Ok(factors);
        }
    }
    Ok(vec![poly.primitive()])
}

/// Small values for the other variables that keep the degree and leave few factors, none repeated.
fn good_image(poly: &Poly, var: Var, budget: &Budget) -> Result<(Vec<Rational>, Vec<IntPoly>), Stop> {
    let width = poly.variables().last().map_or(0, |last| last + 1);
    let mut state = 1_u64;
    let mut reach = 3;
    let mut found = Vec::new();
    while found.len() < 3 {
        let mut draw = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            integer((state >> 33) as i64 % (2 * reach + 1) - reach)
        };
        let point: Vec<_> = (0..width).map(|_| draw()).collect();
        reach += 2;
        budget.spend(50 * poly.term_count() as u64)?;
        let image = IntPoly::from_poly(&poly.specialize(|v| point.get(v).filter(|_| v != var)), var);
        let factors = image.irreducible_factors(budget)?;
        if factors.iter().map(IntPoly::degree).sum::<usize>() == poly.degree_in(var) {
            if factors.len() == 1 {
                return Ok((point, factors));
            }
            found.push((point, factors));
        }
    }
    found.order_by_key(|(_, factors)| factors.len());
    Ok(found.swap_remove(0))
}

/// Hensel lifting by degree in the other variables. Both factors are given the whole leading coefficient, so the
/// result is a multiple of the factor that becomes `left` at the origin, if there is one.
fn lift(poly: &Poly, var: Var, left: &IntPoly, right: &IntPoly, budget: &Budget) -> Result<Option<Poly>, Stop> {
    let lead = poly.leading_in(var);
    let start = |image: &IntPoly| {
        let base = RatPoly::from(image.clone()).scale(&(lead.constant_term() / image.lead()));
        let varying = (&lead - &Poly::from(lead.constant_term())) * Poly::var(var).pow(image.degree() as u32);
        (varying + base.to_poly(var), base)
    };
    let ((mut g, g0), (mut h, h0)) = (start(left), start(right));
    let inverse = h0.inverse_modulo(left, budget)?.to_poly(var);
    let g0 = g0.to_poly(var);
    let h0 = h0.to_poly(var);
    let target = poly * &lead;
    let order = |monomial: &[u32]| degree(monomial) - exponent(monomial, var) as usize;
    let highest = |poly: &Poly| poly.terms().iter().map(|(monomial, _)| order(monomial)).max().unwrap_or(0);
    while highest(&g) + highest(&h) <= highest(&target) {
        budget.spend(3 * g.product_cost(&h))?;
        let error = &target - &(&g * &h);
        let Some(lowest) = error.terms().iter().map(|(monomial, _)| order(monomial)).min() else { return Ok(Some(g)) };
        let error = Poly::from_terms(error.terms().iter().filter(|(monomial, _)| order(monomial) == lowest).cloned());
        let step = (&error * &inverse).remainder(&g0, var);
        h = h + (error - &step * &h0).over(&g0);
        g = g + step;
    }
    Ok(None)
}

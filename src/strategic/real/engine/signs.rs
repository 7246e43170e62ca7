//! The sign of a function of one unknown along an interval, by cases of the other unknowns.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use num_traits::Zero;

use super::limit::{Limit, limit};
use super::roots::{explicit_roots, numeric_roots};
use super::{Bound, Interval, too_curved};
use crate::algebra::{self, Condition, Poly, RatFn, Real, Relation, Var};
use crate::diagnostic::{ErrorKind, Result};
use crate::num::Rational;
use crate::region::{Function, Path, Region, product};
use crate::sort::Sort;

/// The points inside an interval at which a sign changes, in rising order. Isolated zeros are not recorded.
#[derive(Debug, Clone)]
pub struct Signs {
    pub cuts: Vec<RatFn>,
    /// Before, between and after the cuts.
    pub signs: Vec<Ordering>,
}

impl Signs {
    fn constant(sign: Ordering) -> Signs {
        Signs { cuts: Vec::new(), signs: vec![sign] }
    }

    fn push(&mut self, cut: &RatFn, sign: Ordering) {
        if self.signs.last() != Some(&sign) {
            self.cuts.push(cut.clone());
            self.signs.push(sign);
        }
    }

    fn combine(&self, path: &mut Path, other: &Signs, rule: fn(Ordering, Ordering) -> Ordering) -> Result<Signs> {
        let mut result = Signs::constant(rule(self.signs[0], other.signs[0]));
        let (mut mine, mut theirs) = (0, 0);
        loop {
            let order = match (self.cuts.get(mine), other.cuts.get(theirs)) {
                (Some(a), Some(b)) => path.compare(a, b)?,
                (Some(_), None) => Less,
                (None, Some(_)) => Greater,
                (None, None) => return Ok(result),
            };
            let cut = if order.is_le() { &self.cuts[mine] } else { &other.cuts[theirs] };
            mine += usize::from(order.is_le());
            theirs += usize::from(order.is_ge());
            result.push(cut, rule(self.signs[mine], other.signs[theirs]));
        }
    }
}

/// An interval of more than one point, inside which the functions asked about are smooth.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub var: Var,
    pub interval: &'a Interval,
    /// A likely zero. It serves where the zeros have no formula.
    pub hint: Option<&'a RatFn>,
}

impl Axis<'_> {
    pub fn signs(&self, path: &mut Path, value: &RatFn) -> Result<Signs> {
        match self.of_quotient(path, value) {
            Err(error) if error.kind() == ErrorKind::Unsupported => self.by_monotonicity(path, value),
            signs => signs,
        }
    }

    pub fn of_quotient(&self, path: &mut Path, value: &RatFn) -> Result<Signs> {
        let top = self.of_poly(path, value.numer())?;
        let bottom = self.of_poly(path, value.denom())?;
        top.combine(path, &bottom, product)
    }

    fn of_poly(&self, path: &mut Path, poly: &Poly) -> Result<Signs> {
        let space = path.space();
        let poly = &space.reduce(poly);
        if !space.depends(poly, self.var) {
            return Ok(Signs::constant(path.poly_sign(poly)?));
        }
        let collected = space.collected(poly);
        let size = |poly: &Poly| (space.functions_of(poly, self.var).len(), poly.term_count());
        if collected.numer().term_count() < poly.term_count() || size(collected.numer()) < size(poly) {
            return self.of_quotient(path, &collected);
        }
        let mut signs = Signs::constant(poly.content().cmp(&Rational::zero()));
        for (factor, power) in space.factors(poly)?.iter() {
            signs = if power % 2 == 1 {
                let own = self.of_factor(path, factor)?;
                signs.combine(path, &own, product)?
            } else if self.vanishes_throughout(path, factor)? {
                Signs::constant(Equal)
            } else {
                signs
            };
        }
        Ok(signs)
    }

    fn vanishes_throughout(&self, path: &mut Path, factor: &Poly) -> Result<bool> {
        if path.space().hides(factor, self.var) {
            return Ok(self.of_factor(path, factor)?.signs == [Equal]);
        }
        let coefficients = factor.coefficients_in(self.var).into_iter().rev();
        let zeros: Vec<_> = coefficients.map(|poly| Condition::new(poly, Relation::Eq)).collect();
        Ok(path.satisfies_all(&zeros)?)
    }

    fn of_factor(&self, path: &mut Path, poly: &Poly) -> Result<Signs> {
        let space = path.space();
        if !space.depends(poly, self.var) {
            return Ok(Signs::constant(path.poly_sign(poly)?));
        }
        let functions = space.functions_of(poly, self.var);
        if !functions.is_empty() || poly.degree_in(self.var) > 1 && poly.variables().len() > 1 {
            for (sign, otherwise) in [(Greater, Relation::Le), (Less, Relation::Ge)] {
                if path.rules_out(&self.inside().and(&Condition::new(poly.clone(), otherwise)))? {
                    return Ok(Signs::constant(sign));
                }
            }
        }
        if functions.is_empty() {
            return self.of_polynomial(path, poly);
        }
        if !space.is_exact(poly)
            && let Some(inverse) = self.inverted(path, poly)?
        {
            return self.of_quotient(path, &inverse);
        }
        for &root in functions.iter().rev() {
            if let Some(Function::Sqrt(radicand)) = space.function(root) {
                return self.with_root(path, poly, root, &radicand);
            }
        }
        Err(too_curved())
    }

    fn inside(&self) -> Region {
        self.interval.interior().around(&RatFn::var(self.var))
    }

    /// [`Path::invert`], if it goes the same way along the whole interval.
    fn inverted(&self, path: &mut Path, poly: &Poly) -> Result<Option<RatFn>> {
        let space = path.space();
        let start = path.region().intersect(&self.inside());
        for case in space.explore(&start, |path| path.invert(poly, &[self.var]))? {
            let added = case.region.filter(|condition| !start.conditions().contains(condition));
            if added.conditions().iter().any(|condition| space.depends(&condition.poly, self.var)) {
                break;
            }
            if path.satisfies_all(added.conditions())? {
                return Ok(case.value);
            }
        }
        Ok(None)
    }

    /// Where `a` and `b` differ in sign, `a + b*root` has the sign of `a*(a^2 - b^2*root^2)`.
    fn with_root(&self, path: &mut Path, poly: &Poly, root: Var, radicand: &Poly) -> Result<Signs> {
        let a = poly.substitute(root, &Poly::zero());
        let b = poly.leading_in(root);
        let first = self.of_poly(path, &a)?;
        let second = self.of_poly(path, &b)?;
        let agreed = first.combine(path, &second, |a, b| if product(a, b).is_lt() { Equal } else { a.then(b) })?;
        let opposed = first.combine(path, &second, |a, b| if product(a, b).is_lt() { a } else { Equal })?;
        if opposed.signs == [Equal] {
            return Ok(agreed);
        }
        let norm = self.of_poly(path, &(a.pow(2) - b.pow(2) * radicand))?;
        opposed.combine(path, &norm, product)?.combine(path, &agreed, Ordering::then)
    }

    fn of_polynomial(&self, path: &mut Path, poly: &Poly) -> Result<Signs> {
        let degree = poly.degree_in(self.var);
        let leading = poly.leading_in(self.var);
        let sign = path.poly_sign(&leading)?;
        if sign.is_eq() {
            return self.of_poly(path, &(poly - &(leading * Poly::var(self.var).pow(degree as u32))));
        }
        if let Some(hint) = self.hint.filter(|_| degree > 1 && poly.variables().len() > 1)
            && self.is_zero_at(path, &poly.clone().into(), hint)?
        {
            let rest = self.of_quotient(path, &deflated(poly, self.var, hint))?;
            return self.rising_through(path, hint)?.combine(path, &rest, product);
        }
        let crossings = match explicit_roots(path, poly, self.var)? {
            Some(roots) => roots.into_iter().filter(|root| root.crosses).map(|root| root.value).collect(),
            None => self.numeric_crossings(path, poly)?,
        };
        let mut signs = Signs::constant(sign);
        for root in &crossings {
            signs = self.rising_through(path, root)?.combine(path, &signs, product)?;
        }
        Ok(signs)
    }

    /// The roots at which a polynomial with numbers for coefficients changes sign.
    fn numeric_crossings(&self, path: &mut Path, poly: &Poly) -> Result<Vec<RatFn>> {
        let space = path.space();
        let equation = Region::default().and(&Condition::new(poly.clone(), Relation::Eq));
        let mut roots = numeric_roots(space, &equation, &[self.var])?.ok_or_else(too_curved)?.concat();
        roots.order();
        let sign_between = |low: Option<&Real>, high: Option<&Real>| {
            let mut point = vec![Real::from(0); space.names().len()];
            point[self.var] = algebra::simplest_between(low, high).into();
            space.sign_at(poly, &point)
        };
        let crosses = |&place: &usize| {
            let before = roots[..place].last();
            sign_between(before, Some(&roots[place])) != sign_between(Some(&roots[place]), roots.get(place + 1))
        };
        let formula = |place: usize| space.express(&roots[place]).map(RatFn::from).ok_or_else(too_curved);
        (0..roots.len()).filter(crosses).map(formula).collect()
    }

    /// The signs of `var - root`.
    fn rising_through(&self, path: &mut Path, root: &RatFn) -> Result<Signs> {
        for (end, beyond, sign) in
            [(&self.interval.low, Relation::Le, Greater), (&self.interval.high, Relation::Ge, Less)]
        {
            if let Some(end) = end
                && path.holds(&(root - &end.value), beyond)?
            {
                return Ok(Signs::constant(sign));
            }
        }
        Ok(Signs { cuts: vec![root.clone()], signs: vec![Less, Greater] })
    }

    fn is_zero_at(&self, path: &mut Path, value: &RatFn, point: &RatFn) -> Result<bool> {
        let Some(value) = path.substitute(value, self.var, point)? else { return Ok(false) };
        let top = path.space().reduce(path.space().collected(value.numer()).numer());
        Ok(path.rules_out(&Region::default().and(&Condition::new(top, Relation::Ne)))?)
    }

    /// Between its turning points a function has one zero at most, so the hint or the ends settle its sign.
    fn by_monotonicity(&self, path: &mut Path, value: &RatFn) -> Result<Signs> {
        let turns = self.of_quotient(path, &path.space().derivative(value, self.var))?;
        let open = |cut: &RatFn| Some(Bound { value: cut.clone(), closed: false });
        let mut result: Option<Signs> = None;
        for (place, &trend) in turns.signs.iter().enumerate() {
            let start = turns.cuts[..place].last();
            let interval = Interval {
                low: start.map_or(self.interval.low.clone(), open),
                high: turns.cuts.get(place).map_or(self.interval.high.clone(), open),
            };
            let outer = if place == 0 { Less } else { Greater };
            let part = Axis { interval: &interval, ..*self }.of_monotone(path, value, trend, outer)?;
            match (&mut result, start) {
                (Some(result), Some(start)) => {
                    [start]
                        .into_iter()
                        .chain(&part.cuts)
                        .zip(part.signs)
                        .for_each(|(cut, sign)| result.push(cut, sign));
                }
                _ => result = Some(part),
            }
        }
        result.ok_or_else(too_curved)
    }

    /// The end on the `outer` side is tried first, since the value is usually simpler there.
    fn of_monotone(&self, path: &mut Path, value: &RatFn, trend: Ordering, outer: Ordering) -> Result<Signs> {
        if trend.is_eq() {
            return Ok(Signs::constant(self.sign_towards(path, value, outer)?));
        }
        if let Some(hint) = self.hint {
            let through = self.rising_through(path, hint)?;
            if !through.cuts.is_empty() && self.is_zero_at(path, value, hint)? {
                return through.combine(path, &Signs::constant(trend), product);
            }
        }
        for side in [outer, outer.reverse()] {
            let inwards = product(trend, side.reverse());
            if self.sign_towards(path, value, side)? != inwards.reverse() {
                return Ok(Signs::constant(inwards));
            }
        }
        Err(too_curved())
    }

    /// The sign of the limit at the lower (`Less`) or the upper end.
    pub fn sign_towards(&self, path: &mut Path, value: &RatFn, side: Ordering) -> Result<Ordering> {
        Ok(match limit(path, value, self.var, self.interval.end(side), side)? {
            Limit::Finite(value) => path.sign(&value)?,
            Limit::Infinite(sign) => sign,
        })
    }
}

/// A polynomial divided by `var - root`.
fn deflated(poly: &Poly, var: Var, root: &RatFn) -> RatFn {
    let mut carry = RatFn::zero();
    let mut quotient = RatFn::zero();
    for coefficient in poly.coefficients_in(var).into_iter().skip(1).rev() {
        carry = carry * root + RatFn::from(coefficient);
        quotient = quotient * RatFn::var(var) + &carry;
    }
    quotient
}

//! Formulas as a textbook writes them, in ASCII that parses back.

use std::cmp::{Ordering, Reverse};

use num_traits::{One, Signed};

use super::{Case, Function, Region, Space, chained, compare};
use crate::algebra::{Condition, Monomial, Poly, RatFn, Real, Relation, Var};
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::sort::Sort;

/// The most terms in a sum that is searched for a shorter grouping.
const MAX_REGROUPED: usize = 30;

impl Space {
    /// A formula, factored where that makes it shorter.
    pub fn formula(&self, value: &RatFn) -> String {
        self.unhurried().write(value)
    }

    /// A formula that will be read only within `region`.
    pub fn formula_on(&self, value: &RatFn, region: &Region) -> String {
        self.read_on(region).formula(value)
    }

    pub(super) fn read_on(&self, region: &Region) -> Space {
        let mut space = self.clone();
        space.reading = self.reading.intersect(region);
        space
    }

    /// One formula for a function given by cases, which together cover the context.
    pub fn piecewise(&self, cases: &[Case<RatFn>]) -> Result<String, Stop> {
        let Some((last, earlier)) = cases.split_last() else { return Ok(String::new()) };
        if earlier.is_empty() {
            return Ok(self.formula(&last.value));
        }
        for relation in [Relation::Ge, Relation::Le] {
            let mut is_extreme = cases.iter().all(|case| case.value.as_poly().is_some());
            for (case, other) in cases.iter().flat_map(|case| cases.iter().map(move |other| (case, other))) {
                is_extreme = is_extreme && self.implies(&case.region, &compare(&case.value, relation, &other.value))?;
            }
            if is_extreme {
                return Ok(self.extreme(cases, relation == Relation::Ge));
            }
        }
        let branch = |case: &Case<RatFn>| {
            format!(
                "if {} then {} else ",
                chained(&self.clauses(&case.region)).join(" and "),
                self.formula_on(&case.value, &case.region)
            )
        };
        Ok(earlier.iter().map(branch).collect::<String>() + &self.formula_on(&last.value, &last.region))
    }

    /// The greatest or the least of the formulas, with the terms they share taken out: `v - max(x2, x3)`.
    fn extreme(&self, cases: &[Case<RatFn>], is_greatest: bool) -> String {
        let polys: Vec<&Poly> = cases.iter().filter_map(|case| case.value.as_poly()).collect();
        let is_shared = |term: &&(Monomial, Rational)| polys.iter().all(|poly| poly.terms().contains(term));
        let shared = Poly::from_terms(polys[0].terms().iter().filter(is_shared).cloned());
        let rests: Vec<Poly> = polys.iter().map(|&poly| poly - &shared).collect();
        let subtracts = rests.iter().flat_map(Poly::terms).all(|term| term.1.is_negative());
        let mut formulas: Vec<_> =
            rests.into_iter().map(|rest| self.formula(&if subtracts { -rest } else { rest }.into())).collect();
        formulas.order_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        formulas.dedup();
        let name = if is_greatest == subtracts { "min" } else { "max" };
        let call = format!("{}{name}({})", if subtracts { "-" } else { "" }, formulas.join(", "));
        joined((!shared.is_zero()).then(|| self.formula(&shared.into())).into_iter().chain([call]))
    }

    /// Printing must finish even after the work was stopped, so it has a small budget of its own.
    pub(super) fn unhurried(&self) -> Space {
        self.with_budget(&Budget::default().with_quota(Budget::SECOND / 4))
    }

    pub(super) fn write(&self, value: &RatFn) -> String {
        let [top, bottom] = [value.numer(), value.denom()].map(|poly| self.with_one_surd(poly));
        let is_changed = top != *value.numer() || bottom != *value.denom();
        let joined = is_changed.then(|| RatFn::new(top, bottom)).flatten();
        let value = joined.as_ref().unwrap_or(value);
        self.gathered(value).unwrap_or_else(|| self.plainly(value))
    }

    /// The same with the square roots of rational numbers multiplied together in each term: `sqrt(6)`.
    fn with_one_surd(&self, poly: &Poly) -> Poly {
        let surd = |var: Var| Some((var, self.radicand(var)?.as_constant()?));
        let surds: Vec<(Var, Rational)> = poly.variables().into_iter().filter_map(surd).collect();
        if surds.len() < 2 {
            return poly.clone();
        }
        let mut sum = Poly::zero();
        for (monomial, coefficient) in poly.terms() {
            let mut rest = monomial.clone();
            let mut radicand = Rational::one();
            for (var, number) in &surds {
                (0..rest.get_mut(*var).map_or(0, std::mem::take)).for_each(|_| radicand *= number);
            }
            sum = sum + Poly::from_terms([(rest, coefficient.clone())]) * self.root(&radicand.into());
        }
        sum
    }

    /// One fraction, or the sum of two where that is plainly shorter: `(a - c)^2/9 - f`.
    pub(super) fn plainly(&self, value: &RatFn) -> String {
        let value = self.rationalized(value);
        let top = value.numer();
        let mut best = self.fraction(&value, true);
        let fewest = if value.denom().is_constant() { 2 } else { 3 };
        if !(fewest..=MAX_REGROUPED).contains(&top.term_count()) || top.total_degree() < 2 {
            return best;
        }
        for var in top.variables() {
            let rest = top.substitute(var, &Poly::zero());
            let parts = [&rest, &(top - &rest)].map(|part| RatFn::new(part.clone(), value.denom().clone()));
            if let [Some(first), Some(second)] = parts.map(|part| part.filter(|part| !part.is_zero())) {
                let text = joined([self.fraction(&first, false), self.fraction(&second, false)]);
                best = if text.len() + 2 < best.len() { text } else { best };
            }
        }
        best
    }

    /// Standing alone, it hides a minus sign inside a factor. As a term of a sum it is simply subtracted.
    fn fraction(&self, value: &RatFn, is_alone: bool) -> String {
        if value.is_zero() {
            return "0".into();
        }
        let mut scale = value.numer().content() / value.denom().content();
        let sample = self.find(&Region::default()).ok().flatten();
        let mut below = self.oriented_factors(value.denom(), &mut scale, sample.as_deref());
        let mut above = self.oriented_factors(value.numer(), &mut scale, sample.as_deref());
        let has_both_signs = |poly: &Poly| {
            poly.terms().iter().any(|term| term.1.is_negative()) && poly.terms().iter().any(|term| term.1.is_positive())
        };
        // A factor that is known to be positive is the last to be turned round.
        let is_positive =
            |factor: &Poly| self.implies(&self.reading, &Condition::new(factor.clone(), Relation::Ge)) == Ok(true);
        let turnable = above.iter_mut().filter(|(factor, power)| power % 2 == 1 && has_both_signs(factor));
        let turnable =
            turnable.filter(|_| is_alone && scale.is_negative()).max_by_key(|(factor, _)| !is_positive(factor));
        if let Some((factor, _)) = turnable {
            *factor = -&*factor;
            scale = -scale;
        }
        above.order_by_key(|(factor, _)| factor.term_count());
        pair_conjugates(&mut below);
        below.order_by_key(|(factor, _)| factor.term_count());
        let whole = |n: &crate::num::Int| Rational::from_integer(n.clone());
        let (top, top_is_sum) = self.shortest(&whole(scale.numer()), &above);
        if below.is_empty() && scale.is_integer() {
            return top;
        }
        let (bottom, _) = self.shortest(&whole(scale.denom()), &below);
        let is_single =
            below.is_empty() || (scale.is_integer() && matches!(&below[..], [(f, p)] if *p > 1 || f.term_count() == 1));
        let bracket = |text: String, needed: bool| if needed { format!("({text})") } else { text };
        let bottom_needs = !is_single
            || (!bottom.starts_with('(')
                && bottom.contains(' ')
                && !["sqrt(", "log(", "exp("].iter().any(|call| bottom.starts_with(call)));
        format!("{}/{}", bracket(top, top_is_sum), bracket(bottom, bottom_needs))
    }

    /// The same value with no square of a root, and no root of a number in the denominator.
    pub(super) fn rationalized(&self, value: &RatFn) -> RatFn {
        let collected = self.collected(value.numer()).checked_div(&self.collected(value.denom()));
        let size = |value: &RatFn| (value.numer().term_count() + value.denom().term_count(), value.variables().len());
        let value = collected.as_ref().filter(|collected| size(collected) <= size(value)).unwrap_or(value);
        let mut top = self.reduce(value.numer());
        let mut bottom = self.reduce(value.denom());
        while let Some(&root) = bottom.variables().last().filter(|_| self.unknowns_in(&bottom).is_empty()) {
            let conjugate = bottom.substitute(root, &-Poly::var(root));
            if self.radicand(root).is_none() || self.sign_at(&conjugate, &self.origin()).is_eq() {
                break;
            }
            (top, bottom) = (self.reduce(&(top * &conjugate)), self.reduce(&(bottom * conjugate)));
        }
        RatFn::new(top, bottom).unwrap_or_else(|| value.clone())
    }

    /// The factors, each positive at the sample or else starting with a positive term. `scale` takes the signs.
    fn oriented_factors(&self, poly: &Poly, scale: &mut Rational, sample: Option<&[Real]>) -> Vec<(Poly, u32)> {
        let mut factors = self.factors(poly).map_or_else(|_| vec![(poly.primitive(), 1)], |factors| factors.to_vec());
        for (factor, power) in &mut factors {
            let seen = sample.filter(|_| factor.term_count() > 1).map(|point| self.sign_at(factor, point));
            let sign = [Ordering::Greater, Ordering::Less].into_iter().find(|sign| {
                seen.is_some_and(|seen| seen != sign.reverse())
                    && self.is_empty(&Region::default().and(&super::with_sign(factor, sign.reverse()))) == Ok(true)
            });
            if sign.map_or_else(|| self.ordered_terms(factor)[0].1.is_negative(), Ordering::is_lt) {
                *factor = -&*factor;
                *scale = if *power % 2 == 1 { -&*scale } else { scale.clone() };
            }
        }
        factors
    }

    /// A product, or its expansion if that is shorter, and whether the text is a sum.
    fn shortest(&self, scale: &Rational, factors: &[(Poly, u32)]) -> (String, bool) {
        let whole =
            factors.iter().fold(Poly::from(scale.clone()), |product, (factor, power)| product * factor.pow(*power));
        let expanded = self.sum(&whole);
        let parts = factors.iter().map(|(factor, power)| match (factor.term_count(), power) {
            (1, _) => self.sum(&factor.pow(*power)),
            (_, 1) => format!("({})", self.sum(factor)),
            _ => format!("({})^{power}", self.sum(factor)),
        });
        let factored = signed(scale, parts.collect());
        // A product shows more than its expansion does, which is worth a few characters.
        let allowance = if factors.len() > 1 { 3 } else { 1 };
        if whole.term_count() > 1 && factored.len() < expanded.len() + allowance {
            return (factored, false);
        }
        (expanded, whole.term_count() > 1)
    }

    /// The constant, then the symbols, then the actions.
    fn ordered_terms<'a>(&self, poly: &'a Poly) -> Vec<&'a (Monomial, Rational)> {
        let mut terms: Vec<_> = poly.terms().iter().collect();
        terms.order_by_key(|(monomial, _)| {
            let actions: Vec<u32> =
                (self.symbol_count()..self.names().len()).map(|var| monomial.get(var).map_or(0, |&p| p)).collect();
            (self.monomial_degree(monomial), Reverse(actions), monomial.iter().sum::<u32>(), Reverse(monomial))
        });
        terms
    }

    pub(super) fn sum(&self, poly: &Poly) -> String {
        joined(self.ordered_terms(poly).into_iter().map(|(monomial, coefficient)| {
            let powers = monomial.iter().enumerate().filter(|&(_, &power)| power > 0);
            let power = |(var, &power)| self.power_of(var, power);
            signed(coefficient, powers.map(power).collect())
        }))
    }

    pub(super) fn power_of(&self, var: Var, power: u32) -> String {
        let times = |exponent: &RatFn| exponent.scale(&crate::num::integer(power));
        let name = match self.function(var) {
            None => self.names()[var].clone(),
            Some(Function::Exp(exponent)) => return format!("exp({})", self.write(&times(&exponent))),
            Some(Function::Power(base, exponent)) => return self.raised(&base.into(), &times(&exponent)),
            Some(Function::Log(argument)) => format!("log({})", self.write(&argument.into())),
            Some(Function::Number(number)) => format!("({number})"),
            Some(Function::Sqrt(radicand)) => {
                // The atom is 0 where the radicand is negative, and a plain `sqrt` has no value there.
                let is_real = self.implies(&self.reading, &Condition::new(radicand.clone(), Relation::Ge)) == Ok(true);
                let radicand = self.write(&radicand.into());
                if is_real { format!("sqrt({radicand})") } else { format!("sqrt(max(0, {radicand}))") }
            }
        };
        if power > 1 { format!("{name}^{power}") } else { name }
    }
}

/// Writes `(2 - g)^2*(2 + g)^2` as `(4 - g^2)^2`.
fn pair_conjugates(factors: &mut Vec<(Poly, u32)>) {
    let pairs = (0..factors.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let paired = pairs.into_iter().find_map(|(first, second)| {
        let (a, power) = &factors[first];
        let (b, other) = &factors[second];
        let product = a * b;
        (power == other && [a, b, &product].iter().all(|poly| poly.term_count() == 2))
            .then_some((first, second, product))
    });
    if let Some((first, second, product)) = paired {
        factors[first].0 = product;
        factors.remove(second);
    }
}

/// A sum of signed terms, led by the first positive one.
pub(super) fn joined(terms: impl IntoIterator<Item = String>) -> String {
    let mut terms: Vec<String> = terms.into_iter().collect();
    if let Some(positive) = terms.iter().position(|term| !term.starts_with('-')) {
        terms[..=positive].rotate_right(1);
    }
    let add = |sum: String, term: String| match term.strip_prefix('-') {
        Some(magnitude) => format!("{sum} - {magnitude}"),
        None => format!("{sum} + {term}"),
    };
    terms.into_iter().reduce(add).unwrap_or_default()
}

/// A number times some factors: `-2*a*b`.
pub(super) fn signed(scale: &Rational, mut factors: Vec<String>) -> String {
    if factors.is_empty() || !scale.abs().is_one() {
        factors.insert(0, scale.abs().to_string());
    }
    format!("{}{}", if scale.is_negative() { "-" } else { "" }, factors.join("*"))
}

//! Logarithms, powers and algebraic numbers, gathered as a textbook writes them.

use num_traits::{One, Signed};

use super::atoms::whole_power;
use super::print::{joined, signed};
use super::{Function, Space};
use crate::algebra::{Poly, RatFn};
use crate::num;

/// The highest power that is moved inside a logarithm, or out of a power.
const MAX_MOVED: u32 = 8;

impl Space {
    /// The formula, if gathering its functions of one sort makes it simpler.
    pub(super) fn gathered(&self, value: &RatFn) -> Option<String> {
        self.with_one_number(value)
            .or_else(|| self.with_one_logarithm(value.as_poly()?))
            .or_else(|| self.with_few_powers(value))
    }

    /// Works out each coefficient that is made of algebraic numbers.
    fn with_one_number(&self, value: &RatFn) -> Option<String> {
        let is_number = |var| matches!(self.function(var), Some(Function::Number(_)));
        if !value.variables().into_iter().any(is_number) {
            return None;
        }
        if let Some(number) = self.number(value) {
            return Some(number.to_string());
        }
        let worked_out = |poly: &Poly| {
            poly.grouped(&|var| self.fixed(var).is_none()).into_iter().try_fold(
                Poly::zero(),
                |sum, (monomial, part)| {
                    let coefficient = self.express(&self.number(&part.into())?)?;
                    Some(sum + coefficient * Poly::from_terms([(monomial, num::integer(1))]))
                },
            )
        };
        Some(self.plainly(&RatFn::new(worked_out(value.numer())?, worked_out(value.denom())?)?))
    }

    /// Writes `2*log(y) - log(2)` as `log(y^2/2)`.
    fn with_one_logarithm(&self, poly: &Poly) -> Option<String> {
        let logarithm = |var| match self.function(var)? {
            Function::Log(argument) if poly.degree_in(var) == 1 => {
                Some((var, argument, poly.leading_in(var).as_constant()?))
            }
            _ => None,
        };
        let logs: Vec<_> = poly.variables().into_iter().filter_map(logarithm).collect();
        // Beside logarithms with other coefficients, gathering some would only confuse.
        let all = poly.variables().into_iter().filter(|&var| matches!(self.function(var), Some(Function::Log(_))));
        if logs.len() < 2 || all.count() > logs.len() {
            return None;
        }
        let rest = logs.iter().fold(poly.clone(), |rest, (var, ..)| rest.substitute(*var, &Poly::zero()));
        let scale = (poly - &rest).content().abs();
        let mut sides = [Poly::one(), Poly::one()];
        for (_, argument, weight) in &logs {
            let power = u32::try_from((weight / &scale).numer().abs()).ok().filter(|&power| power <= MAX_MOVED)?;
            let side = &mut sides[usize::from(weight.is_negative())];
            *side = &*side * &argument.pow(power);
        }
        let [top, bottom] = sides;
        let call = format!("log({})", self.write(&RatFn::new(top, bottom)?));
        let rest = (!rest.is_zero()).then(|| self.sum(&rest));
        Some(joined([signed(&scale, vec![call])].into_iter().chain(rest)))
    }

    /// Writes `a^k*b^(-1 - k)` as `(a/b)^k/b`.
    fn with_few_powers(&self, value: &RatFn) -> Option<String> {
        let mut rest = self.rationalized(value);
        let mut powers: Vec<(RatFn, RatFn)> = Vec::new();
        for var in rest.variables() {
            let Some(Function::Power(base, exponent)) = self.function(var) else { continue };
            exponent.as_constant().is_none().then_some(())?;
            let count = rest.numer().degree_in(var) as i64 - rest.denom().degree_in(var) as i64;
            rest = rest * whole_power(&RatFn::var(var), -count);
            (!rest.contains(var)).then_some(())?;
            let base = RatFn::from(base);
            let exponent = exponent * RatFn::from(count);
            let shift = |known: &RatFn, sign: i64| whole(&(&exponent - &(known * &RatFn::from(sign))));
            let alike = |(place, (_, known)): (usize, &(RatFn, RatFn))| {
                [1, -1].into_iter().find_map(|sign| Some((place, sign, shift(known, sign)?)))
            };
            match powers.iter().enumerate().find_map(alike) {
                Some((place, sign, shift)) => {
                    powers[place].0 = &powers[place].0 * &whole_power(&base, sign);
                    rest = rest * whole_power(&base, shift);
                }
                None => powers.push((base, exponent)),
            }
        }
        let mut best = self.times_powers(&rest, powers.first().map(|_| &powers)?);
        for place in 0..powers.len() {
            for (sign, shift) in [(-1, 0), (1, 1), (1, -1), (-1, 0)] {
                let (base, exponent) = &powers[place];
                let other_rest = &rest * &whole_power(base, -shift);
                let mut others = powers.clone();
                others[place] = (whole_power(base, sign), (exponent + &shift.into()) * RatFn::from(sign));
                let text = self.times_powers(&other_rest, &others);
                if text.len() < best.len() {
                    best = text;
                    rest = other_rest;
                    powers = others;
                }
            }
        }
        Some(best)
    }

    fn times_powers(&self, rest: &RatFn, powers: &[(RatFn, RatFn)]) -> String {
        let scale = rest.numer().content() / rest.denom().content();
        let mut sides = [(rest.numer(), scale.numer()), (rest.denom(), scale.denom())]
            .map(|(poly, whole)| poly.primitive().scale(&num::integer(whole.clone())));
        if self.write(&sides[1].clone().into()).starts_with('-') || self.implies_negative(&sides[1]) {
            sides = sides.map(|side| -side);
        }
        let [top, bottom] = sides;
        let written = powers.iter().map(|(base, exponent)| self.raised(base, exponent));
        let product = match top.as_constant() {
            Some(constant) => signed(&constant, written.collect()),
            None => {
                let top = self.write(&top.into());
                let top = if is_sum(&top) { format!("({top})") } else { top };
                [top].into_iter().chain(written).collect::<Vec<_>>().join("*")
            }
        };
        match bottom.terms() {
            _ if bottom.is_one() => product,
            [(_, scale)] if scale.is_one() && bottom.variables().len() == 1 => {
                format!("{product}/{}", self.sum(&bottom))
            }
            _ => format!("{product}/{}", self.operand(&bottom.into())),
        }
    }

    fn implies_negative(&self, poly: &Poly) -> bool {
        self.implies(&self.reading, &super::with_sign(poly, std::cmp::Ordering::Less)) == Ok(true)
    }

    pub(super) fn raised(&self, base: &RatFn, exponent: &RatFn) -> String {
        format!("{}^{}", self.operand(base), self.operand(exponent))
    }

    /// A formula in brackets, unless it is one name or whole number.
    fn operand(&self, value: &RatFn) -> String {
        let text = self.write(value);
        if text.chars().all(|c| c.is_alphanumeric() || c == '_') { text } else { format!("({text})") }
    }
}

/// Whether a formula has a sign outside all brackets, other than at its start.
fn is_sum(formula: &str) -> bool {
    let mut depth = 0;
    formula.char_indices().any(|(place, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && place > 0 && matches!(c, '+' | '-')
    })
}

fn whole(value: &RatFn) -> Option<i64> {
    let (top, bottom) = num::words(&value.as_constant()?)?;
    (bottom == 1 && top.unsigned_abs() <= MAX_MOVED.into()).then_some(top)
}

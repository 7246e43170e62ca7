//! The limit of a function at an end of an interval, from its leading term.

use std::cmp::Ordering;

use super::{Bound, too_curved};
use crate::algebra::{Poly, RatFn, Var};
use crate::diagnostic::Result;
use crate::num;
use crate::region::{Function, Path};

pub enum Limit {
    Finite(RatFn),
    Infinite(Ordering),
}

/// `coefficient * exp(a*T) * T^b * log(T)^c` as T grows, where the order is (a, b, c). The coefficient is not zero.
struct Term {
    coefficient: RatFn,
    order: [RatFn; 3],
}

impl Term {
    fn new(coefficient: RatFn, order: [i64; 3]) -> Term {
        Term { coefficient, order: order.map(RatFn::from) }
    }

    fn times(&self, other: &Term) -> Term {
        let order = [0, 1, 2].map(|k| &self.order[k] + &other.order[k]);
        Term { coefficient: &self.coefficient * &other.coefficient, order }
    }

    fn compare(&self, path: &mut Path, other: &Term) -> Result<Ordering> {
        for (own, other) in self.order.iter().zip(&other.order) {
            let order = path.compare(own, other)?;
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(Ordering::Equal)
    }
}

/// The limit at the lower (`Less`) or the upper end, which is infinite if there is no bound.
pub fn limit(path: &mut Path, value: &RatFn, var: Var, end: &Option<Bound>, side: Ordering) -> Result<Limit> {
    if let Some(end) = end
        && let Some(value) = path.substitute(value, var, &end.value)?
    {
        return Ok(Limit::Finite(value));
    }
    let outwards = RatFn::var(var) * RatFn::from(side as i64);
    let place = match end {
        Some(end) => &end.value - &RatFn::one().checked_div(&outwards).ok_or_else(too_curved)?,
        None => outwards,
    };
    Approach { var, place }.limit(path, value)
}

/// The unknown is at `place`, a formula in which its own variable stands for T.
struct Approach {
    var: Var,
    place: RatFn,
}

impl Approach {
    fn limit(&self, path: &mut Path, value: &RatFn) -> Result<Limit> {
        let Some(term) = self.leading(path, value)? else { return Ok(Limit::Finite(RatFn::zero())) };
        Ok(match term.compare(path, &Term::new(RatFn::one(), [0; 3]))? {
            Ordering::Less => Limit::Finite(RatFn::zero()),
            Ordering::Equal => Limit::Finite(path.space().reduced(&term.coefficient)),
            Ordering::Greater => Limit::Infinite(path.sign(&term.coefficient)?),
        })
    }

    /// `None` for a value that is zero.
    fn leading(&self, path: &mut Path, value: &RatFn) -> Result<Option<Term>> {
        let value = value.substitute(self.var, &self.place).ok_or_else(too_curved)?;
        let Some(top) = self.of_sum(path, value.numer())? else { return Ok(None) };
        let bottom = self.of_sum(path, value.denom())?.ok_or_else(too_curved)?;
        let coefficient = RatFn::one().checked_div(&bottom.coefficient).ok_or_else(too_curved)?;
        Ok(Some(top.times(&Term { coefficient, order: bottom.order.map(|part| -part) })))
    }

    fn of_sum(&self, path: &mut Path, poly: &Poly) -> Result<Option<Term>> {
        let space = path.space();
        let mut best: Option<Term> = None;
        for (monomial, coefficient) in poly.grouped(&|var| space.depends(&Poly::var(var), self.var)).into_iter().rev() {
            let mut term = Term::new(coefficient.clone().into(), [0; 3]);
            for (var, &power) in monomial.iter().enumerate().filter(|(_, power)| **power > 0) {
                let factor = self.of_variable(path, var)?;
                term = (0..power).fold(term, |term, _| term.times(&factor));
            }
            let order = best.as_ref().map_or(Ok(Ordering::Greater), |best| term.compare(path, best))?;
            if order.is_lt() || path.poly_sign(&coefficient)?.is_eq() {
                continue;
            }
            match &mut best {
                Some(best) if order.is_eq() => best.coefficient = &best.coefficient + &term.coefficient,
                _ => best = Some(term),
            }
        }
        match best {
            // Where the leading terms cancel, the next ones are not known.
            Some(best) if path.sign(&best.coefficient)?.is_eq() => Err(too_curved()),
            best => Ok(best),
        }
    }

    fn of_variable(&self, path: &mut Path, var: Var) -> Result<Term> {
        let space = path.space();
        let (base, exponent) = match space.function(var) {
            None => return Ok(Term::new(RatFn::one(), [0, 1, 0])),
            Some(Function::Log(argument)) => return self.of_log(path, argument),
            Some(Function::Exp(exponent)) => return self.of_exp(path, &exponent),
            Some(Function::Sqrt(radicand)) => (radicand, num::ratio(1, 2).into()),
            Some(Function::Power(base, exponent)) if !space.varies(&exponent, self.var) => (base, exponent),
            Some(Function::Power(base, exponent)) if !space.depends(&base, self.var) => {
                let rate = path.log(&base.into())?;
                return self.of_exp(path, &(rate * exponent));
            }
            _ => return Err(too_curved()),
        };
        let Term { coefficient, order } = self.leading(path, &base.into())?.ok_or_else(too_curved)?;
        Ok(Term { coefficient: path.power(&coefficient, &exponent)?, order: order.map(|part| part * &exponent) })
    }

    fn of_log(&self, path: &mut Path, argument: Poly) -> Result<Term> {
        let Term { coefficient, order: [a, b, c] } = self.leading(path, &argument.into())?.ok_or_else(too_curved)?;
        for (rate, order) in [(a, [0, 1, 0]), (b, [0, 0, 1])] {
            if path.sign(&rate)?.is_ne() {
                return Ok(Term::new(rate, order));
            }
        }
        let value = path.log(&coefficient)?;
        if c.is_zero() && path.sign(&value)?.is_ne() { Ok(Term::new(value, [0; 3])) } else { Err(too_curved()) }
    }

    fn of_exp(&self, path: &mut Path, exponent: &RatFn) -> Result<Term> {
        let space = path.space();
        let moved = exponent.substitute(self.var, &self.place).ok_or_else(too_curved)?;
        let rate = moved.derivative(self.var);
        let rest = &moved - &(&rate * &RatFn::var(self.var));
        if !space.varies(&rate, self.var) && !space.varies(&rest, self.var) {
            return Ok(Term { coefficient: space.exp(&rest), order: [rate, RatFn::zero(), RatFn::zero()] });
        }
        match self.limit(path, exponent)? {
            Limit::Finite(value) => Ok(Term::new(space.exp(&value), [0; 3])),
            Limit::Infinite(_) => Err(too_curved()),
        }
    }
}

//! Logarithms, powers and substitution, by cases of the signs that they depend on.

use std::cmp::Ordering;

use num_traits::Signed;

use super::atoms::{Function, Powers, multiply, primes, raised};
use super::{Path, product};
use crate::algebra::{Poly, RatFn, Var};
use crate::limits::Stop;
use crate::num::{self, Int};

/// The highest power to which both sides of a comparison are raised to clear their roots.
const MAX_CLEARED: u32 = 12;

impl Path<'_> {
    /// The logarithm of a value that is positive here.
    pub fn log(&mut self, value: &RatFn) -> Result<RatFn, Stop> {
        let powers = self.powers(value)?;
        Ok(powers.iter().fold(RatFn::zero(), |sum, (base, exponent)| sum + exponent * &self.space().log_of(base)))
    }

    /// A power of a value that is positive here.
    pub fn power(&mut self, base: &RatFn, exponent: &RatFn) -> Result<RatFn, Stop> {
        let powers = raised(self.powers(base)?, exponent);
        Ok(self.space().product(&powers))
    }

    /// The size of a value that is not zero here, as powers of its simplest factors.
    fn powers(&mut self, value: &RatFn) -> Result<Powers, Stop> {
        let space = self.space();
        let mut powers = primes(&(value.numer().content() / value.denom().content()).abs());
        for (poly, sign) in [(value.numer(), 1), (value.denom(), -1)] {
            for (factor, count) in space.factors(poly)?.iter() {
                let lone = factor.variables().pop().filter(|_| factor.term_count() == 1);
                let own = match lone.and_then(|var| space.function(var)) {
                    Some(Function::Sqrt(radicand)) => raised(self.powers(&radicand.into())?, &num::ratio(1, 2).into()),
                    Some(Function::Exp(exponent)) => vec![(None, exponent)],
                    Some(Function::Power(base, exponent)) => vec![(Some(base), exponent)],
                    _ if self.poly_sign(factor)?.is_lt() => vec![(Some(-factor), RatFn::one())],
                    _ => vec![(Some(factor.clone()), RatFn::one())],
                };
                multiply(&mut powers, raised(own, &(sign * i64::from(*count)).into()));
            }
        }
        Ok(powers)
    }

    /// The formula with `new` for `var`, inside its functions too, or `None` where that has no value.
    pub fn substitute(&mut self, value: &RatFn, var: Var, new: &RatFn) -> Result<Option<RatFn>, Stop> {
        self.compose(value, &[(var, new.clone())])
    }

    /// The same for several unknowns at once.
    pub fn compose(&mut self, value: &RatFn, changes: &[(Var, RatFn)]) -> Result<Option<RatFn>, Stop> {
        let space = self.space();
        if !changes.iter().any(|(var, _)| space.varies(value, *var)) {
            return Ok(Some(value.clone()));
        }
        let used = value.variables();
        let mut values = vec![RatFn::zero(); used.last().map_or(0, |last| last + 1)];
        for var in used {
            let atom = space.atom(var).filter(|atom| changes.iter().any(|(var, _)| atom.named.contains(var)));
            let new = match atom {
                Some(atom) => self.apply(&atom.function, changes)?,
                None => Some(changes.iter().find(|it| it.0 == var).map_or(RatFn::var(var), |it| it.1.clone())),
            };
            let Some(new) = new else { return Ok(None) };
            values[var] = new;
        }
        space.budget().spend(300 * (value.numer().term_count() + value.denom().term_count()) as u64)?;
        let bottom = value.denom().compose(&values);
        if self.poly_sign(bottom.numer())?.is_eq() {
            return Ok(None);
        }
        Ok(value.numer().compose(&values).checked_div(&bottom).map(|value| space.reduced(&value)))
    }

    fn apply(&mut self, function: &Function, changes: &[(Var, RatFn)]) -> Result<Option<RatFn>, Stop> {
        let argument = match function {
            Function::Sqrt(poly) | Function::Log(poly) | Function::Power(poly, _) => poly.clone().into(),
            Function::Exp(exponent) => exponent.clone(),
            Function::Number(_) => unreachable!("a number depends on no unknown"),
        };
        let Some(argument) = self.compose(&argument, changes)? else { return Ok(None) };
        if matches!(function, Function::Exp(_)) {
            return Ok(Some(self.space().exp(&argument)));
        }
        Ok(match (function, self.sign(&argument)?) {
            (Function::Sqrt(_), Ordering::Less) => Some(RatFn::zero()),
            (_, Ordering::Less) | (Function::Log(_), Ordering::Equal) => None,
            (Function::Log(_), _) => Some(self.log(&argument)?),
            (Function::Power(_, exponent), sign) => match self.compose(exponent, changes)? {
                Some(exponent) if sign.is_gt() => Some(self.power(&argument, &exponent)?),
                Some(exponent) => self.sign(&exponent)?.is_gt().then(RatFn::zero),
                None => None,
            },
            (_, Ordering::Equal) => Some(RatFn::zero()),
            _ => Some(self.sqrt(&argument)?),
        })
    }

    /// A value with the sign of `poly`, found by inverting a logarithm, exponential or power of the `moving` unknowns:
    /// `x - log(4)` for `exp(x) - 4`.
    pub fn invert(&mut self, poly: &Poly, moving: &[Var]) -> Result<Option<RatFn>, Stop> {
        let space = self.space();
        let moves = |poly: &Poly| moving.iter().any(|&var| space.depends(poly, var));
        for (var, atom) in space.atoms_in(poly).into_iter().rev().filter(|(var, _)| moves(&Poly::var(*var))) {
            let [rest, middle @ .., weight] = &poly.coefficients_in(var)[..] else { continue };
            if !middle.iter().all(Poly::is_zero) {
                continue;
            }
            let inverse = match &atom.function {
                Function::Log(argument) if middle.is_empty() && !moves(rest) && !moves(weight) => {
                    let sign = self.poly_sign(weight)?;
                    Some(match RatFn::new(-rest, weight.clone()).filter(|_| sign.is_ne()) {
                        Some(level) => (RatFn::from(argument.clone()) - space.exp(&level)) * signed(sign),
                        None => rest.clone().into(),
                    })
                }
                Function::Exp(_) | Function::Power(..) => {
                    let signs = [self.poly_sign(rest)?, self.poly_sign(weight)?];
                    match RatFn::new(poly - rest, rest.clone()).filter(|_| product(signs[0], signs[1]).is_lt()) {
                        Some(ratio) => self.excess_over_one(&ratio, &moves)?.map(|excess| excess * signed(signs[1])),
                        None => Some(signed(signs[0].then(signs[1]))),
                    }
                }
                _ => None,
            };
            if inverse.is_some() {
                return Ok(inverse);
            }
        }
        Ok(None)
    }

    /// A simpler value with the sign of `|ratio| - 1`.
    fn excess_over_one(&mut self, ratio: &RatFn, moves: &dyn Fn(&Poly) -> bool) -> Result<Option<RatFn>, Stop> {
        let space = self.space();
        let varies = |value: &RatFn| moves(value.numer()) || moves(value.denom());
        let (moving, still): (Powers, Powers) = self
            .powers(ratio)?
            .into_iter()
            .partition(|(base, power)| base.as_ref().is_some_and(moves) || varies(power));
        let has_moving_function = |poly: &Poly| space.atoms_in(poly).iter().any(|(var, _)| moves(&Poly::var(*var)));
        let logarithm = |powers: &Powers| {
            powers.iter().fold(RatFn::zero(), |sum, (base, exponent)| sum + exponent * &space.log_of(base))
        };
        if !moving.iter().any(|(base, _)| base.as_ref().is_some_and(moves)) {
            return Ok((!moving.is_empty()).then(|| logarithm(&moving) + logarithm(&still)));
        }
        if let [(Some(base), exponent)] = &moving[..]
            && (!varies(exponent) || still.is_empty())
        {
            let sign = self.sign(exponent)?;
            return Ok(Some(match RatFn::from(-1).checked_div(exponent).filter(|_| sign.is_ne()) {
                Some(inverse) => (RatFn::from(base.clone()) - space.product(&raised(still, &inverse))) * signed(sign),
                None => space.product(&still) - RatFn::one(),
            }));
        }
        let is_plain = |base: &Option<Poly>| base.as_ref().is_some_and(|base| !has_moving_function(base));
        let exponents = moving.iter().map(|(base, exponent)| exponent.as_constant().filter(|_| is_plain(base)));
        let Some(exponents) = exponents.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let index = num::common_denominator(&exponents);
        if index > Int::from(MAX_CLEARED) || exponents.iter().any(|it| it.abs() > num::integer(4)) {
            return Ok(None);
        }
        Ok(Some(space.product(&raised([moving, still].concat(), &num::integer(index).into())) - RatFn::one()))
    }
}

fn signed(sign: Ordering) -> RatFn {
    (sign as i64).into()
}

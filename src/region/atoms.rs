//! Variables that stand for functions of the others: roots, logarithms, exponentials and powers.
//!
//! Square roots and algebraic numbers are decided exactly. The rest are *inexact*: a search knows only some true facts
//! about them, so a region that it finds empty is empty, but one in which it finds a point may be empty too.

use std::sync::Arc;

use num_traits::{One, Signed, Zero};

use super::{Region, Space};
use crate::algebra::{Bounds, Condition, Poly, RatFn, Real, Relation, Var};
use crate::num::{self, Int, Rational};

/// The binary places to which a search knows an inexact constant.
const PLACES: usize = 64;

/// The highest whole power that is multiplied out when an atom is reused.
const MAX_SHIFT: i64 = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Function {
    /// The square root, or 0 where the polynomial is negative.
    Sqrt(Poly),
    /// An algebraic number.
    Number(Real),
    Log(Poly),
    Exp(RatFn),
    /// A positive base and an exponent.
    Power(Poly, RatFn),
}

#[derive(Debug)]
pub(super) struct Atom {
    pub function: Function,
    /// Known if it is an algebraic number that needs no inexact atom.
    pub value: Option<Real>,
    /// Known if it depends on no named unknown.
    bounds: Option<Bounds>,
    /// The named unknowns on which it depends.
    pub named: Vec<Var>,
    pub is_exact: bool,
}

/// A product of powers. The base `None` is Euler's number, and the others are positive.
pub type Powers = Vec<(Option<Poly>, RatFn)>;

impl Function {
    fn arguments(&self) -> Vec<&Poly> {
        match self {
            Function::Sqrt(poly) | Function::Log(poly) => vec![poly],
            Function::Number(_) => Vec::new(),
            Function::Exp(exponent) => vec![exponent.numer(), exponent.denom()],
            Function::Power(base, exponent) => vec![base, exponent.numer(), exponent.denom()],
        }
    }
}

impl Space {
    /// The variable for a function, which is new only the first time.
    pub(super) fn intern(&self, function: Function, value: Option<Real>) -> Poly {
        let known = self.memory().atoms.iter().position(|atom| atom.function == function);
        let index = known.unwrap_or_else(|| {
            let arguments = function.arguments();
            let named: Vec<Var> =
                (0..self.names().len()).filter(|&var| arguments.iter().any(|poly| self.depends(poly, var))).collect();
            let is_algebraic = matches!(function, Function::Sqrt(_) | Function::Number(_));
            let is_exact = is_algebraic && arguments.iter().all(|poly| self.is_exact(poly));
            let bounds = if named.is_empty() && !is_exact { self.function_bounds(&function, &[]) } else { None };
            let atoms = &mut self.memory().atoms;
            atoms.push(Arc::new(Atom { function, value, bounds, named, is_exact }));
            atoms.len() - 1
        });
        Poly::var(self.names().len() + index)
    }

    pub(super) fn atom(&self, var: Var) -> Option<Arc<Atom>> {
        let index = var.checked_sub(self.names().len())?;
        self.memory().atoms.get(index).cloned()
    }

    /// What a variable stands for, unless it is a named unknown.
    pub fn function(&self, var: Var) -> Option<Function> {
        Some(self.atom(var)?.function.clone())
    }

    pub(super) fn atoms_in(&self, poly: &Poly) -> Vec<(Var, Arc<Atom>)> {
        if poly.terms().iter().all(|(monomial, _)| monomial.len() <= self.names().len()) {
            return Vec::new();
        }
        poly.variables().into_iter().filter_map(|var| Some((var, self.atom(var)?))).collect()
    }

    /// The variables of `poly` that stand for functions of `var`, innermost first.
    pub fn functions_of(&self, poly: &Poly, var: Var) -> Vec<Var> {
        self.atoms_in(poly).into_iter().filter(|(_, atom)| atom.named.contains(&var)).map(|(atom, _)| atom).collect()
    }

    /// Whether `var` occurs inside a function.
    pub fn hides(&self, poly: &Poly, var: Var) -> bool {
        !self.functions_of(poly, var).is_empty()
    }

    /// Whether an action occurs inside a function.
    pub fn hides_actions(&self, poly: &Poly) -> bool {
        self.atoms_in(poly).iter().any(|(_, atom)| atom.named.iter().any(|&var| self.is_action(var)))
    }

    /// Whether `var` occurs, if only inside a function.
    pub fn depends(&self, poly: &Poly, var: Var) -> bool {
        poly.contains(var) || self.hides(poly, var)
    }

    pub fn varies(&self, value: &RatFn, var: Var) -> bool {
        self.depends(value.numer(), var) || self.depends(value.denom(), var)
    }

    pub(super) fn is_constant(&self, poly: &Poly) -> bool {
        poly.variables().into_iter().all(|var| self.atom(var).is_some_and(|atom| atom.named.is_empty()))
    }

    pub fn is_exact(&self, poly: &Poly) -> bool {
        self.atoms_in(poly).iter().all(|(_, atom)| atom.is_exact)
    }

    pub fn is_exact_ratio(&self, value: &RatFn) -> bool {
        self.is_exact(value.numer()) && self.is_exact(value.denom())
    }

    /// Whether a point that a search finds in the region is certain to be there.
    pub fn decides(&self, region: &Region) -> bool {
        region.conditions().iter().chain(self.context().conditions()).all(|condition| self.is_exact(&condition.poly))
    }

    /// Rigorous bounds on a polynomial at a point, unless some function may have no value there.
    pub(super) fn bounds(&self, poly: &Poly, point: &[Real]) -> Option<Bounds> {
        let of = |var: Var| match self.atom(var) {
            None => point.get(var).map(Bounds::of_real),
            Some(atom) => match (&atom.value, &atom.bounds) {
                (Some(value), _) => Some(Bounds::of_real(value)),
                (_, Some(bounds)) => Some(bounds.clone()),
                _ => self.function_bounds(&atom.function, point),
            },
        };
        let values: Vec<(Var, Bounds)> =
            poly.variables().into_iter().map(|var| Some((var, of(var)?))).collect::<Option<_>>()?;
        let mut sum = Bounds::of(&Rational::zero());
        for (monomial, coefficient) in poly.terms() {
            let mut term = Bounds::of(coefficient);
            for (var, value) in &values {
                (0..monomial.get(*var).copied().unwrap_or(0)).for_each(|_| term = &term * value);
            }
            sum = &sum + &term;
        }
        Some(sum)
    }

    fn function_bounds(&self, function: &Function, point: &[Real]) -> Option<Bounds> {
        let of =
            |value: &RatFn| Some(&self.bounds(value.numer(), point)? * &self.bounds(value.denom(), point)?.recip()?);
        match function {
            Function::Sqrt(radicand) => Some(self.bounds(radicand, point)?.sqrt()),
            Function::Number(number) => Some(Bounds::of_real(number)),
            Function::Log(argument) => self.bounds(argument, point)?.log(),
            Function::Exp(exponent) => of(exponent)?.exp(),
            Function::Power(base, exponent) => (&self.bounds(base, point)?.log()? * &of(exponent)?).exp(),
        }
    }

    /// A rational number near an inexact atom's value. It may steer a search or a drawing, and decides nothing.
    pub(super) fn stand_in(&self, var: Var, point: &[Real]) -> Rational {
        let Some(bounds) = self.bounds(&Poly::var(var), point) else { return Rational::one() };
        let [low, high] = bounds.widened(PLACES);
        (low + high) / num::integer(2)
    }

    /// What a search knows of an atom that is no square root. `is_pinned` puts a constant at its stand-in.
    pub(super) fn facts(&self, var: Var, atom: &Atom, is_pinned: bool) -> Region {
        let own = Poly::var(var);
        let mut facts = Vec::new();
        match &atom.bounds {
            Some(_) if is_pinned => facts.push((&own - &Poly::from(self.stand_in(var, &[])), Relation::Eq)),
            Some(bounds) => {
                let [low, high] = bounds.widened(PLACES).map(|end| &own - &Poly::from(end));
                facts.extend([(low, Relation::Gt), (high, Relation::Lt)]);
            }
            None => {}
        }
        match &atom.function {
            Function::Log(argument) if atom.bounds.is_none() => {
                let excess = argument - &Poly::one();
                facts.extend([(&excess - &own, Relation::Ge), (excess * own, Relation::Ge)]);
            }
            Function::Exp(_) | Function::Power(..) => facts.push((own, Relation::Gt)),
            _ => {}
        }
        facts.into_iter().map(|(poly, relation)| Condition::new(poly, relation)).collect()
    }

    /// The derivative, by the chain rule. It holds where every radicand and base is positive.
    pub fn derivative(&self, value: &RatFn, var: Var) -> RatFn {
        let mut total = value.derivative(var);
        for inner in value.variables() {
            let Some(atom) = self.atom(inner).filter(|atom| atom.named.contains(&var)) else { continue };
            let own = RatFn::var(inner);
            let over = |top: &Poly, bottom: &RatFn| {
                self.derivative(&top.clone().into(), var).checked_div(bottom).unwrap_or_else(RatFn::zero)
            };
            let rate = match &atom.function {
                Function::Sqrt(radicand) => over(radicand, &(&own + &own)),
                Function::Number(_) => RatFn::zero(),
                Function::Log(argument) => over(argument, &argument.clone().into()),
                Function::Exp(exponent) => self.derivative(exponent, var) * own,
                Function::Power(base, exponent) => {
                    let mut rate = exponent * &over(base, &base.clone().into());
                    if self.varies(exponent, var) {
                        rate = rate + self.derivative(exponent, var) * self.log_of(&Some(base.clone()));
                    }
                    rate * own
                }
            };
            total = total + value.derivative(inner) * rate;
        }
        self.reduced(&total)
    }

    /// The same value with each square root to the first power at most.
    pub fn reduced(&self, value: &RatFn) -> RatFn {
        let [top, bottom] = [value.numer(), value.denom()].map(|poly| self.reduce(poly));
        if top == *value.numer() && bottom == *value.denom() {
            return value.clone();
        }
        RatFn::new(top, bottom).unwrap_or_else(|| value.clone())
    }

    pub(super) fn log_of(&self, base: &Option<Poly>) -> RatFn {
        base.clone().map_or_else(RatFn::one, |base| self.intern(Function::Log(base), None).into())
    }

    pub(super) fn product(&self, powers: &Powers) -> RatFn {
        powers.iter().fold(RatFn::one(), |product, (base, exponent)| product * self.raise(base.as_ref(), exponent))
    }

    /// A power of a prime, or of a positive polynomial without factors.
    fn raise(&self, base: Option<&Poly>, exponent: &RatFn) -> RatFn {
        let Some(base) = base else { return self.exp(exponent) };
        if let Some(exponent) = exponent.as_constant()
            && let Some(whole) = small(&exponent.floor())
            && let Some(rest) = small(&((&exponent - exponent.floor()) * num::integer(exponent.denom().clone())))
        {
            let root = match u32::try_from(exponent.denom()) {
                Ok(1) => Poly::one(),
                Ok(2) => self.root(base),
                _ => self.intern(Function::Power(base.clone(), num::ratio(1, exponent.denom().clone()).into()), None),
            };
            return whole_power(&base.clone().into(), whole) * whole_power(&root.into(), rest);
        }
        // An atom whose exponent differs by a whole number serves, so that such powers cancel as they should.
        let atoms = self.memory().atoms.clone();
        for (index, atom) in atoms.iter().enumerate() {
            let Function::Power(known_base, known) = &atom.function else { continue };
            for (sign, difference) in [(1, exponent - known), (-1, exponent + known)] {
                if let Some(shift) = difference.as_constant().filter(|_| known_base == base).and_then(|it| small(&it)) {
                    let own = RatFn::var(self.names().len() + index);
                    return whole_power(&own, sign) * whole_power(&base.clone().into(), shift);
                }
            }
        }
        self.intern(Function::Power(base.clone(), exponent.clone()), None).into()
    }

    /// The exponential. Logarithms in the exponent come out as powers.
    pub fn exp(&self, exponent: &RatFn) -> RatFn {
        for (var, atom) in self.atoms_in(exponent.numer()) {
            if let Function::Log(base) = &atom.function
                && exponent.numer().degree_in(var) == 1
                && self.atoms_in(exponent.denom()).is_empty()
                && self.atoms_in(&exponent.numer().leading_in(var)).is_empty()
            {
                let power = exponent.derivative(var);
                let rest = exponent - &(&power * &RatFn::var(var));
                return self.raise(Some(base), &power) * self.exp(&rest);
            }
        }
        if exponent.is_zero() { RatFn::one() } else { self.intern(Function::Exp(exponent.clone()), None).into() }
    }

    /// The same value with the powers of one base multiplied together in each term, so that like terms cancel.
    pub fn collected(&self, poly: &Poly) -> RatFn {
        let atoms = self.atoms_in(poly);
        let is_base = |radicand: &Poly| {
            atoms.iter().any(|(_, atom)| match &atom.function {
                Function::Power(base, _) => base == radicand || base.is_constant() && radicand.is_constant(),
                _ => false,
            })
        };
        let as_powers = |function: &Function| match function {
            Function::Exp(exponent) => Some(vec![(None, exponent.clone())]),
            Function::Power(base, exponent) => Some(vec![(Some(base.clone()), exponent.clone())]),
            Function::Sqrt(radicand) if is_base(radicand) => {
                let whole = radicand.as_constant().map_or(vec![(Some(radicand.clone()), RatFn::one())], |n| primes(&n));
                Some(raised(whole, &num::ratio(1, 2).into()))
            }
            _ => None,
        };
        let merged: Vec<(Var, Powers)> =
            atoms.iter().filter_map(|(var, atom)| Some((*var, as_powers(&atom.function)?))).collect();
        if merged.is_empty() {
            return poly.clone().into();
        }
        let mut sum = RatFn::zero();
        for (monomial, coefficient) in poly.terms() {
            let mut plain = monomial.clone();
            let mut powers = Powers::new();
            for (var, own) in &merged {
                let count = plain.get_mut(*var).map_or(0, std::mem::take);
                multiply(&mut powers, raised(own.clone(), &i64::from(count).into()));
            }
            sum = sum + RatFn::from(Poly::from_terms([(plain, coefficient.clone())])) * self.product(&powers);
        }
        sum
    }

    /// Whether like terms cancel to nothing.
    pub fn cancels(&self, poly: &Poly) -> bool {
        self.reduce(self.collected(poly).numer()).is_zero()
    }

    /// Any algebraic number as a formula.
    pub(super) fn algebraic(&self, number: &Real) -> Poly {
        let degree = number.degree();
        let power = (1..degree).fold(number.clone(), |power, _| power * number);
        if let Some(power) = power.as_rational() {
            let root = self.product(&raised(primes(&power.abs()), &num::ratio(1, degree).into()));
            return root.numer().scale(&num::integer(number.sign() as i8));
        }
        self.intern(Function::Number(number.clone()), Some(number.clone()))
    }
}

fn small(number: &Rational) -> Option<i64> {
    num::words(number).filter(|&(top, bottom)| bottom == 1 && top.unsigned_abs() <= MAX_SHIFT as u64).map(|it| it.0)
}

pub(super) fn whole_power(base: &RatFn, exponent: i64) -> RatFn {
    let power = base.pow(exponent.unsigned_abs() as u32);
    if exponent < 0 { RatFn::one().checked_div(&power).unwrap_or(power) } else { power }
}

pub(super) fn raised(powers: Powers, exponent: &RatFn) -> Powers {
    powers.into_iter().map(|(base, own)| (base, own * exponent)).collect()
}

pub(super) fn multiply(powers: &mut Powers, more: Powers) {
    for (base, exponent) in more {
        match powers.iter_mut().find(|known| known.0 == base) {
            Some(known) => known.1 = &known.1 + &exponent,
            None => powers.push((base, exponent)),
        }
    }
    powers.retain(|(_, exponent)| !exponent.is_zero());
}

/// A positive number as powers of primes. Large factors stay together.
pub(super) fn primes(number: &Rational) -> Powers {
    let mut powers = Powers::new();
    for (whole, sign) in [(number.numer(), 1), (number.denom(), -1)] {
        let mut rest = whole.clone();
        let mut divisor = Int::from(2);
        while rest > Int::ONE {
            if divisor > Int::from(1000) {
                divisor = rest.clone();
            }
            let mut count = 0_i64;
            while (&rest % &divisor).is_zero() {
                rest /= &divisor;
                count += sign;
            }
            if count != 0 {
                powers.push((Some(num::integer(divisor.clone()).into()), count.into()));
            }
            divisor += Int::ONE;
        }
    }
    powers
}

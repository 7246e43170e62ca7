//! The unknowns that regions speak of, and what is taken for granted about them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::atoms::{Atom, Function};
use super::tower::Surd;
use super::{Point, Region};
use crate::algebra::{Condition, Poly, RatFn, Real, Var};
use crate::limits::{Budget, Stop};
use crate::num::{self, Int, Rational};

/// The unknowns are the symbols, then the actions, then an atom for each function met along the way.
/// Clones share those atoms, so their regions and formulas can be mixed.
#[derive(Debug, Clone)]
pub struct Space {
    names: Arc<[String]>,
    symbols: usize,
    context: Region,
    /// The action in which conditions are to be made linear.
    pub(super) focus: Option<Var>,
    /// A symbol that must be a whole number in an example.
    pub(super) whole: Option<Var>,
    /// Where printed formulas will be read, within the context.
    pub(super) reading: Region,
    budget: Budget,
    memory: Arc<Mutex<Memory>>,
}

/// Irreducible primitive polynomials, each with its power.
pub type Factors = Arc<[(Poly, u32)]>;

#[derive(Debug, Default)]
pub(super) struct Memory {
    pub atoms: Vec<Arc<Atom>>,
    /// Coordinates of points, each with the formula that it stands for.
    pub stand_ins: Vec<(Real, RatFn)>,
    factors: FxHashMap<Poly, Factors>,
    points: FxHashMap<Region, Option<Point>>,
}

/// The most answers of each kind kept for reuse.
const REMEMBERED: usize = 20_000;

/// For writing out points that a search has already evaluated under its own budget.
static UNMETERED: LazyLock<Budget> = LazyLock::new(Budget::default);

impl Space {
    pub fn new(symbols: &[String], actions: &[String], budget: &Budget) -> Space {
        let names = symbols.iter().chain(actions).cloned().collect();
        let (context, reading, memory) = Default::default();
        Space {
            names,
            symbols: symbols.len(),
            context,
            focus: None,
            whole: None,
            reading,
            budget: budget.clone(),
            memory,
        }
    }

    /// A space in which every question is asked within `region` too.
    pub fn within(&self, region: &Region) -> Space {
        self.with_context(self.context.intersect(region))
    }

    pub fn with_context(&self, context: Region) -> Space {
        Space { context, ..self.clone() }
    }

    pub fn with_budget(&self, budget: &Budget) -> Space {
        Space { budget: budget.clone(), ..self.clone() }
    }

    /// A copy that knows the atoms met so far, and whose later work leaves this one untouched.
    pub fn fork(&self, budget: &Budget) -> Space {
        let memory = Memory { atoms: self.memory().atoms.clone(), ..Memory::default() };
        Space { memory: Arc::new(Mutex::new(memory)), ..self.with_budget(budget) }
    }

    pub fn context(&self) -> &Region {
        &self.context
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The names of the symbols, then of the actions.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn symbol_count(&self) -> usize {
        self.symbols
    }

    pub fn is_action(&self, var: Var) -> bool {
        (self.symbols..self.names.len()).contains(&var)
    }

    /// The actions that occur outside functions.
    pub fn actions_in(&self, poly: &Poly) -> Vec<Var> {
        poly.variables().into_iter().filter(|&var| self.is_action(var)).collect()
    }

    /// Whether an action occurs, if only inside a function.
    pub fn has_actions(&self, poly: &Poly) -> bool {
        (self.symbols..self.names.len()).any(|var| poly.contains(var)) || self.hides_actions(poly)
    }

    /// The total degree in the actions alone.
    pub fn action_degree(&self, poly: &Poly) -> usize {
        poly.terms().iter().map(|(monomial, _)| self.monomial_degree(monomial)).max().unwrap_or(0)
    }

    /// Whether a polynomial is linear in the named unknowns, with rational coefficients.
    pub(super) fn is_flat(&self, poly: &Poly) -> bool {
        poly.terms().iter().all(|(monomial, _)| monomial.len() <= self.names.len() && monomial.iter().sum::<u32>() <= 1)
    }

    pub(super) fn monomial_degree(&self, monomial: &[u32]) -> usize {
        monomial.iter().take(self.names.len()).skip(self.symbols).map(|&power| power as usize).sum()
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn variable_count(&self) -> usize {
        self.names.len() + self.memory().atoms.len()
    }

    /// What is under the root, if the variable stands for a square root.
    pub(super) fn radicand(&self, var: Var) -> Option<Poly> {
        let atom = self.atom(var)?;
        let Function::Sqrt(radicand) = &atom.function else { return None };
        Some(radicand.clone())
    }

    /// The value of a variable that stands for a fixed number.
    pub(super) fn fixed(&self, var: Var) -> Option<Real> {
        self.atom(var)?.value.clone()
    }

    /// The variables of `poly` that do not stand for fixed numbers.
    pub(super) fn unknowns_in(&self, poly: &Poly) -> Vec<Var> {
        poly.variables().into_iter().filter(|&var| self.fixed(var).is_none()).collect()
    }

    /// The value of a formula without unknowns.
    pub fn number(&self, value: &RatFn) -> Option<Real> {
        let is_fixed = |poly| self.unknowns_in(poly).is_empty();
        (is_fixed(value.numer()) && is_fixed(value.denom())).then(|| self.value_at(value, &self.origin()))?
    }

    /// The value of a formula without named unknowns, which is only near the truth if it has an inexact atom.
    pub fn estimate(&self, value: &RatFn) -> Option<Real> {
        self.value_at(value, &self.origin())
    }

    pub(super) fn origin(&self) -> Point {
        vec![Real::from(0); self.names.len()]
    }

    /// The square root of a polynomial that has no repeated factor and is not negative.
    pub(super) fn root(&self, radicand: &Poly) -> Poly {
        if radicand.is_zero() {
            return Poly::zero();
        }
        let content = radicand.content().abs();
        let outside = Rational::new(square_part(&(content.numer() * content.denom())), content.denom().clone());
        let radicand = radicand.scale(&(&outside * &outside).recip());
        if radicand.is_one() {
            return outside.into();
        }
        let value = self.number(&radicand.clone().into()).map(|value| clamped_root(&value));
        if value.as_ref().is_some_and(Real::is_zero) {
            return Poly::zero();
        }
        if let Some(denested) = value.as_ref().filter(|_| !radicand.is_constant()).and_then(|v| self.surd(v)) {
            return denested.scale(&outside);
        }
        self.intern(Function::Sqrt(radicand), value).scale(&outside)
    }

    /// A number as a formula. In a space without actions, it may need one square root at most.
    pub fn express(&self, number: &Real) -> Option<Poly> {
        self.surd(number).or_else(|| self.allows_functions().then(|| self.algebraic(number)))
    }

    /// Only the solvers of real actions allow for atoms that a search cannot decide.
    pub(super) fn allows_functions(&self) -> bool {
        self.names.len() > self.symbols
    }

    fn surd(&self, number: &Real) -> Option<Poly> {
        if let Some(rational) = number.as_rational() {
            return Some(rational.clone().into());
        }
        let (whole, scale, radicand) = number.as_quadratic()?;
        Some(Poly::from(whole) + self.root(&num::integer(radicand).into()).scale(&scale))
    }

    /// The same polynomial with each square root to the first power at most.
    pub fn reduce(&self, poly: &Poly) -> Poly {
        let mut poly = poly.clone();
        let is_square =
            |poly: &Poly, var| var >= self.names.len() && poly.degree_in(var) > 1 && self.radicand(var).is_some();
        while let Some(var) = poly.variables().into_iter().rfind(|&var| is_square(&poly, var)) {
            let Some(radicand) = self.radicand(var) else { break };
            let powers = poly.coefficients_in(var).into_iter().zip(0u32..);
            poly = powers.fold(Poly::zero(), |sum, (coefficient, power)| {
                sum + coefficient * radicand.pow(power / 2) * Poly::var(var).pow(power % 2)
            });
        }
        poly
    }

    /// The point with a value for each atom in `poly` too.
    fn extended<'a>(&self, point: &'a [Real], poly: &Poly, budget: &Budget) -> Result<Cow<'a, [Real]>, Stop> {
        let needed = poly.terms().iter().map(|(monomial, _)| monomial.len()).max().unwrap_or(0);
        let mut extended = Cow::from(point);
        for var in point.len()..needed {
            extended.to_mut().push(match self.atom(var).filter(|_| poly.contains(var)).as_deref() {
                Some(Atom { value: Some(value), .. }) => value.clone(),
                Some(Atom { function: Function::Sqrt(radicand), is_exact: true, .. }) => {
                    clamped_root(&self.value_within(radicand, point, budget)?)
                }
                Some(_) => budget.spend(20_000).map(|()| self.stand_in(var, point))?.into(),
                None => 0.into(),
            });
        }
        Ok(extended)
    }

    pub(super) fn value_within(&self, poly: &Poly, point: &[Real], budget: &Budget) -> Result<Real, Stop> {
        poly.at(&self.extended(point, poly, budget)?, budget)
    }

    pub(super) fn sign_within(&self, poly: &Poly, point: &[Real], budget: &Budget) -> Result<Ordering, Stop> {
        if let Some(sign) = flat_sign(poly, point).filter(|_| self.is_flat(poly)) {
            return Ok(sign);
        }
        // The root of an irrational number would take a field of twice the degree, and another for the next root.
        if point.iter().any(|value| value.as_rational().is_none())
            && let Some(root) = self.unknowns_in(poly).pop().filter(|&var| var >= point.len() && self.is_exact(poly))
            && let Some(radicand) = self.radicand(root)
        {
            budget.spend(2 * poly.product_cost(poly))?;
            if self.sign_within(&radicand, point, budget)?.is_lt() {
                return self.sign_within(&poly.substitute(root, &Poly::zero()), point, budget);
            }
            return Surd::new(poly, root, &radicand).sign(&|part| self.sign_within(part, point, budget));
        }
        poly.sign_at(&self.extended(point, poly, budget)?, budget)
    }

    /// [`Space::holds_at`] for searches, which pay for it and may be stopped.
    pub(super) fn test(&self, condition: &Condition, point: &[Real]) -> Result<bool, Stop> {
        Ok(condition.relation.holds(self.sign_within(&condition.poly, point, &self.budget)?))
    }

    /// The place of the first condition that fails at the point.
    pub(super) fn first_broken(&self, conditions: &[Condition], point: &[Real]) -> Result<Option<usize>, Stop> {
        for (place, condition) in conditions.iter().enumerate() {
            if !self.test(condition, point)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    pub fn poly_at(&self, poly: &Poly, point: &[Real]) -> Real {
        self.value_within(poly, point, &UNMETERED).expect("nothing stops this budget")
    }

    pub fn sign_at(&self, poly: &Poly, point: &[Real]) -> Ordering {
        self.sign_within(poly, point, &UNMETERED).expect("nothing stops this budget")
    }

    /// `None` where the denominator vanishes.
    pub fn value_at(&self, value: &RatFn, point: &[Real]) -> Option<Real> {
        self.poly_at(value.numer(), point).checked_div(&self.poly_at(value.denom(), point))
    }

    pub fn holds_at(&self, condition: &Condition, point: &[Real]) -> bool {
        condition.relation.holds(self.sign_at(&condition.poly, point))
    }

    pub fn contains(&self, region: &Region, point: &[Real]) -> bool {
        !region.is_contradictory() && region.conditions().iter().all(|condition| self.holds_at(condition, point))
    }

    /// The polynomial is its content times the product of these.
    pub fn factors(&self, poly: &Poly) -> Result<Factors, Stop> {
        match poly.total_degree() {
            0 => return Ok(Arc::new([])),
            1 => return Ok(Arc::new([(poly.primitive(), 1)])),
            _ => {}
        }
        let poly = poly.primitive();
        if let Some(known) = self.memory().factors.get(&poly) {
            return Ok(known.clone());
        }
        let factors: Factors = poly.factor(&self.budget)?.factors.into();
        let known = &mut self.memory().factors;
        if known.len() < REMEMBERED {
            known.insert(poly, factors.clone());
        }
        Ok(factors)
    }

    /// The result of `search` for this region, which runs only the first time.
    pub(super) fn remembered(
        &self,
        region: &Region,
        search: impl FnOnce() -> Result<Option<Point>, Stop>,
    ) -> Result<Option<Point>, Stop> {
        if let Some(known) = self.memory().points.get(region) {
            return Ok(known.clone());
        }
        let point = search()?;
        let known = &mut self.memory().points;
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.insert(region.clone(), point.clone());
        Ok(point)
    }
}

/// The sign of a linear polynomial at a rational point, without reducing any fraction.
fn flat_sign(poly: &Poly, point: &[Real]) -> Option<Ordering> {
    let (mut top, mut bottom) = (Int::ZERO, Int::ONE);
    for (monomial, coefficient) in poly.terms() {
        let mut numer = coefficient.numer().clone();
        let mut denom = coefficient.denom().clone();
        if let Some(var) = monomial.len().checked_sub(1) {
            let value = point.get(var)?.as_rational()?;
            (numer, denom) = (numer * value.numer(), denom * value.denom());
        }
        (top, bottom) = (top * &denom + numer * &bottom, bottom * denom);
    }
    Some(top.cmp(&Int::ZERO))
}

fn clamped_root(value: &Real) -> Real {
    value.sqrt().unwrap_or_else(|| 0.into())
}

/// A number whose square divides `n`: the largest, unless `n` has a large repeated prime and is no square.
fn square_part(n: &Int) -> Int {
    let mut rest = n.clone();
    let mut part = Int::ONE;
    for divisor in (2..1000u32).map(Int::from) {
        let square = &divisor * &divisor;
        if square > rest {
            break;
        }
        while (&rest % &square).is_zero() {
            rest /= &square;
            part *= &divisor;
        }
    }
    let root = num::isqrt(&rest);
    if &root * &root == rest { part * root } else { part }
}

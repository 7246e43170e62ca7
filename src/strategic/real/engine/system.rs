//! Solves the equations of a region for the actions, by cases of the symbols.
//!
//! Every step replaces a system by equivalent ones, so no solution is lost or invented.

use itertools::Itertools;

use super::roots::{explicit_roots, is_numeric, numeric_roots};
use super::too_curved;
use crate::algebra::{Condition, Poly, RatFn, Relation, Var};
use crate::diagnostic::Result;
use crate::limits::Stop;
use crate::region::{Function, Path, Region, Space, compare, zero_of};
use crate::sort::Sort;

/// The most terms in an equation that is combined with another.
const MAX_COMBINED: usize = 60;

#[derive(Debug, Clone, Default)]
pub struct System {
    /// The actions solved for so far, in terms of the rest.
    pub values: Vec<(Var, RatFn)>,
    /// Conditions on the symbols and the other actions.
    pub region: Region,
    equations: Vec<Poly>,
}

impl System {
    /// The same set as conditions on all the unknowns.
    pub fn whole(&self) -> Region {
        let fixed = self.values.iter().map(|(var, value)| compare(&RatFn::var(*var), Relation::Eq, value));
        self.region.intersect(&fixed.collect())
    }

    fn replacing(&self, place: usize, equation: Poly, region: Region) -> System {
        let mut equations = self.equations.clone();
        equations[place] = equation;
        System { values: self.values.clone(), region, equations }
    }
}

/// Adds to `found` the parts of a region that can be solved, and tells whether that is all of it.
pub fn solve(space: &Space, region: &Region, found: &mut Vec<System>) -> Result<bool> {
    let mut solver = Solver { space, pending: vec![System { region: region.clone(), ..System::default() }] };
    let mut is_complete = true;
    while let Some(system) = solver.pending.pop() {
        space.budget().spend(5_000)?;
        let Some(system) = solver.factored(system)? else { continue };
        if system.equations.is_empty() {
            found.push(system);
        } else if !solver.step(&system)? {
            let whole = system.region.intersect(&system.equations.iter().map(zero).collect());
            is_complete &= space.is_plainly_empty(&whole)?;
        }
    }
    Ok(is_complete)
}

fn zero(poly: &Poly) -> Condition {
    Condition::new(poly.clone(), Relation::Eq)
}

struct Solver<'a> {
    space: &'a Space,
    pending: Vec<System>,
}

impl Solver<'_> {
    /// The system with irreducible equations, unless it is empty or has been split.
    fn factored(&mut self, mut system: System) -> Result<Option<System>> {
        let space = self.space;
        let is_equation = |c: &Condition| c.relation == Relation::Eq && space.has_actions(&c.poly);
        system.equations.extend(system.region.filter(is_equation).equalities().cloned());
        system.region = system.region.filter(|condition| !is_equation(condition));
        if space.is_plainly_empty(&system.region)? {
            return Ok(None);
        }
        for place in (0..system.equations.len()).rev() {
            let equation = self.simplified(&system.equations[place], &system.region);
            if equation.is_zero() {
                system.equations.remove(place);
                continue;
            }
            match &self.possible_factors(&equation, &system.region)?[..] {
                [only] if space.has_actions(only) => system.equations[place] = only.clone(),
                factors => {
                    let mut region = system.region.clone();
                    for factor in factors {
                        self.pending.push(system.replacing(place, Poly::zero(), region.and(&zero(factor))));
                        region.add(&zero(factor).negate());
                    }
                    return Ok(None);
                }
            }
        }
        system.equations = system.equations.into_iter().unique().collect();
        Ok(Some(system))
    }

    fn simplified(&self, equation: &Poly, region: &Region) -> Poly {
        let equation = self.space.reduce(self.space.restricted(&equation.clone().into(), region).numer());
        let collected = self.space.reduce(self.space.collected(&equation).numer());
        if collected.term_count() < equation.term_count() { collected } else { equation }
    }

    /// The factors that may vanish.
    fn possible_factors(&self, poly: &Poly, region: &Region) -> Result<Vec<Poly>, Stop> {
        let factors = self.space.factors(poly)?;
        let mut possible = Vec::new();
        for (factor, _) in factors.iter() {
            let is_main = factors.len() == 1 && factor.term_count() > 1 && self.space.has_actions(factor);
            if is_main || !self.space.is_plainly_empty(&region.and(&zero(factor)))? {
                possible.push(factor.clone());
            }
        }
        Ok(possible)
    }

    fn actions(&self, poly: &Poly) -> Vec<Var> {
        let all = self.space.symbol_count()..self.space.names().len();
        all.filter(|&var| self.space.depends(poly, var)).collect()
    }

    /// The actions in which an equation is linear.
    fn pivots(&self, poly: &Poly) -> Vec<Var> {
        let mut actions = self.space.actions_in(poly);
        actions.retain(|&var| poly.degree_in(var) == 1 && !self.space.hides(poly, var));
        actions
    }

    /// Takes the cheapest step that applies, if there is one.
    fn step(&mut self, system: &System) -> Result<bool> {
        Ok(self.eliminate(system, false)?
            || self.combine(system)?
            || self.solve_numbers(system)?
            || self.eliminate(system, true)?
            || self.isolate(system)?)
    }

    fn eliminate(&mut self, system: &System, allow_functions: bool) -> Result<bool> {
        let equations = system.equations.iter().enumerate();
        let equations = equations.filter(|(_, poly)| allow_functions || !self.space.hides_actions(poly));
        let options =
            equations.flat_map(|(place, poly)| self.pivots(poly).into_iter().map(move |var| (place, poly, var)));
        let easiest = options.min_by_key(|&(_, poly, var)| {
            let slope = poly.leading_in(var);
            (self.space.has_actions(&slope), self.space.action_degree(poly), slope.total_degree(), !var)
        });
        let Some((place, poly, var)) = easiest else { return Ok(false) };
        let vanishes = zero(&poly.leading_in(var));
        let singular = system.region.and(&vanishes);
        if !singular.is_contradictory() {
            self.pending.push(system.replacing(place, poly.substitute(var, &Poly::zero()), singular));
        }
        let regular = system.replacing(place, Poly::zero(), system.region.and(&vanishes.negate()));
        self.assign(&regular, &[(var, zero_of(poly, var).ok_or_else(too_curved)?)])?;
        Ok(true)
    }

    /// Adds a consequence of two equations whose factors are all linear, as when two first-order conditions differ
    /// only in the player.
    fn combine(&mut self, system: &System) -> Result<bool> {
        let short = system.equations.iter().filter(|poly| poly.term_count() <= MAX_COMBINED).collect_vec();
        let pairs =
            short.iter().enumerate().flat_map(|(k, &first)| short[..k].iter().map(move |&second| (first, second)));
        for (first, second) in pairs {
            for consequence in self.consequences(first, second) {
                self.space.budget().spend(first.product_cost(second))?;
                let consequence = self.simplified(&consequence, &system.region);
                if consequence.is_zero() {
                    continue;
                }
                let is_linear = |factor: &Poly| match self.space.has_actions(factor) {
                    true => self.space.action_degree(factor) == 1 && !self.space.hides_actions(factor),
                    false => !system.region.conditions().contains(&zero(factor)),
                };
                if self.possible_factors(&consequence, &system.region)?.iter().all(is_linear) {
                    let mut system = system.clone();
                    system.equations.push(consequence);
                    self.pending.push(system);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Combinations of two equations in which a term, or a function of the actions, cancels.
    fn consequences(&self, first: &Poly, second: &Poly) -> Vec<Poly> {
        let moves = |var: Var| self.space.has_actions(&Poly::var(var));
        let others = second.grouped(&moves);
        let mut all = Vec::new();
        for (monomial, own) in first.grouped(&moves) {
            all.extend(others.get(&monomial).map(|other| (other * first - &own * second).primitive()));
        }
        for var in first.variables().into_iter().filter(|&var| moves(var) && !self.space.is_action(var)) {
            if let ([a, b], [c, d]) = (&first.coefficients_in(var)[..], &second.coefficients_in(var)[..]) {
                all.push(a * d - b * c);
            }
        }
        all.into_iter().unique().collect()
    }

    fn solve_numbers(&mut self, system: &System) -> Result<bool> {
        let unknowns = system.equations.iter().flat_map(|poly| self.actions(poly)).unique().collect_vec();
        let bounds = system.region.filter(|condition| is_numeric(self.space, &condition.poly, &unknowns));
        let whole = bounds.intersect(&system.equations.iter().map(zero).collect());
        let Some(points) = numeric_roots(self.space, &whole, &unknowns)? else { return Ok(false) };
        let solved = System { equations: Vec::new(), ..system.clone() };
        for point in points {
            let formulas = point.iter().map(|value| self.space.express(value).map(RatFn::from).ok_or_else(too_curved));
            let formulas: Vec<RatFn> = formulas.collect::<Result<_>>()?;
            self.assign(&solved, &unknowns.iter().copied().zip(formulas).collect_vec())?;
        }
        Ok(true)
    }

    /// Brings an action out of a function, or solves for it by a formula.
    fn isolate(&mut self, system: &System) -> Result<bool> {
        let mut places = Vec::from_iter(0..system.equations.len());
        places.order_by_key(|&place| self.actions(&system.equations[place]).len());
        for place in places {
            let poly = &system.equations[place];
            let mut actions = self.actions(poly);
            actions.order_by_key(|&var| (!self.space.hides(poly, var), !var));
            for var in actions {
                let is_done = match self.space.hides(poly, var) {
                    true => self.invert(system, place, var)? || self.square(system, place, var),
                    false => self.extract_roots(system, place, var)?,
                };
                if is_done {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn invert(&mut self, system: &System, place: usize, var: Var) -> Result<bool> {
        let poly = &system.equations[place];
        if self.space.is_exact(poly) {
            return Ok(false);
        }
        let cases = self.space.explore(&system.region, |path| path.invert(poly, &[var]))?;
        let inverted =
            cases.into_iter().map(|case| Some(system.replacing(place, case.value?.numer().clone(), case.region)));
        let Some(inverted) = inverted.collect::<Option<Vec<_>>>() else { return Ok(false) };
        self.pending.extend(inverted);
        Ok(true)
    }

    /// `a + b*sqrt(r) = 0` when `a^2 = b^2*r` and the two terms differ in sign.
    fn square(&mut self, system: &System, place: usize, var: Var) -> bool {
        let poly = &system.equations[place];
        for root in self.space.functions_of(poly, var).into_iter().rev() {
            let Some(Function::Sqrt(radicand)) = self.space.function(root) else { continue };
            let a = poly.substitute(root, &Poly::zero());
            let b = poly.leading_in(root);
            let is_positive = Condition::new(radicand.clone(), Relation::Gt);
            let opposed = system.region.and(&is_positive).and(&Condition::new(&a * &b, Relation::Le));
            self.pending.push(system.replacing(place, a.pow(2) - b.pow(2) * radicand, opposed));
            self.pending.push(system.replacing(place, a, system.region.and(&is_positive.negate())));
            return true;
        }
        false
    }

    fn extract_roots(&mut self, system: &System, place: usize, var: Var) -> Result<bool> {
        let poly = &system.equations[place];
        let leading = poly.leading_in(var);
        let regular = system.region.and(&zero(&leading).negate());
        let cases = self.space.explore(&regular, |path| explicit_roots(path, poly, var))?;
        if cases.iter().any(|case| case.value.is_none()) {
            return Ok(false);
        }
        let lower = poly - &(&leading * &Poly::var(var).pow(poly.degree_in(var) as u32));
        self.pending.push(system.replacing(place, lower, system.region.and(&zero(&leading))));
        for case in cases {
            let solved = system.replacing(place, Poly::zero(), case.region);
            for root in case.value.into_iter().flatten() {
                self.assign(&solved, &[(var, root.value)])?;
            }
        }
        Ok(true)
    }

    /// Puts values for some actions into the whole system.
    fn assign(&mut self, system: &System, changes: &[(Var, RatFn)]) -> Result<(), Stop> {
        let space = self.space;
        let is_changed = |condition: &Condition| changes.iter().any(|(var, _)| space.depends(&condition.poly, *var));
        let mut changed = system.region.filter(is_changed).conditions().to_vec();
        // The plain conditions are those that give the functions a value.
        changed.order_by_key(|condition| (space.hides_actions(&condition.poly), condition.poly.total_degree()));
        let substitute = |path: &mut Path| -> Result<Option<System>, Stop> {
            for Condition { poly, relation } in &changed {
                let Some(value) = path.compose(&poly.clone().into(), changes)? else { return Ok(None) };
                if !path.holds(&value, *relation)? {
                    return Ok(None);
                }
            }
            let mut next = System { values: changes.to_vec(), ..System::default() };
            for equation in &system.equations {
                let Some(value) = path.compose(&equation.clone().into(), changes)? else { return Ok(None) };
                next.equations.push(value.numer().clone());
            }
            for (var, value) in &system.values {
                let Some(value) = path.compose(value, changes)? else { return Ok(None) };
                next.values.push((*var, value));
            }
            Ok(Some(next))
        };
        for case in space.explore(&system.region.filter(|condition| !is_changed(condition)), substitute)? {
            self.pending.extend(case.value.map(|next| System { region: case.region, ..next }));
        }
        Ok(())
    }
}

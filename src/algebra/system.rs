//! Every real solution of a system of equations and inequalities, as points and as families with free variables.

use super::groebner::Basis;
use super::projection::Projections;
use super::zeros::real_zeros;
use super::{Condition, Poly, RatFn, Real, Relation, Var, all_hold, find_point, subsets};
use crate::limits::{Budget, Stop};

/// Infinitely many solutions: `values` at any point that meets the `conditions`. A free variable is its own value.
#[derive(Debug, Clone)]
pub struct Family {
    pub values: Vec<RatFn>,
    pub conditions: Vec<Condition>,
}

/// Points and families that do not overlap.
#[derive(Debug, Clone, Default)]
pub struct Solutions {
    pub points: Vec<Vec<Real>>,
    pub families: Vec<Family>,
    /// There are more, on a singular set that could not be shown to be finite or infinite.
    pub incomplete: bool,
}

/// Adds to `found` as it goes, so that a stop loses nothing.
pub fn solve(conditions: Vec<Condition>, variables: usize, found: &mut Solutions, budget: &Budget) -> Result<(), Stop> {
    let whole = Family { values: (0..variables).map(RatFn::var).collect(), conditions };
    let mut solver = Solver { variables, pending: vec![whole], found, known: Projections::new(budget), budget };
    while let Some(case) = solver.pending.pop() {
        solver.step(case)?;
    }
    Ok(())
}

impl Family {
    pub fn free_variables(&self) -> Vec<Var> {
        (0..self.values.len()).filter(|&var| self.values[var].contains(var)).collect()
    }

    pub fn equations(&self) -> Vec<Poly> {
        self.conditions.iter().filter(|c| c.relation == Relation::Eq).map(|c| c.poly.clone()).collect()
    }

    fn with(&self, more: impl IntoIterator<Item = Condition>) -> Family {
        Family { values: self.values.clone(), conditions: self.conditions.iter().cloned().chain(more).collect() }
    }

    fn without(mut self, equations: &[Poly]) -> Family {
        self.conditions.retain(|c| c.relation != Relation::Eq || !equations.contains(&c.poly));
        self
    }
}

fn zero(poly: &Poly) -> Condition {
    Condition::new(poly.clone(), Relation::Eq)
}

struct Solver<'a> {
    variables: usize,
    pending: Vec<Family>,
    found: &'a mut Solutions,
    known: Projections<'a>,
    budget: &'a Budget,
}

impl Solver<'_> {
    /// Settles one case, or replaces it by simpler ones.
    fn step(&mut self, mut case: Family) -> Result<(), Stop> {
        self.budget.spend(200 * case.conditions.iter().map(|c| 1 + c.poly.term_count() as u64).sum::<u64>())?;
        let Some(conditions) = Condition::tidy(case.conditions) else { return Ok(()) };
        case.conditions = conditions;
        let mut equations = case.equations();
        if let Some((equation, var)) = easiest(&equations).filter(|(equation, _)| equation.total_degree() == 1) {
            return self.eliminate(case, equation, var);
        }
        let linear: Vec<_> = case.conditions.iter().filter(|c| c.poly.total_degree() == 1).cloned().collect();
        if !self.feasible(&linear)? || self.split(&case, &equations)? || self.split_a_difference(&case, &equations)? {
            return Ok(());
        }
        if !equations.is_empty()
            && let Some(basis) = Basis::new(&equations, self.budget)?
        {
            let polys = basis.polys();
            let determined = basis.variables == case.free_variables() || polys.iter().any(Poly::is_constant);
            if determined && let Some(zeros) = real_zeros(&basis, self.budget)? {
                return zeros.into_iter().try_for_each(|zero| self.record_point(&case, &basis.variables, zero));
            }
            let reduced = case.clone().without(&equations).with(polys.iter().map(zero));
            if polys.iter().any(|poly| poly.total_degree() == 1) {
                self.pending.push(reduced);
                return Ok(());
            }
            if self.split(&reduced, &polys)? {
                return Ok(());
            }
            if polys.len() < equations.len() {
                (case, equations) = (reduced, polys);
            }
        }
        match easiest(&equations) {
            Some((equation, var)) => self.eliminate(case, equation, var),
            None => self.settle(case, &equations),
        }
    }

    fn feasible(&self, conditions: &[Condition]) -> Result<bool, Stop> {
        Ok(find_point(conditions, self.variables, self.budget)?.is_some())
    }

    /// Splits into a case for each factor of some equation, if one has factors.
    fn split(&mut self, case: &Family, equations: &[Poly]) -> Result<bool, Stop> {
        for equation in equations {
            let factors: Vec<_> = self.known.factors(equation)?.into_iter().map(|id| &self.known[id]).collect();
            if factors.iter().all(|factor| factor.total_degree() < equation.total_degree()) {
                let mut rest = case.clone().without(std::slice::from_ref(equation));
                for factor in factors {
                    self.pending.push(rest.with([zero(factor)]));
                    rest.conditions.push(zero(factor).negate());
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Two equations that differ by swapping `x` and `y` have a difference that `x - y` divides.
    fn split_a_difference(&mut self, case: &Family, equations: &[Poly]) -> Result<bool, Stop> {
        let only_in = |a: &Poly, b: &Poly| a.variables().into_iter().find(|&var| !b.contains(var));
        for pair in subsets(equations.len(), 2) {
            let a = &equations[pair[0]];
            let b = &equations[pair[1]];
            let Some((x, y)) = only_in(a, b).zip(only_in(b, a)) else { continue };
            if a.rename(|var| if var == x { y } else { var }).primitive() == *b {
                let difference = [a - &a.rename(|var| if var == x { y } else { var })];
                let replaced = case.clone().without(std::slice::from_ref(b)).with(difference.iter().map(zero));
                if self.split(&replaced, &difference)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Solves an equation that is linear in `var`, with a separate case for a vanishing slope.
    fn eliminate(&mut self, case: Family, equation: &Poly, var: Var) -> Result<(), Stop> {
        let case = case.without(std::slice::from_ref(equation));
        let parts = equation.coefficients_in(var);
        let (top, slope) = (-&parts[0], &parts[1]);
        if !slope.is_constant() {
            self.pending.push(case.with(parts.iter().map(zero)));
        }
        let mut conditions = vec![zero(slope).negate()];
        for condition in &case.conditions {
            self.budget.spend(condition.poly.product_cost(equation))?;
            conditions.push(condition.substitute_fraction(var, &top, slope));
        }
        // A denominator vanishes here only if an earlier slope does, and then the case is empty.
        let value = RatFn::new(top, slope.clone());
        let values = case.values.iter().map(|old| old.substitute(var, value.as_ref()?)).collect::<Option<_>>();
        self.pending.extend(values.map(|values| Family { values, conditions }));
        Ok(())
    }

    fn record_point(&mut self, case: &Family, variables: &[Var], coordinates: Vec<Real>) -> Result<(), Stop> {
        let mut point = vec![Real::from(0); self.variables];
        variables.iter().zip(coordinates).for_each(|(&var, x)| point[var] = x);
        if all_hold(case.conditions.iter().filter(|c| c.relation != Relation::Eq), &point, self.budget)? {
            let values = case.values.iter().map(|value| value.at(&point, self.budget));
            self.found.points.extend(values.collect::<Result<Option<Vec<_>>, _>>()?);
        }
        Ok(())
    }

    /// Deals with a case in which no equation can be solved for a variable.
    fn settle(&mut self, case: Family, equations: &[Poly]) -> Result<(), Stop> {
        let free = case.free_variables();
        if free.is_empty() {
            return self.record_point(&case, &[], Vec::new());
        }
        if !self.feasible(&case.conditions)? {
            return Ok(());
        }
        let weak = case.conditions.iter().filter(|c| matches!(c.relation, Relation::Le | Relation::Ge));
        let slack: Vec<_> = weak.map(|condition| zero(&condition.poly).negate()).collect();
        let interior = case.with(slack.clone());
        // Near a point where the equations are independent and no inequality is tight, the solutions form a manifold.
        for columns in subsets(free.len(), equations.len()).filter(|columns| columns.len() < free.len()) {
            let minor = jacobian(equations, &columns.iter().map(|&k| free[k]).collect::<Vec<_>>(), self.budget)?;
            if self.feasible(&interior.with([zero(&minor).negate()]).conditions)? {
                self.found.families.push(case);
                return Ok(());
            }
        }
        match slack.into_iter().next() {
            Some(loose) => self.pending.extend([case.with([loose.negate()]), case.with([loose])]),
            None => self.found.incomplete = true,
        }
        Ok(())
    }
}

/// An equation that is linear in some variable, with as simple a slope as possible. Later variables go first.
fn easiest(equations: &[Poly]) -> Option<(&Poly, Var)> {
    let options = equations.iter().flat_map(|poly| poly.variables().into_iter().map(move |var| (poly, var)));
    options
        .filter(|(poly, var)| poly.degree_in(*var) == 1)
        .min_by_key(|&(poly, var)| (poly.leading_in(var).total_degree(), poly.total_degree(), std::cmp::Reverse(var)))
}

fn jacobian(equations: &[Poly], variables: &[Var], budget: &Budget) -> Result<Poly, Stop> {
    let Some((first, rest)) = equations.split_first() else { return Ok(Poly::one()) };
    let mut sum = Poly::zero();
    for place in (0..variables.len()).rev() {
        let minor = jacobian(rest, &[&variables[..place], &variables[place + 1..]].concat(), budget)?;
        budget.spend(first.product_cost(&minor) + 20)?;
        sum = first.derivative(variables[place]) * minor - sum;
    }
    Ok(sum)
}

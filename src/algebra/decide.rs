//! Whether polynomial conditions can hold together, by the cheapest method that settles it.

use std::cmp::Ordering::{Equal, Greater, Less};

use num_traits::Zero;

use super::evaluate::quotient_at;
use super::projection::Projections;
use super::sample::{complexity, simplest_between};
use super::{Condition, Poly, Real, Relation, Var, covering, cylinders};
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::polytope::Program;
use crate::sort::Sort;

/// A point that meets every condition, with simple rational coordinates where possible, or `None` if there is none.
pub fn find_point(conditions: &[Condition], variables: usize, budget: &Budget) -> Result<Option<Vec<Real>>, Stop> {
    Decider { variables, budget, known: Projections::new(budget) }.solve(conditions.to_vec())
}

impl Condition {
    /// The same conjunction without constants, and with one condition for each polynomial. `None` if it plainly fails.
    pub fn tidy(conditions: impl IntoIterator<Item = Condition>) -> Option<Vec<Condition>> {
        let mut kept: Vec<Condition> = Vec::new();
        for condition in conditions {
            if let Some(truth) = condition.as_constant() {
                truth.then_some(())?;
                continue;
            }
            let new = condition.normalized();
            match kept.iter_mut().find(|old| old.poly == new.poly) {
                Some(old) => old.relation = Relation::allowing(|s| old.relation.holds(s) && new.relation.holds(s))?,
                None => kept.push(new),
            }
        }
        Some(kept)
    }

    /// The condition at `var = top / bottom`, given that `bottom` is not zero.
    pub fn substitute_fraction(&self, var: Var, top: &Poly, bottom: &Poly) -> Condition {
        let mut degree = self.poly.degree_in(var);
        if degree == 0 {
            return self.clone();
        }
        // An even power of the denominator keeps the sign.
        if self.relation != self.relation.flip() {
            degree += degree % 2;
        }
        Condition::new(self.poly.substitute_fraction(var, top, bottom, degree), self.relation)
    }
}

type Found = Result<Option<Vec<Real>>, Stop>;

struct Decider<'a> {
    variables: usize,
    budget: &'a Budget,
    known: Projections<'a>,
}

impl Decider<'_> {
    fn solve(&mut self, conditions: Vec<Condition>) -> Found {
        self.budget.spend(100 + 40 * conditions.iter().map(|c| c.poly.term_count() as u64).sum::<u64>())?;
        let Some(conditions) = Condition::tidy(conditions) else { return Ok(None) };
        let (linear, curved): (Vec<_>, Vec<_>) = conditions.iter().partition(|c| c.poly.total_degree() == 1);
        let Some(mut guess) = self.linear_point(&linear)? else { return Ok(None) };
        if curved.iter().all(|condition| condition.holds(&guess)) {
            simplify(&mut guess, &linear, &curved);
            return Ok(Some(guess.into_iter().map(Real::from).collect()));
        }
        let blocks = independent_blocks(conditions);
        let mut point = vec![Real::from(0); self.variables];
        for (variables, block) in &blocks {
            let found = if blocks.len() == 1 { self.solve_block(block)? } else { self.solve(block.clone())? };
            let Some(found) = found else { return Ok(None) };
            variables.iter().for_each(|&var| point[var] = found[var].clone());
        }
        Ok(Some(point))
    }

    fn linear_point(&self, conditions: &[&Condition]) -> Result<Option<Vec<Rational>>, Stop> {
        let mut program = Program::free(self.variables);
        for condition in conditions {
            self.constrain(&mut program, &condition.poly, condition.relation);
        }
        let Some(mut point) = program.feasible_point(self.budget)? else { return Ok(None) };
        // Only a `!=` condition can be broken here, so move to one side of its hyperplane. Either non-empty side will
        // do: it has the dimension of the whole convex set, so no later hyperplane can rule out just that side.
        while let Some(broken) = conditions.iter().find(|condition| !condition.holds(&point)) {
            let mut sides = [Relation::Gt, Relation::Lt].into_iter();
            (program, point) = loop {
                let Some(side) = sides.next() else { return Ok(None) };
                let mut half = program.clone();
                self.constrain(&mut half, &broken.poly, side);
                if let Some(point) = half.feasible_point(self.budget)? {
                    break (half, point);
                }
            };
        }
        Ok(Some(point))
    }

    fn constrain(&self, program: &mut Program, poly: &Poly, relation: Relation) {
        let Some(comparison) = relation.comparison() else { return };
        let (row, constant) = poly.as_linear(self.variables).expect("the condition is linear in the stated variables");
        program.constrain(&row, comparison, &-constant);
    }

    fn solve_block(&mut self, conditions: &[Condition]) -> Found {
        let equations: Vec<_> = (0..conditions.len()).filter(|&k| conditions[k].relation == Relation::Eq).collect();
        if equations.is_empty() {
            return self.solve_inequalities(conditions);
        }
        let solvable = equations.iter().flat_map(|&index| {
            let poly = &conditions[index].poly;
            let linear = poly.variables().into_iter().filter(|&var| poly.degree_in(var) == 1);
            linear.map(move |var| (poly.leading_in(var).total_degree(), poly.total_degree(), index, var))
        });
        let easiest = solvable.min();
        if easiest.is_none_or(|(slope_degree, ..)| slope_degree > 0) {
            for &index in &equations {
                let factors = self.known.factors(&conditions[index].poly)?;
                let factors: Vec<_> = factors.into_iter().map(|id| self.known[id].clone()).collect();
                if factors[0] != conditions[index].poly {
                    let others = [&conditions[..index], &conditions[index + 1..]].concat();
                    return self.solve_with_a_zero(others, factors);
                }
            }
        }
        if let Some((_, _, index, var)) = easiest {
            return self.eliminate(conditions, index, var);
        }
        if self.solve(conditions.iter().filter(|c| c.relation != Relation::Eq).cloned().collect())?.is_none() {
            return Ok(None);
        }
        cylinders::solve(conditions, self.variables, &mut self.known)
    }

    /// Looks in the interior first. Failing that, one of the weak inequalities in the conflict must be tight.
    fn solve_inequalities(&mut self, conditions: &[Condition]) -> Found {
        let strictly = |relation: Relation| Relation::allowing(|sign| sign != Equal && relation.holds(sign));
        let strict = |c: &Condition| Condition::new(c.poly.clone(), strictly(c.relation).unwrap_or(c.relation));
        let interior: Vec<_> = conditions.iter().map(strict).collect();
        match covering::solve(&interior, self.variables, &mut self.known)? {
            Ok(values) => Ok(Some(values.into_iter().map(|x| x.unwrap_or_else(Rational::zero).into()).collect())),
            Err(core) => {
                let weak = core.into_iter().map(|index| &conditions[index]).filter(|c| !c.relation.is_strict());
                self.solve_with_a_zero(conditions.to_vec(), weak.map(|c| c.poly.clone()).collect())
            }
        }
    }

    /// A solution at which one of `polys` vanishes.
    fn solve_with_a_zero(&mut self, mut conditions: Vec<Condition>, mut polys: Vec<Poly>) -> Found {
        polys.order_by_key(|poly| (poly.total_degree(), poly.term_count()));
        for poly in polys {
            let zero = Condition::new(poly, Relation::Eq);
            if let Some(point) = self.solve([&conditions[..], std::slice::from_ref(&zero)].concat())? {
                return Ok(Some(point));
            }
            conditions.push(zero.negate());
        }
        Ok(None)
    }

    /// Solves the equation at `index`, which is linear in `var`, and substitutes.
    fn eliminate(&mut self, conditions: &[Condition], index: usize, var: Var) -> Found {
        let parts = conditions[index].poly.coefficients_in(var);
        let (top, slope) = (-&parts[0], &parts[1]);
        let others = [&conditions[..index], &conditions[index + 1..]].concat();
        let mut reduced = vec![Condition::new(slope.clone(), Relation::Ne)];
        for condition in &others {
            self.budget.spend(condition.poly.product_cost(&conditions[index].poly))?;
            reduced.push(condition.substitute_fraction(var, &top, slope));
        }
        if let Some(mut point) = self.solve(reduced)? {
            point[var] = quotient_at(&top, slope, &point, self.budget)?.expect("the slope is not zero here");
            return Ok(Some(point));
        }
        self.solve(parts.into_iter().map(|part| Condition::new(part, Relation::Eq)).chain(others).collect())
    }
}

/// Groups of conditions that share no variables, with those variables, smallest first.
fn independent_blocks(conditions: Vec<Condition>) -> Vec<(Vec<Var>, Vec<Condition>)> {
    let mut blocks: Vec<(Vec<Var>, Vec<Condition>)> = Vec::new();
    for condition in conditions {
        let own = condition.poly.variables();
        let mut variables = own.clone();
        let mut members = Vec::new();
        for block in blocks.extract_if(.., |block| block.0.iter().any(|var| own.contains(var))) {
            variables.extend(block.0.into_iter().filter(|var| !own.contains(var)));
            members.extend(block.1);
        }
        members.push(condition);
        blocks.push((variables, members));
    }
    blocks.order_by_key(|(variables, _)| variables.len());
    blocks
}

/// Moves each fractional coordinate in turn to the simplest value that the linear conditions leave it.
fn simplify(point: &mut [Rational], linear: &[&Condition], curved: &[&Condition]) {
    for var in 0..point.len() {
        if point[var].is_integer() {
            continue;
        }
        let (mut low, mut high): (Option<Real>, Option<Real>) = (None, None);
        for condition in linear.iter().filter(|condition| condition.poly.contains(var)) {
            let slope = condition.poly.leading_in(var).constant_term();
            let end = Real::from(&point[var] - condition.poly.eval(point) / &slope);
            let relation = if slope > Rational::zero() { condition.relation } else { condition.relation.flip() };
            if !relation.holds(Less) {
                low = low.max(Some(end.clone()));
            }
            if !relation.holds(Greater) && high.as_ref().is_none_or(|high| end < *high) {
                high = Some(end);
            }
        }
        if low.as_ref().zip(high.as_ref()).is_none_or(|(low, high)| low < high) {
            let old = std::mem::replace(&mut point[var], simplest_between(low.as_ref(), high.as_ref()));
            if complexity(&old) < complexity(&point[var]) || !linear.iter().chain(curved).all(|c| c.holds(point)) {
                point[var] = old;
            }
        }
    }
}

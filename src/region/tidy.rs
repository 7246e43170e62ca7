//! The simplest description of one region.

use super::path::discriminant;
use super::{Case, Path, Region, SIGNS, Space, with_sign, zero_of};
use crate::algebra::{Condition, Poly, RatFn, Relation, Var};
use crate::limits::Stop;
use crate::sort::Sort;

impl Space {
    /// The same set as disjoint non-empty regions, usually one, in normal form: every equation that holds is stated,
    /// each is solved for an unknown that occurs nowhere else, and no condition follows from the rest.
    pub fn tidy(&self, region: &Region) -> Result<Vec<Region>, Stop> {
        let mut tidied = Vec::new();
        let mut pending = vec![region.clone()];
        while let Some(region) = pending.pop() {
            for part in self.solve_equations(&region, &[])? {
                match self.hidden_equation(&part)? {
                    Some(equation) => pending.push(part.and(&equation)),
                    None => tidied.push(self.drop_implied(part)?),
                }
            }
        }
        Ok(tidied)
    }

    /// The unknown for which an equation is solved: its last action, or else its last symbol with a constant slope.
    pub fn subject(&self, equation: &Poly) -> Option<Var> {
        let is_linear = |var: &Var| equation.degree_in(*var) == 1;
        match self.actions_in(equation).into_iter().rfind(|&var| !self.hides(equation, var)) {
            Some(action) => Some(action).filter(|var| is_linear(var) && !self.has_actions(&equation.leading_in(*var))),
            None => (0..self.symbol_count())
                .rfind(|&var| is_linear(&var) && equation.leading_in(var).is_constant() && !self.has_root(equation)),
        }
    }

    /// Whether a function of something unknown occurs.
    fn has_root(&self, poly: &Poly) -> bool {
        !self.is_flat(poly) && self.unknowns_in(poly).last().is_some_and(|&var| var >= self.names().len())
    }

    /// The unknowns that the equations of a tidy region fix, in terms of the others.
    pub fn solved(&self, region: &Region) -> Vec<(Var, RatFn)> {
        let solve = |equation| self.subject(equation).and_then(|var| Some((var, zero_of(equation, var)?)));
        region.equalities().filter_map(solve).collect()
    }

    /// A formula with the equations of a tidy region put in.
    pub fn restricted(&self, value: &RatFn, region: &Region) -> RatFn {
        let solved = self.solved(region);
        let mut value = value.clone();
        for (var, fixed) in &solved {
            value = value.substitute(*var, fixed).unwrap_or(value);
        }
        for var in value.variables() {
            let own = RatFn::var(var);
            if var >= self.names().len()
                && solved.iter().any(|(solved, _)| self.varies(&own, *solved))
                && let Ok(cases) = self.explore(region, |path| path.compose(&own, &solved))
                && let [Case { value: Some(new), .. }] = &cases[..]
            {
                value = value.substitute(var, new).unwrap_or(value);
            }
        }
        value
    }

    /// The same values of the symbols with a quadratic condition solved for one of them, if that takes only the
    /// square root of a number and leaves one region: `f < (3 - 2*sqrt(2))*a^2/32`.
    pub(super) fn with_thresholds(&self, region: &Region) -> Result<Option<Region>, Stop> {
        if region.conditions().iter().any(|condition| self.has_actions(&condition.poly)) {
            return Ok(None);
        }
        for Condition { poly, relation } in region.conditions().iter().filter(|c| self.subjects(c).is_empty()) {
            for var in (0..self.symbol_count())
                .rev()
                .filter(|&var| poly.leading_in(var).is_constant() && !self.hides(poly, var))
            {
                let Some(discriminant) = discriminant(poly, var) else { continue };
                if self.factors(&discriminant)?.iter().any(|(_, power)| power % 2 == 1) {
                    continue;
                }
                let test = |path: &mut Path| Ok(relation.holds(path.sign_of_quadratic(poly, var, &discriminant)?));
                if let [only] = &self.simplify(self.select::<Stop>(&region.without(poly), test)?)?[..] {
                    return Ok(Some(only.clone()));
                }
            }
        }
        Ok(None)
    }

    /// Gauss-Jordan elimination, by cases where a pivot may vanish. The `done` unknowns have been eliminated.
    fn solve_equations(&self, region: &Region, done: &[Var]) -> Result<Vec<Region>, Stop> {
        self.budget().spend(100 * region.conditions().len() as u64)?;
        if region.is_contradictory() {
            return Ok(Vec::new());
        }
        let Some((equation, var)) = self.next_pivot(region, done) else {
            return self.factor_conditions(region, done);
        };
        let Some(value) = zero_of(equation, var) else { return Ok(Vec::new()) };
        let slope = equation.leading_in(var);
        let rest = region.without(equation);
        let lowest = &Poly::var(var) * value.denom() - value.numer();
        let regular = rest.substitute(var, &value).and(&Condition::new(lowest, Relation::Eq));
        let regular = regular.and(&Condition::new(slope.clone(), Relation::Ne));
        let mut parts = self.solve_equations(&regular, &[done, &[var]].concat())?;
        if !slope.is_constant() {
            let vanishing = equation.coefficients_in(var).into_iter().map(|poly| Condition::new(poly, Relation::Eq));
            let singular = rest.intersect(&vanishing.collect());
            if !self.is_empty(&singular)? {
                parts.extend(self.solve_equations(&singular, done)?);
            }
        }
        Ok(parts)
    }

    fn next_pivot<'a>(&self, region: &'a Region, done: &[Var]) -> Option<(&'a Poly, Var)> {
        let pivots = region.equalities().filter_map(|equation| Some((equation, self.subject(equation)?)));
        let is_new = |&(equation, var): &(&Poly, Var)| {
            !done.contains(&var) || region.conditions().iter().any(|c| c.poly != *equation && c.poly.contains(var))
        };
        pivots.filter(is_new).min_by_key(|&(equation, var)| {
            (
                self.is_action(var),
                std::cmp::Reverse(var),
                equation.leading_in(var).total_degree(),
                equation.term_count(),
            )
        })
    }

    /// Splits the nonlinear conditions into the simplest ones, and solves any equations that brings out.
    fn factor_conditions(&self, region: &Region, done: &[Var]) -> Result<Vec<Region>, Stop> {
        let mut simple = Region::default();
        let mut compound = Vec::new();
        for condition in region.conditions() {
            let poly = &condition.poly;
            let subject = self.subject(poly).filter(|_| condition.relation == Relation::Eq);
            if let Some((var, value)) = subject.and_then(|var| Some((var, zero_of(poly, var)?))) {
                // The coefficient of `var` is known to be nonzero here, so the equation can be put in lowest terms.
                simple.add(&Condition::new(&Poly::var(var) * value.denom() - value.numer(), Relation::Eq));
            } else if self.is_flat(poly) {
                simple.add(condition);
            } else {
                compound.push(condition);
            }
        }
        compound.order_by_key(|condition| (condition.relation != Relation::Ne, complexity(condition)));
        let mut parts = Vec::new();
        for part in self.select(&simple, |path| path.satisfies_all(compound.iter().copied()))? {
            match self.next_pivot(&part, done) {
                Some(_) => parts.extend(self.solve_equations(&part, done)?),
                None => parts.push(part),
            }
        }
        Ok(parts)
    }

    /// An inequality that can only hold as an equation.
    fn hidden_equation(&self, region: &Region) -> Result<Option<Condition>, Stop> {
        let Some(point) = self.find(region)? else { return Ok(None) };
        for Condition { poly, relation } in region.conditions() {
            if matches!(relation, Relation::Le | Relation::Ge)
                && (self.sign_at(poly, &point).is_eq() || !self.decides(region))
            {
                let equation = with_sign(poly, std::cmp::Ordering::Equal);
                if self.implies(region, &equation)? {
                    return Ok(Some(equation));
                }
            }
        }
        Ok(None)
    }

    /// Drops each condition that follows from the others, trying the most complex first.
    pub(super) fn drop_implied(&self, mut region: Region) -> Result<Region, Stop> {
        let mut conditions = region.conditions().to_vec();
        conditions.retain(|c| c.relation != Relation::Eq || !self.has_actions(&c.poly));
        conditions.order_by_key(complexity);
        for condition in conditions.iter().rev() {
            let rest = region.without(&condition.poly);
            // `b*x = 1` is printed as `x = 1/b`, from which a reader would not infer `b != 0`; nor `b >= 0` from
            // `x < sqrt(b)`. So such conditions do not count as implying others.
            let divides = |poly: &Poly| self.subject(poly).is_some_and(|var| !poly.leading_in(var).is_constant());
            let is_guard = !self.has_actions(&condition.poly);
            let others = rest.filter(|other| {
                !(other.relation == Relation::Eq && divides(&other.poly) || is_guard && self.has_root(&other.poly))
            });
            if self.implies(&others, condition)? {
                region = rest;
            } else if is_guard && !matches!(condition.relation, Relation::Lt | Relation::Gt) {
                // Given `k != 0` or `p <= 1`, it is clearer to say `k > 0` than `k >= 0`, and `p < 1` than `p != 1`.
                for sign in SIGNS.into_iter().filter(|&sign| condition.relation.holds(sign)) {
                    let case = with_sign(&condition.poly, sign);
                    if (condition.relation == Relation::Ne || sign.is_eq()) && self.is_empty(&others.and(&case))? {
                        region.add(&case.negate());
                    }
                }
            }
        }
        Ok(region)
    }
}

pub(super) fn complexity(condition: &Condition) -> (usize, usize) {
    (condition.poly.total_degree(), condition.poly.term_count())
}

//! Case analysis by replay: a computation asks about the unknowns, and is run again for each possible answer.
//!
//! Every question is first broken into the simplest ones that settle it, so the regions that come out have
//! irreducible conditions, linear in the actions wherever square roots make that possible.

use std::cmp::Ordering;

use num_traits::Zero;

use super::{Case, Point, Region, Space, product, with_sign};
use crate::algebra::{Condition, Poly, RatFn, Relation, Var};
use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};
use crate::sort::Sort;

/// One run of a computation, and the region on which it goes this way.
pub struct Path<'a> {
    space: &'a Space,
    start: &'a Region,
    branch: Branch,
    replayed: usize,
    pending: &'a mut Vec<Branch>,
}

#[derive(Clone)]
struct Branch {
    answers: Vec<Option<bool>>,
    /// The conditions that narrowed the region, each with the place of its answer.
    splits: Vec<(usize, Condition)>,
    region: Region,
    /// The region's conditions, and others found to follow from them.
    known: Region,
    point: Point,
}

impl Space {
    /// Splits `region` into disjoint non-empty cases, on each of which `compute` takes one course.
    /// It must ask the same questions whenever it gets the same answers.
    pub fn explore<T, E: From<Stop>>(
        &self,
        region: &Region,
        mut compute: impl FnMut(&mut Path) -> Result<T, E>,
    ) -> Result<Vec<Case<T>>, E> {
        let mut pending = self.first_branch(region)?;
        let mut cases = Vec::new();
        while let Some(branch) = pending.pop() {
            let mut path = Path { space: self, start: region, branch, replayed: 0, pending: &mut pending };
            let value = compute(&mut path)?;
            cases.push(Case { region: path.branch.region, value });
        }
        Ok(cases)
    }

    #[inline(never)]
    fn first_branch(&self, region: &Region) -> Result<Vec<Branch>, Stop> {
        let Some(point) = self.find(region)? else { return Ok(Vec::new()) };
        let known = region.intersect(self.context());
        Ok(vec![Branch { answers: Vec::new(), splits: Vec::new(), region: region.clone(), known, point }])
    }

    /// Whether a brief search shows that the region is empty.
    pub fn is_plainly_empty(&self, region: &Region) -> Result<bool, Stop> {
        match self.with_budget(&self.budget().with_quota(Budget::SECOND / 5)).is_empty(region) {
            Err(Stop::Quota) => self.budget().spend(0).map(|()| false),
            answer => answer,
        }
    }

    /// The sign of a constant with atoms, or of powers that cancel.
    fn evident_sign(&self, poly: &Poly) -> Result<Option<Ordering>, Stop> {
        if self.atoms_in(poly).is_empty() {
            return Ok(None);
        }
        let is_constant = self.is_constant(poly);
        if self.is_exact(poly) {
            return is_constant.then(|| self.sign_within(poly, &self.origin(), self.budget())).transpose();
        }
        self.budget().spend(1000 * poly.term_count() as u64)?;
        let sign = if is_constant { self.bounds(poly, &[]).and_then(|bounds| bounds.sign()) } else { None };
        Ok(sign.or_else(|| self.cancels(poly).then_some(Ordering::Equal)))
    }

    /// The parts of `region` on which `test` passes.
    pub fn select<E: From<Stop>>(
        &self,
        region: &Region,
        test: impl FnMut(&mut Path) -> Result<bool, E>,
    ) -> Result<Vec<Region>, E> {
        Ok(self.explore(region, test)?.into_iter().filter(|case| case.value).map(|case| case.region).collect())
    }
}

impl<'a> Path<'a> {
    pub fn space(&self) -> &'a Space {
        self.space
    }

    /// The region as the answers so far have narrowed it. It is the same at this step of every replay.
    pub fn region(&self) -> Region {
        let splits = self.branch.splits.iter().filter(|(place, _)| *place < self.replayed);
        splits.fold(self.start.clone(), |region, (_, condition)| region.and(condition))
    }

    /// Whether a brief search shows that no point here lies in `other`. It splits no case.
    pub fn rules_out(&mut self, other: &Region) -> Result<bool, Stop> {
        let answer = self.recall(|path| path.space.is_plainly_empty(&path.branch.region.intersect(other)).map(Some))?;
        Ok(answer == Some(true))
    }

    pub fn satisfies(&mut self, Condition { poly, relation }: &Condition) -> Result<bool, Stop> {
        if let Some(sign) = self.space.evident_sign(poly)? {
            return Ok(relation.holds(sign));
        }
        if matches!(relation, Relation::Eq | Relation::Ne) && self.space.has_actions(poly) {
            // Asking for the sign keeps the cases convex.
            return Ok(relation.holds(self.poly_sign(poly)?));
        }
        if self.space.is_flat(poly) {
            return self.decide(&Condition::new(poly.clone(), *relation));
        }
        let mut factors = self.factors(poly)?;
        let mut sign = poly.content().cmp(&Rational::zero());
        let last = factors.pop_if(|(_, power)| *power % 2 == 1);
        for (factor, power) in factors {
            if matches!(relation, Relation::Eq | Relation::Ne) || power % 2 == 0 {
                if self.satisfies(&Condition::new(factor, Relation::Eq))? {
                    return Ok(relation.holds(Ordering::Equal));
                }
            } else {
                sign = product(sign, self.poly_sign(&factor)?);
            }
        }
        match last {
            Some((factor, _)) if sign.is_ne() => {
                self.irreducible(&Condition::new(factor, if sign.is_lt() { relation.flip() } else { *relation }))
            }
            _ => Ok(relation.holds(sign)),
        }
    }

    pub fn satisfies_all<'c>(&mut self, conditions: impl IntoIterator<Item = &'c Condition>) -> Result<bool, Stop> {
        for condition in conditions {
            if !self.satisfies(condition)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `value relation 0`.
    pub fn holds(&mut self, value: &RatFn, relation: Relation) -> Result<bool, Stop> {
        let flips = !matches!(relation, Relation::Eq | Relation::Ne) && self.poly_sign(value.denom())?.is_lt();
        self.satisfies(&Condition::new(value.numer().clone(), if flips { relation.flip() } else { relation }))
    }

    pub fn sign(&mut self, value: &RatFn) -> Result<Ordering, Stop> {
        Ok(product(self.poly_sign(value.denom())?, self.poly_sign(value.numer())?))
    }

    pub fn compare(&mut self, left: &RatFn, right: &RatFn) -> Result<Ordering, Stop> {
        if left == right { Ok(Ordering::Equal) } else { self.sign(&(left - right)) }
    }

    pub fn poly_sign(&mut self, poly: &Poly) -> Result<Ordering, Stop> {
        if let Some(constant) = poly.as_constant() {
            return Ok(constant.cmp(&Rational::zero()));
        }
        for sign in [Ordering::Less, Ordering::Greater] {
            if self.satisfies(&with_sign(poly, sign))? {
                return Ok(sign);
            }
        }
        Ok(Ordering::Equal)
    }

    /// The square root of a value that is not negative here.
    pub fn sqrt(&mut self, value: &RatFn) -> Result<RatFn, Stop> {
        let square = value.numer() * value.denom();
        if square.term_count() == 1 && !self.space.is_exact(&square) && self.sign(value)?.is_gt() {
            return self.power(value, &num::ratio(1, 2).into());
        }
        let mut inside = Poly::from(square.content());
        let mut outside = Poly::one();
        for (factor, power) in self.factors(&square)? {
            inside = inside * factor.pow(power % 2);
            outside = outside * factor.pow(power / 2);
        }
        let outside = RatFn::new(outside, value.denom().clone()).unwrap_or_else(RatFn::zero);
        let outside = if self.holds(&outside, Relation::Ge)? { outside } else { -outside };
        Ok(outside * RatFn::from(self.space.root(&self.space.reduce(&inside))))
    }

    /// The factors, those with actions last.
    fn factors(&self, poly: &Poly) -> Result<Vec<(Poly, u32)>, Stop> {
        let mut factors = self.space.factors(poly)?.to_vec();
        factors.order_by_key(|(factor, power)| (power % 2, self.space.has_actions(factor), factor.term_count()));
        Ok(factors)
    }

    fn irreducible(&mut self, condition: &Condition) -> Result<bool, Stop> {
        let space = self.space;
        let poly = &condition.poly;
        let reduced = space.reduce(poly);
        if reduced != *poly {
            return self.satisfies(&Condition::new(reduced, condition.relation));
        }
        let focus = space.focus.filter(|&var| space.depends(poly, var));
        if focus.is_some_and(|var| poly.degree_in(var) == 1 && !space.hides(poly, var)) {
            return self.decide(condition);
        }
        if !space.is_exact(poly) {
            let collected = space.collected(poly);
            if collected.numer().term_count() < poly.term_count() {
                return self.holds(&collected, condition.relation);
            }
            let named = 0..space.names().len();
            let has_actions = space.has_actions(poly);
            let moving: Vec<Var> = match focus {
                Some(var) => vec![var],
                None => named.filter(|&var| !has_actions || space.is_action(var)).collect(),
            };
            if let Some(inverse) = self.invert(poly, &moving)? {
                return self.holds(&inverse, condition.relation);
            }
        }
        let unknowns = space.unknowns_in(poly);
        let actions = space.actions_in(poly);
        let is_removable = |var: Var| match focus {
            Some(focus) => space.hides(&Poly::var(var), focus),
            None => !space.has_actions(poly) || space.hides_actions(&Poly::var(var)),
        };
        let root = unknowns.iter().rfind(|&&var| space.radicand(var).is_some() && is_removable(var));
        let subject = focus.as_ref().or(actions.last()).or(unknowns.first().filter(|_| unknowns.len() == 1));
        let subject = subject.filter(|&&var| var < space.names().len() && !space.hides(poly, var));
        let quadratic = subject.and_then(|&var| Some((var, discriminant(poly, var)?)));
        let quadratic = quadratic.filter(|(var, discriminant)| {
            let is_square_in_actions = |factors: &[(Poly, u32)]| {
                factors.iter().all(|(factor, power)| power % 2 == 0 || !space.has_actions(factor))
            };
            focus.is_some()
                || !space.hides_actions(poly)
                    && !space.has_actions(&poly.leading_in(*var))
                    && (!space.has_actions(discriminant)
                        || space.factors(discriminant).is_ok_and(|f| is_square_in_actions(&f)))
        });
        if root.is_none() && quadratic.is_none() {
            return self.decide(condition);
        }
        if let Some(truth) = self.recall(|path| path.settled(&condition.normalized()))? {
            return Ok(truth);
        }
        let sign = match (root, quadratic) {
            (Some(&root), _) => self.sign_with_root(poly, root)?,
            (_, Some((var, discriminant))) => self.sign_of_quadratic(poly, var, &discriminant)?,
            _ => self.poly_sign(poly)?,
        };
        Ok(condition.relation.holds(sign))
    }

    /// The sign of `a + b * root`, from those of polynomials without the root.
    fn sign_with_root(&mut self, poly: &Poly, root: Var) -> Result<Ordering, Stop> {
        let radicand = self.space.radicand(root).unwrap_or_default();
        let (a, b) = (poly.substitute(root, &Poly::zero()), poly.leading_in(root));
        let first = self.poly_sign(&a)?;
        let second = product(self.poly_sign(&b)?, self.poly_sign(&radicand)?.max(Ordering::Equal));
        if product(first, second).is_ge() {
            return Ok(first.then(second));
        }
        Ok(product(first, self.poly_sign(&(a.pow(2) - b.pow(2) * radicand))?))
    }

    /// The sign of a quadratic, from where `var` lies among its roots.
    pub(super) fn sign_of_quadratic(&mut self, poly: &Poly, var: Var, discriminant: &Poly) -> Result<Ordering, Stop> {
        let leading = poly.leading_in(var);
        let opening = self.poly_sign(&leading)?;
        if opening.is_eq() {
            return self.poly_sign(&(poly - &(leading * Poly::var(var).pow(2))));
        }
        if self.satisfies(&Condition::new(discriminant.clone(), Relation::Lt))? {
            return Ok(opening);
        }
        // For p = a*x^2 + b*x + c, 4*a*p = p'^2 - discriminant, which factors as a difference of squares.
        let slope = RatFn::from(poly.derivative(var));
        let root = self.sqrt(&discriminant.clone().into())?;
        Ok(product(opening, product(self.sign(&(&slope - &root))?, self.sign(&(&slope + &root))?)))
    }

    /// The next answer: the recorded one while replaying, and after that what `ask` finds.
    fn recall(&mut self, ask: impl FnOnce(&mut Self) -> Result<Option<bool>, Stop>) -> Result<Option<bool>, Stop> {
        self.space.budget().spend(30)?;
        if self.replayed == self.branch.answers.len() {
            let answer = ask(self)?;
            self.branch.answers.push(answer);
        }
        self.replayed += 1;
        Ok(self.branch.answers[self.replayed - 1])
    }

    /// The truth of a normalized condition, if it is the same throughout the region.
    fn settled(&mut self, condition: &Condition) -> Result<Option<bool>, Stop> {
        if let Some(truth) = condition.as_constant().or_else(|| self.branch.known.states(condition)) {
            return Ok(Some(truth));
        }
        let mut truth = self.space.test(condition, &self.branch.point)?;
        if !self.space.decides(&self.branch.region.and(condition)) {
            // The point is only near the region, so it may be on the wrong side.
            truth = !self.space.is_empty(&self.branch.region.and(condition))?;
        }
        let seen = if truth { condition.clone() } else { condition.negate() };
        let settled = self.space.implies(&self.branch.region, &seen)?;
        if settled {
            self.branch.known.add(&seen);
        }
        Ok(settled.then_some(truth))
    }

    /// Answers yes if that is possible, and leaves a branch for no if that is possible too.
    fn decide(&mut self, condition: &Condition) -> Result<bool, Stop> {
        let answer = self.recall(|path| {
            let condition = condition.normalized();
            if let Some(truth) = path.settled(&condition)? {
                return Ok(Some(truth));
            }
            let mut other = path.narrowed(&condition.negate())?;
            other.answers.push(Some(false));
            path.pending.push(other);
            path.branch = path.narrowed(&condition)?;
            Ok(Some(true))
        })?;
        Ok(answer == Some(true))
    }

    fn narrowed(&self, condition: &Condition) -> Result<Branch, Stop> {
        let mut branch = self.branch.clone();
        branch.region.add(condition);
        branch.known.add(condition);
        branch.splits.push((self.replayed, condition.clone()));
        if !self.space.test(condition, &branch.point)? {
            branch.point = self.space.find(&branch.region)?.unwrap_or(branch.point);
        }
        Ok(branch)
    }
}

pub(super) fn discriminant(poly: &Poly, var: Var) -> Option<Poly> {
    let [c, b, a] = <[Poly; 3]>::try_from(poly.coefficients_in(var)).ok()?;
    Some(b.pow(2) - (a * c).scale(&num::integer(4)))
}

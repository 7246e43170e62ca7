//! Conditions as a textbook writes them, each solved for one name.

use std::cmp::{Ordering, Reverse};

use num_traits::{One, Signed};

use super::{Region, Space, zero_of};
use crate::algebra::{Condition, Poly, Relation, Var};
use crate::num::Rational;
use crate::sort::Sort;

/// A condition solved for one name, or for a sum of actions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    pub subject: String,
    pub relation: Relation,
    pub bound: String,
}

impl std::fmt::Display for Clause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.subject, self.relation.symbol(), self.bound)
    }
}

impl Clause {
    /// The same with its sides swapped.
    fn reversed(&self) -> Clause {
        Clause { subject: self.bound.clone(), relation: self.relation.flip(), bound: self.subject.clone() }
    }

    /// This and a bound on the other side of the same subject, as one chain.
    fn chain(&self, other: &Clause) -> Option<String> {
        let is_lower = |clause: &Clause| matches!(clause.relation, Relation::Ge | Relation::Gt);
        let is_upper = |clause: &Clause| matches!(clause.relation, Relation::Le | Relation::Lt);
        let (low, high) = if is_lower(self) { (self, other) } else { (other, self) };
        (low.subject == high.subject && is_lower(low) && is_upper(high))
            .then(|| format!("{} {} {high}", low.bound, low.relation.flip().symbol()))
    }
}

/// The clauses, with a lower and an upper bound on one subject joined: `0 <= x < 1`.
pub fn chained(clauses: &[Clause]) -> Vec<String> {
    if let [first, second] = clauses
        && let Some(chain) = first.chain(&second.reversed()).or_else(|| first.reversed().chain(second))
    {
        return vec![chain];
    }
    let mut rest: Vec<&Clause> = clauses.iter().collect();
    let mut written = Vec::new();
    while !rest.is_empty() {
        let clause = rest.remove(0);
        let partner = rest.iter().position(|other| clause.chain(other).is_some());
        written.push(partner.and_then(|place| clause.chain(rest.remove(place))).unwrap_or_else(|| clause.to_string()));
    }
    written
}

impl Space {
    /// The conditions of a region: those on the symbols first.
    pub fn clauses(&self, region: &Region) -> Vec<Clause> {
        let space = self.read_on(region).unhurried();
        let solved = space.with_thresholds(region).ok().flatten();
        let region = solved.as_ref().unwrap_or(region);
        // Dividing by a slope relies on its sign, which must follow from conditions that are written as they are.
        let plain = region.filter(|condition| self.is_flat(&condition.poly));
        let write = |condition: &Condition| {
            let (place, clause) = space.clause(condition, &plain);
            (
                (
                    self.has_actions(&condition.poly),
                    !self.has_actions(&condition.poly) && !self.is_flat(&condition.poly),
                    place,
                ),
                clause,
            )
        };
        let mut clauses: Vec<_> = region.conditions().iter().map(write).collect();
        clauses.order_by_key(|(order, clause)| (*order, clause.relation.holds(Ordering::Less)));
        clauses.into_iter().map(|(_, clause)| clause).collect()
    }

    /// A region as a list of conditions, as in the `when` of JSON.
    pub fn when(&self, region: &Region) -> Vec<String> {
        self.clauses(region).iter().map(Clause::to_string).collect()
    }

    /// A condition solved for one name, and its place in a list.
    fn clause(&self, condition: &Condition, given: &Region) -> (Var, Clause) {
        let Condition { poly, relation } = condition;
        let oriented = |sign: Ordering| if sign.is_lt() { relation.flip() } else { *relation };
        let actions = self.actions_in(poly);
        let last = actions.last().copied().unwrap_or(0);
        for var in self.subjects(condition) {
            let slope = poly.leading_in(var);
            let is_known = |relation| {
                let claim = Condition::new(slope.clone(), relation);
                claim.as_constant().unwrap_or_else(|| self.implies(given, &claim) == Ok(true))
            };
            let sign = if is_known(Relation::Gt) || (*relation == relation.flip() && is_known(Relation::Ne)) {
                Ordering::Greater
            } else if is_known(Relation::Lt) {
                Ordering::Less
            } else {
                continue;
            };
            if let Some(bound) = zero_of(poly, var) {
                let clause =
                    Clause { subject: self.power_of(var, 1), relation: oriented(sign), bound: self.write(&bound) };
                return (var, clause);
            }
        }
        // Otherwise the actions go on the left, or failing that the positive terms.
        let mut left = Poly::from_terms(poly.terms().iter().filter(|(m, _)| self.monomial_degree(m) > 0).cloned());
        if left.is_zero() || self.action_degree(poly) > 1 || self.hides_actions(poly) {
            left = Poly::from_terms(poly.terms().iter().filter(|(_, c)| c.is_positive()).cloned());
        }
        let scale = left.content();
        let subject = left.scale(&scale.recip());
        let bound = (&left - poly).scale(&scale.recip());
        let relation = oriented(scale.cmp(&Rational::default()));
        (
            last + self.names().len() * usize::from(last > 0),
            Clause { subject: self.write(&subject.into()), relation, bound: self.write(&bound.into()) },
        )
    }

    /// The names for which a condition could be solved, best first. A sum of actions is better left as it is.
    pub(super) fn subjects(&self, Condition { poly, relation }: &Condition) -> Vec<Var> {
        let actions = self.actions_in(poly);
        let named = poly.variables().into_iter().filter(|&var| var < self.names().len());
        let mut vars: Vec<Var> = if actions.is_empty() { named.collect() } else { actions.clone() };
        let is_rising = |var: Var| poly.leading_in(var).leading_coefficient().is_positive();
        let allies = |var: Var, vars: &[Var]| vars.iter().filter(|&&other| is_rising(other) == is_rising(var)).count();
        if actions.len() > 1 && allies(actions[0], &actions) == actions.len() && *relation != Relation::Eq {
            return Vec::new();
        }
        let all = vars.clone();
        vars.retain(|&var| {
            poly.degree_in(var) == 1 && !self.hides(poly, var) && !self.has_actions(&poly.leading_in(var))
        });
        vars.order_by_key(|&var| {
            let slope = poly.leading_in(var);
            // The symbol with the largest coefficient is usually the one that the condition is about.
            let (weight, place) =
                if actions.is_empty() { (slope.content().abs(), var) } else { (Rational::one(), !var) };
            (slope.term_count(), slope.total_degree(), Reverse(weight), allies(var, &all), place)
        });
        vars
    }
}

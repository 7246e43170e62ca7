//! Sets cut out by polynomial conditions: deciding them, splitting them into cases, and writing them simply.

mod atoms;
mod clauses;
mod decide;
mod eliminate;
mod evaluate;
mod functions;
mod path;
mod powers;
mod print;
mod regimes;
mod space;
#[cfg(test)]
mod tests;
mod tidy;
mod tower;
mod union;
mod witness;

use std::cmp::Ordering;

use crate::algebra::{Condition, Poly, RatFn, Real, Relation, Var};

pub use atoms::Function;
pub use clauses::{Clause, chained};
pub use evaluate::{Domain, Evaluation};
pub use path::Path;
pub use space::Space;

/// A value for each named unknown of a [`Space`].
pub type Point = Vec<Real>;

/// The points at which some conditions all hold. The default is everything.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// Sorted, with primitive and distinct polynomials.
    conditions: Vec<Condition>,
    contradictory: bool,
}

/// What holds on a region.
#[derive(Debug, Clone)]
pub struct Case<T> {
    pub region: Region,
    pub value: T,
}

impl Region {
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// Whether two conditions plainly clash. [`Space::is_empty`] is the full test.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    pub fn is_everything(&self) -> bool {
        self.conditions.is_empty() && !self.contradictory
    }

    pub fn add(&mut self, condition: &Condition) {
        if let Some(truth) = condition.as_constant() {
            self.contradictory |= !truth;
            return;
        }
        self.insert(&condition.normalized());
    }

    fn insert(&mut self, condition: &Condition) {
        match self.position(&condition.poly) {
            Err(place) => self.conditions.insert(place, condition.clone()),
            Ok(place) => {
                let known = self.conditions[place].relation;
                match Relation::allowing(|sign| known.holds(sign) && condition.relation.holds(sign)) {
                    Some(both) => self.conditions[place].relation = both,
                    None => self.contradictory = true,
                }
            }
        }
    }

    pub fn and(&self, condition: &Condition) -> Region {
        let mut region = self.clone();
        region.add(condition);
        region
    }

    pub fn intersect(&self, other: &Region) -> Region {
        let mut region = self.clone();
        region.contradictory |= other.contradictory;
        other.conditions.iter().for_each(|condition| region.insert(condition));
        region
    }

    /// Keeps the conditions that pass the test.
    pub fn filter(&self, mut keep: impl FnMut(&Condition) -> bool) -> Region {
        Region { conditions: self.conditions.iter().filter(|c| keep(c)).cloned().collect(), ..*self }
    }

    pub fn mentions(&self, var: Var) -> bool {
        self.conditions.iter().any(|condition| condition.poly.contains(var))
    }

    pub fn equalities(&self) -> impl Iterator<Item = &Poly> {
        self.conditions.iter().filter(|c| c.relation == Relation::Eq).map(|c| &c.poly)
    }

    /// The region in terms of the other unknowns, where `var` is `value` and `value` is defined.
    pub fn substitute(&self, var: Var, value: &RatFn) -> Region {
        let mut region = self.filter(|condition| !condition.poly.contains(var));
        for condition in self.conditions.iter().filter(|condition| condition.poly.contains(var)) {
            region.add(&condition.substitute_fraction(var, value.numer(), value.denom()));
        }
        region
    }

    /// The region with two unknowns exchanged.
    pub fn swapped(&self, a: Var, b: Var) -> Region {
        let swap = |var| if var == a || var == b { a + b - var } else { var };
        let region: Region = self.conditions.iter().map(|c| Condition::new(c.poly.rename(swap), c.relation)).collect();
        Region { contradictory: self.contradictory, ..region }
    }

    fn without(&self, poly: &Poly) -> Region {
        self.filter(|condition| condition.poly != *poly)
    }

    fn position(&self, poly: &Poly) -> Result<usize, usize> {
        self.conditions.binary_search_by(|condition| condition.poly.cmp(poly))
    }

    /// The truth of a normalized condition, if one of the region's own settles it.
    fn states(&self, condition: &Condition) -> Option<bool> {
        let known = self.conditions[self.position(&condition.poly).ok()?].relation;
        let mut truths = SIGNS.into_iter().filter(|&sign| known.holds(sign)).map(|sign| condition.relation.holds(sign));
        let first = truths.next()?;
        truths.all(|truth| truth == first).then_some(first)
    }
}

impl FromIterator<Condition> for Region {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Region {
        let mut region = Region::default();
        conditions.into_iter().for_each(|condition| region.add(&condition));
        region
    }
}

const SIGNS: [Ordering; 3] = [Ordering::Greater, Ordering::Less, Ordering::Equal];

/// The condition `left relation right`, where both sides are defined.
pub fn compare(left: &RatFn, relation: Relation, right: &RatFn) -> Condition {
    let difference = left - right;
    match relation {
        Relation::Eq | Relation::Ne => Condition::new(difference.numer().clone(), relation),
        _ => Condition::new(difference.numer() * difference.denom(), relation),
    }
}

fn with_sign(poly: &Poly, sign: Ordering) -> Condition {
    let relation = match sign {
        Ordering::Less => Relation::Lt,
        Ordering::Equal => Relation::Eq,
        Ordering::Greater => Relation::Gt,
    };
    Condition::new(poly.clone(), relation)
}

/// The sign of a product.
pub fn product(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
}

/// The zero of a polynomial of degree one in `var`.
pub fn zero_of(poly: &Poly, var: Var) -> Option<RatFn> {
    let [constant, slope] = <[Poly; 2]>::try_from(poly.coefficients_in(var)).ok()?;
    RatFn::new(-constant, slope)
}

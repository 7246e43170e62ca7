//! Strict inequalities, decided by cylindrical algebraic coverings.
//!
//! Values are chosen one variable at a time. When a value cannot be extended, only the polynomials to blame are
//! projected, and they rule out a whole interval around it. The solutions form an open set, so single points never
//! matter and every value tried is rational.

use std::collections::BTreeSet;

use super::condition::sign;
use super::dense::IntPoly;
use super::projection::{Id, Projections, level, variable_order};
use super::sample::{complexity, sectors, simplest_between};
use super::{Condition, Real, Relation, Var};
use crate::limits::Stop;
use crate::num::Rational;
use crate::sort::Sort;

/// Why there is no solution: wherever `polys` keep their signs, the conditions in `core` conflict. If one of `polys`
/// vanishes at the values chosen, it means only that those values should be avoided.
#[derive(Clone, Default)]
struct Conflict {
    polys: BTreeSet<Id>,
    core: BTreeSet<usize>,
}

/// An open interval without solutions, between two neighbouring roots of the conflict's polynomials.
struct Excluded {
    conflict: Conflict,
    below: Vec<(Real, Id)>,
    above: Vec<(Real, Id)>,
}

impl Excluded {
    fn new(conflict: Conflict, roots: &[(Real, Id)], inside: &Rational) -> Excluded {
        let inside = Real::from(inside.clone());
        let (below, above) = roots.split_at(roots.partition_point(|(root, _)| *root < inside));
        Excluded { conflict, below: below.to_vec(), above: above.to_vec() }
    }

    fn low(&self) -> Option<&Real> {
        self.below.last().map(|(root, _)| root)
    }

    fn high(&self) -> Option<&Real> {
        self.above.first().map(|(root, _)| root)
    }
}

/// The roots over the values chosen so far, in rising order, or a polynomial that vanishes at those values.
type Roots = Result<Vec<(Real, Id)>, Id>;

struct Search<'a, 'b> {
    conditions: &'a [Condition],
    levels: Vec<usize>,
    order: Vec<Var>,
    values: Vec<Option<Rational>>,
    known: &'a mut Projections<'b>,
}

/// A value for each variable that occurs, or else the places of some conditions that cannot hold together.
pub type PointOrConflict = Result<Vec<Option<Rational>>, BTreeSet<usize>>;

/// Every condition must be strict and have a variable.
pub fn solve(conditions: &[Condition], variables: usize, known: &mut Projections) -> Result<PointOrConflict, Stop> {
    let order = variable_order(conditions);
    let levels = conditions.iter().map(|condition| level(&condition.poly, &order)).collect();
    let mut search = Search { conditions, levels, order, values: vec![None; variables], known };
    Ok(search.extend(0)?.map_or(Ok(search.values), |conflict| Err(conflict.core)))
}

impl Search<'_, '_> {
    /// Completes the values from this level on, or says why it cannot.
    fn extend(&mut self, level: usize) -> Result<Option<Conflict>, Stop> {
        let Some(&var) = self.order.get(level) else { return Ok(None) };
        let degenerate = |id| Ok(Some(Conflict { polys: BTreeSet::from([id]), core: BTreeSet::new() }));
        let mut excluded = Vec::new();
        let mut avoided = Vec::new();
        for index in 0..self.conditions.len() {
            if self.levels[index] != level {
                continue;
            }
            let Condition { poly, relation } = &self.conditions[index];
            let conflict = Conflict { polys: self.known.factors(poly)?.into_iter().collect(), core: [index].into() };
            let roots = match self.roots(&conflict.polys, var)? {
                Ok(roots) => roots,
                Err(id) => return degenerate(id),
            };
            avoided.extend(roots.iter().map(|(root, _)| root.clone()));
            if *relation != Relation::Ne {
                let line = poly.specialize(|v| self.values[v].as_ref());
                for (low, high) in sectors(&roots).filter(|(low, high)| low.zip(*high).is_none_or(|(a, b)| a.0 < b.0)) {
                    let inside = simplest_between(low.map(|end| &end.0), high.map(|end| &end.0));
                    if !relation.holds(sign(&line.specialize(|_| Some(&inside)).constant_term())) {
                        excluded.push(Excluded::new(conflict.clone(), &roots, &inside));
                    }
                }
            }
        }
        loop {
            self.known.budget.spend(200 * (1 + excluded.len() + avoided.len()) as u64)?;
            let (chain, gaps) = sweep(&mut excluded);
            let Some(value) = sample(&gaps, &mut avoided) else { return self.generalize(&chain, var).map(Some) };
            self.values[var] = Some(value.clone());
            let Some(conflict) = self.extend(level + 1)? else { return Ok(None) };
            self.values[var] = None;
            match self.roots(&conflict.polys, var)? {
                Err(id) => return degenerate(id),
                Ok(roots) if roots.iter().any(|(root, _)| root.as_rational() == Some(&value)) => {
                    avoided.extend(roots.into_iter().map(|(root, _)| root));
                }
                Ok(roots) => excluded.push(Excluded::new(conflict, &roots, &value)),
            }
        }
    }

    fn roots(&mut self, polys: &BTreeSet<Id>, var: Var) -> Result<Roots, Stop> {
        let mut roots = Vec::new();
        for &id in polys {
            let poly = &self.known[id];
            self.known.budget.spend(200 + 60 * poly.term_count() as u64)?;
            let line = poly.specialize(|v| self.values[v].as_ref());
            if line.is_zero() {
                let lead = self.known.factors(&poly.leading_in(var))?;
                let vanishes = |&id: &Id| self.known[id].specialize(|v| self.values[v].as_ref()).is_zero();
                return Ok(Err(lead.into_iter().find(vanishes).unwrap_or(id)));
            }
            let own = Real::roots_of(&IntPoly::from_poly(&line, var), self.known.budget)?;
            roots.extend(own.into_iter().map(|root| (root, id)));
        }
        roots.order();
        Ok(Ok(roots))
    }

    /// The polynomials in the earlier variables that keep each interval of the chain valid, and the chain unbroken.
    fn generalize(&mut self, chain: &[&Excluded], var: Var) -> Result<Conflict, Stop> {
        let mut conflict = Conflict::default();
        let mut pairs = BTreeSet::new();
        for (place, interval) in chain.iter().enumerate() {
            conflict.core.extend(&interval.conflict.core);
            for &id in &interval.conflict.polys {
                if self.known[id].contains(var) {
                    pairs.insert((id, id));
                } else {
                    conflict.polys.insert(id);
                }
            }
            if let Some(&(_, low)) = interval.below.last() {
                pairs.extend(interval.below.iter().map(|&(_, id)| (low, id)));
            }
            if let Some(&(_, high)) = interval.above.first() {
                let next = chain.get(place + 1).and_then(|next| next.below.last());
                pairs.extend(interval.above.iter().chain(next).map(|&(_, id)| (high, id)));
            }
        }
        for (a, b) in pairs {
            conflict.polys.extend(self.known.crossings(a, b, var)?);
        }
        Ok(conflict)
    }
}

type Gap<'a> = (Option<&'a Real>, Option<&'a Real>);

/// A short chain of the intervals that covers as much as they all do, and the gaps that it leaves.
fn sweep(excluded: &mut [Excluded]) -> (Vec<&Excluded>, Vec<Gap<'_>>) {
    excluded.order_by(|a, b| a.low().cmp(&b.low()));
    let mut chain = Vec::new();
    let mut gaps = Vec::new();
    let mut rest = &*excluded;
    // All is dealt with up to here; `None` is minus infinity.
    let mut reached = None;
    while let Some(first) = rest.first() {
        if first.low() > reached {
            gaps.push((reached, first.low()));
            reached = first.low();
        }
        let (touching, later) = rest.split_at(rest.partition_point(|interval| interval.low() <= reached));
        let longest = touching.iter().max_by_key(|interval| (interval.high().is_none(), interval.high()));
        if let Some(longest) = longest.filter(|interval| interval.high().is_none() || interval.high() > reached) {
            chain.push(longest);
            reached = longest.high();
            if reached.is_none() {
                return (chain, gaps);
            }
        }
        rest = later;
    }
    gaps.push((reached, None));
    (chain, gaps)
}

/// The simplest number in a gap that is not to be avoided.
fn sample(gaps: &[Gap], avoided: &mut Vec<Real>) -> Option<Rational> {
    avoided.order();
    avoided.dedup();
    let within = |&(low, high): &Gap| {
        let inside: Vec<_> = avoided.iter().filter(|&x| Some(x) > low && high.is_none_or(|high| x < high)).collect();
        sectors(&inside).map(|(a, b)| simplest_between(a.copied().or(low), b.copied().or(high))).collect::<Vec<_>>()
    };
    gaps.iter().flat_map(within).min_by_key(complexity)
}

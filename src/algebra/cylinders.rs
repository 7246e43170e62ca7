//! Cylindrical algebraic decomposition with Lazard's projection, for equations that no substitution removes.

use std::collections::{BTreeMap, BTreeSet};

use super::dense::IntPoly;
use super::evaluate::all_hold;
use super::poly::{exponent, with_exponent};
use super::projection::{Projections, level, variable_order};
use super::sample::{complexity, sectors, simplest_between};
use super::{Condition, Monomial, Poly, Real, Relation, Var};
use crate::limits::{Budget, Stop};
use crate::sort::Sort;

/// What becomes known once one more variable has a value.
struct Level<'a> {
    polys: Vec<Poly>,
    conditions: Vec<&'a Condition>,
}

/// A point that meets the conditions, each of which must have a variable.
pub fn solve(conditions: &[Condition], variables: usize, known: &mut Projections) -> Result<Option<Vec<Real>>, Stop> {
    let order = variable_order(conditions);
    let mut pending = BTreeSet::new();
    for condition in conditions {
        pending.extend(known.factors(&condition.poly)?);
    }
    let mut levels = Vec::new();
    for (place, &var) in order.iter().enumerate().rev() {
        let own: Vec<_> = pending.extract_if(.., |&id| known[id].contains(var)).collect();
        for (index, &id) in own.iter().enumerate().filter(|_| place > 0) {
            let trailing = known[id].coefficients_in(var).swap_remove(0);
            pending.extend(known.factors(&trailing)?);
            for &other in &own[..=index] {
                pending.extend(known.crossings(id, other, var)?);
            }
        }
        let conditions = conditions.iter().filter(|condition| level(&condition.poly, &order) == place).collect();
        levels.push(Level { polys: own.into_iter().map(|id| known[id].clone()).collect(), conditions });
    }
    levels.reverse();
    lift(&levels, &order, 0, &vec![Real::from(0); variables], known.budget)
}

fn lift(
    levels: &[Level],
    order: &[Var],
    depth: usize,
    point: &[Real],
    budget: &Budget,
) -> Result<Option<Vec<Real>>, Stop> {
    let Some(level) = levels.get(depth) else { return Ok(Some(point.to_vec())) };
    let (chosen, var) = (&order[..depth], order[depth]);
    let mut point = Real::unify(point, budget)?;
    for value in samples(level, chosen, var, &point, budget)? {
        point[var] = value;
        if all_hold(level.conditions.iter().copied(), &point, budget)?
            && let Some(found) = lift(levels, order, depth + 1, &point, budget)?
        {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// A value from each cell above the point that could hold a solution, simplest first.
fn samples(level: &Level, chosen: &[Var], var: Var, point: &[Real], budget: &Budget) -> Result<Vec<Real>, Stop> {
    for equation in level.conditions.iter().filter(|condition| condition.relation == Relation::Eq) {
        if !vanishes(&equation.poly, chosen, point, budget)? {
            return roots_above(&equation.poly, var, point, budget);
        }
    }
    let mut roots = Vec::new();
    for poly in &level.polys {
        // Lazard's evaluation: where a polynomial vanishes identically, its first surviving derivative stands in.
        let mut poly = poly.clone();
        for count in 1..=chosen.len() {
            while vanishes(&poly, &chosen[..count], point, budget)? {
                poly = poly.derivative(chosen[count - 1]);
            }
        }
        roots.extend(roots_above(&poly, var, point, budget)?);
    }
    roots.order();
    roots.dedup();
    let mut samples: Vec<Real> = sectors(&roots).map(|(low, high)| simplest_between(low, high).into()).collect();
    samples.extend(roots);
    samples.order_by_key(|x| (x.degree(), x.as_rational().map(complexity)));
    Ok(samples)
}

/// Whether nothing is left once the `chosen` variables take their values.
fn vanishes(poly: &Poly, chosen: &[Var], point: &[Real], budget: &Budget) -> Result<bool, Stop> {
    let mut coefficients: BTreeMap<Monomial, Vec<_>> = BTreeMap::new();
    for (monomial, c) in poly.terms() {
        let free = chosen.iter().fold(monomial.clone(), |rest, &var| with_exponent(&rest, var, 0));
        let fixed = monomial.iter().enumerate().map(|(var, power)| power - exponent(&free, var)).collect();
        coefficients.entry(free).or_default().push((fixed, c.clone()));
    }
    let zero = |terms| Condition::new(Poly::from_terms(terms), Relation::Eq);
    all_hold(&coefficients.into_values().map(zero).collect::<Vec<_>>(), point, budget)
}

/// The roots in `var` above a point whose coordinates share a field, and rarely some that belong to its conjugates.
fn roots_above(poly: &Poly, var: Var, point: &[Real], budget: &Budget) -> Result<Vec<Real>, Stop> {
    let values = poly.coefficients_in(var).iter().map(|c| c.at(point, budget)).collect::<Result<Vec<_>, _>>()?;
    let Some(field) = Real::common_field(&values, budget)? else {
        return Real::roots(&values.iter().filter_map(Real::as_rational).cloned().collect::<Vec<_>>(), budget);
    };
    let coefficients = values.iter().map(|x| Ok(x.element_of(&field, budget)?.to_poly(0)));
    let lifted = Poly::from_coefficients(1, &coefficients.collect::<Result<Vec<_>, Stop>>()?);
    let norm = lifted.primitive().resultant(&field.minimal.to_poly(0), 0, budget)?;
    let mut roots = Real::roots_of(&IntPoly::from_poly(&norm, 1), budget)?;
    let mut point = point.to_vec();
    roots.retain(|root| {
        point[var] = root.clone();
        poly.evident_sign(&point).is_none()
    });
    Ok(roots)
}

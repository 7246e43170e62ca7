//! Removing an unknown from a region.

use std::cmp::Ordering;

use super::{Path, Region, Space, compare, zero_of};
use crate::algebra::{Condition, RatFn, Relation, Var};
use crate::limits::Stop;

/// What one condition says of an unknown: that it stands in `relation` to `value`.
pub struct Limit {
    pub relation: Relation,
    pub value: RatFn,
}

impl Path<'_> {
    /// The limits that a region puts on `var`, in which it must be linear, or `None` if another of its conditions
    /// fails here.
    pub fn limits(&mut self, region: &Region, var: Var) -> Result<Option<Vec<Limit>>, Stop> {
        let (bounds, others): (Vec<_>, Vec<_>) = region.conditions().iter().partition(|c| c.poly.contains(var));
        if region.is_contradictory() || !self.satisfies_all(others)? {
            return Ok(None);
        }
        let mut limits = Vec::new();
        for Condition { poly, relation } in bounds {
            match (self.poly_sign(&poly.leading_in(var))?, zero_of(poly, var)) {
                (Ordering::Greater, Some(value)) => limits.push(Limit { relation: *relation, value }),
                (Ordering::Less, Some(value)) => limits.push(Limit { relation: relation.flip(), value }),
                _ if self.satisfies(&Condition::new(poly.coefficients_in(var).swap_remove(0), *relation))? => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(limits))
    }
}

impl Space {
    /// The same set as regions in which `var` has no `!=` condition, or `None` if it cannot be made linear in `var`.
    pub fn linear_in(&self, region: &Region, var: Var) -> Result<Option<Vec<Region>>, Stop> {
        let is_simple = |c: &Condition| {
            c.poly.degree_in(var) < 1 + usize::from(c.relation != Relation::Ne) && !self.hides(&c.poly, var)
        };
        let compound = region.filter(|condition| !is_simple(condition));
        if compound.conditions().is_empty() {
            return Ok(Some(vec![region.clone()]));
        }
        let mut space = self.clone();
        // Solving for `var` at any price brings in roots of the other actions, so it is the second resort.
        for focus in [None, Some(var)] {
            space.focus = focus;
            let parts = space.select(&region.filter(is_simple), |path| path.satisfies_all(compound.conditions()))?;
            if parts.iter().flat_map(Region::conditions).all(is_simple) {
                return Ok(Some(parts));
            }
        }
        Ok(None)
    }

    /// Where some value of `var` puts a point in the region, or `None` if the region is not linear in `var`.
    /// The context must not mention `var`.
    pub fn project(&self, region: &Region, var: Var) -> Result<Option<Vec<Region>>, Stop> {
        let Some(parts) = self.linear_in(region, var)? else { return Ok(None) };
        let mut projection = Vec::new();
        for part in parts {
            projection.extend(self.select(&part.filter(|c| !c.poly.contains(var)), |path| {
                let Some(limits) = path.limits(&part, var)? else { return Ok(false) };
                let lower = limits.iter().filter(|limit| !limit.relation.holds(Ordering::Less));
                let upper = limits.iter().filter(|limit| !limit.relation.holds(Ordering::Greater));
                let gaps = lower.flat_map(|low| {
                    upper.clone().map(move |high| {
                        let strict = low.relation.is_strict() || high.relation.is_strict();
                        compare(&low.value, if strict { Relation::Lt } else { Relation::Le }, &high.value)
                    })
                });
                path.satisfies_all(&gaps.collect::<Vec<_>>())
            })?);
        }
        Ok(Some(projection))
    }

    /// The values of the symbols at which the union has a point, unless it is too curved to tell.
    pub fn symbol_values(&self, union: &[Region]) -> Result<Option<Vec<Region>>, Stop> {
        let mut union = union.to_vec();
        for var in (self.symbol_count()..self.names().len()).rev() {
            let projections: Option<Vec<_>> =
                union.iter().map(|region| self.project(region, var)).collect::<Result<_, _>>()?;
            let Some(projections) = projections else { return Ok(None) };
            union = projections.concat();
        }
        Ok(Some(union))
    }
}

//! Unions of regions in the actions.

use super::too_curved;
use crate::algebra::Var;
use crate::diagnostic::Result;
use crate::limits::Stop;
use crate::region::{Region, Space};

/// Where some values of the unknowns put a point in the union.
pub fn project(space: &Space, union: &[Region], unknowns: &[Var]) -> Result<Vec<Region>> {
    let mut union = union.to_vec();
    for &var in unknowns.iter().rev() {
        for region in std::mem::take(&mut union) {
            union.extend(space.project(&region, var)?.ok_or_else(too_curved)?);
        }
    }
    Ok(union)
}

/// The intersection of two unions. Some of its parts may be empty.
pub fn meet(space: &Space, first: &[Region], second: &[Region]) -> Result<Vec<Region>, Stop> {
    let mut parts = Vec::new();
    for region in first.iter().flat_map(|a| second.iter().map(|b| a.intersect(b))) {
        space.budget().spend(100)?;
        if !region.is_contradictory() && space.may_have_point(&region)? {
            parts.push(region);
        }
    }
    Ok(parts)
}

/// The parts of a union that meet none of the others.
pub fn without(space: &Space, union: &[Region], others: &[Region]) -> Result<Vec<Region>> {
    Ok(union.iter().map(|region| space.subtract(region, others)).collect::<Result<Vec<_>, _>>()?.concat())
}

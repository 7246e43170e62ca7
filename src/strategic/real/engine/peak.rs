//! The least upper bound of a function of several unknowns.

use super::{Best, maximize, meet, project};
use crate::algebra::{RatFn, Var};
use crate::diagnostic::Result;
use crate::region::{Case, Region, Space};

#[derive(Debug, Clone)]
pub struct Peak {
    /// The bound, by cases of the other unknowns, where there is one.
    pub values: Vec<Case<RatFn>>,
    pub unbounded: Vec<Region>,
    /// The points that reach the bound.
    pub best: Vec<Region>,
}

impl Peak {
    /// The cases in which no point is best, each with the bound if there is one.
    pub fn unreached(&self, space: &Space, unknowns: &[Var]) -> Result<Vec<Case<Option<RatFn>>>> {
        let reached = project(space, &self.best, unknowns)?;
        let unbounded = space.simplify(self.unbounded.clone())?;
        let mut cases: Vec<_> = unbounded.into_iter().map(|region| Case { region, value: None }).collect();
        for Case { region, value } in space.merge_formulas(self.values.clone())? {
            let parts = space.subtract(&region, &reached)?;
            cases.extend(parts.into_iter().map(|region| Case { region, value: Some(value.clone()) }));
        }
        Ok(cases)
    }
}

/// Maximises over one unknown at a time. A point is best when each unknown is so given the earlier ones.
pub fn supremum(space: &Space, function: Vec<Case<RatFn>>, unknowns: &[Var]) -> Result<Peak> {
    let mut peak = Peak { values: function, unbounded: Vec::new(), best: vec![Region::default()] };
    for &var in unknowns.iter().rev() {
        peak.unbounded = project(space, &peak.unbounded, &[var])?;
        let function = std::mem::take(&mut peak.values);
        let mut slices = Vec::new();
        for Case { region, value } in maximize(space, &Region::default(), &function, var)? {
            let parts =
                if peak.unbounded.is_empty() { vec![region] } else { space.subtract(&region, &peak.unbounded)? };
            for region in parts {
                slices.extend(value.set().iter().map(|part| region.intersect(&part.around(&RatFn::var(var)))));
                peak.values.extend(value.value().map(|top| Case { region: region.clone(), value: top.clone() }));
                peak.unbounded.extend(matches!(value, Best::Unbounded(_)).then_some(region));
            }
        }
        peak.best = meet(space, &peak.best, &slices)?;
        if var != unknowns[0] {
            peak.values = space.merge(peak.values, |a, b| (a == b).then(Region::default))?;
        }
    }
    Ok(peak)
}

//! The real roots of polynomials, as formulas or as numbers.

use std::cmp::Ordering::{Equal, Greater, Less};

use crate::algebra::{self, Condition, Poly, RatFn, Real, Solutions, Var};
use crate::limits::Stop;
use crate::num;
use crate::region::{Path, Region, Space};

pub struct Root {
    pub value: RatFn,
    /// Whether the sign changes there.
    pub crosses: bool,
}

/// The roots of a quadratic or of `a*x^k + b`, unless it is neither. The leading coefficient is not zero here.
pub fn explicit_roots(path: &mut Path, poly: &Poly, var: Var) -> Result<Option<Vec<Root>>, Stop> {
    let coefficients = poly.coefficients_in(var);
    let degree = coefficients.len() - 1;
    let monic =
        |k: usize| RatFn::new(coefficients[k].clone(), coefficients[degree].clone()).unwrap_or_else(RatFn::zero);
    let crossing = |value| Root { value, crosses: true };
    // Each case is written as (x - centre)^degree = level.
    let (centre, level) = match degree {
        1 => return Ok(Some(vec![crossing(-monic(0))])),
        2 => {
            let centre = monic(1).scale(&num::ratio(-1, 2));
            let level = path.space().reduced(&(centre.pow(2) - monic(0)));
            (centre, level)
        }
        _ if coefficients[1..degree].iter().all(Poly::is_zero) => (RatFn::zero(), -monic(0)),
        _ => return Ok(None),
    };
    let is_odd = degree % 2 == 1;
    let index = RatFn::from(num::ratio(1, degree));
    Ok(Some(match path.sign(&level)? {
        Equal => vec![Root { value: centre, crosses: is_odd }],
        Less if is_odd => vec![crossing(-path.power(&-level, &index)?)],
        Less => Vec::new(),
        Greater if is_odd => vec![crossing(path.power(&level, &index)?)],
        Greater => {
            let spread = if degree == 2 { path.sqrt(&level)? } else { path.power(&level, &index)? };
            vec![crossing(&centre - &spread), crossing(centre + spread)]
        }
    }))
}

/// Every point of a region in `unknowns`, if they are finitely many and its coefficients are algebraic numbers.
pub fn numeric_roots(space: &Space, region: &Region, unknowns: &[Var]) -> Result<Option<Vec<Vec<Real>>>, Stop> {
    if !region.conditions().iter().all(|condition| is_numeric(space, &condition.poly, unknowns)) {
        return Ok(None);
    }
    let region = space.with_definitions(region)?;
    let mut used = unknowns.to_vec();
    for var in region.conditions().iter().flat_map(|condition| condition.poly.variables()) {
        used.extend((!used.contains(&var)).then_some(var));
    }
    let place = |var| used.iter().position(|&other| other == var).unwrap_or(0);
    let packed = region.conditions().iter().map(|c| Condition::new(c.poly.rename(place), c.relation)).collect();
    let mut found = Solutions::default();
    algebra::solve(packed, used.len(), &mut found, space.budget())?;
    found.points.iter_mut().for_each(|point| point.truncate(unknowns.len()));
    Ok((found.families.is_empty() && !found.incomplete).then_some(found.points))
}

/// Whether a polynomial holds nothing but these unknowns and algebraic numbers.
pub fn is_numeric(space: &Space, poly: &Poly, unknowns: &[Var]) -> bool {
    poly.variables().into_iter().all(|var| unknowns.contains(&var) || space.number(&RatFn::var(var)).is_some())
}

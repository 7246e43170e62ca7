//! Points that are certain to lie in a region, even if it has inexact atoms.
//!
//! A coordinate such as log(2) is no algebraic number. The point then holds a stand-in for it, and the space remembers
//! the formula, which [`Space::coordinate`] and [`Space::show`] give back.

use std::cmp::Ordering;

use super::{Case, Path, Point, Region, Space};
use crate::algebra::{Condition, RatFn, Real, Var};
use crate::limits::Stop;

impl Space {
    /// A point of the region. `None` if there is none, or if none can be confirmed.
    pub fn witness(&self, region: &Region) -> Result<Option<Point>, Stop> {
        if self.decides(region) { self.find(region) } else { self.simple_point(region) }
    }

    /// The point of the region that shares the free coordinates of `near`, if there surely is one.
    pub(super) fn confirmed(&self, region: &Region, near: &[Real]) -> Result<Option<Point>, Stop> {
        let whole = region.intersect(self.context());
        for part in self.tidy(region)? {
            let mut values = self.coordinates(near);
            for (var, value) in self.solved(&part) {
                let Some(value) = self.exactly_at(&value, near)? else { continue };
                values[var].1 = value;
            }
            let is_inside = self.settle(|path| {
                for Condition { poly, relation } in whole.conditions() {
                    match path.compose(&poly.clone().into(), &values)? {
                        Some(value) if path.holds(&value, *relation)? => {}
                        _ => return Ok(false),
                    }
                }
                Ok(true)
            })?;
            if is_inside == Some(true) {
                return Ok(values.iter().map(|(_, value)| self.standing_for(value)).collect());
            }
        }
        Ok(None)
    }

    /// The value of a formula at a point, as a formula without named unknowns.
    pub fn exactly_at(&self, value: &RatFn, point: &[Real]) -> Result<Option<RatFn>, Stop> {
        let values = self.coordinates(point);
        Ok(self.settle(|path| path.compose(value, &values))?.flatten())
    }

    /// The sign of a formula without named unknowns, if it can be proved.
    pub fn sure_sign(&self, constant: &RatFn) -> Result<Option<Ordering>, Stop> {
        self.settle(|path| path.sign(constant))
    }

    /// A coordinate of a point, written exactly.
    pub fn show(&self, number: &Real) -> String {
        self.formula_for(number).map_or_else(|| number.to_string(), |value| self.formula(&value))
    }

    /// The number that stands in a point for a formula without named unknowns.
    pub fn standing_for(&self, constant: &RatFn) -> Option<Real> {
        let number = self.estimate(constant)?;
        if self.number(constant).is_none() {
            self.memory().stand_ins.push((number.clone(), constant.clone()));
        }
        Some(number)
    }

    /// A coordinate of a point, as a formula.
    pub fn coordinate(&self, number: &Real) -> Option<RatFn> {
        self.formula_for(number).or_else(|| self.express(number).map(RatFn::from))
    }

    fn formula_for(&self, number: &Real) -> Option<RatFn> {
        self.memory().stand_ins.iter().find(|known| known.0 == *number).map(|known| known.1.clone())
    }

    fn coordinates(&self, point: &[Real]) -> Vec<(Var, RatFn)> {
        point.iter().map(|number| self.coordinate(number).unwrap_or_else(RatFn::zero)).enumerate().collect()
    }

    /// The result of a computation on constants, unless one of its questions stays open.
    fn settle<T>(&self, compute: impl FnMut(&mut Path) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let cases = self.with_context(Region::default()).explore(&Region::default(), compute)?;
        Ok(<[_; 1]>::try_from(cases).ok().map(|[Case { value, .. }]| value))
    }
}

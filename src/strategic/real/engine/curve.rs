//! The peaks of a smooth function on an interval, from the signs of its slope.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::limit::{Limit, limit};
use super::signs::Axis;
use super::{Best, Bound, Interval, too_curved};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::{ErrorKind, Result};
use crate::region::{Path, Space};

pub struct Curve {
    value: RatFn,
    slope: RatFn,
    var: Var,
}

#[derive(Default)]
pub struct Relief {
    pub peaks: Vec<Best>,
    /// The ends from which the function rises inwards.
    pub troughs: Vec<Ordering>,
}

impl Curve {
    pub fn new(space: &Space, value: RatFn, var: Var) -> Curve {
        Curve { slope: space.derivative(&value, var), value, var }
    }

    /// With `allow_implicit`, a peak without a formula has the function for its value, and lies inside its set.
    pub fn relief(&self, path: &mut Path, axis: Axis, allow_implicit: bool) -> Result<Relief> {
        let mut relief = Relief::default();
        if let Some(point) = axis.interval.as_point() {
            relief.peaks.push(self.attained(path, point)?);
            return Ok(relief);
        }
        let signs = match axis.signs(path, &self.slope) {
            Err(error) if allow_implicit && error.kind() == ErrorKind::Unsupported => {
                if !self.has_one_inner_peak(path, axis)? {
                    return Err(error);
                }
                let peak = Best::Attained { value: self.value.clone(), set: vec![axis.interval.interior()] };
                return Ok(Relief { peaks: vec![peak], troughs: vec![Less, Greater] });
            }
            signs => signs?,
        };
        if signs.signs == [Equal] {
            let level = path.substitute(&self.value, self.var, &axis.interval.middle())?.ok_or_else(too_curved)?;
            relief.peaks.push(Best::Attained { value: level, set: vec![axis.interval.clone()] });
            return Ok(relief);
        }
        if signs.signs.contains(&Equal) {
            return Err(too_curved());
        }
        for (cut, before) in signs.cuts.iter().zip(&signs.signs) {
            if before.is_gt() {
                relief.peaks.push(self.attained(path, cut)?);
            }
        }
        for (side, sign) in [(Less, signs.signs[0]), (Greater, signs.signs[signs.cuts.len()])] {
            if sign == side {
                relief.peaks.push(self.towards(path, axis.interval.end(side), side)?);
            } else {
                relief.troughs.push(side);
            }
        }
        Ok(relief)
    }

    fn has_one_inner_peak(&self, path: &mut Path, axis: Axis) -> Result<bool> {
        let curvature = path.space().derivative(&self.slope, self.var);
        Ok(axis.of_quotient(path, &curvature)?.signs == [Less]
            && axis.sign_towards(path, &self.slope, Less)?.is_gt()
            && axis.sign_towards(path, &self.slope, Greater)?.is_lt())
    }

    /// The limit at an end, if it is finite and can be found.
    pub fn level(&self, path: &mut Path, interval: &Interval, side: Ordering) -> Result<Option<RatFn>> {
        match limit(path, &self.value, self.var, interval.end(side), side) {
            Ok(Limit::Finite(value)) => Ok(Some(value)),
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(None),
        }
    }

    /// Whether `point` lies in the interval, and a small step from it gains.
    pub fn rises_from(&self, path: &mut Path, interval: &Interval, point: &RatFn) -> Result<bool> {
        if interval.as_point().is_some() || !interval.holds(path, point)? {
            return Ok(false);
        }
        let Some(slope) = path.substitute(&self.slope, self.var, point)? else { return Ok(false) };
        for (side, uphill) in [(Less, Relation::Lt), (Greater, Relation::Gt)] {
            let has_room =
                interval.end(side).as_ref().map_or(Ok(true), |end| path.holds(&(&end.value - point), uphill))?;
            if has_room && path.holds(&slope, uphill)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn attained(&self, path: &mut Path, point: &RatFn) -> Result<Best> {
        let value = path.substitute(&self.value, self.var, point)?.ok_or_else(too_curved)?;
        Ok(Best::Attained { value, set: vec![Interval::point(point.clone())] })
    }

    fn towards(&self, path: &mut Path, end: &Option<Bound>, side: Ordering) -> Result<Best> {
        if let Some(Bound { value, closed: true }) = end {
            return self.attained(path, value);
        }
        Ok(match (limit(path, &self.value, self.var, end, side)?, end) {
            (Limit::Infinite(_), _) => Best::Unbounded(side),
            (Limit::Finite(value), Some(end)) => {
                Best::Approached { value, point: end.value.clone(), from: side.reverse() }
            }
            (Limit::Finite(value), None) => Best::Asymptote { value, side },
        })
    }
}

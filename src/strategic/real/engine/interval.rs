//! Intervals whose ends are formulas.

use std::cmp::Ordering;

use super::Bound;
use crate::algebra::{RatFn, Relation, Var};
use crate::limits::Stop;
use crate::num;
use crate::region::{Path, Region, compare};

/// A non-empty interval, perhaps a single point. A missing end is infinite.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Interval {
    pub low: Option<Bound>,
    pub high: Option<Bound>,
}

impl Interval {
    pub fn point(value: RatFn) -> Interval {
        let end = Some(Bound { value, closed: true });
        Interval { low: end.clone(), high: end }
    }

    pub fn as_point(&self) -> Option<&RatFn> {
        self.low.as_ref().filter(|_| self.low == self.high).map(|end| &end.value)
    }

    pub fn ends(&self) -> impl Iterator<Item = &RatFn> {
        self.low.iter().chain(&self.high).map(|end| &end.value)
    }

    pub fn map(&self, change: impl Fn(&RatFn) -> RatFn) -> Interval {
        let end = |end: &Option<Bound>| end.as_ref().map(|end| Bound { value: change(&end.value), closed: end.closed });
        Interval { low: end(&self.low), high: end(&self.high) }
    }

    /// The lower (`Less`) or the upper end.
    pub fn end(&self, side: Ordering) -> &Option<Bound> {
        if side.is_lt() { &self.low } else { &self.high }
    }

    pub fn interior(&self) -> Interval {
        let open = |end: &Option<Bound>| end.clone().map(|end| Bound { closed: false, ..end });
        Interval { low: open(&self.low), high: open(&self.high) }
    }

    /// Some point between the ends.
    pub fn middle(&self) -> RatFn {
        match (&self.low, &self.high) {
            (Some(low), Some(high)) => (&low.value + &high.value).scale(&num::ratio(1, 2)),
            (Some(low), None) => &low.value + &RatFn::one(),
            (None, Some(high)) => &high.value - &RatFn::one(),
            (None, None) => RatFn::zero(),
        }
    }

    pub fn holds(&self, path: &mut Path, value: &RatFn) -> Result<bool, Stop> {
        if let Some(point) = self.as_point() {
            return path.holds(&(value - point), Relation::Eq);
        }
        Ok(self.low.as_ref().map_or(Ok(true), |low| path.holds(&(&low.value - value), before(low.closed)))?
            && self.high.as_ref().map_or(Ok(true), |high| path.holds(&(value - &high.value), before(high.closed)))?)
    }

    /// Which ends there are, and whether each is closed.
    pub fn shape(&self) -> [Option<bool>; 2] {
        [&self.low, &self.high].map(|end| end.as_ref().map(|end| end.closed))
    }

    /// Where `value` lies in the interval.
    pub fn around(&self, value: &RatFn) -> Region {
        if let Some(point) = self.as_point() {
            return [compare(value, Relation::Eq, point)].into_iter().collect();
        }
        let above = self.low.iter().map(|low| compare(&low.value, before(low.closed), value));
        above.chain(self.high.iter().map(|high| compare(value, before(high.closed), &high.value))).collect()
    }

    /// Where there is room between the ends.
    pub fn existence(&self) -> Region {
        let ends = self.low.iter().zip(&self.high);
        ends.map(|(low, high)| compare(&low.value, before(low.closed && high.closed), &high.value)).collect()
    }

    /// The values of `var` that put a point in `region`, if there are any.
    pub fn across(path: &mut Path, region: &Region, var: Var) -> Result<Option<Interval>, Stop> {
        let Some(limits) = path.limits(region, var)? else { return Ok(None) };
        if let Some(fixed) = limits.iter().find(|limit| limit.relation == Relation::Eq) {
            for limit in &limits {
                if !path.holds(&(&fixed.value - &limit.value), limit.relation)? {
                    return Ok(None);
                }
            }
            return Ok(Some(Interval::point(fixed.value.clone())));
        }
        let mut interval = Interval::default();
        for limit in limits {
            let side = if limit.relation.holds(Ordering::Greater) { Ordering::Less } else { Ordering::Greater };
            let end = if side.is_lt() { &mut interval.low } else { &mut interval.high };
            let bound = Some(Bound { value: limit.value, closed: !limit.relation.is_strict() });
            if reaches(path, end, &bound, side)? {
                *end = bound;
            }
        }
        if let (Some(low), Some(high)) = (&interval.low, &interval.high)
            && !path.holds(&(&low.value - &high.value), before(low.closed && high.closed))?
        {
            return Ok(None);
        }
        Ok(Some(interval))
    }

    /// The same set as separate intervals, in rising order.
    pub fn unite(path: &mut Path, intervals: Vec<Interval>) -> Result<Vec<Interval>, Stop> {
        let mut united: Vec<Interval> = Vec::new();
        for mut interval in intervals {
            let mut place = 0;
            while let Some(other) = united.get(place) {
                if other.precedes(path, &interval)? {
                    place += 1;
                } else if interval.precedes(path, other)? {
                    break;
                } else {
                    let other = united.remove(place);
                    if reaches(path, &other.low, &interval.low, Ordering::Less)? {
                        interval.low = other.low;
                    }
                    if reaches(path, &other.high, &interval.high, Ordering::Greater)? {
                        interval.high = other.high;
                    }
                }
            }
            united.insert(place, interval);
        }
        for interval in &mut united {
            if let (Some(low), Some(high)) = (&interval.low, &interval.high)
                && path.holds(&(&low.value - &high.value), Relation::Ge)?
            {
                *interval = Interval::point(low.value.clone());
            }
        }
        Ok(united)
    }

    /// Whether this lies below `other`, with something between them.
    fn precedes(&self, path: &mut Path, other: &Interval) -> Result<bool, Stop> {
        let (Some(high), Some(low)) = (&self.high, &other.low) else { return Ok(false) };
        path.holds(&(&high.value - &low.value), before(!high.closed && !low.closed))
    }
}

pub(super) fn before(or_equal: bool) -> Relation {
    if or_equal { Relation::Le } else { Relation::Lt }
}

/// Whether the end `a` takes in all that `b` does, on the lower (`Less`) or the upper side.
fn reaches(path: &mut Path, a: &Option<Bound>, b: &Option<Bound>, side: Ordering) -> Result<bool, Stop> {
    let (Some(a), Some(b)) = (a, b) else { return Ok(a.is_none()) };
    let relation = before(a.closed || !b.closed);
    path.holds(&(&a.value - &b.value), if side.is_lt() { relation } else { relation.flip() })
}

//! The greatest value of a piecewise quadratic in one unknown, by cases of the others.

use std::cmp::Ordering;

use super::interval::before;
use super::{Bound, Interval};
use crate::algebra::{RatFn, Var};
use crate::diagnostic::{Error, Result};
use crate::limits::Stop;
use crate::region::{Case, Path, Region, Space};
use crate::sort::Sort;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Best {
    /// No value of the unknown is allowed.
    Nothing,
    /// The function grows without bound, upwards (`Greater`) or downwards along the axis.
    Unbounded(Ordering),
    Attained {
        value: RatFn,
        set: Vec<Interval>,
    },
    /// The function tends to `value` as the unknown nears `point` from below (`Less`) or above, and never reaches it.
    Approached {
        value: RatFn,
        point: RatFn,
        from: Ordering,
    },
}

impl Best {
    /// The least upper bound, if there is one.
    pub fn value(&self) -> Option<&RatFn> {
        match self {
            Best::Attained { value, .. } | Best::Approached { value, .. } => Some(value),
            Best::Nothing | Best::Unbounded(_) => None,
        }
    }

    /// Where the maximum is reached.
    pub fn set(&self) -> &[Interval] {
        match self {
            Best::Attained { set, .. } => set,
            _ => &[],
        }
    }
}

/// Maximises over `var` a function whose cases agree wherever they overlap.
/// Neither `region` nor the context may mention `var`.
pub fn maximize(space: &Space, region: &Region, function: &[Case<RatFn>], var: Var) -> Result<Vec<Case<Best>>> {
    let mut cells = Vec::new();
    for Case { region, value } in function {
        if value.numer().degree_in(var) > 2 || value.denom().contains(var) {
            return Err(too_curved());
        }
        let parts = space.linear_in(region, var)?.ok_or_else(too_curved)?;
        cells.extend(parts.into_iter().map(|region| Case { region, value: Quadratic::new(value, var) }));
    }
    Ok(space.explore(region, |path| highest(path, &cells, var))?)
}

pub fn too_curved() -> Error {
    Error::unsupported("the best actions change along a curve that cannot be solved exactly")
}

struct Quadratic {
    /// The coefficients, constant first.
    terms: [RatFn; 3],
}

impl Quadratic {
    fn new(value: &RatFn, var: Var) -> Quadratic {
        let mut coefficients = value.numer().coefficients_in(var).into_iter();
        let mut next = || coefficients.next().and_then(|top| RatFn::new(top, value.denom().clone()));
        Quadratic { terms: std::array::from_fn(|_| next().unwrap_or_else(RatFn::zero)) }
    }

    fn at(&self, point: &RatFn) -> RatFn {
        let [c, b, a] = &self.terms;
        (a * point + b) * point + c
    }

    fn attained(&self, point: &RatFn) -> Best {
        Best::Attained { value: self.at(point), set: vec![Interval::point(point.clone())] }
    }

    /// The outcome of rising towards the lower (`Less`) or the upper end.
    fn towards(&self, end: &Option<Bound>, side: Ordering) -> Best {
        match end {
            None => Best::Unbounded(side),
            Some(Bound { value, closed: true }) => self.attained(value),
            Some(Bound { value, .. }) => {
                Best::Approached { value: self.at(value), point: value.clone(), from: side.reverse() }
            }
        }
    }

    /// The one or two places on an interval at which the greatest value may be.
    fn peaks(&self, path: &mut Path, interval: Interval) -> Result<Vec<Best>, Stop> {
        if let Some(point) = interval.as_point() {
            return Ok(vec![self.attained(point)]);
        }
        let [c, b, a] = &self.terms;
        let left = || self.towards(&interval.low, Ordering::Less);
        let right = || self.towards(&interval.high, Ordering::Greater);
        Ok(match path.sign(a)? {
            Ordering::Greater => vec![left(), right()],
            Ordering::Equal => vec![match path.sign(b)? {
                Ordering::Less => left(),
                Ordering::Greater => right(),
                Ordering::Equal => Best::Attained { value: c.clone(), set: vec![interval] },
            }],
            Ordering::Less => {
                let vertex = (-b).checked_div(&(a + a)).unwrap_or_else(RatFn::zero);
                let mut beyond = |end: &Option<Bound>, gap: fn(&RatFn, &RatFn) -> RatFn| match end {
                    Some(end) => path.holds(&gap(&vertex, &end.value), before(!end.closed)),
                    None => Ok(false),
                };
                vec![if beyond(&interval.low, |vertex, low| vertex - low)? {
                    left()
                } else if beyond(&interval.high, |vertex, high| high - vertex)? {
                    right()
                } else {
                    self.attained(&vertex)
                }]
            }
        })
    }
}

fn highest(path: &mut Path, cells: &[Case<Quadratic>], var: Var) -> Result<Best, Stop> {
    let mut peaks = Vec::new();
    for cell in cells {
        if let Some(interval) = Interval::across(path, &cell.region, var)? {
            peaks.extend(cell.value.peaks(path, interval)?);
        }
        if let Some(unbounded) = peaks.iter().find(|peak| matches!(peak, Best::Unbounded(_))) {
            return Ok(unbounded.clone());
        }
    }
    // A supremum that is not attained matters only if it exceeds every attained value.
    peaks.order_by_key(|peak| peak.set().is_empty());
    let mut best = Best::Nothing;
    for peak in peaks {
        let order = match (peak.value(), best.value()) {
            (Some(new), Some(old)) if peak.set().is_empty() => {
                if path.holds(&(old - new), before(false))? {
                    Ordering::Greater
                } else {
                    Ordering::Less
                }
            }
            (Some(new), Some(old)) => path.compare(new, old)?,
            _ => Ordering::Greater,
        };
        match (order, &mut best) {
            (Ordering::Greater, _) => best = peak,
            (Ordering::Equal, Best::Attained { set, .. }) => set.extend_from_slice(peak.set()),
            _ => {}
        }
    }
    if let Best::Attained { set, .. } = &mut best {
        *set = Interval::unite(path, std::mem::take(set))?;
    }
    Ok(best)
}

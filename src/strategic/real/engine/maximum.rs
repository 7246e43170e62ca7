//! The greatest value of a piecewise function of one unknown, by cases of the others.

use std::cmp::Ordering;

use super::curve::Curve;
use super::interval::before;
use super::signs::Axis;
use super::{Bound, Interval};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::{Error, Result};
use crate::limits::Stop;
use crate::region::{Case, Path, Region, Space};
use crate::sort::Sort;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Best {
    /// No value of the unknown is allowed.
    Nothing,
    /// The function grows without bound towards the upper (`Greater`) or the lower end of some cell.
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
    /// The function tends to `value` as the unknown rises (`Greater`) or falls without end, and never reaches it.
    Asymptote {
        value: RatFn,
        side: Ordering,
    },
}

impl Best {
    /// The least upper bound, if there is one.
    pub fn value(&self) -> Option<&RatFn> {
        match self {
            Best::Attained { value, .. } | Best::Approached { value, .. } | Best::Asymptote { value, .. } => {
                Some(value)
            }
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
    maximize_near(space, region, function, var, None)
}

/// The same with a likely place of the maximum, which serves where the zeros of the slope have no formula.
pub fn maximize_near(
    space: &Space,
    region: &Region,
    function: &[Case<RatFn>],
    var: Var,
    hint: Option<&RatFn>,
) -> Result<Vec<Case<Best>>> {
    let cells = cells(space, region, function, var)?;
    space.explore(region, |path| highest(path, &cells, var, hint, false))
}

/// As [`maximize`], but a lone peak of a concave function needs no formula. It is then the zero of the slope inside the
/// set, and the value is the function itself.
pub fn maximize_implicitly(
    space: &Space,
    region: &Region,
    function: &[Case<RatFn>],
    var: Var,
) -> Result<Vec<Case<Best>>> {
    let cells = cells(space, region, function, var)?;
    space.explore(region, |path| highest(path, &cells, var, None, true))
}

/// The parts of `region` on which the function is greatest at `point`.
pub fn where_best(
    space: &Space,
    region: &Region,
    function: &[Case<RatFn>],
    var: Var,
    point: &RatFn,
) -> Result<Vec<Region>> {
    let cells = cells(space, region, function, var)?;
    space.select(region, |path| -> Result<bool> {
        for cell in &cells {
            if let Shape::Curve(curve) = &cell.value
                && let Some(interval) = span(path, &cell.region, var)?
                && curve.rises_from(path, &interval, point)?
            {
                return Ok(false);
            }
        }
        for interval in highest(path, &cells, var, Some(point), false)?.set() {
            if interval.holds(path, point)? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

enum Shape {
    Quadratic(Quadratic),
    Curve(Curve),
}

/// The function on cells that meet each line along `var` in an interval, inside which it is smooth.
fn cells(space: &Space, within: &Region, function: &[Case<RatFn>], var: Var) -> Result<Vec<Case<Shape>>> {
    let is_hidden = |value: &RatFn| space.hides(value.numer(), var) || space.hides(value.denom(), var);
    let mut smooth = Vec::new();
    for case in function {
        if !is_hidden(&case.value) {
            smooth.push(case.clone());
            continue;
        }
        // Building each function afresh splits off the places where a radicand is not positive.
        let rebuild = |path: &mut Path| path.substitute(&case.value, var, &RatFn::var(var));
        let parts = space.within(within).explore(&case.region, rebuild)?;
        smooth.extend(parts.into_iter().filter_map(|part| Some(Case { value: part.value?, region: part.region })));
    }
    let mut cells = Vec::new();
    for Case { region, value } in smooth {
        let is_quadratic = value.numer().degree_in(var) <= 2 && !value.denom().contains(var) && !is_hidden(&value);
        let shape = || match is_quadratic {
            true => Shape::Quadratic(Quadratic::new(&value, var)),
            false => Shape::Curve(Curve::new(space, value.clone(), var)),
        };
        let parts = space.linear_in(&region, var)?.ok_or_else(too_curved)?;
        cells.extend(parts.into_iter().map(|region| Case { region, value: shape() }));
    }
    Ok(cells)
}

/// [`Interval::across`], with an interval whose ends meet written as a point.
fn span(path: &mut Path, region: &Region, var: Var) -> Result<Option<Interval>, Stop> {
    let Some(interval) = Interval::across(path, region, var)? else { return Ok(None) };
    if let (Some(low), Some(high)) = (&interval.low, &interval.high)
        && path.holds(&(&low.value - &high.value), Relation::Ge)?
    {
        return Ok(Some(Interval::point(low.value.clone())));
    }
    Ok(Some(interval))
}

pub fn too_curved() -> Error {
    Error::unsupported("a best action could not be found exactly")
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

fn highest(
    path: &mut Path,
    cells: &[Case<Shape>],
    var: Var,
    hint: Option<&RatFn>,
    allow_implicit: bool,
) -> Result<Best> {
    let space = path.space();
    let mut peaks = Vec::new();
    let mut troughs = Vec::new();
    for cell in cells {
        match &cell.value {
            Shape::Quadratic(quadratic) => {
                let Some(interval) = Interval::across(path, &cell.region, var)? else { continue };
                peaks.extend(quadratic.peaks(path, interval)?);
            }
            Shape::Curve(curve) => {
                let Some(interval) = span(path, &cell.region, var)? else { continue };
                let relief = curve.relief(path, Axis { var, interval: &interval, hint }, allow_implicit)?;
                peaks.extend(relief.peaks);
                troughs.extend(relief.troughs.into_iter().map(|side| (curve, interval.clone(), side)));
            }
        }
        if let Some(unbounded) = peaks.iter().find(|peak| matches!(peak, Best::Unbounded(_))) {
            return Ok(unbounded.clone());
        }
    }
    // A peak that is level with a trough cannot be highest. Seeing that spares a comparison which may be undecidable.
    for (curve, interval, side) in troughs {
        if peaks.len() > 1
            && let Some(level) = curve.level(path, &interval, side)?
        {
            let is_level = |value: &RatFn| space.cancels((value - &level).numer());
            peaks.retain(|peak| !peak.value().is_some_and(is_level));
        }
    }
    if peaks.len() > 1 && peaks.iter().filter_map(Best::value).any(|value| space.varies(value, var)) {
        return Err(too_curved());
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
    if let Best::Attained { set, value } = &mut best
        && !space.varies(value, var)
    {
        *set = Interval::unite(path, std::mem::take(set))?;
    }
    Ok(best)
}

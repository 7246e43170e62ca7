//! Best-response correspondences.

use std::cmp::{Ordering, Reverse};

use super::{Best, Interval, Model, maximize};
use crate::algebra::{RatFn, Var};
use crate::diagnostic::Result;
use crate::region::{Case, Region, Space};
use crate::sort::Sort;

/// A player's best responses to some profile of the others, or why there are none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Response {
    /// Separate intervals, in rising order.
    Set(Vec<Interval>),
    /// As [`Best::Approached`].
    Approached { value: RatFn, point: RatFn, from: Ordering },
    /// As [`Best::Asymptote`].
    Asymptote { value: RatFn, side: Ordering },
    /// As [`Best::Unbounded`].
    Unbounded(Ordering),
}

impl Response {
    /// `None` where the player has no action.
    pub fn of(best: Best) -> Option<Response> {
        Some(match best {
            Best::Attained { set, .. } => Response::Set(set),
            Best::Approached { value, point, from } => Response::Approached { value, point, from },
            Best::Asymptote { value, side } => Response::Asymptote { value, side },
            Best::Unbounded(side) => Response::Unbounded(side),
            Best::Nothing => return None,
        })
    }

    pub fn set(&self) -> &[Interval] {
        match self {
            Response::Set(set) => set,
            _ => &[],
        }
    }

    /// The best response, if there is exactly one.
    pub fn single(&self) -> Option<&RatFn> {
        match self.set() {
            [only] => only.as_point(),
            _ => None,
        }
    }

    fn formulas(&self) -> Vec<&RatFn> {
        match self {
            Response::Approached { value, point, .. } => vec![value, point],
            Response::Asymptote { value, .. } => vec![value],
            _ => self.set().iter().flat_map(Interval::ends).collect(),
        }
    }

    fn map(&self, change: impl Fn(&RatFn) -> RatFn) -> Response {
        match self {
            Response::Set(set) => Response::Set(set.iter().map(|interval| interval.map(&change)).collect()),
            Response::Approached { value, point, from } => {
                Response::Approached { value: change(value), point: change(point), from: *from }
            }
            Response::Asymptote { value, side } => Response::Asymptote { value: change(value), side: *side },
            Response::Unbounded(side) => Response::Unbounded(*side),
        }
    }

    /// Where this says the same as `other`.
    pub fn agreement(&self, other: &Response) -> Option<Region> {
        let is_alike = match (self, other) {
            (Response::Set(a), Response::Set(b)) => a.iter().map(Interval::shape).eq(b.iter().map(Interval::shape)),
            (Response::Approached { from: a, .. }, Response::Approached { from: b, .. }) => a == b,
            _ => self == other,
        };
        is_alike.then(|| Space::agreement(self.formulas().into_iter().zip(other.formulas())))
    }
}

/// The player's best responses, by cases of the symbols and the others' actions, which are taken to be allowed.
pub fn best_responses(model: &Model, player: usize) -> Result<Vec<Case<Response>>> {
    responses_where(model, &model.against(player), player, &model.domain, |_| true)
}

/// The same without the cases that have none, which is all that equilibria need.
pub fn existing_responses(model: &Model, player: usize) -> Result<Vec<Case<Response>>> {
    existing_within(model, &model.against(player), player, &model.domain)
}

/// The same on some regions, which do not mention the player's own action.
pub(super) fn existing_within(
    model: &Model,
    space: &Space,
    player: usize,
    starts: &[Region],
) -> Result<Vec<Case<Response>>> {
    responses_where(model, space, player, starts, |response| !response.set().is_empty())
}

fn responses_where(
    model: &Model,
    space: &Space,
    player: usize,
    starts: &[Region],
    keep: fn(&Response) -> bool,
) -> Result<Vec<Case<Response>>> {
    space.budget().report("best responses", player as u64, Some(model.game.players.len() as u64));
    let mut cases = Vec::new();
    for start in starts {
        for Case { region, value } in maximize(space, start, &model.payoffs[player], model.game.action(player))? {
            cases.extend(Response::of(value).filter(keep).map(|value| Case { region, value }));
        }
    }
    // Earlier cases keep shared borders when cases are merged, so interior solutions are put before corners.
    let size = |response: &Response| response.formulas().iter().map(|f| f.variables().len()).sum::<usize>();
    cases.order_by_key(|case| Reverse(size(&case.value)));
    let mut cases = space.merge(cases, Response::agreement)?;
    for case in &mut cases {
        case.value = case.value.map(|formula| space.restricted(formula, &case.region));
    }
    Ok(cases)
}

/// The profiles at which `var` is a best response.
pub fn graph(responses: &[Case<Response>], var: Var) -> Vec<Region> {
    responses.iter().flat_map(|case| slices(&case.region, case.value.set(), var)).collect()
}

/// The parts of `region` in which `var` lies in each of the intervals.
pub fn slices(region: &Region, set: &[Interval], var: Var) -> Vec<Region> {
    set.iter().map(|interval| region.intersect(&interval.around(&RatFn::var(var)))).collect()
}

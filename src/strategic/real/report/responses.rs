//! Best-response correspondences, written out.

use std::cmp::Ordering;

use super::Preamble;
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::{ErrorKind, Result};
use crate::limits::Budget;
use crate::region::{Case, Clause, Region, Space};
use crate::strategic::real::engine::{self, Best, Bound, Game, Interval, Model, Response};

#[derive(Debug, Clone)]
pub struct ResponseTable {
    pub preamble: Preamble,
    /// One for each player, unless the work was stopped.
    pub correspondences: Vec<Correspondence>,
    /// If the number of players is a symbol, the name of the action that all the others take.
    pub common: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Correspondence {
    pub player: usize,
    pub cases: Vec<ResponseCase>,
}

#[derive(Debug, Clone)]
pub struct ResponseCase {
    pub when: Vec<Clause>,
    pub reply: Reply,
}

#[derive(Debug, Clone)]
pub enum Reply {
    Set(Vec<Run>),
    /// The payoff tends to `payoff` as the action nears `action` from below (`Less`) or above.
    Approached {
        payoff: String,
        action: String,
        from: Ordering,
    },
    /// The payoff tends to `payoff` as the action rises (`Greater`) or falls without end.
    Asymptote {
        payoff: String,
        side: Ordering,
    },
    /// The payoff has no bound as the action rises (`Greater`) or falls.
    Unbounded(Ordering),
}

/// Some of a player's actions.
#[derive(Debug, Clone)]
pub enum Run {
    Point(String),
    /// Those within these bounds.
    Between(Vec<Clause>),
    /// The one within some bounds that solves an equation, which is the last clause.
    Solution(Vec<Clause>),
}

/// Every player's best responses.
pub fn table(game: &Game, budget: &Budget) -> Result<ResponseTable> {
    let mut table = ResponseTable { preamble: Preamble::of(game), correspondences: Vec::new(), common: None };
    let model = Model::new(game, budget);
    let worked = model.iter().try_for_each(|model| {
        (0..game.players.len())
            .try_for_each(|player| Correspondence::of(model, player).map(|it| table.correspondences.push(it)))
    });
    table.preamble.conclude(game, model, worked)?;
    Ok(table)
}

impl Correspondence {
    pub(super) fn of(model: &Model, player: usize) -> Result<Correspondence> {
        match engine::best_responses(model, player) {
            Err(error) if error.kind() == ErrorKind::Unsupported => Correspondence::implicit(model, player),
            cases => Correspondence::new(model, player, &cases?),
        }
    }

    /// A response that has no formula is given by its first-order condition.
    fn implicit(model: &Model, player: usize) -> Result<Correspondence> {
        let space = model.against(player);
        let var = model.game.action(player);
        let variable = &model.game.players[player].variable;
        let mut explicit = Vec::new();
        let mut implicit = Vec::new();
        for start in by_borders(model)? {
            let mut payoff = model.payoffs[player].clone();
            for cell in &mut payoff {
                cell.value = space.within(&cell.region).restricted(&cell.value, &start);
            }
            for Case { region, value } in engine::maximize_implicitly(&space, &start, &payoff, var)? {
                match value {
                    Best::Attained { value, set } if space.varies(&value, var) => {
                        implicit.push(Case { region, value: (value, set) })
                    }
                    best => explicit.extend(Response::of(best).map(|value| Case { region, value })),
                }
            }
        }
        let agreement = |a: &(RatFn, Vec<Interval>), b: &(RatFn, Vec<Interval>)| {
            Response::Set(a.1.clone()).agreement(&Response::Set(b.1.clone())).filter(|_| a.0 == b.0)
        };
        let mut correspondence = Correspondence::new(model, player, &space.merge(explicit, Response::agreement)?)?;
        for (place, Case { region, value: (payoff, set) }) in space.merge(implicit, agreement)?.iter().enumerate() {
            let inside = space.within(region).within(&set[0].around(&RatFn::var(var)));
            let Run::Between(mut clauses) = Run::new(&inside, variable, &set[0]) else { continue };
            let slope = inside.formula(&space.derivative(payoff, var).numer().primitive().into());
            clauses.push(Clause { subject: slope, relation: Relation::Eq, bound: "0".into() });
            let case = ResponseCase { when: space.clauses(region), reply: Reply::Set(vec![Run::Solution(clauses)]) };
            correspondence.cases.insert(place, case);
        }
        Ok(correspondence)
    }

    pub(super) fn new(model: &Model, player: usize, cases: &[Case<Response>]) -> Result<Correspondence> {
        let space = model.against(player);
        let mut cases = cases.to_vec();
        space.sort_cases(&mut cases)?;
        let variable = &model.game.players[player].variable;
        let write = |Case { region, value }: &Case<Response>| {
            let inside = space.within(region);
            let reply = match value {
                Response::Set(set) => Reply::Set(set.iter().map(|part| Run::new(&inside, variable, part)).collect()),
                Response::Approached { value, point, from } => {
                    Reply::Approached { payoff: inside.formula(value), action: inside.formula(point), from: *from }
                }
                Response::Asymptote { value, side } => Reply::Asymptote { payoff: inside.formula(value), side: *side },
                Response::Unbounded(side) => Reply::Unbounded(*side),
            };
            ResponseCase { when: space.clauses(region), reply }
        };
        Ok(Correspondence { player, cases: cases.iter().map(write).collect() })
    }
}

/// The domain, with the borders of the assumptions apart, since a power has another shape where its exponent is 1.
fn by_borders(model: &Model) -> Result<Vec<Region>> {
    let space = &model.space;
    let mut parts = model.domain.clone();
    for assumption in space.context().conditions() {
        let border = Condition::new(assumption.poly.clone(), Relation::Eq);
        for part in std::mem::take(&mut parts) {
            match space.is_empty(&part.and(&border))? {
                true => parts.push(part),
                false => parts.extend([part.and(&border.negate()), part.and(&border)]),
            }
        }
    }
    Ok(parts)
}

impl Run {
    pub(super) fn new(space: &Space, variable: &str, interval: &Interval) -> Run {
        if let Some(point) = interval.as_point() {
            return Run::Point(space.formula(point));
        }
        let clause = |end: &Option<Bound>, closed: Relation, open: Relation| {
            end.as_ref().map(|end| Clause {
                subject: variable.to_owned(),
                relation: if end.closed { closed } else { open },
                bound: space.formula(&end.value),
            })
        };
        let ends =
            [clause(&interval.low, Relation::Ge, Relation::Gt), clause(&interval.high, Relation::Le, Relation::Lt)];
        Run::Between(ends.into_iter().flatten().collect())
    }
}

//! Best-response correspondences, written out.

use std::cmp::Ordering;

use super::Preamble;
use crate::algebra::Relation;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::region::{Case, Clause, Space};
use crate::strategic::real::engine::{self, Bound, Game, Interval, Model, Response};

#[derive(Debug, Clone)]
pub struct ResponseTable {
    pub preamble: Preamble,
    /// One for each player, unless the work was stopped.
    pub correspondences: Vec<Correspondence>,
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
    /// The payoff has no bound as the action rises (`Greater`) or falls.
    Unbounded(Ordering),
}

/// Some of a player's actions.
#[derive(Debug, Clone)]
pub enum Run {
    Point(String),
    /// Those within these bounds.
    Between(Vec<Clause>),
}

/// Every player's best responses.
pub fn table(game: &Game, budget: &Budget) -> Result<ResponseTable> {
    let mut table = ResponseTable { preamble: Preamble::of(game), correspondences: Vec::new() };
    let result = Model::new(game, budget).and_then(|model| {
        table.preamble.note_implicit(&model.space, &model.implicit);
        for player in 0..game.players.len() {
            let cases = engine::best_responses(&model, player)?;
            table.correspondences.push(Correspondence::new(&model, player, &cases)?);
        }
        Ok(())
    });
    table.preamble.absorb(result)?;
    Ok(table)
}

impl Correspondence {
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
                Response::Unbounded(side) => Reply::Unbounded(*side),
            };
            ResponseCase { when: space.clauses(region), reply }
        };
        Ok(Correspondence { player, cases: cases.iter().map(write).collect() })
    }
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

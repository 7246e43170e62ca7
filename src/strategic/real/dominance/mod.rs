//! Dominance over real actions: what each round of removal leaves, the limit, and dominant actions.

mod arena;
mod claim;
mod dominant;
mod limit;
mod render;
mod rounds;

pub use claim::judge;

use self::arena::{Arena, Stage};
use super::engine::{Bound, Interval, Setting};
use crate::algebra::Relation;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::region::{Case, Clause, Space};

/// The work allowed for the rounds, and again for dominant actions.
const QUOTA: u64 = Budget::SECOND / 2;

/// A part that is `None` was out of reach.
#[derive(Debug, Clone, Default)]
pub struct Dominance {
    names: Vec<String>,
    variables: Vec<String>,
    /// Whether the first player stands for all.
    symmetric: bool,
    strict: Option<Removal>,
    /// For each player.
    dominant: Option<Vec<Dominant>>,
}

/// The action that weakly dominates every other, by cases: each formula with the conditions under which it does.
type Dominant = Vec<(String, Vec<Clause>)>;

/// Iterated removal of strictly dominated actions. Each list of what is left goes by player.
#[derive(Debug, Clone)]
struct Removal {
    rounds: Vec<Vec<Left>>,
    limit: Option<Vec<Left>>,
    course: rounds::Course,
}

/// What is left to one player, by cases of the symbols.
type Left = Vec<Remainder>;

#[derive(Debug, Clone)]
struct Remainder {
    when: Vec<Clause>,
    /// Separate intervals, each as its bounds on the player's variable.
    intervals: Vec<Vec<Clause>>,
}

impl Dominance {
    /// Works under quotas of its own, and leaves out what it cannot decide.
    pub fn of(setting: &Setting) -> Dominance {
        let players = &setting.game.players;
        let arena = || Arena::new(setting, &setting.space.budget().with_quota(QUOTA));
        Dominance {
            names: players.iter().map(|player| player.name.clone()).collect(),
            variables: players.iter().map(|player| player.variable.clone()).collect(),
            symmetric: players.len() > 1 && setting.game.is_symmetric(),
            strict: arena().and_then(|arena| Removal::of(&arena, setting.space.budget())).ok(),
            dominant: arena().and_then(|arena| dominant::actions(&arena)).ok(),
        }
    }
}

impl Removal {
    fn of(arena: &Arena, budget: &Budget) -> Result<Removal> {
        let found = rounds::remove(arena)?;
        // The search may have used up its quota on the limit, and the rounds are still worth writing.
        let space = arena.space.with_budget(&budget.with_quota(QUOTA));
        let write = |stage: &Stage| -> Result<Vec<Left>> {
            let players = arena.game.players.iter().enumerate();
            players.map(|(place, player)| left(&space, stage, place, &player.variable)).collect()
        };
        Ok(Removal {
            rounds: found.rounds.iter().map(write).collect::<Result<_>>()?,
            limit: found.limit.as_ref().map(write).transpose()?,
            course: found.course,
        })
    }
}

fn left(space: &Space, stage: &Stage, player: usize, variable: &str) -> Result<Left> {
    let own = stage.iter().map(|case| Case { region: case.region.clone(), value: vec![case.value[player].clone()] });
    let mut cases = space.merge(own.collect(), |a, b| arena::agreement(a, b))?;
    space.sort_cases(&mut cases)?;
    let remainder = |case: &Case<Vec<Vec<Interval>>>| Remainder {
        when: space.clauses(&case.region),
        intervals: case.value[0]
            .iter()
            .map(|interval| bounds(&space.within(&case.region), variable, interval))
            .collect(),
    };
    Ok(cases.iter().map(remainder).collect())
}

fn bounds(space: &Space, variable: &str, interval: &Interval) -> Vec<Clause> {
    let clause = |relation, value| Clause { subject: variable.to_owned(), relation, bound: space.formula(value) };
    if let Some(point) = interval.as_point() {
        return vec![clause(Relation::Eq, point)];
    }
    let relation = |end: &Bound| if end.closed { Relation::Le } else { Relation::Lt };
    let low = interval.low.iter().map(|end| clause(relation(end).flip(), &end.value));
    low.chain(interval.high.iter().map(|end| clause(relation(end), &end.value))).collect()
}

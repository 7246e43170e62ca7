//! Dominance over real actions: what each round of removal leaves, the limit, and dominant actions.

mod arena;
mod claim;
mod dominant;
mod limit;
mod render;
mod rounds;

pub use claim::judge;

use std::cmp::Ordering;

use itertools::Itertools;

use self::arena::{Arena, Set, Stage};
use super::engine::{Bound, Game, Interval, Player, Setting};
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
    /// The rounds for reading, up to the first later one that needs cases.
    shown: Vec<Vec<Row>>,
    shown_limit: Option<Vec<Row>>,
}

/// What is left to all the players in one case of the symbols.
#[derive(Debug, Clone)]
struct Row {
    when: Vec<Clause>,
    /// For each player, separate intervals as in a [`Remainder`].
    sets: Vec<Vec<Vec<Clause>>>,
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
        let for_text = arena.space.with_budget(&budget.with_quota(2 * QUOTA));
        Ok(Removal {
            shown: shown_rounds(&for_text, arena.game, &found.rounds)?,
            shown_limit: found.limit.as_ref().map(|limit| rows(&for_text, arena.game, limit)).transpose()?,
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

fn shown_rounds(space: &Space, game: &Game, rounds: &[Stage]) -> Result<Vec<Vec<Row>>> {
    let brief = space.with_budget(&space.budget().with_quota(QUOTA / 2));
    let shown: Vec<_> = rounds.iter().map_while(|stage| Some(vec![unified(&brief, game, stage).ok()??])).collect();
    match rounds.first() {
        Some(first) if shown.is_empty() => Ok(vec![rows(space, game, first)?]),
        _ => Ok(shown),
    }
}

fn rows(space: &Space, game: &Game, stage: &Stage) -> Result<Vec<Row>> {
    let mut cases = space.merge(stage.clone(), |a, b| arena::agreement(a, b))?;
    space.sort_cases(&mut cases)?;
    let row = |case: &Case<Vec<Set>>| {
        let inside = space.within(&case.region);
        let set =
            |(set, player): (&Set, &Player)| set.iter().map(|part| bounds(&inside, &player.variable, part)).collect();
        Row { when: space.clauses(&case.region), sets: case.value.iter().zip(&game.players).map(set).collect() }
    };
    Ok(cases.iter().map(row).collect())
}

/// One row for all the cases, if each player has one interval whose ends need no more than `min` and `max`.
fn unified(space: &Space, game: &Game, stage: &Stage) -> Result<Option<Row>> {
    let mut plain = rows(space, game, stage)?;
    if plain.len() == 1 {
        return Ok(plain.pop());
    }
    let mut sets = Vec::new();
    for (place, player) in game.players.iter().enumerate() {
        let intervals: Option<Vec<&Interval>> =
            stage.iter().map(|case| case.value[place].iter().exactly_one().ok()).collect();
        let Some(intervals) = intervals.filter(|all| all.iter().map(|interval| interval.shape()).all_equal()) else {
            return Ok(None);
        };
        let mut clauses = Vec::new();
        for side in [Ordering::Less, Ordering::Greater] {
            let Some(end) = intervals.first().and_then(|interval| interval.end(side).as_ref()) else { continue };
            let ends = stage.iter().zip(&intervals).filter_map(|(case, interval)| {
                Some(Case { region: case.region.clone(), value: interval.end(side).as_ref()?.value.clone() })
            });
            let bound = space.piecewise(&space.merge_formulas(ends.collect())?)?;
            if bound.contains(" else ") {
                return Ok(None);
            }
            let below = if end.closed { Relation::Le } else { Relation::Lt };
            let relation = if side.is_lt() { below.flip() } else { below };
            clauses.push(Clause { subject: player.variable.clone(), relation, bound });
        }
        sets.push(vec![clauses]);
    }
    Ok(Some(Row { when: Vec::new(), sets }))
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

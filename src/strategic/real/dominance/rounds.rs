//! Rounds of removing, all at once, the actions that a single remaining action strictly dominates.

use super::arena::{Arena, Set, Stage, eliminate, within_set};
use super::limit::limit;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{ErrorKind, Result};
use crate::region::{Case, Region, compare};
use crate::strategic::real::engine::{Interval, without};

/// The rounds that are given when the removal goes on.
const SHOWN: usize = 4;
/// The rounds that are tried in the hope that the removal ends.
const MOST_ROUNDS: usize = 30;

/// What becomes of the removal after the rounds that are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Course {
    NeverStarts,
    Ends,
    GoesOn,
}

pub struct Rounds {
    pub rounds: Vec<Stage>,
    pub limit: Option<Stage>,
    pub course: Course,
}

pub fn remove(arena: &Arena) -> Result<Rounds> {
    let mut found = Rounds { rounds: Vec::new(), limit: None, course: Course::GoesOn };
    let outcome = found.fill(arena);
    if found.limit.is_none() && found.rounds.len() < SHOWN {
        outcome?;
    }
    if found.course == Course::GoesOn {
        found.rounds.truncate(SHOWN);
    }
    Ok(found)
}

/// One case of a stage, and what the next round makes of it. That is `None` if nothing changes.
type Step<'a> = (&'a Case<Vec<Set>>, Option<Stage>);

impl Rounds {
    fn fill(&mut self, arena: &Arena) -> Result<()> {
        let whole = |part: &Region| Case { region: part.clone(), value: arena.whole_sets() };
        let mut stage: Stage = arena.domain.iter().map(whole).collect();
        while self.limit.is_none() && self.rounds.len() < MOST_ROUNDS {
            let steps: Vec<Step> = stage.iter().map(|case| Ok((case, round(arena, case)?))).collect::<Result<_>>()?;
            if steps.iter().all(|(_, next)| next.is_none()) {
                self.course = if self.rounds.is_empty() { Course::NeverStarts } else { Course::Ends };
                if self.rounds.is_empty() {
                    self.rounds.push(stage.clone());
                }
                self.limit = Some(stage);
                return Ok(());
            }
            let next = steps.iter().flat_map(|(case, next)| next.clone().unwrap_or_else(|| vec![(*case).clone()]));
            let next = arena.merged(next.collect())?;
            self.rounds.push(next.clone());
            if self.rounds.len() >= SHOWN {
                self.limit = attempt(limit_of_all(arena, &steps))?;
            }
            stage = next;
        }
        Ok(())
    }
}

fn limit_of_all(arena: &Arena, steps: &[Step]) -> Result<Stage> {
    let mut cases = Vec::new();
    for (case, next) in steps {
        match next {
            Some(next) => cases.extend(limit(arena, case, next)?),
            None => cases.push((*case).clone()),
        }
    }
    arena.merged(cases)
}

/// `None` if the method does not apply.
fn attempt<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
        result => result.map(Some),
    }
}

/// What one more round leaves, or `None` if it removes nothing.
fn round(arena: &Arena, Case { region, value: sets }: &Case<Vec<Set>>) -> Result<Option<Stage>> {
    // Once a player has no action left, there is nothing to compare payoffs against.
    if sets.iter().any(Vec::is_empty) {
        return Ok(None);
    }
    let mut unions = Vec::new();
    let mut removes = false;
    for player in arena.distinct_players() {
        let left = match attempt(by_best_responses(arena, region, sets, player))?.flatten() {
            Some(left) => left,
            None => by_definition(arena, region, sets, player)?,
        };
        let before = within_set(std::slice::from_ref(region), &sets[player], arena.game.action(player));
        removes |= arena.space.excess(&before, &left)?.is_some();
        unions.push(left);
    }
    removes.then(|| arena.as_stage(region, unions)).transpose()
}

/// A best response is never removed. So if the best responses fill an interval, and each of its ends dominates all that
/// lies beyond, that interval is what is left. This reaches kinked payoffs, where the definition meets curves.
fn by_best_responses(arena: &Arena, region: &Region, sets: &[Set], player: usize) -> Result<Option<Vec<Region>>> {
    let [own] = &sets[player][..] else { return Ok(None) };
    let var = arena.game.action(player);
    let mut graph = Vec::new();
    for part in arena.boxes(region, sets, player)? {
        for case in arena.responses(player, own, &part)? {
            graph.extend(within_set(&[case.region], case.value.set(), var));
        }
    }
    let best = eliminate(&arena.space, graph, &arena.others(player))?;
    for case in arena.as_sets(region, &[(var, best.clone())])? {
        let [range] = &case.value[0][..] else { return Ok(None) };
        let profiles = within_set(&arena.boxes(&case.region, sets, player)?, &sets[player], var);
        if !ends_dominate(arena, player, range, &profiles)? {
            return Ok(None);
        }
    }
    Ok(Some(best))
}

fn ends_dominate(arena: &Arena, player: usize, range: &Interval, profiles: &[Region]) -> Result<bool> {
    let own = RatFn::var(arena.game.action(player));
    for (end, side) in [(&range.low, Relation::Lt), (&range.high, Relation::Gt)] {
        let Some(end) = end else { continue };
        let outside = if end.closed { side } else { side.flip().negate() };
        for part in profiles {
            let beyond = part.and(&compare(&own, outside, &end.value));
            if arena.space.is_empty(&beyond)? {
                continue;
            }
            if !end.closed || !arena.no_better(player, &end.value, &beyond)?.is_empty() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// An action goes if there is a rival for which there is no profile at which it does no better.
fn by_definition(arena: &Arena, region: &Region, sets: &[Set], player: usize) -> Result<Vec<Region>> {
    let space = &arena.space;
    let actions = within_set(std::slice::from_ref(region), &sets[player], arena.game.action(player));
    let pairs = within_set(&actions, &sets[player], arena.rival());
    let mut failures = Vec::new();
    for pair in &pairs {
        for part in arena.boxes(pair, sets, player)? {
            failures.extend(arena.no_better(player, &RatFn::var(arena.rival()), &part)?);
        }
    }
    let failures = eliminate(space, failures, &arena.others(player))?;
    let dominated = eliminate(space, without(space, &pairs, &failures)?, &[arena.rival()])?;
    without(space, &actions, &dominated)
}

//! Pure equilibria: where the graphs of the best responses meet.

use super::response::{existing_within, slices};
use super::{Best, Game, Model, Setting, graph, maximize, stationary};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::limits::{Budget, Stop};
use crate::region::{Case, Point, Region, Space, compare};

/// With symbols, a best response that takes more work than this is found only against what the others might play.
const EASY_GRAPH: u64 = Budget::SECOND / 10;

/// A set of profiles, as formulas and the conditions on them.
#[derive(Debug, Clone)]
pub struct Piece {
    /// An entry that is free is the player's own unknown.
    pub profile: Vec<RatFn>,
    /// Conditions on the symbols and the free entries.
    pub when: Region,
    /// The same set as conditions on all the unknowns.
    pub region: Region,
}

impl Piece {
    /// Reads a tidy region.
    pub fn new(game: &Game, space: &Space, region: Region) -> Piece {
        let mut profile = game.unknown_profile();
        for (var, value) in space.solved(&region).into_iter().filter(|&(var, _)| space.is_action(var)) {
            profile[var - game.action(0)] = value;
        }
        let is_solved = |poly| space.subject(poly).is_some_and(|var| space.is_action(var));
        let when = region.conditions().iter().filter(|c| c.relation != Relation::Eq || !is_solved(&c.poly));
        Piece { profile, when: when.cloned().collect(), region }
    }

    /// Whether it is one profile at each value of the symbols.
    pub fn is_point(&self, space: &Space) -> bool {
        !self.profile.iter().any(|entry| space.has_actions(entry.numer()) || space.has_actions(entry.denom()))
    }
}

/// Adds every pure equilibrium to `found`, as tidy regions. If the work is stopped, those already there stand.
pub fn equilibria(model: &Model, found: &mut Vec<Region>) -> Result<()> {
    if model.is_curved || model.game.count().is_some() {
        return stationary::equilibria(model, model.game.deciders().len(), &model.game.candidates(), found);
    }
    search(model, EASY_GRAPH, found)
}

pub(super) fn search(model: &Model, easy_graph: u64, found: &mut Vec<Region>) -> Result<()> {
    let game = model.game;
    let is_symmetric = model.game.is_symmetric();
    let may_defer = !is_symmetric && !game.symbols.names.is_empty();
    let (mut graphs, mut deferred): (Vec<Vec<Region>>, Vec<usize>) = Default::default();
    for player in 0..game.players.len() {
        if let Some(first) = graphs.first().filter(|_| is_symmetric) {
            graphs.push(first.iter().map(|piece| piece.swapped(game.action(0), game.action(player))).collect());
            continue;
        }
        let budget = model.space.budget();
        let is_last_hope = graphs.is_empty() && player + 1 == game.players.len();
        let allowed = if may_defer && !is_last_hope { budget.with_quota(easy_graph) } else { budget.clone() };
        match response_graph(model, player, &model.domain, &allowed) {
            Err(error) if error.stop() == Some(Stop::Quota) && budget.spend(0).is_ok() => deferred.push(player),
            graph => graphs.push(graph?),
        }
    }
    let mut pieces = Vec::new();
    intersect(&model.space, &game.feasible(None), &graphs, if deferred.is_empty() { found } else { &mut pieces })?;
    for &player in &deferred {
        for piece in std::mem::take(&mut pieces) {
            best_within(model, player, &piece, if deferred.last() == Some(&player) { found } else { &mut pieces })?;
        }
    }
    *found = model.space.simplify(found.clone())?;
    Ok(())
}

/// Adds the part of a tidy region in which the player's action is a best response.
///
/// Being best on its own cell is a linear condition, and often leaves a single profile. Rivals on other cells then raise
/// questions about the symbols alone.
fn best_within(model: &Model, player: usize, region: &Region, found: &mut Vec<Region>) -> Result<()> {
    let space = &model.space;
    let var = model.game.action(player);
    let projection =
        |region: &Region| Ok::<_, Stop>(space.project(region, var)?.unwrap_or_else(|| model.domain.clone()));
    let against = model.against(player);
    let mut local = Vec::new();
    let mut candidates = Vec::new();
    for start in projection(region)? {
        for cell in model.payoffs[player].chunks(1) {
            let peaks = maximize(&against, &start, cell, var)?;
            local.extend(peaks.iter().flat_map(|peak| slices(&peak.region, peak.value.set(), var)));
        }
    }
    intersect(space, region, &[local], &mut candidates)?;
    for candidate in candidates {
        let piece = Piece::new(model.game, space, candidate);
        let best = if piece.is_point(space) {
            let unbeaten = |Case { region, value: (own, best) }: Case<(RatFn, Best)>| {
                Some(region.and(&compare(&own, Relation::Ge, best.value()?)))
            };
            model.deviations(player, &piece.profile, &piece.when)?.into_iter().filter_map(unbeaten).collect()
        } else {
            response_graph(model, player, &projection(&piece.region)?, space.budget())?
        };
        intersect(space, &piece.region, &[best], found)?;
    }
    Ok(())
}

fn response_graph(model: &Model, player: usize, starts: &[Region], budget: &Budget) -> Result<Vec<Region>> {
    let cases = existing_within(model, &model.against(player).with_budget(budget), player, starts)?;
    let pieces = graph(&cases, model.game.action(player));
    if cases.iter().all(|case| case.value.set().iter().all(|part| part.as_point().is_some())) {
        return Ok(pieces);
    }
    // Fewer, larger pieces shorten the search, which is worth a little work.
    let brief = model.space.budget().with_quota(Budget::SECOND / 10);
    Ok(model.space.within(&model.game.feasible(None)).with_budget(&brief).simplify(pieces.clone()).unwrap_or(pieces))
}

/// An equilibrium with each action in its own range. Narrow ranges meet few cells, so this is quick even in a game
/// too large to solve.
pub fn equilibrium_within(setting: &Setting, ranges: &[Region]) -> Result<Option<Point>> {
    let game = setting.game;
    let space = &setting.space;
    let near = |except: Option<usize>| {
        let kept = ranges.iter().enumerate().filter(|&(player, _)| Some(player) != except);
        kept.fold(game.feasible(except), |near, (_, range)| near.intersect(range))
    };
    let mut graphs = Vec::new();
    for (player, range) in ranges.iter().enumerate() {
        let others = near(Some(player));
        let var = game.action(player);
        let function = setting.own_payoff(player, &game.unknown_profile(), &others)?;
        let mut graph = Vec::new();
        for best in maximize(space, &others, &function, var)? {
            for slice in slices(&best.region, best.value.set(), var) {
                graph.extend((!space.is_empty(&slice.intersect(range))?).then_some(slice));
            }
        }
        if graph.is_empty() {
            return Ok(None);
        }
        graphs.push(graph);
    }
    let mut found = Vec::new();
    intersect(space, &near(None), &graphs, &mut found)?;
    Ok(found.first().map(|region| space.simple_point(region)).transpose()?.flatten())
}

/// Adds the part of `region` that lies in every one of the unions.
pub fn intersect(space: &Space, region: &Region, unions: &[Vec<Region>], found: &mut Vec<Region>) -> Result<(), Stop> {
    if !space.may_have_point(region)? {
        return Ok(());
    }
    let Some((union, others)) = unions.split_first() else {
        found.extend(stationary::explicit(space, region)?);
        return Ok(());
    };
    union.iter().try_for_each(|piece| intersect(space, &region.intersect(piece), others, found))
}

//! Pure equilibria: where the graphs of the best responses meet.

use super::{Game, Model, Response, graph};
use crate::algebra::{RatFn, Relation};
use crate::limits::{Budget, Stop};
use crate::region::{Case, Region, Space};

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
        !self.profile.iter().any(|entry| space.has_actions(entry.numer()))
    }
}

/// Adds every pure equilibrium to `found`, as tidy regions. If the work is stopped, those already there stand.
pub fn equilibria(model: &Model, responses: &[Vec<Case<Response>>], found: &mut Vec<Region>) -> Result<(), Stop> {
    let (feasible, budget) = (model.game.feasible(None), model.space.budget());
    let mut graphs = Vec::new();
    for (player, cases) in responses.iter().enumerate() {
        let pieces = graph(cases, model.game.action(player));
        // Fewer, larger pieces shorten the search, which is worth a little work.
        let brief = model.space.within(&feasible).with_budget(&budget.with_quota(Budget::SECOND / 10));
        let is_function = cases.iter().all(|case| case.value.set().iter().all(|part| part.as_point().is_some()));
        graphs.push(if is_function { pieces } else { brief.simplify(pieces.clone()).unwrap_or(pieces) });
    }
    intersect(&model.space, &feasible, &graphs, found)?;
    *found = model.space.simplify(found.clone())?;
    Ok(())
}

/// Adds the part of `region` that lies in every one of the unions.
pub(super) fn intersect(
    space: &Space,
    region: &Region,
    unions: &[Vec<Region>],
    found: &mut Vec<Region>,
) -> Result<(), Stop> {
    if !space.may_have_point(region)? {
        return Ok(());
    }
    let Some((union, others)) = unions.split_first() else {
        found.extend(space.tidy(region)?);
        return Ok(());
    };
    union.iter().try_for_each(|piece| intersect(space, &region.intersect(piece), others, found))
}

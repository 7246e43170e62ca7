//! Equilibria of curved payoffs.
//!
//! A best response lies on the border of a cell, or where the slope is zero. Each choice of one such condition for
//! every player is solved, and each solution is then tested against all deviations.

use super::maximum::where_best;
use super::response::slices;
use super::system::{self, System};
use super::{Model, Setting, maximize};
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::limits::{Budget, Stop};
use crate::region::{Region, Space};

/// The work allowed for solving and testing one system of conditions, and for all of them.
const SYSTEM_WORK: u64 = 10 * Budget::SECOND;
const TOTAL_WORK: u64 = 60 * Budget::SECOND;

/// Adds the profiles in `within` at which the first `players` players all respond best.
/// Those that are added stand, even if the rest cannot be decided.
pub fn equilibria(model: &Model, players: usize, within: &Region, found: &mut Vec<Region>) -> Result<()> {
    let options: Vec<Vec<Region>> = (0..players).map(|player| candidates(model, player)).collect();
    let mut search = Search { model, players, budget: model.space.budget().with_quota(TOTAL_WORK), found, gap: None };
    let searched = search.choose(within, &options);
    let gap = search.gap;
    match searched {
        Err(error) if error.stop() == Some(Stop::Quota) && model.space.budget().spend(0).is_ok() => Err(too_hard()),
        searched => searched,
    }?;
    *found = model.space.simplify(found.clone())?;
    gap.map_or(Ok(()), Err)
}

fn too_hard() -> Error {
    Error::unsupported("the first-order conditions are too hard to solve exactly")
}

/// Regions that hold every best response of the player.
fn candidates(model: &Model, player: usize) -> Vec<Region> {
    let space = &model.space;
    let var = model.game.action(player);
    let mut regions = Vec::new();
    for cell in &model.payoffs[player] {
        let mut inside = cell.region.clone();
        for wall in cell.region.conditions().iter().filter(|wall| space.depends(&wall.poly, var)) {
            let border = Condition::new(wall.poly.clone(), Relation::Eq);
            regions.push(inside.and(&border));
            inside.add(&border.negate());
        }
        regions.push(inside.and(&Condition::new(space.derivative(&cell.value, var).numer().clone(), Relation::Eq)));
    }
    regions.retain(|region| !region.is_contradictory());
    regions
}

struct Search<'a, 'g> {
    model: &'a Model<'g>,
    players: usize,
    budget: Budget,
    found: &'a mut Vec<Region>,
    /// Why some profiles are neither found nor ruled out.
    gap: Option<Error>,
}

impl Search<'_, '_> {
    fn choose(&mut self, region: &Region, options: &[Vec<Region>]) -> Result<()> {
        if !self.model.space.with_budget(&self.budget).may_have_point(region)? {
            return Ok(());
        }
        if let Some((own, others)) = options.split_first() {
            return own.iter().try_for_each(|option| self.choose(&region.intersect(option), others));
        }
        let setting = self.model.with_budget(&self.budget.with_quota(SYSTEM_WORK));
        let mut solutions = Vec::new();
        match system::solve(&setting.space, region, &mut solutions) {
            Ok(true) => {}
            Ok(false) => {
                self.note(Error::unsupported("no formula was found for the solutions of the first-order conditions"))?
            }
            Err(error) => self.note(error)?,
        }
        for solution in solutions {
            match self.stable_parts(&setting, solution) {
                Ok(parts) => self.found.extend(parts),
                Err(error) => self.note(error)?,
            }
        }
        Ok(())
    }

    fn note(&mut self, error: Error) -> Result<()> {
        self.budget.spend(0)?;
        match error.kind() {
            ErrorKind::Unsupported => self.gap = Some(error),
            _ if error.stop() == Some(Stop::Quota) => self.gap = Some(too_hard()),
            _ => return Err(error),
        }
        Ok(())
    }

    fn stable_parts(&self, setting: &Setting, mut solution: System) -> Result<Vec<Region>> {
        let mut profile = setting.game.unknown_profile();
        for (var, value) in &solution.values {
            profile[var - setting.game.action(0)] = value.clone();
        }
        let mut parts = vec![solution.region.clone()];
        let mut doubt = None;
        for player in 0..self.players {
            // A doubt about one player does not matter if another is sure to deviate.
            match parts.iter().map(|part| setting.stays(player, &profile, part)).collect::<Result<Vec<_>>>() {
                Ok(stable) => parts = stable.concat(),
                Err(error) if error.kind() == ErrorKind::Unsupported => doubt = Some(error),
                Err(error) => return Err(error),
            }
        }
        if let Some(doubt) = doubt.filter(|_| !parts.is_empty()) {
            return Err(doubt);
        }
        let mut tidied = Vec::new();
        for part in parts {
            solution.region = part;
            tidied.extend(setting.space.tidy(&solution.whole())?);
        }
        Ok(tidied)
    }
}

impl Setting<'_> {
    /// The parts of `region` on which the player's entry of the profile is a best response.
    /// An entry is either free, or a formula of the free ones.
    pub fn stays(&self, player: usize, profile: &[RatFn], region: &Region) -> Result<Vec<Region>> {
        let space = &self.space;
        let own = self.game.action(player);
        // The deviation needs an unknown that the profile does not use.
        let is_spare = |&other: &usize| profile[other] != RatFn::var(self.game.action(other));
        if let Some(spare) = [player].into_iter().chain(0..profile.len()).find(is_spare) {
            let var = self.game.action(spare);
            return where_best(space, region, &self.payoff_along(player, profile, region, var)?, var, &profile[player]);
        }
        let others = region.filter(|condition| !space.depends(&condition.poly, own));
        let mut parts = Vec::new();
        for best in maximize(space, &others, &self.own_payoff(player, profile, &others)?, own)? {
            parts.extend(slices(&best.region.intersect(region), best.value.set(), own));
        }
        Ok(parts)
    }
}

/// A region as tidy ones, with its curved equations solved if they can be.
pub fn explicit(space: &Space, region: &Region) -> Result<Vec<Region>, Stop> {
    let is_curved =
        |c: &Condition| space.hides_actions(&c.poly) || c.relation == Relation::Eq && space.action_degree(&c.poly) > 1;
    if !region.conditions().iter().any(is_curved) {
        return space.tidy(region);
    }
    let mut solutions = Vec::new();
    match system::solve(space, region, &mut solutions) {
        Ok(true) => Ok(solutions.iter().map(|it| space.tidy(&it.whole())).collect::<Result<Vec<_>, _>>()?.concat()),
        other => other.err().and_then(|error| error.stop()).map_or_else(|| space.tidy(region), Err),
    }
}

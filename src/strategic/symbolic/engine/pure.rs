//! For which values of the symbols an action is a best response, and a profile an equilibrium.

use std::cmp::Ordering;

use super::Model;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::region::{Case, Path, Region, Space};
use crate::sort::Sort;
use crate::strategic::finite::engine::symmetry::{Group, Part};

/// A profile, and its payoffs on the disjoint regions where it stands.
#[derive(Debug, Clone)]
pub struct PureEquilibrium {
    pub profile: Vec<usize>,
    pub cases: Vec<Case<Vec<RatFn>>>,
}

/// All the best responses to some profile, and what they pay.
#[derive(Debug, Clone)]
pub struct Reply {
    pub actions: Vec<usize>,
    pub payoff: RatFn,
}

impl PureEquilibrium {
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        self.cases.iter().map(|case| case.region.clone())
    }
}

impl Model<'_> {
    /// Hands over each profile that is an equilibrium for some values of the symbols.
    pub fn for_each_equilibrium(&self, mut visit: impl FnMut(PureEquilibrium) -> Result<()>) -> Result<()> {
        for (done, profile) in (0..).zip(self.profiles()?) {
            self.budget().report("profiles", done, None);
            self.outcome(&profile, |path| self.is_equilibrium(path, &profile, Relation::Ge))?
                .map_or(Ok(()), &mut visit)?;
        }
        Ok(())
    }

    /// The profile with its payoffs where `stands` holds, unless that is nowhere.
    pub(super) fn outcome(
        &self,
        profile: &[usize],
        stands: impl Fn(&mut Path) -> Result<bool>,
    ) -> Result<Option<PureEquilibrium>> {
        let payoffs = |path: &mut Path| stands(path)?.then(|| self.payoffs(path, profile)).transpose();
        let cases = self.cases(payoffs, |a, b| Some(Space::agreement(a.iter().zip(b))))?;
        Ok((!cases.is_empty()).then(|| PureEquilibrium { profile: profile.to_vec(), cases }))
    }

    /// Whether the profile is a strict equilibrium throughout the region.
    pub fn is_strict(&self, profile: &[usize], region: &Region) -> Result<bool> {
        Ok(self
            .space
            .explore(region, |path| self.is_equilibrium(path, profile, Relation::Gt))?
            .iter()
            .all(|case| case.value))
    }

    /// Whether each payoff stands in `relation` to that of every deviation. Near ones, the likeliest to pay, go first.
    pub fn is_equilibrium(&self, path: &mut Path, profile: &[usize], relation: Relation) -> Result<bool> {
        let players = self.distinct_players(profile);
        let current = players.clone().map(|player| self.payoff(path, player, profile)).collect::<Result<Vec<_>>>()?;
        for distance in 1..self.shape.iter().copied().max().unwrap_or(0) {
            for (player, current) in players.clone().zip(&current) {
                for action in self.neighbours(player, profile[player], distance) {
                    let lead = current - &self.payoff_from(path, player, action, profile)?;
                    if !path.holds(&lead, relation)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn neighbours(&self, player: usize, action: usize, distance: usize) -> impl Iterator<Item = usize> + use<> {
        action.checked_sub(distance).into_iter().chain(Some(action + distance).filter(|&far| far < self.shape[player]))
    }

    /// All the best responses to the others' part of `profile`, if `action` is one of them.
    pub fn reply_with(
        &self,
        path: &mut Path,
        player: usize,
        action: usize,
        profile: &[usize],
    ) -> Result<Option<Reply>> {
        let payoff = self.payoff_from(path, player, action, profile)?;
        let mut actions = vec![action];
        for other in (1..self.shape[player]).flat_map(|distance| self.neighbours(player, action, distance)) {
            let rival = self.payoff_from(path, player, other, profile)?;
            match path.compare(&payoff, &rival)? {
                Ordering::Less => return Ok(None),
                Ordering::Equal => actions.push(other),
                Ordering::Greater => {}
            }
        }
        actions.sort_unstable();
        Ok(Some(Reply { actions, payoff }))
    }

    /// The best responses to the others' part of `profile`, in cases that divide the domain.
    pub fn replies(&self, player: usize, profile: &[usize]) -> Result<Vec<Case<Reply>>> {
        let mut replies = Vec::new();
        for action in 0..self.shape[player] {
            let first = |path: &mut Path| {
                Ok(self.reply_with(path, player, action, profile)?.filter(|r| r.actions[0] == action))
            };
            let agreement =
                |a: &Reply, b: &Reply| (a.actions == b.actions).then(|| Space::agreement([(&a.payoff, &b.payoff)]));
            replies.extend(self.cases(first, agreement)?);
        }
        replies.order_by(|a, b| a.value.actions.cmp(&b.value.actions));
        Ok(replies)
    }

    /// The profiles that one listed profile stands for, as a group if the game is symmetric.
    pub fn group(&self, profile: &[usize], payoffs: &[RatFn]) -> Option<Group> {
        let part = |player: usize| Part {
            action: profile[player],
            players: profile.iter().filter(|&&action| action == profile[player]).count(),
            payoff: Value::from(payoffs[player].clone()),
        };
        self.symmetric.then(|| Group { parts: self.distinct_players(profile).map(part).collect(), strict: false })
    }

    /// What iterated strict dominance by pure actions leaves, counting only what holds for all values of the symbols.
    pub fn survivors(&self) -> Result<[Vec<usize>; 2]> {
        let mut left = [0, 1].map(|player| Vec::from_iter(0..self.shape[player]));
        loop {
            let before = left.clone();
            for player in [0, 1] {
                for place in (0..left[player].len()).rev() {
                    if self.is_dominated(player, left[player][place], &left)? {
                        left[player].remove(place);
                    }
                }
            }
            if left == before {
                return Ok(left);
            }
        }
    }

    fn is_dominated(&self, player: usize, action: usize, left: &[Vec<usize>; 2]) -> Result<bool> {
        'rivals: for &rival in left[player].iter().filter(|&&rival| rival != action) {
            for profile in left[1 - player].iter().map(|&against| [against; 2]) {
                let keeps_up = |path: &mut Path| {
                    let lead = self.payoff_from(path, player, action, &profile)?
                        - self.payoff_from(path, player, rival, &profile)?;
                    Ok(path.holds(&lead, Relation::Ge)?)
                };
                if !self.select(keeps_up)?.is_empty() {
                    continue 'rivals;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

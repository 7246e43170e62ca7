//! The steps that a student would hand in.

use super::{When, alternatives};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::region::{Path, Region};
use crate::strategic::symbolic::engine::{Model, PureEquilibrium, TwoByTwo};

/// Longer working is cut after this many profiles.
const SHOWN_PROFILES: usize = 16;

/// With more deviations than this, only those that pay for some values of the symbols are shown.
const SHOWN_DEVIATIONS: usize = 6;

#[derive(Debug, Clone, Default)]
pub struct Working {
    pub checks: Vec<ProfileCheck>,
    /// Whether every profile is among the checks.
    pub exhaustive: bool,
    pub indifference: Vec<Indifference>,
    /// For each action of the leader: a best response, what it pays her, and when.
    pub prospects: Vec<([usize; 2], String, When)>,
}

/// The inequalities that make a profile an equilibrium.
#[derive(Debug, Clone)]
pub struct ProfileCheck {
    pub profile: Vec<usize>,
    /// A player, another action, her payoff at the profile, and her payoff from that action.
    pub deviations: Vec<(usize, usize, String, String)>,
    /// Whether deviations that never pay were left out.
    pub abridged: bool,
    /// Where they all hold.
    pub holds: Vec<When>,
}

/// The mixture of the other player at which `player` is indifferent.
#[derive(Debug, Clone)]
pub struct Indifference {
    pub player: usize,
    /// The two actions of each player.
    pub actions: [Vec<usize>; 2],
    /// The name for the probability of the other's first action.
    pub unknown: String,
    /// As in [`TwoByTwo::payoffs`].
    pub payoffs: [[String; 2]; 2],
    /// `None` if the unknown drops out.
    pub solution: Option<String>,
    /// Where the solution is strictly between 0 and 1.
    pub interior: Vec<When>,
}

impl Working {
    pub(super) fn at_once(model: &Model, outcomes: &[PureEquilibrium], core: Option<&TwoByTwo>) -> Result<Working> {
        let mut profiles: Vec<_> = model.profiles()?.take(SHOWN_PROFILES + 1).collect();
        let exhaustive = profiles.len() <= SHOWN_PROFILES;
        if !exhaustive {
            profiles = outcomes.iter().take(SHOWN_PROFILES).map(|outcome| outcome.profile.clone()).collect();
        }
        let checks = profiles.into_iter().map(|profile| ProfileCheck::new(model, profile)).collect::<Result<_>>()?;
        let mut working = Working { checks, exhaustive, ..Working::default() };
        if let Some(core) = core.filter(|core| core.actions.iter().all(|own| own.len() == 2)) {
            working.indifference =
                [1, 0].into_iter().map(|player| Indifference::new(model, core, player)).collect::<Result<_>>()?;
        }
        Ok(working)
    }

    pub(super) fn in_turn(model: &Model, leader: usize) -> Result<Working> {
        let mut working = Working { exhaustive: model.shape[leader] <= SHOWN_PROFILES, ..Working::default() };
        for action in (0..model.shape[leader]).take(SHOWN_PROFILES) {
            let replies = model.replies(1 - leader, &[action; 2])?;
            for reply in 0..model.shape[1 - leader] {
                let profile = if leader == 0 { [action, reply] } else { [reply, action] };
                let own = replies.iter().filter(|case| case.value.actions.contains(&reply));
                for region in model.space.simplify(own.map(|case| case.region.clone()).collect())? {
                    working.prospects.push((profile, payoff(model, leader, &profile)?, model.space.clauses(&region)));
                }
            }
        }
        Ok(working)
    }
}

/// A name that no symbol has, for the probability of a player's first action.
pub(super) fn probability_name(model: &Model, player: usize) -> String {
    let stem = ["p", "q"][player];
    let mut names =
        [stem, ["x", "y"][player]].map(str::to_owned).into_iter().chain((1..).map(|k| format!("{stem}{k}")));
    names.find(|name| !model.space.names().contains(name)).unwrap_or_default()
}

fn payoff(model: &Model, player: usize, profile: &[usize]) -> Result<String> {
    Ok(model.space.piecewise(&model.payoff_cases(player, profile)?)?)
}

fn simplified(model: &Model, regions: Vec<Region>) -> Result<Vec<When>> {
    Ok(alternatives(model, &model.space.simplify(regions)?))
}

impl ProfileCheck {
    fn new(model: &Model, profile: Vec<usize>) -> Result<ProfileCheck> {
        let others = |player: usize| {
            let own = profile[player];
            (0..model.shape[player]).filter(move |&action| action != own).map(move |action| (player, action))
        };
        let all: Vec<_> = model.distinct_players(&profile).flat_map(others).collect();
        let mut deviations = Vec::new();
        for &(player, action) in &all {
            let pays = |path: &mut Path| {
                let gain = model.payoff_from(path, player, action, &profile)? - model.payoff(path, player, &profile)?;
                Ok(path.holds(&gain, Relation::Gt)?)
            };
            if all.len() <= SHOWN_DEVIATIONS || !model.select(pays)?.is_empty() {
                let mut changed = profile.clone();
                changed[player] = action;
                deviations.push((player, action, payoff(model, player, &profile)?, payoff(model, player, &changed)?));
            }
        }
        let holds = simplified(model, model.select(|path| model.is_equilibrium(path, &profile, Relation::Ge))?)?;
        Ok(ProfileCheck { abridged: deviations.len() < all.len(), profile, deviations, holds })
    }
}

impl Indifference {
    fn new(model: &Model, core: &TwoByTwo, player: usize) -> Result<Indifference> {
        let cell = |own: usize, against: usize| {
            let mut profile = [core.actions[1 - player][against]; 2];
            profile[player] = core.actions[player][own];
            payoff(model, player, &profile)
        };
        let solve = |path: &mut Path| -> Result<Option<RatFn>> {
            let [[a, b], [c, d]] = core.payoffs(model, path, player)?;
            Ok((&d - &b).checked_div(&(a - b - c + d)))
        };
        let inside = |path: &mut Path| {
            let [[a, b], [c, d]] = core.payoffs(model, path, player)?;
            let (left, right) = (path.compare(&a, &c)?, path.compare(&b, &d)?);
            Ok(left.is_ne() && left == right.reverse())
        };
        let cases = model.cases(solve, |a, b| (a == b).then(Region::default))?;
        let is_uniform = cases.iter().all(|case| case.value == cases[0].value);
        let solution = model.space.piecewise(&cases[..if is_uniform { cases.len().min(1) } else { cases.len() }])?;
        Ok(Indifference {
            player,
            actions: core.actions.clone(),
            unknown: probability_name(model, 1 - player),
            payoffs: [[cell(0, 0)?, cell(0, 1)?], [cell(1, 0)?, cell(1, 1)?]],
            solution: (!cases.is_empty()).then_some(solution),
            interior: simplified(model, model.select(inside)?)?,
        })
    }
}

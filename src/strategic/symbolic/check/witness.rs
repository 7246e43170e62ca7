//! Why a profile fails, in numbers that can be checked by hand.

use super::reading::{Claimed, Profile, Reader};
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::Result;
use crate::document::Line;
use crate::marking::{Finding, sentence};
use crate::region::{Case, Path, Point, Region};
use crate::strategic::finite::engine::next_profile;

use crate::strategic::claims::phrases::{self, with_symbols};

const SWAPPED: &str =
    "The two players' probabilities are swapped: each player's mixture must make the other one indifferent.";

pub const TRY_VALUES: &str = "Try some very different values of the symbols, and those on the borders between cases.";

/// What is wrong with one player's strategy.
#[derive(Clone)]
enum Fault {
    Negative(usize),
    Sum(RatFn),
    /// What each action pays.
    Gain(Vec<RatFn>),
}

impl Reader<'_> {
    /// A simple point of a region that is known to have one.
    pub fn sample(&self, region: &Region) -> Result<Point> {
        crate::strategic::claims::sample(self.space(), region)
    }

    pub fn at(&self, value: &RatFn, point: &[Real]) -> Real {
        self.space().value_at(value, point).unwrap_or_else(|| 0.into())
    }

    pub fn label(&self, player: usize, action: usize) -> String {
        self.model.game.players[player].actions[action].to_string()
    }

    /// "Hawk", or "{Hawk: 1/3, Dove: 2/3}".
    pub fn strategy_at(&self, player: usize, profile: &Profile, point: &[Real]) -> Line {
        let chances = profile[player].iter().map(|(action, p)| (self.label(player, *action), self.at(p, point)));
        let in_play: Vec<_> = chances.filter(|(_, p)| !p.is_zero()).collect();
        phrases::strategy(&Vec::from_iter(in_play.iter().map(|(label, p)| (label.as_str(), p))))
    }

    /// The strategies at a point, leaving out the `absent` player's.
    pub fn profile_at(&self, profile: &Profile, absent: Option<usize>, point: &[Real]) -> Line {
        let players = (0..profile.len()).filter(|&player| Some(player) != absent);
        phrases::strategies(players.map(|player| self.strategy_at(player, profile, point)).collect())
    }

    /// What each of a player's actions pays against the others' strategies.
    pub fn action_values(&self, path: &mut Path, player: usize, profile: &Profile) -> Result<Vec<RatFn>> {
        let sizes: Vec<_> =
            profile.iter().enumerate().map(|(p, own)| if p == player { 1 } else { own.len() }).collect();
        let mut values = vec![RatFn::zero(); self.model.shape[player]];
        let mut places = vec![0; sizes.len()];
        loop {
            let entries = || profile.iter().zip(&places).map(|(own, &place)| &own[place]);
            let actions: Vec<_> = entries().map(|(action, _)| *action).collect();
            let others = entries().enumerate().filter(|&(other, _)| other != player);
            let weight = others.fold(RatFn::one(), |weight, (_, (_, p))| weight * p);
            for (action, value) in values.iter_mut().enumerate() {
                self.model
                    .budget()
                    .spend(weight.numer().product_cost(value.numer()) + value.denom().product_cost(weight.denom()))?;
                *value = self.model.payoff_from(path, player, action, &actions)? * &weight + &*value;
            }
            if !next_profile(&sizes, &mut places) {
                return Ok(values);
            }
        }
    }

    pub fn is_proper(&self, path: &mut Path, profile: &Profile) -> Result<bool> {
        Ok(self.improper(path, profile)?.is_none())
    }

    /// The first player whose probabilities are not probabilities.
    fn improper(&self, path: &mut Path, profile: &Profile) -> Result<Option<(usize, Fault)>> {
        for (player, strategy) in profile.iter().enumerate() {
            let sum = strategy.iter().fold(RatFn::zero(), |sum, (_, p)| sum + p);
            if path.holds(&(&sum - &RatFn::one()), Relation::Ne)? {
                return Ok(Some((player, Fault::Sum(sum))));
            }
            for (place, (_, p)) in strategy.iter().enumerate() {
                if path.holds(p, Relation::Lt)? {
                    return Ok(Some((player, Fault::Negative(place))));
                }
            }
        }
        Ok(None)
    }

    /// The first player who gains by another action.
    fn unstable(&self, path: &mut Path, profile: &Profile) -> Result<Option<(usize, Fault)>> {
        for player in 0..profile.len() {
            let values = self.action_values(path, player, profile)?;
            let current = mean(&profile[player], &values);
            for value in &values {
                if path.holds(&(value - &current), Relation::Gt)? {
                    return Ok(Some((player, Fault::Gain(values))));
                }
            }
        }
        Ok(None)
    }

    /// A part of the region on which the profile has a fault, as wide a part as there is.
    fn fault(&self, profile: &Profile, region: &Region, stability: bool) -> Result<Option<Case<(usize, Fault)>>> {
        let cases = self.space().explore(region, |path| match self.improper(path, profile)? {
            None if stability => self.unstable(path, profile),
            fault => Ok(fault),
        })?;
        let faulty = cases.into_iter().filter_map(|Case { region, value }| Some(Case { region, value: value? }));
        Ok(faulty.min_by_key(|case| case.region.equalities().count()))
    }

    /// The finding on the first claim that is not an equilibrium throughout its region, or without `stability`, on
    /// the first that is not even a profile.
    pub fn refute(&self, claims: &[Claimed], stability: bool) -> Result<Option<Finding>> {
        if self.misnamed.is_some() {
            return Ok(self.misnamed.clone());
        }
        for Case { region, value } in claims {
            let Some(profile) = value else {
                let reason = with_symbols(self.space(), &self.sample(region)?, "one of these formulas has no value.");
                return Ok(Some(Finding::wrong(reason, "Check that no formula divides by zero where it is used.")));
            };
            let Some(Case { region: faulty, value: (player, fault) }) = self.fault(profile, region, stability)? else {
                continue;
            };
            let finding = self.explain(profile, player, &fault, &self.sample(&faulty)?);
            let is_swapped = self.is_swapped(profile, region)?;
            return Ok(Some(if is_swapped && stability { finding.noting(SWAPPED) } else { finding }));
        }
        Ok(None)
    }

    fn is_swapped(&self, profile: &Profile, region: &Region) -> Result<bool> {
        let ([first, second], [rows, columns]) = (&profile[..], &self.model.shape[..]) else { return Ok(false) };
        let applies = rows == columns && first.len() > 1 && second.len() > 1;
        Ok(applies && self.fault(&vec![second.clone(), first.clone()], region, true)?.is_none())
    }

    fn explain(&self, profile: &Profile, player: usize, fault: &Fault, point: &[Real]) -> Finding {
        let name = &self.model.game.players[player].name;
        let wrong = |rest: Line, hint: String| Finding::wrong(with_symbols(self.space(), point, rest), hint);
        match fault {
            Fault::Sum(sum) => wrong(
                sentence!("the probabilities of {name} sum to {sum}, not 1.", name, sum = self.at(sum, point)),
                format!("Add up the probabilities of {name}."),
            ),
            Fault::Negative(place) => {
                let (action, p) = &profile[player][*place];
                wrong(
                    sentence!(
                        "{name} would play {label} with probability {p}, which is negative.",
                        name,
                        label = self.label(player, *action),
                        p = self.at(p, point)
                    ),
                    "Check for which values of the symbols each probability lies between 0 and 1.".into(),
                )
            }
            Fault::Gain(values) => {
                let current = self.at(&mean(&profile[player], values), point);
                let (best, gets) = self.best_at(values, point);
                let own = self.strategy_at(player, profile, point);
                let better = self.label(player, best);
                let against = match profile.len() {
                    1 => "Alone".into(),
                    _ => sentence!("Against {others}", others = self.profile_at(profile, Some(player), point)),
                };
                wrong(sentence!("{profile} is not an equilibrium. {against}, {name} gets {current} from {own} but {gets} from {better}.",
profile = self.profile_at(profile, None, point), against, name, current, own, gets, better),
format!("Hold the other strategies fixed and look again at what is best for {name}. {TRY_VALUES}"),
                )
                .with_deviation(player, better, &gets - &current)
            }
        }
    }

    /// The first action that pays most at a point, and what it pays.
    pub fn best_at(&self, values: &[RatFn], point: &[Real]) -> (usize, Real) {
        let numbers = values.iter().map(|value| self.at(value, point)).enumerate();
        numbers.rev().max_by(|a, b| a.1.cmp(&b.1)).expect("every player has an action")
    }
}

pub fn mean(strategy: &[(usize, RatFn)], values: &[RatFn]) -> RatFn {
    strategy.iter().fold(RatFn::zero(), |sum, (action, p)| sum + p * &values[*action])
}

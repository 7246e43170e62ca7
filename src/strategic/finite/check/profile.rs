//! Claims that one profile is an equilibrium, which need no solution of the game.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::reading::Claimed;
use super::{FiniteJudge, Step};
use crate::algebra::Real;
use crate::document::Line;
use crate::limits::Budget;
use crate::marking::{Finding, plain_text, sentence};
use crate::strategic::claims::phrases::capitalised;
use crate::strategic::claims::{Demands, Profile};
use crate::strategic::finite::engine::best_actions;
use crate::strategic::finite::engine::regret::{self, Mix};

impl FiniteJudge<'_> {
    pub(super) fn equilibrium(&self, profile: &Profile, demands: Demands, budget: &Budget) -> Step<Finding> {
        let claimed = self.read_profile(profile, budget)?;
        let finding = match self.confirm(&claimed, budget) {
            Err(halt) => halt.finding()?,
            Ok((exact, is_rounded)) => {
                let is_mixed = exact.iter().any(|mix| mix.len() > 1);
                match demands.unmet(is_mixed, self.is_symmetric(&exact)) {
                    Some(finding) => finding,
                    None if is_rounded => Finding::rounded(self.profile_text(&exact)),
                    None => Finding::correct("No player gains by changing strategy."),
                }
            }
        };
        let written =
            claimed.iter().map(|strategy| Vec::from_iter(strategy.0.iter().map(|(a, p)| (*a, p.value.clone()))));
        Ok(Finding { reading: Some(plain_text(&self.profile_text(&written.collect::<Vec<Mix>>()))), ..finding })
    }

    /// Whether all the players give the same probabilities to actions of the same names.
    pub(super) fn is_symmetric(&self, profile: &[Mix]) -> bool {
        let mut named = profile.iter().enumerate().map(|(player, mix)| {
            mix.iter().map(|(action, p)| (self.counterpart(player, *action), p)).collect::<BTreeMap<_, _>>()
        });
        named.all_equal()
    }

    /// The first player's action of the same name, or if the players' actions have other names, in the same place.
    pub fn counterpart(&self, player: usize, action: usize) -> usize {
        let actions = &self.game.players[player].actions;
        match self.places[0].get(&actions[action]) {
            Some(&same) => same,
            None if actions.iter().any(|other| self.places[0].contains_key(other)) => self.places[0].len() + action,
            None => action,
        }
    }

    /// The equilibrium that a profile stands for, and whether it was rounded. Halts if there is none.
    pub(super) fn confirm(&self, claimed: &[Claimed], budget: &Budget) -> Step<(Vec<Mix>, bool)> {
        let profile = Vec::from_iter(claimed.iter().map(Claimed::mix));
        if regret::is_unwieldy(&profile)
            && let Some(mixed) = &self.all()?.mixed
            && mixed.points.iter().any(|point| mixed.profile(point).eq(&profile))
        {
            return Ok((profile, false));
        }
        let profile = in_one_field(profile, budget)?;
        let refutation = self.refute(&profile, budget)?;
        if refutation.is_none() && claimed.iter().all(|strategy| strategy.total() == Real::from(1)) {
            return Ok((profile, false));
        }
        if let Some(exact) = self.unround(claimed, &profile, budget)? {
            return Ok((exact, true));
        }
        let unsummed = "The probabilities do not sum to 1, and are not those of an equilibrium rounded.";
        let mut finding = refutation.unwrap_or_else(|| Finding::wrong(unsummed, unsummed));
        // The verdict stands even if the slip behind it cannot be told.
        if matches!(self.is_swapped(claimed, budget), Ok(true)) {
            let rule = "Each player's probabilities must make the other player indifferent.";
            finding = finding.noting(format!("The two players' probabilities are swapped. {rule}"));
            finding = finding.hinting(rule);
        }
        Err(finding.into())
    }

    /// The best deviation of the first player who has one.
    pub(super) fn refute(&self, profile: &[Mix], budget: &Budget) -> Step<Option<Finding>> {
        for (player, mix) in profile.iter().enumerate() {
            let values = regret::action_values(self.game, profile, player, budget)?;
            let earned = regret::expected(mix, &values);
            let best = best_actions(&values)[0];
            if values[best] > earned {
                let gain = &values[best] - &earned;
                [&earned, &values[best], &gain].iter().try_for_each(|x| x.prepare_display(budget))?;
                let finding =
                    self.outdone(profile, player, (self.strategy_text(player, mix), &earned), (best, &values[best]));
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// The finding that a player's own strategy, with its payoff, is beaten by an action, with its payoff.
    pub(super) fn outdone(
        &self,
        profile: &[Mix],
        player: usize,
        (own, earned): (Line, &Real),
        (action, more): (usize, &Real),
    ) -> Finding {
        let name = self.name(player);
        let better = self.roster.label(player, action);
        let against = capitalised(self.against_text(profile, player));
        let reason = sentence!(
            "{against}, {name} gets {earned} from {own} but {more} from {better}.",
            against,
            name,
            earned,
            own,
            more,
            better
        );
        let hint = sentence!("{against}, compare what each action gives {name}.", against, name);
        Finding::wrong(reason, hint).with_deviation(player, better, more - earned)
    }

    /// Whether two mixed strategies would be an equilibrium the other way round.
    fn is_swapped(&self, claimed: &[Claimed], budget: &Budget) -> Step<bool> {
        let [first, second] = claimed else { return Ok(false) };
        let swapped = [second.clone(), first.clone()];
        let profile = in_one_field(swapped.iter().map(Claimed::mix).collect(), budget)?;
        if self.roster.labels[0].len() != self.roster.labels[1].len() || profile.iter().any(|mix| mix.len() < 2) {
            return Ok(false);
        }
        Ok(self.refute(&profile, budget)?.is_none() || self.unround(&swapped, &profile, budget)?.is_some())
    }
}

pub fn in_one_field(mut profile: Vec<Mix>, budget: &Budget) -> Step<Vec<Mix>> {
    let unified = Real::unify(&profile.iter().flatten().map(|(_, p)| p.clone()).collect::<Vec<_>>(), budget)?;
    profile.iter_mut().flatten().zip(unified).for_each(|((_, p), same)| *p = same);
    Ok(profile)
}

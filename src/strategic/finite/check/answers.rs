//! Right answers, written as they would be on a sheet.

use super::responses::Situation;
use super::{FiniteJudge, Step, require_whole};
use crate::algebra::Real;
use crate::diagnostic::Error;
use crate::formula::Value;
use crate::limits::Budget;
use crate::marking::{Terms, quoted};
use crate::strategic::claims::writing::{self, lines, list};
use crate::strategic::claims::{self, Demands, Topic, dominance, quantities};
use crate::strategic::finite::engine::best_actions;
use crate::strategic::finite::engine::regret::{self, Mix};
use crate::strategic::finite::report::Solution;
use crate::strategic::symbolic::check::Correspondence;

impl FiniteJudge<'_> {
    pub(super) fn answer_to(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Step<Option<String>> {
        Ok(match topic {
            Topic::Equilibrium if Demands::of(terms) != Demands::default() => {
                self.equilibrium_of_kind(Demands::of(terms), budget)?
            }
            Topic::ResponseList if Demands::of(terms).mixed => {
                Some(Correspondence::new(self.game, terms.player.unwrap_or(0), budget)?.answer()?)
            }
            Topic::Payoffs | Topic::Values => {
                claims::first_correct(self, topic, terms, self.quantities_answer(topic, terms, budget)?, budget)?
            }
            Topic::Dominates => claims::first_correct(self, topic, terms, self.dominations(terms), budget)?,
            Topic::Equilibrium => self.profiles(self.one()?)?.into_iter().next(),
            Topic::Equilibria | Topic::Regime => Some(self.all()?)
                .filter(|solution| solution.mixed.iter().all(|mixed| mixed.continua.is_empty()))
                .map(|solution| self.profiles(solution).map(lines))
                .transpose()?,
            Topic::PureEquilibria => {
                let profile =
                    |profile: &[usize]| lines(profile.iter().enumerate().map(|(k, &action)| self.action(k, action)));
                Some(lines(self.every_pure()?.map(profile)))
            }
            Topic::Region => self.region_answer()?,
            Topic::ResponseList => {
                let terms = Terms { player: terms.player.or(Some(0)), ..terms.clone() };
                let entries =
                    self.asked(&terms, budget)?.into_iter().map(|situation| self.response(&situation, budget));
                Some(lines(entries.collect::<Step<Vec<_>>>()?))
            }
            Topic::Survivors => {
                let survivors = &self.elimination(dominance(terms)?)?.survivors;
                Some(lines(survivors.iter().enumerate().map(|(player, actions)| self.actions(player, actions))))
            }
            Topic::Value => self.one()?.value.as_ref().map(quoted),
            _ => None,
        })
    }

    /// `None` only if the game has no such equilibrium.
    fn equilibrium_of_kind(&self, demands: Demands, budget: &Budget) -> Step<Option<String>> {
        let solution = self.all()?;
        let players = self.game.players.len();
        let mut candidates: Vec<Vec<Mix>> = Vec::new();
        for mixed in solution.mixed.iter() {
            candidates.extend(mixed.points.iter().map(|point| mixed.profile(point).cloned().collect()));
            candidates.extend(mixed.continua.iter().map(|continuum| continuum.example.clone()));
            for set in mixed.proper_sets() {
                let corners = |player: usize| Vec::from_iter(set[player].iter().map(|&k| &mixed.strategies[player][k]));
                candidates.push(vec![centre(&corners(0)), centre(&corners(1))]);
            }
        }
        let alike = solution.symmetric.iter().flat_map(|symmetric| &symmetric.equilibria);
        candidates.extend(alike.map(|(mix, _)| vec![mix.clone(); players]));
        for profile in candidates {
            budget.spend(100)?;
            if demands.unmet(profile.iter().any(|mix| mix.len() > 1), self.is_symmetric(&profile)).is_none() {
                return Ok(Some(lines(profile.iter().enumerate().map(|(player, mix)| self.strategy(player, mix)))));
            }
        }
        require_whole(solution.gap())?;
        if solution.mixed.iter().any(|mixed| !mixed.continua.is_empty() || mixed.proper_sets().next().is_some()) {
            return Err(Error::unsupported("no equilibrium of this kind was found among the infinitely many").into());
        }
        Ok(None)
    }

    /// The values in one equilibrium.
    fn quantities_answer(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Step<Option<String>> {
        let Some(mixed) = &self.one()?.mixed else { return Ok(None) };
        let Some(point) = mixed.points.first() else { return Ok(None) };
        let profile = Vec::from_iter(mixed.profile(point).cloned());
        let mut answers = Vec::new();
        for quantity in quantities::asked(topic, terms, &self.cast)? {
            let Some(value) = self.values_in(&quantity, &profile, &point.payoffs, budget)?.swap_remove(0) else {
                return Ok(None);
            };
            answers.push((quantity, quoted(value)));
        }
        Ok(Some(writing::quantities(answers)))
    }

    /// Claims that one action dominates another, the strict ones first, for a key to choose from.
    pub fn dominations(&self, terms: &Terms) -> impl Iterator<Item = String> {
        let player = terms.player.unwrap_or(0);
        let actions = 0..self.game.players[player].actions.len().min(12);
        let claims = itertools::iproduct!(["strict", "weak"], actions.clone(), actions).filter(|(_, a, b)| a != b);
        claims
            .map(move |(kind, a, b)| writing::domination(player, self.action(player, a), self.action(player, b), kind))
    }

    fn profiles(&self, solution: &Solution) -> Step<Vec<String>> {
        require_whole(solution.gap())?;
        let profiles = solution.mixed.iter().flat_map(|mixed| mixed.points.iter().map(|point| mixed.profile(point)));
        Ok(profiles.map(|profile| lines(profile.enumerate().map(|(player, mix)| self.strategy(player, mix)))).collect())
    }

    /// `None` if a label cannot be written in a formula.
    fn region_answer(&self) -> Step<Option<String>> {
        let equation = |(player, &action): (usize, &usize)| {
            let player = &self.game.players[player];
            writing::plays(&player.variable, &player.actions[action])
        };
        let point = |profile: &[usize]| profile.iter().enumerate().map(equation).collect::<Option<Vec<_>>>();
        let points: Option<Vec<String>> =
            self.every_pure()?.map(|profile| Some(point(profile)?.join(" and "))).collect();
        Ok(points.map(|points| quoted(writing::any_of(points))))
    }

    fn response(&self, (player, profile): &Situation, budget: &Budget) -> Step<String> {
        let best = best_actions(&regret::action_values(self.game, profile, *player, budget)?);
        let others = profile.iter().enumerate().filter(|(other, _)| other != player);
        let others = list(others.map(|(other, mix)| self.strategy(other, mix)));
        Ok(writing::response_against(*player, others, None, self.actions(*player, &best)))
    }

    fn strategy(&self, player: usize, mix: &Mix) -> String {
        if let [(action, _)] = mix[..] {
            return self.action(player, action);
        }
        writing::table(mix.iter().map(|(action, p)| (self.roster.label(player, *action), quoted(p))))
    }

    fn actions(&self, player: usize, actions: &[usize]) -> String {
        list(actions.iter().map(|&action| self.action(player, action)))
    }

    fn action(&self, player: usize, action: usize) -> String {
        match &self.game.players[player].actions[action] {
            Value::Int(n) => n.to_string(),
            other => quoted(other),
        }
    }
}

/// The mean of some strategies.
fn centre(corners: &[&Mix]) -> Mix {
    let share = Real::from(crate::num::ratio(1, corners.len()));
    let mut sum = std::collections::BTreeMap::new();
    for (action, p) in corners.iter().copied().flatten() {
        let total = sum.entry(*action).or_insert_with(|| Real::from(0));
        *total = &*total + &(p * &share);
    }
    sum.into_iter().collect()
}

//! Right answers, written as they would be on a sheet.

use super::responses::Situation;
use super::{FiniteJudge, Step, require_whole};
use crate::formula::Value;
use crate::limits::Budget;
use crate::marking::{Terms, quoted};
use crate::strategic::claims::writing::{self, lines, list};
use crate::strategic::claims::{Topic, dominance};
use crate::strategic::finite::engine::best_actions;
use crate::strategic::finite::engine::regret::{self, Mix};
use crate::strategic::finite::report::Solution;

impl FiniteJudge<'_> {
    pub(super) fn answer_to(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Step<Option<String>> {
        Ok(match topic {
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

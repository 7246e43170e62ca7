//! Right answers, written as they would be on a sheet.

use super::responses::Situation;
use super::{FiniteJudge, Step, joined, require_whole};
use crate::formula::Value;
use crate::limits::Budget;
use crate::marking::{Terms, quoted, toml_key};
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
                .map(|solution| self.profiles(solution).map(array))
                .transpose()?,
            Topic::PureEquilibria => {
                let profile =
                    |profile: &[usize]| array(profile.iter().enumerate().map(|(k, &action)| self.action(k, action)));
                Some(array(self.every_pure()?.map(profile)))
            }
            Topic::Region => self.region_answer()?,
            Topic::ResponseList => {
                let terms = Terms { player: terms.player.or(Some(0)), ..terms.clone() };
                let entries =
                    self.asked(&terms, budget)?.into_iter().map(|situation| self.response(&situation, budget));
                Some(array(entries.collect::<Step<Vec<_>>>()?))
            }
            Topic::Survivors => {
                let survivors = &self.elimination(dominance(terms)?)?.survivors;
                Some(array(survivors.iter().enumerate().map(|(player, actions)| self.actions(player, actions))))
            }
            Topic::Value => self.one()?.value.as_ref().map(quoted),
            _ => None,
        })
    }

    fn profiles(&self, solution: &Solution) -> Step<Vec<String>> {
        require_whole(solution.gap())?;
        let profiles = solution.mixed.iter().flat_map(|mixed| mixed.points.iter().map(|point| mixed.profile(point)));
        Ok(profiles.map(|profile| array(profile.enumerate().map(|(player, mix)| self.strategy(player, mix)))).collect())
    }

    /// `None` if a label holds a quote, which a formula cannot.
    fn region_answer(&self) -> Step<Option<String>> {
        let equation = |(player, &action): (usize, &usize)| {
            let player = &self.game.players[player];
            Some(format!("{} = {}", player.variable, literal(&player.actions[action])?))
        };
        let point = |profile: &[usize]| profile.iter().enumerate().map(equation).collect::<Option<Vec<_>>>();
        let points: Option<Vec<String>> =
            self.every_pure()?.map(|profile| Some(point(profile)?.join(" and "))).collect();
        Ok(points.map(|points| quoted(if points.is_empty() { "0 = 1".into() } else { points.join(" or ") })))
    }

    fn response(&self, (player, profile): &Situation, budget: &Budget) -> Step<String> {
        let best = best_actions(&regret::action_values(self.game, profile, *player, budget)?);
        let others = profile.iter().enumerate().filter(|(other, _)| other != player);
        let against = joined(others.map(|(other, mix)| self.strategy(other, mix)), ", ");
        Ok(format!("{{ player = {}, against = [{against}], actions = {} }}", player + 1, self.actions(*player, &best)))
    }

    fn strategy(&self, player: usize, mix: &Mix) -> String {
        if let [(action, _)] = mix[..] {
            return self.action(player, action);
        }
        let parts =
            mix.iter().map(|(action, p)| format!("{} = {}", toml_key(self.roster.label(player, *action)), quoted(p)));
        format!("{{ {} }}", joined(parts, ", "))
    }

    fn actions(&self, player: usize, actions: &[usize]) -> String {
        format!("[{}]", joined(actions.iter().map(|&action| self.action(player, action)), ", "))
    }

    fn action(&self, player: usize, action: usize) -> String {
        match &self.game.players[player].actions[action] {
            Value::Int(n) => n.to_string(),
            other => quoted(other),
        }
    }
}

fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Label(label) => (!label.contains('\'')).then(|| format!("'{label}'")),
        Value::List(items) => Some(format!("[{}]", items.iter().map(literal).collect::<Option<Vec<_>>>()?.join(", "))),
        number => Some(number.to_string()),
    }
}

/// On one line if it is short, and otherwise with a line for each item.
fn array(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.join(", ") {
        line if line.len() <= 80 => format!("[{line}]"),
        _ => format!("[\n  {},\n]", items.join(",\n").replace('\n', "\n  ")),
    }
}

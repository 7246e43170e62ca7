//! Right answers, as a sheet would give them.

use super::SymbolicJudge;
use super::lists::{profile_of, pure_truths};
use super::reading::{Profile, Reader};
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::strategic::claims::writing::{self, list};

use crate::limits::Budget;
use crate::marking::{Terms, quoted};
use crate::region::Case;
use crate::strategic::claims::{Topic, dominance};
use crate::strategic::finite::engine::Player;
use crate::strategic::symbolic::engine::Mixed;

impl SymbolicJudge<'_> {
    pub(super) fn answer_to(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        match topic {
            Topic::ResponseList => return self.reader(budget)?.response_answer(terms),
            Topic::Value => {
                let Some(cases) = self.game_value()? else { return Ok(None) };
                return Ok(Some(quoted(self.model()?.space.piecewise(&cases)?)));
            }
            Topic::Survivors => {
                let cases = self.eliminations(dominance(terms)?)?;
                let reader = self.reader(budget)?;
                let mut outcomes = cases.iter().map(|case| &case.value.survivors);
                let shared = outcomes.next().filter(|&first| outcomes.all(|other| other == first));
                let own = |(player, own): (usize, &Vec<usize>)| {
                    list(own.iter().map(|&action| quoted(reader.label(player, action))))
                };
                return Ok(shared.map(|survivors| list(survivors.iter().enumerate().map(own))));
            }
            _ => {}
        }
        let outcomes = self.pure()?;
        let mixed = self.mixed()?;
        let reader = self.reader(budget)?;
        let pure = pure_truths(&reader.model, outcomes).map(|case| Ok(budget.spend(10_000).map(|()| case)?));
        let pure = pure.collect::<Result<Vec<_>>>()?;
        Ok(match (topic, mixed) {
            (Topic::Equilibrium, _) => reader.one_equilibrium(&pure, mixed)?,
            (Topic::PureEquilibria, _) | (Topic::Regime, None) => Some(reader.listing(&pure, topic == Topic::Regime)),
            (Topic::Equilibria | Topic::Regime, Some(mixed)) => {
                let extremes = reader.model.by_equilibrium(&mixed.regimes)?.into_iter();
                let profile =
                    |case: Case<_>| Case { value: profile_of(&reader.model, mixed, &case.value), region: case.region };
                Some(reader.listing(&extremes.map(profile).collect::<Vec<_>>(), topic == Topic::Regime))
            }
            (Topic::Region | Topic::Always, _) => reader.disjunction(&pure).map(quoted),
            _ => None,
        })
    }
}

impl Reader<'_> {
    fn written(&self, profile: &Profile, absent: Option<usize>) -> String {
        let strategy = |(player, own): (usize, &Vec<(usize, RatFn)>)| match &own[..] {
            [(action, _)] => quoted(self.label(player, *action)),
            _ => list((0..self.model.shape[player]).map(|action| {
                quoted(own.iter().find(|entry| entry.0 == action).map_or("0".into(), |(_, p)| self.space().formula(p)))
            })),
        };
        list(profile.iter().enumerate().filter(|&(player, _)| Some(player) != absent).map(strategy))
    }

    fn listing(&self, cases: &[Case<Profile>], by_cases: bool) -> String {
        let by_cases = by_cases || cases.iter().any(|case| !case.region.is_everything());
        list(cases.iter().map(|case| match self.written(&case.value, None) {
            profile if by_cases => writing::regime(writing::condition(self.space(), &case.region), profile),
            profile => profile,
        }))
    }

    /// A condition on the actions and symbols that holds at exactly these pure profiles.
    fn disjunction(&self, cases: &[Case<Profile>]) -> Option<String> {
        let equation = |(player, own): (&Player, &Vec<(usize, RatFn)>)| {
            writing::plays(&player.variable, &player.actions[own[0].0])
        };
        let option = |case: &Case<Profile>| {
            let equations = self.model.game.players.iter().zip(&case.value).map(equation);
            let mut conditions = equations.collect::<Option<Vec<_>>>()?;
            conditions.extend(writing::condition(self.space(), &case.region));
            Some(format!("({})", conditions.join(" and ")))
        };
        cases.iter().map(option).collect::<Option<Vec<_>>>().map(writing::any_of)
    }

    /// A profile that is an equilibrium for all values: a pure one if there is any, else probabilities by cases.
    fn one_equilibrium(&self, pure: &[Case<Profile>], mixed: Option<&Mixed>) -> Result<Option<String>> {
        if let Some(case) = pure.iter().find(|case| case.region.is_everything()) {
            return Ok(Some(self.written(&case.value, None)));
        }
        let Some(mixed) = mixed else { return Ok(None) };
        let chance = |player: usize, action: usize| -> Result<String> {
            let cases = mixed.regimes.iter().map(|Case { region, value }| {
                let mut strategy = mixed.core.strategy(player, &value[0].first[player], self.model.shape[player]);
                Case { region: region.clone(), value: strategy.swap_remove(action) }
            });
            Ok(quoted(self.space().piecewise(&self.space().merge_formulas(cases.collect())?)?))
        };
        let strategy =
            |player| (0..self.model.shape[player]).map(|action| chance(player, action)).collect::<Result<Vec<_>>>();
        Ok(Some(list([list(strategy(0)?), list(strategy(1)?)])))
    }

    fn response_answer(&mut self, terms: &Terms) -> Result<Option<String>> {
        let player = terms.player.unwrap_or(0);
        let mut rows = Vec::new();
        for against in self.asked(player, terms)? {
            let only = |own: &Vec<(usize, RatFn)>| if let [(action, _)] = own[..] { Some(action) } else { None };
            let Some(profile) = against.iter().map(only).collect::<Option<Vec<_>>>() else { return Ok(None) };
            for Case { region, value } in self.model.replies(player, &profile)? {
                let actions = list(value.actions.iter().map(|&action| quoted(self.label(player, action))));
                let when = writing::condition(self.space(), &region);
                rows.push(writing::response_against(player, self.written(&against, Some(player)), when, actions));
            }
        }
        Ok(Some(list(rows)))
    }
}

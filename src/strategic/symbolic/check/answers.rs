//! Right answers, as a sheet would give them.

use super::lists::{profile_of, pure_truths};
use super::reading::{Profile, Reader};
use super::{Correspondence, SymbolicJudge};
use crate::algebra::RatFn;
use crate::diagnostic::{Error, Result};
use crate::strategic::claims::writing::{self, list};

use crate::limits::Budget;
use crate::marking::{Terms, quoted};
use crate::region::Case;
use crate::strategic::claims::{self, Demands, Topic, dominance, quantities};
use crate::strategic::finite::engine::Player;
use crate::strategic::symbolic::engine::{Extreme, Mixed};

impl SymbolicJudge<'_> {
    pub(super) fn answer_to(&self, topic: Topic, terms: &Terms, budget: &Budget) -> Result<Option<String>> {
        match topic {
            Topic::ResponseList if Demands::of(terms).mixed => {
                return Correspondence::new(self.game, terms.player.unwrap_or(0), budget)?.answer().map(Some);
            }
            Topic::Equilibrium if Demands::of(terms) != Demands::default() => {
                let answer = claims::first_correct(self, topic, terms, self.varied_equilibria(budget)?, budget)?;
                return answer.map(Some).ok_or_else(|| {
                    Error::unsupported("no equilibrium of this kind was found for all values of the symbols")
                });
            }
            Topic::Payoffs | Topic::Values => {
                let answer = self.quantities_answer(quantities::asked(topic, terms, &self.labels.cast)?, budget)?;
                return claims::first_correct(self, topic, terms, answer, budget);
            }
            Topic::Dominates => {
                return claims::first_correct(self, topic, terms, self.labels.dominations(terms), budget);
            }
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

    /// Profiles that may be equilibria for all values: each extreme one, and then the most mixed one of each case.
    fn varied_equilibria(&self, budget: &Budget) -> Result<Vec<String>> {
        let (reader, equilibria) = self.known_equilibria(budget)?;
        let mut profiles: Vec<String> =
            equilibria.iter().take(100).map(|case| reader.written(&case.value, None)).collect();
        if let Some(mixed) = self.mixed()? {
            let rank = |extreme: &&Extreme| {
                let mixing = profile_of(&reader.model, mixed, extreme).iter().filter(|own| own.len() > 1).count();
                (mixing, extreme.first[0] == extreme.first[1])
            };
            profiles
                .push(reader.piecewise(mixed, &|extremes| extremes.iter().max_by_key(rank).unwrap_or(&extremes[0]))?);
        }
        Ok(profiles)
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
        mixed.map(|mixed| self.piecewise(mixed, &|extremes| &extremes[0])).transpose()
    }

    /// The equilibrium that `pick` takes from each case, as probabilities by cases.
    fn piecewise(&self, mixed: &Mixed, pick: &dyn Fn(&[Extreme]) -> &Extreme) -> Result<String> {
        let chance = |player: usize, action: usize| -> Result<String> {
            let cases = mixed.regimes.iter().map(|Case { region, value }| {
                let mut strategy = mixed.core.strategy(player, &pick(value).first[player], self.model.shape[player]);
                Case { region: region.clone(), value: strategy.swap_remove(action) }
            });
            Ok(quoted(self.space().piecewise(&self.space().merge_formulas(cases.collect())?)?))
        };
        let strategy =
            |player| (0..self.model.shape[player]).map(|action| chance(player, action)).collect::<Result<Vec<_>>>();
        Ok(list([list(strategy(0)?), list(strategy(1)?)]))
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

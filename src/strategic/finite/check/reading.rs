//! Actions, strategies and profiles as students write them.

use itertools::Itertools;
use num_traits::Signed;

use super::{FiniteJudge, Spelling, Step};
use crate::algebra::Real;
use crate::diagnostic::{ErrorKind, Result, closest};
use crate::formula::{Text, Value, plain};
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::marking::{Finding, Verdict, Written, clipped, condition, not_a_condition, number, sentence};
use crate::num::Rational;

use crate::strategic::claims::{Profile, entries};
use crate::strategic::finite::engine::regret::Mix;

/// A strategy as it was written: the actions that it mentions, in order, and the sum of their probabilities.
#[derive(Debug, Clone)]
pub struct Claimed(pub Vec<(usize, Written)>, Real);

impl Claimed {
    pub fn pure(action: usize) -> Claimed {
        Claimed(vec![(action, Written { value: Real::from(1), places: None })], Real::from(1))
    }

    pub fn total(&self) -> Real {
        self.1.clone()
    }

    /// How far rounding may have moved the probabilities, added up.
    pub fn slack(&self) -> Rational {
        self.0.iter().map(|(_, written)| written.tolerance()).sum()
    }

    pub fn may_be_rounded(&self) -> bool {
        self.slack().is_positive()
    }

    /// The strategy, scaled so that rounded probabilities add up to 1.
    pub fn mix(&self) -> Mix {
        let total = self.total();
        let used = self.0.iter().filter(|(_, written)| !written.value.is_zero());
        used.filter_map(|(action, written)| Some((*action, written.value.checked_div(&total)?))).collect()
    }

    pub fn is_rounding_of(&self, exact: &Mix) -> bool {
        let zero = Real::from(0);
        let probability = |action| exact.iter().find(|(a, _)| *a == action).map_or(&zero, |(_, p)| p);
        exact.iter().all(|(action, _)| self.0.iter().any(|(mentioned, _)| mentioned == action))
            && self.0.iter().all(|(action, written)| written.is_rounding_of(probability(*action)))
    }
}

impl FiniteJudge<'_> {
    pub(super) fn read_profile(&self, profile: &Profile, budget: &Budget) -> Step<Vec<Claimed>> {
        profile.entries.iter().enumerate().map(|(player, entry)| self.read_strategy(player, entry, budget)).collect()
    }

    /// The mixtures in a profile, or the verdict on one that does not give them.
    pub fn strategies(&self, profile: &Profile, budget: &Budget) -> Result<Result<Vec<Mix>, Finding>> {
        let mixes =
            |claimed: Vec<Claimed>| super::profile::in_one_field(claimed.iter().map(Claimed::mix).collect(), budget);
        self.read_profile(profile, budget).and_then(mixes).map(Ok).or_else(|halt| halt.finding().map(Err))
    }

    pub(super) fn read_strategy(&self, player: usize, item: &Item, budget: &Budget) -> Step<Claimed> {
        let chances = match self.spelling(player, item, budget)? {
            Spelling::Pure(action) => return Ok(Claimed::pure(action)),
            Spelling::Mixed(chances) => chances,
        };
        let read = |(action, chance): &(usize, Item)| Ok((*action, Written::read(chance, &self.game.scope, budget)?));
        let mut parts = chances.iter().map(read).collect::<Step<Vec<_>>>()?;
        if self.is_known_strategy(player, &parts)? {
            return Ok(Claimed(parts, Real::from(1)));
        }
        // In one field, sums and products of several square roots stay cheap.
        let unified = Real::unify(&parts.iter().map(|(_, written)| written.value.clone()).collect::<Vec<_>>(), budget)?;
        parts.iter_mut().zip(unified).for_each(|((_, written), value)| written.value = value);
        let total = parts.iter().fold(Real::from(0), |sum, (_, written)| sum + &written.value);
        self.as_probabilities(player, Claimed(parts, total), budget)
    }

    /// Whether these are roots of long polynomials that an equilibrium uses, and so need not be added up.
    fn is_known_strategy(&self, player: usize, parts: &[(usize, Written)]) -> Step<bool> {
        let used = parts.iter().filter(|(_, written)| !written.value.is_zero());
        let mix: Mix = used.map(|(action, written)| (*action, written.value.clone())).collect();
        let is_long = self.game.players.len() > 2 && Real::are_far_apart(mix.iter().map(|(_, p)| p));
        Ok(is_long && self.all()?.mixed.as_ref().is_some_and(|mixed| mixed.strategies[player].contains(&mix)))
    }

    fn as_probabilities(&self, player: usize, claimed: Claimed, budget: &Budget) -> Step<Claimed> {
        let words = claimed.0.iter().map(|(_, written)| 1 + written.value.bits() as u64 / 64).sum::<u64>();
        budget.spend(words.saturating_mul(words) / 4)?;
        let name = self.name(player);
        let total = claimed.total();
        let slack = Real::from(claimed.slack());
        let reason = match claimed.0.iter().find(|(_, written)| written.value.sign().is_lt()) {
            Some((action, written)) => {
                let label = self.roster.label(player, *action);
                sentence!(
                    "{name} cannot play {label} with the negative probability {p}.",
                    name,
                    label,
                    p = written.value
                )
            }
            None if total.is_zero() || &total + &slack < Real::from(1) || &total - &slack > Real::from(1) => {
                sentence!("The probabilities of {name} sum to {total}, not to 1.", name, total)
            }
            None => return Ok(claimed),
        };
        // A number above 1 is hardly meant as a probability.
        let is_unclear = claimed.0.iter().any(|(_, written)| written.value > Real::from(1));
        Err(Finding { is_unclear, ..Finding::open(Verdict::Wrong, reason) }.into())
    }

    /// Whether a `when` holds at the game's own numbers, or there is none.
    pub(super) fn applies(&self, when: Option<&Text>, budget: &Budget) -> Result<bool> {
        let Some(when) = when else { return Ok(true) };
        match condition(&self.game.scope.with_budget(budget), when)?.eval(&[], budget)? {
            Value::Int(truth @ (0 | 1)) => Ok(truth == 1),
            _ => Err(not_a_condition().at(when.span())),
        }
    }

    /// An array of actions, one action, or a formula such as `"5..10"`. The result is sorted.
    pub(super) fn read_actions(&self, player: usize, item: &Item, budget: &Budget) -> Step<Vec<usize>> {
        if let Some(only) = self.find_action(player, item, budget)? {
            return Ok(vec![only]);
        }
        let mut actions = Vec::new();
        // A list in a string may be a formula, such as a range with a step.
        let is_formula = matches!(item.data, Data::String(_)) && self.evaluate(item, budget)?.is_some();
        for entry in &if is_formula { vec![item.clone()] } else { entries(item) } {
            match (self.find_action(player, entry, budget)?, self.evaluate(entry, budget)?) {
                (Some(action), _) => actions.push(action),
                (None, Some(list @ Value::List(_))) => actions.extend(self.places_of(player, &list)?),
                (None, _) => actions.push(self.read_action(player, entry, budget)?),
            }
        }
        actions.sort_unstable();
        actions.dedup();
        Ok(actions)
    }

    /// A set of actions, or the verdict on a sheet that names one wrongly.
    pub fn actions_named(&self, player: usize, item: &Item, budget: &Budget) -> Result<Result<Vec<usize>, Finding>> {
        self.read_actions(player, item, budget).map(Ok).or_else(|halt| halt.finding().map(Err))
    }

    /// The places of an action, or of a list of actions.
    pub(super) fn places_of(&self, player: usize, value: &Value) -> Step<Vec<usize>> {
        let place = |value: &Value| self.places[player].get(value).copied();
        let items = value.as_list().filter(|_| place(value).is_none()).unwrap_or(std::slice::from_ref(value));
        items
            .iter()
            .map(|item| place(item).ok_or_else(|| self.no_such_action(player, &item.to_string()).into()))
            .collect()
    }

    pub(super) fn read_action(&self, player: usize, item: &Item, budget: &Budget) -> Step<usize> {
        if matches!(item.data, Data::Bool(_) | Data::Table(_)) {
            return Err(item.expected("an action").into());
        }
        let text = item.as_text().map_or(item.span.text(), Text::as_str);
        self.find_action(player, item, budget)?.ok_or_else(|| self.no_such_action(player, text).into())
    }

    /// By its label or its value, or if only one fits, by its label in another case or spacing or cut short.
    pub(super) fn find_action(&self, player: usize, item: &Item, budget: &Budget) -> Step<Option<usize>> {
        budget.spend(20)?;
        if let Data::Table(_) = item.data {
            return Ok(None);
        }
        let text = item.as_text().map_or(item.span.text(), Text::as_str);
        if let Some(&action) = self.places[player].get(&Value::Label(text.into())) {
            return Ok(Some(action));
        }
        if let Some(&action) = self.evaluate(item, budget)?.and_then(|value| self.places[player].get(&value)) {
            return Ok(Some(action));
        }
        let labels = &self.roster.labels[player];
        budget.spend(10 * labels.len() as u64 + text.len() as u64)?;
        let wanted = folded(text);
        let alike = (0..labels.len()).filter(|&action| folded(&labels[action]) == wanted).exactly_one().ok();
        // A name of the game's own, such as a symbol `c`, is no short form of `Cooperate`.
        let may_be_short = !wanted.is_empty()
            && wanted.chars().all(char::is_alphabetic)
            && self.game.scope.definition_of(text).is_none();
        let begins = |action: &usize| may_be_short && folded(&labels[*action]).starts_with(&wanted);
        Ok(alike.or_else(|| (0..labels.len()).filter(begins).exactly_one().ok()))
    }

    /// `None` if the item is not a valid formula, as most labels are not.
    fn evaluate(&self, item: &Item, budget: &Budget) -> Step<Option<Value>> {
        let scope = self.game.scope.with_budget(budget);
        let value = match &item.data {
            Data::String(text) => number(&scope, text).and_then(|formula| formula.eval(&[], budget)),
            _ => item.value(&scope),
        };
        match value {
            Err(error) if error.kind() == ErrorKind::Limit => Err(error.into()),
            result => Ok(result.ok()),
        }
    }

    pub(super) fn no_such_action(&self, player: usize, text: &str) -> Finding {
        let labels = self.roster.labels[player].iter().map(String::as_str);
        let likely = closest(text, labels.filter(|label| label.contains(char::is_alphabetic)));
        let advice = match likely {
            Some(likely) => format!(" Did you mean {likely}?"),
            None if text.contains(['/', '%']) || text.starts_with("0.") => {
                " A mixed strategy is a list with a probability for each action.".into()
            }
            None => String::new(),
        };
        let reason = format!("{} has no action {}.{advice}", self.name(player), clipped(text, 60));
        Finding::unclear(reason)
    }
}

fn folded(label: &str) -> String {
    label.chars().filter(|c| !c.is_whitespace()).map(plain).flat_map(char::to_lowercase).collect()
}

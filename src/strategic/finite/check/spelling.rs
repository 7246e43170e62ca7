//! The ways to write a strategy, which games with numbers and with symbols share.

use itertools::Itertools;

use super::{FiniteJudge, Step};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::marking::{Finding, Written, number, paper};
use crate::num;
use crate::sort::Sort;
use crate::strategic::claims::string;

pub enum Spelling {
    Pure(usize),
    /// Distinct actions in order, each with its probability as it was written.
    Mixed(Vec<(usize, Item)>),
}

impl FiniteJudge<'_> {
    /// A strategy, or the verdict on a sheet that gives none.
    pub fn strategy_named(&self, player: usize, item: &Item, budget: &Budget) -> Result<Result<Spelling, Finding>> {
        self.spelling(player, item, budget).map(Ok).or_else(|halt| halt.finding().map(Err))
    }

    pub(super) fn spelling(&self, player: usize, item: &Item, budget: &Budget) -> Step<Spelling> {
        if let Data::Bool(_) = item.data {
            return Err(item.expected("an action").into());
        }
        let opened = paper::opened(item);
        for written in [item, &opened] {
            if let Some(action) = self.find_action(player, written, budget)? {
                return Ok(Spelling::Pure(action));
            }
        }
        let mut chances = match &opened.data {
            Data::Table(table) => {
                let chance = |(key, chance): &(Text, Item)| {
                    Ok((self.read_action(player, &string(key.clone()), budget)?, chance.clone()))
                };
                table.entries().iter().map(chance).collect::<Step<_>>()?
            }
            Data::Array(items) => self.listed_chances(player, &opened, items, budget)?,
            _ => match self.weighted(player, &paper::split(&paper::source(&opened), &["+", "and"]), budget)? {
                Some(chances) => match &chances[..] {
                    [(action, chance)] if self.cast.labelled[player] == Some(2) => {
                        self.lone_chance(player, *action, chance, budget)?
                    }
                    _ => chances,
                },
                None => self.lone_chance(player, 0, &opened, budget)?,
            },
        };
        chances.order_by_key(|(action, _)| *action);
        if let Some(action) = chances.iter().map(|(action, _)| *action).duplicates().next() {
            let label = self.roster.label(player, action);
            return Err(Error::input(format!("the action {label} is given twice")).at(&item.span).into());
        }
        Ok(Spelling::Mixed(chances))
    }

    fn listed_chances(&self, player: usize, list: &Item, items: &[Item], budget: &Budget) -> Step<Vec<(usize, Item)>> {
        if let Some(chances) = self.weighted(player, &Vec::from_iter(items.iter().map(paper::source)), budget)? {
            return Ok(chances);
        }
        let actions = &self.game.players[player].actions;
        if items.len() == actions.len() {
            return Ok(items.iter().cloned().enumerate().collect());
        }
        if actions[0].as_list().is_some() {
            return Err(self.no_such_action(player, list.span.text()).into());
        }
        let name = self.name(player);
        let reason =
            format!("{name} needs {} probabilities, one for each action, but this has {}.", actions.len(), items.len());
        Err(Finding::unclear(reason).into())
    }

    /// Reads terms such as `1/3 T`, `(1 - p)*B` or `T with probability 1/3`.
    fn weighted(&self, player: usize, terms: &[Span], budget: &Budget) -> Step<Option<Vec<(usize, Item)>>> {
        let mut chances = Vec::new();
        for term in terms {
            let Some((action, chance)) = self.weighted_action(player, term, budget)? else { return Ok(None) };
            chances.push((action, paper::read(&chance)?));
        }
        Ok(Some(chances).filter(|chances| !chances.is_empty()))
    }

    fn weighted_action(&self, player: usize, term: &Span, budget: &Budget) -> Step<Option<(usize, Span)>> {
        let find = |label: &Span| {
            let bracketed = paper::enclosed(label).filter(|(_, inner)| inner.text().starts_with(char::is_alphabetic));
            let label = bracketed.map_or(label.clone(), |(_, inner)| inner);
            self.find_action(player, &paper::opened(&paper::leaf(&label)), budget)
        };
        let phrases = ["with probability", "with prob.", "with prob", "with", "w.p.", "wp", ":", "="];
        if let Some((label, chance)) = paper::split_once(term, &phrases)
            && let Some(action) = find(&label)?
        {
            return Ok(Some((action, chance)));
        }
        if self.cast.labelled[player].is_none() {
            return Ok(None);
        }
        // The longest label wins, so that `1/2 Not fight` does not end in `fight`.
        let text = term.text();
        for ((_, before), (at, first)) in text.char_indices().tuple_windows().take(200) {
            let is_border = !before.is_alphabetic() && !first.is_whitespace();
            let is_in_number = before.is_ascii_digit() && first.is_ascii_digit() || matches!(before, '/' | '.');
            if is_border
                && !is_in_number
                && let Some(action) = find(&paper::part(term, at..text.len()))?
            {
                let weight = text[..at].trim_end_matches([' ', '*', '·', '×', '⋅']);
                return Ok((!weight.is_empty()).then(|| (action, paper::part(term, 0..weight.len()))));
            }
        }
        // The label may come first, as in `T 1/3`.
        let is_chance = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "/.%()".contains(c));
        match text.rsplit_once(' ').filter(|(_, chance)| is_chance(chance) && chance.contains(['/', '.', '%'])) {
            Some((label, _)) => {
                let chance = paper::part(term, label.len()..text.len());
                Ok(find(&paper::part(term, 0..label.len()))?.map(|action| (action, chance)))
            }
            None => Ok(None),
        }
    }

    /// Of two labelled actions, the probability of one gives that of the other.
    fn lone_chance(&self, player: usize, action: usize, item: &Item, budget: &Budget) -> Step<Vec<(usize, Item)>> {
        let scope = self.game.scope.with_inputs(&[""; 0]).with_budget(budget);
        let text = item.as_formula()?;
        let unknown = || self.no_such_action(player, paper::source(item).text()).into();
        let Some(formula) = number(&scope, &text).ok().filter(|_| self.cast.labelled[player] == Some(2)) else {
            return Err(unknown());
        };
        let value = formula.eval(&[], budget).ok();
        let constant = value.as_ref().and_then(|value| value.to_rational());
        let is_chance = |p: &num::Rational| (num::integer(0)..=num::integer(1)).contains(p);
        if value.is_some_and(|value| !value.is_number() && !value.has_unknowns())
            || constant.as_ref().is_some_and(|p| !is_chance(p))
        {
            return Err(unknown());
        }
        let rest = match (constant, Written::places(item)) {
            (Some(p), Some(places)) => num::to_decimal(&(num::integer(1) - p), places),
            _ => format!("1 - ({})", text.as_str()),
        };
        Ok(vec![(action, item.clone()), (1 - action, string(Text::rewritten(rest, item.span.clone())))])
    }
}

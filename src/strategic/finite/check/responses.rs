//! Claims about best responses.

use super::reading::{Claimed, entries};
use super::{FiniteJudge, Judge, Step};
use crate::diagnostic::Error;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Terms, read_player};
use crate::strategic::finite::engine::regret::{self, Mix, pure_mix};
use crate::strategic::finite::engine::symmetry::{multiset_count, next_multiset};
use crate::strategic::finite::engine::{best_actions, next_profile};

/// A player, and a profile in which that player's own entry is the first action.
pub type Situation = (usize, Vec<Mix>);

impl FiniteJudge<'_> {
    pub(super) fn best_responses(&self, item: &Item, terms: &Terms, budget: &Budget) -> Step<Finding> {
        let (mut flaws, mut covered, mut in_full) = (Vec::new(), rustc_hash::FxHashSet::default(), Vec::new());
        if item.one_or_many().is_empty() {
            return Err(Error::input("this lists no best response").into());
        }
        for entry in item.one_or_many() {
            let entry = entry.as_table()?;
            let player = read_player(entry.require("player")?, &self.players())?;
            if let Some(formula) = entry.get("formula") {
                entry.allow_only(&["player", "formula"])?;
                flaws.extend(self.response_formula(player, formula, budget)?);
                in_full.push(player);
                continue;
            }
            entry.allow_only(&["player", "against", "actions"])?;
            let situation = self.read_situation(player, entry.require("against")?, budget)?;
            let actions = self.read_actions(player, entry.require("actions")?, budget)?;
            flaws.extend(self.compare(&situation, &actions, budget)?);
            covered.insert(situation);
        }
        if let Some(flaw) = Finding::worst(flaws) {
            return Ok(flaw);
        }
        let is_left_out = |situation: &&Situation| !in_full.contains(&situation.0) && !covered.contains(*situation);
        if let Some((player, profile)) = self.asked(terms, budget)?.iter().find(is_left_out) {
            let against = self.against_text(profile, *player).replacen("Against", "against", 1);
            let reason = format!(
                "These are right, but the best responses of {} {against} are asked for too.",
                self.name(*player)
            );
            return Ok(Finding::incomplete(&reason, &reason));
        }
        Ok(Finding::correct("These are all the best responses."))
    }

    /// What an assignment asks for: the listed profiles of the others, or all of them.
    pub(super) fn asked(&self, terms: &Terms, budget: &Budget) -> Step<Vec<Situation>> {
        let Some(player) = terms.player else { return Ok(Vec::new()) };
        let mut situations = Vec::new();
        match crate::strategic::claims::against(terms) {
            Some(list) => {
                for item in list.as_array()? {
                    situations.push(self.read_situation(player, item, budget)?);
                }
            }
            None => self.for_each_situation(player, false, budget, |profile| {
                budget.spend(500)?;
                situations.push((player, profile.iter().copied().map(pure_mix).collect()));
                Ok(())
            })?,
        }
        Ok(situations)
    }

    fn read_situation(&self, player: usize, item: &Item, budget: &Budget) -> Step<Situation> {
        let others: Vec<usize> = (0..self.game.players.len()).filter(|&other| other != player).collect();
        let mut entries = entries(item);
        if others.len() == 1 && entries.len() != 1 {
            entries = vec![item.clone()];
        }
        if entries.len() != others.len() {
            let message = format!("`against` has an entry for each of the {} other players", others.len());
            return Err(Error::input(message).at(&item.span).into());
        }
        let read = |(&other, entry)| self.read_strategy(other, entry, budget).map(|claimed| Claimed::mix(&claimed));
        let mut profile = others.iter().zip(&entries).map(read).collect::<Step<Vec<Mix>>>()?;
        profile.insert(player, pure_mix(0));
        Ok((player, super::profile::in_one_field(profile, budget)?))
    }

    /// A formula gives a best response, or a list of them, to every profile of the others.
    fn response_formula(&self, player: usize, item: &Item, budget: &Budget) -> Step<Option<Finding>> {
        let formula = self.compile(item, Some(player), budget)?;
        let (mut evaluator, mut worst) = (formula.evaluator(budget), None);
        let any_order = formula.is_symmetric() && self.game.is_symmetric_by_formula();
        self.for_each_situation(player, any_order, budget, |profile| {
            let situation = (player, profile.iter().copied().map(pure_mix).collect::<Vec<_>>());
            let against = || self.against_text(&situation.1, player);
            let said = (evaluator.value(&self.game.actions_at(profile))).map_err(|error| {
                error.with_help(format!("this happens {}", against().replacen("Against", "against", 1)))
            })?;
            let Ok(actions) = self.places_of(player, &said) else {
                let (against, name) = (against(), self.name(player));
                let reason = format!("{against}, this gives {said}, which {name} cannot choose.");
                return Err(Finding::wrong(&reason, &reason).into());
            };
            let flaw = self.compare(&situation, &actions, budget)?;
            worst = Finding::worst(worst.take().into_iter().chain(flaw));
            Ok(())
        })?;
        Ok(worst)
    }

    /// With `any_order`, one order of the others' actions stands for all.
    fn for_each_situation(
        &self,
        player: usize,
        any_order: bool,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]) -> Step<()>,
    ) -> Step<()> {
        if any_order { multiset_count(self.game, budget) } else { self.game.profile_count(budget) }?;
        let mut shape = self.game.shape();
        let own = shape.remove(player);
        let mut others = vec![0; shape.len()];
        loop {
            visit(&[&others[..player], &[0], &others[player..]].concat())?;
            let has_next = if any_order { next_multiset(own, &mut others) } else { next_profile(&shape, &mut others) };
            if !has_next {
                return Ok(());
            }
        }
    }

    /// What is wrong with, or missing from, a list of best responses.
    fn compare(&self, (player, profile): &Situation, actions: &[usize], budget: &Budget) -> Step<Option<Finding>> {
        let values = regret::action_values(self.game, profile, *player, budget)?;
        let (best, name, against) = (best_actions(&values), self.name(*player), self.against_text(profile, *player));
        let (top, label) = (&values[best[0]], |action| self.roster.label(*player, action));
        if let Some(&poor) = actions.iter().find(|&&action| values[action] != *top) {
            let reason = format!(
                "{against}, {name} gets {} from {} but {top} from {}.",
                values[poor],
                label(poor),
                label(best[0])
            );
            let finding = Finding::wrong(reason, format!("{against}, compare what each action gives {name}."));
            return Ok(Some(finding.with_deviation(*player, label(best[0]), top - &values[poor])));
        }
        let given: rustc_hash::FxHashSet<_> = actions.iter().collect();
        let missing: Vec<usize> = best.iter().copied().filter(|action| !given.contains(action)).collect();
        if missing.is_empty() {
            return Ok(None);
        }
        let (also, slip) = if actions.is_empty() { ("", "") } else { (" also", " A tie was left out.") };
        let reason = format!(
            "{against}, {name}{also} gets the best payoff, {top}, from {}.{slip}",
            self.roster.runs(*player, &missing).join(", ")
        );
        Ok(Some(Finding::incomplete(reason, format!("{against}, does any other action do as well for {name}?"))))
    }
}

//! Claims about best responses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FiniteJudge, Step};
use crate::formula::{Evaluator, Formula, Text};
use crate::limits::Budget;
use crate::marking::{Finding, Terms, Verdict, condition, sentence};
use crate::sort::Sort;
use crate::strategic::claims::phrases::capitalised;
use crate::strategic::claims::{self, Form, Profile, Response};
use crate::strategic::finite::engine::regret::{self, Mix, pure_mix};
use crate::strategic::finite::engine::symmetry::{multiset_count, next_multiset};
use crate::strategic::finite::engine::{best_actions, next_profile};
use crate::strategic::symbolic::check::Correspondence;

/// A player, and a profile in which that player's own entry is the first action.
pub type Situation = (usize, Vec<Mix>);

impl FiniteJudge<'_> {
    pub(super) fn best_responses(&self, responses: &[Response], terms: &Terms, budget: &Budget) -> Step<Finding> {
        let mut flaws = Vec::new();
        // Entries against the same profile add up. Each row keeps the place of its first entry.
        let mut rows: FxHashMap<Situation, (usize, Vec<usize>)> = FxHashMap::default();
        for (place, &Response { player, ref form }) in responses.iter().enumerate() {
            match form {
                Form::Function(formula) => flaws.push((place, self.response_function(player, formula, budget)?)),
                Form::Graph(text) => {
                    let graph = condition(&self.scope(budget).for_player(player), text)?;
                    flaws.push((place, self.response_graph(player, &graph, text, budget)?));
                }
                Form::MixedGraph(text) => {
                    flaws.push((place, Correspondence::new(self.game, player, budget)?.flaw(text)?))
                }
                Form::Against { others, actions, when } if self.applies(when.as_ref(), budget)? => {
                    let situation = self.read_situation(player, others, budget)?;
                    let (_, said) = rows.entry(situation).or_insert((place, Vec::new()));
                    said.extend(self.read_actions(player, actions, budget)?);
                }
                Form::Against { .. } => {}
            }
        }
        for (situation, (place, actions)) in &rows {
            flaws.push((*place, self.compare(situation, actions, budget)?));
        }
        flaws.order_by_key(|(place, _)| *place);
        if let Some(flaw) = Finding::worst(flaws.into_iter().filter_map(|(_, flaw)| flaw)) {
            return Ok(flaw);
        }
        let in_full: FxHashSet<usize> = responses.iter().filter(|it| it.is_general()).map(|it| it.player).collect();
        let is_left_out = |situation: &&Situation| !in_full.contains(&situation.0) && !rows.contains_key(*situation);
        if let Some((player, profile)) = self.asked(terms, budget)?.iter().find(is_left_out) {
            let reason = sentence!(
                "These are right, but the best responses of {name} {against} are asked for too.",
                name = self.name(*player),
                against = self.against_text(profile, *player)
            );
            return Ok(Finding::open(Verdict::Incomplete, reason));
        }
        if rows.is_empty() && in_full.is_empty() {
            return Ok(Finding::open(Verdict::Incomplete, "No `when` here holds in this game."));
        }
        Ok(Finding::correct("These are all the best responses."))
    }

    /// What an assignment asks for: the listed profiles of the others, or all of them.
    pub(super) fn asked(&self, terms: &Terms, budget: &Budget) -> Step<Vec<Situation>> {
        let Some(player) = terms.player else { return Ok(Vec::new()) };
        let mut situations = Vec::new();
        match claims::against(terms) {
            Some(list) => {
                for item in list.as_array()? {
                    let others = Profile::read_others(item, &self.cast, player)?;
                    situations.push(self.read_situation(player, &others, budget)?);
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

    fn read_situation(&self, player: usize, others: &Profile, budget: &Budget) -> Step<Situation> {
        let players = (0..self.game.players.len()).filter(|&other| other != player);
        let read = |(other, entry)| Ok(self.read_strategy(other, entry, budget)?.mix());
        let mut profile = players.zip(&others.entries).map(read).collect::<Step<Vec<Mix>>>()?;
        profile.insert(player, pure_mix(0));
        Ok((player, super::profile::in_one_field(profile, budget)?))
    }

    /// A formula gives a best response, or a list of them, to every profile of the others.
    fn response_function(&self, player: usize, text: &Text, budget: &Budget) -> Step<Option<Finding>> {
        let scope = self.scope(budget).for_player(player);
        let (formula, is_graph) = claims::response_formula(&scope, text, &self.cast.variables[player])?;
        if is_graph {
            return self.response_graph(player, &formula, text, budget);
        }
        self.compare_everywhere(player, &formula, budget, |evaluator, profile| {
            let against = || self.against_text(&Vec::from_iter(profile.iter().copied().map(pure_mix)), player);
            let said = evaluator.value(&self.game.actions_at(profile));
            let said = said.map_err(|error| error.with_help(format!("this happens {}", against())))?;
            self.places_of(player, &said).map_err(|_| {
                let reason = sentence!(
                    "{against}, this gives {said}, which {name} cannot choose.",
                    against = capitalised(against()),
                    said = said.to_string(),
                    name = self.name(player)
                );
                Finding::open(Verdict::Wrong, reason).into()
            })
        })
    }

    /// A condition holds at just those profiles in which the player's action is best.
    fn response_graph(&self, player: usize, graph: &Formula, text: &Text, budget: &Budget) -> Step<Option<Finding>> {
        self.compare_everywhere(player, graph, budget, |evaluator, profile| {
            let mut profile = profile.to_vec();
            let mut said = Vec::new();
            for action in 0..self.game.players[player].actions.len() {
                profile[player] = action;
                said.extend(self.holds(evaluator, &profile, text)?.then_some(action));
            }
            Ok(said)
        })
    }

    /// The worst flaw in the actions that `said` draws from a formula, over all profiles of the others.
    fn compare_everywhere(
        &self,
        player: usize,
        formula: &Formula,
        budget: &Budget,
        said: impl Fn(&mut Evaluator, &[usize]) -> Step<Vec<usize>>,
    ) -> Step<Option<Finding>> {
        let mut evaluator = formula.evaluator(budget);
        let mut worst = None;
        let any_order = formula.is_symmetric() && self.game.is_symmetric_by_formula();
        self.for_each_situation(player, any_order, budget, |profile| {
            let situation = (player, profile.iter().copied().map(pure_mix).collect());
            let flaw = self.compare(&situation, &said(&mut evaluator, profile)?, budget)?;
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
        let best = best_actions(&values);
        let top = &values[best[0]];
        if let Some(&poor) = actions.iter().find(|&&action| values[action] != *top) {
            let own = self.roster.label(*player, poor).into();
            return Ok(Some(self.outdone(profile, *player, (own, &values[poor]), (best[0], top))));
        }
        let given: FxHashSet<_> = actions.iter().collect();
        let missing: Vec<usize> = best.iter().copied().filter(|action| !given.contains(action)).collect();
        if missing.is_empty() {
            return Ok(None);
        }
        let name = self.name(*player);
        let against = capitalised(self.against_text(profile, *player));
        let rest = self.roster.runs(*player, &missing).join(", ");
        let hint = sentence!("{against}, does any other action do as well for {name}?", against, name);
        Ok(Some(if actions.is_empty() {
            let reason =
                sentence!("{against}, {name} gets the best payoff, {top}, from {rest}.", against, name, top, rest);
            Finding::incomplete(reason, hint)
        } else {
            let reason =
                sentence!("{against}, {name} also gets the best payoff, {top}, from {rest}.", against, name, top, rest);
            Finding::incomplete(reason, hint).noting("A tie was left out.")
        }))
    }
}

//! The claims `payoffs` and `values`: amounts that are the same in every outcome.

use super::Examination;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, prose, typed};
use crate::extensive::stages::engine::project;
use crate::formula::Formula;
use crate::input::toml::Item;
use crate::marking::{Finding, Written, number, quoted, sentence, toml_key};
use crate::region::{Case, Region, compare};
use crate::strategic::claims::phrases::with_symbols;

impl Examination<'_, '_> {
    pub(super) fn payoffs(&self, item: &Item) -> Result<Finding> {
        let players = &self.solved.game.players;
        let items = item.one_or_many();
        if items.len() != players.len() {
            let message = format!("expected a payoff for each of the {} players, found {}", players.len(), items.len());
            return Err(Error::input(message).at(&item.span));
        }
        let amounts = players.iter().zip(items);
        let amounts =
            amounts.map(|(player, item)| (prose!["the payoff of ", &player.name], player.payoff.clone(), item));
        self.amounts(amounts.collect(), "These are the payoffs in every subgame-perfect outcome.")
    }

    pub(super) fn values(&self, item: &Item) -> Result<Finding> {
        let game = self.solved.game;
        let mut amounts = Vec::new();
        for (name, item) in item.as_table()?.entries() {
            amounts.push((typed(name.as_str()).into(), game.scope.on_paper().compile(name)?, item));
        }
        if amounts.is_empty() {
            return Err(item.expected("a table with at least one name, such as { P = 6 }"));
        }
        self.amounts(amounts, "These are the values in every subgame-perfect outcome.")
    }

    fn amounts(&self, amounts: Vec<(Line, Formula, &Item)>, praise: &str) -> Result<Finding> {
        let space = self.space();
        if let Some(barren) = self.without_outcome()? {
            let reason = with_symbols(
                space,
                &self.sample(&barren)?,
                "there is no subgame-perfect equilibrium in pure strategies.",
            );
            return Ok(Finding::wrong(reason, "Check that every subgame has an equilibrium."));
        }
        let mut findings = Vec::new();
        for (subject, formula, item) in amounts {
            findings.extend(self.amount(&subject, &formula, item)?);
        }
        Ok(Finding::worst(findings).unwrap_or_else(|| Finding::correct(praise)))
    }

    fn without_outcome(&self) -> Result<Option<Region>> {
        let game = self.solved.game;
        let mut fruitful = Vec::new();
        for piece in &self.solved.outcomes {
            fruitful.extend(project(self.space(), std::slice::from_ref(&piece.region), &game.free(&piece.value, 0))?);
        }
        Ok(self.space().excess(&self.own.domain, &fruitful)?)
    }

    /// A formula's value on each part of each outcome.
    fn cells(&self, formula: &Formula) -> Result<Vec<Case<RatFn>>> {
        let mut cells = Vec::new();
        for piece in &self.solved.outcomes {
            for part in &self.own.domain {
                let piece = Case { region: piece.region.intersect(part), value: piece.value.clone() };
                cells.extend(self.own.evaluator().cells(self.space(), formula, &piece)?);
            }
        }
        Ok(cells)
    }

    /// `None` if the amount is exactly right.
    fn amount(&self, subject: &Line, formula: &Formula, item: &Item) -> Result<Option<Finding>> {
        let space = self.space();
        let claimed = number(&self.scope, &item.as_formula()?)?;
        let written = Written::read(item, &self.scope, space.budget()).ok();
        let mut rounded = None;
        for Case { region, value } in self.cells(formula)? {
            let exact = space.number(&value);
            if let Some((written, exact)) =
                written.as_ref().zip(exact).filter(|(written, exact)| written.is_rounding_of(exact))
            {
                rounded = rounded
                    .or((written.value != exact)
                        .then(|| Finding::rounded(prose![typed(exact), " for ", subject.clone()])));
                continue;
            }
            for case in space.explore(&region, |path| path.number(&claimed, &[]))? {
                let differs = |claimed: &RatFn| case.region.and(&compare(claimed, Relation::Ne, &value));
                let wrong = case.value.as_ref().map_or(case.region.clone(), differs);
                if space.is_empty(&wrong)? {
                    continue;
                }
                let point = self.sample(&wrong)?;
                let is_exact = space.is_exact(value.numer()) && space.is_exact(value.denom());
                let truth = space.value_at(&value, &point).filter(|_| is_exact);
                let truth = typed(truth.map_or_else(|| space.formula(&value), |truth| truth.to_string()));
                let reason = sentence!("in a subgame-perfect outcome, {subject} is {truth}.", subject, truth);
                let hint = sentence!("Look again at {subject}.", subject);
                return Ok(Some(Finding::wrong(with_symbols(space, &point, reason), hint)));
            }
        }
        Ok(rounded)
    }

    /// A formula's value, if it is the same in all the outcomes at each value of the symbols.
    fn model_amount(&self, formula: &Formula) -> Result<Option<String>> {
        let space = self.space();
        let mut cases = Vec::new();
        for Case { region, value } in self.cells(formula)? {
            let Some(parts) = space.symbol_values(&[region])? else { return Ok(None) };
            if space.has_actions(value.numer()) || space.has_actions(value.denom()) {
                return Ok(None);
            }
            cases.extend(parts.into_iter().map(|region| Case { region, value: value.clone() }));
        }
        for (a, b) in cases.iter().flat_map(|a| cases.iter().map(move |b| (a, b))) {
            if !space.implies(&a.region.intersect(&b.region), &compare(&a.value, Relation::Eq, &b.value))? {
                return Ok(None);
            }
        }
        if self.without_outcome()?.is_some() {
            return Ok(None);
        }
        Ok(Some(quoted(space.piecewise(&space.merge_formulas(cases)?)?)))
    }

    pub(super) fn model_payoffs(&self) -> Result<Option<String>> {
        let payoffs = self.solved.game.players.iter().map(|player| self.model_amount(&player.payoff));
        Ok(payoffs.collect::<Result<Option<Vec<_>>>>()?.map(|payoffs| format!("[{}]", payoffs.join(", "))))
    }

    pub(super) fn model_values(&self) -> Result<Option<String>> {
        let mut entries = Vec::new();
        for (name, formula) in self.solved.game.scope.named_values() {
            match self.model_amount(&formula) {
                Ok(value) => entries.extend(value.map(|value| format!("{} = {value}", toml_key(&name)))),
                Err(error) if error.stop().is_some() => return Err(error),
                Err(_) => {}
            }
        }
        Ok((!entries.is_empty()).then(|| format!("{{ {} }}", entries.join(", "))))
    }
}

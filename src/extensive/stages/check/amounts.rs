//! The claims `payoffs` and `values`: amounts that are the same in every outcome.

use super::Examination;
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::document::prose;
use crate::extensive::stages::engine::project;
use crate::formula::{Formula, Text};
use crate::input::toml::Item;
use crate::marking::{Finding, Terms, Verdict, quoted, toml_key};
use crate::region::{Case, Region};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::quantities::{self, Truth};
use crate::strategic::claims::sample;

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
            amounts.map(|(player, item)| (format!("the payoff of {}", player.name), player.payoff.clone(), item));
        self.amounts(amounts.collect())
    }

    pub(super) fn values(&self, item: &Item, terms: &Terms) -> Result<Finding> {
        let table = item.as_table()?;
        let mut amounts = Vec::new();
        for (name, item) in table.entries() {
            amounts.push((name.as_str().to_owned(), self.named(name)?, item));
        }
        if amounts.is_empty() {
            return Err(item.expected("a table with at least one name, such as { P = 6 }"));
        }
        let finding = self.amounts(amounts)?;
        Ok(match asked_names(terms)?.into_iter().find(|name| table.get(name.as_str()).is_none()) {
            Some(name) if finding.verdict < Verdict::Incomplete => {
                Finding::open(Verdict::Incomplete, format!("The value of {} is asked for too.", name.as_str()))
            }
            _ => finding,
        })
    }

    fn named(&self, name: &Text) -> Result<Formula> {
        quantities::named_formula(&self.solved.game.scope, name.as_str()).map_err(|error| error.at(name.span()))
    }

    fn amounts(&self, amounts: Vec<(String, Formula, &Item)>) -> Result<Finding> {
        let space = self.space();
        if let Some(barren) = self.without_outcome()? {
            let reason = "there is no subgame-perfect equilibrium in pure strategies.";
            let reason = with_symbols(space, &sample(space, &barren)?, reason);
            return Ok(Finding::wrong(reason, "Check that every subgame has an equilibrium."));
        }
        let outcome =
            |place: usize, point: &[Real]| prose!["with ", self.describe(&self.solved.outcomes[place].value, 0, point)];
        let mut findings = Vec::new();
        for (name, formula, item) in amounts {
            findings.push(quantities::compare(
                space,
                &self.scope,
                (name.as_str(), item),
                &self.truths(&formula)?,
                &outcome,
            )?);
        }
        Ok(Finding::worst(findings).unwrap_or_else(quantities::all_right))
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
    fn truths(&self, formula: &Formula) -> Result<Vec<Truth>> {
        let mut truths = Vec::new();
        for (place, piece) in self.solved.outcomes.iter().enumerate() {
            for part in &self.own.domain {
                let piece = Case { region: piece.region.intersect(part), value: piece.value.clone() };
                let cells = self.own.evaluator().cells(self.space(), formula, &piece)?;
                truths.extend(
                    cells.into_iter().map(|cell| Case { region: cell.region, value: (place, Some(cell.value)) }),
                );
            }
        }
        Ok(truths)
    }

    /// A likely answer, which has yet to be judged.
    pub(super) fn guess_payoffs(&self) -> Result<Option<String>> {
        let guess = |formula: &Formula| -> Result<_> {
            Ok(quantities::formula(self.space(), &self.truths(formula)?)?.map(quoted))
        };
        let payoffs = self.solved.game.players.iter().map(|player| guess(&player.payoff));
        Ok(payoffs.collect::<Result<Option<Vec<_>>>>()?.map(|payoffs| format!("[{}]", payoffs.join(", "))))
    }

    /// As [`Examination::guess_payoffs`].
    pub(super) fn guess_values(&self, terms: &Terms) -> Result<Option<String>> {
        let asked = asked_names(terms)?;
        asked.iter().try_for_each(|name| self.named(name).map(drop))?;
        let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|asked| asked.as_str() == name);
        let mut entries = Vec::new();
        for (name, formula) in self.solved.game.scope.named_values().into_iter().filter(|named| is_asked(&named.0)) {
            // A name may stand for a list or a label, or use a variable that is skipped.
            match self.truths(&formula).and_then(|truths| quantities::formula(self.space(), &truths)) {
                Ok(value) => entries.extend(value.map(|value| format!("{} = {}", toml_key(&name), quoted(value)))),
                Err(error) if error.stop().is_some() => return Err(error),
                Err(_) => {}
            }
        }
        Ok((!entries.is_empty()).then(|| format!("{{ {} }}", entries.join(", "))))
    }
}

/// The names that an assignment asks for.
fn asked_names(terms: &Terms) -> Result<Vec<&Text>> {
    let given = terms.given.iter().filter(|(key, _)| *key == "names");
    given.flat_map(|(_, item)| item.one_or_many()).map(Item::as_text).collect()
}

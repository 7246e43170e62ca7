//! Claims about the payoffs and named values in equilibrium.

use super::ContinuousJudge;
use super::reading::Reader;
use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Verdict, quoted};
use crate::region::{Case, Region};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::quantities::{self, Truth};
use crate::strategic::claims::{Quantity, writing};

impl ContinuousJudge<'_> {
    pub(super) fn quantities(&self, claims: &[(Quantity, Item)], budget: &Budget) -> Result<Finding> {
        let (reader, equilibria) = self.solved_reader(budget)?;
        let space = reader.space();
        let mut findings = Vec::new();
        for (quantity, item) in claims {
            let truths = reader.truths(quantity, equilibria)?;
            let claim = (&*quantity.name(&self.cast), item);
            let word = |_, point: &[_]| reader.written(point);
            findings.push(quantities::compare(space, &self.game.scope, claim, &truths, &word)?);
        }
        let worst = Finding::worst(findings).unwrap_or_else(quantities::all_right);
        if worst.verdict == Verdict::Wrong {
            return Ok(worst);
        }
        let unknown = || Error::unsupported("it is not known for which values of the symbols there is an equilibrium");
        let settled = space.symbol_values(equilibria)?.ok_or_else(unknown)?;
        let Some(gap) = space.excess(&reader.setting.domain, &settled)? else { return Ok(worst) };
        let reason = with_symbols(space, &reader.sample(&gap)?, "there is no pure equilibrium.");
        Ok(Finding::wrong(reason, "Is there always a pure equilibrium?"))
    }

    pub(super) fn quantities_answer(&self, asked: Vec<Quantity>, budget: &Budget) -> Result<Option<String>> {
        let (reader, equilibria) = self.solved_reader(budget)?;
        let mut answers = Vec::new();
        for quantity in asked {
            let truths = reader.truths(&quantity, equilibria)?;
            let Some(formula) = quantities::formula(reader.space(), &truths)? else { return Ok(None) };
            answers.push((quantity, quoted(formula)));
        }
        Ok(Some(writing::quantities(answers)))
    }
}

impl Reader<'_> {
    fn truths(&self, quantity: &Quantity, equilibria: &[Region]) -> Result<Vec<Truth>> {
        let formula = match quantity {
            Quantity::Payoff(player) => self.setting.game.players[*player].payoff.clone(),
            Quantity::Named(name) => quantities::named_formula(&self.scope, name)?,
        };
        let mut truths = Vec::new();
        for piece in equilibria.iter().map(|region| self.piece(region)) {
            let cases = self.space().explore(&piece.when, |path| path.number(&formula, &piece.profile))?;
            let truth = |Case { region, value }| Case { region: piece.region.intersect(&region), value: (0, value) };
            truths.extend(cases.into_iter().map(truth));
        }
        Ok(truths)
    }
}

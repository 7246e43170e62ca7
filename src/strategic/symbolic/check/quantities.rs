//! Claims about the payoffs and named values in equilibrium.

use super::SymbolicJudge;
use super::lists::{profile_of, pure_truths};
use super::reading::{Profile, Reader};
use super::witness::mean;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Verdict, quoted};
use crate::region::{Case, Path};
use crate::strategic::claims::quantities::{self, Truth};
use crate::strategic::claims::{Quantity, writing};
use crate::strategic::finite::engine::next_profile;

impl SymbolicJudge<'_> {
    pub(super) fn quantities(&self, claims: &[(Quantity, Item)], budget: &Budget) -> Result<Finding> {
        let (reader, equilibria) = self.known_equilibria(budget)?;
        let mut findings = Vec::new();
        for (quantity, item) in claims {
            let truths = reader.truths(quantity, &equilibria)?;
            let claim = (&*quantity.name(&self.labels.cast), item);
            let word = |place: usize, point: &[_]| reader.profile_at(&equilibria[place].value, None, point);
            findings.push(quantities::compare(reader.space(), &self.game.scope, claim, &truths, &word)?);
        }
        let worst = Finding::worst(findings).unwrap_or_else(quantities::all_right);
        if worst.verdict == Verdict::Wrong || self.mixed()?.is_some() {
            return Ok(worst);
        }
        Ok(Finding::undecided(
            "No pure equilibrium refutes this, but in a game of this size the mixed ones cannot be found with symbols.",
        ))
    }

    pub(super) fn quantities_answer(&self, asked: Vec<Quantity>, budget: &Budget) -> Result<Option<String>> {
        let (reader, equilibria) = self.known_equilibria(budget)?;
        let mut answers = Vec::new();
        for quantity in asked {
            let truths = reader.truths(&quantity, &equilibria)?;
            let Some(formula) = quantities::formula(reader.space(), &truths)? else { return Ok(None) };
            answers.push((quantity, quoted(formula)));
        }
        Ok(Some(writing::quantities(answers)))
    }

    /// The extreme equilibria, or in a game too large for that, the pure ones.
    pub(super) fn known_equilibria(&self, budget: &Budget) -> Result<(Reader<'_>, Vec<Case<Profile>>)> {
        let pure = self.pure()?;
        let mixed = self.mixed()?;
        let reader = self.reader(budget)?;
        let mut equilibria = Vec::new();
        let Some(mixed) = mixed else {
            for case in pure_truths(&reader.model, pure) {
                budget.spend(10_000)?;
                equilibria.push(case);
            }
            return Ok((reader, equilibria));
        };
        for Case { region, value } in &mixed.regimes {
            let profiles = value.iter().map(|extreme| profile_of(&reader.model, mixed, extreme));
            equilibria.extend(profiles.map(|value| Case { region: region.clone(), value }));
        }
        Ok((reader, equilibria))
    }
}

impl Reader<'_> {
    fn truths(&self, quantity: &Quantity, equilibria: &[Case<Profile>]) -> Result<Vec<Truth>> {
        let mut truths = Vec::new();
        for (place, Case { region, value: profile }) in equilibria.iter().enumerate() {
            for case in self.space().explore(region, |path| self.values_in(path, quantity, profile))? {
                let region = &case.region;
                truths
                    .extend(case.value.into_iter().map(|value| Case { region: region.clone(), value: (place, value) }));
            }
        }
        Ok(truths)
    }

    /// The expected payoff, or a named value at each profile that may be played.
    fn values_in(&self, path: &mut Path, quantity: &Quantity, profile: &Profile) -> Result<Vec<Option<RatFn>>> {
        let game = self.model.game;
        let formula = match quantity {
            Quantity::Payoff(player) => {
                return Ok(vec![Some(mean(&profile[*player], &self.action_values(path, *player, profile)?))]);
            }
            Quantity::Named(name) => quantities::named_formula(&game.scope, name)?,
        };
        let sizes: Vec<usize> = profile.iter().map(Vec::len).collect();
        let mut places = vec![0; sizes.len()];
        let mut values = Vec::new();
        loop {
            let chosen = || profile.iter().zip(&places).map(|(strategy, &place)| &strategy[place]);
            if path.holds(&chosen().fold(RatFn::one(), |chance, (_, p)| chance * p), Relation::Ne)? {
                let actions: Vec<usize> = chosen().map(|(action, _)| *action).collect();
                values.push(self.model.evaluate(path, &formula, &game.actions_at(&actions))?);
            }
            if !next_profile(&sizes, &mut places) {
                return Ok(values);
            }
        }
    }
}

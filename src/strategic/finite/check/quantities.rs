//! Claims about the payoffs and named values in equilibrium.

use itertools::Itertools;

use super::profile::in_one_field;
use super::{FiniteJudge, Step, require_whole};
use crate::algebra::{RatFn, Real};
use crate::diagnostic::{Error, ErrorKind};
use crate::document::typed;
use crate::formula::{Scope, Text, Value};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Written};
use crate::num::{self, Rational};
use crate::region::{Region, Space};
use crate::strategic::claims::phrases::capitalised;
use crate::strategic::claims::{Quantity, quantities, sample};
use crate::strategic::finite::engine::multiplayer::probability_names;
use crate::strategic::finite::engine::next_profile;
use crate::strategic::finite::engine::regret::{self, Mix, pure_mix};
use crate::strategic::finite::report::Continuum;

/// How many pure equilibria are tried against a claim before the whole game is solved.
const TRIED_FIRST: usize = 100;

impl FiniteJudge<'_> {
    pub(super) fn quantities(&self, claims: &[(Quantity, Item)], budget: &Budget) -> Step<Finding> {
        let scope = self.game.scope.with_inputs(&[""; 0]);
        let read = |(quantity, item): &(Quantity, Item)| Ok((quantity.clone(), Written::read(item, &scope, budget)?));
        let claims = claims.iter().map(read).collect::<Step<Vec<_>>>()?;
        let mut worst = quantities::all_right();
        let mut test = |profile: Vec<Mix>, payoffs: &[Real]| -> Step<()> {
            for (quantity, written) in &claims {
                for value in self.values_in(quantity, &profile, payoffs, budget)? {
                    match value {
                        Some(value) if value == written.value => {}
                        Some(value) if written.is_rounding_of(&value) => worst = Finding::rounded(typed(value)),
                        value => return Err(self.other_value(quantity, value, &profile).into()),
                    }
                }
            }
            Ok(())
        };
        for found in self.pure()?.listed.iter().take(TRIED_FIRST) {
            test(found.profile.iter().copied().map(pure_mix).collect(), &[])?;
        }
        let solution = self.all()?;
        // With two players, what holds at the extreme equilibria holds between them.
        for mixed in solution.mixed.iter() {
            mixed.points.iter().try_for_each(|point| test(mixed.profile(point).cloned().collect(), &point.payoffs))?;
            // An example has the largest support, which settles the named values.
            mixed.continua.iter().try_for_each(|continuum| test(continuum.example.clone(), &[]))?;
            for (continuum, (quantity, written)) in mixed.continua.iter().cartesian_product(&claims) {
                let Quantity::Payoff(player) = *quantity else { continue };
                for tolerance in [num::integer(0), written.tolerance()].iter().dedup() {
                    let far = self.paying_otherwise(continuum, player, &written.value, tolerance, budget)?;
                    far.into_iter().try_for_each(|profile| test(profile, &[]))?;
                }
            }
        }
        require_whole(solution.gap())?;
        if solution.mixed.is_none() {
            return Err(Error::unsupported("it holds in every equilibrium tried, but there are infinitely many").into());
        }
        Ok(worst)
    }

    /// An equilibrium in a continuum whose payoff is further than `tolerance` from `value`.
    fn paying_otherwise(
        &self,
        continuum: &Continuum,
        player: usize,
        value: &Real,
        tolerance: &Rational,
        budget: &Budget,
    ) -> Step<Option<Vec<Mix>>> {
        let names = probability_names(&self.game.shape());
        let scope = Scope::default().with_inputs(&names).with_budget(budget);
        let compile = |formula: &str| scope.compile(&Text::new("a continuum", formula));
        let far = format!("abs({} - ({value})) > {tolerance}", continuum.payoffs[player]);
        let condition = compile(&continuum.when.iter().chain([&far]).join(" and "))?;
        let space = Space::new(&[], &names, budget);
        let variables = Vec::from_iter((0..names.len()).map(RatFn::var));
        let Some(region) = space.truth(&condition, &variables, &Region::default())?.pop() else { return Ok(None) };
        let point = Vec::from_iter(sample(&space, &region)?.into_iter().take(names.len()).map(Value::from));
        let mut profile = Vec::new();
        for formulas in &continuum.profile {
            let mut mix = Mix::new();
            for (action, formula) in formulas.iter().enumerate() {
                let probability = compile(formula)?.eval(&point, budget)?.to_real();
                mix.extend(probability.filter(|it| !it.is_zero()).map(|it| (action, it)));
            }
            profile.push(mix);
        }
        in_one_field(profile, budget).map(Some)
    }

    fn other_value(&self, quantity: &Quantity, value: Option<Real>, profile: &[Mix]) -> Finding {
        let name = quantity.name(&self.cast);
        let reason =
            capitalised(quantities::differs(&name, value.map(|value| value.to_string()), self.profile_text(profile)));
        let finding = Finding::wrong(reason, quantities::hint(&name));
        let is_random = matches!(quantity, Quantity::Named(_)) && profile.iter().any(|mix| mix.len() > 1);
        if is_random { finding.noting("That is its value for some of the actions in play.") } else { finding }
    }

    /// The expected payoff, or a named value at each profile that may be played. `None` stands for no number.
    /// `payoffs` is empty unless they are known.
    pub(super) fn values_in(
        &self,
        quantity: &Quantity,
        profile: &[Mix],
        payoffs: &[Real],
        budget: &Budget,
    ) -> Step<Vec<Option<Real>>> {
        let formula = match quantity {
            Quantity::Payoff(player) if !payoffs.is_empty() => return Ok(vec![Some(payoffs[*player].clone())]),
            Quantity::Payoff(player) => {
                let values = regret::action_values(self.game, profile, *player, budget)?;
                return Ok(vec![Some(regret::expected(&profile[*player], &values))]);
            }
            Quantity::Named(name) => quantities::named_formula(&self.game.scope.with_budget(budget), name)?,
        };
        let sizes: Vec<usize> = profile.iter().map(Vec::len).collect();
        let mut places = vec![0; sizes.len()];
        let mut values = Vec::new();
        loop {
            budget.spend(100 * sizes.len() as u64)?;
            let actions: Vec<usize> = profile.iter().zip(&places).map(|(mix, &place)| mix[place].0).collect();
            values.push(match formula.eval(&self.game.actions_at(&actions), budget) {
                Err(error) if error.kind() == ErrorKind::Input => None,
                value => value?.to_real(),
            });
            if !next_profile(&sizes, &mut places) {
                return Ok(values);
            }
        }
    }
}

//! Claims about which profiles are equilibria.

use super::SymbolicJudge;
use super::reading::{Claimed, Profile, Reader, agreement, has_decimals, pure};
use super::witness::TRY_VALUES;
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::typed;
use crate::formula::{Formula, Text};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Finding, Written, sentence};
use crate::region::{Case, Path, Region};
use crate::sort::Sort;
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::{self, Demands, Extent, Regime};
use crate::strategic::finite::engine::next_profile;
use crate::strategic::symbolic::engine::{Extreme, Mixed, Model, PureEquilibrium};

const FOR_ALL: &str = "for all allowed values of the symbols";

impl SymbolicJudge<'_> {
    /// A reader that takes a rounded decimal for the probability it stands for.
    fn lenient_reader<'p>(
        &self,
        profiles: impl IntoIterator<Item = &'p claims::Profile>,
        budget: &Budget,
    ) -> Result<Reader<'_>> {
        let may_be_rounded = profiles.into_iter().flat_map(|profile| &profile.entries).any(has_decimals);
        let mixed = if self.game.players.len() == 2 && may_be_rounded { self.mixed()? } else { None };
        let mut reader = self.reader(budget)?;
        for Case { region, value } in mixed.iter().flat_map(|mixed| &mixed.regimes) {
            for first in value.iter().flat_map(|extreme| &extreme.first) {
                let number = reader.space().number(&reader.space().restricted(first, region));
                reader.exact.extend(number.into_iter().flat_map(|p| [Real::from(1) - &p, p]));
            }
        }
        Ok(reader)
    }

    pub(super) fn equilibrium(&self, profile: &claims::Profile, demands: Demands, budget: &Budget) -> Result<Finding> {
        let mut reader = self.lenient_reader([profile], budget)?;
        let claims = reader.profile(profile, None, &reader.within(None)?)?;
        if let Some(finding) = reader.refute(&claims, true)? {
            return Ok(finding);
        }
        let is_mixed = demands.mixed && reader.refuse_mixtures(&claims)?.is_some();
        let is_symmetric = demands.symmetric && reader.is_symmetric(&claims)?;
        let accept = || reader.accept(format!("No player gains by deviating, {FOR_ALL}."));
        Ok(demands.unmet(is_mixed, is_symmetric).unwrap_or_else(accept))
    }

    pub(super) fn listed(&self, extent: Extent, regimes: &[Regime], budget: &Budget) -> Result<Finding> {
        let outcomes = self.pure()?;
        let mixed = if extent == Extent::Pure { None } else { self.mixed()? };
        let mut reader = self.lenient_reader(regimes.iter().flat_map(|regime| &regime.profiles), budget)?;
        let claims = reader.list(regimes)?;
        if let Some(finding) = reader.refute(&claims, true)? {
            return Ok(finding);
        }
        if extent == Extent::Pure
            && let Some(finding) = reader.refuse_mixtures(&claims)?
        {
            return Ok(finding);
        }
        if let Some(finding) = reader.missing(&claims, pure_truths(&reader.model, outcomes))? {
            return Ok(finding);
        }
        let Some(mixed) = mixed else {
            let reason = format!("These are exactly the pure equilibria, {FOR_ALL}.");
            return Ok(match extent {
                Extent::Pure => reader.accept(reason),
                Extent::Solvable => {
                    reader.accept(reason).noting("Mixed ones were not looked for, in a game of this size with symbols.")
                }
                Extent::All => Finding::undecided(
                    "All that is listed is right and no pure equilibrium is missing, but in a game of this size the mixed \
                     ones cannot be found with symbols.",
                ),
            });
        };
        let truths = mixed.regimes.iter().flat_map(|case| {
            case.value
                .iter()
                .map(|extreme| Case { region: case.region.clone(), value: profile_of(&reader.model, mixed, extreme) })
        });
        let mut truths: Vec<_> = truths.collect();
        truths.order_by_key(|case| case.region.equalities().count());
        Ok(match reader.missing(&claims, truths.into_iter())? {
            Some(finding) => finding.noting("The mixed equilibrium is forgotten."),
            None => reader.accept(format!("These are all the extreme equilibria, {FOR_ALL}.")),
        })
    }

    pub(super) fn region(&self, text: &Text, budget: &Budget) -> Result<Finding> {
        let outcomes = self.pure()?;
        let reader = self.reader(budget)?;
        let condition = reader.formula_of_actions(text)?;
        let model = &reader.model;
        self.game.profile_count(budget)?;
        let mut profile = vec![0; model.shape.len()];
        let mut claims = Vec::new();
        loop {
            let parts = model.select(|path| is_true(model, path, &condition, &profile))?;
            let own: Vec<_> = parts.into_iter().map(|region| Case { region, value: Some(pure(&profile)) }).collect();
            if let Some(finding) = reader.refute(&own, true)? {
                return Ok(finding);
            }
            claims.extend(own);
            if !next_profile(&model.shape, &mut profile) {
                break;
            }
        }
        let exact = || Finding::correct(format!("These are exactly the pure equilibria, {FOR_ALL}."));
        Ok(reader.missing(&claims, pure_truths(model, outcomes))?.unwrap_or_else(exact))
    }

    pub(super) fn always(&self, text: &Text, budget: &Budget) -> Result<Finding> {
        let outcomes = self.pure()?;
        let reader = self.reader(budget)?;
        let condition = reader.formula_of_actions(text)?;
        for Case { region, value } in pure_truths(&reader.model, outcomes) {
            let actions: Vec<_> = value.iter().map(|strategy| strategy[0].0).collect();
            let fails = |path: &mut Path| is_true(&reader.model, path, &condition, &actions).map(|truth| !truth);
            if let Some(failing) = reader.space().select(&region, fails)?.first() {
                let point = reader.sample(failing)?;
                let rest = sentence!(
                    "this fails at the equilibrium {profile}.",
                    profile = reader.profile_at(&value, None, &point)
                );
                let hint = format!("It fails in some equilibrium. {TRY_VALUES}");
                return Ok(Finding::wrong(with_symbols(reader.space(), &point, rest), hint));
            }
        }
        Ok(Finding::correct(match outcomes.is_empty() {
            true => "There is never a pure equilibrium, so this holds vacuously.".to_owned(),
            false => format!("This holds in every pure equilibrium, {FOR_ALL}."),
        }))
    }

    /// Player 1's payoff by cases that cover the domain, or `None` if the sum of payoffs is not constant.
    pub(super) fn game_value(&self) -> Result<Option<Vec<Case<RatFn>>>> {
        let model = self.model()?;
        if !*super::once(&self.constant_sum, || model.has_constant_sum())? {
            return Ok(None);
        }
        if let Some(mixed) = self.mixed()? {
            return model.value(mixed).map(Some);
        }
        let saddles = self.pure()?.iter().flat_map(|outcome| &outcome.cases);
        let cases: Vec<_> =
            saddles.map(|case| Case { region: case.region.clone(), value: case.value[0].clone() }).collect();
        if model
            .space
            .excess(&model.domain, &cases.iter().map(|case| case.region.clone()).collect::<Vec<_>>())?
            .is_some()
        {
            return Err(Error::unsupported(
                "the value of a game of this size can be found with symbols only where it has a saddle point",
            ));
        }
        Ok(Some(model.space.merge_formulas(cases)?))
    }

    pub(super) fn value(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let no_value =
            || Error::input("only a two-player game whose payoffs have a constant sum has a value").at(&item.span);
        let cases = self.game_value()?.ok_or_else(no_value)?;
        let reader = self.reader(budget)?;
        let formula = reader.formula(item)?;
        let space = reader.space();
        for Case { region, value } in &cases {
            let differs = |path: &mut Path| -> Result<Option<Option<RatFn>>> {
                let Some(claimed) = path.number(&formula, &[])? else { return Ok(Some(None)) };
                Ok(path.holds(&(&claimed - value), Relation::Ne)?.then_some(Some(claimed)))
            };
            let mut parts = space.explore(region, differs)?.into_iter();
            let Some((failing, claimed)) = parts.find_map(|case| Some((case.region, case.value?))) else { continue };
            if let Some(exact) = space.number(value).filter(|_| cases.len() == 1 && Written::places(item).is_some())
                && Written::read(item, &self.game.scope, budget)?.is_rounding_of(&exact)
            {
                return Ok(Finding::rounded(typed(exact)));
            }
            let point = reader.sample(&failing)?;
            let value = reader.at(value, &point);
            let rest = match claimed.map(|claimed| reader.at(&claimed, &point)) {
                Some(given) => sentence!("the value of the game is {value}, but this gives {given}.", value, given),
                None => sentence!("the value of the game is {value}, but this has no value.", value),
            };
            return Ok(Finding::wrong(
                with_symbols(space, &point, rest),
                format!("This is not always the value. {TRY_VALUES}"),
            ));
        }
        Ok(Finding::correct(format!("This is the value of the game, {FOR_ALL}.")))
    }
}

impl Reader<'_> {
    fn accept(&self, reason: String) -> Finding {
        let mut exact: Vec<_> = Vec::new();
        for number in self.rounded.iter().map(ToString::to_string) {
            exact.extend((!exact.contains(&number)).then_some(number));
        }
        if exact.is_empty() { Finding::correct(reason) } else { Finding::rounded(typed(exact.join(", "))) }
    }

    /// Whether all the players always play alike.
    fn is_symmetric(&self, claims: &[Claimed]) -> Result<bool> {
        for (region, profile) in claims.iter().filter_map(|claim| Some((&claim.region, claim.value.as_ref()?))) {
            let renamed = profile.iter().enumerate().map(|(player, strategy)| {
                strategy.iter().map(|(action, p)| (self.labels.counterpart(player, *action), p.clone())).collect()
            });
            let alike = agreement(&renamed.collect(), &vec![profile[0].clone(); profile.len()]);
            if self.space().outside(region, &[alike])?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The finding on a true equilibrium that is listed as pure but is not.
    fn refuse_mixtures(&self, claims: &[Claimed]) -> Result<Option<Finding>> {
        for (region, profile) in claims.iter().filter_map(|claim| Some((&claim.region, claim.value.as_ref()?))) {
            for (_, p) in profile.iter().flatten() {
                let variance = p * &(&RatFn::one() - p);
                if let Some(mixing) = self.space().select(region, |path| path.holds(&variance, Relation::Ne))?.first() {
                    let point = self.sample(mixing)?;
                    let rest = sentence!(
                        "{profile} is an equilibrium, but not a pure one.",
                        profile = self.profile_at(profile, None, &point)
                    );
                    return Ok(Some(Finding::wrong(
                        with_symbols(self.space(), &point, rest),
                        "List only pure profiles here.",
                    )));
                }
            }
        }
        Ok(None)
    }

    /// The finding on the first true equilibrium that is not claimed wherever it holds.
    fn missing(&self, claims: &[Claimed], truths: impl Iterator<Item = Case<Profile>>) -> Result<Option<Finding>> {
        for Case { region, value: truth } in truths {
            self.model.budget().spend((100 * claims.len() * truth.len()) as u64)?;
            let matching = claims
                .iter()
                .filter_map(|claim| Some(claim.region.intersect(&agreement(claim.value.as_ref()?, &truth))));
            let matching: Vec<Region> = matching.filter(|region| !region.is_contradictory()).collect();
            if let Some(gap) = self.space().outside(&region, &matching)? {
                let point = self.sample(&gap)?;
                let rest =
                    sentence!("the equilibrium {profile} is missing.", profile = self.profile_at(&truth, None, &point));
                let reason =
                    sentence!("All that is listed is right. {gap}", gap = with_symbols(self.space(), &point, rest));
                return Ok(Some(Finding::incomplete(
                    reason,
                    format!("For some values there are more equilibria. {TRY_VALUES}"),
                )));
            }
        }
        Ok(None)
    }
}

/// Every pure equilibrium on each of its regions, with a symmetric game's rearrangements spelled out.
pub fn pure_truths<'o>(model: &'o Model, outcomes: &'o [PureEquilibrium]) -> impl Iterator<Item = Case<Profile>> + 'o {
    let cases = outcomes.iter().flat_map(|outcome| outcome.cases.iter().map(move |case| (&outcome.profile, case)));
    cases.flat_map(|(profile, case)| {
        let group = model.group(profile, &case.value);
        let alone = group.is_none().then(|| profile.clone());
        let profiles = group.into_iter().flat_map(|group| group.profiles()).chain(alone);
        profiles.map(|profile| Case { region: case.region.clone(), value: pure(&profile) })
    })
}

pub fn profile_of(model: &Model, mixed: &Mixed, extreme: &Extreme) -> Profile {
    let strategy = |player: usize| {
        let all = mixed.core.strategy(player, &extreme.first[player], model.shape[player]);
        all.into_iter().enumerate().filter(|(_, p)| !p.is_zero()).collect()
    };
    vec![strategy(0), strategy(1)]
}

pub fn is_true(model: &Model, path: &mut Path, condition: &Formula, profile: &[usize]) -> Result<bool> {
    model.budget().spend(300)?;
    claims::is_met(path, condition, &model.game.actions_at(profile))
}

//! Payoffs and named values, compared with the truth on each region of the symbols.

use super::phrases::with_symbols;
use super::{Quantity, sample};
use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, typed};
use crate::formula::{Formula, Scope};
use crate::input::toml::Item;
use crate::marking::{Finding, Written, number, sentence};
use crate::num::Rational;
use crate::region::{Case, Path, Space};

/// The formula of a `[let]` name that a statement was found to use.
pub fn named_formula(scope: &Scope, name: &str) -> Result<Formula> {
    let found = scope.named_values().into_iter().find(|(other, _)| other == name);
    found.map(|(_, formula)| formula).ok_or_else(|| Error::input(format!("the game has no [let] value `{name}`")))
}

/// A quantity's value in one equilibrium, numbered by the judge. `None` if it has no value there.
pub type Truth = Case<(usize, Option<RatFn>)>;

/// Judges one quantity. `equilibrium` words an equilibrium at a point.
pub fn compare(
    space: &Space,
    scope: &Scope,
    (name, item): (&str, &Item),
    truths: &[Truth],
    equilibrium: &dyn Fn(usize, &[Real]) -> Line,
) -> Result<Finding> {
    // Without the actions in scope, a payoff cannot be answered by its own formula.
    let scope = scope.with_inputs(&[""; 0]).with_budget(space.budget());
    let claimed = number(&scope, &item.as_formula()?)?;
    let Some(Case { region, value: (place, truth) }) = mismatch(space, &claimed, truths, None)? else {
        return Ok(all_right());
    };
    let point = sample(space, &region)?;
    let exact = truth.map(|truth| space.exactly_at(&truth, &point)).transpose()?.flatten();
    let value = exact.and_then(|exact| space.standing_for(&exact)).map(|value| space.show(&value));
    if let Some(value) = value.as_ref().filter(|_| Written::places(item).is_some()) {
        let tolerance = Written::read(item, &scope, space.budget())?.tolerance();
        if mismatch(space, &claimed, truths, Some(tolerance))?.is_none() {
            return Ok(Finding::rounded(typed(value)));
        }
    }
    let profile = equilibrium(place, &point);
    Ok(Finding::wrong(with_symbols(space, &point, differs(name, value, profile)), hint(name)))
}

fn mismatch(space: &Space, claimed: &Formula, truths: &[Truth], tolerance: Option<Rational>) -> Result<Option<Truth>> {
    let tolerance = tolerance.map(RatFn::from);
    for Case { region, value } in truths {
        let is_off = |path: &mut Path| -> Result<bool> {
            let (Some(said), Some(truth)) = (path.number(claimed, &[])?, &value.1) else { return Ok(true) };
            let error = &said - truth;
            Ok(match &tolerance {
                None => path.holds(&error, Relation::Ne)?,
                Some(most) => {
                    path.holds(&(&error - most), Relation::Gt)? || path.holds(&(&error + most), Relation::Lt)?
                }
            })
        };
        if let Some(region) = space.select(region, is_off)?.into_iter().next() {
            return Ok(Some(Case { region, value: value.clone() }));
        }
    }
    Ok(None)
}

/// The end of a sentence that refutes a claimed value.
pub fn differs(name: &str, value: Option<String>, profile: Line) -> Line {
    match value {
        Some(value) => {
            sentence!("in the equilibrium {profile}, {name} is {value}.", profile, name, value = typed(value))
        }
        None => sentence!("in the equilibrium {profile}, {name} is no number.", profile, name),
    }
}

pub fn hint(name: &str) -> String {
    format!("Find every equilibrium first, and then work out {name} in each.")
}

pub fn all_right() -> Finding {
    Finding::correct("This holds in every equilibrium.")
}

/// What a key gives for a claim: every payoff, or the values that are asked for.
pub fn asked(topic: super::Topic, terms: &crate::marking::Terms, cast: &super::Cast) -> Result<Vec<Quantity>> {
    Ok(match topic {
        super::Topic::Payoffs => (0..cast.names.len()).map(Quantity::Payoff).collect(),
        _ => super::table::names(terms, cast)?.into_iter().map(Quantity::Named).collect(),
    })
}

/// One formula for a quantity, if it has a value throughout. Whether all equilibria agree is for the judge to say.
pub fn formula(space: &Space, truths: &[Truth]) -> Result<Option<String>> {
    let mut cases = Vec::new();
    for Case { region, value: (_, value) } in truths {
        let Some(value) = value.as_ref().map(|value| space.restricted(value, region)) else { return Ok(None) };
        let projections = space.symbol_values(std::slice::from_ref(region))?.unwrap_or_default();
        cases.extend(projections.into_iter().map(|region| Case { region, value: value.clone() }));
    }
    if cases.is_empty() || cases.iter().any(|case| space.has_actions(case.value.numer())) {
        return Ok(None);
    }
    Ok(Some(space.piecewise(&space.merge_formulas(cases)?)?))
}

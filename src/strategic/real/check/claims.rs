//! Claims about real actions, read as sets of profiles.

use crate::algebra::{RatFn, Real, Relation};
use crate::diagnostic::{Error, Result};
use crate::formula::{Formula, Scope};
use crate::input::toml::Item;
use crate::region::{Case, Path, Region, Space, compare};
use crate::strategic::real::engine::Setting;

/// What a sheet says are equilibria.
#[derive(Default)]
pub struct Claimed {
    pub regions: Vec<Region>,
    /// Where one of its formulas has no value.
    pub undefined: Vec<Region>,
}

/// Reads formulas in the names of one game, under one sheet's budget.
pub struct Reader<'a> {
    pub setting: Setting<'a>,
    pub scope: Scope,
    /// Every action unknown.
    pub unknowns: Vec<RatFn>,
}

impl<'a> Reader<'a> {
    pub fn new(setting: Setting<'a>) -> Reader<'a> {
        let scope = setting.game.scope.with_budget(setting.space.budget());
        Reader { unknowns: setting.game.unknown_profile(), scope, setting }
    }

    pub fn space(&self) -> &Space {
        &self.setting.space
    }

    pub fn formula(&self, item: &Item) -> Result<Formula> {
        self.scope.compile(&item.as_formula()?)
    }

    /// The allowed values of the symbols, with every action in its interval.
    pub fn everywhere(&self) -> Vec<Region> {
        let feasible = self.setting.game.feasible(None);
        self.setting.domain.iter().map(|part| part.intersect(&feasible)).collect()
    }

    /// The parts of the regions on which a condition is true.
    pub fn truth(&self, condition: &Formula, within: &[Region]) -> Result<Vec<Region>> {
        let parts = within.iter().map(|region| self.space().truth(condition, &self.unknowns, region));
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The entries of a profile, or of the `count` actions that a player faces.
    pub fn entries<'i>(&self, item: &'i Item, count: usize) -> Result<&'i [Item]> {
        let entries = if count == 1 { item.one_or_many() } else { item.as_array()? };
        if entries.len() != count {
            return Err(Error::input(format!("expected {count} actions, found {}", entries.len())).at(&item.span));
        }
        Ok(entries)
    }

    /// Adds a profile that is claimed throughout `within`. An entry may be free, as in `["x1", "1 - x1"]`.
    pub fn profile(&self, item: &Item, within: &[Region], claimed: &mut Claimed) -> Result<()> {
        let entries = self.entries(item, self.unknowns.len())?;
        let formulas: Vec<Formula> = entries.iter().map(|entry| self.formula(entry)).collect::<Result<_>>()?;
        let evaluate = |path: &mut Path| -> Result<Option<Vec<RatFn>>> {
            formulas.iter().map(|formula| path.number(formula, &self.unknowns)).collect()
        };
        for region in within {
            for Case { mut region, value } in self.space().explore(region, evaluate)? {
                let Some(profile) = value else {
                    claimed.undefined.push(region);
                    continue;
                };
                if profile.iter().any(|entry| self.space().has_actions(entry.numer())) {
                    region = region.intersect(&self.setting.game.feasible(None));
                }
                self.unknowns
                    .iter()
                    .zip(&profile)
                    .for_each(|(action, entry)| region.add(&compare(action, Relation::Eq, entry)));
                claimed.regions.extend(self.space().tidy(&region)?);
            }
        }
        Ok(())
    }

    /// A list of `{ when, equilibrium }`, in which `equilibria` may stand for several profiles or none.
    pub fn regimes(&self, item: &Item) -> Result<Claimed> {
        let mut claimed = Claimed::default();
        for regime in item.one_or_many() {
            let regime = regime.as_table()?;
            regime.allow_only(&["when", "equilibrium", "equilibria"])?;
            let within = match regime.get("when") {
                Some(when) => self.truth(&self.formula(when)?, &self.setting.domain)?,
                None => self.setting.domain.clone(),
            };
            let several = regime.get("equilibria").map(Item::as_array).transpose()?;
            let single =
                if several.is_some() { regime.get("equilibrium") } else { Some(regime.require("equilibrium")?) };
            for profile in several.into_iter().flatten().chain(single) {
                self.profile(profile, &within, &mut claimed)?;
            }
        }
        Ok(claimed)
    }
}

/// "With a = 1 and b = 2, " for the symbols at a point, or nothing if there are none; then the rest of a sentence.
pub fn with_symbols(space: &Space, point: &[Real], rest: &str) -> String {
    let values = space.names().iter().zip(point).take(space.symbol_count());
    let mut values: Vec<String> = values.map(|(name, value)| format!("{name} = {value}")).collect();
    match values.pop() {
        Some(last) if values.is_empty() => format!("With {last}, {rest}"),
        Some(last) => format!("With {} and {last}, {rest}", values.join(", ")),
        None => rest.chars().take(1).flat_map(char::to_uppercase).chain(rest.chars().skip(1)).collect(),
    }
}

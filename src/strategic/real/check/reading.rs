//! Claims about real actions, read as sets of profiles.

use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::formula::{Formula, Scope, Text, Value};
use crate::input::toml::Item;
use crate::marking::{condition, number};
use crate::region::{Case, Path, Region, Space, compare};
use crate::strategic::claims::{Profile, is_met};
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
        number(&self.scope, &item.as_formula()?)
    }

    /// The allowed values of the symbols, with every action in its interval.
    pub fn everywhere(&self) -> Vec<Region> {
        let feasible = self.setting.game.feasible(None);
        self.setting.domain.iter().map(|part| part.intersect(&feasible)).collect()
    }

    /// Where all the players take the same action.
    pub fn diagonal(&self) -> Region {
        self.unknowns.windows(2).map(|pair| compare(&pair[0], Relation::Eq, &pair[1])).collect()
    }

    /// The parts of the regions on which a condition is true.
    pub fn truth(&self, condition: &Formula, within: &[Region]) -> Result<Vec<Region>> {
        let inputs: Vec<Value> = self.unknowns.iter().cloned().map(Value::from).collect();
        let parts = within.iter().map(|region| self.space().select(region, |path| is_met(path, condition, &inputs)));
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The allowed values of the symbols that meet a `when`, if there is one.
    pub fn within(&self, when: Option<&Text>) -> Result<Vec<Region>> {
        let Some(when) = when else { return Ok(self.setting.domain.clone()) };
        self.truth(&condition(&self.scope, when)?, &self.setting.domain)
    }

    /// Adds a profile that is claimed throughout `within`. An entry may be free, as in `["x1", "1 - x1"]`.
    pub fn profile(&self, given: &Profile, within: &[Region], claimed: &mut Claimed) -> Result<()> {
        let formulas: Vec<Formula> = given.entries.iter().map(|entry| self.formula(entry)).collect::<Result<_>>()?;
        let formulas = self.setting.game.for_all(&formulas);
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
}

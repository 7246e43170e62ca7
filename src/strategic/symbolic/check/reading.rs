//! Profiles as a sheet writes them, read as formulas of the symbols.

use crate::algebra::{RatFn, Real};
use crate::diagnostic::Result;
use crate::formula::{Formula, Scope, Text};
use crate::input::toml::Item;
use crate::marking::{Finding, Written, condition, number};
use crate::region::{Case, Path, Region, Space};

use crate::strategic::claims::{self, Regime};
use crate::strategic::finite::check::{FiniteJudge, Spelling};
use crate::strategic::symbolic::engine::Model;

/// For each player, the actions that may be played, with their probabilities.
pub type Profile = Vec<Vec<(usize, RatFn)>>;

/// A profile on a region, or `None` where one of its formulas has no value.
pub type Claimed = Case<Option<Profile>>;

/// A probability as written.
enum Chance {
    Known(RatFn),
    Formula(Formula),
}

/// Reads claims about one game, under one sheet's budget.
pub struct Reader<'a> {
    pub model: Model<'a>,
    /// Finds actions by their labels, as in a game with numbers.
    pub labels: &'a FiniteJudge<'a>,
    /// The finding on the first label that names no action.
    pub misnamed: Option<Finding>,
    /// Knows the symbols, but no actions.
    scope: Scope,
    /// The probabilities in true equilibria that are plain numbers, for which a rounded decimal may stand.
    pub exact: Vec<Real>,
    /// Those that were rounded.
    pub rounded: Vec<Real>,
}

impl<'a> Reader<'a> {
    pub fn new(model: Model<'a>, labels: &'a FiniteJudge<'a>) -> Reader<'a> {
        let scope = model.game.scope.with_inputs(&[""; 0]).with_budget(model.budget());
        Reader { model, labels, misnamed: None, scope, exact: Vec::new(), rounded: Vec::new() }
    }

    pub fn space(&self) -> &Space {
        &self.model.space
    }

    /// A formula of the symbols.
    pub fn formula(&self, item: &Item) -> Result<Formula> {
        number(&self.scope, &item.as_formula()?)
    }

    /// A condition on the symbols and the players' actions.
    pub fn formula_of_actions(&self, text: &Text) -> Result<Formula> {
        condition(&self.model.game.scope.with_budget(self.model.budget()), text)
    }

    /// The allowed values of the symbols that meet a `when`, if there is one.
    pub fn within(&self, when: Option<&Text>) -> Result<Vec<Region>> {
        let Some(when) = when else { return Ok(self.model.domain.clone()) };
        let condition = condition(&self.scope, when)?;
        self.model.select(|path| claims::is_met(path, &condition, &[]))
    }

    pub fn list(&mut self, regimes: &[Regime]) -> Result<Vec<Claimed>> {
        let mut claims = Vec::new();
        for regime in regimes {
            let within = self.within(regime.when.as_ref())?;
            for profile in &regime.profiles {
                claims.extend(self.profile(profile, None, &within)?);
            }
        }
        Ok(claims)
    }

    /// A profile throughout the regions. The `absent` player has no entry, and is given her first action.
    pub fn profile(
        &mut self,
        given: &claims::Profile,
        absent: Option<usize>,
        within: &[Region],
    ) -> Result<Vec<Claimed>> {
        let players = (0..self.model.shape.len()).filter(|&player| Some(player) != absent);
        let written = players.zip(&given.entries).map(|(player, entry)| self.strategy(player, entry));
        let mut written = written.collect::<Result<Vec<_>>>()?;
        if let Some(player) = absent {
            written.insert(player, vec![(0, Chance::Known(RatFn::one()))]);
        }
        self.by_cases(&written, within)
    }

    /// One player's strategy, in a profile where the others play their first actions.
    pub fn alone(&mut self, player: usize, item: &Item) -> Result<Vec<Claimed>> {
        let mut written = Vec::from_iter(self.model.shape.iter().map(|_| vec![(0, Chance::Known(RatFn::one()))]));
        written[player] = self.strategy(player, item)?;
        self.by_cases(&written, &self.model.domain)
    }

    fn by_cases(&self, written: &[Vec<(usize, Chance)>], within: &[Region]) -> Result<Vec<Claimed>> {
        let evaluate = |path: &mut Path| -> Result<Option<Profile>> {
            let mut profile = vec![Vec::new(); written.len()];
            for (player, (action, chance)) in
                written.iter().enumerate().flat_map(|(p, own)| own.iter().map(move |c| (p, c)))
            {
                let value = match chance {
                    Chance::Known(value) => Some(value.clone()),
                    Chance::Formula(formula) => path.number(formula, &[])?,
                };
                let Some(value) = value else { return Ok(None) };
                profile[player].extend((!value.is_zero()).then_some((*action, value)));
            }
            Ok(Some(profile))
        };
        Ok(within.iter().map(|region| self.space().explore(region, evaluate)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// If the item names something that is no action, `misnamed` settles the claim.
    pub fn actions(&mut self, player: usize, item: &Item) -> Result<Vec<usize>> {
        Ok(self.labels.actions_named(player, item, self.model.budget())?.unwrap_or_else(|finding| {
            self.misnamed.get_or_insert(finding);
            Vec::new()
        }))
    }

    /// If the item gives no strategy, reading goes on with the first action, and `misnamed` settles the claim.
    fn strategy(&mut self, player: usize, item: &Item) -> Result<Vec<(usize, Chance)>> {
        let spelling = self.labels.strategy_named(player, item, self.model.budget())?.unwrap_or_else(|finding| {
            self.misnamed.get_or_insert(finding);
            Spelling::Pure(0)
        });
        match spelling {
            Spelling::Pure(action) => Ok(vec![(action, Chance::Known(RatFn::one()))]),
            Spelling::Mixed(chances) => {
                chances.iter().map(|(action, item)| Ok((*action, self.chance(item)?))).collect()
            }
        }
    }

    fn chance(&mut self, item: &Item) -> Result<Chance> {
        if Written::places(item).is_some() {
            let written = Written::read(item, &self.scope, self.model.budget())?;
            let near = self.exact.iter().find(|exact| written.is_rounding_of(exact));
            if let Some(exact) = near.filter(|_| !self.exact.contains(&written.value))
                && let Some(value) = self.space().express(exact)
            {
                self.rounded.push(exact.clone());
                return Ok(Chance::Known(value.into()));
            }
        }
        self.formula(item).map(Chance::Formula)
    }
}

pub fn pure(profile: &[usize]) -> Profile {
    profile.iter().map(|&action| vec![(action, RatFn::one())]).collect()
}

/// Whether the item holds a decimal that may have been rounded.
pub fn has_decimals(item: &Item) -> bool {
    item.span.text().contains(['.', '%', '．', '％'])
}

/// Where two profiles are the same.
pub fn agreement(a: &Profile, b: &Profile) -> Region {
    let zero = RatFn::zero();
    let mut pairs = Vec::new();
    for (own, other) in a.iter().zip(b) {
        for (action, _) in own.iter().chain(other) {
            let [x, y] =
                [own, other].map(|strategy| strategy.iter().find(|entry| entry.0 == *action).map_or(&zero, |e| &e.1));
            pairs.push((x, y));
        }
    }
    Space::agreement(pairs)
}

//! A game in terms of regions and polynomials.

use std::ops::Deref;

use super::maximum::maximize_near;
use super::{Best, Game, with_advice};
use crate::algebra::{Condition, Poly, RatFn, Relation, Var};
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::limits::Budget;
use crate::region::{Case, Domain, Evaluation, Path, Region, Space};

/// The most players in a game with real actions.
const MAX_PLAYERS: usize = 100;

/// The unknowns of a game and their allowed values: all that is needed to examine a single profile.
#[derive(Debug, Clone)]
pub struct Setting<'a> {
    pub game: &'a Game,
    /// Its context holds the assumptions.
    pub space: Space,
    /// The allowed values of the symbols, within that context.
    pub domain: Vec<Region>,
    /// What had to be assumed besides, for the game to make sense.
    pub implicit: Region,
    /// The profiles at which some payoff has no value, which are no part of the game. A [`Model`] finds them.
    pub left_out: Vec<Region>,
    /// Whether some payoff is not quadratic in the actions, or some cell has a curved side. A [`Model`] finds out.
    pub is_curved: bool,
}

/// A setting with every payoff split into cells.
#[derive(Debug, Clone)]
pub struct Model<'a> {
    setting: Setting<'a>,
    /// For each player, cells that cover the player's interval and agree where they overlap.
    pub payoffs: Vec<Vec<Case<RatFn>>>,
}

impl<'a> Setting<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Result<Setting<'a>> {
        if game.players.len() > MAX_PLAYERS {
            let message =
                format!("{} players are past the limit of {MAX_PLAYERS} for real actions", game.players.len());
            return Err(Error::limit(message));
        }
        let variables: Vec<String> = game.players.iter().map(|player| player.variable.clone()).collect();
        let Domain { space, parts } = Space::new(&game.symbols.names, &variables, budget).domain(&game.symbols)?;
        let mut setting =
            Setting { game, space, domain: parts, implicit: Region::default(), left_out: Vec::new(), is_curved: false };
        for player in &game.players {
            let interval = &player.interval;
            let defined = interval.ends().map(|end| Condition::new(end.denom().clone(), Relation::Ne));
            for condition in defined.chain(interval.existence().conditions().iter().cloned()) {
                setting.assume(&condition, &player.interval_span, "this interval is empty")?;
            }
        }
        Ok(setting)
    }

    /// The same setting for work that must not affect this one.
    pub fn fork(&self, budget: &Budget) -> Setting<'a> {
        Setting { space: self.space.fork(budget), ..self.clone() }
    }

    /// The same setting under another budget, for work whose formulas will be used here.
    pub fn with_budget(&self, budget: &Budget) -> Setting<'a> {
        Setting { space: self.space.with_budget(budget), ..self.clone() }
    }

    fn assume(&mut self, condition: &Condition, span: &Span, complaint: &str) -> Result<()> {
        let mut parts = Vec::new();
        for part in &self.domain {
            if !self.space.implies(part, condition)? {
                self.implicit.add(condition);
            }
            if !self.space.is_empty(&part.and(condition))? {
                parts.push(part.clone());
            }
        }
        if parts.is_empty() {
            return Err(Error::input(format!("{complaint} for all allowed values of the symbols")).at(span));
        }
        self.space = self.space.within(&self.implicit);
        self.domain = parts;
        Ok(())
    }

    /// The space in which the other players' actions are taken to be allowed.
    pub fn against(&self, player: usize) -> Space {
        self.space.within(&self.game.feasible(Some(player)))
    }

    /// A player's payoff at a profile, or the condition for want of which it has no value.
    fn evaluate(&self, path: &mut Path, player: usize, profile: &[RatFn]) -> Result<Result<RatFn, (Condition, Span)>> {
        let payoff = &self.game.players[player].payoff;
        let evaluation = path.evaluate(payoff, profile).map_err(|error| match error.kind() {
            ErrorKind::Unsupported => with_advice(self.game, player, error),
            _ => error,
        })?;
        match evaluation {
            Evaluation::Value(value) => Ok(Ok(self.space.reduced(&self.space.term(&value, payoff.span())?))),
            Evaluation::Undefined(condition, span) => Ok(Err((condition, span))),
        }
    }

    /// A player's payoff as a function of the player's own action, the others keeping to `profile`.
    pub fn own_payoff(&self, player: usize, profile: &[RatFn], region: &Region) -> Result<Vec<Case<RatFn>>> {
        self.payoff_along(player, profile, region, self.game.action(player))
    }

    /// The same with `var` for the player's action.
    pub(super) fn payoff_along(
        &self,
        player: usize,
        profile: &[RatFn],
        region: &Region,
        var: Var,
    ) -> Result<Vec<Case<RatFn>>> {
        let mut profile = profile.to_vec();
        profile[player] = RatFn::var(var);
        let start = region.intersect(&self.game.players[player].interval.around(&profile[player]));
        let value = |path: &mut Path| -> Result<Option<RatFn>> {
            Ok(if self.is_left_out(path, &profile)? { None } else { self.evaluate(path, player, &profile)?.ok() })
        };
        let cases = self.space.explore(&start, value)?;
        Ok(cases.into_iter().filter_map(|case| Some(Case { value: case.value?, region: case.region })).collect())
    }

    pub fn is_left_out(&self, path: &mut Path, profile: &[RatFn]) -> Result<bool> {
        if self.left_out.is_empty() {
            return Ok(false);
        }
        let changes: Vec<(Var, RatFn)> = (self.game.action(0)..).zip(profile.iter().cloned()).collect();
        'regions: for region in &self.left_out {
            for Condition { poly, relation } in region.conditions() {
                match path.compose(&poly.clone().into(), &changes)? {
                    Some(value) if path.holds(&value, *relation)? => {}
                    _ => continue 'regions,
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// What a player gets at a profile without free entries, and the best the player could do, by cases of `region`.
    pub fn deviations(&self, player: usize, profile: &[RatFn], region: &Region) -> Result<Vec<Case<(RatFn, Best)>>> {
        let mut cases = Vec::new();
        for current in self.space.cases(&self.game.players[player].payoff, profile, region)? {
            let function = self.own_payoff(player, profile, &current.region)?;
            let best = maximize_near(
                &self.space,
                &current.region,
                &function,
                self.game.action(player),
                Some(&profile[player]),
            )?;
            cases.extend(
                best.into_iter().map(|case| Case { region: case.region, value: (current.value.clone(), case.value) }),
            );
        }
        Ok(cases)
    }
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Result<Model<'a>> {
        let mut setting = Setting::new(game, budget)?;
        let profile = game.unknown_profile();
        let feasible = game.feasible(None);
        let mut payoffs = Vec::new();
        let mut gaps = Vec::new();
        let mut left_out = Vec::new();
        for player in 0..game.players.len() {
            budget.report("payoffs", player as u64, Some(game.players.len() as u64));
            let mut cells = Vec::new();
            for part in &setting.domain {
                let space = setting.space.within(&feasible);
                for Case { region, value } in space.explore(part, |path| setting.evaluate(path, player, &profile))? {
                    match value {
                        Ok(value) => cells.push(Case { region, value }),
                        Err((needed, _)) if needed.poly.is_constant() || space.has_actions(&needed.poly) => {
                            left_out.push(region)
                        }
                        Err(gap) => gaps.push(gap),
                    }
                }
            }
            if cells.is_empty() && gaps.is_empty() {
                return Err(Error::input("this has no value at any profile").at(game.players[player].payoff.span()));
            }
            payoffs.push(cells);
        }
        for (condition, span) in gaps {
            setting.assume(&condition, &span, "this has no value")?;
        }
        let space = setting.space.within(&feasible);
        setting.left_out = space.simplify(left_out)?;
        for (player, cells) in payoffs.iter_mut().enumerate() {
            if !setting.left_out.is_empty() {
                for Case { region, value } in std::mem::take(cells) {
                    let parts = space.subtract(&region, &setting.left_out)?;
                    cells.extend(parts.into_iter().map(|region| Case { region, value: value.clone() }));
                }
            }
            *cells = space.merge(std::mem::take(cells), |a, b| (a == b).then(Region::default))?;
            cells.iter_mut().for_each(|cell| cell.region = cell.region.intersect(&game.allowed(player)));
        }
        let exceeds = |poly: &Poly, degree| space.action_degree(poly) > degree || space.hides_actions(poly);
        setting.is_curved = payoffs.iter().flatten().any(|Case { region, value }| {
            exceeds(value.numer(), 2)
                || exceeds(value.denom(), 0)
                || region.conditions().iter().any(|c| exceeds(&c.poly, 1))
        });
        Ok(Model { setting, payoffs })
    }
}

impl<'a> Deref for Model<'a> {
    type Target = Setting<'a>;

    fn deref(&self) -> &Setting<'a> {
        &self.setting
    }
}

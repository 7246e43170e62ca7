//! A game in terms of regions and polynomials.

use std::ops::Deref;

use super::class::Guard;
use super::{Best, Game, maximize};
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::limits::Budget;
use crate::region::{Case, Domain, Evaluation, Path, Region, Space, chained};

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
        let mut setting = Setting { game, space, domain: parts, implicit: Region::default() };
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

    /// A player's payoff at a profile, refusing what is outside the class.
    fn evaluate(&self, path: &mut Path, player: usize, profile: &[RatFn]) -> Result<Result<RatFn, (Condition, Span)>> {
        let payoff = &self.game.players[player].payoff;
        let mut guard = Guard::new(self.game, &self.space, player);
        let evaluation = path.evaluate(payoff, profile, &mut guard).map_err(|error| guard.explain(error))?;
        match evaluation {
            Evaluation::Value(value) => {
                let value = self.space.term(&value, payoff.span())?;
                guard.accept(&value, payoff.span())?;
                Ok(Ok(value))
            }
            Evaluation::Undefined(condition, span) => Ok(Err((condition, span))),
        }
    }

    /// A player's payoff as a function of the player's own action, the others keeping to `profile`.
    pub fn own_payoff(&self, player: usize, profile: &[RatFn], region: &Region) -> Result<Vec<Case<RatFn>>> {
        let mut profile = profile.to_vec();
        profile[player] = RatFn::var(self.game.action(player));
        let start = region.intersect(&self.game.allowed(player));
        let mut cells = Vec::new();
        for Case { region, value } in self.space.explore(&start, |path| self.evaluate(path, player, &profile))? {
            match value {
                Ok(value) => cells.push(Case { region, value }),
                Err((condition, span)) if self.space.has_actions(&condition.poly) => {
                    return Err(self.undefined(&condition, &span));
                }
                Err(_) => {}
            }
        }
        Ok(cells)
    }

    /// What a player gets at a profile without free entries, and the best the player could do, by cases of `region`.
    pub fn deviations(&self, player: usize, profile: &[RatFn], region: &Region) -> Result<Vec<Case<(RatFn, Best)>>> {
        let mut cases = Vec::new();
        for current in self.space.cases(&self.game.players[player].payoff, profile, region)? {
            let function = self.own_payoff(player, profile, &current.region)?;
            let best = maximize(&self.space, &current.region, &function, self.game.action(player))?;
            cases.extend(
                best.into_iter().map(|case| Case { region: case.region, value: (current.value.clone(), case.value) }),
            );
        }
        Ok(cases)
    }

    fn undefined(&self, needed: &Condition, span: &Span) -> Error {
        let place = chained(&self.space.clauses(&[needed.negate()].into_iter().collect())).join(" and ");
        Error::input(format!("division by zero when {place}"))
            .at(span)
            .with_help(format!("give that case a value of its own, as in `if {place} then 0 else ...`"))
    }
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Result<Model<'a>> {
        let mut setting = Setting::new(game, budget)?;
        let profile = game.unknown_profile();
        let feasible = game.feasible(None);
        let mut payoffs = Vec::new();
        let mut gaps = Vec::new();
        for player in 0..game.players.len() {
            budget.report("payoffs", player as u64, Some(game.players.len() as u64));
            let mut cells = Vec::new();
            for part in &setting.domain {
                let space = setting.space.within(&feasible);
                for Case { region, value } in space.explore(part, |path| setting.evaluate(path, player, &profile))? {
                    match value {
                        Ok(value) => cells.push(Case { region, value }),
                        Err(gap) => gaps.push(gap),
                    }
                }
            }
            payoffs.push(cells);
        }
        for (condition, span) in gaps {
            if setting.space.has_actions(&condition.poly) {
                return Err(setting.undefined(&condition, &span));
            }
            setting.assume(&condition, &span, "this has no value")?;
        }
        let space = setting.space.within(&feasible);
        for (player, cells) in payoffs.iter_mut().enumerate() {
            *cells = space.merge(std::mem::take(cells), |a, b| (a == b).then(Region::default))?;
            cells.iter_mut().for_each(|cell| cell.region = cell.region.intersect(&game.allowed(player)));
        }
        Ok(Model { setting, payoffs })
    }
}

impl<'a> Deref for Model<'a> {
    type Target = Setting<'a>;

    fn deref(&self) -> &Setting<'a> {
        &self.setting
    }
}

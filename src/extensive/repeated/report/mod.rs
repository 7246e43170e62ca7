//! Answers about endless repetition, as plain data.

mod figure;
mod folk;
mod plan;
mod symbolic;

pub use figure::figure;
pub use folk::{Folk, Grim, Sustained};
pub use plan::{Breach, Factors, PlanReport, Strategy, Test, Working, factor_clauses};
pub use symbolic::{Agreement, Comparison, GrimByCases};

use super::engine::Game;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::{Symbols, Value};
use crate::kind::Player;
use crate::limits::Budget;
use crate::strategic::finite::engine::Payoff;
use crate::strategic::{self, finite, preamble::Preamble, real};

/// The most work for a part of the answer that may be left out.
const SIDE_WORK: u64 = 2 * Budget::SECOND;

#[derive(Debug, Clone)]
pub struct Cast(pub Vec<Player>);

#[derive(Debug, Clone)]
pub struct Solution {
    pub preamble: Preamble<Cast>,
    /// The discount factor, as a formula.
    pub discount: String,
    /// The name that stands for any discount factor.
    pub free: String,
    pub explain: bool,
    pub plan: Option<PlanReport>,
    pub folk: Option<Folk>,
    pub grim: Option<Grim>,
    /// Grim trigger with finite actions and symbols.
    pub by_cases: Option<GrimByCases>,
    /// Grim trigger with real actions.
    pub cartel: Option<real::report::Analysis>,
    /// Why grim trigger is missing, although it applies.
    pub gap: Option<String>,
}

pub fn solve(game: &Game, explain: bool, budget: &Budget) -> Result<Solution> {
    let mut solution = Solution {
        preamble: Preamble::new(cast(&game.stage), game.stage.symbols()),
        discount: game.factor.format(&game.symbols.names),
        free: game.symbols.names[game.free].clone(),
        explain,
        plan: None,
        folk: None,
        grim: None,
        by_cases: None,
        cartel: None,
        gap: None,
    };
    let result = solution.fill(game, budget);
    solution.preamble.absorb(result)?;
    Ok(solution)
}

impl Solution {
    fn fill(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        if !game.phases.is_empty() {
            self.plan = Some(PlanReport::new(game, self.explain, &mut self.preamble, budget)?);
        }
        let result = match &game.stage {
            strategic::Game::Finite(stage) if stage.symbols.names.is_empty() => folk::fill(self, stage, budget),
            strategic::Game::Finite(stage) if stage.players.iter().all(|it| matches!(it.payoff, Payoff::Table(_))) => {
                folk::fill(self, &finite::engine::Game { symbols: Symbols::default(), ..stage.clone() }, budget)
            }
            strategic::Game::Finite(stage) => self.add_cases(game, stage, budget),
            strategic::Game::Real(stage) => self.add_cartel(stage, budget),
        };
        match result {
            Err(error) if self.can_do_without(&error) => self.gap = Some(error.message().to_owned()),
            result => return result,
        }
        Ok(())
    }

    fn can_do_without(&self, error: &Error) -> bool {
        let has_answers = self.plan.is_some() || self.folk.is_some();
        has_answers && error.stop().is_none() && error.kind() != ErrorKind::Input
    }

    /// With symbols, grim trigger is given only as far as it is within reach.
    fn add_cases(&mut self, game: &Game, stage: &finite::engine::Game, budget: &Budget) -> Result<()> {
        match GrimByCases::new(game, stage, &budget.with_quota(SIDE_WORK)) {
            Ok(found) => self.by_cases = Some(found),
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            Err(_) => budget.spend(0)?,
        }
        Ok(())
    }

    fn add_cartel(&mut self, stage: &real::engine::Game, budget: &Budget) -> Result<()> {
        let mut cartel = real::report::cartel(stage, budget)?;
        if let Some(error) = cartel.preamble.undecided {
            return Err(error);
        }
        self.preamble.left_out = std::mem::take(&mut cartel.preamble.left_out);
        if self.plan.is_none() {
            self.preamble.implicit = std::mem::take(&mut cartel.preamble.implicit);
        }
        let stopped = cartel.preamble.stopped;
        self.cartel = Some(cartel);
        Ok(stopped.map_or(Ok(()), Err)?)
    }

    /// With a plan, the plan is the question, and the rest is given as far as it is within reach.
    pub fn reason(&self) -> Option<&str> {
        self.gap.as_deref().filter(|_| self.plan.is_none())
    }
}

fn cast(stage: &strategic::Game) -> Cast {
    Cast(match stage {
        strategic::Game::Finite(game) => (game.players.iter())
            .map(|player| Player {
                name: player.name.clone(),
                actions: player.actions.iter().map(Value::to_string).collect(),
                variable: None,
            })
            .collect(),
        strategic::Game::Real(game) => (game.deciders().iter())
            .map(|player| Player {
                name: player.name.clone(),
                actions: Vec::new(),
                variable: Some(player.variable.clone()),
            })
            .collect(),
    })
}

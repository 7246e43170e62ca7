//! Answers about endless repetition, as plain data.

mod figure;
mod folk;
mod plan;

pub use figure::figure;
pub use folk::{Folk, Grim, Sustained};
pub use plan::{Breach, Factors, PlanReport, Test, Working, factor_clauses};

use super::engine::Game;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::Value;
use crate::kind::Player;
use crate::limits::Budget;
use crate::strategic::{self, preamble::Preamble, real};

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
    /// Grim trigger with real actions.
    pub cartel: Option<real::report::Analysis>,
    /// Why grim trigger is missing, although it applies.
    pub gap: Option<String>,
}

pub fn solve(game: &Game, explain: bool, budget: &Budget) -> Result<Solution> {
    let symbols = match &game.stage {
        strategic::Game::Finite(stage) => &stage.symbols,
        strategic::Game::Real(stage) => &stage.symbols,
    };
    let mut solution = Solution {
        preamble: Preamble::new(cast(&game.stage), symbols),
        discount: game.factor.format(&game.symbols.names),
        free: game.symbols.names[game.free].clone(),
        explain,
        plan: None,
        folk: None,
        grim: None,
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
            strategic::Game::Finite(_) => Ok(()),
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
        strategic::Game::Real(game) => (game.players.iter())
            .map(|player| Player {
                name: player.name.clone(),
                actions: Vec::new(),
                variable: Some(player.variable.clone()),
            })
            .collect(),
    })
}

//! The mathematics of endless repetition.

mod feasible;
mod plan;
mod stakes;
mod symbolic;
mod trigger;

pub use feasible::{Corner, Minmax, feasible_payoffs, individually_rational, minmax};
pub use plan::{Choice, Route, Verdict, Worth};
pub use stakes::{Action, Stakes, Temptation};
pub use symbolic::{Incentive, SymbolicRound};
pub use trigger::{Sustained, sustained_profiles, worst_equilibrium_payoffs};

use crate::algebra::{RatFn, Var};
use crate::diagnostic::Span;
use crate::formula::{Scope, Symbols, Value};
use crate::strategic;

#[derive(Debug, Clone)]
pub struct Game {
    /// What is played in each round.
    pub stage: strategic::Game,
    /// Those of the stage game, and perhaps one more for `free`.
    pub symbols: Symbols,
    /// The symbol that stands for any discount factor.
    pub free: Var,
    /// The discount factor of this game, which may be that symbol.
    pub factor: RatFn,
    pub factor_span: Span,
    pub scope: Scope,
    /// The plan, if there is one. Play starts in the first phase.
    pub phases: Vec<Phase>,
}

#[derive(Debug, Clone)]
pub struct Phase {
    pub name: String,
    /// Each player's action.
    pub play: Vec<Value>,
    pub span: Span,
    /// The next phase if nobody deviates.
    pub then: usize,
    /// The next phase after a deviation by each player alone.
    pub otherwise: Vec<usize>,
}

/// The players' names.
pub fn names(stage: &strategic::Game) -> Vec<&str> {
    match stage {
        strategic::Game::Finite(game) => game.players.iter().map(|player| player.name.as_str()).collect(),
        strategic::Game::Real(game) => game.deciders().iter().map(|player| player.name.as_str()).collect(),
    }
}

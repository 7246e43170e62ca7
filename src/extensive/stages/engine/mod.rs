//! Backward induction with real actions.
//!
//! Finite actions are followed one by one, and real ones stay unknown. So one [`Subgame`] stands for all those whose
//! histories differ only in real actions, and its answer is a list of cases of those actions.

mod evaluate;
mod game;
mod induction;
mod peak;
mod pieces;
mod threats;

pub use game::{Choices, End, Entry, Game, Options, Player, Stage, Variable};
pub use induction::{Induction, Objective, Subgame};
pub use pieces::{Piece, graph, project, simplify};

//! Backward induction with real actions.
//!
//! Finite actions are followed one by one, and real ones stay unknown. So one [`Subgame`] stands for all those whose
//! histories differ only in real actions, and its answer is a list of cases of those actions.

mod evaluate;
mod game;
mod induction;
mod pieces;
mod subgame;

pub use game::{Choices, End, Entry, Game, Options, Player, Stage, Variable};
pub use induction::Induction;
pub use pieces::{Piece, graph, simplify};
pub use subgame::{Failure, LeftOut, Objective, Subgame};

pub use crate::strategic::real::engine::project;

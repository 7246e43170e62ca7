//! Impartial games: who wins, with which moves, and the Sprague-Grundy values behind it.
//!
//! [`Rules::moves`] is the definition of each ruleset. Everything else is a short cut, or a search over it.

mod custom;
pub mod fibonacci;
mod game;
mod graph;
mod grundy;
mod loopy;
mod misere;
mod octal;
mod period;
mod positions;
mod rules;
mod search;
mod sequence;
mod solver;
mod store;
#[cfg(test)]
mod tests;
mod valuer;
pub mod wythoff;

pub use custom::Custom;
pub use game::{Component, Game, Move, Part, Position, as_heap, as_pair, pair, pieces};
pub use graph::Graph;
pub use grundy::{Grundy, Outcome};
pub use octal::Code;
pub use period::{Pattern, Period};
pub use rules::Rules;
pub use sequence::Periodicity;
pub use solver::Solver;

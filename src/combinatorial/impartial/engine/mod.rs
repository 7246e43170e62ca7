//! Impartial games: who wins, with which moves, and the Sprague-Grundy values behind it.
//!
//! A ruleset's moves define it. Everything else is a search over them, or a short cut that the ruleset offers.

mod block;
mod graph;
mod grundy;
mod loopy;
mod misere;
mod period;
mod positions;
mod search;
mod sequence;
mod solver;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod valuer;

pub use graph::Graph;
pub use grundy::{Grundy, Mex, Outcome};
pub use period::{Pattern, Period};
pub use positions::{Collector, Positions};
pub use search::MORE;
pub use sequence::{Periodicity, Recurrence, Sequence, no_period};
pub use solver::Solver;
pub use store::{END, Node, too_many_positions};
pub use sweep::Sweep;
pub use valuer::{Valuer, Values};

pub use crate::combinatorial::game::{Component, Game, Move, Part, Position, as_heap, pair, pieces};
pub use crate::combinatorial::rulesets::Rules;

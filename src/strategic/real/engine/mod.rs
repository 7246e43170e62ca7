//! Games with real actions, solved by exact case analysis.
//!
//! Each payoff is evaluated over polynomials, which gives cells with a quadratic on each. Maximising that in the
//! player's own action gives the graph of the best responses, and the equilibria are where all the graphs meet.

mod cartel;
mod class;
mod equilibria;
mod game;
mod interval;
mod leader;
mod maximum;
mod model;
mod response;
#[cfg(test)]
pub mod tests;

pub use cartel::{cartel, grim_trigger};
pub use equilibria::{Piece, equilibria, equilibrium_within, intersect};
pub use game::{Bound, Game, Player};
pub use interval::Interval;
pub use leader::{Sequential, sequential};
pub use maximum::{Best, maximize, too_curved};
pub use model::{Model, Setting};
pub use response::{Response, best_responses, existing_responses, graph, slices};

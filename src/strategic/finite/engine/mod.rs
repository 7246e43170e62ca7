//! Strategic games with finitely many actions.

pub mod analysis;
pub mod bimatrix;
pub mod dominance;
mod game;
pub mod leader;
pub mod multiplayer;
mod payoffs;
mod pure;
pub mod regret;
pub mod symmetry;
#[cfg(test)]
mod tests;
mod totality;
mod weak_mixture;

pub use game::{Game, Payoff, Player, next_profile, profile_at, profile_index};
pub use payoffs::{Reader, best_actions};
pub use pure::{PureEquilibria, Response, for_each_response, try_for_each_response};

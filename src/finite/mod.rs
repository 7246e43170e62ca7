//! Strategic games with finitely many actions.

pub mod analysis;
pub mod bimatrix;
pub mod dominance;
mod game;
pub mod multiplayer;
pub mod symbolic;

pub use game::{Game, Payoff, Player, next_profile, profile_at, profile_index};

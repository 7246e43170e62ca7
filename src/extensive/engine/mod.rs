//! Finite game trees and their equilibria.

pub mod amount;
pub mod audit;
mod builder;
pub mod incentives;
pub mod induction;
pub mod layer;
pub mod normal;
pub mod pieces;
pub mod profile;
#[cfg(test)]
pub mod random;
pub mod ranking;
pub mod signalling;
mod supports;
mod tree;
mod unknowns;
mod ways;

pub use builder::{Builder, check_size};
pub use profile::Profile;
pub use tree::{Role, Tree};
pub use unknowns::Unknowns;

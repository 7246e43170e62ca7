//! Finite game trees and their equilibria.

pub mod amount;
mod builder;
mod tree;

pub use builder::{Builder, check_size};
pub use tree::{Role, Tree};

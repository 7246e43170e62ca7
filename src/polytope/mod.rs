//! Exact linear programming, and the vertices of polytopes.

mod dictionary;
mod program;

pub use dictionary::{CONSTANT, Dictionary, FIRST, Place};
pub use program::{Comparison, Optimum, Program};

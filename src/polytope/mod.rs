//! Exact linear programming, and the vertices of polytopes.

mod dictionary;
mod envelope;
mod program;
mod sketch;
mod vertices;

pub use dictionary::{CONSTANT, Dictionary, FIRST, Place};
pub use envelope::envelope;
pub use program::{Comparison, Program};
pub use sketch::{Sketch, TOLERANCE};
pub use vertices::for_each_vertex;

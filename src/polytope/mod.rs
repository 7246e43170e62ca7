//! Exact linear programming and complementarity, and the vertices of polytopes.

mod complementarity;
mod dictionary;
mod envelope;
mod equations;
mod factors;
mod lanes;
mod program;
mod revised;
mod sketch;
mod vertices;

pub use complementarity::{Slack, complementary_point};
pub use dictionary::{CONSTANT, Dictionary, FIRST, Place};
pub use envelope::envelope;
pub use lanes::TOLERANCE;
pub use program::{Comparison, Program};
pub use sketch::Sketch;
pub use vertices::for_each_vertex;

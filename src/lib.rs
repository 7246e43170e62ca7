//! Exact Nash equilibria and Sprague-Grundy values.
#![allow(dead_code, unused_imports)]

mod diagnostic;
mod examples;
mod limits;
mod num;
mod parallel;

mod linalg;
mod polytope;

mod algebra;

mod formula;

mod region;

mod continuous;
mod finite;
mod impartial;

mod load;

mod check;
mod report;

mod render;

mod api;

#[cfg(feature = "cli")]
mod cli;

pub use api::{Equilibrium, Game, Loader, Move, Position, Report, Solution, Winner};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use diagnostic::{Error, ErrorKind};
pub use limits::{Budget, Limits};
pub use load::FileFormat;
pub use render::Format;
pub use report::{Search, SolveOptions};

//! Partizan games: canonical forms, their sums and order, and the moves that win.
//!
//! Every value is kept once, in canonical form, in a table of [`Forms`]. So equal games are equal as data.

mod forms;
mod notation;
mod order;
mod parse;
mod search;
mod simplify;
mod solver;
mod sums;
#[cfg(test)]
mod tests;
mod thermograph;

pub use forms::{Form, Forms, Nus, Options};
pub use notation::Style;
pub use order::Outcome;
pub use parse::{Parsed, is_dyadic, not_dyadic, parse};
pub use search::{Arena, Expansion, FormValues, Search};
pub use simplify::Step;
pub use solver::Solver;
pub use thermograph::{Thermograph, Wall};

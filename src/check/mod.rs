//! Judges the claims on answer sheets, and grades a class.

pub mod continuous;
mod finding;
pub mod finite_symbolic;
pub mod impartial;

pub use finding::{Deviation, Finding, Verdict};

//! Judges the claims on answer sheets, and grades a class.

mod finding;

pub use finding::{Deviation, Finding, Verdict};

//! Exact Nash equilibria and Sprague-Grundy values.
#![allow(dead_code, unused_imports)]

mod diagnostic;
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

#[cfg(feature = "cli")]
mod cli;

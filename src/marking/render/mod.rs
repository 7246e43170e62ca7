//! Verdicts and gradebooks, for people and for programs.

mod checked;
mod gradebook;
mod gradescope;
mod handout;

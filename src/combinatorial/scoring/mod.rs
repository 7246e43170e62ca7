//! Scoring games, in which each player wants to lead by as much as possible.
//!
//! Such a game has one part, with one component.

pub mod check;
mod engine;
pub mod play;
mod render;
pub mod report;

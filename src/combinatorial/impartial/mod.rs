//! Impartial games, in which both players have the same moves.

pub mod check;
pub mod contest;
pub mod engine;
pub mod play;
pub mod render;
pub mod report;
mod solution;

//! Partizan games, in which Left and Right each have their own moves.

pub mod check;
pub mod engine;
pub mod play;
mod render;
pub mod report;

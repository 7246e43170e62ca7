//! Games with real actions, solved by exact case analysis.

mod game;

pub use game::{Bound, Game, Interval, Player};

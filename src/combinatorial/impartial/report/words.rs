//! Outcomes, sums and moves in words.

use crate::combinatorial::impartial::engine::{Component, Outcome};
pub use crate::combinatorial::results::{instruction, noun};

pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::First => "the first player wins",
        Outcome::Second => "the second player wins",
        Outcome::Draw => "the game is a draw",
    }
}

/// A lone component as itself, and several in brackets.
pub fn sum(sum: &[Component]) -> String {
    let positions: Vec<String> = sum.iter().map(|component| component.position.to_string()).collect();
    match &positions[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        _ => format!("({})", positions.join(", ")),
    }
}

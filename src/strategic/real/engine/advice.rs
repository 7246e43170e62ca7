//! What to suggest when a game cannot be solved exactly.

use super::Game;
use crate::diagnostic::Error;
use crate::num::{self, Rational};

/// What must follow any advice to use a grid.
pub const GRID_WARNING: &str = "that is a different game, which may have other equilibria";

/// Adds to an error the line that would make the game finite.
pub fn with_advice(game: &Game, player: usize, error: Error) -> Error {
    let finite = format!("for a finite version, replace `interval` with `actions = \"{}\"`", grid(game, player));
    let error = match game.symbols.names.is_empty() {
        true => error.with_help(finite),
        false => error.with_help_or_program_help(
            format!("{finite}, and give each symbol a value"),
            format!("{finite}, and fix the symbols with --set"),
        ),
    };
    error.with_help(GRID_WARNING)
}

/// Up to a hundred round steps across the player's interval.
fn grid(game: &Game, player: usize) -> String {
    let interval = &game.players[player].interval;
    let ends = [&interval.low, &interval.high];
    let ten = num::integer(10);
    let (low, high): (Rational, Rational) = match ends.map(|end| end.as_ref().and_then(|end| end.value.as_constant())) {
        [Some(low), Some(high)] => (low, high),
        [Some(low), None] => (low.clone(), low + &ten),
        [None, Some(high)] => (&high - &ten, high),
        [None, None] => (-&ten, ten),
    };
    let step = if low < high { (&high - &low) / num::integer(100) } else { num::integer(1) };
    let [low_gap, high_gap] =
        ends.map(|end| &step * num::integer(u8::from(end.as_ref().is_some_and(|end| !end.closed))));
    format!("{}..{} by {step}", low + low_gap, high - high_gap)
}

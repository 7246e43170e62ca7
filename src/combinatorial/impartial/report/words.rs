//! Outcomes, sums and moves in words.

use crate::combinatorial::impartial::engine::{Component, Game, Move, Outcome};
use crate::combinatorial::rulesets::Shape;

pub fn ending(misere: bool) -> &'static str {
    if misere { "The last player to move loses (misère play)." } else { "The last player to move wins." }
}

pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::First => "the first player wins",
        Outcome::Second => "the second player wins",
        Outcome::Draw => "the game is a draw",
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What the components of this game are called.
pub fn noun(game: &Game) -> &'static str {
    let nouns = game.parts.iter().map(|part| match part.rules.shape() {
        Shape::Heap | Shape::LimitedHeap => "heap",
        Shape::Vertex(_) => "token",
        Shape::TwoHeaps | Shape::State(_) => "component",
    });
    nouns.reduce(|one, other| if one == other { one } else { "component" }).unwrap_or("heap")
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

/// A move as an instruction, such as "take 2 from heap 3, leaving 5".
pub fn instruction(game: &Game, sum: &[Component], chosen: &Move) -> String {
    let from = &sum[chosen.component];
    let name = (sum.len() > 1).then(|| format!("{} {}", noun(game), chosen.component + 1));
    game.rules(from).instruction(&from.position, &chosen.to, name.as_deref())
}

//! A game against the engine. The page keeps the moves, so nothing is lost if the worker must start afresh.

use nashmex::{Budget, Choice, Position, Turn, Winner};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::source::Source;

/// Other moves can be typed.
const MOST_MOVES: usize = 300;
/// A larger heap is shown as a number.
const MOST_COUNTERS: usize = 60;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    game: Source,
    /// Both players' moves so far, as they are typed.
    moves: Vec<String>,
    engine_first: bool,
    /// In a partizan game, whether Right makes the first move.
    #[serde(default)]
    right_first: bool,
}

impl Match {
    /// Plays the moves, then the engine's if it is due, and describes the user's turn.
    pub fn replay(&self, budget: &Budget) -> Result<Json> {
        let start = self.game.load(budget)?.play()?;
        let other_start = start.with_other_mover();
        let has_sides = other_start.is_some();
        let mut turn = other_start.filter(|_| self.right_first).unwrap_or(start);
        let mut played = Vec::new();
        for notation in &self.moves {
            let choice = turn.read_move(notation, budget)?;
            turn = choice.play();
            played.push(choice);
        }
        let is_engines = |played: &[Choice]| played.len().is_multiple_of(2) == self.engine_first;
        if is_engines(&played)
            && let Some(choice) = turn.best_move(budget)?
        {
            turn = choice.play();
            played.push(choice);
        }
        let outlook = match turn.winner(budget)? {
            Winner::Draw => "draw",
            winner if (winner == Winner::First) == is_engines(&played) => "loss",
            _ => "win",
        };
        let moves = turn.moves(MOST_MOVES + 1, budget)?;
        Ok(json!({
            "rules": turn.rules(),
            "howToMove": turn.how_to_move(budget)?,
            "position": without_menu(&turn),
            "picture": turn.picture(),
            "hasSides": has_sides,
            "ending": turn.ending(),
            "heaps": heaps(&turn, &moves),
            "played": played.iter().map(described).collect::<Json>(),
            "moves": moves.iter().take(MOST_MOVES).map(described).collect::<Json>(),
            "moreMoves": moves.len() > MOST_MOVES,
            "best": turn.best_move(budget)?.as_ref().map(described),
            "outlook": outlook,
        }))
    }
}

/// The position as a terminal shows it, less any numbered list of moves, for which the page has buttons.
fn without_menu(turn: &Turn) -> String {
    let text = turn.to_string();
    text.lines().take_while(|line| !line.trim_start().starts_with("1. ")).collect::<Vec<_>>().join("\n")
}

fn described(choice: &Choice) -> Json {
    json!({"description": choice.description, "notation": choice.notation})
}

/// The position as rows of counters, if it is one of small heaps. Each counter has the move that takes it and those to
/// its right, if that is legal.
fn heaps(turn: &Turn, moves: &[Choice]) -> Option<Vec<Vec<Json>>> {
    // A token's vertex may be a number too, but nothing is taken from it.
    let is_on_heap = |choice: &Choice| ["take", "split"].iter().any(|verb| choice.description.starts_with(verb));
    if moves.len() > MOST_MOVES || !moves.iter().all(is_on_heap) {
        return None;
    }
    let mut rows = Vec::new();
    for (number, position) in (1..).zip(turn.components()) {
        let before = sizes(&position)?;
        let options = moves.iter().filter(|choice| choice.change.component == number);
        let options: Vec<_> = options.filter_map(|choice| Some((left_by(choice, before.len())?, choice))).collect();
        for (heap, &size) in before.iter().enumerate() {
            let counter = |kept: usize| {
                let mut after = before.clone();
                after[heap] = kept;
                options.iter().find(|option| option.0 == after).map_or(Json::Null, |option| described(option.1))
            };
            let row: Vec<Json> = (0..size).map(counter).collect();
            // A coordinate that cannot be lowered freely is no heap, as with the limit on the next move.
            if before.len() > 1 && row.iter().any(Json::is_null) {
                return None;
            }
            rows.push(row);
        }
    }
    rows.iter().flatten().any(|counter| !counter.is_null()).then_some(rows)
}

/// The sizes after a move that splits nothing.
fn left_by(choice: &Choice, heaps: usize) -> Option<Vec<usize>> {
    match &choice.change.to[..] {
        [] => Some(vec![0; heaps]),
        [position] => sizes(position),
        _ => None,
    }
}

fn sizes(position: &Position) -> Option<Vec<usize>> {
    match position {
        Position::Single(text) => text.parse().ok().filter(|&size| size <= MOST_COUNTERS).map(|size| vec![size]),
        Position::Tuple(parts) => Some(parts.iter().map(sizes).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

//! Ways to find, name and word positions that suit any ruleset.

use itertools::Itertools;

use super::{Moves, Reading, Ruleset, Shape};
use crate::combinatorial::game::{Position, Side, pieces};
use crate::diagnostic::Result;
use crate::document::series;
use crate::formula::Value;
use crate::limits::Budget;

/// Looks for a written move among all the options.
pub fn among_options<R: Ruleset + ?Sized>(
    rules: &R,
    from: &Position,
    written: &[Value],
    budget: &Budget,
) -> Result<Reading> {
    let has_heaps = !matches!(rules.shape(), Shape::Vertex(_)) && from.as_list().is_none();
    let is_over = |position: &Position| rules.moves(position, budget).is_ok_and(|mut moves| moves.next().is_none());
    let is_empty_heap = |position: &Position| has_heaps && *position == Value::Int(0) && is_over(position);
    let tidy =
        |positions: &[Position]| positions.iter().filter(|it| !is_empty_heap(it)).cloned().sorted().collect_vec();
    // The brackets round a lone tuple may be left out.
    let readings = [tidy(written), vec![Value::List(written.into())]];
    let options: Vec<Value> = rules.moves(from, budget)?.collect();
    budget.spend(10 * options.len() as u64)?;
    if let Some(found) = options.iter().map(pieces).find(|option| readings.contains(&tidy(option))) {
        return Ok(Ok(found.to_vec()));
    }
    let names: Vec<String> = options.iter().map(|option| option_name(pieces(option))).collect();
    Ok(Err(match names.len() {
        0 => format!("there is no move from {from}"),
        _ => format!("from {from}, a move goes only to {}", series(&names, "or", 8)),
    }))
}

/// What a move leaves of one component.
pub fn option_name(pieces: &[Position]) -> String {
    if pieces.is_empty() { "nothing".into() } else { pieces.iter().join(" + ") }
}

/// A position cut short for a message.
pub fn abridged(position: &Position) -> String {
    let text = position.to_string();
    text.char_indices().nth(60).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// The options of both players of a partizan game.
pub fn either_side<'a>(rules: &'a impl Ruleset, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
    let left = rules.moves_for(Side::Left, from, budget)?;
    Ok(Box::new(left.chain(rules.moves_for(Side::Right, from, budget)?).unique()))
}

/// The text of a position that is a label.
pub fn as_text(position: &Position) -> &str {
    if let Value::Label(text) = position { text } else { "" }
}

/// An instruction that names its component, if the game has several.
pub fn within(component: Option<&str>, instruction: String) -> String {
    match component {
        Some(component) => format!("in {component}, {instruction}"),
        None => instruction,
    }
}

/// A position for running text, where a picture's dots need quotes to stand apart from a full stop.
pub fn in_sentence<R: Ruleset + ?Sized>(rules: &R, position: &Position) -> String {
    let shown = rules.show(position);
    if shown.contains('.') || shown.is_empty() { format!("\"{shown}\"") } else { shown }
}

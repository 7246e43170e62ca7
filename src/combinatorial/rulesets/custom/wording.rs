//! Custom rules, positions and moves in words. A long list is shown as a picture, or by what changes in it.

use itertools::Itertools;

use super::Custom;
use crate::combinatorial::game::{Position, Side, coordinates, pieces};
use crate::combinatorial::rulesets::{Convention, in_sentence, within};
use crate::document::{series, tuple};
use crate::formula::{Formula, Value};
use crate::limits::Budget;

/// Positions up to this long are written out on both sides of a move.
const SHORT: usize = 16;

/// The most items that a move is said to change or remove, and the longest side of a pictured board.
const FEW: usize = 6;
const WIDEST_BOARD: i64 = 40;

/// A formula as the file has it, on one line.
pub fn source(formula: &Formula) -> String {
    formula.span().text().split_whitespace().join(" ")
}

/// A value as a formula would have it.
fn literal(value: &Value) -> String {
    if let Value::Label(label) = value { format!("'{label}'") } else { value.to_string() }
}

impl Custom {
    pub(super) fn describe(&self) -> String {
        let state = tuple(&self.state);
        let moves =
            |owner| self.moves.iter().filter(|it| it.owner == owner).map(|it| source(&it.formula)).join("; or ");
        let own_moves = |side: Side| match moves(Some(side)) {
            moves if moves.is_empty() => format!("{side} has no moves."),
            moves => format!("{side} goes from {state} to: {moves}."),
        };
        let mut sentences = match self.convention {
            Convention::Partizan => Side::BOTH.map(own_moves).to_vec(),
            _ => vec![format!("A move goes from {state} to: {}.", moves(None))],
        };
        sentences.extend(self.guard.iter().map(|guard| format!("Every position has {}.", source(guard))));
        sentences.extend(self.prize.iter().map(|prize| format!("At the end the first player gets {}.", source(prize))));
        sentences.join(" ")
    }

    /// The rows of a board, with `.` for a free cell.
    pub(super) fn board_rows(&self, value: &Value) -> Option<Vec<String>> {
        let cell = |cell: &Value| match cell.as_list()? {
            &[Value::Int(row @ 1..=WIDEST_BOARD), Value::Int(column @ 1..=WIDEST_BOARD)] => Some((row, column)),
            _ => None,
        };
        let cells: Vec<(i64, i64)> =
            value.as_list().filter(|_| self.has_boards)?.iter().map(cell).collect::<Option<_>>()?;
        let height = cells.iter().map(|cell| cell.0).max()?;
        let width = cells.iter().map(|cell| cell.1).max()?;
        let row = |row| (1..=width).map(|column| if cells.contains(&(row, column)) { '.' } else { '#' }).collect();
        Some((1..=height).map(row).collect())
    }

    /// A board, or a list of letters, as a word.
    fn picture(&self, value: &Value) -> Option<String> {
        let letter =
            |item: &Value| if let Value::Label(label) = item { label.chars().exactly_one().ok() } else { None };
        let letters = || value.as_list().filter(|items| items.len() > 2)?.iter().map(letter).collect();
        self.board_rows(value).map(|rows| rows.join("|")).or_else(letters)
    }

    pub(super) fn compact(&self, position: &Position) -> String {
        let coordinate = |value: &Value| self.picture(value).unwrap_or_else(|| value.to_string());
        tuple(coordinates(&self.state, position).iter().map(coordinate))
    }

    pub(super) fn word_move(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        let pieces = to.iter().map(|piece| in_sentence(self, piece)).collect_vec();
        let left = if pieces.is_empty() { "nothing".into() } else { series(&pieces, "and", usize::MAX) };
        let has_list = coordinates(&self.state, from).iter().any(|value| value.as_list().is_some());
        let is_pictured = self.compact(from) != from.to_string();
        if !has_list || (from.to_string().len() <= SHORT && !is_pictured) {
            let component = component.map(|name| format!("{name} ")).unwrap_or_default();
            return format!("move {component}from {from} to {left}");
        }
        let changes = if let [to] = to { self.changes(from, to) } else { None };
        let changes = changes.or_else(|| self.cells_removed(from, to));
        let words = match changes {
            Some(changes) if is_pictured => format!("{changes}, leaving {left}"),
            Some(changes) => changes,
            None => format!("leave {left}"),
        };
        within(component, words)
    }

    /// The cells whose removal leaves these regions. A region is moved into the corner, so it no longer shows them.
    fn cells_removed(&self, from: &Position, to: &[Position]) -> Option<String> {
        self.board_rows(from).filter(|_| self.state.len() == 1)?;
        let glance = Budget::default().with_quota(Budget::SECOND / 20);
        let option = |item: &Value| pieces(item) == to;
        let mut removals = Vec::new();
        for list in &self.moves {
            let cuts = list.formula.boards_cut(std::slice::from_ref(from), &glance).ok()?;
            let cut = cuts.into_iter().find(|(_, regions)| regions.parts() == to);
            let is_legal = self.items(list, from, &glance).ok()?.parts().iter().any(option);
            removals.extend(cut.filter(|_| is_legal).map(|(board, _)| (list.owner, board)));
        }
        // Where both players can leave these regions, it is not known whose move this is.
        let (_, board) = removals.first().filter(|first| removals.iter().all(|other| other.0 == first.0))?;
        let gone = from.parts().iter().filter(|cell| !board.parts().contains(cell)).collect_vec();
        let is_removal = (1..=FEW).contains(&gone.len()) && gone.len() + board.parts().len() == from.parts().len();
        is_removal.then(|| format!("remove {}", series(&gone, "and", FEW)))
    }

    /// What a move does to each coordinate, if that is short to say.
    fn changes(&self, from: &Position, to: &Position) -> Option<String> {
        let mut settings = Vec::new();
        let mut removals = Vec::new();
        for ((name, before), after) in
            self.state.iter().zip(coordinates(&self.state, from)).zip(coordinates(&self.state, to))
        {
            match (before.as_list(), after.as_list()) {
                _ if before == after => {}
                (Some(before), Some(after)) if before.len() == after.len() => {
                    let changed = before.iter().zip(after).zip(1..).filter(|((old, new), _)| old != new);
                    settings.extend(changed.map(|((_, new), place)| format!("{name}[{place}] to {}", literal(new))));
                }
                (Some(before), Some(after)) => {
                    let mut kept = after.iter().peekable();
                    let gone = before.iter().zip(1..).filter(|(item, _)| kept.next_if_eq(item).is_none());
                    removals.extend(gone.map(|(item, place)| match item.as_list() {
                        Some(_) if self.state.len() == 1 => item.to_string(),
                        None if self.state.len() == 1 && before.iter().all_unique() => format!("the {}", literal(item)),
                        _ => format!("{name}[{place}] = {}", literal(item)),
                    }));
                    // A board's regions are moved into the corner, so its cells may not be what they were.
                    if kept.peek().is_some() || self.moves.iter().any(|it| source(&it.formula).contains("regions(")) {
                        return None;
                    }
                }
                _ => settings.push(format!("{name} to {}", literal(after))),
            }
        }
        let clauses = [("set", &settings), ("remove", &removals)].into_iter().filter(|(_, items)| !items.is_empty());
        let mut clauses = clauses.map(|(verb, items)| format!("{verb} {}", series(items, "and", FEW)));
        (1..=FEW).contains(&(settings.len() + removals.len())).then(|| clauses.join(", and "))
    }
}

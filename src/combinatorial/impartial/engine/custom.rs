//! Rules given by formulas.

use rustc_hash::FxHashSet;

use super::game::{Position, pieces};
use crate::diagnostic::{Error, Result};
use crate::formula::{Formula, Value};
use crate::limits::Budget;

/// How deeply lists may nest in a position.
const DEEPEST: usize = 16;

#[derive(Debug, Clone)]
pub struct Custom {
    /// The names of a position's coordinates. With one name, the position is that name's value.
    pub state: Vec<String>,
    /// Each takes the coordinates and gives a list of options.
    pub moves: Vec<Formula>,
}

impl Custom {
    /// The values of the state names.
    pub fn coordinates<'a>(&self, position: &'a Position) -> &'a [Value] {
        if self.state.len() == 1 { std::slice::from_ref(position) } else { position.parts() }
    }

    /// Refuses a value that is not a position of this game.
    pub fn check(&self, position: &Value) -> Result<()> {
        let names = self.state.len();
        if names > 1 && position.as_list().is_none_or(|list| list.len() != names) {
            let state = self.state.join(", ");
            return Err(Error::input(format!("a position here is ({state}), but this gives {}", position.describe())));
        }
        check_nesting(position, DEEPEST)
    }

    /// Appends the options that one formula gives, if all of them and `from` are machine words.
    pub(super) fn small_moves(formula: &Formula, from: &Position, options: &mut Vec<i64>, budget: &Budget) -> bool {
        matches!(from, Value::Int(heap) if formula.evaluator(budget).small_items(&[*heap], options))
    }

    /// The options that one formula gives, perhaps with repeats.
    pub(super) fn moves_by(&self, formula: &Formula, from: &Position, budget: &Budget) -> Result<Value> {
        let options = formula.eval(self.coordinates(from), budget);
        let checked = options.and_then(|options| {
            options.parts().iter().flat_map(pieces).try_for_each(|position| self.check(position)).map(|()| options)
        });
        checked.map_err(|error| match error.stop() {
            Some(_) => error,
            None => error.at(formula.span()).with_help(format!("this happens in the position {}", abridged(from))),
        })
    }

    /// Splits into the same positions in another order count once.
    pub(super) fn distinct_moves(&self, from: &Position, budget: &Budget) -> Result<Vec<Value>> {
        let (mut options, mut seen) = (Vec::new(), FxHashSet::default());
        for formula in &self.moves {
            for option in self.moves_by(formula, from, budget)?.parts() {
                let mut sorted = pieces(option).to_vec();
                sorted.sort();
                if seen.insert(sorted) {
                    options.push(option.clone());
                }
            }
        }
        Ok(options)
    }
}

fn check_nesting(value: &Value, room: usize) -> Result<()> {
    match value {
        Value::Split(_) => {
            Err(Error::input("`split` must be a whole move, not a part of a position or of another split"))
        }
        Value::List(_) if room == 0 => {
            Err(Error::limit(format!("a position has lists nested more than {DEEPEST} deep")))
        }
        _ => value.parts().iter().try_for_each(|part| check_nesting(part, room - 1)),
    }
}

/// A position cut short for a message.
pub(super) fn abridged(position: &Position) -> String {
    let text = position.to_string();
    text.char_indices().nth(60).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

//! Rules given by formulas.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::keys::listed;
use super::{Holds, Key, Moves, Notation, Ruleset, Shape, abridged};
use crate::combinatorial::game::{Part, Position, coordinates, pieces};
use crate::combinatorial::impartial::engine::{Collector, Sweep};
use crate::diagnostic::{Error, Result};
use crate::formula::{self, Formula, Scope, Value};
use crate::input::toml::{Item, Table};
use crate::limits::Budget;

pub const NOTATION: Notation = Notation {
    name: "custom",
    keys: &[
        Key { name: "state", holds: Holds::Texts, description: "custom: the names of a position's coordinates." },
        Key {
            name: "moves",
            holds: Holds::Texts,
            description: "custom: where a move may lead, such as \"h - k for k in 1..h\".",
        },
        Key { name: "start", holds: Holds::Quantity, description: "custom: the starting positions." },
    ],
    read,
};

fn read(table: &Table, scope: &Scope, _: &Budget) -> Result<Part> {
    let state = state_names(table.require("state")?)?;
    let inner = scope.with_inputs(&state);
    let moves = table.require("moves")?.one_or_many().iter().map(|item| inner.compile_items(&item.as_formula()?));
    let custom = Custom { moves: moves.collect::<Result<_>>()?, state };
    let position = |(position, item): (Value, &Item)| match custom.check(&position) {
        Ok(()) => Ok(position),
        Err(error) => {
            let shape = custom.state.join(", ");
            Err(error.at(&item.span).with_help(format!("`start` is a list of positions: start = [[{shape}]]")))
        }
    };
    let start = listed(table.require("start")?, scope)?.into_iter().map(position).collect::<Result<_>>()?;
    Ok(Part { rules: Arc::new(custom), start })
}

fn state_names(item: &Item) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for item in item.one_or_many() {
        let name = formula::name(item.as_text()?)?;
        if names.contains(&name) {
            return Err(Error::input(format!("`state` names `{name}` twice")).at(&item.span));
        }
        names.push(name);
    }
    if names.is_empty() {
        return Err(Error::input("`state` needs at least one name, as in state = [\"h\"]").at(&item.span));
    }
    Ok(names)
}

/// How deeply lists may nest in a position.
const DEEPEST: usize = 16;

#[derive(Debug, Clone)]
struct Custom {
    /// The names of a position's coordinates. With one name, the position is that name's value.
    state: Vec<String>,
    /// Each takes the coordinates and gives a list of options.
    moves: Vec<Formula>,
}

impl Custom {
    /// Refuses a value that is not a position of this game.
    fn check(&self, position: &Value) -> Result<()> {
        let names = self.state.len();
        if names > 1 && position.as_list().is_none_or(|list| list.len() != names) {
            let state = self.state.join(", ");
            return Err(Error::input(format!("a position here is ({state}), but this gives {}", position.describe())));
        }
        check_nesting(position, DEEPEST)
    }

    /// The options that one formula gives, perhaps with repeats.
    fn moves_by(&self, formula: &Formula, from: &Position, budget: &Budget) -> Result<Value> {
        let options = formula.eval(coordinates(&self.state, from), budget);
        let checked = options.and_then(|options| {
            options.parts().iter().flat_map(pieces).try_for_each(|position| self.check(position)).map(|()| options)
        });
        checked.map_err(|error| match error.stop() {
            Some(_) => error,
            None => error.at(formula.span()).with_help(format!("this happens in the position {}", abridged(from))),
        })
    }
}

impl Ruleset for Custom {
    /// Splits into the same positions in another order count once.
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        let mut options = Vec::new();
        let mut seen = FxHashSet::default();
        for formula in &self.moves {
            for option in self.moves_by(formula, from, budget)?.parts() {
                if seen.insert(pieces(option).iter().cloned().sorted().collect_vec()) {
                    options.push(option.clone());
                }
            }
        }
        Ok(Box::new(options.into_iter()))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::State(&self.state)
    }

    fn name(&self) -> String {
        "custom".into()
    }

    fn description(&self) -> String {
        let names = self.state.join(", ");
        let state = if self.state.len() > 1 { format!("({names})") } else { names };
        let mut moves = self.moves.iter().map(|formula| formula.span().text().split_whitespace().join(" "));
        format!("A move goes from {state} to: {}.", moves.join("; or "))
    }

    fn is_position(&self, value: &Value) -> bool {
        self.check(value).is_ok()
    }

    fn is_user_defined(&self) -> bool {
        true
    }

    fn sweep(&self, corner: &Position, budget: &Budget) -> Option<Sweep> {
        Sweep::new(&self.moves, None, self.state.len(), corner, budget)
    }

    fn collect_moves(&self, from: &Position, collector: &mut Collector, budget: &Budget) -> Result<()> {
        for formula in &self.moves {
            let in_words = |options: &mut Vec<i64>| match from {
                Value::Int(heap) => formula.evaluator(budget).small_items(&[*heap], options),
                _ => false,
            };
            if !collector.try_push_words(in_words, budget)? {
                for option in self.moves_by(formula, from, budget)?.parts() {
                    collector.push(option, budget)?;
                }
            }
        }
        Ok(())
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

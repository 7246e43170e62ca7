//! Rules given by formulas: impartial, partizan or with scores.

mod read;
mod wording;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Convention, Holds, Key, Moves, Notation, Ruleset, Shape, abridged};
use crate::combinatorial::game::{Position, Side, coordinates, pieces};
use crate::combinatorial::impartial::engine::{Collector, Sweep};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Formula, Value};
use crate::limits::Budget;
use crate::num::Rational;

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
        Key { name: "left", holds: Holds::Texts, description: "custom: Left's moves, in place of `moves`." },
        Key { name: "right", holds: Holds::Texts, description: "custom: Right's moves, in place of `moves`." },
        Key { name: "where", holds: Holds::Text, description: "custom: the condition that every position meets." },
        Key { name: "final", holds: Holds::Quantity, description: "custom: what the first player gets at the end." },
    ],
    read: read::read,
};

/// How deeply lists may nest in a position.
const DEEPEST: usize = 16;

const SPLIT_HELP: &str = "for several pieces, write split(a, b) or split(x for x in ...), without square brackets";

#[derive(Debug)]
struct Custom {
    /// The names of a position's coordinates. With one name, the position is that name's value.
    state: Vec<String>,
    moves: Vec<MoveList>,
    convention: Convention,
    /// `where`: which positions exist.
    guard: Option<Formula>,
    /// `final`: what the first player gets at the last position.
    prize: Option<Formula>,
    /// Whether lists of pairs are the free cells of a board.
    has_boards: bool,
    /// Whether play starts from plain numbers or labels.
    starts_flat: bool,
}

/// A formula of the coordinates that gives a list of options.
#[derive(Debug)]
struct MoveList {
    formula: Formula,
    /// The only player who may use it, in a partizan game.
    owner: Option<Side>,
    /// Whether each item is an option and its score.
    is_scored: bool,
}

impl Custom {
    /// Refuses a value that does not have the shape of a position.
    fn check_shape(&self, position: &Value) -> Result<()> {
        let names = self.state.len();
        if names > 1 && position.as_list().is_none_or(|list| list.len() != names) {
            let state = self.state.join(", ");
            return Err(Error::input(format!("a position here is ({state}), but this gives {}", position.describe())));
        }
        check_nesting(position, DEEPEST)
    }

    fn is_allowed(&self, position: &Position, budget: &Budget) -> Result<bool> {
        let Some(guard) = &self.guard else { return Ok(true) };
        match guard.eval(coordinates(&self.state, position), budget)? {
            Value::Int(truth @ (0 | 1)) => Ok(truth == 1),
            other => {
                Err(Error::input(format!("`where` must be true or false, not {}", other.describe())).at(guard.span()))
            }
        }
    }

    fn check_option(&self, option: &Value, budget: &Budget) -> Result<()> {
        let is_split = matches!(option, Value::Split(_));
        if is_split && self.convention == Convention::Scoring {
            return Err(Error::input("a game with scores has one component, so a move cannot be a `split`"));
        }
        for piece in pieces(option) {
            let is_one_of_several = is_split && pieces(option).len() == 1;
            self.check_shape(piece)
                .map_err(|error| if is_one_of_several { error.with_help(SPLIT_HELP) } else { error })?;
            if !self.is_allowed(piece, budget)? {
                return Err(Error::input(format!("a move leads to {}, which `where` does not allow", abridged(piece))));
            }
        }
        Ok(())
    }

    /// The items that one formula gives, perhaps with repeats.
    fn items(&self, list: &MoveList, from: &Position, budget: &Budget) -> Result<Value> {
        let items = list.formula.eval(coordinates(&self.state, from), budget).and_then(|items| {
            items.parts().iter().try_for_each(|item| self.check_option(list.option(item), budget)).map(|()| items)
        });
        items.map_err(|error| self.blame(error, list.formula.span(), from))
    }

    fn blame(&self, error: Error, span: &Span, from: &Position) -> Error {
        if error.stop().is_some() {
            return error;
        }
        let error = error.at(span).with_help(format!("this happens in the position {}", abridged(from)));
        let splits_a_list = || self.moves.iter().any(|list| list.formula.span().text().contains("split(["));
        if self.starts_flat && from.as_list().is_some() && splits_a_list() {
            error.with_help(SPLIT_HELP)
        } else {
            error
        }
    }

    /// Tables and tests of rules try positions that play never reaches.
    fn check_allowed(&self, from: &Position, budget: &Budget) -> Result<()> {
        match &self.guard {
            Some(guard) if !self.is_allowed(from, budget)? => {
                Err(Error::input(format!("`where` does not allow the position {}", abridged(from))).at(guard.span()))
            }
            _ => Ok(()),
        }
    }

    fn lists_for(&self, side: Option<Side>) -> impl Iterator<Item = &MoveList> {
        self.moves.iter().filter(move |list| side.is_none() || list.owner.is_none() || list.owner == side)
    }

    /// One player's options, or both players'. Splits into the same positions in another order count once.
    fn distinct_options(&self, side: Option<Side>, from: &Position, budget: &Budget) -> Result<Moves<'static>> {
        self.check_allowed(from, budget)?;
        let mut options = Vec::new();
        let mut seen = FxHashSet::default();
        for list in self.lists_for(side) {
            for option in self.items(list, from, budget)?.parts().iter().map(|item| list.option(item)) {
                if seen.insert(pieces(option).iter().cloned().sorted().collect_vec()) {
                    options.push(option.clone());
                }
            }
        }
        Ok(Box::new(options.into_iter()))
    }

    fn amount(&self, value: &Value, formula: &Formula, from: &Position) -> Result<Rational> {
        let fault = || Error::input(format!("a score must be a whole number or a fraction, not {}", value.describe()));
        value.to_rational().ok_or_else(|| self.blame(fault(), formula.span(), from))
    }
}

impl MoveList {
    fn option<'a>(&self, item: &'a Value) -> &'a Value {
        if self.is_scored { &item.parts()[0] } else { item }
    }
}

impl Ruleset for Custom {
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        self.distinct_options(None, from, budget)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::State(&self.state)
    }

    fn name(&self) -> String {
        "custom".into()
    }

    fn description(&self) -> String {
        self.describe()
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn moves_for<'a>(&'a self, side: Side, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        self.distinct_options(Some(side), from, budget)
    }

    fn scored_moves(&self, from: &Position, budget: &Budget) -> Result<Vec<(Position, Rational)>> {
        self.check_allowed(from, budget)?;
        let mut moves = Vec::new();
        for list in &self.moves {
            for item in self.items(list, from, budget)?.parts() {
                let score = if list.is_scored {
                    self.amount(&item.parts()[1], &list.formula, from)?
                } else {
                    Rational::default()
                };
                moves.push((list.option(item).clone(), score));
            }
        }
        Ok(moves)
    }

    fn has_prize(&self) -> bool {
        self.prize.is_some()
    }

    fn prize(&self, last: &Position, budget: &Budget) -> Result<Rational> {
        let Some(formula) = &self.prize else { return Ok(Rational::default()) };
        let value = formula.eval(coordinates(&self.state, last), budget);
        self.amount(&value.map_err(|error| self.blame(error, formula.span(), last))?, formula, last)
    }

    fn is_position(&self, value: &Value) -> bool {
        self.check_shape(value).is_ok()
    }

    fn admits(&self, position: &Position, budget: &Budget) -> Option<bool> {
        self.guard.as_ref().map(|_| self.is_allowed(position, budget).unwrap_or(false))
    }

    fn is_user_defined(&self) -> bool {
        true
    }

    fn sweep(&self, corner: &Position, budget: &Budget) -> Option<Sweep> {
        let moves = self.moves.iter().map(|list| list.formula.clone()).collect_vec();
        Sweep::new(&moves, self.guard.as_ref(), self.state.len(), corner, budget)
    }

    fn collect_moves(&self, side: Option<Side>, from: &Position, into: &mut Collector, budget: &Budget) -> Result<()> {
        let formulas = &mut self.lists_for(side).map(|list| &list.formula);
        if into.try_push_words(coordinates(&self.state, from), formulas, self.guard.as_ref(), budget)? {
            return Ok(());
        }
        if self.convention == Convention::Scoring {
            let moves = self.scored_moves(from, budget)?;
            return moves.into_iter().try_for_each(|(option, score)| into.push_scored(&option, score.into(), budget));
        }
        self.check_allowed(from, budget)?;
        for list in self.lists_for(side) {
            self.items(list, from, budget)?.parts().iter().try_for_each(|option| into.push(option, budget))?;
        }
        Ok(())
    }

    fn show(&self, position: &Position) -> String {
        self.compact(position)
    }

    fn drawing(&self, position: &Position) -> Option<String> {
        let rows = self.board_rows(position)?;
        Some(rows.iter().map(|row| row.chars().join(" ")).join("\n"))
    }

    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        self.word_move(from, to, component)
    }

    fn source_of_move(&self, from: &Position, option: &Value, budget: &Budget) -> Option<String> {
        let gives = |list: &&MoveList| self.items(list, from, budget).is_ok_and(|items| items.parts().contains(option));
        let formula = &self.moves.iter().find(gives)?.formula;
        Some(format!("\"{}\" on line {}", wording::source(formula), formula.span().line()))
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
        _ => {
            let mut nested = value.parts().iter().filter(|part| matches!(part, Value::List(_) | Value::Split(_)));
            nested.try_for_each(|part| check_nesting(part, room - 1))
        }
    }
}

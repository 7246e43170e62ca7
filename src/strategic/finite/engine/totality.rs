//! Proves that a payoff is defined at every profile, so that a search may skip some without hiding an error.

use super::{Game, Payoff};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Oracle, Value};
use crate::limits::Budget;

/// The most courses through a formula's conditions that are followed.
const COURSES: usize = 512;

/// Takes each course through the conditions in turn, whether or not any actions lead there.
#[derive(Default)]
struct Courses {
    answers: Vec<bool>,
    asked: usize,
}

impl Courses {
    /// Reports false after the last course.
    fn advance(&mut self) -> bool {
        let Some(turn) = self.answers.iter().rposition(|&answer| !answer) else { return false };
        self.answers.truncate(turn);
        self.answers.push(true);
        self.asked = 0;
        true
    }
}

impl Oracle for Courses {
    fn holds(&mut self, _: &RatFn, _: Relation, _: &Span) -> Result<bool> {
        self.asked += 1;
        if self.asked > self.answers.len() {
            self.answers.push(false);
        }
        Ok(self.answers[self.asked - 1])
    }

    fn divisor(&mut self, _: &RatFn, span: &Span) -> Result<()> {
        Err(Error::unsupported("this may be zero").at(span))
    }
}

/// Whether the payoff is a polynomial of the actions on every course. False means only that no proof was found.
pub fn is_total(game: &Game, player: usize, budget: &Budget) -> bool {
    let formula = match &game.players[player].payoff {
        Payoff::Table(_) => return true,
        Payoff::Cells(_) => return false,
        Payoff::Formula(formula) => formula,
    };
    let mut actions = game.players.iter().flat_map(|player| &player.actions);
    if !game.symbols.names.is_empty() || !actions.all(|action| matches!(action, Value::Int(_) | Value::Rational(_))) {
        return false;
    }
    let unknowns: Vec<Value> = (0..game.players.len()).map(|player| RatFn::var(player).into()).collect();
    let mut courses = Courses::default();
    for _ in 0..COURSES {
        if !formula.eval_with(&unknowns, &mut courses, budget).is_ok_and(|payoff| payoff.is_number()) {
            return false;
        }
        if !courses.advance() {
            return true;
        }
    }
    false
}

//! The payoffs that can be solved exactly: quadratic in the actions, on cells with flat sides.

use super::Game;
use crate::algebra::RatFn;
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::num::{self, Rational};
use crate::region::{Inspector, Space};

/// A term of higher degree than this is refused at once, without waiting to see whether it cancels.
const CANCELLING_DEGREE: usize = 6;

/// How a term falls outside the class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fault {
    Division,
    Degree,
    Condition,
    Root,
}

impl Fault {
    fn message(self) -> &'static str {
        match self {
            Fault::Division => "this term divides by an action",
            Fault::Degree => "this term has degree three or more in the actions",
            Fault::Condition => "this condition is not linear in the actions",
            Fault::Root => "this term is the square root of an action",
        }
    }
}

/// Watches one evaluation of a payoff for terms outside the class.
pub struct Guard<'a> {
    game: &'a Game,
    space: &'a Space,
    player: usize,
    /// The first such term. It is at fault only if nothing cancels it later, as in `x/(x + y)*(x + y)`.
    suspect: Option<(Fault, Span)>,
    /// Whether the guard itself ended the evaluation.
    has_refused: bool,
}

impl<'a> Guard<'a> {
    pub fn new(game: &'a Game, space: &'a Space, player: usize) -> Guard<'a> {
        Guard { game, space, player, suspect: None, has_refused: false }
    }

    /// Checks the payoff's value.
    pub fn accept(&mut self, value: &RatFn, span: &Span) -> Result<()> {
        self.fault(value).map_or(Ok(()), |fault| Err(self.blame(fault, span)))
    }

    /// Adds advice to an error of the evaluation, if it is the evaluator that could not handle a term.
    pub fn explain(&self, error: Error) -> Error {
        let needs_advice = error.kind() == ErrorKind::Unsupported && !self.has_refused;
        if needs_advice { with_advice(self.game, self.player, error) } else { error }
    }

    fn fault(&self, value: &RatFn) -> Option<Fault> {
        if self.space.has_actions(value.denom()) {
            Some(Fault::Division)
        } else {
            (self.space.action_degree(value.numer()) > 2).then_some(Fault::Degree)
        }
    }

    /// Refuses the first term outside the class, which may be an earlier one than this.
    fn blame(&mut self, fault: Fault, span: &Span) -> Error {
        let (fault, span) = self.suspect.clone().unwrap_or_else(|| (fault, span.clone()));
        self.refuse(fault, &span)
    }

    fn refuse(&mut self, fault: Fault, span: &Span) -> Error {
        self.has_refused = true;
        let error = with_advice(self.game, self.player, Error::unsupported(fault.message()).at(span));
        match fault {
            Fault::Division => error.with_help("if the divisor can be 0 there, give that case a value with `if`"),
            _ => error,
        }
    }
}

impl Inspector for Guard<'_> {
    fn term(&mut self, value: &RatFn, span: &Span) -> Result<()> {
        let Some(fault) = self.fault(value) else { return Ok(()) };
        self.suspect.get_or_insert_with(|| (fault, span.clone()));
        let degree = self.space.action_degree(value.numer()).max(self.space.action_degree(value.denom()));
        if degree > CANCELLING_DEGREE { Err(self.blame(fault, span)) } else { Ok(()) }
    }

    fn condition(&mut self, difference: &RatFn, span: &Span) -> Result<()> {
        for poly in [difference.numer(), difference.denom()] {
            for (factor, _) in self.space.factors(poly)?.iter() {
                // A quadratic in one action factors into two linear conditions, with square roots in their constants.
                let allowed = if self.space.actions_in(factor).len() == 1 { 2 } else { 1 };
                if self.space.action_degree(factor) > allowed {
                    return Err(self.blame(Fault::Condition, span));
                }
            }
        }
        Ok(())
    }

    fn root(&mut self, radicand: &RatFn, span: &Span) -> Result<()> {
        if self.space.has_actions(radicand.numer()) || self.space.has_actions(radicand.denom()) {
            return Err(self.refuse(Fault::Root, span));
        }
        Ok(())
    }
}

/// Adds to an error what can be solved, and the line that would make the game finite.
fn with_advice(game: &Game, player: usize, error: Error) -> Error {
    let error = error.with_help(
        "real actions are solved exactly when payoffs are at most quadratic in them, with linear conditions",
    );
    let finite = format!("for a finite version, replace `interval` with `actions = \"{}\"`", grid(game, player));
    if game.symbols.names.is_empty() {
        return error.with_help(finite);
    }
    error.with_help_or_program_help(
        format!("{finite}, and give each symbol a value"),
        format!("{finite}, and fix the symbols with --set"),
    )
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

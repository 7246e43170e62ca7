//! The payoffs that can be solved exactly: quadratic in the actions, on cells with flat sides.

use super::Game;
use crate::algebra::RatFn;
use crate::diagnostic::{Error, Result, Span};
use crate::num::{self, Rational};
use crate::region::{Inspector, Space};

/// A term of higher degree than this is refused at once, without waiting to see whether it cancels.
const CANCELLING_DEGREE: usize = 6;

const DIVISION: &str = "this term divides by an action";

/// Watches one evaluation of a payoff for terms outside the class.
pub struct Guard<'a> {
    game: &'a Game,
    space: &'a Space,
    player: usize,
    /// The first such term. It is at fault only if nothing cancels it later, as in `x/(x + y)*(x + y)`.
    suspect: Option<(&'static str, Span)>,
}

impl<'a> Guard<'a> {
    pub fn new(game: &'a Game, space: &'a Space, player: usize) -> Guard<'a> {
        Guard { game, space, player, suspect: None }
    }

    /// Checks the payoff's value.
    pub fn accept(&self, value: &RatFn, span: &Span) -> Result<()> {
        self.fault(value).map_or(Ok(()), |fault| Err(self.blame(fault, span)))
    }

    fn fault(&self, value: &RatFn) -> Option<&'static str> {
        if self.space.has_actions(value.denom()) {
            Some(DIVISION)
        } else {
            (self.space.action_degree(value.numer()) > 2).then_some("this term has degree three or more in the actions")
        }
    }

    fn blame(&self, fault: &str, span: &Span) -> Error {
        let (fault, span) = self.suspect.as_ref().map_or((fault, span), |(fault, span)| (fault, span));
        let error = refusal(self.game, self.player, Error::unsupported(fault).at(span));
        match fault {
            DIVISION => error.with_help("if the divisor can be 0 there, give that case a value with `if`"),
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
                // A quadratic in one action is two linear conditions with square roots in them.
                let allowed = if self.space.actions_in(factor).len() == 1 { 2 } else { 1 };
                if self.space.action_degree(factor) > allowed {
                    return Err(self.blame("this condition is not linear in the actions", span));
                }
            }
        }
        Ok(())
    }

    fn root(&mut self, radicand: &RatFn, span: &Span) -> Result<()> {
        if self.space.has_actions(radicand.numer()) || self.space.has_actions(radicand.denom()) {
            return Err(refusal(
                self.game,
                self.player,
                Error::unsupported("this term is the square root of an action").at(span),
            ));
        }
        Ok(())
    }
}

/// Adds to an error what can be solved, and the line that would make the game finite.
pub fn refusal(game: &Game, player: usize, error: Error) -> Error {
    if !error.help().iter().all(|help| !help.contains("actions = ")) {
        return error;
    }
    let symbols = if game.symbols.names.is_empty() { "" } else { ", and fix the symbols with --set" };
    error
        .with_help("real actions are solved exactly when payoffs are at most quadratic in them, with linear conditions")
        .with_help(format!(
            "for a finite version, replace `interval` with `actions = \"{}\"`{symbols}",
            grid(game, player)
        ))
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

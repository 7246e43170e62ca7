//! A game in which each player picks a real number.

use crate::algebra::{Condition, RatFn, Relation, Var};
use crate::diagnostic::Span;
use crate::formula::{Formula, Scope, Symbols};

#[derive(Debug, Clone)]
pub struct Game {
    pub players: Vec<Player>,
    pub symbols: Symbols,
    pub scope: Scope,
}

#[derive(Debug, Clone)]
pub struct Player {
    pub name: String,
    pub variable: String,
    pub interval: Interval,
    /// Its inputs are all the players' actions.
    pub payoff: Formula,
}

/// The actions open to a player. A missing end is infinite.
#[derive(Debug, Clone)]
pub struct Interval {
    pub low: Option<Bound>,
    pub high: Option<Bound>,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bound {
    pub value: RatFn,
    pub closed: bool,
}

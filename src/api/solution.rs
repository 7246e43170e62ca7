//! The result of `solve` as plain Rust data.
//!
//! These types are read from the JSON report, so the two cannot disagree. Every number is exact: a string such as
//! `"2/3"`, or a formula if it is irrational or depends on a symbol.

use serde::Deserialize;

/// What [`Game::solve`](crate::Game::solve) found, by the kind of game. Numbers are exact strings, such as `"2/3"`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Solution {
    /// A strategic game with finitely many actions.
    #[non_exhaustive]
    Finite {
        /// The pure equilibria, as action labels.
        pure: Vec<Equilibrium<String>>,
        /// The extreme equilibria, pure ones included, as a probability for each action; `None` if not searched for.
        mixed: Option<Vec<Equilibrium<Vec<String>>>>,
        /// Player 1's payoff in every equilibrium of a two-player constant-sum game.
        value: Option<String>,
    },
    /// A strategic game with real actions.
    #[non_exhaustive]
    Continuous {
        /// The pure equilibria. In a segment or region, an action that is free is the player's own variable.
        equilibria: Vec<Equilibrium<String>>,
    },
    /// An impartial game.
    #[non_exhaustive]
    Impartial {
        /// `None` if a limit was reached first.
        winner: Option<Winner>,
        /// The Grundy value, where it has a meaning and is within reach.
        grundy: Option<String>,
        /// At most 1,000.
        winning_moves: Vec<Move>,
    },
}

/// An equilibrium, or a set of them.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Equilibrium<Strategy> {
    /// Each player's strategy.
    pub profile: Vec<Strategy>,
    /// Each player's payoff.
    pub payoffs: Vec<String>,
    /// Conditions on symbols and free actions that must all hold.
    #[serde(default)]
    pub when: Vec<String>,
}

/// Who wins an impartial game under best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// The player about to move.
    First,
    /// The other player.
    Second,
    /// Neither: play goes on for ever.
    Draw,
}

/// A move in one component of an impartial game.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// The component's number, from 1.
    pub component: usize,
    /// Its position before the move.
    pub from: Position,
    /// The positions that replace it.
    pub to: Vec<Position>,
}

/// The state of one component.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Position {
    /// A heap's size or a vertex's name.
    Single(String),
    /// Several coordinates, in the file's order.
    Tuple(Vec<Position>),
}

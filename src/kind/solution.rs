//! The result of `solve` as plain Rust data.
//!
//! Each kind builds its variant in its own `solution.rs`. The fields have the names of the JSON report's, and can be
//! read from it too.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{SideMoves, ValuedComponent};
use crate::formula::Value;

/// What [`Game::solve`](crate::Game::solve) found, by the kind of game.
///
/// Numbers are exact strings. One such as `"2/3"` parses as a [`Number`](crate::Number); one that is irrational or
/// depends on a symbol is a formula.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Solution {
    /// A strategic game with finitely many actions.
    #[non_exhaustive]
    Finite {
        /// The players, with their actions' labels.
        #[serde(default)]
        players: Vec<Player>,
        /// The pure equilibria, as action labels. With a leader, the subgame-perfect outcomes.
        pure: Vec<Equilibrium<String>>,
        /// Whether there are more pure equilibria than `pure` lists.
        #[serde(default)]
        more_pure: bool,
        /// In a symmetric game of three or more players, the pure equilibria up to the players' order.
        pure_groups: Option<Vec<Group>>,
        /// The extreme equilibria, pure ones included, as a probability for each action; `None` if not searched for.
        mixed: Option<Vec<Equilibrium<Vec<String>>>>,
        /// With two players and no symbols, the maximal convex sets of equilibria. Each has both players' corner
        /// strategies, and any mixture of one player's corners is in equilibrium with any mixture of the other's.
        sets: Option<Vec<[Vec<Vec<String>>; 2]>>,
        /// Player 1's payoff in every equilibrium of a two-player constant-sum game.
        value: Option<String>,
        /// With a leader, whether the outcome depends on how the follower breaks ties.
        ties_matter: Option<bool>,
        /// Conditions on symbols that had to be assumed, besides the file's own.
        #[serde(default)]
        also_assumed: Vec<String>,
    },
    /// A strategic game with real actions.
    #[non_exhaustive]
    Continuous {
        /// The players, with their variables.
        #[serde(default)]
        players: Vec<Player>,
        /// In a game with stages, the name of each entry of a profile, in the order of play. A skipped entry is empty.
        #[serde(default)]
        variables: Vec<String>,
        /// The pure equilibria. In a segment or region, an action that is free is the player's own variable.
        equilibria: Vec<Equilibrium<String>>,
        /// With a leader, whether the outcome depends on how the follower breaks ties.
        ties_matter: Option<bool>,
        /// Conditions on symbols that had to be assumed, besides the file's own.
        #[serde(default)]
        also_assumed: Vec<String>,
    },
    /// A finite game tree.
    #[non_exhaustive]
    Extensive {
        /// `"spe"` for subgame-perfect equilibria, `"pbe"` for perfect Bayesian ones, and `"nash"` for any one.
        concept: String,
        /// The pure ones come first. At most 1,000.
        equilibria: Vec<super::TreeEquilibrium>,
        /// Whether there are more than are listed.
        more: bool,
        /// Whether mixed ones were sought.
        mixed: bool,
        /// Without symbols, the number of pure subgame-perfect equilibria, which may be past any machine word.
        count: Option<String>,
        /// Player 1's payoff, if one equilibrium of a constant-sum game was asked for.
        value: Option<String>,
    },
    /// A game in which Left and Right each have their own moves. A figure is `None` if a limit was reached first.
    #[non_exhaustive]
    Partizan {
        /// The canonical form, such as `"{2 | -1/2}"`.
        value: Option<String>,
        /// `"L"`, `"R"`, `"N"` or `"P"`.
        outcome: Option<String>,
        /// The mean value.
        mean: Option<String>,
        /// For a number, -1 over its denominator.
        temperature: Option<String>,
        /// The positions that play starts from.
        components: Vec<ValuedComponent>,
        /// Each player's winning first moves.
        winning_moves: SideMoves,
        /// Whether there are more such moves than are listed.
        more_moves: bool,
    },
    /// A game in which moves score points.
    #[non_exhaustive]
    Scoring {
        /// The first player's total less the second's, under best play; `None` if a limit was reached first.
        margin: Option<String>,
        /// Each player's total in one line of best play.
        totals: Option<[String; 2]>,
        /// The optimal first moves. At most 1,000.
        best_moves: Vec<Move>,
        /// Whether there are more such moves than are listed.
        more_moves: bool,
    },
    /// A strategic game that is played for ever.
    #[non_exhaustive]
    Repeated {
        /// The players of one round.
        #[serde(default)]
        players: Vec<Player>,
        /// For two players with finite actions and no symbols.
        minmax: Option<Vec<super::Minmax>>,
        /// The profiles that grim trigger sustains. With real actions, the one with the greatest sum of payoffs.
        grim_trigger: Option<Vec<super::GrimTrigger>>,
        /// The verdicts on the file's plan, if it has one.
        plan: Option<super::Plan>,
    },
    /// An impartial game.
    #[non_exhaustive]
    Impartial {
        /// `None` if a limit was reached first.
        winner: Option<Winner>,
        /// The Grundy value, where it has a meaning and is within reach.
        grundy: Option<String>,
        /// The heaps, tokens or other positions that play starts from.
        #[serde(default)]
        components: Vec<Component>,
        /// At most 1,000.
        winning_moves: Vec<Move>,
        /// In a drawn game, the moves that keep the draw. At most 1,000.
        #[serde(default)]
        drawing_moves: Vec<Move>,
        /// Whether there are more such moves than are listed.
        #[serde(default)]
        more_moves: bool,
    },
}

/// A player of a strategic game.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// As the game gives it, or else "Player 1" and so on.
    pub name: String,
    /// The labels of finitely many actions, in the order of a mixed strategy's probabilities.
    #[serde(default)]
    pub actions: Vec<String>,
    /// The name of a real action in formulas.
    pub variable: Option<String>,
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
    /// For a pure equilibrium of a finite game, whether every deviation loses. With a leader, whether the outcome is
    /// known to be the only one.
    pub strict: Option<bool>,
    /// With real actions, the value of each `[let]` name.
    #[serde(default)]
    pub values: BTreeMap<String, String>,
}

impl<Strategy> Equilibrium<Strategy> {
    pub(crate) fn new(profile: Vec<Strategy>, payoffs: Vec<String>) -> Self {
        Equilibrium { profile, payoffs, when: Vec::new(), strict: None, values: BTreeMap::new() }
    }
}

/// The pure equilibria of a symmetric game that differ only in who plays what.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The actions in play.
    pub parts: Vec<GroupPart>,
    /// How many equilibria the group stands for, which may be past any machine word.
    pub profiles: String,
    /// Whether every deviation loses.
    pub strict: bool,
    /// Conditions on symbols that must all hold.
    #[serde(default)]
    pub when: Vec<String>,
}

/// The players of a [`Group`] who take one action.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct GroupPart {
    /// The action's label.
    pub action: String,
    /// How many take it.
    pub players: usize,
    /// What each of them gets.
    pub payoff: String,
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

/// One of the games in a sum.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Component {
    /// Where it starts.
    pub position: Position,
    /// Its Grundy value, where that has a meaning and is within reach.
    pub grundy: Option<String>,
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

impl Position {
    pub(crate) fn of(value: &Value) -> Position {
        match value.as_list() {
            Some(parts) => Position::Tuple(parts.iter().map(Position::of).collect()),
            None => Position::Single(value.to_string()),
        }
    }
}

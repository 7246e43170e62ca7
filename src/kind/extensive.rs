//! The parts of a game tree's solution.

use serde::Deserialize;

/// An equilibrium of a game tree, or a set of them.
///
/// Information sets are numbered by player, then by the length of their shortest history, then in the file's order.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct TreeEquilibrium {
    /// For each information set, a probability for each action.
    pub profile: Vec<Vec<String>>,
    /// In a perfect Bayesian equilibrium, a probability for each history of each set.
    pub beliefs: Option<Vec<Vec<String>>>,
    /// Each player's expected payoff.
    pub payoffs: Vec<String>,
    /// Conditions on symbols and on free probabilities and beliefs that must all hold.
    pub when: Vec<String>,
}

//! Mixed strategies, held by their supports.

use std::cmp::Ordering;

use num_traits::Zero;

use crate::num::{Int, Rational, ratio};
use crate::polytope::{CONSTANT, Dictionary};
use crate::sort::Sort;
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// A mixed strategy. Smaller supports come first in its order, then earlier actions, then more weight on them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Strategy {
    /// How many actions the player has.
    pub actions: usize,
    /// The actions that are played, in order, with their probabilities.
    pub support: Vec<(usize, Rational)>,
}

impl Strategy {
    /// The probability of every action.
    pub fn probabilities(&self) -> Vec<Rational> {
        let mut all = vec![Rational::zero(); self.actions];
        self.support.iter().for_each(|(action, probability)| all[*action] = probability.clone());
        all
    }
}

impl Ord for Strategy {
    fn cmp(&self, other: &Self) -> Ordering {
        let (mine, theirs) = (self.support.iter(), other.support.iter());
        (self.actions, mine.len())
            .cmp(&(other.actions, theirs.len()))
            .then_with(|| mine.clone().map(|part| part.0).cmp(theirs.clone().map(|part| part.0)))
            .then_with(|| theirs.cmp(mine))
    }
}

impl PartialOrd for Strategy {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A strategy as positive integers in proportion to its probabilities, in the order of the actions.
#[derive(Debug, Clone)]
pub struct Weights(pub Vec<(usize, Int)>);

impl Weights {
    /// The basic solution of a dictionary whose first `actions` variables are the weights.
    pub fn at(dictionary: &Dictionary, actions: usize) -> Weights {
        let played = dictionary.positive().filter(|&(variable, _)| variable < actions);
        let mut weights: Vec<_> =
            played.map(|(action, row)| (action, dictionary.tableau().numerator(row, CONSTANT))).collect();
        weights.order_by_key(|&(action, _)| action);
        Weights(weights)
    }

    pub fn first_action(&self) -> usize {
        self.0[0].0
    }

    fn total(&self) -> Int {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    /// A fixed multiple of what the other player earns by answering with `response`.
    pub fn concedes(&self, other: &OwnPayoffs, response: usize) -> Int {
        self.0.iter().map(|(action, weight)| &other.matrix[(response, *action)] * weight).sum()
    }

    /// What the other player earns by answering with `response`.
    pub fn payoff(&self, other: &OwnPayoffs, response: usize) -> Rational {
        ratio(self.concedes(other, response), self.total() * &other.scale)
    }

    pub fn strategy(self, actions: usize) -> Strategy {
        let total = self.total();
        let support = self.0.into_iter().map(|(action, weight)| (action, ratio(weight, total.clone()))).collect();
        Strategy { actions, support }
    }
}

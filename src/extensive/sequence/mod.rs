//! One equilibrium of a two-player tree, without its normal form.
//!
//! Subgames are solved from the leaves up, each with those below it replaced by their payoffs. One that has more than
//! a single move goes to the sequence form.

mod form;
#[cfg(test)]
mod tests;

use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use self::form::SequenceForm;
use super::engine::{Role, Tree};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Rational;
use crate::polytope::complementary_point;

type Payoffs = [Rational; 2];

/// The payoffs of the subgames that are solved, until the one above takes them.
struct Solved<'a> {
    tree: &'a Tree,
    payoffs: FxHashMap<usize, Payoffs>,
}

impl Solved<'_> {
    fn take(&mut self, node: usize) -> Payoffs {
        match self.tree.role(node) {
            Role::Leaf(payoffs) => [rational(&payoffs[0]), rational(&payoffs[1])],
            _ => self.payoffs.remove(&node).expect("a subgame is solved before the one above it"),
        }
    }
}

fn rational(value: &Value) -> Rational {
    value.to_rational().expect("the tree has no symbols")
}

fn add_weighted(total: &mut Payoffs, weight: &Rational, payoffs: &Payoffs) {
    total.iter_mut().zip(payoffs).for_each(|(total, payoff)| *total += weight * payoff);
}

/// A probability for each action of each information set. The tree has two players, perfect recall and no symbols.
pub fn solve(tree: &Tree, budget: &Budget) -> Result<Vec<Vec<Rational>>> {
    let mut profile = vec![Vec::new(); tree.set_count()];
    let mut solved = Solved { tree, payoffs: FxHashMap::default() };
    for root in (0..tree.node_count()).rev().filter(|&node| !tree.is_leaf(node) && tree.starts_subgame(node)) {
        budget.spend(40 * tree.labels(root).len() as u64)?;
        let payoffs = if tree.children(root).all(|child| tree.starts_subgame(child)) {
            single_move(root, &mut solved, &mut profile)
        } else {
            let form = SequenceForm::new(root, &mut solved, budget)?;
            let point = complementary_point(&form.conditions(budget)?, budget)?;
            let point = point.ok_or_else(|| Error::unsupported("Lemke's method ended without an equilibrium"))?;
            form.play(&point, &mut profile)
        };
        solved.payoffs.insert(root, payoffs);
    }
    Ok(profile)
}

fn single_move(root: usize, solved: &mut Solved, profile: &mut [Vec<Rational>]) -> Payoffs {
    let tree = solved.tree;
    let mut options: Vec<Payoffs> = tree.children(root).map(|child| solved.take(child)).collect();
    let mut expected = Payoffs::default();
    match tree.role(root) {
        Role::Decision(set) => {
            let mover = tree.mover(set);
            let best = (0..options.len()).rev().max_by_key(|&action| &options[action][mover]).unwrap_or(0);
            profile[set] = pure(best, options.len());
            expected = options.swap_remove(best);
        }
        Role::Chance(odds) => {
            odds.iter()
                .zip(&options)
                .for_each(|(chance, payoffs)| add_weighted(&mut expected, &rational(chance), payoffs));
        }
        Role::Leaf(_) => {}
    }
    expected
}

fn pure(action: usize, actions: usize) -> Vec<Rational> {
    (0..actions).map(|other| if other == action { Rational::one() } else { Rational::zero() }).collect()
}

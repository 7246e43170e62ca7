//! The sequence form of a subgame, as a linear complementarity problem.
//!
//! A sequence is a player's own actions on the way to a node, and its weight is the probability that she takes them
//! all. Each set has a default action, whose weight is what the other actions leave of the weight that reaches the set.
//! That removes the equations of the form. The unknown of a default action is then the price of keeping its weight
//! from going negative, and that of any other action is its weight.
//!
//! The artificial variable is a fine on every action but the defaults. Strategies stay feasible all along the path, so
//! it cannot end in a ray.

use std::collections::BTreeMap;

use num_traits::{One, Signed, Zero};
use rustc_hash::FxHashMap;

use super::{Payoffs, Solved, add_weighted, pure, rational};
use crate::extensive::engine::Role;
use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};
use crate::polytope::Slack;

/// The place of its last action among all the actions of the subgame, or `None` before a player's first.
type Sequence = Option<usize>;

struct Set {
    number: usize,
    before: Sequence,
    actions: std::ops::Range<usize>,
    default: usize,
}

pub struct SequenceForm {
    /// Each comes after the sets on the way to it.
    sets: Vec<Set>,
    /// The set of each action.
    owners: Vec<usize>,
    /// What each pair of sequences earns, weighted by chance.
    payoffs: BTreeMap<[Sequence; 2], Payoffs>,
}

impl SequenceForm {
    pub(super) fn new(root: usize, solved: &mut Solved, budget: &Budget) -> Result<SequenceForm, Stop> {
        let tree = solved.tree;
        let mut form = SequenceForm { sets: Vec::new(), owners: Vec::new(), payoffs: BTreeMap::new() };
        let mut first_actions = FxHashMap::default();
        let mut pending = vec![(root, Rational::one(), [None; 2])];
        while let Some((node, chance, sequences)) = pending.pop() {
            budget.spend(100)?;
            match tree.role(node) {
                Role::Chance(odds) if node == root || !tree.starts_subgame(node) => {
                    let outcomes = tree.children(node).zip(odds);
                    pending.extend(outcomes.map(|(child, odds)| (child, &chance * rational(odds), sequences)));
                }
                Role::Decision(number) if node == root || !tree.starts_subgame(node) => {
                    let mover = tree.mover(number);
                    let first = *first_actions.entry(number).or_insert_with(|| {
                        let sizes: Vec<usize> = tree.children(node).map(|child| tree.end(child) - child).collect();
                        form.add_set(number, sequences[mover], &sizes)
                    });
                    for (child, action) in tree.children(node).zip(first..) {
                        let mut longer = sequences;
                        longer[mover] = Some(action);
                        pending.push((child, chance.clone(), longer));
                    }
                }
                _ => add_weighted(form.payoffs.entry(sequences).or_default(), &chance, &solved.take(node)),
            }
        }
        Ok(form)
    }

    /// Returns the set's first action. The default leads to the fewest nodes, which keeps chains of defaults short.
    fn add_set(&mut self, number: usize, before: Sequence, sizes: &[usize]) -> usize {
        let first = self.owners.len();
        let actions = first..first + sizes.len();
        let default = actions.clone().min_by_key(|action| sizes[action - first]).unwrap_or(first);
        self.owners.resize(actions.end, self.sets.len());
        self.sets.push(Set { number, before, actions, default });
        first
    }

    /// A sequence's weight as a sum of unknowns, each with its sign. `None` stands for the constant 1.
    fn weight(&self, mut sequence: Sequence) -> Vec<(Sequence, i64)> {
        let mut terms = Vec::new();
        while let Some(set) = sequence.map(|action| &self.sets[self.owners[action]])
            && sequence == Some(set.default)
        {
            terms.extend(set.actions.clone().filter(|&action| action != set.default).map(|action| (Some(action), -1)));
            sequence = set.before;
        }
        terms.push((sequence, 1));
        terms
    }

    /// The slack of a default action is its weight. That of another is what the mover loses by taking it more often.
    pub fn conditions(&self, budget: &Budget) -> Result<Vec<Slack>, Stop> {
        let mut rows: Vec<BTreeMap<Sequence, Rational>> = vec![BTreeMap::new(); self.owners.len()];
        let mut add = |row: Sequence, column: Sequence, value: &Rational, sign: i64| {
            if let Some(row) = row {
                let entry = rows[row].entry(column).or_default();
                if sign > 0 { *entry += value } else { *entry -= value }
            }
            budget.spend(60)
        };
        for set in &self.sets {
            for (unknown, sign) in self.weight(Some(set.default)) {
                add(Some(set.default), unknown, &Rational::one(), sign)?;
                add(unknown, Some(set.default), &Rational::one(), -sign)?;
            }
        }
        // Payoffs near 1 suit the tolerances of the floats that steer.
        let largest = |player: usize| self.payoffs.values().map(|payoffs| payoffs[player].abs()).max();
        let scales = [0, 1].map(|player| largest(player).filter(|x| !x.is_zero()).unwrap_or(num::integer(1)));
        for (&[first, second], payoffs) in &self.payoffs {
            let scaled = [0, 1].map(|player| &payoffs[player] / &scales[player]);
            let seconds = self.weight(second);
            for (x, x_sign) in self.weight(first) {
                for &(y, y_sign) in &seconds {
                    add(x, y, &scaled[0], -x_sign * y_sign)?;
                    add(y, x, &scaled[1], -x_sign * y_sign)?;
                }
            }
        }
        let slack = |(action, mut row): (usize, BTreeMap<Sequence, Rational>)| Slack {
            constant: row.remove(&None).unwrap_or_default(),
            terms: row.into_iter().filter_map(|(unknown, x)| Some((unknown.filter(|_| !x.is_zero())?, x))).collect(),
            is_covered: self.sets[self.owners[action]].default != action,
        };
        Ok(rows.into_iter().enumerate().map(slack).collect())
    }

    /// Writes the behaviour that a solution stands for into `profile`, and returns its payoffs.
    pub fn play(&self, point: &[Rational], profile: &mut [Vec<Rational>]) -> Payoffs {
        let mut weights = point.to_vec();
        let weight =
            |weights: &[Rational], sequence: Sequence| sequence.map_or(Rational::one(), |last| weights[last].clone());
        for set in &self.sets {
            let reach = weight(&weights, set.before);
            weights[set.default] = Rational::zero();
            weights[set.default] = &reach - weights[set.actions.clone()].iter().sum::<Rational>();
            profile[set.number] = if reach.is_zero() {
                pure(set.default - set.actions.start, set.actions.len())
            } else {
                weights[set.actions.clone()].iter().map(|weight| weight / &reach).collect()
            };
        }
        let mut expected = Payoffs::default();
        for (&[first, second], payoffs) in &self.payoffs {
            add_weighted(&mut expected, &(weight(&weights, first) * weight(&weights, second)), payoffs);
        }
        expected
    }
}

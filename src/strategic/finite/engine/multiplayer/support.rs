//! Supports: listing them, ruling them out by dominance, and the conditions for an equilibrium on one.

use std::cmp::Ordering;

use crate::algebra::{Condition, Poly, Relation, Var, subsets};
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::strategic::finite::engine::{next_profile, profile_index};

/// For each player, the actions played with positive probability, in rising order.
pub type Support = Vec<Vec<usize>>;

pub struct Tables<'a> {
    pub shape: &'a [usize],
    pub payoffs: &'a [Vec<Rational>],
}

impl<'a> Tables<'a> {
    pub fn new(shape: &'a [usize], payoffs: &'a [Vec<Rational>]) -> Tables<'a> {
        Tables { shape, payoffs }
    }

    /// The place in the tables of each profile of a support, with `player`, if given, at action 0.
    pub fn cells(&self, support: &Support, player: Option<usize>) -> Vec<usize> {
        let sizes: Vec<_> = (0..support.len()).map(|p| if Some(p) == player { 1 } else { support[p].len() }).collect();
        let mut places = vec![0; sizes.len()];
        let mut profile = vec![0; sizes.len()];
        let mut cells = Vec::new();
        loop {
            (0..sizes.len()).filter(|&p| Some(p) != player).for_each(|p| profile[p] = support[p][places[p]]);
            cells.push(profile_index(self.shape, &profile));
            if !next_profile(&sizes, &mut places) {
                return cells;
            }
        }
    }

    /// How far a player's action moves a profile's place in the tables.
    pub fn shift(&self, player: usize, action: usize) -> usize {
        action * self.shape[player + 1..].iter().product::<usize>()
    }

    /// The payoffs from an action against the others' profiles in `cells`.
    pub fn row<'c>(
        &self,
        player: usize,
        action: usize,
        cells: &'c [usize],
    ) -> impl Iterator<Item = &'a Rational> + use<'a, 'c> {
        let table = &self.payoffs[player];
        let shift = self.shift(player, action);
        cells.iter().map(move |cell| &table[cell + shift])
    }

    /// Whether another action does better against every profile in `cells`, or if `weakly`, as well and once better.
    fn is_dominated(
        &self,
        player: usize,
        action: usize,
        cells: &[usize],
        weakly: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let mut work = 0;
        let dominates = |other| {
            let mut better = false;
            let pairs = self.row(player, other, cells).zip(self.row(player, action, cells));
            let never_worse = pairs.map(|(a, b)| compare(a, b)).all(|order| {
                work += 3;
                better |= order.is_gt();
                order.is_gt() || (weakly && order.is_eq())
            });
            never_worse && better
        };
        let dominated = (0..self.shape[player]).filter(|&other| other != action).any(dominates);
        budget.spend(work).map(|()| dominated)
    }

    /// What iterated strict dominance by pure actions leaves.
    pub fn undominated(&self, budget: &Budget) -> Result<Support, Stop> {
        let mut left: Support = self.shape.iter().map(|&size| (0..size).collect()).collect();
        loop {
            let before = left.clone();
            for player in 0..left.len() {
                let cells = self.cells(&left, Some(player));
                budget.spend((cells.len() * left.len()) as u64)?;
                for place in (0..left[player].len()).rev() {
                    if self.is_dominated(player, left[player][place], &cells, false, budget)? {
                        left[player].remove(place);
                    }
                }
            }
            if left == before {
                return Ok(left);
            }
        }
    }

    /// The others play every profile of the support, so an action that is weakly dominated on it cannot be best.
    pub fn has_dominated_action(&self, support: &Support, budget: &Budget) -> Result<bool, Stop> {
        for (player, actions) in support.iter().enumerate() {
            let cells = self.cells(support, Some(player));
            budget.spend(30 + (cells.len() * support.len()) as u64)?;
            for &action in actions {
                if self.is_dominated(player, action, &cells, true, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// `Ratio` compares by continued fractions, which is slower.
fn compare(a: &Rational, b: &Rational) -> Ordering {
    if a.denom() == b.denom() {
        a.numer().cmp(b.numer())
    } else {
        (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
    }
}

/// The number of supports within these actions, if it fits a word.
pub fn count_within(actions: &Support) -> Option<u64> {
    actions.iter().try_fold(1_u64, |count, own| count.checked_mul(1_u64.checked_shl(own.len().try_into().ok()?)? - 1))
}

type Visit<'a> = dyn FnMut(&Support) -> Result<(), Stop> + 'a;

/// Visits every support within these actions, smallest first.
pub fn for_each_within(actions: &Support, visit: &mut Visit) -> Result<(), Stop> {
    (0..=spare(actions)).try_for_each(|extra| extend(actions, extra, &mut Vec::new(), visit))
}

/// How many actions the players have beyond one each.
fn spare(actions: &[Vec<usize>]) -> usize {
    actions.iter().map(|own| own.len() - 1).sum()
}

fn extend(actions: &[Vec<usize>], extra: usize, support: &mut Support, visit: &mut Visit) -> Result<(), Stop> {
    let Some((own, later)) = actions.split_first() else { return visit(support) };
    for used in (extra.saturating_sub(spare(later))..=extra.min(own.len() - 1)).rev() {
        for subset in subsets(own.len(), used + 1) {
            support.push(subset.into_iter().map(|place| own[place]).collect());
            extend(later, extra - used, support, visit)?;
            support.pop();
        }
    }
    Ok(())
}

/// What a player gains by leaving her first action in the support for another, against each profile of the others.
#[derive(Clone)]
pub struct Gain {
    pub player: usize,
    pub values: Vec<Rational>,
    /// The other action is in the support too, so the expected gain must be zero rather than at most zero.
    pub tight: bool,
}

/// A game on one support. The unknowns are the probabilities of each player's actions there, except her last.
pub struct Restriction<'a> {
    pub tables: &'a Tables<'a>,
    pub support: &'a Support,
    pub gains: Vec<Gain>,
}

impl<'a> Restriction<'a> {
    pub fn new(tables: &'a Tables<'a>, support: &'a Support, budget: &Budget) -> Result<Restriction<'a>, Stop> {
        let mut gains = Vec::new();
        for (player, own) in support.iter().enumerate() {
            let cells = tables.cells(support, Some(player));
            for action in (0..tables.shape[player]).filter(|&action| action != own[0]) {
                budget.spend(30 * cells.len() as u64)?;
                let values = tables.row(player, action, &cells).zip(tables.row(player, own[0], &cells));
                gains.push(Gain { player, values: values.map(|(a, b)| a - b).collect(), tight: own.contains(&action) });
            }
        }
        Ok(Restriction { tables, support, gains })
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.support.iter().map(Vec::len).collect()
    }

    pub fn unknowns(&self) -> usize {
        spare(self.support)
    }

    /// Each unknown's place among all the actions of all the players.
    pub fn places(&self) -> Vec<Var> {
        let own = |(player, actions): (usize, &'a Vec<usize>)| {
            let offset: usize = self.tables.shape[..player].iter().sum();
            actions[..actions.len() - 1].iter().map(move |action| offset + action)
        };
        self.support.iter().enumerate().flat_map(own).collect()
    }

    /// The probabilities of the actions in one player's support.
    fn mixture(&self, player: usize) -> Vec<Poly> {
        let first = spare(&self.support[..player]);
        let mut mixture: Vec<_> = (first..).take(self.support[player].len() - 1).map(Poly::var).collect();
        mixture.push(mixture.iter().fold(Poly::one(), |rest, p| rest - p));
        mixture
    }

    /// The probability of every action of every player.
    pub fn probabilities(&self) -> Vec<Vec<Poly>> {
        let strategy = |(player, own): (usize, &Vec<usize>)| {
            let mut strategy = vec![Poly::zero(); self.tables.shape[player]];
            own.iter().zip(self.mixture(player)).for_each(|(&action, p)| strategy[action] = p);
            strategy
        };
        self.support.iter().enumerate().map(strategy).collect()
    }

    /// The mean of values, one for each profile of the players other than `player`.
    fn expectation<'v>(&self, player: usize, values: impl Iterator<Item = &'v Rational>) -> Poly {
        let mut means: Vec<Poly> = values.cloned().map(Poly::from).collect();
        for other in (0..self.support.len()).rev().filter(|&other| other != player && self.support[other].len() > 1) {
            let mixture = self.mixture(other);
            let mean = |chunk: &[Poly]| chunk.iter().zip(&mixture).fold(Poly::zero(), |sum, (x, p)| sum + x * p);
            means = means.chunks(mixture.len()).map(mean).collect();
        }
        means.swap_remove(0)
    }

    /// Each player's payoff at an equilibrium.
    pub fn payoffs(&self) -> Vec<Poly> {
        let payoff = |(player, own): (usize, &Vec<usize>)| {
            self.expectation(player, self.tables.row(player, own[0], &self.tables.cells(self.support, Some(player))))
        };
        self.support.iter().enumerate().map(payoff).collect()
    }

    /// What makes the unknowns an equilibrium with exactly this support: first the signs of the probabilities.
    pub fn conditions(&self, budget: &Budget) -> Result<Vec<Condition>, Stop> {
        let probabilities = (0..self.support.len()).flat_map(|player| self.mixture(player));
        let mut conditions: Vec<_> = probabilities.map(|p| Condition::new(p, Relation::Gt)).collect();
        for gain in &self.gains {
            budget.spend((100 * gain.values.len() * (1 + self.unknowns())) as u64)?;
            let relation = if gain.tight { Relation::Eq } else { Relation::Le };
            conditions.push(Condition::new(self.expectation(gain.player, gain.values.iter()), relation));
        }
        Ok(conditions)
    }
}

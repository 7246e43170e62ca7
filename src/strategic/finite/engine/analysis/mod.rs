//! Solution concepts for finite games other than Nash equilibrium.

mod correlated;
mod guarantees;
mod pareto;
mod stability;
#[cfg(test)]
mod tests;

pub use correlated::{Correlated, best_correlated};
pub use guarantees::{Dominant, best_responses_to_each_other, dominant_action, pure_maxmin};
pub use pareto::pareto_efficient;
pub use stability::{Stability, is_symmetric, symmetric_equilibria};

use super::Game;
use super::dominance::OwnPayoffs;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::{Int, Rational, ratio};

/// Every payoff of a game.
#[derive(Debug, Clone)]
pub struct NormalForm {
    pub own: Vec<OwnPayoffs>,
    pub shape: Vec<usize>,
    /// How far apart two profiles are numbered when they differ by one in this player's action.
    strides: Vec<usize>,
    /// What puts each player's integers over one denominator.
    factors: Vec<Int>,
}

impl NormalForm {
    pub fn of(game: &Game, budget: &Budget) -> Result<NormalForm> {
        let shape = game.shape();
        let mut own = Vec::new();
        for (player, table) in game.tables(budget)?.into_iter().enumerate() {
            budget.spend(5 * table.len() as u64)?;
            own.push(OwnPayoffs::from_table(&table, &shape, player));
        }
        Ok(NormalForm::new(own))
    }

    pub fn new(own: Vec<OwnPayoffs>) -> NormalForm {
        let shape: Vec<usize> = own.iter().map(|own| own.matrix.nrows()).collect();
        let strides = (0..shape.len()).map(|player| shape[player + 1..].iter().product()).collect();
        let common = own.iter().fold(Int::ONE, |common, own| num_integer::lcm(common, own.scale.clone()));
        let factors = own.iter().map(|own| &common / &own.scale).collect();
        NormalForm { own, shape, strides, factors }
    }

    pub fn players(&self) -> std::ops::Range<usize> {
        0..self.shape.len()
    }

    pub fn profiles(&self) -> usize {
        self.own[0].matrix.len()
    }

    /// The row and column of a profile, numbered as by `profile_index`, in a player's own matrix.
    fn cell(&self, player: usize, profile: usize) -> (usize, usize) {
        let stride = self.strides[player];
        let size = self.shape[player];
        (profile / stride % size, profile / stride / size * stride + profile % stride)
    }

    fn scaled(&self, player: usize, profile: usize) -> &Int {
        &self.own[player].matrix[self.cell(player, profile)]
    }

    /// A fixed positive multiple of the sum of the payoffs.
    fn scaled_total(&self, profile: usize) -> Int {
        self.players().map(|player| self.scaled(player, profile) * &self.factors[player]).sum()
    }

    pub fn payoffs(&self, profile: usize) -> Vec<Rational> {
        self.players()
            .map(|player| ratio(self.scaled(player, profile).clone(), self.own[player].scale.clone()))
            .collect()
    }

    pub fn is_constant_sum(&self) -> bool {
        let total = self.scaled_total(0);
        (1..self.profiles()).all(|profile| self.scaled_total(profile) == total)
    }
}

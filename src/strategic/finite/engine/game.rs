//! A strategic game in which every player has finitely many actions.

use nalgebra::DMatrix;

use crate::diagnostic::{Error, Result};
use crate::formula::{Formula, Scope, Symbols, Value};
use crate::limits::Budget;
use crate::num::Rational;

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
    /// Distinct, and never empty.
    pub actions: Vec<Value>,
    pub payoff: Payoff,
}

#[derive(Debug, Clone)]
pub enum Payoff {
    /// A row per action of player 1 and a column per profile of the rest, the last player changing fastest.
    Table(DMatrix<Rational>),
    /// A table that holds symbols, flat in row-major order. These formulas have no inputs.
    Cells(Vec<Formula>),
    /// A formula of every player's action.
    Formula(Formula),
}

impl Game {
    /// How many actions each player has.
    pub fn shape(&self) -> Vec<usize> {
        self.players.iter().map(|player| player.actions.len()).collect()
    }

    /// The number of profiles, or an error if visiting them all is past the limit.
    pub fn profile_count(&self, budget: &Budget) -> Result<usize> {
        let limit = budget.limits().profiles;
        match self.players.iter().try_fold(1_usize, |count, player| count.checked_mul(player.actions.len())) {
            Some(count) if count <= limit => Ok(count),
            Some(count) => Err(Error::past_limit(format!("the game has {count} action profiles"), "profiles", limit)),
            None => Err(Error::past_limit("the game has over 10^19 action profiles", "profiles", limit)),
        }
    }

    /// The actions that a profile of indices stands for.
    pub fn actions_at(&self, profile: &[usize]) -> Vec<Value> {
        self.players.iter().zip(profile).map(|(player, &action)| player.actions[action].clone()).collect()
    }
}

/// A profile's place in the order of tables, where the last player changes fastest.
pub fn profile_index(shape: &[usize], profile: &[usize]) -> usize {
    shape.iter().zip(profile).fold(0, |index, (size, action)| index * size + action)
}

/// The inverse of [`profile_index`].
pub fn profile_at(shape: &[usize], mut index: usize) -> Vec<usize> {
    let mut profile = vec![0; shape.len()];
    for (action, size) in profile.iter_mut().zip(shape).rev() {
        *action = index % size;
        index /= size;
    }
    profile
}

/// Steps to the next profile. After the last it returns to the first and reports false.
pub fn next_profile(shape: &[usize], profile: &mut [usize]) -> bool {
    for (action, &size) in profile.iter_mut().zip(shape).rev() {
        *action += 1;
        if *action < size {
            return true;
        }
        *action = 0;
    }
    false
}

//! Mixed equilibria of two-player games.
//!
//! Both payoff matrices have a row for each action of player 1 and a column for each action of player 2.

mod basis;
mod enumerate;
mod equilibria;
mod face;
mod lemke_howson;
mod search;
mod sets;
mod steering;
mod strategy;
#[cfg(test)]
mod tests;
mod ties;
mod tree;
mod zero_sum;

use nalgebra::DMatrix;

pub use enumerate::extreme_equilibria;
pub use equilibria::Equilibria;
pub use strategy::Strategy;
pub use zero_sum::optimal_strategies;

use super::dominance::OwnPayoffs;
use crate::limits::{Budget, Stop};
use crate::num::Rational;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Equilibrium {
    pub strategies: [Strategy; 2],
    pub payoffs: [Rational; 2],
}

/// What the two payoffs add up to, if that is the same in every cell.
pub fn constant_sum(a: &DMatrix<Rational>, b: &DMatrix<Rational>) -> Option<Rational> {
    let sum = &a[0] + &b[0];
    // Cross-multiplying spares each cell a reduction to lowest terms.
    let agrees = |(a, b): (&Rational, &Rational)| {
        (a.numer() * b.denom() + b.numer() * a.denom()) * sum.denom() == sum.numer() * a.denom() * b.denom()
    };
    a.iter().zip(b).all(agrees).then_some(sum)
}

/// One extreme equilibrium. In a constant-sum game its strategies are optimal and player 1's payoff is the value.
pub fn one_equilibrium(a: &DMatrix<Rational>, b: &DMatrix<Rational>, budget: &Budget) -> Result<Equilibrium, Stop> {
    budget.spend(10 * a.len() as u64)?;
    if let Some(sum) = constant_sum(a, b) {
        let (value, strategies) =
            optimal_strategies(&OwnPayoffs::from_fn(a.nrows(), a.ncols(), |i, j| &a[(i, j)]), budget)?;
        return Ok(Equilibrium { strategies, payoffs: [value.clone(), sum - value] });
    }
    let own = own_payoffs(a, b);
    let [x, y] = lemke_howson::equilibrium(&own, budget)?;
    let payoffs = [y.payoff(&own[0], x.first_action()), x.payoff(&own[1], y.first_action())];
    Ok(Equilibrium { strategies: [x.strategy(a.nrows()), y.strategy(a.ncols())], payoffs })
}

fn own_payoffs(a: &DMatrix<Rational>, b: &DMatrix<Rational>) -> [OwnPayoffs; 2] {
    let (m, n) = a.shape();
    [OwnPayoffs::from_fn(m, n, |i, j| &a[(i, j)]), OwnPayoffs::from_fn(n, m, |j, i| &b[(i, j)])]
}

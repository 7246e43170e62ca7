//! The correlated equilibrium with the largest sum of payoffs.
//!
//! It is a linear program with a variable for each profile, and a constraint for each recommended action and each
//! deviation from it. It is solved as a zero-sum game: a mediator picks a profile and earns its total, less a
//! fine on the gain from a deviation that an auditor picks. A correlated equilibrium is never fined, so an optimal
//! strategy that is one is the best. Few constraints bind, so the auditor's choices and the fine grow only as needed.

use nalgebra::DMatrix;
use num_traits::Signed;

use super::NormalForm;
use crate::limits::{Budget, Stop};
use crate::linalg::clear_denominators;
use crate::num::{Int, Rational, bit_length, ratio};
use crate::strategic::finite::engine::bimatrix::{Strategy, optimal_strategies};
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// The most coefficients in the program, which bounds its memory.
const MOST_COEFFICIENTS: usize = 4_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Correlated {
    /// The profiles that may be recommended, in order, with their probabilities.
    pub distribution: Vec<(usize, Rational)>,
    pub payoffs: Vec<Rational>,
}

impl Correlated {
    fn new(game: &NormalForm, distribution: Vec<(usize, Rational)>) -> Correlated {
        let (weights, total) = clear_denominators(distribution.iter().map(|(_, probability)| probability));
        let expected = |player: usize| {
            let earned: Int = distribution.iter().zip(&weights).map(|((at, _), w)| game.scaled(player, *at) * w).sum();
            ratio(earned, &total * &game.own[player].scale)
        };
        Correlated { payoffs: game.players().map(expected).collect(), distribution }
    }

    /// Two players' strategies, drawn independently.
    pub fn independent(game: &NormalForm, [x, y]: [&Strategy; 2]) -> Correlated {
        let row =
            |(i, p): &(usize, Rational)| y.support.iter().map(|(j, q)| (i * y.actions + j, p * q)).collect::<Vec<_>>();
        Correlated::new(game, x.support.iter().flat_map(row).collect())
    }

    pub fn total(&self) -> Rational {
        self.payoffs.iter().sum()
    }
}

/// `actions` must include every action that survives iterated strict dominance. No other is ever recommended.
pub fn best_correlated(game: &NormalForm, actions: &[Vec<usize>], budget: &Budget) -> Result<Correlated, Stop> {
    let profiles = actions.iter().zip(&game.shape).fold(vec![0], |profiles, (actions, size)| {
        profiles.iter().flat_map(|profile| actions.iter().map(move |action| profile * size + action)).collect()
    });
    if profiles.len() > MOST_COEFFICIENTS / 4 {
        return Err(Stop::Quota);
    }
    let totals: Vec<Int> = profiles.iter().map(|&profile| game.scaled_total(profile)).collect();
    let mut watched = Vec::<Deviation>::new();
    let mut fine = Int::from(8);
    loop {
        if (1 + watched.len()) * profiles.len() > MOST_COEFFICIENTS {
            return Err(Stop::Quota);
        }
        budget.spend((5 * (1 + watched.len()) * profiles.len()) as u64)?;
        let fined = |k: usize, column: usize| match watched.get(column) {
            Some(deviation) => &totals[k] - deviation.gain(game, profiles[k]) * &game.factors[deviation.player] * &fine,
            None => totals[k].clone(),
        };
        let matrix = DMatrix::from_fn(profiles.len(), 1 + watched.len(), fined);
        let (_, [mediator, _]) = optimal_strategies(&OwnPayoffs { matrix, scale: Int::ONE }, budget)?;
        let distribution: Vec<_> = mediator.support.into_iter().map(|(k, p)| (profiles[k], p)).collect();
        let mut broken = temptations(game, &distribution);
        if broken.is_empty() {
            return Ok(Correlated::new(game, distribution));
        }
        broken.retain(|deviation| !watched.contains(deviation));
        if broken.is_empty() {
            fine <<= 2 + bit_length(&fine) / 4;
        }
        watched.append(&mut broken);
    }
}

/// A player's plan to take one action whenever another is recommended.
#[derive(PartialEq)]
struct Deviation {
    player: usize,
    told: usize,
    taken: usize,
}

impl Deviation {
    fn gain(&self, game: &NormalForm, profile: usize) -> Int {
        let matrix = &game.own[self.player].matrix;
        let (action, column) = game.cell(self.player, profile);
        if action == self.told { &matrix[(self.taken, column)] - &matrix[(action, column)] } else { Int::ZERO }
    }
}

/// The deviations that pay.
fn temptations(game: &NormalForm, distribution: &[(usize, Rational)]) -> Vec<Deviation> {
    let (weights, _) = clear_denominators(distribution.iter().map(|(_, probability)| probability));
    let gain = |deviation: &Deviation| -> Int {
        distribution.iter().zip(&weights).map(|(&(profile, _), weight)| deviation.gain(game, profile) * weight).sum()
    };
    let mut found = Vec::new();
    for player in game.players() {
        let mut recommended: Vec<usize> =
            distribution.iter().map(|&(profile, _)| game.cell(player, profile).0).collect();
        recommended.sort_unstable();
        recommended.dedup();
        for told in recommended {
            let deviations = (0..game.shape[player]).map(|taken| Deviation { player, told, taken });
            found.extend(deviations.filter(|deviation| gain(deviation).is_positive()));
        }
    }
    found
}

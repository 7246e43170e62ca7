//! The correlated equilibrium with the largest sum of payoffs.
//!
//! It is a linear program with a variable for each profile, and a constraint for each recommended action and each
//! deviation from it. Few constraints bind, so they are added only as the current optimum breaks them.

use num_traits::{Signed, Zero};

use super::NormalForm;
use crate::finite::bimatrix::Strategy;
use crate::limits::{Budget, Stop};
use crate::linalg::clear_denominators;
use crate::num::{Int, Rational, integer, ratio};
use crate::polytope::{Comparison, Optimum, Program};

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
    let objective: Vec<Rational> = profiles.iter().map(|&profile| integer(game.scaled_total(profile))).collect();
    let mut program = Program::non_negative(profiles.len());
    program.constrain(&vec![integer(1); profiles.len()], Comparison::Eq, &integer(1));
    let mut rows = 1;
    loop {
        let Optimum::Optimal { point, .. } = program.maximize(&objective, budget)? else {
            unreachable!("the distributions are bounded, and include a Nash equilibrium");
        };
        let distribution: Vec<_> = profiles.iter().copied().zip(point).filter(|(_, p)| !p.is_zero()).collect();
        let temptations = temptations(game, &distribution);
        if temptations.is_empty() {
            return Ok(Correlated::new(game, distribution));
        }
        rows += temptations.len();
        if rows * profiles.len() > MOST_COEFFICIENTS {
            return Err(Stop::Quota);
        }
        for deviation in temptations {
            budget.spend(5 * profiles.len() as u64)?;
            let gains: Vec<Rational> = profiles.iter().map(|&profile| integer(deviation.gain(game, profile))).collect();
            program.constrain(&gains, Comparison::Le, &integer(0));
        }
    }
}

/// A player's plan to take one action whenever another is recommended.
struct Deviation {
    player: usize,
    told: usize,
    taken: usize,
}

impl Deviation {
    fn gain(&self, game: &NormalForm, profile: usize) -> Int {
        let (matrix, (action, column)) = (&game.own[self.player].matrix, game.cell(self.player, profile));
        if action == self.told { &matrix[(self.taken, column)] - &matrix[(action, column)] } else { Int::ZERO }
    }
}

/// For each recommendation that a player would rather not follow, the best deviation.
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
            let best = (0..game.shape[player]).map(|taken| Deviation { player, told, taken }).max_by_key(gain);
            found.extend(best.filter(|deviation| gain(deviation).is_positive()));
        }
    }
    found
}

//! The definition of an equilibrium, applied directly. It shares nothing with the solvers that it checks.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use num_traits::{Signed, Zero};

use super::{Game, Reader, next_profile};
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::linalg::clear_denominators;
use crate::num::{self, Int, Rational};

/// The actions that a player uses, in order, each with its probability.
pub type Mix = Vec<(usize, Real)>;

/// What each of the player's actions earns against the others' strategies.
pub fn action_values(game: &Game, profile: &[Mix], player: usize, budget: &Budget) -> Result<Vec<Real>> {
    let (mut reader, mut payoffs) = (Reader::new(game, player, budget), Vec::new());
    let mut values = vec![Real::from(0); game.players[player].actions.len()];
    let mut add = |against: &[usize], chance: &Real| -> Result<()> {
        reader.against(against, &mut payoffs)?;
        for (value, payoff) in values.iter_mut().zip(payoffs.iter().filter_map(Value::to_real)) {
            budget.spend(cost(value) + cost(chance))?;
            *value = &*value + &(chance * &payoff);
        }
        Ok(())
    };
    if profile.len() > 2 && game.is_symmetric_by_formula() {
        for (mut others, chance) in crowds(profile, player, budget)? {
            others.insert(player, 0);
            add(&others, &chance)?;
        }
    } else {
        for_each_outcome(profile, player, budget, add)?;
    }
    Ok(values)
}

/// The expected payoff of a strategy, given what each action earns.
pub fn expected(mix: &Mix, values: &[Real]) -> Real {
    mix.iter().fold(Real::from(0), |sum, (action, chance)| &sum + &(chance * &values[*action]))
}

/// Each player's payoff, if the profile is an equilibrium.
pub fn verify(game: &Game, profile: &[Mix], budget: &Budget) -> Result<Option<Vec<Real>>> {
    let mut payoffs = Vec::new();
    for (player, mix) in profile.iter().enumerate() {
        let values = action_values(game, profile, player, budget)?;
        let total = mix.iter().fold(Real::from(0), |sum, (_, chance)| &sum + chance);
        match values.iter().max() {
            Some(best)
                if total == Real::from(1) && mix.iter().all(|(a, p)| p.sign().is_gt() && values[*a] == *best) =>
            {
                payoffs.push(best.clone())
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(payoffs))
}

fn cost(x: &Real) -> u64 {
    let words = 1 + x.bits() as u64 / 64;
    (10 + words * words / 8) * if x.as_rational().is_some() { 1 } else { 100 }
}

/// Visits each profile that the others may play, with its probability.
fn for_each_outcome(
    profile: &[Mix],
    player: usize,
    budget: &Budget,
    mut visit: impl FnMut(&[usize], &Real) -> Result<()>,
) -> Result<()> {
    let sizes: Vec<usize> =
        profile.iter().enumerate().map(|(k, mix)| if k == player { 1 } else { mix.len() }).collect();
    let limit = budget.limits().profiles;
    if sizes.iter().try_fold(1_usize, |count, &size| count.checked_mul(size)).is_none_or(|count| count > limit) {
        return Err(Error::past_limit("these strategies mix too many action profiles", "profiles", limit));
    }
    let mut choice = vec![0; sizes.len()];
    loop {
        let chosen = || profile.iter().zip(&choice).map(|(mix, &k)| &mix[k]);
        let others = chosen().enumerate().filter(|&(k, _)| k != player);
        budget.spend(10 * sizes.len() as u64)?;
        let chance = others.fold(Real::from(1), |product, (_, (_, chance))| &product * chance);
        visit(&chosen().map(|(action, _)| *action).collect::<Vec<_>>(), &chance)?;
        if !next_profile(&sizes, &mut choice) {
            return Ok(());
        }
    }
}

/// The probability of each sorted list of the others' actions.
fn crowds(profile: &[Mix], player: usize, budget: &Budget) -> Result<BTreeMap<Vec<usize>, Real>> {
    let mut crowds = BTreeMap::from([(Vec::new(), Real::from(1))]);
    for (_, mix) in profile.iter().enumerate().filter(|&(k, _)| k != player) {
        let mut larger = BTreeMap::new();
        for (crowd, chance) in &crowds {
            for (action, share) in mix {
                budget.spend(2 * cost(chance) + crowd.len() as u64)?;
                let mut crowd = crowd.clone();
                crowd.insert(crowd.partition_point(|other| other <= action), *action);
                let total = larger.entry(crowd).or_insert_with(|| Real::from(0));
                *total = &*total + &(chance * share);
            }
            if larger.len() * profile.len() > budget.limits().profiles / 5 {
                return Err(Error::past_limit(
                    "these strategies mix too many action profiles",
                    "profiles",
                    budget.limits().profiles,
                ));
            }
        }
        crowds = larger;
    }
    Ok(crowds)
}

/// The same check for two players, over integers, quick enough for thousands of equilibria.
pub struct TwoPlayerCheck {
    /// Per player, a run of payoffs for each own action, and the denominator that they share.
    payoffs: [(Vec<Int>, Int); 2],
}

impl TwoPlayerCheck {
    pub fn new(first: &DMatrix<Rational>, second: &DMatrix<Rational>) -> TwoPlayerCheck {
        let by_rows = (0..first.nrows()).flat_map(|i| (0..first.ncols()).map(move |j| &first[(i, j)]));
        TwoPlayerCheck { payoffs: [clear_denominators(by_rows), clear_denominators(second.as_slice())] }
    }

    /// Both payoffs, if the strategies form an equilibrium.
    pub fn verify(&self, strategies: [&[Rational]; 2], budget: &Budget) -> Result<Option<[Rational; 2]>, Stop> {
        let weights = strategies.map(clear_denominators);
        let size: usize = weights.iter().map(|(_, total)| 1 + num::bit_length(total) / 256).sum();
        budget.spend((self.payoffs[0].0.len() * size) as u64)?;
        let payoff = |player: usize| {
            let ((own, total), (other, other_total)) = (&weights[player], &weights[1 - player]);
            let (payoffs, scale) = &self.payoffs[player];
            let earned = |run: &[Int]| run.iter().zip(other).filter(|(_, w)| !w.is_zero()).map(|(u, w)| u * w).sum();
            let values: Vec<Int> = payoffs.chunks(other.len()).map(earned).collect();
            let best = values.iter().max()?;
            let is_best = own.iter().zip(&values).all(|(w, value)| w.is_zero() || (w.is_positive() && value == best));
            let is_mix = own.len() == values.len() && own.iter().sum::<Int>() == *total;
            (is_best && is_mix).then(|| num::ratio(best.clone(), scale * other_total))
        };
        Ok(payoff(0).zip(payoff(1)).map(Into::into))
    }
}

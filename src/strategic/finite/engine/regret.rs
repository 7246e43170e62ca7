//! The definition of an equilibrium, applied directly. It shares nothing with the solvers that it checks.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use num_integer::Integer;
use num_traits::Signed;

use super::symmetry::binomial;
use super::{Game, Reader, next_profile};
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::linalg::clear_denominators;
use crate::num::{self, Int, Rational};

/// The actions that a player uses, in order, each with its probability.
pub type Mix = Vec<(usize, Real)>;

pub fn pure_mix(action: usize) -> Mix {
    vec![(action, Real::from(1))]
}

/// The strategy with a probability for each action.
pub fn mix_of(probabilities: &[Real]) -> Mix {
    probabilities.iter().cloned().enumerate().filter(|(_, probability)| !probability.is_zero()).collect()
}

/// Whether exact arithmetic among these probabilities is out of reach, as when each is a root of its own long
/// polynomial.
pub fn is_unwieldy(profile: &[Mix]) -> bool {
    Real::are_far_apart(profile.iter().flatten().map(|(_, probability)| probability))
}

/// The profile with each probability within `2^-bits`.
pub fn approximated(profile: &[Mix], bits: usize) -> Vec<Mix> {
    let near = |mix: &Mix| mix.iter().map(|(action, p)| (*action, p.approximate(bits).into())).collect();
    profile.iter().map(near).collect()
}

/// What each of the player's actions earns against the others' strategies.
pub fn action_values(game: &Game, profile: &[Mix], player: usize, budget: &Budget) -> Result<Vec<Real>> {
    let mut values = vec![Real::from(0); game.players[player].actions.len()];
    for_each_prospect(game, profile, player, budget, |payoffs, chance| {
        for (value, payoff) in values.iter_mut().zip(payoffs.iter().filter_map(Value::to_real)) {
            budget.spend(cost(value) + cost(chance))?;
            *value = &*value + &(chance * &payoff);
        }
        Ok(())
    })?;
    Ok(values)
}

/// The most by which two of the player's actions differ against anything that the others may play.
pub fn widest_gap(game: &Game, profile: &[Mix], player: usize, budget: &Budget) -> Result<Real> {
    let mut widest = Real::from(0);
    for_each_prospect(game, profile, player, budget, |payoffs, _| {
        let [low, high] = [payoffs.iter().min(), payoffs.iter().max()].map(|end| end.and_then(Value::to_real));
        if let Some(gap) = low.zip(high).map(|(low, high)| &high - &low).filter(|gap| *gap > widest) {
            widest = gap;
        }
        Ok(())
    })?;
    Ok(widest)
}

/// Visits the payoffs of the player's actions against each profile of the others, with that profile's probability.
fn for_each_prospect(
    game: &Game,
    profile: &[Mix],
    player: usize,
    budget: &Budget,
    mut visit: impl FnMut(&[Value], &Real) -> Result<()>,
) -> Result<()> {
    if is_unwieldy(profile) {
        return Err(Error::unsupported("the probabilities are of too high a degree to calculate with exactly"));
    }
    let mut reader = Reader::new(game, player, budget);
    let mut payoffs = Vec::new();
    let mut read = |against: &[usize], chance: &Real| {
        reader.against(against, &mut payoffs)?;
        visit(&payoffs, chance)
    };
    if profile.len() < 3 || !game.is_symmetric_by_formula() {
        return for_each_outcome(profile, player, budget, read);
    }
    multisets(profile, player, budget)?.into_iter().try_for_each(|(mut others, chance)| {
        others.insert(player, 0);
        read(&others, &chance)
    })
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

/// False only if the profile is no equilibrium with these payoffs. It serves where [`verify`] is out of reach.
pub fn is_plausible(game: &Game, profile: &[Mix], payoffs: &[Real], budget: &Budget) -> Result<bool> {
    const BITS: usize = 48;
    let near = approximated(profile, BITS);
    let unit = num::ratio(1 + near.iter().map(Vec::len).sum::<usize>(), Int::ONE << BITS);
    for (player, (mix, payoff)) in near.iter().zip(payoffs).enumerate() {
        let mut largest = num::integer(1);
        for_each_prospect(game, &near, player, budget, |payoffs, _| {
            largest = payoffs.iter().filter_map(Value::to_rational).map(|x| x.abs()).fold(largest.clone(), Ord::max);
            Ok(())
        })?;
        let (payoff, slack) = (payoff.approximate(BITS), largest * &unit);
        let [low, high] = [&payoff - &slack, payoff + slack].map(Real::from);
        let values = action_values(game, &near, player, budget)?;
        if values.iter().any(|value| *value > high) || mix.iter().any(|(action, _)| values[*action] < low) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The mean of `payoffs[k]`, where `k` counts the others who each choose something with probability `p`.
pub fn binomial_mean(payoffs: &[Rational], p: &Real) -> Real {
    let others = payoffs.len() - 1;
    let q = &Real::from(1) - p;
    let mut mean = Real::from(0);
    let mut power = Real::from(1);
    for (k, payoff) in payoffs.iter().enumerate() {
        mean = &(&mean * &q) + &(&power * &Real::from(payoff * binomial(others, k)));
        power = &power * p;
    }
    mean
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
fn multisets(profile: &[Mix], player: usize, budget: &Budget) -> Result<BTreeMap<Vec<usize>, Real>> {
    let mut multisets = BTreeMap::from([(Vec::new(), Real::from(1))]);
    for (_, mix) in profile.iter().enumerate().filter(|&(k, _)| k != player) {
        let mut larger = BTreeMap::new();
        for (multiset, chance) in &multisets {
            for (action, share) in mix {
                budget.spend(2 * cost(chance) + multiset.len() as u64)?;
                let mut multiset = multiset.clone();
                multiset.insert(multiset.partition_point(|other| other <= action), *action);
                let total = larger.entry(multiset).or_insert_with(|| Real::from(0));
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
        multisets = larger;
    }
    Ok(multisets)
}

/// The same check for two players, over integers, quick enough for thousands of equilibria.
pub struct Answerer {
    /// For each action of the opponent, what each of the player's own earns, times `scale`.
    payoffs: Vec<Int>,
    /// The same, if they are all small.
    words: Option<Vec<i32>>,
    scale: Int,
    actions: usize,
}

/// The best responses to a mixed strategy, and what they earn.
pub struct Answer {
    pub is_best: Vec<bool>,
    pub payoff: Rational,
}

impl Answerer {
    /// `table` holds the player's payoffs, with a row for each action of player 1.
    pub fn new(table: &DMatrix<Rational>, player: usize) -> Answerer {
        let (rows, columns) = table.shape();
        let entry = |k: usize| if player == 0 { &table[k] } else { &table[(k / columns, k % columns)] };
        let (payoffs, scale) = clear_denominators((0..table.len()).map(entry));
        let words = payoffs.iter().map(|payoff| i32::try_from(payoff).ok()).collect();
        Answerer { payoffs, words, scale, actions: if player == 0 { rows } else { columns } }
    }

    /// `None` if the opponent's numbers are not probabilities.
    pub fn answer(&self, opponent: &[(usize, Rational)], budget: &Budget) -> Result<Option<Answer>, Stop> {
        if let Some(answer) = self.answer_in_words(opponent) {
            return budget.spend((20 + self.actions * opponent.len()) as u64).map(|()| Some(answer));
        }
        let (weights, total) = clear_denominators(opponent.iter().map(|(_, probability)| probability));
        budget.spend((20 + self.actions * weights.len() * (1 + num::bit_length(&total) / 256)) as u64)?;
        if !weights.iter().all(Signed::is_positive) || weights.iter().sum::<Int>() != total {
            return Ok(None);
        }
        let mut values = vec![Int::ZERO; self.actions];
        for ((action, _), weight) in opponent.iter().zip(&weights) {
            let payoffs = &self.payoffs[action * self.actions..];
            values.iter_mut().zip(payoffs).for_each(|(value, payoff)| *value += weight * payoff);
        }
        let (is_best, best) = maximal(values);
        Ok(Some(Answer { is_best, payoff: num::ratio(best, total * &self.scale) }))
    }

    /// The same for probabilities and payoffs of 31 bits, whose sums stay below 2^62. `None` for anything else.
    fn answer_in_words(&self, opponent: &[(usize, Rational)]) -> Option<Answer> {
        let small = |p| num::words(p).filter(|&(top, bottom)| 0 < top && top <= bottom && bottom <= i32::MAX.into());
        let total = opponent.iter().try_fold(1_i64, |total, (_, p)| match small(p)?.1 {
            bottom if bottom == total => Some(total),
            bottom => Some(total.lcm(&bottom)).filter(|&total| total <= i32::MAX.into()),
        })?;
        let mut values = vec![0_i64; self.actions];
        let mut left = total;
        for (action, p) in opponent {
            let weight = small(p).map(|(top, bottom)| if bottom == total { top } else { top * (total / bottom) })?;
            left = Some(left - weight).filter(|&left| left >= 0)?;
            let payoffs = &self.words.as_ref()?[action * self.actions..];
            values.iter_mut().zip(payoffs).for_each(|(value, &payoff)| *value += weight * i64::from(payoff));
        }
        let (is_best, best) = maximal(values);
        let scale = i64::try_from(&self.scale).ok()?.checked_mul(total)?;
        (left == 0).then(|| Answer { is_best, payoff: num::word_fraction(best, scale) })
    }
}

fn maximal<T: Ord + Clone>(values: Vec<T>) -> (Vec<bool>, T) {
    let best = values.iter().max().expect("every player has an action");
    (values.iter().map(|value| value == best).collect(), best.clone())
}

//! Ruling out a support by linear programming.
//!
//! An equilibrium gives a distribution over the support's profiles under which, whichever action a player is told to
//! play, she is indifferent within her support and gains nothing outside it. These conditions are linear. They hold
//! equally with each player's actions replaced by the corners of a smaller simplex, and then they are tighter.

use num_traits::{Signed, Zero};

use super::support::{Gain, Restriction};
use crate::limits::{Budget, Stop};
use crate::num::{Rational, integer};
use crate::polytope::{Comparison, Program};

/// How often each unknown's range is halved before the search concludes that a solution is near.
const HALVINGS: usize = 4;

/// False only if no equilibrium has exactly this support.
pub fn is_feasible(game: &Restriction, budget: &Budget) -> Result<bool, Stop> {
    Ok(game.unknowns() < 2 || has_distribution(&game.sizes(), &game.gains, true, budget)?)
}

/// True only if no equilibrium has this support. It takes longer than [`is_feasible`], and misses less.
pub fn rules_out(game: &Restriction, budget: &Budget) -> Result<bool, Stop> {
    let sizes = game.sizes();
    let simplex = |&size: &usize| (0..size).map(|k| (0..size).map(|j| f64::from(j == k)).collect()).collect();
    let mut pending = vec![Cell { corners: sizes.iter().map(simplex).collect(), gains: game.gains.clone(), depth: 0 }];
    while let Some(cell) = pending.pop() {
        if cell.depth == HALVINGS * game.unknowns() {
            return Ok(false);
        }
        let (player, a, b) = cell.longest_edge();
        for (moved, toward) in [(a, b), (b, a)] {
            budget.spend(40 * cell.gains.iter().map(|gain| gain.values.len() as u64).sum::<u64>())?;
            let half = cell.halved(&sizes, player, moved, toward);
            if has_distribution(&sizes, &half.gains, false, budget)? {
                pending.push(half);
            }
        }
    }
    Ok(true)
}

/// A simplex of strategies for each player, and positive multiples of the gains at their corners.
#[derive(Clone)]
struct Cell {
    /// Only for choosing where to cut.
    corners: Vec<Vec<Vec<f64>>>,
    gains: Vec<Gain>,
    depth: usize,
}

impl Cell {
    fn longest_edge(&self) -> (usize, usize, usize) {
        let mut longest = (0.0, (0, 0, 0));
        for (player, corners) in self.corners.iter().enumerate() {
            for (a, b) in (0..corners.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let length: f64 = corners[a].iter().zip(&corners[b]).map(|(x, y)| (x - y).powi(2)).sum();
                if length > longest.0 {
                    longest = (length, (player, a, b));
                }
            }
        }
        longest.1
    }

    /// The cell with one corner moved halfway toward another.
    fn halved(&self, sizes: &[usize], player: usize, moved: usize, toward: usize) -> Cell {
        let mut half = Cell { depth: self.depth + 1, ..self.clone() };
        let target = &self.corners[player][toward];
        half.corners[player][moved].iter_mut().zip(target).for_each(|(x, y)| *x = x.midpoint(*y));
        for (new, old) in half.gains.iter_mut().zip(&self.gains).filter(|(gain, _)| gain.player != player) {
            let stride: usize = (player + 1..sizes.len()).filter(|&p| p != old.player).map(|p| sizes[p]).product();
            for (place, value) in new.values.iter_mut().enumerate() {
                let corner = place / stride % sizes[player];
                *value += &old.values[if corner == moved { place + toward * stride - moved * stride } else { place }];
            }
        }
        half
    }
}

/// Whether some weights on the profiles of corners meet the linear conditions: all positive, or else not all zero.
fn has_distribution(sizes: &[usize], gains: &[Gain], positive: bool, budget: &Budget) -> Result<bool, Stop> {
    let one_sided = |gain: &Gain| {
        gain.values.iter().all(Signed::is_positive) || (gain.tight && gain.values.iter().all(Signed::is_negative))
    };
    if gains.iter().any(one_sided) {
        return Ok(false);
    }
    let profiles: usize = sizes.iter().product();
    let mut program = Program::non_negative(profiles);
    if !positive {
        program.constrain(&vec![integer(1); profiles], Comparison::Eq, &integer(1));
    }
    for gain in gains.iter().filter(|gain| gain.tight || gain.values.iter().any(Signed::is_positive)) {
        let size = sizes[gain.player];
        let stride = sizes[gain.player + 1..].iter().product::<usize>();
        // Positive weights can be scaled to be at least 1, so the variables are their excess over 1.
        let bound = if positive { -gain.values.iter().sum::<Rational>() } else { Rational::zero() };
        for own in 0..size {
            budget.spend(10 * profiles as u64)?;
            let mut row = vec![Rational::zero(); profiles];
            for (place, value) in gain.values.iter().enumerate() {
                row[(place / stride * size + own) * stride + place % stride] = value.clone();
            }
            program.constrain(&row, if gain.tight { Comparison::Eq } else { Comparison::Le }, &bound);
        }
    }
    Ok(program.feasible_point(budget)?.is_some())
}

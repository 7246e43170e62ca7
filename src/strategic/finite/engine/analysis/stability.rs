//! Evolutionarily stable strategies of symmetric two-player games.
//!
//! A symmetric equilibrium x is stable if every other best response y does worse against y than x does. That is,
//! (y - x) A (y - x) < 0 for all y ≠ x on the best responses to x.

use nalgebra::DMatrix;
use num_traits::Signed;

use super::NormalForm;
use crate::limits::{Budget, Stop};
use crate::linalg::clear_denominators;
use crate::num::{Int, Rational, integer};
use crate::strategic::finite::engine::bimatrix::{Strategy, extreme_equilibria, optimal_strategies};
use crate::strategic::finite::engine::dominance::OwnPayoffs;
use crate::strategic::finite::engine::next_profile;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stability {
    /// It is the only best response to itself.
    Strict,
    /// It beats every other best response when both meet that one.
    Stable,
    /// This action is a best response, and does at least as well against itself.
    InvadedBy(usize),
    /// The same holds for some mixture, but for no single action.
    InvadedByMixture,
}

impl Stability {
    pub fn is_stable(self) -> bool {
        matches!(self, Stability::Strict | Stability::Stable)
    }
}

pub fn is_symmetric(game: &NormalForm) -> bool {
    matches!(&game.own[..], [first, second] if first.scale == second.scale && first.matrix == second.matrix)
}

/// The symmetric extreme equilibria of a symmetric game. Every stable strategy is among them, since it is the only
/// strategy on its support that makes all those actions earn the same.
pub fn symmetric_equilibria(game: &NormalForm, budget: &Budget) -> Result<Vec<(Strategy, Stability)>, Stop> {
    let matrix = &game.own[0].matrix;
    budget.spend(10 * matrix.len() as u64)?;
    let payoffs = matrix.map(integer);
    let found = extreme_equilibria(&payoffs, &payoffs.transpose(), budget);
    found.stopped.map_or(Ok(()), Err)?;
    let profiles = found.pairs.iter().map(|&[x, y]| (&found.strategies[0][x], &found.strategies[1][y]));
    profiles.filter(|(x, y)| x == y).map(|(x, _)| Ok((x.clone(), stability(matrix, x, budget)?))).collect()
}

fn stability(a: &DMatrix<Int>, x: &Strategy, budget: &Budget) -> Result<Stability, Stop> {
    budget.spend(5 * (a.nrows() * x.support.len()) as u64)?;
    let played: Vec<usize> = x.support.iter().map(|&(action, _)| action).collect();
    let (weights, total) = clear_denominators(x.support.iter().map(|(_, probability)| probability));
    let against_x = |i: usize| played.iter().zip(&weights).map(|(&j, weight)| &a[(i, j)] * weight).sum::<Int>();
    let x_against = |j: usize| played.iter().zip(&weights).map(|(&i, weight)| &a[(i, j)] * weight).sum::<Int>();
    let anchor = played[0];
    let level = against_x(played[0]);
    let unplayed = (0..a.nrows()).filter(|action| !played.contains(action) && against_x(*action) == level);
    let best: Vec<usize> = played.iter().copied().chain(unplayed).collect();
    if best.len() == 1 {
        return Ok(Stability::Strict);
    }
    if let Some(&action) = best.iter().find(|&&j| played != [j] && &a[(j, j)] * &total >= x_against(j)) {
        return Ok(Stability::InvadedBy(action));
    }
    // Write y - x in the directions from the anchor to each other best response. Those to played actions may have
    // either sign; the rest cannot be negative.
    let bilinear = |i: usize, j: usize| &a[(i, anchor)] + &a[(anchor, j)] - &a[(i, j)] - &a[(anchor, anchor)];
    let entry = |i: usize, j: usize| integer(bilinear(best[i + 1], best[j + 1]) + bilinear(best[j + 1], best[i + 1]));
    let stable = match minimize_out(DMatrix::from_fn(best.len() - 1, best.len() - 1, entry), played.len() - 1, budget)?
    {
        Some(rest) => is_strictly_copositive(&rest, budget)?,
        None => false,
    };
    Ok(if stable { Stability::Stable } else { Stability::InvadedByMixture })
}

/// The quadratic form that is left when the first `count` variables take their best values: a Schur complement.
/// `None` unless the form is positive definite in those variables.
fn minimize_out(mut form: DMatrix<Rational>, count: usize, budget: &Budget) -> Result<Option<DMatrix<Rational>>, Stop> {
    for _ in 0..count {
        budget.spend(50 * form.len() as u64)?;
        if !form[0].is_positive() {
            return Ok(None);
        }
        let reduced = |i: usize, j: usize| &form[(i + 1, j + 1)] - &form[(i + 1, 0)] * &form[(0, j + 1)] / &form[0];
        form = DMatrix::from_fn(form.nrows() - 1, form.ncols() - 1, reduced);
    }
    Ok(Some(form))
}

/// Whether a symmetric form is positive on every non-negative vector but zero.
///
/// That holds exactly when each principal submatrix, as a zero-sum game, has a positive value: at a minimum over the
/// simplex, the rows of the support all equal that minimum, and the converse follows by induction on the size.
fn is_strictly_copositive(form: &DMatrix<Rational>, budget: &Budget) -> Result<bool, Stop> {
    if !(0..form.nrows()).all(|i| form[(i, i)].is_positive()) {
        return Ok(false);
    }
    // A variable whose row has no negative entry can only raise the form.
    let doubtful: Vec<usize> = (0..form.nrows()).filter(|&i| form.row(i).iter().any(Signed::is_negative)).collect();
    if minimize_out(form.select_rows(&doubtful).select_columns(&doubtful), doubtful.len(), budget)?.is_some() {
        return Ok(true);
    }
    let shape = vec![2; doubtful.len()];
    let mut chosen = vec![0; doubtful.len()];
    while next_profile(&shape, &mut chosen) {
        budget.spend(1000)?;
        let subset: Vec<usize> = doubtful.iter().zip(&chosen).filter(|&(_, &bit)| bit == 1).map(|(&i, _)| i).collect();
        let game = OwnPayoffs::from_fn(subset.len(), subset.len(), |i, j| &form[(subset[i], subset[j])]);
        if !optimal_strategies(&game, budget)?.0.is_positive() {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copositivity_agrees_with_a_grid_search() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut verdicts = [0; 2];
        for _ in 0..300 {
            let half = DMatrix::from_fn(3, 3, |i, j| {
                if i == j { 1 } else { random.i64(-1..=1) + i64::from(i > j) * random.i64(0..2) }
            });
            let form = &half + half.transpose();
            let grid = (1..13 * 13 * 13).map(|k| nalgebra::DVector::from_vec(vec![k % 13, k / 13 % 13, k / 169]));
            let expected = grid.into_iter().all(|z| z.dot(&(&form * &z)) > 0);
            assert_eq!(is_strictly_copositive(&form.map(integer), &Budget::default()), Ok(expected), "{form}");
            verdicts[usize::from(expected)] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
    }
}

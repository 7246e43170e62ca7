//! The value of a zero-sum game, by linear programming.

use std::cmp::Ordering::{Equal, Less};

use nalgebra::DMatrix;
use num_traits::Signed;

use super::Strategy;
use super::basis::{Basis, Polytope};
use super::strategy::Weights;
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::{Int, Rational};
use crate::polytope::Place;
use crate::sort::Sort;
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// The most that the row player can guarantee, a strategy that guarantees it, and a mixture of columns that concedes
/// no more. Each is a corner of the set of such strategies.
pub fn optimal_strategies(payoffs: &OwnPayoffs, budget: &Budget) -> Result<(Rational, [Strategy; 2]), Stop> {
    let [x, y] = optimal_weights(&payoffs.matrix, &mut Meter::new(budget))?;
    let (rows, columns) = payoffs.matrix.shape();
    Ok((y.payoff(payoffs, x.first_action()), [x.strategy(rows), y.strategy(columns)]))
}

pub(super) fn optimal_weights(matrix: &DMatrix<Int>, meter: &mut Meter) -> Result<[Weights; 2], Stop> {
    meter.spend(10 * matrix.len() as u64)?;
    let polytope = Polytope::new(matrix);
    let basis = likely_basis(&polytope, meter)?;
    match (polytope.dual_vertex(&basis, meter)?, polytope.vertex(&basis, meter)?) {
        (Some(x), Some(y)) => Ok([x, y]),
        _ => exact_optimum(&polytope, &basis, meter),
    }
}

/// The row player's payoffs in a zero-sum game with the same best responses, if there is one of this kind: the
/// payoffs, suitably weighted, add up to a term for the row plus a term for the column.
pub(super) fn equivalent([first, second]: &[OwnPayoffs; 2]) -> Option<DMatrix<Int>> {
    let (a, b) = (&first.matrix, &second.matrix);
    let interaction = |m: &DMatrix<Int>, i: usize, j: usize| &m[(i, j)] - &m[(i, 0)] - &m[(0, j)] + &m[0];
    let cells = (1..a.ncols()).flat_map(|j| (1..a.nrows()).map(move |i| (i, j)));
    let mut pairs = cells.map(|(i, j)| (interaction(a, i, j), interaction(b, j, i)));
    let (p, q) = pairs.find(|(p, q)| !p.is_zero() || !q.is_zero())?;
    if !(&p * &q).is_negative() || !pairs.all(|(r, s)| r * &q == s * &p) {
        return None;
    }
    let (weight_a, weight_b) = (q.abs(), p.abs());
    Some(DMatrix::from_fn(a.nrows(), a.ncols(), |i, j| (&a[(i, j)] - &a[(0, j)]) * &weight_a - &b[(j, 0)] * &weight_b))
}

fn likely_basis(polytope: &Polytope, meter: &mut Meter) -> Result<Basis, Stop> {
    let mut sketch = polytope.sketch(true);
    let objective = polytope.rows();
    for _ in 0..100 + 50 * polytope.rows().min(polytope.columns()) {
        meter.spend(sketch.size() as u64 / 48)?;
        let Some(column) = sketch.steepest_edge(objective) else { break };
        let Some(row) = sketch.leaving(column) else { break };
        sketch.pivot(row, column, meter)?;
    }
    Ok(polytope.basis(sketch.basic()))
}

/// The simplex method in integers, started from as much of `hint` as is a basis.
pub(super) fn exact_optimum(polytope: &Polytope, hint: &Basis, meter: &mut Meter) -> Result<[Weights; 2], Stop> {
    let slacks = polytope.columns();
    let mut dictionary = polytope.dictionary(true);
    dictionary.release(polytope.rows());
    for &played in &hint.columns {
        let Place::Column(column) = dictionary.place(played) else { continue };
        let is_tight = |variable: usize| variable >= slacks && hint.rows.binary_search(&(variable - slacks)).is_ok();
        let can_leave =
            |&row: &usize| is_tight(dictionary.basic()[row]) && dictionary.tableau().sign(row, column) != Equal;
        if let Some(row) = dictionary.bounded_rows().find(can_leave) {
            dictionary.pivot(row, column, meter)?;
        }
    }
    // The polytope holds the origin and is bounded, so both steps succeed.
    dictionary.restore(meter)?;
    dictionary.maximize(0, meter)?;
    let tableau = dictionary.tableau();
    let priced =
        dictionary.columns().zip(dictionary.nonbasic()).filter(|&(j, &v)| v >= slacks && tableau.sign(0, j) == Less);
    let mut prices: Vec<_> = priced.map(|(column, slack)| (slack - slacks, -tableau.numerator(0, column))).collect();
    prices.order_by_key(|&(row, _)| row);
    Ok([Weights(prices), Weights::at(&dictionary, slacks)])
}

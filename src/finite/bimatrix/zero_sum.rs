//! The value of a zero-sum game, by linear programming.

use std::cmp::Ordering::{Equal, Less};

use super::Strategy;
use super::basis::{Basis, Polytope};
use super::strategy::Weights;
use crate::finite::dominance::OwnPayoffs;
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::Rational;
use crate::polytope::Place;

/// The most that the row player can guarantee, a strategy that guarantees it, and a mixture of columns that concedes
/// no more. Each is a corner of the set of such strategies.
pub fn optimal_strategies(payoffs: &OwnPayoffs, budget: &Budget) -> Result<(Rational, [Strategy; 2]), Stop> {
    let meter = &mut Meter::new(budget);
    meter.spend(10 * payoffs.matrix.len() as u64)?;
    let polytope = Polytope::new(&payoffs.matrix);
    let basis = likely_basis(&polytope, meter)?;
    let [x, y] = match (polytope.dual_vertex(&basis, meter)?, polytope.vertex(&basis, meter)?) {
        (Some(x), Some(y)) => [x, y],
        _ => exact_optimum(&polytope, &basis, meter)?,
    };
    Ok((y.payoff(payoffs, x.first_action()), [x.strategy(polytope.rows()), y.strategy(polytope.columns())]))
}

fn likely_basis(polytope: &Polytope, meter: &mut Meter) -> Result<Basis, Stop> {
    let mut sketch = polytope.sketch(true);
    let objective = polytope.rows();
    for _ in 0..100 + 50 * polytope.rows().min(polytope.columns()) {
        meter.spend(sketch.size() as u64 / 48)?;
        let Some(column) = sketch.steepest_edge(objective) else { break };
        let Some(row) = sketch.leaving(column, objective) else { break };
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
    prices.sort_unstable_by_key(|&(row, _)| row);
    Ok([Weights(prices), Weights::at(&dictionary, slacks)])
}

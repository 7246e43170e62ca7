//! A mixture that weakly dominates an action.

use nalgebra::DMatrix;

use crate::limits::{Budget, Stop};
use crate::num::{Int, Rational, integer};
use crate::polytope::{Comparison, Program};

/// A mixture of `rivals` that never earns less than `action` in these columns, and somewhere earns more.
pub fn dominator(
    matrix: &DMatrix<Int>,
    action: usize,
    mut rivals: Vec<usize>,
    columns: &[usize],
    budget: &Budget,
) -> Result<Option<Vec<(usize, Rational)>>, Stop> {
    // Where no rival does better, a dominator can use only those that tie.
    loop {
        budget.spend((rivals.len() * columns.len()) as u64)?;
        let before = rivals.len();
        for &column in columns {
            let own = &matrix[(action, column)];
            if rivals.iter().all(|&rival| matrix[(rival, column)] <= *own) {
                rivals.retain(|&rival| matrix[(rival, column)] == *own);
            }
        }
        if rivals.is_empty() {
            return Ok(None);
        }
        if rivals.len() == before {
            break;
        }
    }
    budget.spend(20 * (rivals.len() * columns.len()) as u64)?;
    let gain = |rival: usize, column: usize| &matrix[(rival, column)] - &matrix[(action, column)];
    let zero = integer(0);
    let mut program = Program::non_negative(rivals.len());
    for &column in columns {
        let gains: Vec<Rational> = rivals.iter().map(|&rival| integer(gain(rival, column))).collect();
        if gains.iter().any(|gain| *gain < zero) {
            program.constrain(&gains, Comparison::Ge, &zero);
        }
    }
    // The weights have no scale yet, so asking for a total gain of 1 asks only for some gain.
    let total = |&rival: &usize| integer(columns.iter().map(|&column| gain(rival, column)).sum::<Int>());
    program.constrain(&rivals.iter().map(total).collect::<Vec<_>>(), Comparison::Ge, &integer(1));
    let Some(weights) = program.feasible_point(budget)? else { return Ok(None) };
    let sum: Rational = weights.iter().sum();
    let used = rivals.into_iter().zip(weights).filter(|(_, weight)| *weight != zero);
    Ok(Some(used.map(|(rival, weight)| (rival, weight / &sum)).collect()))
}

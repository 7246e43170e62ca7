//! Sparse linear complementarity problems, by Lemke's method.
//!
//! Floats follow the path first, and the basis at its end is solved and checked exactly. Only if that fails is the
//! path followed in rationals.

use std::cmp::Ordering;

use num_traits::{Signed, Zero};

use super::equations::{Equation, Equations, Scalar};
use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};

/// `constant` plus a combination of the unknowns, which are in rising order.
#[derive(Debug, Clone, Default)]
pub struct Slack {
    pub constant: Rational,
    pub terms: Vec<(usize, Rational)>,
    /// Whether the artificial variable adds to it. If not, its constant must not be negative.
    pub is_covered: bool,
}

/// Shifts of the constants that break ties between floats, in the order in which they are tried.
const NUDGES: [f64; 2] = [1e-7, 1e-9];

/// Values for the unknowns such that they and the slacks are at least 0, and slack k is 0 wherever unknown k is not.
/// `None` if the path ends in a ray.
pub fn complementary_point(slacks: &[Slack], budget: &Budget) -> Result<Option<Vec<Rational>>, Stop> {
    for nudge in NUDGES {
        // Multiples of the golden ratio are spread evenly, and the same on every machine.
        let noise = |row: usize| 1.0 + (row as f64 * 0.618_033_988_749_895).fract();
        let mut system = start(slacks, num::to_f64);
        system.rows.iter_mut().enumerate().for_each(|(row, equation)| equation.constant += nudge * noise(row));
        if let Some(support) = follow_path(system, 1000 + 50 * slacks.len(), budget)?
            && let Some(point) = point_on(&support, slacks, budget)?
        {
            return Ok(Some(point));
        }
    }
    exact_point(slacks, budget)
}

fn exact_point(slacks: &[Slack], budget: &Budget) -> Result<Option<Vec<Rational>>, Stop> {
    match follow_path(start(slacks, Rational::clone), usize::MAX, budget)? {
        Some(support) => point_on(&support, slacks, budget),
        None => Ok(None),
    }
}

/// With n slacks, variables 0..n are the slacks, n..2n the unknowns, and 2n is the artificial one.
fn start<T: Scalar>(slacks: &[Slack], convert: fn(&Rational) -> T) -> Equations<T> {
    let size = slacks.len();
    let equation = |(row, slack): (usize, &Slack)| {
        let mut terms = vec![(row, T::one())];
        terms.extend(slack.terms.iter().map(|(unknown, factor)| (size + unknown, convert(&-factor))));
        terms.extend(slack.is_covered.then(|| (2 * size, -T::one())));
        Equation { terms, constant: convert(&slack.constant) }
    };
    Equations { rows: slacks.iter().enumerate().map(equation).collect() }
}

/// The unknowns that are basic at the end of Lemke's path.
fn follow_path<T: Scalar>(
    mut system: Equations<T>,
    most_steps: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let size = system.rows.len();
    if system.rows.iter().all(|equation| !equation.constant.is_negative()) {
        return Ok(Some(Vec::new()));
    }
    let artificial = 2 * size;
    let mut basis: Vec<usize> = (0..size).collect();
    let mut entering = artificial;
    for step in 0..most_steps {
        budget.report("pivots", step as u64, None);
        let Some(row) = leaving_row(&system, entering, entering == artificial) else { break };
        system.pivot(row, entering, budget)?;
        let leaving = std::mem::replace(&mut basis[row], entering);
        if leaving == artificial {
            return Ok(Some(basis.into_iter().filter_map(|variable| variable.checked_sub(size)).collect()));
        }
        entering = (leaving + size) % artificial;
    }
    Ok(None)
}

/// The lexicographic ratio test. The artificial variable enters where a slack is most negative.
fn leaving_row<T: Scalar>(system: &Equations<T>, entering: usize, is_first: bool) -> Option<usize> {
    let candidates = system.rows.iter().enumerate().filter_map(|(row, equation)| {
        let factor = equation.factor(entering).filter(|factor| is_first || factor.is_safe_pivot())?.abs();
        Some((row, equation.constant.clone() / factor.clone(), factor))
    });
    let order = |a: &T, b: &T| a.partial_cmp(b).unwrap_or(Ordering::Equal);
    let least = candidates.min_by(|(a, a_ratio, a_factor), (b, b_ratio, b_factor)| {
        order(a_ratio, b_ratio).then_with(|| {
            // The slacks' columns hold the inverse of the basis, and no two of its rows are alike.
            let scaled = |row: usize, slack, by: &T| {
                system.rows[row].factor(slack).map_or(T::zero(), |x| x.clone() * by.clone())
            };
            let variables = |row: usize| system.rows[row].terms.iter().map(|term| term.0);
            let mut orders = itertools::merge(variables(*a), variables(*b))
                .map(|slack| order(&scaled(*a, slack, b_factor), &scaled(*b, slack, a_factor)));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        })
    });
    least.map(|(row, ..)| row)
}

/// The point at which these unknowns' slacks and all other unknowns are 0, if that solves the problem.
fn point_on(support: &[usize], slacks: &[Slack], budget: &Budget) -> Result<Option<Vec<Rational>>, Stop> {
    let mut is_basic = vec![false; slacks.len()];
    support.iter().for_each(|&unknown| is_basic[unknown] = true);
    let equation = |&row: &usize| Equation {
        terms: slacks[row].terms.iter().filter(|term| is_basic[term.0]).cloned().collect(),
        constant: -&slacks[row].constant,
    };
    let system = Equations { rows: support.iter().map(equation).collect() };
    let Some(point) = system.solve(slacks.len(), budget)? else { return Ok(None) };
    for (slack, own) in slacks.iter().zip(&point) {
        budget.spend(40 * slack.terms.len() as u64)?;
        let terms = slack.terms.iter().filter(|term| !point[term.0].is_zero());
        let value = terms.fold(slack.constant.clone(), |sum, (unknown, factor)| sum + factor * &point[*unknown]);
        if own.is_negative() || value.is_negative() || !own.is_zero() && !value.is_zero() {
            return Ok(None);
        }
    }
    Ok(Some(point))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A matrix of positive entries always has a solution, and entries this small are full of ties.
    #[test]
    fn both_paths_solve_degenerate_problems() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in (1..=8).cycle().take(200) {
            let slack = |_| Slack {
                constant: num::integer(random.i8(-2..2)),
                terms: (0..size).map(|unknown| (unknown, num::integer(random.i8(1..3)))).collect(),
                is_covered: true,
            };
            let slacks: Vec<Slack> = (0..size).map(slack).collect();
            for solver in [complementary_point, exact_point] {
                let point = solver(&slacks, &Budget::default()).unwrap().unwrap();
                for (slack, own) in slacks.iter().zip(&point) {
                    let value = &slack.constant + slack.terms.iter().map(|(k, x)| x * &point[*k]).sum::<Rational>();
                    assert!(value.min(own.clone()).is_zero(), "{slacks:?}");
                }
            }
        }
    }
}

//! Sparse linear complementarity problems, by Lemke's method.
//!
//! Floats follow the path first, and the basis at its end is solved and checked exactly. Only if that fails is the
//! path followed in rationals.

use std::cmp::Ordering;

use num_traits::{One, Signed, Zero};

use super::equations::{Scalar, Terms, factor, subtract};
use super::factors::Factors;
use super::revised::guess_support;
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::Rational;

/// The most coefficients that the exact path may fill up with.
const MAX_TERMS: usize = 1 << 23;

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
        if let Some(support) = guess_support(slacks, nudge, budget)?
            && let Some(point) = point_on(&support, slacks, budget)?
        {
            return Ok(Some(point));
        }
    }
    exact_point(slacks, budget)
}

fn exact_point(slacks: &[Slack], budget: &Budget) -> Result<Option<Vec<Rational>>, Stop> {
    follow_path(slacks, budget)?.map_or(Ok(None), |support| point_on(&support, slacks, budget))
}

/// The terms add up to the constant.
#[derive(Default)]
struct Equation {
    terms: Terms<Rational>,
    constant: Rational,
}

/// The unknowns that are basic at the end of Lemke's path.
///
/// With n slacks, variables 0..n are the slacks, n..2n the unknowns, and 2n is the artificial one.
fn follow_path(slacks: &[Slack], budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    if slacks.iter().all(|slack| !slack.constant.is_negative()) {
        return Ok(Some(Vec::new()));
    }
    let size = slacks.len();
    let artificial = 2 * size;
    let equation = |(row, slack): (usize, &Slack)| {
        let mut terms = vec![(row, Rational::one())];
        terms.extend(slack.terms.iter().map(|(unknown, factor)| (size + unknown, -factor)));
        terms.extend(slack.is_covered.then(|| (artificial, -Rational::one())));
        Equation { terms, constant: slack.constant.clone() }
    };
    let mut rows: Vec<_> = slacks.iter().enumerate().map(equation).collect();
    let mut basis: Vec<usize> = (0..size).collect();
    let mut entering = artificial;
    for step in 0.. {
        budget.report("pivots", step, None);
        let Some((row, divisor)) = leaving_row(&rows, entering, entering == artificial) else { break };
        pivot(&mut rows, row, entering, &divisor, budget)?;
        let leaving = std::mem::replace(&mut basis[row], entering);
        if leaving == artificial {
            return Ok(Some(basis.into_iter().filter_map(|variable| variable.checked_sub(size)).collect()));
        }
        entering = (leaving + size) % artificial;
    }
    Ok(None)
}

/// Solves a row for a variable, whose factor there is `divisor`, and removes that from the other rows.
fn pivot(rows: &mut [Equation], row: usize, variable: usize, divisor: &Rational, budget: &Budget) -> Result<(), Stop> {
    let mut pivot = std::mem::take(&mut rows[row]);
    pivot.terms.iter_mut().for_each(|term| term.1 /= divisor);
    pivot.constant /= divisor;
    let mut spare = Vec::new();
    let mut held = 0;
    budget.spend(2 * rows.len() as u64)?;
    for equation in &mut *rows {
        if let Some(multiple) = factor(&equation.terms, variable).cloned() {
            budget.spend((equation.terms.len() as u64 + multiple.cost() * pivot.terms.len() as u64) / 2)?;
            subtract(&mut equation.terms, &multiple, &pivot.terms, &mut spare, |_, _| {});
            equation.constant.remove_product(&multiple, &pivot.constant);
        }
        held += equation.terms.capacity();
        if held > MAX_TERMS {
            return Err(Stop::Quota);
        }
    }
    rows[row] = pivot;
    Ok(())
}

/// The lexicographic ratio test: a row, and the entering variable's factor there. The artificial variable enters
/// where a slack is most negative.
fn leaving_row(rows: &[Equation], entering: usize, is_first: bool) -> Option<(usize, Rational)> {
    let candidates = rows.iter().enumerate().filter_map(|(row, equation)| {
        let factor = factor(&equation.terms, entering).filter(|factor| is_first || factor.is_positive())?;
        Some((row, &equation.constant / factor.abs(), factor))
    });
    let least = candidates.min_by(|(a, a_ratio, a_factor), (b, b_ratio, b_factor)| {
        a_ratio.cmp(b_ratio).then_with(|| {
            // The slacks' columns hold the inverse of the basis, and no two of its rows are alike.
            let scaled = |row: usize, slack, by: &Rational| {
                factor(&rows[row].terms, slack).map_or(Rational::zero(), |x| x * by.abs())
            };
            let variables = |row: usize| rows[row].terms.iter().map(|term| term.0);
            let mut orders = itertools::merge(variables(*a), variables(*b))
                .map(|slack| scaled(*a, slack, b_factor).cmp(&scaled(*b, slack, a_factor)));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        })
    });
    least.map(|(row, _, factor)| (row, factor.clone()))
}

/// The point at which these unknowns' slacks and all other unknowns are 0, if that solves the problem.
fn point_on(support: &[usize], slacks: &[Slack], budget: &Budget) -> Result<Option<Vec<Rational>>, Stop> {
    let mut places = vec![None; slacks.len()];
    support.iter().for_each(|&unknown| places[unknown] = Some(0));
    places.iter_mut().flatten().zip(0..).for_each(|(place, number)| *place = number);
    let terms = |&row: &usize| {
        slacks[row].terms.iter().filter_map(|(unknown, x)| Some((places[*unknown]?, x.clone()))).collect()
    };
    let Some(factors) = Factors::of(support.iter().map(terms).collect(), &mut Meter::new(budget))? else {
        return Ok(None);
    };
    budget.spend(factors.cost)?;
    let basic = factors.solve(support.iter().map(|&row| -&slacks[row].constant).collect());
    let point: Vec<_> =
        places.iter().map(|place| place.map_or(Rational::zero(), |k: usize| basic[k].clone())).collect();
    for (slack, own) in slacks.iter().zip(&point) {
        budget.spend(40 * slack.terms.len() as u64)?;
        let mut shortfall = -&slack.constant;
        let terms = slack.terms.iter().filter(|term| !point[term.0].is_zero());
        terms.for_each(|(unknown, factor)| shortfall.remove_product(factor, &point[*unknown]));
        if own.is_negative() || shortfall.is_positive() || !own.is_zero() && !shortfall.is_zero() {
            return Ok(None);
        }
    }
    Ok(Some(point))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::num;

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

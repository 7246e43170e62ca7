//! Every extreme equilibrium: narrow the game by theory, then search what is left.

use nalgebra::DMatrix;

use super::search::Marks;
use super::tree::Tree;
use super::{Equilibria, own_payoffs, ties, zero_sum};
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::{Int, Rational};
use crate::strategic::finite::engine::dominance::{OwnPayoffs, undominated};

/// All extreme equilibria, or those found before the budget ran out.
pub fn extreme_equilibria(a: &DMatrix<Rational>, b: &DMatrix<Rational>, budget: &Budget) -> Equilibria {
    enumerate(a, b, budget).unwrap_or_else(|stop| Equilibria { stopped: Some(stop), ..Equilibria::default() })
}

fn enumerate(a: &DMatrix<Rational>, b: &DMatrix<Rational>, budget: &Budget) -> Result<Equilibria, Stop> {
    budget.spend(20 * a.len() as u64)?;
    budget.report("", 0, None);
    let payoffs = own_payoffs(a, b);
    if let Some(matrix) = zero_sum::equivalent(&payoffs) {
        let marks = interchangeable(&payoffs, &matrix, budget)?;
        let everything = [Vec::from_iter(0..a.nrows()), Vec::from_iter(0..a.ncols())];
        return Ok(Tree::new(&payoffs, &everything, budget).search_exactly(marks));
    }
    // Weak dominance would lose equilibria.
    let survivors = undominated(&payoffs, budget)?;
    let tree = Tree::new(&payoffs, &survivors, budget);
    let unplayed = ties::unplayed(&payoffs, &survivors, &mut Meter::new(budget))?;
    let is_full_of_ties = 4 * unplayed.iter().map(Vec::len).sum::<usize>() >= survivors.iter().map(Vec::len).sum();
    if !is_full_of_ties && !tree.has_small_payoffs() {
        return Ok(tree.search_steered());
    }
    let mut marks = tree.root();
    for (player, actions) in unplayed.iter().enumerate() {
        actions.iter().for_each(|&action| marks.decide(player, action, player));
    }
    Ok(tree.search_exactly(marks))
}

/// In a zero-sum game any two equilibria can swap strategies. So in all of them, an action that one equilibrium plays
/// is a best response, and an action that is no best response in it is not played.
fn interchangeable(payoffs: &[OwnPayoffs; 2], zero_sum: &DMatrix<Int>, budget: &Budget) -> Result<Marks, Stop> {
    let meter = &mut Meter::new(budget);
    let optimal = zero_sum::optimal_weights(zero_sum, meter)?;
    let mut marks = Marks::new([zero_sum.nrows(), zero_sum.ncols()]);
    for (player, own) in payoffs.iter().enumerate() {
        let (mine, theirs) = (&optimal[player], &optimal[1 - player]);
        let best = theirs.concedes(own, mine.first_action());
        mine.0.iter().for_each(|&(action, _)| marks.decide(player, action, 1 - player));
        for action in 0..own.matrix.nrows() {
            meter.spend(10 * theirs.0.len() as u64)?;
            if theirs.concedes(own, action) < best {
                marks.decide(player, action, player);
            }
        }
    }
    Ok(marks)
}

//! One equilibrium by the Lemke-Howson algorithm.
//!
//! A path starts by giving weight to one action and ends at an equilibrium. The paths of different actions differ
//! enormously in length, so floats try them all with a doubling cap. If floats cannot find an end that proves exact,
//! one path is followed in integers under the lexicographic rule, which always ends.

use super::basis::Polytope;
use super::strategy::Weights;
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::polytope::Place;
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// Ends of float paths that may fail the exact check before floats are given up.
const FALSE_ENDS: usize = 8;

pub fn equilibrium(payoffs: &[OwnPayoffs; 2], budget: &Budget) -> Result<[Weights; 2], Stop> {
    let meter = &mut Meter::new(budget);
    let polytopes = polytopes(payoffs);
    match steered(&polytopes, meter)? {
        Some(found) => Ok(found),
        None => exact(&polytopes, (0, 0), meter),
    }
}

/// A player's strategies are bounded by the other player's payoffs.
pub(super) fn polytopes(payoffs: &[OwnPayoffs; 2]) -> [Polytope; 2] {
    [Polytope::new(&payoffs[1].matrix), Polytope::new(&payoffs[0].matrix)]
}

/// Follows the path of a player's action for at most `cap` pivots, and says whether it ended.
/// `enter(player, variable)` brings a variable into that player's basis and returns the one that left.
fn follow(
    polytopes: &[Polytope; 2],
    start: (usize, usize),
    cap: usize,
    mut enter: impl FnMut(usize, usize) -> Result<Option<usize>, Stop>,
) -> Result<bool, Stop> {
    let (mut player, mut entering) = start;
    for _ in 0..cap {
        let Some(left) = enter(player, entering)? else { break };
        // An action's weight in its owner's polytope pairs with its slack in the other.
        let own = polytopes[player].columns();
        let others = polytopes[player].rows();
        let partner = if left < own { left + others } else { left - own };
        if (player, left) == start || (1 - player, partner) == start {
            return Ok(true);
        }
        player = 1 - player;
        entering = partner;
    }
    Ok(false)
}

fn steered(polytopes: &[Polytope; 2], meter: &mut Meter) -> Result<Option<[Weights; 2]>, Stop> {
    let origins = polytopes.each_ref().map(|polytope| polytope.sketch(false));
    let mut sketches = origins.clone();
    let starts: Vec<_> = (0..2).flat_map(|player| (0..polytopes[player].columns()).map(move |a| (player, a))).collect();
    let mut false_ends = 0;
    let caps = std::iter::successors(Some(16), |cap| Some(2 * cap)).take_while(|&cap| cap <= 256 * starts.len());
    for (cap, &start) in caps.flat_map(|cap| starts.iter().map(move |start| (cap, start))) {
        sketches.iter_mut().zip(&origins).for_each(|(sketch, origin)| sketch.copy_from(origin));
        let ended = follow(polytopes, start, cap, |player, variable| {
            let sketch = &mut sketches[player];
            let Some(column) = sketch.column_of(variable) else { return Ok(None) };
            let Some(row) = sketch.leaving(column) else { return Ok(None) };
            let left = sketch.basic()[row];
            sketch.pivot(row, column, meter)?;
            Ok(Some(left))
        })?;
        if !ended {
            continue;
        }
        let [p, q] = [0, 1].map(|player| polytopes[player].basis(sketches[player].basic()));
        if (&p.rows, &p.columns) == (&q.columns, &q.rows)
            && let Some(x) = polytopes[0].vertex(&p, meter)?
            && let Some(y) = polytopes[1].vertex(&q, meter)?
        {
            return Ok(Some([x, y]));
        }
        false_ends += 1;
        if false_ends == FALSE_ENDS {
            break;
        }
    }
    Ok(None)
}

pub(super) fn exact(polytopes: &[Polytope; 2], start: (usize, usize), meter: &mut Meter) -> Result<[Weights; 2], Stop> {
    let mut dictionaries = polytopes.each_ref().map(|polytope| polytope.dictionary(false));
    let slacks = dictionaries.each_ref().map(|dictionary| dictionary.basic().to_vec());
    let ended = follow(polytopes, start, usize::MAX, |player, variable| {
        let dictionary = &mut dictionaries[player];
        let Place::Column(column) = dictionary.place(variable) else { return Ok(None) };
        let Some(row) = dictionary.lexicographic_leaving(column, &slacks[player]) else { return Ok(None) };
        let left = dictionary.basic()[row];
        dictionary.pivot(row, column, meter)?;
        Ok(Some(left))
    })?;
    debug_assert!(ended, "a lexicographic path on bounded polytopes ends");
    Ok([0, 1].map(|player| Weights::at(&dictionaries[player], polytopes[player].columns())))
}

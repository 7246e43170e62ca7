//! What can be read from a player's payoffs without mixing.

use super::NormalForm;
use crate::limits::{Budget, Stop};
use crate::num::{Rational, ratio};
use crate::strategic::finite::engine::dominance::{OwnPayoffs, columns};

/// An action that dominates every other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dominant {
    pub action: usize,
    pub strictly: bool,
}

pub fn dominant_action(own: &OwnPayoffs) -> Option<Dominant> {
    let mut always_best = Vec::from_iter(0..own.matrix.nrows());
    let mut strictly = true;
    for column in own.matrix.column_iter() {
        let top = column.iter().max()?;
        always_best.retain(|&action| column[action] == *top);
        always_best.first()?;
        strictly &= column.iter().filter(|&payoff| payoff == top).count() == 1;
    }
    // Two actions that are always best earn the same, so neither dominates the other.
    (always_best.len() == 1).then(|| Dominant { action: always_best[0], strictly })
}

/// The most that one action can guarantee, and the actions that do.
pub fn pure_maxmin(own: &OwnPayoffs) -> (Rational, Vec<usize>) {
    let worst: Vec<_> = own.matrix.row_iter().map(|row| row.iter().min().cloned().unwrap_or_default()).collect();
    let best = worst.iter().max().cloned().unwrap_or_default();
    let actions = (0..worst.len()).filter(|&action| worst[action] == best).collect();
    (ratio(best, own.scale.clone()), actions)
}

/// The largest sets within `actions` in which every action is a best response, among `actions`, to some profile of
/// the others. A belief in one profile is independent, so within the survivors of strict dominance these actions are
/// rationalizable in every sense.
pub fn best_responses_to_each_other(
    game: &NormalForm,
    actions: &[Vec<usize>],
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    let mut kept = actions.to_vec();
    loop {
        let before = kept.clone();
        for player in game.players() {
            let mut is_best = vec![false; game.shape[player]];
            let columns = columns(&game.shape, &kept, player);
            budget.spend((columns.len() * actions[player].len()) as u64)?;
            for column in columns {
                let payoff = |action: usize| &game.own[player].matrix[(action, column)];
                let top = actions[player].iter().map(|&action| payoff(action)).max();
                actions[player].iter().for_each(|&action| is_best[action] |= Some(payoff(action)) == top);
            }
            kept[player].retain(|&action| is_best[action]);
        }
        if kept == before {
            return Ok(kept);
        }
    }
}

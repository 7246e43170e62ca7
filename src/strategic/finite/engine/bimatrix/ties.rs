//! Actions that ties keep from being dominated, but that no equilibrium plays.
//!
//! Two actions are *partners* until it is shown that no equilibrium plays both. If a rival action does no worse against
//! all of an action's partners, those against which it does better are partners no more. That may settle other rivals,
//! for either player. An action with no partner left is never played, though it still counts as a deviation.

use std::cmp::Ordering;

use crate::limits::Stop;
use crate::linalg::Meter;
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// Marks a rival that has nothing more to show.
const SETTLED: u32 = u32::MAX;

/// Past this many actions, the pairs of them take too much memory.
const MOST_ACTIONS: usize = 2_000;

/// For each player, the places among `actions` of those that are played in no equilibrium.
pub fn unplayed(payoffs: &[OwnPayoffs; 2], actions: &[Vec<usize>], meter: &mut Meter) -> Result<[Vec<usize>; 2], Stop> {
    let sizes = [actions[0].len(), actions[1].len()];
    if sizes.iter().any(|&size| size > MOST_ACTIONS) {
        return Ok(Default::default());
    }
    let pair = |player: usize, own: usize, other: usize| {
        if player == 0 { own * sizes[1] + other } else { other * sizes[1] + own }
    };
    let mut are_partners = vec![true; sizes[0] * sizes[1]];
    // For each action and rival, the first partner against which the rival may do worse. It only ever moves on.
    let mut refuters = sizes.map(|size| vec![0_u32; size * size]);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for player in 0..2 {
            let size = sizes[player];
            let others = sizes[1 - player];
            let payoff =
                |own: usize, other: usize| &payoffs[player].matrix[(actions[player][own], actions[1 - player][other])];
            meter.spend((size * size / 4) as u64)?;
            for (place, refuter) in refuters[player].iter_mut().enumerate().filter(|(_, refuter)| **refuter != SETTLED)
            {
                let (own, rival) = (place / size, place % size);
                let rival_does = |other: usize, order: Ordering, are_partners: &[bool]| {
                    are_partners[pair(player, own, other)] && payoff(rival, other).cmp(payoff(own, other)) == order
                };
                let start = *refuter as usize;
                let next = (start..others).find(|&other| rival_does(other, Ordering::Less, &are_partners));
                meter.spend((next.unwrap_or(2 * others) - start) as u64)?;
                *refuter = next.map_or(SETTLED, |other| other as u32);
                for other in (0..others).take_while(|_| next.is_none()) {
                    if rival_does(other, Ordering::Greater, &are_partners) {
                        are_partners[pair(player, own, other)] = false;
                        has_changed = true;
                    }
                }
            }
        }
    }
    Ok([0, 1].map(|player| {
        let has_partner = |own: usize| (0..sizes[1 - player]).any(|other| are_partners[pair(player, own, other)]);
        (0..sizes[player]).filter(|&own| !has_partner(own)).collect()
    }))
}

//! Pareto-efficient profiles.

use super::NormalForm;
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::Int;

/// The pure profiles, in order, that no other improves for one player without harming another.
pub fn pareto_efficient(game: &NormalForm, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let meter = &mut Meter::new(budget);
    let payoffs = |profile: usize| game.players().map(move |player| game.scaled(player, profile));
    let mut ranked: Vec<(Int, usize)> = Vec::new();
    for profile in 0..game.profiles() {
        meter.spend(20 + 2 * game.shape.len() as u64)?;
        ranked.push((-game.scaled_total(profile), profile));
    }
    ranked.sort_unstable();
    // Only a profile with a larger total can be an improvement, so the totals are taken from the top.
    let mut frontier: Vec<Vec<&Int>> = Vec::new();
    let mut efficient = Vec::new();
    for level in ranked.chunk_by(|a, b| a.0 == b.0) {
        let mut added = Vec::new();
        for &(_, profile) in level {
            let own: Vec<&Int> = payoffs(profile).collect();
            let better = frontier.iter().position(|other| other.iter().zip(&own).all(|(theirs, mine)| theirs >= mine));
            meter.spend((4 + own.len() + better.unwrap_or(frontier.len())) as u64)?;
            match better {
                // A profile that dominates this one is likely to dominate the next too.
                Some(at) => frontier.swap(at, at / 2),
                None => {
                    efficient.push(profile);
                    added.push(own);
                }
            }
        }
        added.sort_unstable();
        added.dedup();
        frontier.append(&mut added);
    }
    efficient.sort_unstable();
    Ok(efficient)
}

//! Dominant actions. An action weakly dominates every other just when it alone is a best response to everything.

use super::Dominant;
use super::arena::{Arena, eliminate, within_set};
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::region::{Case, Region, Space};
use crate::strategic::real::engine::without;

/// For each player, the dominant action by cases of the symbols.
pub fn actions(arena: &Arena) -> Result<Vec<Dominant>> {
    let space = &arena.space;
    let mut found = Vec::new();
    for player in arena.distinct_players() {
        let mut cases = Vec::new();
        for part in &arena.domain {
            cases.extend(dominant(arena, player, part)?);
        }
        let cases = space.merge_formulas(cases)?;
        let write = |case: &Case<RatFn>| (space.within(&case.region).formula(&case.value), space.clauses(&case.region));
        found.push(cases.iter().map(write).collect::<Vec<_>>());
    }
    Ok(arena.players().map(|player| found[arena.stand_in(player)].clone()).collect())
}

fn dominant(arena: &Arena, player: usize, region: &Region) -> Result<Vec<Case<RatFn>>> {
    let space = &arena.space;
    let var = arena.game.action(player);
    let sets = arena.whole_sets();
    let others = arena.boxes(region, &sets, player)?.remove(0);
    let mut always_best = within_set(std::slice::from_ref(region), &sets[player], var);
    for case in arena.responses(player, &sets[player][0], &others)? {
        let met: Vec<Region> = always_best.iter().map(|candidates| candidates.intersect(&case.region)).collect();
        let beaten = without(space, &met, &within_set(&[Region::default()], case.value.set(), var))?;
        let beaten = eliminate(space, beaten, &arena.others(player))?;
        always_best = space.simplify(without(space, &always_best, &beaten)?)?;
    }
    let mut cases = Vec::new();
    for Case { region, value } in arena.as_sets(region, &[(var, always_best)])? {
        let [only] = &value[0][..] else { continue };
        let (Some(low), Some(high)) = (&only.low, &only.high) else { continue };
        // Merging may have let an interval stand for a point, where its ends meet.
        let meet = region.intersect(&Space::agreement([(&low.value, &high.value)]));
        cases.extend(space.tidy(&meet)?.into_iter().map(|region| Case { region, value: low.value.clone() }));
    }
    Ok(cases)
}

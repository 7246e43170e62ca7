//! The positions that play can reach.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::game::{Part, Position, coordinates, pieces};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::sort::Sort;

/// `where` is tried on the heaps up to this one, to see where the game begins and ends.
const PROBED: usize = 2000;

/// Up to `most` positions of a part, nearest to the start first, and whether there are more.
pub fn reachable(part: &Part, most: usize, budget: &Budget) -> Result<(Vec<Position>, bool)> {
    let mut seen = FxHashSet::default();
    let mut found: Vec<Position> = part.start.iter().filter(|&start| seen.insert(start.clone())).cloned().collect();
    let mut expanded = 0;
    while expanded < found.len() && found.len() <= most {
        for option in part.rules.moves(&found[expanded], budget)? {
            budget.spend(20)?;
            found.extend(pieces(&option).iter().filter(|&piece| seen.insert(piece.clone())).cloned());
            if found.len() > most {
                break;
            }
        }
        expanded += 1;
    }
    let more = found.len() > most;
    found.truncate(most);
    Ok((found, more))
}

/// All the vertices of a graph that is given in full, and otherwise the [`reachable`] positions.
pub fn listable(part: &Part, most: usize, budget: &Budget) -> Result<(Vec<Position>, bool)> {
    match part.rules.graph() {
        Some(graph) => Ok((graph.vertices().to_vec(), false)),
        None => reachable(part, most, budget),
    }
}

/// The heaps for which one-heap rules are meant. Without `where`, custom rules that count up end at the last heap that play reaches,
/// and those that guard only the heaps that play reaches begin where no move goes below 0.
pub fn meant_heaps(part: &Part, budget: &Budget) -> RangeInclusive<usize> {
    let glance = budget.with_quota(Budget::SECOND / 50);
    let admits = |heap: usize| part.rules.admits(&Value::Int(heap as i64), &glance);
    if admits(0).is_some() {
        let first = (0..=PROBED).find(|&heap| admits(heap) == Some(true)).unwrap_or(0);
        let last = (first..=PROBED).rfind(|&heap| admits(heap) == Some(true)).filter(|&last| last < PROBED / 2);
        return first..=last.filter(|_| glance.stopped().is_none()).unwrap_or(usize::MAX);
    }
    let heap = |position: &Position| usize::try_from(position.to_int()?).ok();
    let narrowed = || {
        let (positions, _) = reachable(part, 20_000, &glance).ok().filter(|(_, more)| !more)?;
        let heaps: Vec<usize> = positions.iter().map(heap).collect::<Option<_>>()?;
        let least = *heaps.iter().min()?;
        let most = *heaps.iter().max()?;
        let falls_off = |&from: &usize| {
            let from = Value::Int(from as i64);
            let is_off = |option: Value| pieces(&option).iter().any(|piece| heap(piece).is_none());
            part.rules.moves(&from, &glance).is_ok_and(|mut moves| moves.any(is_off))
        };
        let first = (0..least.min(100)).rfind(falls_off).map_or(0, |last| last + 1);
        let counts_up = most > part.largest_count() && least >= part.start.iter().filter_map(heap).min()?;
        Some(first..=if counts_up { most } else { usize::MAX })
    };
    part.rules.is_user_defined().then(narrowed).flatten().unwrap_or(0..=usize::MAX)
}

/// Where a sequence of heaps starts: at 0, unless `where` rules that out.
pub fn first_heap(part: &Part, budget: &Budget) -> usize {
    if part.rules.admits(&Value::Int(0), budget) == Some(false) { *meant_heaps(part, budget).start() } else { 0 }
}

/// For user-defined rules on counts, the least of each coordinate that play reaches. Below that, the rules were
/// probably never meant to apply. Empty for other rules.
pub fn least_counts(part: &Part, budget: &Budget) -> Vec<usize> {
    let Some(dimension) = part.dimension().filter(|_| part.rules.is_user_defined()) else { return Vec::new() };
    let glance = || budget.with_quota(Budget::SECOND / 10);
    let positions = match reachable(part, 20_000, &glance()) {
        Ok((positions, false)) => positions,
        // Play reaches too much to walk through, so take whatever a move from a small position leads to.
        _ => {
            let glance = glance();
            let side =
                (1..).take_while(|side: &i64| side.checked_pow(dimension as u32).is_some_and(|count| count <= 400));
            let counts = (0..side.last().unwrap_or(1)).map(Value::Int);
            let small = std::iter::repeat_n(counts, dimension).multi_cartesian_product();
            let small = small.map(|counts| if dimension == 1 { counts[0].clone() } else { Value::List(counts.into()) });
            let options = small.flat_map(|from| part.rules.moves(&from, &glance).into_iter().flatten());
            options.flat_map(|option| pieces(&option).to_vec()).chain(part.start.iter().cloned()).collect()
        }
    };
    let least = |index: usize| {
        let counts = positions.iter().filter_map(|it| coordinates(part.rules.state_names(), it).get(index)?.to_int());
        counts.min().and_then(|least| u32::try_from(least).ok()).unwrap_or(0) as usize
    };
    (0..dimension).map(least).collect()
}

/// A graph's vertices in the order of its table: by number, or if they have names, as the file has them.
pub fn in_table_order(mut positions: Vec<Position>) -> Vec<Position> {
    if !positions.iter().any(|position| matches!(position, Value::Label(_))) {
        positions.order();
    }
    positions
}

//! The positions that play can reach.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::combinatorial::impartial::engine::{Part, Position, pieces};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::sort::Sort;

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

/// The heaps for which one-heap rules are meant. Custom rules that count up end at the last heap that play reaches,
/// and those that guard only the heaps that play reaches begin where no move goes below 0.
pub fn meant_heaps(part: &Part, budget: &Budget) -> RangeInclusive<usize> {
    let glance = budget.with_quota(Budget::SECOND / 50);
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

/// A graph's vertices in the order of its table: by number, or if they have names, as the file has them.
pub fn in_table_order(mut positions: Vec<Position>) -> Vec<Position> {
    if !positions.iter().any(|position| matches!(position, Value::Label(_))) {
        positions.order();
    }
    positions
}

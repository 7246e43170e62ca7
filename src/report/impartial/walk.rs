//! The positions that play can reach.

use rustc_hash::FxHashSet;

use crate::diagnostic::Result;
use crate::impartial::{Part, Position, pieces};
use crate::limits::Budget;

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

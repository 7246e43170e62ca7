//! Equilibria that depend on symbols, gathered so that a reader sees the few things that can happen.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{MOST_SHOWN, Solution};
use crate::diagnostic::Result;
use crate::extensive::engine::amount;
use crate::extensive::engine::induction::Induction;
use crate::extensive::engine::pieces::{Piece, is_borderline, restricted};
use crate::extensive::engine::ranking::Ranking;
use crate::formula::Value;
use crate::limits::Budget;
use crate::region::{Case, Region, Space};
use crate::sort::Sort;

/// The most outcomes for any one value of the symbols.
const MOST_OUTCOMES: u32 = 1_000;

/// An outcome that some pure subgame-perfect equilibrium has on a region.
#[derive(Debug, Clone)]
pub struct Ending {
    pub leaves: Vec<usize>,
    pub payoffs: Vec<Value>,
    pub region: Region,
}

/// The same payoffs in few cases.
fn merged(space: &Space, cases: Vec<Case<Vec<Value>>>) -> Result<Vec<Case<Vec<Value>>>> {
    let agreement = |a: &Vec<Value>, b: &Vec<Value>| {
        let [a, b] = [a, b].map(|payoffs| payoffs.iter().map(amount::ratfn).collect::<Vec<_>>());
        Some(Space::agreement(a.iter().zip(&b)))
    };
    let tidy = |case: Case<Vec<Value>>| Case { value: restricted(space, &case.value, &case.region), ..case };
    Ok(space.merge(cases, agreement)?.into_iter().map(tidy).collect())
}

impl Solution {
    /// Every outcome, unless there are too many. No equilibrium is listed for this.
    pub(super) fn find_endings(&self, budget: &Budget) -> Result<Option<Vec<Ending>>> {
        let unknowns = self.unknowns.with_budget(budget);
        let outcomes = |induction: &Induction| {
            let mut ranking = Ranking::new(induction);
            (0..=MOST_OUTCOMES).map_while(|rank| ranking.outcome(rank, false).transpose()).collect::<Result<Vec<_>>>()
        };
        let mut by_leaves: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for tree in &self.game.cases {
            for Case { region, value: outcomes } in Induction::by_cases(tree, &unknowns, &outcomes)? {
                if outcomes.len() > MOST_OUTCOMES as usize {
                    return Ok(None);
                }
                for outcome in outcomes {
                    by_leaves
                        .entry(outcome.leaves)
                        .or_default()
                        .push(Case { region: region.clone(), value: outcome.payoffs });
                }
            }
        }
        let mut endings = Vec::new();
        for (leaves, cases) in by_leaves {
            let cases = merged(&unknowns.space, cases)?.into_iter();
            endings.extend(cases.map(|case| Ending {
                leaves: leaves.clone(),
                payoffs: case.value,
                region: case.region,
            }));
        }
        endings.order_by_key(|ending| is_borderline(&unknowns.space, &ending.region));
        Ok(Some(endings))
    }

    /// Puts the borderline pieces from `start` on last. Where not all can be shown, each outcome gets its turn.
    pub(super) fn arrange_pieces(&mut self, start: usize, budget: &Budget) -> Result<()> {
        let space = self.unknowns.space.with_budget(budget);
        let is_split = self.game.cases.len() > 1 || self.tree().roots.is_some();
        if is_split && self.game.typed.is_empty() && self.signalling.is_none() {
            let joined = self.joined_across_cases(&self.pieces[start..], &space)?;
            self.pieces.splice(start.., joined);
        }
        let pieces = &mut self.pieces[start..];
        let is_crowded = pieces.len() > MOST_SHOWN;
        let mut seen: FxHashMap<_, usize> = FxHashMap::default();
        pieces.order_by_key(|piece| {
            let is_borderline = is_borderline(&space, &piece.region);
            let leaves: Vec<_> = piece.profile.leaves(&self.game.tree, 0).into_iter().map(|(leaf, _)| leaf).collect();
            let turn = seen.entry((is_borderline, leaves)).or_default();
            *turn += usize::from(is_crowded);
            (is_borderline, *turn)
        });
        Ok(())
    }

    /// Joins the pieces of a profile that different cases of the payoffs have cut apart.
    fn joined_across_cases(&self, pieces: &[Piece], space: &Space) -> Result<Vec<Piece>> {
        let mut by_profile: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for piece in pieces {
            let case = Case { region: piece.region.clone(), value: piece.payoffs.clone() };
            by_profile.entry((&piece.profile, &piece.beliefs)).or_default().push(case);
        }
        let mut joined = Vec::new();
        for piece in pieces {
            let Some(cases) = by_profile.remove(&(&piece.profile, &piece.beliefs)) else { continue };
            for Case { region, value: payoffs } in merged(space, cases)? {
                let mut meeting = Vec::new();
                for (case, tree) in self.game.cases.iter().enumerate() {
                    meeting.extend((!space.is_empty(&region.intersect(&tree.case))?).then_some(case));
                }
                joined.push(Piece { payoffs, region, case: meeting.first().copied().unwrap_or(0), ..piece.clone() });
            }
        }
        Ok(joined)
    }
}

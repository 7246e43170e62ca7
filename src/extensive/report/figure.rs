//! What a picture of a tree shows.

use rustc_hash::FxHashMap;

use super::{MOST_SHOWN, QUICK, Solution, default_concept};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::extensive::Extensive;
use crate::extensive::engine::Role;
use crate::kind::{Concept, Search};
use crate::limits::Budget;
use crate::region::Region;

const MOST_LEAVES: usize = 256;

/// A tree to draw, with an equilibrium if one is quickly found.
pub struct Figure {
    pub solution: Solution,
    /// The piece to show in bold.
    pub piece: Option<usize>,
    /// The formulas at each leaf.
    pub payoffs: FxHashMap<usize, Vec<String>>,
}

pub fn figure(game: &Extensive, budget: &Budget) -> Result<Figure> {
    let tree = &*game.tree;
    let leaves = || (0..tree.node_count()).filter(|&node| tree.is_leaf(node));
    if tree.node_count() > 4 * MOST_LEAVES || leaves().count() > MOST_LEAVES {
        return Err(Error::limit(format!("a picture has room for at most {MOST_LEAVES} leaves")));
    }
    let concept = if tree.forgetful_set().is_some() { Concept::SubgamePerfect } else { default_concept(tree, budget)? };
    let quick = budget.with_quota(3 * QUICK);
    let mut solution = Solution::of(game, concept, Search::Pure, &quick)?;
    if solution.pieces.is_empty() {
        solution = Solution::of(game, concept, Search::Auto, &budget.with_quota(3 * QUICK))?;
    }
    budget.spend(0)?;
    // With symbols, only an equilibrium that is one for all their values is shown.
    let unknowns = solution.unknowns.with_budget(budget);
    let mut piece = None;
    for (place, candidate) in solution.pieces.iter().enumerate().take(MOST_SHOWN) {
        match unknowns.uncovered(&Region::default(), std::slice::from_ref(&candidate.region)) {
            Ok(None) => piece = piece.or(Some(place)),
            Err(error) if error.kind() != ErrorKind::Unsupported => return Err(error),
            _ => {}
        }
    }
    let formulas = |leaf: usize| {
        let own = |case: usize| if let Role::Leaf(payoffs) = game.cases[case].role(leaf) { payoffs } else { &[] };
        let players = 0..tree.players.len();
        let formulas = players.map(|player| unknowns.piecewise(&game.cases, &|case| &own(case)[player]));
        Ok((leaf, formulas.collect::<Result<_>>()?))
    };
    Ok(Figure { payoffs: leaves().map(formulas).collect::<Result<_>>()?, solution, piece })
}

//! Dominance and its iteration, by cases of the symbols.

use super::{Model, profiles};
use crate::algebra::Relation;
use crate::diagnostic::{Error, Result};
use crate::region::{Case, Path, Region};
use crate::sort::Sort;
use crate::strategic::finite::engine::dominance::Dominance;

/// What happens in one case of the symbols.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Elimination {
    pub survivors: Vec<Vec<usize>>,
    /// By round, and then by player.
    pub removals: Vec<Removal>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Removal {
    /// From 1.
    pub round: usize,
    pub player: usize,
    pub action: usize,
    pub by: usize,
}

impl Model<'_> {
    /// Where the player's gain from `action` over `other` stands in `relation` to zero, whatever the rest play.
    pub fn always(&self, player: usize, [action, other]: [usize; 2], relation: Relation) -> Result<Vec<Region>> {
        let parts = self.select(|path| {
            for profile in self.situations(player) {
                let gain = self.payoff_from(path, player, action, &profile)?
                    - self.payoff_from(path, player, other, &profile)?;
                if !path.holds(&gain, relation)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        Ok(self.space.simplify(parts)?)
    }

    /// Disjoint cases, the largest first. Only single actions dominate, so `Strict` fails where a mixture might.
    pub fn eliminations(&self, kind: Dominance) -> Result<Vec<Case<Elimination>>> {
        self.game.profile_count(self.budget())?;
        let mut cases = self.explore(|path| eliminate(self, path, kind))?;
        cases.order_by_key(|case| case.region.equalities().count());
        Ok(cases)
    }
}

fn eliminate(model: &Model, path: &mut Path, kind: Dominance) -> Result<Elimination> {
    let mut survivors: Vec<Vec<usize>> = model.shape.iter().map(|&size| (0..size).collect()).collect();
    let mut removals: Vec<Removal> = Vec::new();
    for round in 1.. {
        let earlier = removals.len();
        for (player, own) in survivors.iter().enumerate() {
            let situations = situations(&survivors, player);
            for &action in own {
                for &by in own.iter().filter(|&&by| by != action) {
                    if dominates(model, path, kind, (player, by, action), &situations)? {
                        removals.push(Removal { round, player, action, by });
                        break;
                    }
                }
            }
        }
        if removals.len() == earlier {
            break;
        }
        removals[earlier..].iter().for_each(|gone| survivors[gone.player].retain(|&action| action != gone.action));
    }
    if kind == Dominance::Strict && !is_proof_against_mixtures(model, path, &survivors)? {
        return Err(Error::unsupported(
            "a mixture may dominate here, and testing that needs a number for every symbol",
        ));
    }
    Ok(Elimination { survivors, removals })
}

fn dominates(
    model: &Model,
    path: &mut Path,
    kind: Dominance,
    (player, by, action): (usize, usize, usize),
    situations: &[Vec<usize>],
) -> Result<bool> {
    // Asking no more than is needed keeps the cases few.
    let least = if kind == Dominance::Weak { Relation::Ge } else { Relation::Gt };
    for profile in situations {
        if !leads(model, path, (player, by, action), profile, least)? {
            return Ok(false);
        }
    }
    for profile in situations {
        if leads(model, path, (player, by, action), profile, Relation::Gt)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A mixture needs two other actions, and never dominates a best response.
fn is_proof_against_mixtures(model: &Model, path: &mut Path, survivors: &[Vec<usize>]) -> Result<bool> {
    for (player, own) in survivors.iter().enumerate().filter(|(_, own)| own.len() > 2) {
        let situations = situations(survivors, player);
        'actions: for &action in own {
            for profile in &situations {
                let mut is_best = true;
                for &rival in own {
                    is_best = is_best && leads(model, path, (player, action, rival), profile, Relation::Ge)?;
                }
                if is_best {
                    continue 'actions;
                }
            }
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the player's first action pays more (`Gt`) or no less (`Ge`) than the second, while the others keep to `profile`.
fn leads(
    model: &Model,
    path: &mut Path,
    (player, first, second): (usize, usize, usize),
    profile: &[usize],
    relation: Relation,
) -> Result<bool> {
    let first = model.payoff_from(path, player, first, profile)?;
    let second = model.payoff_from(path, player, second, profile)?;
    let failure = if relation.is_strict() { Relation::Le } else { Relation::Lt };
    Ok(!path.holds(&(first - second), failure)?)
}

/// The profiles of the others' surviving actions.
fn situations(survivors: &[Vec<usize>], player: usize) -> Vec<Vec<usize>> {
    let mut sizes: Vec<usize> = survivors.iter().map(Vec::len).collect();
    sizes[player] = 1;
    profiles(sizes, None).map(|places| survivors.iter().zip(places).map(|(own, place)| own[place]).collect()).collect()
}

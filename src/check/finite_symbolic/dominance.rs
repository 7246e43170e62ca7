//! Claims about iterated dominance.

use std::cmp::Ordering;

use super::SymbolicJudge;
use super::witness::TRY_VALUES;
use crate::check::Finding;
use crate::check::continuous::with_symbols;
use crate::diagnostic::{Error, Result};
use crate::finite::dominance::Dominance;
use crate::finite::next_profile;
use crate::finite::symbolic::Model;
use crate::limits::Budget;
use crate::load::toml::Item;
use crate::region::{Case, Path};

/// The work allowed for one kind of elimination.
const QUOTA: u64 = 20 * Budget::SECOND;

/// What happens in one case of the symbols.
pub struct Elimination {
    pub survivors: Vec<Vec<usize>>,
    removals: Vec<Removal>,
}

struct Removal {
    round: usize,
    player: usize,
    action: usize,
    by: usize,
}

impl SymbolicJudge<'_> {
    pub(super) fn eliminations(&self, kind: Dominance) -> Result<&Vec<Case<Elimination>>> {
        super::once(&self.eliminations[kind as usize], || {
            self.game.profile_count(&self.budget)?;
            let model = self.model()?.fork(&self.budget.with_quota(QUOTA));
            let mut cases = model.explore(|path| eliminate(&model, path, kind))?;
            cases.sort_by_key(|case| case.region.equalities().count());
            Ok(cases)
        })
    }

    pub(super) fn survivors(&self, item: &Item, kind: Dominance, budget: &Budget) -> Result<Finding> {
        let claimed = match self.labels.survivors_named(item, budget)? {
            Ok(claimed) => claimed,
            Err(finding) => return Ok(finding),
        };
        let cases = self.eliminations(kind)?;
        let reader = self.reader(budget)?;
        let at = |case: &Case<Elimination>, rest: String| {
            reader.sample(&case.region).map(|point| with_symbols(reader.space(), &point, &rest))
        };
        for case in cases {
            let is_claimed = |removal: &&Removal| claimed[removal.player].contains(&removal.action);
            if let Some(&Removal { round, player, action, by }) = case.value.removals.iter().find(is_claimed) {
                let (name, [action, by]) =
                    (&self.game.players[player].name, [action, by].map(|action| reader.label(player, action)));
                let reason = at(case, format!("{name} removes {action} in round {round}, as {by} dominates it."))?;
                return Ok(Finding::wrong(reason, format!("{name} can remove another action. {TRY_VALUES}")));
            }
        }
        for case in cases {
            for (player, survivors) in case.value.survivors.iter().enumerate() {
                if let Some(&action) = survivors.iter().find(|action| !claimed[player].contains(action)) {
                    let (name, label) = (&self.game.players[player].name, reader.label(player, action));
                    let reason = at(case, format!("{name} also keeps {label}, which nothing that remains dominates."))?;
                    let hint = format!("You removed an action of {name} that is not always dominated. {TRY_VALUES}");
                    return Ok(Finding::incomplete(reason, hint));
                }
            }
        }
        Ok(Finding::correct("Exactly these survive, for all allowed values of the symbols."))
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
    let mut is_ever_better = false;
    for profile in situations {
        match compare(model, path, (player, by, action), profile)? {
            Ordering::Greater => is_ever_better = true,
            Ordering::Equal if kind == Dominance::Weak => {}
            _ => return Ok(false),
        }
    }
    Ok(is_ever_better)
}

/// A mixture needs two other actions, and never dominates a best response.
fn is_proof_against_mixtures(model: &Model, path: &mut Path, survivors: &[Vec<usize>]) -> Result<bool> {
    for (player, own) in survivors.iter().enumerate().filter(|(_, own)| own.len() > 2) {
        let situations = situations(survivors, player);
        'actions: for &action in own {
            for profile in &situations {
                let mut is_best = true;
                for &rival in own {
                    is_best = is_best && compare(model, path, (player, action, rival), profile)?.is_ge();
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

/// How the player's first action fares beside the second, while the others keep to `profile`.
fn compare(
    model: &Model,
    path: &mut Path,
    (player, first, second): (usize, usize, usize),
    profile: &[usize],
) -> Result<Ordering> {
    let first = model.payoff_from(path, player, first, profile)?;
    let second = model.payoff_from(path, player, second, profile)?;
    Ok(path.compare(&first, &second)?)
}

/// The profiles of the others' surviving actions.
fn situations(survivors: &[Vec<usize>], player: usize) -> Vec<Vec<usize>> {
    let mut sizes: Vec<usize> = survivors.iter().map(Vec::len).collect();
    sizes[player] = 1;
    let (mut places, mut profiles) = (vec![0; sizes.len()], Vec::new());
    loop {
        profiles.push(survivors.iter().zip(&places).map(|(own, &place)| own[place]).collect());
        if !next_profile(&sizes, &mut places) {
            return profiles;
        }
    }
}

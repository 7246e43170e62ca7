//! Symmetric games, where only the number of players who choose each action matters.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::{Game, Payoff, Reader, Response, next_profile};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

/// A game with up to this many profiles is tested for symmetry payoff by payoff.
const TESTED_PROFILES: usize = 5_000;

/// The pure equilibria that are rearrangements of one profile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    /// By rising action.
    pub parts: Vec<Part>,
    pub strict: bool,
}

/// The players who choose one action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    pub action: usize,
    pub players: usize,
    pub payoff: Value,
}

impl Group {
    /// How many profiles it stands for.
    pub fn size(&self) -> Int {
        let mut placed = 0;
        let mut place = |part: &Part| {
            placed += part.players;
            binomial(placed, part.players)
        };
        self.parts.iter().map(&mut place).product()
    }

    /// Its profiles, in order.
    pub fn profiles(&self) -> impl Iterator<Item = Vec<usize>> + use<> {
        let first = self.parts.iter().flat_map(|part| std::iter::repeat_n(part.action, part.players)).collect();
        std::iter::successors(Some(first), |profile: &Vec<usize>| next_arrangement(profile.clone()))
    }
}

impl Game {
    /// Whether the payoff formula shows that renumbering the players changes nothing.
    pub fn is_symmetric_by_formula(&self) -> bool {
        let first = &self.players[0];
        self.players.iter().all(|player| match (&player.payoff, &first.payoff) {
            (Payoff::Formula(own), Payoff::Formula(shared)) => {
                own.span().text() == shared.span().text() && own.is_symmetric() && player.actions == first.actions
            }
            _ => false,
        })
    }

    /// Whether the game is known to be symmetric: by its formula, or by inspection if it is small.
    pub fn is_symmetric(&self, budget: &Budget) -> Result<bool> {
        if self.is_symmetric_by_formula() {
            return Ok(true);
        }
        let is_small = self.profile_count(budget).is_ok_and(|count| count <= TESTED_PROFILES);
        if !is_small || self.players.iter().any(|player| player.actions != self.players[0].actions) {
            return Ok(false);
        }
        let shape = self.shape();
        let mut readers = self.readers(budget);
        let mut seen = FxHashMap::default();
        let mut profile = vec![0; shape.len()];
        loop {
            let mut sorted = profile.clone();
            sorted.sort_unstable();
            for (reader, &own) in readers.iter_mut().zip(&profile) {
                let payoff = reader.at(&profile)?;
                if *seen.entry((own, sorted.clone())).or_insert_with(|| payoff.clone()) != payoff {
                    return Ok(false);
                }
            }
            if !next_profile(&shape, &mut profile) {
                return Ok(true);
            }
        }
    }
}

/// How many profiles of the others there are when their order is ignored.
pub fn multiset_count(game: &Game, budget: &Budget) -> Result<usize> {
    let others = game.players.len() - 1;
    let actions = game.players[0].actions.len();
    let limit = budget.limits().profiles;
    let count = ToPrimitive::to_usize(&binomial(others + actions - 1, others));
    let too_many = || {
        Error::past_limit("the game has too many action profiles, even ignoring the players' order", "profiles", limit)
    };
    count.filter(|count| count.saturating_mul(actions) <= limit).ok_or_else(too_many)
}

/// Steps to the next list of actions that do not fall, and reports false if there is none.
pub fn next_multiset(actions: usize, multiset: &mut [usize]) -> bool {
    let Some(k) = multiset.iter().rposition(|&action| action + 1 < actions) else { return false };
    let raised = multiset[k] + 1;
    multiset[k..].fill(raised);
    true
}

/// Hands over the first player's best responses to each profile in which the others' actions do not fall.
pub fn for_each_multiset(game: &Game, budget: &Budget, mut visit: impl FnMut(Response) -> Result<()>) -> Result<()> {
    let total = multiset_count(game, budget)?;
    let actions = game.players[0].actions.len();
    let mut reader = Reader::new(game, 0, budget);
    let mut payoffs = Vec::new();
    let mut profile = vec![0; game.players.len()];
    for done in 0..total {
        if done % 1024 == 0 {
            budget.report("profiles", done as u64, Some(total as u64));
        }
        visit(Response::to(&profile, &mut reader, &mut payoffs)?)?;
        next_multiset(actions, &mut profile);
    }
    Ok(())
}

/// Hands over the pure equilibria of a symmetric game, a group at a time.
pub fn for_each_group(game: &Game, budget: &Budget, mut visit: impl FnMut(Group) -> Result<()>) -> Result<()> {
    let mut reader = Reader::new(game, 0, budget);
    let mut payoffs = Vec::new();
    for_each_multiset(game, budget, |response| {
        // To meet each group only once, take the profile in which the first player has the group's lowest action.
        let least = response.against.get(1).copied().unwrap_or(usize::MAX);
        for &own in response.actions.iter().take_while(|&&own| own <= least) {
            let sorted = [&[own], &response.against[1..]].concat();
            group_of(&sorted, &response, &mut reader, &mut payoffs)?.map_or(Ok(()), &mut visit)?;
        }
        Ok(())
    })
}

/// The group of a sorted profile, if it is an equilibrium. `first` is the first player's response to it.
fn group_of(
    sorted: &[usize],
    first: &Response,
    reader: &mut Reader,
    payoffs: &mut Vec<Value>,
) -> Result<Option<Group>> {
    let mut group = Group { parts: Vec::new(), strict: true };
    let mut start = 0;
    for run in sorted.chunk_by(|a, b| a == b) {
        let against = [&[0], &sorted[..start], &sorted[start + 1..]].concat();
        let response = if start == 0 { first } else { &Response::to(&against, reader, payoffs)? };
        if response.actions.binary_search(&run[0]).is_err() {
            return Ok(None);
        }
        group.strict &= response.actions.len() == 1;
        group.parts.push(Part { action: run[0], players: run.len(), payoff: response.payoff.clone() });
        start += run.len();
    }
    Ok(Some(group))
}

pub(super) fn binomial(n: usize, k: usize) -> Int {
    (0..k.min(n - k)).fold(Int::ONE, |product, j| product * (n - j) / (j + 1))
}

/// The next arrangement of the same items in dictionary order.
fn next_arrangement(mut items: Vec<usize>) -> Option<Vec<usize>> {
    let pivot = items.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = items.iter().rposition(|&item| item > items[pivot])?;
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    Some(items)
}

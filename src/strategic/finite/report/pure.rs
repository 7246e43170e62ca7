//! The pure equilibria, listed.

use super::{gap_from, with_grace};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;
use crate::sort::Sort;
use crate::strategic::finite::engine::symmetry::{Group, for_each_group};
use crate::strategic::finite::engine::{Game, PureEquilibria};

/// Groups stand for their profiles, so past this many only the first few are spelled out.
const SPELLED_OUT: usize = 100_000;
const SAMPLE: usize = 1_000;

#[derive(Debug, Clone, Default)]
pub struct Pure {
    /// In order. There are fewer than `count` if there are too many to list.
    pub listed: Vec<PureEquilibrium>,
    pub count: Int,
    /// In a symmetric game of three or more players.
    pub groups: Option<Vec<Group>>,
    /// Why some may be missing.
    pub gap: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PureEquilibrium {
    pub profile: Vec<usize>,
    pub payoffs: Vec<Value>,
    pub strict: bool,
}

impl Pure {
    pub fn of(game: &Game, budget: &Budget) -> Result<Pure> {
        let mut pure = Pure::default();
        let is_symmetric = game.players.len() > 2 && super::optional(game.is_symmetric(budget))? == Some(true);
        let result = if is_symmetric { pure.by_counts(game, budget) } else { pure.by_profiles(game, budget) };
        match result {
            Err(error) if error.stop().is_none() && pure.count == Int::ZERO => return Err(error),
            Err(error) => pure.gap = Some(gap_from(error)?),
            Ok(()) => {}
        }
        Ok(pure)
    }

    fn by_profiles(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let found = PureEquilibria::of(game, budget)?;
        self.count = found.count().into();
        let grace = with_grace(budget);
        let most = capacity(game, budget);
        let mut readers = game.readers(&grace);
        let listing = found.iter().take(most).try_for_each(|(profile, strict)| {
            let payoffs = readers.iter_mut().map(|reader| reader.at(&profile)).collect::<Result<_>>()?;
            self.listed.push(PureEquilibrium { profile, payoffs, strict });
            Ok(grace.spend(20)?)
        });
        match found.stopped {
            Some(stop) => Err(stop.into()),
            None if found.count() > most => Err(too_many(budget)),
            None => listing,
        }
    }

    fn by_counts(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let mut groups = Vec::new();
        let most = capacity(game, budget);
        let result = for_each_group(game, budget, |group| {
            self.count += group.size();
            groups.push(group);
            if groups.len() < most { Ok(()) } else { Err(too_many(budget)) }
        });
        groups.order_by_key(|group| group.profiles().next());
        let spelled_out = if self.count <= Int::from(SPELLED_OUT.min(most)) { SPELLED_OUT } else { SAMPLE.min(most) };
        let members = groups.iter().flat_map(|group| group.profiles().map(move |profile| member(group, profile)));
        self.listed = members.take(spelled_out).collect();
        self.listed.order();
        self.groups = Some(groups);
        result
    }

    pub fn is_listed_in_full(&self) -> bool {
        self.count == Int::from(self.listed.len())
    }
}

fn member(group: &Group, profile: Vec<usize>) -> PureEquilibrium {
    let payoff =
        |&action: &usize| group.parts.iter().find(|part| part.action == action).map(|part| part.payoff.clone());
    PureEquilibrium { payoffs: profile.iter().filter_map(payoff).collect(), profile, strict: group.strict }
}

/// How many profiles may be listed.
fn capacity(game: &Game, budget: &Budget) -> usize {
    (budget.limits().list / game.players.len()).max(1)
}

fn too_many(budget: &Budget) -> Error {
    Error::past_limit("the pure equilibria hold too many actions to list", "list", budget.limits().list)
}

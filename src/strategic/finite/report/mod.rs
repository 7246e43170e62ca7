//! Answers about finite games with numeric payoffs.

pub mod analysis;
pub mod correspondence;
mod figure;
mod mixed;
mod pure;
mod roster;
mod table;
mod working;

use std::fmt;

pub use correspondence::Correspondence;
pub use figure::figure;
pub use mixed::{Continuum, Mixed, Point, Symmetric};
pub use pure::{Pure, PureEquilibrium};
pub use roster::Roster;
pub use table::{Responses, table};
pub use working::{Indifference, Working};

use super::engine::bimatrix;
use crate::algebra::Real;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::kind::{Search, SolveOptions};
use crate::limits::Budget;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::leader::Induction;

/// What plain `solve` spends on mixed equilibria before leaving them out, and the largest game it tries.
const QUICK: u64 = 2 * Budget::SECOND;
const QUICK_PROFILES: usize = 250_000;

/// Why plain `solve` left the mixed equilibria out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LeftOut {
    /// A longer search would find them.
    NotQuick,
    /// No search would, for this reason.
    OutOfReach(String),
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            LeftOut::NotQuick => "finding them all is not quick",
            LeftOut::OutOfReach(reason) => reason,
        })
    }
}

/// What `solve` found.
#[derive(Debug, Clone)]
pub enum Solved {
    Simultaneous(Box<Solution>),
    Sequential(Sequential),
}

#[derive(Debug, Clone)]
pub struct Solution {
    pub roster: Roster,
    pub search: Search,
    pub pure: Pure,
    /// `None` if they were not searched for, or were left out.
    pub mixed: Option<Mixed>,
    pub left_out: Option<LeftOut>,
    /// In a symmetric game of two actions whose mixed equilibria are not all known.
    pub symmetric: Option<Symmetric>,
    /// Player 1's, in a constant-sum game of two players.
    pub value: Option<Real>,
    pub working: Option<Working>,
}

/// A game in which one player moves first.
#[derive(Debug, Clone)]
pub struct Sequential {
    pub roster: Roster,
    pub induction: Induction,
    pub explain: bool,
}

impl Sequential {
    /// An outcome is strict if it is the only one.
    pub fn outcomes(&self) -> impl Iterator<Item = PureEquilibrium> {
        let induction = &self.induction;
        let strict = induction.outcomes().nth(1).is_none();
        induction.outcomes().map(move |(action, reply, payoff)| {
            let mut profile = vec![action, reply];
            let mut payoffs = vec![payoff.clone(), induction.branches[action].follower_payoff.clone()];
            profile.rotate_left(induction.leader);
            payoffs.rotate_left(induction.leader);
            PureEquilibrium { profile, payoffs, strict }
        })
    }
}

pub fn solve(game: &Game, options: &SolveOptions, budget: &Budget) -> Result<Solved> {
    let Some(leader) = options.leader else {
        let mut solution = Solution::of(game, options.search, budget)?;
        if options.explain && solution.gap().is_none() {
            solution.working = Some(Working::of(game, &solution, budget)?);
        }
        return Ok(Solved::Simultaneous(Box::new(solution)));
    };
    require_pure(options.search)?;
    let induction = Induction::of(game, leader, budget)?;
    Ok(Solved::Sequential(Sequential { roster: Roster::of(game), induction, explain: options.explain }))
}

/// Refuses a search that has no meaning when one player moves first.
pub fn require_pure(search: Search) -> Result<()> {
    match search {
        Search::Mixed | Search::One => {
            let message = "with a leader, every outcome in pure actions is listed, \
                           so the search cannot be for mixed equilibria or for one";
            Err(Error::input(message).with_program_message(
                "--leader lists every outcome in pure actions, so it takes neither --mixed nor --one",
            ))
        }
        _ => Ok(()),
    }
}

impl Solution {
    pub fn of(game: &Game, search: Search, budget: &Budget) -> Result<Solution> {
        let roster = Roster::of(game);
        let pure = Pure::of(game, budget)?;
        let mut solution =
            Solution { roster, search, pure, mixed: None, left_out: None, symmetric: None, value: None, working: None };
        if search == Search::One || solution.pure.gap.is_none() {
            solution.add_mixed(game, budget)?;
        }
        if game.players.len() == 2 {
            solution.value = optional(solution.find_value(game, &budget.with_quota(QUICK)))?.flatten();
        }
        Ok(solution)
    }

    /// Why the question was not fully answered.
    pub fn gap(&self) -> Option<&str> {
        let mixed = self.mixed.as_ref().and_then(|mixed| mixed.gap.as_deref());
        if self.search == Search::One { mixed } else { self.pure.gap.as_deref().or(mixed) }
    }

    fn add_mixed(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        if matches!(self.search, Search::Auto | Search::Mixed) {
            self.symmetric = optional(Symmetric::of(game, budget))?.flatten();
        }
        match self.search {
            Search::Pure => {}
            Search::One => self.mixed = Some(Mixed::one(game, &self.pure, budget)?),
            Search::Mixed => self.mixed = Some(Mixed::all(game, budget)?.or_known(&self.pure, self.symmetric.as_ref())),
            Search::Auto => self.try_mixed(game, budget)?,
        }
        if self.mixed.as_ref().is_some_and(|mixed| mixed.gap.is_none()) && game.players.len() < 4 {
            self.symmetric = None;
        }
        Ok(())
    }

    fn try_mixed(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let is_small = game.profile_count(budget).is_ok_and(|count| count <= QUICK_PROFILES);
        let quick = budget.with_quota(QUICK);
        let found = if is_small { Some(Mixed::all(game, &quick)?) } else { None };
        match found {
            Some(mixed) if mixed.gap.is_none() || budget.spend(0).is_err() => self.mixed = Some(mixed),
            Some(mixed) if mixed.points.is_empty() && quick.spend(0).is_ok() => {
                self.left_out = mixed.gap.map(LeftOut::OutOfReach)
            }
            // What a search holds when its quota ends depends on the threads, so none of it is shown.
            _ => self.left_out = Some(LeftOut::NotQuick),
        }
        Ok(())
    }

    fn find_value(&self, game: &Game, budget: &Budget) -> Result<Option<Real>> {
        if matches!(self.search, Search::Auto | Search::Pure) && game.profile_count(budget)? > QUICK_PROFILES {
            return Ok(None);
        }
        let tables = game.tables(budget)?;
        if bimatrix::constant_sum(&tables[0], &tables[1]).is_none() {
            return Ok(None);
        }
        let first = |mixed: &Mixed| mixed.points.first().map(|point| point.payoffs[0].clone());
        match self.mixed.as_ref().and_then(first) {
            Some(value) => Ok(Some(value)),
            None => Ok(first(&Mixed::one(game, &self.pure, budget)?)),
        }
    }
}

/// Gives up an extra that is out of reach. Faults in the input still count.
fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == ErrorKind::Input { Err(error) } else { Ok(None) })
}

/// The budget, or after it has stopped, a small new one for checking and listing what was found.
fn with_grace(budget: &Budget) -> Budget {
    match budget.spend(0) {
        Ok(()) => budget.clone(),
        Err(_) => Budget::new(*budget.limits()).with_quota(Budget::SECOND / 10),
    }
}

/// An error as the reason for a gap in the answer, unless the input is at fault.
fn gap_from(error: Error) -> Result<String> {
    if error.kind() == ErrorKind::Input {
        return Err(error);
    }
    Ok(error.reason())
}

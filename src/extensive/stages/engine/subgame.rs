//! What backward induction finds out about each subgame.

use itertools::Itertools;

use super::{Choices, Entry, Game, Piece};
use crate::algebra::RatFn;
use crate::region::{Case, Region, Space};
use crate::strategic::real::engine::Peak;

/// The subgames that start at one stage after one history of finite actions.
#[derive(Debug, Clone)]
pub struct Subgame {
    pub stage: usize,
    pub history: Vec<Entry>,
    /// Its context has the assumptions, the intervals of the earlier actions, and `reached`.
    pub space: Space,
    /// What the earlier actions and the symbols must satisfy for play to come here.
    pub reached: Region,
    /// For each variable of the stage.
    pub choices: Vec<Choices>,
    pub objectives: Vec<Objective>,
    /// What is played at this stage in some equilibrium of the subgame. The entries end with the stage's.
    pub plays: Vec<Piece>,
}

/// A mover's payoff after one profile of the stage's finite actions, with later ties broken against her.
#[derive(Debug, Clone)]
pub struct Objective {
    pub player: usize,
    /// The stage's entries.
    pub entries: Vec<Entry>,
    pub payoff: Vec<Case<RatFn>>,
    /// Whether it matters to her how later ties are broken.
    pub is_tied: bool,
    /// The best that her real actions can do.
    pub peak: Option<Peak>,
}

/// Histories after which there is no pure equilibrium.
#[derive(Debug, Clone)]
pub struct Failure {
    /// Its place in `subgames`.
    pub subgame: usize,
    pub histories: Vec<Region>,
}

/// Ways to play, all with the same finite actions, at which some payoff has no value.
#[derive(Debug, Clone)]
pub struct LeftOut {
    pub history: Vec<Entry>,
    /// Where every real action lies in its interval.
    pub feasible: Region,
    pub regions: Vec<Region>,
}

impl Subgame {
    /// Where the real variables of the stage that pass the test lie in their intervals.
    pub fn allowed(&self, game: &Game, test: &dyn Fn(usize) -> bool) -> Region {
        let mut allowed = Region::default();
        for (place, choices) in (self.history.len()..).zip(&self.choices).filter(|&(place, _)| test(place)) {
            if let Choices::Interval(interval) = choices {
                allowed = allowed.intersect(&interval.around(&RatFn::var(game.unknown(place))));
            }
        }
        allowed
    }

    /// The stage's entries for each profile of its finite actions.
    pub(super) fn branches(&self, game: &Game) -> impl Iterator<Item = Vec<Entry>> + use<> {
        let entries = |(place, choices): (usize, &Choices)| match choices {
            Choices::Listed(actions) => actions.iter().cloned().map(Entry::Listed).collect(),
            Choices::Interval(_) => vec![Entry::Real(RatFn::var(game.unknown(place)))],
        };
        let lists: Vec<Vec<Entry>> = (self.history.len()..).zip(&self.choices).map(entries).collect();
        lists.into_iter().multi_cartesian_product()
    }
}

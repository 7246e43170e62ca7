//! The payoff matrix and the best-response functions.

use super::{Correspondence, Roster, gap_from, optional};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::strategic::finite::engine::symmetry::{for_each_multiset, multiset_count};
use crate::strategic::finite::engine::{Game, Response, profile_at, profile_index, try_for_each_response};

/// The most cells in a payoff matrix that is drawn, and the most matrices for three or more players.
const MAX_CELLS: usize = 2_601;
const MAX_MATRICES: usize = 16;

#[derive(Debug, Clone)]
pub struct Responses {
    pub roster: Roster,
    /// For each player, one for each profile of the others, in order.
    pub rows: Vec<Vec<Response>>,
    /// The game is symmetric, so that the first player's rows say everything.
    pub symmetric: bool,
    /// There are too many rows, so only the first player's are kept, and only one order of the others' actions.
    pub unordered: bool,
    /// Every player's payoff at each profile, if the game is small enough to draw.
    pub cells: Option<Vec<Vec<Value>>>,
    /// Why some rows are missing.
    pub gap: Option<String>,
}

pub fn table(game: &Game, budget: &Budget) -> Result<Responses> {
    table_watched(game, budget, &mut |_| Ok(()))
}

/// `watch` sees each row as it is found, and may end the work with an error.
pub fn table_watched(
    game: &Game,
    budget: &Budget,
    watch: &mut dyn FnMut(&Response) -> Result<()>,
) -> Result<Responses> {
    let shape = game.shape();
    let limit = budget.limits().list;
    let symmetric = shape.len() > 1 && optional(game.is_symmetric(budget))? == Some(true);
    let fits = |rows: usize| match rows.saturating_mul(shape.len()) / 8 {
        size if size.max(rows) <= limit => Ok(()),
        _ => Err(Error::past_limit(format!("the table has {rows} rows of {} actions", shape.len()), "list", limit)),
    };
    let in_full = game.profile_count(budget).and_then(|count| fits(shape.iter().map(|size| count / size).sum()));
    let unordered = symmetric && in_full.is_err();
    if unordered {
        fits(multiset_count(game, budget)?)?
    } else {
        in_full?
    }
    let roster = Roster::of(game);
    let rows = vec![Vec::new(); if unordered { 1 } else { shape.len() }];
    let mut responses = Responses { roster, rows, symmetric, unordered, cells: None, gap: None };
    match responses.fill(game, budget, watch) {
        Err(error) if error.stop().is_some() => responses.gap = Some(gap_from(error)?),
        result => result?,
    }
    Ok(responses)
}

impl Responses {
    fn fill(&mut self, game: &Game, budget: &Budget, watch: &mut dyn FnMut(&Response) -> Result<()>) -> Result<()> {
        if self.unordered {
            return for_each_multiset(game, budget, |response| watch(&response).map(|()| self.rows[0].push(response)));
        }
        for (player, rows) in self.rows.iter_mut().enumerate() {
            try_for_each_response(game, player, budget, &mut |response| {
                watch(&response).map(|()| rows.push(response))
            })?;
        }
        let shape = game.shape();
        let count = game.profile_count(budget)?;
        if count <= MAX_CELLS && shape.iter().skip(2).product::<usize>() <= MAX_MATRICES {
            let mut readers = game.readers(budget);
            let cell = |index| readers.iter_mut().map(|reader| reader.at(&profile_at(&shape, index))).collect();
            self.cells = Some((0..count).map(cell).collect::<Result<_>>()?);
        }
        Ok(())
    }

    /// Only for a 2 x 2 game with rational payoffs.
    pub fn correspondences(&self) -> Option<[Correspondence; 2]> {
        let cells = self.cells.as_ref().filter(|_| self.roster.shape() == [2, 2])?;
        let side = |player: usize| {
            let payoff = |own: usize, other: usize| {
                cells[if player == 0 { 2 * own + other } else { 2 * other + own }][player].to_rational()
            };
            Some(Correspondence::of_numbers(player, [[payoff(0, 0)?, payoff(0, 1)?], [payoff(1, 0)?, payoff(1, 1)?]]))
        };
        Some([side(0)?, side(1)?])
    }

    /// Whether the player's action in the profile is a best response. The table must be whole.
    pub fn is_best(&self, player: usize, profile: &[usize]) -> bool {
        let mut shape = self.roster.shape();
        let mut others = profile.to_vec();
        shape[player] = 1;
        others[player] = 0;
        self.rows[player][profile_index(&shape, &others)].actions.binary_search(&profile[player]).is_ok()
    }

    /// The pure equilibria, in order. The table must be whole.
    pub fn equilibria(&self) -> impl Iterator<Item = Vec<usize>> {
        let last = self.rows.len() - 1;
        let candidates = self.rows[last]
            .iter()
            .flat_map(move |row| row.actions.iter().map(move |&action| [&row.against[..last], &[action]].concat()));
        candidates.filter(move |profile| (0..last).all(|player| self.is_best(player, profile)))
    }
}

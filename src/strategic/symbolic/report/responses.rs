//! The payoff matrix, and each player's best responses by cases of the symbols.

use super::{Preamble, When, formula_in};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::strategic::finite::engine::Game;
use crate::strategic::symbolic::engine::Model;

/// A matrix with more cells is not shown.
const MATRIX_CELLS: usize = 400;

/// A symmetric game with up to this many profiles has every player's rows listed.
const SPELLED_OUT: usize = 16;

#[derive(Debug, Clone)]
pub struct ResponseTable {
    pub preamble: Preamble,
    /// Row by row, for two players.
    pub matrix: Vec<Vec<[MatrixCell; 2]>>,
    /// In a symmetric game, only player 1's.
    pub responses: Vec<Responses>,
}

/// One player's payoff at one profile.
#[derive(Debug, Clone)]
pub struct MatrixCell {
    pub payoff: String,
    pub always_best: bool,
}

#[derive(Debug, Clone)]
pub struct Responses {
    pub player: usize,
    /// Against each profile of the others, the rows divide the values of the symbols.
    pub rows: Vec<ResponseRow>,
}

#[derive(Debug, Clone)]
pub struct ResponseRow {
    /// A whole profile, in which the player's own action means nothing.
    pub against: Vec<usize>,
    pub actions: Vec<usize>,
    pub payoff: String,
    pub when: When,
}

pub fn table(game: &Game, budget: &Budget) -> Result<ResponseTable> {
    let mut table = ResponseTable { preamble: Preamble::of(game), matrix: Vec::new(), responses: Vec::new() };
    let result = Model::new(game, budget).and_then(|model| {
        let is_small = game.profile_count(budget).is_ok_and(|count| count <= SPELLED_OUT);
        table.fill(&Model { symmetric: model.symmetric && !is_small, ..model })
    });
    table.preamble.absorb(result)?;
    Ok(table)
}

impl ResponseTable {
    fn fill(&mut self, model: &Model) -> Result<()> {
        self.preamble.note(model);
        for player in 0..if model.symmetric { 1 } else { model.shape.len() } {
            let mut responses = Responses { player, rows: Vec::new() };
            let result = responses.fill(model);
            self.responses.push(responses);
            result?;
        }
        if let [rows, columns] = model.shape[..]
            && rows * columns <= MATRIX_CELLS
        {
            let cell = |profile| Ok([self.cell(model, 0, profile)?, self.cell(model, 1, profile)?]);
            self.matrix =
                (0..rows).map(|row| (0..columns).map(|column| cell([row, column])).collect()).collect::<Result<_>>()?;
        }
        Ok(())
    }

    fn cell(&self, model: &Model, player: usize, profile: [usize; 2]) -> Result<MatrixCell> {
        let mut rows = self.responses[player].rows.iter().filter(|row| row.against[1 - player] == profile[1 - player]);
        let always_best = rows.all(|row| row.actions.contains(&profile[player]));
        Ok(MatrixCell { payoff: model.space.piecewise(&model.payoff_cases(player, &profile)?)?, always_best })
    }
}

impl Responses {
    pub(super) fn fill(&mut self, model: &Model) -> Result<()> {
        for against in model.situations(self.player) {
            let replies = model.replies(self.player, &against)?;
            self.rows.extend(replies.into_iter().map(|case| ResponseRow {
                against: against.clone(),
                payoff: formula_in(model, &case.value.payoff, &case.region),
                actions: case.value.actions,
                when: model.space.clauses(&case.region),
            }));
        }
        Ok(())
    }
}

//! The payoff matrix, and each player's best responses by cases of the symbols.

use super::working::probability_name;
use super::{Preamble, When, formula_in};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::report::correspondence::{Correspondence, Rule};
use crate::strategic::symbolic::engine::{Model, TwoByTwo};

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
    /// In a 2 x 2 game.
    pub correspondences: Option<[Correspondence; 2]>,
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
    let mut table = ResponseTable {
        preamble: Preamble::of(game),
        matrix: Vec::new(),
        responses: Vec::new(),
        correspondences: None,
    };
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
        if model.shape == [2, 2] {
            self.correspondences = Some([self.correspondence(model, 0)?, self.correspondence(model, 1)?]);
        }
        Ok(())
    }

    fn correspondence(&self, model: &Model, player: usize) -> Result<Correspondence> {
        let core = TwoByTwo { actions: [vec![0, 1], vec![0, 1]] };
        // The first action's lead is `at_zero + slope * (the other's probability)`.
        let leads = model.explore(|path| {
            let [[a, b], [c, d]] = core.payoffs(model, path, player)?;
            let at_zero = b - d;
            let at_one = a - c;
            let slope = &at_one - &at_zero;
            let switch = (-&at_zero).checked_div(&slope);
            Ok(([path.sign(&at_zero)?, path.sign(&at_one)?], path.sign(&slope)?, switch))
        })?;
        let leads: Vec<_> = leads.into_iter().map(|case| case.value).collect();
        let rule = match &leads[..] {
            [([lead, _], ..), ..] if leads.iter().all(|(ends, ..)| *ends == [*lead; 2]) => Rule::Always(*lead),
            [(_, above, Some(at)), ..]
                if above.is_ne()
                    && leads.iter().all(|(_, slope, switch)| slope == above && switch.as_ref() == Some(at)) =>
            {
                Rule::Switches { at: model.space.formula(at), above: *above }
            }
            _ => Rule::Open,
        };
        let payoff = |own: usize, other: usize| {
            let [row, column] = if player == 0 { [own, other] } else { [other, own] };
            self.matrix[row][column][player].payoff.clone()
        };
        let names = [player, 1 - player].map(|player| probability_name(model, player));
        Ok(Correspondence::new(names, &[0, 1].map(|own| [0, 1].map(|other| payoff(own, other))), rule))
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

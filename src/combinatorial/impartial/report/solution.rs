//! Who wins, and how.

use super::shortfall;
use super::working::{self, Step};
use crate::combinatorial::impartial::engine::{Component, Game, Grundy, Move, Outcome, Solver};
use crate::diagnostic::{Error, Result};
use crate::kind::SolveOptions;
use crate::limits::Budget;

/// The most moves listed.
const MOST_MOVES: usize = 1000;

/// The work spent on a Grundy value that the answer does not need, and on the working.
const EXTRA_WORK: u64 = 2 * Budget::SECOND;

#[derive(Debug, Clone, Default)]
pub struct Moves {
    pub list: Vec<Move>,
    /// Whether the list was cut at its cap.
    pub more: bool,
}

#[derive(Debug, Clone)]
pub struct Solution {
    pub game: Game,
    pub components: Vec<Component>,
    pub outcome: Option<Outcome>,
    /// Each component's value, where values mean something and are within reach.
    pub values: Option<Vec<Grundy>>,
    /// The winning moves, or in a drawn game those that keep the draw.
    pub moves: Moves,
    pub can_move: bool,
    pub working: Vec<Step>,
    pub stopped: Option<Error>,
}

pub fn solve(game: &Game, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    if options.leader.is_some() {
        let error = Error::input("in an impartial game the players already alternate, so there is no leader");
        return Err(error.with_program_message(
            "--leader is for strategic games; in an impartial game the players already alternate",
        ));
    }
    let mut solution = Solution {
        game: game.clone(),
        components: game.start(),
        outcome: None,
        values: None,
        moves: Moves::default(),
        can_move: true,
        working: Vec::new(),
        stopped: None,
    };
    let mut solver = Solver::new(game);
    solution.stopped = shortfall(solution.decide(&mut solver, budget))?;
    solution.moves.more = solution.moves.list.len() > MOST_MOVES;
    solution.moves.list.truncate(MOST_MOVES);
    if options.explain && solution.stopped.is_none() {
        solution.working = working::steps(&solution, &mut solver, &budget.with_quota(EXTRA_WORK));
    }
    Ok(solution)
}

impl Solution {
    pub fn total(&self) -> Option<Grundy> {
        self.values.as_ref().map(|values| values.iter().sum())
    }

    fn decide(&mut self, solver: &mut Solver, budget: &Budget) -> Result<()> {
        let sum = &self.components;
        let outcome = *self.outcome.insert(solver.outcome(sum, budget)?);
        if !self.game.misere {
            // Either the values are known by now, or a theorem has settled the game without them.
            self.values = solver.values(sum, &budget.with_quota(EXTRA_WORK)).ok();
        }
        match outcome {
            Outcome::First => solver.winning_moves(sum, MOST_MOVES + 1, &mut self.moves.list, budget)?,
            Outcome::Draw => solver.drawing_moves(sum, MOST_MOVES + 1, &mut self.moves.list, budget)?,
            Outcome::Second => {}
        }
        self.can_move = !self.moves.list.is_empty() || solver.any_move(sum, budget)?.is_some();
        Ok(())
    }
}

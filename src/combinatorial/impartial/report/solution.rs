//! Who wins, and how.

use super::working::{self, Step};
use crate::combinatorial::impartial::engine::{Component, Game, Grundy, Outcome, Solver};
use crate::combinatorial::results::{Moves, shortfall};
use crate::combinatorial::walk::reachable;
use crate::diagnostic::{Error, Result};
use crate::kind::SolveOptions;
use crate::limits::Budget;

/// The most moves listed.
const MOST_MOVES: usize = 1000;

/// The work spent on a Grundy value that the answer does not need, and on the working.
const EXTRA_WORK: u64 = 2 * Budget::SECOND;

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
    /// In a drawn game, a drawn position that is its own option, and where the file allows that move.
    pub pass: Option<(Component, Option<String>)>,
    pub working: Vec<Step>,
    pub stopped: Option<Error>,
}

pub fn solve(game: &Game, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
    let mut solution = Solution {
        game: game.clone(),
        components: game.start(),
        outcome: None,
        values: None,
        moves: Moves::default(),
        can_move: true,
        pass: None,
        working: Vec::new(),
        stopped: None,
    };
    let mut solver = Solver::new(game);
    solution.stopped = shortfall(solution.decide(&mut solver, budget))?;
    solution.moves.more = solution.moves.list.len() > MOST_MOVES;
    solution.moves.list.truncate(MOST_MOVES);
    if solution.outcome == Some(Outcome::Draw) {
        solution.pass = find_pass(game, &mut solver, &budget.with_quota(EXTRA_WORK / 4));
    }
    if options.explain && solution.stopped.is_none() {
        solution.working = working::steps(&solution, &mut solver, &budget.with_quota(EXTRA_WORK));
    }
    Ok(solution)
}

/// A move that changes nothing is often a slip in the rules.
fn find_pass(game: &Game, solver: &mut Solver, budget: &Budget) -> Option<(Component, Option<String>)> {
    game.parts.iter().enumerate().filter(|(_, part)| part.rules.may_cycle()).find_map(|(index, part)| {
        let (positions, _) = reachable(part, 20_000, budget).ok()?;
        let passes = positions
            .into_iter()
            .filter(|from| part.rules.moves(from, budget).is_ok_and(|mut moves| moves.any(|to| to == *from)));
        let is_drawn =
            |it: &Component| solver.outcome(std::slice::from_ref(it), budget).is_ok_and(|it| it == Outcome::Draw);
        let pass = passes.map(|position| Component::new(index, position)).find(is_drawn)?;
        let source = part.rules.source_of_move(&pass.position, &pass.position, budget);
        Some((pass, source))
    })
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

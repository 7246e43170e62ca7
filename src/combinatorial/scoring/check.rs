//! The claim about a scoring game: its margin.

use std::sync::OnceLock;

use super::render::verdict;
use super::report::{Solution, solve};
use crate::combinatorial::claims::{claimed_number, judge_number};
use crate::combinatorial::game::Game;
use crate::combinatorial::results::instruction;
use crate::diagnostic::Result;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::{Claim, Examiner, Finding, Terms, once, quoted};

pub struct ScoringJudge<'a> {
    game: &'a Game,
    /// The run's own budget, which pays for what all sheets share.
    budget: Budget,
    solution: OnceLock<Result<Solution>>,
}

impl<'a> ScoringJudge<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> ScoringJudge<'a> {
        ScoringJudge { game, budget: budget.clone(), solution: OnceLock::new() }
    }

    /// A complete solution.
    fn solution(&self) -> Result<&Solution> {
        once(&self.solution, || {
            let solution = solve(self.game, false, &self.budget)?;
            solution.stopped.clone().map_or(Ok(solution), Err)
        })
    }
}

impl Examiner for ScoringJudge<'_> {
    type Topic = ();

    const TABLE: &'static [((), Claim)] = &[((), Claim { name: "value", terms: &[], pattern: |_| "...".into() })];

    fn topics(&self) -> Vec<()> {
        vec![()]
    }

    fn examine(&self, (): (), item: &Item, _: &Terms, budget: &Budget) -> Result<Finding> {
        let claimed = claimed_number(item, self.game, budget)?;
        let solution = self.solution()?;
        let margin = solution.margin.clone().unwrap_or_default();
        let [first, second] = solution.line.as_ref().map(|line| line.totals.clone()).unwrap_or_default();
        let mut reason =
            format!("{} Best play gives {first} to {second}, so the margin is {margin}.", verdict(&margin));
        if let Some(best) = solution.best_moves.list.first() {
            reason += &format!(" One best way to start: {}.", instruction(self.game, &solution.start, best));
        }
        let hint = match claimed == first {
            true => "The margin is the first player's total less the second's, not one player's total.",
            false => "Work back from the end: a move is worth its score, less the opponent's margin after it.",
        };
        Ok(judge_number(item, &claimed, &margin, reason.into(), hint))
    }

    fn model_answer(&self, (): (), _: &Terms, _: &Budget) -> Result<Option<String>> {
        Ok(self.solution()?.margin.as_ref().map(quoted))
    }
}

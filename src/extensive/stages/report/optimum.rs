//! `analyze`: the ways to play with the greatest sum of payoffs, which equilibrium is measured against.

use super::{Outcome, Solution};
use crate::diagnostic::{Error, Result};
use crate::extensive::stages::engine::{Game, Induction};
use crate::limits::Budget;
use crate::region::Clause;

#[derive(Debug, Clone)]
pub struct Optimum {
    /// Its outcomes are the plays that reach the greatest sum.
    pub plays: Solution,
    /// The least upper bound of the sum, by cases of the symbols; `None` where there is none.
    pub total: Vec<(Vec<Clause>, Option<String>)>,
}

pub fn optimum(game: &Game, budget: &Budget) -> Result<Optimum> {
    let mut optimum = Optimum { plays: Solution::new(game), total: Vec::new() };
    let result = optimum.fill(game, budget);
    optimum.plays.preamble.absorb(result)?;
    Ok(optimum)
}

impl Optimum {
    fn fill(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let planned = game.planned();
        let everyone = Game { players: [&game.players[..], &planned.players].concat(), ..planned.clone() };
        let mut induction = Induction::new(&planned, budget)?;
        induction.solve()?;
        if !induction.failures.is_empty() {
            let message = "the greatest sum of payoffs is out of reach, because after some histories no play is best";
            return Err(Error::unsupported(message));
        }
        self.plays.note_assumptions(&induction);
        self.plays.add_unreached(&induction)?;
        induction.game = &everyone;
        for mut outcome in Outcome::all(&induction)? {
            let total = (outcome.play.after.when.clone(), outcome.payoffs.pop());
            if !self.total.contains(&total) {
                self.total.push(total);
            }
            self.plays.outcomes.push(outcome);
        }
        self.total.append(&mut self.plays.unreached);
        Ok(())
    }
}

//! Scoring games, in which each player wants to lead by as much as possible.

mod check;
mod engine;
mod play;
mod render;
mod report;

use super::game::Game;
use super::results::refuse_leader;
use crate::diagnostic::Result;
use crate::document::{Render, svg};
use crate::kind::{Kind, SolveOptions, Solved, Turn};
use crate::limits::Budget;
use crate::marking::Judge;

/// It has one part, with one component.
#[derive(Debug)]
pub struct Scoring(pub Game);

impl Kind for Scoring {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        refuse_leader(options)?;
        Ok(Box::new(report::solve(&self.0, options.explain, budget)?))
    }

    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table(&self.0, up_to, budget)?))
    }

    /// All that there is to add is the margin after each first move, which the working has.
    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::solve(&self.0, true, budget)?))
    }

    fn plot(&self, _: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure(&self.0, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::ScoringJudge::new(&self.0, budget)))
    }

    fn play(&self) -> Result<Turn> {
        Ok(play::start(&self.0))
    }
}

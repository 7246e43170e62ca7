//! Impartial games, in which both players have the same moves.

pub mod check;
pub mod contest;
pub mod engine;
mod play;
pub mod render;
pub mod report;
mod solution;

use crate::diagnostic::Result;
use crate::document::Render;
use crate::kind::{Kind, SolveOptions, Solved, Turn};
use crate::limits::Budget;
use crate::marking::Judge;

#[derive(Debug)]
pub struct Impartial(pub engine::Game);

impl Kind for Impartial {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        Ok(Box::new(report::solve(&self.0, options, budget)?))
    }

    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table(&self.0, up_to, budget)?))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::analyze(&self.0, budget)?))
    }

    fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(render::draw(&report::figure(&self.0, up_to, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::ImpartialJudge::new(&self.0, budget)))
    }

    fn play(&self) -> Result<Turn> {
        Ok(play::start(&self.0))
    }
}

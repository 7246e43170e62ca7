//! Strategic games in which each player picks a real number.

pub mod check;
pub mod dominance;
pub mod engine;
mod many;
pub mod render;
pub mod report;
mod solution;

pub use self::many::ManyPlayers;
use crate::diagnostic::{Result, Span};
use crate::document::{Render, svg};
use crate::kind::{Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;

#[derive(Debug)]
pub struct RealActions(pub engine::Game);

impl Kind for RealActions {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        Ok(Box::new(report::solve(&self.0, options, budget)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table(&self.0, budget)?))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::analyze(&self.0, budget)?))
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(super::evaluate::real(&self.0, profile, budget)?))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure(&self.0, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::ContinuousJudge::new(&self.0, budget)))
    }
}

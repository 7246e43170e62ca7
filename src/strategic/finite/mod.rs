//! Strategic games with finitely many actions and numeric payoffs.

pub mod check;
pub mod convert;
pub mod engine;
pub mod render;
pub mod report;
pub mod solution;

use crate::diagnostic::{Result, Span};
use crate::document::{Render, svg};
use crate::input::FileFormat;
use crate::kind::{About, Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;

#[derive(Debug)]
pub struct Finite(pub engine::Game);

impl Kind for Finite {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        Ok(Box::new(report::solve(&self.0, options, budget)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table(&self.0, budget)?))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::analysis::analyze(&self.0, budget)?))
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(super::evaluate::finite(&self.0, profile, budget)?))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure(&self.0, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::FiniteJudge::new(&self.0, budget)))
    }

    fn convert(&self, format: FileFormat, about: &About, budget: &Budget) -> Result<String> {
        convert::write(&self.0, about, format, budget)
    }

    fn conversion_warnings(&self, format: FileFormat, budget: &Budget) -> Result<Vec<String>> {
        convert::warnings(&self.0, format, budget)
    }
}

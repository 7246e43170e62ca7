//! Strategic games with finitely many actions, whose payoffs hold symbols.

pub mod check;
pub mod engine;
pub mod render;
pub mod report;
mod solution;

use super::finite;
use crate::diagnostic::{Error, Result, Span};
use crate::document::{Render, svg};
use crate::input::FileFormat;
use crate::kind::{About, Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;

#[derive(Debug)]
pub struct Symbolic(pub finite::engine::Game);

impl Kind for Symbolic {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        Ok(Box::new(report::solve(&self.0, options, budget)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::table(&self.0, budget)?))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::analyze(&self.0, false, budget)?))
    }

    fn analyze_all_cases(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::analyze(&self.0, true, budget)?))
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(super::evaluate::symbolic(&self.0, profile, budget)?))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&finite::report::figure(&self.0, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::SymbolicJudge::new(&self.0, budget)))
    }

    fn convert(&self, _format: FileFormat, _about: &About, _budget: &Budget) -> Result<String> {
        Err(Error::input("only a game whose payoffs are numbers can be converted")
            .with_program_help("give each symbol a value with --set NAME=VALUE"))
    }
}

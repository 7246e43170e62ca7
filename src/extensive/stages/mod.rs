//! Real actions with an order of play, or with private types.

mod check;
mod engine;
mod load;
mod render;
mod report;
mod solution;
mod types;

use std::sync::Arc;

use super::load::script::Script;
use crate::diagnostic::{Error, Result};
use crate::document::{Render, svg};
use crate::input::matrix::Remarks;
use crate::kind::{Concept, Kind, Search, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;

/// The game of a script in which some mover has an `interval`.
pub fn read(script: Script, budget: &Budget) -> Result<(Arc<dyn Kind>, Remarks)> {
    if script.types.iter().any(|types| !types.is_empty()) {
        return types::read(script, budget);
    }
    Ok((Arc::new(Stages(load::game(&script)?)), script.remarks))
}

#[derive(Debug)]
struct Stages(engine::Game);

impl Kind for Stages {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            return Err(Error::input("this game has its own order of play, so it takes no leader"));
        }
        if options.search == Search::Mixed || options.concept == Some(Concept::Nash) {
            return Err(Error::unsupported(
                "with real actions in stages, only pure subgame-perfect equilibria are found",
            )
            .with_help("for others, replace `interval` with a finite set, such as `actions = \"0..10\"`"));
        }
        Ok(Box::new(report::solve(&self.0, options.explain, budget)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(render::Replies(report::solve(&self.0, false, budget)?)))
    }

    fn analyze(&self, _budget: &Budget) -> Result<Box<dyn Render>> {
        Err(Error::unsupported("a game with real actions in stages has no normal form to analyze")
            .with_program_help("`nashmex solve --explain` goes through it from the last stage back"))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure(&self.0, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::StagesJudge::new(&self.0, budget)))
    }
}

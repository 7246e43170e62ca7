//! Real actions with an order of play, or with private types.

mod check;
mod engine;
mod load;
mod render;
mod report;
mod rounds;
mod solution;
mod types;

use std::sync::Arc;

use super::load::script::Script;
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::document::{Render, svg};
use crate::formula::Value;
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

/// The same game played a number of times, with each round weighted by a power of `discount`.
pub fn read_repeated(script: Script, rounds: usize, discount: &Value, span: &Span) -> Result<(Arc<dyn Kind>, Remarks)> {
    if script.types.iter().any(|types| !types.is_empty()) {
        return Err(load::with_grid(
            Error::unsupported("with real actions, a game with `types` cannot be repeated").at(span),
        ));
    }
    let game = rounds::repeated(&load::game(&script)?, rounds, discount, span)?;
    Ok((Arc::new(Stages(game)), script.remarks))
}

#[derive(Debug)]
struct Stages(engine::Game);

impl Kind for Stages {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            return Err(Error::input("this game has its own order of play, so it takes no leader"));
        }
        if options.search == Search::Mixed || options.concept == Some(Concept::Nash) {
            let message = "with real actions in stages, only pure subgame-perfect equilibria are found";
            return Err(load::with_grid(Error::unsupported(message)));
        }
        let advised = |error: Error| match error.kind() {
            ErrorKind::Unsupported if error.help().is_empty() => load::with_grid(error),
            _ => error,
        };
        Ok(Box::new(report::solve(&self.0, options.explain, budget).map_err(advised)?))
    }

    fn table(&self, _up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(render::Replies(report::solve(&self.0, false, budget)?)))
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(Box::new(report::optimum(&self.0, budget)?))
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure(&self.0, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::StagesJudge::new(&self.0, budget)))
    }
}

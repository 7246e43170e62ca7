//! A strategic game played for ever, with discounting.

mod check;
mod engine;
mod load;
mod render;
mod report;
mod solution;

use std::sync::Arc;

pub use load::{describes, read};

use crate::diagnostic::{Error, Result, Span};
use crate::document::{Render, svg};
use crate::input::FileFormat;
use crate::kind::{About, Concept, Kind, SolveOptions, Solved};
use crate::limits::Budget;
use crate::marking::Judge;

#[derive(Debug)]
struct Repeated {
    game: engine::Game,
    /// Answers the questions that are about one round.
    round: Arc<dyn Kind>,
}

impl Kind for Repeated {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            return Err(Error::input("a repeated game has no leader: in each round the players move together"));
        }
        if options.concept == Some(Concept::PerfectBayesian) {
            return Err(Error::input("a repeated game has no beliefs: every round is seen by all"));
        }
        Ok(Box::new(report::solve(&self.game, options.explain, budget)?))
    }

    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        self.round.table(up_to, budget)
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        self.round.analyze(budget)
    }

    fn analyze_all_cases(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        self.round.analyze_all_cases(budget)
    }

    fn evaluate(&self, profile: &Span, budget: &Budget) -> Result<Box<dyn Render>> {
        self.round.evaluate(profile, budget)
    }

    fn plot(&self, _up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(svg::draw(&report::figure(&self.game, budget)?))
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(Box::new(check::PlanJudge::new(&self.game, budget)))
    }

    fn convert(&self, _format: FileFormat, _about: &About, _budget: &Budget) -> Result<String> {
        Err(Error::input("an endless game has no payoff matrix or tree to convert")
            .with_help("to convert one round, remove `repeat`, `discount` and the phases"))
    }
}

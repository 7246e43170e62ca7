//! Hands each command to the theory that a game belongs to.

use super::game::Game;
use super::rulesets::Convention::{Impartial, Partizan, Scoring};
use super::{impartial, partizan, scoring};
use crate::diagnostic::{Error, Result};
use crate::document::{Render, svg};
use crate::kind::{Kind, SolveOptions, Solved, Turn};
use crate::limits::Budget;
use crate::marking::Judge;

impl Kind for Game {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>> {
        if options.leader.is_some() {
            let error = Error::input("in a combinatorial game the players already alternate, so there is no leader");
            return Err(error.with_program_message(
                "--leader is for strategic games; in a combinatorial game the players already alternate",
            ));
        }
        Ok(match self.convention() {
            Impartial => Box::new(impartial::report::solve(self, options, budget)?),
            Partizan => Box::new(partizan::report::solve(self, options.explain, budget)?),
            Scoring => Box::new(scoring::report::solve(self, options.explain, budget)?),
        })
    }

    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(match self.convention() {
            Impartial => Box::new(impartial::report::table(self, up_to, budget)?),
            Partizan => Box::new(partizan::report::table(self, up_to, budget)?),
            Scoring => Box::new(scoring::report::table(self, up_to, budget)?),
        })
    }

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        Ok(match self.convention() {
            Impartial => Box::new(impartial::report::analyze(self, budget)?),
            Partizan => Box::new(partizan::report::analyze(self, budget)?),
            // All that there is to add is the margin after each first move, which the working has.
            Scoring => Box::new(scoring::report::solve(self, true, budget)?),
        })
    }

    fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(match self.convention() {
            Impartial => impartial::render::draw(&impartial::report::figure(self, up_to, budget)?),
            Partizan => svg::draw(&partizan::report::figure(self, budget)?),
            Scoring => svg::draw(&scoring::report::figure(self, budget)?),
        })
    }

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        Ok(match self.convention() {
            Impartial => Box::new(impartial::check::ImpartialJudge::new(self, budget)),
            Partizan => Box::new(partizan::check::PartizanJudge::new(self, budget)),
            Scoring => Box::new(scoring::check::ScoringJudge::new(self, budget)),
        })
    }

    fn play(&self) -> Result<Turn> {
        Ok(match self.convention() {
            Impartial => impartial::play::start(self),
            Partizan => partizan::play::start(self),
            Scoring => scoring::play::start(self),
        })
    }
}

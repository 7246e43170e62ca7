//! Sends each question to the engine for the kind of game.

use super::{Game, Report};
use crate::check::{self, Judge};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::load::{self, FileFormat};
use crate::render;
use crate::report::{self, SolveOptions};

fn pending<T>() -> Result<T> {
    Err(Error::unsupported("this is not available for this kind of game"))
}

impl Game {
    /// The equilibria of a strategic game, or the winner and winning moves of an impartial one.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Report> {
        match &self.0.game {
            load::Game::Finite(game) if game.symbols.names.is_empty() => {
                Ok(self.report(report::finite::solve(game, options, budget)?))
            }
            load::Game::Finite(game) => Ok(self.report(report::finite_symbolic::solve(game, options, budget)?)),
            load::Game::Impartial(game) => Ok(self.report(report::impartial::solve(game, options, budget)?)),
            load::Game::Continuous(game) => Ok(self.report(report::continuous::solve(game, options, budget)?)),
        }
    }

    /// The best responses of a strategic game, or the Grundy values of an impartial one for heaps `up_to` a size.
    pub fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Report> {
        match &self.0.game {
            load::Game::Finite(game) if game.symbols.names.is_empty() => {
                Ok(self.report(report::finite::table(game, budget)?))
            }
            load::Game::Finite(game) => Ok(self.report(report::finite_symbolic::table(game, budget)?)),
            load::Game::Impartial(game) => Ok(self.report(report::impartial::table(game, up_to, budget)?)),
            load::Game::Continuous(game) => Ok(self.report(report::continuous::table(game, budget)?)),
        }
    }

    /// Dominance, maxmin and efficiency in a strategic game, or the period of an impartial one.
    pub fn analyze(&self, budget: &Budget) -> Result<Report> {
        match &self.0.game {
            load::Game::Finite(game) => Ok(self.report(report::analysis::analyze(game, budget)?)),
            load::Game::Impartial(game) => Ok(self.report(report::impartial::analyze(game, budget)?)),
            load::Game::Continuous(game) => Ok(self.report(report::continuous::analyze(game, budget)?)),
        }
    }

    /// A picture, as SVG: best responses, or Grundy values for heaps `up_to` a size.
    pub fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        match &self.0.game {
            load::Game::Finite(game) => Ok(render::svg::draw(&report::finite::figure(game, budget)?)),
            load::Game::Impartial(game) => {
                Ok(render::impartial::draw(&report::impartial::figure(game, up_to, budget)?))
            }
            load::Game::Continuous(game) => Ok(render::svg::draw(&report::continuous::figure(game, budget)?)),
        }
    }

    /// A finite game as the text of a file in another format.
    pub fn convert(&self, format: FileFormat, budget: &Budget) -> Result<String> {
        render::convert::write(&self.0, format, budget)
    }
}

pub fn judge<'a>(game: &'a load::Game, budget: &Budget) -> Result<Box<dyn Judge + 'a>> {
    match game {
        load::Game::Finite(game) if game.symbols.names.is_empty() => {
            Ok(Box::new(check::finite::FiniteJudge::new(game, budget)))
        }
        load::Game::Finite(game) => Ok(Box::new(check::finite_symbolic::SymbolicJudge::new(game, budget))),
        load::Game::Impartial(game) => pending(),
        load::Game::Continuous(game) => Ok(Box::new(check::continuous::ContinuousJudge::new(game, budget))),
    }
}

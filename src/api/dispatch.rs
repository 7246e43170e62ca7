//! Sends each question to the engine for the kind of game.

use super::{Game, Marked, Report};
use crate::check::{self, Judge, Marking, Sheet};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::load::{self, FileFormat};
use crate::render;
use crate::report::{self, SolveOptions};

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
            load::Game::Finite(game) if game.symbols.names.is_empty() => {
                Ok(self.report(report::analysis::analyze(game, budget)?))
            }
            load::Game::Finite(game) => Ok(self.report(report::finite_symbolic::analyze(game, budget)?)),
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

    /// Judges the claims of an answer sheet, given as the text of its file. A malformed sheet is an error.
    pub fn check(&self, sheet: &str, budget: &Budget) -> Result<Marked> {
        let file = "sheet.toml".to_owned();
        let sources = Ok(vec![load::source(&file, sheet, budget.limits())?]);
        let checked =
            check::check(&*judge(&self.0.game, budget)?, &[Sheet { file, sources }], Marking::default(), budget);
        match checked.sheets.iter().flat_map(|sheet| &sheet.errors).next() {
            Some(error) => Err(error.clone()),
            None => Ok(Marked { passes: checked.all_pass(), report: self.report(checked) }),
        }
    }
}

pub fn judge<'a>(game: &'a load::Game, budget: &Budget) -> Result<Box<dyn Judge + 'a>> {
    Ok(match game {
        load::Game::Finite(game) if game.symbols.names.is_empty() => {
            Box::new(check::finite::FiniteJudge::new(game, budget))
        }
        load::Game::Finite(game) => Box::new(check::finite_symbolic::SymbolicJudge::new(game, budget)),
        load::Game::Continuous(game) => Box::new(check::continuous::ContinuousJudge::new(game, budget)),
        load::Game::Impartial(game) => Box::new(check::impartial::ImpartialJudge::new(game, budget)),
    })
}

//! The questions that a game answers.

use super::report::Content;
use super::{Game, Report};
use crate::diagnostic::Result;
use crate::document::{self, Render};
use crate::input::{self, FileFormat};
use crate::kind::{SolveOptions, Turn};
use crate::limits::Budget;

impl Game {
    /// The equilibria of a strategic game, or the winner and winning moves of an impartial one.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Report> {
        Ok(Report::about(&self.0.about, Content::Solved(self.0.game.solve(options, budget)?)))
    }

    /// The best responses of a strategic game, or the Grundy values of an impartial one for heaps `up_to` a size.
    pub fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.table(up_to, budget)?))
    }

    /// Dominance, maxmin and efficiency in a strategic game, or the period of an impartial one.
    pub fn analyze(&self, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.analyze(budget)?))
    }

    /// As [`analyze`](Game::analyze), with every case of the symbols in place of the short answer.
    pub fn analyze_all_cases(&self, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.analyze_all_cases(budget)?))
    }

    /// The payoffs at a profile of a strategic game, and the most that each player could gain by deviating. The profile
    /// is written as on an answer sheet, such as `(2, 4)` or `(1/3 T + 2/3 M, L)`.
    pub fn evaluate(&self, profile: &str, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.evaluate(&input::source("profile", profile, budget.limits())?, budget)?))
    }

    /// A picture, as SVG: best responses, or Grundy values for heaps `up_to` a size.
    pub fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        self.0.game.plot(up_to, budget)
    }

    /// The same picture in a page of HTML.
    pub fn plot_page(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        Ok(document::picture_page(self.title(), &self.plot(up_to, budget)?))
    }

    /// A finite game as the text of a file in another format.
    pub fn convert(&self, format: FileFormat, budget: &Budget) -> Result<String> {
        self.0.game.convert(format, &self.0.about, budget)
    }

    /// What other programs would misread in the file that [`convert`](Game::convert) writes.
    pub fn conversion_warnings(&self, format: FileFormat, budget: &Budget) -> Result<Vec<String>> {
        self.0.game.conversion_warnings(format, budget)
    }

    /// The first turn of a game that is played move by move.
    pub fn play(&self) -> Result<Turn> {
        self.0.game.play()
    }

    pub(super) fn report(&self, result: Box<dyn Render>) -> Report {
        Report::about(&self.0.about, Content::Other(result))
    }
}

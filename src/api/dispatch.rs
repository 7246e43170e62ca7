//! The questions that a game answers.

use super::{Game, Marked, Report};
use crate::diagnostic::Result;
use crate::input::{self, FileFormat};
use crate::kind::SolveOptions;
use crate::limits::Budget;
use crate::marking::{self, Marking, Sheet};

impl Game {
    /// The equilibria of a strategic game, or the winner and winning moves of an impartial one.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.solve(options, budget)?))
    }

    /// The best responses of a strategic game, or the Grundy values of an impartial one for heaps `up_to` a size.
    pub fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.table(up_to, budget)?))
    }

    /// Dominance, maxmin and efficiency in a strategic game, or the period of an impartial one.
    pub fn analyze(&self, budget: &Budget) -> Result<Report> {
        Ok(self.report(self.0.game.analyze(budget)?))
    }

    /// A picture, as SVG: best responses, or Grundy values for heaps `up_to` a size.
    pub fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String> {
        self.0.game.plot(up_to, budget)
    }

    /// A finite game as the text of a file in another format.
    pub fn convert(&self, format: FileFormat, budget: &Budget) -> Result<String> {
        self.0.game.convert(format, &self.0.about, budget)
    }

    /// Judges the claims of an answer sheet, given as the text of its file. A malformed sheet is an error.
    pub fn check(&self, sheet: &str, budget: &Budget) -> Result<Marked> {
        let file = "sheet.toml".to_owned();
        let sources = Ok(vec![input::source(&file, sheet, budget.limits())?]);
        let checked =
            marking::check(&*self.0.game.judge(budget)?, &[Sheet { file, sources }], Marking::default(), budget);
        match checked.sheets.iter().flat_map(|sheet| &sheet.errors).next() {
            Some(error) => Err(error.clone()),
            None => Ok(Marked { passes: checked.all_pass(), report: self.report(Box::new(checked)) }),
        }
    }
}

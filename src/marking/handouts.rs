//! An assignment's blank sheet and answer key.

use itertools::Itertools;
use num_traits::One;

use super::assignment::Ask;
use super::grade::Panel;
use super::{Blank, Grader, points_text, quoted};
use crate::diagnostic::Result;
use crate::limits::Budget;

impl Grader<'_> {
    pub fn blank_sheet(&self) -> String {
        let mut sheet = self.opening() + &comment("Take the # off each answer's line, and fill in the dots.");
        sheet += "student = \"\"\n";
        for panel in &self.panels {
            sheet += &panel.opening();
            for ask in &panel.problem.asks {
                let blank = Blank { players: panel.judge.players().len(), terms: &ask.terms };
                sheet += &panel.question(ask);
                sheet += &format!("# {} = {}\n", ask.key.as_str(), (ask.claim.pattern)(&blank));
            }
        }
        sheet
    }

    /// A sheet with a right answer to each claim that has one.
    pub fn answer_key(&self, budget: &Budget) -> Result<String> {
        let mut sheet = format!("{}student = {}\n", self.opening(), quoted("Answer key"));
        for panel in &self.panels {
            sheet += &panel.opening();
            for ask in &panel.problem.asks {
                let claim = ask.key.as_str();
                let answer = panel.judge.answer(claim, &ask.terms, budget).map_err(|error| error.at(ask.key.span()))?;
                sheet += &panel.question(ask);
                sheet += &match answer {
                    Some(answer) => format!("{claim} = {answer}\n"),
                    None => format!("# There is no model answer for {claim}.\n"),
                };
            }
        }
        Ok(sheet)
    }

    fn opening(&self) -> String {
        self.assignment.title.iter().chain(&self.assignment.description).map(|text| comment(text)).collect()
    }
}

impl Panel<'_> {
    fn opening(&self) -> String {
        let text = comment(self.problem.text.as_deref().unwrap_or_default());
        let game = comment(&format!("Game: {}", self.problem.origin));
        format!("\n{}\n{text}{game}", self.problem.header())
    }

    /// The points, and whatever narrows the claim.
    fn question(&self, ask: &Ask) -> String {
        let unit = if ask.points.is_one() { "point" } else { "points" };
        let points = format!("{} {unit}", points_text(&ask.points));
        let terms = ask.claim.terms.iter().filter_map(|term| (term.wording)(&ask.terms, &*self.judge));
        let details = [points].into_iter().chain(terms).join(", ");
        format!("\n{}", comment(&format!("({details})")))
    }
}

/// TOML comments, which may hold no control characters.
fn comment(text: &str) -> String {
    text.lines().map(|line| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n").collect()
}

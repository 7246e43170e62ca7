//! An assignment's blank sheet and answer key.

use super::assignment::Ask;
use super::grade::Panel;
use super::{Grader, Terms, points_text, quoted};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::Rational;
use crate::strategic::finite::engine::dominance::Dominance;

impl Grader<'_> {
    pub fn blank_sheet(&self) -> String {
        let mut sheet = self.opening() + &comment("Take the # off each answer's line, and fill in the dots.");
        sheet += "student = \"\"\n";
        for panel in &self.panels {
            sheet += &panel.opening();
            for (ask, terms) in panel.problem.asks.iter().zip(&panel.terms) {
                sheet += &format!(
                    "{}# {} = {}\n",
                    panel.question(ask, terms),
                    ask.claim.as_str(),
                    panel.pattern(ask, terms)
                );
            }
        }
        sheet
    }

    /// A sheet with a right answer to each claim that has one.
    pub fn answer_key(&self, budget: &Budget) -> Result<String> {
        let mut sheet = format!("{}student = {}\n", self.opening(), quoted("Answer key"));
        for panel in &self.panels {
            sheet += &panel.opening();
            for (ask, terms) in panel.problem.asks.iter().zip(&panel.terms) {
                let claim = ask.claim.as_str();
                sheet += &panel.question(ask, terms);
                sheet += &match panel.judge.answer(claim, terms, budget).map_err(|error| error.at(ask.claim.span()))? {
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
        let (problem, text) = (self.problem, self.problem.text.as_deref().unwrap_or_default());
        format!("\n{}\n{}{}", problem.header(), comment(text), comment(&format!("Game: {}", problem.origin)))
    }

    /// The points, and whatever narrows the claim.
    fn question(&self, ask: &Ask, terms: &Terms) -> String {
        let unit = if ask.points == Rational::from_integer(1.into()) { "point" } else { "points" };
        let details = [
            Some(format!("{} {unit}", points_text(&ask.points))),
            terms.player.and_then(|player| Some(format!("for {}", self.judge.players().get(player)?))),
            terms.against.as_ref().map(|against| format!("against each of {}", against.span.text())),
            terms.count.map(|count| format!("at least the first {count}")),
            (ask.claim.as_str() == "survivors").then(|| {
                match terms.dominance.unwrap_or(Dominance::Strict) {
                    Dominance::Strict => "under strict dominance, where a mixture may dominate",
                    Dominance::StrictPure => "under strict dominance by pure actions",
                    Dominance::Weak => "under weak dominance",
                }
                .into()
            }),
        ];
        format!("\n{}", comment(&format!("({})", details.into_iter().flatten().collect::<Vec<_>>().join(", "))))
    }

    /// The shape of an answer, which says nothing of its length.
    fn pattern(&self, ask: &Ask, terms: &Terms) -> String {
        let each_player = |entry: &str| format!("[{}]", vec![entry; self.judge.players().len().clamp(1, 6)].join(", "));
        let player = terms.player.unwrap_or_default() + 1;
        match ask.claim.as_str() {
            "equilibrium" => each_player("..."),
            "pure_equilibria" | "equilibria" => format!("[{}, ...]", each_player("...")),
            "survivors" => each_player("[...]"),
            "regime" => format!("[{{ when = \"...\", equilibrium = {} }}, ...]", each_player("\"...\"")),
            "best_response" if self.judge.lists_responses() => {
                format!("[{{ player = {player}, against = [...], actions = [...] }}, ...]")
            }
            "best_response" => format!("[{{ player = {player}, formula = \"...\" }}]"),
            "move" | "grundy_values" | "losing_positions" => "[...]".into(),
            "grundy" | "period" | "preperiod" => "...".into(),
            _ => "\"...\"".into(),
        }
    }
}

/// TOML comments, which may hold no control characters.
fn comment(text: &str) -> String {
    text.lines().map(|line| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n").collect()
}

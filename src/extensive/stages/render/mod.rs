//! Answers about games in stages, for people and for programs.

mod optimum;
mod text;
mod working;

use std::io::{self, Write};
use std::ops::Range;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::report::{Cast, Choice, Outcome, Play, Solution, Stage, literal};
use crate::document::{Csv, Document, Line, Render, math, prose};
use crate::formula;
use crate::strategic::preamble::{Players, when};

impl Players for Cast {
    const KIND: &'static str = "continuous";

    fn json(&self) -> Value {
        self.0.iter().map(|name| json!({"name": name})).collect()
    }

    fn also_assumed(conditions: Line) -> Line {
        prose!["The game is well defined only if ", conditions, ", so assume that."]
    }
}

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        self.write_order(&mut document);
        self.write_stages(&mut document);
        self.write_outcomes(&mut document);
        self.preamble.close(document, "there may be outcomes and replies that are not listed")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let fields = vec![
            ("variables", json!(self.names(0..self.variables.len()))),
            ("equilibria", self.outcomes_json()),
            ("replies", self.replies()),
            ("ties_matter", json!(self.ties_matter)),
        ];
        self.preamble.write_json(out, None, fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let payoffs = self.preamble.players.0.iter().map(|name| format!("payoff of {name}"));
        csv.row(self.names(0..self.variables.len()).into_iter().chain(["when".to_owned()]).chain(payoffs))?;
        self.outcomes.iter().try_for_each(|outcome| {
            let entries = self.cells(&outcome.play).chain([self.conditions(&outcome.play).join(" and ")]);
            csv.row(entries.chain(outcome.payoffs.iter().cloned()))
        })
    }

    fn is_complete(&self) -> bool {
        self.preamble.stopped.is_none()
    }
}

/// The result of `table`: play in the later stages, without the outcomes.
pub struct Replies(pub Solution);

impl Render for Replies {
    fn document(&self) -> Document {
        let mut document = self.0.preamble.opening();
        self.0.write_order(&mut document);
        self.0.write_stages(&mut document);
        self.0.write_failures(&mut document);
        self.0.preamble.close(document, "there may be replies that are not listed")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let variables = json!(self.0.names(0..self.0.variables.len()));
        self.0.preamble.write_json(out, None, vec![("variables", variables), ("replies", self.0.replies())])
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["stage", "variables", "when", "play"])?;
        for (number, stage) in (1_usize..).zip(&self.0.stages) {
            let names = self.0.names(stage.variables.clone()).join(", ");
            for play in &stage.replies {
                csv.row([
                    number.to_string(),
                    names.clone(),
                    self.0.conditions(play).join(" and "),
                    self.0.cells(play).join(", "),
                ])?;
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }
}

impl Solution {
    pub(super) fn names(&self, places: Range<usize>) -> Vec<String> {
        self.variables[places].iter().map(|(name, _)| name.clone()).collect()
    }

    /// The entries as JSON gives them.
    pub(super) fn entries(&self, play: &Play) -> Vec<Option<String>> {
        let entry = |(choice, (name, _)): (&Choice, &(String, usize))| match choice {
            Choice::Skipped => None,
            Choice::Listed(value) => Some(literal(value)),
            Choice::Formula(formula) => Some(formula.clone()),
            Choice::Free => Some(name.clone()),
        };
        play.entries.iter().zip(&self.variables[play.first..]).map(entry).collect()
    }

    /// The entries as CSV gives them, with labels as they are.
    fn cells<'a>(&self, play: &'a Play) -> impl Iterator<Item = String> + use<'a> {
        play.entries.iter().zip(self.entries(play)).map(|(choice, entry)| match choice {
            Choice::Listed(value) => value.to_string(),
            _ => entry.unwrap_or_default(),
        })
    }

    pub(super) fn conditions(&self, play: &Play) -> Vec<String> {
        let listed =
            play.after.listed.iter().map(|(place, value)| format!("{} = {}", self.variables[*place].0, literal(value)));
        listed.chain(when(&play.after.when)).chain(when(&play.bounds)).collect()
    }

    fn piece(&self, play: &Play) -> Value {
        json!({"profile": self.entries(play), "when": self.conditions(play)})
    }

    fn outcomes_json(&self) -> Value {
        let outcome = |outcome: &Outcome| {
            let mut entry = self.piece(&outcome.play);
            entry["payoffs"] = json!(outcome.payoffs);
            if !outcome.values.is_empty() {
                entry["values"] =
                    Map::from_iter(outcome.values.iter().map(|(name, value)| (name.clone(), json!(value)))).into();
            }
            entry
        };
        self.outcomes.iter().map(outcome).collect()
    }

    fn replies(&self) -> Value {
        let stage = |stage: &Stage| {
            let pieces: Value = stage.replies.iter().map(|play| self.piece(play)).collect();
            json!({"variables": self.names(stage.variables.clone()), "pieces": pieces})
        };
        self.stages.iter().skip(1).map(stage).collect()
    }
}

/// "x = 1/2" or "reply = Yes".
pub fn setting(name: &str, value: &formula::Value) -> Line {
    if value.is_number() { math(format!("{name} = {value}")).into() } else { prose![math(name), format!(" = {value}")] }
}

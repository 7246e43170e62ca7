//! Answers about games with real actions, for people and for programs.

mod analysis;
mod outcomes;
mod responses;
mod solution;
mod working;

use serde_json::{Map, Value, json};

use crate::document::{Document, Line, math, prose, strong, tuple};
use crate::region::{Clause, chained};
use crate::strategic::real::report::Preamble;

/// "0 <= x <= 1 and y > x".
pub fn conditions(clauses: &[Clause]) -> Line {
    if clauses.is_empty() { "always".into() } else { Line::series(chained(clauses).into_iter().map(math), "and") }
}

pub fn alternatives(lists: &[Vec<Clause>], separator: &str) -> Line {
    Line::join(lists.iter().map(|clauses| conditions(clauses)), separator)
}

/// A word such as " if " and the conditions, unless there are none.
pub fn proviso(word: &str, clauses: &[Clause]) -> Line {
    if clauses.is_empty() { Line::default() } else { prose![word, conditions(clauses)] }
}

pub fn when(clauses: &[Clause]) -> Vec<String> {
    clauses.iter().map(Clause::to_string).collect()
}

impl Preamble {
    /// "(q1, q2) = (2, 4)".
    fn profile(&self, entries: &[String]) -> Line {
        math(format!("{} = {}", tuple(self.players.iter().map(|player| &player.variable)), tuple(entries))).into()
    }

    fn opening(&self) -> Document {
        let mut document = Document::default();
        if !self.symbols.is_empty() && !self.assumptions.is_empty() {
            document.paragraph(prose!["Assume ", Line::series(self.assumptions.iter().map(math), "and"), "."]);
        }
        if !self.implicit.is_empty() {
            document.paragraph(prose![
                "The game is well defined only if ",
                conditions(&self.implicit),
                ", so assume that."
            ]);
        }
        document
    }

    fn close(&self, mut document: Document, missing: &str) -> Document {
        if let Some(stop) = self.stopped {
            document.paragraph(prose![strong("Incomplete:"), format!(" {stop}, so {missing}.")]);
        }
        document
    }

    /// The fields that every result has, then its own.
    fn json(&self, fields: impl IntoIterator<Item = (&'static str, Value)>) -> Map<String, Value> {
        let mut all = vec![("kind", json!("continuous")), ("complete", json!(self.stopped.is_none()))];
        all.extend(self.stopped.map(|stop| ("reason", json!(stop.to_string()))));
        all.push(("players", json!(self.players)));
        all.extend((!self.implicit.is_empty()).then(|| ("also_assumed", json!(when(&self.implicit)))));
        all.into_iter().chain(fields).map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

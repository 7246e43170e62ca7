//! What answers by cases share: the assumptions that open them, and the wording of conditions.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::diagnostic::{Error, Result};
use crate::document::{Document, Envelope, Line, math, prose, strong};
use crate::formula::Symbols;
use crate::limits::{Budget, Stop};
use crate::region::{Clause, Region, Space, chained};

/// The players, as one kind of game presents them.
pub trait Players {
    /// The `kind` in JSON.
    const KIND: &'static str;

    fn json(&self) -> Value;

    /// The sentence that says why `conditions` are assumed although the file does not state them.
    fn also_assumed(conditions: Line) -> Line;
}

/// What every answer starts with.
#[derive(Debug, Clone, Default)]
pub struct Preamble<P> {
    pub players: P,
    /// The file's assumptions, as written.
    pub assumptions: Vec<String>,
    /// What had to be assumed besides, for every payoff to have a value and every interval a point.
    pub implicit: Vec<Clause>,
    /// The profiles at which some payoff has no value: those that meet any one of these lists of conditions.
    pub left_out: Vec<Vec<Clause>>,
    /// Whether one profile stands for all its rearrangements.
    pub symmetric: bool,
    /// Why the answer is incomplete, if the budget ended the work.
    pub stopped: Option<Stop>,
    /// Why the answer is incomplete, if part of it is beyond the methods.
    pub undecided: Option<Error>,
}

impl<P: Players> Preamble<P> {
    pub fn new(players: P, symbols: &Symbols) -> Self {
        // Once every symbol has a value, the assumptions have been checked and say nothing more.
        let assumed = if symbols.names.is_empty() { &[] } else { &symbols.assume[..] };
        let written = assumed.iter().map(|formula| formula.span().text().trim_matches(['"', '\'']).to_owned());
        Preamble {
            players,
            assumptions: written.collect(),
            implicit: Vec::new(),
            left_out: Vec::new(),
            symmetric: false,
            stopped: None,
            undecided: None,
        }
    }

    pub fn note_implicit(&mut self, space: &Space, implicit: &Region) {
        self.implicit = space.with_context(Region::default()).clauses(implicit);
    }

    /// Notes that the budget ended the work, and passes on any other error.
    pub fn absorb(&mut self, result: Result<()>) -> Result<()> {
        self.stopped = result.as_ref().err().and_then(|error| error.stop());
        if self.stopped.is_some() { Ok(()) } else { result }
    }

    pub fn is_complete(&self) -> bool {
        self.stopped.is_none() && self.undecided.is_none()
    }

    /// A document that starts with the assumptions.
    pub fn opening(&self) -> Document {
        let mut document = Document::default();
        if !self.assumptions.is_empty() {
            document.paragraph(prose!["Assume ", Line::series(self.assumptions.iter().map(math), "and"), "."]);
        }
        if !self.implicit.is_empty() {
            document.paragraph(P::also_assumed(conditions(&self.implicit)));
        }
        if !self.left_out.is_empty() {
            let place = alternatives(&self.left_out, ", or ");
            document.paragraph(prose![
                "Some payoff has no value if ",
                place,
                ", so such profiles are left out of the game."
            ]);
        }
        document
    }

    /// Ends a document by saying what is `missing`, if anything is.
    pub fn close(&self, mut document: Document, missing: &str) -> Document {
        if let Some(stop) = self.stopped {
            document.paragraph(prose![strong("Incomplete:"), format!(" {stop}, so {missing}.")]);
        } else if let Some(error) = &self.undecided {
            let error = error.clone().for_command_line();
            document.paragraph(prose![strong("Incomplete:"), format!(" {}, so {missing}.", error.message())]);
            if !error.help().is_empty() {
                document.paragraph(format!("Advice: {}.", error.help().join("; ")));
            }
        }
        document
    }

    /// Writes the fields that every result has, then its own.
    /// `gap` says why it is incomplete even if the budget did not end the work.
    pub fn write_json(&self, out: &mut dyn Write, gap: Option<&str>, fields: Vec<(&str, Value)>) -> io::Result<()> {
        let mut body = Map::new();
        body.insert("players".into(), self.players.json());
        if !self.implicit.is_empty() {
            body.insert("also_assumed".into(), json!(when(&self.implicit)));
        }
        if !self.left_out.is_empty() {
            body.insert(
                "undefined".into(),
                self.left_out.iter().map(|clauses| json!({"when": when(clauses)})).collect(),
            );
        }
        body.extend(fields.into_iter().map(|(key, value)| (key.to_owned(), value)));
        let stopped = self.stopped.map(|stop| stop.to_string()).or(self.undecided.as_ref().map(Error::reason));
        Envelope::new(P::KIND, stopped.or(gap.map(str::to_owned))).write(out, &body)
    }
}

/// Lists of conditions for some regions, given that every action is allowed: `x + y = 0` may become `x = 0 and y = 0`.
pub fn within_intervals(space: &Space, feasible: &Region, regions: &[Region]) -> Vec<Vec<Clause>> {
    let space = space.with_budget(&Budget::default().with_quota(Budget::SECOND));
    let tidy = |region: &Region| space.tidy(&region.intersect(feasible)).unwrap_or_else(|_| vec![region.clone()]);
    let shown = regions.iter().flat_map(tidy).map(|part| part.filter(|it| !feasible.conditions().contains(it)));
    shown.map(|part| space.within(feasible).clauses(&part)).collect()
}

/// "0 <= x <= 1 and y > x".
pub fn conditions(clauses: &[Clause]) -> Line {
    if clauses.is_empty() { "always".into() } else { Line::series(chained(clauses).into_iter().map(math), "and") }
}

/// Several lists of conditions, of which one must hold.
pub fn alternatives(lists: &[Vec<Clause>], separator: &str) -> Line {
    Line::join(lists.iter().map(|clauses| conditions(clauses)), separator)
}

/// A word such as " if " and the conditions, unless there are none.
pub fn proviso(word: &str, clauses: &[Clause]) -> Line {
    if clauses.is_empty() { Line::default() } else { prose![word, conditions(clauses)] }
}

/// Conditions as JSON and CSV give them.
pub fn when(clauses: &[Clause]) -> Vec<String> {
    clauses.iter().map(Clause::to_string).collect()
}

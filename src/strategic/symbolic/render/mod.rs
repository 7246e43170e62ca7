//! Answers about finite games with symbols, for people and for programs.

mod analysis;
mod data;
mod responses;
mod solution;
mod working;

use crate::document::{Document, Line, math, prose, strong, tuple};
use crate::strategic::real::render::conditions;
use crate::strategic::symbolic::report::{Preamble, When};

/// "a > 0, or b > 0 and c > 0".
fn alternatives(options: &[When]) -> Line {
    let is_short = options.iter().all(|when| when.len() < 2);
    crate::strategic::real::render::alternatives(options, if is_short { " or " } else { ", or " })
}

/// "always", "never", or "if" and the conditions.
fn circumstances(options: &[When]) -> Line {
    match options {
        [] => "never".into(),
        [only] if only.is_empty() => "always".into(),
        _ => prose!["if ", alternatives(options)],
    }
}

impl Preamble {
    fn opening(&self) -> Document {
        let mut document = Document::default();
        if !self.assumptions.is_empty() {
            document.paragraph(prose!["Assume ", Line::series(self.assumptions.iter().map(math), "and"), "."]);
        }
        if !self.implicit.is_empty() {
            document.paragraph(prose![
                "Every payoff has a value only if ",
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

    fn name(&self, player: usize) -> &str {
        &self.roster.names[player]
    }

    /// "(Hawk, Dove)", or in a symmetric game "1 player chooses Help, 4 players choose Wait".
    fn profile(&self, profile: &[usize]) -> String {
        if self.symmetric { self.multiset(profile) } else { tuple(self.roster.labels_at(profile)) }
    }

    /// How many choose each action, given the actions in rising order.
    fn multiset(&self, actions: &[usize]) -> String {
        let run = |run: &[usize]| match (run.len(), self.roster.label(0, run[0])) {
            (count, label) if count == actions.len() => format!("all choose {label}"),
            (1, label) => format!("1 player chooses {label}"),
            (count, label) => format!("{count} players choose {label}"),
        };
        actions.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ")
    }

    /// The others' labels in a profile.
    fn against(&self, player: usize, profile: &[usize]) -> Vec<&str> {
        let mut labels = self.roster.labels_at(profile);
        labels.remove(player);
        labels
    }
}

//! Answers about finite games with symbols, for people and for programs.

mod analysis;
mod data;
mod pairs;
mod responses;
mod solution;
mod working;

use crate::document::{Line, prose, tuple};
use crate::strategic::preamble::{self, conditions};
use crate::strategic::symbolic::report::{Preamble, When};

/// "a > 0, or b > 0 and c > 0".
fn alternatives(options: &[When]) -> Line {
    let is_short = options.iter().all(|when| when.len() < 2);
    preamble::alternatives(options, if is_short { " or " } else { ", or " })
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
    fn name(&self, player: usize) -> &str {
        &self.players.names[player]
    }

    /// "(Hawk, Dove)", or in a symmetric game "1 player chooses Help, 4 players choose Wait".
    fn profile(&self, profile: &[usize]) -> String {
        if self.symmetric { self.multiset(profile) } else { tuple(self.players.labels_at(profile)) }
    }

    /// How many choose each action, given the actions in rising order.
    fn multiset(&self, actions: &[usize]) -> String {
        let run = |run: &[usize]| match (run.len(), self.players.label(0, run[0])) {
            (count, label) if count == actions.len() => format!("all choose {label}"),
            (1, label) => format!("1 player chooses {label}"),
            (count, label) => format!("{count} players choose {label}"),
        };
        actions.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ")
    }

    /// The others' labels in a profile.
    fn against(&self, player: usize, profile: &[usize]) -> Vec<&str> {
        let mut labels = self.players.labels_at(profile);
        labels.remove(player);
        labels
    }
}

//! Dominance for people and for programs.

use serde_json::{Value, json};

use super::rounds::Course;
use super::{Dominance, Dominant, Left, Remainder, Removal};
use crate::document::{Document, Line, Table, math, prose};
use crate::region::Clause;
use crate::strategic::preamble::{conditions, proviso, when};

/// With more players than this, each gets a row and not a column.
const MOST_COLUMNS: usize = 3;

impl Dominance {
    pub fn json(&self) -> Value {
        let stage = |stage: &Vec<Left>| stage.iter().map(pieces).collect::<Value>();
        let strict = self.strict.as_ref().map(|removal| {
            json!({"rounds": removal.rounds.iter().map(stage).collect::<Value>(), "limit": removal.limit.as_ref().map(stage)})
        });
        let piece = |(action, clauses): &(String, Vec<Clause>)| json!({"action": action, "when": when(clauses)});
        let dominant = self
            .dominant
            .as_ref()
            .map(|players| players.iter().map(|own| own.iter().map(piece).collect::<Value>()).collect::<Value>());
        json!({"strict": strict, "dominant": dominant})
    }

    pub fn write(&self, document: &mut Document) {
        document.heading("Dominance");
        match &self.dominant {
            Some(dominant) => self.write_dominant(document, dominant),
            None => document.paragraph("Dominant actions were left out, because they are out of reach in this game."),
        }
        match &self.strict {
            Some(removal) => self.write_removal(document, removal),
            None => document
                .paragraph("The removal of dominated actions was left out, because it is out of reach in this game."),
        }
    }

    /// The players who need their own entry.
    fn shown(&self) -> std::ops::Range<usize> {
        0..if self.symmetric { 1 } else { self.names.len() }
    }

    fn name(&self, player: usize) -> &str {
        if self.symmetric { "Each player" } else { &self.names[player] }
    }

    fn write_dominant(&self, document: &mut Document, dominant: &[Dominant]) {
        if dominant.iter().all(Vec::is_empty) {
            return document.paragraph("No player has an action that weakly dominates every other.");
        }
        document.paragraph("These actions weakly dominate every other:");
        let entry = |player: usize| {
            let case = |(action, clauses): &(String, Vec<Clause>)| {
                prose![math(format!("{} = {action}", self.variables[player])), proviso(" if ", clauses)]
            };
            let own = &dominant[player];
            let actions = if own.is_empty() { "none".into() } else { Line::join(own.iter().map(case), "; ") };
            prose![self.name(player), ": ", actions]
        };
        document.bullets(self.shown().map(entry));
    }

    fn write_removal(&self, document: &mut Document, removal: &Removal) {
        if removal.course == Course::NeverStarts {
            return document.paragraph("No action is strictly dominated by another.");
        }
        document.paragraph("Each round removes every action that a remaining one strictly dominates. This is left:");
        let mut stages: Vec<(String, &Vec<Left>)> =
            (1..).map(|round: usize| round.to_string()).zip(&removal.rounds).collect();
        // Cases multiply from round to round, and the limit has few again.
        let has_cases = |stage: &Vec<Left>| stage.iter().any(|left| left.len() > 2);
        let plain = 1 + stages.iter().skip(1).take_while(|(_, stage)| !has_cases(stage)).count();
        let is_cut = plain < stages.len();
        stages.truncate(plain);
        if is_cut || removal.course == Course::GoesOn {
            stages.extend(removal.limit.iter().map(|limit| ("limit".to_owned(), limit)));
        }
        document.table(self.table(&stages));
        document.paragraph(match (removal.course, &removal.limit) {
            (Course::GoesOn, None) => "The limit of the rounds was left out, because it could not be proved.",
            (Course::GoesOn, Some(_)) => "The limit holds exactly the actions that no round removes.",
            (_, Some(limit)) if limit.iter().flatten().any(|case| case.intervals.is_empty()) => {
                "Where a player has no action left, the removal ends."
            }
            _ => "No later round removes anything.",
        });
        if is_cut {
            document.paragraph("Later rounds split into many cases of the symbols. The JSON result lists them.");
        }
    }

    fn table(&self, stages: &[(String, &Vec<Left>)]) -> Table {
        let has_cases = stages.iter().flat_map(|(_, stage)| *stage).any(|left| left.len() > 1);
        if !has_cases && self.shown().len() <= MOST_COLUMNS {
            let mut table =
                Table::new(["Round"].into_iter().chain(self.shown().map(|player| self.name(player)))).keyed(1);
            for (round, stage) in stages {
                let cells = self.shown().map(|player| self.set(player, &stage[player][0]));
                table.row([Line::from(round)].into_iter().chain(cells));
            }
            return table;
        }
        let mut table =
            Table::new(["Round", "Player", "Actions"].into_iter().chain(has_cases.then_some("When"))).keyed(2);
        for (round, stage) in stages {
            for player in self.shown() {
                for case in &stage[player] {
                    let cells = [round.into(), self.name(player).into(), self.set(player, case)];
                    table.row(cells.into_iter().chain(has_cases.then(|| conditions(&case.when))));
                }
            }
        }
        table
    }

    fn set(&self, player: usize, case: &Remainder) -> Line {
        match &case.intervals[..] {
            [] => "none".into(),
            [whole] if whole.is_empty() => prose!["any ", math(&self.variables[player])],
            intervals => Line::join(intervals.iter().map(|bounds| conditions(bounds)), " or "),
        }
    }
}

fn pieces(left: &Left) -> Value {
    let pieces = left.iter().flat_map(|case| case.intervals.iter().map(|bounds| [&case.when[..], bounds].concat()));
    pieces.map(|clauses| json!({"when": when(&clauses)})).collect()
}

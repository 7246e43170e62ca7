//! Dominance for people and for programs.

use serde_json::{Value, json};

use super::rounds::Course;
use super::{Dominance, Dominant, Left, Removal, Row};
use crate::document::{Document, Line, Table, math, prose};
use crate::region::Clause;
use crate::strategic::preamble::{conditions, proviso, when};

/// With more players than this, each gets a row and not a column.
const MOST_COLUMNS: usize = 3;

/// The same if the formulas of one round together have more characters than this.
const WIDEST: usize = 50;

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
        let is_cut = removal.shown.len() < removal.rounds.len();
        let limit = removal.shown_limit.as_ref().filter(|_| is_cut || removal.course == Course::GoesOn);
        let rounds = (1..).zip(&removal.shown).map(|(round, rows): (usize, _)| (round.to_string(), rows));
        let stages = rounds.chain(limit.map(|rows| ("limit".to_owned(), rows)));
        let (plain, split): (Vec<_>, Vec<_>) = stages.partition(|(_, rows)| rows.len() == 1);
        let by_cases = |document: &mut Document, is_limit: bool| {
            for (_, rows) in split.iter().filter(|(round, _)| (round == "limit") == is_limit) {
                document.paragraph(if is_limit { "In the limit:" } else { "After round 1:" });
                document.table(self.table("When", rows.iter().map(|row| (conditions(&row.when), row)).collect()));
            }
        };
        by_cases(document, false);
        if !plain.is_empty() {
            document.table(self.table("Round", plain.iter().map(|(round, rows)| (round.into(), &rows[0])).collect()));
        }
        by_cases(document, true);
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

    fn table(&self, heading: &str, rows: Vec<(Line, &Row)>) -> Table {
        let length = |set: &Vec<Vec<Clause>>| set.iter().flatten().map(|clause| clause.bound.len()).sum::<usize>();
        let is_narrow = rows.iter().all(|(_, row)| row.sets[self.shown()].iter().map(length).sum::<usize>() <= WIDEST);
        if self.shown().len() == 1 || self.shown().len() <= MOST_COLUMNS && is_narrow {
            let names = self.shown().map(|player| self.name(player));
            let mut table = Table::new([heading].into_iter().chain(names)).keyed(1);
            for (key, row) in rows {
                table.row([key].into_iter().chain(self.shown().map(|player| self.set(player, row))));
            }
            return table;
        }
        let mut table = Table::new([heading, "Player", "Actions"]).keyed(2);
        for (key, row) in rows {
            self.shown().for_each(|player| table.row([key.clone(), self.name(player).into(), self.set(player, row)]));
        }
        table
    }

    fn set(&self, player: usize, row: &Row) -> Line {
        match &row.sets[player][..] {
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

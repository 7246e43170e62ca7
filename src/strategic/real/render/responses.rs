//! Best-response correspondences.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{against_equals, conditions, when};
use crate::document::{Csv, Document, Line, Render, Table, math, prose};
use crate::strategic::real::report::{Correspondence, Preamble, Reply, ResponseTable, Run};

impl Render for ResponseTable {
    fn document(&self) -> Document {
        let mut document = Document::default();
        if let Some(common) = &self.common {
            document.paragraph(against_equals(common));
        }
        document.append(self.preamble.opening());
        for correspondence in &self.correspondences {
            correspondence.section(&mut document, &self.preamble);
        }
        self.preamble.close(document, "some players' best responses are missing")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = self.correspondences.iter().map(|correspondence| correspondence.json(&self.preamble));
        let mut fields = vec![("best_responses", all.collect())];
        fields.extend(self.common.as_ref().map(|common| ("others_choose", json!(common))));
        self.preamble.write_json(out, None, fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["player", "response", "when"])?;
        for correspondence in &self.correspondences {
            let name = &self.preamble.players[correspondence.player].name;
            for (response, when) in correspondence.pieces(&self.preamble) {
                csv.row([name, response, &when.join(" and ")])?;
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.preamble.is_complete()
    }
}

impl Correspondence {
    pub(super) fn section(&self, document: &mut Document, preamble: &Preamble) {
        document.heading(format!("Best responses of {}", preamble.players[self.player].name));
        self.write(document, preamble);
    }

    pub(super) fn write(&self, document: &mut Document, preamble: &Preamble) {
        let variable = &preamble.players[self.player].variable;
        let mut table = Table::new(["When", "Best response"]);
        self.cases.iter().for_each(|case| table.row([conditions(&case.when), reply(&case.reply, variable)]));
        document.table(table);
    }

    /// The graph: each response with all its conditions.
    fn pieces<'a>(&'a self, preamble: &'a Preamble) -> Vec<(&'a String, Vec<String>)> {
        let mut pieces = Vec::new();
        for case in &self.cases {
            let Reply::Set(runs) = &case.reply else { continue };
            pieces.extend(runs.iter().map(|run| match run {
                Run::Point(action) => (action, when(&case.when)),
                Run::Between(ends) | Run::Solution(ends) => {
                    (&preamble.players[self.player].variable, [when(&case.when), when(ends)].concat())
                }
            }));
        }
        pieces
    }

    fn json(&self, preamble: &Preamble) -> Value {
        let pieces: Value =
            self.pieces(preamble).iter().map(|(response, when)| json!({"response": response, "when": when})).collect();
        let missing = self.cases.iter().filter_map(|case| match &case.reply {
            Reply::Set(_) => None,
            Reply::Approached { payoff, .. } | Reply::Asymptote { payoff, .. } => {
                Some(json!({"when": when(&case.when), "supremum": payoff}))
            }
            Reply::Unbounded(_) => Some(json!({"when": when(&case.when), "supremum": null})),
        });
        json!({"player": self.player + 1, "pieces": pieces, "no_response": missing.collect::<Value>()})
    }
}

fn reply(reply: &Reply, variable: &str) -> Line {
    match reply {
        Reply::Set(runs) => {
            let run = |run: &Run| match run {
                Run::Point(action) => math(format!("{variable} = {action}")).into(),
                Run::Solution(clauses) => prose!["the ", math(variable), " with ", conditions(clauses)],
                Run::Between(ends) if ends.is_empty() => prose!["any ", math(variable)],
                Run::Between(ends) if ends.len() == 1 => prose!["any ", conditions(ends)],
                Run::Between(ends) => prose!["any ", math(variable), " with ", conditions(ends)],
            };
            Line::series(runs.iter().map(run), "or")
        }
        Reply::Approached { payoff, action, from } => {
            let side = if from.is_lt() { "none: just below " } else { "none: just above " };
            prose![side, math(action), ", the payoff approaches ", math(payoff), " but never reaches it"]
        }
        Reply::Asymptote { payoff, side } => {
            let motion = if side.is_gt() { " rises" } else { " falls" };
            prose![
                "none: as ",
                math(variable),
                motion,
                ", the payoff approaches ",
                math(payoff),
                " but never reaches it"
            ]
        }
        Reply::Unbounded(side) => {
            prose![
                "none: the payoff grows without bound as ",
                math(variable),
                if side.is_gt() { " rises" } else { " falls" }
            ]
        }
    }
}

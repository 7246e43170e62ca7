//! The result of `analyze`.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::document::{Csv, Document, Line, Render, math, prose};
use crate::extensive::stages::report::Optimum;
use crate::strategic::preamble::{proviso, when};

impl Render for Optimum {
    fn document(&self) -> Document {
        let plays = &self.plays;
        let mut document = plays.preamble.opening();
        plays.write_order(&mut document);
        if !self.total.is_empty() {
            document.heading("The greatest sum of payoffs (the cartel)");
            let is_reached =
                self.total.iter().all(|(case, _)| plays.outcomes.iter().any(|it| it.play.after.when == *case));
            let (subject, verb) = if is_reached { ("The greatest sum ", "is ") } else { ("The sum ", "is at most ") };
            let bounds = self.total.iter().map(|(clauses, total)| {
                let bound = total.as_ref().map_or("has no upper bound".into(), |it| prose![verb, math(it)]);
                prose![bound, proviso(" if ", clauses)]
            });
            document.paragraph(prose![subject, Line::join(bounds, "; it "), "."]);
            if plays.outcomes.is_empty() {
                document.paragraph("No way to play gives a greatest sum.");
            } else {
                document.paragraph("Exactly these ways to play give the greatest sum:");
                document.numbered(plays.outcomes.iter().map(|outcome| plays.outcome(outcome)));
            }
        }
        document.paragraph("Dominance and grim trigger are left out, because they are about play at the same time.");
        plays.preamble.close(document, "the greatest sum is missing")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let plays = &self.plays;
        let total: Value = self.total.iter().map(|(clauses, it)| json!({"value": it, "when": when(clauses)})).collect();
        let fields = vec![
            ("variables", json!(plays.names(0..plays.variables.len()))),
            ("cartel", json!({"total": total, "profiles": plays.outcomes_json()})),
            ("dominance", json!({"strict": null, "dominant": null})),
        ];
        plays.preamble.write_json(out, None, fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.plays.write_csv(csv)
    }

    fn is_complete(&self) -> bool {
        self.plays.is_complete()
    }
}

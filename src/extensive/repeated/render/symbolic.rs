//! Grim trigger with symbols, for people and for programs.

use serde_json::{Value, json};

use super::folk::{MAX_ROWS, comparison};
use super::{grouped, payoffs};
use crate::document::{Document, Line, Table, math, prose, tuple};
use crate::extensive::repeated::report::{Agreement, Cast, Comparison, GrimByCases};
use crate::marking::sentence;
use crate::strategic::preamble::{proviso, when};

impl GrimByCases {
    pub(super) fn write(&self, document: &mut Document, cast: &Cast, factor: &str, explain: bool) {
        let amounts = |values: &[String]| {
            let each = grouped(cast, values.iter().collect(), "each player").into_iter();
            Line::series(each.map(|(who, value)| prose![math(value), " for ", who]), "and")
        };
        document.heading("Minmax values");
        document.paragraph(sentence!("With pure actions, they are {values}.", values = amounts(&self.minmax)));
        document.heading("Grim trigger");
        let punished = self.punished.iter().map(|(case, values)| prose![amounts(values), proviso(" if ", case)]);
        document.paragraph(sentence!(
            "The players keep to one profile. Whoever deviates faces, ever after, the equilibrium of one round that is \
             worst for her. A round then pays {punished}.",
            punished = Line::join(punished, "; "),
        ));
        if self.profiles.is_empty() {
            return document.paragraph("It sustains no pure profile besides the equilibria of one round.");
        }
        let shown = &self.profiles[..self.profiles.len().min(MAX_ROWS)];
        shown.iter().filter(|_| explain).for_each(|found| found.explain(document, cast, factor));
        document.paragraph("Besides the equilibria of one round, it sustains exactly these pure profiles:");
        let mut table = Table::new(["Profile", "Payoffs", "When"]).keyed(1);
        for found in shown {
            let profile = Line::from(tuple(cast.labels(&found.profile)));
            table.row([profile, payoffs(&found.payoffs), found.sustained.describe(factor)]);
        }
        document.table(table);
        if shown.len() < self.profiles.len() {
            let all = self.profiles.len();
            document.paragraph(format!("These are the first {MAX_ROWS} of {all}. JSON and CSV list them all."));
        }
    }

    pub(super) fn json(&self, cast: &Cast) -> Value {
        let profile = |found: &Agreement| {
            let sustained: Value = found.sustained.when.iter().map(|clauses| json!({"when": when(clauses)})).collect();
            json!({"profile": cast.labels(&found.profile), "payoffs": found.payoffs, "sustained": sustained})
        };
        let punished = self.punished.iter().map(|(case, payoffs)| json!({"payoffs": payoffs, "when": when(case)}));
        json!({
            "pure_minmax": self.minmax,
            "punished": punished.collect::<Value>(),
            "grim_trigger": self.profiles.iter().map(profile).collect::<Value>(),
        })
    }
}

impl Agreement {
    fn explain(&self, document: &mut Document, cast: &Cast, factor: &str) {
        let profile = tuple(cast.labels(&self.profile));
        for (case, players) in &self.working {
            for (who, own) in grouped(cast, players.iter().collect(), "each player") {
                let Some(Comparison { agreed, action, cheating, punished }) = own else { continue };
                document.paragraph(sentence!(
                    "At {profile}{case}, the best deviation for {who} is to {action}. It does not gain if",
                    profile,
                    case = proviso(" with ", case),
                    who,
                    action
                ));
                document.display([prose![math(comparison(agreed, cheating, punished, factor)), "."]]);
            }
        }
    }
}

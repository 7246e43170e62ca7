//! The result of `solve`.

use std::io::{self, Write};

use serde_json::json;

use super::profiles::Noun;
use super::{conditions, proviso};
use crate::document::{Csv, Document, Render, Table, math, prose};
use crate::strategic::real::report::{Leadership, Solution};

const EQUILIBRIUM: Noun = Noun { one: "pure equilibrium", many: "pure equilibria" };
const OUTCOME: Noun = Noun { one: "subgame-perfect outcome", many: "subgame-perfect outcomes" };

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        match &self.leadership {
            Some(leadership) => self.write_in_turn(&mut document, leadership),
            None => self.write_at_once(&mut document),
        }
        self.preamble.close(document, "there may be equilibria that are not listed")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut fields = vec![("equilibria", self.equilibria.json())];
        if let Some(leadership) = &self.leadership {
            fields.extend([("leader", json!(leadership.leader + 1)), ("ties_matter", json!(leadership.ties_matter))]);
        }
        self.preamble.write_json(out, None, fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.equilibria.csv(csv, &self.preamble)
    }

    fn is_complete(&self) -> bool {
        self.preamble.stopped.is_none()
    }
}

impl Solution {
    fn write_at_once(&self, document: &mut Document) {
        if let Some(working) = &self.working {
            working.write(document, &self.preamble);
            self.answer_heading(document, "Equilibria");
        }
        self.equilibria.write(document, &self.preamble, &EQUILIBRIUM);
        if !self.responses.is_empty() {
            document.paragraph("At no profile is every action a best response, as these show.");
            self.responses.iter().for_each(|responses| responses.section(document, &self.preamble));
        }
    }

    /// Regimes bring their own headings.
    fn answer_heading(&self, document: &mut Document, heading: &str) {
        if self.equilibria.regimes.is_empty() {
            document.heading(heading);
        }
    }

    fn write_in_turn(&self, document: &mut Document, leadership: &Leadership) {
        let [leader, follower] =
            [leadership.leader, 1 - leadership.leader].map(|player| &self.preamble.players[player]);
        document.paragraph(prose![
            &leader.name,
            " moves first. ",
            &follower.name,
            " sees ",
            math(&leader.variable),
            " and replies."
        ]);
        if let Some(working) = &self.working {
            working.write(document, &self.preamble);
        } else {
            self.responses.iter().for_each(|responses| responses.section(document, &self.preamble));
            if !leadership.assured.is_empty() && !self.equilibria.all.is_empty() {
                document.heading(format!("Payoff of {}, given that reply", leader.name));
                let mut table = Table::new(["When", if leadership.ties_matter { "Least payoff" } else { "Payoff" }]);
                leadership
                    .assured
                    .iter()
                    .for_each(|case| table.row([conditions(&case.when), math(&case.value).into()]));
                document.table(table);
            }
        }
        self.answer_heading(document, "Outcome");
        self.equilibria.write(document, &self.preamble, &OUTCOME);
        if leadership.unanswered {
            document.paragraph(format!(
                "A subgame-perfect equilibrium needs a best response to every action of {}, and to some {} has none.",
                leader.name, follower.name
            ));
        }
        if leadership.ties_matter {
            document.paragraph(format!(
                "Ties matter: {} has several best responses to an action that {} may choose. Each outcome listed arises from \
                 some way of breaking the ties.",
                follower.name, leader.name
            ));
        }
        for case in leadership.unreached.iter().filter(|_| self.equilibria.all.is_empty()) {
            let reason = match &case.value {
                Some(bound) => prose![" approaches ", math(bound), " but never reaches it"],
                None => " has no upper bound".into(),
            };
            document.paragraph(prose!["The payoff of ", &leader.name, reason, proviso(" if ", &case.when), "."]);
        }
    }
}

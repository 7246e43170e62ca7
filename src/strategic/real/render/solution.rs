//! The result of `solve`.

use std::io::{self, Write};

use serde_json::json;

use super::profiles::Noun;
use super::{against_equals, conditions, proviso};
use crate::document::{Csv, Document, Line, Render, Table, math, prose};
use crate::strategic::real::report::{Leadership, Quantity, Solution, Symmetry};

const EQUILIBRIUM: Noun = Noun { one: "pure equilibrium", many: "pure equilibria" };
const SYMMETRIC: Noun = Noun { one: "symmetric pure equilibrium", many: "symmetric pure equilibria" };
const OUTCOME: Noun = Noun { one: "subgame-perfect outcome", many: "subgame-perfect outcomes" };

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = Document::default();
        if let Some(symmetry) =
            self.symmetry.as_ref().filter(|_| self.working.is_some() || !self.preamble.left_out.is_empty())
        {
            document.paragraph(against_equals(&symmetry.common));
        }
        document.append(self.preamble.opening());
        match (&self.leadership, &self.symmetry) {
            (Some(leadership), _) => self.write_in_turn(&mut document, leadership),
            (_, Some(symmetry)) => self.write_symmetric(&mut document, symmetry),
            _ => self.write_at_once(&mut document),
        }
        self.preamble.close(document, "there may be equilibria that are not listed")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut fields = vec![("equilibria", self.equilibria.json())];
        if let Some(leadership) = &self.leadership {
            fields.extend([("leader", json!(leadership.leader + 1)), ("ties_matter", json!(leadership.ties_matter))]);
        }
        fields.extend(self.symmetry.as_ref().map(|_| ("symmetric", json!(true))));
        self.preamble.write_json(out, None, fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.equilibria.csv(csv, &self.preamble)
    }

    fn is_complete(&self) -> bool {
        self.preamble.is_complete()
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

    fn write_symmetric(&self, document: &mut Document, symmetry: &Symmetry) {
        let common = || math(&symmetry.common);
        if let Some(working) = &self.working {
            working.write(document, &self.preamble);
            document.paragraph(prose![
                "In a symmetric equilibrium, a best response to ",
                common(),
                " is ",
                common(),
                " itself."
            ]);
            self.answer_heading(document, "Equilibria");
        }
        self.equilibria.write(document, &self.preamble, &SYMMETRIC);
        let tendency = |(quantity, end): &(Quantity, Option<String>)| {
            let subject: Line = match quantity {
                Quantity::Action => "each action".into(),
                Quantity::Total => "the sum of the actions".into(),
                Quantity::Payoff => "each payoff".into(),
                Quantity::Named(name) => math(name).into(),
            };
            subject.then(end.as_ref().map_or(" has no bound".into(), |end| prose![" tends to ", math(end)]))
        };
        if !symmetry.limits.is_empty() {
            let limits = Line::series(symmetry.limits.iter().map(tendency), "and");
            document.paragraph(prose!["As ", math(&symmetry.count), " grows, ", limits, "."]);
        }
        document.paragraph("Equilibria in which the players' actions differ were not sought.");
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
        if !leadership.restricted.all.is_empty() {
            document.heading(format!("If {} keeps to actions that have a best response", leader.name));
            leadership.restricted.write(document, &self.preamble, &OUTCOME);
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

//! The result of `analyze`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::outcomes::Noun;
use super::{proviso, when};
use crate::render::{self, Csv, Document, Line, Render, Table, math, prose};
use crate::report::continuous::{Agreement, Analysis, Cooperation, Preamble, When};

const OPTIMUM: Noun = Noun { one: "profile with the greatest sum", many: "profiles with the greatest sum" };

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        if !self.total.is_empty() {
            document.heading("The greatest sum of payoffs (the cartel)");
            let bound = |case: &When<Option<String>>| {
                let value =
                    case.value.as_ref().map_or("has no upper bound".into(), |total| prose!["is at most ", math(total)]);
                prose![value, proviso(" if ", &case.when)]
            };
            document.paragraph(prose!["The sum ", Line::join(self.total.iter().map(bound), "; it "), "."]);
            self.optima.write(&mut document, &self.preamble, &OPTIMUM);
        }
        for case in &self.cooperation {
            document.heading(prose!["Grim trigger", proviso(" if ", &case.when)]);
            let obstacle = match &case.value {
                Cooperation::Agreement(agreement) => {
                    agreement.write(&mut document, &self.preamble);
                    continue;
                }
                Cooperation::NoOptimum => "no profile reaches the greatest sum",
                Cooperation::NoSplit => "several profiles reach the greatest sum, and no equal split stands out",
                Cooperation::NoEquilibrium => "there is no pure equilibrium to punish with",
                Cooperation::NoPunishment => "the equilibria differ in their payoffs, so no one punishment stands out",
            };
            document.paragraph(format!("No discount factor is defined: {obstacle}."));
        }
        self.preamble.close(document, "the rest of the analysis is missing")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let total: Value =
            self.total.iter().map(|case| json!({"value": case.value, "when": when(&case.when)})).collect();
        let triggers = self.cooperation.iter().filter_map(|case| match &case.value {
            Cooperation::Agreement(Agreement { profile, punishment, stakes, discount, .. }) => Some(json!({
                "discount": discount, "when": when(&case.when), "profile": profile, "punishment": punishment, "players": stakes,
            })),
            _ => None,
        });
        let cartel = json!({"total": total, "profiles": self.optima.json()});
        render::write_json(out, &self.preamble.json([("cartel", cartel), ("grim_trigger", triggers.collect())]))
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.optima.csv(csv, &self.preamble)
    }

    fn is_complete(&self) -> bool {
        self.preamble.stopped.is_none()
    }
}

impl Agreement {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        let shares = if self.equal_shares { ", which shares the sum equally" } else { "" };
        let punishment = match &self.punishment {
            Some(profile) => prose!["the equilibrium ", preamble.profile(profile)],
            None => "an equilibrium".into(),
        };
        let agreed = preamble.profile(&self.profile);
        document.paragraph(prose![
            "The players agree on ",
            agreed,
            shares,
            ". If anyone cheats, they play ",
            punishment,
            " ever after."
        ]);
        document.paragraph("A player keeps to the agreement if the discount factor is at least");
        document.display([math("(cheating - agreed)/(cheating - punished)")]);
        let mut table = Table::new(["Player", "Agreed", "Cheating", "Punished", "Least factor"]).keyed(1);
        let or =
            |value: &Option<String>, word: &str| value.as_ref().map_or(word.into(), |value| Line::from(math(value)));
        for (player, stake) in preamble.players.iter().zip(&self.stakes) {
            let (agreed, punished) = (math(&stake.agreed).into(), math(&stake.punished).into());
            table.row([
                Line::from(&player.name),
                agreed,
                or(&stake.cheating, "unbounded"),
                punished,
                or(&stake.discount, "none"),
            ]);
        }
        document.table(table);
        document.paragraph(match self.discount.as_deref() {
            Some("0") => "Nobody gains by cheating, so the agreement holds at every discount factor.".into(),
            Some(discount) => {
                prose!["The agreement holds exactly when the discount factor is at least ", math(discount), "."]
            }
            None => "No discount factor below 1 sustains the agreement.".into(),
        });
    }
}

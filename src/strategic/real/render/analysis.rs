//! The result of `analyze`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::profiles::Noun;
use super::{proviso, tuple, when};
use crate::document::{Csv, Document, Line, Render, Table, math, prose};
use crate::strategic::real::report::{Agreement, Analysis, Cooperation, Coverage, Preamble, Stake, When};

const FIGURES: [&str; 4] = ["Agreed payoff", "Cheating once", "Punished", "Least factor"];

/// More players than this get a row each.
const MAX_COLUMNS: usize = 4;

const OPTIMUM: Noun = Noun { one: "profile with the greatest sum", many: "profiles with the greatest sum" };

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        self.dominance.write(&mut document);
        self.write_cartel(&mut document);
        self.preamble.close(document, "the rest of the analysis is missing")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let total: Value =
            self.total.iter().map(|case| json!({"value": case.value, "when": when(&case.when)})).collect();
        let mut fields = Vec::new();
        if self.coverage != Coverage::Nothing {
            let cartel = json!({"total": total, "profiles": self.optima.json()});
            fields.extend([("cartel", cartel), ("grim_trigger", self.grim_trigger_json())]);
        }
        fields.push(("dominance", self.dominance.json()));
        fields.extend((self.coverage == Coverage::EqualActions).then(|| ("symmetric", json!(true))));
        self.preamble.write_json(out, None, fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.optima.csv(csv, &self.preamble)
    }

    fn is_complete(&self) -> bool {
        self.preamble.is_complete()
    }
}

impl Analysis {
    pub fn write_cartel(&self, document: &mut Document) {
        if self.coverage == Coverage::Nothing {
            document
                .paragraph("The cartel and grim trigger are left out, because they are about players without types.");
        }
        if !self.total.is_empty() {
            document.heading("The greatest sum of payoffs (the cartel)");
            if self.coverage == Coverage::EqualActions {
                let action = math("me");
                document.paragraph(prose![
                    "Only profiles in which all take the same action ",
                    action,
                    " are considered."
                ]);
            }
            let is_reached = self.preamble.is_complete()
                && !self.cooperation.iter().any(|case| matches!(case.value, Cooperation::NoOptimum))
                && !self.optima.all.is_empty()
                && self.optima.regimes.iter().all(|regime| !regime.outcomes.is_empty());
            let (subject, verb) = if is_reached { ("The greatest sum ", "is ") } else { ("The sum ", "is at most ") };
            let bound = |case: &When<Option<String>>| {
                let value = case.value.as_ref().map_or("has no upper bound".into(), |total| prose![verb, math(total)]);
                prose![value, proviso(" if ", &case.when)]
            };
            document.paragraph(prose![subject, Line::join(self.total.iter().map(bound), "; it "), "."]);
            self.optima.write(document, &self.preamble, &OPTIMUM);
        }
        for (place, case) in self.cooperation.iter().enumerate() {
            if place == 0 || self.cooperation[place - 1].when != case.when {
                document.heading(prose!["Grim trigger", proviso(" if ", &case.when)]);
            }
            let obstacle = match &case.value {
                Cooperation::Agreement(agreement) => {
                    agreement.write(document, &self.preamble);
                    continue;
                }
                Cooperation::NoOptimum => "no profile reaches the greatest sum",
                Cooperation::NoSplit => "several profiles reach the greatest sum, and no equal split stands out",
                Cooperation::NoEquilibrium => "there is no pure equilibrium to punish with",
                Cooperation::NoPunishment => "the equilibria differ in their payoffs, so no one punishment stands out",
            };
            document.paragraph(format!("No discount factor is defined: {obstacle}."));
        }
    }

    pub fn grim_trigger_json(&self) -> Value {
        let triggers = self.cooperation.iter().filter_map(|case| match &case.value {
            Cooperation::Agreement(Agreement { profile, punishment, stakes, discount, .. }) => Some(json!({
                "discount": discount, "when": when(&case.when), "profile": profile, "punishment": punishment, "players": stakes,
            })),
            _ => None,
        });
        triggers.collect()
    }
}

impl Agreement {
    fn write(&self, document: &mut Document, preamble: &Preamble) {
        let agreed = preamble.profile(&self.profile);
        if self.is_self_enforcing() {
            return document.paragraph(prose![
                "Nobody gains by leaving ",
                agreed,
                ", so it holds at every discount factor."
            ]);
        }
        let shares = if self.equal_shares { ", which shares the sum equally" } else { "" };
        let punishment = match &self.punishment {
            Some(profile) => prose!["the equilibrium ", preamble.profile(profile)],
            None => {
                prose!["an equilibrium with payoffs ", math(tuple(self.stakes.iter().map(|stake| &stake.punished)))]
            }
        };
        document.paragraph(prose![
            "The players agree on ",
            agreed,
            shares,
            ". If anyone cheats, they play ",
            punishment,
            " ever after."
        ]);
        document.table(self.table(preamble));
        let rule = math("(cheating - agreed)/(cheating - punished)");
        document.paragraph(match &self.discount {
            Some(discount) => prose![
                "A player's least discount factor is ",
                rule,
                ". So the agreement holds exactly when the discount factor is at least ",
                math(discount),
                "."
            ],
            None => "No discount factor below 1 sustains the agreement.".into(),
        });
    }

    /// Payoffs per period, with one column for all if the players are alike.
    fn table(&self, preamble: &Preamble) -> Table {
        let is_alike = self.stakes.len() > 1 && self.stakes.iter().all(|stake| *stake == self.stakes[0]);
        let names = preamble.players.iter().map(|player| player.name.as_str());
        let (names, stakes) =
            if is_alike { (vec!["Each player"], &self.stakes[..1]) } else { (names.collect(), &self.stakes[..]) };
        let cell =
            |value: Option<&String>, otherwise: &str| value.map_or(otherwise.into(), |value| Line::from(math(value)));
        let figures = |stake: &Stake| {
            [
                cell(Some(&stake.agreed), ""),
                cell(stake.cheating.as_ref(), "unbounded"),
                cell(Some(&stake.punished), ""),
                cell(stake.discount.as_ref(), "none"),
            ]
        };
        if stakes.len() > MAX_COLUMNS {
            let mut table = Table::new([""].into_iter().chain(FIGURES)).keyed(1);
            for (name, stake) in names.into_iter().zip(stakes) {
                table.row([Line::from(name)].into_iter().chain(figures(stake)));
            }
            return table;
        }
        let mut table = Table::new([""].into_iter().chain(names)).keyed(1);
        for (place, name) in FIGURES.into_iter().enumerate() {
            table.row([Line::from(name)].into_iter().chain(stakes.iter().map(|stake| figures(stake)[place].clone())));
        }
        table
    }
}

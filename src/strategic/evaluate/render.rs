//! An evaluation for people and for programs.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Evaluation, Gain, Row, Stability};
use crate::document::{Csv, Document, Line, Render, Table, math, prose, strong};
use crate::strategic::preamble::{Players, alternatives, conditions, when};

impl<P: Players + Clone + Send + Sync> Render for Evaluation<P> {
    fn document(&self) -> Document {
        let mut assumed = self.preamble.clone();
        let needed = std::mem::take(&mut assumed.implicit);
        let mut document = assumed.opening();
        if !needed.is_empty() {
            document.paragraph(prose![
                "This is a profile of the game only if ",
                conditions(&needed),
                ", so assume that."
            ]);
        }
        document.table(self.table());
        if !self.values.is_empty() {
            let values = self.values.iter().map(|(name, value)| math(format!("{name} = {value}")));
            document.paragraph(prose!["Here ", Line::series(values, "and"), "."]);
        }
        document.paragraph(match &self.stability {
            Stability::Always => "No player gains by deviating, so this is a Nash equilibrium.".into(),
            Stability::Never => "A player gains by deviating, so this is not a Nash equilibrium.".into(),
            Stability::When(options) => {
                prose!["This is a Nash equilibrium exactly when ", alternatives(options, ", or "), "."]
            }
            Stability::Unknown(reason) => {
                prose![strong("Incomplete:"), format!(" a best deviation is out of reach, because {reason}.")]
            }
        });
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let equilibrium = match &self.stability {
            Stability::Always => json!([{"when": []}]),
            Stability::Never => json!([]),
            Stability::When(options) => options.iter().map(|clauses| json!({"when": when(clauses)})).collect(),
            Stability::Unknown(_) => Value::Null,
        };
        let values: Map<_, _> = self.values.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
        let fields = vec![
            ("profile", self.players.iter().map(|player| player.strategy_json.clone()).collect()),
            ("payoffs", self.players.iter().map(|player| json!(player.payoff)).collect()),
            ("gains", self.players.iter().map(|player| json!(player.gain)).collect()),
            ("values", values.into()),
            ("equilibrium", equilibrium),
        ];
        self.preamble.write_json(out, self.gap(), fields)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["player", "payoff", "gain", "when"])?;
        for player in &self.players {
            for row in &player.cases {
                csv.row([&player.name, &row.payoff, row.gain.text(), &when(&row.when).join(" and ")])?;
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.gap().is_none()
    }
}

impl<P> Evaluation<P> {
    fn gap(&self) -> Option<&str> {
        if let Stability::Unknown(reason) = &self.stability { Some(reason) } else { None }
    }

    fn table(&self) -> Table {
        let rows = || self.players.iter().flat_map(|player| player.cases.iter().map(move |row| (player, row)));
        let has_cases = self.players.iter().any(|player| player.cases.len() > 1);
        let has_deviations = rows().any(|(_, row)| !row.deviation.0.is_empty());
        let header = ["Player", "Plays", "Payoff", "Can gain"].into_iter();
        let header = header.chain(has_deviations.then_some("By playing")).chain(has_cases.then_some("When"));
        let mut table = Table::new(header).keyed(1);
        for (player, Row { when, payoff, gain, deviation }) in rows() {
            let gain = if let Gain::AtMost(gain) = gain { math(gain).into() } else { gain.text().into() };
            let cells: [Line; 4] = [(&player.name).into(), player.strategy.clone(), math(payoff).into(), gain];
            let extras =
                has_deviations.then(|| deviation.clone()).into_iter().chain(has_cases.then(|| conditions(when)));
            table.row(cells.into_iter().chain(extras));
        }
        table
    }
}

impl Gain {
    fn text(&self) -> &str {
        match self {
            Gain::AtMost(gain) => gain,
            Gain::Unbounded => "unbounded",
            Gain::Unknown => "unknown",
        }
    }
}

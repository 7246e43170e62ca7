//! Answers about endless repetition, for people and for programs.

mod folk;
mod plan;
mod symbolic;

use std::io::{self, Write};

use itertools::Itertools;
pub use plan::breach;
use serde_json::{Value, json};

use super::engine::Corner;
use super::report::{Cast, Solution, Sustained};
use crate::document::data::strings;
use crate::document::{Csv, Document, Line, Render, math, prose, tuple};
use crate::input::split::outside_brackets;
use crate::kind::Player;
use crate::strategic::preamble::{Players, when};

impl Players for Cast {
    const KIND: &'static str = "repeated";

    fn json(&self) -> Value {
        let entry = |player: &Player| match &player.variable {
            Some(variable) => json!({"name": player.name, "variable": variable}),
            None => json!({"name": player.name, "actions": player.actions}),
        };
        self.0.iter().map(entry).collect()
    }

    fn also_assumed(conditions: Line) -> Line {
        prose!["The game is well defined only if ", conditions, ", so assume that."]
    }
}

impl Cast {
    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|player| player.name.as_str()).collect()
    }

    fn labels(&self, profile: &[usize]) -> Vec<&str> {
        self.0.iter().zip(profile).map(|(player, &action)| player.actions[action].as_str()).collect()
    }
}

impl Render for Solution {
    fn document(&self) -> Document {
        let mut document = self.preamble.opening();
        let factor = math(&self.discount);
        document.paragraph(match self.discount == self.free {
            true => prose!["The game is played for ever, with a discount factor ", factor, " between 0 and 1."],
            false => prose!["The game is played for ever, with the discount factor ", factor, "."],
        });
        let cast = &self.preamble.players;
        if let Some(plan) = &self.plan {
            plan.write(&mut document, cast, &self.discount, &self.free);
        }
        if let Some(folk) = &self.folk {
            folk.write(&mut document, cast);
        }
        if let Some(grim) = &self.grim {
            grim.write(&mut document, cast, &self.free, self.explain);
        }
        if let Some(grim) = &self.by_cases {
            grim.write(&mut document, cast, &self.free, self.explain);
        }
        if let Some(cartel) = &self.cartel {
            cartel.write_cartel(&mut document);
        }
        if let Some(gap) = &self.gap {
            document.paragraph(format!("The general analysis of grim trigger is missing: {gap}."));
        }
        let is_bare = self.plan.is_none()
            && self.grim.is_none()
            && self.cartel.is_none()
            && self.gap.is_none()
            && self.by_cases.is_none();
        if is_bare && self.preamble.stopped.is_none() {
            document.paragraph(
                "Grim trigger is out of reach while these symbols are unknown. Write a plan to test in [[phase]] \
                 tables, or give the symbols values.",
            );
        }
        self.preamble.close(document, "the rest of the answer is missing")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let corners = |corners: &[Corner]| corners.iter().map(|corner| json!(strings(corner))).collect::<Value>();
        let fields = [
            ("discount", Some(json!(self.discount))),
            ("minmax", self.minmax().map(|values| json!(values))),
            ("feasible", self.folk.as_ref().map(|folk| corners(&folk.feasible))),
            ("individually_rational", self.folk.as_ref().map(|folk| corners(&folk.rational))),
            ("punished", self.grim.as_ref().map(|grim| json!(strings(&grim.punished)))),
            ("grim_trigger", self.triggers()),
            ("by_cases", self.by_cases.as_ref().map(|grim| grim.json(&self.preamble.players))),
            ("plan", self.verdicts().map(|plan| json!(plan))),
        ];
        let present = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
        self.preamble.write_json(out, self.reason(), present.collect())
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        if let Some(plan) = &self.plan {
            csv.row(["the plan is", "when"])?;
            let verdicts = [("subgame perfect", Some(&plan.subgame_perfect)), ("Nash", plan.nash.as_ref())];
            for (name, factors) in verdicts.into_iter().filter_map(|(name, factors)| Some((name, factors?))) {
                let written =
                    |clauses: &Vec<_>| if clauses.is_empty() { "always".into() } else { when(clauses).join(" and ") };
                let rows = factors.when.iter().map(written).chain(factors.when.is_empty().then(|| "never".to_owned()));
                rows.into_iter().try_for_each(|conditions| csv.row([name, &conditions]))?;
            }
            return Ok(());
        }
        csv.row([self.preamble.players.names(), vec!["least factor", "greatest factor", "when"]].concat())?;
        for found in self.by_cases.iter().flat_map(|grim| &grim.profiles) {
            for clauses in &found.sustained.when {
                let conditions = when(clauses).join(" and ");
                csv.row([self.preamble.players.labels(&found.profile), vec!["", "", &conditions]].concat())?;
            }
        }
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let texts = |value: &Value| value.as_array().into_iter().flatten().map(text).collect::<Vec<_>>();
        for trigger in self.triggers().iter().filter_map(Value::as_array).flatten() {
            let bounds =
                vec![text(&trigger["discount"]), text(&trigger["up_to"]), texts(&trigger["when"]).join(" and ")];
            csv.row([texts(&trigger["profile"]), bounds].concat())?;
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.preamble.stopped.is_none() && self.reason().is_none()
    }
}

impl Solution {
    /// `grim_trigger` in JSON.
    pub(super) fn triggers(&self) -> Option<Value> {
        let entry = |found: &Sustained| {
            let mut entry = json!({
                "profile": self.preamble.players.labels(&found.profile),
                "payoffs": strings(&found.payoffs),
                "discount": found.least.to_string(),
            });
            if let Some(greatest) = &found.greatest {
                entry["up_to"] = greatest.to_string().into();
            }
            entry
        };
        let finite = self.grim.as_ref().map(|grim| grim.profiles.iter().map(entry).collect());
        finite.or_else(|| Some(self.cartel.as_ref()?.grim_trigger_json()))
    }
}

/// A formula that can stand in a product.
fn bracketed(formula: &str) -> String {
    let is_sum = outside_brackets(formula).any(|(_, c)| matches!(c, '+' | '-'));
    if is_sum { format!("({formula})") } else { formula.to_owned() }
}

/// Each player's entry under her name, or one entry for `everyone` if they are all alike.
fn grouped<'a, T: PartialEq>(cast: &'a Cast, mut entries: Vec<T>, everyone: &'a str) -> Vec<(&'a str, T)> {
    if entries.len() > 1 && entries.iter().all_equal() {
        return vec![(everyone, entries.swap_remove(0))];
    }
    cast.names().into_iter().zip(entries).collect()
}

fn payoffs<T: ToString>(values: &[T]) -> Line {
    math(tuple(values.iter().map(T::to_string))).into()
}

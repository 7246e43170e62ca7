//! Lists of profiles with their payoffs.

use std::io;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{alternatives, proviso, tuple, when};
use crate::document::{Csv, Document, Line, Table, code, math, prose};
use crate::region::{Clause, chained};
use crate::sort::Sort;
use crate::strategic::real::report::{Preamble, Profile, Profiles};

/// What the outcomes are.
pub struct Noun {
    pub one: &'static str,
    pub many: &'static str,
}

impl Profiles {
    pub(super) fn write(&self, document: &mut Document, preamble: &Preamble, noun: &Noun) {
        if self.regimes.is_empty() {
            list(document, preamble, self.shown(), noun, preamble.is_complete());
        }
        for (number, regime) in (1..).zip(&self.regimes) {
            document.heading(prose![format!("Case {number}: "), alternatives(&regime.when, ", or ")]);
            list(document, preamble, &regime.outcomes, noun, true);
        }
        let in_regimes = self.regimes.iter().flat_map(|regime| &regime.outcomes);
        if in_regimes.chain(self.shown().iter().filter(|_| self.regimes.is_empty())).any(|found| found.is_brief) {
            document.paragraph(prose![
                "Payoffs that vary by cases within a set are left out; ",
                code("--all-cases"),
                " shows them."
            ]);
        }
    }

    pub(super) fn json(&self) -> Value {
        let entry = |outcome: &Profile| {
            let mut entry =
                json!({"profile": outcome.profile, "when": when(&outcome.when), "payoffs": outcome.payoffs});
            if !outcome.values.is_empty() {
                let values = outcome.values.iter().map(|(name, value)| (name.clone(), json!(value)));
                entry["values"] = Map::from_iter(values).into();
            }
            entry
        };
        self.all.iter().map(entry).collect()
    }

    pub(super) fn csv(&self, csv: &mut Csv, preamble: &Preamble) -> io::Result<()> {
        let values = self.all.iter().flat_map(|outcome| &outcome.values);
        let names: Vec<&String> = values.map(|(name, _)| name).unique().collect();
        let variables = preamble.players.iter().map(|player| player.variable.clone());
        let payoffs = preamble.players.iter().map(|player| format!("payoff of {}", player.name));
        csv.row(variables.chain(["when".to_owned()]).chain(payoffs).chain(names.iter().map(|&name| name.clone())))?;
        self.all.iter().try_for_each(|outcome| {
            let value =
                |name: &&String| outcome.values.iter().find(|entry| entry.0 == **name).map(|entry| entry.1.clone());
            let values = names.iter().map(|name| value(name).unwrap_or_default()).collect();
            csv.row(
                [outcome.profile.clone(), vec![when(&outcome.when).join(" and ")], outcome.payoffs.clone(), values]
                    .concat(),
            )
        })
    }
}

fn list(document: &mut Document, preamble: &Preamble, outcomes: &[Profile], noun: &Noun, is_complete: bool) {
    let Noun { one, many } = noun;
    let is_countable = outcomes.iter().all(|outcome| outcome.is_point && outcome.when.is_empty());
    match outcomes {
        [] if !is_complete => {}
        [] => document.paragraph(format!("There is no {one}.")),
        [only] if is_complete && is_countable => {
            document.paragraph(format!("There is exactly one {one}:"));
            let mut table = Table::new(["Player", "Action", "Payoff"]);
            for ((player, action), payoff) in preamble.players.iter().zip(&only.profile).zip(&only.payoffs) {
                table.row([
                    Line::from(&player.name),
                    math(format!("{} = {action}", player.variable)).into(),
                    math(payoff).into(),
                ]);
            }
            document.table(table);
            if !only.values.is_empty() {
                document.paragraph(prose!["Then ", Line::series(values(only), "and"), "."]);
            }
        }
        [only] if is_complete => {
            document.paragraph(prose![format!("The {many} are exactly those with "), sentence(preamble, only)])
        }
        _ => {
            document.paragraph(match (is_complete, is_countable) {
                (false, _) => format!("The {many} found so far:"),
                (true, true) => format!("There are exactly {} {many}:", outcomes.len()),
                (true, false) => format!("The {many} are exactly these:"),
            });
            document.numbered(outcomes.iter().map(|outcome| sentence(preamble, outcome)));
        }
    }
}

fn values(outcome: &Profile) -> impl Iterator<Item = Line> {
    outcome.values.iter().map(|(name, value)| math(format!("{name} = {value}")).into())
}

/// Which profiles an outcome stands for, and what they pay.
fn sentence(preamble: &Preamble, outcome: &Profile) -> Line {
    let payoffs = if outcome.payoffs.len() == 1 { "payoff " } else { "payoffs " };
    let results =
        Line::series([prose![payoffs, math(tuple(&outcome.payoffs))]].into_iter().chain(values(outcome)), "and");
    if outcome.is_point {
        return prose![preamble.profile(&outcome.profile), proviso(" if ", &outcome.when), ", giving ", results, "."];
    }
    let fixed = preamble.players.iter().zip(&outcome.profile).filter(|(player, entry)| player.variable != **entry);
    let mut written: Vec<String> = fixed.map(|(player, entry)| format!("{} = {entry}", player.variable)).collect();
    let names = |text: &str, variable: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == variable)
    };
    let is_on_actions =
        |clause: &Clause| preamble.players.iter().any(|player| names(&clause.to_string(), &player.variable));
    let (on_actions, on_symbols): (Vec<_>, Vec<_>) = outcome.when.iter().cloned().partition(is_on_actions);
    written.extend(chained(&on_actions));
    // When every action is free, bounds on one action are listed before conditions that relate several.
    let is_solid = preamble.players.iter().map(|player| &player.variable).eq(&outcome.profile);
    written.order_by_key(|text| {
        let named: Vec<_> = (0..).zip(&preamble.players).filter(|(_, player)| names(text, &player.variable)).collect();
        (is_solid && named.len() > 1, named.last().map(|&(place, _)| place))
    });
    let unrestricted =
        preamble.players.iter().filter(|player| !written.iter().any(|text| names(text, &player.variable)));
    let parts = written
        .iter()
        .map(|text| math(text).into())
        .chain(unrestricted.map(|player| prose!["any ", math(&player.variable)]));
    let results = if outcome.is_brief { Line::default() } else { prose![", giving ", results] };
    prose![Line::series(parts, "and"), proviso(" if ", &on_symbols), results, "."]
}

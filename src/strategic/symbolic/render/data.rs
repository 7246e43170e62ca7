//! JSON and CSV.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::document::{Csv, Line, prose};
use crate::region::Clause;
use crate::strategic::finite::engine::symmetry::Part;
use crate::strategic::finite::render::correspondence;
use crate::strategic::finite::{self, report::Roster};
use crate::strategic::preamble::{Players, when};
use crate::strategic::symbolic::report::{Mixture, PureEntry, Regime, ResponseRow, ResponseTable, Solution};

/// Past this many profiles, a symmetric game's equilibria are listed once for all their rearrangements.
const LISTED_PROFILES: usize = 100_000;

impl Players for Roster {
    const KIND: &'static str = finite::render::KIND;

    fn json(&self) -> Value {
        json!(finite::render::players(self))
    }

    fn also_assumed(conditions: Line) -> Line {
        prose!["Every payoff has a value only if ", conditions, ", so assume that."]
    }
}

impl Solution {
    pub fn is_grouped(&self) -> bool {
        self.preamble.symmetric && self.profile_count().is_none_or(|count| count > LISTED_PROFILES)
    }

    /// The labels and payoffs of every pure equilibrium to be listed, with the entry it comes from.
    pub fn listed(&self) -> impl Iterator<Item = (Vec<&str>, Vec<&str>, &PureEntry)> {
        let grouped = self.is_grouped();
        self.pure.iter().flat_map(move |entry| {
            let Some(group) = entry.group.as_ref().filter(|_| !grouped) else {
                return vec![(
                    self.preamble.players.labels_at(&entry.profile),
                    entry.payoffs.iter().map(String::as_str).collect(),
                    entry,
                )];
            };
            let payoff = |action: &usize| entry.payoff_of(*action);
            group
                .profiles()
                .map(|profile| (self.preamble.players.labels_at(&profile), profile.iter().map(payoff).collect(), entry))
                .collect()
        })
    }

    pub(super) fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let pure = self.listed().map(|(profile, payoffs, entry)| {
            json!({"profile": profile, "payoffs": payoffs, "strict": entry.strict, "when": when(&entry.when)})
        });
        let mixed = self.mixed.as_ref().map(|mixed| {
            let entry = |(mixture, clauses): &(Mixture, Vec<Clause>)| {
                let Mixture { profile, decimal, payoffs } = mixture;
                json!({"profile": profile, "decimal": decimal, "payoffs": payoffs, "when": when(clauses)})
            };
            mixed.extremes.iter().map(entry).collect::<Value>()
        });
        let mut fields = vec![("pure", pure.collect()), ("mixed", json!(mixed)), ("sets", Value::Null)];
        fields.extend(self.is_grouped().then(|| ("more_pure", json!(true))));
        if self.preamble.symmetric {
            fields.push(("pure_groups", self.pure.iter().filter_map(|entry| self.group(entry)).collect()));
        }
        if let Some(mixed) = &self.mixed {
            fields.push(("regimes", mixed.regimes.iter().map(Regime::json).collect()));
            fields.extend(mixed.value.as_ref().map(|(_, formula)| ("value", json!(formula))));
        }
        if let Some(leadership) = &self.leadership {
            fields.extend([
                ("leader", json!(leadership.leader + 1)),
                ("ties_matter", json!(!leadership.ties.is_empty())),
            ]);
        }
        let too_large = "mixed equilibria with symbols need two players with two undominated actions each";
        self.preamble.write_json(out, self.lacks_mixed().then_some(too_large), fields)
    }

    fn group(&self, entry: &PureEntry) -> Option<Value> {
        let group = entry.group.as_ref()?;
        let part = |part: &Part| {
            let action = self.preamble.players.label(0, part.action);
            json!({"action": action, "players": part.players, "payoff": entry.payoff_of(part.action)})
        };
        let parts: Value = group.parts.iter().map(part).collect();
        let profiles = group.size().to_string();
        Some(json!({"parts": parts, "profiles": profiles, "strict": entry.strict, "when": when(&entry.when)}))
    }

    pub(super) fn csv(&self, csv: &mut Csv) -> io::Result<()> {
        let roster = &self.preamble.players;
        let payoffs = roster.names.iter().map(|name| format!("payoff of {name}"));
        let ending = payoffs.chain(["when".to_owned()]);
        let Some(mixed) = &self.mixed else {
            csv.row(roster.names.iter().cloned().chain(ending))?;
            return self.listed().try_for_each(|(profile, payoffs, entry)| {
                csv.row([profile, payoffs, vec![&when(&entry.when).join(" and ")]].concat())
            });
        };
        let players = roster.names.iter().zip(&roster.labels);
        let actions = players.flat_map(|(name, labels)| labels.iter().map(move |label| format!("{name}: {label}")));
        csv.row(actions.chain(ending))?;
        mixed.extremes.iter().try_for_each(|(mixture, clauses)| {
            csv.row(mixture.profile.iter().flatten().chain(&mixture.payoffs).chain([&when(clauses).join(" and ")]))
        })
    }
}

impl Regime {
    fn json(&self) -> Value {
        let corners = |set: &[usize], player: usize| {
            set.iter().map(|&place| &self.extremes[place].profile[player]).unique().collect_vec()
        };
        let sets: Vec<_> = self.sets.iter().map(|set| [corners(set, 0), corners(set, 1)]).collect();
        json!({"when": when(&self.when), "sets": sets})
    }
}

impl ResponseTable {
    fn actions(&self, player: usize, row: &ResponseRow) -> Vec<&str> {
        row.actions.iter().map(|&action| self.preamble.players.label(player, action)).collect()
    }

    pub(super) fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let tables = self.responses.iter().map(|responses| {
            let player = responses.player;
            let rows = responses.rows.iter().map(|row| {
                let against = self.preamble.against(player, &row.against);
                let actions = self.actions(player, row);
                json!({"against": against, "actions": actions, "payoff": row.payoff, "when": when(&row.when)})
            });
            json!({"player": player + 1, "rows": rows.collect::<Value>()})
        });
        let mut fields = vec![("best_responses", tables.collect())];
        fields.extend(self.correspondences.as_ref().map(|both| ("correspondence", correspondence::json(both))));
        fields.extend(self.preamble.symmetric.then(|| ("up_to_order", json!(true))));
        self.preamble.write_json(out, None, fields)
    }

    pub(super) fn csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["player", "against", "best responses", "payoff", "when"])?;
        for responses in &self.responses {
            let player = responses.player;
            for row in &responses.rows {
                let against = self.preamble.against(player, &row.against);
                let actions = self.actions(player, row);
                let conditions = when(&row.when).join(" and ");
                csv.row([
                    self.preamble.name(player),
                    &against.join("; "),
                    &actions.join("; "),
                    &row.payoff,
                    &conditions,
                ])?;
            }
        }
        Ok(())
    }
}

//! The equilibria of a tree, for programs.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::words::Names;
use crate::document::{Csv, Document, Envelope, Render, Streamed};
use crate::extensive::engine::amount;
use crate::extensive::engine::pieces::Piece;
use crate::extensive::report::Solution;
use crate::formula::Value;
use crate::kind::{self, Concept, Solved, TreeEquilibrium};
use crate::region::Region;

/// The most labels in the sets' histories. A deep tree has far more of them than it has nodes.
const MOST_LABELS: usize = 30_000_000;

#[derive(Serialize)]
struct Body<Sets, Pieces, Outcomes> {
    concept: &'static str,
    players: Vec<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also_assumed: Vec<String>,
    information_sets: Sets,
    equilibria: Pieces,
    more: bool,
    mixed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<Outcomes>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    more_outcomes: bool,
}

#[derive(Serialize)]
struct Set<'a, Histories> {
    player: usize,
    name: Option<&'a str>,
    actions: &'a [String],
    histories: Option<Histories>,
}

#[derive(Serialize)]
struct Entry<Mixes> {
    profile: Mixes,
    #[serde(skip_serializing_if = "Option::is_none")]
    beliefs: Option<Vec<Vec<String>>>,
    payoffs: Vec<String>,
    when: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    payoffs_by_type: Vec<Json>,
}

impl Solution {
    fn strings(&self, values: &[Value]) -> Vec<String> {
        let names = Names::new(&self.unknowns.space);
        values.iter().map(|value| names.text(value)).collect()
    }

    fn when(&self, region: &Region) -> Vec<String> {
        if region.is_everything() { Vec::new() } else { self.unknowns.space.when(region) }
    }

    fn mixes<'a>(&'a self, piece: &'a Piece) -> impl Iterator<Item = Vec<String>> + 'a {
        (0..self.tree().set_count()).map(|set| self.strings(&piece.profile.mix(self.tree(), set)))
    }

    fn belief_strings(&self, piece: &Piece) -> Option<Vec<Vec<String>>> {
        (self.concept == Concept::PerfectBayesian).then(|| piece.beliefs.iter().map(|it| self.strings(it)).collect())
    }

    fn concept_key(&self) -> &'static str {
        match self.concept {
            Concept::Nash => "nash",
            Concept::SubgamePerfect => "spe",
            Concept::PerfectBayesian => "pbe",
        }
    }

    fn entry<'a>(&'a self, piece: &'a Piece) -> Entry<impl Serialize + 'a> {
        let by_type = |(player, types): (usize, Vec<(&str, Value)>)| {
            let (types, payoffs): (Vec<_>, Vec<_>) = types.into_iter().unzip();
            json!({"player": player + 1, "types": types, "payoffs": self.strings(&payoffs)})
        };
        Entry {
            profile: Streamed(move || self.mixes(piece)),
            beliefs: self.belief_strings(piece),
            payoffs: self.strings(&piece.payoffs),
            when: self.when(&piece.region),
            payoffs_by_type: self.payoffs_by_type(&piece.profile).into_iter().map(by_type).collect(),
        }
    }
}

impl Render for Solution {
    fn document(&self) -> Document {
        self.text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let tree = self.tree();
        let depths = tree.depths().into_iter().enumerate().filter(|&(node, _)| tree.set_at(node).is_some());
        let has_histories = depths.map(|(_, depth)| depth as usize).sum::<usize>() <= MOST_LABELS;
        let set = |set: usize| Set {
            player: tree.mover(set) + 1,
            name: tree.set_name(set),
            actions: tree.actions(set),
            histories: has_histories.then_some(Streamed(move || tree.members(set).map(move |node| tree.history(node)))),
        };
        let outcomes = self.census.as_ref().map(|census| {
            Streamed(move || {
                census.outcomes.iter().map(move |outcome| {
                    let leaves: Vec<_> = outcome.leaves.iter().map(|&leaf| tree.history(leaf)).collect();
                    json!({"leaves": leaves, "payoffs": self.strings(&outcome.payoffs), "count": outcome.count.to_string()})
                })
            })
        });
        let body = Body {
            concept: self.concept_key(),
            players: tree.players.iter().map(|name| json!({"name": name})).collect(),
            also_assumed: self.unknowns.space.with_context(Region::default()).when(&self.unknowns.implicit),
            information_sets: Streamed(|| (0..tree.set_count()).map(set)),
            equilibria: Streamed(|| self.pieces.iter().map(|piece| self.entry(piece))),
            more: self.more,
            mixed: self.mixed,
            value: self.value.as_ref().map(Value::to_string),
            count: self.census.as_ref().map(|census| census.count.to_string()),
            outcomes,
            more_outcomes: self.census.as_ref().is_some_and(|census| census.more_outcomes),
        };
        Envelope::new("extensive", self.stopped.map(|stop| stop.to_string())).write(out, &body)
    }

    /// A row for each action that is played in each equilibrium.
    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let tree = self.tree();
        let header = ["equilibrium", "set", "player", "action", "probability", "beliefs", "when"].map(String::from);
        csv.row(header.into_iter().chain(tree.players.iter().map(|name| format!("payoff of {name}"))))?;
        for (piece, number) in self.pieces.iter().zip(1_usize..) {
            let shared = [vec![self.when(&piece.region).join(" and ")], self.strings(&piece.payoffs)].concat();
            for set in 0..tree.set_count() {
                let mix = piece.profile.mix(tree, set);
                let beliefs =
                    piece.beliefs.get(set).map(|beliefs| self.strings(beliefs).join(", ")).unwrap_or_default();
                for (action, odds) in
                    self.strings(&mix).into_iter().enumerate().filter(|it| !amount::is_zero(&mix[it.0]))
                {
                    let place = [number.to_string(), (set + 1).to_string(), self.game.mover(set).to_owned()];
                    let play = [tree.actions(set)[action].clone(), odds, beliefs.clone()];
                    csv.row(place.iter().chain(&play).chain(&shared))?;
                }
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }
}

impl Solved for Solution {
    fn to_data(&self) -> kind::Solution {
        let equilibrium = |piece: &Piece| TreeEquilibrium {
            profile: self.mixes(piece).collect(),
            beliefs: self.belief_strings(piece),
            payoffs: self.strings(&piece.payoffs),
            when: self.when(&piece.region),
        };
        kind::Solution::Extensive {
            concept: self.concept_key().into(),
            equilibria: self.pieces.iter().map(equilibrium).collect(),
            more: self.more,
            mixed: self.mixed,
            count: self.census.as_ref().map(|census| census.count.to_string()),
            value: self.value.as_ref().map(Value::to_string),
        }
    }
}

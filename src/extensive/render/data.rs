//! The equilibria of a tree, for programs.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::words::Names;
use crate::document::data::Verbatim;
use crate::document::{Csv, Document, Envelope, Render, Streamed};
use crate::extensive::engine::pieces::Piece;
use crate::extensive::engine::{Profile, Tree, amount};
use crate::extensive::report::{Ending, Solution};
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    outcomes_by_case: Vec<Json>,
}

#[derive(Serialize)]
struct Set<'a, Histories> {
    player: usize,
    name: Option<&'a str>,
    actions: Verbatim<'a>,
    histories: Option<Histories>,
}

/// JSON that was put together by hand, because a large tree has millions of strings in it.
struct Written(Vec<u8>);

impl Serialize for Written {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Verbatim(&self.0).serialize(serializer)
    }
}

fn write_list<T>(out: &mut Vec<u8>, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Vec<u8>, T)) {
    out.push(b'[');
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            out.extend_from_slice(b", ");
        }
        write(out, item);
    }
    out.push(b']');
}

/// The labels of each of a tree's menus as JSON: one by one, and as a list.
struct Menus(Vec<(Vec<String>, String)>);

impl Menus {
    fn of(tree: &Tree) -> Menus {
        let menus = tree.menus().iter().map(|labels| {
            let labels: Vec<_> = labels.iter().map(|label| json!(label).to_string()).collect();
            let list = format!("[{}]", labels.iter().format(", "));
            (labels, list)
        });
        Menus(menus.collect())
    }

    fn history(&self, tree: &Tree, node: usize) -> Written {
        let mut steps = Vec::with_capacity(16);
        steps.extend(tree.ancestors(node));
        let mut out = Vec::with_capacity(128);
        write_list(&mut out, steps.into_iter().rev(), |out, (above, action)| {
            out.extend_from_slice(self.0[tree.menu(above)].0[action].as_bytes());
        });
        Written(out)
    }

    fn set<'a>(&'a self, tree: &'a Tree, set: usize, has_histories: bool) -> Set<'a, impl Serialize + 'a> {
        let histories = move || tree.members(set).map(move |node| self.history(tree, node));
        let histories = has_histories.then_some(Streamed(histories));
        let actions = Verbatim(self.0[tree.menu(tree.first_member(set))].1.as_bytes());
        Set { player: tree.mover(set) + 1, name: tree.set_name(set), actions, histories }
    }
}

#[derive(Serialize)]
struct Entry {
    profile: Written,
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

    fn profile(&self, piece: &Piece) -> Written {
        let mut out = Vec::new();
        match &piece.profile {
            Profile::Pure(actions) => write_list(&mut out, actions.iter().enumerate(), |out, (set, &action)| {
                write_list(out, 0..self.tree().actions(set).len() as u32, |out, other| {
                    out.extend_from_slice(if other == action { b"\"1\"" } else { b"\"0\"" });
                });
            }),
            Profile::Mixed(_) => write_list(&mut out, self.mixes(piece), |out, mix| {
                write_list(out, mix, |out, odds| out.extend(Json::from(odds).to_string().bytes()));
            }),
        }
        Written(out)
    }

    fn entry(&self, piece: &Piece) -> Entry {
        let by_type = |(player, types): (usize, Vec<(&str, Value)>)| {
            let (types, payoffs): (Vec<_>, Vec<_>) = types.into_iter().unzip();
            json!({"player": player + 1, "types": types, "payoffs": self.strings(&payoffs)})
        };
        Entry {
            profile: self.profile(piece),
            beliefs: self.belief_strings(piece),
            payoffs: self.strings(&piece.payoffs),
            when: self.when(&piece.region),
            payoffs_by_type: self.payoffs_by_type(piece).into_iter().map(by_type).collect(),
        }
    }
}

impl Render for Solution {
    fn document(&self) -> Document {
        self.text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let tree = self.tree();
        let has_histories = tree.decisions().map(|(_, depth)| depth).sum::<usize>() <= MOST_LABELS;
        let menus = Menus::of(tree);
        let set = |set: usize| menus.set(tree, set, has_histories);
        let outcomes = self.census.as_ref().map(|census| {
            Streamed(move || {
                census.outcomes.iter().map(move |outcome| {
                    let leaves: Vec<_> = outcome.leaves.iter().map(|&leaf| tree.history(leaf)).collect();
                    json!({"leaves": leaves, "payoffs": self.strings(&outcome.payoffs), "count": outcome.count.to_string()})
                })
            })
        });
        let ending = |ending: &Ending| {
            let leaves: Vec<_> = ending.leaves.iter().map(|&leaf| tree.history(leaf)).collect();
            json!({"leaves": leaves, "payoffs": self.strings(&ending.payoffs), "when": self.when(&ending.region)})
        };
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
            outcomes_by_case: self.endings.iter().map(ending).collect(),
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

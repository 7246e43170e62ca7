//! The payoff matrix with best responses marked, and the best-response functions.

use std::io::{self, Write};

use serde::Serialize;

use super::{MOST_COLUMNS, SHOWN, add_overflow, correspondence, csv_gap, data, incomplete};
use crate::document::{Align, Cell, Csv, Document, Inline, Line, Render, Streamed, Table, math, tuple};
use crate::formula::Value;
use crate::strategic::finite::engine::{Response, profile_at, profile_index};
use crate::strategic::finite::report::{Responses, Roster};

/// The most equilibria named below the tables.
const NAMED: usize = 24;

#[derive(Serialize)]
struct ResponseJson<'a> {
    against: Vec<&'a str>,
    actions: Vec<&'a str>,
    payoff: String,
}

impl Render for Responses {
    fn document(&self) -> Document {
        let mut document = Document::default();
        let by_counts = self.symmetric && self.roster.names.len() > 2;
        if self.cells.is_some() && !(by_counts && self.roster.names.len() > 3) {
            document.heading("Payoffs");
            add_matrices(&mut document, self);
        } else if !by_counts && self.gap.is_none() {
            document.paragraph("The payoff matrix is too large to draw.");
        }
        for player in 0..if by_counts { 1 } else { self.rows.len() } {
            let who = if by_counts { "any player" } else { &self.roster.names[player] };
            document.heading(format!("Best responses of {who}"));
            add_function(&mut document, self, player);
        }
        match &self.gap {
            Some(gap) => document.paragraph(incomplete(gap)),
            None if self.unordered => {}
            None => document.paragraph(name_equilibria(self)),
        }
        if let Some(both) = self.correspondences() {
            correspondence::add(&mut document, &self.roster, &both);
        }
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Function<R> {
            player: usize,
            rows: R,
        }
        #[derive(Serialize)]
        struct Json<'a, F> {
            players: Vec<data::Player<'a>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            unordered: bool,
            best_responses: Vec<F>,
            #[serde(skip_serializing_if = "Option::is_none")]
            correspondence: Option<serde_json::Value>,
        }
        let rows = |player: usize| {
            Streamed(move || self.rows[player].iter().map(move |r| response_json(&self.roster, player, r)))
        };
        let json = Json {
            players: data::players(&self.roster),
            unordered: self.unordered,
            best_responses: (0..self.rows.len()).map(|k| Function { player: k + 1, rows: rows(k) }).collect(),
            correspondence: self.correspondences().as_ref().map(correspondence::json),
        };
        data::envelope(self.gap.as_deref()).write(out, &json)
    }

    /// A row for each best response, with the whole profile.
    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let names = self.roster.names.iter().map(String::as_str);
        csv.row(["responder"].into_iter().chain(names).chain(["payoff"]))?;
        for (player, rows) in self.rows.iter().enumerate() {
            for response in rows {
                let mut labels = self.roster.labels_at(&response.against);
                let payoff = response.payoff.to_string();
                for &action in &response.actions {
                    labels[player] = self.roster.label(player, action);
                    csv.row([self.roster.names[player].as_str()].iter().chain(&labels).chain([&payoff.as_str()]))?;
                }
            }
        }
        csv_gap(self.gap.as_deref(), csv)
    }

    fn is_complete(&self) -> bool {
        self.gap.is_none()
    }
}

fn response_json<'a>(roster: &'a Roster, player: usize, response: &Response) -> ResponseJson<'a> {
    let mut against = roster.labels_at(&response.against);
    against.remove(player);
    let actions = response.actions.iter().map(|&action| roster.label(player, action)).collect();
    ResponseJson { against, actions, payoff: response.payoff.to_string() }
}

/// A matrix for each profile of the third and later players.
pub fn add_matrices(document: &mut Document, responses: &Responses) {
    let Some(cells) = &responses.cells else { return };
    let roster = &responses.roster;
    let shape = roster.shape();
    let names = &roster.names;
    let columns = names.get(1).map_or(String::new(), |name| format!(" and {name} the column"));
    let key = "A star marks a best response, and brackets mark an equilibrium.";
    document.paragraph(format!("{} chooses the row{columns}. {key}", names[0]));
    let later = shape.get(2..).unwrap_or_default();
    for rest in (0..later.iter().product()).map(|index| profile_at(later, index)) {
        if !rest.is_empty() {
            let plays = (2..).zip(&rest).map(|(k, &action)| format!("{} plays {}", names[k], roster.label(k, action)));
            document.paragraph(Line::from("When ").then(Line::series(plays, "and")).then(":"));
        }
        let header = roster.labels.get(1).cloned().unwrap_or_else(|| vec!["Payoff".into()]);
        let mut table =
            Table::new([&String::new()].into_iter().chain(&header)).aligned([Align::Left, Align::Comma]).keyed(1);
        for (i, label) in roster.labels[0].iter().enumerate() {
            let at = |j| {
                let profile = [&[i, j][..shape.len().min(2)], &rest].concat();
                cell(responses, &profile, &cells[profile_index(&shape, &profile)])
            };
            table.row([label.into()].into_iter().chain((0..header.len()).map(at)));
        }
        document.table(table);
    }
}

fn cell(responses: &Responses, profile: &[usize], payoffs: &[Value]) -> Cell {
    let is_best = |player| responses.is_best(player, profile);
    let entry = |(player, payoff): (usize, &Value)| {
        if is_best(player) { Inline::Starred(payoff.to_string()) } else { math(payoff) }
    };
    Cell::new(Line::join(payoffs.iter().enumerate().map(entry), ", "), (0..profile.len()).all(is_best))
}

/// One player's best responses. In a symmetric game of three or more, only the counts of the others' actions matter.
pub fn add_function(document: &mut Document, responses: &Responses, player: usize) {
    let roster = &responses.roster;
    let rows = &responses.rows[player];
    let others: Vec<usize> = (0..roster.names.len()).filter(|&other| other != player).collect();
    let by_counts = responses.symmetric && others.len() > 1;
    let alike = |a: &Response, b: &Response| others.len() == 1 && a.actions == b.actions && a.payoff == b.payoff;
    let is_shown = |run: &&[Response]| !by_counts || run[0].against[1..].is_sorted();
    let runs = || rows.chunk_by(alike).filter(is_shown);
    let against = |run: &[Response]| -> Vec<String> {
        if by_counts {
            let count = |same: &[usize]| format!("{} × {}", same.len(), roster.label(0, same[0]));
            return vec![run[0].against[1..].chunk_by(|a, b| a == b).map(count).collect::<Vec<_>>().join(", ")];
        }
        if others.len() > MOST_COLUMNS {
            return vec![tuple(others.iter().map(|&other| roster.label(other, run[0].against[other])))];
        }
        let actions = |other: usize| run.iter().map(|response| response.against[other]).collect::<Vec<_>>();
        others.iter().map(|&other| roster.runs(other, &actions(other)).join(", ")).collect()
    };
    let keys = if by_counts || others.len() > MOST_COLUMNS {
        vec!["The others play"]
    } else {
        others.iter().map(|&k| roster.names[k].as_str()).collect()
    };
    let mut table = Table::new(keys.iter().copied().chain(["Best responses", "Payoff"]))
        .aligned([vec![Align::Left; keys.len() + 1], vec![Align::Right]].concat())
        .keyed(keys.len());
    for run in runs().take(SHOWN) {
        let best = roster.runs(player, &run[0].actions).join(", ");
        table.row(against(run).into_iter().chain([best]).map(Line::from).chain([math(&run[0].payoff).into()]));
    }
    document.table(table);
    add_overflow(document, runs().count());
}

fn name_equilibria(responses: &Responses) -> String {
    let first: Vec<String> =
        responses.equilibria().take(NAMED + 1).map(|found| responses.roster.profile(&found)).collect();
    match first.len() {
        0 => "There is no pure equilibrium.".into(),
        1 => format!("Pure equilibrium: {}.", first[0]),
        count if count <= NAMED => format!("Pure equilibria: {}.", first.join(", ")),
        _ => format!("There are over {NAMED} pure equilibria; solving the game lists them."),
    }
}

//! The best responses to mixtures in a 2 x 2 game.

use std::cmp::Ordering;

use serde_json::{Value, json};

use crate::document::{Document, Line, Table, math, prose};
use crate::strategic::finite::report::{Correspondence, Roster};

pub fn add(document: &mut Document, roster: &Roster, both: &[Correspondence; 2]) {
    document.heading("Best responses to mixed strategies");
    let plays = |player: usize| {
        let opening = format!("{} plays {} with probability ", roster.names[player], roster.label(player, 0));
        prose![opening, math(&both[player].own)]
    };
    document.paragraph(prose!["Suppose that ", plays(0), ", and ", plays(1), "."]);
    let is_symmetric = both[0].payoffs == both[1].payoffs && roster.labels[0] == roster.labels[1];
    for (player, side) in both.iter().enumerate().take(if is_symmetric { 1 } else { 2 }) {
        let earns = |action: usize| prose![math(&side.earnings[action]), " from ", roster.label(player, action)];
        document.paragraph(prose![&roster.names[player], " expects ", earns(0), " and ", earns(1), ", so:"]);
        let mut table = Table::new(["When", "Best response"]);
        for (lead, when) in side.pieces() {
            let pure = |action: usize| {
                prose![math(format!("{} = {}", side.own, 1 - action)), ", that is, ", roster.label(player, action)]
            };
            let response = match lead {
                Ordering::Greater => pure(0),
                Ordering::Less => pure(1),
                Ordering::Equal => prose!["any ", math(&side.own), " from 0 to 1"],
            };
            table.row([when.map_or(Line::from("always"), |when| math(when).into()), response]);
        }
        document.table(table);
    }
    if is_symmetric {
        let opening = format!("By symmetry, the same holds for {}, with ", roster.names[1]);
        document.paragraph(prose![opening, math(&both[0].own), " and ", math(&both[1].own), " exchanged."]);
    }
}

/// Where any probability is a best response, the entry is its own name.
pub fn json(both: &[Correspondence; 2]) -> Value {
    let side = |(player, side): (usize, &Correspondence)| {
        let piece = |(lead, when): (Ordering, Option<String>)| {
            let probability = match lead {
                Ordering::Greater => "1",
                Ordering::Less => "0",
                Ordering::Equal => &side.own,
            };
            json!({"probability": probability, "when": when.as_slice()})
        };
        json!({"player": player + 1, "variable": side.own, "pieces": side.pieces().into_iter().map(piece).collect::<Value>()})
    };
    both.iter().enumerate().map(side).collect()
}

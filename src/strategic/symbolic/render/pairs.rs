//! When one action dominates another.

use serde_json::{Value, json};

use super::alternatives;
use crate::document::{Document, Line, code, prose};
use crate::strategic::preamble::when;
use crate::strategic::symbolic::report::{Pair, Preamble, When};

/// The most lines for one player, unless all are asked for.
const SHOWN: usize = 24;

pub fn write(document: &mut Document, preamble: &Preamble, pairs: &[Pair], all_cases: bool) {
    if pairs.is_empty() {
        return document.paragraph("No action dominates another, even weakly, for any allowed values of the symbols.");
    }
    let players = 0..preamble.players.names.len();
    let own =
        |player: usize| pairs.iter().filter(move |pair| pair.player == player).map(|pair| sentence(preamble, pair));
    let mut lists: Vec<(&str, Vec<Line>)> =
        players.map(|player| (preamble.name(player), own(player).collect())).collect();
    if lists.len() > 1 && lists.iter().all(|(_, lines)| *lines == lists[0].1) {
        lists.truncate(1);
        lists[0].0 = "each player";
    }
    for (name, mut lines) in lists {
        if lines.is_empty() {
            document.paragraph(format!("For {name}, no action ever dominates another."));
            continue;
        }
        document.paragraph(format!("For {name}:"));
        let hidden = lines.split_off(if all_cases { lines.len() } else { SHOWN.min(lines.len()) }).len();
        document.bullets(lines);
        if hidden > 0 {
            document.paragraph(prose!["With ", code("--all-cases"), format!(", this list has {hidden} more.")]);
        }
    }
    document.paragraph(
        "No other action dominates another. Weak dominance, never worse and sometimes better, includes strict.",
    );
}

fn sentence(preamble: &Preamble, pair: &Pair) -> Line {
    let [action, over] = [pair.action, pair.over].map(|action| preamble.players.label(pair.player, action));
    let condition = |options: &[When]| match options {
        [only] if only.is_empty() => "for all allowed values".into(),
        _ => prose!["exactly when ", alternatives(options)],
    };
    let weak = match &pair.weak_by_exception {
        Some((never_worse, alike)) => prose![condition(never_worse), ", unless ", alternatives(alike)],
        None => condition(&pair.weak),
    };
    match &pair.strict[..] {
        [] => prose![format!("{action} weakly dominates {over} "), weak, "; never strictly."],
        strict if strict == pair.weak => prose![format!("{action} strictly dominates {over} "), weak, "."],
        strict => prose![format!("{action} strictly dominates {over} "), condition(strict), "; weakly, ", weak, "."],
    }
}

pub fn json(preamble: &Preamble, pairs: &[Pair]) -> Value {
    let pieces = |options: &[When]| options.iter().map(|clauses| json!({"when": when(clauses)})).collect::<Value>();
    let pair = |pair: &Pair| {
        let [action, over] = [pair.action, pair.over].map(|action| preamble.players.label(pair.player, action));
        json!({
            "player": pair.player + 1,
            "action": action,
            "over": over,
            "strict": pieces(&pair.strict),
            "weak": pieces(&pair.weak),
        })
    };
    pairs.iter().map(pair).collect()
}

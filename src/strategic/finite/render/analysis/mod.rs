//! The analysis of a finite game.

mod data;
mod dominance;
mod outcomes;

use std::io::{self, Write};

pub use dominance::{remaining, rounds};

use crate::document::{Csv, Document, Envelope, Line, Render, math, prose};
use crate::formula::Value;
use crate::limits::Stop;
use crate::num::Rational;
use crate::strategic::finite::engine::{Game, Player};
use crate::strategic::finite::report::analysis::{Analysis, Part};

/// The most rows in a table, and the most actions in a list, that a document shows. JSON and CSV hold everything.
const MOST_ROWS: usize = 40;
const MOST_ACTIONS: usize = 16;

/// A mixture with a longer denominator, or more actions, is named by its actions alone.
const MOST_DIGITS: usize = 12;
const MOST_TERMS: usize = 8;

impl Render for Analysis {
    fn document(&self) -> Document {
        let mut document = Document::default();
        dominance::write(self, &mut document);
        outcomes::write(self, &mut document);
        if !self.is_complete() {
            document.paragraph("This analysis is incomplete: the parts marked above were left out.");
        }
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        Envelope::without_reason(super::KIND, self.left_out().is_empty()).write(out, &data::json(self))
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        data::write_csv(self, csv)
    }

    fn is_complete(&self) -> bool {
        self.left_out().is_empty()
    }
}

/// The part, or else a paragraph that says why it is missing.
fn available<'a, T>(part: &'a Part<T>, document: &mut Document) -> Option<&'a T> {
    part.as_ref().inspect_err(|&&stop| document.paragraph(format!("Left out: {}.", why(stop)))).ok()
}

fn why(stop: Stop) -> String {
    if stop == Stop::Quota { "the game is too large for this part".into() } else { stop.to_string() }
}

fn label(player: &Player, action: usize) -> Line {
    match &player.actions[action] {
        number if number.is_number() => math(number).into(),
        other => other.to_string().into(),
    }
}

/// Actions in order, with runs of integers shortened and the middle of a long list dropped.
fn labels(player: &Player, actions: &[usize]) -> Line {
    let follows = |&a: &usize, &b: &usize| matches!((&player.actions[a], &player.actions[b]), (Value::Int(a), Value::Int(b)) if a.checked_add(1) == Some(*b));
    let mut items: Vec<Line> = Vec::new();
    for run in actions.chunk_by(follows) {
        match run {
            [first, _, .., last] => items.push(format!("{}..{}", player.actions[*first], player.actions[*last]).into()),
            _ => items.extend(run.iter().map(|&action| label(player, action))),
        }
    }
    if items.len() <= MOST_ACTIONS {
        return Line::join(items, ", ");
    }
    items.splice(MOST_ACTIONS - 2..items.len() - 1, ["...".into()]);
    Line::join(items, ", ").then(format!(" ({} in all)", actions.len()))
}

fn profile(game: &Game, actions: &[usize]) -> Line {
    let parts = game.players.iter().zip(actions).map(|(player, &action)| label(player, action));
    prose!["(", Line::join(parts, ", "), ")"]
}

fn payoffs(payoffs: &[Rational]) -> Line {
    Line::join(payoffs.iter().map(math), ", ")
}

/// `1/2 on T, 1/2 on B`, which stays readable when the actions are numbers too.
fn mixture(player: &Player, parts: &[(usize, Rational)]) -> Line {
    let is_short = |(_, probability): &(usize, Rational)| probability.denom().to_string().len() <= MOST_DIGITS;
    match parts {
        [(action, _)] => label(player, *action),
        _ if parts.len() <= MOST_TERMS && parts.iter().all(is_short) => {
            Line::join(parts.iter().map(|(action, p)| prose![math(p), " on ", label(player, *action)]), ", ")
        }
        _ => prose!["a mixture of ", labels(player, &parts.iter().map(|part| part.0).collect::<Vec<_>>())],
    }
}

/// Joins the players for whom a section would say the same.
fn by_players<T: PartialEq>(game: &Game, items: impl IntoIterator<Item = (usize, T)>) -> Vec<(Line, T)> {
    let mut groups: Vec<(Vec<usize>, T)> = Vec::new();
    for (player, item) in items {
        match groups.iter_mut().find(|(_, other)| *other == item) {
            Some((players, _)) => players.push(player),
            None => groups.push((vec![player], item)),
        }
    }
    let name = |players: Vec<usize>| match players.len() {
        count if count > 1 && count == game.players.len() => "Each player".into(),
        _ => Line::join(players.into_iter().map(|player| &game.players[player].name), ", "),
    };
    groups.into_iter().map(|(players, item)| (name(players), item)).collect()
}

fn note_omitted(document: &mut Document, count: usize, noun: &str) {
    if count > 0 {
        let (noun, verb) = if count == 1 { (noun.to_owned(), "is") } else { (format!("{noun}s"), "are") };
        document.paragraph(prose![
            format!("{count} more {noun} {verb} in the output of "),
            crate::document::code("--format csv"),
            "."
        ]);
    }
}

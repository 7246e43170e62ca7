//! The results for impartial games, as documents, JSON, CSV and SVG.

mod analysis;
mod diagram;
mod layers;
mod solution;
mod table;
mod working;

use std::borrow::Borrow;

use serde::{Serialize, Serializer};

use super::report::words;
use crate::combinatorial::impartial::engine::{Game, Position};
use crate::combinatorial::impartial::report::Picture;
use crate::diagnostic::Error;
use crate::document::{Document, Envelope, prose, strong, svg};

pub fn draw(picture: &Picture) -> String {
    match picture {
        Picture::Chart(chart) => svg::draw(chart),
        Picture::Diagram(diagram) => diagram::draw(diagram),
    }
}

/// A position in JSON: a string, or for a tuple an array of positions.
struct Written<P>(P);

impl<P: Borrow<Position>> Serialize for Written<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.borrow().as_list() {
            Some(items) => serializer.collect_seq(items.iter().map(Written)),
            None => serializer.collect_str(self.0.borrow()),
        }
    }
}

/// Restates the rules, so that a slip in the file shows.
fn introduction(game: &Game) -> Document {
    let mut document = Document::default();
    if let [part] = &game.parts[..] {
        document.paragraph(format!("{} {}", part.rules.description(), words::ending(game.misere)));
    } else {
        document.paragraph(format!("Each turn is a move in one of these games. {}", words::ending(game.misere)));
        document.numbered(game.parts.iter().map(|part| part.rules.description()));
    }
    document
}

fn part_heading(document: &mut Document, game: &Game, part: usize) {
    if game.parts.len() > 1 {
        document.heading(format!("Part {}: {}", part + 1, game.parts[part].rules.name()));
    }
}

fn envelope(stopped: Option<&Error>) -> Envelope {
    Envelope::new("impartial", stopped.map(Error::reason))
}

fn note_shortfall(document: &mut Document, stopped: Option<&Error>) {
    if let Some(reason) = stopped.map(Error::reason) {
        let stop = if reason.ends_with('?') { "" } else { "." };
        document.paragraph(prose![strong("This is incomplete:"), format!(" {reason}{stop}")]);
    }
}

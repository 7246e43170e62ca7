//! The results for impartial games, as documents, JSON, CSV and SVG.

mod analysis;
mod diagram;
mod layers;
mod solution;
mod table;
mod working;

use std::borrow::Borrow;

use serde::{Serialize, Serializer};

use crate::combinatorial::impartial::engine::Position;
use crate::combinatorial::impartial::report::Picture;
use crate::combinatorial::results::{introduction, note_shortfall, part_heading};
use crate::diagnostic::Error;
use crate::document::{Envelope, svg};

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

fn envelope(stopped: Option<&Error>) -> Envelope {
    Envelope::new("impartial", stopped.map(Error::reason))
}

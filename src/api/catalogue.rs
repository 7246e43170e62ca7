//! The list of built-in games.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::Report;
use crate::document::{Csv, Document, Render, Table, code, prose, write_json};
use crate::examples::Example;

impl Example {
    /// The list of all the built-in games, as `nashmex example` prints it.
    pub fn catalogue() -> Report {
        Report::new(Catalogue)
    }
}

struct Catalogue;

impl Render for Catalogue {
    fn document(&self) -> Document {
        let mut document = Document::default();
        for (topic, games) in &Example::all().chunk_by(|game| game.topic) {
            let mut table = Table::default();
            games.for_each(|game| table.row([game.name, game.title]));
            document.heading(topic);
            document.table(table);
        }
        document.paragraph(prose!["Solve one with ", code("nashmex example NAME | nashmex solve -")]);
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let games = Example::all().map(|game| json!({"name": game.name, "topic": game.topic, "title": game.title}));
        write_json(out, &json!({"games": games.collect::<Json>()}))
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["name", "topic", "title"])?;
        Example::all().try_for_each(|game| csv.row([game.name, game.topic, game.title]))
    }

    fn is_complete(&self) -> bool {
        true
    }
}

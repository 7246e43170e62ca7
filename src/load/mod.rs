//! Tells a file's format and its kind of game, and hands it to that kind's loader.

mod schema;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use schema::schema;

use crate::combinatorial;
use crate::diagnostic::{Error, Result, Span};
use crate::extensive;
use crate::input::toml::Table;
use crate::input::{self, FileFormat, Options, names};
use crate::kind::{About, Kind, Loaded};
use crate::limits::Budget;
use crate::strategic;

/// `source` comes from [`input::source`] or [`input::decode`].
pub fn game(source: &Span, options: &Options, budget: &Budget) -> Result<Loaded> {
    if source.text().trim().is_empty() {
        let error = Error::input("the file is empty").with_program_help("`nashmex example` lists games to start from");
        return Err(error.at(&source.with_range(0..0)));
    }
    match (options.format.unwrap_or_else(|| FileFormat::of(source)), options.set.first()) {
        (FileFormat::Toml, _) => from_toml(&options.parse(source)?, options, budget),
        (_, Some(setting)) => Err(Error::input("only a TOML game has parameters to set").at(setting.span())),
        (FileFormat::Efg, None) => extensive::load::efg(source, options, budget),
        (format, None) => strategic::load::file(source, format, options, budget),
    }
}

fn from_toml(root: &Table, options: &Options, budget: &Budget) -> Result<Loaded> {
    let settings = &options.set;
    input::check_format(root)?;
    let text = |key| root.get(key).map(|item| Ok::<_, Error>(item.as_text()?.as_str().trim().to_owned())).transpose();
    let mut about = About { title: text("title")?, description: text("description")?, ..About::default() };
    if extensive::repeated::describes(root) {
        let (game, remarks) = extensive::repeated::read(root, settings, budget)?;
        return Ok(Loaded { about: About { notes: remarks.notes, warnings: remarks.warnings, ..about }, game });
    }
    let (scope, symbols) = names::read(root, settings, budget)?;
    let game: Arc<dyn Kind> = if combinatorial::describes(root) {
        combinatorial::read(root, &scope, budget)?
    } else if extensive::load::describes(root) {
        let (game, remarks) = extensive::load::read(root, &scope, symbols, options, budget)?;
        about.notes = remarks.notes;
        about.warnings = remarks.warnings;
        game
    } else {
        let (game, remarks) = strategic::load::read(root, &scope, symbols, budget)?;
        about.notes = remarks.notes;
        about.warnings = remarks.warnings;
        game.into_kind()
    };
    about.warnings.extend(extensive::load::captured_key(root).filter(|_| !combinatorial::describes(root)));
    Ok(Loaded { about, game })
}

/// Loads a game for a test.
#[cfg(test)]
pub fn from_text(text: &str) -> Result<Loaded> {
    game(&Span::whole("game.toml", text), &Options::default(), &Budget::default())
}

//! Game files of every format, lowered to the engines' types.

mod actions;
mod encoding;
pub mod impartial;
mod lrs;
mod matrix;
mod names;
mod nfg;
mod scanner;
mod schema;
mod split;
mod strategic;
mod table;
#[cfg(test)]
mod tests;
pub mod toml;

pub use encoding::{decode, source};
pub use schema::schema;

use self::matrix::Matrix;
use self::toml::{Data, Item, Table};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Symbols, Text};
use crate::limits::Budget;
use crate::{continuous, finite, num};

/// The keys that a game file of any kind may have.
pub const COMMON_KEYS: [&str; 5] = ["title", "description", "format", "parameters", "let"];

/// The format of a game file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// This program's own format.
    Toml,
    /// Gambit's format for strategic games.
    Nfg,
    /// A spreadsheet of payoffs, separated by commas, semicolons or tabs.
    Csv,
    /// lrsnash's format.
    Lrs,
}

impl FileFormat {
    fn of(source: &Span) -> FileFormat {
        match source.source.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
            Some("nfg") => FileFormat::Nfg,
            Some("csv" | "tsv") => FileFormat::Csv,
            Some("lrs") => FileFormat::Lrs,
            _ if source.text().trim_start().starts_with("NFG 1") => FileFormat::Nfg,
            _ => FileFormat::Toml,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// By default, the extension of the source's name decides.
    pub format: Option<FileFormat>,
    /// Each is `NAME=VALUE`.
    pub set: Vec<Text>,
}

#[derive(Debug, Clone)]
pub enum Game {
    Finite(finite::Game),
    Continuous(continuous::Game),
    Impartial(crate::impartial::Game),
}

#[derive(Debug, Clone)]
pub struct Loaded {
    pub title: Option<String>,
    pub description: Option<String>,
    /// How anything doubtful was read, in full sentences.
    pub notes: Vec<String>,
    pub game: Game,
}

/// `source` comes from [`source`] or [`decode`].
pub fn game(source: &Span, options: &Options, budget: &Budget) -> Result<Loaded> {
    if source.text().trim().is_empty() {
        let error = Error::input("the file is empty").with_help("`nashmex example` lists games to start from");
        return Err(error.at(&source.with_range(0..0)));
    }
    let (matrix, description) = match (options.format.unwrap_or_else(|| FileFormat::of(source)), options.set.first()) {
        (FileFormat::Toml, _) => return from_toml(&toml::parse(source)?, &options.set, budget),
        (_, Some(setting)) => return Err(Error::input("only a TOML game has parameters to set").at(setting.span())),
        (FileFormat::Nfg, None) => nfg::read(source, budget)?,
        (FileFormat::Lrs, None) => (lrs::read(source, budget)?, None),
        (FileFormat::Csv, None) => {
            let mut matrix = table::spreadsheet::read(source)?;
            matrix.complete(false)?;
            (matrix, None)
        }
    };
    from_matrix(matrix, description)
}

/// Refuses a file written for a later release.
pub fn check_format(root: &Table) -> Result<()> {
    match root.get("format") {
        None => Ok(()),
        Some(Item { data: Data::Number(version), .. }) if *version == num::integer(1) => Ok(()),
        Some(item) => Err(Error::input("this release reads only `format = 1`").at(&item.span)),
    }
}

fn from_toml(root: &Table, settings: &[Text], budget: &Budget) -> Result<Loaded> {
    check_format(root)?;
    let text = |key| root.get(key).map(|item| Ok::<_, Error>(item.as_text()?.as_str().trim().to_owned())).transpose();
    let (title, description) = (text("title")?, text("description")?);
    let (scope, symbols) = names::read(root, settings, budget)?;
    let (game, notes) = if root.get("rules").or(root.get("part")).is_some() {
        (Game::Impartial(impartial::read(root, &scope, budget)?), Vec::new())
    } else {
        strategic::read(root, &scope, symbols, budget)?
    };
    Ok(Loaded { title, description, notes, game })
}

fn from_matrix(matrix: Matrix, description: Option<String>) -> Result<Loaded> {
    let variables: Vec<_> = (1..=matrix.shape.len()).map(|number| format!("x{number}")).collect();
    let scope = Scope::default().with_actions(&variables);
    let player = |(k, variable): (usize, String)| {
        Ok(finite::Player {
            name: matrix.names.as_ref().map_or_else(|| strategic::default_name(k), |names| names[k].clone()),
            variable,
            actions: matrix.labels[k].clone().unwrap_or_else(|| actions::numbered(matrix.shape[k])),
            payoff: matrix.payoff(k, &scope)?,
        })
    };
    let players = variables.into_iter().enumerate().map(player).collect::<Result<_>>()?;
    let game = Game::Finite(finite::Game { players, symbols: Symbols::default(), scope });
    let nonempty = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    Ok(Loaded { title: nonempty(matrix.title), description: nonempty(description), notes: matrix.notes, game })
}

/// Loads a game for a test.
#[cfg(test)]
pub fn from_text(text: &str) -> Result<Game> {
    game(&Span::whole("game.toml", text), &Options::default(), &Budget::default()).map(|loaded| loaded.game)
}

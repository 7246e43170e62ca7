//! The formats of game files.

use super::Labels;
use super::toml::{self, Data, Item, Table};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::num;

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
    /// Gambit's format for game trees.
    Efg,
    /// A spreadsheet with a row for each profile: each player's action, then each player's payoff.
    Profiles,
}

impl FileFormat {
    pub(crate) fn of(source: &Span) -> FileFormat {
        match source.source.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
            Some("nfg") => FileFormat::Nfg,
            Some("csv" | "tsv") => FileFormat::Csv,
            Some("lrs") => FileFormat::Lrs,
            Some("efg") => FileFormat::Efg,
            _ if source.text().trim_start().starts_with("EFG 2") => FileFormat::Efg,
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
    /// Overrides the key `labels`.
    pub labels: Option<Labels>,
    /// Whether a tree's normal form merges strategies that differ only where the player's own play cannot lead.
    pub reduced: bool,
}

impl Options {
    /// Parses a TOML game, with the keys that these options override.
    pub fn parse(&self, source: &Span) -> Result<Table> {
        let mut root = toml::parse_game(source)?;
        let players = root.get("player").map_or(&[][..], Item::one_or_many);
        let tables = players.iter().filter_map(|player| player.as_table().ok());
        let has_matrix = tables.chain([&root]).any(|table| table.get("matrix").is_some());
        if let Some(labels) = self.labels.filter(|_| has_matrix) {
            root.set("labels", Text::new("--labels", labels.name()));
        }
        Ok(root)
    }
}

/// Refuses a file written for a later release.
pub fn check_format(root: &Table) -> Result<()> {
    match root.get("format") {
        None => Ok(()),
        Some(Item { data: Data::Number(version), .. }) if *version == num::integer(1) => Ok(()),
        Some(item) => Err(Error::input("this release reads only `format = 1`").at(&item.span)),
    }
}

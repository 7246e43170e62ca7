//! The formats of game files.

use super::toml::{Data, Item, Table};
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
}

impl FileFormat {
    pub(crate) fn of(source: &Span) -> FileFormat {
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

/// Refuses a file written for a later release.
pub fn check_format(root: &Table) -> Result<()> {
    match root.get("format") {
        None => Ok(()),
        Some(Item { data: Data::Number(version), .. }) if *version == num::integer(1) => Ok(()),
        Some(item) => Err(Error::input("this release reads only `format = 1`").at(&item.span)),
    }
}

//! The rulesets, one file each. Nothing outside this folder knows any of them by name.

mod heaps;
mod keys;
mod positions;
mod ruleset;

use itertools::Itertools;

pub use self::keys::{Holds, Key, vertex};
pub use self::positions::{abridged, as_text, either_side, in_sentence, option_name, within};
pub use self::ruleset::{Convention, Law, Moves, Reading, Repetition, Rules, Ruleset, Shape};
use super::game::Part;
use crate::diagnostic::Result;
use crate::formula::Scope;
use crate::input::toml::Table;
use crate::limits::Budget;

/// How a ruleset is written in a game file.
pub struct Notation {
    /// The value of `rules`.
    pub name: &'static str,
    pub keys: &'static [Key],
    /// Reads a table that holds no foreign key.
    pub read: fn(&Table, &Scope, &Budget) -> Result<Part>,
}

macro_rules! rulesets {
    ($($module:ident,)*) => {
        $(pub mod $module;)*
        pub const NOTATIONS: &[Notation] = &[$($module::NOTATION),*];
    };
}

rulesets! {
    nim,
    bash,
    subtraction,
    wythoff,
    fibonacci,
    octal,
    graph,
    custom,
    domineering,
    hackenbush,
    toads_and_frogs,
    value,
}

pub fn names() -> Vec<&'static str> {
    NOTATIONS.iter().map(|notation| notation.name).collect()
}

/// The keys of all rulesets, each once.
pub fn keys() -> Vec<Key> {
    NOTATIONS.iter().flat_map(|notation| notation.keys).copied().unique_by(|key| key.name).collect()
}

impl Notation {
    pub fn key_names(&self) -> Vec<&'static str> {
        self.keys.iter().map(|key| key.name).collect()
    }
}

//! The public face of the library.

mod build;
mod catalogue;
mod check;
mod dispatch;
mod grade;
mod number;
mod report;
mod text;

pub use build::GameBuilder;
pub use check::{CheckOptions, CheckedSheet, Checker, Judgement, Marked, Sheet};
pub use grade::{Assignment, Gradebook, GradedSheet, Handout, Mark};
pub use number::Number;
pub use report::Report;
pub use text::{decode, wrap};

use crate::diagnostic::Result;
use crate::formula::Text;
use crate::input::{self, FileFormat, Labels};
use crate::kind::Loaded;
use crate::limits::Budget;
use crate::load;

/// A game of any kind, loaded and ready for questions.
#[derive(Debug, Clone)]
pub struct Game(Loaded);

/// Loads a game with more control than [`Game::from_toml`] gives.
#[derive(Debug, Clone)]
pub struct Loader {
    name: String,
    options: input::Options,
}

impl Loader {
    /// Errors call the game by `name`, and its extension decides the format.
    pub fn new(name: impl Into<String>) -> Loader {
        Loader { name: name.into(), options: input::Options::default() }
    }

    /// Reads this format, whatever the name.
    #[must_use]
    pub fn format(mut self, format: FileFormat) -> Loader {
        self.options.format = Some(format);
        self
    }

    /// Settles which margins of a table are labels.
    #[must_use]
    pub fn labels(mut self, labels: Labels) -> Loader {
        self.options.labels = Some(labels);
        self
    }

    /// In a tree's normal form, merges strategies that differ only where the player's own play cannot lead.
    #[must_use]
    pub fn reduced(mut self, reduced: bool) -> Loader {
        self.options.reduced = reduced;
        self
    }

    /// Overrides a parameter or fixes a symbol. `value` is a number or a formula.
    #[must_use]
    pub fn set(self, name: &str, value: &str) -> Loader {
        self.setting("set", &format!("{name}={value}"))
    }

    /// Like [`set`](Loader::set), from `NAME=VALUE` as someone typed it. An error in it gives `origin` as its file.
    #[must_use]
    pub fn setting(mut self, origin: &str, text: &str) -> Loader {
        self.options.set.push(Text::new(origin, text));
        self
    }

    /// Loads a game from the text of its file.
    pub fn load(&self, text: &str, budget: &Budget) -> Result<Game> {
        load::game(&input::source(&self.name, text, budget.limits())?, &self.options, budget).map(Game)
    }
}

impl Game {
    /// Loads a game from TOML, within the default limits.
    pub fn from_toml(text: &str) -> Result<Game> {
        Loader::new("game.toml").load(text, &Budget::default())
    }

    /// The file's `title`.
    pub fn title(&self) -> Option<&str> {
        self.0.about.title.as_deref()
    }

    /// The file's `description`.
    pub fn description(&self) -> Option<&str> {
        self.0.about.description.as_deref()
    }

    /// Where the file could also have been read in another way. A host should show these.
    pub fn warnings(&self) -> &[String] {
        &self.0.about.warnings
    }
}

/// A JSON Schema of game files, with which editors complete and check them.
pub fn schema() -> String {
    load::schema()
}

//! The public face of the library.

pub(crate) mod dispatch;
mod solution;

use std::fmt;
use std::io::{self, Write};

pub use solution::{Equilibrium, Move, Position, Solution, Winner};

use crate::diagnostic::{Result, Span};
use crate::document::{self, Document, Format, Render};
use crate::formula::Text;
use crate::input::{self, FileFormat};
use crate::kind::Loaded;
use crate::limits::Budget;
use crate::load;

/// A game of any kind, loaded and ready for questions.
#[derive(Debug, Clone)]
pub struct Game(pub(crate) Loaded);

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

    /// Overrides a parameter or fixes a symbol. `value` is a number or a formula.
    #[must_use]
    pub fn set(mut self, name: &str, value: &str) -> Loader {
        self.options.set.push(Text::new("set", &format!("{name}={value}")));
        self
    }

    /// Loads a game from the text of its file.
    pub fn load(&self, text: &str, budget: &Budget) -> Result<Game> {
        Game::load(&input::source(&self.name, text, budget.limits())?, &self.options, budget)
    }
}

impl Game {
    /// Loads a game from TOML, within the default limits.
    pub fn from_toml(text: &str) -> Result<Game> {
        Loader::new("game.toml").load(text, &Budget::default())
    }

    pub(crate) fn load(source: &Span, options: &input::Options, budget: &Budget) -> Result<Game> {
        load::game(source, options, budget).map(Game)
    }

    /// The file's `title`.
    pub fn title(&self) -> Option<&str> {
        self.0.about.title.as_deref()
    }

    /// The file's `description`.
    pub fn description(&self) -> Option<&str> {
        self.0.about.description.as_deref()
    }

    pub(crate) fn report(&self, result: Box<dyn Render>) -> Report {
        let mut report = Report { preface: Document::default(), result };
        if let Some(title) = self.title() {
            report.preface.title(title);
        }
        self.0.about.notes.iter().for_each(|note| report.preface.paragraph(note));
        report
    }
}

/// An answer sheet, judged.
#[derive(Debug)]
#[non_exhaustive]
pub struct Marked {
    /// Whether every claim passes.
    pub passes: bool,
    /// Each claim's verdict and the reason for it.
    pub report: Report,
}

/// The answer to a question about a game, which can be written in any [`Format`].
pub struct Report {
    preface: Document,
    result: Box<dyn Render>,
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("complete", &self.is_complete()).finish_non_exhaustive()
    }
}

impl Report {
    pub(crate) fn new(result: impl Render + 'static) -> Report {
        Report { preface: Document::default(), result: Box::new(result) }
    }

    /// Whether the question was fully answered. If not, all that the report says is still true.
    pub fn is_complete(&self) -> bool {
        self.result.is_complete()
    }

    /// The result of [`Game::solve`] as data. Other reports give `None`; read their [`Format::Json`].
    pub fn solution(&self) -> Option<Solution> {
        serde_json::from_str(&self.render(Format::Json)).ok()
    }

    /// Writes the report without colour.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write_styled(format, false, out)
    }

    pub(crate) fn write_styled(&self, format: Format, colour: bool, out: &mut dyn Write) -> io::Result<()> {
        document::write(&*self.result, self.preface.clone(), format, colour, out)
    }

    /// The report as a string.
    pub fn render(&self, format: Format) -> String {
        let mut out = Vec::new();
        self.write(format, &mut out).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&out).into_owned()
    }
}

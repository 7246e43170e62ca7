//! Answers, ready to be written.

use std::fmt;
use std::io::{self, Write};

use crate::document::{self, Document, Format, Render};
use crate::kind::{About, Solution, Solved};

/// The answer to a question about a game, which can be written in any [`Format`].
pub struct Report {
    preface: Document,
    content: Content,
}

pub(super) enum Content {
    Solved(Box<dyn Solved>),
    Other(Box<dyn Render>),
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("complete", &self.is_complete()).finish_non_exhaustive()
    }
}

impl Report {
    pub(super) fn new(result: impl Render + 'static) -> Report {
        Report::about(&About::default(), Content::Other(Box::new(result)))
    }

    /// A report that opens with a game's title, and the notes on how it was read.
    pub(super) fn about(about: &About, content: Content) -> Report {
        let mut preface = Document::default();
        if let Some(title) = &about.title {
            preface.title(title);
        }
        about.notes.iter().for_each(|note| preface.paragraph(note));
        Report { preface, content }
    }

    fn result(&self) -> &dyn Render {
        match &self.content {
            Content::Solved(solved) => &**solved,
            Content::Other(result) => &**result,
        }
    }

    /// Whether the question was fully answered. If not, all that the report says is still true.
    pub fn is_complete(&self) -> bool {
        self.result().is_complete()
    }

    /// The result of [`Game::solve`](crate::Game::solve) as data. Other reports give `None`; read their
    /// [`Format::Json`].
    pub fn solution(&self) -> Option<Solution> {
        match &self.content {
            Content::Solved(solved) => Some(solved.to_data()),
            Content::Other(_) => None,
        }
    }

    /// Writes the report without colour.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        document::write(self.result(), self.preface.clone(), format, false, out)
    }

    /// Writes the report for a terminal. Only [`Format::Text`] has colour.
    pub fn write_in_colour(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        document::write(self.result(), self.preface.clone(), format, true, out)
    }

    /// The report as a string.
    pub fn render(&self, format: Format) -> String {
        let mut out = Vec::new();
        self.write(format, &mut out).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&out).into_owned()
    }
}

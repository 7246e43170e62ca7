//! Errors as data: a message, the place it concerns, and how to put it right.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::limits::Stop;
use crate::num::LiteralError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A named piece of input: a file, or the value of a flag.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A range of bytes in a source.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    /// The whole of a new source.
    pub fn whole(name: impl Into<String>, text: impl Into<String>) -> Span {
        let source = Source { name: name.into(), text: text.into() };
        Span { range: 0..source.text.len(), source: Arc::new(source) }
    }

    /// Another range of the same source, widened to whole characters.
    pub fn with_range(&self, range: Range<usize>) -> Span {
        let text = &self.source.text;
        let start = text.floor_char_boundary(range.start);
        Span { source: self.source.clone(), range: start..text.ceil_char_boundary(range.end).max(start) }
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The line on which the span starts, from 1.
    pub fn line(&self) -> usize {
        self.locate(self.range.start).line
    }

    fn locate(&self, offset: usize) -> Location {
        let before = &self.source.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Location { line: 1 + before.matches('\n').count(), column: 1 + before[line_start..].chars().count() }
    }
}

/// A place in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Location {
    /// From 1.
    pub line: usize,
    /// In Unicode scalar values, from 1.
    pub column: usize,
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong or ambiguous.
    Input,
    /// A limit on size, work or time was reached.
    Limit,
    /// The question is outside what can be decided.
    Unsupported,
}

#[derive(Debug, Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    help: Vec<String>,
    /// The program's own wording of the message, if it has one.
    program_message: Option<String>,
    /// All the advice, as the program gives it.
    program_help: Vec<String>,
    stop: Option<Stop>,
}

/// Why there is no result. It displays as one line: file, line, cause and any advice.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

impl Error {
    fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Error(Box::new(Details {
            kind,
            message: message.to_string(),
            span: None,
            help: Vec::new(),
            program_message: None,
            program_help: Vec::new(),
            stop: None,
        }))
    }

    /// An error in the input, for a host that finds one itself, such as a file that cannot be opened.
    pub fn input(message: impl fmt::Display) -> Self {
        Error::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl fmt::Display) -> Self {
        Error::new(ErrorKind::Limit, message)
    }

    /// `what` is past a field of `Limits`, which `--limit` knows as `name`.
    pub(crate) fn past_limit(what: impl fmt::Display, name: &str, limit: usize) -> Self {
        Error::limit(format!("{what}, past the `{name}` limit of {limit}"))
            .with_program_help(format!("raise it with --limit {name}=N"))
    }

    pub(crate) fn unsupported(message: impl fmt::Display) -> Self {
        Error::new(ErrorKind::Unsupported, message)
    }

    /// Points at `span`, unless the error already has a more exact place.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Forgets the place, for input that came from no text.
    pub(crate) fn without_place(mut self) -> Self {
        self.0.span = None;
        self
    }

    /// Adds a piece of advice.
    #[must_use]
    pub fn with_help(self, help: impl fmt::Display) -> Self {
        self.with_help_or_program_help(&help, &help)
    }

    /// Advice that names a flag or a command of the program.
    pub(crate) fn with_program_help(mut self, help: impl fmt::Display) -> Self {
        self.0.program_help.push(help.to_string());
        self
    }

    /// Advice that the program words in its own way.
    pub(crate) fn with_help_or_program_help(
        mut self,
        help: impl fmt::Display,
        program_help: impl fmt::Display,
    ) -> Self {
        self.0.help.push(help.to_string());
        self.with_program_help(program_help)
    }

    /// The message as the program words it, naming a flag.
    pub(crate) fn with_program_message(mut self, message: impl fmt::Display) -> Self {
        self.0.program_message = Some(message.to_string());
        self
    }

    /// The same error as the `nashmex` program gives it, with advice about its flags and commands.
    #[must_use]
    pub fn for_command_line(mut self) -> Self {
        if let Some(message) = self.0.program_message.take() {
            self.0.message = message;
        }
        self.0.help = self.0.program_help.clone();
        self
    }

    /// The cause and all the advice, as a report gives them for a gap in its answer.
    pub(crate) fn reason(&self) -> String {
        self.clone().for_command_line().without_place().to_string()
    }

    /// Adds "did you mean" if one of `known` is close to `name`.
    #[must_use]
    pub fn suggesting<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(name, known) {
            Some(likely) => self.with_help(format!("did you mean `{likely}`?")),
            None => self,
        }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in words, without place or advice.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of the input at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.span().map(Span::line)
    }

    /// The name of the input at fault, as it was given to the library.
    pub fn file(&self) -> Option<&str> {
        self.span().map(|span| span.source.name.as_str())
    }

    /// The part of that input at fault. Lines and columns do not depend on the input's encoding or line endings.
    pub fn range(&self) -> Option<Range<Location>> {
        self.span().map(|span| span.locate(span.range.start)..span.locate(span.range.end))
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// How to put it right, a piece of advice at a time.
    pub fn help(&self) -> &[String] {
        &self.0.help
    }

    /// Set when the budget, not the input, ended the work.
    pub fn stop(&self) -> Option<Stop> {
        self.0.stop
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        let mut error = Error::limit(stop);
        error.0.stop = Some(stop);
        error
    }
}

impl From<LiteralError> for Error {
    fn from(error: LiteralError) -> Self {
        if error == LiteralError::TooLarge { Error::limit(error) } else { Error::input(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(span) = self.span() {
            write!(f, "{span:?}: ")?;
        }
        f.write_str(self.message())?;
        self.help().iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

/// The known name that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    let lower = name.to_lowercase();
    let allowed = if length < 2 { 0 } else { (length / 3).clamp(1, 4) };
    known
        .into_iter()
        .filter(|candidate| length <= 100 && candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_display_file_line_cause_and_advice() {
        let span = Span::whole("game.toml", "a\nprise").with_range(2..7);
        let error = Error::input("unknown name").at(&span).suggesting("prise", ["cost", "price"]);
        assert_eq!(error.to_string(), "game.toml:2: unknown name; did you mean `price`?");
    }

    #[test]
    fn distant_names_are_not_suggested() {
        assert_eq!(closest("q", ["n", "i"]), None);
        assert_eq!(closest("t", ["T"]), Some("T"));
    }
}

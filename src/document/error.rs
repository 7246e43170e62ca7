//! An error with the line that it concerns, and a mark under the spot.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;
use crate::diagnostic::Error;

/// Messages quote the input, which may be of any length.
const MAX_MESSAGE: usize = 400;

fn brief(text: &str) -> String {
    match text.char_indices().nth(MAX_MESSAGE) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

pub fn draw(error: &Error, colour: bool) -> String {
    let mut group = Group::with_title(Level::ERROR.primary_title(brief(error.message())));
    if let Some(span) = error.span() {
        let text = span.source.text.as_str();
        let start = span.range.start;
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        // Only the start of a very long stretch is marked and shown.
        let shown_end = text.floor_char_boundary(line_end.min(start + 2 * MAX_MESSAGE));
        let marked = start - line_start..span.range.end.min(shown_end) - line_start;
        let line = harmless(&text[line_start..shown_end]);
        let snippet = Snippet::source(line).line_start(span.line()).path(brief(&span.source.name));
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(marked)));
    }
    let group = group.elements(error.help().iter().map(|help| Level::HELP.message(brief(help))));
    if colour { Renderer::styled() } else { Renderer::plain() }.term_width(100).render(&[group])
}

/// The line without control characters, and with every other character at its offset.
fn harmless(line: &str) -> String {
    let keep = |piece: &str| {
        if piece == "\t" || printable(piece) == piece { piece.to_owned() } else { "?".repeat(piece.len()) }
    };
    line.split_inclusive(|_| true).map(keep).collect()
}

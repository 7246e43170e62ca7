//! Results as text, Markdown, LaTeX, JSON, CSV and SVG.

mod data;
mod document;

use std::borrow::Cow;
use std::io::{self, Write};

pub use data::{Csv, Streamed, write_json};
pub(crate) use document::prose;
pub use document::{Align, Block, Cell, Document, Inline, Line, Table, code, math, strong};

/// A result that can be shown in every format.
pub trait Render {
    /// The result for people: drawn as text, Markdown or LaTeX.
    fn document(&self) -> Document;
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
    fn write_csv(&self, csv: &mut Csv) -> io::Result<()>;
    /// Whether the question asked was fully answered.
    fn is_complete(&self) -> bool;
}

/// Users' text without the characters that would steer a terminal or reorder what is around it.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let harmless = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if steers(c) { harmless(c) } else { c }).collect()
}

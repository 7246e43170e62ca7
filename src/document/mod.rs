//! One document model, and its drawers for text, Markdown, LaTeX, HTML, JSON, CSV and SVG.

pub mod data;
mod envelope;
pub mod error;
pub mod figure;
mod game_value;
mod grid;
mod html;
mod latex;
mod markdown;
mod mathml;
mod model;
mod phrases;
pub mod svg;
mod tex;
mod text;
mod typeset;
mod words;

use std::borrow::Cow;
use std::io::{self, Write};

pub use data::{Csv, Streamed, write_json};
pub use envelope::Envelope;
pub use html::picture_page;
pub(crate) use model::prose;
pub use model::{Align, Block, Cell, Document, Inline, Line, Table, code, game_value, math, strong, typed};
pub use phrases::{series, tuple};

/// A result that can be shown in every format.
pub trait Render: Send + Sync {
    /// The result for people: drawn as text, Markdown, LaTeX or HTML.
    fn document(&self) -> Document;
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
    fn write_csv(&self, csv: &mut Csv) -> io::Result<()>;
    /// Whether the question asked was fully answered.
    fn is_complete(&self) -> bool;
}

/// A way to write a result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, 80 columns wide.
    #[default]
    Text,
    /// JSON, with exact numbers as strings.
    Json,
    /// Markdown, with formulas between dollar signs.
    Markdown,
    /// A whole LaTeX document.
    Latex,
    /// The result's main table, for a spreadsheet.
    Csv,
    /// A whole HTML page, with formulas in MathML and no script.
    Html,
    /// The same as one element that carries its own style, to put into another page.
    HtmlFragment,
}

/// Writes a result, below `preface` in the formats that people read. Only text has colour.
pub fn write(
    result: &dyn Render,
    preface: Document,
    format: Format,
    colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    let document = || Document { blocks: [preface.blocks, result.document().blocks].into_iter().flatten().collect() };
    match format {
        Format::Text => text::write(&document(), colour, &mut out)?,
        Format::Markdown => markdown::write(&document(), &mut out)?,
        Format::Latex => latex::write(&document(), &mut out)?,
        Format::Html => html::write_page(&document(), &mut out)?,
        Format::HtmlFragment => html::write_fragment(&document(), &mut out)?,
        Format::Json => result.write_json(&mut out)?,
        Format::Csv => {
            let mut csv = Csv::new(&mut out);
            result.write_csv(&mut csv)?;
            csv.finish()?;
        }
    }
    out.flush()
}

/// A document as text without colour.
pub fn plain_text(document: &Document) -> String {
    let mut out = Vec::new();
    text::write(document, false, &mut out).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&out).into_owned()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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

//! Other ways to read an answer that makes no sense as it stands.

use super::notation::{plain_notation, without_latex};
use super::prose::without_words;
use super::value::{read, source};
use crate::diagnostic::Span;
use crate::input::toml::{Data, Item};

/// A longer answer was not written by hand.
const MAX_BYTES: usize = 2_000;

pub struct Reading {
    pub item: Item,
    /// Words were dropped, or a likely meaning was chosen. If it does not pass, a teacher should see it.
    pub is_loose: bool,
}

/// First with its notation made plain, and then also without the words around it.
pub fn other_readings(item: &Item) -> impl Iterator<Item = Reading> {
    [false, true].into_iter().filter_map(|is_loose| Some(Reading { item: rewritten(item, is_loose)?, is_loose }))
}

fn rewritten(item: &Item, is_loose: bool) -> Option<Item> {
    // An answer given on several lines, each with the claim's name.
    if let Data::Array(lines) = &item.data
        && item.span.range.is_empty()
    {
        let lines = lines.iter().map(|line| rewritten(line, is_loose).unwrap_or_else(|| line.clone()));
        return Some(Item { span: item.span.clone(), data: Data::Array(lines.collect()) });
    }
    // TOML has taken the start of `"\frac"` for an escape.
    let written = if item.span.text().contains('\\') { item.span.clone() } else { source(item) };
    if written.range.len() > MAX_BYTES {
        return None;
    }
    let typed = without_latex(written.text());
    let exact = plain_notation(&typed);
    let (text, earlier) = match is_loose {
        true => (plain_notation(&without_words(&typed)), exact.as_str()),
        false => (exact.clone(), written.text()),
    };
    if text == earlier {
        return None;
    }
    // Empty lines keep the answer's line number in any error.
    read(&Span::whole(&item.span.source.name, "\n".repeat(item.span.line() - 1) + &text)).ok()
}

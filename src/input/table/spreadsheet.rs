//! CSV and TSV files.

use super::grid::Grid;
use super::{Reading, profiles, ruled, summarised};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text};
use crate::input::matrix::Matrix;
use crate::input::{Labels, split};
use crate::sort::Sort;

/// A comma may be part of a cell, so of those on equally many lines it is tried last.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];

pub fn read(source: &Span, labels: Option<Labels>) -> Result<Matrix> {
    let text = Text::verbatim(source.clone());
    let scope = Scope::default();
    let matrix = read_text(&text, Reading { scope: &scope, labels }).or_else(|error| {
        // The file may hold a table in another style.
        let content = text.as_str();
        let is_drawn = content.lines().any(|line| line.contains("--") && ruled::is_rule(line));
        let is_pasted =
            is_drawn || content.contains("\\begin{") || !content.bytes().any(|byte| DELIMITERS.contains(&byte));
        if is_pasted { super::read(&text, labels, &scope) } else { Err(error) }
    });
    matrix.map(summarised)
}

/// Reads a file that has a row for each profile.
pub fn read_profiles(source: &Span) -> Result<Matrix> {
    let read = |grid| profiles::read(grid, &Scope::default());
    with_each_delimiter(&Text::verbatim(source.clone()), &read).map(summarised)
}

pub(super) fn read_text(text: &Text, reading: Reading) -> Result<Matrix> {
    with_each_delimiter(text, &|grid| grid.read(reading))
}

/// Tries each delimiter that stands on the most lines, since one of them may only be part of the labels.
fn with_each_delimiter(text: &Text, read: &dyn Fn(Grid) -> Result<Matrix>) -> Result<Matrix> {
    let content = text.as_str();
    // Excel's `sep=;` line names the delimiter.
    if let [b's', b'e', b'p', b'=', delimiter, b'\n', ..] = content.as_bytes() {
        return read(grid(&text.slice(6..content.len()), *delimiter)?);
    }
    let lines_with = |delimiter: u8| {
        let has = |line: &&str| line.split('"').step_by(2).any(|outside| outside.as_bytes().contains(&delimiter));
        content.lines().filter(has).count()
    };
    let mut counts = DELIMITERS.map(|delimiter| (lines_with(delimiter), delimiter)).to_vec();
    counts.order_by_key(|&(count, _)| std::cmp::Reverse(count));
    let most = counts[0].0;
    let attempt = |delimiter| read(grid(text, delimiter)?);
    attempt(if most == 0 { b',' } else { counts[0].1 }).or_else(|error| {
        let is_labelled = |matrix: &Matrix| matrix.labels.iter().all(Option::is_some);
        let mut rivals = counts[1..].iter().filter(|&&(count, _)| count > 0 && count + 1 >= most);
        rivals.find_map(|&(_, delimiter)| attempt(delimiter).ok().filter(is_labelled)).ok_or(error)
    })
}

fn grid(whole: &Text, delimiter: u8) -> Result<Grid> {
    let text = whole.as_str();
    let bytes = with_quotes_first(text.as_bytes(), delimiter);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(&bytes[..]);
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut at = 0;
    while reader.read_record(&mut record).map_err(|error| Error::input(error).at(&whole.span_of(at..at)))? {
        let end = reader.position().byte() as usize;
        // The reader passes over empty lines, but they part a table from the notes below it.
        rows.extend(text[at..].starts_with('\n').then(Vec::new));
        rows.push(cells(&record, &whole.slice(at..end)));
        at = end;
    }
    Ok(Grid { delimiter: Some(delimiter), ..Grid::new(rows, &whole.span_of(0..0)) })
}

/// Moves each opening quote ahead of the spaces that pad its cell, where the reader looks for it.
fn with_quotes_first(text: &[u8], delimiter: u8) -> Vec<u8> {
    let mut bytes = text.to_vec();
    let (mut quoted, mut padding) = (false, Some(0));
    for (at, &byte) in text.iter().enumerate() {
        match (byte, padding) {
            (b'"', Some(start)) => {
                bytes.swap(start, at);
                (quoted, padding) = (true, None);
            }
            (b'"', None) => quoted = !quoted && text[at - 1] == b'"',
            _ if !quoted && (byte == delimiter || byte == b'\n') => padding = Some(at + 1),
            (b' ', _) => {}
            _ => padding = None,
        }
    }
    bytes
}

fn cells(record: &csv::StringRecord, raw: &Text) -> Vec<Text> {
    let mut at = raw.as_str().len() - raw.as_str().trim_start_matches('\n').len();
    let cell = |field: &str| {
        let field = field.trim();
        // A field with a doubled quote is not in the file as it reads.
        let found = if field.contains('"') { None } else { raw.as_str()[at..].find(field) };
        let Some(offset) = found else { return Text::rewritten(field.to_owned(), raw.span().clone()) };
        at += offset + field.len();
        split::trimmed(raw, at - field.len()..at)
    };
    record.iter().map(cell).collect()
}

//! CSV and TSV files.

use super::grid::Grid;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text};
use crate::input::matrix::Matrix;
use crate::input::split;

pub fn read(source: &Span) -> Result<Matrix> {
    let text = source.text();
    // Excel's `sep=;` line names the delimiter.
    let (start, delimiter) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\n', ..] => (6, *delimiter),
        _ => (0, delimiter(text)),
    };
    let bytes = with_quotes_first(&text.as_bytes()[start..], delimiter);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(&bytes[..]);
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut at = start;
    while reader.read_record(&mut record).map_err(|error| Error::input(error).at(&source.with_range(at..at)))? {
        let end = start + reader.position().byte() as usize;
        // The reader passes over empty lines, but they part a table from the notes below it.
        rows.extend(text[at..].starts_with('\n').then(Vec::new));
        rows.push(cells(&record, &source.with_range(at..end)));
        at = end;
    }
    let mut grid = Grid::new(rows, &source.with_range(0..0));
    grid.delimiter = Some(delimiter);
    grid.read(&Scope::default())
}

/// The delimiter that stands outside quotes on the most lines. A comma may be part of a cell, so it loses ties.
fn delimiter(text: &str) -> u8 {
    let lines_with = |delimiter: &u8| {
        text.lines()
            .filter(|line| line.split('"').step_by(2).any(|outside| outside.as_bytes().contains(delimiter)))
            .count()
    };
    [b',', b'|', b';', b'\t']
        .into_iter()
        .filter(|delimiter| lines_with(delimiter) > 0)
        .max_by_key(lines_with)
        .unwrap_or(b',')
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

fn cells(record: &csv::StringRecord, line: &Span) -> Vec<Text> {
    let raw = Text::verbatim(line.clone());
    let mut at = raw.as_str().len() - raw.as_str().trim_start_matches('\n').len();
    let cell = |field: &str| {
        let field = field.trim();
        // A field with a doubled quote is not in the file as it reads.
        let found = if field.contains('"') { None } else { raw.as_str()[at..].find(field) };
        let Some(offset) = found else { return Text::rewritten(field.to_owned(), line.clone()) };
        at += offset + field.len();
        split::trimmed(&raw, at - field.len()..at)
    };
    record.iter().map(cell).collect()
}

//! Tables whose columns are set off by spaces alone.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::cell::without_markup;
use super::grid::Grid;
use crate::diagnostic::{Result, Span};
use crate::formula::{Scope, Text, plain};
use crate::input::matrix::Matrix;
use crate::input::split;

/// Which spaces in a line end a cell.
#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    Any,
    /// Only two or more, so labels may have spaces in them.
    Wide,
    /// Only two or more after the row's label, and then any.
    WideFirst,
}

pub fn read(lines: &[Text], span: &Span, scope: &Scope) -> Result<Matrix> {
    read_cells(lines, span, scope).or_else(|error| {
        let Some((name, lines)) = take_margin(lines) else { return Err(error) };
        let mut matrix = read_cells(&lines, span, scope).map_err(|_| error)?;
        let above = lines.iter().map(|line| line.as_str().trim()).find(|line| !line.is_empty());
        let above = matrix.title.take().and(above).filter(|&above| above != name);
        matrix.names = above.map(|above| vec![name, above.to_owned()]).or(matrix.names);
        Ok(matrix)
    })
}

/// Takes off the row player's name, which books print to the left of everything else.
fn take_margin(lines: &[Text]) -> Option<(String, Vec<Text>)> {
    let indent = |line: &Text| line.as_str().find(|c: char| !c.is_whitespace()).map(|at| line.as_str()[..at].width());
    let mut indents: Vec<_> = lines.iter().enumerate().filter_map(|(at, line)| Some((indent(line)?, at))).collect();
    indents.sort_unstable();
    let [(_, at), (margin, _), ..] = indents[..] else { return None };
    let text = lines[at].as_str();
    let ends = text.char_indices().filter(|(_, c)| c.is_whitespace()).map(|(end, _)| end).chain([text.len()]);
    let end = ends.take(200).take_while(|&end| text[..end].width() < margin).last()?;
    let mut lines = lines.to_vec();
    lines[at] = lines[at].slice(end..text.len());
    Some((text[..end].trim().to_owned(), lines)).filter(|(name, _)| name.starts_with(char::is_alphabetic))
}

/// Tries the readings from the most cautious on, until one makes a table.
fn read_cells(lines: &[Text], span: &Span, scope: &Scope) -> Result<Matrix> {
    let attempt = |heading: Gaps, body: Gaps, strict_corner: bool| {
        let is_heading = |line: &Text| !line.as_str().contains(|c| matches!(plain(c), ',' | ';'));
        let first = lines.iter().position(|line| !line.as_str().trim().is_empty());
        let gaps = |at, line| if Some(at) == first && is_heading(line) { heading } else { body };
        let mut grid =
            Grid::new(lines.iter().enumerate().map(|(at, line)| cells(line, gaps(at, line))).collect(), span);
        grid.strict_corner = strict_corner;
        grid.read(scope)
    };
    attempt(Gaps::Wide, Gaps::Any, true)
        .or_else(|_| attempt(Gaps::Wide, Gaps::WideFirst, true))
        .or_else(|_| attempt(Gaps::Wide, Gaps::Wide, false))
        .or_else(|_| attempt(Gaps::Any, Gaps::Any, true))
}

fn cells(line: &Text, mode: Gaps) -> Vec<Text> {
    let line = split::trimmed(line, 0..line.as_str().len());
    let text = line.as_str();
    let mut gaps: Vec<Range<usize>> = Vec::new();
    for (range, _) in split::outside_brackets(text).filter(|(_, c)| c.is_whitespace()) {
        match gaps.last_mut() {
            Some(gap) if gap.end == range.start => gap.end = range.end,
            _ => gaps.push(range),
        }
    }
    gaps.retain(|gap| !is_inside_a_cell(&text[..gap.start], &text[gap.end..]));
    let is_wide = |gap: &Range<usize>| !matches!(&text[gap.clone()], " " | "\u{A0}");
    // Between numbers, one space is enough whatever the mode.
    let has_words = text.starts_with(char::is_alphabetic) || text.contains('\\');
    if let Some(first_wide) = gaps.iter().position(is_wide).filter(|_| has_words) {
        match mode {
            Gaps::Any => {}
            Gaps::Wide => gaps.retain(|gap| is_wide(gap) || starts_signed_number(&text[gap.end..])),
            Gaps::WideFirst => drop(gaps.drain(..first_wide)),
        }
    }
    split::around(&line, gaps).into_iter().map(without_markup).collect()
}

fn starts_signed_number(text: &str) -> bool {
    text.starts_with(|c| matches!(plain(c), '-' | '+'))
}

/// Whether a space stands beside a comma, or beside an operator that has a space on each side.
fn is_inside_a_cell(before: &str, after: &str) -> bool {
    let binds = |mut side: &mut dyn Iterator<Item = char>| match (&mut side).map(plain).next() {
        Some(',' | ';') => true,
        Some('+' | '-' | '*' | '/' | '\\') => side.next().is_none_or(char::is_whitespace),
        _ => false,
    };
    binds(&mut before.chars().rev()) || binds(&mut after.chars())
}

//! Tables whose columns are set off by spaces alone.

use std::ops::Range;

use super::cell::without_markup;
use super::grid::Grid;
use crate::diagnostic::{Result, Span};
use crate::formula::{Scope, Text, plain};
use crate::load::matrix::Matrix;
use crate::load::split;

/// Which spaces in a line end a cell.
#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    Any,
    /// Only two or more, so labels may have spaces in them.
    Wide,
    /// Only two or more after the row's label, and then any.
    WideFirst,
}

/// Tries the readings from the most cautious on, until one makes a table.
pub fn read(lines: &[Text], span: &Span, scope: &Scope) -> Result<Matrix> {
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

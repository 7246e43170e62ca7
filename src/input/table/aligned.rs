//! Tables whose columns are set off by spaces alone.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::cell::{self, without_markup};
use super::ruled::Lines;
use super::{Reading, words};
use crate::diagnostic::Result;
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
    /// None: the line is a title or a caption.
    Never,
}

pub(super) fn read(lines: &Lines, reading: Reading) -> Result<Matrix> {
    let with_margin = || {
        let (name, text) = take_margin(&lines.text)?;
        let mut lines = lines.clone();
        lines.text = text;
        let mut matrix = read_cells(&lines, false, reading).ok()?;
        let above = lines.text.iter().map(|line| line.as_str().trim()).find(|line| !line.is_empty());
        let above = matrix.title.take().and(above).filter(|&above| above != name && matrix.shape.len() == 2);
        matrix.names = above.map(|above| vec![name, above.to_owned()]).or(matrix.names);
        Some(matrix)
    };
    // Any first line may be a title, if labels follow it or it is written as a sentence.
    let with_title = || {
        let first = lines.text.iter().map(Text::as_str).find(|line| !line.trim().is_empty())?;
        let is_sentence =
            first.split_whitespace().skip(1).any(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
        let matrix = read_cells(lines, true, reading).ok()?;
        (is_sentence || matrix.labels[1].is_some()).then_some(matrix)
    };
    read_cells(lines, false, reading).or_else(|error| with_margin().or_else(with_title).ok_or(error))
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
fn read_cells(lines: &Lines, has_title: bool, reading: Reading) -> Result<Matrix> {
    let mut filled = (0..lines.text.len()).filter(|&at| !lines.text[at].as_str().trim().is_empty());
    let mut is_prose = prose_lines(&lines.text, reading.scope);
    if has_title && let Some(first) = filled.next() {
        is_prose[first] = lines.text[first].as_str().trim().starts_with(|c: char| c.is_alphabetic() || c == '#');
    }
    let first = filled.find(|&at| !is_prose[at]);
    let attempt = |heading: Gaps, body: Gaps, strict_corner: bool| {
        let is_heading = |line: &Text| !line.as_str().contains(|c| matches!(plain(c), ',' | ';'));
        let row = |(at, line): (usize, &Text)| match at {
            _ if is_prose[at] => cells(line, Gaps::Never),
            _ if Some(at) == first && is_heading(line) => cells(line, heading),
            _ => cells(line, body),
        };
        let mut grid = lines.grid(lines.text.iter().enumerate().map(row).collect());
        grid.strict_corner = strict_corner;
        grid.read(reading)
    };
    attempt(Gaps::Wide, Gaps::Any, true)
        .or_else(|_| attempt(Gaps::Wide, Gaps::WideFirst, true))
        .or_else(|_| attempt(Gaps::Wide, Gaps::Wide, false))
        .or_else(|_| attempt(Gaps::Any, Gaps::Any, true))
}

/// Which lines are titles or captions, whose words are not cells.
fn prose_lines(lines: &[Text], scope: &Scope) -> Vec<bool> {
    let is_payoff = |cell: &Text| cell::payoffs(cell, false, scope).is_ok();
    let filled: Vec<_> = lines.iter().filter(|line| !line.as_str().trim().is_empty()).collect();
    let Some(middle) = filled.get(filled.len() / 2) else { return vec![false; lines.len()] };
    let model = spaced_cells(middle);
    let middle_word = words::first_word(middle.as_str());
    let is_prose = |(at, line): (usize, &Text)| {
        let text = line.as_str().trim().trim_start_matches(['#', '*', '_', '(']).trim_start();
        if !text.starts_with(char::is_alphabetic) {
            return false;
        }
        let cells = spaced_cells(line);
        let is_numbered = cells.len() > 2 && cells[1].as_str().ends_with([':', '.']);
        if text.contains("  ") || text.contains('\t') {
            return words::opens_caption(text) && is_numbered;
        }
        let ends_in_a_payoff = cells.last().is_some_and(is_payoff);
        let is_below = at > lines.len() / 2 && cells.len() > 1;
        let prose_words =
            cells[1..].iter().filter(|cell| cell.as_str().chars().filter(|c| c.is_alphabetic()).count() > 1);
        let is_sentence =
            words::reads_as_prose(text) || is_below && cells.len() != model.len() && prose_words.count() > 1;
        // `Game 1` may label a row, and `Game Study` may be a row of labels.
        let could_be_a_row = words::first_word(text) == middle_word && ends_in_a_payoff && cells.len() > 2
            || cells.len() == model.len() && cells.len() > 2
            || cells.len() + 1 == model.len() && !is_payoff(&model[0]) && !ends_in_a_payoff;
        text.ends_with([':', '：'])
            || is_sentence && !ends_in_a_payoff
            || words::opens_title(text)
                && (is_numbered && !ends_in_a_payoff || !could_be_a_row && cells.len() <= model.len().max(4))
    };
    lines.iter().enumerate().map(is_prose).collect()
}

/// Cuts at every space that is not inside a cell.
pub fn spaced_cells(line: &Text) -> Vec<Text> {
    cells(line, Gaps::Any)
}

/// Cuts only where there are two or more spaces.
pub fn wide_cells(line: &Text) -> Vec<Text> {
    let is_wide = line.as_str().trim().contains("  ") && !words::opens_caption(line.as_str());
    cells(line, if is_wide { Gaps::Wide } else { Gaps::Never })
}

fn cells(line: &Text, mode: Gaps) -> Vec<Text> {
    let line = split::trimmed(line, 0..line.as_str().len());
    let text = line.as_str();
    if mode == Gaps::Never {
        return vec![without_markup(line)];
    }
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
    let has_words = text.contains(|c: char| c.is_alphabetic() || c == '\\');
    if let Some(first_wide) = gaps.iter().position(is_wide).filter(|_| has_words) {
        match mode {
            Gaps::Any | Gaps::Never => {}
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

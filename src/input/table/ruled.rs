//! Tables drawn with bars and rules, as in Markdown.

use super::grid::{Grid, Row};
use super::{Reading, aligned, cell};
use crate::diagnostic::{Result, Span};
use crate::formula::{Text, plain};
use crate::input::matrix::Matrix;
use crate::input::split;

/// The lines of a table, with its horizontal rules set aside.
#[derive(Clone)]
pub struct Lines {
    pub text: Vec<Text>,
    span: Span,
    /// Where each rule stands in the source.
    rules: Vec<usize>,
    ruled_column: bool,
}

impl Lines {
    pub fn of(whole: &Text) -> Lines {
        let (rules, text): (Vec<_>, Vec<_>) = super::lines(whole).into_iter().partition(|line| is_rule(line.as_str()));
        let rules = rules.iter().map(|rule| rule.span().range.start).collect();
        Lines { text, span: whole.span().clone(), rules, ruled_column: false }
    }

    pub fn most_have(&self, test: &dyn Fn(&str) -> bool) -> bool {
        let filled = self.text.iter().map(Text::as_str).filter(|line| !line.trim().is_empty());
        filled.map(|line| if test(line) { 1 } else { -1 }).sum::<i64>() >= 0
    }

    pub fn grid(&self, rows: Vec<Row>) -> Grid {
        Grid { rules: self.rules.clone(), ruled_column: self.ruled_column, ..Grid::new(rows, &self.span) }
    }
}

pub fn is_bar(c: char) -> bool {
    matches!(plain(c), '|' | '│' | '┃' | '║')
}

pub fn is_rule(line: &str) -> bool {
    let draws = |c: char| matches!(c, '-' | '=' | '_' | '—' | '─'..='╿');
    line.contains(draws) && line.chars().all(|c| draws(c) || c.is_whitespace() || "|+:".contains(c))
}

pub(super) fn read(lines: &Lines, reading: Reading) -> Result<Matrix> {
    let row = |line: &Text| {
        if line.as_str().contains(is_bar) { cut(line, &is_bar) } else { aligned::wide_cells(line) }
    };
    // A line without bars is a caption, or the labels above a drawn box.
    let whole_lines = || lines.grid(lines.text.iter().map(|line| cut(line, &is_bar)).collect()).read(reading);
    lines.grid(lines.text.iter().map(row).collect()).read(reading).or_else(|_| whole_lines()).or_else(|error| {
        // Bars may only rule off the labels, and leave the payoffs to spaces.
        let mut spaced = lines.clone();
        spaced.ruled_column = lines.most_have(&|line| line.matches(is_bar).count() == 1 && !line.starts_with(is_bar));
        for line in &mut spaced.text {
            let bars = line.as_str().match_indices(is_bar).map(|(at, bar)| at..at + bar.len());
            *line = split::blanked(line, bars.collect());
        }
        aligned::read(&spaced, reading).map_err(|_| error)
    })
}

/// Cuts at each separator that no backslash escapes, and drops Markdown's emphasis.
pub fn cut(line: &Text, is_separator: &dyn Fn(char) -> bool) -> Row {
    let text = line.as_str();
    let gaps = text.char_indices().filter(|&(at, c)| is_separator(c) && !text[..at].ends_with('\\'));
    split::around(line, gaps.map(|(at, c)| at..at + c.len_utf8())).into_iter().map(cell::without_markup).collect()
}

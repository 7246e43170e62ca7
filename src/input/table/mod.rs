//! Payoff tables as people paste them: aligned text, Markdown, LaTeX, and spreadsheets.

mod aligned;
mod cell;
mod grid;
mod latex;
mod margins;
pub mod spreadsheet;

pub use cell::{Cells, payoffs};

use self::grid::Grid;
use super::matrix::Matrix;
use super::split;
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text, plain};

/// Reads the text of a `matrix` key.
pub fn read(text: &Text, scope: &Scope) -> Result<Matrix> {
    let content = text.as_str();
    if content.contains(['\u{8}', '\u{c}']) {
        return Err(Error::input("between double quotes, TOML reads `\\f` and `\\b` as control characters")
            .at(text.span())
            .with_help("put LaTeX between ''' and '''"));
    }
    if content.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('[')) {
        return Err(Error::input("this is an array in quotes").at(text.span()).with_help("take the quotes off"));
    }
    let mut start = 0;
    let mut lines = Vec::new();
    for line in content.split('\n') {
        if !is_rule(line) {
            lines.push(text.slice(start..start + line.len()));
        }
        start += line.len() + 1;
    }
    let is_bar = |c: char| matches!(plain(c), '|' | '│' | '┃' | '║');
    let most_have = |test: &dyn Fn(&str) -> bool| {
        let filled = lines.iter().map(Text::as_str).filter(|line| !line.trim().is_empty());
        filled.map(|line| if test(line) { 1 } else { -1 }).sum::<i64>() >= 0
    };
    let rows = if content.contains('&') && (content.contains("\\\\") || most_have(&|line| line.contains('&'))) {
        latex::rows(text)
    } else if most_have(&|line| line.contains(is_bar)) {
        lines.iter().map(|line| cut(line, is_bar)).collect()
    } else if most_have(&|line| line.trim().contains('\t')) {
        let tabbed = Grid::new(lines.iter().map(|line| cut(line, |c| c == '\t')).collect(), text.span()).read(scope);
        // Tabs may only be lining up the columns.
        return tabbed.or_else(|error| aligned::read(&lines, text.span(), scope).map_err(|_| error));
    } else {
        return aligned::read(&lines, text.span(), scope);
    };
    Grid::new(rows, text.span()).read(scope)
}

fn is_rule(line: &str) -> bool {
    let draws = |c: char| matches!(c, '-' | '=' | '─'..='╿');
    line.contains(draws) && line.chars().all(|c| draws(c) || c.is_whitespace() || "|+:".contains(c))
}

/// Cuts at each separator that no backslash escapes, and drops Markdown's emphasis.
fn cut(line: &Text, is_separator: impl Fn(char) -> bool) -> Vec<Text> {
    let text = line.as_str();
    let gaps = text.char_indices().filter(|&(at, c)| is_separator(c) && !text[..at].ends_with('\\'));
    split::around(line, gaps.map(|(at, c)| at..at + c.len_utf8())).into_iter().map(cell::without_markup).collect()
}

//! The rows of a LaTeX table, as plain text.

use super::grid::Grid;
use crate::formula::Text;
use crate::input::latex::{argument, plain_text};
use crate::input::split;

const RULES: [&str; 5] = ["\\hline", "\\midrule", "\\cline", "\\cmidrule", "\\hhline"];

/// `separator` stands between the cells of a row.
pub fn grid(text: &Text, separator: &str) -> Grid {
    let text = without_comments(text);
    let content = text.as_str();
    let ending =
        ["\\\\", "\\tabularnewline", "\\cr"].into_iter().find(|ending| content.contains(ending)).unwrap_or("\n");
    let cells = |row: &Text| {
        let gaps = row.as_str().match_indices(separator).filter(|&(at, _)| !row.as_str()[..at].ends_with('\\'));
        split::around(row, gaps.map(|(at, _)| at..at + separator.len())).iter().flat_map(spanned).collect()
    };
    let rows = split::around(&text, content.match_indices(ending).map(|(at, _)| at..at + ending.len()));
    let ruled = rows.iter().filter(|row| RULES.iter().any(|rule| row.as_str().contains(rule)));
    let rules = ruled.map(|row| row.span().range.start).collect();
    Grid { rules, ..Grid::new(rows.iter().map(cells).collect(), text.span()) }
}

/// A comment may hide a whole row. After a digit, `%` is taken for a percent sign whose backslash was forgotten.
pub fn without_comments(text: &Text) -> Text {
    let content = text.as_str();
    let comment = |line: std::ops::Range<usize>| {
        let opens = |at: &usize| {
            let before = &content[..*at];
            !before.ends_with(|c: char| c.is_ascii_digit() || c == '\\') || before.ends_with("\\\\")
        };
        let start = content[line.clone()].match_indices('%').map(|(at, _)| line.start + at).find(opens)?;
        Some(start..line.end)
    };
    split::blanked(text, split::ranges_of_lines(content).filter_map(comment).collect())
}

/// A cell, then an empty one for each further column that it spans.
fn spanned(cell: &Text) -> Vec<Text> {
    let width = cell.as_str().split_once("\\multicolumn").and_then(|(_, mut rest)| argument(&mut rest).parse().ok());
    let mut cells = vec![to_plain(cell)];
    cells.resize(width.unwrap_or(1_usize).clamp(1, 100), cell.slice(0..0));
    cells
}

pub fn to_plain(cell: &Text) -> Text {
    Text::rewritten(plain_text(cell.as_str()), cell.span().clone())
}

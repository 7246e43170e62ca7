//! Payoff tables as people paste them: aligned text, Markdown, LaTeX, printed arrays, and spreadsheets.
//!
//! Every part of the text is read as a payoff, a label or known decoration, or else is named in a note or an error.

mod aligned;
mod cell;
mod environment;
mod grid;
mod headings;
mod latex;
mod literal;
mod margins;
mod profiles;
mod ruled;
mod sections;
pub mod spreadsheet;
mod stack;
mod words;

pub use cell::{Cells, payoffs};
pub use headings::corner_for;
use itertools::Itertools;

use self::grid::Grid;
use super::matrix::Matrix;
use super::{Labels, split};
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text, Value};

/// What a table is read with.
#[derive(Clone, Copy)]
struct Reading<'a> {
    scope: &'a Scope,
    /// The margins that the user says are labels.
    labels: Option<Labels>,
}

/// Reads the text of a `matrix` key.
pub fn read(text: &Text, labels: Option<Labels>, scope: &Scope) -> Result<Matrix> {
    if text.as_str().contains(['\u{8}', '\u{c}']) {
        return Err(Error::input("between double quotes, TOML reads `\\f` and `\\b` as control characters")
            .at(text.span())
            .with_help("put LaTeX between ''' and '''"));
    }
    let reading = Reading { scope, labels };
    let text = sections::without_prompts(text);
    environment::read(&text, reading).unwrap_or_else(|| sections::read(&text, reading))
}

/// Reads text that holds a single table, in whatever style.
fn read_one(text: &Text, reading: Reading) -> Result<Matrix> {
    if let Some(matrix) = literal::read(text, reading) {
        return matrix;
    }
    let content = text.as_str();
    let lines = ruled::Lines::of(text);
    if !content.contains('&') || !content.contains("\\\\") && !lines.most_have(&|line| line.contains('&')) {
        return read_plain(text, &lines, reading);
    }
    latex::grid(text, "&").read(reading).or_else(|error| {
        // The ampersand may be part of a label, as in R&D.
        let is_latex = content.contains("\\\\") || content.contains(" & ");
        read_plain(text, &lines, reading).map_err(|plain| if is_latex { error } else { plain })
    })
}

fn read_plain(text: &Text, lines: &ruled::Lines, reading: Reading) -> Result<Matrix> {
    if lines.most_have(&|line| line.contains(ruled::is_bar)) {
        return ruled::read(lines, reading);
    }
    if lines.most_have(&|line| line.trim().contains('\t')) {
        let rows = lines.text.iter().map(|line| ruled::cut(line, &|c| c == '\t')).collect();
        // Tabs may only be lining up the columns.
        return lines.grid(rows).read(reading).or_else(|error| aligned::read(lines, reading).map_err(|_| error));
    }
    aligned::read(lines, reading).or_else(|error| {
        // Lines such as `1, 2` may be CSV or a column of pairs, unless there are labels or more numbers.
        let is_sure = |matrix: &Matrix| matrix.shape[1] > 2 || matrix.shape[1] == 2 && matrix.labels[1].is_some();
        spreadsheet::read_text(text, reading).ok().filter(is_sure).ok_or(error)
    })
}

fn lines(text: &Text) -> Vec<Text> {
    split::ranges_of_lines(text.as_str()).map(|range| text.slice(range)).collect()
}

/// Puts first a note that gives the size and the labels, so that a misreading shows.
pub fn summarised(mut matrix: Matrix) -> Matrix {
    const MOST: usize = 8;
    let listed = |labels: &[Value]| {
        let rest = if labels.len() > MOST { ", ..." } else { "" };
        format!("{}{rest}", labels.iter().take(MOST).join(", "))
    };
    let is_flat = matrix.shape.len() == 2;
    let side = |(player, labels): (usize, &Option<Vec<Value>>)| match (is_flat, player, labels) {
        (true, 0, Some(labels)) => format!("the rows are {}", listed(labels)),
        (true, 0, None) => "the rows have no labels".to_owned(),
        (true, _, Some(labels)) => format!("the columns are {}", listed(labels)),
        (true, _, None) => "the columns have no labels".to_owned(),
        (false, _, Some(labels)) => format!("player {} has {}", player + 1, listed(labels)),
        (false, _, None) => format!("player {} has no labels", player + 1),
    };
    let size = matrix.shape.iter().join(" x ");
    let note = if matrix.labels.iter().all(Option::is_none) {
        format!("The table is {size}, with no labels.")
    } else {
        format!("The table is {size}: {}.", matrix.labels.iter().enumerate().map(side).join("; "))
    };
    matrix.remarks.notes.insert(0, note);
    if let Some([rows, columns, ..]) = matrix.names.as_deref()
        && rows.ends_with('2')
        && columns.ends_with('1')
    {
        matrix.remarks.warnings.push(format!(
            "The first payoff in each cell was given to {rows}, who chooses the row. \
             If it belongs to {columns}, exchange the payoffs in each cell."
        ));
    }
    matrix
}

/// The note for text below a table.
fn skipped_from(first: &Text) -> String {
    format!("The text from line {} on was not read as part of the table.", first.span().line())
}

impl Grid {
    /// Reads a list of profiles, a table for each action of a third player, or one table.
    fn read(mut self, reading: Reading) -> Result<Matrix> {
        self.trim_rows();
        profiles::read_or_else(self, reading, &|grid| {
            if stack::is_stack(&grid, reading.scope) { stack::read(grid, reading) } else { grid.read_table(reading) }
        })
    }
}

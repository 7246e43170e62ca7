//! Payoff tables as people paste them: aligned text, Markdown, LaTeX, printed arrays, and spreadsheets.
//!
//! Every part of the text is read as a payoff, a label or known decoration, or else is named in a note or an error.

mod aligned;
mod cell;
mod environment;
mod grid;
mod headings;
mod later;
mod latex;
mod literal;
mod margins;
mod nested;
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

/// A table's size and labels.
pub type Form<'a> = (&'a [usize], &'a [Option<Vec<Value>>]);

/// The size and the labels of some tables of one game, so that a misreading shows.
pub fn summary(forms: &[Form]) -> String {
    const MOST: usize = 8;
    let players = forms[0].0.len();
    let side = |player: usize| {
        let labels = Vec::from_iter(forms.iter().flat_map(|(_, labels)| &labels[player]).flatten().unique());
        let listed = labels.iter().take(MOST).join(", ") + if labels.len() > MOST { ", ..." } else { "" };
        let lines = if player == 0 { "rows" } else { "columns" };
        match (players, labels.is_empty()) {
            (2, false) => format!("the {lines} are {listed}"),
            (2, true) => format!("the {lines} have no labels"),
            (_, false) => format!("player {} has {listed}", player + 1),
            (_, true) => format!("player {} has no labels", player + 1),
        }
    };
    let size = forms.iter().map(|(shape, _)| shape.iter().join(" x ")).unique().join(" or ");
    let opening = match forms.iter().all_equal() {
        true => format!("The table is {size}"),
        false => format!("The {} tables are {size}", forms.len()),
    };
    if forms.iter().flat_map(|(_, labels)| *labels).all(Option::is_none) {
        return format!("{opening}, with no labels.");
    }
    format!("{opening}: {}.", (0..players).map(side).join("; "))
}

/// Puts a matrix's [`summary`] first among its notes.
pub fn summarised(mut matrix: Matrix) -> Matrix {
    matrix.remarks.notes.insert(0, summary(&[(&matrix.shape, &matrix.labels)]));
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
    /// Reads a list of profiles, a table for each choice of the later players, or one table.
    fn read(mut self, reading: Reading) -> Result<Matrix> {
        self.trim_rows();
        profiles::read_or_else(self, reading, &|grid| {
            if stack::is_stack(&grid, reading.scope) { stack::read(grid, reading) } else { grid.read_table(reading) }
        })
    }
}

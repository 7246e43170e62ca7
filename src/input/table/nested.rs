//! A LaTeX table that only lays out others: several tables of payoffs, or one with its labels beside it.

use super::environment::{Environment, tables_in};
use super::grid::{Row, is_blank};
use super::{cell, headings, latex};
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text};
use crate::input::matrix::Matrix;
use crate::input::split;

/// What stood around the payoffs.
#[derive(Default)]
pub struct Margins {
    /// Those of the rows and of the columns, from tables of their own.
    labels: [Option<Row>; 2],
    has_other_words: bool,
}

/// Blanks out such a table and its labels. Any other text stays as it is.
pub fn unwrapped(text: Text, scope: &Scope) -> (Text, Margins) {
    let found = match &tables_in(text.as_str())[..] {
        [outer] => unwrap(&text, outer, scope),
        _ => None,
    };
    found.unwrap_or((text, Margins::default()))
}

fn unwrap(text: &Text, outer: &Environment, scope: &Scope) -> Option<(Text, Margins)> {
    let body = text.slice(outer.body.clone());
    let inner = tables_in(body.as_str());
    if inner.is_empty() {
        return None;
    }
    let frame = split::blanked(&body, inner.iter().map(|table| table.whole.clone()).collect());
    if cells(&frame).iter().flatten().any(|cell| cell::payoffs(cell, false, scope).is_ok()) {
        return None;
    }
    let shifted = |range: std::ops::Range<usize>| outer.body.start + range.start..outer.body.start + range.end;
    let mut hidden = vec![outer.whole.start..outer.body.start, outer.body.end..outer.whole.end];
    for mark in ["&", "\\\\"] {
        hidden.extend(frame.as_str().match_indices(mark).map(|(at, _)| shifted(at..at + mark.len())));
    }
    let mut margins = Margins::default();
    for table in &inner {
        let rows = cells(&body.slice(table.body.clone()));
        let side = match &rows[..] {
            [_] => 1,
            _ if rows.iter().all(|row| row.len() == 1) => 0,
            _ => continue,
        };
        if margins.labels[side].replace(rows.concat()).is_some() {
            return None;
        }
        hidden.push(shifted(table.whole.clone()));
    }
    let tables = inner.len() - margins.labels.iter().flatten().count();
    // Between several tables, words are their captions.
    margins.has_other_words = tables == 1 && !cells(&frame).is_empty();
    (tables > 0).then(|| (split::blanked(text, hidden), margins))
}

/// The cells that are not empty, by rows.
fn cells(text: &Text) -> Vec<Row> {
    let mut rows = latex::grid(text, "&").rows;
    rows.iter_mut().for_each(|row| row.retain(|cell| !is_blank(cell)));
    rows.retain(|row| !row.is_empty());
    rows
}

impl Margins {
    pub fn label(self, mut matrix: Matrix) -> Result<Matrix> {
        for (side, labels) in self.labels.into_iter().enumerate() {
            let Some(labels) = labels.filter(|labels| !labels.is_empty()) else { continue };
            if matrix.labels[side].is_some() || matrix.shape[side] != labels.len() {
                let lines = ["rows", "columns"][side];
                return Err(Error::input(format!("these do not fit as the labels of the {lines} of the table inside"))
                    .at(labels[0].span())
                    .with_help("keep only the table of payoffs"));
            }
            matrix.labels[side] = headings::actions(Some(labels))?;
        }
        if self.has_other_words && matrix.remarks.notes.is_empty() {
            matrix.remarks.notes.push("The words in the outer table were not read as labels.".into());
        }
        Ok(matrix)
    }
}

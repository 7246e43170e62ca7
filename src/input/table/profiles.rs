//! Tables with a row for each profile: a column for each player's action, and then the payoffs.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cell::{self, Cells};
use super::grid::{Grid, Row, filled, is_blank, span_of};
use super::{Reading, headings, skipped_from, words};
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text, Value};
use crate::input::labels;
use crate::input::matrix::Matrix;

type Actions = Vec<Value>;

struct List<'a> {
    grid: &'a Grid,
    title: Option<&'a Text>,
    header: Option<&'a [Text]>,
    rows: Vec<&'a [Text]>,
    below: Option<&'a Text>,
    /// The heading of a last column that holds only text.
    remarks: Option<&'a Text>,
    /// Columns.
    actions: Vec<usize>,
    payoffs: Vec<usize>,
    /// Whether the headings say which columns hold payoffs.
    is_headed: bool,
}

/// Reads the table as a list of profiles, whatever else it could be.
pub fn read(mut grid: Grid, scope: &Scope) -> Result<Matrix> {
    grid.trim_rows();
    let error = || Error::input("expected a column for each player's action, and then one for each player's payoff");
    List::find(&grid, scope).ok_or_else(|| error().at(&grid.span))?.read(scope)
}

/// Reads a list of profiles if the table is plainly one, and otherwise reads it `as_matrix`.
pub(super) fn read_or_else(grid: Grid, reading: Reading, as_matrix: &dyn Fn(Grid) -> Result<Matrix>) -> Result<Matrix> {
    let scope = reading.scope;
    let list = if reading.labels.is_none() { List::find(&grid, scope) } else { None };
    let Some(list) = list.filter(List::is_plausible) else { return as_matrix(grid) };
    let is_words = |column: &&usize| cell::payoffs(&list.rows[list.rows.len() - 1][**column], false, scope).is_err();
    let worded = list.actions.iter().filter(is_words).count();
    let warned = |mut matrix: Matrix, warning: &str| {
        matrix.remarks.warnings.push(warning.to_owned());
        matrix
    };
    match list.read(scope) {
        Ok(listed) if worded > 0 => Ok(listed),
        Ok(listed) if list.is_headed => Ok(warned(listed, READ_AS_PROFILES)),
        Ok(listed) => Ok(as_matrix(grid).map_or(listed, |matrix| warned(matrix, READ_AS_MATRIX))),
        Err(error) if worded == list.actions.len() => as_matrix(grid).map_err(|_| error),
        Err(error) if list.is_headed => as_matrix(grid).map(|matrix| warned(matrix, READ_AS_MATRIX)).map_err(|_| error),
        Err(_) => as_matrix(grid),
    }
}

const READ_AS_PROFILES: &str = "Each row was read as a profile: the players' actions, and then their payoffs. \
    If every number is a payoff in a matrix, say so with --labels columns.";

const READ_AS_MATRIX: &str = "Each row was read as a row of a matrix. If it is a profile, with the players' actions \
    and then their payoffs, read the file with --from profiles; --labels confirms the matrix.";

/// The payoff columns in the order of the action columns, if the headings pair them: `u2` with `s2`, or `Bo's` with `Bo`.
fn matched(header: &[Text], actions: &[usize], payoffs: &[usize]) -> Option<Vec<usize>> {
    let heading = |column: usize| header.get(column).map_or("", Text::as_str);
    let digits = |column: usize| heading(column).matches(|c: char| c.is_ascii_digit()).collect::<String>();
    let by_number = |action: usize, payoff: usize| !digits(action).is_empty() && digits(action) == digits(payoff);
    let by_name = |action: usize, payoff: usize| {
        let names = |word: &String| !actions.iter().all(|&other| words::words(heading(other)).contains(word));
        words::words(heading(action)).filter(names).any(|word| words::words(heading(payoff)).contains(&word))
    };
    let paired = |fits: &dyn Fn(usize, usize) -> bool| {
        let own = |&action: &usize| payoffs.iter().copied().filter(|&payoff| fits(action, payoff)).exactly_one().ok();
        actions.iter().map(own).collect::<Option<Vec<_>>>().filter(|columns| columns.iter().all_unique())
    };
    // With more players than this, the rows could not be listed.
    (actions.len() == payoffs.len() && actions.len() <= 32).then(|| paired(&by_number).or_else(|| paired(&by_name)))?
}

impl<'a> List<'a> {
    fn find(grid: &'a Grid, scope: &Scope) -> Option<List<'a>> {
        let end = grid.rows.iter().rposition(|row| filled(row) > 1)? + 1;
        let width = filled(&grid.rows[end - 1]);
        let start = grid.rows.iter().position(|row| filled(row) > 1 && filled(row) + 1 >= width)?;
        let first_text = |rows: &'a [Row]| rows.iter().flatten().find(|cell| !is_blank(cell));
        let margin = grid.rows[end - 1].iter().take_while(|cell| is_blank(cell)).count();
        let table = grid.rows[start..end].iter().filter(|row| filled(row) > 0);
        let mut rows: Vec<&[Text]> = table.map(|row| &row[margin.min(row.len() - 1)..]).collect();
        let payoffs_in = |row: &[Text]| cell::payoffs(&row[row.len() - 1], false, scope).map_or(0, |cell| cell.len());
        let mut header = (payoffs_in(rows[0]) == 0).then(|| rows.remove(0));
        // A data frame numbers its rows, in a column without a heading.
        let first_column: Vec<_> = rows.iter().map(|row| &row[0]).collect();
        if let Some(headings) = header.filter(|headings| filled(headings) + 1 == width)
            && headings::counts_up(&first_column)
        {
            header = Some(&headings[usize::from(is_blank(&headings[0]))..]);
            rows.iter_mut().for_each(|row| *row = &row[1..]);
        }
        let is_remark = |row: &&[Text], column: usize| row.get(column).is_none_or(|_| payoffs_in(&row[..=column]) == 0);
        let mut remarks = None;
        if let Some([kept @ .., heading]) = header
            && kept.len() >= 4
            && kept.len().is_multiple_of(2)
            && rows.iter().all(|row| row.len() <= kept.len() + 1 && is_remark(row, kept.len()))
        {
            remarks = Some(heading);
            header = Some(kept);
            rows.iter_mut().for_each(|row| *row = &row[..kept.len().min(row.len())]);
        }
        let last = rows.last()?;
        let width = last.len();
        let is_payoff = |column: &usize| {
            header.and_then(|row| row.get(*column)).is_some_and(|heading| words::heads_payoffs(heading.as_str()))
        };
        let headed: Vec<_> = (0..width).filter(is_payoff).collect();
        let is_headed =
            headed.len() * 2 == width || headed == [width.checked_sub(1)?] && (width == 3 || payoffs_in(last) > 1);
        let is_one_column = width % 2 == 1 || payoffs_in(last) == width - 1;
        let payoffs =
            if is_headed { headed } else { (if is_one_column { width - 1 } else { width / 2 }..width).collect() };
        let actions: Vec<_> = (0..width).filter(|column| payoffs.binary_search(column).is_err()).collect();
        let payoffs = header.and_then(|header| matched(header, &actions, &payoffs)).unwrap_or(payoffs);
        let [title, below] = [&grid.rows[..start], &grid.rows[end..]].map(first_text);
        (!actions.is_empty()).then_some(List { grid, title, header, rows, below, remarks, actions, payoffs, is_headed })
    }

    /// Whether there are rows enough for two or more players, each of whom repeats an action and has another.
    fn is_plausible(&self) -> bool {
        let varies = |&column: &usize| {
            let labels: Option<Vec<_>> = self.rows.iter().map(|row| Some(row.get(column)?.as_str())).collect();
            labels.is_some_and(|labels| (2..labels.len()).contains(&labels.iter().unique().count()))
        };
        let players = self.actions.len();
        (2..=(self.rows.len() + 1).ilog2() as usize).contains(&players) && self.actions.iter().all(varies)
    }

    fn read(&self, scope: &Scope) -> Result<Matrix> {
        let width = self.actions.len() + self.payoffs.len();
        if let Some(row) = self.header.iter().chain(&self.rows).find(|row| row.len() != width) {
            let message = format!("the number of cells is {} here, but {width} in the last row", row.len());
            return Err(Error::input(message).at(&row.first().map_or(self.grid.span.clone(), |_| span_of(row))));
        }
        let (actions, rows) = self.by_profile()?;
        let picked = |row: &&[Text]| self.payoffs.iter().map(|&column| row[column].clone()).collect();
        let payoffs =
            Grid { delimiter: self.grid.delimiter, ..Grid::new(rows.iter().map(picked).collect(), &self.grid.span) };
        let single = self.payoffs.len() > 1 || payoffs.has_decimal_commas()?;
        payoffs.refuse_grouping_points(false)?;
        let mut cells = Cells::default();
        for row in &payoffs.rows {
            let entries = row.iter().map(|cell| payoffs.payoffs(cell, single, scope));
            cells.push(entries.flatten_ok().collect::<Result<Vec<_>>>()?, row[0].span())?;
        }
        let players = actions.len();
        if cells.layers.len() != players && (players, cells.layers.len()) != (2, 1) {
            let message = format!("this has {players} columns of actions, but {} payoffs", cells.layers.len());
            return Err(Error::input(message).at(&span_of(rows[0])));
        }
        let mut matrix =
            Matrix::unlabelled(self.grid.span.clone(), actions.iter().map(Vec::len).collect(), cells.layers);
        matrix.labels = actions.into_iter().map(Some).collect();
        matrix.title = self.title.map(|title| title.as_str().to_owned());
        let names = self.header.map(|header| self.actions.iter().map(|&column| headings::undefused(&header[column])));
        matrix.names = names.map(|names| names.map(str::to_owned).collect::<Vec<_>>());
        matrix.names.take_if(|names| names.iter().any(String::is_empty) || !names.iter().all_unique());
        matrix.remarks.notes.push("It was read from a row for each profile.".into());
        matrix.remarks.notes.extend(
            self.remarks
                .map(|heading| format!("The column \"{}\" holds only text, so it was not read.", heading.as_str())),
        );
        matrix.remarks.notes.extend(self.below.map(skipped_from));
        matrix.remarks.warnings.extend(self.doubt_about_order());
        Ok(matrix)
    }

    /// Payoffs headed `u2, u1` may be out of order, unless the actions are numbered alike.
    fn doubt_about_order(&self) -> Option<String> {
        let header = self.header.filter(|header| matched(header, &self.actions, &self.payoffs).is_none())?;
        let number = |&column: &usize| header[column].as_str().matches(char::is_numeric).join("").parse::<u64>().ok();
        let numbers = self.payoffs.iter().map(number).collect::<Option<Vec<_>>>()?;
        let [payoff, player] = [self.payoffs[0], self.actions[0]].map(|column| header[column].as_str());
        (!numbers.is_sorted()).then(|| {
            format!(
                "The payoffs under \"{payoff}\" were given to \"{player}\", by the order of the columns. \
                 Headings that share a player's name or number settle which is whose."
            )
        })
    }

    /// Each player's actions in the order in which they first appear, and the rows in the order of a matrix.
    fn by_profile(&self) -> Result<(Vec<Actions>, Vec<&'a [Text]>)> {
        let mut actions = vec![Vec::new(); self.actions.len()];
        let mut places = FxHashMap::default();
        let mut rows = BTreeMap::new();
        for &row in &self.rows {
            let mut profile = Vec::new();
            for (player, &column) in self.actions.iter().enumerate() {
                let action = labels::from_label(headings::undefused(&row[column]));
                labels::check(std::slice::from_ref(&action), row[column].span())?;
                profile.push(*places.entry((player, action.clone())).or_insert_with(|| {
                    actions[player].push(action);
                    actions[player].len() - 1
                }));
            }
            if let Some(earlier) = rows.insert(profile, row) {
                let message = format!("this profile already has a row, on line {}", earlier[0].span().line());
                return Err(Error::input(message).at(&span_of(row)));
            }
        }
        let mut profiles = actions.iter().map(|own| 0..own.len()).multi_cartesian_product();
        if let Some(missing) = profiles.find(|profile| !rows.contains_key(profile)) {
            let named = missing.iter().zip(&actions).map(|(&action, own)| &own[action]).join(", ");
            return Err(Error::input(format!("the profile ({named}) has no row")).at(&span_of(self.rows[0])));
        }
        Ok((actions, rows.into_values().collect()))
    }
}

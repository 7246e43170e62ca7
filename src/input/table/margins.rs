//! What surrounds a table of payoffs: titles, notes, empty columns and totals.

use super::grid::{Grid, Probe, Row, filled, is_blank, is_corner};
use super::{skipped_from, words};
use crate::formula::Text;
use crate::input::Labels;
use crate::input::matrix::{Entry, Matrix};
use crate::num::Rational;

const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "summe", "合计", "总计"];

impl Grid {
    /// Takes off lines of prose below the table, and says so. A lone word needs an empty row above it.
    pub(super) fn take_footnotes(&mut self) -> Option<String> {
        let has_letter = |cell: &Text| cell.as_str().contains(char::is_alphabetic);
        let is_spreadsheet = self.delimiter.is_some();
        // A comma in a caption cuts it into cells.
        let is_cut_caption =
            |row: &Row| is_spreadsheet && words::opens_caption(row[0].as_str()) && row.iter().all(has_letter);
        let is_prose =
            |row: &Row| filled(row) == 0 || filled(row) == 1 && row.iter().any(has_letter) || is_cut_caption(row);
        // In a spreadsheet, two words may be the label of a row whose payoffs are missing.
        let is_sentence =
            |text: &str| words::opens_caption(text) || words::words(text).count() > 1 + usize::from(is_spreadsheet);
        let parts = |row: &Row| {
            filled(row) == 0 || (is_spreadsheet || row.len() == 1) && row.iter().any(|cell| is_sentence(cell.as_str()))
        };
        let end = self.rows.iter().rposition(|row| !is_prose(row))? + 1;
        let gap = end + self.rows[end..].iter().position(parts)?;
        self.rows.split_off(gap).iter().flatten().find(|cell| !is_blank(cell)).map(skipped_from)
    }

    /// Takes off the lines above the table, and returns the first.
    pub(super) fn take_title(&mut self, given: Option<Labels>, probe: &Probe) -> Option<String> {
        let (last, earlier) = self.rows.split_last()?;
        let width = filled(last);
        let is_lone_text = |row: &&Row| row.len() == 1 && !probe.any_payoff(row);
        // Above one column of payoffs, a lone word is that column's label.
        let has_columns = width > 2 || width == 2 && probe.is_payoff(&last[0]);
        let mut start = if has_columns { earlier.iter().take_while(is_lone_text).count() } else { 0 };
        // Whatever stands above a header is a title, as long as it could not be a row of the table.
        for (at, row) in earlier.iter().enumerate() {
            let is_text = !probe.any_payoff(row);
            let lacks_corner = filled(row) + 1 == width;
            let has_corner = is_corner(&row[0]) || words::names_the_margins(row[0].as_str(), &[]);
            if lacks_corner && (is_text || is_blank(&row[0])) || has_corner && is_text && filled(row) == width {
                start = start.max(at);
            }
            if filled(row) >= width || lacks_corner && is_blank(&row[0]) {
                break;
            }
        }
        if given.is_some_and(|labels| !labels.on_columns()) {
            start = earlier.iter().take_while(|row| !probe.any_payoff(row) && filled(row) <= width).count();
        }
        let above: Vec<Row> = self.rows.drain(..start).collect();
        let first = above.first().filter(|row| !is_blank(&row[0]))?;
        Some(first.iter().map(Text::as_str).collect::<Vec<_>>().join(", ").trim_start_matches(['#', ' ']).to_owned())
    }

    /// Drops empty columns on the left, and one that only names the row player.
    pub(super) fn drop_margins(&mut self, probe: &Probe) {
        let margin =
            self.rows.iter().map(|row| row.iter().take_while(|cell| is_blank(cell)).count()).min().unwrap_or(0);
        self.rows.iter_mut().for_each(|row| drop(row.drain(..margin)));
        let [header, body @ ..] = &self.rows[..] else { return };
        if body.len() > 1
            && self.rows.iter().all(|row| row.len() > 2)
            && filled(&header[..2]) == 0
            && body.iter().filter(|row| !is_blank(&row[0])).count() == 1
            && body.iter().all(|row| !is_blank(&row[1]) && !probe.is_payoff(&row[0]))
        {
            self.rows.iter_mut().for_each(|row| drop(row.remove(0)));
        }
    }

    /// Moves a spreadsheet's column of labels to the front, and drops its columns of remarks, saying so.
    pub(super) fn sort_out_text_columns(&mut self) -> Option<String> {
        let width = self.rows.iter().map(Vec::len).max()?;
        let has_digit = |cell: &Text| cell.as_str().contains(char::is_numeric);
        let top = self.rows.iter().position(|row| row.len() + 1 >= width && row.len() > 1)?;
        let [header, body @ ..] = &mut self.rows[top..] else { return None };
        let words_in = |column: usize| -> Option<Vec<usize>> {
            let cells = body.iter().filter_map(|row| row.get(column)).filter(|cell| !is_blank(cell));
            let lengths = cells.map(|cell| (!has_digit(cell)).then(|| cell.as_str().len())).collect::<Option<Vec<_>>>();
            lengths.filter(|lengths| !lengths.is_empty())
        };
        let text: Vec<_> = (0..width).filter_map(|column| Some((column, words_in(column)?))).collect();
        let first_filled =
            (0..width).find(|&column| body.iter().any(|row| row.get(column).is_some_and(|cell| !is_blank(cell))))?;
        let is_numbered = header.iter().any(|cell| has_digit(cell) && !is_corner(cell));
        match &text[..] {
            _ if body.len() < 2 || is_numbered && !header.iter().any(is_blank) => None,
            // Under a heading, single letters may be payoffs left as symbols, which is an error to report.
            [(column, labels)]
                if *column > first_filled
                    && labels.len() == body.len()
                    && (header.get(*column).is_none_or(is_blank) && !is_numbered
                        || labels.iter().any(|&length| length > 1)) =>
            {
                header.resize(header.len().max(column + 1), header[0].slice(0..0));
                std::iter::once(header).chain(body).for_each(|row| row[first_filled..=*column].rotate_right(1));
                None
            }
            [(labels, _), (column, remarks)]
                if *labels == first_filled && column + 1 == width && remarks.iter().all(|&length| length > 3) =>
            {
                let heading = header
                    .get(*column)
                    .map_or_else(|| format!("number {width}"), |cell| format!("\"{}\"", cell.as_str()));
                std::iter::once(header).chain(body).for_each(|row| row.truncate(*column));
                Some(format!("The column {heading} holds only text, so it was not read as an action."))
            }
            _ => None,
        }
    }
}

/// Drops a last row or column that is labelled as a total and adds up, and says so.
pub fn drop_totals(matrix: &mut Matrix) {
    for (side, word) in ["row", "column"].into_iter().enumerate() {
        let columns = matrix.shape[1];
        let size = matrix.shape[side];
        let Some(labels) = matrix.labels[side].as_mut().filter(|_| size > 2) else { continue };
        let label = labels[size - 1].to_string();
        // A cell's place along this side, and across it.
        let place = |at: usize| if side == 0 { (at / columns, at % columns) } else { (at % columns, at / columns) };
        let adds_up = |layer: &Vec<Entry>| {
            let mut balances = vec![Rational::default(); layer.len() / size];
            for (at, entry) in layer.iter().enumerate() {
                let (Ok(payoff), (along, across)) = (entry.number(), place(at)) else { return false };
                balances[across] += if along + 1 == size { -payoff } else { payoff };
            }
            balances.iter().all(|balance| *balance == Rational::default())
        };
        if TOTALS.contains(&label.to_lowercase().as_str()) && matrix.layers.iter().all(adds_up) {
            labels.pop();
            matrix.shape[side] -= 1;
            for layer in &mut matrix.layers {
                let mut places = (0..).map(place);
                layer.retain(|_| places.next().is_some_and(|(along, _)| along + 1 < size));
            }
            matrix
                .remarks
                .notes
                .push(format!("The {word} \"{label}\" adds up the others, so it was not read as an action."));
        }
    }
}

//! Which margins of a table hold labels, and how sure that is.

use itertools::Itertools;

use super::cell;
use super::grid::{Grid, Probe, Row, is_blank, is_corner, span_of};
use super::words;
use crate::diagnostic::{Error, Result};
use crate::formula::{Text, Value};
use crate::input::{Labels, labels};
use crate::num::{self, Rational};

/// The labels that were taken off a table.
pub struct Headings {
    pub corner: Option<Text>,
    pub rows: Option<Row>,
    pub columns: Option<Row>,
    /// Names the other reading, if one is plausible.
    pub warning: Option<String>,
}

impl Grid {
    /// Leaves only the payoffs.
    pub(super) fn take_headings(&mut self, given: Option<Labels>, probe: &Probe) -> Result<Headings> {
        let is_cornered = self.has_corner(probe);
        let is_ruled = self.is_header_ruled_off();
        let is_indented = self.is_header_indented();
        let has_header = match given {
            Some(labels) => labels.on_columns(),
            None => is_cornered || is_indented || self.has_header(is_ruled, probe)?,
        };
        let header = has_header.then(|| self.rows.remove(0));
        let span = self.span.clone();
        let too_small = || Error::input("no payoffs are left beside these labels").at(&span);
        if self.rows.is_empty() {
            return Err(too_small());
        }
        self.check_rectangular()?;
        let is_set_off = header.is_some() && (self.ruled_column || self.is_first_column_bold());
        let has_row_labels = match given {
            Some(labels) => labels.on_rows(),
            None => {
                self.rows[0].len() > 1 && (is_cornered || self.has_row_labels(header.as_deref(), is_set_off, probe))
            }
        };
        if has_row_labels && self.rows[0].len() == 1 {
            return Err(too_small());
        }
        let rows = has_row_labels.then(|| self.rows.iter_mut().map(|row| row.remove(0)).collect());
        let (corner, columns) = self.split_header(header, has_row_labels, given.is_some())?;
        let mut headings = Headings { corner, rows, columns, warning: None };
        if given.is_none() && !probe.pairs {
            let is_sure = is_cornered || is_indented || is_ruled && is_set_off;
            headings.warning = self.doubt(&headings, is_sure);
        }
        Ok(headings)
    }

    /// Whether the first cell shows that both margins are labels.
    fn has_corner(&self, probe: &Probe) -> bool {
        let [first, body @ ..] = &self.rows[..] else { return false };
        let Some(second) = body.first() else { return false };
        let corner = &first[0];
        if is_blank(corner) {
            return true;
        }
        let neighbours: Vec<_> = first[1..].iter().chain(body.iter().map(|row| &row[0])).collect();
        if probe.is_payoff(corner) {
            return false;
        }
        // Above pairs, a row of pairs is never a header. Above single numbers, any row may be.
        let could_be_header =
            first.len() == second.len() && first.len() > 2 && !(probe.pairs && probe.any_payoff(first));
        let is_filler = matches!(corner.as_str(), "-" | "." | "*" | "—" | "#");
        is_corner(corner) && !words::is_one_of_divided_labels(corner.as_str(), &neighbours)
            || could_be_header && (is_filler || words::names_the_margins(corner.as_str(), &neighbours))
    }

    /// Whether the first row is a cell short, and starts to the right of the first column.
    fn is_header_indented(&self) -> bool {
        let [first, body @ ..] = &self.rows[..] else { return false };
        let is_left = |row: &Row| column_of(&first[0]) > column_of(&row[0]) + row[0].as_str().chars().count();
        body.first().is_some_and(|second| first.len() + 1 == second.len()) && body.iter().all(is_left)
    }

    /// Whether a rule stands below the first row, and none between the next two.
    fn is_header_ruled_off(&self) -> bool {
        let [first, second, third, ..] = &self.rows[..] else { return false };
        self.has_rule_between(first, second) && !self.has_rule_between(second, third)
    }

    fn has_rule_between(&self, above: &Row, below: &Row) -> bool {
        let between = span_of(above).range.end..=below[below.len() - 1].span().range.start;
        self.rules.iter().any(|rule| between.contains(rule))
    }

    fn is_first_column_bold(&self) -> bool {
        let is_bold = |cell: &Text| {
            let span = cell.span();
            span.source.text[..span.range.start].ends_with("**") || span.text().contains("bf{")
        };
        self.rows.iter().all(|row| is_bold(&row[0]) && !row[1..].iter().any(is_bold))
    }

    fn has_header(&self, is_ruled: bool, probe: &Probe) -> Result<bool> {
        let [first, second, ..] = &self.rows[..] else { return Ok(false) };
        if !probe.any_payoff(first) {
            return Ok(true);
        }
        if probe.pairs {
            return Ok(false);
        }
        // With single numbers, only the layout shows that a row of numbers holds labels.
        let is_word = |cell: &Text| probe.is_word(cell);
        let corner = &first[0];
        let rest = &first[1..];
        let body = &self.rows[1..];
        let labels = if self.ruled_column { rest } else { first };
        if is_ruled && labels.iter().map(Text::as_str).all_unique() {
            return Ok(true);
        }
        if first.len() + 1 == second.len() {
            return Ok(!is_word(corner) && is_word(&second[0]));
        }
        if is_word(corner)
            && is_word(&second[0])
            && corner.as_str().len() > 1
            && body.len() == rest.len()
            && counts_up(&rest.iter().collect::<Vec<_>>())
        {
            return Err(Error::input("this row is ambiguous: it may hold payoffs or the labels of the columns")
                .at(&span_of(first))
                .with_help_or_program_help(
                    "for labels, leave its first cell empty; for payoffs, add a row of labels above it",
                    "say which with --labels both or --labels rows",
                ));
        }
        Ok(is_word(corner) && body.iter().all(|row| probe.is_payoff(&row[0]))
            || rest.iter().all(is_word) && !rest.is_empty())
    }

    fn has_row_labels(&self, header: Option<&[Text]>, is_set_off: bool, probe: &Probe) -> bool {
        let mut labels = self.rows.iter().map(|row| !probe.is_payoff(&row[0]));
        let Some(header) = header else { return labels.all(|is_label| is_label) };
        // A word above numbers heads the row labels if the other headings are numbers too.
        let heads_numbers = !probe.is_payoff(&header[0]) && header[1..].iter().all(|cell| probe.is_payoff(cell));
        header.len() < self.rows[0].len()
            || labels.any(|is_label| is_label)
            || heads_numbers
            || is_set_off && !probe.pairs && could_be_numbered(&self.rows.iter().map(|row| &row[0]).collect::<Vec<_>>())
    }

    /// The corner cell and the labels of the columns.
    fn split_header(
        &mut self,
        header: Option<Row>,
        labelled: bool,
        is_given: bool,
    ) -> Result<(Option<Text>, Option<Row>)> {
        let Some(mut header) = header else { return Ok((None, None)) };
        let span = span_of(&header);
        let width = self.rows[0].len();
        let has_corner = is_blank(&header[0])
            || is_corner(&header[0]) && header.len() != width
            || header.len() == width + 1 && (is_given || !self.strict_corner);
        let corner = (labelled && has_corner).then(|| header.remove(0));
        // A spreadsheet may give each payoff its own column, under a merged heading.
        if header.len() + 1 == width
            && width > 2
            && width.is_multiple_of(2)
            && header.iter().enumerate().all(|(k, cell)| is_blank(cell) == (k % 2 == 1))
        {
            let join =
                |pair: &[Text]| Text::rewritten(format!("{}; {}", pair[0].as_str(), pair[1].as_str()), span_of(pair));
            self.rows.iter_mut().for_each(|row| *row = row.chunks(2).map(join).collect());
            header.retain(|cell| !is_blank(cell));
        }
        if header.len() == self.rows[0].len() {
            return Ok((corner, Some(header)));
        }
        let error = Error::input(format!(
            "the number of column labels is {}, but each row has {width} cells of payoffs",
            header.len()
        ));
        Err(error
            .at(&span)
            .with_help("in CSV, quote a pair, as in \"2, 1\"; in aligned text, put two spaces between cells"))
    }

    /// In a table of single numbers, a margin of numbers can be read in two ways.
    fn doubt(&self, headings: &Headings, is_sure: bool) -> Option<String> {
        let first_row: Vec<_> = self.rows[0].iter().collect();
        let first_column: Vec<_> = self.rows.iter().map(|row| &row[0]).collect();
        let has_number = |labels: &Row| labels.iter().any(|label| cell::is_amount(label.as_str()));
        let texts = |labels: &Row| labels.iter().map(|label| label.as_str().to_owned()).collect::<Vec<_>>();
        let is_tall = first_column.len() > 2;
        let is_wide = first_row.len() > 2;
        let (doubt, other) = match (&headings.rows, &headings.columns) {
            (Some(_), None) if is_tall && could_be_numbered(&first_row) => (Doubt::RowAsPayoffs, Labels::Both),
            (None, Some(_)) if is_wide && could_be_numbered(&first_column) => (Doubt::ColumnAsPayoffs, Labels::Both),
            (None, None) if is_tall && is_wide && self.has_numbered_margins() => (Doubt::RowAsPayoffs, Labels::Both),
            (None, None)
                if is_tall && (counts_up(&first_row) || is_scale(&first_row, &Vec::from_iter(&self.rows[1]))) =>
            {
                (Doubt::RowAsPayoffs, Labels::Columns)
            }
            (None, None) if self.rows.len() > 1 && self.is_only_rule_below_first_row() => {
                (Doubt::RowAsPayoffs, Labels::Columns)
            }
            _ if is_sure => return None,
            (Some(rows), Some(columns)) if texts(rows) == texts(columns) => return None,
            (Some(rows), Some(_)) if has_number(rows) => {
                (Doubt::ColumnAsLabels, if headings.corner.is_some() { Labels::Columns } else { Labels::None })
            }
            (Some(rows), None) if has_number(rows) => (Doubt::ColumnAsLabels, Labels::None),
            (Some(_), Some(columns)) if has_number(columns) && headings.corner.is_some() => {
                (Doubt::RowAsLabels, Labels::Rows)
            }
            (None, Some(columns)) if has_number(columns) => (Doubt::RowAsLabels, Labels::None),
            _ => return None,
        };
        let sentence = match doubt {
            Doubt::RowAsPayoffs => "The numbers in the first row were read as payoffs. If they are labels",
            Doubt::ColumnAsPayoffs => "The numbers in the first column were read as payoffs. If they are labels",
            Doubt::RowAsLabels => "The numbers in the first row were read as labels. If they are payoffs",
            Doubt::ColumnAsLabels => "The numbers in the first column were read as labels. If they are payoffs",
        };
        let taken = Labels::on(headings.rows.is_some(), headings.columns.is_some()).name();
        Some(format!(
            "{sentence}, use --labels {}; --labels {taken} confirms this reading. The key `labels` does the same.",
            other.name()
        ))
    }

    /// Whether the first row and column, after the corner, count up, or are both scales, or rise alike.
    fn has_numbered_margins(&self) -> bool {
        let row = |at: usize| Vec::from_iter(&self.rows[at][1..]);
        let column = |at: usize| Vec::from_iter(self.rows[1..].iter().map(|row| &row[at]));
        let is_numbered = |first: &[&Text], second: &[&Text]| counts_up(first) || is_scale(first, second);
        let mirrors = |at: usize| row(at).iter().map(|it| it.as_str()).eq(column(at).iter().map(|it| it.as_str()));
        // The margins of a symmetric matrix are alike too.
        let rise_alike = mirrors(0) && steps(&row(0)).is_some() && !(1..self.rows.len()).all(mirrors);
        is_numbered(&row(0), &row(1)) && is_numbered(&column(0), &column(1)) || rise_alike
    }

    fn is_only_rule_below_first_row(&self) -> bool {
        self.rules.len() == 1 && self.has_rule_between(&self.rows[0], &self.rows[1])
    }
}

enum Doubt {
    RowAsPayoffs,
    ColumnAsPayoffs,
    RowAsLabels,
    ColumnAsLabels,
}

fn could_be_numbered(cells: &[&Text]) -> bool {
    cells.iter().all(|cell| cell::is_amount(cell.as_str())) && cells.iter().map(|cell| cell.as_str()).all_unique()
}

/// Whether there are several cells, and they count from 0 or from 1.
pub fn counts_up(cells: &[&Text]) -> bool {
    let counts_from = |start: usize| cells.iter().enumerate().all(|(k, cell)| cell.as_str() == (start + k).to_string());
    cells.len() > 1 && (counts_from(0) || counts_from(1))
}

/// The differences between neighbours, if the cells are numbers that rise.
fn steps(cells: &[&Text]) -> Option<Vec<Rational>> {
    let numbers = cells.iter().map(|cell| num::parse_literal(cell.as_str()).ok()).collect::<Option<Vec<_>>>()?;
    numbers.iter().tuple_windows().map(|(a, b)| (a < b).then(|| b - a)).collect()
}

/// Whether a line rises evenly, as prices do, and the line beside it does not.
fn is_scale(line: &[&Text], next: &[&Text]) -> bool {
    let is_even = |cells| steps(cells).is_some_and(|steps| steps.iter().all_equal());
    // Any two numbers rise evenly, but few pairs are like `10 20`.
    let is_round = || line.iter().all(|cell| cell.as_str().len() > 1 && cell.as_str().ends_with('0'));
    let has_round_next = || next.iter().all(|cell| cell.as_str().ends_with('0'));
    is_even(line) && if line.len() > 2 { !is_even(next) } else { line.len() == 2 && is_round() && !has_round_next() }
}

/// How far into its line a cell starts.
fn column_of(cell: &Text) -> usize {
    let before = &cell.span().source.text[..cell.span().range.start];
    before.chars().rev().take_while(|&c| c != '\n').take(1000).count()
}

/// A cell without the apostrophe that keeps a spreadsheet from reading it as a formula.
pub fn undefused(cell: &Text) -> &str {
    let text = cell.as_str();
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

pub fn actions(cells: Option<Row>) -> Result<Option<Vec<Value>>> {
    let Some(cells) = cells else { return Ok(None) };
    let labels: Vec<_> = cells.iter().map(|cell| labels::from_label(undefused(cell))).collect();
    labels::check(&labels, &span_of(&cells)).map(|()| Some(labels))
}

/// The names in a corner such as `Alice\Bob`. In square brackets, as in `[1]\[2]`, a name may be any text.
pub fn player_names(corner: &str) -> Option<Vec<String>> {
    let bracketed = corner.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.split_once("]\\["));
    let is_name = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains('\\');
    let bare = || {
        let (rows, columns) = corner.split_once('\\')?;
        Some((rows.trim(), columns.trim())).filter(|(rows, columns)| is_name(rows) && is_name(columns))
    };
    let (rows, columns) = bracketed.or_else(bare)?;
    (rows != columns).then(|| vec![rows.to_owned(), columns.to_owned()])
}

/// The corner cell from which these names are read back.
pub fn corner_for(rows: &str, columns: &str) -> String {
    let bare = format!("{rows}\\{columns}");
    if player_names(&bare).is_some_and(|names| names == [rows, columns]) {
        bare
    } else {
        format!("[{rows}]\\[{columns}]")
    }
}

//! Finds the labels and the payoffs in rows of cells.

use super::cell::{self, Cells};
use super::margins::drop_totals;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text, Value};
use crate::input::labels;
use crate::input::matrix::{Matrix, Remarks};
use crate::num;

pub(super) type Row = Vec<Text>;

pub struct Grid {
    pub(super) rows: Vec<Row>,
    span: Span,
    /// Set if the cells came from a spreadsheet.
    pub delimiter: Option<u8>,
    /// A corner cell counts as one only if it has a slash, as `1\2` has.
    pub strict_corner: bool,
}

pub(super) fn is_blank(cell: &Text) -> bool {
    cell.as_str().is_empty()
}

pub(super) fn filled(row: &[Text]) -> usize {
    row.iter().filter(|cell| !is_blank(cell)).count()
}

fn span_of(row: &[Text]) -> Span {
    let first = row[0].span();
    let last = row[row.len() - 1].span();
    first.with_range(first.range.start..last.range.end)
}

pub(super) fn is_corner(cell: &Text) -> bool {
    cell.as_str().contains(['\\', '＼'])
        || cell.as_str().contains('/') && !cell.as_str().contains(|c: char| c.is_ascii_digit())
}

/// Tells payoffs from labels, by whether a cell holds as many payoffs as the table's last cell.
pub(super) struct Probe<'a> {
    scope: &'a Scope,
    pairs: bool,
}

impl Probe<'_> {
    pub fn is_payoff(&self, cell: &Text) -> bool {
        cell::payoffs(cell, false, self.scope).is_ok_and(|payoffs| !self.pairs || payoffs.len() > 1)
    }

    pub fn any_payoff(&self, cells: &[Text]) -> bool {
        cells.iter().any(|cell| self.is_payoff(cell))
    }
}

impl Grid {
    pub fn new(rows: Vec<Row>, span: &Span) -> Grid {
        Grid { rows, span: span.clone(), delimiter: None, strict_corner: false }
    }

    pub fn read(mut self, scope: &Scope) -> Result<Matrix> {
        let mut notes: Vec<String> = self.take_footnotes().into_iter().collect();
        self.rows.retain(|row| filled(row) > 0);
        for row in &mut self.rows {
            row.truncate(row.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1));
        }
        if self.delimiter.is_some() {
            notes.extend(self.sort_out_text_columns());
        }
        let Some(last) = self.rows.last().and_then(|row| row.last()) else {
            return Err(Error::input("there is no table of payoffs here").at(&self.span));
        };
        let pairs = cell::payoffs(last, false, scope).is_ok_and(|payoffs| payoffs.len() > 1)
            && !(self.may_have_decimal_commas() && cell::could_be_decimal(last.as_str()));
        let probe = Probe { scope, pairs };
        let title = self.take_title(&probe);
        self.drop_margins(&probe);
        let header = self.has_header(&probe)?.then(|| self.rows.remove(0));
        self.check_rectangular()?;
        let labelled = self.has_row_labels(header.as_deref(), &probe);
        let row_labels: Option<Row> = labelled.then(|| self.rows.iter_mut().map(|row| row.remove(0)).collect());
        let (corner, column_labels) = self.split_header(header, labelled)?;
        let single = self.has_decimal_commas()?;
        self.refuse_grouping_points(single)?;
        notes.extend(single.then(|| "Commas were read as decimal commas.".to_owned()));
        let mut cells = Cells::default();
        for cell in self.rows.iter().flatten() {
            cells.push(cell::payoffs(cell, single, scope).map_err(|error| self.reworded(error, cell))?, cell.span())?;
        }
        if self.delimiter.is_none()
            && column_labels.is_none()
            && self.rows.len() > 1
            && self.rows[0].len() == 1
            && pairs
        {
            return Err(Error::input("this table is ambiguous: each line may be a row of numbers, or a single cell")
                .at(self.rows[0][0].span())
                .with_help("put spaces, not commas, between cells; or, for one column, put its label above it"));
        }
        let mut matrix = Matrix {
            shape: vec![self.rows.len(), self.rows[0].len()],
            layers: cells.layers,
            labels: vec![labels(row_labels)?, labels(column_labels)?],
            names: corner.and_then(|corner| player_names(corner.as_str())),
            span: self.span,
            title,
            remarks: Remarks { notes, warnings: Vec::new() },
        };
        drop_totals(&mut matrix);
        Ok(matrix)
    }

    /// A spreadsheet has no names to define, so advice about formulas would mislead.
    fn reworded(&self, error: Error, cell: &Text) -> Error {
        if self.delimiter.is_none() || !cell.as_str().contains(|c: char| c.is_alphabetic() || c == '#') {
            return error;
        }
        Error::input(format!("expected payoffs, found `{}`", cell.as_str()))
            .at(cell.span())
            .with_help("below one row of labels, each cell holds numbers such as `2, 1`, `-1/2` or `2.5`")
    }

    fn has_header(&self, probe: &Probe) -> Result<bool> {
        let [first, second, ..] = &self.rows[..] else { return Ok(false) };
        let corner = &first[0];
        if is_blank(corner) || is_corner(corner) && !probe.is_payoff(corner) || !probe.any_payoff(first) {
            return Ok(true);
        }
        let is_word = |cell: &Text| cell.as_str().starts_with(char::is_alphabetic) && !probe.is_payoff(cell);
        if probe.pairs {
            return Ok(false);
        }
        // With single numbers, only the layout shows that a row of numbers holds labels.
        let (rest, body) = (&first[1..], &self.rows[1..]);
        if first.len() + 1 == second.len() {
            let indented = column_of(corner) > column_of(&second[0]);
            return Ok(!is_word(corner) && is_word(&second[0])
                || indented && body.iter().all(|row| column_of(corner) > column_of(&row[0]) + row[0].as_str().len()));
        }
        let counts_from = |start: usize| {
            rest.len() > 1 && rest.iter().enumerate().all(|(k, cell)| cell.as_str() == (start + k).to_string())
        };
        if is_word(corner)
            && is_word(&second[0])
            && corner.as_str().len() > 1
            && body.len() == rest.len()
            && (counts_from(0) || counts_from(1))
        {
            return Err(Error::input("this row is ambiguous: it may hold payoffs or the labels of the columns")
                .at(&span_of(first))
                .with_help("for labels, leave its first cell empty; for payoffs, add a row of labels above it"));
        }
        Ok(is_word(corner) && body.iter().all(|row| probe.is_payoff(&row[0]))
            || rest.iter().all(is_word) && !rest.is_empty())
    }

    fn check_rectangular(&self) -> Result<()> {
        let width = self.rows[0].len();
        let Some(row) = self.rows.iter().find(|row| row.len() != width) else { return Ok(()) };
        let first = self.rows[0][0].span().line();
        Err(Error::input(format!(
            "the table is ragged: the number of cells is {} here, but {width} on line {first}",
            row.len()
        ))
        .at(&span_of(row)))
    }

    fn has_row_labels(&self, header: Option<&[Text]>, probe: &Probe) -> bool {
        let width = self.rows[0].len();
        let mut labels = self.rows.iter().map(|row| !probe.is_payoff(&row[0]));
        width > 1
            && match header {
                Some(header) if header.len() < width || is_blank(&header[0]) || is_corner(&header[0]) => true,
                // A word above numbers heads the row labels if the other headings are numbers too.
                Some(header) => labels.any(|is_label| is_label) || header[1..].iter().all(|cell| probe.is_payoff(cell)),
                None => labels.all(|is_label| is_label),
            }
    }

    /// The corner cell and the labels of the columns.
    fn split_header(&mut self, header: Option<Row>, labelled: bool) -> Result<(Option<Text>, Option<Row>)> {
        let Some(mut header) = header else { return Ok((None, None)) };
        let span = span_of(&header);
        let width = self.rows[0].len();
        let has_corner = is_blank(&header[0])
            || is_corner(&header[0]) && header.len() != width
            || header.len() == width + 1 && !self.strict_corner;
        let corner = (labelled && has_corner).then(|| header.remove(0));
        // A spreadsheet may give each payoff its own column, under a merged heading.
        if header.len() + 1 == width
            && width > 2
            && header.iter().enumerate().all(|(k, cell)| is_blank(cell) == (k % 2 == 1))
        {
            let join =
                |pair: &[Text]| Text::rewritten(format!("{}; {}", pair[0].as_str(), pair[1].as_str()), span_of(pair));
            if width % 2 == 0 {
                self.rows.iter_mut().for_each(|row| *row = row.chunks(2).map(join).collect());
                header.retain(|cell| !is_blank(cell));
            }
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

    /// Where a comma is the decimal mark, `1.500` is likely to be 1500, unless a number such as `2.5` shows otherwise.
    fn refuse_grouping_points(&self, decimal_commas: bool) -> Result<()> {
        if self.delimiter != Some(b';') && !decimal_commas {
            return Ok(());
        }
        let numbers = |cell: &Text| -> Vec<String> {
            let numbers = cell.as_str().split(|c: char| !c.is_ascii_digit() && c != '.');
            numbers.filter(|number| number.contains('.')).map(str::to_owned).collect()
        };
        let is_grouped = |number: &str| {
            let mut groups = number.split('.');
            groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
                && groups.all(|group| group.len() == 3)
        };
        let pointed =
            || self.rows.iter().flatten().flat_map(|cell| numbers(cell).into_iter().map(move |it| (it, cell)));
        let Some((number, cell)) = pointed().next().filter(|_| pointed().all(|(number, _)| is_grouped(&number))) else {
            return Ok(());
        };
        Err(Error::input(format!("`{number}` is ambiguous: the point may mark thousands or decimals"))
            .at(cell.span())
            .with_help(format!("write `{}` or `{number}0`", number.replace('.', ""))))
    }

    /// Between tabs, `2,1` is a pair unless other cells hold a lone number.
    fn may_have_decimal_commas(&self) -> bool {
        let is_lone_number = |cell: &Text| num::parse_literal(cell.as_str()).is_ok();
        self.delimiter == Some(b';')
            || self.delimiter == Some(b'\t') && self.rows.iter().skip(1).any(|row| row[1..].iter().any(is_lone_number))
    }

    /// Whether each cell is one number, some of them with a decimal comma.
    fn has_decimal_commas(&self) -> Result<bool> {
        let cells = || self.rows.iter().flatten();
        let has_comma = |cell: &&Text| cell.as_str().contains([',', ';', '，']);
        let Some(first) = cells().find(has_comma).filter(|_| self.may_have_decimal_commas()) else { return Ok(false) };
        if !cells().filter(has_comma).all(|cell| cell::could_be_decimal(cell.as_str())) {
            return Ok(false);
        }
        if !cells().all(|cell| has_comma(&cell)) {
            return Ok(true);
        }
        let text = first.as_str();
        Err(Error::input(format!("`{text}` is ambiguous: it may be a pair of payoffs or a decimal"))
            .at(first.span())
            .with_help(format!(
                "write a pair as `{}`, or a decimal as `{}`",
                text.replace(',', ", "),
                text.replace(',', ".")
            )))
    }
}

/// How far into its line a cell starts.
fn column_of(cell: &Text) -> usize {
    let before = &cell.span().source.text[..cell.span().range.start];
    before.len() - before.rfind('\n').map_or(0, |newline| newline + 1)
}

fn labels(cells: Option<Row>) -> Result<Option<Vec<Value>>> {
    let Some(cells) = cells else { return Ok(None) };
    // An apostrophe keeps a spreadsheet from reading a label as a formula.
    let label = |cell: &Text| {
        let text = cell.as_str();
        labels::from_label(
            text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text),
        )
    };
    let labels: Vec<_> = cells.iter().map(label).collect();
    labels::check(&labels, &span_of(&cells)).map(|()| Some(labels))
}

/// The names in a corner such as `Alice\Bob`.
fn player_names(corner: &str) -> Option<Vec<String>> {
    let names: Vec<_> = corner.split('\\').map(str::trim).collect();
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic);
    (names.len() == 2 && names.iter().all(is_name) && names[0] != names[1])
        .then(|| names.into_iter().map(str::to_owned).collect())
}

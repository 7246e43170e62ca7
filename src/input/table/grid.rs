//! Finds the labels and the payoffs in rows of cells.

use super::Reading;
use super::cell::{self, Cells};
use super::headings::{self, Headings};
use super::margins::drop_totals;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Text};
use crate::input::matrix::{Entry, Matrix, Remarks};

pub type Row = Vec<Text>;

#[derive(Clone)]
pub struct Grid {
    pub rows: Vec<Row>,
    pub span: Span,
    /// Where each horizontal rule stands in the source.
    pub rules: Vec<usize>,
    /// Whether a vertical rule sets the first column apart.
    pub ruled_column: bool,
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

pub(super) fn span_of(row: &[Text]) -> Span {
    let first = row[0].span();
    let last = row[row.len() - 1].span();
    first.with_range(first.range.start..last.range.end.max(first.range.start))
}

pub(super) fn is_corner(cell: &Text) -> bool {
    cell.as_str().contains(['\\', '＼'])
        || cell.as_str().contains('/') && !cell.as_str().contains(|c: char| c.is_ascii_digit())
}

/// Tells payoffs from labels, by whether a cell holds as many payoffs as the table's last cell.
pub(super) struct Probe<'a> {
    scope: &'a Scope,
    pub pairs: bool,
    /// Whether the payoffs have a currency or percent sign. If not, `$5` is a label.
    has_units: bool,
}

impl Probe<'_> {
    pub fn is_payoff(&self, cell: &Text) -> bool {
        (self.has_units || self.pairs || !cell::has_unit(cell.as_str()))
            && cell::payoffs(cell, false, self.scope).is_ok_and(|payoffs| !self.pairs || payoffs.len() > 1)
    }

    /// Whether a cell is like `Up` or `6 months`, and not like a mistyped number.
    pub fn is_word(&self, cell: &Text) -> bool {
        cell.as_str().split(' ').any(|word| word.starts_with(char::is_alphabetic)) && !self.is_payoff(cell)
    }

    pub fn any_payoff(&self, cells: &[Text]) -> bool {
        cells.iter().any(|cell| self.is_payoff(cell))
    }
}

const TWO_HALVES: &str = "The two blocks of numbers were read as one matrix; removing the empty line confirms that. \
    If they are the two players' matrices, put the lines `A =` and `B =` above them, in the key `matrix`.";

const SIZE_FIRST: &str = "The first row was read as payoffs. If it gives the size of two matrices below it, \
    as lrsnash's files do, read the file with --from lrs.";

impl Grid {
    pub fn new(rows: Vec<Row>, span: &Span) -> Grid {
        Grid { rows, span: span.clone(), rules: Vec::new(), ruled_column: false, delimiter: None, strict_corner: false }
    }

    /// Drops the empty cells that end each row.
    pub fn trim_rows(&mut self) {
        for row in &mut self.rows {
            row.truncate(row.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1));
        }
    }

    /// Reads one table, whose rows and columns are two players' actions.
    pub(super) fn read_table(mut self, reading: Reading) -> Result<Matrix> {
        let scope = reading.scope;
        self.trim_rows();
        let mut notes: Vec<String> = self.take_footnotes().into_iter().collect();
        let halves = self.equal_halves();
        self.rows.retain(|row| !row.is_empty());
        if self.delimiter.is_some() {
            notes.extend(self.sort_out_text_columns());
        }
        let probe = self.probe(scope)?;
        let title = self.take_title(reading.labels, &probe);
        self.drop_margins(&probe);
        let Headings { corner, rows, columns, warning } = self.take_headings(reading.labels, &probe)?;
        let single = self.has_decimal_commas()?;
        self.refuse_grouping_points(single)?;
        notes.extend(single.then(|| "Commas were read as decimal commas.".to_owned()));
        let mut cells = Cells::default();
        for cell in self.rows.iter().flatten() {
            cells.push(self.payoffs(cell, single, scope)?, cell.span())?;
        }
        let is_one_column = self.rows.len() > 1 && self.rows[0].len() == 1;
        if self.delimiter.is_none() && columns.is_none() && is_one_column && probe.pairs {
            return Err(Error::input("this table is ambiguous: each line may be a row of numbers, or a single cell")
                .at(self.rows[0][0].span())
                .with_help("put spaces, not commas, between cells; or, for one column, put its label above it"));
        }
        let mut warnings = Vec::from_iter(warning);
        warnings.extend(self.doubt_about_pairs().filter(|_| !single));
        if halves.is_some_and(|half| 2 * half == self.rows.len()) && !probe.pairs && rows.is_none() {
            warnings.push(TWO_HALVES.to_owned());
        }
        if let [size, body @ ..] = &self.rows[..]
            && body.len() >= 4
            && body.len().is_multiple_of(2)
            && size.iter().map(Text::as_str).eq([(body.len() / 2).to_string().as_str(), "2"])
        {
            warnings.push(SIZE_FIRST.to_owned());
        }
        let mut matrix = Matrix {
            shape: vec![self.rows.len(), self.rows[0].len()],
            layers: cells.layers,
            labels: vec![headings::actions(rows)?, headings::actions(columns)?],
            names: corner.and_then(|corner| headings::player_names(corner.as_str())),
            span: self.span,
            title,
            remarks: Remarks { notes, warnings },
        };
        drop_totals(&mut matrix);
        Ok(matrix)
    }

    /// The height of each half, if empty lines part the rows into two blocks of one size.
    fn equal_halves(&self) -> Option<usize> {
        let blocks: Vec<_> = self.rows.split(Vec::is_empty).map(<[Row]>::len).filter(|&height| height > 0).collect();
        matches!(blocks[..], [upper, lower] if upper == lower && upper > 1).then(|| blocks[0])
    }

    fn probe<'a>(&self, scope: &'a Scope) -> Result<Probe<'a>> {
        let Some(row @ [.., last]) = self.rows.last().map(Vec::as_slice) else {
            return Err(Error::input("there is no table of payoffs here").at(&self.span));
        };
        let pairs = cell::payoffs(last, false, scope).is_ok_and(|payoffs| payoffs.len() > 1)
            && !(self.may_have_decimal_commas() && cell::could_be_decimal(last.as_str()));
        // Only cells that cannot be labels tell, unless the table is too small to have labels.
        let margin = usize::from(self.rows.len() > 2 || row.len() > 2);
        let inner = self.rows[margin..].iter().rev().take(2).flat_map(|row| row.iter().skip(margin));
        let has_units = inner.chain([last]).any(|cell| cell::has_unit(cell.as_str()));
        Ok(Probe { scope, pairs, has_units })
    }

    pub fn payoffs(&self, cell: &Text, single: bool, scope: &Scope) -> Result<Vec<Entry>> {
        cell::payoffs(cell, single, scope).map_err(|error| {
            // A spreadsheet has no names to define, so advice about formulas would mislead.
            if self.delimiter.is_none() || !cell.as_str().contains(|c: char| c.is_alphabetic() || c == '#') {
                return error;
            }
            Error::input(format!("expected payoffs, found `{}`", cell.as_str()))
                .at(cell.span())
                .with_help("below one row of labels, each cell holds numbers such as `2, 1`, `-1/2` or `2.5`")
        })
    }

    /// Cells such as `1,500` and `0,05` are read as pairs, but may well be single numbers.
    fn doubt_about_pairs(&self) -> Option<String> {
        let cells = || self.rows.iter().flatten().map(Text::as_str);
        let second = |cell: &'_ str| cell.split_once(',').map_or(0, |(_, second)| second.len());
        let is_padded = |cell: &&str| second(cell) > 1 && cell.contains(",0") && !cell.contains('.');
        if !cells().all(cell::could_be_decimal) {
            return None;
        }
        let grouped = cells().next().filter(|_| cells().all(|cell| second(cell) == 3));
        let cell = cells().find(is_padded).or(grouped)?;
        Some(format!(
            "Cells such as `{cell}` were read as pairs of payoffs. If each is one number, write it without a comma; \
             a space after the comma confirms a pair."
        ))
    }

    pub fn check_rectangular(&self) -> Result<()> {
        let width = self.rows[0].len();
        let Some(row) = self.rows.iter().find(|row| row.len() != width) else { return Ok(()) };
        let first = self.rows[0][0].span().line();
        Err(Error::input(format!(
            "the table is ragged: the number of cells is {} here, but {width} on line {first}",
            row.len()
        ))
        .at(&span_of(row)))
    }

    /// Where a comma is the decimal mark, `1.500` is likely to be 1500, unless a number such as `2.5` shows otherwise.
    pub fn refuse_grouping_points(&self, decimal_commas: bool) -> Result<()> {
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

    /// Between tabs, `2,1` is a pair unless other cells hold a lone number. `2,50 €` may be a decimal anywhere.
    fn may_have_decimal_commas(&self) -> bool {
        let is_lone_number = |cell: &Text| cell::is_amount(cell.as_str());
        self.delimiter == Some(b';')
            || self.rows.last().and_then(|row| row.last()).is_some_and(|last| cell::is_decimal_price(last.as_str()))
            || self.delimiter == Some(b'\t') && self.rows.iter().skip(1).any(|row| row[1..].iter().any(is_lone_number))
    }

    /// Whether each cell is one number, some of them with a decimal comma.
    pub fn has_decimal_commas(&self) -> Result<bool> {
        let cells = || self.rows.iter().flatten();
        let has_comma = |cell: &&Text| cell.as_str().contains([',', ';', '，']);
        let Some(first) = cells().find(has_comma).filter(|_| self.may_have_decimal_commas()) else { return Ok(false) };
        if !cells().filter(has_comma).all(|cell| cell::could_be_decimal(cell.as_str())) {
            return Ok(false);
        }
        if !cells().all(|cell| has_comma(&cell)) || cells().all(|cell| cell::is_decimal_price(cell.as_str())) {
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

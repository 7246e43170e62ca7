//! A class's answers as a form or a spreadsheet exports them: a row for each student.

use itertools::Itertools;

use super::paper::{self, pick};
use super::submission::{Submission, stem};
use super::{Assignment, clipped};
use crate::diagnostic::{Error, Result, Span};

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    /// `student`, `id` or `email`.
    Identity(&'static str),
    /// The place of a problem, and a claim that it asks for.
    Answer(usize, &'static str),
}

/// Headings that forms use, and the key that each stands for. The key itself is preferred to any other.
const SYNONYMS: [(&str, &str); 10] = [
    ("student", "student"),
    ("id", "id"),
    ("email", "email"),
    ("name", "student"),
    ("student name", "student"),
    ("full name", "student"),
    ("student id", "id"),
    ("student number", "id"),
    ("id number", "id"),
    ("email address", "email"),
];

/// The most rows of titles above the headings.
const MAX_TITLE_ROWS: usize = 10;

impl Assignment {
    /// The column that `student`, `id`, `email` or `PROBLEM.CLAIM` names.
    pub(super) fn column_named(&self, name: &str) -> Option<Column> {
        if let Some(place) = pick(name, &SYNONYMS.map(|(heading, _)| heading)) {
            return Some(Column::Identity(SYNONYMS[place].1));
        }
        let (problem, claim) = name.rsplit_once('.')?;
        let problem = pick(problem.trim(), &Vec::from_iter(self.problems.iter().map(|problem| problem.name.as_str())))?;
        let asked: Vec<&str> = self.problems[problem].asks.iter().map(|ask| ask.claim.name).dedup().collect();
        Some(Column::Answer(problem, asked[pick(claim.trim(), &asked)?]))
    }

    /// `counter` is a column that numbers the rows, which some forms head `ID`.
    fn columns_of(&self, headings: &csv::StringRecord, counter: Option<usize>) -> Vec<Option<Column>> {
        let mapped: Vec<&str> = self.columns.iter().map(|(heading, _)| heading.as_str()).collect();
        let column =
            |heading: &str| pick(heading, &mapped).map(|place| self.columns[place].1).or(self.column_named(heading));
        let mut columns: Vec<Option<Column>> = headings.iter().map(column).collect();
        // A form may record an email address by itself, and ask for one too.
        for key in ["student", "id", "email"] {
            let places = Vec::from_iter(columns.iter().positions(|column| *column == Some(Column::Identity(key))));
            let rank = |&&place: &&usize| {
                let heading = &headings[place];
                (pick(heading, &mapped).is_none(), counter == Some(place), pick(heading, &[key]).is_none())
            };
            let best = places.iter().min_by_key(rank).copied();
            places.iter().filter(|&&place| Some(place) != best).for_each(|&place| columns[place] = None);
        }
        columns
    }
}

/// A submission for each row. Remarks about the whole file are added to `notes`.
pub fn read(file: &str, source: &Span, assignment: &Assignment, notes: &mut Vec<String>) -> Result<Vec<Submission>> {
    let fault = |message: &dyn std::fmt::Display| Error::input(message).at(&source.with_range(0..0));
    let reader = |delimiter: u8| {
        csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .delimiter(delimiter)
            .from_reader(source.text().as_bytes())
    };
    // The delimiter and the row that give the most known headings.
    let mut best = (0, b',', 0);
    for delimiter in *b",;\t" {
        for (row, record) in reader(delimiter).records().take(MAX_TITLE_ROWS + 1).map_while(Result::ok).enumerate() {
            let known = assignment.columns_of(&record, None).iter().flatten().count();
            best = if known > best.0 { (known, delimiter, row) } else { best };
        }
    }
    let (_, delimiter, titles) = best;
    let records: Result<Vec<_>, _> = reader(delimiter).records().skip(titles).collect();
    let mut records = records.map_err(|error| fault(&error))?;
    let headings = if records.is_empty() { csv::StringRecord::new() } else { records.remove(0) };
    let counts_rows = |&place: &usize| (1..).zip(&records).all(|(row, it)| it.get(place) == Some(&row.to_string()));
    let columns = assignment.columns_of(&headings, (0..headings.len()).find(counts_rows));
    if !columns.iter().any(|column| matches!(column, Some(Column::Answer(..)))) {
        let help = "head each answer's column PROBLEM.CLAIM, or map the headings in the assignment's [columns]";
        return Err(fault(&"no column holds an answer to this assignment").with_help(help));
    }
    let ignored = headings.iter().zip(&columns).filter(|(heading, column)| column.is_none() && !heading.is_empty());
    let ignored = ignored.map(|(heading, _)| format!("`{}`", clipped(heading, 60))).take(50).join(", ");
    notes.extend((!ignored.is_empty()).then(|| format!("{file}: these columns were ignored: {ignored}")));
    let asked = assignment
        .problems
        .iter()
        .enumerate()
        .flat_map(|(place, it)| it.asks.iter().map(move |ask| (place, ask.claim.name)));
    let absent = asked.dedup().filter(|&(place, claim)| !columns.contains(&Some(Column::Answer(place, claim))));
    let absent = absent.map(|(place, claim)| format!("{}.{claim}", assignment.problems[place].name)).join(", ");
    notes.extend((!absent.is_empty()).then(|| format!("{file}: there is no column for {absent}")));

    let mut submissions = Vec::new();
    for (row, record) in (titles + 2..).zip(&records) {
        if record.iter().all(str::is_empty) {
            continue;
        }
        let mut submission = Submission { file: format!("{file}, row {row}"), ..Submission::default() };
        for ((cell, column), heading) in
            record.iter().zip(&columns).zip(&headings).filter(|((cell, _), _)| !cell.is_empty())
        {
            let cell = Span::whole(format!("{}, {}", submission.file, clipped(heading, 60)), cell);
            match *column {
                Some(Column::Identity(key)) => _ = submission.identity.absorb(key, &Ok(paper::leaf(&cell))),
                Some(Column::Answer(problem, claim)) => {
                    submission.answers.push((problem, claim, read_cell(&cell, claim)))
                }
                None => {}
            }
        }
        if record.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            let help = "a cell that holds a comma needs quotes, so its answers may be in the wrong columns";
            submission.notes.push(format!("{}: there are more cells than headings; {help}", submission.file));
        }
        submission.stem = format!("{}-{}", stem(file), submission.identity.id.clone().unwrap_or(row.to_string()));
        submissions.push(submission);
    }
    Ok(submissions)
}

/// An answer, which may repeat its claim's name, or have the apostrophe that keeps it text in a spreadsheet.
fn read_cell(cell: &Span, claim: &str) -> Result<crate::input::toml::Item> {
    let is_guarded = cell.text().starts_with('\'') && cell.text().matches('\'').count() % 2 == 1;
    let cell = paper::part(cell, usize::from(is_guarded)..cell.range.len());
    let named = paper::split_once(&cell, &["=", ":"]).filter(|(key, _)| pick(key.text(), &[claim]).is_some());
    paper::read(&named.map_or(cell, |(_, answer)| answer))
}

//! Finite games with numeric payoffs.

pub mod analysis;
pub mod correspondence;
mod data;
mod leader;
mod mixed;
mod numbers;
mod pure;
mod sets;
mod table;
mod working;

use std::io::{self, Write};

pub use self::data::{KIND, players};
use self::numbers::Numbers;
use crate::document::{Csv, Document, Line, Render, code, math, prose, strong};
use crate::kind::Search;
use crate::strategic::finite::report::{LeftOut, Solution, Solved};

/// The most rows of one list in a document.
const SHOWN: usize = 200;

/// With more players than this, a column for each would fold the table, so a profile takes one column.
const MOST_COLUMNS: usize = 4;

impl Render for Solved {
    fn document(&self) -> Document {
        match self {
            Solved::Simultaneous(solution) => document(solution),
            Solved::Sequential(sequential) => leader::document(sequential),
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Solved::Simultaneous(solution) => data::solution_json(solution, out),
            Solved::Sequential(sequential) => leader::json(sequential, out),
        }
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        match self {
            Solved::Simultaneous(solution) => {
                data::solution_csv(solution, csv)?;
                csv_gap(solution.gap(), csv)
            }
            Solved::Sequential(sequential) => leader::csv(sequential, csv),
        }
    }

    fn is_complete(&self) -> bool {
        !matches!(self, Solved::Simultaneous(solution) if solution.gap().is_some())
    }
}

fn document(solution: &Solution) -> Document {
    let mut document = Document::default();
    let mut numbers = Numbers::default();
    let roster = &solution.roster;
    if let Some(steps) = &solution.working {
        working::add(&mut document, roster, steps);
    }
    if solution.search != Search::One {
        pure::add(&mut document, roster, &solution.pure);
    }
    match &solution.mixed {
        Some(found) if solution.search == Search::One => mixed::add_one(&mut document, roster, found, &mut numbers),
        Some(found) => mixed::add(&mut document, roster, found, solution.pure.groups.is_some(), &mut numbers),
        None => {}
    }
    if let Some(symmetric) = &solution.symmetric {
        mixed::add_symmetric(&mut document, roster, symmetric, solution.working.is_some(), &mut numbers);
    }
    if let Some(value) = &solution.value {
        document.heading("Value");
        let opening = format!("The payoffs have a constant sum, and the value of the game to {} is ", roster.names[0]);
        let optimal = "The optimal strategies are exactly those played in equilibria.";
        document.paragraph(prose![opening, numbers.show(value), ". ", optimal]);
    }
    numbers.add_notes(&mut document);
    if let Some(reason) = &solution.left_out {
        let which = if solution.symmetric.is_some() { "Other mixed" } else { "Mixed" };
        let mut line = Line::from(format!("{which} equilibria were left out, because {reason}."));
        if *reason == LeftOut::NotQuick {
            line.push(prose![" Ask for all with ", code("--mixed"), ", or for one with ", code("--one"), "."]);
        }
        document.paragraph(line);
    }
    if let Some(gap) = solution.gap() {
        document.paragraph(incomplete(gap));
    }
    document
}

fn incomplete(gap: &str) -> Line {
    prose![strong("Incomplete:"), format!(" {gap}. What is shown is right, but there may be more.")]
}

/// A last row, so that a table cut short is not taken for a whole one.
fn csv_gap(gap: Option<&str>, csv: &mut Csv) -> io::Result<()> {
    gap.map_or(Ok(()), |gap| csv.row([format!("Incomplete: {gap}")]))
}

/// Says how many items of a list are not shown.
fn add_overflow(document: &mut Document, total: usize) {
    if total > SHOWN {
        let opening = format!("{} more are not shown here; ", total - SHOWN);
        document.paragraph(prose![opening, code("--format json"), " lists them."]);
    }
}

/// `2, 1`
fn payoffs(values: impl IntoIterator<Item = impl ToString>) -> Line {
    Line::join(values.into_iter().map(math), ", ")
}

/// "1 profile", "2 profiles"
fn counted(count: impl ToString, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

//! Matrices as a program's session shows them: after prompts, under names such as `A =`, and one after another.

use std::ops::Range;

use super::{Reading, literal, read_one, skipped_from, stack, words};
use crate::diagnostic::{Error, Result};
use crate::formula::{Text, plain};
use crate::input::matrix::{Entry, Matrix};
use crate::input::split;
use crate::num;

/// A table's text, and the line that names it.
struct Section {
    heading: Option<Text>,
    body: Text,
}

/// Blanks out prompts, code fences, and the line on which a program states a matrix's size and type.
pub fn without_prompts(text: &Text) -> Text {
    let content = text.as_str();
    let mut decoration = Vec::new();
    let mut commands = Vec::new();
    let mut has_output = false;
    for range in split::ranges_of_lines(content) {
        let line = content[range.clone()].trim_start();
        let start = range.end - line.len();
        if line.starts_with("```") || states_a_type(line) {
            decoration.push(range);
        } else if let Some(length) = prompt(line).or_else(|| continuation(line).filter(|_| !commands.is_empty())) {
            decoration.push(start..start + length);
            commands.extend((!line.starts_with("Out")).then_some(range));
            has_output |= line.starts_with("Out");
        } else {
            // An indented line may only continue a command.
            has_output |= !line.is_empty() && (start == range.start || !line.contains([']', '}']));
        }
    }
    if has_output {
        decoration.extend(commands);
    }
    // The tall brackets that some programs draw around a matrix.
    decoration.extend(content.match_indices(|c| ('⎛'..='⎦').contains(&c)).map(|(at, piece)| at..at + piece.len()));
    split::blanked(text, decoration)
}

/// The length of the prompt that opens a line.
fn prompt(line: &str) -> Option<usize> {
    let numbered = || line.find("]:").filter(|_| line.starts_with("In [") || line.starts_with("Out["));
    let fixed = [">>> ", ">> ", "julia> ", "sage: "].into_iter().find(|prompt| line.starts_with(prompt));
    fixed.map(str::len).or_else(|| Some(numbered()? + 2))
}

/// The length of the mark before a further line of a Python command.
fn continuation(line: &str) -> Option<usize> {
    ["...: ", "... "].into_iter().find(|mark| line.starts_with(mark)).map(str::len)
}

/// Whether a line is like `2×2 Matrix{Int64}:` or `3x3 double`.
fn states_a_type(line: &str) -> bool {
    let Some((size, kind)) = line.split_once(' ') else { return false };
    let is_size = size.contains(['×', 'x']) && size.split(['×', 'x']).all(|count| count.parse::<usize>().is_ok());
    is_size
        && ["matrix", "array", "double", "single", "int", "table", "cell"].contains(&words::first_word(kind).as_str())
}

/// The length of the heading that opens a line: a name with `=` before a matrix, or words that end in a colon.
fn heading(line: &str) -> Option<usize> {
    let words = line.trim();
    if !words.starts_with(char::is_alphabetic) {
        return None;
    }
    if words.ends_with([':', '：']) && !words.contains("  ") && !words.contains(['\t', '|', '&']) {
        return Some(line.len());
    }
    let end = line.find('=').map(|at| at + 1).or_else(|| Some(line.find("<-")? + 2))?;
    let rest = line[end..].trim();
    let is_name = !line[..end].trim().contains("  ") && !line[..end].contains(['|', '&', '[']);
    (is_name && (rest.is_empty() || literal::opens(rest))).then_some(end)
}

fn sections(text: &Text) -> Vec<Section> {
    let content = text.as_str();
    let heading = |line: Range<usize>| Some(line.start..line.start + heading(&content[line])?);
    let headings: Vec<_> = split::ranges_of_lines(content).filter_map(heading).collect();
    let ends = headings.iter().map(|heading| heading.start).chain([content.len()]);
    let section = |(heading, end): (Option<&Range<usize>>, usize)| Section {
        heading: heading.map(|heading| split::trimmed(text, heading.clone())),
        body: text.slice(heading.map_or(0, |heading| heading.end)..end),
    };
    let sections = std::iter::once(None).chain(headings.iter().map(Some)).zip(ends).map(section);
    sections.filter(|section| !section.body.as_str().trim().is_empty()).collect()
}

impl Section {
    fn name(&self) -> &str {
        self.heading.as_ref().map_or("", Text::as_str)
    }

    fn is_assignment(&self) -> bool {
        self.name().ends_with(['=', '-'])
    }

    /// Whether no line could be a row of payoffs.
    fn is_prose(&self) -> bool {
        let is_words = |line: &str| {
            let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
            line.starts_with(|c: char| c.is_alphabetic() || "#%".contains(c))
                && !line.contains("  ")
                && numbers.count() < 2
        };
        !self.is_assignment() && self.body.as_str().lines().map(str::trim).all(|line| line.is_empty() || is_words(line))
    }
}

pub(super) fn read(text: &Text, reading: Reading) -> Result<Matrix> {
    let sections = sections(text);
    if sections.iter().all(|section| section.heading.is_none()) {
        return read_printed(text, reading);
    }
    read_sections(&sections, text, reading).or_else(|error| {
        // A colon may end a line of a table's title or notes.
        if sections.iter().any(Section::is_assignment) { Err(error) } else { read_printed(text, reading) }
    })
}

fn read_sections(sections: &[Section], whole: &Text, reading: Reading) -> Result<Matrix> {
    let start = sections.iter().position(|section| !section.is_prose()).unwrap_or(0);
    let end = sections.iter().rposition(|section| !section.is_prose()).map_or(sections.len(), |last| last + 1);
    let tables = &sections[start..end];
    let matrices = tables.iter().map(|section| read_printed(&section.body, reading)).collect::<Result<_>>()?;
    let names: Vec<_> = tables.iter().map(|section| section.name().to_owned()).collect();
    let mut matrix = stack::combine(matrices, &names, whole.span())?;
    let title = match (&sections[..start], tables) {
        ([first, ..], _) => first.heading.as_ref().unwrap_or(&first.body).as_str().trim().lines().next(),
        (_, [only]) if !only.is_assignment() => only.heading.as_ref().map(Text::as_str),
        _ => None,
    };
    matrix.title = title.map(|title| title.trim_start_matches(['#', '%', ' ']).to_owned()).or(matrix.title);
    matrix.remarks.notes.extend(sections.get(end).and_then(|below| below.heading.as_ref()).map(skipped_from));
    Ok(matrix)
}

/// Reads one table, which MATLAB may print under a common factor such as `1.0e+03 *`.
fn read_printed(text: &Text, reading: Reading) -> Result<Matrix> {
    let content = text.as_str();
    let is_wrapped = |line: &Range<usize>| {
        let line = content[line.clone()].trim();
        line.starts_with("Columns ") && line.contains(" through ")
    };
    if let Some(line) = split::ranges_of_lines(content).find(is_wrapped) {
        return Err(Error::input("this matrix was printed a few columns at a time")
            .at(&text.span_of(line))
            .with_help("print it whole, as MATLAB's mat2str does"));
    }
    let first = split::ranges_of_lines(content).find(|line| !content[line.clone()].trim().is_empty()).unwrap_or(0..0);
    let ascii: String = content[first.clone()].trim().chars().map(plain).collect();
    let factor = ascii.strip_suffix(" *").and_then(|factor| num::parse_literal(factor.trim()).ok());
    let Some(factor) = factor else { return read_one(text, reading) };
    let mut matrix = read_one(&text.slice(first.end..content.len()), reading)?;
    for entry in matrix.layers.iter_mut().flatten() {
        let refuse = |text: &Text| Error::input("under a common factor, a payoff must be a number").at(text.span());
        *entry = Entry::from(entry.number().map_err(refuse)? * &factor);
    }
    matrix.remarks.notes.push(format!("Every number was multiplied by the factor above the table, {factor}."));
    Ok(matrix)
}

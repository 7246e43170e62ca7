//! Matrices in brackets, as Python, numpy, MATLAB, Julia and Mathematica write them.

use super::{Reading, aligned, lines, skipped_from, stack};
use crate::diagnostic::{Error, Result};
use crate::formula::{Text, plain};
use crate::input::matrix::Matrix;
use crate::input::split;
use crate::input::toml::{Data, Item};
use crate::num;

/// The functions that make a matrix of a list, and those that make one number.
const MATRIX_MAKERS: [&str; 5] = ["array", "asarray", "matrix", "mat", "tensor"];
const NUMBER_MAKERS: [&str; 6] = ["fraction", "rational", "int32", "int64", "float32", "float64"];

const PAIRS_INNERMOST: &str = "Each innermost list was read as one cell's pair of payoffs; round brackets confirm that. \
    If this is a list of the two players' matrices, give them apart, after `A =` and `B =`.";

const MAX_DEPTH: usize = 24;

/// Whether text starts as such a matrix does.
pub fn opens(text: &str) -> bool {
    let is_nested = |rest: &str| rest.starts_with(['(', '[']) || is_made(rest);
    text.starts_with(['[', '{']) || text.strip_prefix('(').map(str::trim_start).is_some_and(is_nested) || is_made(text)
}

fn is_made(text: &str) -> bool {
    function(text).is_some_and(|(name, _)| MATRIX_MAKERS.contains(&&*name))
}

/// The two players' matrices in `(A, B)`, or in `[array(A), array(B)]`.
fn pair_of_matrices(text: &Text, reading: Reading) -> Option<Result<Matrix>> {
    let parts = entries(&inside(text)?);
    let is_tuple = text.as_str().starts_with('(');
    let is_matrix = |part: &Text| is_made(part.as_str()) || is_tuple && part.as_str().starts_with('[');
    let own = |part: &Text| {
        let matrix =
            Matrix::own(&item(part, 1).ok().filter(|_| is_matrix(part))?, reading.labels, reading.scope).ok()?;
        // Rows of pairs have round brackets inside.
        let has_pairs = part.as_str().split_once('[')?.1.trim_start().starts_with('(');
        (matrix.shape.len() == 2 && matrix.layers.len() == 1 && !has_pairs).then_some(matrix)
    };
    let [first, second] = &parts[..] else { return None };
    let names = ["first =", "second ="].map(String::from);
    Some(stack::combine(vec![own(first)?, own(second)?], &names, text.span()))
}

/// The name, without its module, of the function whose call opens the text, and where its bracket opens.
fn function(text: &str) -> Option<(String, usize)> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '.')?;
    text[end..].starts_with('(').then(|| (text[..end].rsplit('.').next().unwrap_or("").to_lowercase(), end))
}

/// Where the first bracket to open in the text has closed.
fn end_of_group(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    text.char_indices().find_map(|(at, c)| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth <= 1 => return Some(at + 1),
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        None
    })
}

/// What stands inside, if one pair of brackets encloses the whole text.
fn inside(text: &Text) -> Option<Text> {
    let content = text.as_str();
    let is_enclosed = content.starts_with(['(', '[', '{']) && end_of_group(content) == Some(content.len());
    is_enclosed.then(|| split::trimmed(text, 1..content.len() - 1))
}

/// `None` if the text is not written in brackets.
pub(super) fn read(text: &Text, reading: Reading) -> Option<Result<Matrix>> {
    let finish = |item: Result<Item>| match item? {
        item @ Item { data: Data::Array(_), .. } => Matrix::own(&item, reading.labels, reading.scope),
        other => Err(Error::input("expected one list of rows, such as [[4, 1], [2, 3]]").at(&other.span)),
    };
    if let Some(rows) = bare_rows(text) {
        return Some(finish(array(&rows, text, 1)));
    }
    let content = text.as_str();
    let line = split::ranges_of_lines(content).find(|line| opens(content[line.clone()].trim_start()))?;
    let end = line.start + end_of_group(&content[line.start..])?;
    let matrix = split::trimmed(text, line.start..end);
    let below = content[end..].trim_start_matches([';', ' ']);
    let is_prose =
        |line: &str| line.starts_with(|c: char| c.is_alphabetic() || "#%".contains(c)) && !line.contains("  ");
    let is_around = |text: &str| text.lines().map(str::trim).all(|line| line.is_empty() || is_prose(line));
    let has_rows = matrix.as_str()[1..].contains(['[', '{', '(', ';', '\n']);
    let ends_its_line = below.is_empty() || below.starts_with(['\n', '#', '%']);
    if !(has_rows && ends_its_line && is_around(&content[..line.start]) && is_around(below)) {
        return None;
    }
    let below = split::trimmed(text, content.len() - below.len()..content.len());
    let is_all_lists = matrix.as_str().matches('[').count() >= 6 && !matrix.as_str().contains(';');
    Some(pair_of_matrices(&matrix, reading).unwrap_or_else(|| finish(item(&matrix, 0))).map(|mut matrix| {
        matrix.remarks.warnings.extend((is_all_lists && matrix.shape == [2, 2, 2]).then(|| PAIRS_INNERMOST.to_owned()));
        let title = content[..line.start].trim().lines().next();
        matrix.title = title.map(|title| title.trim_start_matches(['#', '%', ' ']).to_owned());
        matrix.remarks.notes.extend((!below.as_str().is_empty()).then(|| skipped_from(&below)));
        matrix
    }))
}

/// The lines, if each is one row in square brackets.
fn bare_rows(text: &Text) -> Option<Vec<Text>> {
    if !text.as_str().trim_start().starts_with('[') {
        return None;
    }
    let filled = lines(text).into_iter().filter(|line| !line.as_str().trim().is_empty());
    let rows: Vec<_> =
        filled.map(|line| split::trimmed(&line, 0..line.as_str().trim_end().trim_end_matches(',').len())).collect();
    let is_row = |row: &Text| row.as_str().starts_with('[') && inside(row).is_some() && !row.as_str().contains("[[");
    (rows.len() > 1 && rows.iter().all(is_row)).then_some(rows)
}

fn array(items: &[Text], whole: &Text, depth: usize) -> Result<Item> {
    let items = items.iter().map(|text| item(text, depth)).collect::<Result<_>>()?;
    Ok(Item { span: whole.span().clone(), data: Data::Array(items) })
}

fn item(text: &Text, depth: usize) -> Result<Item> {
    if depth > MAX_DEPTH {
        return Err(Error::limit(format!("these brackets nest past the limit of {MAX_DEPTH} levels")).at(text.span()));
    }
    let content = text.as_str();
    if let Some((name, open)) = function(content)
        && let Some(arguments) = inside(&text.slice(open..content.len()))
    {
        let arguments = split::at(&arguments, ',');
        // The other arguments give a type, as in `dtype=int64`.
        let is_data = |argument: &&Text| !argument.as_str().starts_with(char::is_alphabetic);
        match (&arguments.iter().filter(is_data).collect::<Vec<_>>()[..], name.as_str()) {
            ([list], name) if MATRIX_MAKERS.contains(&name) && opens(list.as_str()) => return item(list, depth),
            ([number], name) if NUMBER_MAKERS.contains(&name) => return payoff(number),
            ([top, bottom], "fraction" | "rational") => {
                return payoff(&Text::rewritten(
                    format!("({})/({})", top.as_str(), bottom.as_str()),
                    text.span().clone(),
                ));
            }
            _ => {}
        }
    }
    // Round brackets without a separator only group a formula.
    let is_list = |inner: &Text| {
        !content.starts_with('(') || split::outside_brackets(inner.as_str()).any(|(_, c)| c == ',' || c == ';')
    };
    let Some(inner) = inside(text).filter(is_list) else { return payoff(text) };
    let rows = if depth == 0 { rows(&inner) } else { vec![inner] };
    if let [only] = &rows[..] {
        return array(&entries(only), text, depth + 1);
    }
    let row = |row: &Text| match &entries(row)[..] {
        [list] if inside(list).is_some() => item(list, 1),
        entries => array(entries, row, 2),
    };
    Ok(Item { span: text.span().clone(), data: Data::Array(rows.iter().map(row).collect::<Result<_>>()?) })
}

/// Cuts at semicolons, and at line breaks that follow no comma.
fn rows(inner: &Text) -> Vec<Text> {
    let content = inner.as_str();
    let ends_a_row = |at: usize| !content[..at].trim_end_matches([' ', '\t']).ends_with([',', '\n']);
    let marks =
        split::outside_brackets(content).filter(|(range, c)| *c == ';' || *c == '\n' && ends_a_row(range.start));
    let mut rows = split::around(inner, marks.map(|(range, _)| range));
    rows.retain(|row| !row.as_str().is_empty());
    rows
}

/// Cuts at commas, or at spaces if there are none.
fn entries(row: &Text) -> Vec<Text> {
    let marks = split::outside_brackets(row.as_str()).filter(|&(_, c)| c == ',' || c == ';');
    let mut entries = split::around(row, marks.map(|(range, _)| range));
    match entries.len() {
        1 => aligned::spaced_cells(row),
        _ => {
            entries.pop_if(|last| last.as_str().is_empty());
            entries
        }
    }
}

fn payoff(text: &Text) -> Result<Item> {
    let span = text.span().clone();
    let content = text.as_str().trim_matches(['\'', '"']);
    if matches!(content, "..." | "…" | "⋮") {
        return Err(Error::input("this matrix was printed only in part")
            .at(&span)
            .with_help("in numpy, print `A.tolist()`, or save it as CSV"));
    }
    let ascii = content.chars().map(plain).collect::<String>().replace("//", "/");
    let data = match num::parse_literal(&ascii) {
        Ok(number) if ascii.contains(['.', '/']) => Data::Number(number),
        _ if content.len() == text.as_str().len() => Data::String(text.clone()),
        _ => Data::String(Text::rewritten(content.to_owned(), span.clone())),
    };
    Ok(Item { span, data })
}

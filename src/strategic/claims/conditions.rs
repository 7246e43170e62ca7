//! Conditions, and answers that are given by cases.

use itertools::Itertools;

use super::cast::bare;
use super::writing;
use crate::diagnostic::{Result, Span};
use crate::formula::Text;
use crate::input::toml::{Item, Table};
use crate::marking::paper;

const COMPARISONS: [char; 6] = ['=', '<', '>', '≤', '≥', '≠'];

pub fn when(table: &Table) -> Result<Option<Text>> {
    table.get("when").map(condition_text).transpose()
}

/// A condition, in which commas stand for `and`.
pub fn condition_text(item: &Item) -> Result<Text> {
    let source = paper::source(item);
    let inner = paper::enclosed(&source).filter(|(pair, _)| pair[0] == '{').map_or(source.clone(), |(_, inner)| inner);
    // The start of `{(x, y) : x < y}` says nothing.
    let is_tuple_of_names = |head: &Span| {
        let names = paper::enclosed(head).map_or(Vec::new(), |(_, names)| paper::split(&names, &[","]));
        let is_name = |name: &Span| {
            name.text().starts_with(char::is_alphabetic) && bare(name.text()).chars().all(char::is_alphanumeric)
        };
        names.len() > 1 && names.iter().all(is_name) && names.iter().map(Span::text).all_unique()
    };
    let built = paper::split_once(&inner, &[":", "|"]).filter(|(head, _)| is_tuple_of_names(head));
    let inner = built.map_or(inner, |(_, condition)| condition);
    let clauses = paper::split(&inner, &[","]);
    let compares = |clause: &Span| clause.text().contains(COMPARISONS);
    // With `or` among them, the commas could bind either way.
    let is_plain = paper::split_once(&inner, &["or"]).is_none() && clauses.iter().all(compares);
    let is_formula = clauses.len() == 1 && inner.range == source.range;
    if !is_plain || is_formula || inner.text().starts_with('[') {
        return item.as_formula();
    }
    Ok(Text::rewritten(clauses.iter().map(|clause| format!("({})", clause.text())).join(" and "), item.span.clone()))
}

/// Replaces each `otherwise` by the condition that none of the others holds.
pub fn resolve_otherwise(conditions: Vec<&mut Option<Text>>) {
    let is_rest = |text: &Text| matches!(text.as_str().trim().to_lowercase().as_str(), "otherwise" | "else");
    let (rest, given): (Vec<&mut Text>, Vec<&mut Text>) =
        conditions.into_iter().flatten().partition(|text| is_rest(text));
    let any = writing::any_of(given.iter().map(|text| format!("({})", text.as_str())));
    // Repeating the word must not multiply the text.
    for text in rest.into_iter().take(20) {
        *text = Text::rewritten(format!("not ({any})"), text.span().clone());
    }
}

/// The answers and their conditions, if the text is of the form `A if C, B otherwise` or `if C: A; else: B`.
pub fn by_cases(span: &Span) -> Option<Vec<(Span, Text)>> {
    let span = paper::enclosed(span).map_or(span.clone(), |(_, inner)| inner);
    // These words belong to formulas.
    let is_comprehension = paper::split_once(&span, &["for"]).is_some_and(|(_, rest)| {
        paper::split_once(&rest, &["in"]).is_some_and(|(name, _)| !name.text().contains(COMPARISONS))
    });
    if is_comprehension || paper::split_once(&span, &["then"]).is_some() {
        return None;
    }
    let mut cases = Vec::new();
    let mut start: Option<Span> = None;
    let lines = paper::split(&span, &[";", "\n"]);
    for line in lines.iter().filter(|line| !line.text().is_empty()) {
        if let Some(row) = table_row(line).filter(|(_, when)| lines.len() > 1 && !when.as_str().contains(':')) {
            cases.push(row);
            continue;
        }
        if let Some((head, answer)) = paper::split_once(line, &[":"]) {
            let (_, condition) = case(&head).filter(|(before, _)| before.text().is_empty())?;
            cases.push((answer, condition));
            continue;
        }
        for piece in paper::split(line, &[","]).into_iter().filter(|piece| !piece.text().is_empty()) {
            let first = start.take().unwrap_or_else(|| piece.clone());
            let (piece, rest) = match paper::split_once(&piece, &["else"]) {
                Some((piece, rest)) if !rest.text().is_empty() => (piece, Some(rest)),
                _ => (piece, None),
            };
            match case(&piece) {
                Some((answer, condition)) => cases.push((paper::through(&first, &answer), condition)),
                None if piece.text().is_empty() => {}
                None if rest.is_some() => return None,
                None => start = Some(first),
            }
            cases.extend(rest.map(|rest| (rest.clone(), otherwise(rest))));
        }
    }
    (start.is_none() && !cases.is_empty()).then_some(cases)
}

/// A condition and an answer in columns, as `table` and `solve` print them.
pub fn table_row(line: &Span) -> Option<(Span, Text)> {
    let (left, right) = paper::split_once(line, &["  "])?;
    let right = paper::split(&right, &["  ", ", that is", ":"]).remove(0);
    let (answer, condition) = if left.text().contains(COMPARISONS) { (right, left) } else { (left, right) };
    let compares =
        condition.text().trim_matches(COMPARISONS) == condition.text() && condition.text().contains(COMPARISONS);
    let has_word = paper::split_once(line, &["if", "when", "for", "otherwise"]).is_some();
    let is_row = compares && !has_word && !condition.text().ends_with(',');
    (is_row && !answer.text().ends_with(',')).then(|| (answer, Text::verbatim(condition)))
}

fn case(piece: &Span) -> Option<(Span, Text)> {
    let piece = paper::part(piece, 0..piece.text().trim_end_matches('.').len());
    if let Some((answer, rest)) = paper::split_once(&piece, &["otherwise", "else"]) {
        return rest.text().is_empty().then(|| (answer, otherwise(piece)));
    }
    let of_a_tuple = || paper::split_once(&piece, &["with"]).filter(|(answer, _)| paper::enclosed(answer).is_some());
    let (answer, condition) = paper::split_once(&piece, &["if", "when", "for"]).or_else(of_a_tuple)?;
    // Neither the key in `when = ...` nor the word in `Wait for 3 players` opens a condition.
    let is_condition = condition.text().find(COMPARISONS).is_some_and(|at| at > 0);
    Some((answer, condition_text(&paper::leaf(&condition)).ok().filter(|_| is_condition)?))
}

fn otherwise(place: Span) -> Text {
    Text::rewritten("otherwise".into(), place)
}

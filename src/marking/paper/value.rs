//! An answer as it is written on paper, read into the items that TOML would give.

use itertools::Itertools;

use super::scan::{enclosed, marks, part, quoted_length, split, split_once, surplus, trimmed};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Text, plain};
use crate::input::toml::{self, Data, Item, Table};
use crate::marking::{quoted, toml_key};
use crate::num;

const MAX_DEPTH: usize = 24;
/// Reading takes a pass for each level of brackets, so a longer answer must be TOML.
const MAX_BYTES: usize = 1 << 18;

/// Reads a whole answer.
pub fn read(span: &Span) -> Result<Item> {
    if span.range.len() > MAX_BYTES {
        return Err(Error::limit(format!("an answer of over {} KiB must be TOML", MAX_BYTES >> 10)).at(span));
    }
    let mut span = trimmed(span);
    let text = span.text();
    if text.ends_with(['.', ';', ',']) && !text.ends_with("..") {
        span = part(&span, 0..text.len() - 1);
    }
    let marks = marks(span.text());
    if span.text().is_empty() {
        return Err(Error::input("the answer is missing").at(&span));
    }
    // LaTeX's `\left\{` needs no partner, and nor does the bracket in a numbered list.
    let is_balanced = surplus(&marks) == 0 && marks.iter().all(|mark| mark.depth >= 0);
    if !is_balanced && (span.text().contains("\\right.") || span.text().starts_with("1) ")) {
        return Ok(leaf(&span));
    }
    if marks.iter().any(|mark| mark.depth < 0) {
        return Err(Error::input("a bracket is closed here that was never opened").at(&span));
    }
    if surplus(&marks) > 0 {
        return Err(Error::input("a bracket is opened here and never closed").at(&span));
    }
    value(&span, 0)
}

/// A string read as though its quotes were not there. Any other item stays as it is.
pub fn opened(item: &Item) -> Item {
    match item.data {
        Data::String(_) => read(&source(item)).unwrap_or_else(|_| item.clone()),
        _ => item.clone(),
    }
}

/// An item as it was typed, or for a string, what is inside its quotes.
pub fn source(item: &Item) -> Span {
    let Data::String(text) = &item.data else { return item.span.clone() };
    let span = text.span_of(0..text.as_str().len());
    if span.text() == text.as_str() { span } else { Span::whole(&span.source.name, text.as_str()) }
}

/// The last of the sides in working such as `6/3 = 2`, or the one before if the last only rounds it.
pub fn result(sides: &[Span]) -> Result<Item> {
    let rounds = |exact: &Span, decimal: &Span| {
        let places = decimal.text().split_once('.').map(|(_, places)| places.len()).filter(|&places| places < 20);
        let exact = num::parse_literal(exact.text()).ok();
        exact.zip(places).is_some_and(|(exact, places)| num::to_decimal(&exact, places) == decimal.text())
    };
    match sides {
        [.., exact, decimal] if rounds(exact, decimal) => read(exact),
        _ => read(&sides[sides.len() - 1]),
    }
}

/// A span as a string, whatever it holds.
pub fn leaf(span: &Span) -> Item {
    Item { span: span.clone(), data: Data::String(Text::verbatim(span.clone())) }
}

fn value(span: &Span, depth: usize) -> Result<Item> {
    if depth > MAX_DEPTH {
        return Err(Error::limit(format!("these brackets are nested past the limit of {MAX_DEPTH} levels")).at(span));
    }
    let text = span.text();
    if let Some(inner) = text.strip_prefix('$').and_then(|rest| rest.strip_suffix('$'))
        && !inner.contains('$')
    {
        return value(&part(span, 1..text.len() - 1), depth + 1);
    }
    let parts = sequence(span);
    if parts.len() > 1 {
        return collection(span, &parts, &[":"], depth);
    }
    let Some((brackets, inner)) = enclosed(span) else { return atom(span) };
    // A comprehension, or a game such as {0 | 1}, but not `(Call, Wait for 9 players)`.
    if split_once(&inner, &["for", "|"]).is_some() && split_once(&inner, &["players"]).is_none() {
        return Ok(leaf(span));
    }
    let parts = sequence(&inner);
    match brackets {
        ['(', ')'] if parts.len() == 1 => value(&inner, depth + 1),
        ['(', ')'] | ['[', ']'] => collection(span, &parts, &[":"], depth),
        ['{', '}'] => collection(span, &parts, &["=", ":"], depth),
        _ => Ok(leaf(span)),
    }
}

/// The items of a list. Semicolons part them before commas do, and commas before line breaks.
fn sequence(span: &Span) -> Vec<Span> {
    for separator in [";", ",", "\n"] {
        let mut parts = split(span, &[separator]);
        parts.retain(|part| !part.text().is_empty());
        if parts.len() > 1 || separator == "\n" {
            return parts.iter().flat_map(side_by_side).collect();
        }
    }
    unreachable!("the last separator always returns")
}

/// Parts `(T, L) and (B, R)` or `(T, L) (B, R)`, and leaves anything else whole.
fn side_by_side(span: &Span) -> Vec<Span> {
    let text = span.text();
    let mut groups = Vec::new();
    let mut start = None;
    let mut between = String::new();
    for mark in marks(text).into_iter().filter(|mark| mark.depth == 0) {
        match (mark.character, start.take()) {
            ('(' | '[' | '{', None) => start = Some(mark.at),
            (')' | ']' | '}', Some(start)) => groups.push(part(span, start..mark.end)),
            (other, _) => between.push(other),
        }
    }
    let is_tuple = |group: &Span| enclosed(group).is_some_and(|(_, inner)| split_once(&inner, &[","]).is_some());
    let is_joined = between.split_whitespace().all(|word| matches!(word, "and" | "&"));
    // `[a, b][i]` is a formula.
    let is_index = text.contains("][") || text.contains(")[");
    if is_joined && !is_index && !groups.is_empty() && groups.iter().all(is_tuple) {
        return groups;
    }
    vec![part(span, 0..text.trim_end_matches([',', ';']).len())]
}

/// A table if every part is a key, one of the `signs` and a value, and otherwise an array.
fn collection(span: &Span, parts: &[Span], signs: &[&str], depth: usize) -> Result<Item> {
    let pairs: Option<Vec<_>> = parts.iter().map(|part| pair(part, signs)).collect();
    let data = match pairs.filter(|pairs| !pairs.is_empty() && pairs.iter().map(|(key, _)| key.as_str()).all_unique()) {
        Some(pairs) => {
            let entries = pairs.into_iter().map(|(key, given)| Ok((key, value(&given, depth + 1)?)));
            Data::Table(Table::new(span.clone(), entries.collect::<Result<_>>()?))
        }
        None => Data::Array(parts.iter().map(|part| value(part, depth + 1)).collect::<Result<_>>()?),
    };
    Ok(Item { span: span.clone(), data })
}

/// `key = value`, where the key is a name or a label and no formula.
pub fn pair(span: &Span, signs: &[&str]) -> Option<(Text, Span)> {
    let (key, value) = split_once(span, signs)?;
    let is_quoted = quoted_length(key.text()) == Some(key.range.len());
    let is_plain = !key.text().is_empty() && !key.text().contains(['<', '>', '+', '=', '≤', '≥']);
    ((is_quoted || is_plain) && !value.text().is_empty()).then(|| (unquoted(&key), value))
}

/// The text of a span, without any quotes around the whole of it.
pub fn unquoted(span: &Span) -> Text {
    let text = span.text();
    if quoted_length(text) != Some(text.len()) {
        return Text::verbatim(span.clone());
    }
    if text.contains('\\') || text.starts_with("\"\"\"") || text.starts_with("'''") {
        let parsed = toml::parse(&Span::whole("", format!("text = {text}"))).ok();
        if let Some(decoded) = parsed.as_ref().and_then(|table| table.get("text")?.as_text().ok()) {
            return Text::rewritten(decoded.as_str().into(), span.clone());
        }
    }
    let width = |quote: Option<char>| quote.map_or(0, char::len_utf8);
    let inner = width(text.chars().next())..text.len() - width(text.chars().next_back());
    Text::verbatim(span.clone()).slice(inner)
}

fn atom(span: &Span) -> Result<Item> {
    if let Some(amount) = span.text().strip_prefix(['$', '€', '£'])
        && amount.parse::<f64>().is_ok()
    {
        return atom(&part(span, span.range.len() - amount.len()..span.range.len()));
    }
    let text: String = span.text().chars().map(plain).collect();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let data = match (is_number.then(|| num::parse_literal(&text).ok()).flatten(), text.as_str()) {
        (Some(number), _) => Data::Number(number),
        (_, "true" | "false") => Data::Bool(text == "true"),
        (_, "∅") => Data::Array(Vec::new()),
        _ if marks(span.text()).iter().any(|mark| mark.character == '"') => {
            return Err(Error::input("a quote is opened here and never closed").at(span));
        }
        _ => Data::String(unquoted(span)),
    };
    Ok(Item { span: span.clone(), data })
}

/// An item as a TOML value, which shows how it was read.
pub fn to_toml(item: &Item) -> String {
    match &item.data {
        Data::Number(_) | Data::Numbers(_) => item.span.text().into(),
        Data::Bool(truth) => truth.to_string(),
        Data::String(text) => quoted(text.as_str()),
        Data::Array(items) => format!("[{}]", items.iter().map(to_toml).join(", ")),
        Data::Table(table) => {
            let field = |(key, item): &(Text, Item)| format!("{} = {}", toml_key(key.as_str()), to_toml(item));
            format!("{{ {} }}", table.entries().iter().map(field).join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_as(text: &str) -> String {
        read(&Span::whole("sheet", text)).map_or_else(|error| error.message().into(), |item| to_toml(&item))
    }

    #[test]
    fn paper_lowers_to_toml() {
        for (paper, toml) in [
            ("(T, L) and (B, R).", r#"[["T", "L"], ["B", "R"]]"#),
            ("{(T', “L”)}", r#"[["T'", "L"]]"#),
            ("[1/4, 0.75,]", r#"["1/4", 0.75]"#),
            ("T: 1/3, B: 2/3; L", r#"[{ T = "1/3", B = "2/3" }, "L"]"#),
            ("{ when = x <= 1, equilibrium = (a, b) }", r#"{ when = "x <= 1", equilibrium = ["a", "b"] }"#),
            ("(a - c)(a + c)", r#""(a - c)(a + c)""#),
            ("{0, * | 1}", r#""{0, * | 1}""#),
            ("[[1, 2], [3", "a bracket is opened here and never closed"),
        ] {
            assert_eq!(read_as(paper), toml);
            assert!(toml.starts_with('a') || read_as(toml) == toml);
        }
    }
}

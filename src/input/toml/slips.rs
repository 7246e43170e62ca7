//! The common slips in TOML typed by hand, each with its fix.

use crate::diagnostic::{Error, Span};
use crate::formula::plain;

const CURLY: [char; 6] = ['“', '”', '‘', '’', '„', '＂'];

pub fn explain(error: &::toml::de::Error, source: &Span) -> Error {
    let text = source.source.text.as_str();
    let mut span = source.with_range(error.span().unwrap_or(0..0));
    // After `[0, 1)`, the parser notices nothing until the next line.
    let before = text[..span.range.start].trim_end();
    if before.ends_with(')') && before.rsplit('\n').next().is_some_and(|line| line.contains("= [")) {
        span = source.with_range(before.len() - 1..before.len());
    }
    let start = text[..span.range.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or("");
    let message = error.message();
    if message.contains("recurs") {
        return Error::limit("these arrays or tables are nested past the limit of 80 levels").at(&span);
    }
    let error = Error::input(format!("this is not valid TOML: {message}")).at(&span);
    let column = (span.range.start - start).min(line.len());
    match fix(message, line, column) {
        Some(fix) if fix.len() < 300 => error.with_help(fix),
        _ => error,
    }
}

fn fix(message: &str, line: &str, column: usize) -> Option<String> {
    if message.contains("duplicate") {
        return line.contains("[player]").then(|| "each player has a header with two brackets: [[player]]".to_owned());
    }
    if message.contains("escape") {
        return Some("put text that has backslashes, such as LaTeX, between ''' and '''".into());
    }
    if line.contains(CURLY) {
        let straight = line.trim().replace(['“', '”', '„', '＂'], "\"").replace(['‘', '’'], "'");
        return Some(format!("TOML needs straight quotes, not curly ones: {straight}"));
    }
    let (key, value) = line.split_once('=').unwrap_or(("", line));
    if column < key.len() {
        let needs_quotes =
            !key.contains(['"', '\'', '[']) && key.trim().contains(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        return needs_quotes.then(|| {
            format!("a key with more than ASCII letters, digits and `_` needs quotes: \"{}\" ={value}", key.trim())
        });
    }
    let value = value.split('#').next()?.trim();
    if key.is_empty() && !value.contains('[') && message.contains('=') {
        let Some((key, value)) = value.split_once(':') else {
            return Some("each line is `key = value`; text of several lines goes between ''' and '''".into());
        };
        return Some(format!("write `=`, not `:`: {key} ={value}"));
    }
    if matches!(value, "True" | "False" | "TRUE" | "FALSE") {
        return Some(format!("write it in lower case: {}", value.to_lowercase()));
    }
    if let Some(set) = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).filter(|set| !set.contains('='))
    {
        return Some(array_for_set(key.trim(), set));
    }
    if value.starts_with(['"', '\'']) {
        return message
            .contains("string")
            .then(|| "close the quote; text of several lines goes between ''' and '''".into());
    }
    if key.trim() == "interval" || !key.is_empty() && !value.is_empty() && !value.starts_with(['[', '{']) {
        return Some(format!("a fraction, a formula or a word needs quotes: {} = \"{value}\"", key.trim()));
    }
    let start = line[..column].rfind(['[', ',', '=', '{']).map_or(0, |separator| separator + 1);
    let item = line[start..].split([']', ',', '}', '#']).next()?.trim();
    match item {
        _ if item.starts_with('(') => Some("a TOML array has square brackets: [2, 1], not (2, 1)".into()),
        _ if item.is_empty() || item.contains(['"', '\'', '[', '=']) => None,
        _ if item.contains(' ') && item.split(' ').all(|word| word.parse::<i64>().is_ok()) => {
            Some("put commas between the items".into())
        }
        _ => Some(format!("a fraction, a formula or a word needs quotes: \"{item}\"")),
    }
}

/// The advice for a set in braces, such as `{0, 1, ..., 9}` or `{Up, Down}`.
fn array_for_set(key: &str, set: &str) -> String {
    let items: Vec<_> = set.split(',').map(str::trim).collect();
    let whole = |item: &str| item.parse::<i32>().ok().map(i64::from);
    if let [start @ .., "..." | "…" | "..", last] = &items[..]
        && let Some(first) = start.first()
    {
        let step = start.get(1).and_then(|second| Some(whole(second)? - whole(first)?)).filter(|&step| step != 1);
        let by = step.map_or(String::new(), |step| format!(" by {step}"));
        return format!("write a range in quotes, not a set in braces: {key} = \"{first}..{last}{by}\"");
    }
    let is_bare = |item: &str| item.starts_with(['"', '\'']) || item.parse::<f64>().is_ok_and(f64::is_finite);
    let quoted: Vec<_> =
        items.iter().map(|item| if is_bare(item) { item.to_string() } else { format!("\"{item}\"") }).collect();
    format!("a list has square brackets, not braces: {key} = [{}]", quoted.join(", "))
}

/// The text with full-width punctuation, Unicode minus signs and odd spaces made ASCII outside strings and comments,
/// if it has any. Padding keeps every word at its offset.
pub fn with_plain_punctuation(text: &str) -> Option<String> {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let ends_word = |c: char| c.is_whitespace() || "\"'#[]{},=".contains(plain(c));
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => string_length(rest),
            _ if ends_word(first) => first.len_utf8(),
            _ => rest.find(ends_word).unwrap_or(rest.len()),
        };
        let (word, after) = rest.split_at(length);
        if "#\"'".contains(plain(first)) || word.is_ascii() {
            result += word;
        } else {
            let ascii: String = word.chars().map(|c| if c.is_whitespace() { ' ' } else { plain(c) }).collect();
            result += &ascii;
            result.extend(std::iter::repeat_n(' ', word.len() - ascii.len()));
        }
        rest = after;
    }
    (result != text).then_some(result)
}

/// The length of the string that opens `text`, quotes included.
fn string_length(text: &str) -> usize {
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| text.starts_with(quotes)).unwrap_or(&text[..1]);
    let mut chars = text.char_indices().skip(quotes.len());
    while let Some((at, c)) = chars.next() {
        if text[at..].starts_with(quotes) {
            return at + quotes.len();
        }
        if c == '\\' && quotes.starts_with('"') {
            chars.next();
        }
    }
    text.len()
}

//! Finds what stands outside all brackets and quotes in an answer.

use std::ops::Range;

use crate::diagnostic::Span;
use crate::formula::plain;

/// A character that is not between quotes, in its ASCII form.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub at: usize,
    pub end: usize,
    pub character: char,
    /// How many brackets are open around it. A bracket is not inside itself.
    pub depth: isize,
}

pub fn marks(text: &str) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut depth = 0;
    let mut at = 0;
    let mut previous = ' ';
    while let Some(written) = text[at..].chars().next() {
        let character = plain(written);
        // The apostrophe in `T'` opens nothing.
        let may_open = !(previous.is_alphanumeric() || matches!(previous, '\'' | ')' | '\\'));
        previous = character;
        if may_open && let Some(length) = quoted_length(&text[at..]) {
            at += length;
            continue;
        }
        depth -= isize::from(matches!(character, ')' | ']' | '}'));
        marks.push(Mark { at, end: at + written.len_utf8(), character, depth });
        depth += isize::from(matches!(character, '(' | '[' | '{'));
        at += written.len_utf8();
    }
    marks
}

/// The length of the string that opens the text, with its quotes, which may be curly.
pub fn quoted_length(text: &str) -> Option<usize> {
    if let Some(quotes) = ["\"\"\"", "'''"].into_iter().find(|quotes| text.starts_with(quotes)) {
        return text[3..].find(quotes).map(|end| end + 6);
    }
    let ascii = |c| if c == '„' { '"' } else { plain(c) };
    let mut characters = text.char_indices().take_while(|&(_, c)| c != '\n');
    let quote = characters.next().map(|(_, c)| ascii(c)).filter(|c| matches!(c, '"' | '\''))?;
    while let Some((at, c)) = characters.next() {
        if ascii(c) == quote {
            return Some(at + c.len_utf8());
        }
        if c == '\\' && quote == '"' {
            characters.next();
        }
    }
    None
}

/// How many more brackets the marks open than they close.
pub fn surplus(marks: &[Mark]) -> isize {
    marks.last().map_or(0, |last| last.depth + isize::from(matches!(last.character, '(' | '[' | '{')))
}

/// A range of a span's text, without the white space around it.
pub fn part(span: &Span, range: Range<usize>) -> Span {
    let text = &span.text()[range.clone()];
    let is_blank = |c| plain(c).is_whitespace();
    let start = span.range.start + range.end - text.trim_start_matches(is_blank).len();
    span.with_range(start..start + text.trim_matches(is_blank).len())
}

pub fn trimmed(span: &Span) -> Span {
    part(span, 0..span.range.len())
}

/// From the start of one span to the end of another.
pub fn through(first: &Span, last: &Span) -> Span {
    first.with_range(first.range.start..last.range.end)
}

/// The parts between separators outside brackets. A separator of letters matches a whole word, in any case.
pub fn split(span: &Span, separators: &[&str]) -> Vec<Span> {
    let mut parts = Vec::new();
    let mut start = 0;
    for range in occurrences(span.text(), separators) {
        parts.push(part(span, start..range.start));
        start = range.end;
    }
    parts.push(part(span, start..span.range.len()));
    parts
}

/// What stands before and after the first separator outside brackets.
pub fn split_once(span: &Span, separators: &[&str]) -> Option<(Span, Span)> {
    let range = occurrences(span.text(), separators).into_iter().next()?;
    Some((part(span, 0..range.start), part(span, range.end..span.range.len())))
}

/// As [`split`], for text that has no place in a file.
pub fn parts<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let found = occurrences(text, separators);
    let starts = [0].into_iter().chain(found.iter().map(|range| range.end));
    let ends = found.iter().map(|range| range.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| text[start..end].trim()).collect()
}

/// As [`split_once`], for text that has no place in a file.
pub fn cut<'a>(text: &'a str, separators: &[&str]) -> Option<(&'a str, &'a str)> {
    let range = occurrences(text, separators).into_iter().next()?;
    Some((text[..range.start].trim(), text[range.end..].trim()))
}

/// Rewrites each of the [`parts`], and keeps what is between them.
pub fn map_parts(text: &str, separators: &[&str], rewrite: &dyn Fn(&str) -> String) -> String {
    let mut result = String::new();
    let mut start = 0;
    for range in occurrences(text, separators).into_iter().chain(std::iter::once(text.len()..text.len())) {
        let part = &text[start..range.start];
        let indent = part.len() - part.trim_start().len();
        result.extend([&part[..indent], &rewrite(part.trim()), &text[start + indent + part.trim().len()..range.end]]);
        start = range.end;
    }
    result
}

/// Replaces `from` inside brackets too, but not where it is part of a longer word or number.
pub fn replace_word(text: &str, from: &str, to: &str) -> String {
    let mut result = String::new();
    let mut start = 0;
    for (at, _) in text.match_indices(from) {
        let joins_before = from.starts_with(char::is_alphanumeric) && text[..at].ends_with(char::is_alphanumeric);
        let joins_after =
            from.ends_with(char::is_alphabetic) && text[at + from.len()..].starts_with(char::is_alphabetic);
        if !joins_before && !joins_after {
            result.extend([&text[start..at], to]);
            start = at + from.len();
        }
    }
    result + &text[start..]
}

pub fn occurrences(text: &str, separators: &[&str]) -> Vec<Range<usize>> {
    let marks = marks(text);
    let mut found: Vec<Range<usize>> = Vec::new();
    for (place, mark) in marks.iter().enumerate().filter(|(_, mark)| mark.depth == 0) {
        let end = |separator: &&str| {
            if !separator.starts_with(mark.character.to_ascii_lowercase()) {
                return None;
            }
            let run = marks.get(place..place + separator.chars().count())?;
            let is_spelt = run.iter().map(|mark| mark.character.to_ascii_lowercase()).eq(separator.chars());
            if !is_spelt || run.windows(2).any(|pair| pair[0].end != pair[1].at) {
                return None;
            }
            let end = run.last()?.end;
            let joins = |c: char| match *separator {
                "=" => "<>!=".contains(plain(c)),
                word => word.starts_with(char::is_alphabetic) && (c.is_alphanumeric() || c == '_'),
            };
            (!text[..mark.at].ends_with(joins) && !text[end..].starts_with(joins)).then_some(end)
        };
        if found.last().is_none_or(|last| last.end <= mark.at) {
            found.extend(separators.iter().find_map(end).map(|end| mark.at..end));
        }
    }
    found
}

/// If one pair of brackets holds the whole span: the two brackets, and what is inside.
pub fn enclosed(span: &Span) -> Option<([char; 2], Span)> {
    let marks = marks(span.text());
    let [first, inner @ .., last] = &marks[..] else { return None };
    let is_whole = first.at == 0 && last.end == span.range.len() && inner.iter().all(|mark| mark.depth > 0);
    let is_pair = "([{".contains(first.character) && ")]}".contains(last.character);
    (is_whole && is_pair).then(|| ([first.character, last.character], part(span, first.end..last.at)))
}

//! Cutting text into trimmed pieces that remember their place.

use std::ops::Range;

use crate::formula::{Text, plain};

pub fn trimmed(text: &Text, range: Range<usize>) -> Text {
    let is_blank = |c: char| plain(c).is_whitespace();
    let piece = text.as_str()[range.clone()].trim_start_matches(is_blank);
    let start = range.end - piece.len();
    text.slice(start..start + piece.trim_end_matches(is_blank).len())
}

/// The pieces between `gaps`, which ascend.
pub fn around(text: &Text, gaps: impl IntoIterator<Item = Range<usize>>) -> Vec<Text> {
    let end = text.as_str().len();
    let mut start = 0;
    let piece = |gap: Range<usize>| trimmed(text, std::mem::replace(&mut start, gap.end)..gap.start);
    gaps.into_iter().chain(std::iter::once(end..end)).map(piece).collect()
}

/// Where each line stands, without its line break.
pub fn ranges_of_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split('\n').map(move |line| {
        let range = start..start + line.len();
        start = range.end + 1;
        range
    })
}

/// The text with spaces in these places, and all else where it was.
pub fn blanked(text: &Text, places: Vec<Range<usize>>) -> Text {
    if places.is_empty() {
        return text.clone();
    }
    let mut content = text.as_str().to_owned();
    for place in places {
        content.replace_range(place.clone(), &" ".repeat(place.len()));
    }
    let anchor = |line: Range<usize>| (line.start, text.span_of(line).range.start);
    let anchors = ranges_of_lines(&content).map(anchor).collect();
    Text::anchored(content, text.span().clone(), anchors)
}

/// The characters outside all brackets, in their ASCII forms, with their places.
pub fn outside_brackets(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut depth = 0_usize;
    text.char_indices().filter_map(move |(at, c)| {
        match plain(c) {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ascii => return (depth == 0).then_some((at..at + c.len_utf8(), ascii)),
        }
        None
    })
}

/// Cuts at each `separator` that is outside all brackets.
pub fn at(text: &Text, separator: char) -> Vec<Text> {
    around(text, outside_brackets(text.as_str()).filter(|&(_, c)| c == separator).map(|(range, _)| range))
}

/// The first and last characters and what stands between them, if one pair of brackets encloses the whole text.
pub fn bracketed(text: &Text) -> Option<(char, Text, char)> {
    let text = trimmed(text, 0..text.as_str().len());
    let mut chars = text.as_str().chars();
    let open = chars.next()?;
    let close = chars.next_back()?;
    let inner = chars.as_str();
    let mut depth = 0_usize;
    let stays_inside = inner.chars().map(plain).all(|c| {
        let next = if ")]".contains(c) { depth.checked_sub(1) } else { Some(depth + usize::from("([".contains(c))) };
        next.map(|next| depth = next).is_some()
    });
    ("([".contains(plain(open)) && ")]".contains(plain(close)) && stays_inside)
        .then(|| (plain(open), trimmed(&text, open.len_utf8()..open.len_utf8() + inner.len()), plain(close)))
}

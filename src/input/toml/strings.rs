//! Matches a decoded TOML string with its spelling in the file, so that an error can point inside it.

use crate::diagnostic::Span;
use crate::formula::Text;

pub fn locate(decoded: &str, span: Span) -> Text {
    let raw = span.text();
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| raw.starts_with(quotes)).unwrap_or("");
    let has_escapes = quotes.starts_with('"');
    let mut rest = &raw[quotes.len()..];
    rest = rest.strip_prefix('\n').unwrap_or(rest);
    let place = |rest: &str| span.range.end - rest.len();
    let mut anchors = vec![(0, place(rest))];
    if !has_escapes || !rest.contains('\\') {
        return Text::anchored(decoded.to_owned(), span, anchors);
    }
    for (offset, c) in decoded.char_indices() {
        // A backslash that ends a line swallows the white space after it.
        while let Some(joined) = rest.strip_prefix('\\').filter(|after| after.starts_with(char::is_whitespace)) {
            rest = joined.trim_start_matches([' ', '\t', '\n']);
            anchors.push((offset, place(rest)));
        }
        let escape = rest.strip_prefix('\\').map(|after| match after.bytes().next() {
            Some(b'x') => 4,
            Some(b'u') => 6,
            Some(b'U') => 10,
            _ => 2,
        });
        rest = rest.get(escape.unwrap_or(c.len_utf8())..).unwrap_or("");
        if escape.is_some() {
            anchors.push((offset + c.len_utf8(), place(rest)));
        }
    }
    Text::anchored(decoded.to_owned(), span, anchors)
}

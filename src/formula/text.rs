//! A string from a file, which remembers where each of its bytes came from.

use std::ops::Range;

use crate::diagnostic::Span;

#[derive(Debug, Clone)]
pub struct Text {
    text: String,
    span: Span,
    /// Offsets in `text` and in the source that correspond. Between two anchors, both advance together.
    anchors: Vec<(usize, usize)>,
}

impl Text {
    /// Text that stands in its source exactly as it reads.
    pub fn verbatim(span: Span) -> Text {
        Text { text: span.text().to_owned(), anchors: vec![(0, span.range.start)], span }
    }

    /// Text that is a source of its own, such as the value of a flag.
    pub fn new(source_name: &str, text: &str) -> Text {
        Text::verbatim(Span::whole(source_name, text))
    }

    /// Text that quotes and escapes have shifted from its source. `anchors` ascend, starting at offset 0.
    pub fn anchored(text: String, span: Span, anchors: Vec<(usize, usize)>) -> Text {
        Text { text, span, anchors }
    }

    /// A rewritten form of what stands at `span`. Errors in any part of it point at the whole.
    pub fn rewritten(text: String, span: Span) -> Text {
        Text { text, span, anchors: Vec::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn span(&self) -> &Span {
        &self.span
    }

    /// Where these bytes of the text stand in the source.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let locate = |offset: usize| {
            let (from, to) = *self.anchors[..self.anchors.partition_point(|&(from, _)| from <= offset)].last()?;
            Some((to + offset - from).min(self.span.range.end))
        };
        match (locate(range.start), locate(range.end)) {
            (Some(start), Some(end)) => self.span.with_range(start..end),
            _ => self.span.clone(),
        }
    }

    pub fn slice(&self, range: Range<usize>) -> Text {
        let span = self.span_of(range.clone());
        let text = self.text[range.clone()].to_owned();
        if self.anchors.is_empty() {
            return Text::rewritten(text, span);
        }
        let after = |offset| self.anchors.partition_point(|&(from, _)| from <= offset);
        let inner =
            self.anchors[after(range.start)..after(range.end)].iter().map(|&(from, to)| (from - range.start, to));
        Text { text, anchors: std::iter::once((0, span.range.start)).chain(inner).collect(), span }
    }
}

//! Lines as terminal text: styled, measured and wrapped.

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Inline, Line, printable};

/// A formula up to this wide is never broken across lines.
const UNBROKEN: usize = 56;

/// Text that may hold colour codes, with the number of columns it fills.
#[derive(Debug, Clone, Default)]
pub struct Run {
    pub text: String,
    pub width: usize,
}

impl Run {
    pub fn push(&mut self, text: &str, style: Style) {
        self.width += text.width();
        // A no-break space has done its work by now, and would trip up a search of the output.
        let text = if text.contains('\u{a0}') { &text.replace('\u{a0}', " ") } else { text };
        if style.is_plain() {
            self.text += text;
        } else {
            self.text += &format!("{style}{text}{style:#}");
        }
    }

    pub fn append(&mut self, other: &Run) {
        self.text += &other.text;
        self.width += other.width;
    }

    pub fn pad(&mut self, columns: usize) {
        self.text.extend(std::iter::repeat_n(' ', columns));
        self.width += columns;
    }
}

/// Chooses styles, or none at all when colour is off.
#[derive(Debug, Clone, Copy)]
pub struct Pen {
    colour: bool,
    bold: bool,
}

impl Pen {
    pub fn new(colour: bool) -> Pen {
        Pen { colour, bold: false }
    }

    pub fn bold(self) -> Pen {
        Pen { bold: true, ..self }
    }

    pub fn base(self) -> Style {
        if self.colour && self.bold { Style::new().bold() } else { Style::new() }
    }

    pub fn style(self, inline: &Inline) -> Style {
        let tinted = |tint: AnsiColor| self.base().fg_color(Some(tint.into()));
        match inline {
            _ if !self.colour => Style::new(),
            Inline::Strong(_) => Style::new().bold(),
            Inline::Starred(_) => tinted(AnsiColor::Cyan),
            Inline::Good(_) => tinted(AnsiColor::Green),
            Inline::Bad(_) => tinted(AnsiColor::Red),
            Inline::Text(_) | Inline::Math(_) | Inline::Typed(_) | Inline::GameValue(_) | Inline::Code(_) => {
                self.base()
            }
        }
    }

    /// Breaks at spaces and between Chinese characters. A longer word, such as a huge number, stays whole.
    pub fn wrap(self, line: &Line, width: usize) -> Vec<Run> {
        let mut lines = Vec::new();
        let mut current = Run::default();
        for (gap, word) in self.words(line, width) {
            if current.width > 0 && current.width + gap + word.width > width {
                lines.push(std::mem::take(&mut current));
            } else if current.width > 0 || lines.is_empty() {
                current.pad(gap);
            }
            current.append(&word);
        }
        lines.push(current);
        lines
    }

    /// The unbreakable pieces, each with the number of spaces before it.
    fn words(self, line: &Line, width: usize) -> Vec<(usize, Run)> {
        let mut words = vec![(0, Run::default())];
        for inline in &line.0 {
            let text = shown(inline);
            let style = self.style(inline);
            let is_math = matches!(inline, Inline::Math(_));
            let whole =
                text.width() <= UNBROKEN && (is_math || matches!(inline, Inline::Code(_)) && text.width() <= width);
            let text = if is_math && !whole { with_products_tied(&text) } else { text };
            let breaks_after = |c: char| !whole && (c == ' ' || c.width() == Some(2) && text.width() > width);
            for piece in text.split_inclusive(breaks_after) {
                let word = piece.trim_end_matches(' ');
                let (gap, run) = words.last_mut().expect("starts with one word");
                run.push(word, if word.is_empty() { Style::new() } else { style });
                let spaces = piece.len() - word.len();
                if run.text.is_empty() {
                    *gap += spaces;
                } else if piece.ends_with(breaks_after) {
                    words.push((spaces, Run::default()));
                }
            }
        }
        words.retain(|(_, word)| !word.text.is_empty());
        words
    }
}

/// Inside brackets, leaves a line free to break only after a sign or a comma.
fn with_products_tied(formula: &str) -> String {
    let mut depth = 0;
    let mut last = ' ';
    let tie = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let is_tied = c == ' ' && depth > 0 && !"+-,=<>".contains(last);
        last = c;
        if is_tied { '\u{a0}' } else { c }
    };
    formula.chars().map(tie).collect()
}

/// What a terminal shows for an inline.
pub fn shown(inline: &Inline) -> String {
    match inline {
        Inline::Math(formula) => juxtaposed(&printable(formula)),
        Inline::Starred(formula) => juxtaposed(&printable(formula)) + "*",
        Inline::Text(text)
        | Inline::Typed(text)
        | Inline::GameValue(text)
        | Inline::Strong(text)
        | Inline::Code(text)
        | Inline::Good(text)
        | Inline::Bad(text) => printable(text).into_owned(),
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|inline| f.write_str(&shown(inline)))
    }
}

/// Writes `2*c1` as `2 c1`, keeping the `*` where the product would be misread, as in `1/2*q` or `a*2`.
fn juxtaposed(formula: &str) -> String {
    let mut out = String::with_capacity(formula.len());
    // Per open bracket, whether the current term has had a division.
    let mut divided = vec![false];
    let mut quoted = false;
    for (at, c) in formula.char_indices() {
        quoted ^= c == '\'';
        let (before, after) = (&formula[..at], &formula[at + c.len_utf8()..]);
        let in_quotient = divided.last_mut().expect("the outermost level is never closed");
        match c {
            _ if quoted => {}
            '*' if !*in_quotient && before.ends_with(|c: char| c.is_alphanumeric() || c == ')') => {
                if after.starts_with('(') && before.ends_with(')') {
                    continue;
                }
                if after.starts_with(|c: char| c.is_alphabetic() || c == '(') {
                    out.push(' ');
                    continue;
                }
            }
            '/' | '%' => *in_quotient = true,
            '+' | '-' | ',' | '<' | '>' | '=' => *in_quotient = false,
            '(' => divided.push(false),
            ')' => divided.truncate((divided.len() - 1).max(1)),
            _ => {}
        }
        out.push(c);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{math, prose};

    fn wrapped(line: &Line, width: usize) -> Vec<String> {
        Pen::new(false).wrap(line, width).into_iter().map(|run| run.text).collect()
    }

    #[test]
    fn products_lose_their_sign_unless_that_misleads() {
        assert_eq!(juxtaposed("(alpha - 2*c1)^2/9 + 3*(a + b)*(c - d)"), "(alpha - 2 c1)^2/9 + 3 (a + b)(c - d)");
        assert_eq!(juxtaposed("1/2*q + a*2 + x/(2*b) + 'a*b' + 2**k"), "1/2*q + a*2 + x/(2 b) + 'a*b' + 2**k");
    }

    #[test]
    fn formulas_wrap_whole_and_keep_their_punctuation() {
        assert_eq!(wrapped(&prose!["the price is ", math("a - b"), "."], 16), ["the price is", "a - b."]);
        let long = wrapped(&prose![math(format!("({})", ["2*a*b"; 9].join(" + ")))], 20);
        assert!(long.len() > 2 && long.iter().all(|line| line.ends_with(['+', ')'])), "{long:?}");
    }

    #[test]
    fn chinese_wraps_by_width() {
        assert_eq!(wrapped(&"囚徒困境博弈".into(), 8), ["囚徒困境", "博弈"]);
    }

    #[test]
    fn control_characters_do_not_reach_the_terminal() {
        assert_eq!(wrapped(&"a\x1b[2Jb\nc\u{202e}".into(), 80), ["a\u{fffd}[2Jb c\u{fffd}"]);
    }
}

//! Splits a formula into tokens, reading the Unicode forms that people paste.

use std::ops::Range;

use super::Text;
use crate::diagnostic::{Error, Result};
use crate::num::{self, Rational};

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    /// With the name that its exponent could also be read as: `e1` in `2e1`.
    Number(Rational, Option<String>),
    Superscript(Rational),
    Name(String),
    Label(String),
    /// An operator, bracket or keyword, in its one canonical spelling.
    Sign(&'static str),
    End,
}

#[derive(Debug)]
pub struct Lexeme {
    pub token: Token,
    pub range: Range<usize>,
}

const KEYWORDS: [&str; 9] = ["if", "then", "else", "for", "in", "by", "and", "or", "not"];

/// Longer spellings come before their prefixes.
const SIGNS: [(&str, &str); 28] = [
    ("**", "^"),
    ("//", "//"),
    ("..", ".."),
    ("<=", "<="),
    (">=", ">="),
    ("==", "="),
    ("!=", "!="),
    ("≤", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("⩾", ">="),
    ("≠", "!="),
    ("∈", "in"),
    ("√", "√"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const FRACTIONS: [(char, i32, i32); 5] = [('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4)];

/// The ASCII character that `c` stands for, if there is one.
pub fn plain(c: char) -> char {
    let shifted = |from: char, to: char| char::from_u32(c as u32 - from as u32 + to as u32).unwrap_or(c);
    match c {
        '\u{FF01}'..='\u{FF5E}' => shifted('\u{FF01}', '!'),
        '₀'..='₉' => shifted('₀', '0'),
        '−' | '–' | '‐' | '‑' => '-',
        '×' | '·' | '⋅' | '∙' | '∗' => '*',
        '÷' | '⁄' | '∕' => '/',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{200B}' | '\u{FEFF}' => ' ',
        _ => c,
    }
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn continues_name(c: char) -> bool {
    starts_name(c) || c.is_ascii_digit()
}

struct Lexer<'a> {
    text: &'a Text,
    at: usize,
}

pub fn tokens(text: &Text) -> Result<Vec<Lexeme>> {
    let mut lexer = Lexer { text, at: 0 };
    let mut found: Vec<Lexeme> = Vec::new();
    let mut open = Vec::new();
    loop {
        let previous_end = lexer.at;
        lexer.skip_blanks();
        let start = lexer.at;
        let Some(first) = lexer.peek(0) else {
            found.push(Lexeme { token: Token::End, range: previous_end..previous_end });
            return Ok(found);
        };
        let follows = |back: usize, names: &[&str]| {
            let earlier = found.iter().rev().nth(back);
            matches!(earlier, Some(Lexeme { token: Token::Name(name), .. }) if names.contains(&name.as_str()))
        };
        let token = match (first, open.last()) {
            ('{', _) if follows(0, &["min", "max"]) => Ok(lexer.one_sign("(")),
            ('}', Some('{')) => Ok(lexer.one_sign(")")),
            (':', Some('[')) => {
                lexer.take(1);
                Err(stray(first, "write a slice as `a[2..len(a)]`; places count from 1, and both ends are included"))
            }
            ('\'' | '"', _) => lexer.label(first, follows(1, &["board"])),
            _ => lexer.token(first),
        };
        let token = token.map_err(|error| error.at(&text.span_of(start..lexer.at)))?;
        match first {
            '(' | '[' | '{' => open.push(first),
            ')' | ']' | '}' => _ = open.pop(),
            _ => {}
        }
        found.push(Lexeme { token, range: start..lexer.at });
    }
}

/// Reads text that must be a single name, such as a parameter's.
pub fn name(text: &Text) -> Result<String> {
    match tokens(text).as_deref() {
        Ok([Lexeme { token: Token::Name(name), .. }, _]) => Ok(name.clone()),
        _ => Err(Error::input(format!("`{}` cannot be used as a name", text.as_str())).at(text.span()).with_help(
            "a name is a letter followed by letters, digits or `_`, and is not a word such as `if` or `in`",
        )),
    }
}

impl Lexer<'_> {
    fn rest(&self) -> impl Iterator<Item = char> + '_ {
        self.text.as_str()[self.at..].chars()
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.rest().nth(ahead).map(plain)
    }

    fn digit_at(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|c| c.is_ascii_digit())
    }

    fn take(&mut self, count: usize) -> String {
        let taken: String = self.rest().take(count).collect();
        self.at += taken.len();
        taken.chars().map(plain).collect()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> String {
        let count = self.rest().take_while(|&c| keep(plain(c))).count();
        self.take(count)
    }

    fn skip_blanks(&mut self) {
        self.take_while(char::is_whitespace);
        while self.peek(0) == Some('#') {
            self.take_while(|c| c != '\n');
            self.take_while(char::is_whitespace);
        }
    }

    fn one_sign(&mut self, sign: &'static str) -> Token {
        self.take(1);
        Token::Sign(sign)
    }

    fn token(&mut self, first: char) -> Result<Token> {
        if self.digit_at(0) || first == '.' && self.digit_at(1) {
            return self.number();
        }
        if starts_name(first) {
            let word = self.take_while(continues_name);
            return Ok(KEYWORDS.into_iter().find(|&keyword| keyword == word).map_or(Token::Name(word), Token::Sign));
        }
        if SUPERSCRIPTS.contains(first) {
            let raised = self.take_while(|c| SUPERSCRIPTS.contains(c));
            let digits = raised.chars().filter_map(|c| SUPERSCRIPTS.chars().position(|digit| digit == c));
            let digits: String = digits.map(|digit| digit.to_string()).collect();
            return num::parse_literal(&digits).map(Token::Superscript).map_err(Error::from);
        }
        let spelled = |spelling: &str| spelling.chars().enumerate().all(|(k, c)| self.peek(k) == Some(c));
        if let Some((spelling, sign)) = SIGNS.into_iter().find(|(spelling, _)| spelled(spelling)) {
            self.take(spelling.chars().count());
            return Ok(Token::Sign(sign));
        }
        self.take(1);
        match FRACTIONS.iter().find(|fraction| fraction.0 == first) {
            Some(&(_, top, bottom)) => Ok(Token::Number(num::ratio(top, bottom), None)),
            None if first == '∞' => Ok(Token::Name("inf".into())),
            None => Err(stray(first, advice(first))),
        }
    }

    fn number(&mut self) -> Result<Token> {
        let before = &self.text.as_str()[..self.at];
        let after_group = before.strip_suffix(',').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
        let mut literal = self.take_while(|c| c.is_ascii_digit());
        if after_group && literal.len() == 3 && literal.starts_with('0') {
            return Err(
                Error::input("a comma separates items, so it cannot group digits").with_help("write 1000, not 1,000")
            );
        }
        if self.peek(0) == Some('.') && self.digit_at(1) {
            literal += &self.take(1);
            literal += &self.take_while(|c| c.is_ascii_digit());
        }
        let mut rival = None;
        if matches!(self.peek(0), Some('e' | 'E')) {
            let prefix = 1 + usize::from(matches!(self.peek(1), Some('+' | '-')));
            let digits = self.rest().skip(prefix).take_while(|&c| plain(c).is_ascii_digit()).count();
            if digits > 0 && !self.peek(prefix + digits).is_some_and(|c| continues_name(c) && prefix == 1) {
                let exponent = self.take(prefix + digits);
                rival = exponent.split(['+', '-']).next().map(str::to_owned);
                literal += &exponent;
            }
        }
        Ok(Token::Number(num::parse_literal(&literal).map_err(Error::from)?, rival))
    }

    fn label(&mut self, quote: char, may_span_lines: bool) -> Result<Token> {
        self.take(1);
        let start = self.at;
        self.take_while(|c| c != quote && (may_span_lines || c != '\n'));
        let label = self.text.as_str()[start..self.at].to_owned();
        if self.peek(0) != Some(quote) {
            return Err(Error::input("this label has no closing quote"));
        }
        self.take(1);
        Ok(Token::Label(label))
    }
}

fn stray(c: char, advice: &str) -> Error {
    let error = Error::input(format!("`{}` has no meaning in a formula", c.escape_debug()));
    if advice.is_empty() { error } else { error.with_help(advice) }
}

fn advice(c: char) -> &'static str {
    match c {
        '&' => "write `and`, or `bitand(m, n)` for the common bits",
        '|' => "write `or`, `abs(x)` for an absolute value, or `bitor(m, n)` for the bits of either",
        '!' => "write `not`, or `!=` for \"is not equal to\"",
        '{' | '}' => "group with ( ), and write a list or set as [1, 2, 3], or as a range such as 0..10",
        '?' | ':' => "write cases as `if A then B else C`",
        '.' | '…' => "write a range as `1..10`, and a decimal as `2.5`",
        '\\' | '$' => "formulas are plain text, not LaTeX: write `(a - c)/2`",
        _ => "",
    }
}

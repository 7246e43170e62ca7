//! Rectangular arrays of plain numbers, which a game may have by the million.
//!
//! The TOML parser takes some 250 bytes for each number. So these arrays are scanned here and hidden from it.
//! Anything unusual in one leaves it to the parser, which also words every error.

use std::ops::Range;

use super::{Data, Item, Table};
use crate::diagnostic::{Result, Span};
use crate::num;

const KEY: &str = "matrix";
const MAX_DEPTH: usize = 32;

/// Nested arrays whose numbers are still in the text.
#[derive(Debug, Clone)]
pub struct Numbers {
    /// The length of the arrays at each level, none of them 0.
    pub shape: Vec<usize>,
    span: Span,
}

impl Numbers {
    /// Visits the numbers in the file's order, as texts that [`num::parse_literal`] accepts.
    pub fn for_each(&self, visit: &mut dyn FnMut(&str)) {
        Scanner::new(self.span.text(), 0, visit).array(0).expect("the same text was scanned before");
    }
}

/// As [`super::parse`], but a `matrix` at the top or in a `[[player]]` may be [`Data::Numbers`].
pub fn parse_game(source: &Span) -> Result<Table> {
    with_numbers_hidden(source).map_or_else(|| super::parse(source), Ok)
}

fn with_numbers_hidden(source: &Span) -> Option<Table> {
    let text = source.source.text.as_str();
    let mut found = find(source);
    if found.is_empty() {
        return None;
    }
    let mut hidden = text.as_bytes().to_vec();
    for Numbers { span, .. } in &found {
        hidden[span.range.start + 1..span.range.end - 1].fill(b' ');
    }
    let mut root = super::parse_as(&String::from_utf8(hidden).ok()?, source).ok()?.ok()?;
    restore(&mut root, &mut found);
    if let Some(Item { data: Data::Array(players), .. }) = root.get_mut("player") {
        for player in players {
            if let Data::Table(table) = &mut player.data {
                restore(table, &mut found);
            }
        }
    }
    // What is left stood inside a string, or in some other table.
    found.is_empty().then_some(root)
}

fn restore(table: &mut Table, found: &mut Vec<Numbers>) {
    if let Some(item) = table.get_mut(KEY)
        && let Some(place) = found.iter().position(|numbers| numbers.span.range == item.span.range)
    {
        item.data = Data::Numbers(found.remove(place));
    }
}

/// The arrays of numbers on lines that start with `matrix =`.
fn find(source: &Span) -> Vec<Numbers> {
    let text = source.source.text.as_str();
    let mut found = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let value = unpadded(&text[at..]).strip_prefix(KEY).and_then(|rest| unpadded(rest).strip_prefix('='));
        if let Some(value) = value.map(unpadded).filter(|value| value.starts_with('[')) {
            let start = text.len() - value.len();
            let mut ignore = |_: &str| {};
            let mut scanner = Scanner::new(text, start, &mut ignore);
            if scanner.array(0).is_some() {
                found.push(Numbers { span: source.with_range(start..scanner.at), shape: scanner.shape });
            }
            at = text.floor_char_boundary(scanner.at);
        }
        at += text[at..].find('\n').map_or(text.len(), |end| end + 1);
    }
    found
}

fn unpadded(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// 0 for a level whose first array is still open.
    shape: Vec<usize>,
    /// Whether a number has been met, which settles the depth.
    has_depth: bool,
    visit: &'a mut dyn FnMut(&str),
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, at: usize, visit: &'a mut dyn FnMut(&str)) -> Self {
        Scanner { text, at, shape: Vec::new(), has_depth: false, visit }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn skip_blanks(&mut self) {
        loop {
            match self.peek() {
                Some(b' ' | b'\t' | b'\n') => self.at += 1,
                Some(b'#') => {
                    while self.peek().is_some_and(|byte| byte == b'\t' || !byte.is_ascii_control()) {
                        self.at += 1;
                    }
                }
                _ => return,
            }
        }
    }

    fn array(&mut self, level: usize) -> Option<()> {
        if level == MAX_DEPTH || !self.take(b'[') {
            return None;
        }
        self.skip_blanks();
        if !self.has_depth {
            self.shape.push(0);
            self.has_depth = self.peek() != Some(b'[');
        }
        let mut length = 0;
        loop {
            if self.has_depth && level + 1 == self.shape.len() {
                let number = self.number()?;
                (self.visit)(number);
            } else {
                self.array(level + 1)?;
            }
            length += 1;
            self.skip_blanks();
            let has_comma = self.take(b',');
            self.skip_blanks();
            if self.take(b']') {
                break;
            }
            if !has_comma {
                return None;
            }
        }
        let first = std::mem::replace(&mut self.shape[level], length);
        (first == 0 || first == length).then_some(())
    }

    /// A decimal, or in quotes, an integer or a fraction.
    #[inline]
    fn number(&mut self) -> Option<&'a str> {
        let quote = self.peek().filter(|byte| matches!(byte, b'"' | b'\''));
        self.at += usize::from(quote.is_some());
        let start = self.at;
        self.sign();
        self.whole()?;
        let mut may_fail = false;
        if quote.is_some() {
            if self.take(b'/') {
                may_fail = self.peek() == Some(b'0');
                self.whole()?;
            }
        } else {
            if self.take(b'.') {
                self.digits()?;
            }
            if self.take(b'e') || self.take(b'E') {
                may_fail = true;
                self.sign();
                self.digits()?;
            }
        }
        let number = &self.text[start..self.at];
        let is_valid = !may_fail && number.len() < 100 || num::parse_literal(number).is_ok();
        (is_valid && quote.is_none_or(|quote| self.take(quote))).then_some(number)
    }

    fn sign(&mut self) {
        self.at += usize::from(matches!(self.peek(), Some(b'+' | b'-')));
    }

    fn digits(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        (self.at > start).then_some(start..self.at)
    }

    /// Digits without a leading zero.
    fn whole(&mut self) -> Option<()> {
        self.digits().filter(|digits| digits.len() == 1 || self.text.as_bytes()[digits.start] != b'0').map(drop)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::formula::Scope;
    use crate::input::matrix::Matrix;

    /// The matrices of a file, or the error with its place.
    fn outcome(root: Result<Table>) -> String {
        let matrices = |root: Table| {
            let players = root.get("player").map_or(&[][..], Item::one_or_many);
            let own = players.iter().filter_map(|player| player.as_table().ok()?.get(KEY));
            let own = own.map(|item| Matrix::own(item, None, &Scope::default()));
            let shared = root.get(KEY).map(|item| Matrix::shared(item, None, &Scope::default()));
            let matrices = own.chain(shared).collect::<Result<Vec<_>>>()?;
            Ok(format!("{matrices:?} {:?}", root.without_anywhere(&[KEY])))
        };
        root.and_then(matrices).unwrap_or_else(|error| error.to_string())
    }

    fn random_array(shape: &[usize], random: &mut fastrand::Rng) -> String {
        let Some((&length, inner)) = shape.split_first() else {
            let numbers = ["0", "-7", "+12", "2.50", "-1e-3", "1.5E+2", "'4/6'", "\"-3\"", "123456789012345678901"];
            return numbers[random.usize(..numbers.len())].into();
        };
        let gap = [",", ", ", " ,\n  ", ", # 一 ''' ]\n"][random.usize(..4)];
        let items = (0..length).map(|_| random_array(inner, random)).join(gap);
        format!("[{items}{}]", if random.bool() { gap } else { "" })
    }

    #[test]
    fn the_scanner_agrees_with_the_parser_on_whole_and_damaged_files() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3_000 {
            let shape = Vec::from_iter((0..random.usize(1..=4)).map(|_| random.usize(1..=3)));
            let [a, b] = [(); 2].map(|()| random_array(&shape, &mut random));
            let mut text = match round % 5 {
                0 | 1 => format!("title = 'T'\n matrix={a}\nplayers = 2"),
                2 => format!("[[player]]\nmatrix = {a}\n[[player]]\nmatrix = {b} # Bo\n"),
                3 => format!("description = '''\nmatrix = {a}\n'''\nmatrix = {b}"),
                _ => format!("matrix = {a}\n[let]\nmatrix = {b}"),
            };
            let damage = random.usize(..3);
            for _ in 0..damage {
                let at = text.floor_char_boundary(random.usize(..text.len()));
                match random.bool() {
                    true => text.insert(at, random.choice(Vec::from_iter("0_.e/-,[]#'\" \n\u{1}，x".chars())).unwrap()),
                    false => drop(text.remove(at)),
                }
            }
            let source = Span::whole("game.toml", text.as_str());
            assert_eq!(outcome(parse_game(&source)), outcome(super::super::parse(&source)), "{text}");
            assert!(damage > 0 || round % 5 > 2 || with_numbers_hidden(&source).is_some(), "{text}");
        }
    }
}

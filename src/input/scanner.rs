//! The words, strings and numbers of other tools' files.

use std::ops::Range;

use crate::diagnostic::{Error, Result, Span};
use crate::formula::plain;
use crate::limits::Budget;
use crate::num::{self, LiteralError, Rational};

pub struct Scanner<'a> {
    source: &'a Span,
    /// The token just read.
    last: Range<usize>,
}

fn separates(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Span) -> Self {
        Scanner { source, last: 0..0 }
    }

    fn rest(&self) -> &'a str {
        self.source.text()[self.last.end..].trim_start_matches(separates)
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn last(&self) -> Span {
        self.source.with_range(self.last.clone())
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let rest = self.rest();
        let start = self.source.text().len() - rest.len();
        self.last = start..start + length;
        &rest[..length]
    }

    fn token(&mut self, wanted: &str) -> Result<&'a str> {
        let rest = self.rest();
        if rest.is_empty() {
            return Err(Error::input(format!("expected {wanted}, but the file ends")).at(&self.last()));
        }
        Ok(self.advance(rest.find(|c| separates(c) || "{}\"".contains(c)).unwrap_or(rest.len()).max(1)))
    }

    fn expected(&self, wanted: &str) -> Error {
        let found: String = self.last().text().chars().take(40).collect();
        Error::input(format!("expected {wanted}, found `{found}`")).at(&self.last())
    }

    pub fn word(&mut self, allowed: &[&str], wanted: &str) -> Result<()> {
        if allowed.contains(&self.token(wanted)?) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn count(&mut self, wanted: &str) -> Result<usize> {
        self.token(wanted)?.parse().map_err(|_| self.expected(wanted))
    }

    /// Text in double quotes, in which `\"` is a quote and `\\` a backslash.
    pub fn string(&mut self) -> Result<String> {
        self.word(&["\""], "text in double quotes")?;
        let mut chars = self.source.text()[self.last.end..].char_indices().peekable();
        let mut text = String::new();
        while let Some((at, c)) = chars.next() {
            if c == '"' {
                self.last.end += at + 1;
                return Ok(text);
            }
            text.push(
                chars.next_if(|&(_, next)| c == '\\' && matches!(next, '"' | '\\')).map_or(c, |(_, escaped)| escaped),
            );
        }
        Err(Error::input("this quote is never closed").at(&self.last()))
    }

    /// How often these words stand outside quotes in the rest of the file, which is left unread.
    pub fn count_words(&self, words: &[&str]) -> usize {
        let mut ahead = Scanner { source: self.source, last: self.last.clone() };
        let mut count = 0;
        while let Some(next) = ahead.peek() {
            match next {
                '"' if ahead.string().is_err() => break,
                '"' => {}
                _ => count += usize::from(ahead.token("").is_ok_and(|token| words.contains(&token))),
            }
        }
        count
    }

    pub fn braced<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.word(&["{"], "`{`")?;
        let mut items = Vec::new();
        while self.peek() != Some('}') {
            items.push(item(self)?);
        }
        self.advance(1);
        Ok(items)
    }

    pub fn number(&mut self, wanted: &str) -> Result<Rational> {
        self.number_for(&|| wanted.to_owned())
    }

    pub fn payoffs(&mut self, count: usize) -> Result<Vec<Rational>> {
        (1..=count).map(|k| self.number_for(&|| format!("payoff {k} of {count}"))).collect()
    }

    /// `wanted` is worded only for an error, since a file may hold millions of numbers.
    fn number_for(&mut self, wanted: &dyn Fn() -> String) -> Result<Rational> {
        let token = if self.peek().is_some() { self.token("") } else { self.token(&wanted()) }?;
        let read = if token.is_ascii() {
            num::parse_literal(token)
        } else {
            num::parse_literal(&token.chars().map(plain).collect::<String>())
        };
        read.map_err(|error| match error {
            LiteralError::Malformed => self.expected(&wanted()),
            _ => Error::from(error).at(&self.last()),
        })
    }

    /// The number of profiles of a game whose size has just been read.
    pub fn profile_count(&self, shape: &[usize], budget: &Budget) -> Result<usize> {
        let limit = budget.limits().profiles;
        // Every player has a payoff at each profile, and one short outcome number may stand for them all.
        let fits = |count: &usize| count.checked_mul(shape.len()).is_some_and(|payoffs| payoffs / 2 <= limit);
        match shape.iter().try_fold(1_usize, |count, &size| count.checked_mul(size)).filter(fits) {
            Some(0) => Err(Error::input("a player needs at least one action")),
            Some(count) => Ok(count),
            None => Err(Error::past_limit("the game has too many action profiles", "profiles", limit)),
        }
        .map_err(|error| error.at(&self.last()))
    }

    pub fn finish(&mut self) -> Result<()> {
        if self.peek().is_none() {
            return Ok(());
        }
        self.token("")?;
        Err(self.expected("the end of the file after the last payoff"))
    }
}

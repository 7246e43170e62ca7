//! Whole numbers separated by white space, read as they arrive.

use std::fmt::Display;
use std::io::BufRead;

use crate::diagnostic::{Error, Result};
use crate::num::{Int, MAX_BITS};

const MOST_DIGITS: usize = MAX_BITS * 3 / 10;

pub struct Tokens<'a> {
    input: &'a mut dyn BufRead,
    /// The next token, or empty if it has not been read.
    token: Vec<u8>,
    line: usize,
    /// The case being read, from 1.
    pub case: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Tokens<'a> {
        Tokens { input, token: Vec::new(), line: 1, case: 1 }
    }

    /// The next token, or none at the end of the input.
    pub fn peek(&mut self) -> Result<Option<&[u8]>> {
        while self.token.is_empty() && self.read_token()? {
            if self.token.starts_with("\u{feff}".as_bytes()) {
                self.token.drain(..3);
            }
        }
        Ok(Some(&self.token[..]).filter(|token| !token.is_empty()))
    }

    /// Whether there was a token.
    fn read_token(&mut self) -> Result<bool> {
        loop {
            let bytes =
                self.input.fill_buf().map_err(|error| Error::input(format!("cannot read the input: {error}")))?;
            let space = if self.token.is_empty() { bytes.len() - bytes.trim_ascii_start().len() } else { 0 };
            let length = bytes[space..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            self.line += bytes[..space].iter().filter(|&&byte| byte == b'\n').count();
            self.token.extend_from_slice(&bytes[space..space + length]);
            let is_whole = bytes.is_empty() || space + length < bytes.len();
            self.input.consume(space + length);
            if self.token.len() > MOST_DIGITS {
                return Err(Error::input(format!(
                    "line {}: a number is past the limit of {MOST_DIGITS} digits",
                    self.line
                )));
            }
            if is_whole {
                return Ok(!self.token.is_empty());
            }
        }
    }

    pub fn number(&mut self, what: impl Display, least: u8) -> Result<Int> {
        let case = self.case;
        let Some(token) = self.peek()? else {
            return Err(Error::input(format!("the input ends before {what}, in case {case}")).with_program_help(
                "`nashmex judge --help` shows each layout; add --counted if the number of cases comes first",
            ));
        };
        let text = String::from_utf8_lossy(token);
        let big = || text.parse::<Int>().ok().filter(|_| token.iter().all(u8::is_ascii_digit));
        let Some(number) = text.parse::<u64>().ok().map(Int::from).or_else(big).filter(|it| *it >= Int::from(least))
        else {
            let shown: String = text.chars().take(40).collect();
            return Err(self.fault(format!("{what} must be a whole number, {least} or more, not `{shown}`")));
        };
        self.token.clear();
        Ok(number)
    }

    pub fn count(&mut self, what: impl Display, most: usize) -> Result<usize> {
        let count = self.number(&what, 0)?;
        let too_many = || Error::past_limit(format!("line {}: {what} is {count}", self.line), "list", most);
        usize::try_from(&count).ok().filter(|&count| count <= most).ok_or_else(too_many)
    }

    /// A count, and then that many numbers.
    pub fn list(&mut self, noun: &str, least: u8, most: usize) -> Result<Vec<Int>> {
        let count = self.count(format_args!("the number of {noun}s"), most)?;
        (1..=count).map(|index| self.number(format_args!("{noun} {index} of {count}"), least)).collect()
    }

    pub fn vertex(&mut self, what: impl Display, vertices: usize) -> Result<i64> {
        let number = self.number(&what, 0)?;
        let vertex = i64::try_from(&number).ok().filter(|&vertex| (1..=vertices).contains(&(vertex as usize)));
        vertex.ok_or_else(|| self.fault(format!("{what} is {number}, but the vertices go from 1 to {vertices}")))
    }

    fn fault(&self, message: String) -> Error {
        Error::input(format!("line {}: {message}", self.line))
    }
}

//! Reads values as they are printed, and sums of them. Printed values nest to any depth, so nothing here recurses.

use std::ops::Range;

use super::{Form, Forms, Nus, Options};
use crate::combinatorial::game::Side;
use crate::diagnostic::{Error, Result};
use crate::formula::{Text, plain};
use crate::limits::Budget;
use crate::num::{self, Int, LiteralError, Rational};

const HELP: &str = "a value looks like 3/4, ^, v2, *3, 1/2^*, +-1 or {2, * | -1/2}, and values may be added";

#[derive(Debug)]
pub struct Parsed {
    pub value: Form,
    /// If the text is one pair of braces, where each player's options stand in it.
    pub options: Option<[Vec<Range<usize>>; 2]>,
}

#[derive(Debug, Clone, Copy)]
enum Prefix {
    Minus,
    PlusMinus,
    Tiny,
    Miny,
}

/// An open bracket, or the whole text.
#[derive(Default)]
struct Group {
    /// The bracket, and where it stands.
    opening: Option<(char, usize)>,
    options: Options,
    places: [Vec<Range<usize>>; 2],
    has_bar: bool,
    /// Where the sum that is being read starts, and its value so far.
    start: usize,
    sum: Option<Form>,
    prefixes: Vec<Prefix>,
    /// Whether a sign or a comma still waits for its value.
    wants_term: bool,
}

struct Parser<'a> {
    text: &'a Text,
    at: usize,
    group: Group,
    outer: Vec<Group>,
    forms: &'a mut Forms,
    budget: &'a Budget,
}

pub fn parse(text: &Text, forms: &mut Forms, budget: &Budget) -> Result<Parsed> {
    let mut parser = Parser { text, at: 0, group: Group::default(), outer: Vec::new(), forms, budget };
    let first = text.as_str().len() - text.as_str().trim_start().len();
    let mut options = None;
    while let Some(next) = parser.peek() {
        budget.spend(10)?;
        if next.is_whitespace() {
            parser.advance();
        } else if matches!(next, ')' | '}') {
            let is_whole = parser.group.opening == Some(('{', first));
            options = Some(parser.close(next)?).filter(|_| is_whole);
        } else {
            options = None;
            parser.step(next)?;
        }
    }
    if let Some((bracket, at)) = parser.group.opening {
        return Err(Error::input(format!("this `{bracket}` is never closed")).at(&text.span_of(at..at + 1)));
    }
    let has_bar = parser.group.has_bar;
    let (value, places) = parser.finish()?;
    Ok(Parsed { value, options: if has_bar { Some(places) } else { options } })
}

impl Parser<'_> {
    fn rest(&self) -> &str {
        &self.text.as_str()[self.at..]
    }

    /// A dot or a cross would mean a multiple, so neither is taken for a star.
    fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(|c| if plain(c) == '*' && !"*∗＊".contains(c) { c } else { plain(c) })
    }

    fn advance(&mut self) {
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
    }

    fn take(&mut self, any_of: &str) -> bool {
        let is_next = self.peek().is_some_and(|c| any_of.contains(c));
        if is_next {
            self.advance();
        }
        is_next
    }

    fn fault(&self, message: impl std::fmt::Display) -> Error {
        let end = self.at + self.rest().chars().next().map_or(0, char::len_utf8);
        Error::input(message).at(&self.text.span_of(self.at..end)).with_help(HELP)
    }

    fn has_term(&self) -> bool {
        self.group.sum.is_some() && !self.group.wants_term
    }

    fn step(&mut self, next: char) -> Result<()> {
        match next {
            ',' | '|' => self.separate(next),
            '+' | '-' | '±' => {
                let is_unary = !self.has_term();
                self.advance();
                if next == '±' || (next == '+' && self.take("-")) {
                    self.group.prefixes.push(Prefix::PlusMinus);
                } else if next == '-' && is_unary && self.peek().is_some_and(|c| c.is_ascii_digit()) {
                    // The sign belongs to the number alone: -1^ is -1 plus up.
                    return self.named(true);
                } else if next == '-' {
                    self.group.prefixes.push(Prefix::Minus);
                }
                self.group.wants_term = true;
                Ok(())
            }
            _ if self.has_term() => Err(self.fault(format!("expected `+`, `-`, `,` or `|` before `{next}`"))),
            '(' | '{' => {
                let opening = Some((next, self.at));
                self.advance();
                let inner = Group { opening, start: self.at, ..Group::default() };
                self.outer.push(std::mem::replace(&mut self.group, inner));
                Ok(())
            }
            _ if self.rest().starts_with("tiny") || self.rest().starts_with("miny") => {
                self.group.prefixes.push(if next == 't' { Prefix::Tiny } else { Prefix::Miny });
                self.group.wants_term = true;
                self.at += "tiny".len();
                Ok(())
            }
            _ => self.named(false),
        }
    }

    fn separate(&mut self, mark: char) -> Result<()> {
        if mark == '|' && self.group.has_bar {
            return Err(self.fault("a game has one `|`; put braces round an option that has its own"));
        }
        if mark == ',' && self.group.sum.is_none() {
            return Err(self.fault("expected a value before `,`"));
        }
        self.end_option()?;
        self.advance();
        self.group.start = self.at;
        self.group.has_bar |= mark == '|';
        self.group.wants_term = mark == ',';
        Ok(())
    }

    fn end_option(&mut self) -> Result<()> {
        if self.group.wants_term {
            return Err(self.fault("a value is missing here"));
        }
        let group = &mut self.group;
        if let Some(sum) = group.sum.take() {
            group.options[usize::from(group.has_bar)].push(sum);
            group.places[usize::from(group.has_bar)].push(group.start..self.at);
        }
        Ok(())
    }

    /// The value of the group that ends here, and the places of its options.
    fn finish(&mut self) -> Result<(Form, [Vec<Range<usize>>; 2])> {
        self.end_option()?;
        let group = std::mem::take(&mut self.group);
        let value = match &group.options[0][..] {
            _ if group.has_bar => self.forms.simplify(group.options, self.budget)?,
            &[only] if !matches!(group.opening, Some(('{', _))) => only,
            [] if group.opening.is_none() => return Err(self.fault("a value is missing here")),
            _ => return Err(self.fault("expected a `|` between Left's options and Right's")),
        };
        Ok((value, group.places))
    }

    fn close(&mut self, bracket: char) -> Result<[Vec<Range<usize>>; 2]> {
        let partner = if bracket == ')' { '(' } else { '{' };
        if self.group.opening.is_none_or(|(opening, _)| opening != partner) {
            return Err(self.fault(format!("this `{bracket}` closes no `{partner}`")));
        }
        let (value, places) = self.finish()?;
        self.advance();
        self.group = self.outer.pop().unwrap_or_default();
        self.add(value).map(|()| places)
    }

    fn add(&mut self, mut term: Form) -> Result<()> {
        let forms = &mut *self.forms;
        let budget = self.budget;
        while let Some(prefix) = self.group.prefixes.pop() {
            let negative = forms.negative(term, budget)?;
            term = match prefix {
                Prefix::Minus => negative,
                Prefix::PlusMinus => forms.simplify([vec![term], vec![negative]], budget)?,
                Prefix::Tiny | Prefix::Miny => {
                    let threat = forms.simplify([vec![Form::ZERO], vec![negative]], budget)?;
                    let tiny = forms.simplify([vec![Form::ZERO], vec![threat]], budget)?;
                    if matches!(prefix, Prefix::Tiny) { tiny } else { forms.negative(tiny, budget)? }
                }
            };
        }
        self.group.sum = Some(forms.sum(self.group.sum.unwrap_or(Form::ZERO), term, budget)?);
        self.group.wants_term = false;
        Ok(())
    }

    /// A number, ups and a nimber, of which any but all may be left out.
    fn named(&mut self, is_negative: bool) -> Result<()> {
        let start = self.at;
        let number = self.number("./")?.unwrap_or_default();
        if num::bit_length(number.denom()) != number.denom().trailing_zeros().unwrap_or(0) + 1 {
            let error =
                Error::input(format!("{number} is no value of a finite game: its denominator is not a power of 2"));
            return Err(error.at(&self.text.span_of(start..self.at)));
        }
        let mut ups = 0;
        for (side, single, double) in [(Side::Left, "^↑", "⇑"), (Side::Right, "v↓", "⇓")] {
            if ups == 0 && self.take(double) {
                ups = 2 * side.sign();
            } else if ups == 0 && self.take(single) {
                let count = i64::try_from(self.count()?).ok().filter(|&count| count < 1 << 62);
                let too_many = || Error::limit("a value may have at most 2^62 ups").at(self.text.span());
                ups = count.ok_or_else(too_many)? * side.sign();
            }
        }
        let nimber = if self.take("*") { self.count()? } else { Int::ZERO };
        if self.at == start {
            return Err(self.fault(format!("`{}` does not start a value", self.peek().unwrap_or(' '))));
        }
        let term = self.forms.of_nus(Nus { number: if is_negative { -number } else { number }, ups, nimber });
        self.add(term)
    }

    fn count(&mut self) -> Result<Int> {
        Ok(self.number("")?.map_or(Int::ONE, |count| count.to_integer()))
    }

    fn number(&mut self, marks: &str) -> Result<Option<Rational>> {
        let start = self.at;
        let mut digits = String::new();
        while let Some(next) = self.peek().filter(|&c| c.is_ascii_digit() || marks.contains(c)) {
            digits.push(next);
            self.advance();
        }
        if digits.is_empty() {
            return Ok(None);
        }
        num::parse_literal(&digits).map(Some).map_err(|why| {
            let error = match why {
                LiteralError::TooLarge => Error::limit(format!("a number may have at most {} bits", num::MAX_BITS)),
                _ => Error::input(format!("`{digits}` is not a number")),
            };
            error.at(&self.text.span_of(start..self.at))
        })
    }
}

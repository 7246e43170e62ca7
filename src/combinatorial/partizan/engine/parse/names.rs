//! Reads a value that has a name: a number, ups and a nimber, in signs or in words.

use super::Parser;
use crate::combinatorial::game::Side;
use crate::combinatorial::partizan::engine::Nus;
use crate::diagnostic::{Error, Result};
use crate::num::{self, Int, LiteralError, Rational};

const FRACTIONS: [(&str, i64); 7] = [("⅛", 1), ("¼", 2), ("⅜", 3), ("½", 4), ("⅝", 5), ("¾", 6), ("⅞", 7)];

const ARROWS: [(Side, &str, &str, &str); 2] = [(Side::Left, "^↑", "⇑", "up"), (Side::Right, "v↓", "⇓", "down")];

impl Parser<'_> {
    /// Any of the three parts but all may be left out.
    pub(super) fn named(&mut self, is_negative: bool) -> Result<Nus> {
        let start = self.at;
        let sign = if is_negative { -1 } else { 1 };
        let (number, ups) = match self.multiple_of_up()? {
            Some(ups) => (Rational::default(), ups * sign),
            None => (self.dyadic()? * num::integer(sign), self.ups()?),
        };
        let nimber = self.nimber()?.unwrap_or_default();
        if self.at == start {
            return Err(self.fault(format!("`{}` does not start a value", self.peek().unwrap_or(' '))));
        }
        Ok(Nus { number, ups, nimber })
    }

    pub(super) fn nimber(&mut self) -> Result<Option<Int>> {
        if self.take_word("star") {
            self.skip_blanks();
        } else if !self.take("*") {
            return Ok(None);
        }
        self.count().map(Some)
    }

    pub(super) fn is_at_number(&self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit()) || FRACTIONS.iter().any(|it| self.rest().starts_with(it.0))
    }

    pub(super) fn is_at_subscript(&self) -> bool {
        self.rest().starts_with(|c| ('₀'..='₉').contains(&c))
    }

    /// Takes a word in any letter case, with the blanks before it.
    pub(super) fn take_word(&mut self, word: &str) -> bool {
        let rest = self.rest().trim_start();
        let is_next = rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        if is_next {
            self.at += self.rest().len() - rest.len() + word.len();
        }
        is_next
    }

    fn skip_blanks(&mut self) {
        self.at += self.rest().len() - self.rest().trim_start().len();
    }

    /// The books write three ups as `3.↑` or `3·↑`.
    fn multiple_of_up(&mut self) -> Result<Option<i64>> {
        let start = self.at;
        if let Some(count) = self.number("")?
            && self.take(".·⋅∙×")
        {
            for (side, single, ..) in ARROWS {
                if self.take(single) {
                    return self.bounded(count.to_integer()).map(|count| Some(count * side.sign()));
                }
            }
        }
        self.at = start;
        Ok(None)
    }

    /// Zero if there is no number.
    fn dyadic(&mut self) -> Result<Rational> {
        let start = self.at;
        let mut number = if self.take_word("zero") { None } else { self.number("./")? }.unwrap_or_default();
        if number.is_integer() {
            number += self.proper_fraction()?;
        }
        if !is_dyadic(&number) {
            return Err(Error::input(not_dyadic(&number)).at(&self.text.span_of(start..self.at)));
        }
        Ok(number)
    }

    /// The second part of `1½` or `1 1/2`, or zero.
    fn proper_fraction(&mut self) -> Result<Rational> {
        if let Some((_, eighths)) = FRACTIONS.into_iter().find(|(sign, _)| self.take_word(sign)) {
            return Ok(num::ratio(eighths, 8));
        }
        let start = self.at;
        self.skip_blanks();
        match self.number("/")?.filter(|it| !it.is_integer() && it.numer() < it.denom()) {
            Some(fraction) => Ok(fraction),
            None => {
                self.at = start;
                Ok(Rational::default())
            }
        }
    }

    fn ups(&mut self) -> Result<i64> {
        let start = self.at;
        let times = [("double", 2), ("triple", 3)].into_iter().find(|(word, _)| self.take_word(word));
        if times.is_some() {
            self.take("-");
        }
        if let Some((side, ..)) = ARROWS.into_iter().find(|arrow| self.take_word(arrow.3)) {
            return Ok(times.map_or(1, |it| it.1) * side.sign());
        }
        self.at = start;
        for (side, single, double, _) in ARROWS {
            if self.take(double) {
                return Ok(2 * side.sign());
            }
            let arrows = std::iter::from_fn(|| self.take(single).then_some(())).count();
            match arrows {
                0 => {}
                // A subscript on an arrow names another game than a multiple.
                1 if !self.is_at_subscript() => return self.count().and_then(|it| Ok(self.bounded(it)? * side.sign())),
                _ => return Ok(arrows as i64 * side.sign()),
            }
        }
        Ok(0)
    }

    fn bounded(&self, ups: Int) -> Result<i64> {
        let too_many = || Error::limit("a value may have at most 2^62 ups").at(self.text.span());
        i64::try_from(ups).ok().filter(|&ups| ups < 1 << 62).ok_or_else(too_many)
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
        // In `2.*` the dot may be meant as a multiple.
        let is_cut_short = digits.ends_with('.') && !self.rest().trim().is_empty();
        let error = match num::parse_literal(&digits) {
            Ok(number) if !is_cut_short => return Ok(Some(number)),
            Err(LiteralError::TooLarge) => Error::limit(format!("a number may have at most {} bits", num::MAX_BITS)),
            _ => Error::input(format!("`{digits}` is not a number")),
        };
        Err(error.at(&self.text.span_of(start..self.at)))
    }
}

pub fn is_dyadic(number: &Rational) -> bool {
    num::bit_length(number.denom()) == number.denom().trailing_zeros().unwrap_or(0) + 1
}

pub fn not_dyadic(number: &Rational) -> String {
    format!("{number} is no value of a finite game: its denominator is not a power of 2")
}

//! Reads values as they are printed, and sums of them. Printed values nest to any depth, so nothing here recurses.

mod names;

use std::ops::Range;

pub use self::names::{is_dyadic, not_dyadic};
use super::{Form, Forms};
use crate::diagnostic::{Error, Result};
use crate::formula::{Text, plain};
use crate::limits::Budget;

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

/// One player's options, with where each stands.
#[derive(Default)]
struct Listed {
    options: Vec<Form>,
    places: Vec<Range<usize>>,
}

/// Left's options, before a run of bars. The longest run parts the whole game, as in `{3 || 2 | 1}`.
struct Bar {
    left: Listed,
    length: usize,
    /// Where the game that it parts starts.
    start: usize,
}

/// An open bracket, or the whole text.
#[derive(Default)]
struct Group {
    /// The bracket, and where it stands.
    opening: Option<(char, usize)>,
    /// Those that still wait for Right's options, longest first.
    bars: Vec<Bar>,
    /// The options since the last bar, and where they start.
    listed: Listed,
    list_start: usize,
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
        if next.is_whitespace() || next == '∅' {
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
    let has_bar = !parser.group.bars.is_empty();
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
            ',' | '|' | '‖' => self.separate(next),
            '⧾' | '⧿' => {
                self.advance();
                self.prefix(if next == '⧾' { Prefix::Tiny } else { Prefix::Miny })
            }
            '+' | '-' | '±' => {
                let is_unary = !self.has_term();
                self.advance();
                if next == '±' || (next == '+' && self.take("-")) {
                    self.group.prefixes.push(Prefix::PlusMinus);
                } else if self.take("_") || self.is_at_subscript() {
                    self.group.prefixes.push(if next == '+' { Prefix::Tiny } else { Prefix::Miny });
                } else if next == '-' && is_unary && self.is_at_number() {
                    // The sign belongs to the number alone: -1^ is -1 plus up.
                    return self.add_named(true);
                } else if next == '-' {
                    self.group.prefixes.push(Prefix::Minus);
                }
                self.group.wants_term = true;
                Ok(())
            }
            _ if self.has_term() => self.add_star(next),
            '(' | '{' => {
                let opening = Some((next, self.at));
                self.advance();
                let inner = Group { opening, list_start: self.at, start: self.at, ..Group::default() };
                self.outer.push(std::mem::replace(&mut self.group, inner));
                Ok(())
            }
            _ if self.take_word("tiny") => self.worded_prefix(Prefix::Tiny),
            _ if self.take_word("miny") => self.worded_prefix(Prefix::Miny),
            _ => self.add_named(false),
        }
    }

    fn prefix(&mut self, prefix: Prefix) -> Result<()> {
        self.group.prefixes.push(prefix);
        self.group.wants_term = true;
        Ok(())
    }

    /// In `tiny-2`, the hyphen is no sign.
    fn worded_prefix(&mut self, prefix: Prefix) -> Result<()> {
        self.take("-_");
        self.prefix(prefix)
    }

    fn add_named(&mut self, is_negative: bool) -> Result<()> {
        let nus = self.named(is_negative)?;
        let term = self.forms.of_nus(nus);
        self.add(term)
    }

    /// Only a star may follow a term without a sign, as in `{1 | 0}*`. Two together might be meant as a power.
    fn add_star(&mut self, next: char) -> Result<()> {
        let follows_star = self.text.as_str()[..self.at].trim_end().ends_with('*');
        let nimber = if follows_star { None } else { self.nimber()? };
        let nimber = nimber.ok_or_else(|| self.fault(format!("expected `+`, `-`, `,` or `|` before `{next}`")))?;
        let term = self.forms.nimber(nimber);
        self.add(term)
    }

    fn separate(&mut self, mark: char) -> Result<()> {
        if mark == ',' && self.group.sum.is_none() {
            return Err(self.fault("expected a value before `,`"));
        }
        self.end_option()?;
        if mark == ',' {
            self.advance();
        } else {
            self.bar()?;
        }
        self.group.start = self.at;
        self.group.wants_term = mark == ',';
        Ok(())
    }

    fn bar(&mut self) -> Result<()> {
        let marks = self.rest().chars().map(plain).take_while(|c| matches!(c, '|' | '‖')).collect::<String>();
        let length = marks.chars().count() + marks.matches('‖').count();
        while self.group.bars.last().is_some_and(|bar| bar.length < length) {
            self.end_game()?;
        }
        if self.group.bars.last().is_some_and(|bar| bar.length == length) {
            return Err(self.fault("a game has one main bar; put braces round an option that has its own"));
        }
        marks.chars().for_each(|_| self.advance());
        let start = std::mem::replace(&mut self.group.list_start, self.at);
        self.group.bars.push(Bar { left: std::mem::take(&mut self.group.listed), length, start });
        Ok(())
    }

    fn end_option(&mut self) -> Result<()> {
        if self.group.wants_term {
            return Err(self.fault("a value is missing here"));
        }
        let group = &mut self.group;
        if let Some(sum) = group.sum.take() {
            group.listed.options.push(sum);
            group.listed.places.push(group.start..self.at);
        }
        Ok(())
    }

    /// Makes the game round the last bar, if there is one, into an option. Returns the places of its own options.
    fn end_game(&mut self) -> Result<Option<[Vec<Range<usize>>; 2]>> {
        let Some(Bar { left, start, .. }) = self.group.bars.pop() else { return Ok(None) };
        let right = std::mem::take(&mut self.group.listed);
        self.group.listed.options.push(self.forms.simplify([left.options, right.options], self.budget)?);
        self.group.listed.places.push(start..self.at);
        self.group.list_start = start;
        Ok(Some([left.places, right.places]))
    }

    /// The value of the group that ends here, and the places of its options.
    fn finish(&mut self) -> Result<(Form, [Vec<Range<usize>>; 2])> {
        self.end_option()?;
        let mut places = None;
        while let Some(outer) = self.end_game()? {
            places = Some(outer);
        }
        let group = std::mem::take(&mut self.group);
        let prefixes = self.outer.last_mut().map(|outer| &mut outer.prefixes);
        let value = match group.listed.options[..] {
            [only] if places.is_some() || !matches!(group.opening, Some(('{', _))) => only,
            [] if group.opening.is_none() => return Err(self.fault("a value is missing here")),
            [_, ..] if prefixes.and_then(|it| it.pop_if(|it| matches!(it, Prefix::PlusMinus))).is_some() => {
                self.plus_minus(group.listed.options)?
            }
            _ => return Err(self.fault("expected a `|` between Left's options and Right's")),
        };
        Ok((value, places.unwrap_or_default()))
    }

    /// The game in which Left has these options, and Right their negatives.
    fn plus_minus(&mut self, options: Vec<Form>) -> Result<Form> {
        let negatives =
            options.iter().map(|&option| self.forms.negative(option, self.budget)).collect::<Result<_>>()?;
        self.forms.simplify([options, negatives], self.budget)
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
}

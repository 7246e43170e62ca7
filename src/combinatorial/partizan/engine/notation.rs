//! Values as text.

use super::{Form, Forms, Nus};
use crate::num::{Int, Rational};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Numbers, `^`, `v`, `*` and braces, as in JSON.
    Plain,
    /// Also arrows, switches and tinies.
    Book,
}

enum Piece {
    Form(Form),
    Mark(&'static str),
}

impl Forms {
    /// The canonical form, unless it takes more than `room` bytes. Shared options make some forms vast as text.
    pub fn text(&self, g: Form, style: Style, room: usize) -> Option<String> {
        let mut text = String::new();
        let mut waiting = vec![Piece::Form(g)];
        while let Some(piece) = waiting.pop() {
            match piece {
                Piece::Mark(mark) => text += mark,
                Piece::Form(form) => match self.name(form, style) {
                    Some(name) => text += &name,
                    None => {
                        let [left, right] = self.braces(form)?;
                        for (options, closing) in [(right, "}"), (left, " | ")] {
                            for (index, &option) in options.iter().rev().enumerate() {
                                waiting.push(Piece::Mark(if index == 0 { closing } else { ", " }));
                                waiting.push(Piece::Form(option));
                            }
                        }
                        text.push('{');
                    }
                },
            }
            if text.len() > room {
                return None;
            }
        }
        Some(text)
    }

    fn name(&self, g: Form, style: Style) -> Option<String> {
        if let Some(nus) = self.nus(g) {
            return Some(nus.name(style));
        }
        let (left, right) = self.only_options(g).filter(|_| style == Style::Book)?;
        if let Some((high, low)) = self.switch(g) {
            return (*high == -low).then(|| format!("±{high}"));
        }
        let tiny = self.switch(right).filter(|(high, _)| left == Form::ZERO && high.numer().is_zero());
        let miny = self.switch(left).filter(|(_, low)| right == Form::ZERO && low.numer().is_zero());
        tiny.map(|(_, low)| format!("tiny({})", -low)).or(miny.map(|(high, _)| format!("miny({high})")))
    }

    fn only_options(&self, g: Form) -> Option<(Form, Form)> {
        let [left, right] = self.braces(g)?;
        (left.len() == 1 && right.len() == 1).then(|| (left[0], right[0]))
    }

    /// The two numbers of a game {a | b} with a > b.
    fn switch(&self, g: Form) -> Option<(&Rational, &Rational)> {
        let (left, right) = self.only_options(g)?;
        let number = |form| self.nus(form).filter(|nus| nus.is_number()).map(|nus| &nus.number);
        Some((number(left)?, number(right)?))
    }
}

impl Nus {
    pub fn name(&self, style: Style) -> String {
        let number =
            if self.number.numer().is_zero() && !self.is_number() { String::new() } else { self.number.to_string() };
        let arrow = match (style, self.ups > 0) {
            (Style::Plain, true) => "^",
            (Style::Plain, false) => "v",
            (Style::Book, true) => "↑",
            (Style::Book, false) => "↓",
        };
        let ups = match self.ups {
            2 if style == Style::Book => "⇑".into(),
            -2 if style == Style::Book => "⇓".into(),
            ups => counted(arrow, &ups.unsigned_abs().into()),
        };
        format!("{number}{ups}{}", counted("*", &self.nimber))
    }
}

fn counted(sign: &str, count: &Int) -> String {
    match u8::try_from(count) {
        Ok(0) => String::new(),
        Ok(1) => sign.into(),
        _ => format!("{sign}{count}"),
    }
}

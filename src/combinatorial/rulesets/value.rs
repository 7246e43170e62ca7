//! Games that are typed as their values.

use std::sync::Arc;

use itertools::Itertools;

use super::{Convention, Holds, Key, Moves, Notation, Ruleset, Shape, as_text, either_side, heaps};
use crate::combinatorial::game::{Part, Position, Side};
use crate::combinatorial::partizan::engine::{Form, FormValues, Forms, Nus, Parsed, Style, parse};
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text, Value};
use crate::input::toml::{Item, Table};
use crate::limits::Budget;

/// The most bytes in an option that has to be written out.
const LONGEST_OPTION: usize = 1 << 20;

pub const NOTATION: Notation = Notation {
    name: "value",
    keys: &[Key {
        name: "games",
        holds: Holds::Quantity,
        description: "value: games such as \"{1 | -1}\" or \"^ + *2\".",
    }],
    read,
};

fn read(table: &Table, _: &Scope, budget: &Budget) -> Result<Part> {
    let mut forms = Forms::default();
    let game = |item: &Item| {
        let text = item.as_formula()?;
        parse(&text, &mut forms, budget)?;
        Ok(position(text.as_str()))
    };
    let start = table.require("games")?.one_or_many().iter().map(game).collect::<Result<_>>()?;
    Ok(Part { rules: Arc::new(Typed), start })
}

fn position(text: &str) -> Position {
    Value::Label(text.split_whitespace().join(" ").into())
}

fn parsed(position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Parsed> {
    parse(&Text::new("value", as_text(position)), forms, budget)
}

#[derive(Debug)]
struct Typed;

impl Ruleset for Typed {
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        either_side(self, from, budget)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Board
    }

    fn name(&self) -> String {
        "value".into()
    }

    fn description(&self) -> String {
        "In a game {A, B | C}, Left may move to A or B, and Right to C.".into()
    }

    fn convention(&self) -> Convention {
        Convention::Partizan
    }

    /// A game in braces has the options that were typed, and any other those of its canonical form.
    fn moves_for<'a>(&'a self, side: Side, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        let mut forms = Forms::default();
        let Parsed { value, options } = parsed(from, &mut forms, budget)?;
        // A large nimber has too many options to list at once.
        if let Some(nus) = forms.nus(value).filter(|nus| options.is_none() && nus.ups == 0 && !nus.is_number()).cloned()
        {
            let smaller = heaps::below(nus.nimber.clone()).map(move |nimber| Nus { nimber, ..nus.clone() });
            return Ok(Box::new(smaller.map(|nus| position(&nus.name(Style::Plain)))));
        }
        let options: Vec<Position> = match options {
            Some(places) => places[side as usize].iter().map(|place| position(&as_text(from)[place.clone()])).collect(),
            None => {
                let options = forms.options(value, side)?;
                let too_long = || Error::limit(format!("an option takes over {LONGEST_OPTION} characters to write"));
                let written = |&option| forms.text(option, Style::Plain, LONGEST_OPTION).ok_or_else(too_long);
                options.iter().map(written).map_ok(|text| position(&text)).collect::<Result<_>>()?
            }
        };
        Ok(Box::new(options.into_iter().unique()))
    }

    fn form_values(&self) -> Option<Box<dyn FormValues>> {
        Some(Box::new(Typed))
    }
}

impl FormValues for Typed {
    fn value(&mut self, position: &Position, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        Ok(parsed(position, forms, budget)?.value)
    }
}

//! Toads and Frogs: creatures step or jump along a strip, Toads to the right and Frogs to the left.

use std::sync::Arc;

use super::keys::lettered;
use super::{Convention, Holds, Key, Moves, Notation, Ruleset, Shape, as_text, either_side, within};
use crate::combinatorial::game::{Part, Position, Side};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;

pub const NOTATION: Notation = Notation {
    name: "toads-and-frogs",
    keys: &[Key { name: "strips", holds: Holds::Texts, description: "toads-and-frogs: strips such as \"TT_FF\"." }],
    read: |table, _, _| {
        let square = |letter: char| match letter.to_ascii_uppercase() {
            creature @ ('T' | 'F') => Some(creature),
            '_' | '.' | '□' => Some('_'),
            _ => None,
        };
        let start =
            lettered(table.require("strips")?, square, "a strip has T for a toad, F for a frog and _ for a space")?;
        Ok(Part { rules: Arc::new(ToadsAndFrogs), start })
    },
};

#[derive(Debug)]
struct ToadsAndFrogs;

impl Ruleset for ToadsAndFrogs {
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        either_side(self, from, budget)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Board
    }

    fn name(&self) -> String {
        "Toads and Frogs".into()
    }

    fn description(&self) -> String {
        "Left moves a toad (T) to the right, and Right a frog (F) to the left: a step into a space, or a jump into one \
         over a creature of the other kind."
            .into()
    }

    fn convention(&self) -> Convention {
        Convention::Partizan
    }

    fn moves_for<'a>(&'a self, side: Side, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        let strip = as_text(from).to_owned();
        let changes = match side {
            Side::Left => [("T_", "_T"), ("TF_", "_FT")],
            Side::Right => [("_F", "F_"), ("_TF", "FT_")],
        };
        budget.spend(10 + strip.len() as u64)?;
        Ok(Box::new((0..strip.len()).filter_map(move |place| {
            let (before, after) = changes.into_iter().find(|(before, _)| strip[place..].starts_with(before))?;
            Some(Value::Label([&strip[..place], after, &strip[place + before.len()..]].concat().into()))
        })))
    }

    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        let squares = as_text(from).bytes().zip(as_text(&to[0]).bytes()).zip(1..);
        let vacated = squares.into_iter().find(|((before, after), _)| before != after && *after == b'_');
        let ((creature, _), square) = vacated.unwrap_or_default();
        let creature = if creature == b'T' { "toad" } else { "frog" };
        within(component, format!("move the {creature} on square {square}, leaving {}", self.show(&to[0])))
    }
}

//! Reading claims that several kinds of combinatorial game share.

use super::game::Game;
use crate::diagnostic::{Error, Result};
use crate::document::Line;
use crate::formula::{Text, Value};
use crate::input::toml::{Data, Item};
use crate::limits::Budget;
use crate::marking::{self, Finding};
use crate::num::{self, Int, Rational};

/// An answer as it was typed, without its quotes.
pub fn typed_text(item: &Item) -> Text {
    match &item.data {
        Data::String(text) => text.clone(),
        _ => Text::verbatim(item.span.clone()),
    }
}

/// An answer without the name that it is given in `t = 5/4` or `o(G) = N`.
pub fn unnamed_text(item: &Item) -> Text {
    let text = typed_text(item);
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || "()_".contains(c))
    };
    match text.as_str().split_once('=') {
        Some((name, rest)) if is_name(name.trim()) && !rest.starts_with('=') => {
            text.slice(name.len() + 1..text.as_str().len())
        }
        _ => text,
    }
}

/// Refuses a condition, which would count as 0 or 1.
fn claimed_value(item: &Item, game: &Game, budget: &Budget) -> Result<Value> {
    let scope = game.scope.with_budget(budget);
    match &item.data {
        Data::String(text) => marking::number(&scope, text)?.eval(&[], budget),
        _ => item.value(&scope),
    }
}

pub fn claimed_number(item: &Item, game: &Game, budget: &Budget) -> Result<Rational> {
    let value = match &item.data {
        Data::String(_) => marking::number(&game.scope.with_budget(budget), &unnamed_text(item))?.eval(&[], budget)?,
        _ => claimed_value(item, game, budget)?,
    };
    value.to_rational().ok_or_else(|| item.expected("a whole number or a fraction"))
}

pub fn claimed_count(item: &Item, game: &Game, budget: &Budget) -> Result<Int> {
    let value = claimed_value(item, game, budget)?;
    let fault = || Error::input(format!("expected a whole number, 0 or more, found {}", value.describe()));
    value.to_int().filter(|count| *count >= Int::ZERO).ok_or_else(|| fault().at(&item.span))
}

/// A decimal of two or more places may be the truth, rounded.
pub fn judge_number(item: &Item, claimed: &Rational, truth: &Rational, reason: Line, hint: &str) -> Finding {
    if claimed == truth {
        return Finding::correct(reason);
    }
    let text = unnamed_text(item);
    let text = text.as_str().trim();
    match text.split_once('.').map(|(_, places)| places.len()) {
        Some(places @ 2..) if num::to_decimal(truth, places) == text => Finding::rounded(truth.to_string()),
        _ => Finding::wrong(reason, hint),
    }
}

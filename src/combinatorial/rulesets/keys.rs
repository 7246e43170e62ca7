//! The keys of a ruleset in a game file, and the kinds of value that they hold.

use crate::combinatorial::game::Position;
use crate::combinatorial::impartial::engine::Graph;
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Value};
use crate::input::toml::{Data, Item};
use crate::num::Int;

#[derive(Debug, Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub holds: Holds,
    /// What an editor shows, through the schema.
    pub description: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub enum Holds {
    /// A number, a formula, or nested arrays of them.
    Quantity,
    Text,
    /// One string or several.
    Texts,
    /// A table or an array of quantities.
    Table,
}

/// The items of an array, or of a formula that gives a list, each with the place to blame for it.
fn listed<'a>(item: &'a Item, scope: &Scope) -> Result<Vec<(Value, &'a Item)>> {
    if let Data::Array(items) = &item.data {
        return items.iter().map(|item| Ok((item.value(scope)?, item))).collect();
    }
    let value = item.value(scope)?;
    Ok(value.as_list().unwrap_or(std::slice::from_ref(&value)).iter().map(|value| (value.clone(), item)).collect())
}

fn whole(value: &Value, item: &Item, what: &str, least: u8) -> Result<Int> {
    value.to_int().filter(|n| *n >= Int::from(least)).ok_or_else(|| {
        Error::input(format!("{what} must be a whole number, {least} or more, not {}", value.describe())).at(&item.span)
    })
}

pub fn at_least(least: u8, item: &Item, what: &str, scope: &Scope) -> Result<Int> {
    whole(&item.value(scope)?, item, what, least)
}

pub fn naturals(item: &Item, what: &str, least: u8, scope: &Scope) -> Result<Vec<Int>> {
    listed(item, scope)?.iter().map(|(value, item)| whole(value, item, what, least)).collect()
}

/// A string, or a number's digits as they were written.
pub fn written<'a>(item: &'a Item, wanted: &str) -> Result<&'a str> {
    match &item.data {
        Data::String(text) => Ok(text.as_str()),
        Data::Number(_) => Ok(item.span.text()),
        _ => Err(item.expected(wanted)),
    }
}

/// A vertex is a name, not a formula.
pub fn vertex(item: &Item) -> Result<Position> {
    written(item, "the name of a vertex").map(Graph::vertex)
}

/// Strings of letters as positions. `letter` gives the standard form of each that is allowed, and `help` lists them.
pub fn lettered(item: &Item, letter: impl Fn(char) -> Option<char>, help: &str) -> Result<Vec<Position>> {
    let position = |item: &Item| {
        let unknown =
            |typed: char| Error::input(format!("`{typed}` has no meaning here")).at(&item.span).with_help(help);
        let typed = item.as_text()?.as_str().chars().filter(|typed| !typed.is_whitespace());
        let letters: Result<String> = typed.map(|typed| letter(typed).ok_or_else(|| unknown(typed))).collect();
        Ok(Value::Label(letters?.into()))
    };
    item.one_or_many().iter().map(position).collect()
}

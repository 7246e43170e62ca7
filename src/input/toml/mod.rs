//! TOML as a tree of exact values, each with its place in the file.

mod numbers;
mod slips;
mod strings;

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};
use num_traits::Signed;
pub use numbers::{Numbers, parse_game};

use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Body, Scope, Text, Value};
use crate::num::{self, Int, LiteralError, Rational};

#[derive(Debug, Clone)]
pub struct Item {
    pub span: Span,
    pub data: Data,
}

#[derive(Debug, Clone)]
pub enum Data {
    /// Exact; `Item::span` has the digits as they were written.
    Number(Rational),
    String(Text),
    Bool(bool),
    Array(Vec<Item>),
    /// Only a game's `matrix` takes this form.
    Numbers(Numbers),
    Table(Table),
}

/// Keys and their values, in the file's order.
#[derive(Debug, Clone)]
pub struct Table {
    pub span: Span,
    entries: Vec<(Text, Item)>,
}

/// Parses the whole of `source`.
pub fn parse(source: &Span) -> Result<Table> {
    let text = source.source.text.as_str();
    parse_as(text, source)
        .or_else(|error| slips::with_plain_punctuation(text).map_or(Err(error), |plain| parse_as(&plain, source)))?
}

/// Parses a text that has every word where `source` has it. The outer error is one of syntax.
fn parse_as(text: &str, source: &Span) -> Result<Result<Table>> {
    match DeTable::parse(text) {
        Ok(root) => Ok(table(root.get_ref(), source.with_range(0..0))),
        Err(error) => Err(slips::explain(&error, source)),
    }
}

fn table(parsed: &DeTable, span: Span) -> Result<Table> {
    let entries = parsed
        .iter()
        .map(|(key, value)| Ok((strings::locate(key.get_ref(), span.with_range(key.span())), item(value, &span)?)));
    Ok(Table { entries: entries.collect::<Result<_>>()?, span })
}

fn item(parsed: &Spanned<DeValue>, source: &Span) -> Result<Item> {
    let span = source.with_range(parsed.span());
    let number =
        |read: Result<Rational, LiteralError>| read.map(Data::Number).map_err(|error| Error::from(error).at(&span));
    let data = match parsed.get_ref() {
        DeValue::Integer(n) if n.radix() == 10 => number(num::parse_literal(n.as_str()))?,
        DeValue::Integer(n) if n.as_str().len() * 4 > num::MAX_BITS => number(Err(LiteralError::TooLarge))?,
        DeValue::Integer(n) => {
            number(Int::from_str_radix(n.as_str(), n.radix()).map(num::integer).map_err(|_| LiteralError::Malformed))?
        }
        DeValue::Float(x) if x.as_str().ends_with(['f', 'n']) => {
            return Err(Error::input(format!("`{}` is not an exact number", span.text()))
                .at(&span)
                .with_help("an unbounded set of actions is written in quotes: interval = \"[0, inf)\""));
        }
        DeValue::Float(x) => number(num::parse_literal(x.as_str()))?,
        DeValue::String(text) => Data::String(strings::locate(text, span.clone())),
        DeValue::Boolean(truth) => Data::Bool(*truth),
        DeValue::Datetime(_) => {
            let help = format!("if it is text or a formula, put it in quotes: \"{}\"", span.text());
            return Err(Error::input("TOML reads this as a date or a time").at(&span).with_help(help));
        }
        DeValue::Array(items) => Data::Array(items.iter().map(|inner| item(inner, source)).collect::<Result<_>>()?),
        DeValue::Table(entries) => Data::Table(table(entries, span.clone())?),
    };
    Ok(Item { span, data })
}

impl Item {
    /// The error for finding this where `wanted`, such as "a string", belongs.
    pub fn expected(&self, wanted: &str) -> Error {
        let found = match self.data {
            Data::Number(_) => "a number",
            Data::String(_) => "a string",
            Data::Bool(_) => "true or false",
            Data::Array(_) | Data::Numbers(_) => "an array",
            Data::Table(_) => "a table",
        };
        Error::input(format!("expected {wanted}, found {found}")).at(&self.span)
    }

    pub fn as_text(&self) -> Result<&Text> {
        if let Data::String(text) = &self.data { Ok(text) } else { Err(self.expected("a string in quotes")) }
    }

    pub fn as_array(&self) -> Result<&[Item]> {
        if let Data::Array(items) = &self.data { Ok(items) } else { Err(self.expected("an array in [ ]")) }
    }

    pub fn as_table(&self) -> Result<&Table> {
        if let Data::Table(table) = &self.data { Ok(table) } else { Err(self.expected("a table")) }
    }

    pub fn as_bool(&self) -> Result<bool> {
        if let Data::Bool(truth) = self.data { Ok(truth) } else { Err(self.expected("true or false, without quotes")) }
    }

    /// An array's items, or this item alone.
    pub fn one_or_many(&self) -> &[Item] {
        self.as_array().unwrap_or(std::slice::from_ref(self))
    }

    /// A string or a number, as the text of a formula.
    pub fn as_formula(&self) -> Result<Text> {
        match &self.data {
            Data::String(text) => Ok(text.clone()),
            Data::Number(value) => Ok(Text::rewritten(value.to_string(), self.span.clone())),
            _ => Err(self.expected("a number or a formula in quotes")),
        }
    }

    /// A number, a formula, or nested arrays of them, not yet evaluated.
    pub fn as_body(&self) -> Result<Body> {
        let span = self.span.clone();
        Ok(match &self.data {
            Data::Number(value) => Body::Number(value.clone(), span),
            Data::Bool(truth) => Body::Number(num::integer(u8::from(*truth)), span),
            Data::String(text) => Body::Formula(text.clone()),
            Data::Array(items) => Body::List(items.iter().map(Item::as_body).collect::<Result<_>>()?, span),
            Data::Table(_) | Data::Numbers(_) => return Err(self.expected("a number, a formula or an array")),
        })
    }

    /// Evaluates a number, a formula, or nested arrays of them.
    pub fn value(&self, scope: &Scope) -> Result<Value> {
        match &self.data {
            Data::Number(value) => Ok(value.clone().into()),
            Data::String(text) => scope.evaluate(text),
            Data::Array(items) => items.iter().map(|item| item.value(scope)).collect::<Result<_>>().map(Value::List),
            _ => Err(self.expected("a number, a formula or an array")),
        }
    }

    /// Evaluates to 0, 1, 2, ...
    pub fn natural(&self, scope: &Scope) -> Result<Int> {
        let value = self.value(scope)?;
        value.to_int().filter(|n| !n.is_negative()).ok_or_else(|| {
            let error =
                Error::input(format!("expected a whole number, 0 or more, found {}", value.describe())).at(&self.span);
            if let Value::Symbolic(_) = value {
                error.with_program_help("give the symbol a value with --set NAME=VALUE")
            } else {
                error
            }
        })
    }
}

impl Table {
    pub fn new(span: Span, entries: Vec<(Text, Item)>) -> Table {
        Table { span, entries }
    }

    pub fn entries(&self) -> &[(Text, Item)] {
        &self.entries
    }

    pub fn entry(&self, key: &str) -> Option<&(Text, Item)> {
        self.entries.iter().find(|(name, _)| name.as_str() == key)
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.entry(key).map(|(_, item)| item)
    }

    fn get_mut(&mut self, key: &str) -> Option<&mut Item> {
        self.entries.iter_mut().find(|(name, _)| name.as_str() == key).map(|(_, item)| item)
    }

    /// This table, less some keys.
    pub fn without(&self, keys: &[&str]) -> Table {
        let entries = self.entries.iter().filter(|(key, _)| !keys.contains(&key.as_str()));
        Table { span: self.span.clone(), entries: entries.cloned().collect() }
    }

    /// This table, less some keys both at the top and in each `[[player]]`.
    pub fn without_anywhere(&self, keys: &[&str]) -> Table {
        let mut root = self.without(keys);
        if let Some(Item { data: Data::Array(players), .. }) = root.get_mut("player") {
            for player in players {
                if let Data::Table(table) = &mut player.data {
                    *table = table.without(keys);
                }
            }
        }
        root
    }

    /// Gives a key a string, in place of any value that it had.
    pub fn set(&mut self, key: &str, text: Text) {
        self.entries.retain(|(name, _)| name.as_str() != key);
        let span = text.span().clone();
        self.entries.push((Text::rewritten(key.to_owned(), span.clone()), Item { span, data: Data::String(text) }));
    }

    pub fn require(&self, key: &str) -> Result<&Item> {
        self.get(key).ok_or_else(|| self.explain_absence(key, Error::input(format!("the key `{key}` is missing"))))
    }

    /// Places an error about a missing key, pointing at the key if a table header above it has captured it.
    pub fn explain_absence(&self, key: &str, error: Error) -> Error {
        let tables =
            self.entries.iter().flat_map(|(_, item)| item.one_or_many()).filter_map(|item| item.as_table().ok());
        match tables.filter_map(|table| table.entry(key)).next_back() {
            Some((stray, _)) => error.at(stray.span()).with_help(move_up(key)),
            None => error.at(&self.span),
        }
    }

    /// Refuses any other key, and suggests the likely one.
    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        let Some((key, _)) = self.entries.iter().find(|(key, _)| !keys.contains(&key.as_str())) else { return Ok(()) };
        let error = Error::input(format!("unknown key `{}`", key.as_str())).at(key.span());
        let error = error.suggesting(key.as_str(), keys.iter().copied());
        Err(if error.help().is_empty() {
            error.with_help(format!("the keys here are {}", keys.join(", ")))
        } else {
            error
        })
    }
}

/// The advice for a top-level key that stands below a table's header.
pub fn move_up(key: &str) -> String {
    format!("a key below a [table] header belongs to that table; move `{key}` above the first header")
}

//! What a player chooses from: a finite set or an interval.

use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Text, Value, plain};
use crate::input::labels::{check, from_label};
use crate::input::split;
use crate::input::toml::{Data, Item};
use crate::num;
use crate::strategic::real::engine::{Bound, Interval};

/// The labels 1, 2, ...
pub fn numbered(count: usize) -> Vec<Value> {
    (1..=count as i64).map(Value::Int).collect()
}

pub fn finite(item: &Item, scope: &Scope) -> Result<Vec<Value>> {
    let actions = match &item.data {
        Data::Array(items) => items.iter().map(listed).collect::<Result<_>>()?,
        Data::String(text) => from_formula(text, scope)?,
        _ => return Err(item.expected("an array such as [\"Up\", \"Down\"], or a formula such as \"1..10\"")),
    };
    check(&actions, &item.span).map(|()| actions)
}

fn listed(item: &Item) -> Result<Value> {
    match &item.data {
        Data::Number(value) => Ok(value.clone().into()),
        Data::String(text) => Ok(from_label(text.as_str())),
        Data::Array(items) => items.iter().map(listed).collect::<Result<_>>().map(Value::List),
        _ => Err(item.expected("a label or a number")),
    }
}

fn from_formula(text: &Text, scope: &Scope) -> Result<Vec<Value>> {
    let is_end = |end: &Text| infinity(end).is_some() || scope.evaluate(end).is_ok_and(|value| value.is_number());
    if let Some([(low, _), (high, _)]) = ends(text).filter(|ends| ends.iter().all(|(end, _)| is_end(end))) {
        let (whole, low, high) = (text.as_str().trim(), low.as_str(), high.as_str());
        return Err(Error::input(format!("`{whole}` is ambiguous: it looks like an interval"))
            .at(text.span())
            .with_help(format!("for every real number in it, write: interval = \"{whole}\""))
            .with_help(format!("for just its two ends, write an array: actions = [{low}, {high}]")));
    }
    match scope.evaluate(text)? {
        Value::List(actions) => Ok(actions.to_vec()),
        other => Err(Error::input(format!("expected a list of actions, found {}", other.describe()))
            .at(text.span())
            .with_help("write a range such as \"0..10\"")),
    }
}

/// The two ends of an interval, each with whether it is closed.
pub fn ends(text: &Text) -> Option<[(Text, bool); 2]> {
    let (open, inner, close) = split::bracketed(text)?;
    let [low, high] = split::at(&inner, ',').try_into().ok()?;
    Some([(low, open == '['), (high, close == ']')])
}

/// Whether an infinite end is the positive one.
pub fn infinity(end: &Text) -> Option<bool> {
    let word: String = end.as_str().to_lowercase().chars().map(plain).filter(|c| !c.is_whitespace()).collect();
    matches!(word.strip_prefix(['+', '-']).unwrap_or(&word), "inf" | "infinity" | "∞").then(|| !word.starts_with('-'))
}

pub fn interval(item: &Item, scope: &Scope) -> Result<Interval> {
    let span = item.span.clone();
    let malformed = || Error::input("expected an interval in quotes, such as \"[0, 1]\" or \"[0, inf)\"").at(&span);
    let empty = || Error::input("this interval is empty").at(&span);
    let [low, high] = item.as_text().ok().and_then(ends).ok_or_else(malformed)?;
    let bound = |(end, closed): (Text, bool), is_upper: bool| match infinity(&end) {
        Some(positive) => {
            if positive == is_upper {
                Ok(None)
            } else {
                Err(empty())
            }
        }
        None => match scope.evaluate(&end)? {
            Value::Real(_) => Err(Error::unsupported("the ends of an interval must be rational").at(end.span())),
            value => Ok(Some(Bound { value: value.to_ratfn().ok_or_else(malformed)?, closed })),
        },
    };
    let (low, high) = (bound(low, false)?, bound(high, true)?);
    if let (Some(low), Some(high)) = (&low, &high)
        && let Some(width) = (&high.value - &low.value).as_constant()
        && (width < num::integer(0) || width == num::integer(0) && !(low.closed && high.closed))
    {
        return Err(empty());
    }
    Ok(Interval { low, high })
}

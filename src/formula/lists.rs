//! The built-in functions that edit and search lists.

use super::Value;
use super::arithmetic::expected;
use super::machine::Machine;
use crate::algebra::Relation;
use crate::diagnostic::{Error, Result, Span};

pub fn list<'v>(value: &'v Value, span: &Span) -> Result<&'v [Value]> {
    value.as_list().ok_or_else(|| expected("a list", value, span))
}

/// The offset of a place that counts from 1.
pub fn offset(place: &Value, length: usize, span: &Span) -> Result<usize> {
    match place {
        Value::Int(k) if *k >= 1 && *k as u64 <= length as u64 => Ok(*k as usize - 1),
        Value::Int(k) if length == 0 => Err(Error::input(format!("the list is empty, so it has no item {k}")).at(span)),
        Value::Int(..=0) => Err(expected(&format!("an index from 1 to {length}"), place, span)
            .with_help("places count from 1, so the first item is `a[1]` and the last `a[len(a)]`")),
        _ => Err(expected(&format!("an index from 1 to {length}"), place, span)),
    }
}

impl Machine<'_> {
    /// Unlike `=`, this takes values of different shapes to be unequal.
    fn same(&mut self, a: &Value, b: &Value, span: &Span) -> Result<bool> {
        if a.has_unknowns() || b.has_unknowns() { self.compare(a, Relation::Eq, b, span) } else { Ok(a == b) }
    }

    pub fn join(&mut self, lists: &[Value], span: &Span) -> Result<Value> {
        let mut items = Vec::new();
        for part in lists {
            items.extend_from_slice(list(part, span).map_err(|error| error.with_help("write a lone item as `[x]`"))?);
        }
        let limit = self.state.meter.budget.limits().list;
        if items.len() > limit {
            return Err(Error::past_limit("this list has too many items", "list", limit).at(span));
        }
        self.seal(items, span).map(Value::List)
    }

    /// `changes` holds a place and its new value, any number of times.
    pub fn put(&mut self, original: &Value, changes: &[Value], span: &Span) -> Result<Value> {
        let (pairs, []) = changes.as_chunks() else {
            return Err(Error::input("`put` takes a list, then a value after each place").at(span));
        };
        let mut items = list(original, span)?.to_vec();
        for [place, value] in pairs {
            let offset = offset(place, items.len(), span)?;
            items[offset] = value.clone();
        }
        self.seal(items, span).map(Value::List)
    }

    pub fn without(&mut self, original: &Value, unwanted: &[Value], span: &Span) -> Result<Value> {
        let mut kept = Vec::new();
        'items: for item in list(original, span)? {
            self.state.meter.tick((unwanted.len() * (1 + item.parts().len())) as u64)?;
            for other in unwanted {
                if self.same(item, other, span)? {
                    continue 'items;
                }
            }
            kept.push(item.clone());
        }
        Ok(Value::List(kept.into()))
    }

    /// The places of the items than which no other is `better`.
    pub fn extreme_places(&mut self, arguments: &[Value], better: Relation, span: &Span) -> Result<Value> {
        let items = match arguments {
            [only] => list(only, span).map_err(|error| {
                error.with_help("this gives places in a list; to maximise a payoff, write just the payoff")
            })?,
            several => several,
        };
        let mut places = Vec::new();
        let mut best = None;
        for (place, item) in (1..).zip(items) {
            self.state.meter.tick(2)?;
            match best {
                Some(best) if self.compare(item, better.flip(), best, span)? => continue,
                Some(best) if self.compare(item, better, best, span)? => places.clear(),
                _ => {}
            }
            best = Some(item);
            places.push(Value::Int(place));
        }
        Ok(Value::List(places.into()))
    }
}

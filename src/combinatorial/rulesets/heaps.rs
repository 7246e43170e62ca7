//! What the games of taking counters from heaps share.

use std::iter;
use std::sync::Arc;

use super::keys::{Holds, Key, naturals};
use super::{Reading, Rules};
use crate::combinatorial::game::{Part, Position, as_heap};
use crate::diagnostic::Result;
use crate::document::series;
use crate::formula::{Scope, Value};
use crate::input::toml::Table;
use crate::num::Int;

pub const HEAPS: Key = Key { name: "heaps", holds: Holds::Quantity, description: "The sizes of the heaps." };

pub fn sizes(table: &Table, scope: &Scope) -> Result<Vec<Int>> {
    naturals(table.require("heaps")?, "a heap", 0, scope)
}

/// These rules, played on the table's `heaps`.
pub fn part(rules: Arc<Rules>, table: &Table, scope: &Scope) -> Result<Part> {
    let start = sizes(table, scope)?.into_iter().map(|heap| rules.opening(heap)).collect();
    Ok(Part { rules, start })
}

pub fn one_to(last: Int) -> impl Iterator<Item = Int> {
    iter::successors(Some(Int::ONE), |n| Some(n + 1)).take_while(move |n| *n <= last)
}

/// The smaller heaps, largest first.
pub fn below(heap: Int) -> impl Iterator<Item = Int> {
    one_to(heap.clone()).map(move |take| &heap - take)
}

pub fn count(value: &Value) -> Option<Int> {
    value.to_int().filter(|count| *count >= Int::ZERO)
}

pub fn counts(written: &[Value]) -> std::result::Result<Vec<Int>, String> {
    written.iter().map(|value| count(value).ok_or_else(|| format!("{} is not a heap", value.describe()))).collect()
}

/// How many counters a written move takes from `heap`, and the non-empty heaps that it leaves.
pub fn read_take(heap: &Int, written: &[Value]) -> std::result::Result<(Int, Vec<Int>), String> {
    let mut heaps = counts(written)?;
    heaps.retain(|count| !count.is_zero());
    let left: Int = heaps.iter().sum();
    if left > *heap {
        return Err(format!("a heap of {heap} cannot grow to {left}"));
    }
    Ok((heap - left, heaps))
}

/// Reads a move that takes counters without splitting. `objection` says why an amount may not be taken.
pub fn read_plain_move(heap: &Int, written: &[Value], objection: impl Fn(&Int) -> Option<String>) -> Reading {
    let (take, heaps) = read_take(heap, written)?;
    if heaps.len() > 1 {
        return Err("a heap may not be split".into());
    }
    if take.is_zero() {
        return Err("nothing was taken".into());
    }
    let left = heap - &take;
    match objection(&take) {
        Some(why) => Err(format!("going from {heap} to {left} takes {take}, but {why}")),
        None => Ok(vec![left.into()]),
    }
}

pub fn instruction(from: &Position, to: &[Position], component: Option<&str>) -> String {
    let taken = to.iter().fold(as_heap(from), |taken, to| taken - as_heap(to));
    match component {
        _ if taken.is_zero() => format!("split {} into {}", component.unwrap_or("the heap"), left(to)),
        Some(component) => format!("take {taken} from {component}, leaving {}", left(to)),
        None => format!("take {taken}, leaving {}", left(to)),
    }
}

/// What a move leaves, for use in a sentence.
pub fn left(to: &[Position]) -> String {
    if to.is_empty() { "nothing".into() } else { series(to, "and", usize::MAX) }
}

//! Arithmetic on payoffs and probabilities, which are rational numbers or formulas of unknowns.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

use crate::algebra::RatFn;
use crate::formula::Value;
use crate::num::Rational;

pub const ZERO: Value = Value::Int(0);
pub const ONE: Value = Value::Int(1);

pub fn is_zero(value: &Value) -> bool {
    matches!(value, Value::Int(0))
}

pub fn is_known(value: &Value) -> bool {
    !matches!(value, Value::Symbolic(_))
}

pub fn ratfn(value: &Value) -> RatFn {
    value.to_ratfn().expect("an amount is a rational number or a formula")
}

fn combine(
    a: &Value,
    b: &Value,
    words: fn(i64, i64) -> Option<i64>,
    numbers: fn(Rational, Rational) -> Rational,
    formulas: fn(RatFn, RatFn) -> RatFn,
) -> Value {
    if let (Value::Int(a), Value::Int(b)) = (a, b)
        && let Some(result) = words(*a, *b)
    {
        return Value::Int(result);
    }
    match (a.to_rational(), b.to_rational()) {
        (Some(a), Some(b)) => numbers(a, b).into(),
        _ => formulas(ratfn(a), ratfn(b)).into(),
    }
}

pub fn add(a: &Value, b: &Value) -> Value {
    match (a, b) {
        (Value::Int(0), other) | (other, Value::Int(0)) => other.clone(),
        _ => combine(a, b, i64::checked_add, |a, b| a + b, |a, b| a + b),
    }
}

pub fn subtract(a: &Value, b: &Value) -> Value {
    combine(a, b, i64::checked_sub, |a, b| a - b, |a, b| a - b)
}

pub fn multiply(a: &Value, b: &Value) -> Value {
    match (a, b) {
        (Value::Int(0), _) | (_, Value::Int(0)) => ZERO,
        (Value::Int(1), other) | (other, Value::Int(1)) => other.clone(),
        _ => combine(a, b, i64::checked_mul, |a, b| a * b, |a, b| a * b),
    }
}

/// The divisor must not be zero.
pub fn divide(a: &Value, b: &Value) -> Value {
    combine(a, b, |_, _| None, |a, b| a / b, |a, b| a.checked_div(&b).expect("the divisor is not zero"))
}

pub fn sum<'a>(values: impl IntoIterator<Item = &'a Value>) -> Value {
    values.into_iter().fold(ZERO, |total, value| add(&total, value))
}

/// Adds `weight` times each payoff to its total.
pub fn accumulate(totals: &mut [Value], weight: &Value, payoffs: &[Value]) {
    for (total, payoff) in totals.iter_mut().zip(payoffs) {
        *total = add(total, &multiply(weight, payoff));
    }
}

/// The order of two known amounts, without copying them.
#[inline]
pub fn compare(a: &Value, b: &Value) -> Ordering {
    if let (Value::Int(a), Value::Int(b)) = (a, b) { a.cmp(b) } else { compare_fractions(a, b) }
}

fn compare_fractions(a: &Value, b: &Value) -> Ordering {
    let words = |value: &Value| match value {
        Value::Int(n) => Some((*n, 1)),
        Value::Rational(fraction) => crate::num::words(fraction),
        _ => None,
    };
    let Some(((a, below_a), (b, below_b))) = words(a).zip(words(b)) else { return a.cmp(b) };
    (i128::from(a) * i128::from(below_b)).cmp(&(i128::from(b) * i128::from(below_a)))
}

/// The work of a few operations on this amount, in budget units.
pub fn cost(value: &Value) -> u64 {
    match value {
        Value::Symbolic(formula) => 300 + 100 * (formula.numer().term_count() * formula.denom().term_count()) as u64,
        Value::Rational(number) => 60 + crate::num::bit_length(number.denom()) as u64,
        _ => 6,
    }
}

/// Lists of payoffs, one for each player, each known by its place. Equal lists mostly share one.
#[derive(Debug, Clone, Default)]
pub struct PayoffLists {
    players: usize,
    values: Vec<Value>,
    count: u32,
    places: HashTable<u32>,
    spare: Vec<Value>,
}

impl PayoffLists {
    /// Short lists are no longer looked up past this many, since a larger table costs more in cache misses than it saves.
    const MOST_INDEXED: usize = 1 << 11;

    pub fn new(players: usize) -> PayoffLists {
        PayoffLists { players, ..PayoffLists::default() }
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// Each list keeps its place.
    pub fn map(&self, new: &dyn Fn(&Value) -> Value) -> PayoffLists {
        PayoffLists {
            values: self.values.iter().map(new).collect(),
            places: HashTable::new(),
            spare: Vec::new(),
            ..*self
        }
    }

    #[inline]
    pub fn get(&self, place: u32) -> &[Value] {
        &self.values[place as usize * self.players..][..self.players]
    }

    #[inline]
    pub fn insert(&mut self, payoffs: &[Value]) -> u32 {
        let is_short = self.players <= 3 && payoffs.iter().all(|payoff| matches!(payoff, Value::Int(_)));
        if !is_short || self.places.len() < Self::MOST_INDEXED {
            let PayoffLists { players, values, count, places, .. } = self;
            let list = |place: &u32| &values[*place as usize * *players..][..*players];
            match places.entry(hash(payoffs), |place| list(place) == payoffs, |place| hash(list(place))) {
                Entry::Occupied(known) => return *known.get(),
                Entry::Vacant(room) => _ = room.insert(*count),
            }
        }
        self.values.extend_from_slice(payoffs);
        self.count += 1;
        self.count - 1
    }

    /// The same for a list of machine words.
    #[inline]
    pub fn insert_words(&mut self, payoffs: &[i64]) -> u32 {
        let payoffs = payoffs.iter().map(|&payoff| Value::Int(payoff));
        if self.players <= 3 && self.places.len() >= Self::MOST_INDEXED {
            self.values.extend(payoffs);
            self.count += 1;
            return self.count - 1;
        }
        let mut list = std::mem::take(&mut self.spare);
        list.clear();
        list.extend(payoffs);
        let place = self.insert(&list);
        self.spare = list;
        place
    }
}

/// A fraction's own hash allows for one that is not in lowest terms, and takes many divisions.
fn hash(payoffs: &[Value]) -> u64 {
    let mut hasher = FxHasher::default();
    for payoff in payoffs {
        match payoff {
            Value::Rational(fraction) => (fraction.numer(), fraction.denom()).hash(&mut hasher),
            _ => payoff.hash(&mut hasher),
        }
    }
    hasher.finish()
}

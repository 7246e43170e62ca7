//! Arithmetic on payoffs and probabilities, which are rational numbers or formulas of unknowns.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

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
}

impl PayoffLists {
    /// Short lists are looked up only among this many, since a larger table costs more in cache misses than it saves.
    const MOST_INDEXED: usize = 1 << 11;

    pub fn new(players: usize) -> PayoffLists {
        PayoffLists { players, ..PayoffLists::default() }
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub fn get(&self, place: u32) -> &[Value] {
        &self.values[place as usize * self.players..][..self.players]
    }

    pub fn insert(&mut self, payoffs: &[Value]) -> u32 {
        let hash = FxBuildHasher.hash_one(payoffs);
        if let Some(&place) = self.places.find(hash, |&place| self.get(place) == payoffs) {
            return place;
        }
        let PayoffLists { players, values, count, places } = self;
        values.extend_from_slice(payoffs);
        let is_short = *players <= 3 && payoffs.iter().all(|payoff| matches!(payoff, Value::Int(_)));
        if !is_short || places.len() < Self::MOST_INDEXED {
            let rehash = |&place: &u32| FxBuildHasher.hash_one(&values[place as usize * *players..][..*players]);
            places.insert_unique(hash, *count, rehash);
        }
        *count += 1;
        *count - 1
    }
}

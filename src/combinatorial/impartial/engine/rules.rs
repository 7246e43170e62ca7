//! The rulesets, each defined by its moves.

use std::iter;

use super::game::{Position, as_heap, as_pair, pair};
use super::{Code, Custom, Graph};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

#[derive(Debug, Clone)]
pub enum Rules {
    Nim,
    /// Take from 1 to `most`, which is positive.
    Bash {
        most: Int,
    },
    /// The amounts that may be taken: positive, distinct and ascending.
    Subtraction(Vec<Int>),
    Wythoff,
    /// `limit` bounds the first take; by default it is the heap less one.
    Fibonacci {
        limit: Option<Int>,
    },
    Octal(Code),
    Graph(Graph),
    Custom(Custom),
}

impl Rules {
    /// The options of a position, each once: a position, or a `Value::Split` of several. They are made on demand,
    /// so a huge heap costs only as much as is asked for.
    pub fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Box<dyn Iterator<Item = Value> + 'a>> {
        Ok(match self {
            Rules::Nim => Box::new(below(as_heap(from)).map(Value::from)),
            Rules::Bash { most } => {
                let heap = as_heap(from);
                Box::new(one_to(most.min(&heap).clone()).map(move |take| Value::from(&heap - take)))
            }
            Rules::Subtraction(takes) => {
                let heap = as_heap(from);
                let fitting = &takes[..takes.partition_point(|take| *take <= heap)];
                Box::new(fitting.iter().map(move |take| Value::from(&heap - take)))
            }
            Rules::Wythoff => Box::new(wythoff_moves(as_pair(from))),
            Rules::Fibonacci { .. } => {
                let (heap, limit) = as_pair(from);
                Box::new(one_to(limit.min(heap.clone())).map(move |take| pair(&heap - &take, take * 2)))
            }
            Rules::Octal(code) => Box::new(octal_moves(code, as_heap(from))),
            Rules::Graph(graph) => Box::new(graph.successors(from).cloned()),
            Rules::Custom(custom) => Box::new(custom.distinct_moves(from, budget)?.into_iter()),
        })
    }

    /// Whether a position is just a heap of counters.
    pub fn is_heap_game(&self) -> bool {
        matches!(self, Rules::Nim | Rules::Bash { .. } | Rules::Subtraction(_) | Rules::Octal(_))
    }

    /// The position in which play starts with a heap of this size, in a game of single heaps.
    pub fn opening(&self, heap: Int) -> Position {
        match self {
            Rules::Fibonacci { limit } => pair(heap.clone(), limit.clone().unwrap_or((heap - 1u8).max(Int::ZERO))),
            _ => heap.into(),
        }
    }
}

fn one_to(last: Int) -> impl Iterator<Item = Int> {
    iter::successors(Some(Int::ONE), |n| Some(n + 1)).take_while(move |n| *n <= last)
}

fn below(heap: Int) -> impl Iterator<Item = Int> {
    one_to(heap.clone()).map(move |take| &heap - take)
}

fn wythoff_moves((a, b): (Int, Int)) -> impl Iterator<Item = Value> {
    let first = below(a.clone()).zip(iter::repeat(b.clone()));
    let second = iter::repeat(a.clone()).zip(below(b.clone()));
    first.chain(second).chain(below(a).zip(below(b))).map(|(a, b)| pair(a, b))
}

fn octal_moves(code: &Code, heap: Int) -> impl Iterator<Item = Value> {
    let most = usize::try_from(&heap).unwrap_or(usize::MAX).min(code.longest_take());
    (0..=most).flat_map(move |removed| {
        let rest = &heap - Int::from(removed);
        let whole = code.allows(removed, usize::from(!rest.is_zero())).then(|| Value::from(rest.clone()));
        let half = if code.allows(removed, 2) { &rest / 2 } else { Int::ZERO };
        whole.into_iter().chain(one_to(half).map(move |smaller| split(smaller, &rest)))
    })
}

/// `total` counters as two heaps.
pub fn split(smaller: Int, total: &Int) -> Value {
    let larger = total - &smaller;
    Value::Split([smaller.into(), larger.into()].into())
}

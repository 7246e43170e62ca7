//! The positions of one ruleset, as a graph to search.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::search::{Arena, MORE};
use super::store::{END, Node, Store, read_number, write_number};
use super::{Position, Rules, pieces};
use crate::combinatorial::rulesets::{Moves, abridged};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Rational;

// The low two bits of each number in a key say what the rest means.
const SMALL: u128 = 0;
const LIST: u128 = 1;
const FRACTION: u128 = 2;
const ATOM: u128 = 3;

#[derive(Debug)]
pub struct Positions {
    rules: Arc<Rules>,
    store: Store,
    /// The nodes of small numbers by sign and size, found without hashing. `END` stands for none yet.
    heaps: [Vec<Node>; 2],
    /// Labels and irrational numbers.
    atoms: Vec<Value>,
    atom_numbers: FxHashMap<Value, usize>,
    key: Vec<u8>,
    words: Vec<i64>,
}

impl Positions {
    pub fn new(rules: Arc<Rules>) -> Positions {
        let (heaps, atoms, atom_numbers, key, words) = Default::default();
        Positions { rules, store: Store::new(), heaps, atoms, atom_numbers, key, words }
    }

    pub fn node(&mut self, position: &Position, budget: &Budget) -> Result<Node> {
        match position {
            Value::Int(heap) => self.heap_node(*heap, budget),
            _ => self.intern(position, None, budget),
        }
    }

    pub fn position(&self, node: Node) -> Position {
        self.decode(&mut self.store.key(node))
    }

    #[inline(always)]
    fn heap_node(&mut self, heap: i64, budget: &Budget) -> Result<Node> {
        // Small numbers are indexed directly. Negative ones count too: a missing condition leads to millions of them.
        let sign = usize::from(heap < 0);
        let size = heap.unsigned_abs() as usize;
        match self.heaps[sign].get(size) {
            Some(&node) if node != END => Ok(node),
            _ => self.intern(&Value::Int(heap), (size < 1 << 24).then_some((sign, size)), budget),
        }
    }

    fn intern(&mut self, position: &Position, heap: Option<(usize, usize)>, budget: &Budget) -> Result<Node> {
        self.key.clear();
        self.encode(position);
        let node =
            if heap.is_some() { self.store.push(&self.key, budget) } else { self.store.intern(&self.key, budget) };
        let node = node.map_err(|error| match self.rules.is_user_defined() {
            true => error.with_help(format!("play got as far as {}: does the game end?", abridged(position))),
            false => error,
        })?;
        if let Some((sign, size)) = heap {
            let heaps = &mut self.heaps[sign];
            heaps.resize(heaps.len().max(size + 1), END);
            heaps[size] = node;
        }
        Ok(node)
    }

    fn encode(&mut self, value: &Value) {
        match value {
            Value::Int(n) => write_number(&mut self.key, u128::from((n << 1 ^ n >> 63).cast_unsigned()) << 2 | SMALL),
            Value::List(items) => {
                write_number(&mut self.key, (items.len() as u128) << 2 | LIST);
                items.iter().for_each(|item| self.encode(item));
            }
            Value::Rational(x) => {
                write_number(&mut self.key, FRACTION);
                write_big(&mut self.key, x.numer());
                write_big(&mut self.key, x.denom());
            }
            _ => {
                let number = *self.atom_numbers.entry(value.clone()).or_insert(self.atoms.len());
                if number == self.atoms.len() {
                    self.atoms.push(value.clone());
                }
                write_number(&mut self.key, (number as u128) << 2 | ATOM);
            }
        }
    }

    fn decode(&self, key: &mut &[u8]) -> Value {
        let number = read_number(key).unwrap_or_default();
        let payload = (number >> 2) as u64;
        match number & 3 {
            SMALL => Value::Int((payload >> 1).cast_signed() ^ -(payload & 1).cast_signed()),
            LIST => Value::List((0..payload).map(|_| self.decode(key)).collect()),
            FRACTION => Value::Rational(Arc::new(Rational::new_raw(read_big(key), read_big(key)))),
            _ => self.atoms[payload as usize].clone(),
        }
    }
}

/// Takes the options of one position from its ruleset, and numbers them.
pub struct Collector<'a> {
    positions: &'a mut Positions,
    options: &'a mut Vec<Node>,
}

impl Collector<'_> {
    pub fn push(&mut self, option: &Value, budget: &Budget) -> Result<()> {
        let Some((last, others)) = pieces(option).split_last() else {
            self.options.push(END);
            return Ok(());
        };
        for piece in others {
            self.options.push(self.positions.node(piece, budget)? | MORE);
        }
        self.options.push(self.positions.node(last, budget)?);
        Ok(())
    }

    /// Takes all the moves `from` a position, which may be far too many.
    pub fn push_all(&mut self, from: &Position, moves: Moves, budget: &Budget) -> Result<()> {
        let limit = budget.limits().list;
        for (count, option) in moves.enumerate() {
            if count == limit {
                let what = format!("{} has too many moves to search", abridged(from));
                return Err(Error::past_limit(what, "list", limit));
            }
            budget.spend(5)?;
            self.push(&option, budget)?;
        }
        Ok(())
    }

    /// The fast path, for options that are all machine words. `list` writes them down, and says whether it could.
    pub fn try_push_words(&mut self, list: impl FnOnce(&mut Vec<i64>) -> bool, budget: &Budget) -> Result<bool> {
        let positions = &mut *self.positions;
        positions.words.clear();
        if !list(&mut positions.words) {
            return Ok(false);
        }
        let words = std::mem::take(&mut positions.words);
        let start = self.options.len();
        self.options.resize(start + words.len(), END);
        for (option, &heap) in self.options[start..].iter_mut().zip(&words) {
            *option = positions.heap_node(heap, budget)?;
        }
        positions.words = words;
        Ok(true)
    }
}

impl Arena for Positions {
    fn len(&self) -> usize {
        self.store.len()
    }

    fn options(&mut self, node: Node, options: &mut Vec<Node>, budget: &Budget) -> Result<()> {
        let rules = self.rules.clone();
        let from = self.position(node);
        rules.collect_moves(&from, &mut Collector { positions: self, options }, budget)
    }

    fn size(&self, node: Node) -> i64 {
        let mut key = self.store.key(node);
        let numbers = std::iter::from_fn(|| read_number(&mut key)).take_while(|&number| number != FRACTION);
        numbers.filter(|number| number & 3 == SMALL).fold(0, |size, number| size.saturating_add((number >> 3) as i64))
    }
}

fn write_big(key: &mut Vec<u8>, n: &IBig) {
    let (sign, magnitude) = n.clone().into_parts();
    let bytes = magnitude.to_le_bytes();
    write_number(key, (bytes.len() as u128) << 1 | u128::from(sign == dashu_int::Sign::Negative));
    key.extend_from_slice(&bytes);
}

fn read_big(key: &mut &[u8]) -> IBig {
    let header = read_number(key).unwrap_or_default();
    let (bytes, rest) = key.split_at((header >> 1) as usize);
    *key = rest;
    let magnitude = IBig::from(UBig::from_le_bytes(bytes));
    if header & 1 == 1 { -magnitude } else { magnitude }
}

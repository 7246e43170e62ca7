//! The positions of one ruleset, as a graph to search.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::custom::abridged;
use super::game::{Position, pieces};
use super::search::{Arena, MORE};
use super::store::{END, Node, Store, read_number, write_number};
use super::{Custom, Rules};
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

    #[inline(always)]
    fn heap_node(&mut self, heap: i64, budget: &Budget) -> Result<Node> {
        // Small numbers are indexed directly. Negative ones count too: a missing condition leads to millions of them.
        let (sign, size) = (usize::from(heap < 0), heap.unsigned_abs() as usize);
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
        let node = node.map_err(|error| match *self.rules {
            Rules::Custom(_) => {
                error.with_help(format!("play got as far as {}: does the game end?", abridged(position)))
            }
            _ => error,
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

    fn push_option(&mut self, option: &Value, options: &mut Vec<Node>, budget: &Budget) -> Result<()> {
        let Some((last, others)) = pieces(option).split_last() else {
            options.push(END);
            return Ok(());
        };
        for piece in others {
            options.push(self.node(piece, budget)? | MORE);
        }
        self.node(last, budget).map(|node| options.push(node))
    }

    fn custom_options(
        &mut self,
        rules: &Custom,
        from: &Position,
        options: &mut Vec<Node>,
        budget: &Budget,
    ) -> Result<()> {
        for formula in &rules.moves {
            self.words.clear();
            if Custom::small_moves(formula, from, &mut self.words, budget) {
                let (words, start) = (std::mem::take(&mut self.words), options.len());
                options.resize(start + words.len(), END);
                for (option, &heap) in options[start..].iter_mut().zip(&words) {
                    *option = self.heap_node(heap, budget)?;
                }
                self.words = words;
            } else {
                let listed = rules.moves_by(formula, from, budget)?;
                listed.parts().iter().try_for_each(|option| self.push_option(option, options, budget))?;
            }
        }
        Ok(())
    }
}

impl Arena for Positions {
    fn len(&self) -> usize {
        self.store.len()
    }

    fn options(&mut self, node: Node, options: &mut Vec<Node>, budget: &Budget) -> Result<()> {
        let (rules, from) = (self.rules.clone(), self.decode(&mut self.store.key(node)));
        if let Rules::Custom(custom) = &*rules {
            return self.custom_options(custom, &from, options, budget);
        }
        let limit = budget.limits().list;
        for (count, option) in rules.moves(&from, budget)?.enumerate() {
            if count == limit {
                return Err(Error::past_limit(
                    format!("{} has too many moves to search", abridged(&from)),
                    "list",
                    limit,
                ));
            }
            budget.spend(5)?;
            self.push_option(&option, options, budget)?;
        }
        Ok(())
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

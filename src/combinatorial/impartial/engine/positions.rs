//! The positions of one ruleset, as a graph to search.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::search::{Arena, MORE};
use super::store::{END, Node, Store, read_number, write_number};
use super::{Position, Rules, pieces};
use crate::combinatorial::game::Side;
use crate::combinatorial::rulesets::{Moves, abridged};
use crate::diagnostic::{Error, Result};
use crate::formula::{Formula, Stripes, Value};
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
    /// The coordinates of the position being expanded, and its moves.
    words: Vec<i64>,
    stripes: Stripes,
}

impl Positions {
    pub fn new(rules: Arc<Rules>) -> Positions {
        let (heaps, atoms, atom_numbers, key, words, stripes) = Default::default();
        Positions { rules, store: Store::new(), heaps, atoms, atom_numbers, key, words, stripes }
    }

    pub fn node(&mut self, position: &Position, budget: &Budget) -> Result<Node> {
        match position {
            Value::Int(heap) => self.heap_node(*heap, budget),
            _ => {
                self.key.clear();
                self.encode(position);
                self.intern(None, budget)
            }
        }
    }

    pub fn position(&self, node: Node) -> Position {
        self.decode(&mut self.store.key(node))
    }

    /// Appends the options of a node: one player's, or with none both players'.
    pub fn options_for(
        &mut self,
        side: Option<Side>,
        node: Node,
        options: &mut Vec<Node>,
        budget: &Budget,
    ) -> Result<()> {
        let rules = self.rules.clone();
        let from = self.position(node);
        rules.collect_moves(side, &from, &mut Collector { positions: self, options }, budget)
    }

    #[inline(always)]
    fn heap_node(&mut self, heap: i64, budget: &Budget) -> Result<Node> {
        // Small numbers are indexed directly. Negative ones count too: a missing condition leads to millions of them.
        let sign = usize::from(heap < 0);
        let size = heap.unsigned_abs() as usize;
        match self.heaps[sign].get(size) {
            Some(&node) if node != END => Ok(node),
            _ => {
                self.key.clear();
                write_word(&mut self.key, heap);
                self.intern((size < 1 << 24).then_some((sign, size)), budget)
            }
        }
    }

    /// The node of a position whose coordinates are machine words.
    #[inline]
    fn word_node(&mut self, coordinates: &[i64], budget: &Budget) -> Result<Node> {
        if let [heap] = *coordinates {
            return self.heap_node(heap, budget);
        }
        self.key.clear();
        write_number(&mut self.key, (coordinates.len() as u128) << 2 | LIST);
        coordinates.iter().for_each(|&word| write_word(&mut self.key, word));
        self.intern(None, budget)
    }

    /// The node of the position in `key`.
    fn intern(&mut self, heap: Option<(usize, usize)>, budget: &Budget) -> Result<Node> {
        let node =
            if heap.is_some() { self.store.push(&self.key, budget) } else { self.store.intern(&self.key, budget) };
        let node = node.map_err(|error| match self.rules.is_user_defined() {
            true => {
                let position = abridged(&self.decode(&mut &self.key[..]));
                error.with_help(format!("play got as far as {position}: does the game end?"))
            }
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
            Value::Int(n) => write_word(&mut self.key, *n),
            Value::List(items) => {
                write_number(&mut self.key, (items.len() as u128) << 2 | LIST);
                for item in &**items {
                    if let Value::Int(n) = item { write_word(&mut self.key, *n) } else { self.encode(item) }
                }
            }
            Value::Rational(x) => {
                write_number(&mut self.key, FRACTION);
                write_big(&mut self.key, x.numer());
                write_big(&mut self.key, x.denom());
            }
            _ => {
                let number = self.atom_numbers.get(value).copied().unwrap_or_else(|| {
                    self.atom_numbers.insert(value.clone(), self.atoms.len());
                    self.atoms.push(value.clone());
                    self.atoms.len() - 1
                });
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

    /// The fast path, for a position and options of machine words, all of which must pass `guard`. Says whether it
    /// could take the moves that these formulas give.
    pub fn try_push_words<'a>(
        &mut self,
        from: &[Value],
        formulas: impl Iterator<Item = &'a Formula>,
        guard: Option<&Formula>,
        budget: &Budget,
    ) -> Result<bool> {
        let Positions { words, stripes, .. } = self.positions;
        words.clear();
        words.extend(from.iter().map_while(|value| if let Value::Int(n) = value { Some(*n) } else { None }));
        if words.len() < from.len() || stripes.list(formulas, words, 1, budget).is_none() {
            return Ok(false);
        }
        if let Some(mut guard) = guard.map(|guard| guard.evaluator(budget)) {
            let options = stripes.iter().flat_map(|stripe| stripe.first.chunks(from.len()));
            if !options.chain([&words[..]]).all(|position| guard.small(position) == Some(1)) {
                return Ok(false);
            }
        }
        let stripes = std::mem::take(stripes);
        for stripe in stripes.iter() {
            let mut rest = stripe.first;
            while let Some((piece, more)) = rest.split_at_checked(from.len()) {
                self.options.push(self.positions.word_node(piece, budget)? | if more.is_empty() { 0 } else { MORE });
                rest = more;
            }
            if stripe.first.is_empty() {
                self.options.push(END);
            }
        }
        self.positions.stripes = stripes;
        Ok(true)
    }
}

impl Arena for Positions {
    fn len(&self) -> usize {
        self.store.len()
    }

    fn options(&mut self, node: Node, options: &mut Vec<Node>, budget: &Budget) -> Result<()> {
        self.options_for(None, node, options, budget)
    }

    fn size(&self, node: Node) -> i64 {
        let mut key = self.store.key(node);
        let numbers = std::iter::from_fn(|| read_number(&mut key)).take_while(|&number| number != FRACTION);
        numbers.filter(|number| number & 3 == SMALL).fold(0, |size, number| size.saturating_add((number >> 3) as i64))
    }
}

#[inline]
fn write_word(key: &mut Vec<u8>, n: i64) {
    write_number(key, u128::from((n << 1 ^ n >> 63).cast_unsigned()) << 2 | SMALL);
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

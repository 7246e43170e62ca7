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
    /// The numbers of the labels of one ASCII letter, found without hashing.
    letters: [Option<u32>; 128],
    key: Vec<u8>,
    stripes: Stripes,
}

impl Positions {
    pub fn new(rules: Arc<Rules>) -> Positions {
        let (heaps, atoms, atom_numbers, key, stripes) = Default::default();
        Positions { rules, store: Store::new(), heaps, atoms, atom_numbers, letters: [None; _], key, stripes }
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
        Collector { positions: self, options, scores: None }.collect(side, node, budget)
    }

    /// Appends the options of a node in a scoring game, and what the mover gets for each.
    pub fn scored_options(
        &mut self,
        node: Node,
        options: &mut Vec<Node>,
        scores: &mut Vec<Value>,
        budget: &Budget,
    ) -> Result<()> {
        Collector { positions: self, options, scores: Some(scores) }.collect(None, node, budget)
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

    /// Takes a position off the words of a stripe. Its coordinates are lists where those of `like` are.
    #[inline]
    fn word_node(&mut self, words: &mut &[i64], like: &[Value], budget: &Budget) -> Result<Node> {
        let mut take = |count: usize| words.split_off(..count).unwrap_or_default();
        if let [Value::Int(_)] = like {
            return self.heap_node(take(1)[0], budget);
        }
        self.key.clear();
        if like.len() > 1 {
            write_number(&mut self.key, (like.len() as u128) << 2 | LIST);
        }
        for coordinate in like {
            let word = take(1)[0];
            if coordinate.as_list().is_some() {
                write_number(&mut self.key, (word as u128) << 2 | LIST);
                write_words(&mut self.key, take(word as usize));
            } else {
                write_word(&mut self.key, word);
            }
        }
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
            Value::Label(label) if let &[letter] = label.as_bytes() => {
                let number = self.letters[usize::from(letter)].unwrap_or_else(|| self.atom_number(value) as u32);
                self.letters[usize::from(letter)] = Some(number);
                write_number(&mut self.key, u128::from(number) << 2 | ATOM);
            }
            _ => {
                let number = self.atom_number(value);
                write_number(&mut self.key, (number as u128) << 2 | ATOM);
            }
        }
    }

    fn atom_number(&mut self, value: &Value) -> usize {
        self.atom_numbers.get(value).copied().unwrap_or_else(|| {
            self.atom_numbers.insert(value.clone(), self.atoms.len());
            self.atoms.push(value.clone());
            self.atoms.len() - 1
        })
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
    scores: Option<&'a mut Vec<Value>>,
}

impl Collector<'_> {
    fn collect(mut self, side: Option<Side>, node: Node, budget: &Budget) -> Result<()> {
        let from = self.positions.position(node);
        self.positions.rules.clone().collect_moves(side, &from, &mut self, budget)
    }

    pub fn push_scored(&mut self, option: &Value, score: Value, budget: &Budget) -> Result<()> {
        self.scores.iter_mut().for_each(|scores| scores.push(score.clone()));
        self.push(option, budget)
    }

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

    /// The fast path, for a position and options of machine words or lists of them, all of which must pass `guard`.
    /// Says whether it could take the moves that these formulas give.
    pub fn try_push_words(
        &mut self,
        from: &[Value],
        formulas: &mut dyn Iterator<Item = &Formula>,
        guard: Option<&Formula>,
        budget: &Budget,
    ) -> Result<bool> {
        let stripes = &mut self.positions.stripes;
        let has_lists = from.iter().any(|coordinate| coordinate.as_list().is_some());
        if (has_lists && guard.is_some()) || stripes.list_one(formulas, from, self.scores.is_some(), budget).is_none() {
            return Ok(false);
        }
        if let Some(mut guard) = guard.map(|guard| guard.evaluator(budget)) {
            let mut options = stripes.iter().flat_map(|stripe| stripe.first.chunks(from.len()));
            if !guard.value(from).is_ok_and(|truth| truth == Value::Int(1))
                || !options.all(|position| guard.small(position) == Some(1))
            {
                return Ok(false);
            }
        }
        let stripes = std::mem::take(stripes);
        for stripe in stripes.iter() {
            let mut rest = stripe.first;
            self.options.extend((rest.is_empty() && !stripe.is_bundle).then_some(END));
            while !rest.is_empty() {
                let node = self.positions.word_node(&mut rest, from, budget)?;
                self.options.push(if rest.is_empty() || stripe.is_bundle { node } else { node | MORE });
            }
            if let Some(scores) = &mut self.scores {
                scores.extend(stripe.score.map(Value::Int));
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

fn write_words(key: &mut Vec<u8>, words: &[i64]) {
    // The commonest words take one byte each.
    if words.iter().all(|word| (0..16).contains(word)) {
        key.extend(words.iter().map(|&word| (word << 3) as u8));
    } else {
        words.iter().for_each(|&word| write_word(key, word));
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

//! Misère play. Values do not add there, so a whole sum is one position of the search.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::positions::Positions;
use super::search::{Arena, MORE};
use super::store::{END, Node, Store, read_number, write_number};
use super::{Component, Outcome, Rules};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::Int;

/// The most options of components to remember.
const CACHED_OPTIONS: usize = 1 << 22;

/// Misère Nim is lost as Nim is, except that with no heap above 1 the outcome is reversed.
pub fn nim_outcome(heaps: &[Int]) -> Outcome {
    let sum = heaps.iter().fold(Int::ZERO, |sum, heap| sum ^ heap);
    Outcome::first_wins_if(sum.is_zero() == heaps.iter().all(|heap| *heap <= Int::ONE))
}

/// For each heap, the one size of it that makes the sum a loss.
pub fn nim_targets(heaps: &[Int]) -> impl Iterator<Item = Int> {
    let sum = heaps.iter().fold(Int::ZERO, |sum, heap| sum ^ heap);
    let large = heaps.iter().filter(|&heap| *heap > Int::ONE).count();
    heaps.iter().map(move |heap| {
        let others_small = large == usize::from(*heap > Int::ONE);
        &sum ^ heap ^ Int::from(u8::from(others_small))
    })
}

/// A position and the part that it belongs to.
type Piece = (Node, usize);

/// Sums as positions of a normal-play game: where play would end, the player to move gets one more move, and wins.
#[derive(Debug)]
pub struct Sums {
    parts: Vec<Positions>,
    store: Store,
    cached: FxHashMap<Piece, Range<usize>>,
    cache: Vec<Node>,
    key: Vec<u8>,
}

impl Sums {
    pub fn new(rules: impl Iterator<Item = Arc<Rules>>) -> Sums {
        let (cached, cache, key) = Default::default();
        Sums { parts: rules.map(Positions::new).collect(), store: Store::new(), cached, cache, key }
    }

    pub fn node(&mut self, sum: &[Component], budget: &Budget) -> Result<Node> {
        let pieces = sum.iter().map(|it| Ok((self.parts[it.part].node(&it.position, budget)?, it.part)));
        let mut pieces = pieces.collect::<Result<Vec<Piece>>>()?;
        self.intern(&mut pieces, budget)
    }

    /// Order does not matter in a sum, and nor do components with no moves.
    fn intern(&mut self, pieces: &mut [Piece], budget: &Budget) -> Result<Node> {
        pieces.sort_unstable();
        self.key.clear();
        for &piece in &*pieces {
            if piece.0 != END && (pieces.len() == 1 || !self.options_of(piece, budget)?.is_empty()) {
                write_number(&mut self.key, u128::from(piece.0) * self.parts.len() as u128 + piece.1 as u128);
            }
        }
        self.store.intern(&self.key, budget)
    }

    fn pieces(&self, node: Node) -> impl Iterator<Item = Piece> {
        let mut key = self.store.key(node);
        let parts = self.parts.len();
        let numbers = std::iter::from_fn(move || read_number(&mut key).map(|number| number as u64));
        numbers.map(move |number| ((number / parts as u64) as Node, (number % parts as u64) as usize))
    }

    /// Where the piece's options are in the cache.
    fn options_of(&mut self, piece: Piece, budget: &Budget) -> Result<Range<usize>> {
        if let Some(range) = self.cached.get(&piece) {
            return Ok(range.clone());
        }
        if self.cache.len() > CACHED_OPTIONS {
            self.cache.clear();
            self.cached.clear();
        }
        let start = self.cache.len();
        self.parts[piece.1].options(piece.0, &mut self.cache, budget)?;
        budget.spend((self.cache.len() - start) as u64)?;
        self.cached.insert(piece, start..self.cache.len());
        Ok(start..self.cache.len())
    }
}

impl Arena for Sums {
    fn len(&self) -> usize {
        self.store.len()
    }

    fn options(&mut self, node: Node, options: &mut Vec<Node>, budget: &Budget) -> Result<()> {
        let pieces: Vec<Piece> = self.pieces(node).collect();
        let start = options.len();
        let mut after = Vec::new();
        for (index, &piece) in pieces.iter().enumerate().filter(|&(index, it)| index == 0 || pieces[index - 1] != *it) {
            let range = self.options_of(piece, budget)?;
            // A copy, since interning may clear the cache.
            let moves = self.cache[range].to_vec();
            for option in moves.split_inclusive(|option| option & MORE == 0) {
                after.clone_from(&pieces);
                after.splice(index..=index, option.iter().map(|node| (node & !MORE, piece.1)));
                budget.spend(4 + 2 * after.len() as u64)?;
                options.push(self.intern(&mut after, budget)?);
            }
        }
        if options.len() == start {
            options.push(END);
        }
        Ok(())
    }

    fn size(&self, node: Node) -> i64 {
        self.pieces(node).fold(0, |size, (node, part)| size.saturating_add(self.parts[part].size(node)))
    }
}

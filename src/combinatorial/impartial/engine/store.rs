//! Gives each position of a search a number, and keeps it in a few bytes.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::diagnostic::{Error, Result};
use crate::limits::Budget;

/// The number of a position.
pub type Node = u32;

/// The game in which nothing is left. Its key is empty.
pub const END: Node = 0;

/// A search keeps flags in a number's top two bits.
const MOST_NODES: usize = 1 << 30;

/// Long positions use up the `positions` limit sooner: it allows each this many bytes on average.
const BYTES_PER_POSITION: usize = 32;

#[derive(Debug)]
pub struct Store {
    bytes: Vec<u8>,
    /// Where each key starts, and where the last one ends.
    offsets: Vec<u32>,
    table: HashTable<Node>,
}

impl Store {
    pub fn new() -> Store {
        Store { bytes: Vec::new(), offsets: vec![0, 0], table: HashTable::new() }
    }

    /// One more than the highest number.
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn key(&self, node: Node) -> &[u8] {
        &self.bytes[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// The number of `key`, which is added if it is new.
    pub fn intern(&mut self, key: &[u8], budget: &Budget) -> Result<Node> {
        let hash = FxBuildHasher.hash_one(key);
        if let Some(&node) = self.table.find(hash, |&node| self.key(node) == key) {
            return Ok(node);
        }
        let node = self.push(key, budget)?;
        let mut table = std::mem::take(&mut self.table);
        table.insert_unique(hash, node, |&node| FxBuildHasher.hash_one(self.key(node)));
        self.table = table;
        Ok(node)
    }

    /// Adds a key that the caller will find again by other means.
    pub fn push(&mut self, key: &[u8], budget: &Budget) -> Result<Node> {
        let limit = budget.limits().positions.min(MOST_NODES);
        let end = self.bytes.len() + key.len();
        if self.len() > limit || end > limit.saturating_mul(BYTES_PER_POSITION).min(u32::MAX as usize) {
            return Err(too_many_positions(budget));
        }
        self.bytes.extend_from_slice(key);
        self.offsets.push(end as u32);
        Ok(self.len() as Node - 1)
    }
}

pub fn too_many_positions(budget: &Budget) -> Error {
    Error::past_limit("the search keeps finding new positions", "positions", budget.limits().positions)
}

/// Appends a number in groups of seven bits.
#[inline]
pub fn write_number(key: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

/// Takes the first number off `key`, if there is one.
#[inline]
pub fn read_number(key: &mut &[u8]) -> Option<u128> {
    if let [number @ ..0x80, rest @ ..] = *key {
        *key = rest;
        return Some((*number).into());
    }
    let (number, rest) = key.split_at(key.iter().position(|&byte| byte < 0x80)? + 1);
    *key = rest;
    Some(number.iter().rev().fold(0, |high, &byte| high << 7 | u128::from(byte & 0x7f)))
}

//! Seeded random trees of two players with perfect recall, for tests.

use rustc_hash::FxHashMap;

use super::{Builder, Tree};
use crate::formula::{Symbols, Value};
use crate::limits::Budget;
use crate::num;

/// A player's earlier sets and her actions there.
type Memory = Vec<(u32, usize)>;

pub struct Grower {
    random: fastrand::Rng,
    builder: Builder,
    /// Nodes share a set only if the mover remembers the same, which gives perfect recall.
    sets: FxHashMap<(usize, Memory, u8), u32>,
    is_zero_sum: bool,
    hides: bool,
}

impl Grower {
    pub fn new(seed: u64) -> Grower {
        let builder = Builder::new(vec!["1".into(), "2".into()], Symbols::default(), &Budget::default());
        let random = fastrand::Rng::with_seed(seed);
        Grower { random, builder, sets: FxHashMap::default(), is_zero_sum: seed.is_multiple_of(2), hides: true }
    }

    pub fn hiding(self, hides: bool) -> Grower {
        Grower { hides, ..self }
    }

    pub fn tree(mut self, depth: usize) -> Tree {
        self.grow(depth, &Default::default());
        self.builder.finish()
    }

    fn grow(&mut self, depth: usize, memories: &[Memory; 2]) {
        if depth == 0 || self.random.u8(..8) == 0 {
            let first = self.random.i64(-2..3);
            let second = if self.is_zero_sum { -first } else { self.random.i64(-2..3) };
            return self.builder.leaf(&[Value::Int(first), Value::Int(second)]).unwrap();
        }
        self.builder.open().unwrap();
        let mover = self.random.usize(..5) / 2;
        let signal = self.random.u8(..8) / 3;
        let labels: Vec<String> = (0..if signal == 2 { 3 } else { 2 }).map(|k| k.to_string()).collect();
        let menu = self.builder.menu(&labels);
        if mover == 2 {
            labels.iter().for_each(|_| self.grow(depth - 1, memories));
            let odds = if signal == 2 { &[1, 0, 2][..] } else { &[2, 1] };
            return self.builder.close_chance(menu, &odds.iter().map(|&k| num::ratio(k, 3).into()).collect::<Vec<_>>());
        }
        if !self.hides {
            self.sets.clear();
        }
        let key = (mover, memories[mover].clone(), signal);
        let set = *self.sets.entry(key).or_insert_with(|| self.builder.set(mover, None, menu));
        for action in 0..labels.len() {
            let mut memories = memories.clone();
            memories[mover].push((set, action));
            self.grow(depth - 1, &memories);
        }
        self.builder.close_decision(set);
    }
}

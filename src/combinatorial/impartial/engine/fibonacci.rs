//! Fibonacci nim: each move takes at most twice what the last one took.

use super::game::{Position, pair};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::num::Int;

/// A heap's values take about as much room as this many positions.
const POSITIONS_PER_HEAP: usize = 100;

/// `n` as a sum of Fibonacci numbers of which no two are neighbours, largest first.
pub fn zeckendorf(n: &Int) -> Vec<Int> {
    let (mut term, mut next) = (Int::ONE, Int::from(2));
    while next <= *n {
        (next, term) = (&term + &next, next);
    }
    let (mut rest, mut terms) = (n.clone(), Vec::new());
    while !rest.is_zero() {
        if term <= rest {
            rest -= &term;
            terms.push(term.clone());
        }
        (term, next) = (next - &term, term);
    }
    terms
}

/// A position is lost when the smallest Zeckendorf term may not be taken. Under misère play nobody wants the last
/// counter, so the game is normal play with one counter fewer.
pub fn is_losing(heap: &Int, limit: &Int, misere: bool) -> bool {
    if misere && (heap.is_zero() || limit.is_zero()) {
        return false;
    }
    zeckendorf(&(heap - u8::from(misere))).last().is_none_or(|smallest| smallest > limit)
}

/// A winning move takes the smallest few Zeckendorf terms, and less than half of the next one.
pub fn losing_options(heap: &Int, limit: &Int, misere: bool) -> Vec<Position> {
    let mut terms = if heap.is_zero() { Vec::new() } else { zeckendorf(&(heap - u8::from(misere))) };
    let (mut take, mut options) = (Int::ZERO, Vec::new());
    while let Some(term) = terms.pop() {
        take += term;
        if take <= *limit && terms.last().is_none_or(|next| *next > &take * 2) {
            options.push(pair(heap - &take, &take * 2));
        }
    }
    options
}

/// Grundy values. A heap's value never falls as the limit rises, so it is kept as the limits at which it steps up.
#[derive(Debug, Default)]
pub struct Values {
    /// For each heap, the least limit that gives a value above 0, above 1, and so on.
    steps: Vec<Vec<u32>>,
    /// Each heap's value when it is reached from the largest heap so far.
    reached: Vec<u32>,
    /// The limit at which that value next steps up.
    next_step: Vec<u32>,
}

impl Values {
    pub fn get(&mut self, heap: &Int, limit: &Int, budget: &Budget) -> Result<u32> {
        let allowed = budget.limits().positions;
        let small = usize::try_from(heap).ok().filter(|&heap| heap <= (allowed / POSITIONS_PER_HEAP).min(1 << 30));
        let too_large = || Error::past_limit("a Fibonacci heap's value needs all smaller heaps", "positions", allowed);
        let heap = small.ok_or_else(too_large)?;
        while self.steps.len() <= heap {
            budget.spend(10 + self.steps.len() as u64 / 6)?;
            self.add_heap();
        }
        let limit = u32::try_from(limit).unwrap_or(u32::MAX);
        Ok(self.steps[heap].partition_point(|&step| step <= limit) as u32)
    }

    fn add_heap(&mut self) {
        let heap = self.steps.len();
        let (mut seen, mut steps) = (vec![false; heap + 1], Vec::new());
        for (take, rest) in (1..).zip((0..heap).rev()) {
            while self.next_step[rest] <= 2 * take {
                self.reached[rest] += 1;
                self.next_step[rest] = self.steps[rest].get(self.reached[rest] as usize).copied().unwrap_or(u32::MAX);
            }
            let value = self.reached[rest] as usize;
            if !seen[value] {
                seen[value] = true;
                while seen[steps.len()] {
                    steps.push(take);
                }
            }
        }
        self.reached.push(0);
        self.next_step.push(steps.first().copied().unwrap_or(u32::MAX));
        self.steps.push(steps);
    }
}

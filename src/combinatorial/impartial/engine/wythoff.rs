//! Wythoff's game: take any amount from one of two heaps, or the same amount from both.

use super::game::{Position, pair};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::num::{Int, isqrt};

/// The floor of `n` times the golden ratio.
pub fn times_golden(n: &Int) -> Int {
    (n + isqrt(&(n * n * 5))) / 2
}

/// The smaller heap of the one losing pair whose heaps differ by `gap`. Under misère play (2, 2) and (0, 1) take the
/// place of (0, 0) and (1, 2).
pub fn smaller_heap(gap: &Int, misere: bool) -> Int {
    match u8::try_from(gap) {
        Ok(gap @ 0..=1) if misere => Int::from(2 - 2 * gap),
        _ => times_golden(gap),
    }
}

/// The one heap that makes a losing pair with `heap`.
fn partner(heap: &Int, misere: bool) -> Int {
    if misere && let Ok(heap @ 0..=2) = usize::try_from(heap) {
        return Int::from([1, 0, 2][heap]);
    }
    // How many of 1 to `heap` are the smaller heap of a losing pair.
    let count = times_golden(&(heap + 1)) - heap - 1;
    if times_golden(&count) == *heap { heap + count } else { count }
}

pub fn is_losing(a: &Int, b: &Int, misere: bool) -> bool {
    partner(a, misere) == *b
}

pub fn losing_options(a: &Int, b: &Int, misere: bool) -> Vec<Position> {
    let take = a.min(b) - smaller_heap(&(a.max(b) - a.min(b)), misere);
    let candidates = [(partner(b, misere), b.clone()), (a.clone(), partner(a, misere)), (a - &take, b - &take)];
    candidates.into_iter().filter(|(x, y)| x + y < a + b).map(|(x, y)| pair(x, y)).collect()
}

/// The Grundy values of the pairs in a rectangle, smaller heap first.
#[derive(Debug, Default)]
pub struct Values {
    width: usize,
    height: usize,
    values: Vec<u32>,
}

impl Values {
    pub fn get(&mut self, a: &Int, b: &Int, budget: &Budget) -> Result<u32> {
        let limit = budget.limits().positions;
        let fits = |&(width, height): &(usize, usize)| width.checked_mul(height).is_some_and(|area| area <= limit);
        let side = |heap: &Int| usize::try_from(heap + 1).unwrap_or(usize::MAX);
        let (width, height) = (side(a.min(b)), side(a.max(b)));
        if width > self.width || height > self.height {
            // Room to spare saves starting again for each slightly larger pair.
            let grown = |old: usize, new: usize| if new > old { new.max(2 * old) } else { old };
            let choices = [(grown(self.width, width), grown(self.height, height)), (width, height)];
            let too_large = || Error::past_limit("a Wythoff pair's value needs all smaller pairs", "positions", limit);
            let (width, height) = choices.into_iter().find(fits).ok_or_else(too_large)?;
            *self = Values::tabulate(width, height, budget)?;
        }
        Ok(self.values[(height - 1) * self.width + width - 1])
    }

    fn tabulate(width: usize, height: usize, budget: &Budget) -> Result<Values> {
        let mut values = Vec::with_capacity(width * height);
        let (mut columns, mut diagonals) = (vec![Seen::default(); width], vec![Seen::default(); width]);
        for y in 0..height {
            budget.spend((width * (4 + width / 200)) as u64)?;
            let mut row = Seen::default();
            // The diagonal that ended in the last row makes way for the one that starts in this.
            diagonals[y % width] = Seen::default();
            for (x, column) in columns.iter_mut().enumerate() {
                let diagonal = &mut diagonals[(y + width - x) % width];
                let lines = [&mut row, column, diagonal];
                let value = least_unseen(&lines);
                lines.into_iter().for_each(|line| line.insert(value));
                values.push(value as u32);
            }
        }
        Ok(Values { width, height, values })
    }
}

/// The values on one line, as a stretch of a bit set.
#[derive(Debug, Clone, Default)]
struct Seen {
    /// The words before this one are full.
    full: usize,
    first: usize,
    words: Vec<u64>,
}

impl Seen {
    fn word(&self, index: usize) -> u64 {
        self.words.get(index.wrapping_sub(self.first)).copied().unwrap_or(0)
    }

    fn insert(&mut self, value: usize) {
        let index = value / 64;
        if self.words.is_empty() {
            self.first = index;
        } else if index < self.first {
            self.words.splice(..0, std::iter::repeat_n(0, self.first - index));
            self.first = index;
        }
        self.words.resize(self.words.len().max(index - self.first + 1), 0);
        self.words[index - self.first] |= 1 << (value % 64);
        while self.word(self.full) == u64::MAX {
            self.full += 1;
        }
    }
}

fn least_unseen(lines: &[&mut Seen; 3]) -> usize {
    let mut index = lines.iter().map(|line| line.full).max().unwrap_or(0);
    loop {
        let seen = lines.iter().fold(0, |seen, line| seen | line.word(index));
        if seen != u64::MAX {
            return 64 * index + seen.trailing_ones() as usize;
        }
        index += 1;
    }
}

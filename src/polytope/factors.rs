//! Sparse square systems, in floats or in rationals, by LU factors with Markowitz's choice of pivots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::equations::{Scalar, Terms, factor, subtract};
use crate::limits::Stop;
use crate::linalg::Meter;

/// The most entries that the factors may fill up with.
const MAX_ENTRIES: usize = 1 << 24;

struct Pivot<T> {
    row: usize,
    column: usize,
    value: T,
    /// The rows that it was subtracted from, each with the multiple.
    below: Terms<T>,
    /// The rest of its column, in the rows of earlier pivots.
    above: Terms<T>,
}

pub struct Factors<T> {
    pivots: Vec<Pivot<T>>,
    /// The work of one solution.
    pub cost: u64,
}

/// Rows or columns by their number of entries.
struct Queue {
    /// `None` once it has had its pivot.
    counts: Vec<Option<usize>>,
    heap: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Queue {
    fn new(counts: impl Iterator<Item = usize>) -> Queue {
        let counts: Vec<_> = counts.map(Some).collect();
        let heap = counts.iter().flatten().zip(0..).map(|(&count, place)| Reverse((count as u32, place))).collect();
        Queue { counts, heap }
    }

    fn set(&mut self, place: usize, count: usize) {
        // A count that has grown is put right when it comes to the top.
        if self.counts[place].replace(count).is_some_and(|old| count < old) {
            self.heap.push(Reverse((count as u32, place as u32)));
        }
    }

    fn count(&self, place: usize) -> usize {
        self.counts[place].unwrap_or(0)
    }

    fn sparsest(&mut self) -> Option<usize> {
        loop {
            let Reverse((queued, place)) = *self.heap.peek()?;
            match self.counts[place as usize].map(|count| count as u32) {
                Some(count) if count == queued => return Some(place as usize),
                count => {
                    self.heap.pop();
                    self.heap.extend(count.filter(|&count| count > queued).map(|count| Reverse((count, place))));
                }
            }
        }
    }
}

/// What is left of the matrix.
struct Rest<T> {
    rows: Vec<Terms<T>>,
    /// For each column, the rows that have had an entry in it.
    columns: Vec<Vec<usize>>,
    by_row: Queue,
    by_column: Queue,
}

impl<T: Scalar> Rest<T> {
    /// The shortest row that can serve as a column's pivot without magnifying rounding errors.
    fn best_in(&self, column: usize) -> Option<usize> {
        let entries = || self.columns[column].iter().filter_map(|&row| Some((row, factor(&self.rows[row], column)?)));
        let largest = entries().map(|(_, entry)| entry.magnitude()).fold(0.0, f64::max);
        let stable = entries().filter(|(_, entry)| entry.magnitude() >= largest / 16.0);
        stable.map(|(row, _)| row).min_by_key(|&row| self.rows[row].len())
    }

    /// The pivot that fills in least, of those in the sparsest column and in one of the sparsest row.
    fn choose(&mut self) -> Option<(usize, usize)> {
        let column = self.by_column.sparsest()?;
        let first = (self.best_in(column)?, column);
        let fill = |rest: &Self, (row, column): (usize, usize)| {
            (rest.rows[row].len() - 1) * (rest.by_column.count(column) - 1)
        };
        if fill(self, first) == 0 {
            return Some(first);
        }
        let row = self.by_row.sparsest()?;
        let column = self.rows[row].iter().map(|term| term.0).min_by_key(|&column| self.by_column.count(column))?;
        let second = (self.best_in(column)?, column);
        Some(if fill(self, second) < fill(self, first) { second } else { first })
    }
}

impl<T: Scalar> Factors<T> {
    /// `None` if the matrix is singular.
    pub fn of(rows: Vec<Terms<T>>, meter: &mut Meter) -> Result<Option<Factors<T>>, Stop> {
        let size = rows.len();
        let mut columns = vec![Vec::new(); size];
        for (row, terms) in rows.iter().enumerate() {
            terms.iter().for_each(|term| columns[term.0].push(row));
        }
        let by_row = Queue::new(rows.iter().map(Vec::len));
        let by_column = Queue::new(columns.iter().map(Vec::len));
        let mut rest = Rest { rows, columns, by_row, by_column };
        let mut retired: Vec<Terms<T>> = vec![Vec::new(); size];
        let mut factors = Factors { pivots: Vec::with_capacity(size), cost: size as u64 };
        let mut spare = Vec::new();
        let mut entries = 0;
        for _ in 0..size {
            let Some((row, column)) = rest.choose() else { return Ok(None) };
            let Rest { rows, columns, by_row, by_column } = &mut rest;
            let mut terms = std::mem::take(&mut rows[row]);
            let (_, value) = terms.remove(terms.partition_point(|term| term.0 < column));
            by_row.counts[row] = None;
            by_column.counts[column] = None;
            let mut below = Vec::new();
            for other in std::mem::take(&mut columns[column]) {
                let Ok(place) = rows[other].binary_search_by_key(&column, |term| term.0) else { continue };
                let multiple = rows[other].remove(place).1 / value.clone();
                meter.spend(2 + (rows[other].len() as u64 + multiple.cost() * terms.len() as u64) / 2)?;
                subtract(&mut rows[other], &multiple, &terms, &mut spare, |column, is_new| {
                    columns[column].extend(is_new.then_some(other));
                    entries += usize::from(is_new);
                    by_column
                        .set(column, if is_new { by_column.count(column) + 1 } else { by_column.count(column) - 1 });
                });
                by_row.set(other, rows[other].len());
                below.push((other, multiple));
            }
            meter.spend(10 + 2 * terms.len() as u64)?;
            if entries > MAX_ENTRIES {
                return Err(Stop::Quota);
            }
            for (later, entry) in terms {
                by_column.set(later, by_column.count(later) - 1);
                retired[later].push((row, entry));
            }
            let above = std::mem::take(&mut retired[column]);
            factors.cost += below.iter().chain(&above).map(|term| term.1.cost()).sum::<u64>();
            factors.pivots.push(Pivot { row, column, value, below, above });
        }
        Ok(Some(factors))
    }

    /// The value of each column's variable, given each row's constant.
    pub fn solve(&self, mut constants: Vec<T>) -> Vec<T> {
        let remove = |constants: &mut [T], terms: &Terms<T>, times: &T| {
            terms.iter().for_each(|(row, entry)| constants[*row].remove_product(entry, times));
        };
        for pivot in &self.pivots {
            if !pivot.below.is_empty() && !constants[pivot.row].is_negligible() {
                let constant = constants[pivot.row].clone();
                remove(&mut constants, &pivot.below, &constant);
            }
        }
        let mut point = vec![T::zero(); constants.len()];
        for pivot in self.pivots.iter().rev() {
            if !constants[pivot.row].is_negligible() {
                point[pivot.column] = constants[pivot.row].clone() / pivot.value.clone();
                remove(&mut constants, &pivot.above, &point[pivot.column]);
            }
        }
        point
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::limits::Budget;
    use crate::num::{self, Int, Rational};

    #[test]
    fn sparse_systems_are_solved_as_dense_ones_are() {
        let mut random = fastrand::Rng::with_seed(1);
        let budget = Budget::default();
        let meter = &mut Meter::new(&budget);
        let mut regular = 0;
        for size in (1..=12).cycle().take(240) {
            let mut entry = || Int::from(if random.u8(..2) == 0 { random.i8(-2..3) } else { 0 });
            let matrix = DMatrix::from_fn(size, size, |_, _| entry());
            let constants: Vec<Int> = (0..size).map(|_| entry()).collect();
            let row = |row: usize| {
                let columns = (0..size).filter(|&column| !matrix[(row, column)].is_zero());
                columns.map(|column| (column, num::integer(matrix[(row, column)].clone()))).collect()
            };
            let factors = Factors::<Rational>::of((0..size).map(row).collect(), meter).unwrap();
            let sparse = factors.map(|factors| factors.solve(constants.iter().cloned().map(num::integer).collect()));
            let dense = crate::linalg::solve(&matrix, &constants, meter).unwrap();
            regular += usize::from(dense.is_some());
            assert_eq!(
                sparse,
                dense.map(|(tops, by)| tops.into_iter().map(|top| num::ratio(top, by.clone())).collect())
            );
        }
        assert!(regular > 50);
    }
}

//! A rational matrix held as integers over one denominator, with fraction-free pivoting.
//!
//! Every entry is a minor of the first matrix, so the numbers grow no more than they must. They live in 64-bit
//! words, then 128-bit words, then big integers, moving up whenever a bound cannot rule out an overflow.

use std::cmp::Ordering;
use std::ops::Range;

use num_traits::{Signed, Zero};

use super::entry::Entry;
use super::meter::Meter;
use crate::limits::Stop;
use crate::num::{Int, Rational, bit_length, word_fraction};

#[derive(Debug, Clone)]
struct Grid<T> {
    /// By columns.
    entries: Vec<T>,
    /// Positive.
    denominator: T,
}

#[derive(Debug, Clone)]
enum Store {
    Narrow(Grid<i64>),
    Wide(Grid<i128>),
    Big(Grid<Int>),
}

macro_rules! with_grid {
    ($store:expr, $grid:ident => $body:expr) => {
        match $store {
            Store::Narrow($grid) => $body,
            Store::Wide($grid) => $body,
            Store::Big($grid) => $body,
        }
    };
}

/// Row `i` says that one variable is the sum of `entry(i, j)` times the variable of column `j`.
#[derive(Debug, Clone)]
pub struct Tableau {
    height: usize,
    width: usize,
    store: Store,
}

impl Tableau {
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> Int) -> Tableau {
        let mut entries = Vec::with_capacity(height * width);
        for j in 0..width {
            entries.extend((0..height).map(|i| entry(i, j)));
        }
        let store = if let Some(grid) = Grid::narrowed(&entries) {
            Store::Narrow(grid)
        } else if let Some(grid) = Grid::narrowed(&entries) {
            Store::Wide(grid)
        } else {
            Store::Big(Grid { entries, denominator: Int::ONE })
        };
        Tableau { height, width, store }
    }

    /// Becomes a copy of `other`, without allocating if it can.
    pub fn copy_from(&mut self, other: &Tableau) {
        (self.height, self.width) = (other.height, other.width);
        if let (Store::Narrow(mine), Store::Narrow(theirs)) = (&mut self.store, &other.store) {
            mine.entries.clone_from(&theirs.entries);
            mine.denominator = theirs.denominator;
        } else {
            self.store = other.store.clone();
        }
    }

    /// The memory that the entries take, roughly.
    pub fn bytes(&self) -> usize {
        with_grid!(&self.store, grid => {
            size_of_val(&grid.entries[..]) + grid.entries.len() * (Entry::bits(std::slice::from_ref(&grid.denominator)) / 128 * 16)
        })
    }

    #[inline]
    pub fn sign(&self, row: usize, column: usize) -> Ordering {
        with_grid!(&self.store, grid => grid.entries[column * self.height + row].cmp(&Zero::zero()))
    }

    /// The entry times `denominator()`.
    pub fn numerator(&self, row: usize, column: usize) -> Int {
        with_grid!(&self.store, grid => to_int(&grid.entries[column * self.height + row]))
    }

    pub fn denominator(&self) -> Int {
        with_grid!(&self.store, grid => to_int(&grid.denominator))
    }

    #[inline]
    pub fn entry(&self, row: usize, column: usize) -> Rational {
        match &self.store {
            Store::Narrow(grid) => word_fraction(grid.entries[column * self.height + row], grid.denominator),
            _ => Rational::new(self.numerator(row, column), self.denominator()),
        }
    }

    /// A float near the entry, to steer by.
    #[inline]
    pub fn estimate(&self, row: usize, column: usize) -> f64 {
        with_grid!(&self.store, grid => grid.entries[column * self.height + row].over(&grid.denominator))
    }

    /// Among the columns from `first` on whose entry in `row` has this sign, the one where it is largest in size.
    #[inline]
    pub fn steepest(&self, row: usize, first: usize, sign: Ordering) -> Option<usize> {
        with_grid!(&self.store, grid => {
            let entries = (first..self.width).map(|j| (&grid.entries[j * self.height + row], j));
            let extreme = if sign == Ordering::Greater { entries.max() } else { entries.min() };
            extreme.filter(|(entry, _)| (*entry).cmp(&Zero::zero()) == sign).map(|(_, j)| j)
        })
    }

    /// Compares `entry(a, top) / entry(a, bottom)` with the same ratio in row `b`. Neither divisor may be zero.
    #[inline]
    pub fn compare_ratios(&self, a: usize, b: usize, top: usize, bottom: usize) -> Ordering {
        with_grid!(&self.store, grid => {
            let at = |row: usize, column: usize| &grid.entries[column * self.height + row];
            let order = Entry::compare_products(at(a, top), at(b, bottom), at(b, top), at(a, bottom));
            if Signed::is_negative(at(a, bottom)) == Signed::is_negative(at(b, bottom)) { order } else { order.reverse() }
        })
    }

    /// The ratio test. Columns 0 and 1 hold each row's value, ordered lexicographically. Among the `rows` whose value is
    /// not negative, this is the one that first falls to zero as `column` grows, or on a tie the lowest in `rank`.
    /// The row `target` counts whichever way it moves, which must be towards zero, and wins ties.
    pub fn first_to_vanish(
        &self,
        column: usize,
        rows: Range<usize>,
        rank: &[usize],
        target: Option<usize>,
    ) -> Option<usize> {
        with_grid!(&self.store, grid => grid.first_to_vanish(self.height, column, rows, rank, target))
    }

    /// Shows `visit` each row of a column, with a float near its entry.
    #[inline]
    pub fn estimate_column(&self, column: usize, mut visit: impl FnMut(usize, f64)) {
        with_grid!(&self.store, grid => {
            let entries = &grid.entries[column * self.height..][..self.height];
            entries.iter().enumerate().for_each(|(row, entry)| visit(row, entry.over(&grid.denominator)));
        });
    }

    /// Exchanges the variables of `row` and `column`. The entry there must not be zero.
    pub fn pivot(&mut self, row: usize, column: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(self.pivot_cost())?;
        while !with_grid!(&mut self.store, grid => grid.pivot(self.height, row, column)) {
            self.widen();
        }
        Ok(())
    }

    /// Units of work in a pivot and the tests that choose it.
    fn pivot_cost(&self) -> u64 {
        let size = (self.height * self.width) as u64;
        match &self.store {
            Store::Narrow(_) => 12 + size / 5,
            Store::Wide(_) => 30 + size / 2,
            Store::Big(grid) => {
                let bits = bit_length(&grid.denominator).max(Int::bits(&grid.entries[grid.entries.len() - 1..]));
                let words = bits as u64 / 64;
                // So many big integers no longer fit the processor's cache.
                let slowdown = if size > 40_000 { 2 } else { 1 };
                slowdown * size * (10 + 2 * words + words * words.min(100) / 3)
            }
        }
    }

    /// Takes 1 from an entry. Like `add_column`, this keeps later divisions exact.
    pub fn decrement(&mut self, row: usize, column: usize) {
        self.make_room(column);
        with_grid!(&mut self.store, grid => grid.entries[column * self.height + row] -= &grid.denominator);
    }

    pub fn add_column(&mut self, source: usize, target: usize) {
        self.make_room(target);
        self.make_room(source);
        with_grid!(&mut self.store, grid => grid.add_column(self.height, source, target));
    }

    pub fn clear_column(&mut self, column: usize) {
        with_grid!(&mut self.store, grid => grid.entries[column * self.height..][..self.height].fill(Zero::zero()));
    }

    /// Removes a column, putting the last one in its place.
    pub fn swap_remove_column(&mut self, column: usize) {
        self.width -= 1;
        with_grid!(&mut self.store, grid => {
            let (kept, last) = grid.entries.split_at_mut(self.width * self.height);
            if column < self.width {
                kept[column * self.height..][..self.height].swap_with_slice(last);
            }
            grid.entries.truncate(self.width * self.height);
        });
    }

    pub fn swap_rows(&mut self, a: usize, b: usize) {
        with_grid!(&mut self.store, grid => {
            grid.entries.chunks_exact_mut(self.height).for_each(|column| column.swap(a, b));
        });
    }

    fn make_room(&mut self, column: usize) {
        if !with_grid!(&self.store, grid => grid.has_room(self.height, column)) {
            self.widen();
        }
    }

    fn widen(&mut self) {
        match &self.store {
            Store::Narrow(grid) => self.store = Store::Wide(grid.widened()),
            Store::Wide(grid) => self.store = Store::Big(grid.widened()),
            Store::Big(_) => {}
        }
    }
}

fn to_int(entry: &impl Entry) -> Int {
    entry.clone().into()
}

impl<T: Entry> Grid<T> {
    fn narrowed<'a>(entries: &'a [Int]) -> Option<Self>
    where
        T: TryFrom<&'a Int>,
    {
        let entries: Vec<T> = entries.iter().map(|entry| T::try_from(entry).ok()).collect::<Option<_>>()?;
        T::holds(T::bits(&entries)).then(|| Grid { entries, denominator: T::one() })
    }

    fn widened<U: From<T>>(&self) -> Grid<U> {
        Grid {
            entries: self.entries.iter().cloned().map(U::from).collect(),
            denominator: U::from(self.denominator.clone()),
        }
    }

    fn has_room(&self, height: usize, column: usize) -> bool {
        T::holds(T::bits(&self.entries[column * height..][..height]))
            && T::holds(T::bits(std::slice::from_ref(&self.denominator)))
    }

    #[inline]
    fn first_to_vanish(
        &self,
        height: usize,
        column: usize,
        rows: Range<usize>,
        rank: &[usize],
        target: Option<usize>,
    ) -> Option<usize> {
        let [major, minor, rates] = [0, 1, column].map(|j| &self.entries[j * height..][..height]);
        let is_blocking = |row: usize| {
            rates[row].is_negative() && (major[row].is_positive() || major[row].is_zero() && !minor[row].is_negative())
        };
        let mut best = target;
        for row in rows.filter(|&row| is_blocking(row) && Some(row) != target) {
            let is_sooner = best.is_none_or(|other| {
                let by = |values: &[T]| T::compare_products(&values[other], &rates[row], &values[row], &rates[other]);
                let order = by(major).then_with(|| by(minor));
                let order = if rates[other].is_negative() { order } else { order.reverse() };
                order.is_lt() || order.is_eq() && best != target && rank[row] < rank[other]
            });
            best = if is_sooner { Some(row) } else { best };
        }
        best
    }

    fn add_column(&mut self, height: usize, source: usize, target: usize) {
        for row in 0..height {
            let sum = self.entries[target * height + row].clone() + self.entries[source * height + row].clone();
            self.entries[target * height + row] = sum;
        }
    }

    fn pivot(&mut self, height: usize, row: usize, column: usize) -> bool {
        let at = column * height + row;
        let negative = self.entries[at].is_negative();
        // Dividing by a divisor of the pivot's sign keeps the new denominator positive.
        let divisor = if negative { -self.denominator.clone() } else { self.denominator.clone() };
        if !T::eliminate(&mut self.entries, height, row, column, &divisor) {
            return false;
        }
        self.denominator = self.entries[at].abs();
        let negate = |entry: &mut T| *entry = -std::mem::replace(entry, T::zero());
        if negative {
            self.entries[column * height..][..height].iter_mut().for_each(negate);
        } else {
            self.entries[row..].iter_mut().step_by(height).for_each(negate);
        }
        self.entries[at] = divisor;
        true
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::limits::Budget;
    use crate::num::integer;

    fn plain_pivot(old: &DMatrix<Rational>, row: usize, column: usize) -> DMatrix<Rational> {
        let pivot = &old[(row, column)];
        DMatrix::from_fn(old.nrows(), old.ncols(), |i, j| match (i == row, j == column) {
            (true, true) => pivot.recip(),
            (true, false) => -&old[(i, j)] / pivot,
            (false, true) => &old[(i, j)] / pivot,
            (false, false) => &old[(i, j)] - &old[(i, column)] * &old[(row, j)] / pivot,
        })
    }

    #[test]
    fn pivots_agree_with_rational_arithmetic_across_every_overflow() {
        let mut random = fastrand::Rng::with_seed(1);
        let budget = Budget::default();
        for bits in (1..132).chain([200]).flat_map(|bits| [bits; 3]) {
            // Entries near a power of two, often even, are the hardest on the overflow bound.
            let mut draw = || ((Int::from(random.i8(-2..=2)) << bits) >> 1) + random.i8(-2..=2) * random.i8(0..=2);
            let mut plain = DMatrix::from_fn(4, 5, |_, _| integer(draw()));
            let mut tableau = Tableau::from_fn(4, 5, |i, j| plain[(i, j)].to_integer());
            for _ in 0..8 {
                let row = random.usize(..4);
                let column = random.usize(1..5);
                if !plain[(row, column)].is_zero() {
                    tableau.pivot(row, column, &mut Meter::new(&budget)).unwrap();
                    plain = plain_pivot(&plain, row, column);
                }
                tableau.add_column(column, 0);
                tableau.decrement(row, 0);
                plain.set_column(0, &(plain.column(0) + plain.column(column)));
                plain[(row, 0)] -= integer(1);
                assert_eq!(DMatrix::from_fn(4, 5, |i, j| tableau.entry(i, j)), plain, "{bits} bits");
            }
        }
    }
}

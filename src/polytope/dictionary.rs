//! The simplex method on an exact dictionary.
//!
//! A value is `a + b ε` for an infinitesimal ε > 0, held in the first two columns. A strict inequality `x > 0` is
//! then the weak one `x - ε >= 0`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::limits::Stop;
use crate::linalg::{Meter, Tableau};
use crate::num::Int;

pub const CONSTANT: usize = 0;
pub const EPSILON: usize = 1;
/// The first column that belongs to a variable.
pub const FIRST: usize = 2;

/// Pivots in a row that may leave the point where it is before Bland's rule takes over, which cannot cycle.
const PATIENCE: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Row(usize),
    Column(usize),
    /// Fixed at zero, with its column gone.
    Removed,
}

/// Basic variables (rows) in terms of non-basic ones (columns). Variables are non-negative unless released.
#[derive(Debug, Clone)]
pub struct Dictionary {
    tableau: Tableau,
    basic: Vec<usize>,
    /// Indexed by column, so the entries before `FIRST` mean nothing.
    nonbasic: Vec<usize>,
    /// The rows before this one may have any sign.
    released: usize,
}

impl Dictionary {
    /// `coefficient(row, k)` multiplies `nonbasic[k]` in the equation for `basic[row]`.
    pub fn new(
        basic: Vec<usize>,
        nonbasic: &[usize],
        constant: impl Fn(usize) -> Int,
        coefficient: impl Fn(usize, usize) -> Int,
    ) -> Dictionary {
        let tableau = Tableau::from_fn(basic.len(), FIRST + nonbasic.len(), |row, column| match column {
            CONSTANT => constant(row),
            EPSILON => Int::ZERO,
            _ => coefficient(row, column - FIRST),
        });
        Dictionary { tableau, basic, nonbasic: [&[usize::MAX; FIRST], nonbasic].concat(), released: 0 }
    }

    pub fn copy_from(&mut self, other: &Dictionary) {
        self.tableau.copy_from(&other.tableau);
        self.basic.clone_from(&other.basic);
        self.nonbasic.clone_from(&other.nonbasic);
        self.released = other.released;
    }

    pub fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    /// The variable of each row.
    pub fn basic(&self) -> &[usize] {
        &self.basic
    }

    /// The variable of each column from `FIRST` on.
    pub fn nonbasic(&self) -> &[usize] {
        &self.nonbasic[FIRST..]
    }

    /// The rows that must not be negative.
    pub fn bounded_rows(&self) -> std::ops::Range<usize> {
        self.released..self.basic.len()
    }

    pub fn place(&self, variable: usize) -> Place {
        let find = |list: &[usize]| list.iter().position(|&other| other == variable);
        find(&self.basic).map(Place::Row).or_else(|| find(&self.nonbasic).map(Place::Column)).unwrap_or(Place::Removed)
    }

    pub fn pivot(&mut self, row: usize, column: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.tableau.pivot(row, column, meter)?;
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        Ok(())
    }

    /// Lets the variable of a bounded row take any sign, and moves the row ahead of the bounded ones.
    pub fn release(&mut self, row: usize) {
        self.tableau.swap_rows(row, self.released);
        self.basic.swap(row, self.released);
        self.released += 1;
    }

    /// Replaces the variable by itself less ε, so that it must be positive. `restore` must follow.
    pub fn require_positive(&mut self, variable: usize) -> bool {
        match self.place(variable) {
            Place::Row(row) => self.tableau.decrement(row, EPSILON),
            Place::Column(column) => self.tableau.add_column(column, EPSILON),
            Place::Removed => return false,
        }
        true
    }

    /// Sets ε to zero, which turns every strict inequality back into a weak one.
    pub fn forget_epsilon(&mut self) {
        self.tableau.clear_column(EPSILON);
    }

    /// Fixes a variable at zero without regard to the others' signs. False if the equations forbid it.
    pub fn eliminate(&mut self, variable: usize, meter: &mut Meter) -> Result<bool, Stop> {
        match self.place(variable) {
            Place::Row(row) => {
                let Some(column) = self.columns().find(|&column| self.tableau.sign(row, column) != Equal) else {
                    return Ok(self.value_sign(row) == Equal);
                };
                self.pivot(row, column, meter)?;
                self.remove_column(column);
            }
            Place::Column(column) => self.remove_column(column),
            Place::Removed => {}
        }
        Ok(true)
    }

    /// Fixes a variable of a feasible dictionary at zero, keeping it feasible. False if that is impossible.
    pub fn tighten(&mut self, variable: usize, meter: &mut Meter) -> Result<bool, Stop> {
        if let Place::Row(row) = self.place(variable)
            && !self.drive_to_zero(row, meter)?
        {
            return Ok(false);
        }
        self.eliminate(variable, meter)
    }

    /// Fixes at zero every non-basic variable that `unwanted` picks.
    pub fn remove_nonbasic(&mut self, unwanted: impl Fn(usize) -> bool) {
        for column in self.columns().rev() {
            if unwanted(self.nonbasic[column]) {
                self.remove_column(column);
            }
        }
    }

    /// Pivots until no bounded row is negative. False if there is no such point.
    pub fn restore(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        // A row that is not negative never becomes so, which makes one pass enough.
        for row in self.bounded_rows() {
            if self.value_sign(row) == Less && !self.drive_to_zero(row, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes a released row of a feasible dictionary as large as it can be. False if it has no bound.
    pub fn maximize(&mut self, objective: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let mut stalls = 0;
        while let Some(column) = self.entering(objective, Greater, stalls) {
            let Some(row) = self.tableau.first_to_vanish(column, self.bounded_rows(), &self.basic, None) else {
                return Ok(false);
            };
            stalls = if self.value_sign(row) == Equal { stalls + 1 } else { 0 };
            self.pivot(row, column, meter)?;
        }
        Ok(true)
    }

    /// Moves the value of a row to zero, letting no other row turn negative. If it cannot get there, the result is
    /// false and the row is the proof: no column moves it any closer.
    pub fn drive_to_zero(&mut self, target: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let direction = self.value_sign(target).reverse();
        if direction == Equal {
            return Ok(true);
        }
        let mut stalls = 0;
        while let Some(column) = self.entering(target, direction, stalls) {
            let row =
                self.tableau.first_to_vanish(column, self.bounded_rows(), &self.basic, Some(target)).unwrap_or(target);
            stalls = if self.value_sign(row) == Equal { stalls + 1 } else { 0 };
            self.pivot(row, column, meter)?;
            if row == target {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A column that moves `row` in this direction.
    fn entering(&self, row: usize, direction: Ordering, stalls: usize) -> Option<usize> {
        if stalls < PATIENCE {
            return self.tableau.steepest(row, FIRST, direction);
        }
        self.columns().filter(|&column| self.tableau.sign(row, column) == direction).min_by_key(|&j| self.nonbasic[j])
    }

    /// The row that first reaches zero as `column` grows, ignoring ε, once the variables of `start` are raised by ever
    /// smaller amounts. If `start` was a feasible basis, no two rows tie and so no path of such pivots cycles.
    pub fn lexicographic_leaving(&self, column: usize, start: &[usize]) -> Option<usize> {
        let break_tie = |a: usize, b: usize| {
            let order = |&variable: &usize| match self.place(variable) {
                Place::Row(row) => (row == a).cmp(&(row == b)),
                Place::Column(other) => self.tableau.compare_ratios(a, b, other, column),
                Place::Removed => Equal,
            };
            start.iter().map(order).find(|order| order.is_ne()).unwrap_or(Equal)
        };
        self.bounded_rows()
            .filter(|&row| self.tableau.sign(row, column) == Less)
            .min_by(|&a, &b| self.tableau.compare_ratios(b, a, CONSTANT, column).then_with(|| break_tie(a, b)))
    }

    /// The variables that are positive when ε is zero, each with its row.
    pub fn positive(&self) -> impl Iterator<Item = (usize, usize)> {
        self.bounded_rows().filter(|&row| self.tableau.sign(row, CONSTANT) == Greater).map(|row| (self.basic[row], row))
    }

    #[inline]
    pub fn value_sign(&self, row: usize) -> Ordering {
        self.tableau.sign(row, CONSTANT).then_with(|| self.tableau.sign(row, EPSILON))
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        FIRST..self.nonbasic.len()
    }

    fn remove_column(&mut self, column: usize) {
        self.tableau.swap_remove_column(column);
        self.nonbasic.swap_remove(column);
    }
}

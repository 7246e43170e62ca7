//! Faces followed in floats, and discarded only on a proof in integers.
//!
//! When floats cannot bring a variable to zero, the last row of the dictionary suggests two mixtures of the responding
//! player's actions: one made only of supposed best responses, and another that beats it against every action still
//! allowed. That comparison is checked exactly. Whatever floats wrongly keep is removed later by the exact search.

use nalgebra::DMatrix;

use super::face::Mark;
use super::search::{Feasibility, Side};
use crate::limits::Stop;
use crate::linalg::Meter;
use crate::num::{Int, bit_length};
use crate::polytope::envelope;
use crate::polytope::{CONSTANT, FIRST, Sketch, TOLERANCE};

/// With these two bounds, no sum in a proof overflows an `i64`.
const PAYOFF_BITS: usize = 29;
const MULTIPLIER_SUM: i64 = 1 << 33;

/// Floats cannot tell a tie from a near tie, so a branch that has met this many goes on exactly.
const MOST_TIES: usize = 12;

/// The leading bits of a matrix that has no negative entry.
pub struct Rounded {
    entries: DMatrix<i32>,
    /// Whether bits were dropped, so that a true entry may be up to one larger.
    truncated: bool,
}

impl Rounded {
    pub fn new(matrix: &DMatrix<Int>) -> Rounded {
        let dropped = matrix.iter().map(bit_length).max().unwrap_or(0).saturating_sub(PAYOFF_BITS);
        Rounded { entries: matrix.map(|x| i32::try_from(x >> dropped).unwrap_or_default()), truncated: dropped > 0 }
    }

    /// The whole polyhedron, with payoffs scaled to at most one.
    pub fn polyhedron(&self) -> SteeredFace {
        let (rows, columns) = self.entries.shape();
        let matrix = self.entries.map(Int::from);
        let exact = envelope(&matrix, &Vec::from_iter(0..rows), &Vec::from_iter(0..columns));
        let range = f64::from(self.entries.max().max(1));
        let unit = |variable: usize| if variable < columns { 1.0 } else { range };
        let scaled = |row: usize, column| exact.tableau().estimate(row, column) / unit(exact.basic()[row]);
        let coefficient = |row, k| scaled(row, FIRST + k) * unit(exact.nonbasic()[k]);
        let sketch = Sketch::new(exact.basic().to_vec(), exact.nonbasic(), |row| scaled(row, CONSTANT), coefficient);
        SteeredFace { sketch, ties: 0, multipliers: Vec::new() }
    }

    /// Whether `multipliers`, one for each row, prove that no point has `variable` and every tight variable at zero.
    ///
    /// If they sum to zero and are negative only on tight rows, their combination of the rows earns at most zero
    /// against any such point. So it cannot be positive in every column that the point may use.
    fn refutes(&self, multipliers: &[i32], variable: usize, marks: &[Mark]) -> bool {
        let is_tight = |other: usize, mark: &Mark| (other == variable) | (*mark == Mark::Tight);
        let (weights, slacks) = marks.split_at(self.entries.ncols());
        let mut gains = 0;
        let mut losses = 0;
        let mut holds = true;
        for ((slack, mark), &multiplier) in (weights.len()..).zip(slacks).zip(multipliers) {
            gains += i64::from(multiplier.max(0));
            losses -= i64::from(multiplier.min(0));
            holds &= (multiplier >= 0) | is_tight(slack, mark);
        }
        if !holds || gains != losses || gains + losses >= MULTIPLIER_SUM {
            return false;
        }
        let margin = if self.truncated { losses } else { 0 };
        let earns = |column: &[i32]| column.iter().zip(multipliers).map(|(&a, &b)| i64::from(a) * i64::from(b)).sum();
        let columns = self.entries.as_slice().chunks_exact(slacks.len());
        weights.iter().zip(columns).enumerate().all(|(j, (mark, column))| is_tight(j, mark) || margin < earns(column))
    }

    /// Rounds the slacks' coefficients in the row of a variable that cannot reach zero, and tries them as a proof.
    fn proves_empty(&self, sketch: &Sketch, row: usize, marks: &[Mark], multipliers: &mut Vec<i32>) -> bool {
        let variable = sketch.basic()[row];
        let largest = sketch.terms(row).fold(1.0, |top, (_, rate)| if rate.abs() > top { rate.abs() } else { top });
        let scale = f64::from(i32::MAX) / (largest * self.entries.nrows() as f64);
        // Only the multipliers of slacks are read, but computing one for every variable is quicker than choosing.
        multipliers.clear();
        multipliers.resize(marks.len(), 0);
        for (other, rate) in sketch.terms(row) {
            let least = if marks[other] == Mark::Tight { i32::MIN } else { 0 };
            multipliers[other] = least.max((rate * scale) as i32);
        }
        multipliers[variable] = -scale as i32;
        // The lowest multiplier belongs to a tight row, which can take up the error of rounding.
        let slacks = &mut multipliers[self.entries.ncols()..];
        let total = slacks.iter().fold(0, |total: i32, &multiplier| total.wrapping_add(multiplier));
        let lowest = (0..).zip(&*slacks).map(|(i, &multiplier)| i64::from(multiplier) << 32 | i).min().unwrap_or(0);
        slacks[lowest as u32 as usize] = ((lowest >> 32) as i32).wrapping_sub(total);
        self.refutes(slacks, variable, marks)
    }
}

/// The columns of tight slacks stay in the sketch, frozen, because proofs need their multipliers.
#[derive(Clone)]
pub struct SteeredFace {
    sketch: Sketch,
    ties: usize,
    /// Working space for proofs.
    multipliers: Vec<i32>,
}

impl Side for SteeredFace {
    type Context = Rounded;

    fn size(&self) -> usize {
        self.sketch.size() * size_of::<f64>()
    }

    fn is_point(&self) -> bool {
        false
    }

    fn estimate(&self, values: &mut [f64]) {
        values.fill(0.0);
        self.sketch.basic().iter().zip(self.sketch.values()).for_each(|(&variable, &value)| values[variable] = value);
    }

    /// Lowers the variable until it leaves the basis, or can go no lower.
    fn tighten_into(
        &self,
        variable: usize,
        child: &mut Self,
        rounded: &Rounded,
        marks: &[Mark],
        meter: &mut Meter,
    ) -> Result<Feasibility, Stop> {
        let SteeredFace { sketch, ties, multipliers } = child;
        meter.spend(self.size() as u64 / 400)?;
        sketch.copy_from(&self.sketch);
        *ties = self.ties;
        if let Some(target) = sketch.row_of(variable) {
            for step in 0.. {
                let Some(column) = sketch.entering(target) else {
                    meter.spend(10 + rounded.entries.len() as u64 / 40)?;
                    let proved = rounded.proves_empty(sketch, target, marks, multipliers);
                    return Ok(if proved { Feasibility::Empty } else { Feasibility::Unsure });
                };
                let Some(row) = sketch.leaving(column) else { break };
                *ties += usize::from(sketch.values()[row] < TOLERANCE);
                if *ties > MOST_TIES || step > 10 * marks.len() {
                    break;
                }
                sketch.pivot(row, column, meter)?;
                if row == target {
                    break;
                }
            }
        }
        match sketch.column_of(variable) {
            Some(column) if variable < rounded.entries.ncols() => sketch.remove(column),
            Some(column) => sketch.freeze(column),
            None => return Ok(Feasibility::Unsure),
        }
        Ok(Feasibility::Feasible)
    }

    /// Floats cannot see this condition. The exact search applies it from the marks.
    fn loosen(&mut self, _: usize, _: &mut Meter) -> Result<bool, Stop> {
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_allows_for_the_bits_that_were_dropped() {
        // Row 1 is exactly the mean of the others, but their leading bits make it look worse.
        let unit = Int::ONE << 100;
        let column = [Int::ZERO, (&unit << 27) + (&unit >> 1), (&unit << 28) + &unit];
        let rounded = Rounded::new(&DMatrix::from_column_slice(3, 1, &column));
        assert_eq!(rounded.entries.as_slice(), [0, 1 << 27, (1 << 28) + 1]);
        let free = [Mark::Free; 4];
        assert!(!rounded.refutes(&[1, -2, 1], 2, &free));
        assert!(rounded.refutes(&[0, -1, 1], 2, &free));
        assert!(!rounded.refutes(&[0, -1, 1], 3, &free));
        assert!(!rounded.refutes(&[0, 0, 1], 2, &free));
    }
}

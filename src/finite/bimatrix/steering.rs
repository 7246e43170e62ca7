//! Faces followed in floats, and discarded only on a proof in integers.
//!
//! When floats cannot bring a variable to zero, the last row of the dictionary suggests two mixtures of the responding
//! player's actions: one made only of supposed best responses, and another that beats it against every action still
//! allowed. That comparison is checked exactly. Whatever floats wrongly keep is removed later by the exact search.

use nalgebra::DMatrix;

use super::face::Mark;
use super::search::{Outcome, Side};
use crate::limits::Stop;
use crate::linalg::Meter;
use crate::num::{Int, bit_length};
use crate::polytope::{CONSTANT, FIRST, Sketch, TOLERANCE, envelope};

/// With these two bounds, no sum in a proof overflows an `i64`.
const PAYOFF_BITS: usize = 29;
const MULTIPLIER_SUM: i64 = 1 << 33;

/// Floats cannot tell a tie from a near tie, so a branch that has met this many goes on exactly.
const MOST_TIES: usize = 12;

/// The leading bits of a matrix that has no negative entry.
pub struct Rounded {
    /// By rows.
    entries: Vec<i64>,
    columns: usize,
    /// Whether bits were dropped, so that a true entry may be up to one larger.
    truncated: bool,
}

impl Rounded {
    pub fn new(matrix: &DMatrix<Int>) -> Rounded {
        let dropped = matrix.iter().map(bit_length).max().unwrap_or(0).saturating_sub(PAYOFF_BITS);
        let columns = matrix.ncols();
        let leading = |k: usize| i64::try_from(&matrix[(k / columns, k % columns)] >> dropped).unwrap_or_default();
        Rounded { entries: (0..matrix.len()).map(leading).collect(), columns, truncated: dropped > 0 }
    }

    /// The whole polyhedron, with payoffs scaled to at most one.
    pub fn polyhedron(&self) -> SteeredFace {
        let (rows, columns) = (self.entries.len() / self.columns, self.columns);
        let matrix = DMatrix::from_fn(rows, columns, |i, j| Int::from(self.entries[i * columns + j]));
        let exact = envelope(&matrix, &Vec::from_iter(0..rows), &Vec::from_iter(0..columns));
        let range = self.entries.iter().copied().fold(1, i64::max) as f64;
        let unit = |variable: usize| if variable < columns { 1.0 } else { range };
        let scaled = |row: usize, column| exact.tableau().estimate(row, column) / unit(exact.basic()[row]);
        let coefficient = |row, k| scaled(row, FIRST + k) * unit(exact.nonbasic()[k]);
        let sketch = Sketch::new(exact.basic().to_vec(), exact.nonbasic(), |row| scaled(row, CONSTANT), coefficient);
        SteeredFace { sketch, ties: 0, scratch: Vec::new() }
    }

    /// Whether `multipliers`, one for each row, prove that no point has every `is_tight` variable at zero.
    ///
    /// If they sum to zero and are negative only on tight rows, their combination of the rows earns at most zero
    /// against any such point. So it cannot be positive in every column that the point may use.
    fn refutes(&self, multipliers: &[i64], is_tight: impl Fn(usize) -> bool, sums: &mut [i64]) -> bool {
        let (mut gains, mut losses) = (0, 0);
        sums.fill(0);
        for (i, &multiplier) in multipliers.iter().enumerate().filter(|&(_, &multiplier)| multiplier != 0) {
            gains += multiplier.clamp(0, MULTIPLIER_SUM);
            losses -= multiplier.clamp(-MULTIPLIER_SUM, 0);
            if gains + losses >= MULTIPLIER_SUM || multiplier < 0 && !is_tight(self.columns + i) {
                return false;
            }
            sums.iter_mut().zip(&self.entries[i * self.columns..]).for_each(|(sum, entry)| *sum += multiplier * entry);
        }
        let margin = if self.truncated { losses } else { 0 };
        gains == losses && sums.iter().enumerate().all(|(j, &sum)| (sum > margin) | is_tight(j))
    }
}

/// The columns of tight slacks stay in the sketch, frozen, because proofs need their multipliers.
#[derive(Clone)]
pub struct SteeredFace {
    sketch: Sketch,
    ties: usize,
    scratch: Vec<i64>,
}

impl SteeredFace {
    /// Lowers a variable until it leaves the basis, or can go no lower.
    fn tighten(
        &mut self,
        variable: usize,
        rounded: &Rounded,
        marks: &[Mark],
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        if let Some(target) = self.sketch.row_of(variable) {
            for step in 0.. {
                let Some(column) = self.sketch.entering(target) else {
                    meter.spend(10 + rounded.entries.len() as u64 / 40)?;
                    let proved = self.proves_empty(target, rounded, marks);
                    return Ok(if proved { Outcome::Empty } else { Outcome::Unsure });
                };
                let Some(row) = self.sketch.leaving(column, self.sketch.basic().len()) else { break };
                self.ties += usize::from(self.sketch.values()[row] < TOLERANCE);
                if self.ties > MOST_TIES || step > 10 * marks.len() {
                    break;
                }
                self.sketch.pivot(row, column, meter)?;
                if row == target {
                    break;
                }
            }
        }
        match self.sketch.column_of(variable) {
            Some(column) if variable < rounded.columns => self.sketch.remove(column),
            Some(column) => self.sketch.freeze(column),
            None => return Ok(Outcome::Unsure),
        }
        Ok(Outcome::Feasible)
    }

    /// Rounds the slacks' coefficients in the row of a variable that cannot reach zero, and tries them as a proof.
    fn proves_empty(&mut self, row: usize, rounded: &Rounded, marks: &[Mark]) -> bool {
        let (variable, columns) = (self.sketch.basic()[row], rounded.columns);
        let is_tight = |other: usize| (other == variable) | (marks[other] == Mark::Tight);
        let slacks = || self.sketch.terms(row).chain([(variable, -1.0)]).filter(|&(other, _)| other >= columns);
        let scale = (MULTIPLIER_SUM / 4) as f64 / slacks().map(|(_, rate)| rate.abs()).sum::<f64>();
        self.scratch.clear();
        self.scratch.resize(marks.len(), 0);
        let mut total = 0;
        for (slack, rate) in slacks() {
            let multiplier = i64::from((rate * scale) as i32);
            self.scratch[slack] = if is_tight(slack) { multiplier } else { multiplier.max(0) };
            total += self.scratch[slack];
        }
        if let Some((slack, _)) = slacks().find(|&(slack, _)| is_tight(slack)) {
            self.scratch[slack] -= total;
        }
        let (sums, multipliers) = self.scratch.split_at_mut(columns);
        rounded.refutes(multipliers, is_tight, sums)
    }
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

    fn tighten_into(
        &self,
        variable: usize,
        child: &mut Self,
        rounded: &Rounded,
        marks: &[Mark],
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        meter.spend(self.size() as u64 / 400)?;
        child.sketch.copy_from(&self.sketch);
        child.ties = self.ties;
        child.tighten(variable, rounded, marks, meter)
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
        assert_eq!(rounded.entries, [0, 1 << 27, (1 << 28) + 1]);
        assert!(!rounded.refutes(&[1, -2, 1], |variable| variable == 2, &mut [0]));
        assert!(rounded.refutes(&[0, -1, 1], |variable| variable == 2, &mut [0]));
        assert!(!rounded.refutes(&[0, -1, 1], |_| false, &mut [0]));
        assert!(!rounded.refutes(&[0, 0, 1], |variable| variable == 2, &mut [0]));
    }
}

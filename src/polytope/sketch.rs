//! A dictionary in floats. It suggests bases and multipliers, which exact arithmetic must then confirm.

use nalgebra::DVectorView;

use crate::limits::Stop;
use crate::linalg::Meter;

/// Entries this small count as zero, in a problem scaled to entries of about one.
pub const TOLERANCE: f64 = 1e-9;

/// Column 0 holds the values. Then come the columns that may enter the basis, then the frozen ones.
#[derive(Debug, Clone)]
pub struct Sketch {
    /// By columns.
    entries: Vec<f64>,
    basic: Vec<usize>,
    /// Indexed by column, so the first means nothing.
    nonbasic: Vec<usize>,
    frozen: usize,
}

impl Sketch {
    /// `coefficient(row, k)` multiplies `nonbasic[k]` in the equation for `basic[row]`.
    pub fn new(
        basic: Vec<usize>,
        nonbasic: &[usize],
        value: impl Fn(usize) -> f64,
        coefficient: impl Fn(usize, usize) -> f64,
    ) -> Sketch {
        let mut entries: Vec<f64> = (0..basic.len()).map(value).collect();
        for k in 0..nonbasic.len() {
            entries.extend((0..basic.len()).map(|row| coefficient(row, k)));
        }
        Sketch { entries, basic, nonbasic: [&[usize::MAX], nonbasic].concat(), frozen: 1 + nonbasic.len() }
    }

    pub fn copy_from(&mut self, other: &Sketch) {
        self.entries.clone_from(&other.entries);
        self.basic.clone_from(&other.basic);
        self.nonbasic.clone_from(&other.nonbasic);
        self.frozen = other.frozen;
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }

    pub fn basic(&self) -> &[usize] {
        &self.basic
    }

    pub fn values(&self) -> &[f64] {
        self.column(0)
    }

    pub fn row_of(&self, variable: usize) -> Option<usize> {
        self.basic.iter().position(|&other| other == variable)
    }

    pub fn column_of(&self, variable: usize) -> Option<usize> {
        self.nonbasic.iter().position(|&other| other == variable)
    }

    /// Each non-basic variable, frozen or not, with its coefficient in `row`.
    pub fn terms(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        (1..self.nonbasic.len()).map(move |column| (self.nonbasic[column], self.entry(row, column)))
    }

    #[inline]
    fn column(&self, column: usize) -> &[f64] {
        &self.entries[column * self.basic.len()..][..self.basic.len()]
    }

    #[inline]
    fn entry(&self, row: usize, column: usize) -> f64 {
        self.entries[column * self.basic.len() + row]
    }

    /// The column that lowers `row` fastest for each unit of its own variable.
    #[inline]
    pub fn entering(&self, row: usize) -> Option<usize> {
        let mut best = (-TOLERANCE, 0);
        for column in 1..self.frozen {
            let rate = self.entry(row, column);
            best = if rate < best.0 { (rate, column) } else { best };
        }
        (best.1 > 0).then_some(best.1)
    }

    /// The column that lowers `row` fastest for the distance travelled. It costs more to find and saves pivots.
    pub fn steepest_edge(&self, row: usize) -> Option<usize> {
        let length = |column| 1.0 + DVectorView::from(self.column(column)).norm_squared();
        (1..self.frozen)
            .filter(|&column| self.entry(row, column) < -TOLERANCE)
            .map(|column| (self.entry(row, column).powi(2) / length(column), column))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, column)| column)
    }

    /// Among the first `rows` rows, the one that first reaches zero as `column` grows.
    #[inline]
    pub fn leaving(&self, column: usize, rows: usize) -> Option<usize> {
        let (mut best, mut fastest) = (usize::MAX, 0.0);
        for (row, (&value, &rate)) in self.values()[..rows].iter().zip(self.column(column)).enumerate() {
            // The margin keeps a tiny rate from winning in a row that is at zero.
            let speed = (-rate - TOLERANCE) / (value.abs() + 1e-14);
            (best, fastest) = if speed > fastest { (row, speed) } else { (best, fastest) };
        }
        (best != usize::MAX).then_some(best)
    }

    pub fn pivot(&mut self, row: usize, column: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(8 + self.entries.len() as u64 / 24)?;
        let height = self.basic.len();
        let (before, rest) = self.entries.split_at_mut(column * height);
        let (pivots, after) = rest.split_at_mut(height);
        let inverse = pivots[row].recip();
        // With this entry in place, the one loop below also gives the pivot's row its new values.
        pivots[row] += 1.0;
        for target in before.chunks_exact_mut(height).chain(after.chunks_exact_mut(height)) {
            let factor = target[row] * inverse;
            target.iter_mut().zip(&*pivots).for_each(|(a, b)| *a -= factor * b);
        }
        pivots.iter_mut().for_each(|b| *b *= inverse);
        pivots[row] = inverse;
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        Ok(())
    }

    /// Keeps a column up to date, but never lets it enter the basis again.
    pub fn freeze(&mut self, column: usize) {
        self.frozen -= 1;
        self.move_column(column, self.frozen);
    }

    /// Drops a column that is not frozen.
    pub fn remove(&mut self, column: usize) {
        self.freeze(column);
        self.move_column(self.frozen, self.nonbasic.len() - 1);
        self.nonbasic.pop();
        self.entries.truncate(self.nonbasic.len() * self.basic.len());
    }

    /// Swaps a column with one that is not before it.
    fn move_column(&mut self, from: usize, to: usize) {
        if from < to {
            let height = self.basic.len();
            let (front, back) = self.entries.split_at_mut(to * height);
            front[from * height..][..height].swap_with_slice(&mut back[..height]);
            self.nonbasic.swap(from, to);
        }
    }
}

//! A dictionary in floats. It suggests bases and multipliers, which exact arithmetic must then confirm.

use fearless_simd::Level;
use nalgebra::DVectorView;

use super::lanes::{self, Block, LANES, TOLERANCE};
use crate::limits::Stop;
use crate::linalg::Meter;

/// Column 0 holds the values. Then come the columns that may enter the basis, then the frozen ones.
#[derive(Debug, Clone)]
pub struct Sketch {
    /// By columns, each padded with zeros to `height` blocks.
    blocks: Vec<Block>,
    /// The variable of each row, then that of each column. The first column's means nothing.
    variables: Vec<usize>,
    /// Where each variable stands in `variables`.
    places: Vec<u32>,
    rows: usize,
    height: usize,
    frozen: usize,
    level: Level,
}

impl Sketch {
    /// `coefficient(row, k)` multiplies `nonbasic[k]` in the equation for `basic[row]`.
    pub fn new(
        basic: Vec<usize>,
        nonbasic: &[usize],
        value: impl Fn(usize) -> f64,
        coefficient: impl Fn(usize, usize) -> f64,
    ) -> Sketch {
        let rows = basic.len();
        let height = basic.len().div_ceil(LANES);
        let width = 1 + nonbasic.len();
        let mut blocks = vec![[0.0; LANES]; height * width];
        for (column, blocks) in blocks.chunks_exact_mut(height).enumerate() {
            for (row, entry) in blocks.as_flattened_mut()[..rows].iter_mut().enumerate() {
                *entry = column.checked_sub(1).map_or_else(|| value(row), |k| coefficient(row, k));
            }
        }
        let unused = basic.iter().chain(nonbasic).max().map_or(0, |last| last + 1);
        let variables = [&basic[..], &[unused], nonbasic].concat();
        let mut places = vec![u32::MAX; unused + 1];
        (0..).zip(&variables).for_each(|(place, &variable)| places[variable] = place);
        Sketch { blocks, variables, places, rows, height, frozen: width, level: Level::new() }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Sketch) {
        self.blocks.clone_from(&other.blocks);
        self.variables.clone_from(&other.variables);
        self.places.clone_from(&other.places);
        (self.rows, self.height, self.frozen) = (other.rows, other.height, other.frozen);
    }

    pub fn size(&self) -> usize {
        self.blocks.len() * LANES
    }

    pub fn basic(&self) -> &[usize] {
        &self.variables[..self.rows]
    }

    pub fn values(&self) -> &[f64] {
        &self.column(0).as_flattened()[..self.rows]
    }

    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.blocks.as_flattened_mut()[..self.rows]
    }

    #[inline]
    pub fn row_of(&self, variable: usize) -> Option<usize> {
        Some(*self.places.get(variable)? as usize).filter(|&place| place < self.rows)
    }

    #[inline]
    pub fn column_of(&self, variable: usize) -> Option<usize> {
        let place = *self.places.get(variable)? as usize;
        (self.rows..self.variables.len()).contains(&place).then(|| place - self.rows)
    }

    /// Each non-basic variable, frozen or not, with its coefficient in `row`.
    #[inline]
    pub fn terms(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        (1..).zip(&self.variables[self.rows + 1..]).map(move |(column, &variable)| (variable, self.entry(row, column)))
    }

    #[inline]
    fn column(&self, column: usize) -> &[Block] {
        &self.blocks[column * self.height..][..self.height]
    }

    #[inline]
    fn entry(&self, row: usize, column: usize) -> f64 {
        self.blocks.as_flattened()[column * self.height * LANES + row]
    }

    /// The column that lowers `row` fastest for each unit of its own variable.
    #[inline]
    pub fn entering(&self, row: usize) -> Option<usize> {
        lanes::largest(self.frozen - 1, |k| -self.entry(row, k + 1)).map(|k| k + 1)
    }

    /// The column that lowers `row` fastest for the distance travelled. It costs more to find and saves pivots.
    pub fn steepest_edge(&self, row: usize) -> Option<usize> {
        let length = |column| {
            let entries = DVectorView::from(self.column(column).as_flattened());
            1.0 + entries.dot(&entries)
        };
        (1..self.frozen)
            .filter(|&column| self.entry(row, column) < -TOLERANCE)
            .map(|column| (self.entry(row, column).powi(2) / length(column), column))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, column)| column)
    }

    /// The row that first reaches zero as `column` grows.
    #[inline]
    pub fn leaving(&self, column: usize) -> Option<usize> {
        lanes::first_to_vanish(self.level, self.column(0), self.column(column))
    }

    #[inline]
    pub fn pivot(&mut self, row: usize, column: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(8 + self.size() as u64 / 24)?;
        lanes::exchange(self.level, &mut self.blocks, self.height, row, column);
        self.swap_places(row, self.rows + column);
        Ok(())
    }

    /// Keeps a column up to date, but never lets it enter the basis again.
    #[inline]
    pub fn freeze(&mut self, column: usize) {
        self.frozen -= 1;
        self.swap_columns(column, self.frozen);
    }

    /// Drops a column that is not frozen.
    #[inline]
    pub fn remove(&mut self, column: usize) {
        self.freeze(column);
        self.swap_columns(self.frozen, self.variables.len() - self.rows - 1);
        self.variables.pop();
        self.blocks.truncate(self.blocks.len() - self.height);
    }

    #[inline]
    fn swap_columns(&mut self, a: usize, b: usize) {
        (0..self.height).for_each(|block| self.blocks.swap(a * self.height + block, b * self.height + block));
        self.swap_places(self.rows + a, self.rows + b);
    }

    #[inline]
    fn swap_places(&mut self, a: usize, b: usize) {
        self.places.swap(self.variables[a], self.variables[b]);
        self.variables.swap(a, b);
    }
}

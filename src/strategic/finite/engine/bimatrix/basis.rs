//! The polytope `{y >= 0 : M y <= 1}` of a positive matrix, on which floats find a basis and integers confirm it.
//!
//! Variable `j` is the weight of column `j`, and variable `ncols + i` is the slack of row `i`.

use nalgebra::DMatrix;
use num_traits::Signed;

use super::strategy::Weights;
use crate::limits::Stop;
use crate::linalg::{Meter, solve};
use crate::num::{Int, Rational, to_f64};
use crate::polytope::{Dictionary, Sketch};

/// A matrix with positive entries.
pub struct Polytope(DMatrix<Int>);

/// The rows that are tight and the columns that may be played: equally many, each in order.
pub struct Basis {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Polytope {
    /// Adding a constant to every payoff changes no best response. This one puts all entries within a factor of two.
    pub fn new(payoffs: &DMatrix<Int>) -> Polytope {
        let (low, high) = payoffs.iter().fold((&payoffs[0], &payoffs[0]), |(low, high), a| (low.min(a), high.max(a)));
        let shift = high - low - low + 1;
        Polytope(payoffs.map(|payoff| payoff + &shift))
    }

    pub fn rows(&self) -> usize {
        self.0.nrows()
    }

    pub fn columns(&self) -> usize {
        self.0.ncols()
    }

    /// The dictionary at the origin. With `objective`, a last row holds the sum of the weights.
    pub fn dictionary(&self, objective: bool) -> Dictionary {
        let (rows, columns) = self.0.shape();
        Dictionary::new(
            (columns..columns + rows + usize::from(objective)).collect(),
            &Vec::from_iter(0..columns),
            |i| u8::from(i < rows).into(),
            |i, j| if i < rows { -&self.0[(i, j)] } else { Int::ONE },
        )
    }

    /// The same in floats, but the objective is minus the sum, and infinite so that it never leaves the basis.
    /// The bounds are nudged apart so that ties cannot stall it.
    pub fn sketch(&self, objective: bool) -> Sketch {
        let (rows, columns) = self.0.shape();
        let nudge = |i: usize| 1e-9 * ((i + 1) as f64 * std::f64::consts::SQRT_2).fract().powi(2);
        let scaled = |i, j| to_f64(&Rational::new_raw(Int::clone(&self.0[(i, j)]), self.0[0].clone()));
        Sketch::new(
            (columns..columns + rows + usize::from(objective)).collect(),
            &Vec::from_iter(0..columns),
            |i| if i < rows { 1.0 + nudge(i) } else { f64::INFINITY },
            |i, j| if i < rows { -scaled(i, j) } else { -1.0 },
        )
    }

    /// The basis with these basic variables.
    pub fn basis(&self, basic: &[usize]) -> Basis {
        let mut is_basic = vec![false; self.columns() + self.rows() + 1];
        basic.iter().for_each(|&variable| is_basic[variable] = true);
        Basis {
            rows: (0..self.rows()).filter(|row| !is_basic[self.columns() + row]).collect(),
            columns: (0..self.columns()).filter(|&column| is_basic[column]).collect(),
        }
    }

    /// The vertex of this basis, or `None` unless exact arithmetic confirms that it is one, other than the origin.
    pub fn vertex(&self, basis: &Basis, meter: &mut Meter) -> Result<Option<Weights>, Stop> {
        confirm(|i, j| &self.0[(i, j)], [&basis.rows, &basis.columns], self.rows(), 1, meter)
    }

    /// Likewise for the dual: weights on the basis's rows that earn the same in its columns and no less in any other.
    pub fn dual_vertex(&self, basis: &Basis, meter: &mut Meter) -> Result<Option<Weights>, Stop> {
        confirm(|j, i| &self.0[(i, j)], [&basis.columns, &basis.rows], self.columns(), -1, meter)
    }
}

/// Solves for weights on `played` that make each `tight` row equal one. Every other row must then be at most one, or
/// at least one if `sense` is -1.
fn confirm<'a>(
    entry: impl Fn(usize, usize) -> &'a Int,
    [tight, played]: [&[usize]; 2],
    rows: usize,
    sense: i8,
    meter: &mut Meter,
) -> Result<Option<Weights>, Stop> {
    let size = played.len();
    let system = DMatrix::from_fn(size, size, |i, j| entry(tight[i], played[j]).clone());
    let Some((weights, level)) = solve(&system, &vec![Int::ONE; size], meter)? else { return Ok(None) };
    if size == 0 || weights.iter().any(Signed::is_negative) {
        return Ok(None);
    }
    for row in 0..rows {
        meter.spend((size * (5 + size / 20)) as u64)?;
        let excess = played.iter().zip(&weights).map(|(&j, weight)| entry(row, j) * weight).sum::<Int>() - &level;
        if !excess.is_zero() && (tight.binary_search(&row).is_ok() || (excess * sense).is_positive()) {
            return Ok(None);
        }
    }
    Ok(Some(Weights(played.iter().copied().zip(weights).filter(|(_, weight)| !weight.is_zero()).collect())))
}

//! A simplex of strategies for each player, with the gains at its corners in floats of bounded error.

use super::support::Support;
use crate::limits::Stop;
use crate::linalg::Meter;
use crate::polytope::{Sketch, TOLERANCE};

/// Gains are at most 1 in size. This bounds their error after every halving, and that of a sum of 1000 of them.
pub const ERROR: f64 = 1.0 / (1_u64 << 40) as f64;

/// The most gains, each counted once for each of its player's corners, that [`ERROR`] allows for.
pub const MAX_ROWS: usize = 1000;

/// What a player gains by leaving her first action in the support for another.
#[derive(Clone)]
pub struct Gain {
    pub player: usize,
    /// For each profile of the others' corners.
    pub values: Vec<f64>,
    /// It must be zero rather than at most zero.
    pub tight: bool,
}

#[derive(Clone)]
pub struct Cell {
    /// For each player and corner, a probability for each action of the support.
    pub corners: Vec<Vec<Vec<f64>>>,
    pub gains: Vec<Gain>,
    pub depth: usize,
}

impl Cell {
    pub fn whole(support: &Support, gains: Vec<Gain>) -> Cell {
        let simplex = |size: usize| (0..size).map(|k| (0..size).map(|j| f64::from(j == k)).collect()).collect();
        Cell { corners: support.iter().map(|own| simplex(own.len())).collect(), gains, depth: 0 }
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.corners.iter().map(Vec::len).collect()
    }

    pub fn center(&self) -> Vec<Vec<f64>> {
        let mean = |own: &Vec<Vec<f64>>, k: usize| own.iter().map(|corner| corner[k]).sum::<f64>() / own.len() as f64;
        self.corners.iter().map(|own| (0..own.len()).map(|k| mean(own, k)).collect()).collect()
    }

    /// Cuts the longest edge in the middle. There must be an edge.
    pub fn halves(&self) -> [Cell; 2] {
        let mut longest = (0.0, (0, 0, 0));
        for (player, corners) in self.corners.iter().enumerate() {
            for (a, b) in (0..corners.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let length: f64 = corners[a].iter().zip(&corners[b]).map(|(x, y)| (x - y).powi(2)).sum();
                if length > longest.0 {
                    longest = (length, (player, a, b));
                }
            }
        }
        let (player, a, b) = longest.1;
        [self.halved(player, a, b), self.halved(player, b, a)]
    }

    /// The cell with one corner moved halfway toward another.
    fn halved(&self, player: usize, moved: usize, toward: usize) -> Cell {
        let sizes = self.sizes();
        let mut half = Cell { depth: self.depth + 1, ..self.clone() };
        let target = &self.corners[player][toward];
        half.corners[player][moved].iter_mut().zip(target).for_each(|(x, y)| *x = x.midpoint(*y));
        for gain in half.gains.iter_mut().filter(|gain| gain.player != player) {
            let stride = gain.stride(&sizes, player);
            for chunk in gain.values.chunks_exact_mut(stride * sizes[player]) {
                for k in 0..stride {
                    chunk[moved * stride + k] = (chunk[moved * stride + k] + chunk[toward * stride + k]) / 2.0;
                }
            }
        }
        half
    }

    /// True only if no equilibrium lies in the cell or on its boundary.
    ///
    /// Some multiples of the gains, each weighted by one of its player's corners, then have a positive sum at every
    /// profile of corners. The simplex method suggests the multiples, and the sums are checked against [`ERROR`].
    pub fn is_empty(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let sizes = self.sizes();
        let profiles: usize = sizes.iter().product();
        let mut rows = Vec::new();
        for gain in &self.gains {
            let (low, high) = gain.values.iter().fold((1.0, -1.0), |(low, high), &x| (x.min(low), x.max(high)));
            if low > ERROR || (gain.tight && high < -ERROR) {
                return Ok(true);
            }
            if gain.tight || high > 0.0 {
                rows.extend((0..sizes[gain.player]).map(|own| (gain, own, high.max(-low).max(ERROR).recip())));
            }
        }
        let mut matrix = vec![0.0; rows.len() * profiles];
        meter.spend(100 + matrix.len() as u64 / 3)?;
        for (row, &(gain, own, scale)) in matrix.chunks_exact_mut(profiles).zip(&rows) {
            let stride = sizes[gain.player + 1..].iter().product::<usize>();
            for (chunk, values) in row.chunks_exact_mut(stride * sizes[gain.player]).zip(gain.values.chunks(stride)) {
                chunk[own * stride..].iter_mut().zip(values).for_each(|(entry, value)| *entry = value * scale);
            }
        }
        let tight = Vec::from_iter(rows.iter().map(|(gain, ..)| gain.tight));
        let Some(multiples) = separation(&matrix, profiles, &tight, meter)? else { return Ok(false) };
        let mut sums = vec![0.0; profiles];
        for (row, multiple) in matrix.chunks_exact(profiles).zip(&multiples) {
            sums.iter_mut().zip(row).for_each(|(sum, entry)| *sum += multiple * entry);
        }
        let error: f64 = multiples.iter().zip(&rows).map(|(multiple, row)| multiple.abs() * row.2 * ERROR).sum();
        Ok(sums.iter().all(|&sum| sum > error))
    }
}

impl Gain {
    /// How far apart the values are that differ only in another player's corner.
    pub fn stride(&self, sizes: &[usize], other: usize) -> usize {
        (other + 1..sizes.len()).filter(|&player| player != self.player).map(|player| sizes[player]).product()
    }
}

/// Multiples of the rows that seem to have a positive sum in each column. Only a tight row's may be negative.
///
/// They are the duals at the most total weight that the columns can be given when each bound is eased by 1. If there
/// is no most, some weights meet the bounds themselves.
fn separation(matrix: &[f64], columns: usize, tight: &[bool], meter: &mut Meter) -> Result<Option<Vec<f64>>, Stop> {
    const UNBOUNDED: f64 = 1e8;
    let goal = tight.len();
    let entry = |row: usize, column: usize| if row == goal { -1.0 } else { -matrix[row * columns + column] };
    let mut sketch = Sketch::new(Vec::from_iter(columns..=columns + goal), &Vec::from_iter(0..columns), |_| 0.0, entry);
    let mut free = columns;
    for row in (0..goal).filter(|&row| tight[row]) {
        let largest =
            |best: (f64, usize), ((_, c), k): ((usize, f64), usize)| if c.abs() > best.0 { (c.abs(), k) } else { best };
        let (size, column) = sketch.terms(row).zip(1..=free).fold((0.0, 0), largest);
        if size > TOLERANCE {
            sketch.pivot(row, column, meter)?;
            sketch.freeze(column);
            free -= 1;
        }
    }
    sketch.values_mut().fill(1.0);
    sketch.values_mut()[goal] = UNBOUNDED;
    for _ in 0..4 * (columns + goal) {
        let Some(column) = sketch.entering(goal) else {
            let mut multiples = vec![0.0; goal];
            for (row, c) in sketch.terms(goal).filter_map(|(variable, c)| Some((variable.checked_sub(columns)?, c))) {
                multiples[row] = if tight[row] { c } else { c.max(0.0) };
            }
            return Ok(Some(multiples));
        };
        let Some(row) = sketch.leaving(column).filter(|&row| row != goal) else { break };
        sketch.pivot(row, column, meter)?;
    }
    Ok(None)
}

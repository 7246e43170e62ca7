//! Roots of the equations of indifference: found by Newton's method, and proved by Krawczyk's test.

use nalgebra::{DMatrix, DVector};

use super::cell::{Cell, Gain};
use crate::algebra::multilinear::Isolated;
use crate::num::{Rational, ratio};

const STEPS: usize = 12;

/// Probabilities are kept to multiples of its reciprocal, so that each player's add up to 1 exactly.
const GRID: f64 = (1_u64 << 44) as f64;

/// Distances are the largest difference in any probability but a player's last.
pub struct Root {
    center: Vec<Vec<f64>>,
    /// Exactly one root lies this near.
    radius: f64,
    /// No other lies this near.
    reach: f64,
    /// Whether it is an equilibrium with exactly this support. `None` if it is too near the boundary to say.
    pub is_equilibrium: Option<bool>,
}

impl Root {
    /// The root that Newton's method reaches from `start`, if it can be proved. `whole` has the actions as corners.
    pub fn near(start: Vec<Vec<f64>>, whole: &Cell) -> Option<Root> {
        let layout = Layout::new(whole);
        let mut center = start;
        let mut last = f64::INFINITY;
        for _ in 0..STEPS {
            center.iter_mut().for_each(|own| snap(own));
            if !center.iter().all(|own| own.iter().map(|p| p.abs()).sum::<f64>() < 2.0) {
                return None;
            }
            let series = layout.expand(whole.gains.iter().filter(|gain| gain.tight), &center);
            let jacobian = DMatrix::from_fn(series.len(), series.len(), |k, j| series[k][layout.linear[j]]);
            let inverse = inverse(jacobian)?;
            if last < 1e-8 {
                return layout.prove(center, &series, &inverse, whole);
            }
            let step = inverse * DVector::from_iterator(series.len(), series.iter().map(|terms| terms[0]));
            last = step.iter().fold(0.0, |most, x| x.abs().max(most));
            let unknowns =
                center.iter_mut().flat_map(|own| own.split_last_mut().into_iter().flat_map(|(_, rest)| rest));
            unknowns.zip(&step).for_each(|(p, step)| *p -= step);
        }
        None
    }

    /// Whether this is the only root that the cell can hold. The margin in `reach` allows for rounded corners.
    pub fn covers(&self, cell: &Cell) -> bool {
        let is_near = |own: &[f64], corner: &[f64]| distance(own, corner) < self.reach;
        self.center.iter().zip(&cell.corners).all(|(own, corners)| corners.iter().all(|corner| is_near(own, corner)))
    }

    /// `None` if that cannot be told.
    pub fn is_same(&self, other: &Root) -> Option<bool> {
        let apart = self.center.iter().zip(&other.center).map(|(a, b)| distance(a, b)).fold(0.0, f64::max);
        let blur = 2.0 * (self.radius + other.radius);
        if apart + blur < self.reach.max(other.reach) { Some(true) } else { (apart > blur).then_some(false) }
    }

    pub fn isolated(&self) -> Isolated {
        let on_grid = |x: f64| -> Rational { ratio((x * GRID).ceil() as i64, GRID as i64) };
        let unknowns = self.center.iter().flat_map(|own| &own[..own.len() - 1]);
        Isolated { center: unknowns.map(|&p| on_grid(p)).collect(), radius: on_grid(self.radius) }
    }
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a[..a.len() - 1].iter().zip(b).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max)
}

fn snap(strategy: &mut [f64]) {
    if let Some((last, rest)) = strategy.split_last_mut() {
        rest.iter_mut().for_each(|p| *p = (*p * GRID).round() / GRID);
        *last = 1.0 - rest.iter().sum::<f64>();
    }
}

/// By Gauss-Jordan elimination in place. It need not be accurate, since the test multiplies it out.
fn inverse(mut matrix: DMatrix<f64>) -> Option<DMatrix<f64>> {
    let size = matrix.nrows();
    let mut inverse = DMatrix::identity(size, size);
    for k in 0..size {
        let best = (k..size).max_by(|&a, &b| matrix[(k, a)].abs().total_cmp(&matrix[(k, b)].abs()))?;
        let pivot = Some(matrix[(k, best)]).filter(|pivot| pivot.abs() > 1e-12)?;
        matrix.swap_columns(k, best);
        inverse.swap_columns(k, best);
        for column in (0..size).filter(|&column| column != k).chain([k]) {
            let factor = if column == k { 1.0 - pivot.recip() } else { matrix[(k, column)] / pivot };
            for side in [&mut matrix, &mut inverse] {
                (0..size).for_each(|row| side[(row, column)] -= factor * side[(row, k)]);
            }
        }
    }
    Some(inverse)
}

/// The terms of a power series in the unknowns. They are numbered like profiles: for each player, 0 stands for no
/// factor and `k` for her k-th unknown.
struct Layout {
    sizes: Vec<usize>,
    degrees: Vec<i32>,
    /// The term that is each unknown alone.
    linear: Vec<usize>,
}

impl Layout {
    fn new(whole: &Cell) -> Layout {
        let sizes = whole.sizes();
        let stride = |player: usize| sizes[player + 1..].iter().product::<usize>();
        let raise = |degrees: Vec<i32>, &size: &usize| {
            Vec::from_iter(degrees.into_iter().flat_map(|degree| (0..size).map(move |k| degree + i32::from(k > 0))))
        };
        let linear = (0..sizes.len()).flat_map(|player| (1..sizes[player]).map(move |k| k * stride(player))).collect();
        Layout { degrees: sizes.iter().fold(vec![0], raise), linear, sizes }
    }

    /// Each gain as a power series about `center`.
    fn expand<'a>(&self, gains: impl Iterator<Item = &'a Gain>, center: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let series = |gain: &Gain| {
            let mut terms = gain.values.clone();
            for (other, own) in center.iter().enumerate().filter(|&(k, own)| k != gain.player && own.len() > 1) {
                let (stride, last) = (gain.stride(&self.sizes, other), own.len() - 1);
                for chunk in terms.chunks_exact_mut(stride * own.len()) {
                    for k in 0..stride {
                        let mean = own.iter().enumerate().map(|(action, p)| p * chunk[action * stride + k]).sum();
                        let base = chunk[last * stride + k];
                        (0..last).rev().for_each(|a| chunk[(a + 1) * stride + k] = chunk[a * stride + k] - base);
                        chunk[k] = mean;
                    }
                }
            }
            let stride = self.sizes[gain.player + 1..].iter().product::<usize>();
            let mut series = vec![0.0; self.degrees.len()];
            for (chunk, terms) in series.chunks_exact_mut(stride * self.sizes[gain.player]).zip(terms.chunks(stride)) {
                chunk[..stride].copy_from_slice(terms);
            }
            series
        };
        gains.map(series).collect()
    }

    /// With `y` the inverse, `x - y f(x)` must contract a small box into itself, and move every point of a larger one
    /// toward the centre. Both tests leave a margin that dwarfs the rounding of the sums in them.
    fn prove(&self, center: Vec<Vec<f64>>, series: &[Vec<f64>], inverse: &DMatrix<f64>, whole: &Cell) -> Option<Root> {
        // A term is rounded a few times for each unknown, and each mixing player at most doubles it.
        let error =
            f64::EPSILON * (8 + 3 * self.linear.len()) as f64 * 2_f64.powi(self.degrees[self.degrees.len() - 1]);
        let mut sizes_by_degree = Vec::new();
        for (unknown, weights) in inverse.row_iter().enumerate() {
            let error = error * weights.iter().map(|y| y.abs()).sum::<f64>();
            let mut sizes = vec![0.0; self.sizes.len() + 1];
            for (term, &degree) in self.degrees.iter().enumerate() {
                let sum: f64 = weights.iter().zip(series).map(|(y, terms)| y * terms[term]).sum();
                sizes[degree as usize] += (sum - f64::from(term == self.linear[unknown])).abs() + error;
            }
            sizes_by_degree.push(sizes);
        }
        let radius = 20.0 * sizes_by_degree.iter().map(|sizes| sizes[0]).fold(0.0, f64::max);
        let contracts = |reach: &f64| {
            sizes_by_degree.iter().all(|sizes| sizes[1..].iter().rfold(0.0, |sum, size| sum * reach + size) < 0.9)
        };
        let reaches = std::iter::successors(Some(1.0), |reach| Some(reach * 0.9));
        let reach = reaches.take(200).take_while(|&reach| reach > 2.0 * radius).find(contracts)?;

        // Each of these must be negative: its value at the centre, and the most that it can differ at the root.
        let probabilities = center.iter().flat_map(|own| own.iter().map(|p| (-p, radius * own.len() as f64)));
        let gains = self.expand(whole.gains.iter().filter(|gain| !gain.tight), &center);
        let gains =
            gains.iter().map(|terms| (terms[0], error + radius * terms.iter().map(|c| c.abs() + error).sum::<f64>()));
        let signs =
            Vec::from_iter(probabilities.chain(gains).map(|(x, blur)| (x.abs() > 2.0 * blur).then_some(x < 0.0)));
        let is_equilibrium =
            if signs.contains(&Some(false)) { Some(false) } else { signs.iter().all(Option::is_some).then_some(true) };
        Some(Root { center, radius, reach, is_equilibrium })
    }
}

//! The polyhedron above a family of linear functions on a simplex: a player's best-response polyhedron.

use nalgebra::DMatrix;

use super::Dictionary;
use crate::num::Int;

/// A feasible dictionary of the points `(y, v)` where `y` is a probability vector on `columns` and none of `rows`
/// earns more than `v` against it. Neither list may be empty.
///
/// Variable `j` is the weight of column `j`. Variable `matrix.ncols() + i` is the slack of row `i`: how far it falls
/// short of `v`. Having no sign, `v` itself needs no row.
pub fn envelope(matrix: &DMatrix<Int>, rows: &[usize], columns: &[usize]) -> Dictionary {
    // The start is the first column with a best row against it; these two trade places in the lists of variables.
    let start = columns[0];
    let best = (0..rows.len()).max_by_key(|&k| &matrix[(rows[k], start)]).unwrap_or(0);
    let mut basic: Vec<usize> = rows.iter().map(|row| matrix.ncols() + row).collect();
    let mut nonbasic = columns.to_vec();
    std::mem::swap(&mut basic[best], &mut nonbasic[0]);
    let shortfall = |k: usize, column: usize| &matrix[(rows[best], column)] - &matrix[(rows[k], column)];
    let constants: Vec<Int> = (0..rows.len()).map(|k| if k == best { Int::ONE } else { shortfall(k, start) }).collect();
    let coefficient = |k: usize, c: usize| match (k == best, c == 0) {
        (true, true) => Int::ZERO,
        (true, false) => Int::NEG_ONE,
        (false, true) => Int::ONE,
        (false, false) => shortfall(k, columns[c]) - &constants[k],
    };
    Dictionary::new(basic, &nonbasic, |k| constants[k].clone(), coefficient)
}

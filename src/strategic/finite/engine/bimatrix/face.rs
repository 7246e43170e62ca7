//! Faces of the two best-response polyhedra, in exact arithmetic.
//!
//! Every action is a *label*. It is *tight* on its owner's side where it is not played, and on the other side where
//! it is a best response. An equilibrium is a pair of points with every label tight on at least one side.

use std::cmp::Ordering::Less;

use nalgebra::DMatrix;
use num_integer::Integer;

use super::search::{Feasibility, Side};
use crate::limits::Stop;
use crate::linalg::Meter;
use crate::num::Int;
use crate::polytope::envelope;
use crate::polytope::{CONSTANT, Dictionary, FIRST, Place};

/// What a branch of the search has decided about a variable of one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Free,
    Tight,
    Positive,
}

/// The responding player's payoffs, shifted within each column and divided down. No best response changes.
pub fn simplified(payoffs: &DMatrix<Int>, rows: &[usize], columns: &[usize]) -> DMatrix<Int> {
    let least = |&j: &usize| rows.iter().map(|&i| &payoffs[(i, j)]).min().cloned().unwrap_or_default();
    let floors: Vec<Int> = columns.iter().map(least).collect();
    let mut matrix = DMatrix::from_fn(rows.len(), columns.len(), |i, j| &payoffs[(rows[i], columns[j])] - &floors[j]);
    let nonzero = matrix.iter().filter(|entry| !entry.is_zero());
    let divisor =
        nonzero.fold(Int::ZERO, |divisor, entry| if divisor.is_one() { divisor } else { entry.gcd(&divisor) });
    if divisor > Int::ONE {
        matrix.iter_mut().for_each(|entry| *entry /= &divisor);
    }
    matrix
}

/// The face that the marks describe, if it is not empty. Variables are numbered as `envelope` does.
pub fn face(matrix: &DMatrix<Int>, marks: &[Mark], meter: &mut Meter) -> Result<Option<Dictionary>, Stop> {
    let columns: Vec<usize> = (0..matrix.ncols()).filter(|&j| marks[j] != Mark::Tight).collect();
    if columns.is_empty() {
        return Ok(None);
    }
    meter.spend(50 + 3 * (matrix.nrows() * columns.len()) as u64)?;
    let mut face = envelope(matrix, &Vec::from_iter(0..matrix.nrows()), &columns);
    let marked = |mark| (0..marks.len()).filter(move |&variable| marks[variable] == mark);
    for variable in marked(Mark::Tight) {
        if !face.eliminate(variable, meter)? {
            return Ok(None);
        }
    }
    let possible = marked(Mark::Positive).all(|variable| face.require_positive(variable)) && face.restore(meter)?;
    Ok(possible.then_some(face))
}

impl Side for Dictionary {
    type Context = ();

    fn size(&self) -> usize {
        self.tableau().bytes()
    }

    fn is_point(&self) -> bool {
        self.columns().is_empty()
    }

    fn estimate(&self, values: &mut [f64]) {
        values.fill(0.0);
        self.tableau().estimate_column(CONSTANT, |row, value| values[self.basic()[row]] = value);
    }

    fn tighten_into(
        &self,
        variable: usize,
        child: &mut Self,
        _: &(),
        _: &[Mark],
        meter: &mut Meter,
    ) -> Result<Feasibility, Stop> {
        if let Place::Row(row) = self.place(variable)
            && self.value_sign(row).is_gt()
            && self.tableau().steepest(row, FIRST, Less).is_none()
        {
            return Ok(Feasibility::Empty);
        }
        meter.spend(self.size() as u64 / 100)?;
        child.copy_from(self);
        Ok(if child.tighten(variable, meter)? { Feasibility::Feasible } else { Feasibility::Empty })
    }

    fn loosen(&mut self, variable: usize, meter: &mut Meter) -> Result<bool, Stop> {
        Ok(self.require_positive(variable) && self.restore(meter)?)
    }
}

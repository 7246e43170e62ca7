//! Sparse linear equations, pivoted in floats or in rationals.

use itertools::{EitherOrBoth, Itertools};
use num_traits::{Signed, Zero};

use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};

/// The most coefficients that a system may fill up with, in bytes.
const MAX_BYTES: usize = 1 << 30;

pub trait Scalar: Signed + Clone + PartialOrd {
    /// Whether it is positive beyond any rounding error.
    fn is_safe_pivot(&self) -> bool;
    fn is_negligible(&self) -> bool;
    /// The work of multiplying by it and adding.
    fn cost(&self) -> u64;
}

impl Scalar for f64 {
    fn is_safe_pivot(&self) -> bool {
        *self > 1e-9
    }

    fn is_negligible(&self) -> bool {
        self.abs() < 1e-12
    }

    fn cost(&self) -> u64 {
        1
    }
}

impl Scalar for Rational {
    fn is_safe_pivot(&self) -> bool {
        self.is_positive()
    }

    fn is_negligible(&self) -> bool {
        self.is_zero()
    }

    fn cost(&self) -> u64 {
        60 + (num::bit_length(self.numer()) + num::bit_length(self.denom())) as u64
    }
}

/// The terms, in rising order of their variables, add up to the constant.
pub struct Equation<T> {
    pub terms: Vec<(usize, T)>,
    pub constant: T,
}

pub struct Equations<T> {
    pub rows: Vec<Equation<T>>,
}

impl<T: Scalar> Equation<T> {
    pub fn factor(&self, variable: usize) -> Option<&T> {
        self.terms.binary_search_by_key(&variable, |term| term.0).ok().map(|place| &self.terms[place].1)
    }

    /// `spare` lends its memory, and gets that of the old terms.
    fn subtract(&mut self, factor: &T, other: &Equation<T>, spare: &mut Vec<(usize, T)>) {
        let scaled = |x: &T| x.clone() * factor.clone();
        let pairs = self.terms.drain(..).merge_join_by(&other.terms, |own, theirs| own.0.cmp(&theirs.0));
        let differences = pairs.map(|pair| match pair {
            EitherOrBoth::Left(own) => own,
            EitherOrBoth::Right((variable, x)) => (*variable, -scaled(x)),
            EitherOrBoth::Both((variable, own), (_, x)) => (variable, own - scaled(x)),
        });
        spare.extend(differences.filter(|term| !term.1.is_negligible()));
        std::mem::swap(&mut self.terms, spare);
        self.constant = self.constant.clone() - scaled(&other.constant);
    }
}

impl<T: Scalar> Equations<T> {
    /// Solves a row for a variable that it has, and removes that from the other rows.
    pub fn pivot(&mut self, row: usize, variable: usize, budget: &Budget) -> Result<(), Stop> {
        let mut pivot = std::mem::replace(&mut self.rows[row], Equation { terms: Vec::new(), constant: T::zero() });
        let divisor = pivot.factor(variable).expect("the pivot is not zero").clone();
        pivot.terms.iter_mut().for_each(|term| term.1 = term.1.clone() / divisor.clone());
        pivot.constant = pivot.constant / divisor;
        let mut spare = Vec::new();
        let mut held = 0;
        budget.spend(2 * self.rows.len() as u64)?;
        for equation in &mut self.rows {
            if let Some(factor) = equation.factor(variable).cloned() {
                budget.spend((equation.terms.len() as u64 + factor.cost() * pivot.terms.len() as u64) / 2)?;
                equation.subtract(&factor, &pivot, &mut spare);
            }
            held += equation.terms.capacity();
            if held > MAX_BYTES / size_of::<(usize, T)>() {
                return Err(Stop::Quota);
            }
        }
        self.rows[row] = pivot;
        Ok(())
    }

    /// The solution of a square system, with 0 for each variable that it lacks. `None` if it is singular.
    pub fn solve(mut self, variables: usize, budget: &Budget) -> Result<Option<Vec<T>>, Stop> {
        let mut uses = vec![0_usize; variables];
        self.rows.iter().flat_map(|equation| &equation.terms).for_each(|term| uses[term.0] += 1);
        let mut solved = Vec::new();
        // Short rows and rare variables go first, since they fill the other rows least.
        while let Some(row) = self.rows.iter().position_min_by_key(|equation| equation.terms.len()) {
            let Some(variable) = self.rows[row].terms.iter().map(|term| term.0).min_by_key(|&v| uses[v]) else {
                return Ok(None);
            };
            self.pivot(row, variable, budget)?;
            solved.push((variable, self.rows.swap_remove(row)));
        }
        let mut point = vec![T::zero(); variables];
        for (variable, Equation { terms, constant }) in solved.into_iter().rev() {
            budget.spend(constant.cost() * terms.len() as u64)?;
            // The variable's own value is still 0.
            point[variable] = terms.into_iter().fold(constant, |rest, (other, x)| rest - x * point[other].clone());
        }
        Ok(Some(point))
    }
}

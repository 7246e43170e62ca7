//! Sparse linear equations, in floats or in rationals.

use num_traits::{Signed, Zero};

use crate::num::{self, Rational};

pub trait Scalar: Signed + Clone {
    fn is_negligible(&self) -> bool;
    /// Its size, as far as that matters to rounding.
    fn magnitude(&self) -> f64;
    /// The work of multiplying by it and adding.
    fn cost(&self) -> u64;
    fn remove_product(&mut self, a: &Self, b: &Self);
}

impl Scalar for f64 {
    fn is_negligible(&self) -> bool {
        self.abs() < 1e-14
    }

    fn magnitude(&self) -> f64 {
        self.abs()
    }

    fn cost(&self) -> u64 {
        1
    }

    fn remove_product(&mut self, a: &f64, b: &f64) {
        *self -= a * b;
    }
}

impl Scalar for Rational {
    fn is_negligible(&self) -> bool {
        self.is_zero()
    }

    fn magnitude(&self) -> f64 {
        1.0
    }

    fn cost(&self) -> u64 {
        60 + (num::bit_length(self.numer()) + num::bit_length(self.denom())) as u64
    }

    fn remove_product(&mut self, a: &Rational, b: &Rational) {
        // Reduces once, where the operators would do so five times.
        let below = a.denom() * b.denom();
        *self = Rational::new(self.numer() * &below - a.numer() * b.numer() * self.denom(), below * self.denom());
    }
}

/// Variables in rising order, each with its factor.
pub type Terms<T> = Vec<(usize, T)>;

pub fn factor<T>(terms: &Terms<T>, variable: usize) -> Option<&T> {
    terms.binary_search_by_key(&variable, |term| term.0).ok().map(|place| &terms[place].1)
}

/// Subtracts a multiple of `other`, and tells `changed` of each variable that appears (true) or vanishes (false).
/// `spare` lends its memory, and gets that of the old terms.
pub fn subtract<T: Scalar>(
    terms: &mut Terms<T>,
    multiple: &T,
    other: &Terms<T>,
    spare: &mut Terms<T>,
    mut changed: impl FnMut(usize, bool),
) {
    if other.is_empty() {
        return;
    }
    std::mem::swap(terms, spare);
    let mut own = spare.drain(..).peekable();
    for (variable, entry) in other {
        while let Some(term) = own.next_if(|term| term.0 < *variable) {
            terms.push(term);
        }
        let old = own.next_if(|term| term.0 == *variable);
        let was_there = old.is_some();
        let mut value = old.map_or_else(T::zero, |term| term.1);
        value.remove_product(multiple, entry);
        if was_there == value.is_negligible() {
            changed(*variable, !was_there);
        }
        if !value.is_negligible() {
            terms.push((*variable, value));
        }
    }
    terms.extend(own);
}

mod decisions;
mod numbers;
mod polynomials;

use crate::algebra::Poly;
use crate::num::integer;

/// A polynomial with up to this many terms, each of at most this total degree.
fn random_poly(random: &mut fastrand::Rng, variables: usize, degree: usize, terms: usize) -> Poly {
    Poly::from_terms((0..terms).map(|_| {
        let mut monomial = vec![0; variables];
        (0..random.usize(0..=degree)).for_each(|_| monomial[random.usize(0..variables)] += 1);
        (monomial, integer(random.i64(-3..=3)))
    }))
}

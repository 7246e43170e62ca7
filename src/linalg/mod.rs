//! Exact linear algebra on integers, without fractions.

mod entry;
mod lifting;
mod meter;
mod tableau;

pub use lifting::solve;
pub use meter::Meter;
pub use tableau::Tableau;

use crate::num::{Int, Rational, common_denominator};

/// The values times their least common denominator, and that denominator.
pub fn clear_denominators<'a>(values: impl IntoIterator<Item = &'a Rational> + Clone) -> (Vec<Int>, Int) {
    let scale = common_denominator(values.clone());
    let scaled = |x: &Rational| if *x.denom() == scale { x.numer().clone() } else { x.numer() * (&scale / x.denom()) };
    (values.into_iter().map(scaled).collect(), scale)
}

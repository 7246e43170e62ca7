//! Exact linear algebra on integers, without fractions.

mod entry;
mod lifting;
mod meter;
mod tableau;

pub use lifting::{reconstruct_all, solve};
pub use meter::Meter;
pub use tableau::Tableau;

use num_integer::Integer;

use crate::num::{Int, Rational};

/// The values times their least common denominator, and that denominator.
pub fn clear_denominators<'a>(values: impl IntoIterator<Item = &'a Rational> + Clone) -> (Vec<Int>, Int) {
    // The entries of a strategy mostly share one denominator, and comparing is far cheaper than a gcd.
    let widen = |scale: Int, x: &Rational| match x.denom() {
        same if *same == scale || same.is_one() => scale,
        first if scale.is_one() => first.clone(),
        other => scale.lcm(other),
    };
    let scale = values.clone().into_iter().fold(Int::ONE, widen);
    let scaled = |x: &Rational| if *x.denom() == scale { x.numer().clone() } else { x.numer() * (&scale / x.denom()) };
    (values.into_iter().map(scaled).collect(), scale)
}

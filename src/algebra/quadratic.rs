//! Numbers that need just one square root.

use super::{Real, unlimited};
use crate::num::{Int, Rational};

impl Real {
    /// The `a`, `b` and `d` for which an irrational number is `a + b*sqrt(d)`, if there are any.
    pub fn as_quadratic(&self) -> Option<(Rational, Rational, Int)> {
        let minimal = Some(unlimited(|budget| self.minimal_polynomial(budget))).filter(|poly| poly.degree() == 2)?;
        let centre = Rational::new(-minimal.coefficient(1), minimal.lead() * 2);
        let side = if *self < Real::from(centre.clone()) { -1 } else { 1 };
        Some((centre, Rational::new(side.into(), minimal.lead() * 2), minimal.quadratic_discriminant()))
    }
}

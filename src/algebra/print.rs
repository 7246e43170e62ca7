//! Polynomials and rational functions as ASCII formulas that parse back.

use std::cmp::Reverse;

use num_traits::Signed;

use super::poly::{degree, powers};
use super::{Poly, RatFn};
use crate::num::Rational;
use crate::sort::Sort;

impl Poly {
    /// Expanded, highest degree first, though a positive term leads if there is one: `1 - x`.
    pub fn format(&self, names: &[impl AsRef<str>]) -> String {
        let mut terms: Vec<_> = self.terms().iter().collect();
        terms.order_by_key(|(monomial, _)| Reverse(degree(monomial)));
        let factors = |monomial| {
            let power = |(var, e): (usize, u32)| {
                let name = names[var].as_ref();
                if e == 1 { name.to_string() } else { format!("{name}^{e}") }
            };
            powers(monomial).map(power).collect::<Vec<_>>().join("*")
        };
        sum(terms.into_iter().map(|(monomial, c)| (c.clone(), factors(monomial))).collect())
    }
}

impl RatFn {
    /// Numerator and denominator expanded, with integer coefficients if there is a denominator.
    pub fn format(&self, names: &[impl AsRef<str>]) -> String {
        if self.denom().is_one() {
            return self.numer().format(names);
        }
        let scale = Rational::from(self.numer().content().denom().clone());
        let top = self.numer().scale(&scale);
        let bottom = self.denom().scale(&scale).format(names);
        let top = if top.term_count() > 1 { format!("({})", top.format(names)) } else { top.format(names) };
        if bottom.contains([' ', '*']) { format!("{top}/({bottom})") } else { format!("{top}/{bottom}") }
    }
}

/// A sum of coefficients times factors, where an empty factor stands for 1.
pub(super) fn sum(mut terms: Vec<(Rational, String)>) -> String {
    if let Some(first) = terms.iter().position(|(c, _)| c.is_positive()) {
        terms[..=first].rotate_right(1);
    }
    let mut text = String::new();
    for (c, factor) in terms {
        text += match (text.is_empty(), c.is_negative()) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        let top = c.numer().abs();
        text += &match (factor.is_empty(), top.is_one()) {
            (true, _) => top.to_string(),
            (false, true) => factor,
            (false, false) => format!("{top}*{factor}"),
        };
        if !c.denom().is_one() {
            text += &format!("/{}", c.denom());
        }
    }
    if text.is_empty() { "0".into() } else { text }
}

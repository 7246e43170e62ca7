//! Real number fields: the rationals with one irrational root adjoined.

use std::sync::{Arc, Mutex, PoisonError};

use num_integer::Integer;

use super::dense::{IntPoly, RatPoly};
use super::isolate::{Bracket, Enclosure};
use super::krylov::Echelon;
use crate::limits::{Budget, Stop};
use crate::num::{Int, Rational, integer, isqrt};

/// Its elements are the polynomials in the generator of lower degree than `minimal`.
#[derive(Debug)]
pub struct Field {
    /// Irreducible and primitive. A quadratic one is `t^2 - d`, and the generator is its positive root.
    pub minimal: IntPoly,
    bracket: Mutex<Bracket>,
    /// Fields known to lie inside this one, each with its generator as an element here.
    subfields: Vec<(Arc<Field>, RatPoly)>,
}

impl Field {
    pub fn new(minimal: IntPoly, bracket: Bracket) -> Arc<Field> {
        Arc::new(Field { minimal, bracket: Mutex::new(bracket), subfields: Vec::new() })
    }

    /// For a positive `radicand` that is not a square.
    pub fn quadratic(radicand: Int) -> Arc<Field> {
        let bracket = Bracket { low: isqrt(&radicand), bits: 0 };
        Field::new(IntPoly::new(vec![-radicand, Int::ZERO, Int::ONE]), bracket)
    }

    pub fn degree(&self) -> usize {
        self.minimal.degree()
    }

    pub fn same_generator(&self, other: &Field) -> bool {
        std::ptr::eq(self, other) || (self.minimal == other.minimal && self.bracket().meets(&other.bracket()))
    }

    fn bracket(&self) -> Bracket {
        self.bracket.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Encloses the generator.
    pub fn generator(&self, bits: usize) -> Enclosure {
        if self.degree() == 2 {
            return Enclosure::above(isqrt(&(self.minimal.coefficient(0) << (2 * bits))), bits);
        }
        let mut bracket = self.bracket.lock().unwrap_or_else(PoisonError::into_inner);
        bracket.refine(&self.minimal, bits);
        Enclosure::above(&bracket.low >> (bracket.bits - bits), bits)
    }

    /// An irrational element times `2^bits`, rounded down.
    pub fn floor_scaled(&self, element: &RatPoly, bits: usize) -> Int {
        let mut guard = 24;
        loop {
            let generator = self.generator(bits + guard);
            let constant = |c: &Int| Enclosure::exactly(c, generator.bits);
            let terms = element.numer.coefficients().iter().rev();
            let value = terms.fold(constant(&Int::ZERO), |sum, c| sum * &generator + &constant(c));
            let [low, high] = [value.low, value.high].map(|end| (end >> guard).div_floor(&element.denom));
            if low == high {
                return low;
            }
            guard *= 3;
        }
    }

    /// The value of a polynomial at an element.
    pub fn compose(&self, poly: &RatPoly, element: &RatPoly, budget: &Budget) -> Result<RatPoly, Stop> {
        if *element == RatPoly::unit(1) {
            return self.multiply(poly, &RatPoly::unit(0), budget);
        }
        let mut sum = RatPoly::from(IntPoly::default());
        for c in poly.numer.coefficients().iter().rev() {
            sum = self.multiply(&sum, element, budget)?.plus(&IntPoly::term(c.clone(), 0).into());
        }
        Ok(RatPoly::new(sum.numer, sum.denom * &poly.denom))
    }

    pub fn multiply(&self, a: &RatPoly, b: &RatPoly, budget: &Budget) -> Result<RatPoly, Stop> {
        budget.spend(50 + 3 * a.numer.product_cost(&b.numer))?;
        Ok(a.times(b, &self.minimal))
    }

    pub fn minimal_polynomial(&self, element: &RatPoly, budget: &Budget) -> Result<IntPoly, Stop> {
        Ok(Echelon::of_powers(|power| self.multiply(power, element, budget), budget)?.1)
    }

    /// Whether `other` is known to lie inside this field.
    pub fn includes(&self, other: &Field) -> bool {
        self.same_generator(other) || self.subfields.iter().any(|(field, _)| field.includes(other))
    }

    /// An element of an included field, as an element of this one.
    pub fn embed(&self, from: &Field, element: &RatPoly, budget: &Budget) -> Result<RatPoly, Stop> {
        match self.subfields.iter().find(|(field, _)| field.includes(from)) {
            Some((field, generator)) if !self.same_generator(from) => {
                self.compose(&field.embed(from, element, budget)?, generator, budget)
            }
            _ => {
                assert!(self.same_generator(from), "only an included field can be embedded");
                Ok(element.clone())
            }
        }
    }

    /// A field that includes `b` and all that `a` does. If it must be new, its generator is some `a + k*b`.
    pub fn join(a: &Arc<Field>, b: &Arc<Field>, budget: &Budget) -> Result<Arc<Field>, Stop> {
        if a.includes(b) {
            return Ok(a.clone());
        }
        if b.includes(a) {
            // What `b` includes may be a twin of `a` that knows nothing of the fields inside `a`.
            let known = (a.clone(), b.embed(a, &RatPoly::unit(1), budget)?);
            return Ok(b.with_subfields([&b.subfields[..], &[known]].concat()));
        }
        let mut weight = Int::ONE;
        let (mut span, polynomial) = loop {
            let (span, polynomial) = Echelon::of_powers(|power| Ok(times_sum(power, a, b, &weight)), budget)?;
            if polynomial.degree() == a.degree() * b.degree() {
                break (span, polynomial);
            }
            weight += 1;
        };
        let near = |bits| b.generator(bits) * &Enclosure::exactly(&weight, bits) + &a.generator(bits);
        let sum = super::Real::select(&polynomial, near, budget)?;
        let (field, sum) = sum.in_field().expect("the sum generates an irrational number");
        let mut subfields = Vec::new();
        for (subfield, place) in [(a, 1), (b, a.degree())] {
            let generator = field.compose(&span.express(&RatPoly::unit(place), budget)?, sum, budget)?;
            subfields.push((subfield.clone(), generator));
        }
        Ok(field.with_subfields(subfields))
    }

    fn with_subfields(&self, subfields: Vec<(Arc<Field>, RatPoly)>) -> Arc<Field> {
        Arc::new(Field { minimal: self.minimal.clone(), bracket: Mutex::new(self.bracket()), subfields })
    }
}

/// Multiplies by `a + weight*b`, where entry `i + j*degree(a)` is the coefficient of `a^i * b^j`.
fn times_sum(vector: &RatPoly, a: &Field, b: &Field, weight: &Int) -> RatPoly {
    let (m, n) = (a.degree(), b.degree());
    let entry = |i: usize, j: usize| vector.numer.coefficient(i + j * m);
    let a_lead = a.minimal.lead();
    let b_lead = b.minimal.lead();
    let product = |place: usize| {
        let (i, j) = (place % m, place / m);
        let by_a =
            if i == 0 { Int::ZERO } else { entry(i - 1, j) * a_lead } - entry(m - 1, j) * a.minimal.coefficient(i);
        let by_b =
            if j == 0 { Int::ZERO } else { entry(i, j - 1) * b_lead } - entry(i, n - 1) * b.minimal.coefficient(j);
        by_a * b_lead + by_b * a_lead * weight
    };
    RatPoly::new(IntPoly::new((0..m * n).map(product).collect()), &vector.denom * a_lead * b_lead)
}

/// Writes the square root of a positive `x` as a rational times the root of an integer without small square factors.
pub fn split_square(x: &Rational) -> (Rational, Int) {
    let mut rest = x.numer() * x.denom();
    let mut outside = Int::ONE;
    let mut inside = Int::ONE;
    // Past its cube root, what is left is a prime, a product of two, or a square.
    for divisor in (2..4096u64).filter(|&n| n == 2 || n % 2 == 1) {
        if rest < Int::from(divisor.pow(3)) {
            break;
        }
        let mut count = 0;
        while &rest % divisor == 0 {
            rest /= divisor;
            count += 1;
        }
        if count > 0 {
            outside *= Int::from(divisor).pow(count / 2);
            inside *= Int::from(divisor).pow(count % 2);
        }
    }
    let root = isqrt(&rest);
    if root.pow(2) == rest {
        outside *= root
    } else {
        inside *= rest
    }
    (integer(outside) / x.denom(), inside)
}

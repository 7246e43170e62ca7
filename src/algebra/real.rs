//! Exact real algebraic numbers.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::{Arc, OnceLock};

use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::dense::{IntPoly, RatPoly};
use super::field::{Field, split_square};
use super::isolate::{Bracket, Enclosure, has_one_root, isolate};
use super::unlimited;
use crate::limits::{Budget, Stop};
use crate::num::{Int, Rational, bit_length, integer, to_f64};
use crate::sort::Sort;

/// Arithmetic is quick among numbers of one field, such as the coordinates of one solution or multiples of one square
/// root. Otherwise its cost grows steeply with the product of the degrees, which callers must bound.
#[derive(Clone)]
pub struct Real(Kind);

#[derive(Clone)]
enum Kind {
    Rational(Rational),
    Irrational(Arc<Irrational>),
}

struct Irrational {
    field: Arc<Field>,
    element: RatPoly,
    minimal: OnceLock<IntPoly>,
}

impl Real {
    pub(super) fn new(field: &Arc<Field>, element: RatPoly) -> Real {
        if element.numer.degree() == 0 {
            return element.coefficient(0).into();
        }
        Real(Kind::Irrational(Arc::new(Irrational { field: field.clone(), element, minimal: OnceLock::new() })))
    }

    /// The only root from `low` to `high` of the polynomial with these coefficients, constant first.
    pub fn root_within(
        coefficients: &[Rational],
        low: &Rational,
        high: &Rational,
        budget: &Budget,
    ) -> Result<Option<Real>, Stop> {
        let range = Real::from(low.clone())..=Real::from(high.clone());
        let mut roots = Real::roots(coefficients, budget)?;
        roots.retain(|root| range.contains(root));
        Ok(roots.pop().filter(|_| roots.is_empty()))
    }

    /// The distinct real roots in rising order, and none for the zero polynomial.
    pub fn roots(coefficients: &[Rational], budget: &Budget) -> Result<Vec<Real>, Stop> {
        Real::roots_of(&RatPoly::from_rationals(coefficients).numer, budget)
    }

    pub(super) fn roots_of(poly: &IntPoly, budget: &Budget) -> Result<Vec<Real>, Stop> {
        let mut roots = Vec::new();
        for factor in poly.irreducible_factors(budget)? {
            roots.extend(Real::conjugates(&factor, budget)?);
        }
        roots.order();
        Ok(roots)
    }

    /// The real roots, in rising order, of a primitive irreducible polynomial.
    pub(super) fn conjugates(poly: &IntPoly, budget: &Budget) -> Result<Vec<Real>, Stop> {
        Ok(match poly.coefficients() {
            [b, a] => vec![Rational::new(-b, a.clone()).into()],
            [_, b, a] => {
                let middle = Real::from(Rational::new(-b, a * 2));
                let spread = Real::from(integer(poly.quadratic_discriminant())).sqrt();
                let spread = spread.map(|root| root * Real::from(Rational::new(Int::ONE, a * 2)));
                spread.map_or_else(Vec::new, |spread| vec![&middle - &spread, middle + spread])
            }
            _ => {
                let root = |bracket| Real::new(&Field::new(poly.clone(), bracket), RatPoly::unit(1));
                isolate(poly, budget)?.into_iter().map(root).collect()
            }
        })
    }

    /// The root of one of these irreducible polynomials that is known to lie in a range, if no other lies there.
    pub(super) fn root_among(
        factors: &[IntPoly],
        range: &[Rational; 2],
        budget: &Budget,
    ) -> Result<Option<Real>, Stop> {
        let [low, high] = range.clone().map(Real::from);
        // Isolating all the roots of a long polynomial costs far more than trying a bracket around the range.
        if let [poly] = factors
            && poly.degree() > 2
            && let Some(bits) = (0..16).rfind(|&bits| low.floor_scaled(bits) == high.floor_scaled(bits))
        {
            budget.spend((poly.degree().pow(2) * (10 + poly.bits() / 256)) as u64)?;
            let bracket = Bracket { low: low.floor_scaled(bits), bits };
            if has_one_root(poly, &bracket.low, &(Int::ONE << bits)) {
                return Ok(Some(Real::new(&Field::new(poly.clone(), bracket), RatPoly::unit(1))));
            }
        }
        let mut roots = Vec::new();
        for factor in factors {
            roots.extend(Real::conjugates(factor, budget)?.into_iter().filter(|root| low <= *root && *root <= high));
        }
        Ok(roots.pop().filter(|_| roots.is_empty()))
    }

    /// The root of `poly` that `near` encloses ever more closely as it is given more bits.
    pub(super) fn select(poly: &IntPoly, near: impl Fn(usize) -> Enclosure, budget: &Budget) -> Result<Real, Stop> {
        let mut roots = Real::roots_of(poly, budget)?;
        let mut bits = 16;
        while roots.len() > 1 {
            let target = near(bits);
            roots.retain(|root| root.enclose(bits).overlaps(&target));
            bits *= 2;
        }
        Ok(roots.pop().expect("the enclosed number is a root"))
    }

    pub fn as_rational(&self) -> Option<&Rational> {
        match &self.0 {
            Kind::Rational(x) => Some(x),
            Kind::Irrational(_) => None,
        }
    }

    /// The `(a, b, d)` of an irrational `a + b*sqrt(d)`.
    pub fn as_quadratic(&self) -> Option<(Rational, Rational, Int)> {
        let own = if self.in_field()?.0.degree() == 2 { self.clone() } else { unlimited(|b| self.shrunk(b)) };
        let (field, element) = own.in_field().filter(|(field, _)| field.degree() == 2)?;
        Some((element.coefficient(0), element.coefficient(1), -field.minimal.coefficient(0)))
    }

    pub(super) fn in_field(&self) -> Option<(&Arc<Field>, &RatPoly)> {
        match &self.0 {
            Kind::Rational(_) => None,
            Kind::Irrational(x) => Some((&x.field, &x.element)),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.as_rational().is_some_and(Zero::is_zero)
    }

    /// How this compares with zero.
    pub fn sign(&self) -> Ordering {
        match self.as_rational() {
            Some(x) => super::condition::sign(x),
            None if self.floor().is_negative() => Ordering::Less,
            None => Ordering::Greater,
        }
    }

    pub(super) fn minimal_polynomial(&self, budget: &Budget) -> Result<IntPoly, Stop> {
        match &self.0 {
            Kind::Rational(x) => Ok(IntPoly::new(vec![-x.numer(), x.denom().clone()])),
            Kind::Irrational(x) if x.element == RatPoly::unit(1) => Ok(x.field.minimal.clone()),
            Kind::Irrational(x) => {
                if let Some(known) = x.minimal.get() {
                    return Ok(known.clone());
                }
                let minimal = x.field.minimal_polynomial(&x.element, budget)?;
                Ok(x.minimal.get_or_init(|| minimal).clone())
            }
        }
    }

    /// Does under a budget the slow part of printing, which is then remembered.
    pub fn prepare_display(&self, budget: &Budget) -> Result<(), Stop> {
        self.minimal_polynomial(budget).map(drop)
    }

    /// The degree of the minimal polynomial.
    pub fn degree(&self) -> usize {
        unlimited(|budget| self.minimal_polynomial(budget)).degree()
    }

    /// About the most bits in any integer that describes this number.
    pub fn bits(&self) -> usize {
        match &self.0 {
            Kind::Rational(x) => bit_length(x.numer()).max(bit_length(x.denom())),
            Kind::Irrational(x) => x.element.numer.bits().max(bit_length(&x.element.denom)).max(x.field.minimal.bits()),
        }
    }

    pub fn floor(&self) -> Int {
        self.floor_scaled(0)
    }

    /// This times `2^bits`, rounded down.
    pub fn floor_scaled(&self, bits: usize) -> Int {
        match &self.0 {
            Kind::Rational(x) => (x.numer() << bits).div_floor(x.denom()),
            Kind::Irrational(x) => x.field.floor_scaled(&x.element, bits),
        }
    }

    pub(super) fn enclose(&self, bits: usize) -> Enclosure {
        Enclosure::above(self.floor_scaled(bits), bits)
    }

    /// Itself if rational, and otherwise a rational within `2^-bits` of it.
    pub fn approximate(&self, bits: usize) -> Rational {
        self.as_rational().cloned().unwrap_or_else(|| Rational::new(self.floor_scaled(bits), Int::ONE << bits))
    }

    pub fn to_f64(&self) -> f64 {
        let close = |bits| Some(self.approximate(bits)).filter(|x| bit_length(x.numer()) > 60);
        let irrational = || [80, 320].into_iter().find_map(close).unwrap_or_else(|| self.approximate(1280));
        to_f64(&self.as_rational().cloned().unwrap_or_else(irrational))
    }

    pub fn checked_div(&self, other: &Real) -> Option<Real> {
        unlimited(|budget| other.inverse(budget)).map(|inverse| self * &inverse)
    }

    pub fn inverse(&self, budget: &Budget) -> Result<Option<Real>, Stop> {
        Ok(match &self.0 {
            Kind::Rational(x) => (!x.is_zero()).then(|| x.recip().into()),
            Kind::Irrational(x) => Some(Real::new(&x.field, x.element.inverse_modulo(&x.field.minimal, budget)?)),
        })
    }

    /// `None` for a negative number.
    pub fn sqrt(&self) -> Option<Real> {
        unlimited(|budget| self.sqrt_within(budget))
    }

    pub fn sqrt_within(&self, budget: &Budget) -> Result<Option<Real>, Stop> {
        Ok(match (self.sign(), self.as_rational()) {
            (Ordering::Less, _) => None,
            (Ordering::Equal, _) => Some(self.clone()),
            (_, Some(x)) => Some(match split_square(x) {
                (root, inside) if inside.is_one() => root.into(),
                (factor, inside) => Real::new(&Field::quadratic(inside), RatPoly::unit(1).scale(&factor)),
            }),
            (_, None) => {
                let minimal = self.minimal_polynomial(budget)?;
                let spread = minimal.coefficients().iter().flat_map(|c| [c.clone(), Int::ZERO]);
                let near = |bits| Enclosure::above(crate::num::isqrt(&self.floor_scaled(2 * bits)), bits);
                Some(Real::select(&IntPoly::new(spread.collect()), near, budget)?)
            }
        })
    }

    /// The same number in the smallest field that holds it, so that long sums do not grow ever larger fields.
    fn shrunk(&self, budget: &Budget) -> Result<Real, Stop> {
        let minimal = self.minimal_polynomial(budget)?;
        match self.in_field() {
            Some((field, _)) if minimal.degree() < field.degree() => {
                Real::select(&minimal, |b| self.enclose(b), budget)
            }
            _ => Ok(self.clone()),
        }
    }

    /// This as an element of a field that includes its own.
    pub(super) fn element_of(&self, field: &Field, budget: &Budget) -> Result<RatPoly, Stop> {
        match &self.0 {
            Kind::Rational(x) => Ok(RatPoly::constant(x)),
            Kind::Irrational(x) => field.embed(&x.field, &x.element, budget),
        }
    }

    /// A field that includes all these numbers, unless they are all rational.
    pub(super) fn common_field<'a>(
        numbers: impl IntoIterator<Item = &'a Real>,
        budget: &Budget,
    ) -> Result<Option<Arc<Field>>, Stop> {
        let mut fields: Vec<_> = numbers.into_iter().filter_map(Real::in_field).map(|(field, _)| field).collect();
        fields.order_by_key(|field| field.degree());
        let Some(largest) = fields.pop() else { return Ok(None) };
        fields.into_iter().try_fold(largest.clone(), |joint, field| Field::join(&joint, field, budget)).map(Some)
    }

    /// Whether these numbers lie in separate fields that would be slow to join.
    pub fn are_far_apart<'a>(numbers: impl IntoIterator<Item = &'a Real>) -> bool {
        let mut fields: Vec<&Field> = Vec::new();
        for (field, _) in numbers.into_iter().filter_map(Real::in_field) {
            if !fields.iter().any(|known| known.includes(field)) {
                fields.retain(|known| !field.includes(known));
                fields.push(field);
            }
        }
        fields.len() > 1 && fields.iter().fold(1, |degree, field| field.degree().saturating_mul(degree)) > 16
    }

    fn shares_field(&self, other: &Real) -> bool {
        self.in_field().zip(other.in_field()).is_none_or(|((a, _), (b, _))| a.includes(b) || b.includes(a))
    }

    /// Both numbers as elements of one field, where arithmetic on them is quick.
    pub fn in_common_field(&self, other: &Real, budget: &Budget) -> Result<(Real, Real), Stop> {
        let shrunk = if self.shares_field(other) { None } else { Some((self.shrunk(budget)?, other.shrunk(budget)?)) };
        let (a, b) = shrunk.as_ref().map_or((self, other), |(a, b)| (a, b));
        let Some(field) = Real::common_field([a, b], budget)? else { return Ok((a.clone(), b.clone())) };
        Ok((Real::new(&field, a.element_of(&field, budget)?), Real::new(&field, b.element_of(&field, budget)?)))
    }

    /// Applies `operation` in a common field. At least one operand is irrational.
    fn combine(&self, other: &Real, operation: impl FnOnce(&Field, &RatPoly, &RatPoly) -> RatPoly) -> Real {
        unlimited(|budget| {
            let joined = if self.shares_field(other) { None } else { Some(self.in_common_field(other, budget)?) };
            let (a, b) = joined.as_ref().map_or((self, other), |(a, b)| (a, b));
            let field = Real::common_field([a, b], budget)?.expect("an operand is irrational");
            Ok(Real::new(&field, operation(&field, &a.element_of(&field, budget)?, &b.element_of(&field, budget)?)))
        })
    }
}

impl From<Rational> for Real {
    fn from(value: Rational) -> Real {
        Real(Kind::Rational(value))
    }
}

impl From<i64> for Real {
    fn from(value: i64) -> Real {
        integer(value).into()
    }
}

impl Ord for Real {
    fn cmp(&self, other: &Real) -> Ordering {
        if let (Some(a), Some(b)) = (self.as_rational(), other.as_rational()) {
            if a.denom() == b.denom() {
                return a.numer().cmp(b.numer());
            }
            return (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()));
        }
        let at = |bits| self.floor_scaled(bits).cmp(&other.floor_scaled(bits));
        at(32).then_with(|| {
            if self.shares_field(other) {
                return (self - other).sign();
            }
            let [a, b] = [self, other].map(|x| unlimited(|budget| x.minimal_polynomial(budget)));
            // Distinct roots of one polynomial differ within this many binary places (Mahler's bound).
            let separation = (a == b).then(|| a.degree() * (a.bits() + 2 * a.degree().ilog2() as usize + 4));
            let mut bits = 64;
            while at(bits).is_eq() && separation.is_none_or(|enough| bits < enough) {
                bits *= 2;
            }
            at(bits)
        })
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Real) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}

impl Hash for Real {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.floor_scaled(32).hash(state);
    }
}

impl Add for &Real {
    type Output = Real;
    fn add(self, other: &Real) -> Real {
        match (self.as_rational(), other.as_rational()) {
            (Some(a), Some(b)) => (a + b).into(),
            _ => self.combine(other, |_, a, b| a.plus(b)),
        }
    }
}

impl Sub for &Real {
    type Output = Real;
    fn sub(self, other: &Real) -> Real {
        Add::add(self, &-other)
    }
}

impl Mul for &Real {
    type Output = Real;
    fn mul(self, other: &Real) -> Real {
        match (self.as_rational(), other.as_rational()) {
            (Some(a), Some(b)) => (a * b).into(),
            _ => self.combine(other, |field, a, b| a.times(b, &field.minimal)),
        }
    }
}

impl Neg for &Real {
    type Output = Real;
    fn neg(self) -> Real {
        match &self.0 {
            Kind::Rational(x) => (-x).into(),
            Kind::Irrational(x) => Real::new(&x.field, x.element.scale(&-Rational::one())),
        }
    }
}

super::owned_operators!(Real);

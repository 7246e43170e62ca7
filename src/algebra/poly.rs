//! Sparse polynomials in many variables with rational coefficients.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::num::{Int, Rational, bit_length, common_denominator, integer};

pub type Var = usize;

/// The exponent of each variable, without trailing zeros, so that vector order is lexicographic order.
pub type Monomial = Vec<u32>;

/// The terms are nonzero and in falling lexicographic order, with variable 0 the most significant.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Poly {
    terms: Vec<(Monomial, Rational)>,
}

impl Poly {
    pub fn zero() -> Poly {
        Poly::default()
    }

    pub fn one() -> Poly {
        Poly::from(1)
    }

    pub fn var(var: Var) -> Poly {
        Poly { terms: vec![(with_exponent(&[], var, 1), Rational::one())] }
    }

    /// The sum of these terms, in any order.
    pub fn from_terms(terms: impl IntoIterator<Item = (Monomial, Rational)>) -> Poly {
        let mut loose: Vec<_> = terms.into_iter().map(|(monomial, c)| (trimmed(monomial), c)).collect();
        loose.sort_by(|a, b| b.0.cmp(&a.0));
        loose.dedup_by(|next, kept| {
            let alike = next.0 == kept.0;
            if alike {
                kept.1 = plus(&kept.1, &next.1);
            }
            alike
        });
        loose.retain(|(_, c)| !c.is_zero());
        Poly { terms: loose }
    }

    /// The inverse of [`Poly::coefficients_in`].
    pub fn from_coefficients(var: Var, coefficients: &[Poly]) -> Poly {
        Poly::from_terms(coefficients.iter().zip(0..).flat_map(|(coefficient, power)| {
            coefficient.terms.iter().map(move |(m, c)| (with_exponent(m, var, exponent(m, var) + power), c.clone()))
        }))
    }

    pub fn terms(&self) -> &[(Monomial, Rational)] {
        &self.terms
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.is_constant() && self.terms.first().is_some_and(|(_, c)| c.is_one())
    }

    pub fn is_constant(&self) -> bool {
        self.terms.first().is_none_or(|(monomial, _)| monomial.is_empty())
    }

    pub fn as_constant(&self) -> Option<Rational> {
        self.is_constant().then(|| self.constant_term())
    }

    pub fn constant_term(&self) -> Rational {
        self.terms.last().filter(|(monomial, _)| monomial.is_empty()).map_or_else(Rational::zero, |(_, c)| c.clone())
    }

    /// The coefficient of the lexicographically first term.
    pub fn leading_coefficient(&self) -> Rational {
        self.terms.first().map_or_else(Rational::zero, |(_, c)| c.clone())
    }

    /// Zero for any constant.
    pub fn total_degree(&self) -> usize {
        self.terms.iter().map(|(monomial, _)| degree(monomial)).max().unwrap_or(0)
    }

    pub fn degree_in(&self, var: Var) -> usize {
        self.terms.iter().map(|(monomial, _)| exponent(monomial, var) as usize).max().unwrap_or(0)
    }

    pub fn contains(&self, var: Var) -> bool {
        self.terms.iter().any(|(monomial, _)| exponent(monomial, var) > 0)
    }

    /// The variables that occur, in rising order.
    pub fn variables(&self) -> Vec<Var> {
        let width = self.terms.iter().map(|(monomial, _)| monomial.len()).max().unwrap_or(0);
        (0..width).filter(|&var| self.contains(var)).collect()
    }

    /// The most bits in any coefficient's numerator or denominator.
    pub fn bits(&self) -> usize {
        self.terms.iter().map(|(_, c)| bit_length(c.numer()).max(bit_length(c.denom()))).max().unwrap_or(0)
    }

    /// The work of multiplying by `other`, in budget units.
    pub fn product_cost(&self, other: &Poly) -> u64 {
        let words = |poly: &Poly| 1 + poly.bits() as u64 / 64;
        (self.term_count() * other.term_count()) as u64 * (20 + words(self) * words(other) / 8)
    }

    /// The coefficients of `var^0`, `var^1`, ...: always `degree_in(var) + 1` of them.
    pub fn coefficients_in(&self, var: Var) -> Vec<Poly> {
        let mut coefficients = vec![Poly::zero(); self.degree_in(var) + 1];
        for (monomial, c) in &self.terms {
            coefficients[exponent(monomial, var) as usize].terms.push((with_exponent(monomial, var, 0), c.clone()));
        }
        coefficients
    }

    /// The coefficient of the highest power of `var`.
    pub fn leading_in(&self, var: Var) -> Poly {
        self.coefficients_in(var).pop().unwrap_or_default()
    }

    /// The coefficients of the first `variables` variables, and the constant, if the degree is at most one.
    pub fn as_linear(&self, variables: usize) -> Option<(Vec<Rational>, Rational)> {
        let mut row = vec![Rational::zero(); variables];
        for (monomial, c) in self.terms.iter().filter(|(monomial, _)| !monomial.is_empty()) {
            if degree(monomial) > 1 {
                return None;
            }
            *row.get_mut(monomial.len() - 1)? = c.clone();
        }
        Some((row, self.constant_term()))
    }

    pub fn derivative(&self, var: Var) -> Poly {
        let terms = self.terms.iter().filter_map(|(monomial, c)| {
            let power = exponent(monomial, var);
            (power > 0).then(|| (with_exponent(monomial, var, power - 1), times(c, &integer(power))))
        });
        Poly { terms: terms.collect() }
    }

    pub fn scale(&self, factor: &Rational) -> Poly {
        self.times_term(&[], factor)
    }

    fn times_term(&self, monomial: &[u32], factor: &Rational) -> Poly {
        if factor.is_zero() {
            return Poly::zero();
        }
        Poly { terms: self.terms.iter().map(|(m, c)| (monomial_product(m, monomial), times(c, factor))).collect() }
    }

    pub fn pow(&self, power: u32) -> Poly {
        match power {
            0 => Poly::one(),
            1 => self.clone(),
            _ => {
                let half = self.pow(power / 2);
                if power % 2 == 1 { &half * &half * self } else { &half * &half }
            }
        }
    }

    /// The quotient, if `divisor` divides this exactly.
    pub fn exact_div(&self, divisor: &Poly) -> Option<Poly> {
        let (lead, lead_coefficient) = divisor.terms.first()?;
        if lead.is_empty() {
            return Some(self.scale(&lead_coefficient.recip()));
        }
        let (mut rest, mut terms) = (self.clone(), Vec::new());
        while let (Some((monomial, c)), Some((last, _))) = (rest.terms.first(), rest.terms.last()) {
            // The last terms must divide too, which ends most failing divisions early.
            monomial_quotient(last, &divisor.terms.last()?.0)?;
            let term = (monomial_quotient(monomial, lead)?, c / lead_coefficient);
            rest = merge(rest.terms, divisor.times_term(&term.0, &-&term.1).terms);
            terms.push(term);
        }
        Some(Poly { terms })
    }

    /// The number that this is times its [`Poly::primitive`] part.
    pub fn content(&self) -> Rational {
        let mut top = Int::ZERO;
        for (_, c) in &self.terms {
            top = top.gcd(c.numer());
            if top.is_one() {
                break;
            }
        }
        let negative = self.terms.first().is_some_and(|(_, c)| c.is_negative());
        Rational::new_raw(if negative { -top } else { top }, common_denominator(self.terms.iter().map(|(_, c)| c)))
    }

    /// The multiple with coprime integer coefficients, the first of them positive.
    pub fn primitive(&self) -> Poly {
        let content = self.content();
        if content.is_zero() || content.is_one() { self.clone() } else { self.scale(&content.recip()) }
    }

    pub fn substitute(&self, var: Var, value: &Poly) -> Poly {
        if !self.contains(var) {
            return self.clone();
        }
        self.coefficients_in(var).into_iter().rev().fold(Poly::zero(), |sum, c| merge((sum * value).terms, c.terms))
    }

    /// `self(top / bottom) * bottom^degree`, where `degree` is at least the degree in `var`.
    pub fn substitute_fraction(&self, var: Var, top: &Poly, bottom: &Poly, degree: usize) -> Poly {
        let mut power = bottom.pow((degree - self.degree_in(var)) as u32);
        let mut coefficients = self.coefficients_in(var);
        let mut sum = coefficients.pop().unwrap_or_default() * &power;
        for coefficient in coefficients.into_iter().rev() {
            power = power * bottom;
            sum = sum * top + coefficient * &power;
        }
        sum
    }

    /// Puts in the value of every variable that has one.
    pub fn specialize<'a>(&self, value: impl Fn(Var) -> Option<&'a Rational>) -> Poly {
        Poly::from_terms(self.terms.iter().map(|(monomial, c)| {
            let mut monomial = monomial.clone();
            let mut c = c.clone();
            for (var, power) in monomial.iter_mut().enumerate().filter(|(_, power)| **power > 0) {
                if let Some(x) = value(var) {
                    c = times(&c, &power_of(x, std::mem::take(power)));
                }
            }
            (monomial, c)
        }))
    }

    /// The value at a point that covers every variable.
    pub fn eval(&self, point: &[Rational]) -> Rational {
        self.terms.iter().fold(Rational::zero(), |sum, (monomial, c)| {
            plus(&sum, &powers(monomial).fold(c.clone(), |term, (var, e)| times(&term, &power_of(&point[var], e))))
        })
    }

    /// Replaces each variable by another; two may become one.
    pub fn rename(&self, new: impl Fn(Var) -> Var) -> Poly {
        Poly::from_terms(self.terms.iter().map(|(monomial, c)| {
            let moved = |m: Monomial, (var, e)| with_exponent(&m, new(var), exponent(&m, new(var)) + e);
            (powers(monomial).fold(Monomial::new(), moved), c.clone())
        }))
    }
}

/// The variables of a monomial, with their exponents.
pub(super) fn powers(monomial: &[u32]) -> impl Iterator<Item = (Var, u32)> {
    monomial.iter().copied().enumerate().filter(|&(_, power)| power > 0)
}

pub(super) fn degree(monomial: &[u32]) -> usize {
    monomial.iter().map(|&power| power as usize).sum()
}

pub(super) fn exponent(monomial: &[u32], var: Var) -> u32 {
    monomial.get(var).copied().unwrap_or(0)
}

fn trimmed(mut monomial: Monomial) -> Monomial {
    while monomial.last() == Some(&0) {
        monomial.pop();
    }
    monomial
}

pub(super) fn with_exponent(monomial: &[u32], var: Var, power: u32) -> Monomial {
    let length = (0..monomial.len().max(var + 1))
        .rposition(|v| if v == var { power > 0 } else { exponent(monomial, v) > 0 })
        .map_or(0, |last| last + 1);
    (0..length).map(|v| if v == var { power } else { exponent(monomial, v) }).collect()
}

fn monomial_product(a: &[u32], b: &[u32]) -> Monomial {
    (0..a.len().max(b.len())).map(|var| exponent(a, var) + exponent(b, var)).collect()
}

fn monomial_quotient(a: &[u32], b: &[u32]) -> Option<Monomial> {
    let quotient = (0..a.len().max(b.len())).map(|var| exponent(a, var).checked_sub(exponent(b, var)));
    quotient.collect::<Option<_>>().map(trimmed)
}

// Most coefficients are integers, for which `Ratio` would still compute greatest common divisors.
fn plus(a: &Rational, b: &Rational) -> Rational {
    if a.is_integer() && b.is_integer() { integer(a.numer() + b.numer()) } else { a + b }
}

fn times(a: &Rational, b: &Rational) -> Rational {
    if a.is_integer() && b.is_integer() {
        integer(a.numer() * b.numer())
    } else {
        Rational::new(a.numer() * b.numer(), a.denom() * b.denom())
    }
}

fn power_of(x: &Rational, power: u32) -> Rational {
    Rational::new_raw(x.numer().pow(power as usize), x.denom().pow(power as usize))
}

fn merge(a: Vec<(Monomial, Rational)>, b: Vec<(Monomial, Rational)>) -> Poly {
    let mut terms = Vec::with_capacity(a.len() + b.len());
    let mut a = a.into_iter().peekable();
    let mut b = b.into_iter().peekable();
    while let (Some(x), Some(y)) = (a.peek(), b.peek()) {
        match x.0.cmp(&y.0) {
            Ordering::Greater => terms.extend(a.next()),
            Ordering::Less => terms.extend(b.next()),
            Ordering::Equal => {
                let sum = a.next().zip(b.next()).map(|(x, y)| (x.0, plus(&x.1, &y.1)));
                terms.extend(sum.filter(|(_, c)| !c.is_zero()));
            }
        }
    }
    terms.extend(a.chain(b));
    Poly { terms }
}

/// Splitting the first factor in halves keeps the merges balanced and the memory small.
fn product(a: &[(Monomial, Rational)], b: &Poly) -> Poly {
    match a {
        [] => Poly::zero(),
        [(monomial, c)] => b.times_term(monomial, c),
        _ => {
            let (first, second) = a.split_at(a.len() / 2);
            merge(product(first, b).terms, product(second, b).terms)
        }
    }
}

impl From<Rational> for Poly {
    fn from(value: Rational) -> Poly {
        Poly { terms: if value.is_zero() { Vec::new() } else { vec![(Monomial::new(), value)] } }
    }
}

impl From<i64> for Poly {
    fn from(value: i64) -> Poly {
        integer(value).into()
    }
}

impl Hash for Poly {
    // `Ratio` hashes its continued fraction, which is slow.
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.iter().for_each(|(monomial, c)| (monomial, c.numer(), c.denom()).hash(state));
    }
}

impl Add for &Poly {
    type Output = Poly;
    fn add(self, other: &Poly) -> Poly {
        merge(self.terms.clone(), other.terms.clone())
    }
}

impl Sub for &Poly {
    type Output = Poly;
    fn sub(self, other: &Poly) -> Poly {
        merge(self.terms.clone(), (-other).terms)
    }
}

impl Mul for &Poly {
    type Output = Poly;
    fn mul(self, other: &Poly) -> Poly {
        if self.term_count() <= other.term_count() { product(&self.terms, other) } else { product(&other.terms, self) }
    }
}

impl Neg for &Poly {
    type Output = Poly;
    fn neg(self) -> Poly {
        Poly { terms: self.terms.iter().map(|(monomial, c)| (monomial.clone(), -c)).collect() }
    }
}

super::owned_operators!(Poly);

//! Real roots of irreducible polynomials: isolation by Descartes' rule of signs, and refinement.

use std::cmp::Ordering;
use std::ops::{Add, Mul};

use num_traits::Signed;

use super::dense::IntPoly;
use crate::limits::{Budget, Stop};
use crate::num::{Int, bit_length};

/// The open interval from `low / 2^bits` to `(low + 1) / 2^bits`, holding one irrational root.
#[derive(Debug, Clone)]
pub struct Bracket {
    pub low: Int,
    pub bits: usize,
}

/// The real roots, in rising order, of an irreducible polynomial of degree two or more.
pub fn isolate(poly: &IntPoly, budget: &Budget) -> Result<Vec<Bracket>, Stop> {
    let mirrored = poly.coefficients().iter().enumerate().map(|(k, c)| if k % 2 == 1 { -c } else { c.clone() });
    let negative = positive_roots(&IntPoly::new(mirrored.collect()), budget)?;
    let negative = negative.into_iter().rev().map(|Bracket { low, bits }| Bracket { low: -low - 1, bits });
    Ok(negative.chain(positive_roots(poly, budget)?).collect())
}

fn positive_roots(poly: &IntPoly, budget: &Budget) -> Result<Vec<Bracket>, Stop> {
    let degree = poly.degree();
    let lead = bit_length(poly.lead());
    let reach = |k: usize| (bit_length(poly.coefficient(k)) + 1).saturating_sub(lead).div_ceil(degree - k);
    // Every root is below 2^range (Fujiwara's bound).
    let range = 1 + (0..degree).map(reach).max().unwrap_or(0);
    let scaled: Vec<Int> = poly.coefficients().iter().enumerate().map(|(k, c)| c << (k * range)).collect();
    // Each entry is the polynomial with one interval stretched over (0, 1).
    let mut pending = vec![(scaled, Int::ZERO, 0)];
    let mut roots = Vec::new();
    while let Some((local, low, depth)) = pending.pop() {
        budget.spend((degree * degree * (2 + (poly.bits() + degree * (range + depth)) / 500)) as u64)?;
        match sign_changes(&shifted(local.iter().rev().cloned().collect())) {
            0 => {}
            1 => roots.push(narrowed(poly, low, depth, range)),
            _ => {
                let left: Vec<Int> = local.iter().enumerate().map(|(k, c)| c << (degree - k)).collect();
                pending.push((shifted(left.clone()), &low * 2 + 1, depth + 1));
                pending.push((left, low * 2, depth + 1));
            }
        }
    }
    Ok(roots)
}

/// The bracket for the root between `low` and `low + 1` in units of `2^(range - depth)`.
fn narrowed(poly: &IntPoly, low: Int, depth: usize, range: usize) -> Bracket {
    let spare = range.saturating_sub(depth);
    let mut low = low << spare;
    let left = poly.sign_at_dyadic(&low, depth.saturating_sub(range));
    for step in (0..spare).rev() {
        let middle = &low + (Int::ONE << step);
        if poly.sign_at_dyadic(&middle, 0) == left {
            low = middle;
        }
    }
    Bracket { low, bits: depth.saturating_sub(range) }
}

/// The coefficients of `p(t + 1)`.
fn shifted(mut coefficients: Vec<Int>) -> Vec<Int> {
    for start in 0..coefficients.len() {
        for k in (start + 1..coefficients.len()).rev() {
            let (lower, upper) = coefficients.split_at_mut(k);
            lower[k - 1] += &upper[0];
        }
    }
    coefficients
}

/// True only if exactly one root lies strictly between `low / scale` and `(low + 1) / scale`.
pub fn has_one_root(poly: &IntPoly, low: &Int, scale: &Int) -> bool {
    let mut power = Int::ONE;
    let mut local = poly.coefficients().to_vec();
    for c in local.iter_mut().rev() {
        *c *= &power;
        power *= scale;
    }
    for start in 0..local.len() {
        for k in (start + 1..local.len()).rev() {
            let carried = &local[k] * low;
            local[k - 1] += carried;
        }
    }
    local.reverse();
    sign_changes(&shifted(local)) == 1
}

fn sign_changes(coefficients: &[Int]) -> usize {
    let signs: Vec<_> = coefficients.iter().filter(|c| !c.is_zero()).map(Signed::is_negative).collect();
    signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

impl Bracket {
    /// Brackets that meet are nested, and so hold the same root.
    pub fn meets(&self, other: &Bracket) -> bool {
        let bits = self.bits.min(other.bits);
        &self.low >> (self.bits - bits) == &other.low >> (other.bits - bits)
    }

    /// Narrows to at least `bits` binary places, by Newton's steps where they prove right and else by halving.
    pub fn refine(&mut self, poly: &IntPoly, bits: usize) {
        if self.bits >= bits {
            return;
        }
        let left = poly.sign_at_dyadic(&self.low, self.bits);
        let slope = poly.derivative();
        let mut gain = 2;
        while self.bits < bits {
            if let Some(better) = self.newton(poly, &slope, left, gain.min(bits - self.bits)) {
                (*self, gain) = (better, gain * 2);
            } else {
                let middle = &self.low * 2 + 1;
                let low = if poly.sign_at_dyadic(&middle, self.bits + 1) == left { middle } else { middle - 1 };
                (*self, gain) = (Bracket { low, bits: self.bits + 1 }, (gain / 2).max(2));
            }
        }
    }

    fn newton(&self, poly: &IntPoly, slope: &IntPoly, left: Ordering, gain: usize) -> Option<Bracket> {
        let start = (&self.low * 2 + 1) << (gain - 1);
        let bits = self.bits + gain;
        let slope = Some(slope.at_dyadic(&start, bits)).filter(|slope| !slope.is_zero())?;
        let guess = &start - poly.at_dyadic(&start, bits) / slope;
        let before = poly.sign_at_dyadic(&guess, bits) == left;
        let (low, other) = if before { (guess.clone(), guess + 1) } else { (&guess - 1, guess - 1) };
        let inside = &low >> gain == self.low;
        (inside && (poly.sign_at_dyadic(&other, bits) == left) != before).then_some(Bracket { low, bits })
    }
}

/// The closed interval from `low / 2^bits` to `high / 2^bits`. Arithmetic rounds outwards.
#[derive(Debug, Clone)]
pub struct Enclosure {
    pub low: Int,
    pub high: Int,
    pub bits: usize,
}

impl Enclosure {
    /// One step wide.
    pub fn above(low: Int, bits: usize) -> Enclosure {
        Enclosure { high: &low + 1, low, bits }
    }

    pub fn exactly(n: &Int, bits: usize) -> Enclosure {
        Enclosure { low: n << bits, high: n << bits, bits }
    }

    pub fn overlaps(&self, other: &Enclosure) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// The sign, unless the interval holds zero.
    pub fn sign(&self) -> Option<Ordering> {
        (self.low > Int::ZERO || self.high < Int::ZERO).then(|| self.low.cmp(&Int::ZERO))
    }
}

impl Add<&Enclosure> for Enclosure {
    type Output = Enclosure;
    fn add(self, other: &Enclosure) -> Enclosure {
        Enclosure { low: self.low + &other.low, high: self.high + &other.high, bits: self.bits }
    }
}

impl Mul<&Enclosure> for Enclosure {
    type Output = Enclosure;
    fn mul(self, other: &Enclosure) -> Enclosure {
        let mut ends =
            [&self.low * &other.low, &self.low * &other.high, &self.high * &other.low, self.high * &other.high];
        ends.sort_unstable();
        Enclosure { low: &ends[0] >> self.bits, high: (&ends[3] >> self.bits) + 1, bits: self.bits }
    }
}

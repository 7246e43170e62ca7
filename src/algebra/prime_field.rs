//! Polynomials in one variable modulo a prime that fits half a word.

use super::dense::IntPoly;
use crate::limits::{Budget, Stop};
use crate::num::Int;

/// Coefficients from the constant up, the last of them nonzero.
pub type Image = Vec<u32>;

/// The prime is below 2^24, so that the products in one coefficient add up without overflow.
#[derive(Clone, Copy)]
pub struct PrimeField(pub u64);

/// True only if the two share no factor: one would survive modulo a prime that keeps the degree.
pub fn provably_coprime(a: &IntPoly, b: &IntPoly, budget: &Budget) -> Result<bool, Stop> {
    let field = PrimeField(16_777_213);
    let image = field.image(a);
    Ok(image.len() == a.degree() + 1 && field.gcd(image, field.image(b), budget)?.len() == 1)
}

fn trimmed(mut image: Image) -> Image {
    while image.pop_if(|c| *c == 0).is_some() {}
    image
}

impl PrimeField {
    pub fn of(self, n: &Int) -> u64 {
        (n % self.0 as i64).rem_euclid(self.0 as i64) as u64
    }

    /// By Fermat's little theorem.
    pub fn inverse(self, n: u64) -> u64 {
        let factor = |bit: u32| if (self.0 - 2) >> bit & 1 == 1 { n } else { 1 };
        (0..=self.0.ilog2()).rev().fold(1, |power, bit| power * power % self.0 * factor(bit) % self.0)
    }

    pub fn image(self, poly: &IntPoly) -> Image {
        trimmed(poly.coefficients().iter().map(|c| self.of(c) as u32).collect())
    }

    /// The dividend's coefficients need not be reduced.
    fn div_rem(self, mut rest: Vec<u64>, divisor: &[u32]) -> (Image, Image) {
        let degree = divisor.len() - 1;
        let inverse = self.inverse(divisor[degree].into());
        let mut quotient = vec![0; rest.len().saturating_sub(degree)];
        for shift in (0..quotient.len()).rev() {
            quotient[shift] = (rest[shift + degree] % self.0 * inverse % self.0) as u32;
            add_multiple(&mut rest[shift..], self.0 as u32 - quotient[shift], &divisor[..degree]);
        }
        (quotient, trimmed(rest.iter().take(degree).map(|c| (c % self.0) as u32).collect()))
    }

    fn product_modulo(self, a: &[u32], b: &[u32], modulus: &[u32]) -> Image {
        let mut product = vec![0; a.len() + b.len()];
        a.iter().enumerate().for_each(|(shift, &factor)| add_multiple(&mut product[shift..], factor, b));
        self.div_rem(product, modulus).1
    }

    /// Monic. One of the two is not zero.
    pub fn gcd(self, mut a: Image, mut b: Image, budget: &Budget) -> Result<Image, Stop> {
        budget.spend((20 + a.len() * (20 + b.len())) as u64)?;
        while !b.is_empty() {
            let rest = self.div_rem(widened(&a), &b).1;
            (a, b) = (b, rest);
        }
        Ok(self.div_rem(widened(&a), &a[a.len() - 1..]).0)
    }

    /// For each degree, the monic product of the irreducible factors of that degree of a square-free polynomial.
    pub fn distinct_degrees(self, poly: Image, budget: &Budget) -> Result<Vec<(usize, Image)>, Stop> {
        let mut rest = self.gcd(poly, Vec::new(), budget)?;
        let mut frobenius = vec![0, 1];
        let mut parts = Vec::new();
        for degree in 1.. {
            if rest.len() <= 2 * degree {
                break;
            }
            budget.spend(rest.len().pow(2) as u64)?;
            frobenius = (0..self.0.ilog2()).rev().fold(frobenius.clone(), |power, bit| {
                let square = self.product_modulo(&power, &power, &rest);
                if self.0 >> bit & 1 == 1 { self.product_modulo(&square, &frobenius, &rest) } else { square }
            });
            let mut moved = frobenius.clone();
            moved.resize(moved.len().max(2), 0);
            moved[1] = ((u64::from(moved[1]) + self.0 - 1) % self.0) as u32;
            let part = self.gcd(rest.clone(), trimmed(moved), budget)?;
            if part.len() > 1 {
                rest = self.div_rem(widened(&rest), &part).0;
                parts.push((degree, part));
            }
        }
        parts.extend((rest.len() > 1).then(|| (rest.len() - 1, rest)));
        Ok(parts)
    }
}

fn widened(image: &[u32]) -> Vec<u64> {
    image.iter().map(|&c| c.into()).collect()
}

fn add_multiple(target: &mut [u64], factor: u32, source: &[u32]) {
    target.iter_mut().zip(source).for_each(|(sum, &c)| *sum += u64::from(factor) * u64::from(c));
}

//! Polynomials in one variable modulo an integer: factoring modulo a prime, and Hensel lifting.

use num_integer::Integer;

use super::dense::IntPoly;
use crate::limits::{Budget, Stop};
use crate::num::Int;

/// Arithmetic on polynomials modulo `modulus`. Divisors must have an invertible lead.
pub struct Residues<'a> {
    pub modulus: Int,
    pub budget: &'a Budget,
}

pub fn is_prime(n: u64) -> bool {
    n == 2 || (n > 2 && n % 2 == 1 && (3..=n.isqrt()).step_by(2).all(|d| !u64::is_multiple_of(n, d)))
}

impl Residues<'_> {
    pub fn reduce(&self, poly: &IntPoly) -> IntPoly {
        poly.map(|c| c.mod_floor(&self.modulus))
    }

    /// The residue of least magnitude.
    pub fn centered(&self, n: &Int) -> Int {
        let half = &self.modulus >> 1;
        (n + &half).mod_floor(&self.modulus) - half
    }

    fn inverse(&self, n: &Int) -> Int {
        if n.is_one() { Int::ONE } else { n.extended_gcd(&self.modulus).x }
    }

    pub fn monic(&self, poly: &IntPoly) -> IntPoly {
        let inverse = self.inverse(poly.lead());
        self.reduce(&poly.map(|c| c * &inverse))
    }

    pub fn mul(&self, a: &IntPoly, b: &IntPoly) -> Result<IntPoly, Stop> {
        self.budget.spend(a.product_cost(b))?;
        Ok(self.reduce(&(a * b)))
    }

    pub fn product<'p>(&self, factors: impl IntoIterator<Item = &'p IntPoly>) -> Result<IntPoly, Stop> {
        factors.into_iter().try_fold(IntPoly::term(1, 0), |product, factor| self.mul(&product, factor))
    }

    fn div_rem(&self, a: &IntPoly, b: &IntPoly) -> Result<(IntPoly, IntPoly), Stop> {
        let inverse = self.inverse(b.lead());
        let mut rest = a.coefficients().to_vec();
        let mut quotient = Vec::new();
        while rest.len() > b.degree() {
            let factor = (rest.pop().unwrap_or_default() * &inverse).mod_floor(&self.modulus);
            b.subtract_lower_terms(&mut rest, &factor);
            quotient.push(factor);
        }
        quotient.reverse();
        let quotient = IntPoly::new(quotient);
        self.budget.spend(20 + quotient.product_cost(b))?;
        Ok((quotient, self.reduce(&IntPoly::new(rest))))
    }

    pub fn gcd(&self, mut a: IntPoly, mut b: IntPoly) -> Result<IntPoly, Stop> {
        while !b.is_zero() {
            let rest = self.div_rem(&a, &b)?.1;
            (a, b) = (b, rest);
        }
        Ok(self.monic(&a))
    }

    fn power(&self, base: &IntPoly, exponent: &Int, divisor: &IntPoly) -> Result<IntPoly, Stop> {
        if exponent.is_one() {
            return Ok(self.div_rem(base, divisor)?.1);
        }
        let half = self.power(base, &(exponent >> 1), divisor)?;
        let square = self.mul(&half, &half)?;
        Ok(self.div_rem(&if exponent.is_odd() { self.mul(&square, base)? } else { square }, divisor)?.1)
    }

    /// Splits a product of irreducibles of one degree (Cantor and Zassenhaus), trying every polynomial in turn.
    pub fn equal_degrees(&self, degree: usize, product: IntPoly) -> Result<Vec<IntPoly>, Stop> {
        let count = product.degree() / degree;
        let exponent = self.modulus.pow(degree) >> 1;
        let mut factors = vec![product];
        let mut trial_number = self.modulus.clone();
        while factors.len() < count {
            let digits = std::iter::successors(Some(trial_number.clone()), |n| Some(n / &self.modulus));
            let trial = self.reduce(&IntPoly::new(digits.take_while(|n| !n.is_zero()).collect()));
            for index in 0..factors.len() {
                if factors[index].degree() > degree {
                    let character = self.power(&trial, &exponent, &factors[index])? - IntPoly::term(1, 0);
                    let part = self.gcd(factors[index].clone(), self.reduce(&character))?;
                    if (1..factors[index].degree()).contains(&part.degree()) {
                        factors[index] = self.div_rem(&factors[index], &part)?.0;
                        factors.push(part);
                    }
                }
            }
            trial_number += 1;
        }
        Ok(factors)
    }

    /// The `s` and `t` with `s*a + t*b = 1`, for coprime polynomials modulo a prime.
    fn bezout(&self, a: &IntPoly, b: &IntPoly) -> Result<(IntPoly, IntPoly), Stop> {
        if b.is_zero() {
            return Ok((IntPoly::term(self.inverse(a.lead()), 0), IntPoly::default()));
        }
        let (quotient, rest) = self.div_rem(a, b)?;
        let (s, t) = self.bezout(b, &rest)?;
        let next = self.reduce(&(s - quotient * &t));
        Ok((t, next))
    }

    /// Lifts the monic factors of monic `poly` modulo this prime to factors modulo `target`, a power of it.
    pub fn lift(&self, poly: IntPoly, factors: &[IntPoly], target: &Int) -> Result<Vec<IntPoly>, Stop> {
        if factors.len() == 1 {
            return Ok(vec![poly]);
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let mut g = self.product(left)?;
        let mut h = self.product(right)?;
        let (mut s, mut t) = self.bezout(&g, &h)?;
        let mut ring = Residues { modulus: self.modulus.clone(), budget: self.budget };
        while ring.modulus < *target {
            ring.modulus = ring.modulus.pow(2).min(target.clone());
            let error = ring.reduce(&(&poly - &ring.mul(&g, &h)?));
            let (quotient, rest) = ring.div_rem(&ring.mul(&s, &error)?, &h)?;
            g = ring.reduce(&(&t * &error + quotient * &g + &g));
            h = ring.reduce(&(h + rest));
            let excess = ring.reduce(&(&s * &g + &t * &h - IntPoly::term(1, 0)));
            let (quotient, rest) = ring.div_rem(&ring.mul(&s, &excess)?, &h)?;
            s = ring.reduce(&(s - rest));
            t = ring.reduce(&(&t - &(&t * &excess) - quotient * &g));
        }
        Ok([self.lift(g, left, target)?, self.lift(h, right, target)?].concat())
    }
}

//! The Chinese remainder theorem for many numbers and the same primes.

use num_integer::Integer;

use crate::algebra::prime_field::PrimeField;
use crate::num::Int;

pub struct Remainders {
    primes: Vec<u32>,
    /// The primes, then the products of neighbouring pairs, and so on up to the product of all.
    levels: Vec<Vec<Int>>,
}

impl Remainders {
    pub fn new(primes: Vec<u32>) -> Remainders {
        let paired =
            |level: &Vec<Int>| (level.len() > 1).then(|| level.chunks(2).map(|pair| pair.iter().product()).collect());
        Remainders {
            levels: std::iter::successors(Some(primes.iter().map(|&p| p.into()).collect()), paired).collect(),
            primes,
        }
    }

    pub fn modulus(&self) -> &Int {
        &self.levels[self.levels.len() - 1][0]
    }

    /// What [`combine`](Remainders::combine) needs in order to give its numbers times `factor`.
    pub fn weights(&self, factor: &Int) -> Vec<i64> {
        let weight = |&prime: &u32| {
            let field = PrimeField(prime.into());
            (field.of(factor) * field.inverse(field.of(&(self.modulus() / prime))) % field.0) as i64
        };
        self.primes.iter().map(weight).collect()
    }

    pub fn combine(&self, residues: impl Iterator<Item = i32>, weights: &[i64]) -> Int {
        let weighed = residues.zip(weights).zip(&self.primes).map(|((r, w), &p)| i64::from(r) * w % i64::from(p));
        let mut sums: Vec<Int> = weighed.map(Int::from).collect();
        for level in &self.levels {
            let join = |(sums, moduli): (&[Int], &[Int])| match (sums, moduli) {
                ([a, b], [m, n]) => a * n + b * m,
                _ => sums[0].clone(),
            };
            sums = sums.chunks(2).zip(level.chunks(2)).map(join).collect();
        }
        sums[0].mod_floor(self.modulus())
    }
}

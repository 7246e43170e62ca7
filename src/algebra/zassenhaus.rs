//! Factoring in one variable over the integers: factor modulo a prime, lift, and recombine.

use num_integer::Integer;
use num_traits::Signed;

use super::dense::IntPoly;
use super::modular::{Residues, is_prime};
use super::prime_field::PrimeField;
use crate::limits::{Budget, Stop};
use crate::num::{Int, bit_length, isqrt};

/// How many primes are tried in search of one with few factors, and one more for each 64 bits that lifting would need.
const TRIALS: usize = 5;
const MOST_TRIALS: usize = 30;

impl IntPoly {
    /// The distinct irreducible factors of positive degree, each primitive.
    pub fn irreducible_factors(&self, budget: &Budget) -> Result<Vec<IntPoly>, Stop> {
        match self.degree() {
            0 => return Ok(Vec::new()),
            1 => return Ok(vec![self.primitive()]),
            2 => return Ok(quadratic_factors(self.primitive())),
            _ => {}
        }
        let poly = self.square_free(budget)?;
        if poly.degree() <= 2 {
            return poly.irreducible_factors(budget);
        }
        let Some((prime, images)) = modular_factors(&poly, budget)? else {
            return Ok(vec![poly]);
        };
        // Mignotte's bound on the coefficients of a factor, scaled to have the whole polynomial's lead.
        let bits = poly.bits() + poly.degree() + poly.degree().ilog2() as usize + 3;
        let ring = Residues { modulus: prime.modulus.pow(bits.div_ceil(bit_length(&prime.modulus) - 1)), budget };
        let lifted = prime.lift(ring.monic(&poly), &images, &ring.modulus)?;
        recombine(poly, lifted, &ring)
    }

    pub fn quadratic_discriminant(&self) -> Int {
        self.coefficient(1).pow(2) - self.coefficient(0) * self.coefficient(2) * 4
    }
}

fn quadratic_factors(poly: IntPoly) -> Vec<IntPoly> {
    let discriminant = poly.quadratic_discriminant();
    let root = isqrt(&discriminant);
    if discriminant.is_negative() || root.pow(2) != discriminant {
        return vec![poly];
    }
    let factor = |root: Int| IntPoly::new(vec![poly.coefficient(1) + root, poly.lead() * 2]).primitive();
    let mut factors = vec![factor(-&root), factor(root)];
    factors.dedup();
    factors
}

/// A prime and the factors modulo it, or `None` if the factors' degrees already prove `poly` irreducible.
fn modular_factors<'a>(poly: &IntPoly, budget: &'a Budget) -> Result<Option<(Residues<'a>, Vec<IntPoly>)>, Stop> {
    let mut possible = vec![true; poly.degree()];
    let mut trials = Vec::new();
    let spare = (poly.bits() / 64).min(MOST_TRIALS - TRIALS);
    for field in (11..).filter(|&n| is_prime(n)).map(PrimeField) {
        let image = field.image(poly);
        if image.len() <= poly.degree() || field.gcd(image.clone(), field.image(&poly.derivative()), budget)?.len() > 1
        {
            continue;
        }
        let parts = field.distinct_degrees(image, budget)?;
        let degrees: Vec<_> = parts.iter().flat_map(|(d, part)| vec![*d; (part.len() - 1) / d]).collect();
        let mut sums: Vec<_> = (0..poly.degree()).map(|sum| sum == 0).collect();
        for &degree in &degrees {
            (degree..sums.len()).rev().for_each(|sum| sums[sum] |= sums[sum - degree]);
        }
        possible.iter_mut().zip(sums).for_each(|(possible, sum)| *possible &= sum);
        if !possible[1..].contains(&true) {
            return Ok(None);
        }
        trials.push((degrees.len(), field, parts));
        if trials.len() == TRIALS + spare || (degrees.len() <= 4 && trials.len() >= 2 + spare) {
            break;
        }
    }
    let (_, field, parts) = trials.into_iter().min_by_key(|trial| trial.0).expect("some prime is a good one");
    let ring = Residues { modulus: field.0.into(), budget };
    let lifted = |part: Vec<u32>| IntPoly::new(part.into_iter().map(Int::from).collect());
    let factors = parts.into_iter().map(|(degree, part)| ring.equal_degrees(degree, lifted(part)));
    let factors = factors.collect::<Result<Vec<_>, _>>()?.concat();
    Ok(Some((ring, factors)))
}

/// Finds the products of lifted factors that are true factors, smallest first.
fn recombine(mut poly: IntPoly, mut lifted: Vec<IntPoly>, ring: &Residues) -> Result<Vec<IntPoly>, Stop> {
    let (mut factors, mut size) = (Vec::new(), 1);
    'sizes: while 2 * size <= lifted.len() {
        let constant = poly.coefficient(0) * poly.lead();
        let cost = (size * (20 + poly.bits() / 8)) as u64;
        for subset in subsets(lifted.len(), size) {
            ring.budget.spend(cost)?;
            let chosen = || subset.iter().map(|&index| &lifted[index]);
            let last = chosen().fold(poly.lead().clone(), |c, factor| ring.centered(&(c * factor.coefficient(0))));
            if !Integer::is_multiple_of(&constant, &last) {
                continue;
            }
            let candidate = ring.product(chosen())?.map(|c| ring.centered(&(c * poly.lead()))).primitive();
            if let Some(quotient) = poly.exact_div(&candidate) {
                poly = quotient;
                factors.push(candidate);
                subset.iter().rev().for_each(|&index| drop(lifted.remove(index)));
                continue 'sizes;
            }
        }
        size += 1;
    }
    factors.push(poly);
    Ok(factors)
}

/// Every rising list of `size` numbers below `count`, in lexicographic order.
pub fn subsets(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors((size <= count).then(|| (0..size).collect()), move |subset: &Vec<usize>| {
        let place = (0..size).rfind(|&place| subset[place] + size - place < count)?;
        Some(subset[..place].iter().copied().chain(subset[place] + 1..).take(size).collect())
    })
}

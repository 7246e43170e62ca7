//! Exact values at the solutions of a system that is linear in each of several groups of variables.
//!
//! The coefficients of such a system's Gröbner basis are far longer than those of the answer. So the polynomial of
//! each value is found modulo many primes, and enough primes are taken for a bound on its height to prove it right.
//! This needs the system to have as many solutions as Bézout's theorem allows, as one without ties does: then none is
//! lost modulo a prime that shows as many.

mod f4;
mod heights;
mod quotient;
mod remainders;
mod residues;
mod trace;

use itertools::Itertools;
use num_integer::Integer;
use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::dense::{IntPoly, multiplication_cost};
use super::leads::{MAX_VARIABLES, Terms, packed};
use super::modular::is_prime;
use super::{Poly, Real};
use crate::limits::{Budget, Stop};
use crate::linalg::{Meter, reconstruct_all};
use crate::num::{Int, Rational, bit_length, common_denominator, integer};
use crate::parallel;
use f4::Trace;
use heights::{Groups, length};
use remainders::Remainders;
use residues::{LANES, PRIME_LIMIT, Primes};

/// With more solutions than this, the exact form of one number would fill megabytes.
const MAX_DEGREE: usize = 350;

/// The most bits in all the coefficients together.
const MAX_BITS: usize = 1 << 29;

/// As many equations as variables. The variables fall into consecutive groups of these sizes.
pub struct System<'a> {
    pub groups: &'a [usize],
    pub equations: &'a [Poly],
}

/// A box within the unit cube that is known to hold exactly one solution.
pub struct Isolated {
    pub center: Vec<Rational>,
    pub radius: Rational,
}

impl System<'_> {
    /// The most isolated solutions that it can have, complex ones included.
    pub fn degree(&self) -> usize {
        if self.equations.len() > MAX_VARIABLES {
            return usize::MAX;
        }
        let groups = Groups(self.groups);
        groups.bezout_number(&Vec::from_iter(self.packed().iter().map(|terms| groups.of(terms))))
    }

    fn packed(&self) -> Vec<Terms> {
        let variables = Vec::from_iter(0..self.equations.len());
        self.equations.iter().map(|equation| packed(&equation.primitive(), &variables)).collect()
    }

    /// For each box, the `values` at its solution, each in a field of its own. `None` if the method does not apply.
    ///
    /// The values must be linear in each group too. It is quicker if the variables themselves come first.
    pub fn values_at(
        &self,
        boxes: &[Isolated],
        values: &[Poly],
        budget: &Budget,
    ) -> Result<Option<Vec<Vec<Real>>>, Stop> {
        let unknown = Vec::from_iter(values.iter().filter(|value| !value.is_constant()));
        let Some(polynomials) = self.polynomials(&unknown, budget)? else { return Ok(None) };
        let factors = factored(&polynomials, budget)?;
        let roots = parallel::map(Vec::from_iter(unknown.into_iter().zip(&polynomials)), |(value, polynomial)| {
            boxes.iter().map(|near| Real::root_among(&factors[polynomial], &near.range(value), budget)).collect()
        });
        let roots = roots.into_iter().collect::<Result<Vec<Vec<Option<Real>>>, Stop>>()?;
        let solution = |k: usize| {
            let mut roots = roots.iter().map(|roots| roots[k].clone());
            values.iter().map(|value| value.as_constant().map(Real::from).or_else(|| roots.next()?)).collect()
        };
        Ok((0..boxes.len()).map(solution).collect())
    }

    /// For each value, the primitive polynomial whose roots are what it comes to at each solution.
    fn polynomials(&self, values: &[&Poly], budget: &Budget) -> Result<Option<Vec<IntPoly>>, Stop> {
        let degree = self.degree();
        if !(1..=MAX_DEGREE).contains(&degree) {
            return Ok(None);
        }
        let equations = self.packed();
        let variables = Vec::from_iter(0..equations.len());
        let scales = Vec::from_iter(values.iter().map(|value| common_denominator(value.terms().iter().map(|t| &t.1))));
        let scaled = |(value, scale): (&&Poly, &Int)| packed(&value.scale(&integer(scale.clone())), &variables);
        let values = Vec::from_iter(values.iter().zip(&scales).map(scaled));
        let groups = Groups(self.groups);
        let bounds = Bounds { heights: groups.heights(&equations), groups, degree };
        let mut bits = values.iter().map(|value| bounds.likely_bits(value)).max().unwrap_or(0);
        let mut images = Images { next: PRIME_LIMIT, primes: Vec::new(), coefficients: Vec::new() };
        let Some(trace) = Trace::learn(&equations, degree, &mut Primes::new(images.draw()), budget)? else {
            return Ok(None);
        };
        while bits * degree * values.len() <= MAX_BITS && images.extend(bits, &trace, &equations, &values, budget)? {
            if let Some(polynomials) = bounds.reconstruct(&images, &values, budget)? {
                let unscaled = |(poly, scale): (IntPoly, &Int)| {
                    let terms = poly.coefficients().iter().enumerate().map(|(k, c)| c * scale.pow(k));
                    if scale.is_one() { poly } else { IntPoly::new(terms.collect()).primitive() }
                };
                return Ok(Some(polynomials.into_iter().zip(&scales).map(unscaled).collect()));
            }
            bits += bits / 4;
        }
        Ok(None)
    }
}

/// The irreducible factors of each. In a symmetric game, many of the polynomials are the same.
fn factored<'a>(polynomials: &'a [IntPoly], budget: &Budget) -> Result<FxHashMap<&'a IntPoly, Vec<IntPoly>>, Stop> {
    let first = polynomials[0].irreducible_factors(budget)?;
    // If one value has the full degree the solutions are conjugate, and each polynomial is a power of a prime.
    let are_conjugate = first == polynomials[..1];
    let others =
        parallel::map(polynomials.iter().unique().skip(1).collect(), |polynomial: &IntPoly| match are_conjugate {
            true => Ok((polynomial, vec![polynomial.square_free(budget)?])),
            false => Ok((polynomial, polynomial.irreducible_factors(budget)?)),
        });
    others.into_iter().chain([Ok((&polynomials[0], first))]).collect()
}

impl Isolated {
    /// Within the unit cube, a term moves by at most its coefficient times the radius for each of its variables.
    fn range(&self, value: &Poly) -> [Rational; 2] {
        let length: Rational =
            value.terms().iter().map(|(_, c)| c.abs()).sum::<Rational>() - value.constant_term().abs();
        let (middle, reach) = (value.eval(&self.center), length * &self.radius * integer(value.total_degree()));
        [&middle - &reach, middle + reach]
    }
}

/// The values' polynomials modulo the primes that were lucky.
struct Images {
    /// Primes are drawn from here down.
    next: u32,
    primes: Vec<u32>,
    /// For each prime, each polynomial in turn from its lead down.
    coefficients: Vec<Vec<i32>>,
}

impl Images {
    fn draw(&mut self) -> [u32; LANES] {
        [(); LANES].map(|()| {
            self.next = (2..self.next).rfind(|&n| is_prime(n.into())).unwrap_or(2);
            self.next
        })
    }

    /// Adds primes until their product has this many bits. False if most fail, for then the fault is not theirs.
    fn extend(
        &mut self,
        bits: usize,
        trace: &Trace,
        equations: &[Terms],
        values: &[Terms],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        loop {
            let known: f64 = self.primes.iter().map(|&prime| f64::from(prime).log2()).sum();
            let missing = bits.saturating_sub(known as usize).div_ceil(LANES * PRIME_LIMIT.ilog2() as usize);
            if missing == 0 {
                return Ok(true);
            }
            let batches = Vec::from_iter((0..if self.primes.is_empty() { 2 } else { missing }).map(|_| self.draw()));
            let expected = self.primes.len() + batches.len() * LANES / 2;
            let found = parallel::map(batches, |batch| {
                let mut primes = Primes::new(batch);
                let polynomials = quotient::characteristic_polynomials(trace, equations, values, &mut primes, budget)?;
                let image = |lane: usize| Vec::from_iter(polynomials.iter().flatten().map(|c| c.0[lane] as i32));
                Ok(Vec::from_iter((0..LANES).filter(|&k| primes.is_sound[k]).map(|k| (batch[k], image(k)))))
            });
            for images in found {
                for (prime, image) in images? {
                    self.primes.push(prime);
                    self.coefficients.push(image);
                }
            }
            if self.primes.len() < expected {
                return Ok(false);
            }
        }
    }
}

struct Bounds<'a> {
    groups: Groups<'a>,
    heights: Vec<usize>,
    degree: usize,
}

impl Bounds<'_> {
    /// The value's monic polynomial, times the `c` of each of its groups, has integer coefficients of at most this
    /// many bits.
    fn numerator_bits(&self, value: &Terms) -> usize {
        let heights: usize = self.groups.of(value).iter().map(|&group| self.heights[group]).sum();
        heights + bit_length(&(length(value) + Int::ONE).pow(self.degree))
    }

    /// A value of several groups has nearly the product of their denominators, which are known by its turn.
    fn likely_bits(&self, value: &Terms) -> usize {
        let unknown = if let [group] = self.groups.of(value)[..] { self.heights[group] } else { 0 };
        self.numerator_bits(value) + unknown + 64
    }

    /// `None` if the primes are too few to prove the result.
    fn reconstruct(&self, images: &Images, values: &[Terms], budget: &Budget) -> Result<Option<Vec<IntPoly>>, Stop> {
        let remainders = Remainders::new(images.primes.clone());
        let modulus_bits = bit_length(remainders.modulus());
        // A divisor of each group's `c`.
        let mut divisors = vec![Int::ONE; self.heights.len()];
        let mut polynomials = Vec::new();
        for (index, value) in values.iter().enumerate() {
            let groups = self.groups.of(value);
            let known: Int = groups.iter().map(|&group| &divisors[group]).product();
            let weights = remainders.weights(&known);
            budget.spend(self.degree as u64 * multiplication_cost(modulus_bits, modulus_bits))?;
            let residues = parallel::map(Vec::from_iter(0..=self.degree), |k| {
                let place = index * (self.degree + 1) + k;
                remainders.combine(images.coefficients.iter().map(|image| image[place]), &weights)
            });
            let bits = self.numerator_bits(value);
            let (mut numerators, denominator) =
                reconstruct_all(residues, remainders.modulus(), bits, &mut Meter::new(budget))?;
            // The true fractions and these agree modulo the primes, so they are equal if cross products stay below it.
            let true_denominator = groups.iter().map(|&g| self.heights[g]).sum::<usize>() + 1 - bit_length(&known);
            let numerator = numerators.iter().map(bit_length).max().unwrap_or(0);
            if (bits + bit_length(&denominator)).max(numerator + true_denominator) + 2 > modulus_bits {
                return Ok(None);
            }
            numerators.reverse();
            let polynomial = IntPoly::new(numerators).primitive();
            if let [group] = groups[..] {
                divisors[group] = divisors[group].lcm(polynomial.lead());
            }
            polynomials.push(polynomial);
        }
        Ok(Some(polynomials))
    }
}

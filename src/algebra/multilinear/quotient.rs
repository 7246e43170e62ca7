//! The solutions modulo primes, as the roots of one polynomial, and the polynomials that values there satisfy.

use rustc_hash::FxHashMap;

use super::f4::Trace;
use super::residues::{Primes, Residue};
use crate::algebra::leads::{Power, Terms};
use crate::limits::{Budget, Stop};
use crate::num::Int;

/// Coefficients from the constant up, or the values of a linear functional on the powers of the last variable.
type Vector = Vec<Residue>;

/// For each of `values`, the monic polynomial whose roots are its values at the solutions, from the lead down.
///
/// A prime stays sound only if the equations are seen to hold modulo the last variable's polynomial.
pub fn characteristic_polynomials(
    trace: &Trace,
    equations: &[Terms],
    values: &[Terms],
    primes: &mut Primes,
    budget: &Budget,
) -> Result<Vec<Vector>, Stop> {
    let (modulus, variables) = parametrise(trace, equations.len(), primes, budget)?;
    let degree = modulus.len();
    let mut ring = Ring { modulus, variables, monomials: FxHashMap::default() };
    for equation in equations {
        budget.spend((degree * degree) as u64)?;
        ring.evaluate(equation, primes).iter().for_each(|c| primes.require_zero(c));
    }
    let traces = ring.traces(primes);
    let reciprocals: Vector = (1..=degree).map(|k| primes.inverse(&primes.of(&Int::from(k)))).collect();
    let polynomial = |value: &Terms| {
        budget.spend((degree * degree * (1 + degree.isqrt()) / 2) as u64)?;
        let element = ring.evaluate(value, primes);
        let sums = ring.power_sums(&element, &traces, primes);
        // Newton's identities. The coefficients are kept from the constant up, and filled in from the top.
        let mut coefficients = vec![Residue::ONE; degree + 1];
        for k in 1..=degree {
            let sum = primes.dot(&coefficients[degree + 1 - k..], &sums[1..]);
            coefficients[degree - k] = primes.product(&sum, &reciprocals[k - 1]).negated();
        }
        coefficients.reverse();
        Ok(coefficients)
    };
    values.iter().map(polynomial).collect()
}

/// The last variable's monic polynomial without its lead, and each variable as a polynomial in that one.
///
/// The polynomials that are orthogonal under a functional follow from its moments by a three-term recurrence. The
/// last of them vanishes at the solutions, and the others are a basis in which any element is easily expanded.
fn parametrise(
    trace: &Trace,
    count: usize,
    primes: &mut Primes,
    budget: &Budget,
) -> Result<(Vector, Vec<Vector>), Stop> {
    let forms = trace.replay(primes, budget)?;
    let (border, variables) = forms.split_at(forms.len() - count);
    let degree = trace.shifts.len();
    let mut random = 1_u32;
    let mut functional = Vec::from_iter((0..degree).map(|_| {
        random = random.wrapping_mul(0x9E37_79B1).wrapping_add(1);
        primes.of(&Int::from(random))
    }));
    let mut moments = Vec::new();
    let mut weighted = vec![Vec::new(); count];
    for power in 0..2 * degree {
        budget.spend((degree * forms.len() / 8) as u64)?;
        moments.push(functional[degree - 1]);
        if power < degree {
            weighted.iter_mut().zip(variables).for_each(|(own, form)| own.push(primes.dot(form, &functional)));
        }
        let mut border = border.iter().map(|form| primes.dot(form, &functional));
        let next = |shift: &Option<usize>| shift.map(|stair| functional[stair]).or_else(|| border.next());
        functional = trace.shifts.iter().filter_map(next).collect();
    }
    let mut expansions = vec![vec![Residue::ZERO; degree]; count];
    let (mut older, mut newer) = (Vec::new(), vec![Residue::ONE]);
    let mut older_inverse = Residue::ZERO;
    for k in 0..degree {
        let norm = primes.dot(&newer, &moments[k..]);
        let inverse = primes.inverse(&norm);
        for (expansion, weighted) in expansions.iter_mut().zip(&weighted) {
            primes.add_multiple(expansion, &primes.product(&primes.dot(&newer, weighted), &inverse), &newer);
        }
        let mut next = [&[Residue::ZERO], &newer[..]].concat();
        primes.add_multiple(&mut next, &primes.product(&norm, &older_inverse).negated(), &older);
        let shift = primes.product(&primes.dot(&next, &moments[k..]), &inverse);
        primes.add_multiple(&mut next, &shift.negated(), &newer);
        (older, newer, older_inverse) = (newer, next, inverse);
    }
    newer.pop();
    Ok((newer, expansions))
}

/// The polynomials in the last variable, modulo its own.
struct Ring {
    /// Without its leading 1.
    modulus: Vector,
    variables: Vec<Vector>,
    monomials: FxHashMap<Power, Vector>,
}

impl Ring {
    fn one(&self) -> Vector {
        (0..self.modulus.len()).map(|k| if k == 0 { Residue::ONE } else { Residue::ZERO }).collect()
    }

    fn evaluate(&mut self, terms: &Terms, primes: &Primes) -> Vector {
        let mut sum = vec![Residue::ZERO; self.modulus.len()];
        for (power, c) in terms {
            primes.add_multiple(&mut sum, &primes.of(c), self.monomial(*power, primes));
        }
        sum
    }

    fn monomial(&mut self, power: Power, primes: &Primes) -> &Vector {
        if !self.monomials.contains_key(&power) {
            let value = match (0..self.variables.len()).find(|&var| power.exponent(var) > 0) {
                None => self.one(),
                Some(var) if power.degree() == 1 => self.variables[var].clone(),
                Some(var) => {
                    let rest = self.monomial(power.over(Power::var(var)), primes).clone();
                    self.product(&rest, &self.variables[var], primes)
                }
            };
            self.monomials.insert(power, value);
        }
        &self.monomials[&power]
    }

    fn product(&self, a: &[Residue], b: &[Residue], primes: &Primes) -> Vector {
        let degree = self.modulus.len();
        let [b, modulus] = [b, &self.modulus].map(|poly| Vec::from_iter(poly.iter().rev().copied()));
        // The coefficient of a power in the product of a polynomial and one that is given reversed.
        let term = |a: &[Residue], reversed: &[Residue], power: usize| match power.checked_sub(degree - 1) {
            Some(skipped) => primes.dot(&a[skipped..], reversed),
            None => primes.dot(a, &reversed[degree - 1 - power..]),
        };
        let mut quotient = vec![Residue::ZERO; degree - 1];
        for k in (0..degree - 1).rev() {
            quotient[k] = primes.difference(&term(a, &b, k + degree), &term(&quotient, &modulus, k + degree));
        }
        (0..degree).map(|k| primes.difference(&term(a, &b, k), &term(&quotient, &modulus, k))).collect()
    }

    /// The functional that sums an element's values at all the solutions, by Newton's identities.
    fn traces(&self, primes: &Primes) -> Vector {
        let degree = self.modulus.len();
        let mut sums = vec![primes.of(&Int::from(degree))];
        for k in 1..degree {
            let own = primes.product(&primes.of(&Int::from(k)), &self.modulus[degree - k]);
            sums.push(primes.difference(&own.negated(), &primes.dot(&sums[1..], &self.modulus[degree - k + 1..])));
        }
        sums
    }

    /// The traces of an element's powers up to the degree, by baby steps and giant steps.
    fn power_sums(&self, element: &[Residue], traces: &[Residue], primes: &Primes) -> Vector {
        let degree = self.modulus.len();
        let mut babies = vec![self.one()];
        let mut giant = element.to_vec();
        while babies.len().pow(2) <= degree {
            let next = self.product(&giant, element, primes);
            babies.push(std::mem::replace(&mut giant, next));
        }
        let mut functional = traces.to_vec();
        let mut sums = Vec::new();
        loop {
            sums.extend(babies.iter().map(|baby| primes.dot(baby, &functional)));
            if sums.len() > degree {
                return sums;
            }
            for start in 0..degree - 1 {
                functional.push(primes.dot(&functional[start..], &self.modulus).negated());
            }
            functional = (0..degree).map(|start| primes.dot(&functional[start..], &giant)).collect();
        }
    }
}

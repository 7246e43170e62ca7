//! The real solutions of equations that have finitely many complex ones.
//!
//! Modulo the equations, polynomials form a space of finite dimension. If the powers of some linear form span it, the
//! solutions are the roots of that form's minimal polynomial, and each coordinate is a polynomial in the root.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::Real;
use super::dense::{IntPoly, RatPoly, multiplication_cost};
use super::groebner::Basis;
use super::krylov::Echelon;
use super::leads::Power;
use crate::limits::{Budget, Stop};
use crate::num::{Int, integer};

struct Quotient<'a> {
    basis: &'a Basis,
    stairs: Vec<Power>,
    places: FxHashMap<Power, usize>,
    budget: &'a Budget,
}

/// Each solution has a value for each of the basis's variables, all in one field. `None` if they are not finite.
pub fn real_zeros(basis: &Basis, budget: &Budget) -> Result<Option<Vec<Vec<Real>>>, Stop> {
    let Some(stairs) = basis.staircase(budget)? else { return Ok(None) };
    if stairs.is_empty() {
        return Ok(Some(Vec::new()));
    }
    let places = stairs.iter().copied().zip(0..).collect();
    let quotient = Quotient { basis, stairs, places, budget };
    let count = basis.variables.len();
    let mut repeated = Vec::new();
    for place in (0..count).rev() {
        let (span, minimal) = quotient.powers(&[(place, Int::ONE)])?;
        if minimal.degree() == quotient.stairs.len() {
            return quotient.solutions(span, &minimal).map(Some);
        }
        let simple = minimal.square_free(budget)?;
        repeated.extend((simple.degree() < minimal.degree()).then(|| simple.to_poly(basis.variables[place])));
    }
    // Once no coordinate has a repeated root, no solution is multiple (Seidenberg), and most forms tell them apart.
    if !repeated.is_empty() {
        let Some(radical) = Basis::new(&[basis.polys(), repeated].concat(), budget)? else { return Ok(None) };
        return real_zeros(&radical, budget);
    }
    let mut base = Int::from(2);
    loop {
        let (span, minimal) = quotient.powers(&(0..count).map(|place| (place, base.pow(place))).collect::<Vec<_>>())?;
        if minimal.degree() == quotient.stairs.len() {
            return quotient.solutions(span, &minimal).map(Some);
        }
        base += 1;
    }
}

impl Quotient<'_> {
    fn vector(&self, power: Power) -> Result<RatPoly, Stop> {
        let (terms, denominator) = self.basis.normal_form(power, self.budget)?;
        let mut entries = vec![Int::ZERO; self.stairs.len()];
        terms.into_iter().for_each(|(power, c)| entries[self.places[&power]] = c);
        Ok(RatPoly::new(IntPoly::new(entries), denominator))
    }

    /// The span of the powers of a weighted sum of variables, and its minimal polynomial.
    fn powers(&self, form: &[(usize, Int)]) -> Result<(Echelon, IntPoly), Stop> {
        let column = |stair: &Power| {
            form.iter().try_fold(RatPoly::from(IntPoly::default()), |sum, (place, weight)| {
                Ok(sum.plus(&self.vector(stair.times(Power::var(*place)))?.scale(&integer(weight.clone()))))
            })
        };
        let columns = self.stairs.iter().map(column).collect::<Result<Vec<_>, Stop>>()?;
        let denominator = columns.iter().fold(Int::ONE, |lcm, column| lcm.lcm(&column.denom));
        let scaled = |column: &RatPoly| &column.numer * &IntPoly::term(&denominator / &column.denom, 0);
        let columns: Vec<_> = columns.iter().map(scaled).collect();
        let multiply = |vector: &RatPoly| {
            let mut sum = IntPoly::default();
            for (entry, column) in vector.numer.coefficients().iter().zip(&columns) {
                self.budget.spend(columns.len() as u64 * multiplication_cost(vector.numer.bits(), column.bits()))?;
                sum = sum + column.map(|c| c * entry);
            }
            Ok(RatPoly::new(sum, &vector.denom * &denominator))
        };
        Echelon::of_powers(multiply, self.budget)
    }

    fn solutions(&self, mut span: Echelon, minimal: &IntPoly) -> Result<Vec<Vec<Real>>, Stop> {
        let roots = Real::roots_of(minimal, self.budget)?;
        let mut solutions = vec![Vec::new(); roots.len()];
        for place in (0..self.basis.variables.len()).filter(|_| !roots.is_empty()) {
            let coordinate = span.express(&self.vector(Power::var(place))?, self.budget)?;
            for (solution, root) in solutions.iter_mut().zip(&roots) {
                solution.push(match root.in_field() {
                    Some((field, root)) => Real::new(field, field.compose(&coordinate, root, self.budget)?),
                    None => coordinate.to_poly(0).at(std::slice::from_ref(root), self.budget)?,
                });
            }
        }
        Ok(solutions)
    }
}

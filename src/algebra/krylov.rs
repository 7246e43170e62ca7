//! Linear dependence among rational vectors, which yields minimal polynomials and inverses.

use num_integer::Integer;

use super::dense::{IntPoly, RatPoly, common_divisor, multiplication_cost};
use crate::limits::{Budget, Stop};

/// `vector` is this `combination` of the vectors given so far.
struct ReducedVector {
    vector: IntPoly,
    combination: IntPoly,
}

/// The span of some independent vectors, in echelon form.
#[derive(Default)]
pub struct Echelon {
    rows: Vec<ReducedVector>,
}

impl Echelon {
    /// The span of `1, x, x^2, ...` in an algebra, and the minimal polynomial of `x`.
    pub fn of_powers(
        mut times_x: impl FnMut(&RatPoly) -> Result<RatPoly, Stop>,
        budget: &Budget,
    ) -> Result<(Echelon, IntPoly), Stop> {
        let mut span = Echelon::default();
        let mut power = RatPoly::unit(0);
        loop {
            if let Some(lower) = span.express_or_add(&power, budget)? {
                let minimal = IntPoly::term(lower.denom, span.rows.len()) - lower.numer;
                return Ok((span, minimal));
            }
            power = times_x(&power)?;
        }
    }

    /// The weights that give `vector` from those added so far. If there are none, it is added.
    pub fn express_or_add(&mut self, vector: &RatPoly, budget: &Budget) -> Result<Option<RatPoly>, Stop> {
        let rank = self.rows.len();
        let mut new =
            ReducedVector { vector: vector.numer.clone(), combination: IntPoly::term(vector.denom.clone(), rank) };
        for row in &self.rows {
            let entry = new.vector.coefficient(row.vector.degree());
            if entry.is_zero() {
                continue;
            }
            let bits = row.combination.bits().max(row.vector.bits()) + new.combination.bits().max(new.vector.bits());
            budget.spend((row.vector.degree() + rank + 8) as u64 * multiplication_cost(bits, bits))?;
            let common = entry.gcd(row.vector.lead());
            let keep = row.vector.lead() / &common;
            let take = entry / &common;
            let mix = |a: &IntPoly, b: &IntPoly| a.map(|c| c * &keep) - b.map(|c| c * &take);
            let vector = mix(&new.vector, &row.vector);
            let combination = mix(&new.combination, &row.combination);
            let content = common_divisor(combination.coefficients().iter().chain(vector.coefficients()));
            new =
                ReducedVector { vector: vector.map(|c| c / &content), combination: combination.map(|c| c / &content) };
        }
        if !new.vector.is_zero() {
            self.rows.push(new);
            return Ok(None);
        }
        let own = new.combination.lead().clone();
        Ok(Some(RatPoly::new(IntPoly::term(own.clone(), rank) - new.combination, own)))
    }

    /// The weights that give a vector, when the span is the whole space.
    pub fn express(&mut self, vector: &RatPoly, budget: &Budget) -> Result<RatPoly, Stop> {
        Ok(self.express_or_add(vector, budget)?.expect("the vectors span the space"))
    }
}

impl RatPoly {
    /// The inverse of a polynomial that is coprime to `modulus`.
    pub fn inverse_modulo(&self, modulus: &IntPoly, budget: &Budget) -> Result<RatPoly, Stop> {
        let mut span = Echelon::default();
        let mut multiple = self.times(&RatPoly::unit(0), modulus);
        for _ in 0..modulus.degree() {
            span.express_or_add(&multiple, budget)?;
            multiple = multiple.times(&RatPoly::unit(1), modulus);
        }
        span.express(&RatPoly::unit(0), budget)
    }
}

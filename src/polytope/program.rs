//! Systems of linear constraints over the rationals.

use std::cmp::Ordering::{Equal, Less};

use num_traits::{One, Zero};

use super::dictionary::{CONSTANT, Dictionary, EPSILON, Place};
use crate::limits::{Budget, Stop};
use crate::linalg::{Meter, clear_denominators};
use crate::num::{Int, Rational};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Lt,
    Le,
    Eq,
    Ge,
    Gt,
}

/// `constant + coefficients · x` is at least zero, or as `comparison` says if that is `Eq` or strict.
#[derive(Debug, Clone)]
struct Constraint {
    coefficients: Vec<Int>,
    constant: Int,
    comparison: Comparison,
}

/// Linear constraints on some variables.
#[derive(Debug, Clone)]
pub struct Program {
    variables: usize,
    free: bool,
    rows: Vec<Constraint>,
}

impl Program {
    /// No constraints, on variables of any sign.
    pub fn free(variables: usize) -> Program {
        Program { variables, free: true, rows: Vec::new() }
    }

    /// No constraints, on variables that are at least zero.
    pub fn non_negative(variables: usize) -> Program {
        Program { variables, free: false, rows: Vec::new() }
    }

    /// Requires `coefficients · x` to compare so with `bound`. Missing coefficients are zero.
    pub fn constrain(&mut self, coefficients: &[Rational], comparison: Comparison, bound: &Rational) {
        let (mut coefficients, _) = clear_denominators(coefficients.iter().chain([bound]));
        let mut constant = coefficients.pop().unwrap_or_default();
        if matches!(comparison, Comparison::Lt | Comparison::Le) {
            coefficients.iter_mut().for_each(|a| *a = -std::mem::take(a));
        } else {
            constant = -constant;
        }
        self.rows.push(Constraint { coefficients, constant, comparison });
    }

    /// A point that meets every constraint, strict ones included.
    pub fn feasible_point(&self, budget: &Budget) -> Result<Option<Vec<Rational>>, Stop> {
        let Some(dictionary) = self.feasible_dictionary(&mut Meter::new(budget))? else { return Ok(None) };
        let tableau = dictionary.tableau();
        // Any real ε that leaves every row non-negative will do.
        let shrinking = dictionary.bounded_rows().filter(|&row| tableau.sign(row, EPSILON) == Less);
        let limits =
            shrinking.map(|row| Rational::new(tableau.numerator(row, CONSTANT), -tableau.numerator(row, EPSILON)));
        Ok(Some(self.point(&dictionary, &limits.fold(Rational::one(), Rational::min))))
    }

    /// The variables are the program's, then one slack for each row.
    fn feasible_dictionary(&self, meter: &mut Meter) -> Result<Option<Dictionary>, Stop> {
        let count = self.variables;
        meter.spend(((count + 2) * self.rows.len()) as u64 + 50)?;
        meter.flush()?;
        let mut dictionary = Dictionary::new(
            (count..count + self.rows.len()).collect(),
            &Vec::from_iter(0..count),
            |row| self.rows[row].constant.clone(),
            |row, variable| self.rows[row].coefficients.get(variable).cloned().unwrap_or_default(),
        );
        // A free variable that cannot enter the basis appears in no constraint that is left.
        for variable in (0..count).filter(|_| self.free) {
            if let Place::Column(column) = dictionary.place(variable)
                && let Some(row) = dictionary.bounded_rows().find(|&i| dictionary.tableau().sign(i, column) != Equal)
            {
                dictionary.pivot(row, column, meter)?;
                dictionary.release(row);
            }
        }
        for (slack, row) in (count..).zip(&self.rows) {
            let possible = match row.comparison {
                Comparison::Eq => dictionary.eliminate(slack, meter)?,
                Comparison::Lt | Comparison::Gt => dictionary.require_positive(slack),
                Comparison::Le | Comparison::Ge => true,
            };
            if !possible {
                return Ok(None);
            }
        }
        Ok(dictionary.restore(meter)?.then_some(dictionary))
    }

    fn point(&self, dictionary: &Dictionary, epsilon: &Rational) -> Vec<Rational> {
        let tableau = dictionary.tableau();
        let mut point = vec![Rational::zero(); self.variables];
        for (row, &variable) in dictionary.basic().iter().enumerate().filter(|&(_, &v)| v < self.variables) {
            let top =
                tableau.numerator(row, CONSTANT) * epsilon.denom() + tableau.numerator(row, EPSILON) * epsilon.numer();
            point[variable] = Rational::new(top, tableau.denominator() * epsilon.denom());
        }
        point
    }
}

#[cfg(test)]
mod tests {
    use num_traits::Signed;

    use super::Comparison::{Eq, Ge, Gt, Le, Lt};
    use super::*;
    use crate::num::{integer, ratio};

    type Constraint = (Vec<Rational>, Comparison, Rational);

    fn dot(a: &[Rational], b: &[Rational]) -> Rational {
        a.iter().zip(b).map(|(a, b)| a * b).sum()
    }

    fn holds((coefficients, comparison, bound): &Constraint, point: &[Rational]) -> bool {
        let order = dot(coefficients, point).cmp(bound);
        match comparison {
            Lt => order.is_lt(),
            Le => order.is_le(),
            Eq => order.is_eq(),
            Ge => order.is_ge(),
            Gt => order.is_gt(),
        }
    }

    /// Fourier-Motzkin elimination, on rows `(a, strict)` that say `a · (x, 1) >= 0`.
    fn is_feasible(constraints: &[Constraint], variables: usize) -> bool {
        let mut rows: Vec<(Vec<Rational>, bool)> = Vec::new();
        for (coefficients, comparison, bound) in constraints {
            let row: Vec<_> = coefficients.iter().cloned().chain([-bound]).collect();
            if matches!(comparison, Lt | Le | Eq) {
                rows.push((row.iter().map(|a| -a).collect(), *comparison == Lt));
            }
            if matches!(comparison, Gt | Ge | Eq) {
                rows.push((row, *comparison == Gt));
            }
        }
        for k in 0..variables {
            let mut next: Vec<_> = rows.iter().filter(|row| row.0[k].is_zero()).cloned().collect();
            for (up, a) in rows.iter().filter(|row| row.0[k].is_positive()) {
                for (down, b) in rows.iter().filter(|row| row.0[k].is_negative()) {
                    next.push((up.iter().zip(down).map(|(u, d)| d * &up[k] - u * &down[k]).collect(), *a || *b));
                }
            }
            rows = next;
        }
        rows.iter().all(|(row, strict)| row[variables].is_positive() || !strict && row[variables].is_zero())
    }

    #[test]
    fn random_programs_agree_with_fourier_motzkin() {
        let mut random = fastrand::Rng::with_seed(2);
        let budget = Budget::default();
        for _ in 0..1500 {
            let variables = random.usize(0..=3);
            let draw = |random: &mut fastrand::Rng| ratio(random.i8(-2..=2), random.i8(1..=2));
            let vector = |random: &mut fastrand::Rng| (0..variables).map(|_| draw(random)).collect::<Vec<_>>();
            let is_free = random.bool();
            let mut program = if is_free { Program::free(variables) } else { Program::non_negative(variables) };
            let mut constraints: Vec<Constraint> = Vec::new();
            for _ in 0..random.usize(0..=4) {
                let row = (vector(&mut random), [Lt, Le, Le, Eq, Ge, Ge, Gt][random.usize(..7)], draw(&mut random));
                program.constrain(&row.0, row.1, &row.2);
                constraints.push(row);
            }
            for k in (0..variables).filter(|_| !is_free) {
                constraints.push(((0..variables).map(|j| integer(u8::from(j == k))).collect(), Ge, integer(0)));
            }
            let point = program.feasible_point(&budget).unwrap();
            assert_eq!(point.is_some(), is_feasible(&constraints, variables), "{constraints:?}");
            assert!(point.iter().all(|point| constraints.iter().all(|row| holds(row, point))), "{constraints:?}");
        }
    }
}

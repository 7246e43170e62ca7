//! Bézout's theorem for a product of projective spaces, in its geometric and its arithmetic form.

use num_traits::Signed;

use crate::algebra::leads::Terms;
use crate::num::{Int, bit_length};

/// The variables, in consecutive groups. No term has two variables of one group.
pub struct Groups<'a>(pub &'a [usize]);

impl Groups<'_> {
    /// The groups whose variables occur.
    pub fn of(&self, terms: &Terms) -> Vec<usize> {
        let occurs = |&group: &usize| {
            let first: usize = self.0[..group].iter().sum();
            terms.iter().any(|(power, _)| (first..first + self.0[group]).any(|var| power.exponent(var) > 0))
        };
        (0..self.0.len()).filter(occurs).collect()
    }

    /// The most isolated solutions that equations in these groups can have: the number of ways to give each equation
    /// one of its groups, so that each group has as many equations as variables.
    pub fn bezout_number(&self, equations: &[Vec<usize>]) -> usize {
        let strides: Vec<usize> = (0..=self.0.len()).map(|k| self.0[..k].iter().map(|n| n + 1).product()).collect();
        let mut ways = vec![0_usize; strides[self.0.len()]];
        ways[0] = 1;
        for state in 0..ways.len() - 1 {
            let given = |group: usize| state / strides[group] % (self.0[group] + 1);
            let next: usize = (0..self.0.len()).map(given).sum();
            for &group in equations[next].iter().filter(|&&group| given(group) < self.0[group]) {
                ways[state + strides[group]] = ways[state + strides[group]].saturating_add(ways[state]);
            }
        }
        ways[ways.len() - 1]
    }

    /// For each group, a bound in bits on the sum of the heights of its coordinates over all isolated solutions.
    ///
    /// The sum is the logarithm of `c` times the product of each solution's largest coordinate, or 1 if that is more.
    /// Here `c` is an integer that clears the denominators of the polynomial of any linear form with integer
    /// coefficients. The bound is Martínez and Sombra's (2019).
    pub fn heights(&self, equations: &[Terms]) -> Vec<usize> {
        let shapes: Vec<_> = equations.iter().map(|terms| self.of(terms)).collect();
        let share = |group: usize, replaced: usize| {
            let mut shapes = shapes.clone();
            shapes[replaced] = vec![group];
            bit_length(&length(&equations[replaced]).pow(self.bezout_number(&shapes)))
        };
        (0..self.0.len()).map(|group| (0..equations.len()).map(|replaced| share(group, replaced)).sum()).collect()
    }
}

/// The sum of the coefficients' magnitudes.
pub fn length(terms: &Terms) -> Int {
    terms.iter().map(|(_, c)| c.abs()).sum()
}

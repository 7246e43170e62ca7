//! Symmetric equilibria of symmetric games with two actions and any number of players.

use num_traits::{Signed, Zero};

use crate::algebra::{Poly, Real};
use crate::limits::{Budget, Stop};
use crate::num::{Rational, integer, ratio};

/// Everyone plays the first action with this probability.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SymmetricMixture {
    pub probability: Real,
    pub payoff: Real,
}

/// The polynomials are in variable 0, the probability with which each of the others plays the first action.
#[derive(Debug, Clone)]
pub struct SymmetricEquilibria {
    /// What each of the two actions is expected to pay. If they are equal, every probability is an equilibrium.
    pub expected: [Poly; 2],
    /// In rising order, with 0 and 1 where they are equilibria.
    pub mixtures: Vec<SymmetricMixture>,
}

/// `first[k]` and `second[k]` are what the two actions pay when `k` of the others play the first.
pub fn symmetric_equilibria(
    first: &[Rational],
    second: &[Rational],
    budget: &Budget,
) -> Result<SymmetricEquilibria, Stop> {
    let expected = [binomial_mean(first, budget)?, binomial_mean(second, budget)?];
    let gain = &expected[0] - &expected[1];
    let (zero, one) = (Real::from(0), Real::from(1));
    let coefficients: Vec<_> = gain.coefficients_in(0).iter().map(Poly::constant_term).collect();
    let mut mixtures = Vec::new();
    if !gain.constant_term().is_positive() {
        mixtures.push(SymmetricMixture { probability: zero.clone(), payoff: expected[1].constant_term().into() });
    }
    for probability in Real::roots(&coefficients, budget)?.into_iter().filter(|p| zero < *p && *p < one) {
        let payoff = expected[0].at(std::slice::from_ref(&probability), budget)?;
        payoff.prepare_display(budget)?;
        mixtures.push(SymmetricMixture { probability, payoff });
    }
    if !gain.eval(&[integer(1)]).is_negative() {
        mixtures.push(SymmetricMixture { probability: one, payoff: expected[0].eval(&[integer(1)]).into() });
    }
    Ok(SymmetricEquilibria { expected, mixtures })
}

/// The mean of `values[k]` when `k` is binomial. The coefficient of `p^j` is `C(n, j)` times the `j`-th difference.
fn binomial_mean(values: &[Rational], budget: &Budget) -> Result<Poly, Stop> {
    let mut differences = values.to_vec();
    let mut binomial = integer(1);
    let mut terms = Vec::new();
    for power in 0..values.len() {
        budget.spend(50 * differences.len() as u64)?;
        terms.push((vec![power as u32], &differences[0] * &binomial));
        differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        binomial *= ratio(differences.len(), power + 1);
        if differences.iter().all(Zero::is_zero) {
            break;
        }
    }
    Ok(Poly::from_terms(terms))
}

//! Ruling out a support by exact linear programming.
//!
//! An equilibrium gives a distribution over the support's profiles under which, whichever action a player is told to
//! play, she is indifferent within her support and gains nothing outside it. These conditions are linear.

use num_traits::{Signed, Zero};

use super::support::Restriction;
use crate::limits::{Budget, Stop};
use crate::num::Rational;
use crate::polytope::{Comparison, Program};

/// False only if no equilibrium has exactly this support. Unlike floats, it tells a tie from a near miss.
pub fn is_feasible(game: &Restriction, budget: &Budget) -> Result<bool, Stop> {
    if game.unknowns() < 2 {
        return Ok(true);
    }
    let sizes = game.sizes();
    let profiles: usize = sizes.iter().product();
    let mut program = Program::non_negative(profiles);
    for gain in game.gains.iter().filter(|gain| gain.tight || gain.values.iter().any(Signed::is_positive)) {
        let size = sizes[gain.player];
        let stride = sizes[gain.player + 1..].iter().product::<usize>();
        // Positive weights can be scaled to be at least 1, so the variables are their excess over 1.
        let bound = -gain.values.iter().sum::<Rational>();
        for own in 0..size {
            budget.spend(10 * profiles as u64)?;
            let mut row = vec![Rational::zero(); profiles];
            for (place, value) in gain.values.iter().enumerate() {
                row[(place / stride * size + own) * stride + place % stride] = value.clone();
            }
            program.constrain(&row, if gain.tight { Comparison::Eq } else { Comparison::Le }, &bound);
        }
    }
    Ok(program.feasible_point(budget)?.is_some())
}

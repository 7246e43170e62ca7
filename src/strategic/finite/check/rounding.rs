//! Finds the exact equilibrium behind rounded probabilities.

use super::reading::Claimed;
use super::{FiniteJudge, Step, require_whole};
use crate::algebra::Real;
use crate::diagnostic::Error;
use crate::limits::Budget;
use crate::num::{self, Rational};
use crate::polytope::{Comparison, Program};
use crate::strategic::finite::engine::Reader;
use crate::strategic::finite::engine::regret::{self, Mix};

impl FiniteJudge<'_> {
    /// An equilibrium that rounds to `claimed`, if there is one. `profile` is `claimed` taken at its word.
    pub(super) fn unround(&self, claimed: &[Claimed], profile: &[Mix], budget: &Budget) -> Step<Option<Vec<Mix>>> {
        if !claimed.iter().any(Claimed::may_be_rounded) || self.is_far_off(claimed, budget)? {
            return Ok(None);
        }
        if let Some(guess) = claimed.iter().map(simplest_mix).collect::<Option<Vec<_>>>()
            && regret::verify(self.game, &guess, budget)?.is_some()
        {
            return Ok(Some(guess));
        }
        // A probability shown as 0.00 may hide an action in play, which only the whole solution can reveal.
        let hides = |strategy: &Claimed| strategy.0.iter().any(|(_, p)| p.value.is_zero() && p.places.is_some());
        let may_hide = claimed.iter().any(hides);
        if claimed.len() == 2 {
            let [x, y] = [0, 1].map(|player| self.nearby_mix(claimed, profile, player, budget));
            if let (Some(x), Some(y)) = (x?, y?) {
                return Ok(Some(vec![x, y]));
            }
            if !may_hide {
                return Ok(None);
            }
        }
        self.look_up(claimed, profile)
    }

    /// A strategy that rounds to the player's, and to which all that the opponent plays is a best response.
    fn nearby_mix(&self, claimed: &[Claimed], profile: &[Mix], player: usize, budget: &Budget) -> Step<Option<Mix>> {
        let used: Vec<_> = claimed[player].0.iter().filter(|(_, written)| !written.value.is_zero()).collect();
        let irrational = || Error::unsupported("rounding cannot be judged among irrational numbers");
        let mut program = Program::non_negative(used.len());
        program.constrain(&vec![num::integer(1); used.len()], Comparison::Eq, &num::integer(1));
        let mut reader = Reader::new(self.game, 1 - player, budget);
        let mut payoffs = Vec::new();
        let mut columns = Vec::new();
        for (k, (action, written)) in used.iter().enumerate() {
            let unit: Vec<Rational> = (0..used.len()).map(|j| num::integer(u8::from(j == k))).collect();
            let centre = written.value.as_rational().ok_or_else(irrational)?;
            program.constrain(&unit, Comparison::Ge, &(centre - written.tolerance()));
            program.constrain(&unit, Comparison::Le, &(centre + written.tolerance()));
            let against = if player == 0 { [*action, 0] } else { [0, *action] };
            reader.against(&against, &mut payoffs)?;
            columns.push(payoffs.iter().map(|u| u.to_rational()).collect::<Option<Vec<_>>>().ok_or_else(irrational)?);
        }
        let opponent = &profile[1 - player];
        for reply in 0..payoffs.len() {
            let gains: Vec<Rational> = columns.iter().map(|column| &column[reply] - &column[opponent[0].0]).collect();
            let is_played = opponent.iter().any(|(action, _)| *action == reply);
            program.constrain(&gains, if is_played { Comparison::Eq } else { Comparison::Le }, &num::integer(0));
        }
        let mix = |point: Vec<Rational>| used.iter().zip(point).map(|((action, _), p)| (*action, p.into())).collect();
        Ok(program.feasible_point(budget)?.map(mix))
    }

    /// Whether some action in play loses more than rounding could explain.
    fn is_far_off(&self, claimed: &[Claimed], budget: &Budget) -> Step<bool> {
        let as_written = |strategy: &Claimed| strategy.0.iter().map(|(action, p)| (*action, p.value.clone())).collect();
        let written = super::profile::in_one_field(claimed.iter().map(as_written).collect(), budget)?;
        for (player, own) in written.iter().enumerate() {
            // The probabilities of the others' profiles move by at most this in all.
            let others =
                || claimed.iter().enumerate().filter(|&(other, _)| other != player).map(|(_, strategy)| strategy);
            let product = |size: &dyn Fn(&Claimed) -> Real| others().fold(Real::from(1), |all, s| &all * &size(s));
            let drift = &product(&|s| &s.total() + &s.slack().into()) - &product(&Claimed::total);
            let allowance = &drift * &regret::widest_gap(self.game, &written, player, budget)?;
            let values = regret::action_values(self.game, &written, player, budget)?;
            let least = own.iter().filter(|(_, p)| !p.is_zero()).map(|(action, _)| &values[*action]).min();
            if least.zip(values.iter().max()).is_some_and(|(least, best)| best - least > allowance) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches the solution of the whole game.
    fn look_up(&self, claimed: &[Claimed], profile: &[Mix]) -> Step<Option<Vec<Mix>>> {
        let solution = self.all()?;
        let Some(mixed) = &solution.mixed else { return Ok(require_whole(solution.gap()).map(|()| None)?) };
        let mut points = mixed.points.iter().map(|point| mixed.profile(point));
        if let Some(exact) =
            points.find(|exact| claimed.iter().zip(exact.clone()).all(|(c, mix)| c.is_rounding_of(mix)))
        {
            return Ok(Some(exact.cloned().collect()));
        }
        require_whole(solution.gap())?;
        let covers = |(wide, mix): (&Mix, &Mix)| mix.iter().all(|(a, _)| wide.iter().any(|(action, _)| action == a));
        if mixed.continua.iter().any(|continuum| continuum.example.iter().zip(profile).all(covers)) {
            return Err(
                Error::unsupported("these decimals lie near a continuum of equilibria; give exact numbers").into()
            );
        }
        Ok(None)
    }
}

/// The simplest fractions that round to a strategy, if they add up to 1.
fn simplest_mix(strategy: &Claimed) -> Option<Mix> {
    let mut mix = Vec::new();
    for (action, written) in strategy.0.iter().filter(|(_, written)| !written.value.is_zero()) {
        let (centre, tolerance) = (written.value.as_rational()?, written.tolerance());
        let is_short = written.places.is_some_and(|places| places <= 40);
        mix.push((*action, if is_short { simplest(centre - &tolerance, centre + &tolerance) } else { centre.clone() }));
    }
    let adds_up = mix.iter().map(|(_, p)| p).sum::<Rational>() == num::integer(1);
    adds_up.then(|| mix.into_iter().map(|(action, p)| (action, p.into())).collect())
}

/// The fraction with the least denominator from `low` to `high`, which are positive.
fn simplest(low: Rational, high: Rational) -> Rational {
    if low.ceil() <= high {
        return low.ceil();
    }
    let whole = low.floor();
    simplest((high - &whole).recip(), (low - &whole).recip()).recip() + whole
}

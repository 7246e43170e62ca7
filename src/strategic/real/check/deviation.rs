//! A better action where the payoff is curved, or the numbers are not algebraic.

use std::cmp::Ordering;

use super::reading::Reader;
use crate::algebra::{RatFn, Real};
use crate::diagnostic::{ErrorKind, Result};
use crate::num::{self, Int};
use crate::region::{Path, Region};
use crate::strategic::real::engine::Best;

/// The finest and the coarsest step that is tried, as a power of ten.
const SCALES: usize = 12;

/// A proved gain, in formulas without named unknowns.
pub struct Deviation {
    pub current: RatFn,
    pub action: RatFn,
    pub payoff: RatFn,
}

impl Reader<'_> {
    /// A best response if one is known, and otherwise any simple action that gains.
    pub fn deviation(&self, point: &[Real], player: usize) -> Result<Option<Deviation>> {
        let space = self.space();
        let (pins, mut profile) = self.pinned(point)?;
        let Some(current) = self.payoff_at(player, &profile, &pins, point)? else { return Ok(None) };
        let best = match self.setting.deviations(player, &profile, &pins) {
            Err(error) if error.kind() == ErrorKind::Unsupported => None,
            cases => cases?.pop().map(|case| case.value.1),
        };
        let mut trials: Vec<RatFn> = best.iter().flat_map(Best::set).map(|interval| interval.middle()).collect();
        if let Some(Best::Approached { point: edge, .. }) = &best {
            trials.extend(around(edge));
        }
        trials.extend(around(&profile[player]));
        for trial in trials {
            let Some(action) = space.exactly_at(&trial, point)? else { continue };
            profile[player] = action.clone();
            if let Some(payoff) = self.payoff_at(player, &profile, &pins, point)?
                && space.sure_sign(&(&payoff - &current))? == Some(Ordering::Greater)
            {
                return Ok(Some(Deviation { current, action, payoff }));
            }
        }
        Ok(None)
    }

    /// `None` if the profile is no part of the game.
    fn payoff_at(&self, player: usize, profile: &[RatFn], pins: &Region, point: &[Real]) -> Result<Option<RatFn>> {
        let own = &self.setting.game.players[player];
        let evaluate = |path: &mut Path| -> Result<Option<RatFn>> {
            if !own.interval.holds(path, &profile[player])? || self.setting.is_left_out(path, profile)? {
                return Ok(None);
            }
            path.number(&own.payoff, profile)
        };
        let cases = self.space().explore(pins, evaluate)?;
        let [only] = &cases[..] else { return Ok(None) };
        Ok(only.value.as_ref().map_or(Ok(None), |value| self.space().exactly_at(value, point))?)
    }
}

/// Steps of 1, then ever smaller and ever larger ones, in both directions.
fn around(centre: &RatFn) -> impl Iterator<Item = RatFn> {
    let powers = (1..=SCALES).map(|scale| num::integer(Int::from(10).pow(scale)));
    let steps = [num::integer(1)].into_iter().chain(powers.flat_map(|power| [power.recip(), power]));
    steps.map(RatFn::from).flat_map(move |step| [centre + &step, centre - &step])
}

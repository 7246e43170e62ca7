//! From a game's options to its canonical form.

use super::{Form, Forms, Nus, Options};
use crate::combinatorial::game::Side;
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::num::{self, Int, Rational};
use crate::sort::Sort;

const FEW_OPTIONS: usize = 16;

/// One step on the way to a canonical form.
#[derive(Debug, Clone)]
pub enum Step {
    /// `option` goes, since `by` is better for that player.
    Dominated { side: Side, option: Form, by: Form },
    /// The opponent answers `option` with `reply`, so the player's options from there take its place.
    Reversible { side: Side, option: Form, reply: Form, replacements: Vec<Form> },
    /// The game is the simplest number that fits between these options.
    Simplest(Options),
}

/// One end of the numbers that fit between a game's options.
struct Bound {
    at: Rational,
    is_included: bool,
}

impl Forms {
    pub fn simplify(&mut self, options: Options, budget: &Budget) -> Result<Form> {
        self.simplify_showing(options, &mut |_| {}, budget)
    }

    pub fn simplify_showing(
        &mut self,
        mut options: Options,
        show: &mut dyn FnMut(Step),
        budget: &Budget,
    ) -> Result<Form> {
        for side in Side::BOTH {
            self.remove_dominated(&mut options[side as usize], side, show, budget)?;
        }
        if let Some(number) = self.fitting_number(&options, budget)? {
            show(Step::Simplest(options));
            return Ok(number);
        }
        self.try_out(&options);
        for side in Side::BOTH {
            if self.bypass_reversible(&mut options[side as usize], side, show, budget)? {
                self.remove_dominated(&mut options[side as usize], side, show, budget)?;
            }
        }
        match self.as_nus(&options) {
            Some(nus) => Ok(self.of_nus(nus)),
            None => self.intern(options, budget),
        }
    }

    fn remove_dominated(
        &mut self,
        options: &mut Vec<Form>,
        side: Side,
        show: &mut dyn FnMut(Step),
        budget: &Budget,
    ) -> Result<()> {
        options.sort_unstable();
        options.dedup();
        // Many options may be confused with each other and all dominated by one, so try the likeliest first.
        if options.len() > FEW_OPTIONS {
            let best = self.best_stop(options, side);
            options.order_by_key(|&option| Some(self.stop_form(option, side.other())) != best);
        }
        let mut kept: Vec<Form> = Vec::new();
        'options: for &option in &*options {
            budget.spend(3 + 3 * kept.len() as u64)?;
            let mut index = 0;
            while let Some(&other) = kept.get(index) {
                if self.is_as_good(other, option, side, budget)? {
                    show(Step::Dominated { side, option, by: other });
                    continue 'options;
                }
                if self.is_as_good(option, other, side, budget)? {
                    show(Step::Dominated { side, option: kept.remove(index), by: option });
                } else {
                    index += 1;
                }
            }
            kept.push(option);
        }
        *options = kept;
        Ok(())
    }

    /// Says whether any option was reversible. The game itself must be on trial.
    fn bypass_reversible(
        &mut self,
        options: &mut Vec<Form>,
        side: Side,
        show: &mut dyn FnMut(Step),
        budget: &Budget,
    ) -> Result<bool> {
        let mut waiting = std::mem::take(options);
        let mut bypassed = Vec::new();
        while let Some(option) = waiting.pop() {
            if options.contains(&option) || bypassed.contains(&option) {
                continue;
            }
            let Some(reply) = self.reversing_reply(option, side.other(), budget)? else {
                options.push(option);
                continue;
            };
            let replacements = self.options(reply, side)?.to_vec();
            waiting.extend(&replacements);
            bypassed.push(option);
            show(Step::Reversible { side, option, reply, replacements });
        }
        Ok(!bypassed.is_empty())
    }

    /// A reply to `option` that leaves the opponent no worse off than in the game on trial.
    fn reversing_reply(&mut self, option: Form, opponent: Side, budget: &Budget) -> Result<Option<Form>> {
        let replies = match self.is_number(option) {
            true => self.options(option, opponent)?,
            false => self.threats(option, opponent, Form::TRIAL)?,
        };
        budget.spend(3 + 2 * replies.len() as u64)?;
        for &reply in &*replies {
            if self.is_as_good(reply, Form::TRIAL, opponent, budget)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// The simplest number that no Left option reaches from above and no Right option from below, if there is one.
    fn fitting_number(&mut self, options: &Options, budget: &Budget) -> Result<Option<Form>> {
        let stops = Side::BOTH.map(|side| self.best_stop(&options[side as usize], side));
        if let [Some(low), Some(high)] = stops
            && self.compare_numbers(low, high).is_gt()
        {
            return Ok(None);
        }
        let mut bounds = [None, None];
        for side in Side::BOTH {
            let Some(stop) = stops[side as usize] else { continue };
            let mut is_included = true;
            for &option in &options[side as usize] {
                is_included = is_included && !self.is_as_good(option, stop, side, budget)?;
            }
            bounds[side as usize] = Some(Bound { at: self.stop(stop, side).clone(), is_included });
        }
        if stops[0].is_some() && stops[0] == stops[1] {
            return Ok(stops[0].filter(|_| bounds.iter().flatten().all(|bound| bound.is_included)));
        }
        let [low, high] = bounds;
        Ok(Some(self.number(simplest_between(low, high, budget)?)))
    }

    /// The name of a game in canonical form that is not a number, if it has one.
    fn as_nus(&self, options: &Options) -> Option<Nus> {
        let first = self.nus(options[0][0])?;
        let number = self.stop_form(options[0][0], Side::Left);
        let is_near = |form: &Form| self.nus(*form).is_some() && self.stop_form(*form, Side::Left) == number;
        if !options.iter().flatten().all(is_near) {
            return None;
        }
        // Whether the options are the first `count` nimbers, each added to the number.
        let are_nimbers = |options: &[Form], count: usize| {
            let is_small = |nus: &Nus| nus.ups == 0 && nus.nimber < Int::from(count);
            options.len() == count && options.iter().all(|&form| self.nus(form).is_some_and(is_small))
        };
        let count = options[0].len();
        if are_nimbers(&options[0], count) && are_nimbers(&options[1], count) {
            return Some(first.with(0, count));
        }
        Side::BOTH.into_iter().find_map(|side| {
            let own = &options[side as usize];
            let &[other] = &options[side.other() as usize][..] else { return None };
            let reply = self.nus(other)?;
            if other == number {
                return are_nimbers(own, 2).then(|| first.with(side.sign(), 1));
            }
            let adds_an_up = own[..] == [number] && reply.ups * side.sign() >= 0;
            adds_an_up.then(|| first.with(reply.ups + side.sign(), &reply.nimber ^ Int::ONE))
        })
    }
}

/// The whole number nearest 0 between the bounds, or else the fraction with the least power of two below.
fn simplest_between(low: Option<Bound>, high: Option<Bound>, budget: &Budget) -> Result<Rational> {
    let is_below = |x: &Rational, high: &Option<Bound>| {
        high.as_ref().is_none_or(|high| if high.is_included { *x <= high.at } else { *x < high.at })
    };
    let zero = num::integer(0);
    if !is_below(&zero, &high) {
        let mirrored = |bound: Option<Bound>| bound.map(|bound| Bound { at: -bound.at, ..bound });
        return Ok(-simplest_between(mirrored(high), mirrored(low), budget)?);
    }
    let Some(low) = low.filter(|low| low.at >= zero) else { return Ok(zero) };
    let mut scale = Int::ONE;
    loop {
        budget.spend(50 + num::bit_length(low.at.denom()) as u64)?;
        let scaled = low.at.numer() * &scale;
        let least = (scaled - u8::from(low.is_included) + low.at.denom()) / low.at.denom();
        let candidate = Rational::new(least, scale.clone());
        if is_below(&candidate, &high) {
            return Ok(candidate);
        }
        scale <<= 1;
    }
}

//! Sums, negatives and ordinal sums of values.

use super::{Form, Forms, Nus, Options};
use crate::combinatorial::game::Side;
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::num::{self, Int, Rational};

/// Past this nimber, it pays to ask whether anyone would move in it.
pub(super) const LARGE_NIMBER: usize = 500;

/// An operation that is defined through a game's options.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    /// Stands the game on a support that its owner, or with none either player, may take away with all that it holds.
    Support(Option<Side>),
}

impl Forms {
    pub fn sum(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Form> {
        let mut waiting = Vec::new();
        loop {
            let (a, b) = waiting.last().copied().unwrap_or((g, h));
            if let Some(sum) = self.known_sum(a, b)? {
                if waiting.pop().is_none() {
                    return Ok(sum);
                }
                continue;
            }
            let before = waiting.len();
            let mut options = Options::default();
            for (moved, other) in [(a, b), (b, a)] {
                // Beside a game that is not a number, nobody needs to move in a number.
                let sides: &[Side] = if self.is_number(moved) { &[] } else { &Side::BOTH };
                for &side in sides {
                    if self.is_large_nimber(moved) && self.outweighs_nimbers(other, side, budget)? {
                        continue;
                    }
                    for &option in &*self.options(moved, side)? {
                        budget.spend(4)?;
                        match self.known_sum(option, other)? {
                            Some(sum) => options[side as usize].push(sum),
                            None => waiting.push((option, other)),
                        }
                    }
                }
            }
            self.check_room(waiting.len() / 8, budget)?;
            if waiting.len() == before {
                // A canonical form stays canonical when a number is added to all its options.
                let is_shift = self.is_number(a) || self.is_number(b);
                let sum = if is_shift { self.intern(options, budget)? } else { self.simplify(options, budget)? };
                self.sums.insert((a.min(b), a.max(b)), sum);
            }
        }
    }

    fn is_large_nimber(&self, g: Form) -> bool {
        self.nus(g).is_some_and(|nus| nus.ups == 0 && nus.nimber > Int::from(2 * LARGE_NIMBER))
    }

    /// Whether this player has a move in G that gains at least as much as any move in a nimber, which it then dominates.
    pub(super) fn outweighs_nimbers(&mut self, g: Form, side: Side, budget: &Budget) -> Result<bool> {
        // A shallow game holds no large nimber, so the sums below do not come back here.
        if self.nus(g).is_some() || self.remote_star(g).is_none_or(|remote| remote > LARGE_NIMBER) {
            return Ok(false);
        }
        let negative = self.negative(g, budget)?;
        'options: for &option in &*self.options(g, side)? {
            let gain = self.sum(option, negative, budget)?;
            let Some(remote) = self.remote_star(gain) else { continue };
            for nimber in 1..=remote {
                let nimber = self.nimber(nimber.into());
                if !self.is_as_good(gain, nimber, side, budget)? {
                    continue 'options;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    pub fn total(&mut self, forms: &[Form], budget: &Budget) -> Result<Form> {
        forms.iter().try_fold(Form::ZERO, |total, &form| self.sum(total, form, budget))
    }

    fn known_sum(&mut self, g: Form, h: Form) -> Result<Option<Form>> {
        let key = (g.min(h), g.max(h));
        if key.0 == Form::ZERO {
            return Ok(Some(key.1));
        }
        if let Some(&sum) = self.sums.get(&key) {
            return Ok(Some(sum));
        }
        let (Some(a), Some(b)) = (self.nus(g), self.nus(h)) else { return Ok(None) };
        let ups = a.ups.checked_add(b.ups).filter(|ups| ups.unsigned_abs() < 1 << 62);
        let ups = ups.ok_or_else(|| Error::limit("a value may have at most 2^62 ups"))?;
        let sum = self.of_nus(Nus { number: &a.number + &b.number, ups, nimber: &a.nimber ^ &b.nimber });
        self.sums.insert(key, sum);
        Ok(Some(sum))
    }

    pub fn negative(&mut self, g: Form, budget: &Budget) -> Result<Form> {
        self.image(Unary::Negate, g, budget)
    }

    /// The ordinal sum of 1, -1 or star, by the support's `owner`, and G.
    pub fn supported(&mut self, owner: Option<Side>, g: Form, budget: &Budget) -> Result<Form> {
        self.image(Unary::Support(owner), g, budget)
    }

    fn image(&mut self, operation: Unary, g: Form, budget: &Budget) -> Result<Form> {
        let mut waiting = Vec::new();
        loop {
            let form = waiting.last().copied().unwrap_or(g);
            if let Some(image) = self.known_image(operation, form, budget)? {
                if waiting.pop().is_none() {
                    return Ok(image);
                }
                continue;
            }
            let before = waiting.len();
            let mut options = Options::default();
            for side in Side::BOTH {
                for &option in &*self.options(form, side)? {
                    match self.known_image(operation, option, budget)? {
                        Some(image) => options[side as usize].push(image),
                        None => waiting.push(option),
                    }
                }
            }
            if waiting.len() > before {
                continue;
            }
            let image = match operation {
                Unary::Negate => {
                    options.reverse();
                    self.intern(options, budget)?
                }
                Unary::Support(owner) => {
                    for side in Side::BOTH.into_iter().filter(|&side| owner != Some(side.other())) {
                        options[side as usize].push(Form::ZERO);
                    }
                    self.simplify(options, budget)?
                }
            };
            self.images.insert((operation, form), image);
        }
    }

    fn known_image(&mut self, operation: Unary, g: Form, budget: &Budget) -> Result<Option<Form>> {
        budget.spend(4)?;
        if let Some(&image) = self.images.get(&(operation, g)) {
            return Ok(Some(image));
        }
        let Some(nus) = self.nus(g) else { return Ok(None) };
        budget.spend(num::bit_length(nus.number.denom()) as u64)?;
        let image = match operation {
            Unary::Negate => Nus { number: -&nus.number, ups: -nus.ups, nimber: nus.nimber.clone() },
            Unary::Support(None) if nus.as_nimber().is_some() => nus.with(0, &nus.nimber + 1),
            Unary::Support(Some(owner)) if nus.is_number() => {
                let sign = num::integer(owner.sign());
                Nus { number: supported_by_left(&nus.number * &sign)? * sign, ..Nus::default() }
            }
            Unary::Support(_) => return Ok(None),
        };
        let image = self.of_nus(image);
        self.images.insert((operation, g), image);
        Ok(Some(image))
    }
}

/// 1 : x is (x + n) / 2^(n - 1), for the least positive n that makes x + n greater than 1.
fn supported_by_left(x: Rational) -> Result<Rational> {
    let halvings = (num::integer(1) - &x).floor().to_integer().max(Int::ZERO);
    let shift = usize::try_from(&halvings).map_err(|_| Error::limit("a value's denominator is too large to hold"))?;
    Ok((x + halvings + Int::ONE) / (Int::ONE << shift))
}

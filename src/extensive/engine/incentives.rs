//! What each player gets in a layer, and what she would get by playing otherwise.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::amount::{self, add, is_zero, multiply};
use super::layer::{Layer, Part};
use super::profile::certain;
use super::{Profile, Role, Tree};
use crate::algebra::{Condition, Poly, Relation};
use crate::formula::Value;
use crate::limits::{Budget, Stop};
use crate::region::{self, Region};
use crate::strategic::finite::engine::next_profile;

/// Behaviour in a layer.
#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub layer: &'a Layer<'a>,
    /// Everyone's payoffs at each exit.
    pub exits: &'a [&'a [Value]],
    /// The probabilities in each slot.
    pub mixes: &'a [Vec<Value>],
    pub budget: &'a Budget,
}

/// A pure way to go on, and what it pays the mover.
#[derive(Debug, Clone)]
pub struct Plan {
    pub value: Value,
    /// Her actions, as sets and places.
    pub choices: Vec<(usize, usize)>,
}

/// The mover's prospects at one set. Values are sums over its nodes, weighted as was asked.
pub struct Outlook {
    /// For each action, its value if she then keeps to her strategy.
    pub values: Vec<Value>,
    /// For each action, the plans for her later sets. One that plainly pays no more than another is left out.
    pub plans: Vec<Vec<Plan>>,
}

impl Outlook {
    pub fn expected(&self, mix: &[Value]) -> Value {
        mix.iter().zip(&self.values).fold(amount::ZERO, |sum, (odds, value)| add(&sum, &multiply(odds, value)))
    }
}

/// Narrows a region to where `left relation right`.
pub fn require(region: &mut Region, left: &Value, relation: Relation, right: &Value) {
    if !(amount::is_known(left) && amount::is_known(right)) {
        region.add(&region::compare(&amount::ratfn(left), relation, &amount::ratfn(right)));
    } else if !relation.holds(left.cmp(right)) {
        region.add(&Condition::new(Poly::zero(), Relation::Ne));
    }
}

impl Play<'_> {
    /// The probability of getting from the root to a spot, if this player does her part.
    pub fn reach(&self, spot: usize, willing: Option<usize>) -> Value {
        let mut reach = amount::ONE;
        for (above, action) in self.layer.ancestors(spot) {
            match self.layer.part(above) {
                _ if is_zero(&reach) => break,
                Part::Chance(odds) => reach = multiply(&reach, &odds[action]),
                Part::Slot(slot) if willing != Some(self.layer.mover(slot)) => {
                    reach = multiply(&reach, &self.mixes[slot][action]);
                }
                _ => {}
            }
        }
        reach
    }

    /// [`Play::reach`] for each node of a set.
    pub fn reaches(&self, slot: usize, willing: Option<usize>) -> Vec<Value> {
        self.layer.members[slot].iter().map(|&spot| self.reach(spot, willing)).collect()
    }

    /// The probability that the mover's own play lets her get to a set. It needs perfect recall.
    pub fn own_reach(&self, slot: usize) -> Value {
        let own = |(above, action): (usize, usize)| match self.layer.part(above) {
            Part::Slot(earlier) if self.layer.mover(earlier) == self.layer.mover(slot) => {
                Some(&self.mixes[earlier][action])
            }
            _ => None,
        };
        let odds = self.layer.ancestors(self.layer.members[slot][0]).filter_map(own);
        odds.fold(amount::ONE, |reach, odds| multiply(&reach, odds))
    }

    /// The exits that play may take, in order, each with its probability.
    pub fn taken(&self) -> Result<Vec<(usize, Value)>, Stop> {
        let mut taken = Vec::new();
        let mut pending = vec![(0, amount::ONE)];
        while let Some((spot, weight)) = pending.pop() {
            self.budget.spend(amount::cost(&weight))?;
            let odds = match self.layer.part(spot) {
                Part::Exit(exit) => {
                    taken.push((exit, weight));
                    continue;
                }
                Part::Chance(odds) => odds,
                Part::Slot(slot) => &self.mixes[slot],
            };
            let children = self.layer.children(spot).zip(odds).filter(|(_, odds)| !is_zero(odds));
            pending.extend(children.map(|(child, odds)| (child, multiply(&weight, odds))));
        }
        taken.reverse();
        Ok(taken)
    }

    pub fn payoffs(&self) -> Result<Vec<Value>, Stop> {
        let mut totals = vec![amount::ZERO; self.layer.tree.players.len()];
        for (exit, weight) in self.taken()? {
            amount::accumulate(&mut totals, &weight, self.exits[exit]);
        }
        Ok(totals)
    }

    /// Needs perfect recall, under which the mover's later sets form a tree of their own.
    pub fn outlook(&self, slot: usize, weights: &[Value]) -> Result<Outlook, Stop> {
        let layer = self.layer;
        let player = layer.mover(slot);
        let actions = |slot: usize| layer.tree.actions(layer.sets[slot]).len();
        // What each of her actions, here or later, collects before her next move.
        let mut values = vec![amount::ZERO; actions(slot)];
        // Her later slots as they are met, each with the action that leads to it, and where its own start.
        let mut later: Vec<(usize, usize, usize)> = Vec::new();
        let mut starts = FxHashMap::default();
        let mut pending = Vec::new();
        let mut work = 30 + 3 * weights.len() as u64;
        for (&spot, weight) in layer.members[slot].iter().zip(weights).filter(|(_, weight)| !is_zero(weight)) {
            pending.extend(layer.children(spot).zip(0..).map(|(child, action)| (child, weight.clone(), action)));
        }
        while let Some((spot, weight, last)) = pending.pop() {
            work += amount::cost(&weight);
            let odds = match layer.part(spot) {
                Part::Exit(exit) => {
                    values[last] = add(&values[last], &multiply(&weight, &self.exits[exit][player]));
                    work += amount::cost(&values[last]);
                    continue;
                }
                Part::Slot(own) if layer.mover(own) == player => {
                    let start = *starts.entry(own).or_insert(values.len());
                    if start == values.len() {
                        later.push((own, last, start));
                        values.resize(start + actions(own), amount::ZERO);
                    }
                    pending
                        .extend(layer.children(spot).zip(start..).map(|(child, last)| (child, weight.clone(), last)));
                    continue;
                }
                Part::Slot(other) => &self.mixes[other],
                Part::Chance(odds) => odds,
            };
            let children = layer.children(spot).zip(odds).filter(|(_, odds)| !is_zero(odds));
            pending.extend(children.map(|(child, odds)| (child, multiply(&weight, odds), last)));
        }
        self.budget.spend(work)?;
        let mut plans: Vec<_> =
            values.iter().map(|value| vec![Plan { value: value.clone(), choices: Vec::new() }]).collect();
        for &(own, last, start) in later.iter().rev() {
            let mut options = Vec::new();
            for (action, odds) in self.mixes[own].iter().enumerate() {
                values[last] = add(&values[last], &multiply(odds, &values[start + action]));
                for mut plan in std::mem::take(&mut plans[start + action]) {
                    plan.choices.push((layer.sets[own], action));
                    self.keep_if_best(plan, &mut options)?;
                }
            }
            for (first, second) in std::mem::take(&mut plans[last]).iter().cartesian_product(&options) {
                let choices = [&first.choices[..], &second.choices].concat();
                self.keep_if_best(Plan { value: add(&first.value, &second.value), choices }, &mut plans[last])?;
            }
        }
        values.truncate(actions(slot));
        plans.truncate(actions(slot));
        Ok(Outlook { values, plans })
    }

    fn keep_if_best(&self, plan: Plan, kept: &mut Vec<Plan>) -> Result<(), Stop> {
        self.budget.spend(amount::cost(&plan.value) * (1 + kept.len() as u64) + plan.choices.len() as u64)?;
        for other in kept.iter_mut() {
            let lead = amount::subtract(&plan.value, &other.value);
            if amount::is_known(&lead) {
                if lead > amount::ZERO {
                    *other = plan;
                }
                return Ok(());
            }
        }
        kept.push(plan);
        Ok(())
    }

    /// A player's best pure strategies in the layer, by trying them all. It needs no recall.
    pub fn pure_plans(&self, player: usize) -> Result<Vec<Plan>, Stop> {
        let layer = self.layer;
        let slots: Vec<_> = (0..layer.sets.len()).filter(|&slot| layer.mover(slot) == player).collect();
        let shape: Vec<_> = slots.iter().map(|&slot| self.mixes[slot].len()).collect();
        let mut actions = vec![0; slots.len()];
        let mut mixes = self.mixes.to_vec();
        let mut plans = Vec::new();
        loop {
            for (&slot, &action) in slots.iter().zip(&actions) {
                mixes[slot] = certain(action, mixes[slot].len());
            }
            let value = Play { mixes: &mixes, ..*self }.payoffs()?.swap_remove(player);
            let choices = slots.iter().map(|&slot| layer.sets[slot]).zip(actions.iter().copied()).collect();
            self.keep_if_best(Plan { value, choices }, &mut plans)?;
            if !next_profile(&shape, &mut actions) {
                return Ok(plans);
            }
        }
    }
}

/// Visits the play of a profile in each layer, from the leaves up, until `visit` finds something.
pub fn find_in_layers<T, E: From<Stop>>(
    tree: &Tree,
    profile: &Profile,
    budget: &Budget,
    visit: &mut dyn FnMut(Play) -> Result<Option<T>, E>,
) -> Result<Option<T>, E> {
    let mut values: FxHashMap<usize, Vec<Value>> = FxHashMap::default();
    for root in tree.layer_roots() {
        let layer = Layer::new(tree, root);
        let at = |exit: &usize| if let Role::Leaf(payoffs) = tree.role(*exit) { payoffs } else { &values[exit][..] };
        let exits: Vec<_> = layer.exits.iter().map(at).collect();
        let mixes: Vec<_> = layer.sets.iter().map(|&set| profile.mix(tree, set)).collect();
        let play = Play { layer: &layer, exits: &exits, mixes: &mixes, budget };
        if let Some(found) = visit(play)? {
            return Ok(Some(found));
        }
        let payoffs = play.payoffs()?;
        layer.exits.iter().for_each(|exit| drop(values.remove(exit)));
        values.insert(root, payoffs);
    }
    Ok(None)
}

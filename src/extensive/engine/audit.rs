//! Finds what keeps one profile from being an equilibrium, for some allowed values of the symbols.

use std::collections::BTreeMap;

use super::incentives::{Play, find_in_layers, require};
use super::layer::Layer;
use super::{Profile, Role, Tree, Unknowns, amount};
use crate::algebra::Relation;
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::region::Region;

#[derive(Debug, Clone)]
pub struct Fault {
    /// The root of the subgame in which it lies.
    pub root: usize,
    pub set: usize,
    pub cause: Cause,
    /// Where it is one.
    pub region: Region,
}

#[derive(Debug, Clone)]
pub enum Cause {
    /// The mover gains by these changes, as sets and actions. The first is at the fault's set.
    Gain { changes: Vec<(usize, usize)>, gain: Value },
    /// Bayes' rule gives these beliefs instead.
    Bayes(Vec<Value>),
    /// No belief makes the play from here best.
    NoBelief,
}

pub struct Audit<'a> {
    pub tree: &'a Tree,
    pub unknowns: &'a Unknowns,
    pub profile: &'a Profile,
}

impl Audit<'_> {
    pub fn nash(&self) -> Result<Option<Fault>> {
        let layer = Layer::whole(self.tree);
        let payoffs = |&leaf: &usize| if let Role::Leaf(payoffs) = self.tree.role(leaf) { payoffs } else { &[] };
        let exits: Vec<_> = layer.exits.iter().map(payoffs).collect();
        let mixes: Vec<_> = layer.sets.iter().map(|&set| self.profile.mix(self.tree, set)).collect();
        self.nash_in(Play { layer: &layer, exits: &exits, mixes: &mixes, budget: self.unknowns.space.budget() })
    }

    /// The fault is in a subgame whose smaller ones have none.
    pub fn subgame_perfect(&self) -> Result<Option<Fault>> {
        find_in_layers(self.tree, self.profile, self.unknowns.space.budget(), &mut |play| self.nash_in(play))
    }

    /// Beliefs that are not given may be any. The unknowns must include beliefs.
    pub fn perfect_bayesian(&self, beliefs: &BTreeMap<usize, Vec<Value>>) -> Result<Option<Fault>> {
        find_in_layers(self.tree, self.profile, self.unknowns.space.budget(), &mut |play| {
            let slots = (0..play.layer.sets.len()).rev();
            let mut faults = slots.map(|slot| self.rational_at(play, slot, beliefs.get(&play.layer.sets[slot])));
            faults.find_map(Result::transpose).transpose()
        })
    }

    /// An allowed part of the region on which `left relation right`, if there is one.
    pub fn somewhere(
        &self,
        region: &Region,
        left: &Value,
        relation: Relation,
        right: &Value,
    ) -> Result<Option<Region>> {
        let mut region = region.clone();
        require(&mut region, left, relation, right);
        self.unknowns.allowed_part(&region)
    }

    fn changes(&self, choices: impl IntoIterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
        let mut changes: Vec<_> =
            choices.into_iter().filter(|&(set, action)| self.profile.action(set) != Some(action)).collect();
        changes.sort_unstable();
        changes
    }

    fn nash_in(&self, play: Play) -> Result<Option<Fault>> {
        let layer = play.layer;
        if self.tree.forgetful_set().is_some() {
            return self.nash_without_recall(play);
        }
        for slot in (0..layer.sets.len()).rev() {
            let own = play.own_reach(slot);
            if amount::is_zero(&own) {
                continue;
            }
            if let Some(fault) = self.gain_at(play, slot, &play.reaches(slot, None), &Region::default())? {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }

    fn nash_without_recall(&self, play: Play) -> Result<Option<Fault>> {
        if !self.profile.is_pure() {
            return Err(Error::unsupported("without perfect recall, only pure strategies can be judged"));
        }
        for (player, payoff) in play.payoffs()?.iter().enumerate() {
            for plan in play.pure_plans(player)? {
                if let Some(region) = self.somewhere(&Region::default(), &plan.value, Relation::Gt, payoff)? {
                    let changes = self.changes(plan.choices);
                    let set = changes[0].0;
                    let cause = Cause::Gain { changes, gain: amount::subtract(&plan.value, payoff) };
                    return Ok(Some(Fault { root: play.layer.node(0), set, cause, region }));
                }
            }
        }
        Ok(None)
    }

    /// The best change of play from a set on, if it gains somewhere in the region.
    fn gain_at(&self, play: Play, slot: usize, weights: &[Value], region: &Region) -> Result<Option<Fault>> {
        let outlook = play.outlook(slot, weights)?;
        let expected = outlook.expected(&play.mixes[slot]);
        let plans =
            outlook.plans.iter().enumerate().flat_map(|(action, plans)| plans.iter().map(move |plan| (action, plan)));
        let mut plans: Vec<_> = plans.collect();
        // The greatest known gain is the one to name.
        let best =
            (0..plans.len()).rev().filter(|&k| amount::is_known(&plans[k].1.value)).max_by_key(|&k| &plans[k].1.value);
        plans.swap(0, best.unwrap_or(0));
        for (action, plan) in plans {
            if let Some(region) = self.somewhere(region, &plan.value, Relation::Gt, &expected)? {
                let here = play.layer.sets[slot];
                let changes = [self.changes([(here, action)]), self.changes(plan.choices.iter().copied())].concat();
                let cause = Cause::Gain { changes, gain: amount::subtract(&plan.value, &expected) };
                return Ok(Some(Fault { root: play.layer.node(0), set: here, cause, region }));
            }
        }
        Ok(None)
    }

    fn rational_at(&self, play: Play, slot: usize, given: Option<&Vec<Value>>) -> Result<Option<Fault>> {
        let everywhere = Region::default();
        let set = play.layer.sets[slot];
        let fault = |cause, region| Ok(Some(Fault { root: play.layer.node(0), set, cause, region }));
        let reaches = play.reaches(slot, None);
        if reaches.len() == 1 {
            return self.gain_at(play, slot, &[amount::ONE], &everywhere);
        }
        let total = amount::sum(&reaches);
        let where_total = |relation| {
            let mut region = Region::default();
            require(&mut region, &total, relation, &amount::ZERO);
            region
        };
        let reached = where_total(Relation::Gt);
        if !reached.is_contradictory() {
            let beliefs: Vec<_> = reaches.iter().map(|reach| amount::divide(reach, &total)).collect();
            for (given, exact) in given.into_iter().flatten().zip(&beliefs) {
                if let Some(region) = self.somewhere(&reached, given, Relation::Ne, exact)? {
                    return fault(Cause::Bayes(beliefs), region);
                }
            }
            if let Some(fault) = self.gain_at(play, slot, &beliefs, &reached)? {
                return Ok(Some(fault));
            }
        }
        let missed = where_total(Relation::Eq);
        if self.unknowns.allowed_part(&missed)?.is_none() {
            return Ok(None);
        }
        if let Some(given) = given {
            return self.gain_at(play, slot, given, &missed);
        }
        let beliefs = self.unknowns.free_beliefs(set, reaches.len());
        let outlook = play.outlook(slot, &beliefs)?;
        let expected = outlook.expected(&play.mixes[slot]);
        let mut supporting = missed.clone();
        beliefs.iter().for_each(|belief| require(&mut supporting, belief, Relation::Ge, &amount::ZERO));
        outlook.plans.iter().flatten().for_each(|plan| require(&mut supporting, &plan.value, Relation::Le, &expected));
        self.unknowns.uncovered(&missed, &[supporting])?.map_or(Ok(None), |region| fault(Cause::NoBelief, region))
    }
}

impl Unknowns {
    /// A non-empty part of a region that the assumptions allow.
    pub fn allowed_part(&self, region: &Region) -> Result<Option<Region>> {
        for part in self.parts.iter().map(|part| part.intersect(region)).filter(|part| !part.is_contradictory()) {
            if part.is_everything() || !self.space.is_empty(&part)? {
                return Ok(Some(part));
            }
        }
        Ok(None)
    }

    /// Allowed values of the symbols in `region` at which none of these regions has a point, if there are any.
    pub fn uncovered(&self, region: &Region, union: &[Region]) -> Result<Option<Region>> {
        if self.space.symbol_count() == 0 {
            let mut empty = union.iter().map(|part| self.space.is_empty(part));
            return Ok(empty.find(|is_empty| *is_empty != Ok(true)).transpose()?.is_none().then(|| region.clone()));
        }
        let undecided = || Error::unsupported("the conditions are too curved to tell for which symbols they can hold");
        let covered = self.space.symbol_values(union)?.ok_or_else(undecided)?;
        let allowed: Vec<_> = self.parts.iter().map(|part| part.intersect(region)).collect();
        Ok(self.space.excess(&allowed, &covered)?)
    }
}

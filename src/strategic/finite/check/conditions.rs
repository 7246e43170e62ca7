//! Claims that describe the pure equilibria by a condition.

use super::lists::missing_text;
use super::{FiniteJudge, Step, require_whole};
use crate::diagnostic::{Error, Result};
use crate::formula::{Evaluator, Scope, Text, Value};

use crate::limits::Budget;
use crate::marking::{self, Finding};
use crate::num::Int;
use crate::strategic::finite::engine::next_profile;
use crate::strategic::finite::engine::regret::pure_mix;
use crate::strategic::finite::engine::symmetry::next_multiset;

impl FiniteJudge<'_> {
    pub(super) fn region(&self, text: &Text, budget: &Budget) -> Step<Finding> {
        let condition = marking::condition(&self.scope(budget), text)?;
        let shape = self.game.shape();
        let mut evaluator = condition.evaluator(budget);
        let pure = self.pure()?;
        // A condition that ignores the players' order need only be tried on one order of each profile.
        let groups = pure.groups.as_ref().filter(|_| condition.is_symmetric() && pure.gap.is_none());
        let equilibria: Vec<(Vec<usize>, Int)> = match groups {
            Some(groups) => groups.iter().filter_map(|group| Some((group.profiles().next()?, group.size()))).collect(),
            None => {
                self.game.profile_count(budget)?;
                self.every_pure()?.map(|profile| (profile.to_vec(), Int::ONE)).collect()
            }
        };
        let mut equilibria = equilibria.iter().peekable();
        let mut profile = vec![0; shape.len()];
        let mut missing = Vec::new();
        loop {
            let equilibrium = equilibria.next_if(|(found, _)| *found == profile);
            match (self.holds(&mut evaluator, &profile, text)?, equilibrium) {
                (true, None) => return self.intruder(&profile, budget),
                (false, Some(found)) => missing.push(found),
                _ => {}
            }
            let has_next = if groups.is_some() {
                next_multiset(shape[0], &mut profile)
            } else {
                next_profile(&shape, &mut profile)
            };
            if !has_next {
                break;
            }
        }
        if missing.is_empty() {
            return Ok(Finding::correct("Exactly the pure equilibria satisfy this."));
        }
        let count = missing.iter().map(|(_, size)| size).sum();
        let reason = missing_text(missing.iter().map(|(profile, _)| self.roster.profile(profile)), count);
        Ok(Finding::incomplete(reason, "Some pure equilibrium does not satisfy this."))
    }

    pub(super) fn always(&self, text: &Text, budget: &Budget) -> Step<Finding> {
        let condition = marking::condition(&self.scope(budget), text)?;
        let mut evaluator = condition.evaluator(budget);
        let pure = self.pure()?;
        let grouped = pure.groups.iter().flatten().flat_map(|group| group.profiles());
        let listed = pure.listed.iter().filter(|_| pure.groups.is_none()).map(|found| found.profile.clone());
        // A condition that ignores the players' order need only be tried once in each group.
        let firsts = pure.groups.iter().flatten().flat_map(|group| group.profiles().next());
        let is_anonymous = condition.is_symmetric();
        let grouped = grouped.take(if is_anonymous { 0 } else { usize::MAX }).chain(firsts);
        for profile in listed.chain(grouped) {
            if !self.holds(&mut evaluator, &profile, text)? {
                let reason = format!("It fails at the equilibrium {}.", self.roster.profile(&profile));
                return Ok(Finding::wrong(reason, "It fails at some pure equilibrium. Have you found them all?"));
            }
        }
        require_whole(pure.gap.as_deref())?;
        Ok(Finding::correct(if pure.listed.is_empty() {
            "This holds, but only because the game has no pure equilibrium."
        } else {
            "This holds in every pure equilibrium."
        }))
    }

    /// For formulas of the actions.
    pub(super) fn scope(&self, budget: &Budget) -> Scope {
        self.game.scope.with_actions(&self.cast.variables).with_budget(budget)
    }

    pub(super) fn every_pure(&self) -> Result<impl Iterator<Item = &[usize]>> {
        let pure = self.pure()?;
        let too_many = (!pure.is_listed_in_full()).then_some("it has too many pure equilibria to list");
        require_whole(pure.gap.as_deref().or(too_many))?;
        Ok(pure.listed.iter().map(|found| found.profile.as_slice()))
    }

    pub(super) fn holds(&self, evaluator: &mut Evaluator, profile: &[usize], text: &Text) -> Result<bool> {
        let at =
            |error: Error| error.with_help(format!("this happens at the profile {}", self.roster.profile(profile)));
        match evaluator.value(&self.game.actions_at(profile)).map_err(at)? {
            Value::Int(truth @ (0 | 1)) => Ok(truth == 1),
            other => Err(Error::input(format!("expected a condition, found {}", other.describe())).at(text.span())),
        }
    }

    fn intruder(&self, profile: &[usize], budget: &Budget) -> Step<Finding> {
        let hint = "Some profile satisfies this without being an equilibrium. Try the edges of your region.";
        let opening = format!("{} satisfies this, but is not an equilibrium.", self.roster.profile(profile));
        let witness = self.refute(&profile.iter().copied().map(pure_mix).collect::<Vec<_>>(), budget)?;
        let (reason, deviation) = witness.map(|finding| (finding.reason, finding.deviation)).unwrap_or_default();
        Ok(Finding { deviation, ..Finding::wrong(opening, hint).noting(reason) })
    }
}

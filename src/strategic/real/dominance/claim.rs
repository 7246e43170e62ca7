//! The claim that one real action dominates another.

use itertools::Itertools;

use super::arena::eliminate;
use crate::algebra::{RatFn, Real, Relation, Var};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, typed};
use crate::formula::Value;
use crate::marking::{self, Finding, sentence};
use crate::region::{Case, Path, Region, Space, compare};
use crate::strategic::claims::phrases::{self, with_symbols};
use crate::strategic::claims::{Domination, is_met, sample};
use crate::strategic::real::engine::{Setting, without};

const HINT: &str = "Compare the two actions against every choice of the others, ties and extremes included.";

/// The claim's formulas may use the symbols, and the player's own variable for any action.
pub fn judge(setting: &Setting, claim: &Domination) -> Result<Finding> {
    let space = &setting.space;
    let game = setting.game;
    let unknowns = game.unknown_profile();
    let others: Vec<Var> =
        (0..unknowns.len()).filter(|&other| other != claim.player).map(|other| game.action(other)).collect();
    let scope = game.scope.with_budget(space.budget());
    let action = marking::number(&scope, &claim.action.as_formula()?)?;
    let over = marking::number(&scope, &claim.over.as_formula()?)?;
    let when = claim.when.as_ref().map(|when| marking::condition(&scope, when)).transpose()?;
    let inputs: Vec<Value> = unknowns.iter().cloned().map(Value::from).collect();
    let read = |path: &mut Path| -> Result<(bool, Option<[RatFn; 2]>)> {
        let is_claimed = when.as_ref().map_or(Ok(true), |when| is_met(path, when, &inputs))?;
        let action = path.number(&action, &unknowns)?;
        Ok((is_claimed, action.zip(path.number(&over, &unknowns)?).map(Into::into)))
    };
    let mut claimed = Vec::new();
    let mut unclaimed = Vec::new();
    for part in &setting.domain {
        for Case { region, value: (is_claimed, actions) } in
            space.explore(&part.intersect(&game.allowed(claim.player)), read)?
        {
            let uses = |&var: &Var| {
                region.conditions().iter().any(|condition| space.depends(&condition.poly, var))
                    || actions.iter().flatten().any(|action| space.varies(action, var))
            };
            if others.iter().any(uses) {
                return Err(Error::input("a claim of dominance cannot depend on the other players' actions"));
            }
            match actions {
                Some(actions) => {
                    let list = if is_claimed { &mut claimed } else { &mut unclaimed };
                    list.push(Pair { setting, claim, others: &others, region, actions });
                }
                None if is_claimed => {
                    let reason = with_symbols(space, &sample(space, &region)?, "one of the formulas has no value.");
                    return Ok(Finding::wrong(
                        reason,
                        "Check when a denominator is zero, or a square root is not real.",
                    ));
                }
                None => {}
            }
        }
    }
    for pair in &claimed {
        if let Some(finding) = pair.refutation()? {
            return Ok(finding);
        }
    }
    for pair in &unclaimed {
        if let Some(finding) = pair.omission()? {
            return Ok(finding);
        }
    }
    Ok(Finding::correct(match (claimed.is_empty(), claim.strict) {
        (true, _) => "The condition never holds, and the first action indeed never dominates the second.",
        (false, true) => "The first action earns more than the second, whatever the others do.",
        (false, false) => "The first action never earns less than the second, and sometimes earns more.",
    }))
}

/// The two actions of a claim, on a region of the symbols and the player's own variable.
struct Pair<'a> {
    setting: &'a Setting<'a>,
    claim: &'a Domination,
    others: &'a [Var],
    region: Region,
    actions: [RatFn; 2],
}

impl Pair<'_> {
    fn space(&self) -> &Space {
        &self.setting.space
    }

    /// Where both actions are in the player's interval.
    fn allowed(&self) -> Region {
        let interval = &self.setting.game.players[self.claim.player].interval;
        self.actions.iter().fold(self.region.clone(), |region, action| region.intersect(&interval.around(action)))
    }

    /// The profiles at which the first payoff stands in `relation` to the second, with both payoffs.
    fn profiles(&self, relation: Relation) -> Result<Vec<Case<[RatFn; 2]>>> {
        let game = self.setting.game;
        let payoff = |path: &mut Path, action: &RatFn| {
            let mut profile = game.unknown_profile();
            profile[self.claim.player] = action.clone();
            if self.setting.is_left_out(path, &profile)? {
                return Ok(None);
            }
            path.number(&game.players[self.claim.player].payoff, &profile)
        };
        let compare = |path: &mut Path| -> Result<Option<[RatFn; 2]>> {
            let first = payoff(path, &self.actions[0])?;
            let Some((first, second)) = first.zip(payoff(path, &self.actions[1])?) else { return Ok(None) };
            Ok(path.holds(&(&first - &second), relation)?.then_some([first, second]))
        };
        let start = self.allowed().intersect(&game.feasible(Some(self.claim.player)));
        let cases = self.space().explore(&start, compare)?.into_iter();
        Ok(cases.filter_map(|Case { region, value }| Some(Case { region, value: value? })).collect())
    }

    /// Where some choice of the others puts the first payoff in `relation` to the second.
    fn possible(&self, relation: Relation) -> Result<Vec<Region>> {
        let regions: Vec<Region> = self.profiles(relation)?.into_iter().map(|case| case.region).collect();
        if regions.is_empty() || self.space().symbol_count() > 0 || self.uses_own_variable() {
            return eliminate(self.space(), regions, self.others);
        }
        // With logarithms, a region is known to have a point only once one is in hand.
        regions.iter().map(|region| sample(self.space(), region)).find_or_last(Result::is_ok).transpose()?;
        Ok(vec![self.region.clone()])
    }

    fn uses_own_variable(&self) -> bool {
        let var = self.setting.game.action(self.claim.player);
        self.actions.iter().any(|action| self.space().varies(action, var))
    }

    /// What shows that the first action is not better.
    fn failure(&self) -> Relation {
        if self.claim.strict { Relation::Le } else { Relation::Lt }
    }

    fn refutation(&self) -> Result<Option<Finding>> {
        let space = self.space();
        let player = &self.setting.game.players[self.claim.player];
        let name = &player.name;
        if let Some(barred) = space.outside(&self.region, &[self.allowed()])? {
            let point = sample(space, &barred)?;
            let [action, over] = self.at(&self.actions, &point);
            let reason = sentence!("{action} and {over} are not both actions of {name}.", action, over, name);
            let hint = format!("Check that both actions of {name} are always allowed.");
            return Ok(Some(Finding::wrong(with_symbols(space, &point, reason), hint)));
        }
        // A loss says more than a tie, so it is looked for first.
        for relation in [Relation::Lt].into_iter().chain(self.claim.strict.then_some(Relation::Eq)) {
            if let Some(case) = self.profiles(relation)?.first() {
                return self.counterexample(case).map(Some);
            }
        }
        if self.claim.strict {
            return Ok(None);
        }
        let same = self.region.and(&compare(&self.actions[0], Relation::Eq, &self.actions[1]));
        let tied = if space.is_empty(&same)? {
            space.outside(&self.region, &self.possible(Relation::Gt)?)?
        } else {
            Some(same)
        };
        let Some(tied) = tied else { return Ok(None) };
        let point = sample(space, &tied)?;
        let [action, over] = self.at(&self.actions, &point);
        let reason = sentence!("{name} never gets more from {action} than from {over}.", name, action, over);
        let hint = "To dominate weakly, an action must also be better against some choice of the others.";
        Ok(Some(Finding::wrong(with_symbols(space, &point, reason), hint)))
    }

    fn counterexample(&self, case: &Case<[RatFn; 2]>) -> Result<Finding> {
        let space = self.space();
        let name = &self.setting.game.players[self.claim.player].name;
        let point = sample(space, &case.region)?;
        let [action, over] = self.at(&self.actions, &point);
        let [first, second] = self.at(&case.value, &point);
        let payoffs =
            sentence!("{name} gets {first} from {action} and {second} from {over}.", name, first, action, second, over);
        let reason = match self.others {
            [] => payoffs,
            others => {
                let others = phrases::point(others.iter().map(|&var| space.show(&point[var])));
                sentence!("against {others}, {payoffs}", others, payoffs)
            }
        };
        Ok(Finding::wrong(with_symbols(space, &point, reason), HINT))
    }

    /// The finding if the first action dominates somewhere here, which the claim's condition denies.
    fn omission(&self) -> Result<Option<Finding>> {
        let space = self.space();
        let mut holds = without(space, &[self.allowed()], &self.possible(self.failure())?)?;
        if !holds.is_empty() {
            let better = self.possible(Relation::Gt)?;
            holds = holds.iter().flat_map(|part| better.iter().map(|better| part.intersect(better))).collect();
        }
        for part in &holds {
            if space.is_empty(part)? {
                continue;
            }
            let point = sample(space, part)?;
            let [action, over] = self.at(&self.actions, &point);
            let reason = sentence!("{action} dominates {over} too, and the condition leaves that out.", action, over);
            let hint = "The condition is too narrow. Look at its borders, and at the cases that it leaves out.";
            return Ok(Some(Finding::incomplete(with_symbols(space, &point, reason), hint)));
        }
        Ok(None)
    }

    fn at(&self, formulas: &[RatFn; 2], point: &[Real]) -> [Line; 2] {
        let write = |formula: &RatFn| match self.space().value_at(formula, point) {
            Some(value) => self.space().show(&value),
            None => self.space().formula(formula),
        };
        formulas.each_ref().map(|formula| typed(write(formula)).into())
    }
}

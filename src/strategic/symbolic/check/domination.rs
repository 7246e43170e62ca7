//! The claim that one strategy dominates another. A game with numbers is the case of no symbols.

use rustc_hash::FxHashSet;

use super::reading::{Profile, Reader, pure};
use super::witness::mean;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::marking::{Finding, Verdict, sentence};
use crate::region::{Case, Path, Region, compare};
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::claims::{self, Domination};
use crate::strategic::finite::engine::next_profile;

/// What the two strategies pay against one profile of the others, on a region.
struct Comparison {
    region: Region,
    against: Vec<usize>,
    payoffs: [RatFn; 2],
}

impl Comparison {
    /// Where the first payoff is so related to the second.
    fn part(&self, relation: Relation) -> Region {
        self.region.and(&compare(&self.payoffs[0], relation, &self.payoffs[1]))
    }
}

impl Reader<'_> {
    pub fn dominates(&mut self, claim: &Domination) -> Result<Finding> {
        let player = claim.player;
        let claimed = self.within(claim.when.as_ref())?;
        let [first, second] = [&claim.action, &claim.over].map(|item| self.alone(player, item));
        let (first, second) = (first?, second?);
        if let Some(finding) = self.misnamed.clone() {
            return Ok(finding);
        }
        // The strategies need only be proper where the claim uses them.
        let mut pairs = Vec::new();
        let mut proper = Vec::new();
        for (a, b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            let region = a.region.intersect(&b.region);
            for (strategy, part) in [a, b].into_iter().flat_map(|it| claimed.iter().map(move |part| (it, part))) {
                let used = Case { region: region.intersect(part), value: strategy.value.clone() };
                if !self.space().is_empty(&used.region)?
                    && let Some(finding) = self.refute(&[used], false)?
                {
                    return Ok(finding);
                }
            }
            let (Some(a), Some(b)) = (&a.value, &b.value) else { continue };
            let is_proper =
                |path: &mut Path| -> Result<bool> { Ok(self.is_proper(path, a)? && self.is_proper(path, b)?) };
            for region in self.space().select(&region, is_proper)? {
                proper.push(region.clone());
                pairs.push(Case { region, value: [a.clone(), b.clone()] });
            }
        }
        let comparisons = self.comparisons(player, &pairs)?;
        let failure = if claim.strict { Relation::Le } else { Relation::Lt };
        let space = self.space();
        let name = &self.model.game.players[player].name;
        let hint = format!("Compare the two payoffs of {name} against every choice of the others.");
        for (comparison, part) in comparisons.iter().flat_map(|it| claimed.iter().map(move |part| (it, part))) {
            let failing = comparison.part(failure).intersect(part);
            if space.is_empty(&failing)? {
                continue;
            }
            let point = claims::sample(space, &failing)?;
            let Some(Case { value: strategies, .. }) = pairs.iter().find(|it| space.contains(&it.region, &point))
            else {
                continue;
            };
            let [action, over] = strategies.each_ref().map(|strategy| self.strategy_at(player, strategy, &point));
            let [gets, had] = comparison.payoffs.each_ref().map(|payoff| self.at(payoff, &point));
            let others = self.profile_at(&pure(&comparison.against), Some(player), &point);
            let rest = sentence!(
                "against {others}, {name} gets {gets} from {action} and {had} from {over}.",
                others,
                name,
                gets,
                action,
                had,
                over
            );
            return Ok(Finding::wrong(with_symbols(space, &point, rest), hint));
        }
        let parts = |relation| -> Vec<Region> {
            comparisons.iter().map(|it| it.part(relation)).filter(|part| !part.is_contradictory()).collect()
        };
        let gains = if claim.strict { proper } else { parts(Relation::Gt) };
        if let Some(tied) = space.excess(&claimed, &gains)? {
            let rest = "the two always pay the same, so neither dominates the other.";
            return Ok(Finding::wrong(with_symbols(space, &claims::sample(space, &tied)?, rest), hint));
        }
        let elsewhere = [claimed.clone(), parts(failure)].concat();
        if let Some(missed) = space.excess(&gains, &elsewhere)? {
            let reason =
                with_symbols(space, &claims::sample(space, &missed)?, "it dominates too, though `when` fails.");
            return Ok(Finding::incomplete(reason, "It also dominates for some values that `when` leaves out."));
        }
        Ok(match (claimed.is_empty(), claim.strict) {
            (true, _) => Finding::open(Verdict::Wrong, "This `when` never holds, so nothing is dominated."),
            (_, true) => Finding::correct("It pays more whatever the others do."),
            (_, false) => Finding::correct("It never pays less, and sometimes pays more."),
        })
    }

    /// One for each distinct difference of payoffs on each region.
    fn comparisons(&self, player: usize, pairs: &[Case<[Profile; 2]>]) -> Result<Vec<Comparison>> {
        let model = &self.model;
        model.game.profile_count(model.budget())?;
        let mut shape = model.shape.clone();
        shape[player] = 1;
        let mut against = vec![0; shape.len()];
        let mut seen = FxHashSet::default();
        let mut comparisons = Vec::new();
        loop {
            for Case { region, value: strategies } in pairs {
                let payoffs = |path: &mut Path| -> Result<[RatFn; 2]> {
                    let mut values = vec![RatFn::zero(); model.shape[player]];
                    for (action, _) in strategies.iter().flat_map(|strategy| &strategy[player]) {
                        values[*action] = model.payoff_from(path, player, *action, &against)?;
                    }
                    Ok(strategies.each_ref().map(|strategy| mean(&strategy[player], &values)))
                };
                for Case { region, value: payoffs } in self.space().explore(region, payoffs)? {
                    let comparison = Comparison { region, against: against.clone(), payoffs };
                    if seen.insert([Relation::Lt, Relation::Gt].map(|relation| comparison.part(relation))) {
                        comparisons.push(comparison);
                    }
                }
            }
            if !next_profile(&shape, &mut against) {
                return Ok(comparisons);
            }
        }
    }
}

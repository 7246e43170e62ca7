//! Two players who move in turn, by cases of the symbols.

use super::{Model, PureEquilibrium, Reply};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::Result;
use crate::region::{Case, Path, Region};
use crate::sort::Sort;

impl Model<'_> {
    /// Hands over each outcome of a pure subgame-perfect equilibrium, and returns where the follower's ties matter.
    ///
    /// An outcome stands when every other action of the leader has a best response that leaves her no better off.
    pub fn for_each_led_outcome(
        &self,
        leader: usize,
        mut visit: impl FnMut(PureEquilibrium) -> Result<()>,
    ) -> Result<Vec<Region>> {
        let replies = self.situations(1 - leader).map(|profile| self.replies(1 - leader, &profile));
        let replies = replies.collect::<Result<Vec<_>>>()?;
        let mut ties = Vec::new();
        for profile in self.profiles()? {
            let own = &replies[profile[leader]];
            let reply = profile[1 - leader];
            if !own.iter().any(|case| case.value.actions.contains(&reply)) {
                continue;
            }
            let stands = |path: &mut Path| {
                if !best_replies(path, own)?.contains(&reply) {
                    return Ok(false);
                }
                let payoff = self.payoff(path, leader, &profile)?;
                let mut others: Vec<_> = (0..self.shape[leader]).filter(|&other| other != profile[leader]).collect();
                others.order_by_key(|other| other.abs_diff(profile[leader]));
                for other in others {
                    if !self.can_be_held_to(path, &payoff, leader, other, &replies[other])? {
                        return Ok(false);
                    }
                }
                Ok(true)
            };
            let Some(outcome) = self.outcome(&profile, stands)? else { continue };
            for tied in own.iter().filter(|case| case.value.actions.len() > 1) {
                ties.extend(outcome.regions().map(|region| region.intersect(&tied.region)));
            }
            visit(outcome)?;
        }
        Ok(self.space.simplify(ties)?)
    }

    /// Whether some best response to the leader's `action` pays her at most `bound`.
    fn can_be_held_to(
        &self,
        path: &mut Path,
        bound: &RatFn,
        leader: usize,
        action: usize,
        replies: &[Case<Reply>],
    ) -> Result<bool> {
        for &reply in best_replies(path, replies)? {
            let lead = bound - &self.payoff_from(path, leader, action, &[reply; 2])?;
            if path.holds(&lead, Relation::Ge)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn best_replies<'r>(path: &mut Path, replies: &'r [Case<Reply>]) -> Result<&'r [usize]> {
    for case in replies {
        if path.satisfies_all(case.region.conditions())? {
            return Ok(&case.value.actions);
        }
    }
    Ok(&[])
}

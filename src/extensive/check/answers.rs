//! Right answers, for a key.

use itertools::Itertools;

use super::{Topic, TreeJudge};
use crate::diagnostic::Result;
use crate::extensive::engine::{Profile, amount};
use crate::extensive::render::words::Names;
use crate::extensive::report::Solution;
use crate::formula::Value;
use crate::kind::{Concept, Search};
use crate::limits::Budget;
use crate::marking::{Terms, quoted, toml_key};
use crate::region::Region;

fn list(entries: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", entries.into_iter().join(", "))
}

impl TreeJudge<'_> {
    pub(super) fn answer_to(&self, topic: Topic, budget: &Budget) -> Result<Option<String>> {
        let tree = &*self.game.tree;
        Ok(match topic {
            Topic::Equilibrium | Topic::SubgamePerfect => self.sample(Concept::SubgamePerfect, budget)?,
            Topic::PerfectBayesian => {
                self.sample(Concept::PerfectBayesian, budget)?.map(|profile| format!("{{ profile = {profile} }}"))
            }
            Topic::PureEquilibria => {
                let game = self.game.normal_form(self.game.reduced, budget)?;
                game.judge(budget)?.answer("pure_equilibria", &Terms::default(), budget)?
            }
            Topic::PureSubgamePerfect => {
                let solution = self.solution(Concept::SubgamePerfect, false)?;
                let is_plain = !solution.more && solution.pieces.iter().all(|piece| piece.region.is_everything());
                is_plain.then(|| list(solution.pieces.iter().map(|piece| self.written(&piece.profile, solution))))
            }
            Topic::Path => {
                let pieces = self.solution(Concept::SubgamePerfect, false)?.pieces.iter();
                let ends =
                    pieces.filter(|piece| piece.region.is_everything()).map(|piece| piece.profile.leaves(tree, 0));
                ends.into_iter()
                    .find(|leaves| leaves.len() == 1)
                    .map(|leaves| list(tree.history(leaves[0].0).into_iter().map(quoted)))
            }
            Topic::Payoffs => {
                let solution = self.plain_solution()?;
                let names = Names::new(&solution.unknowns.space);
                let is_fixed =
                    |payoff: &Value| amount::ratfn(payoff).variables().iter().all(|&var| !names.space.is_action(var));
                let payoffs = solution.pieces.iter().map(|piece| &piece.payoffs).all_equal_value().ok();
                let payoffs =
                    payoffs.filter(|payoffs| self.covers_all_payoffs(solution) && payoffs.iter().all(is_fixed));
                payoffs.map(|payoffs| list(payoffs.iter().map(|payoff| quoted(names.text(payoff)))))
            }
            Topic::Value => Solution::of(self.game, Concept::Nash, Search::One, budget)?.value.map(quoted),
        })
    }

    /// One equilibrium, pure if there is such, that holds whatever the symbols are.
    fn sample(&self, concept: Concept, budget: &Budget) -> Result<Option<String>> {
        for mixed in [false, true] {
            let solution = self.solution(concept, mixed)?;
            let unknowns = solution.unknowns.with_budget(budget);
            for piece in &solution.pieces {
                if unknowns.uncovered(&Region::default(), std::slice::from_ref(&piece.region))?.is_some() {
                    continue;
                }
                let Profile::Mixed(mixes) = &piece.profile else {
                    return Ok(Some(self.written(&piece.profile, solution)));
                };
                if piece.region.is_everything() {
                    return Ok(Some(self.written(&piece.profile, solution)));
                }
                let point = unknowns.space.find(&piece.region)?.filter(|_| !solution.tree().has_symbols());
                let at_point =
                    |odds: &Value| unknowns.space.value_at(&amount::ratfn(odds), point.as_ref()?).map(Value::from);
                if let Some(mixes) = mixes.iter().map(|mix| mix.iter().map(at_point).collect()).collect() {
                    return Ok(Some(self.written(&Profile::of_mixes(mixes), solution)));
                }
            }
        }
        Ok(None)
    }

    fn written(&self, profile: &Profile, solution: &Solution) -> String {
        let tree = solution.tree();
        let names = Names::new(&solution.unknowns.space);
        let choice = |set: usize| match profile.action(set) {
            Some(action) => quoted(&tree.actions(set)[action]),
            None => {
                let odds =
                    tree.actions(set).iter().zip(profile.mix(tree, set)).filter(|(_, odds)| !amount::is_zero(odds));
                format!(
                    "{{ {} }}",
                    odds.map(|(label, odds)| format!("{} = {}", toml_key(label), quoted(names.text(&odds)))).join(", ")
                )
            }
        };
        let has_spaces =
            (0..tree.set_count()).any(|set| tree.actions(set).iter().any(|label| label.contains([' ', ','])));
        if profile.is_pure() && !has_spaces {
            return list(self.labels(profile).into_iter().map(quoted));
        }
        list((0..tree.players.len()).map(|player| list(tree.sets_of(player).map(choice))))
    }
}

//! Claims about iterated dominance.

use super::SymbolicJudge;
use super::witness::TRY_VALUES;
use crate::diagnostic::Result;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::Finding;
use crate::region::Case;
use crate::strategic::claims::phrases::with_symbols;
use crate::strategic::finite::engine::dominance::Dominance;
use crate::strategic::symbolic::engine::{Elimination, Removal};

/// The work allowed for one kind of elimination.
const QUOTA: u64 = 20 * Budget::SECOND;

impl SymbolicJudge<'_> {
    pub(super) fn eliminations(&self, kind: Dominance) -> Result<&Vec<Case<Elimination>>> {
        super::once(&self.eliminations[kind as usize], || {
            self.model()?.fork(&self.budget.with_quota(QUOTA)).eliminations(kind)
        })
    }

    pub(super) fn survivors(&self, sets: &[Item], kind: Dominance, budget: &Budget) -> Result<Finding> {
        let claimed = match self.labels.survivors_named(sets, budget)? {
            Ok(claimed) => claimed,
            Err(finding) => return Ok(finding),
        };
        let cases = self.eliminations(kind)?;
        let reader = self.reader(budget)?;
        let at = |case: &Case<Elimination>, rest: String| {
            reader.sample(&case.region).map(|point| with_symbols(reader.space(), &point, rest))
        };
        for case in cases {
            let is_claimed = |removal: &&Removal| claimed[removal.player].contains(&removal.action);
            if let Some(&Removal { round, player, action, by }) = case.value.removals.iter().find(is_claimed) {
                let name = &self.game.players[player].name;
                let [action, by] = [action, by].map(|action| reader.label(player, action));
                let reason = at(case, format!("{name} removes {action} in round {round}, as {by} dominates it."))?;
                return Ok(Finding::wrong(reason, format!("{name} can remove another action. {TRY_VALUES}")));
            }
        }
        for case in cases {
            for (player, survivors) in case.value.survivors.iter().enumerate() {
                if let Some(&action) = survivors.iter().find(|action| !claimed[player].contains(action)) {
                    let name = &self.game.players[player].name;
                    let label = reader.label(player, action);
                    let reason = at(case, format!("{name} also keeps {label}, which nothing that remains dominates."))?;
                    let hint = format!("You removed an action of {name} that is not always dominated. {TRY_VALUES}");
                    return Ok(Finding::incomplete(reason, hint));
                }
            }
        }
        Ok(Finding::correct("Exactly these survive, for all allowed values of the symbols."))
    }
}

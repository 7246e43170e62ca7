//! Evidence that a student can verify by hand.

use super::{ImpartialJudge, lock};
use crate::combinatorial::impartial::engine::{Component, Grundy, Move, Outcome, pieces};
use crate::combinatorial::impartial::report::words;
use crate::combinatorial::rulesets::option_name;
use crate::diagnostic::Result;
use crate::document;
use crate::limits::Budget;

/// The most options that are spelt out.
const FEW: usize = 8;

/// The work spent on naming a slip.
const GLANCE: u64 = Budget::SECOND / 5;

impl ImpartialJudge<'_> {
    /// Why `sum` has this outcome, as a clause about the player to move.
    pub(super) fn why(&self, sum: &[Component], outcome: Outcome, budget: &Budget) -> String {
        self.evidence(sum, outcome, budget).unwrap_or_else(|_| "that is the result of best play".into())
    }

    fn evidence(&self, sum: &[Component], outcome: Outcome, budget: &Budget) -> Result<String> {
        let mut solver = self.solver();
        let Some(best) = solver.best_move(sum, budget)? else { return Ok("there is no move".into()) };
        let instruction = words::instruction(self.game, sum, &best);
        match outcome {
            Outcome::First => return Ok(format!("a winning move is to {instruction}")),
            Outcome::Draw => return Ok(format!("no move wins, but one that never loses is to {instruction}")),
            Outcome::Second => {}
        }
        if sum.len() > 1 && !self.game.misere {
            let values = solver.values(sum, budget)?;
            return Ok(format!("the Grundy values are {}, and their xor is 0", document::series(&values, "and", 20)));
        }
        let after = best.apply(sum);
        let example = solver.best_move(&after, budget)?.map(|reply| {
            format!("; for instance, {} is answered by {}", words::sum(&after), words::sum(&reply.apply(&after)))
        });
        Ok(format!("every move leaves the opponent a win{}", example.unwrap_or_default()))
    }

    /// The mex that gives a component its value, as a clause to follow the value. Empty if that is too long.
    pub(super) fn mex_of(&self, component: &Component, budget: &Budget) -> String {
        match self.few_options(component, budget) {
            Ok(options) if options.is_empty() => ", since there is no move".into(),
            Ok(options) if options.len() <= FEW && options.iter().all(|(_, value)| value.finite().is_some()) => {
                let (names, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
                let (names, values) = (document::series(&names, "or", FEW), document::series(&values, "and", FEW));
                format!(", since it can move to {names}, worth {values}, and the value is their mex")
            }
            _ => String::new(),
        }
    }

    fn few_options(&self, component: &Component, budget: &Budget) -> Result<Vec<(String, Grundy)>> {
        let options = self.game.rules(component).moves(&component.position, budget)?.take(FEW + 1);
        let valued = |option| {
            let after = Move::new(0, &option).apply(std::slice::from_ref(component));
            Ok((option_name(pieces(&option)), self.solver().values(&after, budget)?.iter().sum()))
        };
        options.map(valued).collect()
    }

    /// Whether `sum` is lost under the other ending, if that is quick to tell.
    pub(super) fn loses_in_mirror(&self, sum: &[Component], budget: &Budget) -> Option<bool> {
        lock(&self.mirror_solver).outcome(sum, budget).ok().map(|outcome| outcome == Outcome::Second)
    }

    pub(super) fn glance(budget: &Budget) -> Budget {
        budget.with_quota(GLANCE)
    }

    /// Names the slip of answering for the other ending.
    pub(super) fn mirror_slip(&self) -> &'static str {
        match self.game.misere {
            true => "This would be right in normal play, but this is misère play: the last player to move loses.",
            false => "This would be right in misère play, but here the last player to move wins.",
        }
    }
}

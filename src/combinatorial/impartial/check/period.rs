//! Claims about where and how the values repeat.

use std::cmp::Ordering;

use super::ImpartialJudge;
use crate::combinatorial::claims::claimed_count;
use crate::combinatorial::impartial::engine::{Component, Pattern, Period, no_period};
use crate::combinatorial::impartial::report::{Regularity, regularity};
use crate::combinatorial::rulesets::{self, Law};
use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::Finding;
use crate::num::Int;

const HINT: &str =
    "Write the values in rows as long as the period: from the preperiod on, each column must be constant.";

/// What is known of the repetition.
pub enum Repetition {
    Proved {
        start: Int,
        length: Int,
    },
    Observed {
        period: Period,
        last: usize,
    },
    /// With the reason.
    Never(&'static str),
}

impl ImpartialJudge<'_> {
    pub(super) fn repetition(&self) -> Result<Repetition> {
        let found = self.regularity.get_or_init(|| regularity(self.game, 0, &mut self.solver(), &self.budget));
        let proved = |start: usize, length: Int| Ok(Repetition::Proved { start: start.into(), length });
        match found.as_ref().map_err(Error::clone)? {
            Regularity::Proved { period, .. } => proved(period.start, period.length.into()),
            Regularity::Law(Law { repetition: Some(repetition), .. }) => match repetition {
                rulesets::Repetition::Periodic { start, length } => proved(*start, length.clone()),
                rulesets::Repetition::Never(reason) => Ok(Repetition::Never(reason)),
            },
            Regularity::Observed { pattern: Some(Pattern { period, step: 0 }), first, values } => {
                Ok(Repetition::Observed { period: *period, last: first + values.len() - 1 })
            }
            Regularity::Unknown { heaps } => Err(no_period(*heaps, &self.budget)),
            _ => Err(Error::unsupported("no period is known for these rules")),
        }
    }

    pub(super) fn judge_period(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let claimed = claimed_count(item, self.game, budget)?;
        let (start, length) = match self.repetition()? {
            Repetition::Proved { start, length } => (start, length),
            other => return Ok(unproved(&other, &claimed, |period| period.length)),
        };
        let truth = format!("The least period is {length}, from heap {start} on.");
        if claimed == length {
            return Ok(Finding::correct(truth));
        }
        if claimed.is_zero() {
            return Ok(Finding::wrong(truth, "A period is at least 1."));
        }
        if (&claimed % &length).is_zero() {
            let hint = "The values do repeat at this distance, but at a shorter one too.";
            return Ok(Finding::wrong(format!("{claimed} is a period, but not the least. {truth}"), hint));
        }
        // Any other shift changes some value within one period, and so again in every later one.
        let mut heap = start;
        loop {
            if let Some(difference) = self.difference(&heap, &claimed, budget)? {
                return Ok(Finding::wrong(format!("{difference}, and that recurs for ever. {truth}"), HINT));
            }
            heap += 1;
        }
    }

    pub(super) fn judge_preperiod(&self, item: &Item, budget: &Budget) -> Result<Finding> {
        let claimed = claimed_count(item, self.game, budget)?;
        let (start, length) = match self.repetition()? {
            Repetition::Proved { start, length } => (start, length),
            other => return Ok(unproved(&other, &claimed, |period| period.start)),
        };
        let truth = format!("The period {length} holds from heap {start} on, and no earlier.");
        Ok(match claimed.cmp(&start) {
            Ordering::Equal => Finding::correct(truth),
            Ordering::Greater => Finding::wrong(truth, "The repetition begins earlier than that."),
            Ordering::Less => {
                let difference = self.difference(&(start - 1), &length, budget)?.unwrap_or_default();
                Finding::wrong(format!("{difference}. {truth}"), HINT)
            }
        })
    }

    /// A clause that sets `heap` against the heap `shift` larger, if they differ.
    fn difference(&self, heap: &Int, shift: &Int, budget: &Budget) -> Result<Option<String>> {
        let term = |heap: &Int| {
            let sum = [Component::new(0, heap.clone().into())];
            Ok::<_, Error>(match self.game.misere {
                true => self.solver().outcome(&sum, budget)?.letter().to_owned(),
                false => format!("worth {}", self.solver().value(&sum[0], budget)?),
            })
        };
        let later = heap + shift;
        let (first, second) = (term(heap)?, term(&later)?);
        Ok((first != second).then(|| format!("Heap {heap} is {first} but heap {later} is {second}")))
    }
}

fn unproved(repetition: &Repetition, claimed: &Int, figure: fn(&Period) -> usize) -> Finding {
    match repetition {
        Repetition::Never(reason) => Finding::wrong(*reason, "Do the values repeat at all?"),
        Repetition::Observed { period, last } if *claimed == figure(period).into() => Finding::unrefuted(format!(
            "This fits the heaps up to {last}. For custom rules that is a test, not a proof."
        )),
        _ => Finding::undecided(
            "This is not the repetition that the first heaps show, but for custom rules none is proved.",
        ),
    }
}

//! Counts the steps of an evaluation, so that no formula runs for ever.

use crate::diagnostic::{Error, Result};
use crate::limits::Budget;

/// The most steps in one evaluation: a few seconds' work.
pub const MAX_STEPS: u64 = 300_000_000;

/// Steps between two reports to the budget, which threads share.
const BATCH: u64 = 1 << 13;

pub struct Meter {
    pub budget: Budget,
    allowed: u64,
    steps: u64,
    unreported: u64,
}

impl Meter {
    pub fn new(budget: &Budget, allowed: u64) -> Meter {
        Meter { budget: budget.clone(), allowed, steps: 0, unreported: 0 }
    }

    /// Begins a new evaluation.
    pub fn restart(&mut self) {
        self.steps = 0;
    }

    #[inline]
    pub fn tick(&mut self, steps: u64) -> Result<()> {
        self.unreported = self.unreported.saturating_add(steps);
        if self.unreported < BATCH { Ok(()) } else { self.report() }
    }

    /// After a failure, every later tick fails too.
    #[cold]
    pub fn report(&mut self) -> Result<()> {
        self.budget.spend(self.unreported)?;
        self.steps = self.steps.saturating_add(self.unreported);
        if self.steps > self.allowed {
            return Err(Error::limit(format!("working out this formula is past the limit of {} steps", self.allowed)));
        }
        self.unreported = 0;
        Ok(())
    }
}

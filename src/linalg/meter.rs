//! Work counted locally, for loops too tight to touch a shared budget at every step.

use crate::limits::{Budget, Stop};

/// Passes work on to a budget in batches, so that threads do not fight over its counter.
pub struct Meter<'a> {
    budget: &'a Budget,
    pending: u64,
}

impl<'a> Meter<'a> {
    const BATCH: u64 = 10_000;

    pub fn new(budget: &'a Budget) -> Self {
        Meter { budget, pending: 0 }
    }

    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.pending += units;
        if self.pending < Self::BATCH { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        self.budget.spend(std::mem::take(&mut self.pending))
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        // A stop is permanent, so whoever spends next sees it.
        let _ = self.flush();
    }
}

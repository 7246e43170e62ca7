//! Size limits, work budgets, cancellation and progress.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// The adjustable size limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one input file.
    pub file_size: usize,
    /// Items in one list, such as a player's actions or a position's moves.
    pub list: usize,
    /// Action profiles that a command may visit in a finite game.
    pub profiles: usize,
    /// Positions that a search may hold in an impartial game.
    pub positions: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { file_size: 16 << 20, list: 2_000_000, profiles: 50_000_000, positions: 10_000_000 }
    }
}

/// Why a computation stopped early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the time limit was reached")]
    TimeLimit,
    #[error("the run was interrupted")]
    Interrupted,
    #[error("the work limit was reached")]
    Quota,
}

/// What a long computation is doing now.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    /// What is being counted, such as "heaps"; empty before the first report.
    pub stage: &'static str,
    pub done: u64,
    pub total: Option<u64>,
}

#[derive(Debug, Default)]
struct Signals {
    stop: AtomicU8,
    progress: Mutex<Progress>,
}

#[derive(Debug)]
struct Quota {
    allowed: u64,
    spent: AtomicU64,
    outer: Option<Arc<Quota>>,
}

/// What a computation may use. Clones share one stop signal, so another thread can cancel the work.
#[derive(Debug, Clone, Default)]
pub struct Budget {
    limits: Limits,
    signals: Arc<Signals>,
    quota: Option<Arc<Quota>>,
}

impl Budget {
    /// Units of work in about a second. Counting work, not time, gives every machine the same output.
    pub(crate) const SECOND: u64 = 100_000_000;

    /// A budget with these size limits and no limit on work.
    pub fn new(limits: Limits) -> Self {
        Budget { limits, ..Budget::default() }
    }

    /// Asks the computation to stop soon and return what it has, marked incomplete.
    pub fn cancel(&self) {
        self.stop(Stop::Interrupted);
    }

    pub(crate) fn stop(&self, reason: Stop) {
        self.signals.stop.store(if reason == Stop::TimeLimit { 1 } else { 2 }, Relaxed);
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// A budget that also stops, with `Stop::Quota`, after this much work. Its work counts against `self` too.
    pub(crate) fn with_quota(&self, units: u64) -> Budget {
        let quota = Quota { allowed: units, spent: AtomicU64::new(0), outer: self.quota.clone() };
        Budget { quota: Some(Arc::new(quota)), ..self.clone() }
    }

    /// Records work, at about 10 ns a unit, and fails once the computation should stop.
    #[inline]
    pub(crate) fn spend(&self, units: u64) -> Result<(), Stop> {
        match self.signals.stop.load(Relaxed) {
            0 => {}
            1 => return Err(Stop::TimeLimit),
            _ => return Err(Stop::Interrupted),
        }
        let mut next = self.quota.as_deref();
        while let Some(quota) = next {
            if quota.spent.fetch_add(units, Relaxed).saturating_add(units) > quota.allowed {
                return Err(Stop::Quota);
            }
            next = quota.outer.as_deref();
        }
        Ok(())
    }

    /// Takes a lock, so it does not belong in an innermost loop.
    pub(crate) fn report(&self, stage: &'static str, done: u64, total: Option<u64>) {
        *self.signals.progress.lock().unwrap_or_else(PoisonError::into_inner) = Progress { stage, done, total };
    }

    pub(crate) fn progress(&self) -> Progress {
        *self.signals.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_work_counts_against_the_outer_quota() {
        let outer = Budget::default().with_quota(10);
        assert_eq!(outer.with_quota(100).spend(8), Ok(()));
        assert_eq!(outer.spend(3), Err(Stop::Quota));
    }

    #[test]
    fn cancelling_reaches_every_clone() {
        let budget = Budget::default();
        let inner = budget.with_quota(10);
        budget.cancel();
        assert_eq!(inner.spend(0), Err(Stop::Interrupted));
    }
}

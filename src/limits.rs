//! Size limits, work budgets, cancellation and progress.

use std::fmt;
use std::ops::ControlFlow;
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
    /// Positions that a search may hold in a combinatorial game.
    pub positions: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { file_size: 16 << 20, list: 2_000_000, profiles: 50_000_000, positions: 10_000_000 }
    }
}

/// Why a computation stopped early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The host's clock ran out. The library reads no clock itself.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The work was cancelled.
    #[error("the run was interrupted")]
    Interrupted,
    /// A quota of work was used up.
    #[error("the work limit was reached")]
    Quota,
}

/// What a long computation is doing now.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as "heaps"; empty before the first report.
    pub stage: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

#[derive(Debug, Default)]
struct Signals {
    stop: AtomicU8,
    progress: Mutex<Progress>,
}

/// Counts work. Quotas and callbacks are both meters, so `spend` makes the same one comparison for either.
#[derive(Debug)]
struct Meter {
    spent: AtomicU64,
    /// Past this, the callback is due, or without one the quota is used up.
    mark: AtomicU64,
    callback: Option<Callback>,
    outer: Option<Arc<Meter>>,
}

struct Callback(Mutex<Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>>);

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

/// What a computation may use. Clones share one stop signal and one count of work, so another thread can cancel it.
#[derive(Debug, Clone, Default)]
pub struct Budget {
    limits: Limits,
    signals: Arc<Signals>,
    meter: Option<Arc<Meter>>,
}

impl Budget {
    /// Units of work in about a second. Counting work, not time, gives every machine the same output.
    pub const SECOND: u64 = 100_000_000;

    /// The work between two calls of a progress callback.
    const TICK: u64 = Budget::SECOND / 100;

    /// A budget with these size limits and no limit on work.
    pub fn new(limits: Limits) -> Self {
        Budget { limits, ..Budget::default() }
    }

    /// Asks the computation to stop soon and return what it has, marked incomplete.
    pub fn cancel(&self) {
        self.stop(Stop::Interrupted);
    }

    /// Like [`cancel`](Budget::cancel), with the reason that reports and errors are to give.
    pub fn stop(&self, reason: Stop) {
        self.signals.stop.store(reason as u8 + 1, Relaxed);
    }

    /// Why no more work can be done with this budget, if none can.
    pub fn stopped(&self) -> Option<Stop> {
        self.spend(0).err()
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// A budget that also stops, with [`Stop::Quota`], after this much work. Its work counts against `self` too.
    #[must_use]
    pub fn with_quota(&self, units: u64) -> Budget {
        self.with_meter(units, None)
    }

    /// A budget that calls `callback` after about every 10 ms of work, and is cancelled if that breaks.
    ///
    /// The call comes from whichever thread is working, and never from two at once. Without the `threads` feature, that
    /// is always the caller's thread.
    #[must_use]
    pub fn with_progress(&self, callback: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static) -> Budget {
        self.with_meter(Budget::TICK, Some(Callback(Mutex::new(Box::new(callback)))))
    }

    fn with_meter(&self, mark: u64, callback: Option<Callback>) -> Budget {
        let meter = Meter { spent: AtomicU64::new(0), mark: mark.into(), callback, outer: self.meter.clone() };
        Budget { meter: Some(Arc::new(meter)), ..self.clone() }
    }

    /// Records work, at about 10 ns a unit, and fails once the computation should stop.
    #[inline]
    pub(crate) fn spend(&self, units: u64) -> Result<(), Stop> {
        self.heed_signal()?;
        let mut next = self.meter.as_deref();
        while let Some(meter) = next {
            let spent = meter.spent.fetch_add(units, Relaxed).saturating_add(units);
            if spent > meter.mark.load(Relaxed) {
                self.pass_mark(meter, spent)?;
            }
            next = meter.outer.as_deref();
        }
        Ok(())
    }

    #[inline]
    fn heed_signal(&self) -> Result<(), Stop> {
        match self.signals.stop.load(Relaxed) {
            0 => Ok(()),
            1 => Err(Stop::TimeLimit),
            2 => Err(Stop::Interrupted),
            _ => Err(Stop::Quota),
        }
    }

    #[cold]
    fn pass_mark(&self, meter: &Meter, spent: u64) -> Result<(), Stop> {
        let Some(Callback(callback)) = &meter.callback else { return Err(Stop::Quota) };
        meter.mark.store(spent.saturating_add(Budget::TICK), Relaxed);
        // If another thread is in the callback, this one works on.
        if callback.try_lock().is_ok_and(|mut callback| callback(self.progress()).is_break()) {
            self.cancel();
        }
        self.heed_signal()
    }

    /// Takes a lock, so it does not belong in an innermost loop.
    pub(crate) fn report(&self, stage: &'static str, done: u64, total: Option<u64>) {
        *self.signals.progress.lock().unwrap_or_else(PoisonError::into_inner) = Progress { stage, done, total };
    }

    /// What the computation is doing now, for a thread that watches it.
    pub fn progress(&self) -> Progress {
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
    fn a_stop_keeps_its_reason() {
        for reason in [Stop::TimeLimit, Stop::Interrupted, Stop::Quota] {
            let budget = Budget::default();
            budget.stop(reason);
            assert_eq!(budget.stopped(), Some(reason));
        }
    }

    #[test]
    fn the_callback_is_due_once_a_tick_and_can_cancel() {
        let mut calls = 0;
        let watched = Budget::default().with_progress(move |_| {
            calls += 1;
            if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let inner = watched.with_quota(u64::MAX);
        let steps = (0..1000).take_while(|_| inner.spend(Budget::TICK / 10).is_ok()).count();
        assert_eq!(steps, 32);
        assert_eq!(watched.stopped(), Some(Stop::Interrupted));
    }

    #[test]
    fn cancelling_reaches_every_clone() {
        let budget = Budget::default();
        let inner = budget.with_quota(10);
        budget.cancel();
        assert_eq!(inner.spend(0), Err(Stop::Interrupted));
    }
}

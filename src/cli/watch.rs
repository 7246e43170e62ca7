//! Watches over a computation: the time limit, Ctrl-C and the progress bar.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, errors};
use crate::{Budget, Stop};

const TICK: Duration = Duration::from_millis(100);
const QUIET: Duration = Duration::from_secs(1);
/// The least time that stopped work gets to gather and draw what it found. An unoptimised build needs longer.
const GRACE: Duration = Duration::from_millis(if cfg!(debug_assertions) { 6000 } else { 1500 });

pub struct Watch {
    budget: Budget,
    start: Instant,
    time_limit: Option<Duration>,
    is_working: Arc<AtomicBool>,
}

impl Watch {
    pub fn start(budget: &Budget, time_limit: Option<Duration>) -> Watch {
        let watch = Watch { budget: budget.clone(), start: Instant::now(), time_limit, is_working: Arc::default() };
        let budget = budget.clone();
        let is_working = watch.is_working.clone();
        let on_interrupt = move || match budget.stopped() {
            None if is_working.load(Relaxed) => budget.cancel(),
            stop => abandon(stop.unwrap_or(Stop::Interrupted)),
        };
        // Without a handler, Ctrl-C still ends the program.
        ctrlc::set_handler(on_interrupt).ok();
        watch
    }

    pub fn over<T>(&self, work: impl FnOnce() -> T) -> T {
        let shows_progress = io::stderr().is_terminal();
        self.is_working.store(true, Relaxed);
        let (working, finished) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            if self.time_limit.is_some() || shows_progress {
                scope.spawn(move || self.keep(shows_progress, &finished));
            }
            let _working = working;
            work()
        });
        self.is_working.store(false, Relaxed);
        result
    }

    fn keep(&self, shows_progress: bool, finished: &Receiver<()>) {
        let mut bar = None;
        let left = || self.time_limit?.checked_sub(self.start.elapsed());
        while finished.recv_timeout(left().map_or(TICK, |left| left.min(TICK))) == Err(RecvTimeoutError::Timeout) {
            let elapsed = self.start.elapsed();
            match self.time_limit {
                // A longer search finds more to gather.
                Some(limit) if elapsed > limit + GRACE.max(limit / 2) => abandon(Stop::TimeLimit),
                Some(limit) if elapsed >= limit => self.budget.stop(Stop::TimeLimit),
                _ => {}
            }
            if shows_progress && elapsed >= QUIET {
                draw(bar.get_or_insert_with(|| ProgressBar::new(0).with_elapsed(elapsed)), &self.budget);
            }
        }
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
    }
}

fn abandon(stop: Stop) -> ! {
    errors::print(&stop.into());
    process::exit(Status::Incomplete as i32)
}

fn draw(bar: &ProgressBar, budget: &Budget) {
    let progress = budget.progress();
    let template = match (progress.stage, progress.total) {
        ("", _) => "{spinner} working, {elapsed} (Ctrl-C stops)",
        (_, None) => "{spinner} {human_pos} {msg}, {elapsed} (Ctrl-C stops)",
        (_, Some(_)) => "[{bar:20}] {human_pos} of {human_len} {msg}, {elapsed} (Ctrl-C stops)",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_length(progress.total.unwrap_or(0));
    bar.set_position(progress.done);
    bar.set_message(progress.stage);
    bar.tick();
}

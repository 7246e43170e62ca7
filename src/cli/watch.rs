//! Watches over a computation: the time limit, Ctrl-C and the progress bar.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, errors};
use crate::{Budget, Stop};

const TICK: Duration = Duration::from_millis(100);
const QUIET: Duration = Duration::from_secs(1);
/// How long stopped work may take to gather what it found.
const GRACE: Duration = Duration::from_secs(4);

pub fn watched<T>(budget: &Budget, deadline: Option<Instant>, work: impl FnOnce() -> T) -> T {
    let interrupted = budget.clone();
    let on_interrupt = move || match interrupted.stopped() {
        None => interrupted.cancel(),
        Some(stop) => abandon(stop),
    };
    // Without a handler, Ctrl-C still ends the program.
    ctrlc::set_handler(on_interrupt).ok();
    let shows_progress = io::stderr().is_terminal();
    if deadline.is_none() && !shows_progress {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || watch(budget, deadline, shows_progress, &finished));
        let _working = working;
        work()
    })
}

fn abandon(stop: Stop) -> ! {
    errors::print(&stop.into());
    process::exit(Status::Incomplete as i32)
}

fn watch(budget: &Budget, deadline: Option<Instant>, shows_progress: bool, finished: &Receiver<()>) {
    let start = Instant::now();
    let mut bar = None;
    let left = || deadline.and_then(|deadline| deadline.checked_duration_since(Instant::now()));
    while finished.recv_timeout(left().map_or(TICK, |left| left.min(TICK))) == Err(RecvTimeoutError::Timeout) {
        match deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline)) {
            Some(late) if late > GRACE => abandon(Stop::TimeLimit),
            Some(_) => budget.stop(Stop::TimeLimit),
            None => {}
        }
        if shows_progress && start.elapsed() >= QUIET {
            draw(bar.get_or_insert_with(|| ProgressBar::new(0).with_elapsed(start.elapsed())), budget);
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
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

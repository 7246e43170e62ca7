//! The border with page/worker.ts, across which only bytes and numbers pass.

use std::cell::RefCell;
use std::ops::ControlFlow;

use nashmex::{Budget, Stop};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Returns 0 to go on, `OUT_OF_TIME`, or anything else to cancel. An unknown total is 0.
    safe fn progress(stage: *const u8, length: usize, done: f64, total: f64) -> u32;
    safe fn reply(json: *const u8, length: usize);
}

const OUT_OF_TIME: u32 = 1;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the host to write a request.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        *request = vec![0; length];
        request.as_mut_ptr()
    })
}

/// Answers that request.
#[unsafe(no_mangle)]
extern "C" fn run() {
    let json = crate::reply(&REQUEST.take(), &watched()).to_string();
    reply(json.as_ptr(), json.len());
}

fn watched() -> Budget {
    let budget = Budget::default();
    let signal = budget.clone();
    budget.with_progress(move |now| {
        match progress(now.stage.as_ptr(), now.stage.len(), now.done as f64, now.total.unwrap_or(0) as f64) {
            0 => {}
            OUT_OF_TIME => signal.stop(Stop::TimeLimit),
            _ => signal.cancel(),
        }
        ControlFlow::Continue(())
    })
}

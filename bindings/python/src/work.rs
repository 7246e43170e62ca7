//! Work off the interpreter's thread, which stays free to watch the clock and Ctrl-C.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::process;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nashmex::{Budget, Error, ErrorKind, Limits, Stop};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(20);
/// How long stopped work may take to gather what it found, besides half its time limit.
const GRACE: Duration = Duration::from_secs(4);
/// Twice what the program's main thread has. Only the part that is used takes memory.
const STACK_BYTES: usize = 16 << 20;

/// Each call has a pool to itself, so that a long one holds up no other. A pool is kept with the id of its process,
/// because a forked child has none of its parent's threads.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

/// The size limits and the time that one call may use.
#[pyclass(frozen, from_py_object, module = "nashmex._native")]
#[derive(Clone, Copy)]
pub struct Allowance {
    pub limits: Limits,
    time_limit: Option<Duration>,
}

#[pymethods]
impl Allowance {
    #[new]
    fn new(changes: HashMap<String, usize>, time_limit: Option<f64>) -> PyResult<Allowance> {
        let mut limits = Limits::default();
        for (name, value) in changes {
            *match name.as_str() {
                "file_size" | "file-size" => &mut limits.file_size,
                "list" => &mut limits.list,
                "profiles" => &mut limits.profiles,
                "positions" => &mut limits.positions,
                _ => return Err(bad_input("the limits are file_size, list, profiles and positions")),
            } = value.min(usize::MAX / 4);
        }
        if time_limit.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(bad_input("`time_limit` is a number of seconds above 0"));
        }
        Ok(Allowance { limits, time_limit: time_limit.map(|seconds| Duration::from_secs_f64(seconds.min(1e9))) })
    }

    #[getter]
    fn file_size(&self) -> usize {
        self.limits.file_size
    }

    /// The most payoffs that a table may hold.
    #[getter]
    fn payoffs(&self) -> usize {
        self.limits.profiles / 5
    }
}

impl Allowance {
    pub fn without_time_limit() -> Allowance {
        Allowance { limits: Limits::default(), time_limit: None }
    }

    /// Runs `work` without the interpreter's lock. A panic in it becomes an exception.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let budget = Budget::new(self.limits);
        let shared = budget.clone();
        let (sender, receiver) = mpsc::channel();
        let pool = take_pool()?;
        pool.spawn(move || {
            // After Ctrl-C nobody is waiting for the result.
            sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&shared)))).ok();
        });
        let outcome = self.wait(py, &budget, receiver).inspect_err(|_| budget.cancel())?;
        idle_pools().push((process::id(), pool));
        match outcome {
            Ok(result) => result.map_err(raise),
            Err(payload) => {
                let message = payload.downcast_ref::<String>().map(String::as_str);
                Err(fault(message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")))
            }
        }
    }

    fn wait<T: Send>(self, py: Python<'_>, budget: &Budget, mut receiver: Receiver<T>) -> PyResult<T> {
        let start = Instant::now();
        loop {
            let waiting = &mut receiver;
            match py.detach(move || waiting.recv_timeout(TICK)) {
                Ok(outcome) => return Ok(outcome),
                Err(RecvTimeoutError::Disconnected) => return Err(fault("the work ended without a result")),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            }
            match self.time_limit {
                Some(limit) if start.elapsed() > limit + limit / 2 + GRACE => {
                    return Err(raise(Stop::TimeLimit.into()));
                }
                Some(limit) if start.elapsed() >= limit => budget.stop(Stop::TimeLimit),
                _ => {}
            }
        }
    }
}

fn idle_pools() -> MutexGuard<'static, Vec<(u32, ThreadPool)>> {
    IDLE_POOLS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_pool() -> PyResult<ThreadPool> {
    let idle = idle_pools().pop_if(|(owner, _)| *owner == process::id());
    match idle {
        Some((_, pool)) => Ok(pool),
        None => ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|error| PyOSError::new_err(error.to_string())),
    }
}

pub fn raise(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Input => "InputError",
        ErrorKind::Limit => "LimitError",
        _ => "UnsupportedError",
    };
    exception(class, &error.draw(false), Some(&error))
}

pub fn bad_input(message: impl std::fmt::Display) -> PyErr {
    raise(Error::input(message))
}

fn fault(message: &str) -> PyErr {
    exception("InternalError", &format!("this is a fault in nashmex: {message}"), None)
}

fn exception(class: &str, text: &str, details: Option<&Error>) -> PyErr {
    let make = |py: Python<'_>| -> PyResult<PyErr> {
        let exception = py.import("nashmex._errors")?.getattr(class)?.call1((text,))?;
        if let Some(error) = details {
            exception.setattr("message", error.message())?;
            exception.setattr("file", error.file())?;
            exception.setattr("line", error.line())?;
        }
        Ok(PyErr::from_value(exception))
    };
    Python::attach(|py| make(py).unwrap_or_else(|failure| failure))
}

/// The value that an option's name stands for.
pub fn choose<T: Copy>(option: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        bad_input(format!("`{option}` is one of {}, not `{name}`", names.join(", ")))
    })
}

//! `[let]` functions that call themselves.
//!
//! Each result is remembered, so a recurrence costs one run for each distinct call. A call that would go too deep for
//! the stack is deferred: the calls above it are abandoned, and run again once its result is known.

use rustc_hash::FxHashMap;

use super::Value;
use super::machine::Machine;
use crate::diagnostic::{Error, Result, Span};

const MAX_CALLS: usize = 10_000;

/// The levels of nesting that calls in progress may take up on the stack.
const STACK_LEVELS: usize = 64;

/// A function, once its body is resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Callee {
    pub routine: usize,
    pub height: usize,
}

type Call = (Callee, Vec<Value>);

#[derive(Default)]
pub struct Calls {
    results: FxHashMap<Call, Value>,
    /// The items in those calls and results.
    held: usize,
    /// The calls in progress, abandoned ones included.
    depth: usize,
    levels: usize,
    /// A call to make first, with its depth.
    deferred: Option<(Call, usize)>,
}

impl Calls {
    #[inline]
    pub fn forget(&mut self) {
        if self.held > 0 {
            *self = Calls::default();
        }
    }
}

impl Machine<'_> {
    pub fn recur(&mut self, callee: Callee, arguments: Vec<Value>, span: &Span) -> Result<Value> {
        self.state.meter.tick(8 + arguments.iter().map(Value::size).sum::<usize>() as u64)?;
        let call = (callee, arguments);
        let calls = &mut self.state.calls;
        if let Some(value) = calls.results.get(&call) {
            return Ok(value.clone());
        }
        if calls.levels == 0 {
            return self.outermost(call);
        }
        let too_deep = || Error::limit(format!("this function calls itself past the limit of {MAX_CALLS} calls deep"));
        if calls.depth >= MAX_CALLS {
            return Err(too_deep().at(span).with_help("does every chain of calls reach a case that ends it?"));
        }
        if calls.levels + callee.height > STACK_LEVELS {
            calls.deferred = Some((call, calls.depth));
            return Err(too_deep());
        }
        self.run(call)
    }

    fn outermost(&mut self, call: Call) -> Result<Value> {
        let mut abandoned = Vec::new();
        let mut current = (call, 0);
        loop {
            self.state.calls.depth = current.1;
            let outcome = self.run(current.0.clone());
            current = match (outcome, self.state.calls.deferred.take()) {
                (Err(_), Some(deferred)) => {
                    abandoned.push(current);
                    deferred
                }
                (Ok(_), _) if let Some(caller) = abandoned.pop() => caller,
                (outcome, _) => return outcome,
            };
        }
    }

    fn run(&mut self, call: Call) -> Result<Value> {
        let levels = call.0.height.max(1);
        self.state.calls.depth += 1;
        self.state.calls.levels += levels;
        let value = self.apply(call.0.routine, call.1.clone());
        self.state.calls.levels -= levels;
        self.state.calls.depth -= 1;
        let value = value?;
        self.state.calls.held += 8 + value.size() + call.1.iter().map(Value::size).sum::<usize>();
        self.check_held(self.state.calls.held)?;
        self.state.calls.results.insert(call, value.clone());
        Ok(value)
    }
}

//! Two players take turns, with nothing hidden and no chance.

mod claims;
mod commands;
pub mod game;
pub mod impartial;
mod load;
mod menu;
mod partizan;
mod results;
pub mod rulesets;
mod scoring;
mod survey;
mod walk;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::diagnostic::Result;
use crate::formula::Scope;
use crate::input::toml::Table;
use crate::kind::Kind;
use crate::limits::Budget;

/// Whether a file describes a combinatorial game.
pub fn describes(root: &Table) -> bool {
    root.get("rules").or(root.get("part")).is_some()
}

pub fn read(root: &Table, scope: &Scope, budget: &Budget) -> Result<Arc<dyn Kind>> {
    Ok(Arc::new(load::read(root, scope, budget)?))
}

/// A solver stays valid when a question to it fails, so a poisoned lock does no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

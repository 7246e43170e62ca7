//! Two players take turns, with nothing hidden and no chance.

pub mod game;
pub mod impartial;
mod load;
pub mod rulesets;

use std::sync::Arc;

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
    Ok(Arc::new(impartial::Impartial(load::read(root, scope, budget)?)))
}

//! The labels of actions.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Value, plain};
use crate::num;

/// A number if the text is a numeric literal, and otherwise a label.
pub fn from_label(text: &str) -> Value {
    let ascii: String = text.trim().chars().map(plain).collect();
    num::parse_literal(&ascii).map_or_else(|_| Value::Label(text.into()), Value::from)
}

/// Actions must exist, be known, and be told apart by their labels.
pub fn check(actions: &[Value], span: &Span) -> Result<()> {
    if actions.is_empty() {
        return Err(Error::input("a player needs at least one action, and this list is empty").at(span));
    }
    let mut seen = FxHashSet::default();
    for action in actions {
        if action.any(&mut |part| matches!(part, Value::Symbolic(_) | Value::Real(_) | Value::Split(_))) {
            return Err(Error::unsupported("an action must be a label, a rational number or a tuple of them").at(span));
        }
        let label = if let Value::Label(label) = action { from_label(label) } else { action.clone() };
        if matches!(&label, Value::Label(text) if text.trim().is_empty()) {
            return Err(Error::input("an action's label is empty").at(span));
        }
        if !seen.insert(label) {
            return Err(Error::input(format!("the action `{action}` is listed twice")).at(span));
        }
    }
    Ok(())
}

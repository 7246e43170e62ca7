//! Formulas in claims. A condition has the value 0 or 1, so without these checks either sort would pass for the other.

use crate::diagnostic::{Error, Result};
use crate::formula::{Formula, Scope, Text, Type};

/// Compiles a formula that must not be a condition.
pub fn number(scope: &Scope, text: &Text) -> Result<Formula> {
    let formula = scope.on_paper().compile(text)?;
    if formula.type_of() == Type::Condition {
        return Err(Error::input("expected a number, found a condition").at(text.span()));
    }
    Ok(formula)
}

/// Compiles a formula that must be true or false.
pub fn condition(scope: &Scope, text: &Text) -> Result<Formula> {
    let formula = scope.on_paper().compile(text)?;
    // Products of comparisons are conditions too, and the judge sees to it that their value is 0 or 1.
    let compares = text.as_str().contains(['=', '<', '>', '≤', '≥', '≠']);
    if formula.type_of() == Type::Number && !compares && !matches!(text.as_str().trim(), "0" | "1") {
        return Err(not_a_condition().at(text.span()));
    }
    Ok(formula)
}

pub fn not_a_condition() -> Error {
    Error::input("expected a condition, found a number").with_help("a condition compares things, as in `x + y = 1`")
}

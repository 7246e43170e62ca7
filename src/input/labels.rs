//! The labels of actions.

use rustc_hash::FxHashSet;

use super::toml::Table;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Value, plain};
use crate::num;

/// Which margins of a table of payoffs hold labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Every cell holds payoffs.
    None,
    /// The first column labels the rows.
    Rows,
    /// The first row labels the columns.
    Columns,
    /// The first column labels the rows, and the first row the columns.
    Both,
}

impl Labels {
    pub(crate) const ALL: [Labels; 4] = [Labels::None, Labels::Rows, Labels::Columns, Labels::Both];

    /// What a file's key `labels` says.
    pub(crate) fn of(root: &Table) -> Result<Option<Labels>> {
        let Some(item) = root.get("labels") else { return Ok(None) };
        let named = |labels: &Labels| item.as_text().is_ok_and(|text| text.as_str() == labels.name());
        let error = || Error::input("`labels` is \"none\", \"rows\", \"columns\" or \"both\"").at(&item.span);
        Labels::ALL.into_iter().find(named).map(Some).ok_or_else(error)
    }

    pub(crate) fn on(rows: bool, columns: bool) -> Labels {
        Labels::ALL[usize::from(rows) + 2 * usize::from(columns)]
    }

    pub(crate) fn on_rows(self) -> bool {
        matches!(self, Labels::Rows | Labels::Both)
    }

    pub(crate) fn on_columns(self) -> bool {
        matches!(self, Labels::Columns | Labels::Both)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Labels::None => "none",
            Labels::Rows => "rows",
            Labels::Columns => "columns",
            Labels::Both => "both",
        }
    }
}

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

/// Gambit's formats allow empty and repeated labels, but an answer must tell them apart.
pub fn distinct(labels: Vec<String>, default: &dyn Fn(usize) -> String) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let unique = |(k, label): (usize, String)| {
        let mut label = if label.trim().is_empty() { default(k) } else { label };
        while !seen.insert(label.clone()) {
            label += &format!(" #{}", k + 1);
        }
        label
    };
    labels.into_iter().enumerate().map(unique).collect()
}

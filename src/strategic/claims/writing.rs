//! Model answers as TOML, in the shapes that `Statement::read` takes. Each judge supplies the entries.

use itertools::Itertools;

use crate::formula::Value;
use crate::marking::{quoted, toml_key};
use crate::region::{Region, Space, chained};
use crate::strategic::claims::Quantity;

/// The widest list that `lines` keeps on one line.
const WIDTH: usize = 80;

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// A list on one line if it is short, and otherwise with a line for each item.
pub fn lines(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.join(", ") {
        line if line.len() <= WIDTH => format!("[{line}]"),
        _ => format!("[\n  {},\n]", items.join(",\n").replace('\n', "\n  ")),
    }
}

pub fn table<'k>(fields: impl IntoIterator<Item = (&'k str, String)>) -> String {
    format!("{{ {} }}", fields.into_iter().map(|(key, value)| format!("{} = {value}", toml_key(key))).join(", "))
}

pub fn regime(when: Option<String>, profile: String) -> String {
    table(when_field(when).into_iter().chain([("equilibrium", profile)]))
}

pub fn response_against(player: usize, others: String, when: Option<String>, actions: String) -> String {
    let fields = [player_field(player), ("against", others)];
    table(fields.into_iter().chain(when_field(when)).chain([("actions", actions)]))
}

pub fn response_function(player: usize, formula: &str) -> String {
    table([player_field(player), ("formula", quoted(formula))])
}

pub fn response_graph(player: usize, condition: &str) -> String {
    table([player_field(player), ("region", quoted(condition))])
}

/// Payoffs in a list, or named values in a table.
pub fn quantities(values: Vec<(Quantity, String)>) -> String {
    let named = values.iter().map(|(quantity, value)| match quantity {
        Quantity::Named(name) => Some((name.as_str(), value.clone())),
        Quantity::Payoff(_) => None,
    });
    named.collect::<Option<Vec<_>>>().map_or_else(|| list(values.iter().map(|(_, value)| value.clone())), table)
}

pub fn domination(player: usize, action: String, over: String, kind: &str) -> String {
    table([player_field(player), ("action", action), ("over", over), ("kind", quoted(kind))])
}

fn player_field(player: usize) -> (&'static str, String) {
    ("player", (player + 1).to_string())
}

fn when_field(condition: Option<String>) -> Option<(&'static str, String)> {
    Some(("when", quoted(condition?)))
}

/// A region as a condition, unless it is everything.
pub fn condition(space: &Space, region: &Region) -> Option<String> {
    (!region.is_everything()).then(|| chained(&space.clauses(region)).join(" and "))
}

pub fn any_of(conditions: impl IntoIterator<Item = String>) -> String {
    let any = conditions.into_iter().join(" or ");
    if any.is_empty() { "0 = 1".into() } else { any }
}

/// The condition that a player takes this action. `None` if a label holds both kinds of quote, which a formula cannot.
pub fn plays(variable: &str, action: &Value) -> Option<String> {
    Some(format!("{variable} = {}", literal(action)?))
}

fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Label(label) => {
            let quote = ['\'', '"'].into_iter().find(|&quote| !label.contains(quote))?;
            Some(format!("{quote}{label}{quote}"))
        }
        Value::List(items) => items.iter().map(literal).collect::<Option<Vec<_>>>().map(list),
        number => Some(number.to_string()),
    }
}

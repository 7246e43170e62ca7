//! Impartial games from TOML.

use std::sync::Arc;

use crate::combinatorial::impartial::engine::{Custom, Game, Graph, Part, Position, Rules, pair};
use crate::diagnostic::{Error, Result};
use crate::formula::{self, Scope, Value};
use crate::input::COMMON_KEYS;
use crate::input::toml::{Data, Item, Table, move_up};
use crate::limits::Budget;
use crate::num::Int;

/// Each ruleset with its keys.
const RULESETS: [(&str, &[&str]); 8] = [
    ("nim", &["heaps"]),
    ("bash", &["heaps", "most"]),
    ("subtraction", &["heaps", "take"]),
    ("wythoff", &["heaps"]),
    ("fibonacci", &["heaps", "limit"]),
    ("octal", &["heaps", "code"]),
    ("graph", &["edges", "tokens"]),
    ("custom", &["state", "moves", "start"]),
];

pub fn read(table: &Table, scope: &Scope, budget: &Budget) -> Result<Game> {
    let top_keys = [&COMMON_KEYS[..], &["misere"]].concat();
    let parts = match table.get("part") {
        Some(parts) => read_sum(table, parts, &top_keys, scope, budget)?,
        None => vec![read_part(table, &top_keys, scope, budget)?],
    };
    let names = |part: &Part| if let Rules::Custom(custom) = &*part.rules { custom.state.clone() } else { Vec::new() };
    scope.with_inputs(&parts.iter().flat_map(names).collect::<Vec<_>>()).check_lets()?;
    let misere = table.get("misere").map(Item::as_bool).transpose()?.unwrap_or(false);
    Ok(Game { parts, misere, scope: scope.clone() })
}

fn read_sum(table: &Table, parts: &Item, top_keys: &[&str], scope: &Scope, budget: &Budget) -> Result<Vec<Part>> {
    if let Some((key, _)) = table.entry("rules") {
        return Err(Error::input("in a sum, each [[part]] has its own `rules`").at(key.span()));
    }
    table.allow_only(&[top_keys, &["part"]].concat())?;
    if parts.one_or_many().is_empty() {
        return Err(Error::input("a sum needs at least one [[part]]").at(&parts.span));
    }
    let read = |item: &Item| {
        let part = item.as_table()?;
        if let Some((key, _)) = top_keys.iter().find_map(|key| part.entry(key)) {
            let error = Error::input(format!("`{}` applies to the whole game, not to one part", key.as_str()));
            return Err(error.at(key.span()).with_help(move_up(key.as_str())));
        }
        read_part(part, &[], scope, budget)
    };
    parts.one_or_many().iter().map(read).collect()
}

fn read_part(table: &Table, other_keys: &[&str], scope: &Scope, budget: &Budget) -> Result<Part> {
    let name = ruleset(table, other_keys)?;
    let heaps = || naturals(table.require("heaps")?, "a heap", 0, scope);
    let rules = match name {
        "nim" => Rules::Nim,
        "bash" => Rules::Bash { most: at_least(1, table.require("most")?, "`most`", scope)? },
        "subtraction" => Rules::Subtraction(takes(table.require("take")?, scope)?),
        "fibonacci" => {
            Rules::Fibonacci { limit: table.get("limit").map(|it| at_least(0, it, "`limit`", scope)).transpose()? }
        }
        "octal" => {
            let item = table.require("code")?;
            Rules::Octal(written(item, "an octal code")?.parse().map_err(|why| Error::input(why).at(&item.span))?)
        }
        "wythoff" => {
            let item = table.require("heaps")?;
            let wrong_count = |heaps: Vec<Int>| {
                Error::input(format!("Wythoff's game has exactly two heaps, not {}", heaps.len())).at(&item.span)
            };
            let [a, b] = heaps()?.try_into().map_err(wrong_count)?;
            return Ok(Part { rules: Arc::new(Rules::Wythoff), start: vec![pair(a, b)] });
        }
        "graph" => return read_graph(table, budget),
        _ => return read_custom(table, scope),
    };
    Ok(Part { start: heaps()?.into_iter().map(|heap| rules.opening(heap)).collect(), rules: Arc::new(rules) })
}

/// The ruleset's name, once the table is known to hold no key that is foreign to it.
fn ruleset(table: &Table, other_keys: &[&str]) -> Result<&'static str> {
    let text = table.require("rules")?.as_text()?;
    let names = RULESETS.map(|(name, _)| name);
    let found = RULESETS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.as_str().trim()));
    let (name, keys) = found.ok_or_else(|| {
        let error = Error::input(format!("unknown rules `{}`", text.as_str())).at(text.span());
        error.suggesting(text.as_str(), names).with_help(format!("the rulesets are {}", names.join(", ")))
    })?;
    for (owner, owned) in RULESETS {
        if let Some((key, _)) = owned.iter().filter(|key| !keys.contains(key)).find_map(|key| table.entry(key)) {
            let error = Error::input(format!("`{}` is a key of `{owner}`, not of `{name}`", key.as_str()));
            return Err(error.at(key.span()).with_help(format!("the keys of `{name}` are {}", keys.join(", "))));
        }
    }
    table.allow_only(&[&["rules"], keys, other_keys].concat()).map(|()| name)
}

/// The items of an array, or of a formula that gives a list, each with the place to blame for it.
fn listed<'a>(item: &'a Item, scope: &Scope) -> Result<Vec<(Value, &'a Item)>> {
    if let Data::Array(items) = &item.data {
        return items.iter().map(|item| Ok((item.value(scope)?, item))).collect();
    }
    let value = item.value(scope)?;
    Ok(value.as_list().unwrap_or(std::slice::from_ref(&value)).iter().map(|value| (value.clone(), item)).collect())
}

fn whole(value: &Value, item: &Item, what: &str, least: u8) -> Result<Int> {
    value.to_int().filter(|n| *n >= Int::from(least)).ok_or_else(|| {
        Error::input(format!("{what} must be a whole number, {least} or more, not {}", value.describe())).at(&item.span)
    })
}

fn at_least(least: u8, item: &Item, what: &str, scope: &Scope) -> Result<Int> {
    whole(&item.value(scope)?, item, what, least)
}

fn naturals(item: &Item, what: &str, least: u8, scope: &Scope) -> Result<Vec<Int>> {
    listed(item, scope)?.iter().map(|(value, item)| whole(value, item, what, least)).collect()
}

fn takes(item: &Item, scope: &Scope) -> Result<Vec<Int>> {
    let mut takes = naturals(item, "an amount to take", 1, scope)?;
    takes.sort();
    takes.dedup();
    if takes.is_empty() {
        Err(Error::input("`take` is empty, so nobody could ever move").at(&item.span))
    } else {
        Ok(takes)
    }
}

/// A string, or a number's digits as they were written.
fn written<'a>(item: &'a Item, wanted: &str) -> Result<&'a str> {
    match &item.data {
        Data::String(text) => Ok(text.as_str()),
        Data::Number(_) => Ok(item.span.text()),
        _ => Err(item.expected(wanted)),
    }
}

/// A vertex is a name, not a formula.
pub fn vertex(item: &Item) -> Result<Position> {
    written(item, "the name of a vertex").map(Graph::vertex)
}

fn read_graph(table: &Table, budget: &Budget) -> Result<Part> {
    let (edges, tokens) = (table.require("edges")?, table.require("tokens")?);
    let edges =
        edges.as_table().map_err(|error| error.with_help("write edges = { a = [\"b\", \"c\"], b = [\"c\"] }"))?;
    if let Some((key, _)) = edges.entry("misere").filter(|(_, item)| item.as_bool().is_ok()) {
        return Err(Error::input("`misere` is not a vertex").at(key.span()).with_help(move_up("misere")));
    }
    let mut graph = Graph::default();
    for (name, _) in edges.entries() {
        graph.add_vertex(Graph::vertex(name.as_str()));
    }
    for (name, successors) in edges.entries() {
        let successors = successors.one_or_many().iter().map(vertex).collect::<Result<Vec<_>>>()?;
        budget.spend(10 * (1 + successors.len() as u64))?;
        graph.add_edges(Graph::vertex(name.as_str()), successors);
    }
    let token = |item: &Item| match vertex(item)? {
        token if graph.contains(&token) => Ok(token),
        token => {
            let names: Vec<String> = graph.vertices().iter().map(Value::to_string).collect();
            let error = Error::input(format!("the graph has no vertex `{token}`")).at(&item.span);
            Err(error.suggesting(&token.to_string(), names.iter().map(String::as_str)))
        }
    };
    let start = tokens.one_or_many().iter().map(token).collect::<Result<_>>()?;
    Ok(Part { rules: Arc::new(Rules::Graph(graph)), start })
}

fn read_custom(table: &Table, scope: &Scope) -> Result<Part> {
    let state = state_names(table.require("state")?)?;
    let inner = scope.with_inputs(&state);
    let moves = table.require("moves")?.one_or_many().iter().map(|item| inner.compile_items(&item.as_formula()?));
    let custom = Custom { moves: moves.collect::<Result<_>>()?, state };
    let position = |(position, item): (Value, &Item)| match custom.check(&position) {
        Ok(()) => Ok(position),
        Err(error) => {
            let shape = custom.state.join(", ");
            Err(error.at(&item.span).with_help(format!("`start` is a list of positions: start = [[{shape}]]")))
        }
    };
    let start = listed(table.require("start")?, scope)?.into_iter().map(position).collect::<Result<_>>()?;
    Ok(Part { rules: Arc::new(Rules::Custom(custom)), start })
}

fn state_names(item: &Item) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for item in item.one_or_many() {
        let name = formula::name(item.as_text()?)?;
        if names.contains(&name) {
            return Err(Error::input(format!("`state` names `{name}` twice")).at(&item.span));
        }
        names.push(name);
    }
    if names.is_empty() {
        return Err(Error::input("`state` needs at least one name, as in state = [\"h\"]").at(&item.span));
    }
    Ok(names)
}

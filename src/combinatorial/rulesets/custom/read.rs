//! Custom rules from TOML.

use std::sync::Arc;

use super::{Custom, MoveList};
use crate::combinatorial::game::{Part, Position, Side};
use crate::combinatorial::rulesets::{Convention, Ruleset, abridged};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::{self, Scope, Value};
use crate::input::toml::{Data, Item, Table};
use crate::limits::Budget;

pub fn read(table: &Table, scope: &Scope, budget: &Budget) -> Result<Part> {
    let state = state_names(table.require("state")?)?;
    let inner = scope.with_inputs(&state);
    let moves = move_lists(table, &inner)?;
    let formula = |key| table.get(key).map(|item: &Item| inner.compile(&item.as_formula()?)).transpose();
    let prize = formula("final")?;
    let scored = moves.iter().find(|list| list.is_scored).map(|list| &list.formula).or(prize.as_ref());
    let convention = match (table.get("left"), scored) {
        (Some(_), Some(scored)) => {
            return Err(
                Error::input("scores need the same `moves` for both players, not `left` and `right`").at(scored.span())
            );
        }
        (Some(_), None) => Convention::Partizan,
        (None, Some(_)) => Convention::Scoring,
        (None, None) => Convention::Impartial,
    };
    let item = table.require("start")?;
    let start = starts(item, scope)?;
    let custom = Custom {
        has_boards: item.span.text().contains("board(")
            || moves.iter().any(|list| list.formula.span().text().contains("regions(")),
        starts_flat: start.iter().all(|(position, _)| position.as_list().is_none()),
        guard: formula("where")?,
        state,
        moves,
        convention,
        prize,
    };
    let positions: Vec<Position> = start.iter().map(|(position, _)| position.clone()).collect();
    custom.check_brackets(&positions, item, budget)?;
    for (position, item) in &start {
        let help = format!("`start` is a list of positions: start = [[{}]]", custom.state.join(", "));
        custom.check_shape(position).map_err(|error| error.at(&item.span).with_help(help))?;
        if !custom.is_allowed(position, budget)? {
            return Err(Error::input(format!("`where` does not allow the start {}", abridged(position))).at(&item.span));
        }
    }
    if convention == Convention::Scoring && positions.len() != 1 {
        let error =
            Error::input(format!("a game with scores has one component, but `start` lists {}", positions.len()));
        return Err(error
            .at(&item.span)
            .with_help("a position that is a list needs its own brackets: start = [[4, 5, 1]]"));
    }
    Ok(Part { rules: Arc::new(custom), start: positions })
}

impl Custom {
    /// Blames `start` if the moves fail on its first entry but suit the whole list.
    fn check_brackets(&self, start: &[Position], item: &Item, budget: &Budget) -> Result<()> {
        let ([name], Some(first)) = (&self.state[..], start.first()) else { return Ok(()) };
        let glance = budget.with_quota(Budget::SECOND / 100);
        let fails = self.moves(first, &glance).is_err_and(|error| error.kind() == ErrorKind::Input);
        if !fails || self.moves(&Value::List(start.into()), &glance).is_err() {
            return Ok(());
        }
        let error = Error::input(format!("`start` makes `{name}` {}, which the moves cannot use", first.describe()));
        let help = match start {
            [Value::Label(word)] => format!("for a list of letters, write start = [\"chars('{word}')\"]"),
            _ => format!("each entry of `start` is a component; for one list, write start = [{}]", item.span.text()),
        };
        Err(error.at(&item.span).with_help(help))
    }
}

fn move_lists(table: &Table, scope: &Scope) -> Result<Vec<MoveList>> {
    let keys = match table.entry("left").or(table.entry("right")) {
        None => vec![("moves", None)],
        Some((key, _)) if table.get("moves").is_some() => {
            return Err(Error::input("give either `moves`, or `left` and `right`").at(key.span()));
        }
        Some(_) => vec![("left", Some(Side::Left)), ("right", Some(Side::Right))],
    };
    let mut lists = Vec::new();
    for (key, owner) in keys {
        for item in table.require(key)?.one_or_many() {
            let (formula, is_scored) = scope.compile_moves(&item.as_formula()?)?;
            lists.push(MoveList { formula, owner, is_scored });
        }
    }
    Ok(lists)
}

/// The starting positions, each with the place to blame for it.
fn starts<'a>(item: &'a Item, scope: &Scope) -> Result<Vec<(Position, &'a Item)>> {
    if let Data::Array(items) = &item.data {
        return items.iter().map(|item| Ok((position(item, scope)?, item))).collect();
    }
    let value = position(item, scope)?;
    Ok(value.as_list().unwrap_or(std::slice::from_ref(&value)).iter().map(|value| (value.clone(), item)).collect())
}

fn position(item: &Item, scope: &Scope) -> Result<Position> {
    match &item.data {
        Data::Bool(truth) => Ok((*truth).into()),
        Data::Array(items) => items.iter().map(|item| position(item, scope)).collect::<Result<_>>().map(Value::List),
        Data::String(word)
            if word.as_str().len() > 2 && word.as_str().chars().all(|c| c.is_alphabetic() || "_.".contains(c)) =>
        {
            let help = format!("for a list of letters, write \"chars('{}')\"", word.as_str());
            item.value(scope).map_err(|error| error.with_help(help))
        }
        _ => item.value(scope),
    }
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

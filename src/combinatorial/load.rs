//! Combinatorial games from TOML. Each ruleset reads its own keys.

use super::game::{Game, Part};
use super::rulesets::{self, Convention, NOTATIONS, Notation};
use crate::diagnostic::{Error, Result};
use crate::formula::Scope;
use crate::input::COMMON_KEYS;
use crate::input::toml::{Item, Table, move_up};
use crate::limits::Budget;

pub fn read(table: &Table, scope: &Scope, budget: &Budget) -> Result<Game> {
    let top_keys = [&COMMON_KEYS[..], &["misere"]].concat();
    let parts = match table.get("part") {
        Some(parts) => read_sum(table, parts, &top_keys, scope, budget)?,
        None => vec![read_part(table, &top_keys, scope, budget)?],
    };
    let names: Vec<String> = parts.iter().flat_map(|part| part.rules.state_names()).cloned().collect();
    scope.with_inputs(&names).check_lets()?;
    let misere = table.get("misere").map(Item::as_bool).transpose()?.unwrap_or(false);
    let game = Game { parts, misere, scope: scope.clone() };
    let refusal = match game.convention() {
        Convention::Partizan if misere => Some(("misere", "misère play of partizan games is not supported")),
        Convention::Scoring if misere => Some(("misere", "`misere` has no meaning in a game with scores")),
        Convention::Scoring if game.parts.len() > 1 => Some(("part", "a game with scores cannot be part of a sum")),
        _ => None,
    };
    match refusal {
        Some((key, message)) => Err(Error::input(message).at(&table.require(key)?.span)),
        None => Ok(game),
    }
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
    let notation = notation(table)?;
    let keys = notation.key_names();
    for owner in NOTATIONS {
        let mut foreign = owner.key_names().into_iter().filter(|key| !keys.contains(key));
        if let Some((key, _)) = foreign.find_map(|key| table.entry(key)) {
            let name = notation.name;
            let error = Error::input(format!("`{}` is a key of `{}`, not of `{name}`", key.as_str(), owner.name));
            return Err(error.at(key.span()).with_help(format!("the keys of `{name}` are {}", keys.join(", "))));
        }
    }
    table.allow_only(&[&["rules"], &keys[..], other_keys].concat())?;
    (notation.read)(table, scope, budget)
}

fn notation(table: &Table) -> Result<&'static Notation> {
    let text = table.require("rules")?.as_text()?;
    let found = NOTATIONS.iter().find(|notation| notation.name.eq_ignore_ascii_case(text.as_str().trim()));
    found.ok_or_else(|| {
        let names = rulesets::names();
        let help = format!("the rulesets are {}", names.join(", "));
        let error = Error::input(format!("unknown rules `{}`", text.as_str())).at(text.span());
        error.suggesting(text.as_str(), names).with_help(help)
    })
}

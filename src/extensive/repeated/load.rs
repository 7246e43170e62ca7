//! `repeat = "inf"`, `discount` and `[[phase]]`.

use std::sync::Arc;

use super::Repeated;
use super::engine::{Game, Phase};
use crate::algebra::RatFn;
use crate::diagnostic::{Error, Result};
use crate::formula::{Scope, Symbols, Text, Value};
use crate::input::labels::from_label;
use crate::input::matrix::Remarks;
use crate::input::names;
use crate::input::toml::{Data, Item, Table, move_up};
use crate::kind::Kind;
use crate::limits::Budget;
use crate::num;
use crate::strategic::{self, load::actions};

const MAX_PHASES: usize = 100;

/// The factor's name, unless the file gives `discount`.
const DELTA: &str = "delta";

/// Whether a file asks for endless repetition.
pub fn describes(root: &Table) -> bool {
    let Some(Item { data: Data::String(text), .. }) = root.get("repeat") else { return false };
    matches!(text.as_str().trim().to_lowercase().as_str(), "inf" | "infinity" | "∞")
}

/// `settings` are of the form `NAME=VALUE`, and may fix `delta` although the file does not declare it.
pub fn read(root: &Table, settings: &[Text], budget: &Budget) -> Result<(Arc<dyn Kind>, Remarks)> {
    refuse_turns(root)?;
    let is_implied = root.get("discount").is_none() && !declares_delta(root);
    let (fixed, settings): (Vec<Text>, Vec<Text>) =
        settings.iter().cloned().partition(|setting| is_implied && value_for_delta(setting).is_some());
    let (scope, symbols) = names::read(root, &settings, budget)?;
    let one_round = root.without(&["repeat", "discount", "phase"]);
    let tables = phase_tables(root)?;
    let (stage, remarks) = strategic::load::read(&one_round, &scope, symbols, budget)?;

    let written = match (root.get("discount"), fixed.last()) {
        (Some(item), _) => Some(item.as_formula()?),
        (None, Some(setting)) => value_for_delta(setting),
        (None, None) => scope.definition_of(DELTA).map(|span| Text::rewritten(DELTA.into(), span.clone())),
    };
    let is_undeclared = |text: &Text| text.as_str().trim() == DELTA && scope.definition_of(DELTA).is_none();
    let written = written.filter(|text| !is_undeclared(text));
    let factor = written.as_ref().map(|text| read_factor(text, &scope)).transpose()?;
    let (symbols, free) = with_free_factor(stage.symbols().clone(), factor.as_ref(), &scope);
    let factor = factor.unwrap_or_else(|| RatFn::var(free));
    let scope = match scope.definition_of(DELTA) {
        Some(_) => scope,
        None => scope.with_constant(DELTA, factor.clone().into()),
    };
    let factor_span = written.map_or(root.require("repeat")?.span.clone(), |text| text.span().clone());
    let phases = read_phases(&tables, &stage, &scope)?;
    let round = stage.clone().into_kind();
    let game = Game { stage, symbols, free, factor, factor_span, scope, phases };
    Ok((Arc::new(Repeated { game, round }), remarks))
}

/// The loader of one round would pass over these keys.
fn refuse_turns(root: &Table) -> Result<()> {
    let players = root.get("player").map_or(&[][..], Item::one_or_many);
    for table in players.iter().filter_map(|item| item.as_table().ok()).chain([root]) {
        if let Some((key, _)) = ["order", "types", "stage", "tree"].into_iter().find_map(|key| table.entry(key)) {
            let message = format!("only a strategic game can be repeated for ever, not one with `{}`", key.as_str());
            return Err(Error::unsupported(message).at(key.span()));
        }
    }
    Ok(())
}

fn declares_delta(root: &Table) -> bool {
    let symbols = root.get("symbols").map_or(&[][..], Item::one_or_many);
    let has_key = |section| root.get(section).and_then(|item| item.as_table().ok()?.get(DELTA)).is_some();
    symbols.iter().any(|item| item.as_text().is_ok_and(|name| name.as_str() == DELTA))
        || has_key("parameters")
        || has_key("let")
}

fn value_for_delta(setting: &Text) -> Option<Text> {
    let (name, _) = setting.as_str().split_once('=')?;
    (name.trim() == DELTA).then(|| setting.slice(name.len() + 1..setting.as_str().len()))
}

fn read_factor(text: &Text, scope: &Scope) -> Result<RatFn> {
    let value = scope.evaluate(text)?;
    let refusal = || match value {
        Value::Real(_) => Error::unsupported("the discount factor must be a rational number or a symbol"),
        _ => Error::input(format!("expected a discount factor, found {}", value.describe())),
    };
    let factor = value.to_ratfn().ok_or_else(|| refusal().at(text.span()))?;
    if factor.as_constant().is_some_and(|factor| factor <= num::integer(0) || factor >= num::integer(1)) {
        let message = "in endless play, the discount factor must be above 0 and below 1";
        return Err(Error::input(message).at(text.span()));
    }
    Ok(factor)
}

/// The symbols with one that stands for any discount factor, and its place. The file's own serves, if it has one.
fn with_free_factor(mut symbols: Symbols, factor: Option<&RatFn>, scope: &Scope) -> (Symbols, usize) {
    let count = symbols.names.len();
    if let Some(own) = (0..count).find(|&var| factor == Some(&RatFn::var(var))) {
        return (symbols, own);
    }
    let mut name = DELTA.to_owned();
    while symbols.names.contains(&name) || factor.is_none() && scope.definition_of(&name).is_some() {
        name.push('_');
    }
    symbols.names.push(name);
    (symbols, count)
}

fn phase_tables(root: &Table) -> Result<Vec<&Table>> {
    let Some(item) = root.get("phase") else { return Ok(Vec::new()) };
    let items = item.as_array().map_err(|_| item.expected("a [[phase]] table for each phase"))?;
    if let Some(extra) = items.get(MAX_PHASES) {
        return Err(Error::limit(format!("this is past the limit of {MAX_PHASES} phases")).at(&extra.span));
    }
    let tables: Vec<&Table> = items.iter().map(Item::as_table).collect::<Result<_>>()?;
    for table in &tables {
        let top_level = ["discount", "matrix", "payoff", "actions", "interval", "players", "symbols", "assume"];
        if let Some((key, _)) = top_level.into_iter().find_map(|key| table.entry(key)) {
            let error = Error::input(format!("`{}` is misplaced inside [[phase]]", key.as_str()));
            return Err(error.at(key.span()).with_help(move_up(key.as_str())));
        }
        table.allow_only(&["name", "play", "then", "otherwise"])?;
    }
    Ok(tables)
}

fn read_phases(tables: &[&Table], stage: &strategic::Game, scope: &Scope) -> Result<Vec<Phase>> {
    let mut names: Vec<String> = Vec::new();
    for table in tables {
        let name = table.require("name")?.as_formula()?;
        if names.iter().any(|known| known == name.as_str()) {
            return Err(Error::input(format!("two phases have the name `{}`", name.as_str())).at(name.span()));
        }
        names.push(name.as_str().to_owned());
    }
    let place_of = |item: &Item| {
        let name = item.as_formula().map_err(|_| item.expected("the name of a phase"))?;
        names.iter().position(|known| known == name.as_str()).ok_or_else(|| {
            let error = Error::input(format!("there is no phase named `{}`", name.as_str())).at(&item.span);
            error.suggesting(name.as_str(), names.iter().map(String::as_str))
        })
    };
    let players = super::engine::names(stage).len();
    let mut phases = Vec::new();
    for (place, table) in tables.iter().enumerate() {
        let then = table.get("then").map_or(Ok(place), place_of)?;
        let otherwise = match table.get("otherwise") {
            None => vec![then; players],
            Some(item @ Item { data: Data::Array(_), .. }) => {
                for_each_player(item, players, "otherwise", "phase")?.iter().map(place_of).collect::<Result<_>>()?
            }
            Some(item) => vec![place_of(item)?; players],
        };
        let play = table.require("play")?;
        let entries = for_each_player(play, players, "play", "action")?.iter().enumerate();
        let actions = entries.map(|(player, item)| read_action(item, stage, player, scope)).collect::<Result<_>>()?;
        phases.push(Phase { name: names[place].clone(), play: actions, span: play.span.clone(), then, otherwise });
    }
    match first_unreached(&phases) {
        None => Ok(phases),
        Some(place) => Err(Error::input(format!("play never reaches the phase `{}`", names[place]))
            .at(&tables[place].require("name")?.span)
            .with_help("play starts in the first phase, and moves on by `then` and `otherwise`")),
    }
}

fn for_each_player<'a>(item: &'a Item, players: usize, key: &str, noun: &str) -> Result<&'a [Item]> {
    let items = item.as_array().map_err(|_| item.expected(&format!("an array with one {noun} for each player")))?;
    if items.len() != players {
        let message = format!("`{key}` needs one {noun} for each of the {players} players, but has {}", items.len());
        return Err(Error::input(message).at(&item.span));
    }
    Ok(items)
}

fn read_action(item: &Item, stage: &strategic::Game, player: usize, scope: &Scope) -> Result<Value> {
    let strategic::Game::Finite(game) = stage else {
        let value = item.value(&scope.for_player(player))?;
        let not_a_number = || Error::input(format!("expected a number, found {}", value.describe())).at(&item.span);
        return if value.is_number() { Ok(value.clone()) } else { Err(not_a_number()) };
    };
    let owner = &game.players[player];
    let listed = Item { span: item.span.clone(), data: Data::Array(vec![item.clone()]) };
    let literal = actions::finite(&listed, scope)?.remove(0);
    let candidates = [Some(literal.clone()), item.value(&scope.for_player(player)).ok()];
    let is_meant = |action: &&Value| {
        candidates.iter().flatten().any(|value| value == *action || *value == from_label(&action.to_string()))
    };
    let exact = owner.actions.iter().find(|action| **action == literal);
    exact.or_else(|| owner.actions.iter().find(is_meant)).cloned().ok_or_else(|| {
        let labels: Vec<String> = owner.actions.iter().map(Value::to_string).collect();
        let error = Error::input(format!("{} has no action `{literal}`", owner.name)).at(&item.span);
        error.suggesting(&literal.to_string(), labels.iter().map(String::as_str))
    })
}

fn first_unreached(phases: &[Phase]) -> Option<usize> {
    let mut is_reached = vec![false; phases.len()];
    let mut pending = Vec::from_iter(phases.first().map(|_| 0));
    while let Some(place) = pending.pop() {
        if !std::mem::replace(&mut is_reached[place], true) {
            pending.push(phases[place].then);
            pending.extend(&phases[place].otherwise);
        }
    }
    is_reached.iter().position(|reached| !reached)
}

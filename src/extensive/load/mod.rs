//! Every notation for play in turns, lowered to one tree.

mod batch;
mod deferred;
mod efg;
mod outline;
mod players;
mod rules;
pub mod script;
mod stage;
mod tables;
mod unfold;

use std::sync::Arc;

use num_traits::Signed;

use self::script::{Script, TREE_KEYS};
use self::unfold::Repetition;
use super::Extensive;
use super::engine::amount;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Scope, Symbols};
use crate::input::matrix::Remarks;
use crate::input::toml::Table;
use crate::input::{COMMON_KEYS, Options};
use crate::kind::{Kind, Loaded};
use crate::limits::Budget;
use crate::strategic::load::{GAME_KEYS, SHARED_KEYS};

/// Whether a file has play in turns or private types, even if a table's header has captured the key that says so.
pub fn describes(root: &Table) -> bool {
    let players = root.get("player").map_or(&[][..], |item| item.one_or_many());
    let mut tables = players.iter().filter_map(|item| item.as_table().ok()).chain([root]);
    let has_keys = |table: &Table| ["tree", "stage"].iter().chain(&TREE_KEYS).any(|key| table.get(key).is_some());
    tables.any(has_keys) || root.get("matrix").is_some_and(|item| item.as_table().is_ok())
}

/// A warning for a key of a tree that the header `[parameters]` has captured, which leaves a valid but other game.
pub fn captured_key(root: &Table) -> Option<String> {
    let parameters = root.get("parameters")?.as_table().ok()?;
    let key = ["order", "types", "repeat"]
        .into_iter()
        .find(|key| parameters.get(key).is_some() && root.get(key).is_none())?;
    Some(format!("`{key}` is read as a parameter. If it says how the game is played, move it above [parameters]."))
}

pub fn efg(source: &Span, options: &Options, budget: &Budget) -> Result<Loaded> {
    let (tree, about) = efg::read(source, budget)?;
    Ok(Loaded { about, game: Arc::new(Extensive::new(vec![Arc::new(tree)], Scope::default(), options)) })
}

pub fn read(
    root: &Table,
    scope: &Scope,
    symbols: Symbols,
    options: &Options,
    budget: &Budget,
) -> Result<(Arc<dyn Kind>, Remarks)> {
    if let Some((key, _)) = root.entry("phase") {
        return Err(Error::input("a plan in [[phase]] tables needs repeat = \"inf\"").at(key.span()));
    }
    if let Some(item) = root.get("tree") {
        root.allow_only(&[&COMMON_KEYS[..], &["tree", "players", "symbols", "assume"]].concat())?;
        scope.check_lets()?;
        let cases = outline::read(root, item.as_text()?, scope, symbols, budget)?;
        return Ok((Arc::new(Extensive::new(cases, scope.clone(), options)), Remarks::default()));
    }
    root.allow_only(&[&COMMON_KEYS[..], &GAME_KEYS, &SHARED_KEYS, &TREE_KEYS, &["stage", "tree"]].concat())?;
    let repetition = repetition(root, scope)?;
    let script = Script::read(root, scope, symbols, budget)?;
    if script.has_real_actions() {
        if let Some(item) = root.get("repeat") {
            return super::stages::read_repeated(script, repetition.rounds, &repetition.discount, &item.span);
        }
        return super::stages::read(script, budget);
    }
    if script.stages.is_empty() {
        return Err(Error::input("a game needs at least one stage").at(&root.span));
    }
    let cases = unfold::trees(&script, &repetition, budget)?;
    let typed = (0..script.players.len()).filter(|&player| !script.types[player].is_empty()).collect();
    let owners =
        script.moves().flat_map(|turn| turn.slots.clone().map(|slot| (script.variables[slot].clone(), turn.player)));
    let variables = owners.collect();
    let round = (repetition.rounds > 1).then(|| script.moves().count());
    let game = Extensive { typed, variables, round, ..Extensive::new(cases, scope.clone(), options) };
    Ok((Arc::new(game), script.remarks))
}

fn repetition(root: &Table, scope: &Scope) -> Result<Repetition> {
    let Some(repeat) = root.get("repeat") else {
        return match root.entry("discount") {
            Some((key, _)) => {
                Err(Error::input("`discount` weighs the rounds of `repeat`, and there is none").at(key.span()))
            }
            None => Ok(Repetition { rounds: 1, discount: amount::ONE }),
        };
    };
    if root.get("stage").is_some() {
        return Err(Error::input("`repeat` is for a strategic game, not for [[stage]] tables").at(&repeat.span));
    }
    let count = repeat.natural(scope).map_err(|error| error.with_help("for endless play, write repeat = \"inf\""));
    let rounds = usize::try_from(count?).unwrap_or(usize::MAX);
    if rounds == 0 {
        return Err(Error::input("a game is played at least once").at(&repeat.span));
    }
    let Some(item) = root.get("discount") else { return Ok(Repetition { rounds, discount: amount::ONE }) };
    let discount = players::evaluate(&item.as_formula()?, scope)?;
    if discount.to_rational().is_some_and(|discount| discount.is_negative()) {
        return Err(Error::input("a discount factor cannot be below 0").at(&item.span));
    }
    Ok(Repetition { rounds, discount })
}

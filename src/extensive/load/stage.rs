//! The `[[stage]]` tables.

use super::players;
use super::script::{Choices, Move, Script, Stage};
use crate::diagnostic::{Error, Result};
use crate::formula;
use crate::input::toml::{Item, Table, move_up};
use crate::sort::Sort;

const KEYS: [&str; 7] = ["player", "variable", "actions", "interval", "chance", "seen_by", "when"];

pub fn read(root: &Table, stages: &Item, script: &mut Script) -> Result<()> {
    let items = stages.as_array().map_err(|_| stages.expected("a [[stage]] table for each step of play"))?;
    let own = players::tables(root)?;
    if let Some((key, _)) = own.into_iter().chain([root]).find_map(|table| table.entry("variable")) {
        return Err(Error::input("in a game with stages, `variable` belongs in a [[stage]]").at(key.span()));
    }
    for item in items {
        let table = item.as_table()?;
        let top_level = ["payoff", "matrix", "players", "symbols", "assume", "title", "types"];
        if let Some((key, _)) = top_level.iter().find_map(|key| table.entry(key)) {
            let error = Error::input(format!("`{}` is misplaced inside [[stage]]", key.as_str()));
            return Err(error.at(key.span()).with_help(move_up(key.as_str())));
        }
        table.allow_only(&KEYS)?;
        let seen = listed_players(table.get("seen_by"), script)?;
        let seen_by = (0..script.players.len()).map(|player| seen.contains(&player)).collect();
        let moves = moves(root, table, script)?;
        script.stages.push(Stage { span: table.span.clone(), when: table.get("when").cloned(), seen_by, moves });
    }
    Ok(())
}

/// In player order; by default everyone.
fn listed_players(item: Option<&Item>, script: &Script) -> Result<Vec<usize>> {
    let Some(item) = item else { return Ok((0..script.players.len()).collect()) };
    let mut players = Vec::new();
    for entry in item.one_or_many() {
        let player = script.read_player(entry)?;
        if players.contains(&player) {
            return Err(Error::input(format!("{} is listed twice", script.players[player])).at(&entry.span));
        }
        players.push(player);
    }
    players.order();
    Ok(players)
}

fn moves(root: &Table, stage: &Table, script: &mut Script) -> Result<Vec<Move>> {
    if let Some(outcomes) = stage.get("chance") {
        if let Some((key, _)) = ["player", "actions", "interval"].iter().find_map(|key| stage.entry(key)) {
            return Err(Error::input(format!("a stage of `chance` has no `{}`", key.as_str())).at(key.span()));
        }
        let slots = add_variables(stage, None, script)?;
        return Ok(vec![Move { player: None, slots, choices: Choices::Chance(outcomes.clone()) }]);
    }
    let movers = listed_players(stage.get("player"), script)?;
    if movers.is_empty() {
        return Err(Error::input("nobody moves in this stage").at(&stage.span));
    }
    let own = players::tables(root)?;
    let mut moves = Vec::new();
    for &player in &movers {
        let slots = add_variables(stage, (movers.len() > 1).then_some(player), script)?;
        let tables: Vec<_> = [stage].into_iter().chain(own.get(player).copied()).chain([root]).collect();
        moves.push(Move { player: Some(player), slots, choices: script.choices(&tables, player, &stage.span)? });
    }
    Ok(moves)
}

/// Names one move's variables. `numbered` is the mover, if she is one of several.
fn add_variables(stage: &Table, numbered: Option<usize>, script: &mut Script) -> Result<std::ops::Range<usize>> {
    let first = script.variables.len();
    let Some(item) = stage.get("variable") else {
        // No formula can spell this name.
        script.variables.push(format!("move {}", first + 1));
        return Ok(first..first + 1);
    };
    let names = item.one_or_many();
    if names.is_empty() || names.len() > 1 && (numbered.is_some() || stage.get("chance").is_some()) {
        return Err(Error::input("give one name here; only a lone mover may have a list of them").at(&item.span));
    }
    let suffix = numbered.map(|player| (player + 1).to_string()).unwrap_or_default();
    for name in names {
        script.add_variable(formula::name(name.as_text()?)? + &suffix, &name.span)?;
    }
    Ok(first..script.variables.len())
}

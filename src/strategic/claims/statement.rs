//! The shapes that strategic claims take. What a label or a formula means is left to the game's judge.

use super::{Topic, dominance};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Text, plain};
use crate::input::toml::{Data, Item, Table};
use crate::marking::{Terms, read_player};
use crate::strategic::finite::engine::dominance::Dominance;

/// What one claim says.
#[derive(Debug)]
pub enum Statement {
    Equilibrium(Profile),
    Equilibria(Extent, Vec<Regime>),
    /// The condition holds at exactly the pure equilibria.
    Region(Text),
    /// The condition holds at every pure equilibrium.
    Always(Text),
    /// Never empty.
    BestResponses(Vec<Response>),
    /// A set of actions for each player.
    Survivors(Vec<Item>, Dominance),
    Value(Item),
}

/// Which equilibria a list claims to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Pure,
    All,
    /// All of them where mixed ones can be found, and otherwise the pure ones.
    Solvable,
}

/// A strategy for each player, or for each but the one who responds.
#[derive(Debug)]
pub struct Profile {
    pub entries: Vec<Item>,
    pub span: Span,
}

/// Profiles that are said to be equilibria under a condition on the symbols, or always.
#[derive(Debug)]
pub struct Regime {
    pub when: Option<Text>,
    pub profiles: Vec<Profile>,
}

/// What is said to be best for one player, counting from 0.
#[derive(Debug)]
pub struct Response {
    pub player: usize,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    /// The best action, or a list of them, in terms of the others' actions.
    Function(Text),
    /// A condition on all the actions that holds just when the player's is best.
    Graph(Text),
    /// The best actions against one profile of the others.
    Against { others: Profile, actions: Item, when: Option<Text> },
}

impl Statement {
    pub fn read(topic: Topic, item: &Item, terms: &Terms, players: &[&str]) -> Result<Statement> {
        let count = players.len();
        let equilibria = |extent| {
            let regimes = item.one_or_many().iter().map(|entry| Regime::read(entry, count));
            Ok(Statement::Equilibria(extent, regimes.collect::<Result<_>>()?))
        };
        match topic {
            Topic::Equilibrium => Profile::read(item, count).map(Statement::Equilibrium),
            Topic::PureEquilibria => equilibria(Extent::Pure),
            Topic::Equilibria => equilibria(Extent::All),
            Topic::Regime => equilibria(Extent::Solvable),
            Topic::Region => item.as_formula().map(Statement::Region),
            Topic::Always => item.as_formula().map(Statement::Always),
            Topic::ResponseList | Topic::ResponseFunction => {
                if item.one_or_many().is_empty() {
                    return Err(Error::input("this lists no best response").at(&item.span));
                }
                let responses = item.one_or_many().iter().map(|entry| Response::read(entry.as_table()?, players));
                responses.collect::<Result<_>>().map(Statement::BestResponses)
            }
            Topic::Survivors => {
                let sets = item.as_array()?;
                if sets.len() != count {
                    let message = format!("`survivors` has a list of actions for each of the {count} players");
                    return Err(Error::input(message).at(&item.span));
                }
                Ok(Statement::Survivors(sets.to_vec(), dominance(terms)?))
            }
            Topic::Value => Ok(Statement::Value(item.clone())),
        }
    }
}

impl Profile {
    fn read(item: &Item, players: usize) -> Result<Profile> {
        Profile::of_length(item, players).map_err(|found| {
            let message = format!("a profile has an entry for each of the {players} players, and this has {found}");
            let help = "each profile has brackets of its own, as in [[\"T\", \"L\"]] for a list of one";
            let error = Error::input(message).at(&item.span);
            if found == 1 { error.with_help(help) } else { error }
        })
    }

    /// What one of the `players` faces.
    pub fn read_others(item: &Item, players: usize) -> Result<Profile> {
        let others = players - 1;
        Profile::of_length(item, others).map_err(|_| {
            Error::input(format!("`against` has an entry for each of the {others} other players")).at(&item.span)
        })
    }

    /// Fails with the length that the item has.
    fn of_length(item: &Item, length: usize) -> Result<Profile, usize> {
        let entries = match entries(item) {
            entries if entries.len() == length => entries,
            // A lone strategy needs no brackets, though it may be a list itself.
            _ if length == 1 => vec![item.clone()],
            entries => return Err(entries.len()),
        };
        Ok(Profile { entries, span: item.span.clone() })
    }
}

impl Regime {
    const KEYS: [&str; 3] = ["when", "equilibrium", "equilibria"];

    /// A profile, or a table of a condition and the equilibria under it.
    fn read(item: &Item, players: usize) -> Result<Regime> {
        // With one player, any other table is a mixed strategy.
        let is_regime = |table: &&Table| players > 1 || Regime::KEYS.iter().any(|key| table.get(key).is_some());
        let Some(table) = item.as_table().ok().filter(is_regime) else {
            return Ok(Regime { when: None, profiles: vec![Profile::read(item, players)?] });
        };
        table.allow_only(&Regime::KEYS)?;
        let several = table.get("equilibria").map(Item::as_array).transpose()?;
        let single = if several.is_some() { table.get("equilibrium") } else { Some(table.require("equilibrium")?) };
        let profiles = several.into_iter().flatten().chain(single).map(|profile| Profile::read(profile, players));
        Ok(Regime { when: when(table)?, profiles: profiles.collect::<Result<_>>()? })
    }
}

impl Response {
    fn read(table: &Table, players: &[&str]) -> Result<Response> {
        let player = read_player(table.require("player")?, players)?;
        let form = if let Some(formula) = table.get("formula") {
            table.allow_only(&["player", "formula"])?;
            Form::Function(formula.as_formula()?)
        } else if let Some(condition) = table.get("region") {
            table.allow_only(&["player", "region"])?;
            Form::Graph(condition.as_formula()?)
        } else {
            table.allow_only(&["player", "against", "actions", "when", "formula", "region"])?;
            let others = Profile::read_others(table.require("against")?, players.len())?;
            Form::Against { others, actions: table.require("actions")?.clone(), when: when(table)? }
        };
        Ok(Response { player, form })
    }

    /// Whether it answers whatever the others do.
    pub fn is_general(&self) -> bool {
        !matches!(self.form, Form::Against { .. })
    }
}

fn when(table: &Table) -> Result<Option<Text>> {
    table.get("when").map(Item::as_formula).transpose()
}

/// The entries of an array, of a string such as `"(T, L)"`, or else the item alone.
pub fn entries(item: &Item) -> Vec<Item> {
    let Data::String(text) = &item.data else { return item.one_or_many().to_vec() };
    let Some(parts) = tuple_parts(text.as_str()) else { return vec![item.clone()] };
    parts.into_iter().map(|part| string(Text::rewritten(part.trim().into(), item.span.clone()))).collect()
}

/// What stands between the commas of `(a, b)`, whose parts may have brackets of their own.
fn tuple_parts(text: &str) -> Option<Vec<&str>> {
    let inner = text.trim().strip_prefix(|c| plain(c) == '(')?.strip_suffix(|c| plain(c) == ')')?;
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (at, c) in inner.char_indices() {
        match plain(c) {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.checked_sub(1)?,
            ',' if depth == 0 => {
                parts.push(&inner[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(&inner[start..]);
    Some(parts)
}

/// A key or a part of a string, as an item of its own.
pub fn string(text: Text) -> Item {
    Item { span: text.span().clone(), data: Data::String(text) }
}

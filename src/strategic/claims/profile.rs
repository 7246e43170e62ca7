//! Profiles and lists of them: in order or by name, and always or by cases.

use itertools::Itertools;

use super::Cast;
use super::conditions::{by_cases, resolve_otherwise, when};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::input::toml::{Data, Item, Table};
use crate::marking::paper::{self, opened};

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

/// An entry, with the players that it names. One that names none belongs to the player in its place.
type Placed = (Vec<usize>, Item);

impl Profile {
    pub fn read(item: &Item, cast: &Cast) -> Result<Profile> {
        Profile::of_players(item, cast, &Vec::from_iter(0..cast.names.len()), &|name| strategy_owners(name, cast))
    }

    /// What one player faces.
    pub fn read_others(item: &Item, cast: &Cast, player: usize) -> Result<Profile> {
        let others = Vec::from_iter((0..cast.names.len()).filter(|&other| other != player));
        Profile::of_players(item, cast, &others, &|name| strategy_owners(name, cast))
    }

    /// A payoff for each player, which may be named as in `u1 = 4`.
    pub fn read_payoffs(item: &Item, cast: &Cast) -> Result<Profile> {
        // An action's variable is no name for a payoff, though it ends in the player's number too.
        let owners = |name: &str| match cast.by_variable(name) {
            Some(_) => None,
            None => cast.player(name).or_else(|| cast.by_subscript(name)).map(|player| vec![player]),
        };
        Profile::of_players(item, cast, &Vec::from_iter(0..cast.names.len()), &owners)
    }

    fn of_players(item: &Item, cast: &Cast, players: &[usize], owners: Owners) -> Result<Profile> {
        let fault = |message: String| Error::input(message).at(&item.span);
        let placed = placed(item, players.len(), owners)?;
        let found: usize = placed.iter().map(|(named, _)| named.len().max(1)).sum();
        if found != players.len() {
            let whom = if players.len() < cast.names.len() { "other players" } else { "players" };
            let count = players.len();
            return Err(fault(format!("this needs an entry for each of the {count} {whom}, and has {found}")));
        }
        let mut entries = vec![None; players.len()];
        for (place, (named, entry)) in placed.into_iter().enumerate() {
            for player in if named.is_empty() { vec![players[place]] } else { named } {
                let name = &cast.names[player];
                let slot = players.iter().position(|&other| other == player);
                let slot =
                    slot.ok_or_else(|| fault(format!("{name} is the one who responds, and has no entry here")))?;
                if entries[slot].replace(entry.clone()).is_some() {
                    return Err(fault(format!("this gives {name} two entries")));
                }
            }
        }
        Ok(Profile { entries: entries.into_iter().flatten().collect(), span: item.span.clone() })
    }
}

/// The players that a name stands for: none, if it is a `[let]` value that is given in passing.
type Owners<'a> = &'a dyn Fn(&str) -> Option<Vec<usize>>;

fn strategy_owners(name: &str, cast: &Cast) -> Option<Vec<usize>> {
    // Where the actions are numbers, `p = 1` would be taken for an action.
    let by_probability = || cast.by_probability(name).filter(|&player| cast.labelled[player].is_some());
    let aside = || cast.lets.contains(&super::cast::bare(name)).then(Vec::new);
    let everyone = || cast.is_stem(name).then(|| Vec::from_iter(0..cast.names.len()));
    cast.player(name).or_else(by_probability).map(|player| vec![player]).or_else(everyone).or_else(aside)
}

fn placed(item: &Item, length: usize, owners: Owners) -> Result<Vec<Placed>> {
    let whole = opened(item);
    let listed = match &whole.data {
        Data::Table(table) => {
            let named = table.entries().iter().map(|(key, entry)| Some((owners(key.as_str())?, entry.clone())));
            let Some(mut named) = named.collect::<Option<Vec<Placed>>>() else {
                return Ok(vec![(Vec::new(), whole.clone())]);
            };
            named.retain(|(players, _)| !players.is_empty());
            return Ok(named);
        }
        Data::Array(items) => match &items[..] {
            [only] if length > 1 && only.as_array().is_ok() => return placed(only, length, owners),
            items => items.to_vec(),
        },
        _ => vec![item.clone()],
    };
    let mut entries = Vec::new();
    for entry in &listed {
        let room = length.saturating_sub(entries.len());
        entries.extend(named(entry, owners)?.unwrap_or_else(|| repeated(entry, room)));
    }
    // A lone strategy needs no brackets, though it may be a list itself.
    let is_lone = length == 1 && entries.len() != 1 && entries.iter().all(|(named, _)| named.is_empty());
    Ok(if is_lone { vec![(Vec::new(), item.clone())] } else { entries })
}

/// An entry in its place, or `Wait for 49 players` in as many, or `4 each` in all.
fn repeated(entry: &Item, room: usize) -> Vec<Placed> {
    let counted = || {
        if let Some((strategy, rest)) = paper::split_once(&paper::source(entry), &["each"])
            && rest.text().is_empty()
        {
            return Some(vec![(Vec::new(), paper::read(&strategy).ok()?); room]);
        }
        let [strategy, count] = &paper::split(&paper::source(entry), &["for"])[..] else { return None };
        let count = count.text().strip_suffix(" players")?.parse().ok().filter(|&count| count <= room)?;
        Some(vec![(Vec::new(), paper::read(strategy).ok()?); count])
    };
    counted().unwrap_or_else(|| vec![(Vec::new(), entry.clone())])
}

/// Reads `q1 = 2`, `q1 = q2 = 2`, `q1 = 2 and q2 = 4`, `(q1, q2) = (2, 4)` or `Firm 1: 2`.
fn named(entry: &Item, owners: Owners) -> Result<Option<Vec<Placed>>> {
    if entry.as_table().is_ok() {
        return Ok(None);
    }
    let mut entries = Vec::new();
    for clause in paper::split(&paper::source(entry), &["and"]) {
        let mut sides = paper::split(&clause, &["=", ":", "plays", "chooses"]);
        let names_count = sides.iter().take_while(|side| side_owners(side, owners).is_some()).count();
        let values = sides.split_off(names_count.min(sides.len() - 1));
        if sides.is_empty() {
            return Ok(None);
        }
        let last = &values[values.len() - 1];
        let whole = paper::through(&values[0], last);
        // In `q1 = (12 - 6)/3 = 2`, all but the last is working.
        let is_working = paper::split_once(&whole, &["if", "or", ":", "<", ">"]).is_none();
        let value = paper::read(if is_working { last } else { &whole })?;
        let players = sides.iter().flat_map(|side| side_owners(side, owners)).concat();
        match value.as_array() {
            Ok(items) if sides.len() == 1 && players.len() > 1 && items.len() == players.len() => {
                entries.extend(players.into_iter().map(|player| vec![player]).zip(items.iter().cloned()));
            }
            _ if players.is_empty() => {}
            _ => entries.push((players, value)),
        }
    }
    Ok(Some(entries))
}

fn side_owners(side: &Span, owners: Owners) -> Option<Vec<usize>> {
    let Some((_, inner)) = paper::enclosed(side) else { return owners(side.text()) };
    let names = paper::split(&inner, &[","]);
    names.iter().map(|name| owners(name.text())).collect::<Option<Vec<_>>>().map(|players| players.concat())
}

impl Regime {
    const KEYS: [&str; 3] = ["when", "equilibrium", "equilibria"];

    /// A list of profiles and cases. With `may_mix`, lists of numbers may be probabilities.
    pub fn read_all(item: &Item, cast: &Cast, may_mix: bool) -> Result<Vec<Regime>> {
        let mut regimes = match cases(&paper::source(item), cast, may_mix)? {
            Some(regimes) => regimes,
            None => Regime::listed(item, cast, may_mix)?,
        };
        resolve_otherwise(regimes.iter_mut().map(|regime| &mut regime.when).collect());
        Ok(regimes)
    }

    fn listed(item: &Item, cast: &Cast, may_mix: bool) -> Result<Vec<Regime>> {
        let always = |profile| vec![Regime { when: None, profiles: vec![profile] }];
        let whole = opened(item);
        if says_none(&whole) {
            return Ok(Vec::new());
        }
        if may_mix && is_one_mixed_profile(&whole, cast)? {
            return Profile::read(&whole, cast).map(always);
        }
        let regimes = whole.one_or_many().iter().map(|entry| Regime::read(entry, cast)).collect::<Result<Vec<_>>>();
        // A list of one often comes without brackets of its own. Lists of lists are never taken for that.
        let is_flat = whole.one_or_many().iter().any(|entry| entries(entry).len() == 1 && !is_regime(entry));
        let has_profiles = whole.one_or_many().iter().any(|entry| entry.as_array().is_ok() && !is_numeric(entry));
        match regimes {
            Err(error) if is_flat && !has_profiles => Profile::read(&whole, cast).map(always).map_err(|_| error),
            regimes => regimes,
        }
    }

    /// A profile, or a table of a condition and the equilibria under it.
    fn read(item: &Item, cast: &Cast) -> Result<Regime> {
        let Some(table) = item.as_table().ok().filter(|_| is_regime(item)) else {
            return Ok(Regime { when: None, profiles: vec![Profile::read(item, cast)?] });
        };
        table.allow_only(&Regime::KEYS)?;
        let several = table.get("equilibria").map(Item::as_array).transpose()?;
        let single = if several.is_some() { table.get("equilibrium") } else { Some(table.require("equilibrium")?) };
        let profiles = several.into_iter().flatten().chain(single).map(|profile| Profile::read(profile, cast));
        Ok(Regime { when: when(table)?, profiles: profiles.collect::<Result<_>>()? })
    }
}

fn is_regime(item: &Item) -> bool {
    item.as_table().is_ok_and(|table: &Table| Regime::KEYS.iter().any(|key| table.get(key).is_some()))
}

fn says_none(item: &Item) -> bool {
    let Data::String(text) = &item.data else { return false };
    let text = text.as_str().to_lowercase();
    let fillers =
        ["there", "is", "are", "pure", "strategy", "strategies", "in", "nash", "ne", "psne", "exists", "exist"];
    let words = text.split([' ', '-']).filter(|word| !fillers.contains(word) && !word.starts_with("equilibri"));
    matches!(words.collect::<Vec<_>>()[..], ["none" | "no" | "empty"])
}

/// Whether the item is a list of plain numbers and fractions.
fn is_numeric(item: &Item) -> bool {
    let is_plain = |c: char| c.is_ascii_digit() || "./% ".contains(c);
    entries(item).iter().all(|entry| paper::source(entry).text().chars().all(is_plain))
}

/// Whether a list, where equilibria are expected, is instead each player's probabilities.
fn is_one_mixed_profile(item: &Item, cast: &Cast) -> Result<bool> {
    let lists = item.one_or_many();
    let fits = |(list, &actions): (&Item, &Option<usize>)| Some(entries(list).len()) == actions && is_numeric(list);
    if lists.len() != cast.names.len() || !lists.iter().zip(&cast.labelled).all(fits) {
        return Ok(false);
    }
    let is_tuple = paper::enclosed(&item.span).is_some_and(|(brackets, _)| brackets[0] == '(');
    if cast.labelled == [Some(2); 2] && !is_tuple && !lists.iter().map(paper::to_toml).all_equal() {
        let error = Error::input("this could be one mixed equilibrium, or two that each give a probability per player");
        return Err(error.at(&item.span).with_help("name the actions, as in (1/3 T + 2/3 B, 1/2 L + 1/2 R)"));
    }
    Ok(true)
}

/// Reads `(1, 2) if a < 1; (0, 0) otherwise`.
fn cases(span: &Span, cast: &Cast, may_mix: bool) -> Result<Option<Vec<Regime>>> {
    let Some(cases) = by_cases(span) else { return Ok(None) };
    let mut regimes = Vec::new();
    for (answer, condition) in cases {
        let listed = Regime::listed(&paper::read(&answer)?, cast, may_mix)?;
        let profiles = listed.into_iter().flat_map(|regime| regime.profiles).collect();
        regimes.push(Regime { when: Some(condition), profiles });
    }
    Ok(Some(regimes))
}

/// The entries of an array, of a string such as `"(T, L)"`, or else the item alone.
pub fn entries(item: &Item) -> Vec<Item> {
    match opened(item).data {
        Data::Array(items) => items,
        _ => vec![item.clone()],
    }
}

/// A key or a part of a string, as an item of its own.
pub fn string(text: Text) -> Item {
    Item { span: text.span().clone(), data: Data::String(text) }
}

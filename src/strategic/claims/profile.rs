//! A profile, with its entries in order or by name.

use itertools::Itertools;

use super::Cast;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::input::toml::{Data, Item};
use crate::marking::paper::{self, opened};

/// A strategy for each player, or for each but the one who responds.
#[derive(Debug)]
pub struct Profile {
    pub entries: Vec<Item>,
    pub span: Span,
}

/// An entry, with the players that it names. One that names none belongs to the player in its place.
type Placed = (Vec<usize>, Item);

impl Profile {
    pub fn read(item: &Item, cast: &Cast) -> Result<Profile> {
        let item = &run_together(item, cast).unwrap_or_else(|| item.clone());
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
            None => {
                // `u1(2, 4)` is player 1's too.
                let subscript = || cast.by_subscript(name.split('(').next()?);
                cast.player(name).or_else(subscript).or_else(|| cast.by_custom(name)).map(|player| vec![player])
            }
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

pub(super) fn strategy_owners(name: &str, cast: &Cast) -> Option<Vec<usize>> {
    // Where the actions are numbers, `p = 1` would be taken for an action.
    let by_probability = || cast.by_probability(name).filter(|&player| cast.labelled[player].is_some());
    let bare = super::cast::bare(name);
    // The rest of a probability, as in `1 - p`, and the total `Q` of `q1` and `q2`, follow from the profile.
    let is_rest = bare.strip_prefix("1-").is_some_and(|name| cast.by_probability(name).is_some());
    let is_total = || bare != bare.to_lowercase() && cast.is_stem(&bare.to_lowercase()) && !cast.could_be_label(name);
    let aside = || (cast.lets.contains(&bare) || is_rest || is_total()).then(Vec::new);
    let everyone = || cast.is_stem(name).then(|| Vec::from_iter(0..cast.names.len()));
    let player = cast.player(name).or_else(by_probability).or_else(|| cast.by_custom(name));
    player.map(|player| vec![player]).or_else(everyone).or_else(aside)
}

/// Two players' labels as `TL`, `Top/Left` or `Top-Left`, if that splits in one way.
pub(super) fn run_together(item: &Item, cast: &Cast) -> Option<Item> {
    let span = paper::source(item);
    let text = span.text();
    if cast.names.len() != 2 || item.as_text().is_err() || text.len() > 100 || cast.could_be_label(text) {
        return None;
    }
    let halves = |(at, _)| {
        let first = text[..at].trim_end_matches(['/', '-', ' ']);
        let places = (cast.label(0, first)?, cast.label(1, &text[at..])?);
        let halves = [0..first.len(), at..text.len()].map(|range| paper::leaf(&paper::part(&span, range)));
        Some((places, halves))
    };
    let (_, halves) = text.char_indices().filter_map(halves).unique_by(|(places, _)| *places).exactly_one().ok()?;
    Some(Item { span: item.span.clone(), data: Data::Array(halves.into()) })
}

/// What may stand between a number of players and their strategy.
pub(super) const COUNTED: [&str; 4] = ["players choose", "players play", "player chooses", "player plays"];

/// What may stand between a name and its entry.
const VERBS: [&str; 13] =
    ["=", ":", "is", "plays", "chooses", "picks", "produces", "sets", "bids", "charges", "gets", "earns", "receives"];

/// Reads `Player 1: 1/3 T, 2/3 B, Player 2: L`, where each name opens an entry that runs to the next.
fn by_names(item: &Item, length: usize, owners: Owners) -> Option<Vec<Placed>> {
    let source = paper::source(item);
    let source = paper::enclosed(&source).map_or(source.clone(), |(_, inner)| inner);
    let mut groups: Vec<(Vec<usize>, Span)> = Vec::new();
    let pieces = paper::split(&source, &[",", ";", "\n", "and"]);
    for piece in pieces.iter().filter(|piece| !piece.text().is_empty()) {
        match paper::split_once(piece, &VERBS).and_then(|(name, rest)| Some((owners(name.text())?, rest))) {
            Some(group) => groups.push(group),
            None => {
                let (_, entry) = groups.last_mut()?;
                *entry = paper::through(entry, piece);
            }
        }
    }
    if groups.len() != length || pieces.len() == length || groups.iter().any(|(players, _)| players.len() != 1) {
        return None;
    }
    groups.into_iter().map(|(players, entry)| Some((players, paper::read(&entry).ok()?))).collect()
}

fn placed(item: &Item, length: usize, owners: Owners) -> Result<Vec<Placed>> {
    if let Some(entries) = by_names(item, length, owners) {
        return Ok(entries);
    }
    if let Some(shared) = for_everyone(item, length).filter(|_| length > 1) {
        return Ok(vec![(Vec::new(), shared); length]);
    }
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

/// The strategy in `both play T` or `1/2 for each player`.
fn for_everyone(item: &Item, players: usize) -> Option<Item> {
    const SUBJECTS: [&str; 4] = ["both", "each", "everyone", "all"];
    const FILLERS: &str = "player players firm firms play plays choose chooses produce produces get gets bid bids";
    let is_filler = |word: &str| FILLERS.split(' ').any(|filler| filler == word);
    let (before, after) = paper::split_once(&paper::source(item), &SUBJECTS)?;
    let count = format!("{players} play ");
    let after = paper::part(&after, if after.text().starts_with(&count) { count.len() } else { 0 }..after.range.len());
    let skipped: usize = after.text().split(' ').take_while(|word| is_filler(word)).map(|word| word.len() + 1).sum();
    let after = paper::part(&after, skipped.min(after.range.len())..after.range.len());
    let strategy = match before.text().strip_suffix(" for") {
        Some(strategy) if after.text().is_empty() => paper::part(&before, 0..strategy.len()),
        _ if before.text().is_empty() && paper::split_once(&after, &SUBJECTS).is_none() => after,
        _ => return None,
    };
    // A label such as `All in` may open a list.
    let is_single = paper::split_once(&strategy, &[",", ";"]).is_none();
    paper::read(&strategy).ok().filter(|_| is_single)
}

/// An entry in its place, or `Wait for 49 players` and `49 players choose Wait` in as many, or `4 each` in all.
fn repeated(entry: &Item, room: usize) -> Vec<Placed> {
    let counted = || {
        if let Some((strategy, rest)) = paper::split_once(&paper::source(entry), &["each"])
            && rest.text().is_empty()
        {
            return Some(vec![(Vec::new(), paper::read(&strategy).ok()?); room]);
        }
        let source = paper::source(entry);
        let (count, strategy) = paper::split_once(&source, &COUNTED)
            .or_else(|| paper::split_once(&source, &["for"]).map(|(strategy, count)| (count, strategy)))
            .filter(|(count, _)| count.range.start == source.range.start || count.text().ends_with(" players"))?;
        let count = count.text().trim_end_matches(" players").parse().ok().filter(|&count| count <= room)?;
        Some(vec![(Vec::new(), paper::read(&strategy).ok()?); count])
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
        let mut sides = paper::split(&clause, &VERBS);
        let names_count = sides.iter().take_while(|side| side_owners(side, owners).is_some()).count();
        let values = sides.split_off(names_count.min(sides.len() - 1));
        if sides.is_empty() {
            return Ok(None);
        }
        let whole = paper::through(&values[0], &values[values.len() - 1]);
        // In `q1 = (12 - 6)/3 = 2`, all but the last is working.
        let is_working = paper::split_once(&whole, &[&["if", "or", "<", ">"], &VERBS[1..]].concat()).is_none();
        let value = if is_working { paper::result(&values) } else { paper::read(&whole) }?;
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

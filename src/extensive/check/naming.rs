//! Entries that are named, by player or by information set, rather than given in order.

use super::reading::{Reader, find, wording};
use crate::diagnostic::{Error, Result};
use crate::document::series;
use crate::formula::Text;
use crate::input::split;
use crate::input::toml::{Data, Item};
use crate::marking::opened;
use crate::strategic::claims::{Cast, entries, string};

pub type Named = Vec<(Text, Item)>;

/// The key for all the sets that a strategy does not name.
const THE_REST: [&str; 2] = ["otherwise", "else"];

/// The entries of a table, or of a list whose every entry is `NAME = VALUE`.
pub fn named(item: &Item) -> Option<Named> {
    if let Data::Table(table) = opened(item).data {
        return Some(table.entries().to_vec());
    }
    let pair = |entry: Item| {
        let [name, value] = <[Text; 2]>::try_from(split::at(entry.as_text().ok()?, '=')).ok()?;
        let inner = value.as_str().trim_matches(['\'', '"']).len();
        let is_quoted = inner > 0 && inner + 2 == value.as_str().len() && value.as_str().starts_with(['\'', '"']);
        Some((name, string(if is_quoted { value.slice(1..inner + 1) } else { value })))
    };
    entries(item).into_iter().map(pair).collect::<Option<Named>>().filter(|named| !named.is_empty())
}

/// A place as the text names it, without the words and brackets around its labels.
fn bare_place(place: &str) -> String {
    let words = place.split(|c: char| c.is_whitespace() || "(),;@".contains(c));
    let is_filler = |word: &&str| word.is_empty() || ["after", "as", "type", "at", "the"].contains(word);
    words.filter(|word| !is_filler(word)).collect::<Vec<_>>().join(" ")
}

impl Reader<'_> {
    pub(super) fn cast(&self) -> Cast {
        let players = &self.game.tree.players;
        Cast::new(players.iter().zip(players), &self.game.scope)
    }

    /// The entries of a list, in player order if each is named by its player, or as in `u1 = 4`.
    pub fn by_player(&self, item: &Item) -> Result<Vec<Item>> {
        let cast = self.cast();
        let owner = |(name, entry): (Text, Item)| {
            Some((cast.player(name.as_str()).or_else(|| cast.by_subscript(name.as_str()))?, entry))
        };
        let owned = named(item).and_then(|named| named.into_iter().map(owner).collect::<Option<Vec<_>>>());
        let Some(owned) = owned.filter(|_| cast.names.len() > 1) else { return Ok(entries(item)) };
        let mut placed = vec![None; cast.names.len()];
        for (player, entry) in owned {
            if placed[player].replace(entry).is_some() {
                return Err(Error::input(format!("this gives {} two entries", cast.names[player])).at(&item.span));
            }
        }
        let is_needed = |player: &usize| placed[*player].is_none() && !self.game.tree.sets_of(*player).is_empty();
        match (0..placed.len()).find(is_needed) {
            Some(player) => Err(Error::input(format!("this has no entry for {}", cast.names[player])).at(&item.span)),
            None => Ok(placed.into_iter().flatten().collect()),
        }
    }

    /// The one of these sets that has this `@name`, or that the text places so: `Weak`, `In`, `C, D` or `start`.
    pub(super) fn set_called(&self, sets: &[usize], places: &[String], key: &str) -> Option<usize> {
        let key = bare_place(key);
        let names: Vec<_> =
            sets.iter().map(|&set| self.game.tree.set_name(set).unwrap_or_default().to_owned()).collect();
        let is_unique =
            |labels: &[String], place: &usize| labels.iter().filter(|it| **it == labels[*place]).count() == 1;
        let only = |labels: &[String]| find(labels, &key).filter(|place| !key.is_empty() && is_unique(labels, place));
        only(&names).or_else(|| only(places)).map(|place| sets[place])
    }

    /// What [`Reader::set_called`] compares keys with.
    pub(super) fn places(&self, sets: &[usize]) -> Result<Vec<String>> {
        self.unknowns.space.budget().spend(200 * (sets.len() * sets.len().min(200)) as u64)?;
        Ok(sets.iter().map(|&set| bare_place(&self.game.place(set))).collect())
    }

    /// An entry for each of a player's sets, if the strategy names them or says `always`.
    pub(super) fn by_set(&self, player: usize, item: &Item) -> Result<Option<Vec<Item>>> {
        let sets = Vec::from_iter(self.game.tree.sets_of(player));
        let words = wording(item);
        if words.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("always ")) {
            let action = string(Text::rewritten(words[7..].to_owned(), item.span.clone()));
            return Ok(Some(vec![action; sets.len()]));
        }
        let Data::Table(table) = opened(item).data else { return Ok(None) };
        let name = &self.game.tree.players[player];
        let places = self.places(&sets)?;
        let mut placed = vec![None; sets.len()];
        let mut rest = None;
        for (key, entry) in table.entries() {
            let slot = match self.set_called(&sets, &places, key.as_str()) {
                Some(set) => &mut placed[set - sets[0]],
                None if THE_REST.contains(&key.as_str()) => &mut rest,
                None => {
                    let help = format!("the keys here are {}, or `otherwise`", series(&places, "and", 8));
                    let message = format!("`{}` names no information set of {name}", key.as_str());
                    return Err(Error::input(message).at(key.span()).with_help(help));
                }
            };
            if slot.replace(entry.clone()).is_some() {
                return Err(Error::input("this information set has an action already").at(key.span()));
            }
        }
        let entry = |(entry, &set): (Option<Item>, &usize)| {
            let missing = || format!("this does not say what {name} plays {}", self.game.place(set));
            entry.or_else(|| rest.clone()).ok_or_else(|| Error::input(missing()).at(&item.span))
        };
        placed.into_iter().zip(&sets).map(entry).collect::<Result<_>>().map(Some)
    }
}

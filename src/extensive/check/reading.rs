//! Strategies and beliefs as students write them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Error, Result};
use crate::document::series;
use crate::extensive::Extensive;
use crate::extensive::engine::{Unknowns, amount};
use crate::formula::{Text, Value, plain};
use crate::input::labels::from_label;
use crate::input::toml::{Data, Item};
use crate::marking::{self, Written, opened};
use crate::num::{Rational, integer};
use crate::strategic::claims::{entries, string};

/// A number as it was written. The exact one may be as far as `slack` from it.
#[derive(Debug, Clone, PartialEq)]
pub struct Claimed {
    pub value: Value,
    pub slack: Rational,
}

pub type Lottery = Vec<Claimed>;

pub struct Reader<'a> {
    pub game: &'a Extensive,
    pub unknowns: &'a Unknowns,
}

fn exact(value: Value) -> Claimed {
    Claimed { value, slack: Rational::default() }
}

fn certain(place: usize, size: usize) -> Lottery {
    (0..size).map(|other| exact(Value::from(other == place))).collect()
}

fn twice(lottery: Lottery) -> [Lottery; 2] {
    [lottery.clone(), lottery]
}

pub fn values(lottery: &[Claimed]) -> Vec<Value> {
    lottery.iter().map(|entry| entry.value.clone()).collect()
}

/// An item's words, as they were typed.
pub fn wording(item: &Item) -> String {
    match &item.data {
        Data::String(text) => text.as_str().trim().to_owned(),
        Data::Array(parts) => format!("({})", parts.iter().map(wording).collect::<Vec<_>>().join(", ")),
        _ => item.span.text().to_owned(),
    }
}

/// The place of a label, whatever its letter case and spacing if that leaves no doubt, or of an equal number.
pub fn find(labels: &[String], written: &str) -> Option<usize> {
    let loose = |text: &str| {
        let text: String = text.chars().map(plain).filter(|c| !c.is_whitespace()).collect();
        from_label(&text.to_lowercase())
    };
    let mut alike = (0..labels.len()).filter(|&place| loose(&labels[place]) == loose(written));
    labels.iter().position(|label| label == written).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

pub fn find_label(labels: &[String], item: &Item, what: &str) -> Result<usize> {
    find(labels, &wording(item)).ok_or_else(|| {
        let message = format!("`{}` is not {what}", marking::clipped(&wording(item), 40));
        Error::input(message).at(&item.span).with_help(format!("the choices there are {}", series(labels, "and", 8)))
    })
}

impl Reader<'_> {
    pub fn number(&self, item: &Item) -> Result<Claimed> {
        let space = &self.unknowns.space;
        let scope = self.game.scope.with_budget(space.budget());
        let value = marking::number(&scope, &item.as_formula()?)?.eval(&[], space.budget())?;
        let slack = Written { value: 0.into(), places: Written::places(item) }.tolerance();
        Ok(Claimed { value: space.term(&value, &item.span)?.into(), slack })
    }

    /// A lottery for each information set.
    pub fn profile(&self, item: &Item) -> Result<Vec<Lottery>> {
        let players = self.game.tree.players.len();
        let mut strategies = self.by_player(item)?;
        if players == 1 && strategies.len() != 1 {
            strategies = vec![item.clone()];
        }
        let movers: Vec<_> = (0..players).filter(|&player| !self.game.tree.sets_of(player).is_empty()).collect();
        let owners = if strategies.len() == movers.len() { movers } else { (0..players).collect() };
        if strategies.len() != owners.len() {
            let message =
                format!("a profile has an entry for each of the {players} players, and this has {}", strategies.len());
            return Err(Error::input(message).at(&item.span));
        }
        let strategies = owners.into_iter().zip(&strategies).map(|(player, item)| self.strategy(player, item));
        Ok(strategies.collect::<Result<Vec<_>>>()?.concat())
    }

    fn strategy(&self, player: usize, item: &Item) -> Result<Vec<Lottery>> {
        let tree = &self.game.tree;
        let sets = tree.sets_of(player);
        let name = &tree.players[player];
        if sets.is_empty() {
            return Ok(Vec::new());
        }
        let mut parts = entries(item);
        if sets.len() == 1 {
            return Ok(vec![self.choice(sets.start, if let [only] = &parts[..] { only } else { item })?]);
        }
        if let [only] = &parts[..] {
            let is_label = matches!(only.data, Data::String(_) | Data::Number(_));
            match is_label.then(|| self.split(player, only)) {
                Some(Ok(actions)) => {
                    return Ok(sets
                        .zip(actions)
                        .map(|(set, action)| certain(action, tree.actions(set).len()))
                        .collect());
                }
                Some(Err(error)) => parts = self.by_set(player, only)?.ok_or(error)?,
                None => parts = self.by_set(player, only)?.unwrap_or(parts),
            }
        }
        if parts.len() != sets.len() {
            let message = format!("a strategy of {name} has an entry for each of {} information sets", sets.len());
            return Err(Error::input(format!("{message}, and this has {}", parts.len())).at(&item.span));
        }
        sets.zip(&parts).map(|(set, part)| self.choice(set, part)).collect()
    }

    /// A strategy's label as an action for each set, if it can be cut in just one way. Initials may stand for actions.
    fn split(&self, player: usize, item: &Item) -> Result<Vec<usize>> {
        let tree = &self.game.tree;
        let written = wording(item);
        let is_gap = |c: char| c.is_whitespace() || ",;/-".contains(c);
        let mut is_ambiguous = false;
        let ways = [(true, false), (false, false), (true, true), (false, true)].map(|way| (way, false));
        for ((needs_gaps, ignores_case), by_initials) in ways.into_iter().chain([((false, true), true)]) {
            let fold = |text: &str| if ignores_case { text.to_lowercase() } else { text.to_owned() };
            let text = fold(&written);
            // After each set: for each length of what is left, the ways to get there, and the last step of one.
            let mut levels = vec![FxHashMap::from_iter([(text.len(), (1_usize, 0, 0))])];
            for set in tree.sets_of(player) {
                let mut next = FxHashMap::default();
                for (&left, &(ways, ..)) in &levels[levels.len() - 1] {
                    let rest = &text[text.len() - left..];
                    let spaced = rest.trim_start_matches(char::is_whitespace);
                    let mut starts = vec![rest, spaced, spaced.strip_prefix(is_gap).unwrap_or(spaced).trim_start()];
                    starts.dedup();
                    starts.retain(|start| !needs_gaps || left == text.len() || start.len() < left);
                    self.unknowns.space.budget().spend(20 * tree.actions(set).len() as u64)?;
                    for (start, (action, label)) in itertools::iproduct!(starts, tree.actions(set).iter().enumerate()) {
                        let initial = label.chars().next().filter(|initial| by_initials && initial.is_alphabetic());
                        if let Some(after) = start.strip_prefix(&fold(&initial.map_or(label.clone(), String::from))) {
                            let known = next.entry(after.len()).or_insert((0, left, action));
                            known.0 = ways.saturating_add(known.0);
                        }
                    }
                }
                levels.push(next);
            }
            match levels[levels.len() - 1].get(&0) {
                Some((1, ..)) => {
                    let back = |left: &mut usize, level: &FxHashMap<usize, (usize, usize, usize)>| {
                        let (_, before, action) = level[&*left];
                        *left = before;
                        Some(action)
                    };
                    let mut actions: Vec<_> = levels[1..].iter().rev().scan(0, back).collect();
                    actions.reverse();
                    return Ok(actions);
                }
                found => is_ambiguous |= found.is_some(),
            }
        }
        let (name, sets) = (&tree.players[player], tree.sets_of(player));
        let written = marking::clipped(&written, 40);
        if is_ambiguous {
            let error = Error::input(format!("`{written}` can be cut into {name}'s actions in several ways"));
            return Err(error.at(&item.span).with_help("write it as a list, with an action for each information set"));
        }
        let places: Vec<_> = sets.clone().take(8).map(|set| self.game.place(set)).collect();
        let help = format!(
            "it needs {} actions, even for sets that it never leads to: {}",
            sets.len(),
            series(&places, "and", 8)
        );
        Err(Error::input(format!("`{written}` is not a strategy of {name}")).at(&item.span).with_help(help))
    }

    fn choice(&self, set: usize, item: &Item) -> Result<Lottery> {
        let what = format!("an action of {} {}", self.game.mover(set), self.game.place(set));
        self.lottery(self.game.tree.actions(set), item, &what)
    }

    /// One of the labels, a table of their probabilities, or a probability for each.
    fn lottery(&self, labels: &[String], item: &Item, what: &str) -> Result<Lottery> {
        let unknown = match find_label(labels, item, what) {
            Ok(place) => return Ok(certain(place, labels.len())),
            Err(error) => error,
        };
        match opened(item).data {
            Data::Array(parts) if parts.len() == labels.len() => parts.iter().map(|part| self.number(part)).collect(),
            Data::Table(table) => {
                let mut lottery = vec![None; labels.len()];
                for (key, odds) in table.entries() {
                    let place = find_label(labels, &string(key.clone()), what)?;
                    if lottery[place].replace(self.number(odds)?).is_some() {
                        return Err(Error::input(format!("`{}` is given twice", labels[place])).at(key.span()));
                    }
                }
                Ok(lottery.into_iter().map(|odds| odds.unwrap_or(exact(amount::ZERO))).collect())
            }
            Data::String(text) => self.sum_of_terms(labels, &text).ok_or(unknown),
            _ => Err(unknown),
        }
    }

    /// A mixture as on paper: `1/3 Bet + 2/3 Resign`.
    fn sum_of_terms(&self, labels: &[String], text: &Text) -> Option<Lottery> {
        let mut lottery = vec![exact(amount::ZERO); labels.len()];
        let terms = crate::input::split::at(text, '+');
        for term in terms.iter().filter(|_| terms.len() > 1) {
            let words = term.as_str();
            let read = |(at, _): (usize, char)| {
                let place = find(labels, words[at..].trim())?;
                let odds = term.slice(0..words[..at].trim_end_matches([' ', '*']).len());
                Some((place, self.number(&string(odds)).ok()?))
            };
            let gaps = words.char_indices().filter(|&(at, _)| words[..at].ends_with([' ', '*', ')']));
            let (place, odds) = gaps.take(20).find_map(read)?;
            lottery[place].value = amount::add(&lottery[place].value, &odds.value);
            lottery[place].slack += odds.slack;
        }
        (terms.len() > 1).then_some(lottery)
    }

    /// The ends of a range of beliefs in the first of two histories: `any`, `<= 2/3` or `1/4 <= q <= 3/4`.
    fn belief_range(&self, item: &Item) -> Option<[Claimed; 2]> {
        let text = item.as_text().ok()?.as_str().trim().to_lowercase();
        let signs = [("at most", "<"), ("at least", ">"), ("≤", "<"), ("≥", ">"), ("<=", "<"), (">=", ">")];
        let text = signs.iter().fold(text, |text, (sign, plain)| text.replace(sign, plain));
        let is_rising = !text.contains('>');
        let mut parts: Vec<_> = text.split(if is_rising { '<' } else { '>' }).map(str::trim).collect();
        if !is_rising {
            parts.reverse();
        }
        let number = |part: &str| self.number(&string(Text::rewritten(part.to_owned(), item.span.clone()))).ok();
        let is_name = |part: &str| part.chars().all(char::is_alphanumeric) && number(part).is_none();
        match parts[..] {
            ["any"] => Some([exact(amount::ZERO), exact(amount::ONE)]),
            [name, high] if is_name(name) => Some([exact(amount::ZERO), number(high)?]),
            [low, name] if is_name(name) => Some([number(low)?, exact(amount::ONE)]),
            [low, name, high] if is_name(name) => Some([number(low)?, number(high)?]),
            _ => None,
        }
    }

    /// Beliefs by set, from a table whose keys are the sets' names, numbers or places. A range gives its lower end to
    /// the first result and its upper end to the second.
    pub fn beliefs(&self, item: &Item) -> Result<[BTreeMap<usize, Lottery>; 2]> {
        let tree = &self.game.tree;
        let mut beliefs = [BTreeMap::new(), BTreeMap::new()];
        let hidden: Vec<_> = (0..tree.set_count()).filter(|&set| tree.members(set).len() > 1).collect();
        for (key, item) in opened(item).as_table()?.entries() {
            let name = key.as_str().trim().trim_start_matches('@');
            let named: Vec<_> = (0..tree.set_count()).filter(|&set| tree.set_name(set) == Some(name)).collect();
            let numbered = name.parse::<usize>().ok().filter(|number| (1..=tree.set_count()).contains(number));
            let set = match (&named[..], numbered) {
                (&[set], _) => set,
                (_, Some(number)) => number - 1,
                ([], None) => {
                    let unknown = || Error::input(format!("no information set is called `{name}`")).at(key.span());
                    self.set_called(&hidden, &self.places(&hidden)?, name).ok_or_else(unknown)?
                }
                _ => {
                    return Err(
                        Error::input(format!("several sets are called `{name}`; give its number")).at(key.span())
                    );
                }
            };
            let cases = self.game.cases(set);
            let of_first = |first: Claimed| {
                vec![first.clone(), Claimed { value: amount::subtract(&amount::ONE, &first.value), ..first }]
            };
            let is_open = cases.len() == 2 && find(&cases, &wording(item)).is_none();
            let ends = match (self.belief_range(item).filter(|_| is_open), &entries(item)[..]) {
                (Some(ends), _) => ends.map(of_first),
                (_, parts) if parts.len() == cases.len() && !matches!(item.data, Data::Table(_)) => {
                    match &parts.iter().map(|part| self.number(part)).collect::<Result<Lottery>>()?[..] {
                        [low, high] if is_interval(&low.value, &high.value) => {
                            [low.clone(), high.clone()].map(of_first)
                        }
                        lottery => twice(lottery.to_vec()),
                    }
                }
                // A lone number is the belief in the first of two histories.
                (_, [only]) if cases.len() == 2 && self.number(only).is_ok() => twice(of_first(self.number(only)?)),
                _ => twice(self.lottery(&cases, item, &format!("a belief at {}", self.game.title(set)))?),
            };
            for (beliefs, lottery) in beliefs.iter_mut().zip(ends) {
                if beliefs.insert(set, lottery).is_some() {
                    return Err(Error::input("this set's beliefs are given twice").at(key.span()));
                }
            }
        }
        Ok(beliefs)
    }
}

/// Whether two numbers can only be the ends of a range, as `[0, 2/3]` is: they share just one end with `[0, 1]`.
fn is_interval(low: &Value, high: &Value) -> bool {
    let is_inside = |end: &Value| end.to_rational().is_none_or(|x| x > integer(0) && x < integer(1));
    (amount::is_zero(low) && is_inside(high)) || (*high == amount::ONE && is_inside(low))
}

//! Gambit's `.efg` format: the nodes in prefix order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::players;
use crate::diagnostic::{Error, Result, Span};
use crate::extensive::engine::{Builder, Tree, amount, check_size};
use crate::formula::{Symbols, Value};
use crate::input::scanner::Scanner;
use crate::kind::About;
use crate::limits::Budget;
use crate::strategic::load::{MAX_PLAYERS, default_name};

/// What closes a node once its children have been read.
#[derive(Clone, PartialEq)]
enum Mover {
    Player(u32),
    Chance(u32, Box<[Value]>),
}

struct Open {
    mover: Mover,
    children_left: usize,
    /// The sum of the outcomes on the way, this node's included.
    payoffs: Vec<Value>,
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    builder: Builder,
    players: usize,
    sets: FxHashMap<(usize, usize), u32>,
    lotteries: FxHashMap<usize, Mover>,
    /// Where each outcome's payoffs start in `payoffs`.
    outcomes: FxHashMap<usize, u32>,
    payoffs: Vec<Value>,
}

pub fn read(source: &Span, budget: &Budget) -> Result<(Tree, About)> {
    let mut scanner = Scanner::new(source);
    scanner.word(&["EFG"], "`EFG`")?;
    scanner.word(&["2"], "the version, 2")?;
    scanner.word(&["R", "D"], "`R` or `D`")?;
    let title = scanner.string()?;
    let names = scanner.braced(Scanner::string)?;
    if names.is_empty() {
        return Err(Error::input("a game needs at least one player").at(&scanner.last()));
    }
    if names.len() > MAX_PLAYERS {
        return Err(Error::limit(format!("this is past the limit of {MAX_PLAYERS} players")).at(&scanner.last()));
    }
    let comment = if scanner.peek() == Some('"') { scanner.string()? } else { String::new() };
    // No node takes fewer than four bytes, so a short file need not be measured.
    if source.text().len() / 4 > budget.limits().list {
        let leaves = scanner.count_words(&["t"]);
        check_size(leaves, leaves + scanner.count_words(&["p", "c"]), budget)?;
    }
    let mut reader = Reader {
        scanner,
        players: names.len(),
        builder: Builder::new(distinct(names, default_name), Symbols::default(), budget),
        sets: FxHashMap::default(),
        lotteries: FxHashMap::default(),
        outcomes: FxHashMap::default(),
        payoffs: Vec::new(),
    };
    reader.nodes()?;
    reader.scanner.finish()?;
    let filled = |text: String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let about = About { title: filled(title), description: filled(comment), ..About::default() };
    Ok((reader.into_builder().finish(), about))
}

/// The names, with an empty one replaced and a repeated one numbered, so that each can be spoken of.
fn distinct(names: Vec<String>, default: fn(usize) -> String) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let rename = |(place, name): (usize, String)| {
        let mut name = if name.trim().is_empty() { default(place) } else { name };
        while !seen.insert(name.clone()) {
            name = format!("{name}#{}", place + 1);
        }
        name
    };
    names.into_iter().enumerate().map(rename).collect()
}

impl Reader<'_> {
    fn into_builder(self) -> Builder {
        self.builder
    }

    fn nodes(&mut self) -> Result<()> {
        let mut open: Vec<Open> = Vec::new();
        loop {
            let kind = self.scanner.peek();
            self.scanner.word(&["p", "c", "t"], "a node, which starts with `p`, `c` or `t`")?;
            self.scanner.string()?;
            let mover = match kind {
                Some('p') => Some(self.decision()?),
                Some('c') => Some(self.lottery()?),
                _ => None,
            };
            let mut payoffs = open.last().map_or_else(|| vec![amount::ZERO; self.players], |open| open.payoffs.clone());
            self.add_outcome(&mut payoffs)?;
            if let Some(mover) = mover {
                let menu = match mover {
                    Mover::Player(set) => self.builder.menu_of(set),
                    Mover::Chance(menu, _) => menu,
                };
                self.builder.open()?;
                open.push(Open { mover, children_left: self.builder.labels(menu).len(), payoffs });
                continue;
            }
            self.builder.leaf(&payoffs)?;
            let is_done = |open: &mut Open| {
                open.children_left -= 1;
                open.children_left == 0
            };
            while let Some(done) = open.pop_if(is_done) {
                match done.mover {
                    Mover::Player(set) => self.builder.close_decision(set),
                    Mover::Chance(menu, odds) => self.builder.close_chance(menu, &odds),
                }
            }
            if open.is_empty() {
                return Ok(());
            }
        }
    }

    fn fault(&self, message: impl std::fmt::Display) -> Error {
        Error::input(message).at(&self.scanner.last())
    }

    /// The name that starts a description, unless the description is left out.
    fn description(&mut self) -> Result<Option<String>> {
        let name = (self.scanner.peek() == Some('"')).then(|| self.scanner.string()).transpose()?;
        Ok((self.scanner.peek() == Some('{')).then(|| name.unwrap_or_default()))
    }

    fn menu(&mut self, labels: Vec<String>) -> Result<u32> {
        if labels.is_empty() {
            return Err(self.fault("a node needs at least one action"));
        }
        Ok(self.builder.menu(&distinct(labels, |place| (place + 1).to_string())))
    }

    fn decision(&mut self) -> Result<Mover> {
        let player = self.scanner.count("a player's number")?;
        if !(1..=self.players).contains(&player) {
            return Err(self.fault(format!("there is no player {player}; they are numbered 1 to {}", self.players)));
        }
        let number = self.scanner.count("the number of an information set")?;
        let known = self.sets.get(&(player, number)).copied();
        let Some(name) = self.description()? else {
            return known
                .map(Mover::Player)
                .ok_or_else(|| self.fault("this set is new, so its actions must be listed"));
        };
        let labels = self.scanner.braced(Scanner::string)?;
        let menu = self.menu(labels)?;
        let set =
            known.unwrap_or_else(|| self.builder.set(player - 1, Some(name).filter(|name| !name.is_empty()), menu));
        if self.builder.menu_of(set) != menu {
            return Err(self.fault(format!("set {number} of player {player} had other actions before")));
        }
        self.sets.insert((player, number), set);
        Ok(Mover::Player(set))
    }

    fn lottery(&mut self) -> Result<Mover> {
        let number = self.scanner.count("the number of a move of chance")?;
        if self.description()?.is_none() {
            let known = self.lotteries.get(&number).cloned();
            return known.ok_or_else(|| self.fault("this move of chance is new, so its outcomes must be listed"));
        }
        let outcome = |scanner: &mut Scanner| Ok((scanner.string()?, Value::from(scanner.number("a probability")?)));
        let (labels, odds): (Vec<_>, Vec<_>) = self.scanner.braced(outcome)?.into_iter().unzip();
        let menu = self.menu(labels)?;
        players::check_odds(&odds, None, &self.scanner.last())?;
        let mover = Mover::Chance(menu, odds.into());
        if *self.lotteries.entry(number).or_insert_with(|| mover.clone()) != mover {
            return Err(self.fault(format!("move {number} of chance had other outcomes or probabilities before")));
        }
        Ok(mover)
    }

    fn add_outcome(&mut self, totals: &mut [Value]) -> Result<()> {
        let number = self.scanner.count("the number of an outcome")?;
        if number == 0 {
            return Ok(());
        }
        if self.description()?.is_some() {
            let payoffs = self.scanner.braced(|scanner| scanner.number("a payoff").map(Value::from))?;
            if payoffs.len() != self.players {
                return Err(self.fault(format!("expected {} payoffs, found {}", self.players, payoffs.len())));
            }
            let start = *self.outcomes.entry(number).or_insert_with(|| {
                self.payoffs.extend_from_slice(&payoffs);
                (self.payoffs.len() - payoffs.len()) as u32
            });
            if !self.payoffs[start as usize..].starts_with(&payoffs) {
                return Err(self.fault(format!("outcome {number} had other payoffs before")));
            }
        }
        let missing = || self.fault(format!("outcome {number} is new, so its payoffs must be listed"));
        let start = *self.outcomes.get(&number).ok_or_else(missing)?;
        amount::accumulate(totals, &amount::ONE, &self.payoffs[start as usize..]);
        Ok(())
    }
}

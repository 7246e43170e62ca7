//! The key `tree`: a line for each branch, indented below its mover.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::deferred::Deferred;
use super::players;
use crate::diagnostic::{Error, Result};
use crate::extensive::engine::{Builder, Tree, check_size};
use crate::formula::{Scope, Symbols, Text, Value, plain};
use crate::input::split;
use crate::input::toml::{Data, Item, Table};
use crate::limits::Budget;
use crate::marking::read_player;

/// Places in the tree's text.
#[derive(Clone)]
struct Line {
    indent: Range<usize>,
    content: Range<usize>,
}

/// A mover whose actions are still being read.
struct Open {
    indent: Range<usize>,
    /// That of its actions, once there is one.
    inner: Option<Range<usize>>,
    mover: Range<usize>,
    /// `None` for chance.
    player: Option<usize>,
    name: Option<String>,
    labels: Vec<String>,
    odds: Vec<Value>,
}

struct Outline<'a> {
    text: &'a Text,
    players: Vec<String>,
    symbols: Symbols,
    scope: Scope,
    builder: Builder,
    deferred: Deferred,
    open: Vec<Open>,
    /// Each named set, and where its first node is.
    named: FxHashMap<(usize, String), (u32, Range<usize>)>,
}

pub fn read(root: &Table, text: &Text, scope: &Scope, symbols: Symbols, budget: &Budget) -> Result<Vec<Arc<Tree>>> {
    let lines = || lines(text.as_str());
    let count = lines().count();
    let movers = lines().tuple_windows().filter(|(line, next)| next.indent.len() > line.indent.len()).count();
    check_size(count - movers, count, budget).map_err(|error| error.at(&text.span_of(0..0)))?;
    let Some(last) = lines().last().filter(|_| count > 1) else {
        return Err(Error::input("a tree has a mover on its first line, and that mover's actions indented below")
            .at(text.span())
            .with_program_help("`nashmex example entry` prints one"));
    };
    let width = |line: Line| {
        let colon = line.content.start + text.as_str()[line.content.clone()].rfind(is_colon)?;
        Some(entries(&after_colon(text, colon..line.content.end)).len())
    };
    // The commonest number of payoffs, so that one bad line is blamed and not all the others.
    let widths = lines().take(1_000).chain([last]).filter_map(width).filter(|&width| width > 1).counts();
    let implied = widths.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(1, |(width, _)| width);
    let players = players::names(root, scope, implied)?;
    let mut outline = Outline {
        text,
        scope: scope.with_player_count(players.len()),
        builder: Builder::new(players.clone(), symbols.clone(), budget),
        deferred: Deferred::new(&symbols, budget),
        players,
        symbols,
        open: Vec::new(),
        named: FxHashMap::default(),
    };
    // A list's bullets are no part of the labels.
    let is_everywhere = |bullet: &&str| lines().skip(1).all(|line| text.as_str()[line.content].starts_with(bullet));
    let bullet = ["- ", "* ", "• "].into_iter().find(is_everywhere);
    let mut lines = lines().peekable();
    if let Some(first) = lines.next() {
        outline.open(&first, first.content.clone())?;
    }
    while let Some(mut line) = lines.next() {
        line.content.start += bullet.map_or(0, str::len);
        let has_actions = lines.peek().is_some_and(|next| next.indent.len() > line.indent.len());
        outline.branch(&line, has_actions)?;
    }
    while !outline.open.is_empty() {
        outline.close()?;
    }
    outline.deferred.resolve(outline.builder.finish())
}

fn is_colon(c: char) -> bool {
    plain(c) == ':'
}

/// Those that hold more than a comment.
fn lines(text: &str) -> impl Iterator<Item = Line> {
    let mut next = 0;
    text.split('\n').filter_map(move |line| {
        let start = next;
        next += line.len() + 1;
        let rest = line.trim_start();
        let content = rest.split_once(" # ").map_or(rest, |(content, _)| content).trim_end();
        let indent = start..start + line.len() - rest.len();
        let is_blank = content.is_empty() || content == "#" || content.starts_with("# ");
        (!is_blank).then(|| Line { content: indent.end..indent.end + content.len(), indent })
    })
}

/// `range` starts at a colon.
fn after_colon(text: &Text, range: Range<usize>) -> Text {
    let width = text.as_str()[range.clone()].chars().next().map_or(0, char::len_utf8);
    split::trimmed(text, range.start + width..range.end)
}

/// A leaf's payoffs, which may stand in brackets.
fn entries(text: &Text) -> Vec<Text> {
    split::at(&split::bracketed(text).map_or_else(|| text.clone(), |(_, inner, _)| inner), ',')
}

impl Outline<'_> {
    fn at(&self, range: &Range<usize>) -> &str {
        &self.text.as_str()[range.clone()]
    }

    fn error(&self, message: impl std::fmt::Display, range: &Range<usize>) -> Error {
        Error::input(message).at(&self.text.span_of(range.clone()))
    }

    fn branch(&mut self, line: &Line, has_actions: bool) -> Result<()> {
        while self.open.last().is_some_and(|open| line.indent.len() <= open.indent.len()) {
            if self.open.len() == 1 {
                let error = self.error("this line is not indented below the first mover", &line.content);
                return Err(error.with_help("a tree has one root, and each action stands below its mover"));
            }
            self.close()?;
        }
        let top = self.open.len() - 1;
        let inner = self.open[top].inner.get_or_insert(line.indent.clone()).clone();
        let blanks = |range: &Range<usize>| self.at(range).replace('\u{a0}', " ");
        if self.at(&inner) != self.at(&line.indent) && blanks(&inner) != blanks(&line.indent) {
            let number = self.text.span_of(inner).line();
            let message = format!("this line is indented differently from its mover's first action, on line {number}");
            return Err(self.error(message, &line.content).with_help("use spaces or tabs throughout, not both"));
        }
        let Some((at, colon)) = self.at(&line.content).char_indices().rfind(|&(_, c)| is_colon(c)) else {
            return Err(self.error("expected `ACTION: MOVER` or `ACTION: PAYOFFS`, with a colon", &line.content));
        };
        let label = line.content.start..line.content.start + at;
        let rest = label.end + colon.len_utf8()..line.content.end;
        let rest = rest.end - self.at(&rest).trim_start().len()..rest.end;
        self.add_label(top, label)?;
        if has_actions { self.open(line, rest) } else { self.leaf(rest) }
    }

    fn add_label(&mut self, top: usize, mut label: Range<usize>) -> Result<()> {
        if self.open[top].player.is_none() {
            let written = self.at(&label);
            let before = split::outside_brackets(written.trim_end()).last().map_or(0, |(range, _)| range.end);
            let Some((_, odds, _)) = split::bracketed(&self.text.slice(label.start + before..label.end)) else {
                return Err(self.error("an outcome of chance needs its probability, as in `High (1/2)`", &label));
            };
            let odds = players::evaluate(&odds, &self.scope)?;
            self.open[top].odds.push(odds);
            label.end = label.start + before;
        }
        let name = self.at(&label).trim().to_owned();
        if name.is_empty() {
            return Err(self.error("this branch has no label", &label));
        }
        self.open[top].labels.push(name);
        Ok(())
    }

    fn player(&self, range: &Range<usize>) -> Result<Option<usize>> {
        let written = self.at(range).trim();
        let by_number =
            || written.parse::<usize>().ok().filter(|k| (1..=self.players.len()).contains(k)).map(|k| k - 1);
        if let Some(player) = self.players.iter().position(|name| name == written).or_else(by_number) {
            return Ok(Some(player));
        }
        if ["chance", "nature"].iter().any(|word| written.eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        let text = split::trimmed(self.text, range.clone());
        let names: Vec<_> = self.players.iter().map(String::as_str).collect();
        let item = Item { span: text.span().clone(), data: Data::String(text) };
        read_player(&item, &names).map(Some).map_err(|_| match written {
            _ if written.contains(',') => self
                .error("lines are indented below these payoffs", range)
                .with_help("a line with actions below it ends in a mover"),
            "" => self.error("a mover is missing here", range),
            _ if written.parse::<usize>().is_ok() => {
                self.error(format!("there is no player {written}; they are numbered 1 to {}", names.len()), range)
            }
            _ => self
                .error(format!("no player is named `{written}`"), range)
                .suggesting(written, names.iter().copied().chain(["chance"]))
                .with_help("name the players in the order of their payoffs: players = [\"Ann\", \"Bo\"]"),
        })
    }

    fn open(&mut self, line: &Line, mover: Range<usize>) -> Result<()> {
        let written = self.at(&mover).trim_end_matches(is_colon);
        let is_name = self.players.iter().any(|name| name == written);
        let (who, name) = written.rsplit_once('@').filter(|_| !is_name).unzip();
        let name = name.map(|name| name.trim().to_owned());
        let player = self.player(&(mover.start..mover.start + who.unwrap_or(written).len()))?;
        match &name {
            Some(_) if player.is_none() => return Err(self.error("chance has no information sets", &mover)),
            Some(name) if name.is_empty() => return Err(self.error("a name is missing after `@`", &mover)),
            _ => {}
        }
        self.builder.open()?;
        let indent = line.indent.clone();
        self.open.push(Open { indent, inner: None, mover, player, name, labels: Vec::new(), odds: Vec::new() });
        Ok(())
    }

    fn leaf(&mut self, range: Range<usize>) -> Result<()> {
        let count = self.players.len();
        let is_grouped =
            |part: &str| part.len() == 3 && part.starts_with('0') && part.bytes().all(|b| b.is_ascii_digit());
        if self.at(&range).split(',').skip(1).any(is_grouped) {
            let error = self.error("this looks like a number with grouped digits", &range);
            return Err(error.with_help("write 1000, not 1,000"));
        }
        let whole = self.at(&range).split(',').map(|part| part.trim().parse().ok().map(Value::Int));
        if let Some(payoffs) = whole.collect::<Option<Vec<_>>>().filter(|payoffs| payoffs.len() == count) {
            return self.builder.leaf(&payoffs);
        }
        let entries = entries(&self.text.slice(range.clone()));
        if entries.len() != count {
            let who = self.at(&range).split('@').next().unwrap_or_default();
            let error =
                self.error(format!("expected {count} payoffs, one for each player, found {}", entries.len()), &range);
            return Err(match self.player(&(range.start..range.start + who.len())) {
                Ok(_) => error.with_help("if this is a mover, indent the actions below it"),
                Err(_) => error.with_help("put commas between the payoffs"),
            });
        }
        let payoffs = entries.iter().map(|entry| self.deferred.payoff(&self.scope.compile(entry)?, &[]));
        let payoffs: Vec<_> = payoffs.collect::<Result<_>>()?;
        self.builder.leaf(&payoffs)
    }

    fn close(&mut self) -> Result<()> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        if let Some(label) = open.labels.iter().duplicates().next() {
            return Err(self.error(format!("the branch `{label}` is listed twice below this"), &open.mover));
        }
        let menu = self.builder.menu(&open.labels);
        let Some(player) = open.player else {
            players::check_odds(&open.odds, Some(&self.symbols), &self.text.span_of(open.mover))?;
            self.builder.close_chance(menu, &open.odds);
            return Ok(());
        };
        let (set, first) = match open.name {
            Some(name) => {
                let entry = self.named.entry((player, name.clone()));
                entry.or_insert_with(|| (self.builder.set(player, Some(name), menu), open.mover.clone())).clone()
            }
            None => (self.builder.set(player, None, menu), open.mover.clone()),
        };
        if self.builder.menu_of(set) != menu {
            let here = open.labels.join(", ");
            let there = self.builder.labels(self.builder.menu_of(set)).join(", ");
            let number = self.text.span_of(first).line();
            return Err(self
                .error(format!("the actions here are {here}, but on line {number} they are {there}"), &open.mover)
                .with_help("the nodes of an information set have the same actions, in the same order"));
        }
        self.builder.close_decision(set);
        Ok(())
    }
}

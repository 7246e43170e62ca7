//! Moves that are described, as in `take 2 from the heap of 5` or `7 -> 6`.

use itertools::Itertools;

use super::ImpartialJudge;
use crate::combinatorial::claims::typed_text;
use crate::combinatorial::impartial::engine::{Component, Move};
use crate::combinatorial::impartial::report::words;
use crate::formula::Value;
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::marking::paper;

/// The most moves of one component that are put into words, to find one that a student has described.
const WORDED_MOVES: usize = 2000;

const FILLERS: &str = "the size away down reduce change counter counters stone stones coin coins token tokens chip \
    chips match matches stick sticks object objects";
const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// What the number in `heap 3` is.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Place,
    Size,
}

impl ImpartialJudge<'_> {
    /// The legal moves that the words describe: one, or one in each heap for `any heap`.
    pub(super) fn described(&self, item: &Item, budget: &Budget) -> Option<Vec<Move>> {
        let text = typed_text(item);
        let by_heap = |naming| self.by_heap(text.as_str(), naming, budget);
        let one = self.as_printed(text.as_str(), budget).or_else(|| self.by_arrow(item, budget));
        one.map(|chosen| vec![chosen]).or_else(|| by_heap(Naming::Place)).or_else(|| by_heap(Naming::Size))
    }

    /// Another move that may have been meant, with what was meant if so.
    pub(super) fn second_meaning(&self, item: &Item, budget: &Budget) -> Option<(Move, &'static str)> {
        let text = typed_text(item);
        let meant = |text: &str, naming| self.by_heap(text, naming, budget)?.into_iter().exactly_one().ok();
        let by_size = meant(text.as_str(), Naming::Size).map(|chosen| (chosen, "the heap is named by its size"));
        by_size.or_else(|| {
            Some((meant(&format!("take {}", text.as_str()), Naming::Place)?, "this is the number that is taken"))
        })
    }

    /// A move in the words of `solve`, which may stop before "leaving" if that leaves no doubt.
    fn as_printed(&self, text: &str, budget: &Budget) -> Option<Move> {
        // Mere numbers are not worth listing every move for.
        if !text.contains(char::is_alphabetic) {
            return None;
        }
        let tidy = |text: &str| text.to_lowercase().split([' ', ',', '.']).filter(|word| !word.is_empty()).join(" ");
        let typed = tidy(text);
        let glance = Self::glance(budget);
        let mut moves = Vec::new();
        self.solver().winning_moves(&self.start, WORDED_MOVES, &mut moves, &glance).ok();
        let options = |(index, it): (usize, &Component)| {
            let options = self.game.rules(it).moves(&it.position, &glance).into_iter().flatten();
            options.take(WORDED_MOVES).map(|option| Move::new(index, &option)).collect_vec()
        };
        let legal = self.start.iter().enumerate().flat_map(options);
        let fits = |chosen: &Move| {
            let words = tidy(&words::instruction(self.game, &self.start, chosen));
            words == typed || words.split(" leaving ").next() == Some(&typed)
        };
        let tried = moves.into_iter().chain(legal).take_while(|_| glance.spend(300).is_ok());
        tried.filter(fits).unique().exactly_one().ok()
    }

    /// The whole position, or one heap, before and after the move.
    fn by_arrow(&self, item: &Item, budget: &Budget) -> Option<Move> {
        let (before, after) = paper::split_once(&paper::source(item), &["->", "→", "to"])?;
        let [before, after] = [before, after].map(|side| self.read_positions(&paper::read(&side).ok()?, budget).ok());
        let (before, after, mut claimed) = (before?, after?, self.written(&self.start));
        let changed = match &before[..] {
            whole if whole == claimed => 0..claimed.len(),
            [one] => self.place_of(one).map(|place| place..place + 1)?,
            _ => return None,
        };
        claimed.splice(changed, after);
        self.find_move(&claimed, budget).ok()?.ok()
    }

    /// Where the start has this position. Equal heaps are alike only under the same rules.
    fn place_of(&self, position: &Value) -> Option<usize> {
        let places = self.written(&self.start).iter().positions(|it| it == position).collect_vec();
        places.first().copied().filter(|_| places.len() == 1 || self.only_rules().is_some())
    }

    fn by_heap(&self, text: &str, naming: Naming, budget: &Budget) -> Option<Vec<Move>> {
        let text = text.to_lowercase().replace("-heap", " heap").replace("-pile", " heap").replace("->", " to ");
        let words = text.trim_end_matches('.').split([' ', ',']).filter_map(plain_word).collect_vec();
        let (words, left) = match &words[..] {
            [words @ .., "to" | "leaving", left] => (words, Some(number(left)?)),
            words => (words, None),
        };
        let (taken, heap) = match words {
            ["take", taken, "from", heap @ ..] => (Some(*taken), heap),
            ["take", taken] => (Some(*taken), &[][..]),
            heap => (None, heap),
        };
        let start = self.written(&self.start);
        let in_heap = |place: usize| {
            let Value::Int(size) = start[place] else { return None };
            let rest = match taken {
                Some("all") => 0,
                Some(taken) => size.checked_sub(number(taken)?)?,
                None => left?,
            };
            let mut claimed = start.clone();
            claimed[place] = Value::Int(rest);
            self.find_move(&claimed, budget).ok()?.ok().filter(|_| left.is_none_or(|left| left == rest))
        };
        self.places(heap, naming)?.into_iter().map(in_heap).collect()
    }

    /// The heaps that some words name, counted from 0.
    fn places(&self, words: &[&str], naming: Naming) -> Option<Vec<usize>> {
        let count = self.written(&self.start).len();
        let place = match words {
            [] | ["heap"] if count == 1 => 0,
            ["any", "heap"] => return Some((0..count).collect()),
            ["last", "heap"] => count.checked_sub(1)?,
            [word, "heap"] if let Some(place) = ORDINALS.iter().position(|it| it == word) => place,
            ["heap", place] if naming == Naming::Place => usize::try_from(number(place)? - 1).ok()?,
            ["heap", "of", size] | ["heap", size] | [size, "heap"] | [size] => {
                self.place_of(&Value::Int(number(size)?))?
            }
            _ => return None,
        };
        (place < count).then(|| vec![place])
    }
}

fn plain_word(word: &str) -> Option<&str> {
    match word {
        "remove" => Some("take"),
        "pile" => Some("heap"),
        "with" => Some("of"),
        "→" => Some("to"),
        _ => (!word.is_empty() && !FILLERS.split(' ').contains(&word)).then_some(word),
    }
}

fn number(word: &str) -> Option<i64> {
    let in_words = || NUMBERS.iter().position(|it| *it == word).map(|number| number as i64);
    word.parse().ok().filter(|number| *number >= 0).or_else(in_words)
}

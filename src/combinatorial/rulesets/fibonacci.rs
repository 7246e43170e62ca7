//! Fibonacci nim: each move takes at most twice what the last one took.

use std::collections::VecDeque;
use std::iter;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::heaps::{self, HEAPS};
use super::keys::at_least;
use super::{Holds, Key, Law, Moves, Notation, Reading, Rules, Ruleset, Shape};
use crate::combinatorial::game::{Position, as_heap, as_pair, pair};
use crate::combinatorial::impartial::engine::{Outcome, Values};
use crate::combinatorial::impartial::report::words;
use crate::diagnostic::{Error, Result};
use crate::document::{Document, prose};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

pub const NOTATION: Notation = Notation {
    name: "fibonacci",
    keys: &[
        HEAPS,
        Key { name: "limit", holds: Holds::Quantity, description: "fibonacci: the most that the next move may take." },
    ],
    read: |table, scope, _| {
        let limit = table.get("limit").map(|item| at_least(0, item, "`limit`", scope)).transpose()?;
        heaps::part(rules(limit), table, scope)
    },
};

/// `limit` bounds the first take; by default it is the heap less one.
pub fn rules(limit: Option<Int>) -> Arc<Rules> {
    Arc::new(Fibonacci { limit })
}

#[derive(Debug)]
struct Fibonacci {
    limit: Option<Int>,
}

impl Ruleset for Fibonacci {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let (heap, limit) = as_pair(from);
        Ok(Box::new(heaps::one_to(limit.min(heap.clone())).map(move |take| after(&heap, &take))))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::LimitedHeap
    }

    fn name(&self) -> String {
        "Fibonacci nim".into()
    }

    fn description(&self) -> String {
        "A position is (heap, limit). A move takes 1 to limit counters, and the new limit is twice what it took.".into()
    }

    fn opening(&self, heap: Int) -> Position {
        let limit = self.limit.clone().unwrap_or_else(|| (&heap - 1u8).max(Int::ZERO));
        pair(heap, limit)
    }

    fn instruction(&self, _: &Position, to: &[Position], component: Option<&str>) -> String {
        let (heap, limit) = as_pair(&to[0]);
        let take = &limit / 2;
        match component {
            Some(component) => format!("take {take} from {component}, leaving {heap} with limit {limit}"),
            None => format!("take {take}, leaving {heap} with limit {limit}"),
        }
    }

    fn opening_caption(&self) -> Option<String> {
        let limit = self.limit.as_ref().map_or("the heap less one".into(), ToString::to_string);
        Some(format!("At the start, when the limit is {limit}:"))
    }

    fn read_move(&self, from: &Position, written: &[Value], _: &Budget) -> Result<Reading> {
        let (heap, limit) = as_pair(from);
        let objection = |take: &Int| (*take > limit).then(|| format!("the limit is {limit}"));
        let left = heaps::read_plain_move(&heap, written, objection);
        Ok(left.map(|left| vec![after(&heap, &(&heap - as_heap(&left[0])))]))
    }

    fn values(&self) -> Option<Box<dyn Values>> {
        Some(Box::new(Steps::default()))
    }

    fn values_are_costly(&self) -> bool {
        true
    }

    fn is_losing(&self, position: &Position, misere: bool) -> Option<bool> {
        let (heap, limit) = as_pair(position);
        Some(is_losing(&heap, &limit, misere))
    }

    /// A winning move takes the smallest few Zeckendorf terms, and less than half of the next one.
    fn losing_options(&self, from: &Position, misere: bool, most: usize) -> Option<Vec<Value>> {
        let (heap, limit) = as_pair(from);
        let counted = (&heap - u8::from(misere)).max(Int::ZERO);
        // The takes come largest first. A huge heap has thousands, each as long as the heap.
        let mut takes = VecDeque::from_iter((!counted.is_zero() && counted <= limit).then(|| counted.clone()));
        let mut rest = counted.clone();
        for term in zeckendorf(counted) {
            rest -= &term;
            if !rest.is_zero() && rest <= limit && term > &rest * 2 {
                takes.push_front(rest.clone());
                takes.truncate(most);
            }
        }
        Some(takes.iter().map(|take| after(&heap, take)).collect())
    }

    fn law(&self, misere: bool) -> Option<Law> {
        let statement = prose![
            "A heap is lost exactly when the smallest term of its Zeckendorf sum is above the limit. With the usual \
             opening limit, that is at the Fibonacci numbers, so there is no period.",
            if misere { " Under misère play, count the heap without its last counter." } else { "" },
        ];
        Some(Law { statement, repetition: None })
    }

    fn losing_condition(&self, misere: bool) -> Option<String> {
        // A number is a Fibonacci number exactly when one of these two is a square.
        let condition = "isqrt(5*n^2 + 4)^2 = 5*n^2 + 4 or isqrt(5*n^2 - 4)^2 = 5*n^2 - 4";
        (self.limit.is_none() && !misere).then(|| condition.into())
    }

    fn explain_outcome(&self, position: &Position, misere: bool) -> Option<Document> {
        let (heap, limit) = &as_pair(position);
        let counted = heap - u8::from(misere);
        if counted <= Int::ZERO || limit.is_zero() {
            return None;
        }
        // A long sum is shown by its ends.
        let mut terms = Vec::new();
        let mut is_cut = false;
        for term in zeckendorf(counted.clone()) {
            terms.push(term);
            if terms.len() > 12 || (is_cut && terms.len() > 8) {
                terms.drain(2..terms.len() - 6);
                is_cut = true;
            }
        }
        let smallest = terms.last()?;
        let mut document = Document::default();
        let aside =
            if misere { "Nobody wants the last counter, so set it aside and play to take the rest. " } else { "" };
        document.paragraph(format!(
            "{aside}Take out the largest Fibonacci number that fits, again and again, to get the Zeckendorf sum:"
        ));
        let mut shown: Vec<String> = terms.iter().map(Int::to_string).collect();
        if is_cut {
            shown.insert(2, "...".into());
        }
        document.display([format!("{counted} = {}", shown.join(" + "))]);
        let finding = if smallest <= limit { "is within" } else { "is above" };
        let winner = words::result(Outcome::first_wins_if(smallest <= limit));
        document.paragraph(format!(
        "The player to move wins exactly when the smallest term may be taken, since the next term is more than twice \
         as large and so out of the opponent's reach. Here {smallest} {finding} the limit of {limit}, so {winner}."
    ));
        Some(document)
    }
}

fn after(heap: &Int, take: &Int) -> Position {
    pair(heap - take, take * 2)
}

/// A heap's values take about as much room as this many positions.
const POSITIONS_PER_HEAP: usize = 100;

/// `n` as a sum of Fibonacci numbers of which no two are neighbours, largest first.
fn zeckendorf(mut rest: Int) -> impl Iterator<Item = Int> {
    let (mut term, mut next) = (Int::ONE, Int::from(2));
    while next <= rest {
        term += &next;
        std::mem::swap(&mut term, &mut next);
    }
    iter::from_fn(move || {
        if rest.is_zero() {
            return None;
        }
        while term > rest {
            next -= &term;
            std::mem::swap(&mut term, &mut next);
        }
        rest -= &term;
        Some(term.clone())
    })
}

/// A position is lost when the smallest Zeckendorf term may not be taken. Under misère play nobody wants the last
/// counter, so the game is normal play with one counter fewer.
fn is_losing(heap: &Int, limit: &Int, misere: bool) -> bool {
    if misere && (heap.is_zero() || limit.is_zero()) {
        return false;
    }
    zeckendorf(heap - u8::from(misere)).last().is_none_or(|smallest| smallest > *limit)
}

/// Grundy values. A heap's value never falls as the limit rises, so it is kept as the limits at which it steps up.
#[derive(Debug, Default)]
struct Steps {
    /// For each heap, the least limit that gives a value above 0, above 1, and so on.
    steps: Vec<Vec<u32>>,
    /// Each heap's value when it is reached from the heap being added.
    reached: Vec<usize>,
    /// For each value, the heaps that are reached with it.
    holders: Vec<Holders>,
    /// For each heap to come, the smaller ones whose value steps up when they are reached from it.
    due: FxHashMap<usize, Vec<usize>>,
}

/// A set of heaps.
#[derive(Debug, Clone, Default)]
struct Holders {
    /// A bit for each heap. The last word is not 0.
    words: Vec<u64>,
}

impl Holders {
    fn toggle(&mut self, heap: usize) {
        self.words.resize(self.words.len().max(heap / 64 + 1), 0);
        self.words[heap / 64] ^= 1 << (heap % 64);
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }

    fn largest(&self) -> Option<usize> {
        self.words.last().map(|word| 64 * self.words.len() - 1 - word.leading_zeros() as usize)
    }
}

impl Values for Steps {
    fn value(&mut self, position: &Position, budget: &Budget) -> Result<Int> {
        let (heap, limit) = as_pair(position);
        Ok(if is_losing(&heap, &limit, false) { Int::ZERO } else { self.get(&heap, &limit, budget)?.into() })
    }
}

impl Steps {
    fn get(&mut self, heap: &Int, limit: &Int, budget: &Budget) -> Result<u32> {
        let allowed = budget.limits().positions;
        let small = usize::try_from(heap).ok().filter(|&heap| heap <= (allowed / POSITIONS_PER_HEAP).min(1 << 30));
        let too_large = || Error::past_limit("a Fibonacci heap's value needs all smaller heaps", "positions", allowed);
        let heap = small.ok_or_else(too_large)?;
        while self.steps.len() <= heap {
            budget.spend(10 + 4 * self.holders.len() as u64)?;
            self.add_heap();
        }
        let limit = u32::try_from(limit).unwrap_or(u32::MAX);
        Ok(self.steps[heap].partition_point(|&step| step <= limit) as u32)
    }

    fn add_heap(&mut self) {
        let heap = self.steps.len();
        for rest in self.due.remove(&heap).unwrap_or_default() {
            self.holders[self.reached[rest]].toggle(rest);
            self.reach(rest, heap);
        }
        // The least take that gives a value leaves the largest heap that holds it.
        let mut steps: Vec<u32> = Vec::with_capacity(self.holders.len());
        for rest in self.holders.iter().map_while(Holders::largest) {
            steps.push(steps.last().copied().unwrap_or(0).max((heap - rest) as u32));
        }
        self.steps.push(steps);
        self.reached.push(0);
        self.reach(heap, heap + 1);
    }

    /// Files `rest` under the value that it has when it is reached from `heap`.
    fn reach(&mut self, rest: usize, heap: usize) {
        let later = &self.steps[rest][self.reached[rest]..];
        let passed = later.iter().take_while(|&&step| step as usize <= 2 * (heap - rest)).count();
        if let Some(step) = later.get(passed) {
            self.due.entry(rest + step.div_ceil(2) as usize).or_default().push(rest);
        }
        self.reached[rest] += passed;
        let value = self.reached[rest];
        self.holders.resize(self.holders.len().max(value + 1), Holders::default());
        self.holders[value].toggle(rest);
    }
}

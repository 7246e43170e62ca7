//! Wythoff's game: take any amount from one of two heaps, or the same amount from both.

use std::iter;
use std::sync::Arc;

use super::heaps::{self, HEAPS, below};
use super::{Law, Moves, Notation, Reading, Rules, Ruleset, Shape};
use crate::combinatorial::game::{Part, Position, as_pair, pair};
use crate::combinatorial::impartial::engine::{Outcome, Values};
use crate::combinatorial::impartial::report::{LOSING_LEGEND, check_dots, guide, words};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{self, Axis, Chart, Tone};
use crate::document::{Document, math, prose};
use crate::formula::{Scope, Value};
use crate::input::toml::Table;
use crate::limits::Budget;
use crate::num::{Int, isqrt};

pub const NOTATION: Notation = Notation { name: "wythoff", keys: &[HEAPS], read };

fn read(table: &Table, scope: &Scope, _: &Budget) -> Result<Part> {
    let span = &table.require("heaps")?.span;
    let wrong_count =
        |heaps: Vec<Int>| Error::input(format!("Wythoff's game has exactly two heaps, not {}", heaps.len())).at(span);
    let [a, b] = heaps::sizes(table, scope)?.try_into().map_err(wrong_count)?;
    Ok(Part { rules: rules(), start: vec![pair(a, b)] })
}

pub fn rules() -> Arc<Rules> {
    Arc::new(Wythoff)
}

#[derive(Debug)]
struct Wythoff;

impl Ruleset for Wythoff {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let (a, b) = as_pair(from);
        let first = below(a.clone()).zip(iter::repeat(b.clone()));
        let second = iter::repeat(a.clone()).zip(below(b.clone()));
        let both = below(a).zip(below(b));
        Ok(Box::new(first.chain(second).chain(both).map(|(a, b)| pair(a, b))))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::TwoHeaps
    }

    fn name(&self) -> String {
        "Wythoff".into()
    }

    fn description(&self) -> String {
        "A move takes any number from one heap, or the same number from both.".into()
    }

    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        let (a, b) = as_pair(from);
        let take = match as_pair(&to[0]) {
            (x, y) if b == y => format!("{} from the first heap", a - x),
            (x, y) if a == x => format!("{} from the second heap", b - y),
            (x, _) => format!("{} from both heaps", a - x),
        };
        match component {
            Some(component) => format!("take {take} in {component}, leaving {}", to[0]),
            None => format!("take {take}, leaving {}", to[0]),
        }
    }

    fn read_move(&self, from: &Position, written: &[Value], _: &Budget) -> Result<Reading> {
        Ok(heaps::counts(written).and_then(|counts| read_pair(from, counts)))
    }

    fn values(&self) -> Option<Box<dyn Values>> {
        Some(Box::new(Rectangle::default()))
    }

    fn values_are_costly(&self) -> bool {
        true
    }

    fn is_losing(&self, position: &Position, misere: bool) -> Option<bool> {
        let (a, b) = as_pair(position);
        Some(partner(&a, misere) == b)
    }

    fn losing_options(&self, from: &Position, misere: bool, _: usize) -> Option<Vec<Value>> {
        let (a, b) = &as_pair(from);
        let take = a.min(b) - smaller_heap(&(a.max(b) - a.min(b)), misere);
        let candidates = [(partner(b, misere), b.clone()), (a.clone(), partner(a, misere)), (a - &take, b - &take)];
        Some(candidates.into_iter().filter(|(x, y)| x + y < a + b).map(|(x, y)| pair(x, y)).collect())
    }

    fn losing_positions(&self, misere: bool) -> Option<Moves<'_>> {
        // Under misère play (0, 1) comes before (2, 2).
        let gaps = (0usize..).map(move |gap| if misere && gap < 2 { 1 - gap } else { gap });
        Some(Box::new(gaps.map(move |gap| {
            let smaller = smaller_heap(&gap.into(), misere);
            pair(smaller.clone(), smaller + gap)
        })))
    }

    fn law(&self, misere: bool) -> Option<Law> {
        let statement = prose![
            "There is no period. The losing pairs have the smaller heap ",
            math("floor(k*(1 + sqrt(5))/2)"),
            " and the gap k, for k = 0, 1, 2, ...",
            if misere { ", except that (2, 2) and (0, 1) take the place of (0, 0) and (1, 2)." } else { "" },
        ];
        Some(Law { statement, repetition: None })
    }

    fn losing_condition(&self, misere: bool) -> Option<String> {
        (!misere).then(|| "a = floor((b - a) * (1 + sqrt(5)) / 2)".into())
    }

    fn explain_outcome(&self, position: &Position, misere: bool) -> Option<Document> {
        let (a, b) = &as_pair(position);
        let smaller = a.min(b);
        let gap = &(a.max(b) - smaller);
        let losing = &smaller_heap(gap, misere);
        let mut document = Document::default();
        let exception =
            if misere { " Under misère play, (2, 2) and (0, 1) take the place of (0, 0) and (1, 2)." } else { "" };
        document.paragraph(prose![
            "For each gap k between the heaps, exactly one pair is lost: its smaller heap is ",
            math("floor(k*phi)"),
            ", where ",
            math("phi = (1 + sqrt(5))/2"),
            format!(" is the golden ratio.{exception}"),
        ]);
        if !misere || *gap > Int::ONE {
            document.display([math(format!("k = {gap}")), math(format!("floor(k*phi) = {losing}"))]);
        }
        let winner = words::result(Outcome::first_wins_if(smaller != losing));
        let contrast = if smaller == losing { String::new() } else { format!(", not {losing}") };
        document.paragraph(format!("The smaller heap is {smaller}{contrast}, so {winner}."));
        Some(document)
    }

    fn chart(&self, part: &Part, misere: bool, up_to: Option<usize>) -> Option<Result<Chart>> {
        let last = up_to.unwrap_or(part.largest_count().clamp(20, 200));
        Some(check_dots(last).map(|()| losing_chart(&part.start, misere, last)))
    }
}

/// The two heaps may be given in either order.
fn read_pair(from: &Position, mut counts: Vec<Int>) -> Reading {
    counts.resize(counts.len().max(2), Int::ZERO);
    let [x, y] = &counts[..] else { return Err("there are only two heaps".into()) };
    let (a, b) = as_pair(from);
    let read = |x: &Int, y: &Int| match (&a - x, &b - y) {
        (first, second) if first < Int::ZERO || second < Int::ZERO => Err("a heap cannot grow".into()),
        (first, second) if first.is_zero() && second.is_zero() => Err("nothing was taken".into()),
        (first, second) if first.is_zero() || second.is_zero() || first == second => {
            Ok(vec![pair(x.clone(), y.clone())])
        }
        (first, second) => {
            Err(format!("it takes {first} from one heap and {second} from the other, not equal amounts"))
        }
    };
    read(x, y).or_else(|why| read(y, x).map_err(|_: String| why))
}

fn losing_chart(start: &[Position], misere: bool, last: usize) -> Chart {
    let smaller = |gap: usize| usize::try_from(smaller_heap(&gap.into(), misere)).ok();
    let pairs = (0..=last).filter_map(|gap| smaller(gap).map(|a| (a, a + gap))).filter(|&(_, b)| b <= last);
    let pairs: Vec<(f64, f64)> = pairs.map(|(a, b)| (a as f64, b as f64)).collect();
    let axis = |title| Axis::counting(title, 0, last as i64);
    let mut chart = Chart::new("The losing positions of Wythoff's game", axis("first heap"), axis("second heap"));
    let far = last as f64;
    let near = far * (5f64.sqrt() - 1.0) / 2.0;
    let guides = vec![guide((0.0, 0.0), (near, far)), guide((0.0, 0.0), (far, near))];
    chart.add("slopes φ and 1/φ, where φ = (1 + √5)/2", Tone::Faint, guides);
    let points = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    chart.add(LOSING_LEGEND, Tone::Answer, vec![figure::Shape::Dots(points)]);
    if last <= 30 {
        pairs.iter().filter(|&&(_, b)| b > 0.0).for_each(|&(a, b)| chart.label((a, b), format!("({a}, {b})")));
    }
    if let [start] = start
        && let [Some(a), Some(b)] =
            [0, 1].map(|side| usize::try_from(start.parts()[side].to_int()?).ok().filter(|&it| it <= last))
    {
        chart.add(format!("the start, {start}"), Tone::First, vec![figure::Shape::Circles(vec![(a as f64, b as f64)])]);
    }
    chart
}

/// The floor of `n` times the golden ratio.
fn times_golden(n: &Int) -> Int {
    (n + isqrt(&(n * n * 5))) / 2
}

/// The smaller heap of the one losing pair whose heaps differ by `gap`. Under misère play (2, 2) and (0, 1) take the
/// place of (0, 0) and (1, 2).
fn smaller_heap(gap: &Int, misere: bool) -> Int {
    match u8::try_from(gap) {
        Ok(gap @ 0..=1) if misere => Int::from(2 - 2 * gap),
        _ => times_golden(gap),
    }
}

/// The one heap that makes a losing pair with `heap`.
fn partner(heap: &Int, misere: bool) -> Int {
    if misere && let Ok(heap @ 0..=2) = usize::try_from(heap) {
        return Int::from([1, 0, 2][heap]);
    }
    // How many of 1 to `heap` are the smaller heap of a losing pair.
    let count = times_golden(&(heap + 1)) - heap - 1;
    if times_golden(&count) == *heap { heap + count } else { count }
}

/// The Grundy values of the pairs in a rectangle, smaller heap first.
#[derive(Debug, Default)]
struct Rectangle {
    width: usize,
    height: usize,
    values: Vec<u32>,
}

impl Values for Rectangle {
    fn value(&mut self, position: &Position, budget: &Budget) -> Result<Int> {
        let (a, b) = as_pair(position);
        Ok(if partner(&a, false) == b { Int::ZERO } else { self.get(&a, &b, budget)?.into() })
    }
}

impl Rectangle {
    fn get(&mut self, a: &Int, b: &Int, budget: &Budget) -> Result<u32> {
        let limit = budget.limits().positions;
        let fits = |&(width, height): &(usize, usize)| width.checked_mul(height).is_some_and(|area| area <= limit);
        let side = |heap: &Int| usize::try_from(heap + 1).unwrap_or(usize::MAX);
        let width = side(a.min(b));
        let height = side(a.max(b));
        if width > self.width || height > self.height {
            // Room to spare saves starting again for each slightly larger pair.
            let grown = |old: usize, new: usize| if new > old { new.max(2 * old) } else { old };
            let choices = [(grown(self.width, width), grown(self.height, height)), (width, height)];
            let too_large = || Error::past_limit("a Wythoff pair's value needs all smaller pairs", "positions", limit);
            let (width, height) = choices.into_iter().find(fits).ok_or_else(too_large)?;
            *self = Rectangle::tabulate(width, height, budget)?;
        }
        Ok(self.values[(height - 1) * self.width + width - 1])
    }

    fn tabulate(width: usize, height: usize, budget: &Budget) -> Result<Rectangle> {
        let mut values = Vec::with_capacity(width * height);
        let mut columns = vec![Seen::default(); width];
        let mut diagonals = columns.clone();
        for y in 0..height {
            budget.spend((width * (4 + width / 200)) as u64)?;
            let mut row = Seen::default();
            // The diagonal that ended in the last row makes way for the one that starts in this.
            diagonals[y % width] = Seen::default();
            for (x, column) in columns.iter_mut().enumerate() {
                let diagonal = &mut diagonals[(y + width - x) % width];
                let lines = [&mut row, column, diagonal];
                let value = least_unseen(&lines);
                lines.into_iter().for_each(|line| line.insert(value));
                values.push(value as u32);
            }
        }
        Ok(Rectangle { width, height, values })
    }
}

/// The values on one line, as a stretch of a bit set.
#[derive(Debug, Clone, Default)]
struct Seen {
    /// The words before this one are full.
    full: usize,
    first: usize,
    words: Vec<u64>,
}

impl Seen {
    fn word(&self, index: usize) -> u64 {
        self.words.get(index.wrapping_sub(self.first)).copied().unwrap_or(0)
    }

    fn insert(&mut self, value: usize) {
        let index = value / 64;
        if self.words.is_empty() {
            self.first = index;
        } else if index < self.first {
            self.words.splice(..0, std::iter::repeat_n(0, self.first - index));
            self.first = index;
        }
        self.words.resize(self.words.len().max(index - self.first + 1), 0);
        self.words[index - self.first] |= 1 << (value % 64);
        while self.word(self.full) == u64::MAX {
            self.full += 1;
        }
    }
}

fn least_unseen(lines: &[&mut Seen; 3]) -> usize {
    let mut index = lines.iter().map(|line| line.full).max().unwrap_or(0);
    loop {
        let seen = lines.iter().fold(0, |seen, line| seen | line.word(index));
        if seen != u64::MAX {
            return 64 * index + seen.trailing_ones() as usize;
        }
        index += 1;
    }
}

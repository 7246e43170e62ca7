//! The quickest known way to the Grundy values of each ruleset, under normal play.

use std::sync::Arc;

use num_integer::Integer;

use super::game::{Position, as_heap, as_pair, pieces};
use super::positions::Positions;
use super::rules::split;
use super::search::{Goal, Search};
use super::sequence::{Periodicity, Sequence};
use super::{Code, Grundy, Rules, fibonacci, wythoff};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

#[derive(Debug)]
enum Method {
    Identity,
    Remainder { modulus: Int },
    Sequence(Sequence),
    Wythoff(wythoff::Values),
    Fibonacci(fibonacci::Values),
    Search(Box<Search<Positions>>),
}

#[derive(Debug)]
pub struct Valuer {
    rules: Arc<Rules>,
    method: Method,
}

impl Valuer {
    pub fn new(rules: Arc<Rules>) -> Valuer {
        let method = match &*rules {
            Rules::Nim => Method::Identity,
            Rules::Bash { most } => Method::Remainder { modulus: most + 1 },
            Rules::Subtraction(takes) => Method::Sequence(Sequence::subtraction(takes, false)),
            Rules::Octal(code) => Method::Sequence(Sequence::octal(code)),
            Rules::Wythoff => Method::Wythoff(wythoff::Values::default()),
            Rules::Fibonacci { .. } => Method::Fibonacci(fibonacci::Values::default()),
            Rules::Graph(_) | Rules::Custom(_) => {
                Method::Search(Box::new(Search::new(Positions::new(rules.clone()), Goal::Values)))
            }
        };
        Valuer { rules, method }
    }

    pub fn sequence(&mut self) -> Option<&mut Sequence> {
        if let Method::Sequence(sequence) = &mut self.method { Some(sequence) } else { None }
    }

    pub fn value(&mut self, position: &Position, budget: &Budget) -> Result<Grundy> {
        budget.spend(5)?;
        Ok(match &mut self.method {
            Method::Identity => Grundy::Finite(as_heap(position)),
            Method::Remainder { modulus } => Grundy::Finite(as_heap(position) % &*modulus),
            Method::Sequence(sequence) => sequence.value(&as_heap(position), budget)?.into(),
            Method::Wythoff(values) => {
                let (a, b) = as_pair(position);
                if wythoff::is_losing(&a, &b, false) { Grundy::ZERO } else { values.get(&a, &b, budget)?.into() }
            }
            Method::Fibonacci(values) => {
                let (heap, limit) = as_pair(position);
                if fibonacci::is_losing(&heap, &limit, false) {
                    Grundy::ZERO
                } else {
                    values.get(&heap, &limit, budget)?.into()
                }
            }
            Method::Search(search) => {
                let node = search.arena.node(position, budget)?;
                search.value(node, budget)?
            }
        })
    }

    /// The value of an item of [`Rules::moves`].
    pub fn option_value(&mut self, option: &Value, budget: &Budget) -> Result<Grundy> {
        pieces(option).iter().try_fold(Grundy::ZERO, |sum, piece| Ok(&sum + &self.value(piece, budget)?))
    }

    /// Up to `most` options whose value passes `test`.
    pub fn options_where(
        &mut self,
        from: &Position,
        test: impl Fn(&Grundy) -> bool,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        let (rules, mut found) = (self.rules.clone(), Vec::new());
        for option in rules.moves(from, budget)? {
            if found.len() == most {
                break;
            }
            if test(&self.option_value(&option, budget)?) {
                found.push(option);
            }
        }
        Ok(found)
    }

    /// The options of value `target`, or at least `most` of them, without walking through those of a huge heap.
    pub fn option_values(&mut self, from: &Position, target: &Int, most: usize, budget: &Budget) -> Result<Vec<Value>> {
        let rules = self.rules.clone();
        Ok(match (&*rules, &mut self.method) {
            (Rules::Nim, _) => Vec::from_iter((*target < as_heap(from)).then(|| target.clone().into())),
            (_, Method::Remainder { modulus }) => Vec::from_iter(bash_option(&as_heap(from), modulus, target)),
            (Rules::Octal(code), Method::Sequence(sequence)) => match u32::try_from(target) {
                Ok(target) => octal_options(code, sequence, &as_heap(from), target, most, budget)?,
                Err(_) => Vec::new(),
            },
            (Rules::Wythoff, _) if target.is_zero() => {
                let (a, b) = as_pair(from);
                wythoff::losing_options(&a, &b, false)
            }
            (Rules::Fibonacci { .. }, _) if target.is_zero() => {
                let (heap, limit) = as_pair(from);
                fibonacci::losing_options(&heap, &limit, false)
            }
            _ => self.options_where(from, |value| value.finite() == Some(target), most, budget)?,
        })
    }

    /// How far a move sets the winner back, in the order in which the search valued positions. A move that can
    /// never be undone is the best progress there is.
    pub fn setback(&mut self, from: &Position, to: &[Position], budget: &Budget) -> Result<i64> {
        let (Method::Search(search), [to]) = (&mut self.method, to) else { return Ok(i64::MIN) };
        let (from, to) = (search.arena.node(from, budget)?, search.arena.node(to, budget)?);
        Ok(search.rank(to) - search.rank(from))
    }
}

/// The one option of a Bash heap that leaves the remainder `target`, if there is one.
pub fn bash_option(heap: &Int, modulus: &Int, target: &Int) -> Option<Value> {
    let take = (heap - target).mod_floor(modulus);
    (target < modulus && !take.is_zero() && take <= *heap).then(|| (heap - take).into())
}

fn octal_options(
    code: &Code,
    sequence: &mut Sequence,
    heap: &Int,
    target: u32,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Value>> {
    sequence.value(heap, budget)?;
    let mut found = Vec::new();
    for removed in 0..=usize::try_from(heap).unwrap_or(usize::MAX).min(code.longest_take()) {
        let rest = heap - Int::from(removed);
        if code.allows(removed, usize::from(!rest.is_zero())) && sequence.value(&rest, budget)? == target {
            found.push(rest.clone().into());
        }
        if code.allows(removed, 2) && found.len() < most {
            let smaller = smaller_pieces(sequence, &rest, target, most - found.len(), budget)?;
            found.extend(smaller.into_iter().map(|smaller| split(smaller, &rest)));
        }
    }
    Ok(found)
}

/// The smaller heaps of the first `most` splits of `total` that have the value `target`.
fn smaller_pieces(sequence: &Sequence, total: &Int, target: u32, most: usize, budget: &Budget) -> Result<Vec<Int>> {
    let scan = |total: usize, last: usize| -> Result<Vec<usize>> {
        budget.spend(last as u64)?;
        Ok((1..=last).filter(|&it| sequence.known(it) ^ sequence.known(total - it) == target).take(most).collect())
    };
    let period = match sequence.periodicity() {
        Periodicity::Proved { period, .. } if *total >= Int::from(2 * (period.start + period.length)) => period,
        _ => {
            let total = usize::try_from(total).expect("a heap with a value but no period is tabulated");
            return Ok(scan(total, total / 2)?.into_iter().map(Int::from).collect());
        }
    };
    // The larger piece is always periodic, so a small total in step with this one stands for it.
    let (first, length) = (period.start.max(1), period.length);
    let stand_in = period.reduce(total) + (first + length).next_multiple_of(length);
    let found = scan(stand_in, first + length - 1)?;
    let (early, recurring) = found.split_at(found.partition_point(|&smaller| smaller < first));
    let turns = (0..most).flat_map(|turn| recurring.iter().map(move |&it| Int::from(turn) * length + it));
    let half = total / 2;
    Ok(early.iter().copied().map(Int::from).chain(turns).take_while(|it| *it <= half).take(most).collect())
}

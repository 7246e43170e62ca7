//! Octal games: take from a heap, and perhaps split what is left.

mod code;
mod generator;
mod marks;
mod planes;
mod rare;
mod scout;
mod sieve;
mod values;

use std::sync::Arc;

pub use self::code::Code;
use super::heaps::{self, HEAPS};
use super::keys::written;
use super::{Holds, Key, Moves, Notation, Reading, Rules, Ruleset, Shape};
use crate::combinatorial::game::{Position, as_heap};
use crate::combinatorial::impartial::engine::Values;
use crate::diagnostic::{Error, Result};
use crate::document::series;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;
use crate::sort::Sort;

pub const NOTATION: Notation = Notation {
    name: "octal",
    keys: &[HEAPS, Key { name: "code", holds: Holds::Text, description: "octal: the game's code, such as \"0.77\"." }],
    read: |table, scope, _| {
        let item = table.require("code")?;
        let code = written(item, "an octal code")?.parse().map_err(|error: Error| error.at(&item.span))?;
        heaps::part(rules(code), table, scope)
    },
};

pub fn rules(code: Code) -> Arc<Rules> {
    Arc::new(Octal { code })
}

#[derive(Debug)]
struct Octal {
    code: Code,
}

impl Ruleset for Octal {
    fn moves<'a>(&'a self, from: &Position, _: &Budget) -> Result<Moves<'a>> {
        let code = &self.code;
        let heap = as_heap(from);
        let most = usize::try_from(&heap).unwrap_or(usize::MAX).min(code.longest_take());
        Ok(Box::new((0..=most).flat_map(move |removed| {
            let rest = &heap - Int::from(removed);
            let whole = code.allows(removed, usize::from(!rest.is_zero())).then(|| Value::from(rest.clone()));
            let half = if code.allows(removed, 2) { &rest / 2 } else { Int::ZERO };
            whole.into_iter().chain(heaps::one_to(half).map(move |smaller| split(smaller, &rest)))
        })))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Heap
    }

    fn name(&self) -> String {
        format!("octal {}", self.code)
    }

    fn description(&self) -> String {
        let code = &self.code;
        let clause = |removed: usize| {
            let left: Vec<usize> = (0..3).filter(|&heaps| code.allows(removed, heaps)).collect();
            let heaps = if left == [1] { "heap" } else { "heaps" };
            (!left.is_empty()).then(|| format!("takes {removed} and leaves {} {heaps}", series(&left, "or", 3)))
        };
        match (0..=code.longest_take()).filter_map(clause).collect::<Vec<_>>() {
            clauses if clauses.is_empty() || clauses.len() > 4 => {
                format!("The moves are those of the octal game {code}.")
            }
            clauses => format!("In the octal game {code}, a move in a heap {}.", clauses.join(", or ")),
        }
    }

    fn read_move(&self, from: &Position, written: &[Value], _: &Budget) -> Result<Reading> {
        let code = &self.code;
        Ok(heaps::read_take(&as_heap(from), written).and_then(|(take, mut heaps)| {
            if heaps.len() > 2 || !usize::try_from(&take).is_ok_and(|take| code.allows(take, heaps.len())) {
                let left = ["nothing", "one heap", "two heaps"].get(heaps.len()).unwrap_or(&"more than two heaps");
                return Err(format!("the code {code} has no move that takes {take} and leaves {left}"));
            }
            heaps.order();
            heaps.resize(heaps.len().max(1), Int::ZERO);
            Ok(heaps.into_iter().map(Value::from).collect())
        }))
    }

    fn values(&self) -> Option<Box<dyn Values>> {
        Some(Box::new(values::OctalValues::new(&self.code)))
    }

    fn induction_step(&self) -> &'static str {
        "Past that range, the larger piece that a move leaves is always periodic"
    }
}

/// `total` counters as two heaps.
fn split(smaller: Int, total: &Int) -> Value {
    let larger = total - &smaller;
    Value::Split([smaller.into(), larger.into()].into())
}

#[cfg(test)]
mod tests {
    use super::generator::{Generator, Methods};
    use super::sieve::Sieve;
    use super::*;
    use crate::combinatorial::impartial::engine::Mex;

    fn by_definition(code: &Code, count: usize) -> Vec<u32> {
        let (mut values, mut mex) = (Vec::<u32>::new(), Mex::default());
        for heap in 0..count {
            let mut options: Vec<u32> = code.remainders(heap).map(|rest| values[rest]).collect();
            for total in code.splits().filter_map(|removed| heap.checked_sub(removed)) {
                options.extend((1..=total / 2).map(|part| values[part] ^ values[total - part]));
            }
            values.push(mex.of(options.len(), options.into_iter()));
        }
        values
    }

    fn assert_every_method_agrees(code: &str, count: usize) {
        let code: Code = code.parse().unwrap();
        let expected = by_definition(&code, count);
        for rare_values in [false, true] {
            for sieve in [None, Sieve::detect()] {
                let vectors = sieve.is_some();
                let mut generator = Generator::new(&code, Methods { rare_values, sieve });
                let wrong = expected.iter().position(|&value| generator.next().map(u32::from) != Some(value));
                assert_eq!(wrong, None, "{code}, rare values: {rare_values}, sieve: {vectors}");
            }
        }
    }

    #[test]
    fn fast_paths_agree_with_the_definition() {
        // Sparse, sparse by parity, never sparse, and with values past one byte.
        for code in ["0.16", "0.6", "0.007", "0.76", "4.406"] {
            assert_every_method_agrees(code, 6000);
        }
        assert_every_method_agrees(&format!("0.{}4", "3".repeat(300)), 4000);
    }

    #[test]
    fn fast_paths_agree_on_random_codes() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..30 {
            let digits: String = (0..random.usize(1..6)).map(|_| random.char('0'..='7')).collect();
            assert_every_method_agrees(&format!("{}.{digits}", random.choice([0, 0, 4]).unwrap()), 2000);
        }
    }

    #[test]
    fn codes_are_read_and_printed() {
        assert_eq!(".770".parse::<Code>().unwrap().to_string(), "0.77");
        assert_eq!("4.".parse::<Code>().unwrap().to_string(), "4.0");
        assert!(["77", "0.8", "1.3", "0.7.7"].iter().all(|code| code.parse::<Code>().is_err()));
    }
}

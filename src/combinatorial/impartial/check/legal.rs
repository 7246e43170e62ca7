//! Whether a move that someone wrote down is legal, and why not. Nothing here walks through a huge heap's moves.

use crate::combinatorial::impartial::engine::{Code, Position, Rules, as_heap, as_pair, pair, pieces};
use crate::combinatorial::impartial::report::words;
use crate::diagnostic::Result;
use crate::document;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

/// The positions that a move leaves, or a clause that says why there is no such move.
pub type Reading = std::result::Result<Vec<Position>, String>;

/// Reads `written` as what is left of `from`. A Wythoff pair is two numbers, a Fibonacci position just its heap, and
/// an empty heap may be left out.
pub fn read(rules: &Rules, from: &Position, written: &[Value], budget: &Budget) -> Result<Reading> {
    if let Rules::Graph(_) | Rules::Custom(_) = rules {
        return among_options(rules, from, written, budget);
    }
    let counts = written.iter().map(|value| {
        value.to_int().filter(|count| *count >= Int::ZERO).ok_or_else(|| format!("{} is not a heap", value.describe()))
    });
    Ok(counts.collect::<std::result::Result<Vec<Int>, _>>().and_then(|counts| by_counts(rules, from, counts)))
}

fn by_counts(rules: &Rules, from: &Position, mut counts: Vec<Int>) -> Reading {
    if let Rules::Wythoff = rules {
        return wythoff(from, counts);
    }
    counts.retain(|count| !count.is_zero());
    let left: Int = counts.iter().sum();
    let heap = as_heap(from.parts().first().unwrap_or(from));
    let take = &heap - &left;
    let refusal = |why: String| Err(format!("going from {heap} to {left} takes {take}, but {why}"));
    match rules {
        _ if left > heap => Err(format!("a heap of {heap} cannot grow to {left}")),
        Rules::Octal(code) => octal(code, &take, counts),
        _ if counts.len() > 1 => Err("a heap may not be split".into()),
        _ if take.is_zero() => Err("nothing was taken".into()),
        Rules::Bash { most } if take > *most => refusal(format!("at most {most} may be taken")),
        Rules::Subtraction(takes) if !takes.contains(&take) => {
            refusal(format!("a move takes {}", document::series(takes, "or", 12)))
        }
        Rules::Fibonacci { .. } => match as_pair(from).1 {
            limit if take > limit => refusal(format!("the limit is {limit}")),
            _ => Ok(vec![pair(left, take * 2)]),
        },
        _ => Ok(vec![left.into()]),
    }
}

fn octal(code: &Code, take: &Int, mut heaps: Vec<Int>) -> Reading {
    if heaps.len() > 2 || !usize::try_from(take).is_ok_and(|take| code.allows(take, heaps.len())) {
        let left = ["nothing", "one heap", "two heaps"].get(heaps.len()).unwrap_or(&"more than two heaps");
        return Err(format!("the code {code} has no move that takes {take} and leaves {left}"));
    }
    heaps.sort();
    heaps.resize(heaps.len().max(1), Int::ZERO);
    Ok(heaps.into_iter().map(Value::from).collect())
}

/// The two heaps may be given in either order.
fn wythoff(from: &Position, mut counts: Vec<Int>) -> Reading {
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

fn among_options(rules: &Rules, from: &Position, written: &[Value], budget: &Budget) -> Result<Reading> {
    let is_empty = |position: &Position| {
        let is_heap = matches!(rules, Rules::Custom(_)) && *position == Value::Int(0) && from.as_list().is_none();
        is_heap && rules.moves(position, budget).is_ok_and(|mut moves| moves.next().is_none())
    };
    let tidy = |positions: &[Position]| {
        let mut kept: Vec<Position> = positions.iter().filter(|position| !is_empty(position)).cloned().collect();
        kept.sort();
        kept
    };
    // The brackets round a lone tuple may be left out.
    let readings = [tidy(written), vec![Value::List(written.into())]];
    let options: Vec<Value> = rules.moves(from, budget)?.collect();
    budget.spend(10 * options.len() as u64)?;
    let found = options.iter().map(pieces).find(|option| readings.contains(&tidy(option)));
    Ok(found.map(<[Position]>::to_vec).ok_or_else(|| {
        let names: Vec<String> = options.iter().map(|option| words::option(pieces(option))).collect();
        match names.len() {
            0 => format!("there is no move from {from}"),
            _ => format!("from {from}, a move goes only to {}", document::series(&names, "or", 8)),
        }
    }))
}

/// A position as [`read`] expects it.
pub fn written<'a>(rules: &Rules, position: &'a Position) -> &'a [Value] {
    match rules {
        Rules::Wythoff => position.parts(),
        Rules::Fibonacci { .. } => &position.parts()[..1],
        _ => std::slice::from_ref(position),
    }
}

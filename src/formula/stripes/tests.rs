//! Stripes against the evaluator.

use itertools::Itertools;

use super::*;
use crate::formula::small::integers;
use crate::formula::{Scope, Text};

fn random_moves(random: &mut fastrand::Rng) -> String {
    let even = ["n", "m", "n - 2", "3 - n", "2 * n + m", "4", "n * m", "-1"];
    let uneven = ["n // 2", "n % 3", "isqrt(abs(n))", "min(n, 4)", "6 / (n + 9)", "n * n"];
    let mut formula = String::new();
    let shape = [
        "(#, # - k) for k in #..#",
        "(k, #) for k in #..# by 2 if # <= k or not # != #",
        "(# * k, n) for k in #..# by -1 if 0 < k * m <= # and #",
        "split((j, #), (#, k)) for k in 1..# for j in k..# if j + k != #",
        "(m - a, # - b) for (a, b) in [(1, 0), (0, 2)] if b <= #",
        "(#, d) for d in divisors(#) if d in [1, 2, #]",
        "(k, n - k) for k in [1, m, 5] if # >= k",
        "(k, n) for k in 0..5 by #",
        "(#, #), split(), (1, 2)",
    ];
    for c in random.choice(shape).unwrap().chars() {
        let pool = if random.u8(..4) == 0 { &uneven[..] } else { &even[..] };
        formula += &if c == '#' { format!("({})", random.choice(pool).unwrap()) } else { c.to_string() };
    }
    formula
}

#[test]
fn stripes_agree_with_the_evaluator_or_give_up() {
    let scope = Scope::default().with_inputs(&["m", "n"]);
    let budget = Budget::default();
    let mut random = fastrand::Rng::with_seed(1);
    let mut stripes = Stripes::default();
    let mut long = 0;
    for _ in 0..1000 {
        let written = random_moves(&mut random);
        let formula = scope.compile_moves(&Text::new("moves", &written)).unwrap().0;
        let first = [random.i64(0..4), random.i64(-3..4)];
        let count = random.usize(1..8);
        if stripes.list(std::slice::from_ref(&formula), &first, count, &budget).is_none() {
            continue;
        }
        long += stripes.iter().filter(|stripe| stripe.rows.end - stripe.rows.start > 2).count().min(1);
        for row in (first[1]..).take(count) {
            let in_row = |Stripe { rows, first, last, .. }| {
                let gaps = (rows.end - rows.start - 1).max(1);
                let between = first.iter().zip(last).map(|(a, b)| a + (b - a) / gaps * (row - rows.start));
                rows.contains(&row).then(|| between.collect_vec())
            };
            let flat = |option: &Value| match option {
                Value::Split(pieces) => pieces.iter().flat_map(|piece| integers(piece).unwrap()).collect(),
                position => integers(position).unwrap(),
            };
            let expected = formula.eval(&[Value::Int(first[0]), Value::Int(row)], &budget).unwrap();
            let expected = expected.parts().iter().map(flat).collect_vec();
            assert_eq!(stripes.iter().filter_map(in_row).collect_vec(), expected, "{written} at {first:?}, {row}");
        }
    }
    assert!(long > 150, "{long}");
}

/// A value as stripes hold it.
fn flat(value: &Value) -> Vec<i64> {
    match value {
        Value::Int(n) => vec![*n],
        _ => [vec![value.parts().len() as i64], integers(value).unwrap()].concat(),
    }
}

#[test]
fn lists_and_scores_agree_with_the_evaluator_or_give_up() {
    let lists = [
        "a",
        "put(@, #, #)",
        "put(@, #, #, #, 0)",
        "@[#..#]",
        "join(@, [#], @)",
        "reversed(@)",
        "sorted(@)",
        "without(@, #, #)",
        "[x - # for x in @ if x != #]",
        "[(if # <= j then # else a[j]) for j in 1..len(a)]",
        "(if # > 1 then @ else [])",
    ];
    let numbers = ["1", "2", "k", "k", "n", "a[k]", "len(a)", "sum(@)", "@[k]", "(k in @)", "k - 1"];
    let scope = Scope::default().with_inputs(&["a", "n"]);
    let budget = Budget::default();
    let mut random = fastrand::Rng::with_seed(2);
    let mut stripes = Stripes::default();
    let mut listed = 0;
    for round in 0..1500 {
        let is_scored = round % 3 == 0;
        let mut written =
            format!("(@, #) {} for k in 1..len(a) if a[k] != #", if is_scored { "scoring #" } else { "" });
        for turn in 0.. {
            let Some(at) = written.find(['@', '#']) else { break };
            let pool = if written[at..].starts_with('@') { &lists } else { &numbers };
            written.replace_range(at..=at, pool[if turn > 8 { 0 } else { random.usize(..pool.len()) }]);
        }
        let Ok((formula, _)) = scope.compile_moves(&Text::new("moves", &written)) else { continue };
        let row = (0..random.usize(..5)).map(|_| Value::Int(random.i64(0..4))).collect();
        let from = [Value::List(row), Value::Int(random.i64(0..4))];
        if stripes.list_one(&mut std::iter::once(&formula), &from, is_scored, &budget).is_none() {
            continue;
        }
        let expected = formula.eval(&from, &budget).unwrap();
        let expected = expected.parts().iter().map(|item| {
            let (option, score) =
                if is_scored { (&item.parts()[0], Some(flat(&item.parts()[1])[0])) } else { (item, None) };
            (option.parts().iter().flat_map(flat).collect_vec(), score)
        });
        let found = stripes.iter().map(|stripe| (stripe.first.to_vec(), stripe.score)).collect_vec();
        assert_eq!(found, expected.collect_vec(), "{written} at {from:?}");
        listed += usize::from(!found.is_empty());
    }
    assert!(listed > 200, "{listed}");
}

//! Every short cut against plain search, which knows only a ruleset's moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::*;
use crate::combinatorial::rulesets::{self, Shape, bash, fibonacci, nim, subtraction, wythoff};
use crate::formula::Value;
use crate::limits::{Budget, Limits};
use crate::num::Int;

type Sum = Vec<Component>;

fn all_moves(game: &Game, sum: &[Component]) -> Vec<Move> {
    let options = |it: &Component| game.rules(it).moves(&it.position, &Budget::default()).unwrap();
    sum.iter().enumerate().flat_map(|(index, it)| options(it).map(move |option| Move::new(index, &option))).collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

/// The outcome of every reachable sum, by labelling wins and losses until nothing changes.
fn plain_outcomes(game: &Game) -> BTreeMap<Sum, Outcome> {
    let (mut options, mut waiting) = (BTreeMap::<Sum, Vec<Sum>>::new(), vec![sorted(game.start())]);
    while let Some(sum) = waiting.pop() {
        options.entry(sum).or_insert_with_key(|sum| {
            let next: Vec<Sum> = all_moves(game, sum).iter().map(|it| sorted(it.apply(sum))).collect();
            waiting.extend(next.iter().cloned());
            next
        });
    }
    let mut outcomes: BTreeMap<Sum, Outcome> = options.keys().map(|sum| (sum.clone(), Outcome::Draw)).collect();
    loop {
        let mut changed = false;
        for (sum, next) in &options {
            let outcome = match next.iter().map(|it| outcomes[it]).collect::<Vec<_>>() {
                next if next.is_empty() => Outcome::first_wins_if(game.misere),
                next if next.contains(&Outcome::Second) => Outcome::First,
                next if next.contains(&Outcome::Draw) => Outcome::Draw,
                _ => Outcome::Second,
            };
            changed |= outcomes.insert(sum.clone(), outcome) != Some(outcome);
        }
        if !changed {
            return outcomes;
        }
    }
}

fn assert_conforms(game: &Game) {
    let (outcomes, mut solver, budget) = (plain_outcomes(game), Solver::new(game), Budget::default());
    for (sum, &outcome) in outcomes.iter().rev() {
        assert_eq!(solver.outcome(sum, &budget).unwrap(), outcome, "{sum:?} in {game:?}");
        let leaving = |goal: Outcome| {
            sorted(all_moves(game, sum).into_iter().filter(|it| outcomes[&sorted(it.apply(sum))] == goal).collect())
        };
        let (mut winning, mut drawing) = (Vec::new(), Vec::new());
        solver.winning_moves(sum, 1000, &mut winning, &budget).unwrap();
        solver.drawing_moves(sum, 1000, &mut drawing, &budget).unwrap();
        assert_eq!(sorted(winning), leaving(Outcome::Second), "{sum:?} in {game:?}");
        assert_eq!(sorted(drawing), leaving(Outcome::Draw), "{sum:?} in {game:?}");
    }
}

fn random_graph(random: &mut fastrand::Rng, size: i64) -> Arc<Rules> {
    let mut graph = Graph::default();
    for from in 0..size {
        graph.add_edges(Value::Int(from), (0..random.usize(0..4)).map(|_| Value::Int(random.i64(0..size))));
    }
    rulesets::graph::rules(graph)
}

/// Rules of the given kind, with `count` positions of about `size` counters.
fn random_part(kind: usize, size: i64, count: usize, random: &mut fastrand::Rng) -> Part {
    let rules = match kind {
        0 => nim::rules(),
        1 => bash::rules(random.i64(1..5).into()),
        2 => subtraction::rules((1..7).filter(|_| random.bool()).map(Int::from).collect()),
        3 => wythoff::rules(),
        4 => fibonacci::rules(None),
        5 => rulesets::octal::rules(format!("{}.{:03o}", 4 * random.u8(0..2), random.u16(0..512)).parse().unwrap()),
        _ => random_graph(random, size),
    };
    let position = |_| match rules.shape() {
        Shape::TwoHeaps | Shape::LimitedHeap => pair(random.i64(size / 2..size), random.i64(0..size)),
        _ => Value::Int(random.i64(size / 2..size)),
    };
    Part { start: (0..count).map(position).collect(), rules }
}

fn game_of(parts: Vec<Part>, misere: bool) -> Game {
    Game { parts, misere, scope: Default::default() }
}

#[test]
fn every_ruleset_conforms_alone_and_in_sums() {
    let mut random = fastrand::Rng::with_seed(5);
    for (kind, misere) in (0..7).flat_map(|kind| [(kind, false), (kind, true)]) {
        for other in 0..7 {
            let size = if kind == 5 { 13 } else { 24 };
            assert_conforms(&game_of(vec![random_part(kind, size, 1, &mut random)], misere));
            let copies = if matches!(kind, 3..=5) { 2 } else { 3 };
            assert_conforms(&game_of(vec![random_part(kind, 5, copies, &mut random)], misere));
            let parts = vec![random_part(kind, 7, 1, &mut random), random_part(other, 5, 1, &mut random)];
            assert_conforms(&game_of(parts, misere));
        }
    }
}

#[test]
fn graphs_with_cycles_conform() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..400 {
        let parts = vec![random_part(6, 8, 1 + round % 2, &mut random), random_part(0, 4, 1, &mut random)];
        assert_conforms(&game_of(parts, round % 3 == 0));
    }
}

#[test]
fn the_best_move_wins_in_the_end_despite_cycles() {
    let (mut random, budget) = (fastrand::Rng::with_seed(7), Budget::default());
    for round in 0..400 {
        let game = game_of(vec![random_part(6, 9, 2, &mut random)], round % 2 == 0);
        let (mut solver, mut lines) = (Solver::new(&game), vec![game.start()]);
        lines.retain(|start| solver.outcome(start, &budget).unwrap() == Outcome::First);
        // There are only 81 positions, so a line any longer has gone round a cycle.
        for _ in 0..=81 {
            let replies = |sum: &Sum| {
                let after = solver.best_move(sum, &budget).unwrap()?.apply(sum);
                Some(all_moves(&game, &after).iter().map(|reply| reply.apply(&after)).collect::<Vec<_>>())
            };
            lines = sorted(lines.iter().filter_map(replies).flatten().collect());
            lines.dedup();
        }
        assert_eq!(lines, Vec::<Sum>::new(), "{game:?}");
    }
}

#[test]
fn values_are_the_mex_of_their_options() {
    let budget = Budget::default();
    let wythoff = (0..140).flat_map(|a| [pair(a, 139), pair(3, a * 3)]).collect();
    let fibonacci = (0..300).map(|heap| pair(heap, heap * 7 % 101)).collect();
    for game in [Game::new(wythoff::rules(), wythoff, false), Game::new(fibonacci::rules(None), fibonacci, false)] {
        let mut solver = Solver::new(&game);
        for sum in game.start().chunks(1) {
            let options: Vec<Grundy> =
                all_moves(&game, sum).iter().map(|it| solver.value(&it.apply(sum)[0], &budget).unwrap()).collect();
            let mex = (0..).map(Grundy::from).find(|value| !options.contains(value));
            assert_eq!(solver.value(&sum[0], &budget).ok(), mex, "{sum:?}");
        }
    }
}

fn octal(code: &str) -> Arc<Rules> {
    rulesets::octal::rules(code.parse().unwrap())
}

#[test]
fn periods_are_least_and_proved() {
    let takes = subtraction::rules([2, 4, 7].map(Int::from).into());
    for (rules, start, length) in [(octal("0.77"), 71, 12), (octal("0.4"), 54, 34), (octal("0.0"), 0, 1), (takes, 8, 3)]
    {
        let mut solver = Solver::new(&Game::new(rules, Vec::new(), false));
        solver.hunt_period(0, &Budget::default()).unwrap();
        let found = solver.periodicity(0);
        assert!(
            matches!(found, Some(Periodicity::Proved { period, .. }) if period == Period { start, length }),
            "{found:?}"
        );
    }
}

#[test]
fn splits_found_through_the_period_are_those_of_a_plain_scan() {
    let budget = Budget::default();
    for code in ["0.77", "0.137", "4.0", "0.51", "4.3"] {
        for (heap, nim) in (400..440).zip((0..5).cycle()) {
            let part = |rules, heap| Part { rules, start: vec![Value::Int(heap)] };
            let game = game_of(vec![part(octal(code), heap), part(nim::rules(), nim)], false);
            let (mut solver, start, mut found) = (Solver::new(&game), game.start(), Vec::new());
            solver.winning_moves(&start, 1000, &mut found, &budget).unwrap();
            let mut expected = all_moves(&game, &start);
            expected.retain(|it| solver.outcome(&it.apply(&start), &budget).unwrap() == Outcome::Second);
            assert_eq!(sorted(found), sorted(expected), "{code} at {heap}");
        }
    }
}

#[test]
fn huge_heaps_have_winning_moves() {
    let (googol, budget) = (Int::from(10).pow(100), Budget::default());
    let heap = Value::from(googol.clone());
    for (rules, position) in [
        (bash::rules(6.into()), heap.clone()),
        (octal("0.77"), heap),
        (wythoff::rules(), pair(googol.clone(), &googol * 3 / 2)),
        (fibonacci::rules(None), pair(googol.clone(), &googol - 1)),
    ] {
        let game = Game::new(rules, vec![position], false);
        let (mut solver, start) = (Solver::new(&game), game.start());
        let after = solver.best_move(&start, &budget).unwrap().unwrap().apply(&start);
        assert_eq!(solver.outcome(&after, &budget).unwrap(), Outcome::Second, "{game:?}");
    }
    assert_eq!(
        wythoff::rules().is_losing(&pair(165_580_140, 267_914_295), false),
        Some(true),
        "floats get this one wrong"
    );
}

#[test]
fn a_huge_heap_without_a_period_is_refused() {
    let game = Game::new(octal("0.007"), vec![Value::Int(1 << 40)], false);
    let budget = Budget::new(Limits { positions: 1000, ..Limits::default() });
    assert!(
        Solver::new(&game)
            .outcome(&game.start(), &budget)
            .unwrap_err()
            .message()
            .contains("no period was found so far")
    );
}

#[test]
fn patterns_may_climb() {
    let lasker: Vec<u32> = (0..40).map(|n: u32| [n.saturating_sub(1), n, n, n + 1][n as usize % 4]).collect();
    assert_eq!(Pattern::observe(&lasker), Some(Pattern { period: Period { start: 1, length: 4 }, step: 4 }));
    assert_eq!(Pattern::observe(&(0..40).map(|n| n * n).collect::<Vec<_>>()), None);
}

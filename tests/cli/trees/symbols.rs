//! Trees with symbols or roots, against the same trees with numbers put in.

use std::collections::BTreeSet;

use itertools::Itertools;
use nashmex::{Budget, Format, Game, SolveOptions};
use serde_json::{Value as Json, json};

use super::claims::verdict_on;
use super::slow::Tree;
use super::{example, solve};
use crate::harness::run;

#[test]
fn symbols_give_cases() {
    let game = "symbols = [\"c\"]\ntree = '''\n1\n  Out: 0, 4\n  In: 2\n    Fight: -1, 3 - c\n    Share: 2, 2\n'''";
    let solved = solve(game, &["--pure"]);
    let cases: Vec<_> =
        solved["equilibria"].as_array().unwrap().iter().map(|it| json!([it["when"], it["payoffs"]])).collect();
    assert_eq!(cases, [json!([["c <= 1"], ["0", "4"]]), json!([["c >= 1"], ["2", "2"]])]);
}

/// The entries of a list whose conditions hold at this value of `c`.
fn holding(entries: &Json, field: &str, value: &str) -> BTreeSet<String> {
    let holds = |entry: &&Json| {
        let test =
            entry["when"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).chain(["c = c"]).join(" and ");
        let cell = format!("players = 1\nactions = [0]\npayoff = \"{test}\"\n[parameters]\nc = \"{value}\"");
        let report = Game::from_toml(&cell).unwrap().solve(&SolveOptions::default(), &Budget::default()).unwrap();
        serde_json::from_str::<Json>(&report.render(Format::Json)).unwrap()["pure"][0]["payoffs"][0] == "1"
    };
    entries.as_array().unwrap().iter().filter(holds).map(|entry| entry[field].to_string()).collect()
}

fn all(entries: &Json, field: &str) -> BTreeSet<String> {
    entries.as_array().unwrap().iter().map(|entry| entry[field].to_string()).collect()
}

/// A random tree in which each payoff of 2 is this formula.
fn with_formula(seed: u64, formula: &str) -> String {
    let file = Tree::random(seed, 3).file();
    file.replace(": 2, ", &format!(": {formula}, ")).replace(", 2\n", &format!(", {formula}\n"))
}

#[test]
fn each_value_of_a_symbol_has_the_equilibria_of_its_cases() {
    let flags = ["--pure", "--concept", "spe"];
    for seed in 0..24 {
        let game = with_formula(seed, ["c", "max(c, 1)", "(if c > 1 then 4 - c else 0)"][seed as usize % 3]);
        let by_cases = solve(&format!("symbols = ['c']\n{game}"), &flags);
        for value in ["1/2", "1", "3"] {
            let plain = solve(&format!("{game}[parameters]\nc = '{value}'"), &flags);
            assert_eq!(
                holding(&by_cases["equilibria"], "profile", value),
                all(&plain["equilibria"], "profile"),
                "{game}"
            );
        }
    }
}

#[test]
fn a_root_ranks_as_a_close_fraction_does() {
    for (seed, concept) in (0..16).zip(["spe", "pbe"].into_iter().cycle()) {
        let [root, close] =
            ["sqrt(2)", "1.41421356"].map(|it| solve(&with_formula(seed, it), &["--pure", "--concept", concept]));
        assert_eq!(all(&root["equilibria"], "profile"), all(&close["equilibria"], "profile"), "{seed}");
        assert_eq!(root["count"], close["count"]);
    }
}

#[test]
fn the_root_of_a_symbol_assumes_that_it_is_not_negative() {
    let solved = solve("symbols = ['c']\ntree = '''\n1\n  a: 2, c\n  b: sqrt(c), 1\n'''", &["--pure"]);
    assert_eq!(solved["also_assumed"], json!(["c >= 0"]));
    for (value, count) in [("0", 1), ("4", 2), ("9", 1)] {
        assert_eq!(holding(&solved["equilibria"], "profile", value).len(), count);
    }
}

#[test]
fn roots_may_decide_a_mixture() {
    let game = "tree = '''\n1\n  H: 2 @a\n    h: sqrt(2), 0\n    t: 0, 1\n  T: 2 @a\n    h: 0, 1\n    t: 1, 0\n'''";
    assert_eq!(solve(game, &[])["equilibria"].as_array().unwrap().len(), 1);
    let claim =
        |odds| format!("subgame_perfect = [{{ H = '1/2', T = '1/2' }}, {{ h = '{odds}', t = '1 - ({odds})' }}]");
    assert_eq!(verdict_on(game, &claim("sqrt(2) - 1")).0, "correct");
    assert_eq!(verdict_on(game, &claim("2/5")).0, "wrong");
    assert_eq!(verdict_on(game, "payoffs = ['2 - sqrt(2)', '1/2']").0, "correct");
    assert_eq!(verdict_on(game, "payoffs = [0.59, 0.5]").0, "rounded");
}

#[test]
fn outcomes_by_case_are_found_where_the_equilibria_are_too_many_to_list() {
    let twice = example("dilemma-twice").replace("repeat = 2", "repeat = 2\ndiscount = 'c'");
    let game = format!("symbols = ['c']\nassume = ['0 < c <= 1']\n{twice}");
    let by_cases = solve(&game, &["--pure"]);
    assert_eq!(by_cases["more"], true);
    for value in ["1/4", "1/2", "1"] {
        let plain = solve(&format!("{twice}[parameters]\nc = '{value}'"), &["--pure"]);
        assert_eq!(holding(&by_cases["outcomes_by_case"], "leaves", value), all(&plain["outcomes"], "leaves"));
    }
    assert_eq!(verdict_on(&game, "path = 'PP, PP'").0, "correct");
    assert_eq!(verdict_on(&game, "path = 'CC, PP'").0, "wrong");
}

#[test]
fn ties_at_one_value_do_not_crowd_out_the_rest() {
    let game = "symbols = ['d']\nassume = ['d >= 0']\nrepeat = 3\ndiscount = 'd'\nmatrix = [[[4, 4], [0, 5]], [[5, 0], [1, 1]]]";
    assert_eq!(solve(game, &["--pure"])["equilibria"][0]["when"], json!(["d > 0"]));
}

#[test]
fn a_claim_and_the_normal_form_cover_every_case_of_the_payoffs() {
    let game = "symbols = ['c']\ntree = '''\n1\n  Out: 0, 4\n  In: 2\n    Fight: -1, min(c, 1)\n    Share: max(1 - c, c - 3), 2\n'''";
    assert_eq!(verdict_on(game, "subgame_perfect = ['In', 'Share']").0, "wrong");
    let narrowed = format!("assume = ['c < 0 or c > 5']\n{game}");
    assert_eq!(verdict_on(&narrowed, "subgame_perfect = ['In', 'Share']").0, "correct");
    assert!(run(&["table", "-"], game).stdout.contains("min("));
}

#[test]
fn the_intuitive_criterion_is_judged_by_cases() {
    let says = |from: &str, to: &str| {
        let game = format!("symbols = ['c']\nassume = ['0 < c < 3']\n{}", example("beer-quiche").replace(from, to));
        run(&["solve", "-", "--pure"], &game).stdout.split_whitespace().join(" ")
    };
    // The weak type may hope to gain by beer only if that can pay him as much as quiche.
    assert!(
        says("0, 1  2, 0", "0, 1  1+c, 0")
            .contains("It fails the intuitive criterion if c < 2: type Strong gains by Beer")
    );
    // The bully might duel even with the strong type if that pays him as much as leaving.
    assert!(
        says("1, 0  3, 1", "1, c  3, 1")
            .contains("It fails the intuitive criterion if c < 1: type Strong gains by Beer")
    );
}

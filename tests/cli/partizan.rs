//! Partizan games.

use serde_json::{Value, json};

use crate::harness::{Outcome, run};

fn ask(command: &str, game: &str, flags: &[&str]) -> Outcome {
    run(&[&[command, "-"], flags].concat(), game)
}

fn solved(game: &str) -> Value {
    ask("solve", game, &["--format", "json"]).json()
}

fn values(game: &str) -> Vec<String> {
    let result = solved(game);
    let components = result["components"].as_array().unwrap();
    components.iter().map(|it| it["value"].as_str().unwrap().to_owned()).collect()
}

/// Values that print in another order may still be equal, so this asks for each difference.
#[track_caller]
fn assert_equal(first: &[String], second: &[String]) {
    assert_eq!(first.len(), second.len());
    let differences: Vec<String> = first.iter().zip(second).map(|(a, b)| format!("({a}) - ({b})")).collect();
    for (value, difference) in values(&format!("rules = 'value'\ngames = {differences:?}")).iter().zip(&differences) {
        assert_eq!(value, "0", "{difference}");
    }
}

#[test]
fn the_shipped_games_have_their_known_values() {
    for (name, value, outcome) in [
        ("domineering", "{2 | -1/2}", "N"),
        ("hackenbush", "1/4", "L"),
        ("toads-and-frogs", "^*", "N"),
        ("cutcake", "3", "L"),
        ("col", "-1/2", "R"),
        ("clobber", "^2*", "L"),
    ] {
        let result = run(&["solve", &format!("games/{name}.toml"), "--format", "json"], "").json();
        assert_eq!((&result["value"], &result["outcome"]), (&json!(value), &json!(outcome)), "{name}");
    }
}

#[test]
fn bitboards_agree_with_domineering_as_custom_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || (0..4).map(|_| if random.u8(..4) == 0 { '#' } else { '.' }).collect::<String>();
    let boards: Vec<String> = (0..4).map(|_| [row(), row(), row()].join("|")).collect();
    for board in boards {
        let custom = format!(
            "rules = 'custom'\nstate = 'f'\nstart = [\"board('{board}')\"]\n\
             left = 'without(f, (r, c), (r + 1, c)) for (r, c) in f if (r + 1, c) in f'\n\
             right = 'without(f, (r, c), (r, c + 1)) for (r, c) in f if (r, c + 1) in f'"
        );
        assert_equal(&values(&format!("rules = 'domineering'\nboards = '{board}'")), &values(&custom));
    }
}

#[test]
fn hackenbush_theorems_agree_with_search() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..24 {
        let colours = ["BR", "G", "BRG"][round % 3].as_bytes();
        let is_stalk = round % 4 == 0;
        // Each vertex hangs from an earlier one, and extra edges make cycles, loops and twins.
        let mut ends: Vec<[usize; 2]> =
            (1..6).map(|top| [if is_stalk { top - 1 } else { random.usize(..top) }, top]).collect();
        ends.extend((0..if round % 4 > 1 { 2 } else { 0 }).map(|_| [random.usize(..6), random.usize(..6)]));
        let letters: String = ends.iter().map(|_| char::from(colours[random.usize(..colours.len())])).collect();
        let name = |vertex: usize| if vertex == 0 { "'ground'".into() } else { vertex.to_string() };
        let mut named = Vec::new();
        let mut numbered = Vec::new();
        for (index, ([a, b], letter)) in ends.iter().zip(letters.chars()).enumerate() {
            named.push(format!("[{}, {}, '{letter}']", name(*a), name(*b)));
            numbered.push(format!("[{a}, {b}, {}, {index}]", "RGB".find(letter).unwrap()));
        }
        let position =
            if is_stalk { format!("stalks = '{letters}'") } else { format!("edges = [{}]", named.join(", ")) };
        let custom = format!(
            "rules = 'custom'\nstate = 'g'\nstart = [[{}]]\n\
             left = 'attached(without(g, e), 0) for e in g if e[3] > 0'\n\
             right = 'attached(without(g, e), 0) for e in g if e[3] < 2'",
            numbered.join(", ")
        );
        assert_equal(&values(&format!("rules = 'hackenbush'\n{position}")), &values(&custom));
    }
}

#[test]
fn a_long_stalk_needs_no_search() {
    assert_eq!(solved(&format!("rules = 'hackenbush'\nstalks = ['{}RB']", "B".repeat(500)))["value"], "1999/4");
}

#[test]
fn impartial_games_get_the_same_nimbers_from_both_engines() {
    for moves in ["'h - k for k in [2, 3, 7] if k <= h'", "'split(j, h - k - j) for k in 1..2 for j in 0..h - k'"] {
        let table = |moves: String, field: &str| {
            let game = format!("rules = 'custom'\nstate = 'h'\nstart = [9, 0]\n{moves}");
            let table = ask("table", &game, &["--up-to", "20", "--format", "json"]).json();
            table["rows"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row[field].as_str().unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let nimbers: Vec<String> =
            table(format!("moves = {moves}"), "grundy").iter().map(|it| format!("*{it}")).collect();
        assert_equal(&table(format!("left = {moves}\nright = {moves}"), "value"), &nimbers);
    }
}

#[test]
fn a_huge_heap_in_a_sum_has_its_winning_move() {
    let result = solved("[[part]]\nrules = 'nim'\nheaps = ['10^30']\n[[part]]\nrules = 'value'\ngames = ['*5']");
    assert_eq!(result["winning_moves"]["right"], json!([{"component": 1, "from": format!("1{:030}", 0), "to": ["5"]}]));
}

#[test]
fn a_huge_heap_may_stand_beside_a_hot_game() {
    let result = solved("[[part]]\nrules = 'nim'\nheaps = [1000000]\n[[part]]\nrules = 'value'\ngames = ['{2 | *3}']");
    assert_eq!((&result["value"], &result["outcome"]), (&json!("{2*1000000 | *1000003}"), &json!("L")));
    let result = solved("rules = 'value'\ngames = ['*6000', '+-1']");
    assert_eq!(result["winning_moves"]["right"], json!([{"component": 2, "from": "+-1", "to": ["-1"]}]));
}

#[test]
fn boards_may_be_larger_than_a_bitboard() {
    let staircase = (0..12).map(|row| format!("{}..", "#".repeat(row))).collect::<Vec<_>>().join("|");
    let apart = format!("..{0}..|..{0}#.", "#".repeat(100));
    let custom = format!(
        "rules = 'custom'\nstate = 'f'\nstart = [\"board('{staircase}')\"]\n\
         left = 'split(g for g in regions(without(f, (r, c), (r + 1, c)))) for (r, c) in f if (r + 1, c) in f'\n\
         right = 'split(g for g in regions(without(f, (r, c), (r, c + 1)))) for (r, c) in f if (r, c + 1) in f'"
    );
    let expected = [values(&custom).remove(0), "+-1 + *".into()];
    assert_equal(&values(&format!("rules = 'domineering'\nboards = ['{staircase}', '{apart}']")), &expected);
}

#[test]
fn thermographs_bend_where_a_threat_is_answered() {
    for (game, mean, temperature) in
        [("{5 | {4 | -6}}", "4", "1"), ("{{5 | 3} | -2}", "1", "3"), ("-3/8", "-3/8", "-1/8")]
    {
        let result = solved(&format!("rules = 'value'\ngames = '{game}'"));
        assert_eq!((&result["mean"], &result["temperature"]), (&json!(mean), &json!(temperature)), "{game}");
    }
}

#[test]
fn claims_are_judged_by_equality_and_refuted_with_a_move() {
    for (claim, verdict, words) in [
        ("value = '3/4 +- 5/4'", "correct", ""),
        ("value = '{2 | -1}'", "wrong", "Left wins it moving first: "),
        ("value = '{1/2 | -2}'", "wrong", "wrong way round"),
        ("outcome = 'first player wins'", "correct", ""),
        ("outcome = 'R'", "wrong", "cover (1, 2) and (2, 2)"),
        ("temperature = 1.25", "correct", ""),
        ("temperature = t = 5/4", "correct", ""),
        ("value = G = 2 || -1/2", "correct", ""),
        ("value = up star", "wrong", "If the game were worth ↑*"),
        ("value = 1/3", "wrong", "power of 2"),
        ("outcome = G || 0", "correct", ""),
        ("mean = 1", "wrong", "3/4"),
    ] {
        let result = run(&["check", "games/domineering.toml", "--claim", claim, "--format", "json"], "").json();
        let finding = &result["sheets"][0]["claims"][0];
        assert!(
            finding["verdict"] == verdict && finding["reason"].as_str().unwrap().contains(words),
            "{claim}: {finding}"
        );
    }
}

#[test]
fn the_engine_wins_when_the_user_slips() {
    let said = run(&["play", "games/domineering.toml"], "9\n1\n").stdout;
    assert!(said.contains("numbered 1 to 3") && said.contains("Left to move"), "{said}");
    let said = run(&["play", "games/domineering.toml", "--second"], "").stdout;
    assert!(said.contains("I cover (1, 2) and (2, 2)") && said.contains("so I win"), "{said}");
    let said = run(&["play", "games/domineering.toml", "--right-starts"], "1\n").stdout;
    assert!(said.contains("Right to move") && said.contains("1. cover (1, 1) and (1, 2)"), "{said}");
    assert_eq!(run(&["play", "games/nim.toml", "--right-starts"], "").code, 2);
}

#[test]
fn bad_games_are_refused_with_their_cause() {
    for (game, code, words) in [
        ("rules = 'value'\ngames = ['{1 | 2 | 3}']", 2, "one main bar"),
        ("rules = 'value'\ngames = ['1/3']", 2, "power of 2"),
        ("rules = 'value'\ngames = ['{1, | 2}']", 2, "missing"),
        ("rules = 'value'\ngames = ['3·*']", 2, "before `·`"),
        ("rules = 'domineering'\nboards = ['99999999999999999999x9']", 3, "10000 cells"),
        ("rules = 'hackenbush'\nedges = [['a', 'b', 'red']]", 2, "no path"),
        ("rules = 'hackenbush'\nstalks = ['BX']", 2, "`X`"),
        ("rules = 'toads-and-frogs'\nstrips = 'T_F'\nmisere = true", 2, "misère"),
        ("rules = 'custom'\nstate = 'n'\nstart = [1]\nleft = '1 - n'\nright = '1 - n'", 3, "come back"),
        ("rules = 'custom'\nstate = 'n'\nstart = [1]\nleft = 'n - 1 if n > 0'", 2, "right"),
    ] {
        let outcome = ask("solve", game, &[]);
        assert!(
            outcome.code == code && (outcome.stderr.contains(words) || outcome.stdout.contains(words)),
            "{outcome:#?}"
        );
    }
}

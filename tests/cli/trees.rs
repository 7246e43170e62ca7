//! Game trees, in every notation.

mod claims;
mod random;
mod slow;
mod symbols;

use serde_json::{Value as Json, json};

use crate::harness::run;

fn solve(game: &str, flags: &[&str]) -> Json {
    run(&[&["solve", "-", "--format", "json"], flags].concat(), game).json()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/games/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn order_stages_and_an_outline_give_the_same_tree() {
    let matrix = "'''\n   l     r\nU  2, 1  0, 0\nD  3, 0  1, 2\n'''";
    let outline = "tree = '''\n1\n  U: 2\n    l: 2, 1\n    r: 0, 0\n  D: 2\n    l: 3, 0\n    r: 1, 2\n'''";
    let ordered = format!("order = [1, 2]\nmatrix = {matrix}");
    let staged = format!("matrix = {matrix}\n[[stage]]\nplayer = 1\n[[stage]]\nplayer = 2");
    assert_eq!(solve(outline, &[])["outcomes"], json!([{"leaves": [["U", "l"]], "payoffs": ["2", "1"], "count": "1"}]));
    assert_eq!(solve(&ordered, &[]), solve(outline, &[]));
    assert_eq!(solve(&staged, &[]), solve(outline, &[]));
}

#[test]
fn converting_keeps_the_equilibria() {
    for name in ["beer-quiche", "seltens-horse", "pirates", "burning-money"] {
        for format in ["efg", "toml"] {
            let converted = run(&["convert", "-", "--to", format], &example(name)).stdout;
            let profiles = |game: &str| {
                let solved = solve(game, &[]);
                let pieces = solved["equilibria"].as_array().unwrap().iter();
                pieces
                    .map(|piece| [&piece["profile"], &piece["payoffs"], &piece["when"]].map(Json::clone))
                    .collect::<Vec<_>>()
            };
            assert_eq!(profiles(&converted), profiles(&example(name)), "{converted}");
        }
    }
}

#[test]
fn outcomes_on_the_way_add_up_in_an_efg_file() {
    let file = "EFG 2 R \"\" { \"A\" \"B\" }\np \"\" 1 1 \"\" { \"x\" \"y\" } 1 \"\" { 1, 1 }\nt \"\" 1\nt \"\" 0\n";
    assert_eq!(solve(file, &[])["equilibria"][0]["payoffs"], json!(["2", "2"]));
}

#[test]
fn a_deep_tree_needs_no_stack() {
    let moves = (1..=100_000).map(|k| format!("p \"\" {} {k} \"\" {{ \"stop\" \"go\" }} 0\nt \"\" 0\n", k % 2 + 1));
    let file = format!("EFG 2 R \"\" {{ \"A\" \"B\" }}\n{}t \"\" 1 \"\" {{ 1 1 }}\n", moves.collect::<String>());
    let outcome = run(&["solve", "-"], &file);
    assert!(outcome.stdout.contains("A always plays go."), "{outcome:?}");
}

#[test]
fn equilibria_are_counted_without_being_listed() {
    let solved = solve("repeat = 4\nmatrix = [[[0, 0], [0, 0]], [[0, 0], [0, 0]]]", &["--pure"]);
    // Each player has 1 + 4 + 16 + 64 sets, and is indifferent at all of them.
    assert_eq!(solved["count"], (num_bigint::BigUint::from(1_u8) << 170_u32).to_string());
    assert_eq!(solved["outcomes"].as_array().unwrap().len(), 256);
    assert_eq!(solved["equilibria"].as_array().unwrap().len(), 1000);
    assert_eq!([&solved["more"], &solved["complete"]], [true, true]);
}

/// Labels keep the payoffs out of the batches of machine words, and so does a fraction or an overflow in any one leaf.
#[test]
fn batched_payoffs_are_those_of_the_general_evaluator() {
    let stage =
        |player, name, actions| format!("[[stage]]\nplayer = {player}\nvariable = '{name}'\nactions = {actions}\n");
    let stages =
        [stage(1, "w", "['x', 'y']"), stage(2, "a", "'1..7'"), stage(1, "b", "'-3..5'"), stage(2, "c", "'0..4'")];
    for payoff in ["(a*b + 5c*i) % 7", "a*b / (1 + (a = 7))", "(a = 1) * 2^62 * c + b", "type * b - c"] {
        let tree = |factor: &str| {
            let game = format!("types = [1, 2]\npayoff = \"{factor}({payoff})\"\n{}", stages.concat());
            let outcome = run(&["convert", "-", "--to", "efg"], &game);
            assert_eq!(outcome.code, 0, "{outcome:?}");
            outcome.stdout
        };
        assert_eq!(tree(""), tree("((w = 'x') + (w = 'y')) * "), "{payoff}");
    }
}

#[test]
fn a_tree_past_the_limit_is_refused_before_it_is_read() {
    // Each has a fault in its first leaf, which reading would meet at once.
    let outline = "tree = '''\n1\n  a: x, 1\n  b: 1, 1\n  c: 1, 1\n  d: 1, 1\n'''";
    let efg =
        "EFG 2 R \"\" { \"A\" }\np \"t t\" 1 1 \"\" { \"a\" \"b\" \"c\" \"d\" } 0\nt \"\" x t \"\" 0 t \"\" 0 t \"\" 0";
    for file in [outline, efg] {
        assert!(run(&["solve", "-", "--limit", "list=3"], file).stderr.contains("too many leaves"));
        assert_eq!(run(&["solve", "-", "--limit", "list=4"], file).code, 2);
    }
}

#[test]
fn bullets_are_no_part_of_the_labels() {
    let tree = "tree = '''\n1\n  - Out: 0, 2\n  - In: 2\n    - Fight: -1, -1\n    - Yield: 1, 1\n'''";
    assert_eq!(solve(tree, &[]), solve(&tree.replace("- ", ""), &[]));
}

#[test]
fn bad_games_are_refused_with_their_cause() {
    let stage = "[[stage]]\nplayer = 1\nvariable = 'a'\nactions = ['In', 'Out']\n";
    let reply = "[[stage]]\nplayer = 2\nvariable = 'b'\n";
    for (game, code, words) in [
        ("tree = '''\n1\n  a: 1, 1\n  a: 2, 2\n'''".to_owned(), 2, "listed twice"),
        ("tree = '''\nchance\n  a (0.33): 1, 1\n  b (0.66): 2, 2\n'''".into(), 2, "add up to 99/100"),
        ("tree = '''\n1\n  a: 2\n  b: 2, 2\n'''".into(), 2, "indent the actions"),
        (format!("payoff = \"a = 'in'\"\n{stage}"), 2, "no action or type is labelled 'in'"),
        (format!("payoff = 'b'\n{stage}{reply}actions = [1]\nwhen = \"a = 'In'\""), 2, "stage was skipped"),
        (format!("payoff = 'b'\n{stage}seen_by = []\n{reply}actions = \"0..(a = 'In')\""), 2, "does not see"),
        ("repeat = 40\nmatrix = [[1, 0], [0, 1]]".into(), 3, "too many leaves"),
    ] {
        let outcome = run(&["solve", "-"], &game);
        assert!(outcome.code == code && outcome.stderr.contains(words), "{game}: {outcome:?}");
    }
}

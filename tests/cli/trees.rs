//! Game trees, in every notation.

mod random;
mod slow;

use serde_json::{Value as Json, json};

use crate::harness::run;

fn solve(game: &str, flags: &[&str]) -> Json {
    run(&[&["solve", "-", "--format", "json"], flags].concat(), game).json()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/games/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn verdict(name: &str, claim: &str) -> (String, String) {
    let json = run(&["check", "-", "--claim", claim, "--format", "json"], &example(name)).json();
    let field = |key: &str| json["sheets"][0]["claims"][0][key].as_str().unwrap().to_owned();
    (field("verdict"), field("reason"))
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

#[test]
fn symbols_give_cases() {
    let game = "symbols = [\"c\"]\ntree = '''\n1\n  Out: 0, 4\n  In: 2\n    Fight: -1, 3 - c\n    Share: 2, 2\n'''";
    let solved = solve(game, &["--pure"]);
    let cases: Vec<_> =
        solved["equilibria"].as_array().unwrap().iter().map(|it| json!([it["when"], it["payoffs"]])).collect();
    assert_eq!(cases, [json!([["c <= 1"], ["0", "4"]]), json!([["c >= 1"], ["2", "2"]])]);
}

#[test]
fn a_wrong_claim_is_told_why() {
    let says = |name, claim, words: &str| {
        let (verdict, reason) = verdict(name, claim);
        assert!(verdict == "wrong" && reason.contains(words), "{verdict}: {reason}");
    };
    says("entry", "subgame_perfect = ['Out', 'Fight']", "In the subgame after In, Incumbent gains 1 by playing Share.");
    let poker = "perfect_bayesian = { profile = [['Raise', 'Raise'], 'Call'], beliefs = { raised = ['1/4', '3/4'] } }";
    says("simple-poker", poker, "must be High (1/2) or Low (1/2)");
    says("seltens-horse", "payoffs = [3, 3, 2]", "has the payoffs (1, 1, 1)");
}

#[test]
fn answers_may_be_run_together_or_rounded() {
    assert_eq!(verdict("centipede", "subgame_perfect = ['TakeTake', 'take take']").0, "correct");
    let poker =
        |odds| format!("perfect_bayesian = {{ profile = [['Raise', {odds}], {{ Call = 0.67, Fold = 0.33 }}] }}");
    assert_eq!(verdict("simple-poker", &poker("{ Raise = 0.33, Check = 0.67 }")).0, "rounded");
    assert_eq!(verdict("simple-poker", &poker("{ Raise = 0.35, Check = 0.65 }")).0, "wrong");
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

//! Mixed equilibria of two-player games, and `analyze`.

use serde_json::{Value, json};

use crate::harness::run;

const MIXED_DOMINATOR: &str = "matrix = '''\n L R\nT 1,1 1,0\nM 4,0 0,2\nB 0,3 3,1\n'''";
const CHICKEN: &str = "actions = ['Dare', 'Yield']\nsymmetric = true\nmatrix = [[0, 7], [2, 6]]";

fn json_of(args: &[&str], game: &str) -> Value {
    let outcome = run(&[args, &["-", "--format", "json"]].concat(), game);
    assert_eq!(outcome.code, 0, "{outcome:?}");
    outcome.json()
}

/// The text of an analysis, with every run of white space as one space.
fn analysis_text(game: &str) -> String {
    run(&["analyze", "-"], game).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_difference_of_one_part_in_ten_to_the_forty_decides() {
    let game = "matrix = [[['10^40 + 1', 0], [0, 1]], [['10^40', 1], [1, 0]]]";
    let mixed = &json_of(&["solve", "--mixed"], game)["mixed"];
    assert_eq!(mixed.as_array().map(Vec::len), Some(1));
    assert_eq!(mixed[0]["profile"], json!([["1/2", "1/2"], ["1/2", "1/2"]]));
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let game = "actions = '1..10'\npayoff = '(37 * me^2 + 91 * me * other * i + 53 * other^3) % 101'";
    let [one, four] = ["1", "4"].map(|threads| json_of(&["solve", "--mixed", "--threads", threads], game));
    assert!(one["mixed"].as_array().is_some_and(|all| all.len() > 1));
    assert_eq!(one, four);
}

#[test]
fn a_dominating_mixture_is_named_in_simple_fractions() {
    let text = analysis_text(MIXED_DOMINATOR);
    assert!(text.contains("1 Player 1 T 1/2 on M, 1/2 on B"), "{text}");
    let analysis = json_of(&["analyze"], MIXED_DOMINATOR);
    assert_eq!(analysis["dominance"]["strict"]["rounds"], json!([[["T"], []]]));
    assert_eq!(analysis["dominance"]["strict_pure"]["rounds"], json!([]));
    assert_eq!(analysis["rationalizable"], json!([["M", "B"], ["L", "R"]]));
    assert_eq!(
        analysis["maxmin"][0],
        json!({"pure": "1", "mixed": "12/7", "actions": ["T"], "strategy": ["0", "3/7", "4/7"]})
    );
}

#[test]
fn weak_elimination_names_the_nearest_dominator_and_warns_about_order() {
    let text = analysis_text("actions = '2..6'\npayoff = 'min(me, other) + 2 * (me < other) - 2 * (me > other)'");
    assert!(text.contains("1 Each player 6 5 2 Each player 5 4") && text.contains("The order matters"), "{text}");
}

#[test]
fn a_mediator_beats_every_nash_equilibrium_of_chicken() {
    let analysis = json_of(&["analyze"], CHICKEN);
    assert_eq!(analysis["correlated"]["total"], "21/2");
    assert_eq!(analysis["evolutionarily_stable"], json!([["1/3", "2/3"]]));
    let csv = run(&["analyze", "-", "--format", "csv"], CHICKEN).stdout;
    assert!(csv.contains("correlated,,,\"(Yield, Yield)\",1/2"), "{csv}");
}

#[test]
fn rationalizability_with_three_players_says_which_beliefs_it_allows() {
    let pennies = "players = 3\nactions = [0, 1]\npayoff = '(sum(everyone) + i) % 2'";
    assert!(analysis_text(pennies).contains("Every action is rationalizable."));
    // Action 2 is safe, and best only against beliefs that are unsure whether the others choose 0 or 1.
    let hedge = "players = 3\nactions = '0..2'\npayoff = 'if me == 2 then 2 else 3 * (min(others) % 2 == me)'";
    assert!(analysis_text(hedge).contains("If beliefs must be independent, there may be fewer."));
}

#[test]
fn a_part_that_is_too_large_is_left_out_and_the_rest_is_kept() {
    let game = "actions = '1..12'\npayoff = 'me == other'";
    let outcome = run(&["analyze", "-", "--format", "json", "--limit", "list=100"], game);
    let analysis = outcome.json();
    assert_eq!((outcome.code, &analysis["complete"]), (3, &json!(false)));
    assert_eq!(analysis["left_out"], json!(["evolutionarily_stable"]));
    assert_eq!(analysis["maxmin"][0]["mixed"], "1/12");
}

#[test]
fn dominance_with_symbols_comes_by_cases() {
    let game = "symbols = ['g']\nsymmetric = true\nmatrix = [[3, 0], ['g', 1]]";
    let outcome = run(&["analyze", "-", "--format", "json"], game);
    let cases = &outcome.json()["dominance_cases"]["strict"];
    let survivors =
        |when: &str| &cases.as_array().unwrap().iter().find(|case| case["when"][0] == when).unwrap()["survivors"];
    assert_eq!(*survivors("g > 3"), serde_json::json!([["2"], ["2"]]));
    assert_eq!(*survivors("g <= 3"), serde_json::json!([["1", "2"], ["1", "2"]]));
    assert_eq!(outcome.code, 3);
}

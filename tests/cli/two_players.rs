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

fn random_cells(random: &mut fastrand::Rng, choices: &[&'static str]) -> Vec<Vec<[&'static str; 2]>> {
    let mut cell = |_| [0, 1].map(|_| *random.choice(choices).unwrap());
    (0..3).map(|_| (0..3).map(&mut cell).collect()).collect()
}

/// One player's payoffs, with a row for each of her own actions.
fn own_payoffs(cells: &[Vec<[&str; 2]>], player: usize, value: &dyn Fn(&str) -> i64) -> [[i64; 3]; 3] {
    let entry = |own: usize, other: usize| if player == 0 { cells[own][other][0] } else { cells[other][own][1] };
    [0, 1, 2].map(|own| [0, 1, 2].map(|other| value(entry(own, other))))
}

#[test]
fn weak_dominance_by_mixtures_agrees_with_a_sweep() {
    // Two rivals' gains differ by at most 4, so every end of a range of dominators lies on this grid, with one between.
    const STEPS: i64 = 24;
    let mut random = fastrand::Rng::with_seed(3);
    let mut only_by_mixtures = 0;
    for _ in 0..80 {
        let cells = random_cells(&mut random, &["0", "1", "2"]);
        let dominance = &json_of(&["analyze"], &format!("matrix = {cells:?}"))["dominance"];
        let dominated = |player: usize| -> Vec<String> {
            let u = own_payoffs(&cells, player, &|text| text.parse().unwrap());
            let is_dominated = |&a: &usize| {
                (0..=STEPS).any(|k| {
                    let gains =
                        [0, 1, 2].map(|j| k * u[(a + 1) % 3][j] + (STEPS - k) * u[(a + 2) % 3][j] - STEPS * u[a][j]);
                    gains.iter().all(|&gain| gain >= 0) && gains != [0; 3]
                })
            };
            (0..3).filter(is_dominated).map(|action| (action + 1).to_string()).collect()
        };
        let first = |kind: &str| dominance[kind]["rounds"].get(0).cloned().unwrap_or(json!([[], []]));
        assert_eq!(first("weak_mixed"), json!([dominated(0), dominated(1)]), "{cells:?}");
        only_by_mixtures += usize::from(first("weak_mixed") != first("weak"));
    }
    assert!(only_by_mixtures > 2, "{only_by_mixtures}");
}

#[test]
fn dominance_between_actions_commutes_with_substitution() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..12 {
        let cells = random_cells(&mut random, &["0", "1", "2", "a", "b"]);
        let game = format!("symbols = ['a', 'b']\nmatrix = {cells:?}");
        let result = run(&["analyze", "-", "--format", "json"], &game).json();
        for (a, b) in (-1..4).flat_map(|a| (-1..4).map(move |b| (a, b))) {
            let value = |text: &str| text.parse().unwrap_or(if text == "a" { a } else { b });
            let holds = |clause: &Value| {
                let [left, relation, right] = clause.as_str().unwrap().split(' ').collect::<Vec<_>>()[..] else {
                    panic!("{clause}")
                };
                let sign = ["<", "=", ">"][(value(left).cmp(&value(right)) as i32 + 1) as usize];
                if relation == "!=" { sign != "=" } else { relation.contains(sign) }
            };
            for (player, action, over) in (0..18).map(|k| (k / 9, k / 3 % 3, k % 3)) {
                let names = json!([player + 1, (action + 1).to_string(), (over + 1).to_string()]);
                let mut pairs = result["dominates"].as_array().unwrap().iter();
                let pair = pairs.find(|pair| json!([pair["player"], pair["action"], pair["over"]]) == names);
                let is_claimed = |kind: &str| {
                    let mut pieces = pair.into_iter().flat_map(|pair| pair[kind].as_array().unwrap());
                    pieces.any(|piece| piece["when"].as_array().unwrap().iter().all(holds))
                };
                let u = own_payoffs(&cells, player, &value);
                let least = (0..3).map(|j| u[action][j] - u[over][j]).min().unwrap();
                let expected = [least > 0, least >= 0 && u[action] != u[over]];
                assert_eq!([is_claimed("strict"), is_claimed("weak")], expected, "{game}: {names} at {a}, {b}");
            }
        }
    }
}

#[test]
fn many_cases_are_summed_up_unless_all_are_asked_for() {
    let game = "symbols = ['a', 'b', 'c', 'd']\nmatrix = [[['a', 'c'], [0, 0]], [[0, 0], ['b', 'd']]]";
    let short = analysis_text(game);
    assert!(short.contains("1 strictly dominates 2 exactly when a > 0 and b < 0"), "{short}");
    assert!(short.contains("--all-cases") && !short.contains("Round 1"), "{short}");
    assert!(run(&["analyze", "-", "--all-cases"], game).stdout.contains("Round 1"));
}

#[test]
fn a_two_by_two_table_has_the_responses_to_mixtures() {
    let pieces = |game: &str, player: usize| json_of(&["table"], game)["correspondence"][player]["pieces"].clone();
    let piece = |probability: &str, when: &str| json!({"probability": probability, "when": [when]});
    assert_eq!(pieces(CHICKEN, 1), json!([piece("1", "p < 1/3"), piece("q", "p = 1/3"), piece("0", "p > 1/3")]));
    assert_eq!(pieces("matrix = [[1, 0], [0, 0]]", 0), json!([piece("p", "q = 0"), piece("1", "q > 0")]));
    assert_eq!(pieces("matrix = [[1, 2], [0, 0]]", 0), json!([{"probability": "1", "when": []}]));
    let named = "symbols = ['p']\nassume = 'p > 0'\nsymmetric = true\nmatrix = [['p', 0], [0, 1]]";
    assert_eq!(pieces(named, 1)[2], piece("1", "x > 1/(1 + p)"));
}

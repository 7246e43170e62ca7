//! Real actions in stages, and with private types.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::run;

fn solve(game: &str) -> Value {
    let outcome = run(&["solve", "-", "--format", "json"], game);
    assert_eq!(outcome.code, 0, "{game}\n{outcome:#?}");
    outcome.json()
}

fn profiles(game: &str) -> Value {
    solve(game)["equilibria"].as_array().unwrap().iter().map(|outcome| outcome["profile"].clone()).collect()
}

fn claim(game: &str, claim: &str) -> Value {
    run(&["check", "-", "--claim", claim, "--format", "json"], game).json()["sheets"][0]["claims"][0].clone()
}

fn fraction(text: &Value) -> f64 {
    let text = text.as_str().unwrap();
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap()
}

/// Player i gets `x[i]*(pull[i][3] + sum of pull[i][j]*x[j])`, where `pull[i][i]` is negative.
fn payoff(pull: &[[i32; 4]; 3], player: usize, x: &[f64]) -> f64 {
    let own = pull[player];
    x[player] * (f64::from(own[3]) + (0..3).map(|other| f64::from(own[other]) * x[other]).sum::<f64>())
}

/// Backward induction on grids over [0, 1], which are finer for later movers.
fn on_a_grid(pull: &[[i32; 4]; 3], history: Vec<f64>) -> Vec<f64> {
    let player = history.len();
    if player == 2 {
        let [a, b, own, c] = pull[2].map(f64::from);
        return vec![history[0], history[1], (-(a * history[0] + b * history[1] + c) / (2.0 * own)).clamp(0.0, 1.0)];
    }
    let steps = [50, 1000][player];
    let plays = (0..=steps).map(|step| on_a_grid(pull, [&history[..], &[f64::from(step) / f64::from(steps)]].concat()));
    plays.max_by(|a, b| payoff(pull, player, a).total_cmp(&payoff(pull, player, b))).unwrap()
}

#[test]
fn three_movers_agree_with_backward_induction_on_a_grid() {
    let mut rng = fastrand::Rng::with_seed(18);
    for _ in 0..8 {
        let pull: [[i32; 4]; 3] = std::array::from_fn(|player| {
            let mut own = [rng.i32(-2..2), rng.i32(-2..2), rng.i32(-2..2), rng.i32(1..6)];
            own[player] = -rng.i32(2..4);
            own
        });
        let formula = |[a, b, c, d]: [i32; 4]| format!("me * ({d} + {a}*x1 + {b}*x2 + {c}*x3)");
        let game = format!("order = [1, 2, 3]\ninterval = '[0, 1]'\npayoff = {:?}", pull.map(formula));
        let found = profiles(&game);
        let exact: Vec<f64> = found[0].as_array().unwrap().iter().map(fraction).collect();
        let near = on_a_grid(&pull, Vec::new());
        assert!(exact.iter().zip(&near).all(|(a, b)| (a - b).abs() < 0.04), "{game}\n{found} against {near:?}");
    }
}

#[test]
fn ties_give_the_outcomes_of_every_pure_strategy_profile() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..15 {
        // Player 1 picks a, and then both pick b and c together. A last real stage changes nothing.
        let table: [[usize; 8]; 2] = std::array::from_fn(|_| std::array::from_fn(|_| rng.usize(0..3)));
        let game = format!(
            "payoff = 'u[i][4*a + 2*b1 + b2 + 1] - (x - a)^2'\n[parameters]\nu = {table:?}\n\
             [[stage]]\nplayer = 1\nvariable = 'a'\nactions = [0, 1]\n\
             [[stage]]\nvariable = 'b'\nactions = [0, 1]\n\
             [[stage]]\nplayer = 2\nvariable = 'x'\ninterval = '[0, 1]'"
        );
        let is_stable = |&end: &usize| table[0][end] >= table[0][end ^ 2] && table[1][end] >= table[1][end ^ 1];
        let mut expected = BTreeSet::new();
        for left in (0..4).filter(is_stable) {
            for right in (4..8).filter(is_stable) {
                expected.extend((table[0][left] >= table[0][right]).then_some(left));
                expected.extend((table[0][right] >= table[0][left]).then_some(right));
            }
        }
        let end = |profile: &Value| (0..3).fold(0, |end, place| 2 * end + fraction(&profile[place]) as usize);
        assert_eq!(profiles(&game).as_array().unwrap().iter().map(end).collect::<BTreeSet<_>>(), expected, "{game}");
    }
}

#[test]
fn two_stages_agree_with_a_leader() {
    for name in ["cournot", "bertrand", "cournot-capacity", "demand-game"] {
        let game = std::fs::read_to_string(format!("{}/games/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let led = run(&["solve", "-", "--leader", "1", "--format", "json"], &game).json();
        let outcomes = |found: &Value| -> BTreeSet<String> {
            found["equilibria"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| format!("{}{}", it["profile"], it["when"]))
                .collect()
        };
        assert_eq!(outcomes(&solve(&format!("order = [1, 2]\n{game}"))), outcomes(&led), "{name}");
    }
}

#[test]
fn replies_are_functions_of_the_earlier_stages() {
    let found = solve(include_str!("../../games/maker-and-retailer.toml"));
    assert_eq!(found["equilibria"][0]["profile"], json!(["12", "16"]));
    assert_eq!(found["replies"][0]["variables"], json!(["p"]));
    let pieces = found["replies"][0]["pieces"].as_array().unwrap();
    assert!(pieces.iter().any(|piece| piece["profile"] == json!(["p"])), "the retailer is indifferent at a high w");
}

#[test]
fn an_interval_may_depend_on_an_earlier_action() {
    let game = "payoff = ['q - k^2', 'q']\n[[stage]]\nplayer = 1\nvariable = 'k'\ninterval = '[0, 5]'\n\
                [[stage]]\nplayer = 2\nvariable = 'q'\ninterval = '[0, 2*k]'";
    assert_eq!(profiles(game), json!([["1", "2"]]));
    let outcome = run(&["solve", "-"], &game.replace("2*k]", "k - 1]"));
    assert!(outcome.code == 2 && outcome.stderr.contains("empty when k < 1"), "{outcome:#?}");
}

#[test]
fn a_path_must_hold_for_all_values_of_the_symbols() {
    let game = include_str!("../../games/leader-and-followers.toml");
    assert_eq!(claim(game, "path = ['(a - c)/2', '(a - c)/6', '(a - c)/6']")["verdict"], "correct");
    assert_eq!(claim(game, "payoffs = ['(a - c)^2/12', '(a - c)^2/36', '(a - c)^2/36']")["verdict"], "correct");
    assert_eq!(claim(game, "values = { P = '(a + 5*c)/6' }")["verdict"], "correct");
    assert_eq!(claim(game, "path = [6, 2, 2]")["verdict"], "wrong");
    let found = claim(game, "path = ['(a - c)/2', '(a - c)/4', '(a - c)/4']");
    assert!(found["reason"].as_str().unwrap().contains("stage 2 cannot be played"), "{found}");
}

#[test]
fn a_path_may_group_a_stage_or_give_a_reply() {
    let game = "order = [1, [2, 3]]\nplayers = 3\ninterval = '[0, 12]'\npayoff = 'me*(12 - sum(everyone))'";
    for (path, verdict) in [
        ("x1 = 6, x2 = x3 = 2", "correct"),
        ("x1 = 6, x2 = x3 = 3", "wrong"),
        ("6, (2, 2)", "correct"),
        ("x1 = 6, x2 = (12 - x1)/3, x3 = x2", "correct"),
        ("x1 = 3, x2 = x3 = (12 - x1)/3", "wrong"),
    ] {
        assert_eq!(claim(game, &format!("path = {path}"))["verdict"], verdict, "{path}");
    }
}

#[test]
fn each_type_has_its_own_action() {
    let game = include_str!("../../games/cournot-cost-types.toml");
    assert_eq!(profiles(game), json!([["14/3", "20/3", "11/3"]]));
    let misspelt =
        game.replace("{ 0 =", "{ Low =").replace(", 6 =", ", High =").replace("- type", "- 6*(type = 'Hihg')");
    assert!(run(&["solve", "-"], &misspelt).stderr.contains("no player has a type labelled 'Hihg'"));
}

#[test]
fn what_is_hidden_is_out_of_reach() {
    let game =
        include_str!("../../games/ultimatum.toml").replace("variable = \"x\"", "variable = \"x\"\nseen_by = [1]");
    let outcome = run(&["solve", "-"], &game);
    assert!(outcome.code == 3 && outcome.stderr.contains("seen by all"), "{outcome:#?}");
}

#[test]
fn tied_replies_stand_in_one_row() {
    let text = run(&["table", "games/ultimatum.toml"], "").stdout;
    assert!(text.contains("x = 0  reply = Accept, or reply = Reject"), "{text}");
}

#[test]
fn a_skipped_variable_has_no_value_even_off_the_path() {
    let game = "payoff = ['x', 'y']\n[[stage]]\nplayer = 1\nvariable = 'x'\ninterval = '[0, 1]'\n\
                [[stage]]\nplayer = 2\nvariable = 'y'\ninterval = '[0, 1]'\nwhen = 'x > 1/2'";
    let outcome = run(&["solve", "-"], game);
    assert!(outcome.code == 2 && outcome.stderr.contains("`y` has no value"), "{outcome:#?}");
}

#[test]
fn a_way_to_play_without_a_payoff_is_left_out() {
    let game = "order = [1, 2]\ninterval = '[0, 10]'\npayoff = 'log(me) + log(10 - x1 - x2)'";
    assert_eq!(profiles(game), json!([["5", "5/2"]]));
    assert_eq!(solve(game)["undefined"].as_array().unwrap().len(), 3);
    assert!(claim(game, "path = [10, 0]")["reason"].as_str().unwrap().contains("left out of the game"));

    // After x = 0 the follower cannot choose A, so B needs no defence there.
    let game = "payoff = [\"-x\", \"if a = 'A' then 1/x else 0\"]\n\
                [[stage]]\nplayer = 1\nvariable = 'x'\ninterval = '[0, 1]'\n\
                [[stage]]\nplayer = 2\nvariable = 'a'\nactions = ['A', 'B']";
    assert_eq!(profiles(game), json!([["0", "'B'"]]));
    assert_eq!(solve(game)["undefined"], json!([{"when": ["a = 'A'", "x = 0"]}]));
}

#[test]
fn a_contest_in_turns_has_the_textbook_outcome_only_in_the_text() {
    let game = "order = [1, 2]\ninterval = '[0, inf)'\npayoff = '4*me/(x1 + x2) - me'";
    assert_eq!(profiles(game), json!([]));
    let text = run(&["solve", "-"], game).stdout;
    assert!(text.contains("when x1 = 0") && text.contains("Player 2  x2 = 1"), "{text}");
}

#[test]
fn a_verdict_says_when_a_path_is_the_textbook_outcome() {
    let contest = "order = [1, 2]\ninterval = '[0, inf)'\npayoff = '4*me/(x1 + x2) - me'";
    let is_noted = |path| claim(contest, path)["reason"].as_str().unwrap().contains("as textbooks assume");
    assert_eq!(["path = [1, 1]", "path = [4, 0]"].map(is_noted), [true, false]);
}

#[test]
fn a_threat_without_a_lower_bound_deters_everything() {
    let game = "interval = '[0, inf)'\npayoff = ['x1*(1 - x1 - x2)', '0']";
    let region = |found: &Value| found["equilibria"].as_array().unwrap().len();
    let led = run(&["solve", "-", "--leader", "1", "--format", "json"], game).json();
    let staged = format!("order = [1, 2]\n{game}");
    assert_eq!((region(&led), region(&solve(&staged))), (2, 2));
    for (path, verdict) in [("[0, 7]", "correct"), ("['1/4', '3/4']", "correct"), ("['1/4', 1]", "wrong")] {
        assert_eq!(claim(&staged, &format!("path = {path}"))["verdict"], verdict, "{path}");
    }
}

#[test]
fn a_wrong_path_names_who_gains() {
    let game = "order = [1, 2]\ninterval = '[0, 12]'\npayoff = 'me*(12 - x1 - x2)'";
    assert_eq!(claim(game, "path = [6, 2]")["deviation"], json!({"player": 2, "action": "3", "gain": "1"}));
    assert_eq!(claim(game, "path = [4, 4]")["deviation"], json!({"player": 1, "action": "6", "gain": "2"}));
}

#[test]
fn a_later_round_can_reward_an_earlier_one() {
    let game = "repeat = 2\ndiscount = '1/2'\ninterval = '[0, 1]'\npayoff = '2*min(x1, x2) - me'";
    assert_eq!(solve(game)["variables"], json!(["x1_1", "x2_1", "x1_2", "x2_2"]));
    // The first mover loses 1/2 by her extra effort, which the best second round just makes up for.
    assert_eq!(claim(game, "path = ['1/2', 0, 1, 1]")["verdict"], "correct");
    assert_eq!(claim(game, "path = ['3/5', 0, 1, 1]")["verdict"], "wrong");

    let game = "repeat = 2\norder = [2, 1]\ninterval = '[0, 12]'\npayoff = 'me*(12 - x1 - x2)'";
    assert_eq!(profiles(game), json!([["6", "3", "6", "3"]]));
    assert_eq!(solve(game)["equilibria"][0]["payoffs"], json!(["18", "36"]));
}

#[test]
fn a_reply_is_solved_for_its_own_variable() {
    let game = "order = [1, 2]\ninterval = '[0, inf)'\npayoff = ['-x1', 'if x2 <= 4*sqrt(x1) then x2 else -1']";
    let pieces = solve(game)["replies"][0]["pieces"].clone();
    assert!(pieces.as_array().unwrap().iter().any(|piece| piece["profile"] == json!(["4*sqrt(x1)"])), "{pieces}");
}

#[test]
fn an_analysis_gives_what_applies() {
    let analyze = |game| run(&["analyze", game, "--format", "json"], "").json();
    let chain = analyze("games/maker-and-retailer.toml");
    assert_eq!(chain["cartel"]["total"], json!([{"value": "64", "when": []}]));
    assert_eq!(chain["cartel"]["profiles"][0]["profile"], json!(["w", "12"]));
    let types = analyze("games/cournot-cost-types.toml");
    assert_eq!(types["dominance"]["strict"]["limit"][0], json!([{"when": ["q1 = 14/3"]}]));
    assert_eq!((&chain["complete"], &types["complete"]), (&json!(true), &json!(true)));
}

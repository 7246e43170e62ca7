//! Dominance over real actions, and `evaluate`.

use serde_json::{Value, json};

use crate::harness::run;

fn ask(args: &[&str], game: &str) -> Value {
    run(&[&args[..1], &["-", "--format", "json"], &args[1..]].concat(), game).json()
}

fn dominance(game: &str) -> Value {
    ask(&["analyze"], game)["dominance"].take()
}

fn number(text: &str) -> f64 {
    text.parse::<nashmex::Number>().unwrap_or_else(|_| panic!("{text}")).to_f64()
}

/// The ends of a set that is one closed interval, or one point.
fn ends(set: &Value) -> [f64; 2] {
    let [piece] = &set.as_array().unwrap()[..] else { panic!("{set}") };
    let bounds = piece["when"].as_array().unwrap().iter();
    let bounds: Vec<f64> = bounds.map(|bound| number(bound.as_str().unwrap().rsplit(' ').next().unwrap())).collect();
    [bounds[0], bounds[bounds.len() - 1]]
}

#[test]
fn rounds_and_their_limit_follow_the_ranges_of_clamped_peaks() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        // Each player's payoff peaks at `base + slope/4 * other`.
        let peaks = [(); 2].map(|()| [random.i32(-2..=12), random.i32(-6..=6)]);
        let payoffs = peaks.map(|[base, slope]| format!("'-(me - ({base}) - ({slope})/4 * other)^2'"));
        let game = format!("interval = '[0, 10]'\npayoff = [{}]", payoffs.join(", "));
        let strict = &dominance(&game)["strict"];
        let mut sets = [[0.0, 10.0]; 2];
        let assert_near = |given: &Value, sets: [[f64; 2]; 2]| {
            let given = [ends(&given[0]), ends(&given[1])];
            assert!(given.as_flattened().iter().zip(sets.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-9), "{game}");
        };
        for round in 0..2000 {
            sets = [0, 1].map(|player| {
                let [base, slope] = peaks[player].map(f64::from);
                let [a, b] = sets[1 - player].map(|other| (base + slope / 4.0 * other).clamp(0.0, 10.0));
                [a.min(b), a.max(b)]
            });
            if let Some(given) = strict["rounds"].get(round) {
                assert_near(given, sets);
            }
        }
        assert_near(&strict["limit"], sets);
    }
}

#[test]
fn a_price_that_stops_at_zero_still_leaves_the_equilibrium() {
    let strict = &run(&["analyze", "games/cournot.toml", "--format", "json"], "").json()["dominance"]["strict"];
    assert_eq!(strict["limit"], json!([[{"when": ["q1 = 2"]}], [{"when": ["q2 = 4"]}]]));
}

#[test]
fn actions_that_are_never_best_may_survive() {
    // The ends are the only best responses, but no single action beats the middle against both.
    let strict = &dominance("interval = '[-1, 1]'\npayoff = 'me * other + me^2'")["strict"];
    assert_eq!(strict["limit"][0], json!([{"when": ["x1 = -1"]}, {"when": ["x1 = 0"]}, {"when": ["x1 = 1"]}]));
    let strict = &dominance("interval = '[-1, 1]'\npayoff = '3 * me * other + me^2'")["strict"];
    assert_eq!(ends(&strict["limit"][0]), [-1.0, 1.0]);
}

#[test]
fn a_race_upwards_leaves_nothing() {
    let strict = &dominance("interval = '[0, inf)'\npayoff = '-(me - other - 1)^2'")["strict"];
    assert_eq!(strict["limit"], json!([[], []]));
}

#[test]
fn a_dominant_action_is_the_only_one_that_is_always_best() {
    let auction =
        "symbols = ['v']\nassume = ['v > 0']\ninterval = '[0, inf)'\npayoff = 'if me > other then v - other else 0'";
    assert_eq!(dominance(auction)["dominant"][1], json!([{"action": "v", "when": []}]));
    assert_eq!(dominance("interval = '[0, 2]'\npayoff = 'min(me, 1) + other'")["dominant"], json!([[], []]));
}

#[test]
fn a_claim_of_dominance_must_have_its_exact_condition() {
    let auction =
        "symbols = ['v']\nassume = ['v > 0']\ninterval = '[0, inf)'\npayoff = 'if me > other then v - me else 0'";
    for (terms, verdict) in [
        ("action = 'v/2', over = 'v', kind = 'weak'", "correct"),
        ("action = 'v/2', over = 'v', kind = 'strict'", "wrong"),
        ("action = 'v/2', over = 'v/2', kind = 'weak'", "wrong"),
        ("action = 'v - 1', over = 'v', kind = 'weak'", "wrong"),
        ("action = 'v', over = 'x1', kind = 'weak', when = 'x1 > v'", "correct"),
        ("action = 'v', over = 'x1', kind = 'weak', when = 'x1 > 2 * v'", "incomplete"),
        ("action = 'v', over = 'x1', kind = 'weak', when = 'x1 >= v'", "wrong"),
    ] {
        let checked = ask(&["check", "--claim", &format!("dominates = {{ player = 1, {terms} }}")], auction);
        assert_eq!(checked["sheets"][0]["claims"][0]["verdict"], verdict, "{terms}: {checked}");
    }
}

#[test]
fn a_gain_is_a_least_upper_bound() {
    let undercutting = "interval = '[0, 9]'\npayoff = 'if me < other then me else 0'\n[let]\nlow = 'min(x1, x2)'";
    let result = ask(&["evaluate", "(5, 4)"], undercutting);
    assert_eq!([&result["payoffs"], &result["gains"]], [&json!(["0", "4"]), &json!(["4", "1"])]);
    assert_eq!(result["values"], json!({"low": "4"}));
    assert_eq!(
        ask(&["evaluate", "(0, 1)"], "interval = '[0, inf)'\npayoff = 'me * other'")["gains"],
        json!([null, "0"])
    );
}

#[test]
fn evaluating_and_fixing_a_symbol_commute() {
    let game = "symbols = ['a']\nmatrix = [[['a', 1], [0, 0]], [[1, 'a'], [2, 3]]]";
    let profile = "([1/3, 2/3], [1/2, 1/2])";
    let general = ask(&["evaluate", profile], game);
    for value in ["-4", "1/2", "3", "7"] {
        let fixed = ask(&["evaluate", profile, "--set", &format!("a={value}")], game);
        for (field, player) in [("payoffs", 0), ("payoffs", 1), ("gains", 0), ("gains", 1)] {
            let at_value =
                format!("players = 1\nactions = [1]\npayoff = {}\n[parameters]\na = '{value}'", general[field][player]);
            assert_eq!(ask(&["evaluate", "1"], &at_value)["payoffs"][0], fixed[field][player], "{field} at {value}");
        }
    }
}

#[test]
fn what_is_no_profile_is_refused() {
    for (game, profile) in [
        ("games/cournot.toml", "(-1, 2)"),
        ("games/cournot.toml", "(1, 2, 3)"),
        ("games/cournot.toml", "(1/0, 2)"),
        ("games/prisoners-dilemma.toml", "(Nothing, Nothing)"),
        ("games/prisoners-dilemma.toml", "([1/2, 1/3], [1, 0])"),
        ("games/nim.toml", "(1, 2)"),
    ] {
        let outcome = run(&["evaluate", game, profile], "");
        assert_eq!(outcome.code, 2, "{outcome:#?}");
    }
}

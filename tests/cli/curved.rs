//! Payoffs beyond quadratics.

use serde_json::Value;

use crate::harness::run;

fn game(payoff: &str, more: &str) -> String {
    format!("interval = '[0, inf)'\npayoff = {payoff}\n{more}")
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

#[track_caller]
fn json(command: &str, game: &str) -> Value {
    let outcome = run(&[command, "-", "--format", "json"], game);
    assert_eq!(outcome.code, 0, "{game}\n{outcome:?}");
    outcome.json()
}

#[track_caller]
fn profiles(game: &str) -> Vec<String> {
    let solved = json("solve", game);
    solved["equilibria"].as_array().unwrap().iter().map(|piece| strings(&piece["profile"]).join(", ")).collect()
}

#[track_caller]
fn verdict(game: &str, claim: &str, settings: &[&str]) -> String {
    let outcome = run(&[&["check", "-", "--format", "json", "--claim", claim], settings].concat(), game);
    outcome.json()["sheets"][0]["claims"][0]["verdict"].as_str().unwrap().to_owned()
}

/// The conditions of a piece, and some more, as one.
fn conjunction(piece: &Value, more: &str) -> String {
    format!("({})", [strings(&piece["when"]), vec![more]].concat().join(" and "))
}

#[test]
fn each_sort_of_function_is_solved() {
    for (payoff, expected) in [
        ("['9*x1/sum(x) - x1', '18*x2/sum(x) - x2']", &["2, 4"][..]),
        ("'me*(18 - x1 - x2) - me^3/3'", &["3, 3"]),
        ("'me*(5 - x1 - x2) - me^4/4'", &["root(t^3 + 3*t - 5, 1, 2), root(t^3 + 3*t - 5, 1, 2)"]),
        ("'(x1*x2)^(1/3) - me'", &["0, 0", "1/27, 1/27"]),
        ("['3*log(x1 + x2) - x1', 'log(x1 + x2) - x2']", &["3, 0"]),
        ("['9*x1 - exp(x1 + x2)', '-(x2 - x1)^2']", &["log(3), log(3)"]),
    ] {
        assert_eq!(profiles(&game(payoff, "")), expected, "{payoff}");
    }
}

#[test]
fn a_first_order_point_must_beat_every_deviation() {
    // The slope vanishes at 1, 2 and 5, and only 5 is the highest peak.
    let peaks = game("'10*me - 17*me^2/2 + 8*me^3/3 - me^4/4'", "");
    assert_eq!(profiles(&peaks), ["5, 5"]);
    assert_eq!(verdict(&peaks, "equilibrium = [1, 1]", &[]), "wrong");
    // Both slopes vanish at (1, 1), but spending nothing avoids the loss there.
    assert!(profiles(&game("'if sum(x) = 0 then 0 else me^4/(x1^4 + x2^4) - me'", "")).is_empty());
}

#[test]
fn a_profile_without_a_value_is_no_equilibrium_and_no_deviation() {
    let shares = game("'me/(x1 + x2) - me'", "");
    assert_eq!(strings(&json("solve", &shares)["undefined"][0]["when"]), ["x1 = 0", "x2 = 0"]);
    assert_eq!(verdict(&shares, "equilibrium = [0, 0]", &[]), "wrong");
    let barred = game("['-(x1 - 1)^2', '1/(x1 - 1) - x2']", "");
    assert!(profiles(&barred).is_empty());
    assert!(run(&["solve", "-"], &game("'log(-me)'", "")).stderr.contains("no value at any profile"));
}

#[test]
fn a_bound_that_is_only_approached_is_no_best_response() {
    let table = json("table", &game("'me/(1 + me)'", ""));
    assert_eq!(table["best_responses"][0]["no_response"][0]["supremum"], "1");
}

#[test]
fn what_has_no_formula_is_incomplete() {
    let outcome = run(&["solve", "-"], &game("'me*(exp(-x1 - x2) - 1/10)'", ""));
    let text = outcome.stdout.replace('\n', " ");
    assert_eq!(outcome.code, 3);
    assert!(
        text.contains("Incomplete") && text.contains("a different game") && !text.contains("There is no"),
        "{text}"
    );
}

#[test]
fn logarithms_are_judged_exactly() {
    let costs = game("['9*x1 - exp(x1 + x2)', '-(x2 - x1)^2']", "");
    for (entry, expected) in
        [("'log(9)/2'", "correct"), ("1.099", "rounded"), ("'log(3) + 1/10^12'", "wrong"), ("'log(2)'", "wrong")]
    {
        assert_eq!(verdict(&costs, &format!("equilibrium = [{entry}, {entry}]"), &[]), expected, "{entry}");
    }
}

#[test]
fn a_table_reads_back_even_where_a_radicand_is_negative() {
    for (payoff, more) in [
        ("'if me > 0 then me*(10 - x1 - x2) - k else 0'", "symbols = ['k']"),
        ("'k*me/(x1 + x2) - me'", "symbols = ['k']\nassume = ['k > 0']"),
    ] {
        let game = game(payoff, more);
        let table = json("table", &game);
        let pieces = table["best_responses"][0]["pieces"].as_array().unwrap().iter();
        let graph: Vec<_> =
            pieces.map(|it| conjunction(it, &format!("x1 = {}", it["response"].as_str().unwrap()))).collect();
        let claim = format!("best_response = [{{ player = 1, region = '{}' }}]", graph.join(" or "));
        assert_eq!(verdict(&game, &claim, &[]), "correct", "{claim}");
    }
}

#[test]
fn substituting_and_solving_commute() {
    for (payoff, more, values) in [
        ("['k*x1/sum(x) - x1', 'x2/sum(x) - x2']", "assume = ['k > 0']", ["1/2", "3"]),
        ("'k*(1 - exp(-sum(x))) - i*me'", "assume = ['k > 0']", ["1/2", "6"]),
        ("'(x1*x2)^k - me'", "assume = ['0 < k < 1/2']", ["1/3", "1/4"]),
        ("'me*(sum(x)^(-1/k) - 2)'", "assume = ['k > 1']", ["2", "3"]),
    ] {
        let game = game(payoff, &format!("symbols = ['k']\n{more}"));
        let solved = json("solve", &game);
        let piece = |piece: &Value| {
            let entries = strings(&piece["profile"]);
            conjunction(piece, &format!("x1 = {} and x2 = {}", entries[0], entries[1]))
        };
        let pieces: Vec<_> = solved["equilibria"].as_array().unwrap().iter().map(piece).collect();
        let claim = format!("region = '{}'", pieces.join(" or "));
        for value in values {
            assert_eq!(verdict(&game, &claim, &["--set", &format!("k={value}")]), "correct", "{claim} at {value}");
        }
    }
}

#[test]
fn any_number_of_players_agrees_with_each_number() {
    let contest = game("'me/sum(everyone) - me'", "symbols = ['n']\nplayers = 'n'");
    let solved = json("solve", &contest);
    assert_eq!(solved["symmetric"], true);
    let action = solved["equilibria"][0]["profile"][0].as_str().unwrap();
    for count in [2, 3] {
        let claim = format!("equilibrium = {:?}", vec![action; count]);
        assert_eq!(verdict(&contest, &claim, &["--set", &format!("n={count}")]), "correct");
    }
}

/// A payoff from one's own action, the other's, and two coefficients.
type Payoff = fn(f64, f64, f64, f64) -> f64;

const HIGHEST: f64 = 6.0;

/// The best point of a grid, refined by ternary search.
fn best_reply(payoff: impl Fn(f64) -> f64) -> f64 {
    let step = HIGHEST / 300.0;
    let coarse = (0..=300).map(|k| f64::from(k) * step).max_by(|a, b| payoff(*a).total_cmp(&payoff(*b))).unwrap();
    let (mut low, mut high) = ((coarse - step).max(0.0), (coarse + step).min(HIGHEST));
    for _ in 0..50 {
        let third = (high - low) / 3.0;
        if payoff(low + third) < payoff(high - third) { low += third } else { high -= third }
    }
    low
}

/// The fixed points of the two best replies in turn, by bisection. A jump across the diagonal is no fixed point.
fn numerical_equilibria(payoff: Payoff, coefficients: [[f64; 2]; 2]) -> Vec<[f64; 2]> {
    let reply =
        |player: usize, other| best_reply(|me| payoff(me, other, coefficients[player][0], coefficients[player][1]));
    let excess = |x: f64| reply(0, reply(1, x)) - x;
    let mut found: Vec<[f64; 2]> = Vec::new();
    for k in 0..=200 {
        let start = f64::from(k) * HIGHEST / 200.0;
        let (mut low, mut high) = (start, (start + HIGHEST / 200.0).min(HIGHEST));
        if excess(low).abs() > 1e-6 && excess(low) * excess(high) < 0.0 {
            for _ in 0..25 {
                let middle = (low + high) / 2.0;
                if excess(start) * excess(middle) > 0.0 { low = middle } else { high = middle }
            }
        }
        if excess(low).abs() < 1e-5 && found.last().is_none_or(|last| low - last[0] > 1e-3) {
            found.push([low, reply(1, low)]);
        }
    }
    found
}

/// `NASHMEX_SEEDS=200 cargo test --test cli numerical` runs more games.
#[test]
fn equilibria_agree_with_a_numerical_search() {
    let families: [(&str, Payoff); 6] = [
        ("3*A*me/(1 + me + other) - B*me/2", |x, y, a, b| 3.0 * a * x / (1.0 + x + y) - b * x / 2.0),
        ("me*(2*A - me - other) - B*me^3/3", |x, y, a, b| x * (2.0 * a - x - y) - b * x.powi(3) / 3.0),
        ("A*log(1 + me + other/2) - B*me/2", |x, y, a, b| a * (1.0 + x + y / 2.0).ln() - b * x / 2.0),
        ("A*sqrt(1 + me + other) - B*me^2/4", |x, y, a, b| a * (1.0 + x + y).sqrt() - b * x * x / 4.0),
        ("A*me^2 - me^3/3 - me*(B*other + 1/7)", |x, y, a, b| a * x * x - x.powi(3) / 3.0 - x * (b * y + 1.0 / 7.0)),
        ("3*A*me - B*exp(me + other/2)", |x, y, a, b| 3.0 * a * x - b * (x + y / 2.0).exp()),
    ];
    let seeds = std::env::var("NASHMEX_SEEDS").map_or(12, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (formula, payoff) = families[seed as usize % families.len()];
        let coefficients = [(); 2].map(|()| [(); 2].map(|()| f64::from(random.u8(1..6))));
        let formulas = coefficients.map(|[a, b]| formula.replace('A', &a.to_string()).replace('B', &b.to_string()));
        let game = format!("interval = '[0, {HIGHEST}]'\npayoff = {formulas:?}");
        let found = numerical_equilibria(payoff, coefficients);
        assert_eq!(profiles(&game).len(), found.len(), "{game}\n{found:?}");
        let near = found.iter().map(|[x, y]| format!("(abs(x1 - {x:.5}) < 0.001 and abs(x2 - {y:.5}) < 0.001)"));
        let claim = format!("always = '{}'", near.chain(["0 = 1".into()]).collect::<Vec<_>>().join(" or "));
        assert_eq!(verdict(&game, &claim, &[]), "correct", "{game}\n{claim}");
    }
}

const FIRMS: &str = "symbols = ['n']\nplayers = 'n'\ninterval = '[0, inf)'\npayoff = 'me*(1 - sum(everyone))'";

#[test]
fn a_best_response_is_not_judged_where_every_profile_is_left_out() {
    let commons = "symbols = ['K']\nassume = ['K > 0']\ninterval = '[0, K]'\npayoff = 'ln(me) + ln(K - x1 - x2)'";
    let gifts = "interval = '[0, 12]'\npayoff = '2*ln(12 - me) + ln(x1 + x2)'";
    for (game, formula, expected) in [
        (commons, "(K - x2)/2", "correct"),
        (commons, "(K - x2)/3", "wrong"),
        (gifts, "max(0, 4 - 2x2/3)", "correct"),
        (gifts, "4 - 2x2/3", "wrong"),
    ] {
        assert_eq!(verdict(game, &format!("best_response = x1 = {formula}"), &[]), expected, "{formula}");
    }
}

#[test]
fn any_number_of_players_may_share_a_variable() {
    let game = format!("variable = 'q'\n{}", FIRMS.replace("everyone", "q"));
    assert_eq!(verdict(&game, "equilibrium = q = 1/(n + 1)", &[]), "correct");
    assert_eq!(verdict(&game, "equilibrium = q_i = 1/n", &[]), "wrong");
}

#[test]
fn answers_for_any_number_of_players_are_judged() {
    for (claim, expected) in [
        ("equilibrium = '1/(n + 1)'", "correct"),
        ("equilibrium = '1/3'", "wrong"),
        ("payoffs = '1/(n + 1)^2'", "correct"),
        ("pure_equilibria = []", "incomplete"),
        ("best_response = [{ player = 1, formula = 'max(0, (1 - (n - 1)*y)/2)' }]", "correct"),
        ("best_response = [{ player = 1, formula = '(1 - sum(others))/2' }]", "wrong"),
        // This is right for every whole number, so no fraction may refute it.
        ("equilibrium = 'if n < 3 then 1/3 else 1/(n + 1)'", "undecided"),
    ] {
        assert_eq!(verdict(FIRMS, claim, &[]), expected, "{claim}");
    }
}

#[test]
fn any_number_of_players_can_be_evaluated_analyzed_and_drawn() {
    let evaluated = run(&["evaluate", "-", "1/(2*n)", "--format", "json"], FIRMS).json();
    assert_eq!(strings(&evaluated["gains"]), ["(n - 1)^2/(16*n^2)"]);
    assert_eq!(strings(&json("analyze", FIRMS)["grim_trigger"][0]["profile"]), ["1/(2*n)"]);
    assert!(run(&["plot", "-"], FIRMS).stdout.contains("Sum of the actions"));
}

#[test]
fn an_exponent_may_reach_the_border_of_its_range() {
    let contest = "symbols = ['r']\nassume = ['0 < r <= 1']\ninterval = '(0, inf)'\npayoff = 'me^r/(x1^r + x2^r) - me'";
    let table = json("table", contest);
    let pieces = table["best_responses"][0]["pieces"].as_array().unwrap();
    assert!(pieces.iter().any(|piece| piece["response"] == "sqrt(x2) - x2"), "{table}");
}

#[test]
fn a_team_has_a_cartel_in_its_simplest_form() {
    let team = |exponent| format!("interval = '[0, inf)'\npayoff = '(x1*x2)^{exponent} - me'");
    assert_eq!(strings(&json("analyze", &team("(1/3)"))["cartel"]["profiles"][0]["profile"]), ["8/27", "8/27"]);
}

#[test]
fn a_curve_of_equilibria_is_drawn() {
    let picture = run(&["plot", "-"], "interval = '[0, 4]'\npayoff = 'if x1*x2 >= 2 then 5 - me else -me'");
    assert_eq!(picture.code, 0, "{picture:#?}");
    assert!(picture.stdout.contains("Equilibrium"));
}

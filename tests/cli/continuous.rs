//! Games with real actions, from file to output.

use serde_json::Value;

use crate::harness::run;

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

/// Each equilibrium as "profile | conditions".
fn equilibria(arguments: &str, stdin: &str) -> Vec<String> {
    let outcome = run(&words(&format!("solve {arguments} --format json")), stdin);
    assert_eq!((outcome.code, &outcome.json()["complete"]), (0, &Value::Bool(true)), "{outcome:?}");
    let write = |piece: &Value| {
        let parts = [&piece["profile"], &piece["when"]].map(|list| strings(list).join(", "));
        parts.join(" | ").trim_end_matches(" | ").to_owned()
    };
    let mut found: Vec<_> = outcome.json()["equilibria"].as_array().unwrap().iter().map(write).collect();
    found.sort();
    found
}

fn text(command: &str) -> String {
    run(&words(command), "").stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_shipped_game_has_its_known_answer() {
    let known: &[(&str, &[&str])] = &[
        ("cournot.toml", &["2, 4"]),
        ("cournot.toml --set c1=9", &["0, 5"]),
        (
            "cournot-regimes.toml",
            &[
                "(alpha - 2*c1 + c2)/3, (alpha + c1 - 2*c2)/3 | c1 <= (alpha + c2)/2",
                "0, (alpha - c2)/2 | c1 > (alpha + c2)/2",
            ],
        ),
        ("cournot-regimes.toml --set alpha=12 --set c2=2", &["(14 - 2*c1)/3, (8 + c1)/3 | c1 <= 7", "0, 5 | c1 > 7"]),
        ("cournot-symmetric.toml", &["(a - c)/(3*b), (a - c)/(3*b)"]),
        ("cournot-symmetric.toml --leader 1", &["(a - c)/(2*b), (a - c)/(4*b)"]),
        ("cournot-quadratic-costs.toml", &["150/23, 90/23"]),
        (
            "cournot-fixed-cost.toml",
            &["0, 0 | f >= 36", "0, 6 | f >= 9, f <= 36", "4, 4 | f <= 16", "6, 0 | f >= 9, f <= 36"],
        ),
        ("cournot-capacity.toml", &["(a - c)/3, (a - c)/3 | k >= (a - c)/3", "k, k | k < (a - c)/3"]),
        ("cournot-zero-costs.toml", &["2, 2", "q1, q2 | q1 >= 6, q2 >= 6"]),
        ("cournot-ten-firms.toml", &["25/4, 21/4, 17/4, 13/4, 9/4, 5/4, 1/4, 0, 0, 0"]),
        ("cournot-private-cost.toml", &["3, 4, 2"]),
        ("limit-output.toml --leader 1", &["12 - 2*sqrt(2), 0"]),
        ("limit-output.toml --leader 1 --set f=1/4", &["6, 3"]),
        ("bertrand.toml", &["2, 2"]),
        ("bertrand.toml --set c2=4", &[]),
        ("bertrand.toml --leader 1", &[]),
        ("bertrand-low-cost-wins.toml", &["p1, p1 | p1 >= 2, p1 <= 4"]),
        ("bertrand-differentiated.toml", &["(a + c)/(2 - b), (a + c)/(2 - b)"]),
        ("hotelling.toml", &["1/2, 1/2"]),
        ("hotelling.toml --set candidates=3", &[]),
        ("war-of-attrition.toml", &["0, t2 | t2 >= v1", "t1, 0 | t1 >= v2"]),
        ("demand-game.toml", &["1, 1", "x1, 1 - x1 | x1 >= 0, x1 <= 1"]),
        ("public-good.toml --set m=1/2", &["0, 0, 0"]),
        (
            "first-price-auction.toml",
            &["b1, b1, b3 | b1 >= 6, b1 <= 9, b3 >= 0, b3 <= b1", "b1, b2, b1 | b1 >= 6, b1 <= 9, b2 >= 0, b2 <= b1"],
        ),
        ("all-pay-real-bids.toml", &[]),
    ];
    for (arguments, expected) in known {
        assert_eq!(equilibria(&format!("games/{arguments}"), ""), *expected, "{arguments}");
    }
    assert_eq!(equilibria("games/commons.toml", "")[0], "1/4, 1/4, 1/4");
    assert_eq!(equilibria("games/second-price-auction.toml", "").len(), 3);
    assert_eq!(run(&["check", "games/second-price-auction.toml", "--claim", "equilibrium = [9, 6, 4]"], "").code, 0);
    let pairs = ["--set", "candidates=4", "--claim", "equilibrium = [0.25, 0.25, 0.75, 0.75]"];
    assert_eq!(run(&[&["check", "games/hotelling.toml"], &pairs[..]].concat(), "").code, 0);
}

#[test]
fn regimes_come_with_prices_and_factored_profits() {
    let answer = text("solve games/cournot-regimes.toml");
    for part in [
        "Case 1: c1 <= (alpha + c2)/2",
        "(alpha - 2 c1 + c2)^2/9",
        "P = (alpha + c1 + c2)/3",
        "Case 2: c1 > (alpha + c2)/2",
    ] {
        assert!(answer.contains(part), "{answer}");
    }
    assert!(!answer.contains("Case 3"));
}

#[test]
fn regimes_that_meet_at_a_square_root_still_merge() {
    let game = "symbols = ['a', 'c', 'f']\nassume = ['0 < c < a', 'f > 0']\ninterval = '[0, inf)'\n\
                payoff = 'if me = 0 then 0 else me*(max(0, a - x1 - x2) - c) - f'";
    let found = equilibria("-", game);
    assert_eq!((found.len(), found[3].as_str()), (4, "0, 0 | f >= (a - c)^2/4"), "{found:?}");
}

#[test]
fn a_table_says_why_there_is_no_best_response() {
    assert!(
        text("table games/bertrand.toml")
            .contains("just below p2, the payoff approaches (p2 - 2)(10 - p2) but never reaches it")
    );
    assert!(
        text("table games/cournot-fixed-cost.toml --set f=12").contains("q2 = 12 - 4 sqrt(3) q1 = 0 or q1 = 2 sqrt(3)")
    );
}

#[test]
fn grim_trigger_needs_the_textbook_patience() {
    for (game, discount) in
        [("cournot-symmetric.toml", "9/17"), ("bertrand.toml", "1/2"), ("public-good.toml --set m=1/2", "1/2")]
    {
        let analysis = run(&words(&format!("analyze games/{game} --format json")), "").json();
        assert_eq!(analysis["grim_trigger"][0]["discount"], discount, "{game}");
    }
}

#[test]
fn a_leader_is_told_when_ties_matter() {
    assert!(text("solve games/limit-output.toml --leader 1").contains("Ties matter"));
    assert!(!text("solve games/cournot.toml --leader 1").contains("Ties matter"));
}

#[test]
fn the_working_finds_the_corner() {
    let working = text("solve games/cournot.toml --set c1=9 --explain");
    for part in ["first-order condition 3 - 2 q1 - q2 = 0", "(q1, q2) = (-4/3, 17/3)", "q1 is at its lower end"] {
        assert!(working.contains(part), "{working}");
    }
}

#[test]
fn a_share_that_cancels_leaves_only_its_gap() {
    let shares = "interval = '[0, 10]'\npayoff = 'me/(x1 + x2) * (x1 + x2)*(9 - x1 - x2)'";
    assert_says(&piped("solve -", shares), &["no value if x1 = 0 and x2 = 0", "x1 = 3"]);
    assert_eq!(equilibria("-", &shares.replace("'me/", "'if me = 0 then 0 else me/")), ["3, 3"]);
}

#[test]
fn what_a_denominator_needs_is_assumed_and_stated() {
    let outcome = run(&["solve", "-", "--format", "json"], "symbols = ['k']\ninterval = '[0, 1]'\npayoff = 'me/k'");
    assert_eq!(strings(&outcome.json()["also_assumed"]), ["k != 0"]);
}

fn piped(command: &str, game: &str) -> String {
    run(&words(command), game).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in: {text}");
    }
}

#[test]
fn entry_deterrence_has_its_thresholds_solved_for_the_fixed_cost() {
    let game = "symbols = ['a', 'f']\nassume = ['a > 0', 'f > 0']\ninterval = '[0, inf)'\n\
                payoff = 'if me = 0 then 0 else me*max(0, a - x1 - x2) - f'";
    let phrases = ["f < a^2 (3 - 2 sqrt(2))/32", "a^2/8 - f", "(x1, x2) = (0, a/2), giving payoffs (0, 0)"];
    assert_says(&piped("solve - --leader 1", game), &phrases);
}

#[test]
fn formulas_keep_their_textbook_form() {
    let game = "symbols = ['a', 'g', 'c']\nassume = ['0 < g < 1', '0 < c < a']\ninterval = '[0, inf)'\n\
                payoff = 'me*(a - me - g*other - (i - 1)*c)'";
    assert_says(&piped("solve -", game), &["(4 - g^2)^2"]);
    let game = "interval = '[0, 10]'\npayoff = 'if me > other then 0 else if me < other then \
                me*(10 - me) - (10 - me)^2/2 else me*(10 - me)/2 - (10 - me)^2/8'";
    assert_says(&piped("solve -", game), &["2 <= x1 <= 30/7", "5 (x1 - 2)(10 - x1)/8"]);
}

#[test]
fn best_responses_rise_with_the_other_action_under_a_capacity() {
    let game = "symbols = ['a', 'k']\nassume = ['a > 0', 'k > 0']\ninterval = '[0, k]'\npayoff = 'me*(a - x1 - x2)'";
    let table = piped("table -", game);
    let places = ["x1 = k", "x1 = (a - x2)/2", "x1 = 0"].map(|response| table.find(response).unwrap());
    assert!(places.is_sorted(), "{table}");
}

#[test]
fn a_cartel_is_cut_where_the_shares_jump() {
    let analysis = text("analyze games/bertrand.toml");
    assert_says(&analysis, &["The greatest sum is 16", "(6, 6), giving payoffs (8, 8)", "p1 = 6 and p2 > 6"]);
}

#[test]
fn a_cartel_that_needs_no_threat_is_stated_once() {
    let game = "interval = '[0, inf)'\npayoff = 'if me = 0 then 0 else me*(12 - x1 - x2) - 6 - 4i'";
    assert_eq!(piped("analyze -", game).matches("Nobody gains").count(), 1);
}

#[test]
fn an_equal_split_is_found_for_the_values_that_allow_one() {
    let game = "symbols = ['k']\nassume = ['0 < k < 4']\npayoff = 'me*(12 - x1 - x2)'\n\
        [[player]]\ninterval = '[0, k]'\n[[player]]\ninterval = '[0, inf)'";
    assert_says(&piped("analyze -", game), &["if 3 <= k", "(x1, x2) = (3, 3)"]);
}

#[test]
fn a_private_cost_may_have_a_symbol_for_its_probability() {
    let game = "symbols = ['a', 'c', 'L', 'H', 't']\nassume = ['0 < L < H < a/4', '0 < c < a/4', '0 < t < 1']\n\
        interval = '[0, inf)'\nlet = { 'P(q)' = 'max(0, a - x1 - q)' }\n\
        player = [{ payoff = 'x1*(t*P(x2) + (1 - t)*P(x3) - c)' }, { payoff = 'x2*(P(x2) - L)' }, { payoff = 'x3*(P(x3) - H)' }]";
    assert_eq!(equilibria("-", game).len(), 1);
}

#[test]
fn pieces_that_differ_in_one_bound_are_merged_in_the_text() {
    let auction = "players = 3\ninterval = '[0, inf)'\n\
                   payoff = 'if i = min(argmax(everyone)) then [10, 6, 2][i] - min(everyone) else 0'";
    let text = |flags: &[&str]| run(&[&["solve", "-"], flags].concat(), auction).stdout;
    assert!(text(&[]).contains("min(x2, x3) <= 10") && !text(&[]).contains("3. "), "{}", text(&[]));
    assert!(text(&["--all-cases"]).contains("3. "));
}

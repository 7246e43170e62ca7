//! The formula language, through the program.

use crate::harness::{Outcome, run};

const LETS: &str = r#"
[let]
"fib(k)" = "if k < 2 then k else fib(k - 1) + fib(k - 2)"
"triangle(k)" = "if k = 0 then 0 else k + triangle(k - 1)"
"even(k)" = "k = 0 or odd(k - 1)"
"odd(k)" = "k != 0 and even(k - 1)"
"endless(k)" = "1 + endless(k + 1)"
"#;

/// Solves a game whose one payoff is the formula.
fn evaluate(formula: &str) -> Outcome {
    let game = format!("actions = [0]\npayoff = \"\"\"{formula} \"\"\"\n{LETS}");
    run(&["solve", "-", "--pure", "--format", "json"], &game)
}

#[track_caller]
fn value(formula: &str) -> String {
    evaluate(formula).json()["pure"][0]["payoffs"][0].as_str().unwrap().to_owned()
}

#[test]
fn functions_mean_what_the_manual_says() {
    let identities = [
        "argmax([3, 7, 7, 1]) = [2, 3] and argmin([2, 1, 5]) = [2] and argmax([]) = []",
        "[4, 5, 6][2..3] = [5, 6] and [4, 5, 6][4..3] = []",
        "join([1], [], [2, 3]) = [1, 2, 3] and reversed([1, 2]) = [2, 1]",
        "put([1, 2, 3], 1, 9, 3, 'x') = [9, 2, 'x']",
        "without([1, (1, 2), 3, 1], 1, (1, 2)) = [3]",
        "[r * c for (r, c) in [(2, 3), (4, 5)]] = [6, 20] and [c for (a, b), c in [((1, 2), 3)]] = [3]",
        "chars('T_') = ['T', '_']",
        "board('.#|#.') = [(1, 1), (2, 2)] and board('\n  .#\n  .\n') = [(1, 1), (2, 1)]",
        "regions(board('#.#.|..#.|##.#')) = [[(1, 1)], [(1, 1), (2, 1)], [(1, 2), (2, 1), (2, 2)]]",
        "attached([(3, 4), (2, 1, 'red'), (2, 5), (4, 4)], 1) = [(2, 1, 'red'), (2, 5)]",
        "bitand(12, 10) = 8 and bitor(2^70, 1, 2) = 2^70 + 3",
        "max{0, min{3, 2}} = 2 and log(1) = 0 and exp(0) = 1",
        "x[i] = me and sum(x) = 0",
        "fib(90) = 2880067194370816120 and triangle(5000) = 12502500 and even(300) and odd(301)",
        "measure(y, 0, 1, y < 1/4 or 2 y > 1) = 3/4 and measure(y, -9, 9, y^2 <= 2) = sqrt(8)",
        "measure(y, 0, 1, y = 1/2) = 0 and measure(y, 1, 0, true) = 0 and measure(y, -1, 1, 1/y > 2) = 1/2",
    ];
    for identity in identities {
        assert_eq!(value(identity), "1", "{identity}");
    }
}

/// With slopes of 1 or 2 and whole offsets, every crossing is a multiple of 1/12, so midpoints tell the length.
#[test]
fn measure_agrees_with_counting_on_a_grid() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let mut side = || format!("{} + {} * abs(y - {})", random.u8(..4), random.u8(1..3), random.u8(..6));
        let condition = format!("{} <= min({}, {})", side(), side(), side());
        let counted = format!("sum({condition} for y in 1/24..5 by 1/12) / 12");
        assert_eq!(value(&format!("measure(y, 0, 5, {condition}) - {counted}")), "0", "{condition}");
    }
}

#[test]
fn slips_get_the_right_spelling() {
    let slips = [
        ("[1, 2][2:]", "a[2..len(a)]"),
        ("len([1] + [2])", "join(a, b)"),
        ("6 & 3", "bitand(m, n)"),
        ("x_i", "x[i]"),
        ("x * (1 - x)", "`me`"),
        ("argmax(me * 2)", "just the payoff"),
        ("len([1, 2][2..3])", "index from 1 to 2"),
        ("len(put([1], 2, 0))", "index from 1 to 1"),
        ("sum(a for (a, b) in [1])", "2 parts"),
        ("len(board('. .|...'))", "a cell or a gap"),
        ("log(0)", "no value"),
    ];
    for (formula, advice) in slips {
        let outcome = evaluate(formula);
        assert!(outcome.code == 2 && outcome.stderr.contains(advice), "{formula}: {outcome:?}");
    }
}

#[test]
fn runaway_formulas_reach_a_limit() {
    let outcome = evaluate("endless(0)");
    assert!(outcome.code == 3 && outcome.stderr.contains("calls deep"), "{outcome:?}");
    let roots = evaluate("floor(sqrt(2) + sqrt(3) + sqrt(5) + sqrt(7) + sqrt(11) + sqrt(13) + sqrt(17))");
    assert!(roots.code == 3 && roots.stderr.contains("combined roots"), "{roots:?}");
}

#[test]
fn long_lists_are_limited_in_total() {
    // The fraction keeps the formula off the machine-word path, which holds one list at a time.
    let total: Vec<_> = (0..20).map(|k| format!("len(reversed(z{k}))")).collect();
    for (section, first) in [("parameters", "1"), ("let", "me + 1")] {
        let definitions: String = (0..20).map(|k| format!("z{k} = '{first}..2000'\n")).collect();
        let game = format!("actions = [0]\npayoff = '1/2 + {}'\n[{section}]\n{definitions}", total.join(" + "));
        assert_eq!(run(&["solve", "-"], &game).code, 0);
        let limited = run(&["solve", "-", "--limit", "list=2000"], &game);
        assert!(limited.code == 3 && limited.stderr.contains("too large together"), "{limited:?}");
    }
}

#[test]
fn a_stem_does_not_make_a_scientific_number_ambiguous() {
    let outcome = run(&["solve", "-", "--format", "json"], "variable = 'e'\nactions = [1]\npayoff = '1e-3 * sum(e)'");
    assert_eq!(outcome.json()["pure"][0]["payoffs"][0], "1/500");
}

#[test]
fn a_large_board_gets_the_value_that_theory_gives() {
    // A rook on a quarter plane plays two heaps of Nim.
    let rules =
        "rules = 'custom'\nstate = ['m', 'n']\nmoves = ['(k, n) for k in 0..m - 1', '(m, n - k) for k in 1..n']";
    let solution = run(&["solve", "-", "--format", "json"], &format!("{rules}\nstart = [[90, 40], [7, 120]]")).json();
    assert_eq!(solution["grundy"], (90 ^ 40 ^ 7 ^ 120).to_string());
    assert_eq!(solution["winning_moves"].as_array().unwrap().len(), 3);
}

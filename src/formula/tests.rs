use super::*;
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::ErrorKind;
use crate::num;

fn text(formula: &str) -> Text {
    Text::new("formula", formula)
}

fn scope() -> Scope {
    let parameter = |name: &str, body: &str| Definition {
        name: name.into(),
        span: text(name).span().clone(),
        meaning: Meaning::Parameter(Body::Formula(text(body))),
    };
    let named = |key, body| Definition::of_let(&text(key), Body::Formula(text(body))).unwrap();
    let definitions = vec![
        parameter("a", "2q"),
        parameter("q", "5"),
        parameter("α", "1/2"),
        parameter("数量", "3"),
        parameter("e1", "7"),
        parameter("xs", "[4, 1, 3]"),
        parameter("mean", "6"),
        named("P", "a - q"),
        named("C(q)", "q^2 + P"),
    ];
    Scope::new(definitions, &Budget::default()).unwrap()
}

fn value(formula: &str) -> String {
    scope().evaluate(&text(formula)).unwrap_or_else(|error| panic!("{formula}: {error}")).to_string()
}

#[test]
fn formulas_mean_what_the_manual_says() {
    let cases = [
        ("0.1 + 0.2", "3/10"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2 ** -2", "1/4"),
        ("[-7 // 2, -7 % 2, 7 % -2, (7/2) // 1, (7/2) % 1]", "(-4, 1, -1, 3, 1/2)"),
        ("2^63 - 1 + 1 - 2^63", "0"),
        ("[0 < q < a, 1 < 3 < 2, q = 5, 3 in xs, 3 not in xs]", "(1, 0, 1, 1, 0)"),
        ("not 1 > 2 and (0 or q)", "1"),
        ("if q > 9 then 1/0 else if q > 4 then 2 else 3", "2"),
        ("1..q - 2", "(1, 2, 3)"),
        ("[3..1, 0..1 by 1/2, 3..1 by -2]", "((), (0, 1/2, 1), (3, 1))"),
        ("2 in [1..3]", "1"),
        ("[x * y for x in 1..3 for y in 1..x if x != y]", "(2, 3, 6)"),
        ("sum(x^2 for x in xs) + xs[1]", "30"),
        ("[min(xs), max(1, q), product(xs), xor(xs), gcd(12, 18), len(xs), count(xs, 1)]", "(1, 5, 12, 6, 6, 3, 1)"),
        ("[floor(-α), ceil(α), abs(-α), isqrt(24), is_prime(91), all(xs), any([])]", "(-1, 1, 1/2, 4, 0, 1, 0)"),
        ("[sorted(xs), divisors(12)]", "((1, 3, 4), (1, 2, 3, 4, 6, 12))"),
        ("floor(165580140 * (1 + sqrt(5))/2)", "267914294"),
        ("[sqrt(9/4), sqrt(2)^2, 8^(2/3), root(t^2 - 2, 1, 2) = sqrt(2)]", "(3/2, 2, 4, 1)"),
        ("[2q, 2(a - q), q(a - q)^2, (a)(q), 2^q(1 + 1), a q]", "(10, 10, 125, 50, 64, 50)"),
        ("数量 × α ÷ 3 − q² · 2", "-99/2"),
        ("（１＋２）≤ ３ ≠ ４", "1"),
        ("[50%, 1e3, 'Stag' = 'Stag', 'Stag' = 1]", "(1/2, 1000, 1, 0)"),
        ("C(2) + mean(2)", "21"),
    ];
    for (formula, expected) in cases {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn faults_are_named_and_pointed_at() {
    let cases = [
        ("a + 1/2q", "`(1/2) * q` or `1/(2 * q)`", "1/2q"),
        ("2e1", "`2 * e1` or `2 * 10^1`", "2e1"),
        ("3 * P(q)", "`P * (q)`", "P(q)"),
        ("q in (0, 2)", "`0 < q < 2`", "q in (0, 2)"),
        ("q in [0, a]", "`q = 0 or q = a`", "q in [0, a]"),
        ("α + aq", "`a * q`", "aq"),
        ("mix(1, 2)", "`min`", "mix(1, 2)"),
        ("1 + q / (a - 10)", "division by zero", "q / (a - 10)"),
        ("xs[0]", "an index from 1 to 3", "0"),
        ("xs = 1", "cannot compare", "xs = 1"),
        ("C(1, 2)", "takes 1 argument", "C(1, 2)"),
        ("1 if q else 2", "if A then B", "if"),
        ("max(0, 1,000)", "write 1000", "000"),
        ("2 3", "expected an operator", "3"),
    ];
    for (formula, words, spot) in cases {
        let error = scope().evaluate(&text(formula)).unwrap_err();
        assert!(error.to_string().contains(words), "{formula}: {error}");
        assert_eq!((error.kind(), error.span().unwrap().text()), (ErrorKind::Input, spot), "{formula}");
    }
}

#[test]
fn vast_formulas_are_refused() {
    let deep = ["(", "-", "not ", "2^", "abs(", "[", "if 1 then "].map(|opening| opening.repeat(50_000) + "1");
    let vast =
        ["9^9^9^9", "0..10^15", "product(10^1000 for k in 1..99)", "is_prime(10^30)", "[1..10^6 for k in 1..99]"];
    let indexed = format!("xs{}", "[1]".repeat(50_000));
    for formula in deep.iter().map(String::as_str).chain(vast).chain([&*indexed]) {
        assert_eq!(scope().evaluate(&text(formula)).unwrap_err().kind(), ErrorKind::Limit, "{formula:.30}");
    }
}

#[test]
fn a_long_sum_is_not_deep() {
    assert_eq!(value(&["q"; 50_000].join(" + ")), "250000");
}

#[test]
fn a_quota_stops_a_long_loop() {
    let formula = scope().with_inputs(&["h"]).compile(&text("sum(1 for x in 1..h for y in 1..h if x < 0)")).unwrap();
    let budget = Budget::default().with_quota(100_000);
    assert_eq!(formula.evaluator(&budget).small(&[1_000_000]), None);
    assert!(formula.eval(&[Value::Int(1_000_000)], &budget).unwrap_err().stop().is_some());
}

#[test]
fn cases_over_unknowns_go_to_the_oracle() {
    struct Always(bool);
    impl Oracle for Always {
        fn holds(&mut self, _: &RatFn, _: Relation, _: &Span) -> Result<bool> {
            Ok(self.0)
        }
    }
    let formula = scope().with_inputs(&["x"]).compile(&text("x * max(0, a - x)")).unwrap();
    let x = RatFn::var(0);
    let case = |answer| formula.eval_with(&[x.clone().into()], &mut Always(answer), &Budget::default()).unwrap();
    assert_eq!(case(false), Value::Int(0));
    assert_eq!(case(true), (&x * &(&RatFn::from(num::integer(10)) - &x)).into());
}

#[test]
fn symmetry_is_claimed_only_when_order_cannot_matter() {
    let scope = Scope::default().with_actions(&["x1", "x2", "x3"].map(String::from)).for_player(0);
    let is_symmetric = |formula| scope.compile(&text(formula)).unwrap().is_symmetric();
    for formula in ["me * sum(everyone) / n", "count(others, me) + (1 in others)", "sorted(x + me for x in others)[1]"]
    {
        assert!(is_symmetric(formula), "{formula}");
    }
    for formula in
        ["me * i", "x1", "others[1]", "[x for x in everyone][2]", "others = (1, 2)", "max(others, [1, 1])[1]"]
    {
        assert!(!is_symmetric(formula), "{formula}");
    }
}

fn random_formula(random: &mut fastrand::Rng, depth: usize) -> String {
    const LEAVES: [&str; 9] = ["me", "other", "0", "1", "2", "-3", "2^31", "(2^62)", "(-2^63)"];
    const FORMS: [&str; 26] = [
        "sum(k * # for k in 1..20)",
        "any(k > # for k in others)",
        "(# + #)",
        "(# - #)",
        "(# * #)",
        "(# / #)",
        "(# // #)",
        "(# % #)",
        "(#)^2",
        "(#)^(# % 5 - 1)",
        "(# < # <= #)",
        "(# and # or not #)",
        "(if # then # else #)",
        "abs(#)",
        "isqrt(#)",
        "min(#, #)",
        "max(#, #, #)",
        "xor(#, #)",
        "mean(#, #)",
        "C(#)",
        "xs[# % 4]",
        "count(everyone, #)",
        "(# in others)",
        "sum(k * # for k in # % 3..# % 7 if k != #)",
        "len(divisors(# % 50))",
        "product(j + k for j in everyone for k in 3..# % 3 by -2)",
    ];
    if depth == 0 {
        return random.choice(LEAVES).unwrap().to_owned();
    }
    let mut formula = String::new();
    for c in random.choice(FORMS).unwrap().chars() {
        let inner = random.usize(..depth);
        formula += &if c == '#' { random_formula(random, inner) } else { c.to_string() };
    }
    formula
}

#[test]
fn the_word_path_agrees_with_the_evaluator_or_gives_up() {
    let mut random = fastrand::Rng::with_seed(1);
    let scope = scope().with_actions(&["x1".into(), "x2".into()]).for_player(1);
    let budget = Budget::default();
    let mut agreed = 0;
    let mut in_columns = 0;
    let mut gave_up = 0;
    for _ in 0..3_000 {
        let written = random_formula(&mut random, 4);
        let formula = scope.compile(&text(&written)).unwrap();
        for _ in 0..4 {
            let inputs = [random.i64(-4..9), random.choice([-1, 0, 2, 7, i64::MAX, i64::MIN]).unwrap()];
            if let Some(&[value, _]) =
                formula.evaluator(&budget).small_rows(2, |slot, column| column.fill(inputs[slot]))
            {
                assert_eq!(formula.eval(&inputs.map(Value::Int), &budget).unwrap(), Value::Int(value), "{written}");
                in_columns += 1;
            }
            match formula.evaluator(&budget).small(&inputs) {
                None => gave_up += 1,
                Some(small) => {
                    assert_eq!(formula.eval(&inputs.map(Value::Int), &budget).unwrap(), Value::Int(small), "{written}");
                    agreed += 1;
                }
            }
        }
    }
    assert!(agreed > 3_000 && in_columns > 1_000 && gave_up > 1_000, "{agreed} agreed, {gave_up} gave up");
}

#[test]
fn a_long_loop_goes_on_item_by_item_where_columns_give_up() {
    let written = "sum(if k = h then 0 else k * (999 // (k - h)) for k in 1..700)";
    let formula = scope().with_inputs(&["h"]).compile(&text(written)).unwrap();
    let budget = Budget::default();
    assert_eq!(
        formula.evaluator(&budget).small(&[300]).map(Value::Int),
        formula.eval(&[Value::Int(300)], &budget).ok()
    );
}

#[test]
fn glances_change_no_value_and_no_fault() {
    let forms = [
        "#[#]",
        "(# = #)",
        "(# != # = #)",
        "(# < # <= #)",
        "(# in #)",
        "(# not in #)",
        "(# - #)",
        "(# * # // #)",
        "(#)^(#)",
        "(# and # or not #)",
        "(if # then # else #)",
        "len(#)",
        "abs(#)",
        "min(#, #)",
        "max(#, #)",
        "xor(#, #)",
        "bitand(#, #)",
        "bitor(#, #)",
        "[k + # for k in #..#]",
        "[#[k] for k in 1..2 if k != #]",
        "#[#..#]",
    ];
    let leaves = ["1", "2", "a", "a", "half", "letter", "row", "row", "cells", "cells[1]", "row[a]"];
    let scope = Scope::default().with_inputs(&["a", "half", "letter", "row", "cells"]);
    let budget = Budget::default();
    let inputs = scope.evaluate(&text("[-1 + 4, 1/2, 'x', [1, 2, -3, 'x'], [(1, 2), (1, 'x'), (1, 2, 3)]]")).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let mut valued = 0;
    for _ in 0..4_000 {
        let mut written = random.choice(forms).unwrap().to_owned();
        written = written.replacen('#', &format!("({})", random.choice(forms).unwrap()), random.usize(..2));
        while written.contains('#') {
            written = written.replacen('#', random.choice(leaves).unwrap(), 1);
        }
        let Ok(formula) = scope.compile(&text(&written)) else { continue };
        let outcome = |glances| {
            let mut evaluator = formula.evaluator(&budget);
            evaluator.state.glances = glances;
            evaluator.value(inputs.parts()).map_err(|error| error.message().to_owned())
        };
        assert_eq!(outcome(true), outcome(false), "{written}");
        valued += usize::from(outcome(true).is_ok());
    }
    assert!(valued > 500, "{valued}");
}

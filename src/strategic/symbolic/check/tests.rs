use super::*;
use crate::diagnostic::Span;
use crate::input::toml;
use crate::load;
use crate::marking::Verdict::{Correct, Incomplete, Rounded, Undecided, Wrong};
use crate::marking::{Judge, Verdict};

const HAWK_DOVE: &str = include_str!("../../../../games/hawk-dove-regimes.toml");
const INSPECTION: &str = include_str!("../../../../games/inspection.toml");
const THRESHOLD: &str = include_str!("../../../../games/threshold-contribution.toml");
const PENNIES: &str = "symbols = ['x']\nmatrix = [['x', 0], [0, 1]]";
const ONE_CELL: &str = "symbols = ['x']\nassume = ['x < 2']\nmatrix = [[[2, 4], [1, 6]], [['x', 8], [3, 7]]]";

fn with_judge<T>(game: &str, work: impl FnOnce(&SymbolicJudge, &Budget) -> T) -> T {
    let game = load::from_text(game).unwrap().finite();
    let budget = Budget::default();
    work(&SymbolicJudge::new(&game, &budget), &budget)
}

fn finding(game: &str, claim: &str) -> Finding {
    let sheet = toml::parse(&Span::whole("sheet", claim)).unwrap();
    let (key, item) = &sheet.entries()[0];
    with_judge(game, |judge, budget| judge.judge(key.as_str(), item, &Terms::default(), budget).unwrap())
}

#[track_caller]
fn expect(game: &str, claim: &str, verdict: Verdict, words: &str) {
    let finding = finding(game, claim);
    assert!(finding.verdict == verdict && finding.reason.contains(words), "{claim}: {finding:?}");
}

#[test]
fn the_model_answers_pass() {
    let mut answered = 0;
    for game in [HAWK_DOVE, INSPECTION, THRESHOLD, PENNIES, ONE_CELL] {
        for claim in with_judge(game, |judge, _| judge.claims()) {
            if let Some(answer) =
                with_judge(game, |judge, budget| judge.answer(claim, &Terms::default(), budget).unwrap())
            {
                expect(game, &format!("{claim} = {answer}"), Correct, "");
                answered += 1;
            }
        }
    }
    assert!(answered >= 34, "{answered}");
}

#[test]
fn regimes_are_judged_by_meaning() {
    let (fight, share) = ("{ when = 'c <= v', equilibrium = ['hawk', 'hawk'] }", "['Hawk', 'Dove'], ['Dove', 'Hawk']");
    let regimes =
        |when: &str, more: &str| format!("regime = [{fight}, {{ when = '{when}', equilibria = [{share}{more}] }}]");
    let mixed = ", [['v/c', '(c - v)/c'], { Dove = '1 - v/c', Hawk = '2v/(2c)' }]";
    expect(HAWK_DOVE, &regimes("v/c <= 1", mixed), Correct, "all the extreme equilibria");
    expect(HAWK_DOVE, &regimes("v <= c", ""), Incomplete, "mixed equilibrium is forgotten");
    expect(HAWK_DOVE, &regimes("v < c", mixed), Incomplete, "the equilibrium (Hawk, Dove) is missing");
    expect(HAWK_DOVE, &regimes("v <= 2c", mixed), Wrong, "is not an equilibrium");
}

#[test]
fn a_wrong_profile_has_a_witness_with_numbers() {
    // Only one value of the symbol refutes this, so the witness is known.
    let game = "symbols = ['x']\nassume = ['x = 1 or x > 5']\nmatrix = [[['x', 0], [0, 0]], [[3, 0], [0, 0]]]";
    let wrong = finding(game, "equilibrium = [1, 1]");
    assert_eq!(
        wrong.reason_text(),
        "With x = 1, (1, 1) is not an equilibrium. Against 1, Player 1 gets 1 from 1 but 3 from 2."
    );
    assert_eq!(wrong.deviation.map(|deviation| (deviation.player, deviation.gain)), Some((1, "2".into())));
    expect(HAWK_DOVE, "equilibrium = [['v/c', '1 - v/c'], ['v/c', '1 - v/c']]", Wrong, "which is negative");
    expect(HAWK_DOVE, "equilibrium = [['v/c', 'v/c'], 'Hawk']", Wrong, "sum to");
    expect(HAWK_DOVE, "equilibrium = ['Hawk', 'Duck']", Wrong, "no action Duck");
    expect(PENNIES, "equilibrium = [['1/x', '1 - 1/x'], 1]", Wrong, "With x");
}

#[test]
fn slips_and_rounding_are_recognised() {
    let other = "['2/(4 - x)', '(2 - x)/(4 - x)']";
    expect(ONE_CELL, &format!("equilibrium = [['1/3', '2/3'], {other}]"), Correct, "");
    expect(ONE_CELL, &format!("equilibria = [[[0.33, 0.67], {other}]]"), Rounded, "1/3, 2/3");
    expect(ONE_CELL, &format!("equilibrium = [{other}, ['1/3', '2/3']]"), Wrong, "swapped");
    expect(ONE_CELL, &format!("pure_equilibria = [[['1/3', '2/3'], {other}]]"), Wrong, "not a pure one");
}

#[test]
fn best_responses_add_up_across_cases() {
    let rows = |low: &str, high: &str| {
        let row =
            |when, action| format!("{{ player = 1, against = ['Hawk'], when = '{when}', actions = ['{action}'] }}");
        format!("best_response = [{}, {}]", row(low, "Dove"), row(high, "Hawk"))
    };
    expect(HAWK_DOVE, &rows("v <= c", "v >= c"), Correct, "");
    expect(HAWK_DOVE, &rows("v < c", "v >= c"), Incomplete, "Dove is also a best response");
    expect(HAWK_DOVE, &rows("v <= 2c", "v >= c"), Wrong, "from Dove but");
}

#[test]
fn conditions_and_values_hold_for_all_symbols_or_fail_at_some() {
    expect(HAWK_DOVE, "always = \"x1 = 'Hawk' or x2 = 'Hawk'\"", Correct, "");
    expect(HAWK_DOVE, "always = 'x1 = x2'", Wrong, "fails at the equilibrium (Hawk, Dove)");
    expect(PENNIES, "value = 'if x > 0 then x/(1 + x) else 0'", Correct, "");
    expect(PENNIES, "value = 'x/(1 + x)'", Wrong, "the value of the game is 0");
    let pure = with_judge(THRESHOLD, |judge, budget| judge.answer("pure_equilibria", &Terms::default(), budget));
    expect(THRESHOLD, &format!("equilibria = {}", pure.unwrap().unwrap()), Undecided, "mixed");
}

#[test]
fn best_responses_may_be_a_formula() {
    let claim = |formula: &str| format!("best_response = {{ player = 2, formula = \"{formula}\" }}");
    let tied = "if other = 'Dove' or v > c then 'Hawk' else if v = c then ['Hawk', 'Dove'] else 'Dove'";
    expect(HAWK_DOVE, &claim(tied), Correct, "");
    expect(HAWK_DOVE, &claim("if x1 = 'Dove' or v >= c then 'Hawk' else 'Dove'"), Incomplete, "A tie");
    expect(HAWK_DOVE, &claim("'Hawk'"), Wrong, "from Hawk but");
    expect(HAWK_DOVE, &claim("'Duck'"), Wrong, "no action");
}

#[test]
fn an_assignment_needs_the_best_response_to_every_profile() {
    let verdict = |game, player, answer: Option<&str>| {
        with_judge(game, |judge, budget| {
            let terms = Terms { player: Some(player), ..Terms::default() };
            let model = judge.answer("best_response", &terms, budget).unwrap().unwrap();
            let sheet = toml::parse(&Span::whole("sheet", format!("x = {}", answer.unwrap_or(&model)))).unwrap();
            judge.judge("best_response", &sheet.entries()[0].1, &terms, budget).unwrap().verdict
        })
    };
    assert_eq!(verdict(HAWK_DOVE, 0, Some("{ player = 1, against = 'Dove', actions = 'Hawk' }")), Incomplete);
    assert_eq!([verdict(HAWK_DOVE, 1, None), verdict(THRESHOLD, 2, None)], [Correct; 2]);
}

#[test]
fn survivors_must_survive_for_all_values() {
    let dilemma = "symbols = ['t']\nassume = ['t >= 3']\nsymmetric = true\nmatrix = [[3, 0], ['t', 1]]";
    expect(&dilemma.replace(">=", ">"), "survivors = [[2], [2]]", Correct, "");
    expect(dilemma, "survivors = [[2], [2]]", Incomplete, "With t = 3, Player 1 also keeps 1");
    expect(dilemma, "survivors = [[1, 2], [1, 2]]", Wrong, "removes 1 in round 1, as 2 dominates it");
    let setting = toml::parse(&Span::whole("sheet", "dominance = 'weak'")).unwrap();
    let weak = Terms { given: vec![("dominance", setting.entries()[0].1.clone())], ..Terms::default() };
    let answer = |game, terms| with_judge(game, |judge, budget| judge.answer("survivors", terms, budget));
    assert_eq!(answer(dilemma, &weak).unwrap().unwrap(), r#"[["2"], ["2"]]"#);
    // Only a mixture of the first two rows dominates the third.
    let mixture = "symbols = ['a']\nassume = ['a > 2']\nmatrix = [['a', 0], [0, 'a'], [1, 1]]";
    assert!(answer(mixture, &Terms::default()).is_err());
}

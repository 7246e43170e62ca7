use super::*;
use crate::combinatorial::load;
use crate::diagnostic::Span;
use crate::input::toml;
use crate::marking::Verdict::*;
use crate::marking::{Judge, Verdict};

const NIM: &str = "rules = 'nim'\nheaps = [2, 5, 4]";
const BASH: &str = "rules = 'bash'\nmost = 3\nheaps = [21]";
const TAKE: &str = "rules = 'subtraction'\ntake = [2, 4, 7]\nheaps = [9, 3]";
const WYTHOFF: &str = "rules = 'wythoff'\nheaps = [10, 13]";
const FIBONACCI: &str = "rules = 'fibonacci'\nheaps = [83]";
const KAYLES: &str = "rules = 'octal'\ncode = '0.77'\nheaps = [1, 11]";
const GRAPH: &str = "rules = 'graph'\ntokens = ['a']\nedges = { a = ['b', 'c'], b = ['c', 'd'], d = ['d'] }";
const PAIR: &str = "rules = 'custom'\nstate = ['x', 'y']\nstart = [[3, 5]]\n\
    moves = ['(k, y) for k in 0..x - 1', '(x, k) for k in 0..y - 1']";
const SUM: &str = "[[part]]\nrules = 'nim'\nheaps = [3]\n[[part]]\nrules = 'bash'\nmost = 2\nheaps = [5]";

fn game(text: &str) -> Game {
    let table = toml::parse(&Span::whole("game.toml", text)).unwrap();
    load::read(&table, &Default::default(), &Budget::default()).unwrap()
}

fn judged(judge: &ImpartialJudge, claim: &str) -> Finding {
    let sheet = toml::parse(&Span::whole("sheet.toml", claim)).unwrap();
    let (key, item) = &sheet.entries()[0];
    judge.judge(key.as_str(), item, &Terms::default(), &Budget::default()).unwrap()
}

#[track_caller]
fn assert_findings(text: &str, expected: &[(&str, Verdict, &str)]) {
    let game = game(text);
    let judge = ImpartialJudge::new(&game, &Budget::default());
    for &(claim, verdict, words) in expected {
        let finding = judged(&judge, claim);
        assert!(finding.verdict == verdict && finding.reason.contains(words), "{claim}: {finding:?}");
    }
}

#[test]
fn model_answers_pass_and_changed_ones_do_not() {
    for text in [NIM, BASH, TAKE, WYTHOFF, FIBONACCI, KAYLES, GRAPH, PAIR, SUM] {
        for misere in [false, text != KAYLES] {
            let game = game(&format!("misere = {misere}\n{text}"));
            let judge = ImpartialJudge::new(&game, &Budget::default());
            for claim in judge.claims() {
                let Some(answer) = judge.answer(claim, &Terms::default(), &Budget::default()).unwrap() else {
                    continue;
                };
                let finding = judged(&judge, &format!("{claim} = {answer}"));
                assert!(finding.verdict.passes(true), "{text}: {claim} = {answer}: {finding:?}");
                let changed = match claim {
                    "winner" => (if answer == "\"first\"" { "'P'" } else { "'1st'" }).into(),
                    "losing_when" => format!("\"not ({})\"", answer.trim_matches('"')),
                    "grundy" | "period" | "preperiod" | "grundy_formula" => {
                        format!("\"1 + ({})\"", answer.trim_matches('"'))
                    }
                    "grundy_values" => answer.replacen('0', "1", 1),
                    _ if answer == "[]" => continue,
                    _ => "[]".into(),
                };
                let finding = judged(&judge, &format!("{claim} = {changed}"));
                assert!(!finding.verdict.passes(false), "{text}: {claim} = {changed}: {finding:?}");
            }
        }
    }
}

#[test]
fn moves_may_be_described_or_listed() {
    let verdict = |text: &str, answer: &str| {
        let (game, budget) = (game(text), Budget::default());
        let item = crate::marking::paper::read(&Span::whole("sheet", answer)).unwrap();
        let finding = ImpartialJudge::new(&game, &budget).judge("move", &item, &Terms::default(), &budget).ok()?;
        Some((finding.verdict, finding.is_unclear))
    };
    let odd = "rules = 'nim'\nheaps = [3, 5, 7]";
    let (right, wrong, unclear) = (Some((Correct, false)), Some((Wrong, false)), Some((Wrong, true)));
    for (text, answer, expected) in [
        (odd, "(3, 5, 6), (3, 4, 7), (2, 5, 7)", right),
        (odd, "(3, 5, 6), (3, 3, 7)", wrong),
        (odd, "(3, 5, 6), (2, 4, 7)", wrong),
        (odd, "7 -> 6", right),
        (odd, "7 -> 6, 5 -> 4", right),
        (odd, "7 -> 5", wrong),
        (odd, "6 -> 5", None),
        (odd, "(3, 5, 7) -> (2, 5, 7)", right),
        (odd, "(3, 5, 8) -> (2, 5, 7)", None),
        (odd, "Remove one stone from the pile with 5.", right),
        (odd, "take 1 from heap 7", right),
        (odd, "reduce the second heap to 4", right),
        (odd, "take 1 from the heap of 7, leaving 5", None),
        (odd, "take 1 from any heap", right),
        (odd, "5 - 1", unclear),
        (NIM, "take 1 from any heap", wrong),
        (NIM, "take all from the 2-heap", wrong),
        (NIM, "take 1 from heap 2", unclear),
        (BASH, "1", unclear),
        (BASH, "2", wrong),
        (KAYLES, "11 -> 3, 7", right),
        (GRAPH, "a -> c", right),
    ] {
        assert_eq!(verdict(text, answer), expected, "{answer}");
    }
}

#[test]
fn moves_are_judged_by_meaning() {
    assert_findings(
        NIM,
        &[
            ("move = [5, 4, 1]", Correct, "xor is 0"),
            ("move = [2, 3, 4]", Wrong, "take 3 from heap 3, leaving 1"),
            ("move = [1, 1, 4]", Wrong, "more than one heap"),
            ("move = [2, 5, 7]", Wrong, "cannot grow"),
            ("move = [2, 5, 4]", Wrong, "nothing has changed"),
        ],
    );
    assert_findings(BASH, &[("move = 20", Correct, ""), ("move = [16]", Wrong, "at most 3")]);
    assert_findings(
        WYTHOFF,
        &[("move = [7, 4]", Correct, ""), ("move = [[8, 13]]", Correct, ""), ("move = [3, 5]", Wrong, "equal")],
    );
    assert_findings(FIBONACCI, &[("move = [76]", Correct, ""), ("move = [0]", Wrong, "the limit is 82")]);
    assert_findings(KAYLES, &[("move = [7, 1, 3]", Correct, ""), ("move = [1, 3, 3]", Wrong, "takes 5")]);
    assert_findings(GRAPH, &[("move = ['c']", Correct, ""), ("move = ['d']", Wrong, "only to b or c")]);
    assert_findings(PAIR, &[("move = [3, 3]", Correct, ""), ("move = [[3, 2]]", Wrong, "(2, 2)")]);
    assert_findings(SUM, &[("move = [2, 5]", Correct, ""), ("move = [5, 2]", Wrong, "more than one")]);
}

#[test]
fn rules_meet_their_smallest_counterexample() {
    assert_findings(
        BASH,
        &[
            ("losing_when = 'n % (most + 1) = 0'", Unrefuted, "heaps 0 to 10000"),
            ("losing_when = '(n - 1) % 4 = 0'", Wrong, "misère"),
            ("losing_when = 'n % 4 != 0'", Wrong, "winning positions"),
            ("losing_when = 'n % 4 = 0 and n < 9000'", Wrong, "n = 9000"),
            ("grundy_formula = 'n % 5'", Wrong, "n = 4"),
        ],
    );
    assert_findings(
        NIM,
        &[("losing_when = 'sum(heaps) % 2 = 0'", Wrong, "(0, 0, 2)"), ("grundy = 11", Wrong, "carrying")],
    );
    assert_findings(WYTHOFF, &[("losing_when = 'a = floor(1.618 * (b - a))'", Wrong, "leaves out")]);
    assert_findings(
        PAIR,
        &[("grundy_formula = 'xor(x, y)'", Unrefuted, ""), ("grundy_formula = 'x + y'", Wrong, "(1, 1)")],
    );
}

#[test]
fn lists_and_periods_say_what_is_amiss() {
    assert_findings(
        WYTHOFF,
        &[
            ("losing_positions = [[2, 1], [0, 0], [3, 5]]", Correct, ""),
            ("losing_positions = [[0, 0], [1, 2], [4, 7]]", Incomplete, "(3, 5)"),
            ("losing_positions = [[0, 0], [1, 2], [3, 6]]", Wrong, "(3, 5)"),
        ],
    );
    assert_findings(
        BASH,
        &[
            ("losing_positions = [1, 5, 9]", Wrong, "misère"),
            ("grundy_values = [1, 2, 3, 0]", Wrong, "starts at heap 1"),
        ],
    );
    assert_findings(
        KAYLES,
        &[
            ("period = 24", Wrong, "not the least"),
            ("period = 5", Wrong, "recurs"),
            ("preperiod = 70", Wrong, "Heap 70"),
        ],
    );
}

#[test]
fn custom_rules_are_tested_only_on_the_heaps_that_they_are_meant_for() {
    let custom =
        |moves: &str, start: u8| format!("rules = 'custom'\nstate = ['n']\nmoves = ['{moves}']\nstart = [{start}]");
    let race = custom("n + k for k in 1..10 if n + k <= 100", 0);
    assert_findings(&race, &[("losing_when = 'n % 11 = 1'", Unrefuted, "heaps 0 to 100")]);
    assert_findings(&custom("n - 1 if n != 1", 4), &[("losing_when = 'n % 2 = 1'", Unrefuted, "heaps 1 to")]);
    assert_findings(&custom("split() if n > 0", 1), &[("grundy_formula = '0'", Wrong, "move to nothing")]);
}

#[test]
fn a_rule_for_many_heaps_meets_heaps_above_one() {
    let pairs = "losing_when = 'all(count(heaps, h) % 2 = 0 for h in heaps if h > 0)'";
    assert_findings("rules = 'nim'\nheaps = '1..12'", &[(pairs, Wrong, "1, 2, 3)")]);
}

#[test]
fn values_and_lists_are_read_as_books_give_them() {
    let graph = "rules = 'graph'\ntokens = [3]\nedges = { 3 = [2, 1], 2 = [1] }";
    let claims = [("grundy_values = [0, 1, 2]", Correct, "1, 2 and 3"), ("grundy_values = [0, 2]", Wrong, "Vertex 2")];
    assert_findings(graph, &claims);
    assert_findings(FIBONACCI, &[("losing_positions = [1, 2, 3, 5, 8]", Correct, "")]);
    assert_findings("rules = 'wythoff'\nheaps = ['10^30', '10^30 + 5']", &[("grundy = 0", Wrong, "not 0")]);
}

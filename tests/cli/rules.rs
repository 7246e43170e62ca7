//! Custom rules on lists, boards and scores.

use serde_json::{Value, json};

use crate::harness::{Outcome, run, run_in};

fn ask(command: &str, game: &str, flags: &[&str]) -> Outcome {
    run(&[&[command, "-"], flags].concat(), game)
}

fn custom(state: &str, rest: &str) -> String {
    format!("rules = 'custom'\nstate = [{state}]\n{rest}")
}

fn finding(game: &str, claim: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.toml"), game).unwrap();
    let result = run_in(folder.path(), &["check", "game.toml", "--claim", claim, "--format", "json"], b"");
    result.json()["sheets"][0]["claims"][0].clone()
}

/// The first player's margin, by plain minimax. A move takes an end, and the last number is a prize.
fn minimax(row: &[i64], sign: i64) -> i64 {
    let [first, .., last] = row else { return 3 * row[0] };
    let margins = [sign * first + minimax(&row[1..], -sign), sign * last + minimax(&row[..row.len() - 1], -sign)];
    if sign > 0 { margins[0].max(margins[1]) } else { margins[0].min(margins[1]) }
}

#[test]
fn margins_agree_with_minimax() {
    let mut random = fastrand::Rng::with_seed(3);
    for length in 1..12 {
        let row: Vec<i64> = (0..length).map(|_| random.i64(-3..6)).collect();
        let moves = "['a[2..len(a)] scoring a[1] if len(a) > 1', 'a[1..len(a) - 1] scoring a[len(a)] if len(a) > 1']";
        let game = custom("'a'", &format!("moves = {moves}\nfinal = '3 * a[1]'\nstart = [{row:?}]"));
        let result = ask("solve", &game, &["--format", "json"]).json();
        let number = |value: &Value| value.as_str().unwrap().parse::<i64>().unwrap();
        assert_eq!(number(&result["margin"]), minimax(&row, 1), "{row:?}");
        assert_eq!(number(&result["totals"][0]) - number(&result["totals"][1]), minimax(&row, 1), "{row:?}");
    }
}

#[test]
fn a_scoring_game_is_played_to_its_final_score() {
    let said = run(&["play", "games/coins-in-a-row.toml"], "1\n1\n").stdout;
    assert!(said.contains("ends with 5, and the second with 8") && said.contains("I win"), "{said}");
}

#[test]
fn rules_are_not_refuted_outside_the_game() {
    let countdown = |start: &str| custom("'n'", &format!("moves = 'n - 1 if n > 1'\nstart = [{start}]"));
    for start in ["8", "21000"] {
        assert_eq!(finding(&countdown(start), "losing_when = 'n % 2 = 1'")["verdict"], "unrefuted");
        assert_eq!(finding(&countdown(start), "losing_when = 'n % 2 = 1 and n > 1'")["counterexample"], "1");
        assert_eq!(finding(&countdown(start), "losing_positions = [1, 3, 5]")["verdict"], "correct");
    }
    assert_eq!(finding(&countdown("4, 5"), "losing_when = 'sum(heaps) % 2 = 0'")["verdict"], "unrefuted");
    let evens = custom("'n'", "moves = 'n - 2 if n > 2'\nwhere = 'n > 0 and n % 2 = 0'\nstart = [8]");
    assert_eq!(finding(&evens, "losing_when = 'n % 4 = 2'")["verdict"], "unrefuted");
    assert_eq!(finding(&evens, "losing_positions = [2, 6, 10]")["verdict"], "correct");
}

#[test]
fn sequences_start_where_the_game_does() {
    let game = custom("'n'", "moves = 'n - k for k in 1..2 if k < n'\nwhere = 'n >= 1'\nstart = [8]");
    assert_eq!(ask("table", &game, &["--format", "json"]).json()["rows"][0]["position"], "1");
    let observed = &ask("analyze", &game, &["--format", "json"]).json()["observed"];
    assert_eq!((&observed["preperiod"], &observed["period"]), (&json!(1), &json!(3)));
    assert_eq!(finding(&game, "grundy_values = [0, 1, 2, 0]")["verdict"], "correct");
}

#[test]
fn answers_may_be_written_as_on_paper() {
    let nim = "rules = 'nim'\nheaps = [2, 5, 4]";
    for (claim, verdict) in [
        ("move = 'Take 1 from heap 1, leaving 1.'", "correct"),
        ("move = 'take 1 from heap 1'", "correct"),
        ("move = 'take 2 from heap 3'", "wrong"),
        ("grundy = '*3'", "correct"),
        ("grundy_values = [0, 1, 2, '...']", "correct"),
    ] {
        assert_eq!(finding(nim, claim)["verdict"], verdict, "{claim}");
    }
    let condition = run(&["check", "games/bash.toml", "--claim", "grundy = '2 = 2'"], "");
    assert!(condition.code != 0 && (condition.stdout + &condition.stderr).contains("found a condition"));
}

#[test]
fn a_draw_names_the_move_that_changes_nothing() {
    let said = ask("solve", &custom("'h'", "start = [3]\nmoves = 'max(h - 1, 0)'"), &[]).stdout.replace('\n', " ");
    assert!(said.contains("from 0 to itself") && said.contains("on line 4"), "{said}");
}

#[test]
fn faults_point_at_their_cause() {
    for (rest, code, words) in [
        ("moves = 'a[2..len(a)] if len(a) > 0'\nstart = [1, 2, 3]", 2, "start = [[1, 2, 3]]"),
        ("moves = 'split([k for k in 1..a - 1]) if a > 1'\nstart = [3]", 2, "without square brackets"),
        ("moves = 'a[2..len(a)] if len(a) > 0'\nstart = [\"'HTH'\"]", 2, "chars('HTH')"),
        ("moves = 'a[2..len(a)] if len(a) > 0'\nstart = ['HTH']", 2, "chars('HTH')"),
        ("moves = 'a[2..]'\nstart = [[1]]", 2, "both its ends"),
        ("moves = '[a[-1]]'\nstart = [[1]]", 2, "the last `a[len(a)]`"),
        ("moves = 'a >> 1'\nstart = [1]", 2, "n // 2^k"),
        ("moves = 'k for k in range(a)'\nstart = [1]", 2, "`1..n`"),
        ("moves = 'a - 1'\nwhere = 'a > 0'\nstart = [3]", 2, "`where` does not allow"),
        ("moves = 'a - 1 if a > 1'\nwhere = 'a > 0'\nstart = [0]", 2, "the start 0"),
        ("moves = 'split(1, 1) scoring 1 if a > 1'\nstart = [3]", 2, "`split`"),
        ("moves = 'a - 1 scoring (1, 2) if a > 1'\nstart = [3]", 2, "a score must be"),
        ("moves = '1 - a scoring 1'\nstart = [0]", 3, "come back"),
    ] {
        let outcome = ask("solve", &custom("'a'", rest), &[]);
        assert!(
            outcome.code == code && (outcome.stderr.contains(words) || outcome.stdout.contains(words)),
            "{outcome:#?}"
        );
    }
    assert_eq!(ask("solve", &format!("rules = 'octal'\nheaps = [1]\ncode = '0.{}'", "7".repeat(1001)), &[]).code, 3);
}

#[test]
fn truths_may_stand_in_a_start() {
    let game =
        custom("'n', 'may_pass'", "moves = ['(n - 1, may_pass) if n > 0', '(n, 0) if may_pass']\nstart = [[2, true]]");
    assert_eq!(ask("solve", &game, &["--format", "json"]).json()["winner"], "first");
}

#[test]
fn a_move_is_named_by_what_it_removes() {
    let said = run(&["solve", "games/cram.toml"], "").stdout;
    assert!(said.contains("Remove (2, 2) and (2, 3), leaving"), "{said}");
    let divisors = custom("'s'", "moves = '[y for y in s if x % y != 0] for x in s'\nstart = ['1..10']");
    assert!(ask("solve", &divisors, &[]).stdout.contains("Remove the 1, the 2 and the 4."));
}

//! Checking sheets and grading a class.

mod class;
mod paper;
mod printed;

use std::fs;

use crate::harness::{run, run_in};

const HOMEWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games/answers/homework.toml");
const RIGHT: &str = include_str!("../../games/answers/right.toml");
const FLAWED: &str = include_str!("../../games/answers/flawed.toml");

/// Grades the sheets in a new folder, as `0.toml`, `1.toml`, ...
fn grade(sheets: &[&str], flags: &[&str]) -> (crate::harness::Outcome, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let files: Vec<String> = (0..sheets.len()).map(|k| format!("{k}.toml")).collect();
    files.iter().zip(sheets).for_each(|(file, sheet)| fs::write(folder.path().join(file), sheet).unwrap());
    let files = files.iter().map(String::as_str);
    let args: Vec<&str> = ["grade", HOMEWORK].into_iter().chain(files).chain(flags.iter().copied()).collect();
    (run_in(folder.path(), &args, b""), folder)
}

fn scores(sheets: &[&str]) -> Vec<String> {
    let book = grade(sheets, &["--format", "json"]).0.json();
    book["sheets"].as_array().unwrap().iter().map(|sheet| sheet["score"].as_str().unwrap().into()).collect()
}

#[test]
fn check_exits_by_its_worst_claim() {
    let code = |claim| run(&["check", "games/split-ten.toml", "--claim", claim], "").code;
    assert_eq!(
        ["equilibrium = [5, 6]", "equilibrium = [7, 7]", "equilibrum = [5, 6]", "equilibrium = [5]"].map(code),
        [0, 1, 2, 2]
    );
}

#[test]
fn hints_hide_the_answer_in_every_format() {
    for format in ["text", "json", "markdown", "latex", "csv"] {
        let args = ["check", "games/odds-and-evens.toml", "--claim", "value = 0", "--format", format];
        let twelfth = if format == "latex" { "{1}{12}" } else { "1/12" };
        assert!(run(&args, "").stdout.contains(twelfth));
        assert!(!run(&[&args[..], &["--hint"]].concat(), "").stdout.contains("12"));
    }
}

#[test]
fn the_key_earns_everything_and_the_blank_sheet_nothing() {
    let [key, blank] = ["--key", "--blank"].map(|flag| grade(&[], &[flag]).0.stdout);
    assert!(blank.contains("[coins]") && blank.contains("# pure_equilibria = "));
    assert_eq!(scores(&[&key, &blank, RIGHT, FLAWED]), ["20", "0", "20", "4"]);
}

#[test]
fn five_hundred_sheets_are_graded_each_on_its_own() {
    // Each change costs these points; `partial` gives an incomplete answer half.
    let slips = [
        ("[[5, 5], [6, 6], [5, 6], [6, 5]]", "[[5, 5]]", 2),
        ("equilibrium = [0, 5]", "equilibrium = [1, 5]", 4),
        ("\"first\"", "\"second\"", 1),
        ("[0, 0, 1, 1, 0, 2, 1, 0]", "[0, 0]", 1),
        ("{ player = 1, against = [7], actions = [6] },", "", 1),
        ("move = [0, 4, 7]", "", 1),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let (sheets, expected): (Vec<String>, Vec<String>) = (0..500)
        .map(|_| {
            let made = slips.iter().filter(|_| rng.bool());
            let (sheet, score) = made.fold((RIGHT.to_owned(), 20), |(sheet, score), (right, slip, cost)| {
                (sheet.replace(right, slip), score - cost)
            });
            (sheet, score.to_string())
        })
        .unzip();
    assert_eq!(scores(&sheets.iter().map(String::as_str).collect::<Vec<_>>()), expected);
}

#[test]
fn bad_sheets_are_reported_and_harm_nobody_else() {
    let huge = RIGHT.replace("[[5, 5], [6, 6],", "[[\"10^10^10\", 5],");
    let empty_list = "student = '=1+1'\n[coins]\npure_equilibria = []\n[coin]";
    let sheets = ["no answers here", &huge, empty_list, RIGHT];
    assert_eq!(scores(&sheets), ["0", "16", "0", "20"]);
    let csv = grade(&sheets, &["--format", "csv"]).0.stdout;
    assert!(csv.contains("0.toml:1") && csv.contains("\n'=1+1,") && csv.contains("did you mean `coins`?"), "{csv}");
}

#[test]
fn only_what_was_asked_for_earns_points() {
    let sheets = [
        "wythoff.losing_positions = [[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]]",
        "cournot.best_response = [{ player = 1, against = [100], actions = [0] }]",
        "coins.best_response = [{ player = 2, against = [7], actions = [6] }]",
        "Take_Away.winner = 'first'",
    ];
    assert_eq!(scores(&sheets), ["2", "1", "0", "1"]);
}

#[test]
fn the_key_passes_where_a_game_has_fewer_losing_positions_than_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let problem =
        "format = 1\n[[problem]]\nname = 'a'\nexample = 'nim'\nask.losing_positions = { points = 1, count = 3 }";
    fs::write(folder.path().join("set.toml"), problem).unwrap();
    let key = run_in(folder.path(), &["grade", "set.toml", "--key"], b"").stdout;
    let book = run_in(folder.path(), &["grade", "set.toml", "-", "--format", "json"], key.as_bytes()).json();
    assert_eq!(book["sheets"][0]["score"], "1");
}

#[test]
fn a_time_limit_leaves_sheets_ungraded_and_not_at_zero() {
    let slow = "take-away.grundy_values = '[sum([j * k % 7 for j in 1..10^6]) for k in 1..10^6]'";
    let (outcome, folder) = grade(&[slow, RIGHT], &["--time-limit", "0.5", "--format", "json", "--feedback", "out"]);
    let book = outcome.json();
    assert!(outcome.code == 3 && book["complete"] == false && book["ungraded"][1]["file"] == "1.toml", "{book}");
    assert!(!folder.path().join("out/1.txt").exists());
}

#[test]
fn a_folder_hides_no_sheet_and_feedback_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.toml", "b.toml.txt", "c.txt", "d.pdf"] {
        fs::write(folder.path().join(name), RIGHT).unwrap();
    }
    let book = run_in(folder.path(), &["grade", HOMEWORK, ".", "--format", "json"], b"").json();
    assert!(book["sheets"][1]["score"] == "20" && book["ungraded"][0]["file"].as_str().unwrap().ends_with("d.pdf"));
    assert_eq!(run_in(folder.path(), &["grade", HOMEWORK, "c.txt", "--feedback", "."], b"").code, 2);
    assert_eq!(fs::read_to_string(folder.path().join("c.txt")).unwrap(), RIGHT);
}

#[test]
fn a_malformed_claim_is_reported_once_and_leaves_the_others_judged() {
    let outcome = run(&["check", "games/nim.toml", "--claim", "grundy=3", "--claim", "winner=(first"], "");
    assert_eq!([&outcome.stdout, &outcome.stderr].map(|text| text.matches("never closed").count()), [0, 1]);
    assert!(outcome.code == 2 && outcome.stdout.contains("grundy: correct"), "{outcome:?}");
}

#[test]
fn feedback_is_named_after_the_file_and_explains_each_mark() {
    let (_, folder) = grade(&[&FLAWED.replace("Student B", "../elsewhere")], &["--feedback", "out"]);
    let feedback = fs::read_to_string(folder.path().join("out/0.txt")).unwrap();
    let feedback = feedback.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        feedback.contains("4 of 20") && feedback.contains("Against 7, Player 1 gets 5 from 7 but 6 from 6"),
        "{feedback}"
    );
}

#[test]
fn a_faulty_assignment_is_refused_with_its_line() {
    for (ask, words) in [
        ("winner = 1", "not a claim about this game"),
        ("best_response = 1", "needs a `player`"),
        ("best_response = { points = 1, player = 1, against = [11] }", "no action 11"),
        ("value = 1", "no value"),
        ("values = 1", "no [let] values"),
        ("equilibrium = [1, 2]", "only once"),
        ("best_response = { points = 1, player = 1, mixed = true }", "2 x 2"),
        ("equilibrium = -1", "0 or more"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let text = format!("format = 1\n[[problem]]\nname = 'a'\nexample = 'split-ten'\nask.{ask}");
        fs::write(folder.path().join("set.toml"), text).unwrap();
        let outcome = run_in(folder.path(), &["grade", "set.toml", "--blank"], b"");
        assert!(
            outcome.code == 2 && outcome.stderr.contains(words) && outcome.stderr.contains("set.toml:5"),
            "{outcome:?}"
        );
    }
}

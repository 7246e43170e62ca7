//! A class as it arrives: hurried sheets, forms, and each student's own numbers.

use std::fs;

use serde_json::Value as Json;

use crate::harness::{Outcome, run_in};

const ASSIGNMENT: &str = r#"format = 1
partial = "1/2"
columns = { "Question 2" = "duopoly.equilibrium", "Matriculation" = "id" }

[[problem]]
name = "concert"
example = "bach-or-stravinsky"
ask.pure_equilibria = 2
ask.equilibrium = { points = 2, mixed = true }
ask.best_response = [{ points = 1, player = 1 }, { points = 1, player = 2, mixed = true }]

[[problem]]
name = "duopoly"
example = "cournot"
ask.best_response = { points = 4, player = 1, corner = "3/4" }
ask.equilibrium = 2
ask.payoffs = 1
ask.values = { points = 1, names = ["P"] }

[[problem]]
name = "hawks"
example = "hawk-dove-regimes"
ask.equilibrium = { points = 1, symmetric = true }
"#;

fn grade(assignment: &str, files: &[(&str, &str)], flags: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set.toml"), assignment).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let names = files.iter().map(|(name, _)| *name);
    run_in(
        folder.path(),
        &Vec::from_iter(["grade", "set.toml"].into_iter().chain(names).chain(flags.iter().copied())),
        b"",
    )
}

fn sheets(assignment: &str, files: &[(&str, &str)]) -> Vec<Json> {
    grade(assignment, files, &["--format", "json"]).json()["sheets"].as_array().unwrap().clone()
}

fn varied() -> String {
    ASSIGNMENT.replace("\"cournot\"", "\"cournot\"\nvary = { alpha = \"100..999\" }")
}

#[test]
fn each_slip_costs_one_claim_and_is_listed() {
    let sheet = "Name: Student O'A
ID: 007

Problem concert
pure equilibria: (Bach, Bach),
   (Stravinsky, Stravinsky)
I found these by underlining.
equilibrum = (2/3, 1/3)   # it's p and q
best_response = BR1(Bach) = Bach, BR1(Stravinsky) = Mozart
best_response = q = 1 if p > 2/3
  q = 0 if p < 2/3
  any q if p = 2/3

[Duopoly]
payoffs = (4, 16
equilibrium:
q1 = 2
q2 = 4
# values = { P = 6 }
[[duopoly.best_response]]
player = 1
formula = (8 - q2)/2
[hawks]
equilibrium = (Hawk, Hawk)
equilibrium = (Dove, Dove)";
    let sheet = &sheets(ASSIGNMENT, &[("a.txt", sheet)])[0];
    assert_eq!([&sheet["student"], &sheet["id"], &sheet["score"]], ["Student O'A", "007", "10"], "{sheet:#}");
    let flags = sheet["to_look_at"].to_string();
    for words in ["a.txt:7: this line", "read as `equilibrium`", "Mozart", "never closed", "behind its `#`", "twice"] {
        assert!(flags.contains(words), "{words}: {flags}");
    }
}

#[test]
fn an_answer_of_another_kind_earns_nothing() {
    for (answer, score) in [
        ("concert.equilibrium = (Bach, Bach)", "0"),
        ("concert.pure_equilibria = none", "0"),
        ("concert.best_response = BR2(Bach) = Bach, BR2(Stravinsky) = Stravinsky", "1/2"),
        ("duopoly.best_response = 4 - q2/2", "3"),
        ("duopoly.best_response = 4 - q2/3", "0"),
        ("hawks.equilibrium = (Hawk, min(1, max(0, 1000*(v - c) + 1)))", "0"),
        ("payoffs = (4, 16)", "1"),
    ] {
        assert_eq!(sheets(ASSIGNMENT, &[("a.txt", answer)])[0]["score"], score, "{answer}");
    }
}

#[test]
fn a_form_gives_a_sheet_for_each_row() {
    let form = "Time;Name;Matriculation;Email Address;Question 2;Concert.Pure equilibria
9:00;Student A;007;a@example.org;q1 = 2, q2 = 4;\"(B, B)\n(S, S)\"
;;;;;
9:05;Student B;008;;(4, 2);
";
    let marked = sheets(ASSIGNMENT, &[("class.csv", form)]);
    assert_eq!(Vec::from_iter(marked.iter().map(|it| [&it["id"], &it["score"]])), [["007", "4"], ["008", "0"]]);
    let text = grade(ASSIGNMENT, &[("class.csv", form)], &[]).stdout;
    assert_eq!(text.matches("`Time`").count(), 1, "{text}");
    let csv = grade(ASSIGNMENT, &[("class.csv", form)], &["--format", "csv"]).stdout;
    assert!(csv.lines().nth(1).unwrap().ends_with(",007,a@example.org"), "{csv}");
    assert_eq!(grade(ASSIGNMENT, &[("class.csv", "a,b\n1,2")], &[]).code, 3);
}

#[test]
fn the_values_for_an_id_never_change() {
    // Worked out apart from the program, by the function that docs/teachers.md gives.
    for (id, alpha) in [("007", 782), ("7", 266), ("AB12", 823)] {
        let blank = grade(&varied(), &[], &["--blank", "--for", id]).stdout;
        assert!(blank.contains(&format!("alpha = {alpha},")), "{blank}");
    }
}

#[test]
fn a_key_earns_everything_for_its_own_id_only() {
    let [key, row] =
        ["text", "csv"].map(|format| grade(&varied(), &[], &["--key", "--for", "007", "--format", format]).stdout);
    let [copied, nameless] = ["id = \"7\"", ""].map(|line| key.replace("id = \"007\"", line));
    let marked = sheets(&varied(), &[("a.toml", &key), ("b.csv", &row), ("c.toml", &copied), ("d.toml", &nameless)]);
    assert_eq!(Vec::from_iter(marked.iter().map(|sheet| &sheet["score"])), ["15", "15", "7", "7"]);
    assert!(marked[3]["to_look_at"].to_string().contains("depend on the `id`"));
    assert_eq!(grade(&varied(), &[], &["--blank"]).code, 2);
}

#[test]
fn handouts_show_the_game_in_each_format() {
    let blank = |format| grade(ASSIGNMENT, &[], &["--blank", "--format", format]).stdout;
    assert!(blank("text").contains("#   Bach       | 2, 1") && blank("text").contains("q1 * (P - c1)"));
    assert!(blank("markdown").contains("| Bach | 2, 1 | 0, 0 |") && blank("latex").contains(r"\frac{v - c}{2}"));
    assert!(
        blank("csv").starts_with("student,id,email,concert.pure_equilibria,") && blank("json").contains("\"pattern\"")
    );
}

#[test]
fn gradescope_gets_numbers_and_a_test_for_each_claim() {
    let results =
        grade(ASSIGNMENT, &[("a.txt", "concert.best_response = BR2(B) = B, BR2(S) = S")], &["--gradescope"]).json();
    assert!(results["score"] == 0.5 && results["tests"][3]["max_score"] == 1.0, "{results}");
    assert_eq!(grade(ASSIGNMENT, &[("a.txt", ""), ("b.txt", "")], &["--gradescope"]).code, 2);
}

#[test]
fn a_form_may_have_titles_above_its_headings_and_a_column_that_counts_its_rows() {
    let form = "ID;Student ID;Question 2\n1;007;(2, 4)\n2;008;(4, 2)\n";
    for above in ["", "sep=;\n", "Week 3, group A\n\nExported today;;\n"] {
        let sheets = sheets(ASSIGNMENT, &[("class.csv", &format!("{above}{form}"))]);
        let marks = sheets.iter().map(|sheet| [&sheet["id"], &sheet["score"]].map(|it| it.as_str().unwrap()));
        assert_eq!(Vec::from_iter(marks), [["007", "2"], ["008", "0"]]);
    }
}

#[test]
fn a_zero_is_listed_if_words_were_dropped_to_reach_it() {
    let listed = |answer: &str| {
        let sheets = sheets(ASSIGNMENT, &[("a.txt", &format!("[duopoly]\nequilibrium = {answer}"))]);
        assert_eq!(sheets[0]["score"], "0");
        sheets[0]["to_look_at"].as_array().unwrap().len()
    };
    assert_eq!(["(3, 3)", r"(\frac{6}{2}, 3)", "(3, 3) because the firms are alike"].map(listed), [0, 0, 1]);
}

#[test]
fn a_zero_is_listed_if_another_usage_would_pass() {
    let weak = "matrix = '''\n  L R\nT 1,0 0,0\nM 1,0 1,0\n'''";
    let offer = "order = [1, 2]\npayoff = 'x1'\n[[player]]\ninterval = '[0, 1]'\n[[player]]\nactions = ['A', 'R']";
    for (game, claim, words) in [
        (weak, "dominates = M dominates T", "It holds weakly"),
        (offer, "path = (1, Accept)", "must be A or R"),
        (weak, "dominates = M beats T", "the answer was `M beats T`"),
    ] {
        let asked = if claim.starts_with("path") { "path = 1" } else { "dominates = { points = 1, player = 1 }" };
        let folder = tempfile::tempdir().unwrap();
        let assignment = format!("format = 1\n[[problem]]\nname = 'one'\ngame = 'game.toml'\nask.{asked}");
        for (name, text) in [("game.toml", game), ("set.toml", &assignment), ("a.txt", &format!("[one]\n{claim}"))] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let outcome = run_in(folder.path(), &["grade", "set.toml", "a.txt", "--format", "json"], b"");
        assert!(outcome.json()["sheets"][0]["to_look_at"].to_string().contains(words), "{}", outcome.stdout);
    }
}

#[test]
fn a_blank_sheet_tabulates_cases_and_keeps_back_the_games_name() {
    let assignment = "format = 1\n[[problem]]\nname = 'prices'\nexample = 'bertrand'\nask.equilibrium = 1";
    let blank = grade(assignment, &[], &["--blank"]).stdout;
    assert!(blank.contains("profit / 2  me = other\n") && !blank.contains("bertrand"), "{blank}");
    assert!(grade(assignment, &[], &["--key"]).stdout.contains("bertrand"));
}

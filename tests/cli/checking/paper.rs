//! Answers as students write them.

use crate::harness::run;

/// The verdict on a claim, or `error`.
fn verdict(game: &str, claim: &str) -> (String, String) {
    let outcome = run(&["check", &format!("games/{game}.toml"), "--claim", claim, "--format", "json"], "");
    (outcome.json()["sheets"][0]["claims"][0]["verdict"].as_str().unwrap_or("error").into(), outcome.stdout)
}

/// Each line is a verdict and a claim.
#[track_caller]
fn assert_verdicts(game: &str, lines: &str) {
    for (expected, claim) in lines.lines().filter_map(|line| line.trim().split_once(' ')) {
        let (found, output) = verdict(game, &claim.replace("\\n", "\n"));
        assert_eq!(found, expected, "{claim}\n{output}");
    }
}

#[test]
fn conditions_and_numbers_are_never_taken_for_each_other() {
    let both = r#"
        error always = "x1 + x2"
        error region = "x1 - x2"
        error regime = [{ when = "2 + 2", equilibrium = [5, 5] }]
        error best_response = { player = 1, formula = "x2 > 5" }
        error best_response = { player = 1, formula = "x1 + 1" }
        error payoffs = ["1 < 2", 5]"#;
    assert_verdicts("split-ten", both);
    assert_verdicts("cournot", &both.replace('x', "q"));
    assert_verdicts(
        "cournot",
        r#"correct equilibrium = ["q2 = 4", "q1 = 2"]
        wrong equilibrium = ["q1 = 4", "q2 = 2"]
        error equilibrium = ["1 > 2", "q1 > 5"]
        error always = "P"
        error values = { P = "P" }"#,
    );
    assert_verdicts("hawk-dove-regimes", "error always = v\nerror equilibrium = [['v > 0', 'v < 0'], 'Dove']");
}

#[test]
fn profiles_and_mixtures() {
    assert_verdicts(
        "bach-or-stravinsky",
        "correct pure_equilibria = (Bach,Bach) and (Stravinsky, Stravinsky).
        correct Pure Equilibria: {(b, b), (S, S)}
        incomplete pure_equilibria = (Bach, Bach)
        incomplete pure_equilibria = none
        correct equilibria = (B, B), (S, S), (p = 2/3, q = 1/3)
        incomplete equilibria = ((2/3, 1/3), (1/3, 2/3))
        error equilibria = (2/3, 1/3), (1/3, 2/3)
        correct equilibrium = (2/3 Bach + 1/3 Stravinsky, (1/3)B + (2/3)*S)
        wrong equilibrium = (1/3 Bach + 2/3 Stravinsky, 1/3 Bach + 2/3 Stravinsky)
        correct equilibrium = Bach: 2/3, Stravinsky: 1/3; Bach: 1/3, Stravinsky: 2/3
        correct equilibrium = Player 2 plays S with probability 2/3, Player 1 plays S with probability 1/3
        rounded equilibrium = (0.67, 33%)
        correct equilibrium = (“Bach”, ‘Bach’)
        correct survivors = {B, S} × {B, S}",
    );
    assert_verdicts(
        "cournot",
        "correct equilibrium = q_1* = (12 - 6)/3 = 2 and q₂ = 4, P = 6
        correct equilibria = (q1, q2) = (2, 4)
        correct region = q1 = 2, q2 = 4
        error equilibrium = q1 = 2, q1 = 4
        correct pure_equilibria = { equilibrium = [2, 4], when = '1 > 0' }",
    );
}

#[test]
fn answers_by_cases() {
    assert_verdicts(
        "hawk-dove-regimes",
        "correct regime = (Hawk, Hawk) if v >= c; (Hawk, Dove), (Dove, Hawk) if v <= c; (v/c, v/c) if v < c
        incomplete pure_equilibria = if v > c: (Hawk, Hawk); otherwise: (Hawk, Dove) and (Dove, Hawk)",
    );
    assert_verdicts(
        "cournot",
        r"correct best_response = q1 = max{0, (8 - q2)/2}
        correct best_response = BR1(q2) = 4 - q2/2 if q2 < 8 else 0
        correct best_response = q1 = { (8 - q2)/2, for q2 <= 8; 0, otherwise }
        correct best_response = q1 = 0 if q2 > 8; q1 = 4 - q2/2 if q2 <= 8; q2 = max(0, 5 - q1/2)
        incomplete best_response = q1 = 4 - q2/2 if q2 <= 8
        wrong best_response = q1 = 4 - q2/2 if q2 <= 8; 0 if q2 >= 7
        correct best_response = Firm 1: q2 <= 8  q1 = (8 - q2)/2\nq2 > 8   q1 = 0",
    );
    assert_verdicts(
        "split-ten",
        "correct best_response = BR1(6) = 5, 6; BR1(5) = 5..10
        incomplete best_response = Player 2: 7 -> 6, 6 -> 5",
    );
}

#[test]
fn what_exercises_ask() {
    assert_verdicts(
        "cournot",
        "correct payoffs = π2 = $16, π1 = $4\nwrong payoffs = (16, 4)\ncorrect values = 6\ncorrect values = P = 12 - 2 - 4 = 6",
    );
    assert_verdicts("cournot-regimes", "wrong values = P = (alpha + c1 + c2)/3");
    assert_verdicts("prisoners-dilemma", "correct payoffs = 1, 1\ncorrect payoffs = 1 each");
    assert_verdicts(
        "bach-or-stravinsky",
        "wrong payoffs = (2, 1)
        correct best_response = BR1(q) = 1 if q > 1/3, [0, 1] if q = 1/3, 0 if q < 1/3
        incomplete best_response = q = 1 if p > 2/3; q = 0 otherwise
        wrong best_response = p = 1 if q > 1/2; p = 0 if q < 1/2; any p if q = 1/2",
    );
    assert_verdicts(
        "hawk-dove-regimes",
        "correct dominates = { player = 1, action = Hawk, over = Dove, when = v > c }
        incomplete dominates = { player = 1, action = Hawk, over = Dove, when = v > c, kind = weak }
        wrong dominates = { player = 1, action = Hawk, over = Dove, when = v >= c }
        wrong dominates = { player = 1, action = Hawk, over = Hawk, kind = weak }",
    );
}

#[test]
fn a_verdict_can_show_how_the_answer_was_read() {
    let args = ["check", "games/cournot.toml", "--claim", "equilibrium = q2 = 4, q1 = 2", "--format", "json"];
    let claim = &run(&[&args[..], &["--as-read"]].concat(), "").json()["sheets"][0]["claims"][0];
    assert_eq!(claim["read_as"], "[2, 4]");
}

#[test]
fn a_sheet_past_the_size_limit_is_a_limit_and_not_an_error() {
    assert_eq!(run(&["check", "games/nim.toml", "-"], &"# padding\n".repeat(500_000)).code, 3);
}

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
fn a_number_is_no_clause_of_a_condition() {
    assert_verdicts("cournot", "wrong always = q1 = 5 or 7\ncorrect always = q1 = 5 or 2\nerror always = q1 > 5 or 1");
    assert_verdicts("bash", "unrefuted losing_when = n % 8 = 0 or 4\nwrong losing_when = n % 8 = 0 or 3");
}

#[test]
fn latex_and_the_notation_of_textbooks() {
    assert_verdicts(
        "cournot",
        r#"correct equilibrium = $q_1^{*} = 2$ and $q_2^{NE} = \frac{8}{2}$
        wrong equilibrium = \left(\frac{8}{2}, 2\right)
        correct equilibrium = ["\frac{4}{2}", "4"]
        error equilibrium = (1\frac{2}{1}, 4)
        correct best_response = q_1(q_2) = \max\{0, 4 - \tfrac12 q_2\}
        correct best_response = BR_1 = \begin{cases} 4 - q_2/2 & q_2 \leq 8 \\ 0 & \text{otherwise} \end{cases}
        correct best_response = BR1(q2) = 4 - q2/2 for q2 ≤ 8 and 0 otherwise
        correct best_response = if q2 < 8, q1 = 4 - q2/2; otherwise q1 = 0
        correct best_response = q1 = BR1(q2) = max[0, 4 - q2/2]"#,
    );
    assert_verdicts(
        "bach-or-stravinsky",
        "correct equilibrium = (0.666..., 0.33...)
        correct equilibrium = p = 2/3 = 0.67, 1 - p = 1/3, q = 1/3 ≈ 0.33
        rounded equilibrium = (0,67; 0,33)
        correct equilibrium = P1: 2/3 B, 1/3 S, P2: B 1/3, S 2/3
        correct equilibria = BB, Stravinsky/Stravinsky, p = 2/3, q = 1/3
        correct best_response = BR1(B) = B and BR1(S) = S
        correct best_response = BR1(q) = B if q > 1/3, S if q < 1/3, indifferent if q = 1/3",
    );
    assert_verdicts("split-ten", "correct best_response = BR1(5) = {5, 6, ..., 10}");
    assert_verdicts(
        "prisoners-dilemma",
        "correct dominates = Quiet is strictly dominated by Confess for player 2
        wrong dominates = Row: Quiet dominates Confess
        error dominates = Confess dominates Quiet",
    );
    assert_verdicts(
        "bash",
        "unrefuted losing_when = n ≡ 0, 4 (mod 8)
        wrong losing_when = n is not a multiple of 4
        unrefuted grundy_formula = g(n) = n mod 4
        error losing_when = n + 4 mod 4 = 0
        correct grundy_values = 0 1 2 3 0",
    );
    assert_verdicts("nim", "correct grundy = 2 ⊕ 5 ⊕ 4 = 3");
}

#[test]
fn words_around_an_answer_are_dropped_unless_they_could_change_it() {
    assert_verdicts(
        "bach-or-stravinsky",
        "correct pure_equilibria = There are two NE: (B, B) and (S, S), since nobody gains by deviating.
        correct pure_equilibria = 1. (B, B) with payoffs (2, 1) 2. (S, S) with payoffs (1, 2)
        correct equilibria = pure: (B, B), (S, S); mixed: p = 2/3, q = 1/3
        correct equilibrium = both play Bach
        error pure_equilibria = (B, B), (S, S) because (B, S) is one too
        error pure_equilibria = (B, B) and (S, S) are not equilibria
        error pure_equilibria = (B, B), (S, S). Maybe there are more
        error equilibrium = (B, B) or (B, S)",
    );
    assert_verdicts(
        "matching-pennies",
        "correct pure_equilibria = There isn't any, because someone always deviates
        error pure_equilibria = no mixed equilibrium
        error pure_equilibria = not sure
        error value = the value is not 0
        error value = 1 = 0",
    );
    assert_verdicts("cournot", "correct equilibrium = firm 1 produces 2 units and firm 2 produces 4, so Q = 6");
}

#[test]
fn printed_text_can_be_pasted_back() {
    assert_verdicts(
        "demand-game",
        r"correct region = 1. (x1, x2) = (1, 1), giving payoffs (0, 0).\n2. 0 <= x1 <= 1 and x2 = 1 - x1
        correct best_response = Player 1: x2 < 1  x1 = 1 - x2\nx2 = 1  any x1 with 0 <= x1 <= 1",
    );
    assert_verdicts(
        "bertrand",
        r"correct best_response = Firm 1: p2 < 2  any p1 > p2\np2 = 2  any p1 >= 2\n2 < p2 <= 6  none\np2 > 6  p1 = 6",
    );
    assert_verdicts(
        "bertrand-low-cost-wins",
        "correct equilibria = 2 <= p1 <= 4 and p2 = p1, giving payoffs ((p1 - 2)(10 - p1), 0).
        incomplete pure_equilibria = (p, p) for 2 < p <= 4",
    );
    assert_verdicts(
        "hawk-dove-regimes",
        r"correct pure_equilibria = (Hawk, Hawk)  v >= c\n(Hawk, Dove)  v <= c\n(Dove, Hawk)  v <= c
        correct best_response = Player 1: q < v/c  p = 1, that is, Hawk\nq = v/c  any p from 0 to 1\nq > v/c  p = 0",
    );
    assert_verdicts(
        "volunteers-dilemma",
        "correct pure_equilibria = 1 player chooses Call, 2 players choose Wait
        incomplete pure_equilibria = (Call, Wait for 2 players)
        correct equilibrium = All 3 play Call with probability 1 - sqrt(2)/2 ≈ 0.292893 and Wait with sqrt(2)/2
        correct equilibrium = 1 player chooses Call, 2 players choose Wait",
    );
}

#[test]
fn payoffs_are_decided_on_a_continuum_of_three_players() {
    // Player 1 is indifferent, and the others have dominant actions.
    let verdict = |third: &str, claim: &str| {
        let game = format!("actions = [0, 1]\npayoff = ['1', 'x2', '{third}']");
        let outcome = run(&["check", "-", "--claim", claim, "--format", "json"], &game);
        outcome.json()["sheets"][0]["claims"][0]["verdict"].as_str().unwrap().to_owned()
    };
    assert_eq!(verdict("x3/3", "payoffs = (1, 1, 1/3)"), "correct");
    assert_eq!(verdict("x3/3 + x1/1000", "payoffs = (1, 1, 0.33)"), "rounded");
    assert_eq!(verdict("x3/3 + x1", "payoffs = (1, 1, 1/3)"), "wrong");
}

#[test]
fn no_jumble_of_notations_makes_the_reader_panic() {
    let pieces = r"( ) [ ] { } , ; : = ≈ ... ≡ ∈ 0, 0.33 1. 2) 1/2 é 数 B q1 p if for and or is mod xor in so by both \
        NE the units because otherwise \frac \left \{ $ ^ _ & ' g(0) -> with payoffs dominates max[ (if any";
    let pieces = Vec::from_iter(pieces.split_whitespace().chain(["  ", "\n"]));
    let mut rng = fastrand::Rng::with_seed(5);
    for game in ["games/bach-or-stravinsky.toml", "games/cournot.toml"] {
        let mut args = vec!["check".to_owned(), game.into()];
        for _ in 0..1_500 {
            let claim =
                ["equilibrium", "equilibria", "best_response", "always", "payoffs", "dominates"][rng.usize(..6)];
            let word = |_| [pieces[rng.usize(..pieces.len())], if rng.u8(..4) > 0 { " " } else { "" }].concat();
            args.extend(["--claim".into(), format!("{claim} = {}", String::from_iter((0..7).map(word)))]);
        }
        assert_eq!(run(&Vec::from_iter(args.iter().map(String::as_str)), "").code, 2);
    }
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

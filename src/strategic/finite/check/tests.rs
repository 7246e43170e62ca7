use super::FiniteJudge;
use crate::diagnostic::Span;
use crate::limits::Budget;
use crate::marking::{Finding, Judge, Marking, Sheet, Terms, Verdict, check};
use crate::strategic::finite::engine::Game;
use crate::{examples, load};

fn game(text: &str) -> Game {
    load::from_text(examples::get(text).unwrap_or(text)).unwrap().finite()
}

fn finding(judge: &FiniteJudge, sheet: &str, hint: bool) -> Finding {
    let sheet = Sheet { file: "sheet".into(), sources: Ok(vec![Span::whole("sheet", sheet)]) };
    let mut checked =
        check(judge, &[sheet], Marking { hint, ..Marking::default() }, &Budget::default()).sheets.remove(0);
    assert!(checked.errors.is_empty(), "{:?}", checked.errors);
    checked.claims.remove(0).finding
}

#[track_caller]
fn expect(name: &str, cases: &[(&str, Verdict, &str)]) {
    let game = game(name);
    let judge = FiniteJudge::new(&game, &Budget::default());
    for (sheet, verdict, words) in cases {
        let found = finding(&judge, sheet, false);
        assert!(found.verdict == *verdict && found.reason.contains(words), "{sheet}: {found:?}");
    }
}

#[test]
fn profiles_are_read_by_meaning() {
    let sheets = [
        "equilibrium = ['bach', ' BACH']",
        "equilibrium = '(Stravinsky, Stravinsky)'",
        "equilibrium = [['4/6', '1/3'], { stravinsky = '2/3', Bach = '1 - 2/3' }]",
        "equilibrium = [['100%', 0], { Bach = 1 }]",
    ];
    expect("bach-or-stravinsky", &sheets.map(|sheet| (sheet, Verdict::Correct, "")));
    expect(
        "blotto",
        &[
            ("equilibrium = [[1, 1, 1], '(1,1,1)']", Verdict::Correct, ""),
            ("equilibrium = [[2, 2, 2], [1, 1, 1]]", Verdict::Wrong, "no action"),
        ],
    );
    expect("actions = ['a', 'A']\npayoff = \"me = 'A'\"", &[("equilibrium = ['a', 'A']", Verdict::Wrong, "1 from A")]);
}

#[test]
fn classic_slips_are_named() {
    expect(
        "bach-or-stravinsky",
        &[
            ("equilibrium = [['1/3', '2/3'], ['2/3', '1/3']]", Verdict::Wrong, "swapped"),
            ("equilibrium = [[0.33, 0.67], [0.67, 0.33]]", Verdict::Wrong, "swapped"),
            ("equilibrium = [['2/3', '2/3'], 'Bach']", Verdict::Wrong, "sum to 4/3"),
            ("equilibrium = [['sqrt(1/2)', '1 - sqrt(1/2)'], [0.5, 0.5]]", Verdict::Wrong, "Player 1"),
            ("equilibrium = [['sqrt(1/2)', '1 - sqrt(1/2)'], [0.25, 0.75]]", Verdict::Wrong, "Player 1"),
            ("equilibrium = [[2, -1], 'Bach']", Verdict::Wrong, "negative"),
            ("equilibrium = ['Bach', 'Stravinski']", Verdict::Wrong, "Did you mean Stravinsky?"),
            ("equilibria = [['Bach', 'Bach'], ['Stravinsky', 'Stravinsky']]", Verdict::Incomplete, "forgotten"),
            ("pure_equilibria = [[['2/3', '1/3'], ['1/3', '2/3']]]", Verdict::Wrong, "not pure"),
            ("value = 1", Verdict::Wrong, "constant-sum"),
        ],
    );
    expect(
        "odds-and-evens",
        &[("value = '-1/12'", Verdict::Wrong, "payoff of Even"), ("value = 0.083", Verdict::Rounded, "1/12")],
    );
    let pure_only = "survivors = [['Top', 'Middle', 'Bottom'], ['Left', 'Centre', 'Right']]";
    expect("iterated-dominance", &[(pure_only, Verdict::Wrong, "by pure actions only")]);
    expect("iterated-dominance", &[(&format!("dominance = 'strict_pure'\n{pure_only}"), Verdict::Correct, "")]);
}

#[test]
fn the_coin_game_is_judged_with_witnesses() {
    expect(
        "split-ten",
        &[
            ("equilibrium = [7, 7]", Verdict::Wrong, "Against 7, Player 1 gets 5 from 7 but 6 from 6."),
            ("equilibrium = [11, 5]", Verdict::Wrong, "no action 11"),
            ("pure_equilibria = [[5, 5], [6, 6], [5, 5]]", Verdict::Incomplete, "(5, 6) and (6, 5) are missing"),
            ("equilibria = [[5, 5], [6, 6], [5, 6], [6, 5]]", Verdict::Correct, "interior"),
            ("region = '5 <= x1 <= 6 and 5 <= x2 <= 6'", Verdict::Correct, ""),
            ("region = 'x1 = x2 = 5'", Verdict::Incomplete, ""),
            ("region = 'x1 + x2 = 10'", Verdict::Wrong, "(0, 10)"),
            ("always = 'x1 + x2 >= T'", Verdict::Correct, ""),
            ("always = 'x1 = x2'", Verdict::Wrong, "(5, 6)"),
            ("best_response = [{ player = 2, against = 2, actions = '8..10' }]", Verdict::Correct, ""),
            ("best_response = [{ player = 1, against = [6], actions = [5] }]", Verdict::Incomplete, "tie"),
            ("best_response = [{ player = 1, formula = '10 - x2' }]", Verdict::Wrong, "Against 6"),
        ],
    );
}

#[test]
fn decimals_pass_only_as_the_exact_answer_rounded() {
    let third = |p: &str| format!("equilibrium = [[{p}], ['1/3', '1/3', '1/3']]");
    expect(
        "rock-paper-scissors",
        &[(&third("0.33, 0.33, 0.33"), Verdict::Rounded, "1/3"), (&third("0.33, 0.33, 0.34"), Verdict::Wrong, "")],
    );
    expect(
        "matrix = [[101, 0], [0, 200]]",
        &[("equilibrium = [[0.66, 0.34], [0.664, 0.336]]", Verdict::Rounded, "200/301")],
    );
    expect(
        "matrix = [[1000, 0], [0, 1]]",
        &[("equilibrium = [[0.00, 1.00], [0.00, 1.00]]", Verdict::Rounded, "1/1001")],
    );
    let corner = "equilibria = [['T', 'L'], ['B', 'R'], [[0.33, 0.67], 'R']]";
    expect("matrix = '''\n L R\nT 2,2 1,0\nB 0,0 1,1\n'''", &[(corner, Verdict::Rounded, "1/3")]);
    let volunteers =
        "players = 3\nactions = ['Go', 'Stay']\npayoff = \"if me = 'Go' then 1 else 2 * ('Go' in others)\"";
    let all = |p: &str| format!("equilibrium = [[{p}], [{p}], [{p}]]");
    expect(
        volunteers,
        &[
            (&all("'1 - sqrt(2)/2', 'sqrt(1/2)'"), Verdict::Correct, ""),
            (&all("0.293, 0.707"), Verdict::Rounded, "sqrt(2)"),
            (&all("0.30, 0.70"), Verdict::Wrong, ""),
        ],
    );
}

#[test]
fn one_profile_is_verified_in_a_game_too_large_to_solve() {
    let profile = |last| format!("equilibrium = [{}{last}]", "1, ".repeat(39));
    let cases = [(&*profile(1), Verdict::Correct, ""), (&*profile(2), Verdict::Wrong, "Player 40")];
    expect("players = 40\nactions = '1..100'\npayoff = 'i * min(everyone) - me/2'", &cases);
}

#[test]
fn hints_keep_the_answer_back() {
    let game = game("matrix = [[17, 0], [0, 19]]");
    let judge = FiniteJudge::new(&game, &Budget::default());
    for sheet in [
        "value = 3",
        "value = 8.97",
        "equilibria = []",
        "equilibrium = [[0.53, 0.47], [0.53, 0.47]]",
        "equilibrium = [1, 1]",
    ] {
        let hinted = finding(&judge, sheet, true);
        assert_eq!(hinted.verdict, finding(&judge, sheet, false).verdict);
        assert!(
            hinted.deviation.is_none() && !hinted.reason.contains("/36") && !hinted.reason.contains("17"),
            "{hinted:?}"
        );
    }
}

fn random_matrix(rng: &mut fastrand::Rng, rows: usize, columns: usize) -> Game {
    let zero_sum = rng.bool();
    let mut cell = || match rng.i32(0..4) {
        a if zero_sum => format!("[{a}, {}]", -a),
        a => format!("[{a}, {}]", rng.i32(0..4)),
    };
    let rows: Vec<String> =
        (0..rows).map(|_| format!("[{}]", (0..columns).map(|_| cell()).collect::<Vec<_>>().join(", "))).collect();
    game(&format!("matrix = [{}]", rows.join(", ")))
}

/// An answer that is right for one game passes for another exactly when it is that game's answer too.
#[test]
fn own_answers_pass_and_other_answers_do_not() {
    let (mut rng, budget, terms) = (fastrand::Rng::with_seed(6), Budget::default(), Terms::default());
    let mut refused = 0;
    for round in 0..150 {
        let games = [(); 2].map(|()| random_matrix(&mut rng, 1 + round % 3, 2 + round % 2));
        let [judge, other] = [0, 1].map(|k| FiniteJudge::new(&games[k], &budget));
        for claim in judge.claims() {
            let [own, foreign] = [&judge, &other].map(|judge| judge.answer(claim, &terms, &budget).unwrap());
            let verdict = |answer: &String| finding(&judge, &format!("{claim} = {answer}"), false).verdict;
            assert!(own.iter().all(|answer| verdict(answer) == Verdict::Correct), "{claim} = {own:?}");
            // Many answers may be right for these.
            if !["equilibrium", "equilibria", "dominates"].contains(&claim) && foreign != own {
                assert!(foreign.iter().all(|answer| !verdict(answer).passes(false)), "{claim} = {foreign:?}");
                refused += 1;
            }
        }
    }
    assert!(refused > 300);
}

#[test]
fn profiles_may_be_written_as_in_a_book() {
    let sheets = [
        "equilibrium = '((2/3, 1/3), (1/3, 2/3))'",
        "equilibrium = ['(2/3, 1/3)', '(1/3, (1 + 1)/3)']",
        "pure_equilibria = ['(Bach, Bach)', '（Stravinsky，Stravinsky）']",
    ];
    expect("bach-or-stravinsky", &sheets.map(|sheet| (sheet, Verdict::Correct, "")));
    expect("bach-or-stravinsky", &[("equilibrium = ['2/3', '1/3']", Verdict::Correct, "")]);
    expect(
        "players = 1\nactions = '1..3'\npayoff = 'me < 3'",
        &[("equilibrium = [0.5, 0.5, 0]", Verdict::Correct, "")],
    );
}

#[test]
fn an_answer_by_cases_is_judged_at_the_given_numbers() {
    let game = "matrix = [[['a', 'a'], [0, 0]], [[0, 0], [-1, -1]]]\n[parameters]\na = 2";
    let right = "regime = [{ when = 'a > 0', equilibrium = [1, 1] }, { when = 'a < 0', equilibria = [[1, 2]] }]";
    let wrong = right.replace("a < 0", "a < 3");
    expect(game, &[(right, Verdict::Correct, ""), (&wrong, Verdict::Wrong, "(1, 2) is not")]);
}

#[test]
fn rules_for_fifty_interchangeable_players_are_decided() {
    expect(
        "players = 50\nactions = [0, 1]\npayoff = '2 * max(everyone) - me'",
        &[
            ("region = 'sum(everyone) = 1'", Verdict::Correct, ""),
            ("region = 'sum(everyone) > 50'", Verdict::Incomplete, "(0 for 49 players, 1) and 49 more"),
            ("region = 'sum(everyone) <= 1'", Verdict::Wrong, "Against (0 for 49 players), Player 1 gets 0"),
            ("best_response = { player = 7, formula = '1 - max(others)' }", Verdict::Correct, ""),
            ("best_response = { player = 7, formula = '1 - sum(others)' }", Verdict::Wrong, "this gives -1"),
        ],
    );
}

use super::ContinuousJudge;
use crate::diagnostic::{Result, Span};
use crate::input::toml;
use crate::limits::Budget;
use crate::marking::{Finding, Judge, Terms, Verdict};
use crate::num::integer;
use crate::strategic::real::engine::Game;
use crate::strategic::real::engine::tests::{Sample, game, seeds};

const COURNOT: &str = include_str!("../../../../games/cournot.toml");
const REGIMES: &str = include_str!("../../../../games/cournot-regimes.toml");
const BERTRAND: &str = include_str!("../../../../games/bertrand.toml");
const DEMAND: &str = include_str!("../../../../games/demand-game.toml");
const QUADRATIC: &str = include_str!("../../../../games/cournot-quadratic-costs.toml");
const FIXED_COST: &str = include_str!("../../../../games/cournot-fixed-cost.toml");

fn judged(judge: &ContinuousJudge, claim: &str) -> Result<Finding> {
    let sheet = toml::parse(&Span::whole("sheet", claim))?;
    let (key, item) = &sheet.entries()[0];
    judge.judge(key.as_str(), item, &Terms::default(), &Budget::default())
}

fn finding(text: &str, claim: &str) -> Finding {
    judged(&ContinuousJudge::new(&game(text), &Budget::default()), claim)
        .unwrap_or_else(|error| panic!("{claim}: {error}"))
}

#[test]
fn verdicts() {
    let interior = "['(alpha - 2c1 + c2)/3', '(alpha + c1 - 2c2)/3']";
    let constant_sum = "interval = '[0, 1]'\npayoff = '(3 - 2i)*((x2 - 1/2)^2 - x1^2 + 2/3)'";
    let cases = [
        (COURNOT, "equilibrium = ['4/2', 4.0]", Verdict::Correct),
        (COURNOT, "pure_equilibria = []", Verdict::Incomplete),
        (COURNOT, "equilibria = [[2, 4], [0, 5]]", Verdict::Wrong),
        (COURNOT, "best_response = [{ player = 1, against = [4], actions = [2] }]", Verdict::Correct),
        (COURNOT, "best_response = { player = 'Firm 2', formula = 'max(0, 5 - other/2)' }", Verdict::Correct),
        (COURNOT, "best_response = { player = 1, formula = 'q1 = max(0, 4 - q2/2)' }", Verdict::Correct),
        (COURNOT, "best_response = { player = 1, formula = 'q1 = 4 - q2/2' }", Verdict::Wrong),
        (COURNOT, "region = 'q1^3 + q2^3 = 7'", Verdict::Wrong),
        (QUADRATIC, "equilibrium = [6.52, 3.91]", Verdict::Rounded),
        (QUADRATIC, "equilibrium = [6.5, 3.9]", Verdict::Wrong),
        (QUADRATIC, "pure_equilibria = [[6.522, '90/23']]", Verdict::Rounded),
        (QUADRATIC, "best_response = { player = 2, against = [2], actions = [4.67] }", Verdict::Rounded),
        (REGIMES, "always = 'q2 > q1 and P > c2'", Verdict::Correct),
        (REGIMES, "always = 'q1 > 0'", Verdict::Wrong),
        (
            REGIMES,
            &format!("regime = [{{ when = '2c1 <= alpha + c2', equilibrium = {interior} }}]"),
            Verdict::Incomplete,
        ),
        (
            REGIMES,
            "equilibrium = ['max(0, (alpha - 2c1 + c2)/3)', 'min((alpha + c1 - 2c2)/3, (alpha - c2)/2)']",
            Verdict::Correct,
        ),
        (BERTRAND, "best_response = { player = 1, against = [4], actions = [] }", Verdict::Correct),
        (BERTRAND, "best_response = { player = 1, against = [2], actions = [2] }", Verdict::Incomplete),
        (DEMAND, "region = 'x1 + x2 = 1 or x1 = x2 = 1'", Verdict::Correct),
        (DEMAND, "region = 'x1 + x2 >= 1'", Verdict::Wrong),
        (DEMAND, "pure_equilibria = [[0, 1], [1, 0], [1, 1]]", Verdict::Incomplete),
        (DEMAND, "pure_equilibria = [['x1', '1 - x1'], [1, 1]]", Verdict::Correct),
        (
            FIXED_COST,
            "best_response = { player = 1, formula = 'if q2 < 12 - 2sqrt(f) then 6 - q2/2 else 0' }",
            Verdict::Incomplete,
        ),
        (constant_sum, "value = '2/3'", Verdict::Correct),
        (constant_sum, "value = 0.67", Verdict::Rounded),
        (constant_sum, "value = 1", Verdict::Wrong),
    ];
    for (text, claim, verdict) in cases {
        assert_eq!(finding(text, claim).verdict, verdict, "{claim}: {}", finding(text, claim).reason);
    }
}

#[test]
fn a_wrong_profile_comes_with_the_best_deviation() {
    let found = finding(COURNOT, "equilibrium = [4, 4]");
    assert_eq!(
        found.reason_text(),
        "The profile (4, 4) is not an equilibrium. Against 4, Firm 1 gets 0 from 4 but 4 from 2."
    );
    let deviation = found.deviation.unwrap();
    assert_eq!((deviation.player, &*deviation.action, &*deviation.gain), (1, "2", "4"));
}

#[test]
fn a_missed_corner_is_named_with_values_of_the_symbols() {
    for claim in [
        "equilibrium = ['(alpha - 2c1 + c2)/3', '(alpha + c1 - 2c2)/3']",
        "best_response = { player = 1, formula = '(alpha - c1 - q2)/2' }",
    ] {
        let found = finding(REGIMES, claim);
        assert!(
            found.reason_text().starts_with("With alpha = ") && found.reason.contains("corner solution"),
            "{}",
            found.reason
        );
        assert!(!found.hint.contains("alpha"));
    }
}

#[test]
fn a_profile_is_checked_in_a_game_too_large_to_solve() {
    let auction = "players = 30\ninterval = '[0, inf)'\npayoff = 'if me >= max(others) then (i - max(others))/count(everyone, me) else 0'";
    let truthful: Vec<_> = (1..=30).collect();
    assert_eq!(finding(auction, &format!("equilibrium = {truthful:?}")).verdict, Verdict::Correct);
}

#[test]
fn decimals_are_judged_without_solving_and_answered_in_decimals() {
    let five = include_str!("../../../../games/hotelling.toml").replace("candidates = 2", "candidates = 5");
    assert_eq!(finding(&five, "equilibrium = [0.17, 0.17, 0.5, 0.83, 0.83]").verdict, Verdict::Rounded);
    assert_eq!(finding(&five, "equilibrium = [0.15, 0.15, 0.5, 0.85, 0.85]").verdict, Verdict::Wrong);
    let reason = finding(COURNOT, "equilibrium = [2.1, 4]").reason_text();
    assert!(reason.ends_with("Against 4, Firm 1 gets 3.99 from 2.1 but 4 from 2."), "{reason}");
}

/// How many of the judge's own answers there were, each of which must pass.
fn own_answers(game: &Game) -> usize {
    let judge = ContinuousJudge::new(game, &Budget::default());
    let claims = judge.claims().into_iter().filter(|&claim| claim != "value");
    let answers = claims.filter_map(|claim| {
        Some(format!("{claim} = {}", judge.answer(claim, &Terms::default(), &Budget::default()).unwrap()?))
    });
    let check = |claim: &String| {
        let found = judged(&judge, claim).unwrap_or_else(|error| panic!("{claim}: {error}"));
        assert_eq!(found.verdict, Verdict::Correct, "{claim}: {}", found.reason);
    };
    answers.inspect(check).count()
}

#[test]
fn the_solvers_own_answers_pass() {
    for text in [COURNOT, REGIMES, BERTRAND, DEMAND, FIXED_COST, include_str!("../../../../games/public-good.toml")] {
        assert!(own_answers(&game(text)) >= 4);
    }
    for seed in 0..20 {
        assert!(own_answers(&game(&Sample::random(seed, 2, false, 1).text(Some(&integer(0))))) >= 4);
    }
}

#[test]
fn the_solvers_own_answers_with_a_symbol_pass() {
    for seed in seeds(8) {
        assert!(own_answers(&game(&Sample::random(seed, 2, true, 1).text(None))) >= 4);
    }
}

#[test]
fn random_profiles_are_judged_as_the_pointwise_checker_would() {
    for seed in 0..30 {
        let (sample, s) = (Sample::random(seed, 2, false, 2), integer(0));
        let game = game(&sample.text(Some(&s)));
        let judge = ContinuousJudge::new(&game, &Budget::default());
        for [x1, x2] in [[0, 0], [0, 4], [4, 0], [4, 4], [1, 2]] {
            let profile = [integer(x1), integer(x2)];
            let found = judged(&judge, &format!("equilibrium = [{x1}, {x2}]")).unwrap();
            assert_eq!(found.verdict == Verdict::Correct, sample.is_equilibrium(&s, &profile), "seed {seed}");
            if let Some(deviation) = found.deviation.filter(|deviation| !deviation.action.contains("sqrt")) {
                let (player, mut moved) = (deviation.player - 1, profile.clone());
                moved[player] = crate::num::parse_literal(&deviation.action).unwrap();
                let gain = sample.payoff(player, &s, &moved) - sample.payoff(player, &s, &profile);
                assert!(gain > integer(0) && gain.to_string() == deviation.gain, "seed {seed}: {}", found.reason);
            }
        }
    }
}

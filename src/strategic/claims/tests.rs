use crate::diagnostic::Span;
use crate::input::toml;
use crate::limits::Budget;
use crate::load;
use crate::marking::Verdict::{Correct, Incomplete, Wrong};
use crate::marking::{Finding, Terms};

/// One game in three forms. Each player's only best response is 2, whatever the other does.
fn games() -> [String; 3] {
    let game = |header: &str, actions: &str| {
        let player = |own: &str| format!("[[player]]\nvariable = '{own}'\n{actions}\npayoff = 'k*{own} - x*y/4'\n");
        format!("format = 1\n{header}\n{}{}", player("x"), player("y"))
    };
    [
        game("[parameters]\nk = 3", "actions = '0..2'"),
        game("symbols = ['k']\nassume = ['k > 2']", "actions = '0..2'"),
        game("[parameters]\nk = 3", "interval = '[0, 2]'"),
    ]
}

fn finding(game: &str, claim: &str) -> Finding {
    let budget = Budget::default();
    let loaded = load::from_text(game).unwrap();
    let sheet = toml::parse(&Span::whole("sheet", claim)).unwrap();
    let (key, item) = &sheet.entries()[0];
    let finding = loaded.game.judge(&budget).unwrap().judge(key.as_str(), item, &Terms::default(), &budget);
    finding.unwrap_or_else(|error| panic!("{claim}: {error}\n{game}"))
}

#[test]
fn every_judge_reads_every_shape() {
    let claims = [
        ("equilibrium = '(2, 2)'", Correct),
        ("equilibrium = '(2, 1)'", Wrong),
        ("pure_equilibria = '(2, 2)'", Correct),
        ("pure_equilibria = [{ when = 'k > 1', equilibrium = [2, 2] }]", Correct),
        ("pure_equilibria = { when = 'k < 1', equilibria = [[2, 2]] }", Incomplete),
        ("regime = [[2, 2]]", Correct),
        ("best_response = { player = 1, region = 'x = 2' }", Correct),
        ("best_response = { player = 1, region = 'x = 2 and y > 0' }", Incomplete),
        ("best_response = { player = 1, region = 'x >= 1' }", Wrong),
        ("best_response = { player = 2, against = '(1)', actions = 2 }", Correct),
        ("best_response = { player = 2, against = 1, when = 'k > 1', actions = [1] }", Wrong),
        (
            "best_response = [{ player = 2, against = 1, when = 'k > 1', actions = [2] }, \
             { player = 2, against = 1, when = 'k <= 1', actions = [0] }]",
            Correct,
        ),
    ];
    for game in games() {
        for (claim, verdict) in claims {
            assert_eq!(finding(&game, claim).verdict, verdict, "{claim}\n{game}");
        }
    }
}

#[test]
fn both_finite_judges_read_probabilities_in_a_string_and_sets_as_formulas() {
    for game in &games()[..2] {
        assert_eq!(finding(game, "equilibrium = '((0, 0, 1), 2)'").verdict, Correct);
        assert_eq!(finding(game, "best_response = { player = 1, against = 0, actions = '2..2' }").verdict, Correct);
    }
}

#[test]
fn payoffs_in_a_reason_are_maths() {
    let payoff = crate::document::typed("3/4");
    for game in games() {
        let reason = finding(&game.replace("k*", "k/k*"), "equilibrium = [1, 1]").reason;
        assert!(reason.0.contains(&payoff), "{reason:?}");
    }
}

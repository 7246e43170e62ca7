//! Answers about trees, as students write them.

use super::example;
use crate::harness::run;

#[track_caller]
pub fn verdict_on(game: &str, claim: &str) -> (String, String) {
    let json = run(&["check", "-", "--claim", claim, "--format", "json"], game).json();
    let field = |key: &str| json["sheets"][0]["claims"][0][key].as_str().unwrap().to_owned();
    (field("verdict"), field("reason"))
}

#[track_caller]
fn verdict(name: &str, claim: &str) -> (String, String) {
    verdict_on(&example(name), claim)
}

#[test]
fn a_wrong_claim_is_told_why() {
    let says = |name, claim, words: &str| {
        let (verdict, reason) = verdict(name, claim);
        assert!(verdict == "wrong" && reason.contains(words), "{verdict}: {reason}");
    };
    says("entry", "subgame_perfect = ['Out', 'Fight']", "In the subgame after In, Incumbent gains 1 by playing Share.");
    let poker = "perfect_bayesian = { profile = [['Raise', 'Raise'], 'Call'], beliefs = { raised = ['1/4', '3/4'] } }";
    says("simple-poker", poker, "must be High (1/2) or Low (1/2)");
    says("entry", "path = ['In', 'Fight']", "In the subgame after In, Incumbent gains at least 1 by playing Share.");
    says("entry", "path = ['Out']", "At the start, Entrant gains at least 2 by playing In.");
    says("dilemma-twice", "path = 'CC, CC'", "In the subgame after (C, C), Player 2 gains at least 1 by playing D.");
    says("seltens-horse", "payoffs = [3, 3, 2]", "has the payoffs (1, 1, 1)");
}

#[test]
fn answers_may_be_run_together_or_rounded() {
    assert_eq!(verdict("centipede", "subgame_perfect = ['TakeTake', 'take take']").0, "correct");
    let poker =
        |odds| format!("perfect_bayesian = {{ profile = [['Raise', {odds}], {{ Call = 0.67, Fold = 0.33 }}] }}");
    assert_eq!(verdict("simple-poker", &poker("{ Raise = 0.33, Check = 0.67 }")).0, "rounded");
    assert_eq!(verdict("simple-poker", &poker("{ Raise = 0.35, Check = 0.65 }")).0, "wrong");
}

#[test]
fn entries_may_be_named_grouped_or_abbreviated() {
    for (name, claim) in [
        ("pirates", "path = { cook_says = 'Yes', ally = 'Cook', offer = 1 }"),
        ("pirates", "path = 'Cook, 1, Yes'"),
        ("pirates", "payoffs = { Cook = 1, Captain = 2, Mate = 0 }"),
        ("entry", "path = 'Entrant = In, Incumbent = Share'"),
        ("entry", "path = 'In -> Share'"),
        ("entry", "subgame_perfect = { Incumbent = 'Share', Entrant = 'In' }"),
        ("dilemma-twice", "path = [['C', 'C'], ['P', 'P']]"),
        ("dilemma-twice", "subgame_perfect = [{ start = 'P', otherwise = 'D' }, { start = 'P', otherwise = 'D' }]"),
        ("centipede", "subgame_perfect = ['TT', 'always Take']"),
        ("sheriff", "equilibrium = [{ Civilian = 'Hold', Criminal = 'Shoot' }, 'Hold']"),
    ] {
        assert_eq!(verdict(name, claim).0, "correct", "{claim}");
    }
    let swapped = run(&["check", "-", "--claim", "path = 'Incumbent = In, Entrant = Share'"], &example("entry"));
    assert!(swapped.stderr.contains("Entrant moves at that point"), "{swapped:?}");
}

#[test]
fn every_belief_in_a_range_must_support_the_profile() {
    for (range, wanted) in [
        ("<= 1/2", "correct"),
        ("1/4 <= q < 1/2", "correct"),
        ("q <= 3/5", "wrong"),
        (">= 1/2", "wrong"),
        ("any", "wrong"),
        ("[0, 1/3]", "correct"),
        ("[1/3, 1]", "wrong"),
    ] {
        let claim = format!("perfect_bayesian = {{ profile = ['BB', 'LD'], beliefs = {{ Quiche = '{range}' }} }}");
        assert_eq!(verdict("beer-quiche", &claim).0, wanted, "{range}");
    }
}

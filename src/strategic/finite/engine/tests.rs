//! The quick methods against the definitions.

use super::leader::Induction;
use super::regret::{self, Answerer, Mix};
use super::symmetry::for_each_group;
use super::{Game, Payoff, PureEquilibria, profile_at};
use crate::formula::Value;
use crate::limits::Budget;
use crate::load;
use crate::num::{self, Rational};

fn game(text: &str) -> Game {
    load::from_text(text).unwrap().finite()
}

/// A formula with many ties, sometimes scaled past a machine word or into fractions.
fn random_game(rng: &mut fastrand::Rng, players: usize, symmetric: bool) -> Game {
    let a = rng.u8(1..9);
    let b = rng.u8(0..9);
    let modulus = rng.u8(2..6);
    let last = rng.u8(0..4);
    let twist = if symmetric { "0" } else { "i * x1" };
    let scale = ["1", "2^62", "1/3"][rng.usize(..3)];
    let payoff = format!("(({a} * me * sum(others) + {b} * max(everyone) + {twist}) % {modulus}) * {scale}");
    game(&format!("players = {players}\nactions = '0..{last}'\npayoff = '{payoff}'"))
}

fn payoff(game: &Game, player: usize, profile: &[usize]) -> Value {
    let Payoff::Formula(formula) = &game.players[player].payoff else { panic!("not a formula") };
    formula.eval(&game.actions_at(profile), &Budget::default()).unwrap()
}

fn equilibria_by_definition(game: &Game) -> Vec<(Vec<usize>, bool)> {
    let shape = game.shape();
    let judge = |profile: Vec<usize>| {
        let mut strict = true;
        for (player, &size) in shape.iter().enumerate() {
            for action in (0..size).filter(|&action| action != profile[player]) {
                let mut changed = profile.clone();
                changed[player] = action;
                let order = payoff(game, player, &changed).cmp(&payoff(game, player, &profile));
                strict &= Some(order).filter(|order| order.is_le())?.is_lt();
            }
        }
        Some((profile, strict))
    };
    (0..shape.iter().product()).filter_map(|index| judge(profile_at(&shape, index))).collect()
}

#[test]
fn pure_equilibria_match_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..120 {
        let game = random_game(&mut rng, 2 + round % 3, false);
        let found: Vec<_> = PureEquilibria::of(&game, &Budget::default()).unwrap().iter().collect();
        assert_eq!(found, equilibria_by_definition(&game));
    }
}

#[test]
fn groups_stand_for_exactly_the_equilibria() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..120 {
        let game = random_game(&mut rng, 2 + round % 3, true);
        let mut found = Vec::new();
        assert!(game.is_symmetric_by_formula());
        for_each_group(&game, &Budget::default(), |group| {
            assert_eq!(group.size(), group.profiles().count().into());
            found.extend(group.profiles().map(|profile| (profile, group.strict)));
            Ok(())
        })
        .unwrap();
        found.sort();
        assert_eq!(found, equilibria_by_definition(&game));
    }
}

#[test]
fn work_split_into_tasks_misses_nothing() {
    let game = game("actions = '1..300'\npayoff = '-abs(me - other)'");
    let found: Vec<_> = PureEquilibria::of(&game, &Budget::default()).unwrap().iter().collect();
    assert_eq!(found, (0..300).map(|k| (vec![k, k], true)).collect::<Vec<_>>());
}

#[test]
fn an_undefined_payoff_names_its_profile() {
    let error =
        PureEquilibria::of(&game("actions = '0..3'\npayoff = '1/(x1 + 2*x2 - 8)'"), &Budget::default()).err().unwrap();
    assert!(error.to_string().contains("Player 1 is undefined at the profile (2, 3)"), "{error}");
}

#[test]
fn leader_outcomes_are_those_of_some_reply_function() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..80 {
        let game = random_game(&mut rng, 2, false);
        let leader = round % 2;
        let size = game.shape()[0];
        let earns =
            |player, first, reply| payoff(&game, player, &if leader == 0 { [first, reply] } else { [reply, first] });
        let mut expected = std::collections::BTreeSet::new();
        for replies in (0..size.pow(size as u32)).map(|index| profile_at(&vec![size; size], index)) {
            if (0..size).all(|a| (0..size).all(|b| earns(1 - leader, a, b) <= earns(1 - leader, a, replies[a]))) {
                let payoffs: Vec<_> = (0..size).map(|a| earns(leader, a, replies[a])).collect();
                expected.extend(super::best_actions(&payoffs).into_iter().map(|a| (a, replies[a])));
            }
        }
        let induction = Induction::of(&game, leader, &Budget::default()).unwrap();
        assert!(induction.outcomes().map(|(action, reply, _)| (action, reply)).eq(expected));
    }
}

fn random_strategy(rng: &mut fastrand::Rng, actions: usize, most: u64) -> Vec<(usize, Rational)> {
    let weights: Vec<u64> = (0..actions).map(|_| rng.u64(1..most)).collect();
    weights.iter().enumerate().map(|(k, &weight)| (k, num::ratio(weight, weights.iter().sum::<u64>()))).collect()
}

fn as_mix(strategy: &[(usize, Rational)]) -> Mix {
    strategy.iter().map(|(action, p)| (*action, p.clone().into())).collect()
}

#[test]
fn the_integer_check_agrees_with_the_plain_one() {
    let mut rng = fastrand::Rng::with_seed(4);
    let budget = Budget::default();
    for round in 0..120 {
        let game = random_game(&mut rng, 2, false);
        let player = round % 2;
        let strategy = random_strategy(&mut rng, game.shape()[0], [3, 1 << 30, 1 << 60][round % 3]);
        let answerer = Answerer::new(&game.tables(&budget).unwrap()[player], player);
        let answer = answerer.answer(&strategy, &budget).unwrap().unwrap();
        let values = regret::action_values(&game, &[as_mix(&strategy), as_mix(&strategy)], player, &budget).unwrap();
        let best = answer.payoff.into();
        assert_eq!(values.iter().max(), Some(&best));
        assert_eq!(values.iter().map(|value| *value == best).collect::<Vec<_>>(), answer.is_best);
        assert!(answerer.answer(&strategy[1..], &budget).unwrap().is_none());
    }
}

#[test]
fn expected_payoffs_by_counts_agree_with_those_by_profiles() {
    let mut rng = fastrand::Rng::with_seed(5);
    let budget = Budget::default();
    for round in 0..30 {
        let symmetric = random_game(&mut rng, 4, true);
        let mut tabulated = symmetric.clone();
        for (player, table) in tabulated.players.iter_mut().zip(symmetric.tables(&budget).unwrap()) {
            player.payoff = Payoff::Table(table.into_owned());
        }
        assert!(tabulated.is_symmetric(&budget).unwrap());
        let profile: Vec<Mix> =
            symmetric.shape().iter().map(|&size| as_mix(&random_strategy(&mut rng, size, 9))).collect();
        let values = |game| regret::action_values(game, &profile, round % 4, &budget).unwrap();
        assert_eq!(values(&symmetric), values(&tabulated));
    }
}

#[test]
fn only_payoffs_that_cannot_fail_are_proved_total() {
    let is_total = |payoff: &str| {
        let game = game(&format!("players = 3\nactions = '0..3'\npayoff = '{payoff}'"));
        super::totality::is_total(&game, 1, &Budget::default())
    };
    assert!(["me * (50 - sum(everyone) - i)", "if me > max(others) then i - me/2 else 0"].into_iter().all(is_total));
    let partial = ["1/x1", "x1/x1", "x1^-1", "1 % x1", "sqrt(x1 - 1)", "[1, 2][x1]", "if x1 = 3 then [1] else 0"];
    assert!(!partial.into_iter().any(is_total));
}

#[test]
fn skipping_profiles_loses_no_equilibrium_and_hides_no_error() {
    let game = |payoff: &str| game(&format!("players = 4\nactions = '1..9'\npayoff = '{payoff}'"));
    let found = |payoff| PureEquilibria::of(&game(payoff), &Budget::default()).map(|all| Vec::from_iter(all.iter()));
    let skipping = "me * (21 - sum(everyone) - i)";
    let thorough = "floor(me) * (21 - sum(everyone) - i)";
    assert!(super::totality::is_total(&game(skipping), 3, &Budget::default().with_quota(9_u64.pow(4))));
    assert_eq!(found(skipping).unwrap(), found(thorough).unwrap());
    assert!(found("if i = 4 then 1/(x1 - 1) else me").is_err());
}

use super::*;
use crate::extensive::engine::random::Grower;

fn expected(tree: &Tree, node: usize, profile: &[Vec<Rational>], player: usize) -> Rational {
    let odds = match tree.role(node) {
        Role::Leaf(payoffs) => return rational(&payoffs[player]),
        Role::Chance(odds) => odds.iter().map(rational).collect(),
        Role::Decision(set) => profile[set].clone(),
    };
    let played = tree.children(node).zip(odds).filter(|(_, chance)| !chance.is_zero());
    played.map(|(child, chance)| chance * expected(tree, child, profile, player)).sum()
}

/// The most that any pure strategy at these sets earns.
fn best_reply(tree: &Tree, profile: &mut [Vec<Rational>], player: usize, mut sets: std::ops::Range<usize>) -> Rational {
    let Some(set) = sets.next() else { return expected(tree, 0, profile, player) };
    let actions = tree.actions(set).len();
    let earned = (0..actions).map(|action| {
        profile[set] = pure(action, actions);
        best_reply(tree, profile, player, sets.clone())
    });
    earned.max().unwrap()
}

#[test]
fn no_pure_strategy_gains_on_random_trees() {
    let budget = Budget::default();
    let mut mixed = 0;
    for seed in 0..400 {
        let tree = Grower::new(seed).tree(4);
        let profile = solve(&tree, &budget).unwrap();
        assert!(profile.iter().all(|odds| odds.iter().sum::<Rational>().is_one()), "{seed}");
        assert!(profile.iter().flatten().all(|chance| *chance >= Rational::zero()), "{seed}");
        mixed += usize::from(profile.iter().flatten().any(|chance| !chance.is_integer()));
        for player in (0..2).filter(|&player| tree.sets_of(player).len() <= 7) {
            let best = best_reply(&tree, &mut profile.clone(), player, tree.sets_of(player));
            assert_eq!(best, expected(&tree, 0, &profile, player), "{seed}");
        }
    }
    assert!(mixed >= 10, "only {mixed} of the trees needed mixing");
}

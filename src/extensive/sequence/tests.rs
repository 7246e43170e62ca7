use super::*;
use crate::extensive::engine::Builder;
use crate::formula::Symbols;
use crate::num;

/// A player's earlier sets and her actions there.
type Memory = Vec<(u32, usize)>;

struct Grower {
    random: fastrand::Rng,
    builder: Builder,
    /// Nodes share a set only if the mover remembers the same, which gives perfect recall.
    sets: FxHashMap<(usize, Memory, u8), u32>,
    is_zero_sum: bool,
}

impl Grower {
    fn grow(&mut self, depth: usize, memories: &[Memory; 2]) {
        if depth == 0 || self.random.u8(..8) == 0 {
            let first = self.random.i64(-2..3);
            let second = if self.is_zero_sum { -first } else { self.random.i64(-2..3) };
            return self.builder.leaf(&[Value::Int(first), Value::Int(second)]).unwrap();
        }
        self.builder.open().unwrap();
        let mover = self.random.usize(..5) / 2;
        let signal = self.random.u8(..8) / 3;
        let labels: Vec<String> = (0..if signal == 2 { 3 } else { 2 }).map(|k| k.to_string()).collect();
        let menu = self.builder.menu(&labels);
        if mover == 2 {
            labels.iter().for_each(|_| self.grow(depth - 1, memories));
            let odds = if signal == 2 { &[1, 0, 2][..] } else { &[2, 1] };
            return self.builder.close_chance(menu, &odds.iter().map(|&k| num::ratio(k, 3).into()).collect::<Vec<_>>());
        }
        let key = (mover, memories[mover].clone(), signal);
        let set = *self.sets.entry(key).or_insert_with(|| self.builder.set(mover, None, menu));
        for action in 0..labels.len() {
            let mut memories = memories.clone();
            memories[mover].push((set, action));
            self.grow(depth - 1, &memories);
        }
        self.builder.close_decision(set);
    }
}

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
        let builder = Builder::new(vec!["1".into(), "2".into()], Symbols::default(), &budget);
        let random = fastrand::Rng::with_seed(seed);
        let mut grower = Grower { random, builder, sets: FxHashMap::default(), is_zero_sum: seed % 2 == 0 };
        grower.grow(4, &Default::default());
        let tree = grower.builder.finish();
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

//! Behaviour strategies for all players, and where they lead.

use super::{Role, Tree, amount};
use crate::formula::Value;

/// What is played at each information set.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Profile {
    Pure(Vec<u32>),
    /// A probability for each action. Some set has no sure action.
    Mixed(Vec<Vec<Value>>),
}

pub fn certain(action: usize, actions: usize) -> Vec<Value> {
    (0..actions).map(|other| Value::from(other == action)).collect()
}

pub fn sure_action(mix: &[Value]) -> Option<usize> {
    mix.iter().position(|odds| *odds == amount::ONE)
}

impl Profile {
    pub fn of_mixes(mixes: Vec<Vec<Value>>) -> Profile {
        let sure: Option<_> = mixes.iter().map(|mix| sure_action(mix).map(|action| action as u32)).collect();
        sure.map_or(Profile::Mixed(mixes), Profile::Pure)
    }

    pub fn is_pure(&self) -> bool {
        matches!(self, Profile::Pure(_))
    }

    /// The action at a set, unless the player mixes there.
    pub fn action(&self, set: usize) -> Option<usize> {
        match self {
            Profile::Pure(actions) => Some(actions[set] as usize),
            Profile::Mixed(mixes) => sure_action(&mixes[set]),
        }
    }

    pub fn probability(&self, set: usize, action: usize) -> Value {
        match self {
            Profile::Pure(actions) => Value::from(actions[set] as usize == action),
            Profile::Mixed(mixes) => mixes[set][action].clone(),
        }
    }

    pub fn mix(&self, tree: &Tree, set: usize) -> Vec<Value> {
        (0..tree.actions(set).len()).map(|action| self.probability(set, action)).collect()
    }

    /// The leaves that play from a node may end in, each with its probability.
    pub fn leaves(&self, tree: &Tree, from: usize) -> Vec<(usize, Value)> {
        let mut leaves = Vec::new();
        let mut pending = vec![(from, amount::ONE)];
        while let Some((node, weight)) = pending.pop() {
            let role = tree.role(node);
            if let Role::Leaf(_) = role {
                leaves.push((node, weight));
                continue;
            }
            for (action, child) in tree.children(node).enumerate() {
                let odds = match role {
                    Role::Decision(set) => self.probability(set, action),
                    Role::Chance(odds) | Role::Leaf(odds) => odds[action].clone(),
                };
                if !amount::is_zero(&odds) {
                    pending.push((child, amount::multiply(&weight, &odds)));
                }
            }
        }
        leaves.reverse();
        leaves
    }

    /// The expected payoffs from a node on.
    pub fn payoffs(&self, tree: &Tree, from: usize) -> Vec<Value> {
        let mut totals = vec![amount::ZERO; tree.players.len()];
        for (leaf, weight) in self.leaves(tree, from) {
            if let Role::Leaf(payoffs) = tree.role(leaf) {
                amount::accumulate(&mut totals, &weight, payoffs);
            }
        }
        totals
    }
}

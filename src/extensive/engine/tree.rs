//! A game tree in flat arrays, so that neither its size nor its depth needs a stack.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::amount::{self, PayoffLists};
use crate::formula::{Symbols, Value};
use crate::region::{Region, Space};

/// Nodes are numbered in prefix order: the root is 0, and a node's descendants follow it directly.
/// Information sets are numbered from 0 by player, then by their shortest history.
#[derive(Debug, Clone, Default)]
pub struct Tree {
    pub players: Vec<String>,
    pub symbols: Symbols,
    pub(super) nodes: Vec<Node>,
    pub(super) sets: Vec<Set>,
    /// The nodes of one set after another.
    pub(super) members: Vec<u32>,
    pub(super) names: FxHashMap<u32, String>,
    /// The distinct lists of labels.
    pub(super) menus: Vec<Arc<[String]>>,
    /// The distinct moves of chance: a menu and its probabilities.
    pub(super) lotteries: Vec<(u32, Arc<[Value]>)>,
    pub(super) payoffs: PayoffLists,
    pub(super) starts_subgame: Vec<bool>,
    pub(super) forgetful: Option<usize>,
    /// The values of the symbols for which these are the payoffs, if their formulas have cases.
    pub case: Region,
    /// What all the cases have in common, because some payoff has no value elsewhere.
    pub defined: Region,
    /// The space whose atoms stand for the roots in the payoffs, if there are any.
    pub roots: Option<Space>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    pub parent: u32,
    /// The place of the action that leads here.
    pub action: u32,
    /// One past the last descendant.
    pub end: u32,
    pub content: Content,
}

/// Each holds a place in one of the tree's lists.
#[derive(Debug, Clone, Copy)]
pub(super) enum Content {
    Leaf(u32),
    Chance(u32),
    Decision(u32),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Set {
    pub player: u32,
    pub menu: u32,
    /// Where its nodes start in `members`.
    pub first: u32,
}

/// What happens at a node. Payoffs and probabilities are rational, or formulas of the symbols.
#[derive(Debug, Clone, Copy)]
pub enum Role<'a> {
    /// Each player's payoff.
    Leaf(&'a [Value]),
    /// Each child's probability.
    Chance(&'a [Value]),
    /// The information set.
    Decision(usize),
}

impl Tree {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn role(&self, node: usize) -> Role<'_> {
        match self.nodes[node].content {
            Content::Leaf(place) => Role::Leaf(self.payoffs.get(place)),
            Content::Chance(place) => Role::Chance(&self.lotteries[place as usize].1),
            Content::Decision(set) => Role::Decision(set as usize),
        }
    }

    #[inline]
    pub fn is_leaf(&self, node: usize) -> bool {
        self.end(node) == node + 1
    }

    #[inline]
    pub fn set_at(&self, node: usize) -> Option<usize> {
        if let Content::Decision(set) = self.nodes[node].content { Some(set as usize) } else { None }
    }

    /// One past the node's last descendant.
    #[inline]
    pub fn end(&self, node: usize) -> usize {
        self.nodes[node].end as usize
    }

    /// In the order of the actions.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let end = self.end(node);
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.end(child)))
    }

    pub fn child(&self, node: usize, action: usize) -> usize {
        let only_leaves = self.end(node) == node + 1 + self.labels(node).len();
        if only_leaves { node + 1 + action } else { (0..action).fold(node + 1, |child, _| self.end(child)) }
    }

    /// The node above, and the place of the action that leads from there to here.
    pub fn parent(&self, node: usize) -> Option<(usize, usize)> {
        (node > 0).then(|| (self.nodes[node].parent as usize, self.nodes[node].action as usize))
    }

    /// [`Tree::parent`] again and again, up to the root.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        std::iter::successors(self.parent(node), |&(above, _)| self.parent(above))
    }

    /// The labels of the branches below a node.
    pub fn labels(&self, node: usize) -> &[String] {
        if self.is_leaf(node) { &[] } else { &self.menus[self.menu(node)] }
    }

    /// The place in [`Tree::menus`] of the labels below a node that is no leaf.
    #[inline]
    pub fn menu(&self, node: usize) -> usize {
        match self.nodes[node].content {
            Content::Leaf(_) => 0,
            Content::Chance(place) => self.lotteries[place as usize].0 as usize,
            Content::Decision(set) => self.sets[set as usize].menu as usize,
        }
    }

    /// The labels from the root to a node.
    pub fn history(&self, node: usize) -> Vec<&str> {
        let mut labels: Vec<_> = self.ancestors(node).map(|(above, action)| &*self.labels(above)[action]).collect();
        labels.reverse();
        labels
    }

    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    pub fn sets_of(&self, player: usize) -> Range<usize> {
        let start = |player: usize| self.sets.partition_point(|set| (set.player as usize) < player);
        start(player)..start(player + 1)
    }

    pub fn mover(&self, set: usize) -> usize {
        self.sets[set].player as usize
    }

    pub fn actions(&self, set: usize) -> &[String] {
        &self.menus[self.sets[set].menu as usize]
    }

    /// The distinct lists of labels.
    pub fn menus(&self) -> &[Arc<[String]>] {
        &self.menus
    }

    pub fn set_name(&self, set: usize) -> Option<&str> {
        self.names.get(&(set as u32)).map(String::as_str)
    }

    /// A set's nodes, shortest history first.
    pub fn members(&self, set: usize) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        let end = self.sets.get(set + 1).map_or(self.members.len(), |next| next.first as usize);
        self.members[self.sets[set].first as usize..end].iter().map(|&node| node as usize)
    }

    pub fn first_member(&self, set: usize) -> usize {
        self.members[self.sets[set].first as usize] as usize
    }

    /// Whether no information set lies partly below this node and partly elsewhere. True of every leaf.
    #[inline]
    pub fn starts_subgame(&self, node: usize) -> bool {
        self.starts_subgame[node]
    }

    /// A set whose mover has forgotten something that she knew or did. Without one, the game has perfect recall.
    pub fn forgetful_set(&self) -> Option<usize> {
        self.forgetful
    }

    pub fn has_perfect_information(&self) -> bool {
        self.members.len() == self.sets.len()
    }

    pub fn has_symbols(&self) -> bool {
        !self.symbols.names.is_empty()
    }

    /// Whether every payoff and probability is a rational number.
    pub fn is_rational(&self) -> bool {
        !self.has_symbols() && self.roots.is_none()
    }

    /// The same tree with other payoffs.
    pub fn with_payoffs(&self, new: &dyn Fn(&Value) -> Value) -> Tree {
        Tree { payoffs: self.payoffs.map(new), ..self.clone() }
    }

    /// Every list of payoffs at least once, end to end.
    pub fn all_payoffs(&self) -> &[Value] {
        self.payoffs.values()
    }

    pub fn all_probabilities(&self) -> impl Iterator<Item = &Value> {
        self.lotteries.iter().flat_map(|(_, odds)| odds.iter())
    }

    /// What the payoffs add up to, if that is the same at every leaf.
    pub fn constant_sum(&self) -> Option<Value> {
        let mut sums = self.all_payoffs().chunks(self.players.len()).map(amount::sum);
        let first = sums.next()?;
        sums.all(|sum| sum == first).then_some(first)
    }
}

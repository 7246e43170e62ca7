//! Builds a tree node by node in prefix order, and works out its sets' numbers, its subgames and its recall.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::amount::PayoffLists;
use super::tree::{Content, Node, Set, Tree};
use crate::diagnostic::{Error, Result};
use crate::formula::{Symbols, Value};
use crate::limits::Budget;

/// Refuses a tree with so many leaves, or with so many nodes in all.
#[inline]
pub fn check_size(leaves: usize, nodes: usize, budget: &Budget) -> Result<()> {
    let limit = budget.limits().list.min(1 << 29);
    if leaves > limit || nodes / 2 > limit {
        return Err(Error::past_limit("the game's tree has too many leaves", "list", limit));
    }
    Ok(())
}

pub struct Builder {
    tree: Tree,
    /// The nodes that are still open, each with its number of children so far.
    open: Vec<(u32, u32)>,
    menus: FxHashMap<Arc<[String]>, u32>,
    lotteries: FxHashMap<(u32, Arc<[Value]>), u32>,
    leaves: usize,
    budget: Budget,
}

impl Builder {
    pub fn new(players: Vec<String>, symbols: Symbols, budget: &Budget) -> Builder {
        Builder {
            tree: Tree { payoffs: PayoffLists::new(players.len()), players, symbols, ..Tree::default() },
            open: Vec::new(),
            menus: FxHashMap::default(),
            lotteries: FxHashMap::default(),
            leaves: 0,
            budget: budget.clone(),
        }
    }

    /// Stores a list of labels. Equal lists get the same number.
    pub fn menu(&mut self, labels: &[String]) -> u32 {
        self.menus.get(labels).copied().unwrap_or_else(|| {
            let menu = self.tree.menus.len() as u32;
            let labels: Arc<[String]> = labels.into();
            self.tree.menus.push(labels.clone());
            self.menus.insert(labels, menu);
            menu
        })
    }

    /// A new information set, which some node must join. Its number here is not the one in the finished tree.
    pub fn set(&mut self, player: usize, name: Option<String>, menu: u32) -> u32 {
        let set = self.tree.sets.len() as u32;
        self.tree.sets.push(Set { player: player as u32, menu, first: 0 });
        self.tree.names.extend(name.map(|name| (set, name)));
        set
    }

    pub fn menu_of(&self, set: u32) -> u32 {
        self.tree.sets[set as usize].menu
    }

    pub fn labels(&self, menu: u32) -> &[String] {
        &self.tree.menus[menu as usize]
    }

    /// Starts a node. Its children come next, and then a call that closes it.
    pub fn open(&mut self) -> Result<()> {
        let node = self.add(Content::Leaf(0))?;
        self.open.push((node, 0));
        Ok(())
    }

    #[inline]
    fn add(&mut self, content: Content) -> Result<u32> {
        let node = self.tree.nodes.len() as u32;
        self.budget.spend(5)?;
        check_size(self.leaves, node as usize + 1, &self.budget)?;
        let (parent, action) = self.open.last().copied().unwrap_or_default();
        if let Some((_, children)) = self.open.last_mut() {
            *children += 1;
        }
        self.tree.nodes.push(Node { parent, action, end: node + 1, content });
        Ok(node)
    }

    pub fn close_decision(&mut self, set: u32) {
        self.close(Content::Decision(set));
    }

    pub fn close_chance(&mut self, menu: u32, odds: &[Value]) {
        let lotteries = &mut self.tree.lotteries;
        let place = *self.lotteries.entry((menu, odds.into())).or_insert_with_key(|lottery| {
            lotteries.push(lottery.clone());
            lotteries.len() as u32 - 1
        });
        self.close(Content::Chance(place));
    }

    pub fn leaf(&mut self, payoffs: &[Value]) -> Result<()> {
        self.leaves += 1;
        let place = self.tree.payoffs.insert(payoffs);
        self.check_payoffs()?;
        self.add(Content::Leaf(place)).map(drop)
    }

    /// Several leaves in a row below the open node, with their payoffs end to end.
    pub fn leaves(&mut self, payoffs: &[i64]) -> Result<()> {
        let Tree { nodes, payoffs: lists, players, .. } = &mut self.tree;
        let (parent, children) = self.open.last_mut().expect("a node is open");
        let before = nodes.len();
        for payoffs in payoffs.chunks_exact(players.len()) {
            let content = Content::Leaf(lists.insert_words(payoffs));
            nodes.push(Node { parent: *parent, action: *children, end: nodes.len() as u32 + 1, content });
            *children += 1;
        }
        self.leaves += nodes.len() - before;
        self.budget.spend(payoffs.len() as u64)?;
        check_size(self.leaves, nodes.len(), &self.budget)?;
        self.check_payoffs()
    }

    #[inline]
    fn check_payoffs(&self) -> Result<()> {
        let limit = self.budget.limits().list;
        if self.tree.payoffs.values().len() / 3 > limit {
            return Err(Error::past_limit("the game's tree has too many different payoffs", "list", limit));
        }
        Ok(())
    }

    fn close(&mut self, content: Content) {
        let (node, _) = self.open.pop().expect("a node is open");
        let end = self.tree.nodes.len() as u32;
        let node = &mut self.tree.nodes[node as usize];
        node.end = end;
        node.content = content;
    }

    pub fn finish(self) -> Tree {
        let mut tree = self.tree;
        tree.nodes.shrink_to_fit();
        tree.number_sets();
        tree.starts_subgame = vec![true; tree.nodes.len()];
        if !tree.has_perfect_information() {
            tree.find_subgames();
            tree.forgetful = tree.find_forgetful_set();
        }
        tree
    }
}

impl Tree {
    /// Each decision node in order, with the length of its history.
    pub fn decisions(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut ends = Vec::new();
        (0..self.nodes.len()).filter(|&node| !self.is_leaf(node)).filter_map(move |node| {
            while ends.pop_if(|end| *end <= node).is_some() {}
            ends.push(self.end(node));
            self.set_at(node).map(|_| (node, ends.len() - 1))
        })
    }

    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![0; self.nodes.len()];
        for node in 1..self.nodes.len() {
            depths[node] = depths[self.nodes[node].parent as usize] + 1;
        }
        depths
    }

    fn number_sets(&mut self) {
        let key = |(node, depth)| Some([self.sets[self.set_at(node)?].player, depth as u32, node as u32]);
        let mut decisions: Vec<[u32; 3]> = self.decisions().filter_map(key).collect();
        decisions.sort_unstable();
        let mut numbers = vec![u32::MAX; self.sets.len()];
        let mut sets = Vec::with_capacity(self.sets.len());
        for decision in &mut decisions {
            let node = decision[2] as usize;
            let old = self.set_at(node).unwrap_or_default();
            if numbers[old] == u32::MAX {
                numbers[old] = sets.len() as u32;
                sets.push(self.sets[old]);
            }
            self.nodes[node].content = Content::Decision(numbers[old]);
            decision[0] = numbers[old];
        }
        decisions.sort_unstable();
        for (place, &[set, ..]) in decisions.iter().enumerate().rev() {
            sets[set as usize].first = place as u32;
        }
        self.sets = sets;
        self.members = decisions.iter().map(|decision| decision[2]).collect();
        self.names = self.names.drain().map(|(old, name)| (numbers[old as usize], name)).collect();
    }

    fn find_subgames(&mut self) {
        // For each node, the first and last node of all the sets that meet its subtree.
        let mut extents: Vec<[u32; 2]> = (0..self.nodes.len() as u32).map(|node| [node, node]).collect();
        for set in 0..self.sets.len() {
            let extent = [self.members(set).min(), self.members(set).max()].map(|node| node.unwrap_or(0) as u32);
            self.members(set).for_each(|node| extents[node] = extent);
        }
        for node in (1..self.nodes.len()).rev() {
            let [first, last] = extents[node];
            self.starts_subgame[node] = first as usize == node && last < self.nodes[node].end;
            let above = &mut extents[self.nodes[node].parent as usize];
            *above = [above[0].min(first), above[1].max(last)];
        }
    }

    /// Recall is perfect if all nodes of a set follow the same latest move of their own player.
    fn find_forgetful_set(&self) -> Option<usize> {
        // For each player, the children of her nodes on the way to the node at hand.
        let mut moves: Vec<Vec<usize>> = vec![Vec::new(); self.players.len()];
        let mut latest = FxHashMap::default();
        let leave =
            |moves: &mut Vec<usize>, node: usize| while moves.pop_if(|last| self.end(*last) <= node).is_some() {};
        for node in 0..self.nodes.len() {
            if let Some(set) = self.parent(node).and_then(|(above, _)| self.set_at(above)) {
                leave(&mut moves[self.mover(set)], node);
                moves[self.mover(set)].push(node);
            }
            let Some(set) = self.set_at(node).filter(|&set| self.members(set).len() > 1) else { continue };
            let own = &mut moves[self.mover(set)];
            leave(own, node);
            let last = own.last().and_then(|&child| self.parent(child));
            let last = last.map(|(above, action)| (self.set_at(above), action));
            if *latest.entry(set).or_insert(last) != last {
                return Some(set);
            }
        }
        None
    }
}

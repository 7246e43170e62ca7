//! A subgame with the smaller subgames cut off. Equilibria are found layer by layer, from the leaves up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Role, Tree};
use crate::limits::{Budget, Stop};

/// Its nodes are called spots, and are numbered level by level, so that a spot's children are neighbours.
pub struct Layer<'a> {
    pub tree: &'a Tree,
    spots: Vec<Spot>,
    /// The nodes at which it ends: leaves, and roots of smaller subgames.
    pub exits: Vec<usize>,
    /// Its information sets. A set's place here is its slot.
    pub sets: Vec<usize>,
    /// For each slot, the set's spots in the order of its histories.
    pub members: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Spot {
    node: u32,
    parent: u32,
    children: [u32; 2],
    /// An exit's place, or a decision's slot.
    place: u32,
}

pub enum Part<'a> {
    Exit(usize),
    Chance(&'a [crate::formula::Value]),
    Slot(usize),
}

impl<'a> Layer<'a> {
    pub fn new(tree: &'a Tree, root: usize) -> Layer<'a> {
        Layer::until(tree, root, Tree::starts_subgame)
    }

    /// The whole tree as one layer.
    pub fn whole(tree: &'a Tree) -> Layer<'a> {
        Layer::until(tree, 0, Tree::is_leaf)
    }

    fn until(tree: &'a Tree, root: usize, ends: fn(&Tree, usize) -> bool) -> Layer<'a> {
        let spot =
            |node: usize, parent: usize| Spot { node: node as u32, parent: parent as u32, children: [0; 2], place: 0 };
        let mut layer =
            Layer { tree, spots: vec![spot(root, 0)], exits: Vec::new(), sets: Vec::new(), members: Vec::new() };
        let mut slots = FxHashMap::default();
        let mut at = 0;
        while at < layer.spots.len() {
            let node = layer.node(at);
            if tree.is_leaf(node) || at > 0 && ends(tree, node) {
                layer.spots[at].place = layer.exits.len() as u32;
                layer.exits.push(node);
            } else {
                let first = layer.spots.len();
                layer.spots.extend(tree.children(node).map(|child| spot(child, at)));
                layer.spots[at].children = [first as u32, layer.spots.len() as u32];
                if let Some(set) = tree.set_at(node) {
                    let slot = *slots.entry(set).or_insert(layer.sets.len());
                    if slot == layer.sets.len() {
                        layer.sets.push(set);
                        layer.members.push(Vec::new());
                    }
                    layer.members[slot].push(at);
                    layer.spots[at].place = slot as u32;
                }
            }
            at += 1;
        }
        layer
    }

    pub fn spot_count(&self) -> usize {
        self.spots.len()
    }

    pub fn node(&self, spot: usize) -> usize {
        self.spots[spot].node as usize
    }

    #[inline]
    pub fn part(&self, spot: usize) -> Part<'a> {
        let Spot { node, children, place, .. } = self.spots[spot];
        if children[0] == children[1] {
            return Part::Exit(place as usize);
        }
        if let Role::Chance(odds) = self.tree.role(node as usize) {
            Part::Chance(odds)
        } else {
            Part::Slot(place as usize)
        }
    }

    pub fn children(&self, spot: usize) -> Range<usize> {
        let [first, end] = self.spots[spot].children;
        first as usize..end as usize
    }

    /// Each spot above, with the action that leads from it towards this one.
    pub fn ancestors(&self, spot: usize) -> impl Iterator<Item = (usize, usize)> + use<'_, 'a> {
        let parent = |spot: usize| {
            let above = self.spots[spot].parent as usize;
            (spot > 0).then(|| (above, spot - self.children(above).start))
        };
        std::iter::successors(parent(spot), move |&(above, _)| parent(above))
    }

    pub fn mover(&self, slot: usize) -> usize {
        self.tree.mover(self.sets[slot])
    }

    /// The number of actions in each slot.
    pub fn shape(&self) -> Vec<usize> {
        self.sets.iter().map(|&set| self.tree.actions(set).len()).collect()
    }

    /// Whether it is a single move.
    pub fn is_single(&self) -> bool {
        self.spots.len() == self.exits.len() + 1
    }

    pub fn has_chance(&self) -> bool {
        (0..self.spots.len()).any(|spot| matches!(self.part(spot), Part::Chance(_)))
    }

    /// Whether two players move at once and nothing else happens, so that the exits are a matrix by rows.
    pub fn is_matrix(&self) -> bool {
        let &[rows, columns] = &self.shape()[..] else { return false };
        self.mover(0) != self.mover(1)
            && self.members[0] == [0]
            && self.members[1].iter().copied().eq(1..=rows)
            && self.spots.len() == 1 + rows + rows * columns
    }
}

impl Tree {
    /// The roots of the layers, each after all that lie below it.
    pub fn layer_roots(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.node_count()).rev().filter(|&node| self.starts_subgame(node) && !self.is_leaf(node))
    }

    /// Whether some pure play from the root of its smallest subgame misses a set of several nodes, which leaves
    /// room for beliefs that Bayes' rule does not fix.
    pub fn has_avoidable_set(&self, budget: &Budget) -> Result<bool, Stop> {
        for set in (0..self.set_count()).filter(|&set| self.members(set).len() > 1) {
            if self.can_avoid(set, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn can_avoid(&self, set: usize, budget: &Budget) -> Result<bool, Stop> {
        // The nodes on the way to the set, each with whether movers who saw everything could miss it from there.
        let mut ways: FxHashMap<usize, bool> = self.members(set).map(|node| (node, false)).collect();
        let mut above = Vec::new();
        for member in self.members(set) {
            let mut node = member;
            while let Some((parent, _)) = self.parent(node).filter(|_| !self.starts_subgame(node)) {
                if ways.contains_key(&parent) {
                    break;
                }
                ways.insert(parent, false);
                above.push(parent);
                node = parent;
            }
        }
        above.sort_unstable();
        budget.spend(20 * ways.len() as u64)?;
        let possible = |node: usize| {
            let odds = if let Role::Chance(odds) = self.role(node) { odds } else { &[] };
            let is_possible =
                move |&(action, _): &(usize, usize)| !odds.get(action).is_some_and(super::amount::is_zero);
            self.children(node).enumerate().filter(is_possible).map(|(_, child)| child)
        };
        for &node in above.iter().rev() {
            let mut escapes = possible(node).map(|child| ways.get(&child).is_none_or(|&escapes| escapes));
            let escapes = if self.set_at(node).is_some() { escapes.any(|it| it) } else { escapes.all(|it| it) };
            ways.insert(node, escapes);
        }
        // Now the movers must act alike throughout each of their sets.
        let root = above.first().copied().unwrap_or_else(|| self.first_member(set));
        let mut attempts = vec![(vec![root], FxHashMap::default())];
        'attempts: while let Some((mut pending, chosen)) = attempts.pop() {
            while let Some(node) = pending.pop() {
                budget.spend(20)?;
                match (ways.get(&node), self.set_at(node)) {
                    (None, _) => {}
                    (Some(false), _) => continue 'attempts,
                    (_, None) => pending.extend(possible(node)),
                    (_, Some(other)) if chosen.contains_key(&other) => pending.push(self.child(node, chosen[&other])),
                    (_, Some(other)) => {
                        let options = || self.children(node).enumerate();
                        let leaving = options().find(|(_, child)| !ways.contains_key(child));
                        if self.members(other).len() == 1 && leaving.is_some() {
                            continue;
                        }
                        for (action, child) in options().filter(|(_, child)| ways.get(child) != Some(&false)) {
                            budget.spend((pending.len() + chosen.len()) as u64)?;
                            let mut chosen = chosen.clone();
                            chosen.insert(other, action);
                            attempts.push(([&pending[..], &[child]].concat(), chosen));
                        }
                        continue 'attempts;
                    }
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

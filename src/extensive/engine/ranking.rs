//! Picks the k-th equilibrium, or the k-th outcome, out of the counts that backward induction leaves.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::induction::{Clarity, Induction, Way};
use super::layer::Layer;
use super::{Profile, Role, amount};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::num::Int;

/// The most ways that are kept for the next walk down the tree.
const REMEMBERED: usize = 30_000;

/// The pure equilibria that end in the same leaves.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub leaves: Vec<usize>,
    pub payoffs: Vec<Value>,
    pub count: Int,
    /// One of them, if it was asked for.
    pub sample: Option<Profile>,
}

/// The last subgame on a path that has no equilibrium along the rest of it.
pub struct Detour {
    pub root: usize,
    /// A set, an action there, and the least that it gains in any equilibrium of what follows.
    pub better: Option<(usize, usize, Value)>,
}

pub struct Ranking<'a> {
    induction: &'a Induction<'a>,
    known: FxHashMap<u32, Arc<[Way]>>,
    remembered: usize,
    /// The classes visited so far.
    pub steps: usize,
}

/// A count, as far as ranks can tell it apart from a larger one.
fn capped(count: &Int) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

/// The first item whose share of the ranks holds `rank`, and the rank within that share.
fn pick<T>(items: impl IntoIterator<Item = T>, size: impl Fn(&T) -> u32, mut rank: u32) -> Option<(T, u32)> {
    for item in items {
        match rank.checked_sub(size(&item)) {
            Some(rest) => rank = rest,
            None => return Some((item, rank)),
        }
    }
    None
}

/// Takes the last digit off a rank.
fn digit(rank: &mut u32, base: u32) -> u32 {
    let digit = *rank % base;
    *rank /= base;
    digit
}

impl<'a> Ranking<'a> {
    pub fn new(induction: &'a Induction<'a>) -> Ranking<'a> {
        Ranking { induction, known: FxHashMap::default(), remembered: 0, steps: 0 }
    }

    fn ways(&mut self, class: u32) -> Result<Arc<[Way]>> {
        let induction = self.induction;
        self.steps += 1;
        induction.budget().spend(20)?;
        if let Some(ways) = induction.stored.get(&class).or(self.known.get(&class)) {
            return Ok(ways.clone());
        }
        let node = induction.node_of(class);
        let groups = induction.grouped(induction.ways(&Layer::new(induction.tree, node))?);
        let mut own = Arc::default();
        let is_kept = self.remembered < REMEMBERED;
        for (sibling, group) in induction.classes_at(node).zip(groups) {
            let group: Arc<[Way]> = group.into();
            if is_kept {
                self.remembered += group.len();
                self.known.insert(sibling, group.clone());
            }
            if sibling == class {
                own = group;
            }
        }
        Ok(own)
    }

    fn is_leaf(&self, class: u32) -> bool {
        self.induction.tree.is_leaf(self.induction.node_of(class))
    }

    /// The equilibrium of this rank and its payoffs, unless there are not so many.
    pub fn equilibrium(&mut self, rank: u32) -> Result<Option<(Profile, Vec<Value>)>> {
        let induction = self.induction;
        let size = |class: &u32| capped(induction.count_of(*class));
        let Some((class, rank)) = pick(induction.classes_at(0), size, rank) else { return Ok(None) };
        let mut actions = induction.clear_actions.clone();
        self.fill(vec![(class, rank)], &mut actions)?;
        Ok(Some((Profile::Pure(actions), induction.payoffs_of(class).to_vec())))
    }

    /// Writes the actions of the equilibrium of each rank in each class, apart from the clear ones.
    fn fill(&mut self, mut pending: Vec<(u32, u32)>, actions: &mut [u32]) -> Result<()> {
        let induction = self.induction;
        while let Some((class, rank)) = pending.pop() {
            match induction.clarity(class) {
                Clarity::All => continue,
                Clarity::First => {
                    self.share_rank(induction.node_of(class), rank, &mut pending)?;
                    continue;
                }
                Clarity::NotFirst => {}
            }
            let ways = self.ways(class)?;
            let Some((way, mut rank)) = pick(ways.iter(), |way| capped(&induction.size_of(way)), rank) else {
                continue;
            };
            way.choices.iter().for_each(|&(set, action)| actions[set as usize] = action);
            for classes in self.off_path(way) {
                let rank = digit(&mut rank, capped(&induction.total(classes)));
                pending.extend(pick(classes.iter().copied(), |&class| capped(induction.count_of(class)), rank));
            }
            pending
                .extend(way.on_path.iter().map(|&class| (class, digit(&mut rank, capped(induction.count_of(class))))));
        }
        Ok(())
    }

    /// Picks an equilibrium in each subgame below a move whose best action is clear.
    fn share_rank(&self, node: usize, mut rank: u32, pending: &mut Vec<(u32, u32)>) -> Result<()> {
        let induction = self.induction;
        let tree = induction.tree;
        induction.budget().spend(2 * tree.labels(node).len() as u64)?;
        let taken = tree.child(node, induction.clear_actions[tree.set_at(node).unwrap_or_default()] as usize);
        let size = |class: &u32| capped(induction.count_of(*class));
        let children = tree.children(node).filter(|&child| child != taken).chain([taken]);
        for classes in children.filter(|&child| !tree.is_leaf(child)).map(|child| induction.classes_at(child)) {
            let total = classes.clone().map(|class| size(&class)).fold(0, u32::saturating_add);
            pending.extend(pick(classes, size, digit(&mut rank, total)));
        }
        Ok(())
    }

    fn off_path<'w>(&self, way: &'w Way) -> impl Iterator<Item = &'w Vec<u32>> + use<'w, 'a> {
        let induction = self.induction;
        let taken = induction.node_of(way.on_path[0]);
        way.off_path.iter().filter(move |classes| induction.node_of(classes[0]) != taken)
    }

    /// The outcome of this rank, unless there are not so many.
    pub fn outcome(&mut self, rank: u32, with_sample: bool) -> Result<Option<Outcome>> {
        let induction = self.induction;
        let size = |class: &u32| induction.outcomes_of(&[*class]);
        let Some((class, rank)) = pick(induction.classes_at(0), size, rank) else { return Ok(None) };
        let payoffs = induction.payoffs_of(class).to_vec();
        let mut outcome = Outcome { leaves: Vec::new(), payoffs, count: Int::ONE, sample: None };
        let mut actions = if with_sample { induction.clear_actions.clone() } else { Vec::new() };
        let mut unreached = Vec::new();
        let mut pending = vec![(class, rank)];
        while let Some((class, rank)) = pending.pop() {
            if self.is_leaf(class) {
                outcome.leaves.push(induction.node_of(class));
                continue;
            }
            let ways = self.ways(class)?;
            let paths = ways.chunk_by(|a, b| a.on_path == b.on_path);
            let size = |ways: &&[Way]| induction.outcomes_of(&ways[0].on_path);
            let Some((alike @ [way, ..], mut rank)) = pick(paths, size, rank) else { continue };
            outcome.count *= alike.iter().map(|way| &way.fillings).sum::<Int>();
            pending.extend(way.on_path.iter().map(|&class| (class, digit(&mut rank, induction.outcomes_of(&[class])))));
            if with_sample {
                way.choices.iter().for_each(|&(set, action)| actions[set as usize] = action);
                unreached.extend(self.off_path(way).map(|classes| (classes[0], 0)));
            }
        }
        self.fill(unreached, &mut actions)?;
        outcome.leaves.sort_unstable();
        outcome.sample = with_sample.then_some(Profile::Pure(actions));
        Ok(Some(outcome))
    }

    /// Whether some equilibrium of a subgame ends in this leaf for certain.
    fn ends_in(&mut self, root: usize, leaf: usize) -> Result<bool> {
        let induction = self.induction;
        let mut pending: Vec<_> = induction.classes_at(root).collect();
        let mut seen = FxHashSet::default();
        while let Some(class) = pending.pop() {
            let node = induction.node_of(class);
            if node == leaf {
                return Ok(true);
            }
            if (node..induction.tree.end(node)).contains(&leaf) && seen.insert(class) {
                pending.extend(self.ways(class)?.iter().filter(|way| way.on_path.len() == 1).map(|way| way.on_path[0]));
            }
        }
        Ok(false)
    }

    /// Why no equilibrium ends in this leaf for certain, unless one does.
    pub fn objection_to(&mut self, leaf: usize) -> Result<Option<Detour>> {
        if self.ends_in(0, leaf)? {
            return Ok(None);
        }
        let induction = self.induction;
        let tree = induction.tree;
        let roots: Vec<_> =
            tree.ancestors(leaf).map(|(node, _)| node).filter(|&node| tree.starts_subgame(node)).collect();
        // A path that holds from some root on holds from every later one.
        let (mut holding, mut failing) = (0, roots.len().saturating_sub(1));
        while holding < failing {
            let middle = (holding + failing) / 2;
            if self.ends_in(roots[middle], leaf)? { holding = middle + 1 } else { failing = middle }
        }
        let root = roots.get(failing).copied().unwrap_or(0);
        let way: Vec<_> = tree.ancestors(leaf).filter(|&(node, _)| node >= root).collect();
        let own = if let Role::Leaf(payoffs) = tree.role(leaf) { payoffs } else { &[] };
        let layer = Layer::new(tree, root);
        let steps = &way[way.len() - if layer.is_matrix() { 2 } else { usize::from(layer.is_single()) }..];
        let mut best: Option<(usize, usize, Value)> = None;
        for &(node, _) in steps {
            let Some(set) = tree.set_at(node) else { continue };
            let player = tree.mover(set);
            for action in 0..tree.actions(set).len() {
                let take =
                    |at, &(other, taken): &(usize, usize)| tree.child(at, if other == node { action } else { taken });
                let Some(least) = induction.least(steps.iter().rev().fold(root, take), player) else { continue };
                let gain = amount::subtract(least, &own[player]);
                if !induction.is_at_most(&gain, best.as_ref().map_or(&amount::ZERO, |best| &best.2)) {
                    best = Some((set, action, gain));
                }
            }
        }
        Ok(Some(Detour { root, better: best }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::extensive::engine::{Unknowns, random};
    use crate::limits::Budget;
    use crate::region::Region;

    #[test]
    fn shortcuts_change_no_count_or_rank() {
        for seed in 0..150 {
            let trees = [Arc::new(random::Grower::new(seed).hiding(seed % 3 == 0).tree(4))];
            let unknowns = Unknowns::new(&trees, false, false, &Budget::default()).unwrap();
            let [quick, plain] = [true, false].map(|takes_shortcuts| {
                let induction = Induction::new(&trees[0], &unknowns, &Region::is_everything, takes_shortcuts).unwrap();
                let mut ranking = Ranking::new(&induction);
                let profiles: Vec<_> = (0..20).map(|rank| ranking.equilibrium(rank).unwrap()).collect();
                let outcomes: Vec<_> = (0..5).map(|rank| ranking.outcome(rank, true).unwrap()).collect();
                (induction.count(), profiles, outcomes)
            });
            assert_eq!(quick, plain, "{seed}");
        }
    }
}

//! Backward induction over pure strategies, with ties.
//!
//! Each subgame keeps only the payoffs that its equilibria can have, and how many have each. So equilibria are
//! counted without being listed.

use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::amount::{self, PayoffLists};
use super::layer::Layer;
use super::{Role, Tree, Unknowns};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::{self, Int};
use crate::region::{Case, Path, Region};
use crate::sort::Sort;

const AT_LEAF: u32 = 1 << 31;

/// The pure equilibria of one subgame that have the same payoffs.
#[derive(Clone, Copy)]
struct Class {
    node: u32,
    /// A place in `payoffs`, or with the bit `AT_LEAF` a leaf that has them.
    payoffs: u32,
    /// A place in `counts`.
    count: u32,
    /// The number of different outcomes, up to the most that fits.
    outcomes: u32,
    clarity: Clarity,
}

/// Which moves of a subgame have a clear best action, and so need no [`Way`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clarity {
    NotFirst,
    First,
    All,
}

/// For each of some exits, the classes that may stand there.
pub(super) type Allowed = Arc<[Vec<u32>]>;

/// Equilibria of a subgame that agree in its top layer, and in their classes on the path below.
#[derive(Clone)]
pub(super) struct Way {
    /// Sets, each with its action.
    pub choices: Vec<(u32, u32)>,
    /// The class at each exit that play may take.
    pub on_path: Vec<u32>,
    /// The classes that may stand at each exit that is no leaf. An exit on the path is passed over.
    pub off_path: Allowed,
    /// The number of ways to fill in the exits off the path.
    pub fillings: Int,
    pub payoffs: Vec<Value>,
}

pub struct Induction<'a> {
    pub(super) tree: &'a Tree,
    pub(super) unknowns: &'a Unknowns,
    /// Whether some conditions hold for the values of the symbols at hand.
    pub(super) holds: &'a dyn Fn(&Region) -> bool,
    /// A leaf's one class has the leaf's number, and is not stored. These are numbered on from the last node.
    classes: Vec<Class>,
    /// The classes of each subgame that is no leaf, by its root.
    ranges: Vec<[u32; 2]>,
    payoffs: PayoffLists,
    counts: Vec<Int>,
    count_bits: usize,
    /// The ways of classes that stand for the first few outcomes of chance, and of those built on them.
    /// Any other class's ways are found again when needed, which saves their memory.
    pub(super) stored: FxHashMap<u32, Arc<[Way]>>,
    /// For each set, its clear best action, or else 0.
    pub(super) clear_actions: Vec<u32>,
    /// The root of a subgame that has no pure equilibrium.
    pub barren: Option<usize>,
}

impl<'a> Induction<'a> {
    /// Splits the values of the symbols into cases in which every comparison goes one way, and asks about each.
    pub fn by_cases<T>(
        tree: &Tree,
        unknowns: &Unknowns,
        ask: &dyn Fn(&Induction) -> Result<T>,
    ) -> Result<Vec<Case<T>>> {
        if tree.is_rational() {
            let value = ask(&Induction::new(tree, unknowns, &Region::is_everything, true)?)?;
            return Ok(vec![Case { region: Region::default(), value }]);
        }
        let in_one_case = |path: &mut Path| {
            let path = RefCell::new(path);
            // Comparisons cannot fail, so a stop is kept for afterwards. The budget soon ends the work anyway.
            let stop = Cell::new(None);
            let holds = |region: &Region| {
                let answer = path.borrow_mut().satisfies_all(region.conditions());
                stop.set(stop.get().or(answer.err()));
                !region.is_contradictory() && answer == Ok(true)
            };
            let answer = Induction::new(tree, unknowns, &holds, false).and_then(|induction| ask(&induction));
            stop.get().map_or(answer, |stop| Err(stop.into()))
        };
        let mut cases = Vec::new();
        for part in unknowns.in_case(tree).parts.iter().filter(|part| !part.is_contradictory()) {
            cases.extend(unknowns.space.explore(part, in_one_case)?);
        }
        Ok(cases)
    }

    /// Only a tree of rational numbers may take shortcuts.
    pub(super) fn new(
        tree: &'a Tree,
        unknowns: &'a Unknowns,
        holds: &'a dyn Fn(&Region) -> bool,
        takes_shortcuts: bool,
    ) -> Result<Induction<'a>> {
        let mut induction = Induction {
            tree,
            unknowns,
            holds,
            classes: Vec::new(),
            ranges: vec![[0; 2]; tree.node_count()],
            payoffs: PayoffLists::new(tree.players.len()),
            counts: vec![Int::ONE],
            count_bits: 0,
            stored: FxHashMap::default(),
            clear_actions: vec![0; tree.set_count()],
            barren: None,
        };
        for node in tree.layer_roots() {
            let classes = match takes_shortcuts.then(|| induction.clear_best(node)).flatten() {
                Some((action, best)) => induction.pass_up(node, action, best)?,
                None => induction.solve(&Layer::new(tree, node))?,
            };
            if classes.is_empty() {
                induction.barren = Some(node);
                break;
            }
            induction.ranges[node] = [classes.start, classes.end];
        }
        Ok(induction)
    }

    pub(super) fn budget(&self) -> &Budget {
        self.unknowns.space.budget()
    }

    #[inline]
    pub(super) fn classes_at(&self, node: usize) -> Range<u32> {
        if self.tree.is_leaf(node) { node as u32..node as u32 + 1 } else { self.ranges[node][0]..self.ranges[node][1] }
    }

    #[inline]
    fn class(&self, class: u32) -> Class {
        match (class as usize).checked_sub(self.tree.node_count()) {
            Some(place) => self.classes[place],
            None => Class { node: class, payoffs: class | AT_LEAF, count: 0, outcomes: 1, clarity: Clarity::All },
        }
    }

    fn next_class(&self) -> u32 {
        (self.tree.node_count() + self.classes.len()) as u32
    }

    pub(super) fn node_of(&self, class: u32) -> usize {
        self.class(class).node as usize
    }

    pub(super) fn clarity(&self, class: u32) -> Clarity {
        self.class(class).clarity
    }

    #[inline]
    pub(super) fn payoffs_of(&self, class: u32) -> &[Value] {
        let place = self.class(class).payoffs;
        match (place >= AT_LEAF).then(|| self.tree.role((place - AT_LEAF) as usize)) {
            Some(Role::Leaf(payoffs)) => payoffs,
            _ => self.payoffs.get(place),
        }
    }

    pub(super) fn count_of(&self, class: u32) -> &Int {
        &self.counts[self.class(class).count as usize]
    }

    pub(super) fn outcomes_of(&self, classes: &[u32]) -> u32 {
        classes.iter().map(|&class| self.class(class).outcomes).fold(1, u32::saturating_mul)
    }

    pub(super) fn size_of(&self, way: &Way) -> Int {
        way.on_path.iter().fold(way.fillings.clone(), |size, &class| size * self.count_of(class))
    }

    /// The number of pure subgame-perfect equilibria.
    pub fn count(&self) -> Int {
        self.classes_at(0).map(|class| self.count_of(class)).sum()
    }

    /// If a subgame starts with a single move, an action with just one class that pays more than any other can.
    fn clear_best(&self, root: usize) -> Option<(u32, u32)> {
        let tree = self.tree;
        let player = tree.mover(tree.set_at(root)?);
        let mut most = None;
        let mut best = None;
        for (action, child) in (0..).zip(tree.children(root)) {
            if !tree.starts_subgame(child) {
                return None;
            }
            let classes = self.classes_at(child);
            for class in classes.clone() {
                let payoff = &self.payoffs_of(class)[player];
                match most.map_or(Ordering::Greater, |most| amount::compare(payoff, most)) {
                    Ordering::Less => {}
                    Ordering::Equal => best = None,
                    Ordering::Greater => {
                        most = Some(payoff);
                        best = (classes.len() == 1).then_some((action, class));
                    }
                }
            }
        }
        best
    }

    /// Every equilibrium of the other actions' subgames goes with the clear best.
    fn pass_up(&mut self, root: usize, action: u32, best: u32) -> Result<Range<u32>> {
        let tree = self.tree;
        let mut count = Int::ONE;
        let mut clarity = Clarity::All;
        for classes in tree.children(root).map(|child| self.classes_at(child)) {
            if self.clarity(classes.start) != Clarity::All {
                clarity = Clarity::First;
                count *= classes.map(|class| self.count_of(class)).sum::<Int>();
            }
        }
        self.clear_actions[tree.set_at(root).unwrap_or_default()] = action;
        self.budget().spend(3 * tree.labels(root).len() as u64 + num::bit_length(&count) as u64 / 16)?;
        let first = self.next_class();
        self.add(Class { node: root as u32, clarity, ..self.class(best) }, count)?;
        Ok(first..first + 1)
    }

    fn add(&mut self, class: Class, count: Int) -> Result<()> {
        let place = if count.is_one() { 0 } else { self.counts.len() as u32 };
        self.count_bits += num::bit_length(&count);
        self.counts.extend((place > 0).then_some(count));
        self.classes.push(Class { count: place, ..class });
        let limit = self.budget().limits().list;
        if self.classes.len() / 2 > limit || self.count_bits / 400 > limit {
            return Err(Error::past_limit("the game has too many ties to count its equilibria", "list", limit));
        }
        Ok(())
    }

    fn solve(&mut self, layer: &Layer) -> Result<Range<u32>> {
        let root = layer.node(0);
        let has_ties = layer.exits.iter().any(|&exit| self.classes_at(exit).len() > 1);
        match self.tree.role(root) {
            Role::Chance(odds) if layer.is_single() && has_ties => self.add_up(layer, odds),
            _ => self.classify(root, self.ways(layer)?, false),
        }
    }

    /// Takes the outcomes of chance one at a time, merging equal sums, so that their combinations are never listed.
    fn add_up(&mut self, layer: &Layer, odds: &[Value]) -> Result<Range<u32>> {
        let root = layer.node(0);
        let (impossible, possible): (Vec<_>, Vec<_>) =
            layer.exits.iter().zip(odds).partition(|(_, odds)| amount::is_zero(odds));
        let unreached: Vec<Vec<u32>> = impossible.iter().map(|(exit, _)| self.classes_at(**exit).collect()).collect();
        let mut sums: Option<Range<u32>> = None;
        for (&exit, odds) in possible {
            let earlier: Vec<_> = sums.clone().map_or(vec![None], |sums| sums.map(Some).collect());
            let off_path: Arc<[_]> = if sums.is_none() { unreached[..].into() } else { Arc::default() };
            self.check_ways(earlier.len() * self.classes_at(exit).len() + self.stored.len())?;
            let mut ways = Vec::new();
            for (sum, class) in itertools::iproduct!(earlier, self.classes_at(exit)) {
                self.budget().spend(300)?;
                let nothing = || vec![amount::ZERO; self.tree.players.len()];
                let mut payoffs = sum.map_or_else(nothing, |sum| self.payoffs_of(sum).to_vec());
                amount::accumulate(&mut payoffs, odds, self.payoffs_of(class));
                let on_path = sum.into_iter().chain([class]).collect();
                let fillings = off_path.iter().map(|classes| self.total(classes)).product();
                ways.push(Way { choices: Vec::new(), on_path, off_path: off_path.clone(), fillings, payoffs });
            }
            sums = Some(self.classify(root, ways, true)?);
        }
        Ok(sums.unwrap_or_default())
    }

    pub(super) fn total(&self, classes: &[u32]) -> Int {
        classes.iter().map(|&class| self.count_of(class)).sum()
    }

    /// Refuses to hold so many ways at once.
    pub(super) fn check_ways(&self, ways: usize) -> Result<()> {
        let limit = self.budget().limits().list;
        if ways > limit / 4 {
            return Err(Error::past_limit("a subgame has too many different equilibria to count", "list", limit));
        }
        Ok(())
    }

    /// The ways with equal payoffs together, and within each group those with the same outcomes side by side.
    pub(super) fn grouped(&self, mut ways: Vec<Way>) -> Vec<Vec<Way>> {
        if ways.len() == 1 {
            return vec![ways];
        }
        let in_file_order = |&class: &u32| (self.node_of(class), Reverse(class));
        ways.order_by(|a, b| a.on_path.iter().map(in_file_order).cmp(b.on_path.iter().map(in_file_order)));
        let mut places = FxHashMap::default();
        let mut groups: Vec<Vec<Way>> = Vec::new();
        for way in ways {
            let place = *places.entry(way.payoffs.clone()).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(way);
        }
        groups
    }

    fn classify(&mut self, node: usize, ways: Vec<Way>, store: bool) -> Result<Range<u32>> {
        let first = self.next_class();
        for group in self.grouped(ways) {
            let count: Int = group.iter().map(|way| self.size_of(way)).sum();
            let paths = group.chunk_by(|a, b| a.on_path == b.on_path);
            let outcomes = paths.map(|ways| self.outcomes_of(&ways[0].on_path)).fold(0, u32::saturating_add);
            let below = group[0].on_path[0];
            let payoffs = match self.payoffs_of(below) == group[0].payoffs {
                true => self.class(below).payoffs,
                false => self.payoffs.insert(&group[0].payoffs),
            };
            self.budget().spend(group.len() as u64 * (40 + num::bit_length(&count) as u64 / 16))?;
            if store {
                self.stored.insert(self.next_class(), group.into());
            }
            self.add(Class { node: node as u32, payoffs, count: 0, outcomes, clarity: Clarity::NotFirst }, count)?;
        }
        Ok(first..self.next_class())
    }
}

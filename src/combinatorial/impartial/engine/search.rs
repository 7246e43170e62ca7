//! Memoised search for Grundy values, on an explicit stack.
//!
//! It is Tarjan's search for strongly connected components. A position on no cycle gets the mex of its options as
//! soon as they are known; the positions of a cycle are valued together.

use rustc_hash::FxHashMap;

use super::grundy::{Grundy, Mex};
use super::loopy::{self, SmallGrundy, Vertex};
use super::store::{Node, too_many_positions};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::sort::Sort;

/// In a list of options, marks a position that shares its option with the next: together they are a split.
pub const MORE: Node = 1 << 31;

// A node's state is its value, or one of these, or `OPEN` plus the lowest place in `Search::open` that it reaches.
const OPEN: u32 = 1 << 31;
const LOOPY: u32 = u32::MAX - 1;
const UNSEEN: u32 = u32::MAX;

/// Options on the stack allowed for each position of the limit.
const OPTIONS_PER_POSITION: usize = 8;

/// A game graph that numbers its positions as it meets them.
pub trait Arena {
    /// One more than the highest number so far.
    fn len(&self) -> usize;
    fn options(&mut self, node: Node, options: &mut Vec<Node>, budget: &Budget) -> Result<()>;
    /// A rough measure, such as the number of counters, that steers the order of the search.
    fn size(&self, node: Node) -> i64;
}

/// How much a search finds out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Values,
    /// Every win has the value 1, so one winning move settles a position. There must be no splits.
    Outcomes,
}

/// A position being expanded. Its options are `edges[start..end]`, followed by those still to visit.
#[derive(Debug, Clone, Copy)]
struct Frame {
    place: u32,
    start: u32,
    end: u32,
}

#[derive(Debug)]
pub struct Search<A> {
    pub arena: A,
    goal: Goal,
    states: Vec<u32>,
    /// The finite values among the options of each `LOOPY` node.
    exits: FxHashMap<Node, Vec<u32>>,
    /// When each node got its value.
    ranks: Vec<u32>,
    closed: u32,
    /// Visited nodes that have no value yet.
    open: Vec<Node>,
    frames: Vec<Frame>,
    edges: Vec<Node>,
    mex: Mex,
}

impl<A: Arena> Search<A> {
    pub fn new(arena: A, goal: Goal) -> Search<A> {
        let (exits, open, frames, edges, mex) = Default::default();
        Search { arena, goal, states: vec![0], exits, ranks: vec![0], closed: 0, open, frames, edges, mex }
    }

    pub fn value(&mut self, node: Node, budget: &Budget) -> Result<Grundy> {
        self.states.resize(self.arena.len(), UNSEEN);
        if self.states[node as usize] == UNSEEN
            && let Err(error) = self.explore(node, budget)
        {
            // What has a value stays valid for the next question.
            std::mem::take(&mut self.open).into_iter().for_each(|node| self.states[node as usize] = UNSEEN);
            (self.frames, self.edges) = (Vec::new(), Vec::new());
            return Err(error);
        }
        Ok(match self.value_of_sum(&[node]) {
            SmallGrundy::Finite(value) => value.into(),
            SmallGrundy::Loopy(exits) => Grundy::Loopy(exits.into_iter().map(Into::into).collect()),
        })
    }

    /// A winner who always moves to the lowest rank cannot be led round a cycle for ever.
    pub fn rank(&self, node: Node) -> i64 {
        self.ranks.get(node as usize).copied().unwrap_or_default().into()
    }

    fn explore(&mut self, root: Node, budget: &Budget) -> Result<()> {
        self.expand(root, budget)?;
        while let Some(&frame) = self.frames.last() {
            let Some(&next) = self.edges[frame.end as usize..].last() else {
                self.finish(frame, budget)?;
                continue;
            };
            match self.states[next as usize] {
                UNSEEN => self.expand(next, budget)?,
                0 if self.goal == Goal::Outcomes && self.open.len() == frame.place as usize + 1 => self.close(frame, 1),
                _ => self.edges.truncate(self.edges.len() - 1),
            }
        }
        Ok(())
    }

    fn expand(&mut self, node: Node, budget: &Budget) -> Result<()> {
        let start = self.edges.len();
        self.arena.options(node, &mut self.edges, budget)?;
        let end = self.edges.len();
        budget.spend(20 + (end - start) as u64)?;
        if end > budget.limits().positions.saturating_mul(OPTIONS_PER_POSITION).min(1 << 30) {
            return Err(too_many_positions(budget));
        }
        if node.is_multiple_of(1024) {
            budget.report("positions", self.arena.len() as u64, None);
        }
        self.states.resize(self.arena.len(), UNSEEN);
        let frame = Frame { place: self.open.len() as u32, start: start as u32, end: end as u32 };
        self.states[node as usize] = OPEN | frame.place;
        self.open.push(node);
        self.frames.push(frame);
        for index in start..end {
            let option = self.edges[index] & !MORE;
            match self.states[option as usize] {
                UNSEEN => self.edges.push(option),
                0 if self.goal == Goal::Outcomes => {
                    self.close(frame, 1);
                    return Ok(());
                }
                _ => {}
            }
        }
        // Long jumps are visited first. They value positions near the end of the game, which keeps the stack short.
        if self.edges.len() > end + 1 {
            let size = self.arena.size(node);
            self.edges[end..].order_by_key(|&option| self.arena.size(option).abs_diff(size));
        }
        Ok(())
    }

    fn finish(&mut self, frame: Frame, budget: &Budget) -> Result<()> {
        let options = &self.edges[frame.start as usize..frame.end as usize];
        let state = |option: &Node| self.states[(option & !MORE) as usize];
        if options.iter().all(|option| state(option) < OPEN) {
            let mut sum = 0;
            let values = options.iter().filter_map(|option| {
                sum ^= state(option);
                (option & MORE == 0).then(|| std::mem::take(&mut sum))
            });
            let value = self.mex.of(options.len(), values);
            self.close(frame, if self.goal == Goal::Outcomes { value.min(1) } else { value });
            return Ok(());
        }
        let lowest = options.iter().map(state).filter(|&state| state >= OPEN).min().unwrap_or(UNSEEN);
        self.edges.truncate(frame.start as usize);
        self.frames.pop();
        if lowest < OPEN | frame.place {
            self.states[self.open[frame.place as usize] as usize] = lowest;
            return Ok(());
        }
        self.close_cycle(frame.place as usize, budget)
    }

    /// Gives the top frame's node its value.
    fn close(&mut self, frame: Frame, value: u32) {
        self.settle(self.open[frame.place as usize], SmallGrundy::Finite(value));
        self.open.pop();
        self.frames.pop();
        self.edges.truncate(frame.start as usize);
    }

    fn settle(&mut self, node: Node, value: SmallGrundy) {
        self.ranks.resize(self.states.len(), 0);
        self.closed += 1;
        self.ranks[node as usize] = self.closed;
        self.states[node as usize] = match value {
            SmallGrundy::Finite(value) => value,
            SmallGrundy::Loopy(exits) => {
                self.exits.insert(node, exits);
                LOOPY
            }
        };
    }

    /// Values the open nodes from `first`, which form a strongly connected component.
    fn close_cycle(&mut self, first: usize, budget: &Budget) -> Result<()> {
        for (index, &node) in self.open[first..].iter().enumerate() {
            self.states[node as usize] = OPEN | index as u32;
        }
        let mut vertices = Vec::with_capacity(self.open.len() - first);
        let mut options = Vec::new();
        for &node in &self.open[first..] {
            options.clear();
            self.arena.options(node, &mut options, budget)?;
            budget.spend(20 + options.len() as u64)?;
            vertices.push(self.vertex(&options)?);
        }
        for (index, value) in loopy::solve(&vertices, self.goal, budget)? {
            self.settle(self.open[first + index], value);
        }
        self.open.truncate(first);
        Ok(())
    }

    fn vertex(&self, options: &[Node]) -> Result<Vertex> {
        let mut vertex = Vertex::default();
        let state = |option: &Node| self.states[(option & !MORE) as usize];
        for option in options.split_inclusive(|option| option & MORE == 0) {
            match option.iter().map(state).find(|state| (OPEN..LOOPY).contains(state)) {
                None => vertex.outside.push(self.value_of_sum(option)),
                Some(state) if option.len() == 1 => vertex.inside.push(state & !OPEN),
                Some(_) => {
                    return Err(Error::unsupported("a position can come back as one of the pieces of a `split`")
                        .with_help("play may then pile up components without end, which is out of reach"));
                }
            }
        }
        Ok(vertex)
    }

    /// The value of a sum of valued nodes.
    fn value_of_sum(&self, nodes: &[Node]) -> SmallGrundy {
        let nodes = nodes.iter().map(|node| node & !MORE);
        let sum =
            nodes.clone().map(|node| self.states[node as usize]).filter(|&state| state != LOOPY).fold(0, |a, b| a ^ b);
        let mut loopy = nodes.filter_map(|node| self.exits.get(&node));
        match (loopy.next(), loopy.next()) {
            (None, _) => SmallGrundy::Finite(sum),
            (Some(exits), None) => SmallGrundy::Loopy(exits.iter().map(|exit| exit ^ sum).collect()),
            _ => SmallGrundy::Loopy(Vec::new()),
        }
    }
}

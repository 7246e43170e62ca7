//! The branching step of the search for all equilibria, after Audet, Hansen, Jaumard and Savard.
//!
//! A node is a face of each player's polyhedron. It branches on an open label: tight on one side, or else positive
//! there and tight on the other. The two cases are disjoint, so each equilibrium lies under exactly one leaf.

use super::face::Mark;
use crate::limits::Stop;
use crate::linalg::Meter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feasibility {
    Feasible,
    /// Proved.
    Empty,
    /// Only floats say this.
    Unsure,
}

/// A face of one player's polyhedron, with a current point.
pub trait Side: Clone {
    type Context;

    /// In bytes, roughly.
    fn size(&self) -> usize;

    /// Whether the face is known for certain to be a single point.
    fn is_point(&self) -> bool;

    /// The value of every variable at the current point.
    fn estimate(&self, values: &mut [f64]);

    /// Makes `child` the part of this face where `variable` is zero.
    fn tighten_into(
        &self,
        variable: usize,
        child: &mut Self,
        context: &Self::Context,
        marks: &[Mark],
        meter: &mut Meter,
    ) -> Result<Feasibility, Stop>;

    /// Keeps the part where `variable` is positive. False if that is proved empty.
    fn loosen(&mut self, variable: usize, meter: &mut Meter) -> Result<bool, Stop>;
}

/// A label, as its variable on each side.
pub type Label = [usize; 2];

/// The decisions on the way to a node. They are enough to rebuild it.
#[derive(Debug, Clone)]
pub struct Marks {
    /// Player 1's variables, then player 2's. On each side the player's own actions come first.
    marks: Vec<Mark>,
    /// The labels that are tight on neither side.
    open: Vec<Label>,
    shape: [usize; 2],
}

impl Marks {
    pub fn new([m, n]: [usize; 2]) -> Marks {
        let open = (0..m).map(|i| [i, n + i]).chain((0..n).map(|j| [m + j, j])).collect();
        Marks { marks: vec![Mark::Free; 2 * (m + n)], open, shape: [m, n] }
    }

    /// Makes the label of one player's action tight on the given side.
    pub fn decide(&mut self, player: usize, action: usize, side: usize) {
        if let Some(at) = self.open.iter().position(|label| label[player] == action) {
            self.close(at, side);
        }
    }

    pub fn side(&self, side: usize) -> &[Mark] {
        &self.marks[side * self.labels()..][..self.labels()]
    }

    pub fn open(&self) -> &[Label] {
        &self.open
    }

    fn labels(&self) -> usize {
        self.marks.len() / 2
    }

    fn owner(&self, label: Label) -> usize {
        usize::from(label[0] >= self.shape[0])
    }

    /// Makes an open label, given by its place, tight on one side.
    fn close(&mut self, at: usize, side: usize) {
        let label = self.open.swap_remove(at);
        self.set(side, label, Mark::Tight);
    }

    fn set(&mut self, side: usize, label: Label, mark: Mark) {
        let at = side * self.labels() + label[side];
        self.marks[at] = mark;
    }
}

#[derive(Clone)]
pub struct Node<S> {
    pub sides: [S; 2],
    pub marks: Marks,
}

/// Where following a node led.
pub enum Step<S> {
    Dead,
    /// Every label is decided, or one side is a point that decides the rest.
    Leaf,
    /// The node became one child, and this is the other.
    Split(Box<Node<S>>),
    /// Floats can take the node no further.
    Unsure,
}

/// Working space, so that a step seldom allocates.
pub struct Brancher<S> {
    children: [S; 2],
    values: [Vec<f64>; 2],
    spare: Vec<Box<Node<S>>>,
}

impl<S: Side> Brancher<S> {
    pub fn new(node: &Node<S>) -> Self {
        Brancher {
            children: node.sides.clone(),
            values: [0, 1].map(|_| vec![0.0; node.marks.labels()]),
            spare: Vec::new(),
        }
    }

    /// Keeps a finished node's memory for a later one.
    pub fn recycle(&mut self, node: Box<Node<S>>) {
        if self.spare.len() < 8 {
            self.spare.push(node);
        }
    }

    /// Decides labels for as long as only one branch is possible.
    pub fn follow(
        &mut self,
        node: &mut Node<S>,
        contexts: [&S::Context; 2],
        meter: &mut Meter,
    ) -> Result<Step<S>, Stop> {
        let mut stale = 0..2;
        while !node.marks.open.is_empty() && !node.sides.iter().any(S::is_point) {
            meter.spend(8 + node.marks.labels() as u64 / 2)?;
            stale.for_each(|side| node.sides[side].estimate(&mut self.values[side]));
            let (at, first) = self.choose(&node.marks);
            let label = node.marks.open[at];
            let second = 1 - first;
            let mut possible = [false; 2];
            for side in [first, second] {
                // Once the first child is built, its parent face is needed only where the label is positive.
                if side == second && possible[first] && !node.sides[first].loosen(label[first], meter)? {
                    break;
                }
                let child = &mut self.children[side];
                let marks = node.marks.side(side);
                match node.sides[side].tighten_into(label[side], child, contexts[side], marks, meter)? {
                    Feasibility::Unsure => return Ok(Step::Unsure),
                    outcome => possible[side] = outcome == Feasibility::Feasible,
                }
            }
            let side = match possible {
                [false, false] => return Ok(Step::Dead),
                [true, true] => return Ok(Step::Split(self.split(node, at, first))),
                [on_first_side, _] => usize::from(!on_first_side),
            };
            std::mem::swap(&mut node.sides[side], &mut self.children[side]);
            node.marks.close(at, side);
            stale = side..side + 1;
        }
        Ok(Step::Leaf)
    }

    /// The place of the open label that is furthest from tight on both sides, and the side whose branch takes the ties.
    fn choose(&self, marks: &Marks) -> (usize, usize) {
        let mut best = 0;
        let mut widest = -1.0;
        for (at, &label) in marks.open.iter().enumerate() {
            let owner = marks.owner(label);
            let weight = self.values[owner][label[owner]];
            let slack = self.values[1 - owner][label[1 - owner]];
            // Among unplayed actions, the one that is furthest from a best response is the likeliest to be ruled out.
            let gap = (weight + 0.02) * (slack + 1e-12);
            (best, widest) = if gap > widest { (at, gap) } else { (best, widest) };
        }
        // Where a label is tight already it may be tight throughout, and then there is no second branch.
        let label = marks.open[best];
        let owner = marks.owner(label);
        let is_zero = |side: usize| self.values[side][label[side]] == 0.0;
        (best, if is_zero(owner) && !is_zero(1 - owner) { owner } else { 1 - owner })
    }

    fn split(&mut self, node: &mut Node<S>, at: usize, first: usize) -> Box<Node<S>> {
        let mut sibling = self.spare.pop().unwrap_or_else(|| Box::new(node.clone()));
        sibling.marks.marks.copy_from_slice(&node.marks.marks);
        sibling.marks.open.clone_from(&node.marks.open);
        std::mem::swap(&mut sibling.sides, &mut self.children);
        std::mem::swap(&mut node.sides[first], &mut sibling.sides[first]);
        sibling.marks.set(first, node.marks.open[at], Mark::Positive);
        sibling.marks.close(at, 1 - first);
        node.marks.close(at, first);
        sibling
    }
}

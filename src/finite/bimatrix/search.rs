//! The branching step of the search for all equilibria, after Audet, Hansen, Jaumard and Savard.
//!
//! A node is a face of each player's polyhedron. It branches on an open label: tight on one side, or else positive
//! there and tight on the other. The two cases are disjoint, so each equilibrium lies under exactly one leaf.

use super::face::Mark;
use crate::limits::Stop;
use crate::linalg::Meter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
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
    ) -> Result<Outcome, Stop>;

    /// Keeps the part where `variable` is positive. False if that is proved empty.
    fn loosen(&mut self, variable: usize, meter: &mut Meter) -> Result<bool, Stop>;
}

/// The decisions on the way to a node. They are enough to rebuild it.
#[derive(Debug, Clone)]
pub struct Marks {
    /// Player 1's variables, then player 2's. On each side the player's own actions come first.
    marks: Vec<Mark>,
    shape: [usize; 2],
}

impl Marks {
    pub fn new(shape: [usize; 2]) -> Marks {
        Marks { marks: vec![Mark::Free; 2 * (shape[0] + shape[1])], shape }
    }

    /// Makes the label of one player's action tight on the given side.
    pub fn decide(&mut self, player: usize, action: usize, side: usize) {
        let variable = if side == player { action } else { self.shape[side] + action };
        self.set(side, [variable; 2], Mark::Tight);
    }

    pub fn side(&self, side: usize) -> &[Mark] {
        &self.marks[side * self.labels()..][..self.labels()]
    }

    fn labels(&self) -> usize {
        self.marks.len() / 2
    }

    /// The labels that are tight on neither side, each as its variable on both.
    #[inline]
    pub fn open(&self) -> impl Iterator<Item = [usize; 2]> {
        self.all().filter(|&label| self.is_open(label))
    }

    #[inline]
    fn all(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [m, n] = self.shape;
        (0..m + n).map(move |label| [label, if label < m { label + n } else { label - m }])
    }

    #[inline]
    fn is_open(&self, label: [usize; 2]) -> bool {
        (self.marks[label[0]] == Mark::Free) & (self.marks[self.labels() + label[1]] == Mark::Free)
    }

    fn set(&mut self, side: usize, label: [usize; 2], mark: Mark) {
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
        (0..2).for_each(|side| node.sides[side].estimate(&mut self.values[side]));
        while !node.sides.iter().any(S::is_point) {
            meter.spend(8 + node.marks.labels() as u64 / 2)?;
            let Some((label, first)) = self.choose(&node.marks) else { break };
            let second = 1 - first;
            let mut possible = [false; 2];
            for side in [first, second] {
                // Once the first child is built, its parent face is needed only where the label is positive.
                if side == second && possible[first] && !node.sides[first].loosen(label[first], meter)? {
                    break;
                }
                let (child, marks) = (&mut self.children[side], node.marks.side(side));
                match node.sides[side].tighten_into(label[side], child, contexts[side], marks, meter)? {
                    Outcome::Unsure => return Ok(Step::Unsure),
                    outcome => possible[side] = outcome == Outcome::Feasible,
                }
            }
            let side = match possible {
                [false, false] => return Ok(Step::Dead),
                [true, true] => return Ok(Step::Split(self.split(node, label, first))),
                [on_first_side, _] => usize::from(!on_first_side),
            };
            std::mem::swap(&mut node.sides[side], &mut self.children[side]);
            node.marks.set(side, label, Mark::Tight);
            node.sides[side].estimate(&mut self.values[side]);
        }
        Ok(Step::Leaf)
    }

    /// The open label that is furthest from tight on both sides, and the side whose branch takes the ties.
    fn choose(&self, marks: &Marks) -> Option<([usize; 2], usize)> {
        let (mut best, mut widest) = (None, -1.0);
        for label in marks.all() {
            let owner = usize::from(label[0] >= marks.shape[0]);
            let [weight, slack] = [owner, 1 - owner].map(|side| self.values[side][label[side]].abs());
            // Among unplayed actions, the one that is furthest from a best response is the likeliest to be ruled out.
            let gap = (weight + 0.02) * (slack + 1e-12);
            // `max` turns a NaN into zero, so that an open label is never passed over.
            let gap = if marks.is_open(label) { gap.max(0.0) } else { -1.0 };
            (best, widest) = if gap > widest { (Some(label), gap) } else { (best, widest) };
        }
        // Where a label is tight already it may be tight throughout, and then there is no second branch.
        let label = best?;
        let responding = usize::from(label[0] < marks.shape[0]);
        let is_zero = |side: usize| self.values[side][label[side]] == 0.0;
        Some((label, if is_zero(1 - responding) && !is_zero(responding) { 1 - responding } else { responding }))
    }

    fn split(&mut self, node: &mut Node<S>, label: [usize; 2], first: usize) -> Box<Node<S>> {
        let second = 1 - first;
        let mut sibling = self.spare.pop().unwrap_or_else(|| Box::new(node.clone()));
        sibling.marks.marks.copy_from_slice(&node.marks.marks);
        std::mem::swap(&mut sibling.sides, &mut self.children);
        std::mem::swap(&mut node.sides[first], &mut sibling.sides[first]);
        node.marks.set(first, label, Mark::Tight);
        sibling.marks.set(first, label, Mark::Positive);
        sibling.marks.set(second, label, Mark::Tight);
        sibling
    }
}

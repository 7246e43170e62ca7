//! The walk over the search tree: its order, its threads, and the vertices at its leaves.

mod sample;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use nalgebra::DMatrix;

use super::Strategy;
use super::equilibria::{Equilibria, Leaves, capacity};
use super::face::{Mark, face, simplified};
use super::search::{Brancher, Marks, Node, Side, Step};
use super::steering::{Rounded, SteeredFace};
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::{Int, bit_length};
use crate::parallel;
use crate::polytope::{CONSTANT, Dictionary, for_each_vertex};
use crate::sort::Sort;
use crate::strategic::finite::engine::dominance::OwnPayoffs;

/// The search is cut into this many subtrees, however many threads there are, so that its work is always the same.
const SUBTREES: usize = 64;

/// Past this many bytes of waiting nodes in one list, further ones are kept as marks and rebuilt in their turn.
const WAITING_BYTES: usize = 32 << 20;

/// Payoffs of at most this many bits tie often and pivot quickly in machine words, so floats would not help.
const SMALL_BITS: usize = 3;

/// The numbers that a list may hold before its final length is estimated.
const TRIAL: usize = 150_000;

#[derive(Clone)]
enum Task {
    Steered(Box<Node<SteeredFace>>),
    Exact(Box<Node<Dictionary>>),
    Marked(Marks),
}

/// What one thread has found, and its working space.
struct Worker<'a> {
    meter: Meter<'a>,
    waiting: VecDeque<Task>,
    leaves: Leaves,
    steered: Option<Brancher<SteeredFace>>,
    exact: Option<Brancher<Dictionary>>,
}

impl<'a> Worker<'a> {
    fn new(task: Task, budget: &'a Budget) -> Self {
        Worker {
            meter: Meter::new(budget),
            waiting: [task].into(),
            leaves: Leaves::default(),
            steered: None,
            exact: None,
        }
    }

    fn queue<S: Side>(&mut self, later: Box<Node<S>>, next: Box<Node<S>>, task: fn(Box<Node<S>>) -> Task) {
        let fits = self.waiting.len() * later.sides.iter().map(S::size).sum::<usize>() <= WAITING_BYTES;
        self.waiting.push_back(if fits { task(later) } else { Task::Marked(later.marks) });
        self.waiting.push_back(task(next));
    }
}

pub struct Tree<'a> {
    /// How many actions each player has, and those that the search considers.
    shape: [usize; 2],
    actions: &'a [Vec<usize>],
    /// For each side, the other player's payoffs against those actions.
    matrices: [DMatrix<Int>; 2],
    rounded: [Rounded; 2],
    /// The numbers in the list so far, and the most that it may hold.
    stored: AtomicUsize,
    room: AtomicUsize,
    budget: &'a Budget,
}

impl<'a> Tree<'a> {
    pub fn new(payoffs: &[OwnPayoffs; 2], actions: &'a [Vec<usize>], budget: &'a Budget) -> Self {
        let matrices = [0, 1].map(|side| simplified(&payoffs[1 - side].matrix, &actions[1 - side], &actions[side]));
        let shape = payoffs[0].matrix.shape().into();
        let rounded = matrices.each_ref().map(Rounded::new);
        Tree { shape, actions, matrices, rounded, stored: AtomicUsize::new(0), room: AtomicUsize::new(0), budget }
    }

    pub fn has_small_payoffs(&self) -> bool {
        self.matrices.iter().flatten().all(|payoff| bit_length(payoff) <= SMALL_BITS)
    }

    pub fn root(&self) -> Marks {
        Marks::new([0, 1].map(|side| self.actions[side].len()))
    }

    pub fn search_exactly(&self, marks: Marks) -> Equilibria {
        self.search(Task::Marked(marks))
    }

    pub fn search_steered(&self) -> Equilibria {
        self.search(Task::Steered(Box::new(Node {
            sides: self.rounded.each_ref().map(Rounded::polyhedron),
            marks: self.root(),
        })))
    }

    /// A list that outgrows a trial is sampled first, so that one far too long to hold is refused early.
    fn search(&self, root: Task) -> Equilibria {
        let capacity = capacity(self.budget);
        let trial = capacity.min(TRIAL);
        let found = self.list(root.clone(), trial);
        if found.stopped != Some(Stop::Quota) || trial == capacity || self.budget.stopped().is_some() {
            return found;
        }
        match self.estimate(root.clone(), capacity as f64) {
            Ok(None) => self.list(root, capacity),
            Ok(at_least) => Equilibria { stopped: Some(Stop::Quota), estimate: at_least, ..Equilibria::default() },
            Err(stop) => Equilibria { stopped: Some(stop), ..found },
        }
    }

    fn list(&self, root: Task, room: usize) -> Equilibria {
        self.stored.store(0, Relaxed);
        self.room.store(room, Relaxed);
        let mut top = Worker::new(root, self.budget);
        let stopped = self.work(&mut top, |waiting| (waiting.len() < SUBTREES).then(|| waiting.pop_front())?).err();
        let tasks = if stopped.is_none() { Vec::from(top.waiting) } else { Vec::new() };
        let finished = AtomicU64::new(0);
        let total = tasks.len() as u64;
        self.budget.report("branches", 0, Some(total));
        let results = parallel::map(tasks, |task| {
            let mut worker = Worker::new(task, self.budget);
            let stopped = self.work(&mut worker, VecDeque::pop_back).err();
            self.budget.report("branches", finished.fetch_add(1, Relaxed) + 1, Some(total));
            (worker.leaves, stopped)
        });
        let (leaves, stops): (Vec<_>, Vec<_>) = results.into_iter().chain([(top.leaves, stopped)]).unzip();
        Equilibria::new(leaves, stops.into_iter().flatten().next())
    }

    fn work(&self, worker: &mut Worker, next: impl Fn(&mut VecDeque<Task>) -> Option<Task>) -> Result<(), Stop> {
        worker.meter.flush()?;
        self.store(0)?;
        while let Some(task) = next(&mut worker.waiting) {
            self.advance(task, worker)?;
        }
        worker.meter.flush()
    }

    fn advance(&self, task: Task, worker: &mut Worker) -> Result<(), Stop> {
        let meter = &mut worker.meter;
        match task {
            Task::Steered(mut node) => {
                let brancher = worker.steered.get_or_insert_with(|| Brancher::new(&node));
                match brancher.follow(&mut node, self.rounded.each_ref(), meter)? {
                    Step::Split(sibling) => worker.queue(node, sibling, Task::Steered),
                    Step::Dead => brancher.recycle(node),
                    Step::Leaf | Step::Unsure => worker.waiting.push_back(Task::Marked(node.marks)),
                }
            }
            Task::Exact(mut node) => {
                let brancher = worker.exact.get_or_insert_with(|| Brancher::new(&node));
                match brancher.follow(&mut node, [&(), &()], meter)? {
                    Step::Split(sibling) => worker.queue(node, sibling, Task::Exact),
                    Step::Dead => brancher.recycle(node),
                    Step::Leaf => {
                        self.leaf(&mut node, &mut worker.leaves, meter)?;
                        brancher.recycle(node);
                    }
                    Step::Unsure => unreachable!("exact faces are never unsure"),
                }
            }
            Task::Marked(marks) => {
                if let Some(x) = face(&self.matrices[0], marks.side(0), meter)?
                    && let Some(y) = face(&self.matrices[1], marks.side(1), meter)?
                {
                    worker.waiting.push_back(Task::Exact(Box::new(Node { sides: [x, y], marks })));
                }
            }
        }
        Ok(())
    }

    fn leaf(
        &self,
        Node { sides, marks }: &mut Node<Dictionary>,
        leaves: &mut Leaves,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // If labels are still open, one side is a point, and each label that it lacks must be tight on the other.
        let point = usize::from(!sides[0].is_point());
        for label in marks.open() {
            meter.spend(6)?;
            let is_lacking = sides[point].positive().any(|(variable, _)| variable == label[point]);
            if is_lacking && !sides[1 - point].tighten(label[1 - point], meter)? {
                return Ok(());
            }
        }
        // The side with fewer dimensions goes first, so that a stop on the other still leaves pairs to keep.
        let first = usize::from(sides[1].columns().len() < sides[0].columns().len());
        let before = leaves.corners.each_ref().map(Vec::len);
        let mut listed = self.corners(first, &mut sides[first], marks, &mut leaves.corners[first], meter);
        if listed.is_ok() && leaves.corners[first].len() > before[first] {
            listed = self.corners(1 - first, &mut sides[1 - first], marks, &mut leaves.corners[1 - first], meter);
        }
        let sizes = [0, 1].map(|side| leaves.corners[side].len() - before[side]);
        let pairs = sizes[0].saturating_mul(sizes[1]);
        let numbers: usize =
            (0..2).flat_map(|side| &leaves.corners[side][before[side]..]).map(|x| x.support.len()).sum();
        if pairs == 0 || pairs > capacity(self.budget) / 5 {
            (0..2).for_each(|side| leaves.corners[side].truncate(before[side]));
        } else {
            leaves.sizes.push(sizes);
        }
        listed?;
        self.store(pairs.saturating_mul(5).saturating_add(numbers))?;
        meter.spend(20 * pairs as u64)
    }

    /// Adds the vertices of a face at which every variable marked positive is so. The others belong to other leaves.
    fn corners(
        &self,
        side: usize,
        face: &mut Dictionary,
        marks: &Marks,
        corners: &mut Vec<Strategy>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let marks = marks.side(side);
        let actions = &self.actions[side];
        let required = marks.iter().filter(|&&mark| mark == Mark::Positive).count();
        let mut numbers = 0;
        for_each_vertex(face, capacity(self.budget), meter, |vertex, meter| {
            let mut met = 0;
            let mut played = 0;
            for (variable, _) in vertex.positive() {
                met += usize::from(marks[variable] == Mark::Positive);
                played += usize::from(variable < actions.len());
            }
            if met < required {
                return Ok(());
            }
            let tableau = vertex.tableau();
            meter.spend(played as u64 * (10 + bit_length(&tableau.denominator()) as u64 / 2))?;
            let mut support = Vec::with_capacity(played);
            let weights = vertex.positive().filter(|&(variable, _)| variable < actions.len());
            support.extend(weights.map(|(variable, row)| (actions[variable], tableau.entry(row, CONSTANT))));
            support.order_by_key(|&(action, _)| action);
            corners.push(Strategy { actions: self.shape[side], support });
            numbers += played;
            if numbers > self.room.load(Relaxed) { Err(Stop::Quota) } else { Ok(()) }
        })
    }

    fn store(&self, numbers: usize) -> Result<(), Stop> {
        let total = self.stored.fetch_add(numbers, Relaxed).saturating_add(numbers);
        if total > self.room.load(Relaxed) { Err(Stop::Quota) } else { Ok(()) }
    }
}

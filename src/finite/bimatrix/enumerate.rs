//! Every extreme equilibrium: remove dominated actions, search the faces, and list the vertices at the leaves.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use nalgebra::DMatrix;

use super::face::{Mark, face, simplified};
use super::search::{Brancher, Marks, Node, Side, Step};
use super::steering::{Rounded, SteeredFace};
use super::strategy::Weights;
use super::{Strategy, own_payoffs, zero_sum};
use crate::finite::dominance::{Dominance, OwnPayoffs, eliminate, eliminate_among};
use crate::limits::{Budget, Stop};
use crate::linalg::Meter;
use crate::num::{Int, Rational, bit_length};
use crate::parallel;
use crate::polytope::{Dictionary, Place, for_each_vertex};

/// The search is cut into this many subtrees, however many threads there are, so that its work is always the same.
const SUBTREES: usize = 128;

/// Past this many bytes of waiting nodes in one list, further ones are kept as marks and rebuilt in their turn.
const WAITING_BYTES: usize = 32 << 20;

/// Payoffs of at most this many bits tie often and pivot quickly in machine words, so floats would not help.
const SMALL_BITS: usize = 4;

/// The extreme equilibria of a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Equilibria {
    /// For each player, the distinct strategies that occur, in order.
    pub strategies: [Vec<Strategy>; 2],
    /// Each equilibrium once, as places in `strategies`. Those with fewer actions in play come first.
    pub pairs: Vec<[usize; 2]>,
    /// Why there may be more. Past `capacity`, this is `Stop::Quota`.
    pub stopped: Option<Stop>,
    /// What a best response earns against each of `strategies`.
    conceded: [Vec<Rational>; 2],
}

impl Equilibria {
    pub fn payoffs(&self, [x, y]: [usize; 2]) -> [&Rational; 2] {
        [&self.conceded[1][y], &self.conceded[0][x]]
    }

    pub(super) fn rank(&self, [x, y]: [usize; 2]) -> [usize; 3] {
        [self.strategies[0][x].support.len() + self.strategies[1][y].support.len(), x, y]
    }
}

/// How many numbers a list of equilibria may hold, so that a game with billions does not fill the memory.
pub(super) fn capacity(budget: &Budget) -> usize {
    budget.limits().list.saturating_mul(5)
}

/// All extreme equilibria, or those found before the budget ran out.
pub fn extreme_equilibria(a: &DMatrix<Rational>, b: &DMatrix<Rational>, budget: &Budget) -> Equilibria {
    let run = || {
        budget.spend(10 * a.len() as u64)?;
        let payoffs = own_payoffs(a, b);
        if let Some(matrix) = zero_sum::equivalent(&payoffs) {
            let everything = [Vec::from_iter(0..a.nrows()), Vec::from_iter(0..a.ncols())];
            let marks = interchangeable(&payoffs, &matrix, budget)?;
            return Ok(Search::new(&payoffs, &everything, budget).run_from(Task::Marked(marks)));
        }
        // Pure dominators go first because they are much cheaper. Weak dominance would lose equilibria.
        let survivors = eliminate(&payoffs, Dominance::StrictPure, budget)?.survivors;
        let survivors = eliminate_among(&payoffs, survivors, Dominance::Strict, budget)?.survivors;
        let search = Search::new(&payoffs, &survivors, budget);
        let is_small = search.matrices.iter().flatten().all(|payoff| bit_length(payoff) <= SMALL_BITS);
        Ok(search.run(!is_small))
    };
    run().unwrap_or_else(|stop| Equilibria { stopped: Some(stop), ..Equilibria::default() })
}

/// In a zero-sum game any two equilibria can swap strategies. So in all of them, an action that one equilibrium plays
/// is a best response, and an action that is no best response in it is not played.
fn interchangeable(payoffs: &[OwnPayoffs; 2], zero_sum: &DMatrix<Int>, budget: &Budget) -> Result<Marks, Stop> {
    let meter = &mut Meter::new(budget);
    let optimal = zero_sum::optimal_weights(zero_sum, meter)?;
    let mut marks = Marks::new([zero_sum.nrows(), zero_sum.ncols()]);
    for (player, own) in payoffs.iter().enumerate() {
        let (mine, theirs) = (&optimal[player], &optimal[1 - player]);
        let best = theirs.concedes(own, mine.first_action());
        mine.0.iter().for_each(|&(action, _)| marks.decide(player, action, 1 - player));
        for action in 0..own.matrix.nrows() {
            meter.spend(10 * theirs.0.len() as u64)?;
            if theirs.concedes(own, action) < best {
                marks.decide(player, action, player);
            }
        }
    }
    Ok(marks)
}

/// A strategy, and what a best response earns against it.
type Corner = (Strategy, Rational);

/// Corners for each player. Every pair of them is an extreme equilibrium.
type Leaf = [Vec<Corner>; 2];

enum Task {
    Steered(Node<SteeredFace>),
    Exact(Node<Dictionary>),
    Marked(Marks),
}

/// What one thread has found, and its working space.
struct Worker<'a> {
    meter: Meter<'a>,
    waiting: VecDeque<Task>,
    leaves: Vec<Leaf>,
    steered: Option<Brancher<SteeredFace>>,
    exact: Option<Brancher<Dictionary>>,
}

impl<'a> Worker<'a> {
    fn new(task: Task, budget: &'a Budget) -> Self {
        Worker { meter: Meter::new(budget), waiting: [task].into(), leaves: Vec::new(), steered: None, exact: None }
    }

    fn postpone<S: Side>(&mut self, node: Node<S>, task: fn(Node<S>) -> Task) {
        let fits = self.waiting.len() * node.sides.iter().map(S::size).sum::<usize>() <= WAITING_BYTES;
        self.waiting.push_back(if fits { task(node) } else { Task::Marked(node.marks) });
    }
}

pub(super) struct Search<'a> {
    payoffs: &'a [OwnPayoffs; 2],
    /// The actions that the search considers.
    actions: &'a [Vec<usize>],
    /// For each side, the other player's payoffs against those actions.
    matrices: [DMatrix<Int>; 2],
    rounded: [Rounded; 2],
    stored: AtomicUsize,
    budget: &'a Budget,
}

impl<'a> Search<'a> {
    pub(super) fn new(payoffs: &'a [OwnPayoffs; 2], actions: &'a [Vec<usize>], budget: &'a Budget) -> Self {
        let matrices = [0, 1].map(|side| simplified(&payoffs[1 - side].matrix, &actions[1 - side], &actions[side]));
        let rounded = matrices.each_ref().map(Rounded::new);
        Search { payoffs, actions, matrices, rounded, stored: AtomicUsize::new(0), budget }
    }

    pub(super) fn run(&self, steer: bool) -> Equilibria {
        let marks = Marks::new([0, 1].map(|side| self.actions[side].len()));
        self.run_from(match steer {
            true => Task::Steered(Node { sides: self.rounded.each_ref().map(Rounded::polyhedron), marks }),
            false => Task::Marked(marks),
        })
    }

    fn run_from(&self, root: Task) -> Equilibria {
        let mut top = Worker::new(root, self.budget);
        let mut stopped = self.work(&mut top, |waiting| (waiting.len() < SUBTREES).then(|| waiting.pop_front())?).err();
        let tasks = if stopped.is_none() { Vec::from(top.waiting) } else { Vec::new() };
        let (finished, total) = (AtomicU64::new(0), tasks.len() as u64);
        let results = parallel::map(tasks, |task| {
            let mut worker = Worker::new(task, self.budget);
            let stopped = self.work(&mut worker, VecDeque::pop_back).err();
            self.budget.report("branches", finished.fetch_add(1, Relaxed) + 1, Some(total));
            (worker.leaves, stopped)
        });
        for (leaves, stop) in results {
            top.leaves.extend(leaves);
            stopped = stopped.or(stop);
        }
        Equilibria { stopped, ..merge(top.leaves) }
    }

    fn work(&self, worker: &mut Worker, next: impl Fn(&mut VecDeque<Task>) -> Option<Task>) -> Result<(), Stop> {
        worker.meter.flush()?;
        while let Some(task) = next(&mut worker.waiting) {
            if self.stored.load(Relaxed) > capacity(self.budget) {
                return Err(Stop::Quota);
            }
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
                    Step::Dead => {}
                    Step::Leaf | Step::Unsure => worker.waiting.push_back(Task::Marked(node.marks)),
                    Step::Split(sibling) => {
                        worker.postpone(node, Task::Steered);
                        worker.waiting.push_back(Task::Steered(sibling));
                    }
                }
            }
            Task::Exact(mut node) => {
                let brancher = worker.exact.get_or_insert_with(|| Brancher::new(&node));
                match brancher.follow(&mut node, [&(), &()], meter)? {
                    Step::Dead => {}
                    Step::Leaf => worker.leaves.extend(self.leaf(node, meter)?),
                    Step::Unsure => unreachable!("exact faces are never unsure"),
                    Step::Split(sibling) => {
                        worker.postpone(node, Task::Exact);
                        worker.waiting.push_back(Task::Exact(sibling));
                    }
                }
            }
            Task::Marked(marks) => {
                if let Some(x) = face(&self.matrices[0], marks.side(0), meter)?
                    && let Some(y) = face(&self.matrices[1], marks.side(1), meter)?
                {
                    worker.waiting.push_back(Task::Exact(Node { sides: [x, y], marks }));
                }
            }
        }
        Ok(())
    }

    fn leaf(&self, Node { mut sides, marks }: Node<Dictionary>, meter: &mut Meter) -> Result<Option<Leaf>, Stop> {
        // If labels are still open, one side is a point, and each label that it lacks must be tight on the other.
        let point = usize::from(!sides[0].is_point());
        for label in marks.open() {
            meter.spend(6)?;
            let is_lacking = sides[point].positive().any(|(variable, _)| variable == label[point]);
            if is_lacking && !sides[1 - point].tighten(label[1 - point], meter)? {
                return Ok(None);
            }
        }
        let others = self.corners(1 - point, &mut sides[1 - point], &marks, meter)?;
        if others.is_empty() {
            return Ok(None);
        }
        let own = self.corners(point, &mut sides[point], &marks, meter)?;
        let pairs = own.len().saturating_mul(others.len());
        self.store(pairs.saturating_mul(5))?;
        meter.spend(20 * pairs as u64)?;
        Ok((pairs > 0).then(|| if point == 0 { [own, others] } else { [others, own] }))
    }

    /// The vertices of a face at which every variable marked positive is so. The others belong to other leaves.
    fn corners(
        &self,
        side: usize,
        face: &mut Dictionary,
        marks: &Marks,
        meter: &mut Meter,
    ) -> Result<Vec<Corner>, Stop> {
        let (marks, own, others) = (marks.side(side), &self.actions[side], &self.actions[1 - side]);
        let required = marks.iter().filter(|&&mark| mark == Mark::Positive).count();
        let mut corners = Vec::with_capacity(1);
        for_each_vertex(face, meter, |vertex, meter| {
            if vertex.positive().filter(|&(variable, _)| marks[variable] == Mark::Positive).count() < required {
                return Ok(());
            }
            let has_slack = |response: &usize| vertex.positive().any(|(variable, _)| variable == own.len() + response);
            let Some(response) = (0..others.len()).find(|response| !has_slack(response)) else { return Ok(()) };
            let mut weights = Weights::at(vertex, own.len());
            weights.0.iter_mut().for_each(|(action, _)| *action = own[*action]);
            self.store(weights.0.len())?;
            meter.spend(weights.0.iter().map(|(_, weight)| 20 + bit_length(weight) as u64).sum())?;
            let conceded = weights.payoff(&self.payoffs[1 - side], others[response]);
            corners.push((weights.strategy(self.payoffs[side].matrix.nrows()), conceded));
            Ok(())
        })?;
        Ok(corners)
    }

    fn store(&self, numbers: usize) -> Result<(), Stop> {
        let total = self.stored.fetch_add(numbers, Relaxed).saturating_add(numbers);
        if total > capacity(self.budget) { Err(Stop::Quota) } else { Ok(()) }
    }
}

/// Numbers the distinct strategies in order, and lists the pairs of every leaf.
fn merge(leaves: Vec<Leaf>) -> Equilibria {
    let sizes: Vec<[usize; 2]> = leaves.iter().map(|leaf| leaf.each_ref().map(Vec::len)).collect();
    let mut corners: [Vec<Corner>; 2] = Default::default();
    for leaf in leaves {
        corners.iter_mut().zip(leaf).for_each(|(all, more)| all.extend(more));
    }
    let mut found = Equilibria::default();
    let places = [0, 1].map(|side| {
        let mut numbered: Vec<(usize, Corner)> = std::mem::take(&mut corners[side]).into_iter().enumerate().collect();
        numbered.sort_unstable_by(|a, b| a.1.0.cmp(&b.1.0));
        let mut places = vec![0; numbered.len()];
        for (k, (strategy, conceded)) in numbered {
            if found.strategies[side].last() != Some(&strategy) {
                found.strategies[side].push(strategy);
                found.conceded[side].push(conceded);
            }
            places[k] = found.strategies[side].len() - 1;
        }
        places
    });
    let (mut pairs, mut rest) = (Vec::new(), places.each_ref().map(Vec::as_slice));
    for size in sizes {
        let [xs, ys] = [0, 1].map(|side| rest[side].split_off(..size[side]).unwrap_or_default());
        pairs.extend(xs.iter().flat_map(|&x| ys.iter().map(move |&y| [x, y])));
    }
    pairs.sort_unstable_by_key(|&pair| found.rank(pair));
    Equilibria { pairs, ..found }
}

//! Margins under best play, by memoised search on an explicit stack.

use std::sync::Arc;

use itertools::Itertools;

use crate::combinatorial::game::Position;
use crate::combinatorial::impartial::engine::{Node, Positions, too_many_positions};
use crate::combinatorial::rulesets::{Rules, abridged};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Rational;

/// How many moves an open position counts for, against the limit on positions.
const MOVES_PER_FRAME: usize = 4;

/// The player to move: 0 for the first and 1 for the second.
pub type Mover = usize;

/// A move, with the mover's lead from here on if both play well after it.
#[derive(Debug, Clone)]
pub struct RatedMove {
    pub to: Position,
    pub score: Rational,
    pub margin: Rational,
}

#[derive(Debug, Clone)]
enum State {
    Unseen,
    Open,
    /// The mover's margin. As a `Value`, a small one takes little room.
    Known(Value),
}

struct Frame {
    slot: usize,
    mover: Mover,
    /// The options still to weigh, and their scores.
    options: Vec<Node>,
    scores: Vec<Value>,
    /// What the frame counts for against the limit.
    size: usize,
    best: Option<Value>,
}

#[derive(Debug)]
pub struct Solver {
    rules: Arc<Rules>,
    positions: Positions,
    states: Vec<State>,
}

impl Solver {
    pub fn new(rules: Arc<Rules>) -> Solver {
        Solver { positions: Positions::new(rules.clone()), rules, states: Vec::new() }
    }

    /// What the mover gains from here on, less what the other does.
    pub fn margin(&mut self, position: &Position, mover: Mover, budget: &Budget) -> Result<Rational> {
        let node = self.positions.node(position, budget)?;
        let mut stack = Vec::new();
        let margin = self.explore(node, mover, &mut stack, budget);
        // What is known stays valid for the next question, even after an error.
        stack.iter().for_each(|frame| self.states[frame.slot] = State::Unseen);
        margin
    }

    /// Each option once, with the best score that a move to it has.
    pub fn rated_moves(&mut self, from: &Position, mover: Mover, budget: &Budget) -> Result<Vec<RatedMove>> {
        let moves = self.rules.scored_moves(from, budget)?;
        let best_scores = moves.iter().map(|(to, score)| (to, score)).into_grouping_map().max();
        let options = moves.iter().map(|(to, _)| to).unique();
        options
            .map(|to| {
                let score = best_scores[to].clone();
                Ok(RatedMove { margin: &score - self.margin(to, 1 - mover, budget)?, to: to.clone(), score })
            })
            .collect()
    }

    /// The first of the best moves, or none if the game is over.
    pub fn best_move(&mut self, from: &Position, mover: Mover, budget: &Budget) -> Result<Option<RatedMove>> {
        Ok(self.rated_moves(from, mover, budget)?.into_iter().min_by(|a, b| b.margin.cmp(&a.margin)))
    }

    /// Only a prize for the first player makes it matter whose turn it is.
    fn slot(&mut self, node: Node, mover: Mover) -> usize {
        let slot = if self.rules.has_prize() { 2 * node as usize + mover } else { node as usize };
        self.states.resize(self.states.len().max(slot + 1), State::Unseen);
        slot
    }

    fn explore(&mut self, root: Node, first: Mover, stack: &mut Vec<Frame>, budget: &Budget) -> Result<Rational> {
        let mut held = 0;
        loop {
            let (node, mover) = match stack.last() {
                None => (root, first),
                Some(Frame { options, mover, .. }) if let Some(&node) = options.last() => (node, 1 - mover),
                Some(_) => {
                    let Frame { slot, size, best, .. } = stack.pop().expect("the stack has a top");
                    self.states[slot] = State::Known(best.unwrap_or(Value::Int(0)));
                    held -= size;
                    continue;
                }
            };
            let slot = self.slot(node, mover);
            match &self.states[slot] {
                State::Known(margin) => {
                    let Some(frame) = stack.last_mut() else { return Ok(margin.to_rational().unwrap_or_default()) };
                    frame.options.pop();
                    let lead = frame.scores.pop().map(|score| difference(&score, margin));
                    frame.best = frame.best.take().max(lead);
                }
                State::Open => {
                    let position = abridged(&self.positions.position(node));
                    let error = format!("play can come back to {position}, so the scores may never be final");
                    return Err(Error::unsupported(error).with_help("in a game with scores, all play must end"));
                }
                State::Unseen if held > budget.limits().positions => return Err(too_many_positions(budget)),
                State::Unseen => {
                    let frame = self.open(node, mover, slot, budget)?;
                    self.states[slot] = State::Open;
                    held += frame.size;
                    stack.push(frame);
                }
            }
        }
    }

    fn open(&mut self, node: Node, mover: Mover, slot: usize, budget: &Budget) -> Result<Frame> {
        let mut options = Vec::new();
        let mut scores = Vec::new();
        self.positions.scored_options(node, &mut options, &mut scores, budget)?;
        budget.spend(20 + 10 * options.len() as u64)?;
        if node.is_multiple_of(1024) {
            budget.report("positions", node.into(), None);
        }
        let prize = options.is_empty().then(|| self.rules.prize(&self.positions.position(node), budget)).transpose()?;
        let best = prize.map(|prize| if mover == 0 { prize } else { -prize }.into());
        Ok(Frame { slot, mover, size: MOVES_PER_FRAME + options.len(), options, scores, best })
    }
}

fn difference(a: &Value, b: &Value) -> Value {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) if let Some(difference) = a.checked_sub(*b) => Value::Int(difference),
        _ => (a.to_rational().unwrap_or_default() - b.to_rational().unwrap_or_default()).into(),
    }
}

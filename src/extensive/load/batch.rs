//! The payoffs of many neighbouring leaves at once, where the last moves offer fixed lists of whole numbers.

use std::cell::Cell;

use super::rules::{Offer, Round, Rule};
use crate::formula::{Formula, ROWS, Value};
use crate::limits::Budget;

/// A move whose actions are machine words whatever came before.
struct Column {
    slot: usize,
    actions: Vec<i64>,
    /// The leaves below each action.
    stride: usize,
}

/// A queue of the payoffs at the next few leaves.
#[derive(Default)]
pub struct Batch {
    /// The last moves of a round, last first.
    tail: Vec<Column>,
    /// Each player's payoffs. Empty if machine words do not suffice for these leaves.
    payoffs: Vec<Vec<i64>>,
    rows: std::ops::Range<usize>,
    /// The place of the next leaf to be queued, among those below the first move of the tail.
    next: usize,
}

impl Batch {
    pub fn new(round: &Round, rules: &[Rule]) -> Batch {
        let mut tail = Vec::new();
        let mut stride = 1_usize;
        for (rule, (_, turn)) in rules.iter().zip(&round.moves).rev() {
            let Rule { when: None, offer: Offer::Fixed(actions), .. } = rule else { break };
            let word = |action: &Value| if let Value::Int(word) = action { Some(*word) } else { None };
            let Some(actions) = actions.iter().map(word).collect::<Option<Vec<_>>>() else { break };
            let width = actions.len();
            tail.push(Column { slot: turn.slots.start, actions, stride });
            stride = stride.saturating_mul(width);
        }
        Batch { tail, ..Batch::default() }
    }

    pub fn needs_filling(&self) -> bool {
        self.rows.is_empty() && !self.tail.is_empty()
    }

    /// `inputs` are the variables at the next leaf.
    pub fn fill(&mut self, formulas: &[Formula], inputs: &[Value], budget: &Budget) {
        let leaves = self.tail.last().map_or(1, |first| first.stride * first.actions.len());
        let start = self.next % leaves;
        let rows = ROWS.min(leaves - start);
        let has_words = Cell::new(true);
        let load = |slot: usize, out: &mut [i64]| match self.tail.iter().find(|column| column.slot == slot) {
            Some(column) => column.write(start, out),
            None => match inputs.get(slot) {
                Some(Value::Int(word)) => out.fill(*word),
                _ => has_words.set(false),
            },
        };
        let payoffs = formulas.iter().map(|formula| Some(formula.evaluator(budget).small_rows(rows, load)?.to_vec()));
        self.payoffs = payoffs.collect::<Option<_>>().filter(|_| has_words.get()).unwrap_or_default();
        self.rows = 0..rows;
        self.next = start + rows;
    }

    /// Moves on by one leaf, and appends its payoffs unless they must be worked out in the general way.
    #[inline]
    pub fn take(&mut self, payoffs: &mut Vec<Value>) {
        if let Some(row) = self.rows.next() {
            payoffs.extend(self.payoffs.iter().map(|own| Value::Int(own[row])));
        }
    }
}

impl Column {
    /// The action at each leaf from `start` on.
    fn write(&self, start: usize, out: &mut [i64]) {
        let mut action = start / self.stride % self.actions.len();
        let mut left = self.stride - start % self.stride;
        for entry in out {
            if left == 0 {
                action = if action + 1 == self.actions.len() { 0 } else { action + 1 };
                left = self.stride;
            }
            *entry = self.actions[action];
            left -= 1;
        }
    }
}

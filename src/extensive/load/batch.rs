//! The payoffs of many neighbouring leaves at once, where the last moves offer fixed lists of whole numbers.

use std::cell::Cell;
use std::ops::Range;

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
    /// Everyone's payoffs, leaf after leaf. Empty if machine words do not suffice for these leaves.
    payoffs: Vec<i64>,
    players: usize,
    rows: Range<usize>,
    /// The place of the next leaf to be queued, among those below the first move of the tail.
    next: usize,
}

impl Batch {
    pub fn new(round: &Round, rules: &[Rule]) -> Batch {
        let mut tail = Vec::new();
        let mut stride = 1_usize;
        for (rule, (_, turn)) in rules.iter().zip(&round.moves).rev() {
            let Rule { when: None, offer: Offer::Fixed(actions), .. } = rule else { break };
            let Some(actions) = actions.iter().map(Value::as_word).collect::<Option<Vec<_>>>() else { break };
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
        self.players = formulas.len();
        self.payoffs.resize(rows * formulas.len(), 0);
        for (player, formula) in formulas.iter().enumerate() {
            let mut evaluator = formula.evaluator(budget);
            let Some(own) = evaluator.small_rows(rows, load).filter(|_| has_words.get()) else {
                self.payoffs.clear();
                break;
            };
            self.payoffs.chunks_exact_mut(formulas.len()).zip(own).for_each(|(leaf, &own)| leaf[player] = own);
        }
        self.rows = 0..rows;
        self.next = start + rows;
    }

    /// The payoffs of the next few leaves, `most` at the most. If they must be worked out in the general way, it moves
    /// on by one leaf and gives none.
    #[inline]
    pub fn take(&mut self, most: usize) -> &[i64] {
        let start = self.rows.start;
        self.rows.start = self.rows.end.min(start + if self.payoffs.is_empty() { 1 } else { most });
        self.payoffs.get(start * self.players..self.rows.start * self.players).unwrap_or_default()
    }
}

impl Column {
    /// The action at each leaf from `start` on.
    fn write(&self, start: usize, out: &mut [i64]) {
        let width = self.actions.len();
        let period = (self.stride * width).min(out.len());
        let mut action = start / self.stride % width;
        let mut run = self.stride - start % self.stride;
        let mut done = 0;
        while done < period {
            let end = period.min(done + run);
            out[done..end].fill(self.actions[action]);
            action = if action + 1 == width { 0 } else { action + 1 };
            run = self.stride;
            done = end;
        }
        while done < out.len() {
            let length = done.min(out.len() - done);
            out.copy_within(..length, done);
            done += length;
        }
    }
}

//! The values of a heap game, computed until they provably repeat.

use std::fmt::Debug;

use super::{Period, Position, Values, as_heap};
use crate::diagnostic::{Error, Result};
use crate::limits::Budget;
use crate::num::Int;

/// The hunt for a period gets this much work for each position of the limit: about ten seconds by default.
const HUNT_PER_POSITION: u64 = 100;

/// What is known about a sequence's period.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Periodicity {
    /// The least period and preperiod. That they hold for `period.start <= n < checked_below` proves them.
    Proved { period: Period, checked_below: usize },
    /// The values of this many heaps prove no period.
    Unknown { heaps: usize },
}

/// How a heap's value follows from those of the smaller heaps.
pub trait Recurrence: Debug + Send {
    /// The value of the heap after the `earlier` ones, and the work that it took.
    fn next(&mut self, earlier: &[u32]) -> Result<(u32, u64)>;

    /// If `G(n + p) = G(n)` holds from the period's start up to, but not including, this heap, it holds for ever.
    fn proof_end(&self, period: Period) -> usize;
}

#[derive(Debug)]
pub struct Sequence {
    recurrence: Box<dyn Recurrence>,
    values: Vec<u32>,
    period: Option<Period>,
    /// How many values there were when a period was last looked for.
    examined: usize,
    work: u64,
}

impl Sequence {
    pub fn new(recurrence: impl Recurrence + 'static) -> Sequence {
        Sequence { recurrence: Box::new(recurrence), values: Vec::new(), period: None, examined: 0, work: 0 }
    }

    pub fn periodicity(&self) -> Periodicity {
        match self.period {
            Some(period) => Periodicity::Proved { period, checked_below: self.recurrence.proof_end(period) },
            None => Periodicity::Unknown { heaps: self.values.len() },
        }
    }

    pub fn term(&mut self, heap: &Int, budget: &Budget) -> Result<u32> {
        let limit = budget.limits().positions;
        match usize::try_from(heap) {
            Ok(heap) if heap <= limit => {
                while self.period.is_none() && self.values.len() <= heap {
                    self.extend(Some(heap), budget)?;
                }
                return Ok(self.known(heap));
            }
            _ => self.hunt(budget)?,
        }
        let period = self.period.ok_or_else(|| no_period(self.values.len(), budget))?;
        Ok(self.values[period.reduce(heap)])
    }

    /// The value of a heap no larger than one that [`Sequence::term`] has answered for.
    pub fn known(&self, heap: usize) -> u32 {
        match self.period {
            Some(Period { start, length }) if heap >= self.values.len() => self.values[start + (heap - start) % length],
            _ => self.values[heap],
        }
    }

    /// Looks for the period, for as long as the `positions` limit allows.
    pub fn hunt(&mut self, budget: &Budget) -> Result<()> {
        let limit = budget.limits().positions;
        while self.period.is_none() && self.values.len() <= limit && self.work / HUNT_PER_POSITION < limit as u64 {
            self.extend(None, budget)?;
        }
        self.examine();
        Ok(())
    }

    fn extend(&mut self, goal: Option<usize>, budget: &Budget) -> Result<()> {
        let heap = self.values.len();
        let (value, work) = self.recurrence.next(&self.values)?;
        self.values.push(value);
        self.work += work;
        if heap > self.examined + self.examined / 4 + 16 {
            self.examine();
        }
        if heap.is_multiple_of(1024) {
            budget.report("heaps", heap as u64, goal.map(|goal| goal as u64));
        }
        Ok(budget.spend(work)?)
    }

    fn examine(&mut self) {
        let count = self.values.len();
        if self.period.is_none() && self.examined < count {
            self.examined = count;
            self.period =
                Period::find(&self.values, |period| self.recurrence.proof_end(period) <= count - period.length);
        }
    }
}

/// Says which limit ended a hunt that got through this many heaps.
pub fn no_period(heaps: usize, budget: &Budget) -> Error {
    let limit = budget.limits().positions;
    let found = format!("no period was found so far, in heaps 0 to {}", heaps.saturating_sub(1));
    let error = match heaps > limit {
        true => format!("{found}, and the search has reached the `positions` limit of {limit}"),
        false => format!(
            "{found}, and the search has used up its work, which is in proportion to the `positions` limit of {limit}"
        ),
    };
    Error::limit(error).with_program_help("raise it with --limit positions=N")
}

impl Values for Sequence {
    fn value(&mut self, position: &Position, budget: &Budget) -> Result<Int> {
        self.term(&as_heap(position), budget).map(Int::from)
    }

    fn sequence(&mut self) -> Option<&mut Sequence> {
        Some(self)
    }
}

//! The values of a subtraction or octal game, computed until they provably repeat.

use super::grundy::Mex;
use super::octal::{Code, Generator, Methods};
use super::period::Period;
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

#[derive(Debug)]
enum Source {
    /// Under misère play, the "value" is 0 for a loss and 1 for a win.
    Subtraction {
        takes: Vec<usize>,
        misere: bool,
        mex: Mex,
    },
    Octal {
        generator: Box<Generator>,
        longest_take: usize,
    },
}

#[derive(Debug)]
pub struct Sequence {
    source: Source,
    values: Vec<u32>,
    period: Option<Period>,
    /// How many values there were when a period was last looked for.
    examined: usize,
    work: u64,
}

impl Sequence {
    pub fn subtraction(takes: &[Int], misere: bool) -> Sequence {
        // A take past any heap that can be tabulated only has to stay that large.
        let takes = takes.iter().map(|take| usize::try_from(take).unwrap_or(usize::MAX)).collect();
        Sequence::new(Source::Subtraction { takes, misere, mex: Mex::default() })
    }

    pub fn octal(code: &Code) -> Sequence {
        let generator = Box::new(Generator::new(code, Methods::available()));
        Sequence::new(Source::Octal { generator, longest_take: code.longest_take() })
    }

    fn new(source: Source) -> Sequence {
        Sequence { source, values: Vec::new(), period: None, examined: 0, work: 0 }
    }

    pub fn periodicity(&self) -> Periodicity {
        match self.period {
            Some(period) => Periodicity::Proved { period, checked_below: self.proof_end(period) },
            None => Periodicity::Unknown { heaps: self.values.len() },
        }
    }

    pub fn value(&mut self, heap: &Int, budget: &Budget) -> Result<u32> {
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
        let period = self.period.ok_or_else(|| {
            let what =
                format!("heaps 0 to {} prove no period, and a heap is larger", self.values.len().saturating_sub(1));
            Error::past_limit(what, "positions", limit)
        })?;
        Ok(self.values[period.reduce(heap)])
    }

    /// The value of a heap no larger than one that [`Sequence::value`] has answered for.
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
        let (value, work) = match &mut self.source {
            Source::Subtraction { takes, misere, mex } => {
                let takes = &takes[..takes.partition_point(|&take| take <= heap)];
                let value = mex.of(takes.len(), takes.iter().map(|take| self.values[heap - take]));
                (if *misere { u32::from(value > 0 || takes.is_empty()) } else { value }, 3 + takes.len() as u64 / 6)
            }
            Source::Octal { generator, .. } => {
                let too_large = || Error::limit(format!("the value of heap {heap} is past the limit of 32767"));
                (generator.next().ok_or_else(too_large)?.into(), generator.cost())
            }
        };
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
            self.period = Period::find(&self.values, |period| self.proof_end(period) <= count - period.length);
        }
    }

    /// If `G(n + p) = G(n)` holds from the period's start up to, but not including, this heap, it holds for ever.
    fn proof_end(&self, Period { start, length }: Period) -> usize {
        match &self.source {
            // Each value depends only on a window of earlier ones.
            Source::Subtraction { takes, .. } => start.saturating_add(takes.last().copied().unwrap_or(1)),
            // From there on, the larger piece of every split lies a whole period inside the periodic part.
            Source::Octal { longest_take, .. } => 2 * start.max(1) + length + longest_take,
        }
    }
}

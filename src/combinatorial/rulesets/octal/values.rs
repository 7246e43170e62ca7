//! An octal game's values, and the moves to a given value, found through its period.

use super::generator::{Generator, Methods};
use super::{Code, split};
use crate::combinatorial::game::{Position, as_heap};
use crate::combinatorial::impartial::engine::{Period, Periodicity, Recurrence, Sequence, Values};
use crate::diagnostic::{Error, Result};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

#[derive(Debug)]
pub struct OctalValues {
    code: Code,
    sequence: Sequence,
}

impl OctalValues {
    pub fn new(code: &Code) -> OctalValues {
        let generator = Generator::new(code, Methods::available());
        let sequence = Sequence::new(Splits { generator, longest_take: code.longest_take() });
        OctalValues { code: code.clone(), sequence }
    }
}

impl Values for OctalValues {
    fn value(&mut self, position: &Position, budget: &Budget) -> Result<Int> {
        self.sequence.value(position, budget)
    }

    fn options_worth(
        &mut self,
        from: &Position,
        target: &Int,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Value>>> {
        let OctalValues { code, sequence } = self;
        let Ok(target) = u32::try_from(target) else { return Ok(Some(Vec::new())) };
        let heap = &as_heap(from);
        sequence.term(heap, budget)?;
        let mut found = Vec::new();
        for removed in 0..=usize::try_from(heap).unwrap_or(usize::MAX).min(code.longest_take()) {
            let rest = heap - Int::from(removed);
            if code.allows(removed, usize::from(!rest.is_zero())) && sequence.term(&rest, budget)? == target {
                found.push(rest.clone().into());
            }
            if code.allows(removed, 2) && found.len() < most {
                let smaller = smaller_pieces(sequence, &rest, target, most - found.len(), budget)?;
                found.extend(smaller.into_iter().map(|smaller| split(smaller, &rest)));
            }
        }
        Ok(Some(found))
    }

    fn sequence(&mut self) -> Option<&mut Sequence> {
        Some(&mut self.sequence)
    }
}

#[derive(Debug)]
struct Splits {
    generator: Generator,
    longest_take: usize,
}

impl Recurrence for Splits {
    fn next(&mut self, earlier: &[u32]) -> Result<(u32, u64)> {
        let too_large = || Error::limit(format!("the value of heap {} is past the limit of 32767", earlier.len()));
        let value = self.generator.next().ok_or_else(too_large)?;
        Ok((value.into(), self.generator.cost()))
    }

    /// From there on, the larger piece of every split lies a whole period inside the periodic part.
    fn proof_end(&self, Period { start, length }: Period) -> usize {
        2 * start.max(1) + length + self.longest_take
    }
}

/// The smaller heaps of the first `most` splits of `total` that have the value `target`.
fn smaller_pieces(sequence: &Sequence, total: &Int, target: u32, most: usize, budget: &Budget) -> Result<Vec<Int>> {
    let scan = |total: usize, last: usize| -> Result<Vec<usize>> {
        budget.spend(last as u64)?;
        Ok((1..=last).filter(|&it| sequence.known(it) ^ sequence.known(total - it) == target).take(most).collect())
    };
    let period = match sequence.periodicity() {
        Periodicity::Proved { period, .. } if *total >= Int::from(2 * (period.start + period.length)) => period,
        _ => {
            let total = usize::try_from(total).expect("a heap with a value but no period is tabulated");
            return Ok(scan(total, total / 2)?.into_iter().map(Int::from).collect());
        }
    };
    // The larger piece is always periodic, so a small total in step with this one stands for it.
    let first = period.start.max(1);
    let length = period.length;
    let stand_in = period.reduce(total) + (first + length).next_multiple_of(length);
    let found = scan(stand_in, first + length - 1)?;
    let (early, recurring) = found.split_at(found.partition_point(|&smaller| smaller < first));
    let turns = (0..most).flat_map(|turn| recurring.iter().map(move |&it| Int::from(turn) * length + it));
    let half = total / 2;
    Ok(early.iter().copied().map(Int::from).chain(turns).take_while(|it| *it <= half).take(most).collect())
}

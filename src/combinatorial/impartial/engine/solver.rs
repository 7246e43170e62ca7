//! Answers questions about the sums of one game, and remembers what it has worked out.

use std::sync::Arc;

use super::misere::{self, Sums};
use super::search::{Goal, Search};
use super::sequence::{Periodicity, Sequence};
use super::sweep::{Sweep, Sweeps};
use super::valuer::Valuer;
use super::{Component, Game, Grundy, Move, Outcome, Rules, as_heap};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::{Int, bit_length};

#[derive(Debug)]
pub struct Solver {
    rules: Vec<Arc<Rules>>,
    misere: bool,
    valuers: Vec<Valuer>,
    /// For each part that offers them, the misère outcomes of single heaps.
    misere_heaps: Vec<Option<Sequence>>,
    /// For each part, arrays of the misère outcomes of positions played alone.
    misere_sweeps: Vec<Sweeps>,
    sums: Search<Sums>,
}

impl Solver {
    pub fn new(game: &Game) -> Solver {
        let rules: Vec<Arc<Rules>> = game.parts.iter().map(|part| part.rules.clone()).collect();
        let misere_heaps = |rules: &Arc<Rules>| if game.misere { rules.misere_outcomes() } else { None };
        Solver {
            misere: game.misere,
            valuers: rules.iter().cloned().map(Valuer::new).collect(),
            misere_heaps: rules.iter().map(misere_heaps).collect(),
            misere_sweeps: rules.iter().map(|_| Sweeps::default()).collect(),
            sums: Search::new(Sums::new(rules.iter().cloned()), Goal::Outcomes),
            rules,
        }
    }

    /// A component's value under normal play.
    pub fn value(&mut self, component: &Component, budget: &Budget) -> Result<Grundy> {
        self.valuers[component.part].value(&component.position, budget)
    }

    pub fn values(&mut self, sum: &[Component], budget: &Budget) -> Result<Vec<Grundy>> {
        sum.iter().map(|component| self.value(component, budget)).collect()
    }

    pub fn outcome(&mut self, sum: &[Component], budget: &Budget) -> Result<Outcome> {
        budget.spend(10 * sum.len() as u64)?;
        if let Some(index) = self.lone(sum, budget)?
            && let Some(losing) = self.is_losing_alone(&sum[index], budget)?
        {
            return Ok(Outcome::first_wins_if(!losing));
        }
        if !self.misere {
            return Ok(self.values(sum, budget)?.iter().sum::<Grundy>().outcome());
        }
        if let Some(heaps) = self.nim_heaps(sum, budget)? {
            return Ok(misere::nim_outcome(&heaps));
        }
        let mut search = |budget: &Budget| self.sums.arena.node(sum, budget).and_then(|it| self.sums.value(it, budget));
        let [Component { part, position }] = sum else { return Ok(search(budget)?.outcome()) };
        let new_sweep = || self.rules[*part].sweep(position, budget).map(Sweep::for_misere);
        Ok(self.misere_sweeps[*part].race(position, &new_sweep, &mut search, budget)?.outcome())
    }

    /// Adds winning moves to `found` until it holds `most`. After an error, what it holds is still right.
    pub fn winning_moves(
        &mut self,
        sum: &[Component],
        most: usize,
        found: &mut Vec<Move>,
        budget: &Budget,
    ) -> Result<()> {
        if let Some(index) = self.lone(sum, budget)?
            && let Some(options) = self.rules[sum[index].part].losing_options(&sum[index].position, self.misere, most)
        {
            found.extend(options.iter().take(most).map(|option| Move::new(index, option)));
            return Ok(());
        }
        let targets = if !self.misere {
            sums_of_others(&self.values(sum, budget)?)
        } else if let Some(heaps) = self.nim_heaps(sum, budget)? {
            misere::nim_targets(&heaps).map(Grundy::Finite).collect()
        } else {
            return self.moves_to(Outcome::Second, sum, most, found, budget);
        };
        for (index, (component, target)) in sum.iter().zip(targets).enumerate() {
            if let (Grundy::Finite(target), room @ 1..) = (target, most - found.len()) {
                let options = self.valuers[component.part].options_worth(&component.position, &target, room, budget)?;
                found.extend(options.iter().take(room).map(|option| Move::new(index, option)));
            }
        }
        Ok(())
    }

    /// As [`Solver::winning_moves`], for the moves that leave a draw.
    pub fn drawing_moves(
        &mut self,
        sum: &[Component],
        most: usize,
        found: &mut Vec<Move>,
        budget: &Budget,
    ) -> Result<()> {
        if self.misere {
            return self.moves_to(Outcome::Draw, sum, most, found, budget);
        }
        let others = sums_of_others(&self.values(sum, budget)?);
        for (index, (component, others)) in sum.iter().zip(others).enumerate() {
            let draws = |value: &Grundy| (value + &others).outcome() == Outcome::Draw;
            let valuer = &mut self.valuers[component.part];
            let options = valuer.options_where(&component.position, draws, most - found.len(), budget)?;
            found.extend(options.iter().map(|option| Move::new(index, option)));
        }
        Ok(())
    }

    /// A move that wins and brings the end nearer, else one that draws, else any move at all.
    pub fn best_move(&mut self, sum: &[Component], budget: &Budget) -> Result<Option<Move>> {
        let mut moves = Vec::new();
        let may_cycle = self.rules.iter().any(|rules| rules.may_cycle());
        match self.outcome(sum, budget)? {
            Outcome::First if may_cycle => self.winning_moves(sum, budget.limits().list, &mut moves, budget)?,
            Outcome::First => self.winning_moves(sum, 1, &mut moves, budget)?,
            Outcome::Draw => self.drawing_moves(sum, 1, &mut moves, budget)?,
            Outcome::Second => return self.any_move(sum, budget),
        }
        if moves.len() <= 1 {
            return Ok(moves.pop());
        }
        let ranked = moves.into_iter().map(|it| Ok((self.setback(sum, &it, budget)?, it)));
        Ok(ranked.collect::<Result<Vec<_>>>()?.into_iter().min().map(|(_, best)| best))
    }

    /// The first legal move, or none if the game is over.
    pub fn any_move(&self, sum: &[Component], budget: &Budget) -> Result<Option<Move>> {
        for (index, component) in sum.iter().enumerate() {
            if let Some(option) = self.rules[component.part].moves(&component.position, budget)?.next() {
                return Ok(Some(Move::new(index, &option)));
            }
        }
        Ok(None)
    }

    /// Looks for the period of a part's values, or of its outcomes under misère play.
    pub fn hunt_period(&mut self, part: usize, budget: &Budget) -> Result<()> {
        self.sequence(part).map_or(Ok(()), |sequence| sequence.hunt(budget))
    }

    /// What is known so far of the period, if the part's rules allow a proof of one.
    pub fn periodicity(&mut self, part: usize) -> Option<Periodicity> {
        self.sequence(part).map(|sequence| sequence.periodicity())
    }

    fn sequence(&mut self, part: usize) -> Option<&mut Sequence> {
        if self.misere { self.misere_heaps[part].as_mut() } else { self.valuers[part].sequence() }
    }

    fn setback(&mut self, sum: &[Component], chosen: &Move, budget: &Budget) -> Result<i64> {
        if self.misere {
            return self.sums.arena.node(&chosen.apply(sum), budget).map(|node| self.sums.rank(node));
        }
        let from = &sum[chosen.component];
        self.valuers[from.part].setback(&from.position, &chosen.to, budget)
    }

    /// Tries every move.
    fn moves_to(
        &mut self,
        goal: Outcome,
        sum: &[Component],
        most: usize,
        found: &mut Vec<Move>,
        budget: &Budget,
    ) -> Result<()> {
        for (index, component) in sum.iter().enumerate() {
            let rules = self.rules[component.part].clone();
            for option in rules.moves(&component.position, budget)? {
                if found.len() == most {
                    return Ok(());
                }
                let candidate = Move::new(index, &option);
                if self.outcome(&candidate.apply(sum), budget)? == goal {
                    found.push(candidate);
                }
            }
        }
        Ok(())
    }

    /// The index of the only component that may have moves. User-defined rules are not asked, as that is costly.
    fn lone(&self, sum: &[Component], budget: &Budget) -> Result<Option<usize>> {
        if sum.len() == 1 {
            return Ok(Some(0));
        }
        let mut lone = None;
        for (index, component) in sum.iter().enumerate() {
            let rules = &*self.rules[component.part];
            let live = rules.is_user_defined() || rules.moves(&component.position, budget)?.next().is_some();
            if live && lone.replace(index).is_some() {
                return Ok(None);
            }
        }
        Ok(lone)
    }

    /// The outcome of a component played alone, where a theorem gives it without a Grundy value.
    fn is_losing_alone(&mut self, component: &Component, budget: &Budget) -> Result<Option<bool>> {
        let position = &component.position;
        // A theorem about a huge heap may take time in the square of its length.
        if let Some(Value::Rational(heap)) = position.parts().first() {
            budget.spend((bit_length(heap.numer()) as u64).pow(2) / 400)?;
        }
        match &mut self.misere_heaps[component.part] {
            Some(outcomes) => Ok(Some(outcomes.term(&as_heap(position), budget)? == 0)),
            None => Ok(self.rules[component.part].is_losing(position, self.misere)),
        }
    }

    /// The Nim heaps that the components stand for under misère play, if a theorem says that they do.
    pub fn nim_heaps(&mut self, sum: &[Component], budget: &Budget) -> Result<Option<Vec<Int>>> {
        if !sum.iter().all(|it| self.rules[it.part].reduces_to_misere_nim()) {
            return Ok(None);
        }
        Ok(self.values(sum, budget)?.iter().map(|value| value.finite().cloned()).collect())
    }
}

/// For each value, the sum of all the others. A loopy value cannot be subtracted from the total.
fn sums_of_others(values: &[Grundy]) -> Vec<Grundy> {
    let running = |sum: &mut Grundy, value: &Grundy| {
        let next = &*sum + value;
        Some(std::mem::replace(sum, next))
    };
    let after: Vec<Grundy> = values.iter().rev().scan(Grundy::ZERO, running).collect();
    values.iter().scan(Grundy::ZERO, running).zip(after.iter().rev()).map(|(before, after)| &before + after).collect()
}

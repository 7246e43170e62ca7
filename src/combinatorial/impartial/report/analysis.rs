//! The pattern in each part's values.

use super::table::entry;
use crate::combinatorial::impartial::engine::{
    Component, Game, Outcome, Pattern, Period, Periodicity, Solver, no_period,
};
use crate::combinatorial::results::shortfall;
use crate::combinatorial::rulesets::Law;
use crate::combinatorial::walk::{first_heap, listable, meant_heaps};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::limits::{Budget, Stop};

/// A game with no theorem is watched for this many heaps, or this much work.
const OBSERVED_HEAPS: usize = 3000;
const OBSERVATION: u64 = 2 * Budget::SECOND;

/// The most positions counted in a game that has no sequence.
const COUNTED: usize = 100_000;

/// Sequences are of Grundy values, or under misère play of outcomes: 0 for a loss and 1 for a win.
#[derive(Debug, Clone)]
pub enum Regularity {
    /// A theorem of the ruleset says it all.
    Law(Law),
    /// `values` fills the preperiod and one period.
    Proved { period: Period, checked_below: usize, values: Vec<u32> },
    /// A period could be proved, but not from this many heaps.
    Unknown { heaps: usize },
    /// `values` starts at heap `first`, and the pattern counts from heap 0.
    Observed { first: usize, pattern: Option<Pattern>, values: Vec<u32> },
    /// How many positions are won, lost and drawn, and whether there are more.
    Census { counts: [usize; 3], more: bool },
}

#[derive(Debug, Clone)]
pub struct Analysis {
    pub game: Game,
    /// One for each part, unless work stopped.
    pub parts: Vec<Regularity>,
    pub stopped: Option<Error>,
}

pub fn analyze(game: &Game, budget: &Budget) -> Result<Analysis> {
    let mut solver = Solver::new(game);
    let mut parts = Vec::new();
    let found = (0..game.parts.len()).try_for_each(|part| {
        let found = regularity(game, part, &mut solver, budget);
        match (&found, solver.periodicity(part)) {
            (Ok(regularity), _) => parts.push(regularity.clone()),
            (_, Some(Periodicity::Unknown { heaps })) => parts.push(Regularity::Unknown { heaps }),
            _ => {}
        }
        found.map(drop)
    });
    let gave_up = parts.iter().find_map(|part| match part {
        Regularity::Unknown { heaps } => Some(no_period(*heaps, budget)),
        _ => None,
    });
    Ok(Analysis { game: game.clone(), stopped: shortfall(found)?.or(gave_up), parts })
}

pub fn regularity(game: &Game, part: usize, solver: &mut Solver, budget: &Budget) -> Result<Regularity> {
    if let Some(law) = game.parts[part].rules.law(game.misere) {
        return Ok(Regularity::Law(law));
    }
    solver.hunt_period(part, budget)?;
    Ok(match solver.periodicity(part) {
        Some(Periodicity::Proved { period, checked_below }) => {
            let values =
                (0..period.start + period.length).map(|heap| Ok(term(game, part, heap, solver, budget)?.unwrap_or(0)));
            Regularity::Proved { period, checked_below, values: values.collect::<Result<_>>()? }
        }
        Some(Periodicity::Unknown { heaps }) => Regularity::Unknown { heaps },
        _ if game.parts[part].dimension() == Some(1) => match observe(game, part, solver, budget)? {
            (first, values) if values.len() > 1 => {
                let shifted =
                    |it: Pattern| Pattern { period: Period { start: first + it.period.start, ..it.period }, ..it };
                Regularity::Observed { first, pattern: Pattern::observe(&values).map(shifted), values }
            }
            _ => census(game, part, solver, budget)?,
        },
        _ => census(game, part, solver, budget)?,
    })
}

/// A heap's term of the sequence. A draw or a loopy value has none.
fn term(game: &Game, part: usize, heap: usize, solver: &mut Solver, budget: &Budget) -> Result<Option<u32>> {
    let entry = entry(game, &game.heap(part, heap), solver, budget)?;
    let outcome = (game.misere && entry.outcome != Outcome::Draw).then_some(u32::from(entry.outcome == Outcome::First));
    Ok(entry.value.or(outcome))
}

/// The first heap, and the terms from there on.
fn observe(game: &Game, part: usize, solver: &mut Solver, budget: &Budget) -> Result<(usize, Vec<u32>)> {
    let quota = budget.with_quota(OBSERVATION);
    let mut values = Vec::new();
    let meant = meant_heaps(&game.parts[part], budget);
    let first = first_heap(&game.parts[part], budget);
    for heap in (first..=OBSERVED_HEAPS).take_while(|heap| meant.contains(heap)) {
        match term(game, part, heap, solver, &quota) {
            Ok(Some(value)) => values.push(value),
            Err(error) if error.kind() == ErrorKind::Input => {
                return solver.outcome(&game.start(), budget).map(|_| (first, values));
            }
            Err(error) if error.stop().is_some_and(|stop| stop != Stop::Quota) => return Err(error),
            _ => break,
        }
    }
    Ok((first, values))
}

fn census(game: &Game, part: usize, solver: &mut Solver, budget: &Budget) -> Result<Regularity> {
    let (positions, more) = listable(&game.parts[part], COUNTED, budget)?;
    let mut counts = [0; 3];
    for position in positions {
        counts[solver.outcome(&[Component::new(part, position)], budget)? as usize] += 1;
    }
    Ok(Regularity::Census { counts, more })
}

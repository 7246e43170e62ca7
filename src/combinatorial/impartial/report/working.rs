//! The steps that a student would hand in.

use super::Solution;
use crate::combinatorial::impartial::engine::{
    Component, Game, Grundy, Move, Outcome, Period, Periodicity, Position, Solver, as_heap, pieces,
};
use crate::combinatorial::walk::reachable;
use crate::diagnostic::Result;
use crate::document::Document;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;
use crate::sort::Sort;

/// The most rows in a table of working.
const ROWS: usize = 12;

/// Positions with more options than this are left out of the working.
const MOST_OPTIONS: usize = 10_000;

#[derive(Debug, Clone)]
pub enum Step {
    /// Values from the values of the options.
    Mex { part: usize, rows: Vec<MexRow> },
    /// A ruleset's own working.
    Theorem(Document),
    /// Each large heap, with the small one that has the same value.
    Periodic { period: Period, heaps: Vec<(Int, usize)> },
    /// The values to add in binary.
    NimSum(Vec<Int>),
    /// The heaps of misère Nim that the components stand for.
    AsMisereNim(Vec<Int>),
    /// Misère Nim, in which no heap is above 1.
    SingleCounters { count: usize },
    /// The first moves with their outcomes, and whether there are more.
    Replies { moves: Vec<(Move, Outcome)>, more: bool },
}

#[derive(Debug, Clone)]
pub struct MexRow {
    pub position: Position,
    pub options: Vec<(Value, Grundy)>,
    pub value: Grundy,
}

/// A step that is past the budget is left out.
pub fn steps(solution: &Solution, solver: &mut Solver, budget: &Budget) -> Vec<Step> {
    let game = &solution.game;
    let sum = &solution.components[..];
    if let [lone] = sum
        && let Some(working) = game.rules(lone).explain_outcome(&lone.position, game.misere)
    {
        return vec![Step::Theorem(working)];
    }
    if game.misere {
        return misere_steps(game, sum, solver, budget).unwrap_or_default();
    }
    let mut steps = value_steps(game, solver, budget);
    let finite: Option<Vec<Int>> = solution.values.iter().flatten().map(|value| value.finite().cloned()).collect();
    steps.extend(finite.filter(|values| values.len() > 1).map(Step::NimSum));
    steps
}

fn value_steps(game: &Game, solver: &mut Solver, budget: &Budget) -> Vec<Step> {
    (0..game.parts.len().min(ROWS)).flat_map(|part| part_steps(game, part, solver, budget)).collect()
}

fn misere_steps(game: &Game, sum: &[Component], solver: &mut Solver, budget: &Budget) -> Result<Vec<Step>> {
    let is_nim = sum.iter().all(|component| game.rules(component).plays_as_nim());
    let heaps = if is_nim || sum.len() > 1 { solver.nim_heaps(sum, budget)? } else { None };
    let Some(heaps) = heaps else { return Ok(vec![replies(game, sum, solver, budget)?]) };
    let mut steps = Vec::new();
    if !is_nim {
        steps = value_steps(game, &mut Solver::new(&Game { misere: false, ..game.clone() }), budget);
        steps.push(Step::AsMisereNim(heaps.clone()));
    }
    let count = heaps.iter().filter(|heap| !heap.is_zero()).count();
    let has_large_heap = heaps.iter().any(|heap| *heap > Int::ONE);
    steps.push(if has_large_heap { Step::NimSum(heaps) } else { Step::SingleCounters { count } });
    Ok(steps)
}

fn replies(game: &Game, sum: &[Component], solver: &mut Solver, budget: &Budget) -> Result<Step> {
    let mut moves = Vec::new();
    for (index, component) in sum.iter().enumerate() {
        for option in game.rules(component).moves(&component.position, budget)? {
            if moves.len() == 2 * ROWS {
                return Ok(Step::Replies { moves, more: true });
            }
            let chosen = Move::new(index, &option);
            let outcome = solver.outcome(&chosen.apply(sum), budget)?;
            moves.push((chosen, outcome));
        }
    }
    Ok(Step::Replies { moves, more: false })
}

fn part_steps(game: &Game, part: usize, solver: &mut Solver, budget: &Budget) -> Vec<Step> {
    let rules = &game.parts[part].rules;
    let start = &game.parts[part].start;
    let start = &start[..start.len().min(ROWS)];
    let theorem = rules.explain_values(start);
    let mut steps = Vec::new();
    if !rules.plays_as_nim() {
        let unexplained = if theorem.is_some() { &[] } else { start };
        let rows = mex_rows(game, part, unexplained, solver, budget).unwrap_or_default();
        steps.extend((!rows.is_empty()).then_some(Step::Mex { part, rows }));
    }
    steps.extend(theorem.map(Step::Theorem));
    if let Some(Periodicity::Proved { period, .. }) = solver.periodicity(part) {
        let reduced = start.iter().map(as_heap).map(|heap| (heap.clone(), period.reduce(&heap)));
        let heaps: Vec<_> = reduced.filter(|(heap, small)| Int::from(*small) < *heap).collect();
        steps.extend((!heaps.is_empty()).then_some(Step::Periodic { period, heaps }));
    }
    steps
}

/// The smallest positions, then those in `start`.
fn mex_rows(game: &Game, part: usize, start: &[Position], solver: &mut Solver, budget: &Budget) -> Result<Vec<MexRow>> {
    let rules = &game.parts[part].rules;
    let mut positions: Vec<Position> = if rules.is_heap_game() {
        (0..=game.parts[part].largest_count().min(ROWS) as i64).map(Value::Int).collect()
    } else {
        let (mut found, more) = reachable(&game.parts[part], 500, budget)?;
        found.order();
        found.truncate(if more { 0 } else { ROWS });
        found
    };
    for position in start {
        if !positions.contains(position) {
            positions.push(position.clone());
        }
    }
    let mut value = |position: &Position| solver.value(&Component::new(part, position.clone()), budget);
    let mut rows = Vec::new();
    for position in positions {
        let mut options = Vec::new();
        for option in rules.moves(&position, budget)?.take(MOST_OPTIONS + 1) {
            let values = pieces(&option).iter().map(&mut value).collect::<Result<Vec<_>>>()?;
            options.push((option, values.iter().sum()));
        }
        if options.len() <= MOST_OPTIONS {
            rows.push(MexRow { value: value(&position)?, position, options });
        }
    }
    Ok(options_first(rows))
}

/// Puts each row after those of its options, as far as cycles allow.
fn options_first(mut waiting: Vec<MexRow>) -> Vec<MexRow> {
    let mut rows = Vec::new();
    while !waiting.is_empty() {
        let waits = |position: &Position| waiting.iter().any(|row| row.position == *position);
        let ready =
            waiting.iter().position(|row| !row.options.iter().flat_map(|(option, _)| pieces(option)).any(waits));
        rows.push(waiting.remove(ready.unwrap_or(0)));
    }
    rows
}

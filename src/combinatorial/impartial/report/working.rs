//! The steps that a student would hand in.

use super::Solution;
use super::walk::reachable;
use crate::combinatorial::impartial::engine::{
    Component, Game, Grundy, Move, Outcome, Period, Periodicity, Position, Rules, Solver, as_heap, as_pair, fibonacci,
    pieces, wythoff,
};
use crate::diagnostic::Result;
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::Int;

/// The most rows in a table of working.
const ROWS: usize = 12;

/// Positions with more options than this are left out of the working.
const MOST_OPTIONS: usize = 10_000;

#[derive(Debug, Clone)]
pub enum Step {
    /// Values from the values of the options.
    Mex { part: usize, rows: Vec<MexRow> },
    /// A Nim heap is its own value.
    NimHeaps,
    /// Bash heaps go by their remainders.
    Remainders { modulus: Int, heaps: Vec<Int> },
    /// Each large heap, with the small one that has the same value.
    Periodic { period: Period, heaps: Vec<(Int, usize)> },
    /// The Zeckendorf sum of the heap, or under misère play of the heap less one.
    Zeckendorf { heap: Int, limit: Int, terms: Vec<Int> },
    /// `losing` is the smaller heap of the losing pair with this gap.
    GoldenRatio { smaller: Int, gap: Int, losing: Int },
    /// The values to add in binary.
    NimSum(Vec<Int>),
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
    let (game, sum) = (&solution.game, &solution.components[..]);
    if let Some(step) = if let [lone] = sum { theorem(game, lone) } else { None } {
        return vec![step];
    }
    if game.misere {
        return Vec::from_iter(misere_step(game, sum, solver, budget).ok());
    }
    let mut steps: Vec<Step> =
        (0..game.parts.len().min(ROWS)).flat_map(|part| part_steps(game, part, solver, budget)).collect();
    let finite: Option<Vec<Int>> = solution.values.iter().flatten().map(|value| value.finite().cloned()).collect();
    steps.extend(finite.filter(|values| values.len() > 1).map(Step::NimSum));
    steps
}

fn theorem(game: &Game, lone: &Component) -> Option<Step> {
    match game.rules(lone) {
        Rules::Wythoff => {
            let (a, b) = as_pair(&lone.position);
            let (smaller, gap) = if a < b { (a.clone(), b - a) } else { (b.clone(), a - b) };
            Some(Step::GoldenRatio { smaller, losing: wythoff::smaller_heap(&gap, game.misere), gap })
        }
        Rules::Fibonacci { .. } => {
            let (heap, limit) = as_pair(&lone.position);
            let counted = &heap - u8::from(game.misere);
            (counted > Int::ZERO && !limit.is_zero()).then(|| Step::Zeckendorf {
                terms: fibonacci::zeckendorf(&counted),
                heap,
                limit,
            })
        }
        Rules::Bash { most } if game.misere => {
            Some(Step::Remainders { modulus: most + 1, heaps: vec![as_heap(&lone.position)] })
        }
        _ => None,
    }
}

fn misere_step(game: &Game, sum: &[Component], solver: &mut Solver, budget: &Budget) -> Result<Step> {
    if sum.iter().all(|component| matches!(game.rules(component), Rules::Nim)) {
        let heaps: Vec<Int> = sum.iter().map(|component| as_heap(&component.position)).collect();
        let count = heaps.iter().filter(|heap| !heap.is_zero()).count();
        return Ok(if heaps.iter().any(|heap| *heap > Int::ONE) {
            Step::NimSum(heaps)
        } else {
            Step::SingleCounters { count }
        });
    }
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
    let (rules, start) = (&*game.parts[part].rules, &game.parts[part].start);
    let heaps = || start.iter().take(ROWS).map(as_heap);
    let mex = match rules {
        Rules::Nim => Some(Step::NimHeaps),
        _ => mex_rows(game, part, solver, budget)
            .ok()
            .filter(|rows| !rows.is_empty())
            .map(|rows| Step::Mex { part, rows }),
    };
    let pattern = match (rules, solver.periodicity(part)) {
        (Rules::Bash { most }, _) => Some(Step::Remainders { modulus: most + 1, heaps: heaps().collect() }),
        (_, Some(Periodicity::Proved { period, .. })) => {
            let reduced =
                heaps().map(|heap| (period.reduce(&heap), heap)).filter(|(small, heap)| Int::from(*small) < *heap);
            let heaps: Vec<_> = reduced.map(|(small, heap)| (heap, small)).collect();
            (!heaps.is_empty()).then_some(Step::Periodic { period, heaps })
        }
        _ => None,
    };
    mex.into_iter().chain(pattern).collect()
}

/// The smallest positions, then the starting ones.
fn mex_rows(game: &Game, part: usize, solver: &mut Solver, budget: &Budget) -> Result<Vec<MexRow>> {
    let (rules, start) = (&*game.parts[part].rules, &game.parts[part].start);
    let mut positions: Vec<Position> = if rules.is_heap_game() {
        (0..=game.parts[part].largest_count().min(ROWS) as i64).map(Value::Int).collect()
    } else {
        let (mut found, more) = reachable(&game.parts[part], 500, budget)?;
        found.sort();
        found.truncate(if more { 0 } else { ROWS });
        found
    };
    for position in start.iter().take(ROWS) {
        if !positions.contains(position) && !matches!(rules, Rules::Bash { .. }) {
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

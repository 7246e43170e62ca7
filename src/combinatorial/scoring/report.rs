//! What `solve`, `table` and `plot` say about a scoring game.

use super::engine::{RatedMove, Solver};
use crate::combinatorial::game::{Component, Game, Move, Position};
use crate::combinatorial::results::{Moves, SHOWN, shortfall};
use crate::combinatorial::survey::{Columns, Field, Survey, survey};
use crate::diagnostic::{Error, Result};
use crate::document::figure::{Axis, Chart, End, Shape, Tone};
use crate::document::math;
use crate::limits::Budget;
use crate::num::{self, Rational};

const MOST_DRAWN: usize = 10_000;

#[derive(Debug, Clone)]
pub struct Solution {
    pub game: Game,
    pub start: Vec<Component>,
    pub margin: Option<Rational>,
    pub first_moves: Vec<RatedMove>,
    pub best_moves: Moves,
    pub line: Option<BestPlay>,
    pub explain: bool,
    pub stopped: Option<Error>,
}

/// One line of best play. Others have the same margin, but may have other totals.
#[derive(Debug, Clone, Default)]
pub struct BestPlay {
    /// The positions after the first few moves.
    pub positions: Vec<Position>,
    pub scores: Vec<Rational>,
    /// What the first player gets at the end.
    pub prize: Rational,
    /// Each player's total, with the prize.
    pub totals: [Rational; 2],
}

pub fn solve(game: &Game, explain: bool, budget: &Budget) -> Result<Solution> {
    let mut solution = Solution {
        game: game.clone(),
        start: game.start(),
        margin: None,
        first_moves: Vec::new(),
        best_moves: Moves::default(),
        line: None,
        explain,
        stopped: None,
    };
    solution.stopped = shortfall(solution.decide(budget))?;
    Ok(solution)
}

impl Solution {
    fn decide(&mut self, budget: &Budget) -> Result<()> {
        let rules = &self.game.parts[0].rules;
        let mut solver = Solver::new(rules.clone());
        let mut position = self.start[0].position.clone();
        let margin = self.margin.insert(solver.margin(&position, 0, budget)?);
        self.first_moves = solver.rated_moves(&position, 0, budget)?;
        for best in self.first_moves.iter().filter(|rated| rated.margin == *margin) {
            self.best_moves.push(&self.start, Move::new(0, &best.to));
        }
        let mut line = BestPlay::default();
        while let Some(best) = solver.best_move(&position, line.scores.len() % 2, budget)? {
            line.totals[line.scores.len() % 2] += &best.score;
            line.scores.push(best.score);
            position = best.to;
            line.positions.extend((line.positions.len() < SHOWN).then(|| position.clone()));
        }
        line.prize = rules.prize(&position, budget)?;
        line.totals[0] += &line.prize;
        self.line = Some(line);
        Ok(())
    }
}

pub fn table(game: &Game, up_to: Option<usize>, budget: &Budget) -> Result<Survey> {
    let columns = Columns {
        kind: "scoring",
        names: &[("margin", "Margin")],
        key: "Each position has the first player's margin under best play, if the game starts there.",
    };
    let mut solver = Solver::new(game.parts[0].rules.clone());
    let mut appraise = |_: usize, position: &Position, budget: &Budget| {
        let margin = solver.margin(position, 0, budget)?;
        Ok(vec![Field { exact: margin.to_string(), shown: math(&margin).into() }])
    };
    survey(game, up_to, columns, &mut appraise, budget)
}

/// Each player's running total along a line of best play.
pub fn figure(game: &Game, budget: &Budget) -> Result<Chart> {
    let solution = solve(game, false, budget)?;
    solution.stopped.map_or(Ok(()), Err)?;
    let BestPlay { scores, totals, .. } = solution.line.unwrap_or_default();
    if scores.len() > MOST_DRAWN || totals.iter().chain(&scores).any(|amount| num::to_f64(amount).abs() > 1e100) {
        return Err(Error::limit(format!("a chart may show at most {MOST_DRAWN} moves, with scores up to 10^100")));
    }
    let mut running = vec![[Rational::default(), Rational::default()]];
    for (turn, score) in scores.iter().enumerate() {
        let mut next = running[turn].clone();
        next[turn % 2] += score;
        running.push(next);
    }
    running[scores.len()] = totals.clone();
    let low = running.iter().flatten().min().cloned().unwrap_or_default();
    let high = running.iter().flatten().max().cloned().unwrap_or_default().max(&low + num::integer(1));
    let x = Axis::counting("moves made", 0, scores.len().max(1) as i64);
    let mut chart =
        Chart { wide: true, ..Chart::new("The totals under best play", x, Axis::spanning("total", &low, &high)) };
    for (player, (name, tone)) in [("first", Tone::First), ("second", Tone::Second)].into_iter().enumerate() {
        let points =
            running.iter().enumerate().map(|(turn, totals)| (turn as f64, num::to_f64(&totals[player]))).collect();
        let curve = Shape::Curve { points, start: End::Plain, end: End::Closed };
        chart.add(format!("the {name} player, who ends with {}", totals[player]), tone, vec![curve]);
    }
    Ok(chart)
}

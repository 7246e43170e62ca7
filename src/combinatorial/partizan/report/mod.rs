//! What `solve`, `table`, `analyze` and `plot` say about a partizan game.

mod picture;
mod working;

use itertools::Itertools;

pub use self::picture::figure;
pub use self::working::{Derivation, Simplification, Working};
use super::engine::{Form, Forms, Outcome, Solver, Style};
use crate::combinatorial::game::{Component, Game, Position, Side};
use crate::combinatorial::results::{Moves, shortfall};
use crate::combinatorial::survey::{Columns, Field, Survey, survey};
use crate::diagnostic::{Error, Result};
use crate::document::{Line, game_value};
use crate::limits::Budget;
use crate::num::Rational;

/// The most bytes in a value for people, and in one for programs.
const LONGEST_SHOWN: usize = 2000;
const LONGEST_EXACT: usize = 4_000_000;

/// The most components that are compared with each other.
const MOST_COMPARED: usize = 10;

/// The work spent on the working.
const EXTRA_WORK: u64 = 2 * Budget::SECOND;

/// A value as the books print it, unless that is too long to read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(pub Option<String>);

impl Name {
    pub fn of(form: Form, forms: &Forms) -> Name {
        Name(forms.text(form, Style::Book, LONGEST_SHOWN))
    }

    pub fn line(&self) -> Line {
        self.0.as_ref().map_or_else(|| "a value too long to show".into(), |text| game_value(text).into())
    }
}

/// All that is said about one value.
#[derive(Debug, Clone)]
pub struct Appraisal {
    pub name: Name,
    /// The canonical form for programs, unless it is too long even for them.
    pub exact: Option<String>,
    pub outcome: Outcome,
    /// Left's stop, then Right's.
    pub stops: [Rational; 2],
    pub mean: Rational,
    pub temperature: Rational,
}

impl Appraisal {
    fn of(form: Form, forms: &mut Forms, budget: &Budget) -> Result<Appraisal> {
        let thermograph = forms.thermograph(form, budget)?;
        Ok(Appraisal {
            name: Name::of(form, forms),
            exact: exact(form, forms, budget)?,
            outcome: forms.outcome(form, budget)?,
            stops: Side::BOTH.map(|side| forms.stop(form, side).clone()),
            mean: thermograph.mean,
            temperature: thermograph.temperature,
        })
    }
}

fn exact(form: Form, forms: &Forms, budget: &Budget) -> Result<Option<String>> {
    let text = forms.text(form, Style::Plain, LONGEST_EXACT);
    budget.spend(2 * text.as_ref().map_or(LONGEST_EXACT, String::len) as u64)?;
    Ok(text)
}

fn too_long() -> Error {
    Error::limit(format!("a canonical form takes more than {LONGEST_EXACT} characters to write"))
}

/// The values of the components and of their sum, as far as they were found.
#[derive(Debug, Clone)]
pub struct Valuation {
    pub game: Game,
    pub components: Vec<Component>,
    pub values: Vec<Appraisal>,
    pub total: Option<Appraisal>,
}

impl Valuation {
    fn new(game: &Game) -> Valuation {
        Valuation { game: game.clone(), components: game.start(), values: Vec::new(), total: None }
    }

    fn fill(&mut self, solver: &mut Solver, budget: &Budget) -> Result<()> {
        for component in &self.components {
            let value = solver.value(component.part, &component.position, budget)?;
            self.values.push(Appraisal::of(value, &mut solver.forms, budget)?);
        }
        let total = solver.total(&self.components, budget)?;
        self.total = Some(Appraisal::of(total, &mut solver.forms, budget)?);
        Ok(())
    }

    fn check_written(&self) -> Result<()> {
        if self.values.iter().chain(&self.total).all(|value| value.exact.is_some()) { Ok(()) } else { Err(too_long()) }
    }
}

#[derive(Debug, Clone)]
pub struct Solution {
    pub valuation: Valuation,
    /// Left's winning moves when she starts, then Right's.
    pub moves: [Moves; 2],
    pub working: Option<Working>,
    pub stopped: Option<Error>,
}

pub fn solve(game: &Game, explain: bool, budget: &Budget) -> Result<Solution> {
    let mut solver = Solver::new(game);
    let mut solution =
        Solution { valuation: Valuation::new(game), moves: Default::default(), working: None, stopped: None };
    solution.stopped = shortfall(solution.decide(&mut solver, budget))?;
    if explain && solution.stopped.is_none() {
        solution.working = Some(working::work_out(game, &mut solver, &budget.with_quota(EXTRA_WORK)));
    }
    Ok(solution)
}

impl Solution {
    fn decide(&mut self, solver: &mut Solver, budget: &Budget) -> Result<()> {
        self.valuation.fill(solver, budget)?;
        let sum = &self.valuation.components;
        for (side, moves) in Side::BOTH.into_iter().zip(&mut self.moves) {
            if self.valuation.total.as_ref().is_some_and(|total| total.outcome.wins_moving_first(side)) {
                solver.winning_moves(sum, Form::ZERO, side, &mut |chosen| moves.push(sum, chosen), budget)?;
            }
        }
        self.valuation.check_written()
    }
}

#[derive(Debug, Clone)]
pub struct Analysis {
    pub valuation: Valuation,
    /// Two components, and the outcome of the first less the second.
    pub comparisons: Vec<(usize, usize, Outcome)>,
    pub stopped: Option<Error>,
}

pub fn analyze(game: &Game, budget: &Budget) -> Result<Analysis> {
    let mut solver = Solver::new(game);
    let mut valuation = Valuation::new(game);
    let mut comparisons = Vec::new();
    let found = valuation.fill(&mut solver, budget).and_then(|()| {
        let values = solver.values(&valuation.components, budget)?;
        for [a, b] in (0..values.len().min(MOST_COMPARED)).array_combinations() {
            comparisons.push((a, b, solver.forms.compare(values[a], values[b], budget)?));
        }
        valuation.check_written()
    });
    Ok(Analysis { valuation, comparisons, stopped: shortfall(found)? })
}

pub fn table(game: &Game, up_to: Option<usize>, budget: &Budget) -> Result<Survey> {
    let columns = Columns {
        kind: "partizan",
        names: &[("value", "Value"), ("outcome", "Outcome")],
        key: "Each position has its value. Left wins a positive one (L), Right a negative one (R), the second player 0 \
              (P), and the first player any other (N).",
    };
    let mut solver = Solver::new(game);
    let mut appraise = |part: usize, position: &Position, budget: &Budget| {
        let form = solver.value(part, position, budget)?;
        let exact = exact(form, &solver.forms, budget)?.ok_or_else(too_long)?;
        let value = Field { exact, shown: Name::of(form, &solver.forms).line() };
        let letter = solver.forms.outcome(form, budget)?.letter();
        Ok(vec![value, Field { exact: letter.into(), shown: letter.into() }])
    };
    survey(game, up_to, columns, &mut appraise, budget)
}

//! Answers about finite games with symbols. Every formula is ASCII that parses back.

mod analysis;
mod responses;
mod solution;
mod working;

pub use analysis::{Analysis, Courses, analyze};
pub use responses::{MatrixCell, ResponseRow, ResponseTable, Responses, table};
pub use solution::{Leadership, MixedEquilibria, Mixture, PureEntry, Regime, Solution, solve};
pub use working::{Indifference, ProfileCheck, Working};

use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::limits::Stop;
use crate::region::{Clause, Region};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::report::Roster;
use crate::strategic::symbolic::engine::Model;

/// A list of conditions that must all hold.
pub type When = Vec<Clause>;

/// What every answer starts with.
#[derive(Debug, Clone, Default)]
pub struct Preamble {
    pub roster: Roster,
    /// The file's assumptions, as written.
    pub assumptions: Vec<String>,
    /// What had to be assumed besides, for every payoff to have a value.
    pub implicit: When,
    /// Whether one profile stands for all its rearrangements.
    pub symmetric: bool,
    /// Why the answer is incomplete, if the budget ended the work.
    pub stopped: Option<Stop>,
}

impl Preamble {
    fn new(game: &Game) -> Preamble {
        let written =
            game.symbols.assume.iter().map(|formula| formula.span().text().trim_matches(['"', '\'']).to_owned());
        Preamble { roster: Roster::of(game), assumptions: written.collect(), ..Preamble::default() }
    }

    fn note(&mut self, model: &Model) {
        self.implicit = model.space.with_context(Region::default()).clauses(&model.implicit);
        self.symmetric = model.symmetric;
    }

    /// Notes that the budget ended the work, and passes on any other error.
    fn absorb(&mut self, result: Result<()>) -> Result<()> {
        self.stopped = result.as_ref().err().and_then(|error| error.stop());
        if self.stopped.is_some() { Ok(()) } else { result }
    }
}

/// A formula as it reads within a region, whose equations may simplify it.
fn formula_in(model: &Model, value: &RatFn, region: &Region) -> String {
    let simplified = model.space.restricted(value, region);
    let [whole, restricted] = [value, &simplified].map(|form| model.space.formula(form));
    if whole.len() < restricted.len() && simplified.as_constant().is_none() { whole } else { restricted }
}

fn alternatives(model: &Model, regions: &[Region]) -> Vec<When> {
    regions.iter().map(|region| model.space.clauses(region)).collect()
}

//! Answers about finite games with symbols. Every formula is ASCII that parses back.

mod analysis;
mod responses;
mod solution;
mod working;

pub use analysis::{Analysis, Courses, Pair, analyze};
pub use responses::{MatrixCell, ResponseRow, ResponseTable, Responses, table};
pub use solution::{Leadership, MixedEquilibria, Mixture, PureEntry, Regime, Solution, solve};
pub use working::{Indifference, ProfileCheck, Working};

use crate::algebra::RatFn;
use crate::region::{Clause, Region};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::report::Roster;
use crate::strategic::preamble;
use crate::strategic::symbolic::engine::Model;

/// A list of conditions that must all hold.
pub type When = Vec<Clause>;

pub type Preamble = preamble::Preamble<Roster>;

impl Preamble {
    fn of(game: &Game) -> Preamble {
        Preamble::new(Roster::of(game), &game.symbols)
    }

    fn note(&mut self, model: &Model) {
        self.note_implicit(&model.space, &model.implicit);
        self.symmetric = model.symmetric;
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

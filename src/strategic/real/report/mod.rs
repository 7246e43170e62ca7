//! Answers about games with real actions. Every formula is ASCII that parses back.

mod analysis;
mod curves;
mod figure;
mod merging;
mod profiles;
mod responses;
mod solution;
mod symmetric;
mod working;

pub use analysis::{Agreement, Analysis, Cooperation, Coverage, Stake, analyze, analyze_types, cartel};
pub use figure::figure;
pub use profiles::{Profile, Profiles};
pub use responses::{Correspondence, Reply, ResponseTable, Run, table};
pub use solution::{Leadership, Solution, solve};
pub use symmetric::{Quantity, Symmetry, figure_by_count, solve_symmetric, table_against_equals};
pub use working::{Check, Derivation, Interior, Shape, Standing, Step, Working};

use crate::diagnostic::{ErrorKind, Result};
use crate::region::Clause;
use crate::strategic::preamble;
use crate::strategic::real::engine::{Game, Model, with_advice};

pub type Preamble = preamble::Preamble<Vec<Actor>>;

#[derive(Debug, Clone, serde::Serialize)]
pub struct Actor {
    pub name: String,
    pub variable: String,
}

/// Something that holds under some conditions.
#[derive(Debug, Clone)]
pub struct When<T> {
    pub when: Vec<Clause>,
    pub value: T,
}

impl Preamble {
    fn of(game: &Game) -> Preamble {
        let players = game.deciders().iter().map(|p| Actor { name: p.name.clone(), variable: p.variable.clone() });
        Preamble::new(players.collect(), &game.symbols)
    }

    /// Notes what the model assumes, and how far the work on it got.
    fn conclude(&mut self, game: &Game, model: Result<Model>, worked: Result<()>) -> Result<()> {
        let model = match model {
            Ok(model) => model,
            Err(error) => return self.absorb(Err(error)),
        };
        self.note_implicit(&model.space, &model.implicit);
        self.left_out = preamble::within_intervals(&model.space, &game.feasible(None), &model.left_out);
        match worked {
            Err(error) if error.kind() == ErrorKind::Unsupported => self.undecided = Some(with_advice(game, 0, error)),
            worked => self.absorb(worked)?,
        }
        Ok(())
    }
}

//! Answers about games with real actions. Every formula is ASCII that parses back.

mod analysis;
mod curves;
mod figure;
mod profiles;
mod responses;
mod solution;
mod symmetric;
mod working;

pub use analysis::{Agreement, Analysis, Cooperation, Stake, analyze, cartel};
pub use figure::figure;
pub use profiles::{Profile, Profiles};
pub use responses::{Correspondence, Reply, ResponseTable, Run, table};
pub use solution::{Leadership, Solution, solve};
pub use symmetric::{Quantity, Symmetry, solve_symmetric, table_against_equals};
pub use working::{Check, Derivation, Interior, Shape, Standing, Step, Working};

use crate::diagnostic::{ErrorKind, Result};
use crate::limits::Budget;
use crate::region::{Clause, Region};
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

/// Lists of conditions for a region, given that every action is allowed: `x + y = 0` may become `x = 0 and y = 0`.
fn within_intervals(model: &Model, region: &Region) -> Vec<Vec<Clause>> {
    let feasible = model.game.feasible(None);
    let space = model.space.with_budget(&Budget::default().with_quota(Budget::SECOND));
    let parts = space.tidy(&region.intersect(&feasible)).unwrap_or_else(|_| vec![region.clone()]);
    let shown = parts.iter().map(|part| part.filter(|condition| !feasible.conditions().contains(condition)));
    shown.map(|part| space.within(&feasible).clauses(&part)).collect()
}

impl Preamble {
    fn of(game: &Game) -> Preamble {
        let players = game.players.iter().map(|p| Actor { name: p.name.clone(), variable: p.variable.clone() });
        Preamble::new(players.collect(), &game.symbols)
    }

    /// Notes what the model assumes, and how far the work on it got.
    fn conclude(&mut self, game: &Game, model: Result<Model>, worked: Result<()>) -> Result<()> {
        let model = match model {
            Ok(model) => model,
            Err(error) => return self.absorb(Err(error)),
        };
        self.note_implicit(&model.space, &model.implicit);
        self.left_out = model.left_out.iter().flat_map(|region| within_intervals(&model, region)).collect();
        match worked {
            Err(error) if error.kind() == ErrorKind::Unsupported => self.undecided = Some(with_advice(game, 0, error)),
            worked => self.absorb(worked)?,
        }
        Ok(())
    }
}

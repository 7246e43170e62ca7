//! Answers about games with real actions. Every formula is ASCII that parses back.

mod analysis;
mod figure;
mod profiles;
mod responses;
mod solution;
mod working;

pub use analysis::{Agreement, Analysis, Cooperation, Stake, analyze, cartel};
pub use figure::figure;
pub use profiles::{Profile, Profiles, value_on};
pub use responses::{Correspondence, Reply, ResponseTable, Run, table};
pub use solution::{Leadership, Solution, solve};
pub use working::{Check, Derivation, Interior, Shape, Standing, Step, Working};

use crate::region::Clause;
use crate::strategic::preamble;
use crate::strategic::real::engine::Game;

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
        let players = game.players.iter().map(|p| Actor { name: p.name.clone(), variable: p.variable.clone() });
        Preamble::new(players.collect(), &game.symbols)
    }
}

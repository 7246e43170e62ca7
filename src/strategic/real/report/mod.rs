//! Answers about games with real actions. Every formula is ASCII that parses back.

mod analysis;
mod figure;
mod outcomes;
mod responses;
mod solution;
mod working;

pub use analysis::{Agreement, Analysis, Cooperation, Stake, analyze};
pub use figure::figure;
pub use outcomes::{Outcome, Outcomes};
pub use responses::{Correspondence, Reply, ResponseTable, Run, table};
pub use solution::{Leadership, Solution, solve};
pub use working::{Check, Derivation, Interior, Shape, Standing, Step, Working};

use crate::diagnostic::Result;
use crate::limits::Stop;
use crate::region::Clause;
use crate::strategic::real::engine::{Game, Setting};

/// What every answer starts with.
#[derive(Debug, Clone, Default)]
pub struct Preamble {
    pub players: Vec<Actor>,
    pub symbols: Vec<String>,
    /// The file's assumptions, as written.
    pub assumptions: Vec<String>,
    /// What had to be assumed besides, for every payoff to have a value and every interval a point.
    pub implicit: Vec<Clause>,
    /// Why the answer is incomplete, if it is.
    pub stopped: Option<Stop>,
}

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
    fn new(game: &Game) -> Preamble {
        let players = game.players.iter().map(|p| Actor { name: p.name.clone(), variable: p.variable.clone() });
        Preamble { players: players.collect(), symbols: game.symbols.names.clone(), ..Preamble::default() }
    }

    fn note_assumptions(&mut self, setting: &Setting) {
        let written =
            setting.game.symbols.assume.iter().map(|assumption| assumption.span().text().trim_matches(['"', '\'']));
        self.assumptions = written.map(str::to_owned).collect();
        self.implicit = setting.space.with_context(Default::default()).clauses(&setting.implicit);
    }

    /// Notes that the budget ended the work, and passes on any other error.
    fn absorb(&mut self, result: Result<()>) -> Result<()> {
        self.stopped = result.as_ref().err().and_then(|error| error.stop());
        if self.stopped.is_some() { Ok(()) } else { result }
    }
}

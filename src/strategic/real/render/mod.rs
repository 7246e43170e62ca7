//! Answers about games with real actions, for people and for programs.

mod analysis;
mod profiles;
mod responses;
mod solution;
mod working;

use serde_json::{Value, json};

use crate::document::{Line, math, prose, tuple};
use crate::strategic::preamble::{Players, alternatives, conditions, proviso, when};
use crate::strategic::real::report::{Actor, Preamble};

impl Players for Vec<Actor> {
    const KIND: &'static str = "continuous";

    fn json(&self) -> Value {
        json!(self)
    }

    fn also_assumed(conditions: Line) -> Line {
        prose!["The game is well defined only if ", conditions, ", so assume that."]
    }
}

fn against_equals(common: &str) -> Line {
    prose!["Write ", math("me"), " for one player's action, and ", math(common), " for that of each of the others."]
}

impl Preamble {
    /// "(q1, q2) = (2, 4)".
    fn profile(&self, entries: &[String]) -> Line {
        math(format!("{} = {}", tuple(self.players.iter().map(|player| &player.variable)), tuple(entries))).into()
    }
}

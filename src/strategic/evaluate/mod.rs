//! `evaluate`: the payoffs at one profile, and the most that each player could gain by deviating.

mod cases;
mod finite;
mod real;
mod render;
mod symbolic;

pub use finite::evaluate as finite;
pub use real::evaluate as real;
pub use symbolic::evaluate as symbolic;

use serde_json::Value as Json;

use super::claims::{Cast, Profile};
use super::preamble::Preamble;
use crate::diagnostic::{Error, Result, Span};
use crate::document::Line;
use crate::marking::{Finding, paper};
use crate::region::Clause;

#[derive(Debug, Clone)]
pub struct Evaluation<P> {
    preamble: Preamble<P>,
    players: Vec<Standing>,
    /// The `[let]` names and their values.
    values: Vec<(String, String)>,
    stability: Stability,
}

/// How one player fares.
#[derive(Debug, Clone)]
struct Standing {
    name: String,
    strategy: Line,
    /// An action, or a probability for each action.
    strategy_json: Json,
    payoff: String,
    /// `None` if it has no bound somewhere, or is out of reach.
    gain: Option<String>,
    /// The same by cases of the symbols.
    cases: Vec<Row>,
}

#[derive(Debug, Clone)]
struct Row {
    when: Vec<Clause>,
    payoff: String,
    gain: Gain,
    /// Where the gain is had. It is empty if there is none.
    deviation: Line,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Gain<T = String> {
    AtMost(T),
    Unbounded,
    Unknown,
}

/// Whether the profile is a Nash equilibrium.
#[derive(Debug, Clone)]
enum Stability {
    Always,
    Never,
    /// Exactly under one of these lists of conditions.
    When(Vec<Vec<Clause>>),
    /// Some gain is out of reach, for this reason.
    Unknown(String),
}

fn read_profile(source: &Span, cast: &Cast) -> Result<Profile> {
    Profile::read(&paper::read(source)?, cast)
}

/// What makes an answer wrong on a sheet, such as an action that does not exist, makes it no profile here.
fn not_a_profile(finding: &Finding, source: &Span) -> Error {
    Error::input(finding.reason_text().trim_end_matches('.')).at(source)
}

//! What sheets say about strategic games, whether the payoffs are numbers or symbols and the actions few or real.

pub mod phrases;
mod statement;
mod table;
#[cfg(test)]
mod tests;
pub mod writing;

pub use statement::{Extent, Form, Profile, Regime, Response, Statement, entries, string};
pub use table::{TABLE, Topic, against, dominance, vet};

use crate::diagnostic::Result;
use crate::input::toml::Item;
use crate::marking::{Finding, Terms, Verdict};

/// Reads a claim about a game of these players, and has `decide` judge what it says.
pub fn examine(
    topic: Topic,
    item: &Item,
    terms: &Terms,
    players: &[&str],
    decide: impl FnOnce(&Statement) -> Result<Finding>,
) -> Result<Finding> {
    let statement = Statement::read(topic, item, terms, players)?;
    let finding = decide(&statement)?;
    // An answer about another player is no part of the answer that was asked for.
    if let (Statement::BestResponses(responses), Some(asked)) = (&statement, terms.player)
        && finding.verdict != Verdict::Wrong
        && responses.iter().all(|response| response.player != asked)
    {
        return Ok(Finding::open(Verdict::Wrong, format!("The problem asks about {}.", players[asked])));
    }
    Ok(finding)
}

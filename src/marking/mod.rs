//! Judges the claims on answer sheets, and grades a class.

mod assignment;
mod finding;
mod grade;
mod handouts;
mod render;
mod sheet;
mod written;

pub use assignment::{Assignment, Games};
pub use finding::{Finding, Verdict};
pub use grade::{Attempt, Gradebook, GradedSheet, Grader, Mark, points_text};
pub use sheet::{Checked, CheckedSheet, Judged, Marking, Sheet, check, clipped, error_line};
pub use written::{Written, quoted, read_player, toml_key};

use std::fmt::Debug;
use std::sync::OnceLock;

use crate::diagnostic::{Error, Result};
use crate::input::toml::Item;
use crate::limits::Budget;
use crate::strategic::finite::engine::dominance::Dominance;

/// A game that claims can be made about.
pub trait Subject: Debug + Send + Sync {
    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>>;
}

/// Decides claims about one game. It solves the game when first needed, once, and not at a sheet's expense.
pub trait Judge: Sync {
    /// The keys of the claims that apply to the game.
    fn claims(&self) -> Vec<&'static str>;

    /// The players' names, in a strategic game.
    fn players(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether best responses are listed against each profile, and not given by a formula.
    fn lists_responses(&self) -> bool {
        false
    }

    /// An input error means that the claim is malformed; any other error leaves it undecided.
    fn judge(&self, claim: &str, item: &Item, terms: &Terms, budget: &Budget) -> Result<Finding>;

    /// A right answer as a TOML value, if the claim has one.
    fn answer(&self, claim: &str, terms: &Terms, budget: &Budget) -> Result<Option<String>>;
}

/// What a sheet or an assignment says about the question that a claim answers.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// The kind of elimination behind `survivors`; strict by default.
    pub dominance: Option<Dominance>,
    /// The player, from 0, whose `best_response` must be given.
    pub player: Option<usize>,
    /// The profiles of the others that `best_response` must cover, in a finite game.
    pub against: Option<Item>,
    /// The least length of a list that could go on for ever, such as `grundy_values`.
    pub count: Option<usize>,
}

/// Works a result out for the first sheet that needs it, and keeps it for the rest.
pub fn once<T>(cell: &OnceLock<Result<T>>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(compute).as_ref().map_err(Error::clone)
}

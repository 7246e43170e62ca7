//! Judges the claims on answer sheets, and grades a class.

mod assignment;
mod claim;
mod finding;
mod form;
mod formulas;
mod grade;
mod handouts;
mod judge;
pub mod paper;
mod render;
mod sentence;
mod sheet;
mod submission;
mod vary;
mod written;

pub use assignment::{Assignment, read_share};
#[cfg(test)]
pub use claim::assert_documented;
pub use claim::{Blank, Claim, Presence, Term, Terms};
pub use finding::{Deviation, Finding, Verdict, plain_text};
pub use formulas::{condition, not_a_condition, number};
pub use grade::{Attempt, Gradebook, GradedSheet, Mark, points_text};
pub use handouts::Handout;
pub use judge::{Examiner, Judge, Subject, once};
pub use paper::opened;
pub(crate) use sentence::sentence;
pub use sentence::{Phrase, fill};
pub use sheet::{Checked, CheckedSheet, Judged, Marking, Sheet, check, clipped, error_line};
pub use written::{Written, quoted, read_player, toml_key};

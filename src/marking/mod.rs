//! Judges the claims on answer sheets, and grades a class.

mod assignment;
mod claim;
mod finding;
mod grade;
mod handouts;
mod judge;
mod render;
mod sentence;
mod sheet;
mod written;

pub use assignment::{Assignment, Games};
#[cfg(test)]
pub use claim::assert_documented;
pub use claim::{Blank, Claim, Presence, Term, Terms};
pub use finding::{Deviation, Finding, Verdict, plain_text};
pub use grade::{Attempt, Gradebook, GradedSheet, Grader, Mark, points_text};
pub use judge::{Examiner, Judge, Subject, once};
pub(crate) use sentence::sentence;
pub use sentence::{Phrase, fill};
pub use sheet::{Checked, CheckedSheet, Judged, Marking, Sheet, check, clipped, error_line};
pub use written::{Written, quoted, read_player, toml_key};

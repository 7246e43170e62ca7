//! What a judge says about one claim.

use std::fmt;

use serde::Serialize;
use serde_json::Value as Json;

use crate::document::{Inline, Line, prose};
use crate::formula::Value;
use crate::num::Rational;

/// How a claim fared, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Proved.
    Correct,
    /// A rule for all heaps, true as far as it was tested.
    Unrefuted,
    /// Decimals of two or more places that are the exact answer rounded.
    Rounded,
    /// Out of reach.
    Undecided,
    /// All that is listed is right, but something is missing.
    Incomplete,
    /// Refuted.
    Wrong,
}

impl Verdict {
    pub(crate) fn passes(self, exact: bool) -> bool {
        matches!(self, Verdict::Correct | Verdict::Unrefuted) || (self == Verdict::Rounded && !exact)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A profitable change of action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Deviation {
    /// The player who gains, from 1.
    pub player: usize,
    /// The better action.
    pub action: String,
    /// How much more it pays, exactly.
    pub gain: String,
}

/// Reasons and hints are whole sentences.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub verdict: Verdict,
    #[serde(serialize_with = "serialize_line")]
    pub reason: Line,
    /// Where to look. It replaces all the rest under `--hint`, so it never holds the answer.
    #[serde(skip)]
    pub hint: Line,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deviation: Option<Deviation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Json>,
    /// How the answer was read, if the judge can say more than its TOML does.
    #[serde(skip)]
    pub reading: Option<String>,
    /// The answer may only have been misunderstood, so a teacher should see it.
    #[serde(skip)]
    pub is_unclear: bool,
    /// The share of the points that the assignment gives for this slip.
    #[serde(skip)]
    pub credit: Option<Rational>,
}

impl Finding {
    pub fn new(verdict: Verdict, reason: impl Into<Line>, hint: impl Into<Line>) -> Finding {
        Finding {
            verdict,
            reason: reason.into(),
            hint: hint.into(),
            deviation: None,
            counterexample: None,
            reading: None,
            is_unclear: false,
            credit: None,
        }
    }

    /// A finding whose reason gives nothing away, and so is its own hint.
    pub fn open(verdict: Verdict, reason: impl Into<Line>) -> Finding {
        let reason = reason.into();
        Finding::new(verdict, reason.clone(), reason)
    }

    /// An answer that names something the game does not have, or that makes no sense as it was read.
    pub fn unclear(reason: impl Into<Line>) -> Finding {
        Finding { is_unclear: true, ..Finding::open(Verdict::Wrong, reason) }
    }

    pub fn correct(reason: impl Into<Line>) -> Finding {
        Finding::new(Verdict::Correct, reason, "This is right.")
    }

    /// `exact` is the answer that was rounded.
    pub fn rounded(exact: impl Into<Line>) -> Finding {
        let reason = prose!["This is right up to rounding. The exact answer is ", exact, "."];
        Finding::new(Verdict::Rounded, reason, "This is right up to rounding. Can you give it exactly?")
    }

    /// `reason` says how far the rule was tested, and is shown under `--hint` too.
    pub fn unrefuted(reason: impl Into<Line>) -> Finding {
        Finding::open(Verdict::Unrefuted, reason)
    }

    /// `reason` is shown under `--hint` too.
    pub fn undecided(reason: impl Into<Line>) -> Finding {
        Finding::open(Verdict::Undecided, reason)
    }

    pub fn incomplete(reason: impl Into<Line>, hint: impl Into<Line>) -> Finding {
        Finding::new(Verdict::Incomplete, reason, hint)
    }

    pub fn wrong(reason: impl Into<Line>, hint: impl Into<Line>) -> Finding {
        Finding::new(Verdict::Wrong, reason, hint)
    }

    /// `player` counts from 0.
    pub fn with_deviation(self, player: usize, action: impl ToString, gain: impl ToString) -> Finding {
        let deviation = Deviation { player: player + 1, action: action.to_string(), gain: gain.to_string() };
        Finding { deviation: Some(deviation), ..self }
    }

    /// A position as the counterexample: a string, or an array for a tuple.
    pub fn with_position(self, position: &Value) -> Finding {
        fn json(position: &Value) -> Json {
            position.as_list().map_or_else(|| position.to_string().into(), |parts| parts.iter().map(json).collect())
        }
        Finding { counterexample: Some(json(position)), ..self }
    }

    /// Adds a sentence, such as the name of a slip, to the reason.
    pub fn noting(self, sentence: impl Into<Line>) -> Finding {
        Finding { reason: prose![self.reason, " ", sentence], ..self }
    }

    /// Puts a sentence before the reason.
    pub fn opening_with(self, sentence: impl Into<Line>) -> Finding {
        Finding { reason: prose![sentence, " ", self.reason], ..self }
    }

    /// Adds a sentence to the hint.
    pub fn hinting(self, sentence: impl Into<Line>) -> Finding {
        Finding { hint: prose![self.hint, " ", sentence], ..self }
    }

    /// The reason as JSON and CSV give it.
    pub fn reason_text(&self) -> String {
        plain_text(&self.reason)
    }

    /// The first finding with the worst verdict, for a claim of several parts.
    pub fn worst(findings: impl IntoIterator<Item = Finding>) -> Option<Finding> {
        findings.into_iter().reduce(|worst, next| if next.verdict > worst.verdict { next } else { worst })
    }

    /// This finding with nothing left that gives the answer away.
    pub(super) fn hinted(self) -> Finding {
        Finding { reason: self.hint.clone(), deviation: None, counterexample: None, ..self }
    }
}

/// A line without markup, with its formulas as one would type them.
pub fn plain_text(line: &Line) -> String {
    let plain = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Math(text) | Inline::Typed(text) => text.clone(),
        other => Line::from(other.clone()).to_string(),
    };
    line.0.iter().map(plain).collect()
}

fn serialize_line<S: serde::Serializer>(line: &Line, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&plain_text(line))
}

#[cfg(test)]
impl Line {
    pub fn contains(&self, words: &str) -> bool {
        plain_text(self).contains(words)
    }
}

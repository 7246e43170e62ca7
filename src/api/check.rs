//! Verdicts on answer sheets.

use std::fmt;

use super::{Game, Report};
use crate::diagnostic::{Error, Result, Span};
use crate::input;
use crate::limits::Budget;
use crate::marking::{self, Deviation, Judge, Judged, Marking, Verdict};

/// One student's answers.
#[derive(Debug, Clone)]
pub struct Sheet {
    name: String,
    /// What errors call it, if not by its name.
    origin: Option<String>,
    content: Content,
}

#[derive(Debug, Clone)]
enum Content {
    File(String),
    Claims(Vec<String>),
    Unreadable(Error),
}

impl Sheet {
    /// A sheet from the text of its file. In grading, a name that ends in `.csv` or `.tsv` means a whole class, with a
    /// row for each student.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Sheet {
        Sheet { name: name.into(), origin: None, content: Content::File(text.into()) }
    }

    /// A sheet of `KEY = VALUE` lines that are each read alone, so that a malformed one does not spoil the rest.
    pub fn from_claims(name: impl Into<String>, claims: impl IntoIterator<Item: Into<String>>) -> Sheet {
        Sheet {
            name: name.into(),
            origin: None,
            content: Content::Claims(claims.into_iter().map(Into::into).collect()),
        }
    }

    /// A sheet whose file could not be read. It keeps its place in the results, with this error.
    pub fn unreadable(name: impl Into<String>, error: Error) -> Sheet {
        Sheet { name: name.into(), origin: None, content: Content::Unreadable(error) }
    }

    /// Has errors give `origin` as their file, in place of the sheet's name.
    #[must_use]
    pub fn read_from(self, origin: impl Into<String>) -> Sheet {
        Sheet { origin: Some(origin.into()), ..self }
    }

    pub(super) fn open_all(sheets: &[Sheet], budget: &Budget) -> Vec<marking::Sheet> {
        let open = |Sheet { name, origin, content }: &Sheet| {
            let origin = origin.as_ref().unwrap_or(name);
            let sources = match content {
                Content::File(text) => input::source(origin, text, budget.limits()).map(|source| vec![source]),
                Content::Claims(claims) => Ok(claims.iter().map(|claim| Span::whole(origin, claim)).collect()),
                Content::Unreadable(error) => Err(error.clone()),
            };
            marking::Sheet { file: name.clone(), sources }
        };
        sheets.iter().map(open).collect()
    }
}

/// How claims are judged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Say where to look, and keep the answer back.
    pub hint: bool,
    /// Do not let rounded decimals pass.
    pub exact: bool,
    /// Show how each answer was read.
    pub as_read: bool,
}

impl CheckOptions {
    pub(super) fn marking(&self) -> Marking {
        Marking { hint: self.hint, exact: self.exact, as_read: self.as_read }
    }
}

/// Judges any number of sheets about one game. It solves the game when a claim first needs that, and only once.
pub struct Checker<'a> {
    game: &'a Game,
    judge: Box<dyn Judge + 'a>,
    budget: Budget,
}

impl Game {
    /// Judges the claims of an answer sheet, given as the text of its file. A malformed sheet is an error.
    pub fn check(&self, sheet: &str, budget: &Budget) -> Result<Marked> {
        let marked = self.checker(budget)?.check(&[Sheet::new("sheet.toml", sheet)], &CheckOptions::default());
        let error = marked.errors().next().cloned();
        error.map_or(Ok(marked), Err)
    }

    /// A checker for many sheets. All its work is charged to `budget`.
    pub fn checker(&self, budget: &Budget) -> Result<Checker<'_>> {
        Ok(Checker { game: self, judge: self.0.game.judge(budget)?, budget: budget.clone() })
    }
}

impl Checker<'_> {
    /// The keys of the claims that apply to the game.
    pub fn claims(&self) -> Vec<&'static str> {
        self.judge.claims()
    }

    /// The shape of an answer to a claim, as a blank sheet shows it.
    pub fn pattern(&self, claim: &str) -> Option<String> {
        let blank = marking::Blank { players: self.judge.players().len(), terms: &marking::Terms::default() };
        Some((self.judge.claim(claim).ok()?.pattern)(&blank))
    }

    /// Judges every claim on every sheet. Nothing on one sheet affects another.
    pub fn check(&self, sheets: &[Sheet], options: &CheckOptions) -> Marked {
        let sheets = Sheet::open_all(sheets, &self.budget);
        let checked = marking::check(&*self.judge, &sheets, options.marking(), &self.budget);
        Marked {
            passes: checked.all_pass(),
            sheets: checked.sheets.iter().map(CheckedSheet::new).collect(),
            report: self.game.report(Box::new(checked)),
        }
    }
}

impl fmt::Debug for Checker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("claims", &self.claims()).finish_non_exhaustive()
    }
}

/// Answer sheets, judged.
#[derive(Debug)]
#[non_exhaustive]
pub struct Marked {
    /// Whether every claim passes, and none is malformed.
    pub passes: bool,
    /// Each claim's verdict and the reason for it. It is incomplete if a claim is undecided.
    pub report: Report,
    /// The same as data, in the order of the sheets.
    pub sheets: Vec<CheckedSheet>,
}

impl Marked {
    /// What could not be read, on all the sheets.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.sheets.iter().flat_map(|sheet| &sheet.errors)
    }
}

/// The verdicts on one sheet.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CheckedSheet {
    /// The name that the sheet was given.
    pub name: String,
    /// Its `student`.
    pub student: Option<String>,
    /// Its `id`, as it was typed.
    pub id: Option<String>,
    /// Its `email`.
    pub email: Option<String>,
    /// The claims that could be read, in order.
    pub claims: Vec<Judgement>,
    /// What could not be read.
    pub errors: Vec<Error>,
}

impl CheckedSheet {
    fn new(sheet: &marking::CheckedSheet) -> CheckedSheet {
        CheckedSheet {
            name: sheet.file.clone(),
            student: sheet.identity.student.clone(),
            id: sheet.identity.id.clone(),
            email: sheet.identity.email.clone(),
            claims: sheet.claims.iter().map(Judgement::new).collect(),
            errors: sheet.errors.clone(),
        }
    }
}

/// The verdict on one claim.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The claim's key.
    pub claim: String,
    /// How it fared.
    pub verdict: Verdict,
    /// Whether that is good enough.
    pub passes: bool,
    /// Why, in sentences, or only where to look if a hint was asked for.
    pub reason: String,
    /// A profitable deviation that refutes the claim.
    pub deviation: Option<Deviation>,
    /// How the answer was read, if [`CheckOptions::as_read`] is set.
    pub read_as: Option<String>,
}

impl Judgement {
    pub(super) fn new(judged: &Judged) -> Judgement {
        Judgement {
            claim: judged.claim.to_string(),
            verdict: judged.finding.verdict,
            passes: judged.passes,
            read_as: judged.read_as.clone(),
            reason: judged.finding.reason_text(),
            deviation: judged.finding.deviation.clone(),
        }
    }
}

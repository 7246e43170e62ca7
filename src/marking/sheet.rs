//! Answer sheets, judged claim by claim.

use serde::Serialize;

use super::{Finding, Judge, Presence, Terms, Verdict};
use crate::diagnostic::{Error, ErrorKind, Result, Span, closest};
use crate::formula::Text;
use crate::input;
use crate::input::toml::{self, Item};
use crate::limits::{Budget, Stop};

/// The work allowed for one claim and for one sheet, apart from solving the game.
const CLAIM_QUOTA: u64 = 5 * Budget::SECOND;
pub(super) const SHEET_QUOTA: u64 = 15 * Budget::SECOND;
const MAX_SHEET_BYTES: usize = 4 << 20;
/// Sheets can make a message as long as they like.
const MAX_MESSAGE_CHARS: usize = 2_000;

/// The keys of a sheet that are not claims.
pub(super) const HEADER_KEYS: [&str; 4] = ["student", "title", "description", "format"];

/// Sheets of format 1 may set these terms even where no claim about the game takes them.
const IDLE_TERMS: [&str; 1] = ["dominance"];

/// One student's answers.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub file: String,
    /// The file's text, or one source for each `--claim`, or why the file could not be read.
    pub sources: Result<Vec<Span>>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Marking {
    /// Say where to look, and keep the answer back.
    pub hint: bool,
    /// Rounded answers do not pass.
    pub exact: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Checked {
    pub sheets: Vec<CheckedSheet>,
}

#[derive(Debug, Clone, Serialize)]
pub struct CheckedSheet {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// What could not be read. The sheet's other claims are still judged.
    #[serde(rename = "error", skip_serializing_if = "Vec::is_empty", serialize_with = "serialize_errors")]
    pub errors: Vec<Error>,
    pub claims: Vec<Judged>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Judged {
    pub claim: String,
    #[serde(flatten)]
    pub finding: Finding,
    pub passes: bool,
}

impl Checked {
    pub fn has_errors(&self) -> bool {
        self.sheets.iter().any(|sheet| !sheet.errors.is_empty())
    }

    pub fn all_pass(&self) -> bool {
        !self.has_errors() && self.claims().all(|claim| claim.passes)
    }

    pub fn all_decided(&self) -> bool {
        self.claims().all(|claim| claim.finding.verdict != Verdict::Undecided)
    }

    fn claims(&self) -> impl Iterator<Item = &Judged> {
        self.sheets.iter().flat_map(|sheet| &sheet.claims)
    }
}

/// Judges every claim on every sheet. Nothing on one sheet affects another.
pub fn check(judge: &dyn Judge, sheets: &[Sheet], marking: Marking, budget: &Budget) -> Checked {
    let check = |(done, sheet): (u64, &Sheet)| {
        budget.report("sheets", done, Some(sheets.len() as u64));
        let mut checked =
            CheckedSheet { file: sheet.file.clone(), student: None, errors: Vec::new(), claims: Vec::new() };
        if let Err(error) = checked.fill(judge, sheet, marking, &budget.with_quota(SHEET_QUOTA)) {
            checked.errors.push(error);
        }
        checked
    };
    Checked { sheets: (0..).zip(sheets).map(check).collect() }
}

impl CheckedSheet {
    pub fn is_from_command_line(&self) -> bool {
        self.file == "--claim"
    }

    fn fill(&mut self, judge: &dyn Judge, sheet: &Sheet, marking: Marking, budget: &Budget) -> Result<()> {
        let mut entries = Vec::new();
        for source in sheet.sources.as_ref().map_err(Error::clone)? {
            match sheet.read(source) {
                Ok(more) => entries.extend(more),
                Err(error) => self.errors.push(error),
            }
        }
        self.student = student(&entries);
        let terms = sheet_terms(judge, &entries, budget)?;
        let known = judge.claims();
        let is_term = |key: &str| IDLE_TERMS.contains(&key) || terms.given.iter().any(|(term, _)| *term == key);
        let is_claim = |key: &str| !is_term(key) && !HEADER_KEYS.contains(&key);
        for (key, item) in entries.iter().filter(|(key, _)| is_claim(key.as_str())) {
            match known_claim(key, &known).and_then(|claim| judge_claim(judge, claim, item, &terms, marking, budget)) {
                Ok(judged) => self.claims.push(judged),
                Err(error) if self.errors.len() < 10 => self.errors.push(error),
                Err(_) => {}
            }
        }
        if self.claims.is_empty() && self.errors.is_empty() {
            return Err(Error::input(format!("{} makes no claim", sheet.file)).with_help(applicable(&known)));
        }
        Ok(())
    }
}

impl Sheet {
    pub(super) fn entries(&self) -> Result<Vec<(Text, Item)>> {
        let sources = self.sources.as_ref().map_err(Error::clone)?;
        Ok(sources.iter().map(|source| self.read(source)).collect::<Result<Vec<_>>>()?.concat())
    }

    fn read(&self, source: &Span) -> Result<Vec<(Text, Item)>> {
        if source.text().len() > MAX_SHEET_BYTES {
            let message = format!("{} is past the limit of {} MiB for a sheet", self.file, MAX_SHEET_BYTES >> 20);
            return Err(Error::limit(message));
        }
        let table = toml::parse(source)?;
        input::check_format(&table)?;
        Ok(table.entries().to_vec())
    }
}

/// The student's name or number.
pub(super) fn student(entries: &[(Text, Item)]) -> Option<String> {
    let (_, item) = entries.iter().find(|(key, _)| key.as_str() == "student")?;
    let name = item.as_text().map_or(item.span.text(), Text::as_str).trim();
    (!name.is_empty()).then(|| clipped(name, 100))
}

pub(super) fn known_claim(key: &Text, known: &[&'static str]) -> Result<&'static str> {
    known.iter().copied().find(|&claim| claim == key.as_str()).ok_or_else(|| {
        let error = Error::input(format!("`{}` is not a claim about this game", key.as_str())).at(key.span());
        match closest(key.as_str(), known.iter().copied().chain(HEADER_KEYS)) {
            Some(likely) => error.with_help(format!("did you mean `{likely}`?")),
            None => error.with_help(applicable(known)),
        }
    })
}

fn applicable(known: &[&str]) -> String {
    format!("the claims that apply are {}", known.join(", "))
}

/// The terms that a sheet sets for its own claims.
fn sheet_terms(judge: &dyn Judge, entries: &[(Text, Item)], budget: &Budget) -> Result<Terms> {
    let mut terms = Terms::default();
    for name in judge.claims() {
        for term in judge.claim(name)?.terms.iter().filter(|term| term.presence == Presence::OnSheets) {
            if let Some((_, item)) = entries.iter().find(|(key, _)| key.as_str() == term.key) {
                terms.set(term, item, judge, budget)?;
            }
        }
    }
    Ok(terms)
}

/// Fails only if the claim is malformed.
pub(super) fn judge_claim(
    judge: &dyn Judge,
    claim: &str,
    item: &Item,
    terms: &Terms,
    marking: Marking,
    budget: &Budget,
) -> Result<Judged> {
    let mut finding = match judge.judge(claim, item, terms, &budget.with_quota(CLAIM_QUOTA)) {
        Ok(finding) => finding,
        Err(error) if error.kind() == ErrorKind::Input => return Err(error.at(&item.span)),
        Err(error) if error.stop() == Some(Stop::Quota) => Finding::undecided("Checking this is past the work limit."),
        Err(error) => Finding::undecided(format!("This could not be decided: {}.", error.message())),
    };
    if marking.hint {
        finding = finding.hinted();
    }
    let reason = finding.reason_text();
    if reason.chars().count() > MAX_MESSAGE_CHARS {
        finding.reason = clipped(&reason, MAX_MESSAGE_CHARS).into();
    }
    Ok(Judged { claim: claim.into(), passes: finding.verdict.passes(marking.exact), finding })
}

pub fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// An error on one line of bounded length.
pub fn error_line(error: &Error) -> String {
    clipped(&error.clone().for_command_line().to_string(), MAX_MESSAGE_CHARS)
}

fn serialize_errors<S: serde::Serializer>(errors: &[Error], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&errors.iter().map(error_line).collect::<Vec<_>>().join("\n"))
}

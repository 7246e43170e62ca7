//! Answer sheets, judged claim by claim.

use serde::Serialize;

use super::paper::{self, Entry, HEADER_KEYS, Vocabulary, pick};
use super::submission::Identity;
use super::{Finding, Judge, Presence, Terms, Verdict, sentence};
use crate::diagnostic::{Error, ErrorKind, Result, Span, closest};
use crate::document::code;
use crate::formula::Text;
use crate::input::toml::Item;
use crate::limits::{Budget, Stop};

/// The work allowed for one claim and for one sheet, apart from solving the game.
const CLAIM_QUOTA: u64 = 5 * Budget::SECOND;
pub(super) const SHEET_QUOTA: u64 = 15 * Budget::SECOND;
const MAX_SHEET_BYTES: usize = 4 << 20;
/// The most errors reported on one sheet.
const MAX_ERRORS: usize = 10;
/// Sheets can make a message as long as they like.
const MAX_MESSAGE_CHARS: usize = 2_000;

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
    /// Show how each answer was read.
    pub as_read: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Checked {
    pub sheets: Vec<CheckedSheet>,
}

#[derive(Debug, Clone, Serialize)]
pub struct CheckedSheet {
    pub file: String,
    #[serde(flatten)]
    pub identity: Identity,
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
    /// How the answer was read, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<String>,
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
        let mut checked = CheckedSheet {
            file: sheet.file.clone(),
            identity: Identity::default(),
            errors: Vec::new(),
            claims: Vec::new(),
        };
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
        let known = judge.claims();
        let vocabulary = Vocabulary { problems: Vec::new(), claims: [&known[..], &IDLE_TERMS].concat() };
        let mut entries = Vec::new();
        for source in sheet.sources() {
            match source.and_then(|source| vocabulary.read(source)) {
                Ok(contents) => {
                    entries.extend(contents.entries);
                    self.errors.extend(contents.strays.into_iter().take(MAX_ERRORS));
                }
                Err(error) => self.errors.push(error),
            }
        }
        entries.retain(|entry| !self.identity.absorb(entry.key.as_str(), &entry.value));
        let terms = sheet_terms(judge, &entries, budget)?;
        let is_term = |key: &str| IDLE_TERMS.contains(&key) || terms.given.iter().any(|(term, _)| *term == key);
        for Entry { section, key, value } in entries.into_iter().filter(|entry| !is_term(entry.key.as_str())) {
            let claim = known_claim(section.as_ref().unwrap_or(&key), &known);
            match claim.and_then(|claim| judge_claim(judge, claim, &value?, &terms, marking, budget)) {
                Ok(judged) => self.claims.push(judged),
                Err(error) if self.errors.len() < MAX_ERRORS => self.errors.push(error),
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
    /// Whether it is a form's export, with a row for each student.
    pub(super) fn is_form(&self) -> bool {
        [".csv", ".tsv"].iter().any(|extension| self.file.to_lowercase().ends_with(extension))
    }

    /// Each source, or why it cannot be read.
    pub(super) fn sources(&self) -> Vec<Result<&Span>> {
        let too_large =
            || Error::limit(format!("{} is past the limit of {} MiB for a sheet", self.file, MAX_SHEET_BYTES >> 20));
        match &self.sources {
            Ok(sources) => sources
                .iter()
                .map(|it| (it.range.len() <= MAX_SHEET_BYTES).then_some(it).ok_or_else(too_large))
                .collect(),
            Err(error) => vec![Err(error.clone())],
        }
    }
}

pub(super) fn known_claim(key: &Text, known: &[&'static str]) -> Result<&'static str> {
    pick(key.as_str(), known).map(|place| known[place]).ok_or_else(|| {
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
fn sheet_terms(judge: &dyn Judge, entries: &[Entry], budget: &Budget) -> Result<Terms> {
    let mut terms = Terms::default();
    for name in judge.claims() {
        for term in judge.claim(name)?.terms.iter().filter(|term| term.presence == Presence::OnSheets) {
            if let Some(entry) = entries.iter().find(|entry| entry.key.as_str() == term.key) {
                terms.set(term, &entry.value.clone()?, judge, budget)?;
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
    let mut finding = match in_first_clear_reading(judge, claim, item, terms, &budget.with_quota(CLAIM_QUOTA)) {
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
    let reading = finding.reading.take();
    let read_as = marking.as_read.then(|| clipped(&reading.unwrap_or_else(|| paper::to_toml(item)), MAX_MESSAGE_CHARS));
    Ok(Judged { claim: claim.into(), read_as, passes: finding.verdict.passes(marking.exact), finding })
}

/// Only an answer that is not understood is read another way, so a student never gets the better of two verdicts.
fn in_first_clear_reading(
    judge: &dyn Judge,
    claim: &str,
    item: &Item,
    terms: &Terms,
    budget: &Budget,
) -> Result<Finding> {
    let is_clear = |outcome: &Result<Finding>| {
        outcome.as_ref().map_or_else(|error| error.kind() != ErrorKind::Input, |finding| !finding.is_unclear)
    };
    let mut first = judge.judge(claim, item, terms, budget);
    if is_clear(&first) {
        return first;
    }
    for reading in paper::other_readings(item) {
        let outcome = judge.judge(claim, &reading.item, terms, budget);
        if is_clear(&outcome) {
            let mut finding = outcome?;
            finding.reading.get_or_insert_with(|| paper::to_toml(&reading.item));
            if reading.is_loose && !finding.verdict.passes(false) {
                let text = clipped(&reading.item.span.text().replace('\n', "; "), 200);
                let note = sentence!("The answer was taken to be {text}.", text = code(text));
                finding = Finding { is_unclear: true, ..finding.noting(note.clone()).hinting(note) };
            }
            return Ok(finding);
        }
        // The LaTeX was understood, so it is not what is wrong.
        if !reading.is_loose && item.span.text().contains('\\') {
            first = outcome;
        }
    }
    first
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

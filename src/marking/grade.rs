//! Marks for a class.

use std::sync::Arc;

use itertools::Itertools;
use num_traits::Zero;
use rustc_hash::{FxHashMap, FxHashSet};

use super::assignment::Ask;
use super::sheet::{SHEET_QUOTA, judge_claim};
use super::submission::{Identity, Submission};
use super::{Assignment, Judge, Judged, Marking, Sheet, Subject, Verdict, error_line, form, paper};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::input::toml::Item;
use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};

#[derive(Debug, Clone, Default)]
pub struct Gradebook {
    pub title: Option<String>,
    /// Each problem's name and points.
    pub problems: Vec<(String, Rational)>,
    pub sheets: Vec<GradedSheet>,
    /// The files that have no marks, each with the reason.
    pub ungraded: Vec<(String, String)>,
    /// Remarks that are about no one sheet.
    pub notes: Vec<String>,
    /// Why the work ended before the last sheet.
    pub stop: Option<Stop>,
    /// Some work went unmarked for a reason other than its answers, such as its size.
    pub has_gaps: bool,
}

#[derive(Debug, Clone)]
pub struct GradedSheet {
    pub file: String,
    stem: String,
    pub identity: Identity,
    /// Why the sheet could not be read at all.
    pub error: Option<String>,
    /// What was ignored, or needs a teacher's eye.
    pub notes: Vec<String>,
    /// For each problem, a mark for each claim asked for.
    pub marks: Vec<Vec<Mark>>,
}

#[derive(Debug, Clone)]
pub struct Mark {
    pub claim: String,
    /// As it was written, if it could be told from the rest of the sheet.
    pub answer: Option<String>,
    pub outcome: Attempt,
    pub score: Rational,
    pub points: Rational,
}

#[derive(Debug, Clone)]
pub enum Attempt {
    Judged(Box<Judged>),
    Missing,
    Malformed(String),
}

/// The place of a problem, and the places of the values that a student has in it.
type Version = (usize, Vec<usize>);

/// The verdicts so far, by version, place of the question and text of the answer. A class writes the same few.
type Verdicts = FxHashMap<(Version, usize, String), Judged>;

impl Assignment {
    /// Solves each version of a game once. Nothing on one sheet affects another's marks.
    ///
    /// Fails only if the assignment asks what does not apply to its game, so that no student is blamed for that.
    pub fn grade(&self, sheets: &[Sheet], marking: Marking, budget: &Budget) -> Result<Gradebook> {
        let marking = Marking { exact: marking.exact || self.exact, ..marking };
        let problems = self.problems.iter().map(|problem| (problem.name.clone(), problem.points())).collect();
        let mut book = Gradebook { title: self.title.clone(), problems, ..Gradebook::default() };
        let submissions = self.submissions(sheets, &mut book, budget);
        let fixed = self.versions(None);
        let mut games: FxHashMap<Version, Result<Arc<dyn Subject>>> = FxHashMap::default();
        for version in submissions.iter().flat_map(|it| self.versions(it.identity.id.as_deref())).chain(fixed.clone()) {
            games.entry(version).or_insert_with_key(|(place, choices)| self.problems[*place].game(choices, budget));
        }
        let appoint = |version: &Version| {
            let game = games[version].as_ref().map_err(Error::clone)?;
            self.problems[version.0].judge(&**game, &version.1, budget)
        };
        let mut judges = FxHashMap::default();
        for version in fixed {
            let judge = appoint(&version)?;
            judges.insert(version, Ok(judge));
        }
        let mut verdicts = Verdicts::default();
        for (done, submission) in (0..).zip(&submissions) {
            budget.report("sheets", done, Some(submissions.len() as u64));
            let graded = match budget.stopped() {
                Some(stop) => Err(stop.into()),
                None => {
                    let versions = self.versions(submission.identity.id.as_deref());
                    versions.iter().for_each(|it| _ = judges.entry(it.clone()).or_insert_with(|| appoint(it)));
                    let own = versions.iter().map(|it| Ok((it.0, (it, &**judges[it].as_ref().map_err(Error::clone)?))));
                    let own = own.collect::<Result<FxHashMap<_, _>>>();
                    own.map(|own| {
                        self.grade_sheet(submission, &own, &mut verdicts, marking, &budget.with_quota(SHEET_QUOTA))
                    })
                }
            };
            // The clock says nothing about a sheet, so one that it cuts short gets no marks at all.
            book.stop = budget.spend(0).err();
            match (book.stop, graded) {
                (Some(stop), _) => book.ungraded.push((submission.file.clone(), stop.to_string())),
                (None, Ok(graded)) => book.sheets.push(graded),
                (None, Err(error)) => {
                    book.ungraded.push((submission.file.clone(), error_line(&error)));
                    book.has_gaps = true;
                }
            }
        }
        note_namesakes(&mut book.sheets);
        Ok(book)
    }

    fn submissions(&self, sheets: &[Sheet], book: &mut Gradebook, budget: &Budget) -> Vec<Submission> {
        let mut submissions = Vec::new();
        for sheet in sheets {
            let read = match &sheet.sources {
                _ if budget.stopped().is_some() => {
                    Ok(vec![Submission { file: sheet.file.clone(), ..Submission::default() }])
                }
                Ok(sources) if sheet.is_form() => sources
                    .iter()
                    .map(|source| form::read(&sheet.file, source, self, &mut book.notes))
                    .flatten_ok()
                    .collect(),
                _ => Ok(vec![Submission::read(sheet, self)]),
            };
            match read {
                Ok(more) => submissions.extend(more),
                Err(error) => {
                    book.ungraded.push((sheet.file.clone(), error_line(&error)));
                    book.has_gaps = true;
                }
            }
        }
        book.has_gaps |= submissions.iter().flat_map(|it| &it.error).any(|error| error.kind() == ErrorKind::Limit);
        submissions
    }

    /// The version of each problem for a student. Without an id, the problems that vary are left out.
    fn versions(&self, id: Option<&str>) -> Vec<Version> {
        self.problems.iter().enumerate().filter_map(|(place, problem)| Some((place, problem.choices(id)?))).collect()
    }

    fn grade_sheet(
        &self,
        submission: &Submission,
        judges: &FxHashMap<usize, (&Version, &dyn Judge)>,
        verdicts: &mut Verdicts,
        marking: Marking,
        budget: &Budget,
    ) -> GradedSheet {
        let mut mark = |place: usize, (question, ask): (usize, &Ask)| {
            let name = ask.claim.name;
            let answer = submission.answer(place, name, ask.terms.player.is_some());
            let written = answer.as_ref().and_then(|item| Some(item.as_ref().ok()?.span.text().to_owned()));
            let judged = answer.map(|item| {
                let item = item?;
                let no_id =
                    || Error::input("this problem's numbers depend on the `id`, and none is given").at(&item.span);
                let &(version, judge) = judges.get(&place).ok_or_else(no_id)?;
                let key = (version.clone(), question, format!("{}\n{}", item.span.text(), paper::to_toml(&item)));
                let judged = match verdicts.get(&key) {
                    Some(judged) => judged.clone(),
                    None => judge_claim(judge, name, &item, &ask.terms, marking, budget)?,
                };
                // An undecided claim may only have run out of its own sheet's work.
                if judged.finding.verdict != Verdict::Undecided {
                    verdicts.entry(key).or_insert_with(|| judged.clone());
                }
                Ok((judged, has_content(&item)))
            });
            let (score, outcome) = match judged {
                Some(Ok((judged, has_content))) => {
                    (&ask.points * self.share(&judged, has_content), Attempt::Judged(judged.into()))
                }
                Some(Err(error)) => (Rational::zero(), Attempt::Malformed(error_line(&error))),
                None => (Rational::zero(), Attempt::Missing),
            };
            Mark { claim: name.into(), answer: written, outcome, score, points: ask.points.clone() }
        };
        let problems = self.problems.iter().enumerate();
        GradedSheet {
            file: submission.file.clone(),
            stem: submission.stem.clone(),
            identity: submission.identity.clone(),
            error: submission.error.as_ref().map(error_line),
            notes: submission.notes.clone(),
            marks: problems
                .map(|(place, problem)| problem.asks.iter().enumerate().map(|ask| mark(place, ask)).collect())
                .collect(),
        }
    }

    /// The share of its points that an answer earns.
    fn share(&self, judged: &Judged, has_content: bool) -> Rational {
        match &judged.finding.credit {
            _ if judged.passes => num::integer(1),
            Some(credit) => credit.clone(),
            None if judged.finding.verdict == Verdict::Incomplete && has_content => self.partial.clone(),
            None => Rational::zero(),
        }
    }
}

/// An empty list is incomplete without being any part of an answer.
fn has_content(item: &Item) -> bool {
    item.as_array().map_or(true, |items| items.iter().any(has_content))
}

fn note_namesakes(sheets: &mut [GradedSheet]) {
    // Two students may share a name, but not an id.
    let key = |sheet: &GradedSheet| match &sheet.identity {
        Identity { id: Some(id), .. } => Some(("id", id.to_lowercase())),
        Identity { student, .. } => Some(("name", student.clone()?)),
    };
    let counts = sheets.iter().filter_map(key).counts();
    for sheet in sheets {
        if let Some((what, count)) = key(sheet).map(|key| (key.0, counts[&key])).filter(|&(_, count)| count > 1) {
            sheet.notes.push(format!("{}: {count} sheets give this student's {what}", sheet.file));
        }
    }
}

impl Gradebook {
    pub fn points(&self) -> Rational {
        self.problems.iter().map(|(_, points)| points).sum()
    }

    /// A distinct and harmless name for each sheet's feedback file.
    pub fn file_stems(&self) -> Vec<String> {
        let mut taken = FxHashSet::default();
        let stem = |sheet: &GradedSheet| {
            let harmless = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            let safe: String = sheet.stem.chars().take(60).map(harmless).collect();
            let mut candidates = (1..).map(|k| if k == 1 { safe.clone() } else { format!("{safe}-{k}") });
            candidates.find(|name| !name.is_empty() && taken.insert(name.to_lowercase())).unwrap_or_default()
        };
        self.sheets.iter().map(stem).collect()
    }
}

impl GradedSheet {
    pub fn scores(&self) -> impl Iterator<Item = Rational> {
        self.marks.iter().map(|marks| marks.iter().map(|mark| &mark.score).sum())
    }

    /// The verdicts, each with the place of its problem.
    pub fn judged(&self) -> impl Iterator<Item = (usize, &Judged)> {
        let marks =
            self.marks.iter().enumerate().flat_map(|(place, marks)| marks.iter().map(move |mark| (place, mark)));
        marks.filter_map(
            |(place, mark)| if let Attempt::Judged(it) = &mark.outcome { Some((place, &**it)) } else { None },
        )
    }
}

/// Points as a decimal, since a spreadsheet would take `1/2` for a date.
pub fn points_text(points: &Rational) -> String {
    num::to_decimal(points, 4).trim_end_matches('0').trim_end_matches('.').into()
}

//! Marks for a class.

use num_traits::Zero;
use rustc_hash::{FxHashMap, FxHashSet};

use super::assignment::{Ask, Problem};
use super::sheet::{HEADER_KEYS, SHEET_QUOTA, clipped, judge_claim, student};
use super::{Assignment, Judge, Judged, Marking, Sheet, Verdict, error_line};
use crate::diagnostic::{Result, closest};
use crate::formula::Text;
use crate::input::toml::Item;
use crate::limits::{Budget, Stop};
use crate::num::{self, Rational};

/// The most stray keys reported on one sheet.
const MAX_NOTES: usize = 10;

/// An assignment with a judge for each problem, so that each game is solved once for the whole class.
pub struct Grader<'a> {
    pub(super) assignment: &'a Assignment,
    pub(super) panels: Vec<Panel<'a>>,
}

pub(super) struct Panel<'a> {
    pub problem: &'a Problem,
    pub judge: Box<dyn Judge + 'a>,
}

#[derive(Debug, Clone)]
pub struct Gradebook {
    pub title: Option<String>,
    /// Each problem's name and points.
    pub problems: Vec<(String, Rational)>,
    pub sheets: Vec<GradedSheet>,
    /// The files that have no marks, each with the reason.
    pub ungraded: Vec<(String, String)>,
    /// Why the work ended before the last sheet.
    pub stop: Option<Stop>,
}

#[derive(Debug, Clone)]
pub struct GradedSheet {
    pub file: String,
    pub student: Option<String>,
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
    pub outcome: Attempt,
    pub score: Rational,
    pub points: Rational,
}

#[derive(Debug, Clone)]
pub enum Attempt {
    Judged(Judged),
    Missing,
    Malformed(String),
}

impl<'a> Grader<'a> {
    /// Refuses an assignment that asks what does not apply to its game, so that no student is blamed for that.
    pub fn new(assignment: &'a Assignment, budget: &Budget) -> Result<Grader<'a>> {
        let panel = |problem: &'a Problem| {
            let judge = problem.game.judge(budget)?;
            for ask in &problem.asks {
                judge.vet(ask.key.as_str(), &ask.terms, budget).map_err(|error| error.at(ask.key.span()))?;
            }
            Ok(Panel { problem, judge })
        };
        Ok(Grader { assignment, panels: assignment.problems.iter().map(panel).collect::<Result<_>>()? })
    }

    /// Nothing on one sheet affects another's marks.
    pub fn grade(&self, sheets: &[Sheet], marking: Marking, budget: &Budget) -> Gradebook {
        let marking = Marking { exact: marking.exact || self.assignment.exact, ..marking };
        let mut graded = Vec::new();
        let mut ungraded = Vec::new();
        let mut stop = None;
        for (done, sheet) in (0..).zip(sheets) {
            budget.report("sheets", done, Some(sheets.len() as u64));
            let marked = stop.is_none().then(|| self.grade_sheet(sheet, marking, &budget.with_quota(SHEET_QUOTA)));
            stop = budget.spend(0).err();
            // The clock says nothing about a sheet, so one that it cuts short gets no marks at all.
            match stop {
                Some(stop) => ungraded.push((sheet.file.clone(), stop.to_string())),
                None => graded.extend(marked),
            }
        }
        note_namesakes(&mut graded);
        let problems =
            self.assignment.problems.iter().map(|problem| (problem.name.clone(), problem.points())).collect();
        Gradebook { title: self.assignment.title.clone(), problems, sheets: graded, ungraded, stop }
    }

    fn grade_sheet(&self, sheet: &Sheet, marking: Marking, budget: &Budget) -> GradedSheet {
        let (entries, error) = match sheet.entries() {
            Ok(entries) => (entries, None),
            Err(error) => (Vec::new(), Some(error_line(&error))),
        };
        let names: Vec<&str> = self.assignment.problems.iter().map(|problem| problem.name.as_str()).collect();
        let entries = respelled(entries, &names);
        let mut notes: Vec<String> = strays(&entries, &[&names[..], &HEADER_KEYS].concat(), "a problem").collect();
        let mut mark_problem = |panel: &Panel| {
            let given =
                entries.iter().find(|(key, _)| key.as_str() == panel.problem.name).map(|(_, item)| item.as_table());
            let answers = match given {
                Some(Ok(table)) => table.entries(),
                Some(Err(error)) => {
                    notes.push(error_line(
                        &error.with_help(format!("put the answers below {}", panel.problem.header())),
                    ));
                    &[]
                }
                None => &[],
            };
            let asked: Vec<&str> = panel.problem.asks.iter().map(|ask| ask.key.as_str()).collect();
            notes.extend(strays(answers, &asked, &format!("asked for in {}", panel.problem.header())));
            let answer =
                |ask: &Ask| answers.iter().find(|(key, _)| key.as_str() == ask.key.as_str()).map(|(_, item)| item);
            panel.problem.asks.iter().map(|ask| self.mark(&*panel.judge, ask, answer(ask), marking, budget)).collect()
        };
        let marks = self.panels.iter().map(&mut mark_problem).collect();
        notes.truncate(MAX_NOTES);
        GradedSheet { file: sheet.file.clone(), student: student(&entries), error, notes, marks }
    }

    fn mark(&self, judge: &dyn Judge, ask: &Ask, answer: Option<&Item>, marking: Marking, budget: &Budget) -> Mark {
        let outcome = match answer.map(|item| judge_claim(judge, ask.key.as_str(), item, &ask.terms, marking, budget)) {
            Some(Ok(judged)) => Attempt::Judged(judged),
            Some(Err(error)) => Attempt::Malformed(error_line(&error)),
            None => Attempt::Missing,
        };
        let score = match &outcome {
            Attempt::Judged(judged) if judged.passes => ask.points.clone(),
            Attempt::Judged(judged)
                if judged.finding.verdict == Verdict::Incomplete && answer.is_some_and(has_content) =>
            {
                &ask.points * &self.assignment.partial
            }
            _ => Rational::zero(),
        };
        Mark { claim: ask.key.as_str().into(), outcome, score, points: ask.points.clone() }
    }
}

/// Takes a key such as `Take_Away` for the problem `take-away`, unless that could be a mistake.
fn respelled(mut entries: Vec<(Text, Item)>, names: &[&str]) -> Vec<(Text, Item)> {
    let loose = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
    for name in names.iter().filter(|name| names.iter().filter(|other| loose(other) == loose(name)).count() == 1) {
        let is_alike = |key: &Text| !HEADER_KEYS.contains(&key.as_str()) && loose(key.as_str()) == loose(name);
        let mut alike = entries.iter_mut().filter(|(key, _)| is_alike(key));
        if let (Some((key, _)), None) = (alike.next(), alike.next()) {
            *key = Text::rewritten((*name).to_owned(), key.span().clone());
        }
    }
    entries
}

/// An empty list is incomplete without being any part of an answer.
fn has_content(item: &Item) -> bool {
    item.as_array().map_or(true, |items| items.iter().any(has_content))
}

fn strays<'a>(entries: &'a [(Text, Item)], known: &'a [&str], what: &'a str) -> impl Iterator<Item = String> + 'a {
    let note = move |(key, _): &(Text, Item)| {
        let advice =
            closest(key.as_str(), known.iter().copied()).map_or(String::new(), |k| format!("; did you mean `{k}`?"));
        format!("{:?}: `{}` is not {what}, so it was ignored{advice}", key.span(), clipped(key.as_str(), 60))
    };
    entries.iter().filter(|(key, _)| !known.contains(&key.as_str())).take(MAX_NOTES).map(note)
}

fn note_namesakes(sheets: &mut [GradedSheet]) {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    sheets.iter().filter_map(|sheet| sheet.student.clone()).for_each(|name| *counts.entry(name).or_default() += 1);
    for sheet in sheets {
        if let Some(count) = sheet.student.as_ref().map(|name| counts[name]).filter(|&count| count > 1) {
            sheet.notes.push(format!("{}: {count} sheets give this student's name", sheet.file));
        }
    }
}

impl Gradebook {
    pub fn points(&self) -> Rational {
        self.problems.iter().map(|(_, points)| points).sum()
    }

    /// A distinct name for each sheet's feedback file. It comes from the sheet's own file, never from its text.
    pub fn file_stems(&self) -> Vec<String> {
        let mut taken = FxHashSet::default();
        let stem = |sheet: &GradedSheet| {
            let name = sheet.file.rsplit(['/', '\\']).next().unwrap_or_default();
            let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let safe: String =
                name.chars().take(60).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
            let candidates = (1..).map(|k| if k == 1 { safe.clone() } else { format!("{safe}-{k}") });
            candidates
                .into_iter()
                .find(|name| !name.is_empty() && taken.insert(name.to_lowercase()))
                .unwrap_or_default()
        };
        self.sheets.iter().map(stem).collect()
    }
}

impl GradedSheet {
    pub fn scores(&self) -> impl Iterator<Item = Rational> {
        self.marks.iter().map(|marks| marks.iter().map(|mark| &mark.score).sum())
    }

    pub fn undecided(&self) -> impl Iterator<Item = (usize, &Mark)> {
        let marks =
            self.marks.iter().enumerate().flat_map(|(problem, marks)| marks.iter().map(move |mark| (problem, mark)));
        marks.filter(|(_, mark)| matches!(&mark.outcome, Attempt::Judged(j) if j.finding.verdict == Verdict::Undecided))
    }
}

/// Points as a decimal, since a spreadsheet would take `1/2` for a date.
pub fn points_text(points: &Rational) -> String {
    num::to_decimal(points, 4).trim_end_matches('0').trim_end_matches('.').into()
}

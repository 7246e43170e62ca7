//! One student's work, sorted under the problems and claims of an assignment.

use itertools::Itertools;

use super::paper::{self, Contents, Entry, HEADER_KEYS, Vocabulary, pick};
use super::{Assignment, Sheet, clipped, error_line};
use crate::diagnostic::{Error, Result, closest};
use crate::formula::Text;
use crate::input::toml::{Data, Item};

/// The most remarks on one sheet.
const MAX_NOTES: usize = 10;

/// Whose work it is.
#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Identity {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
}

impl Identity {
    /// Takes the entry if it is about the sheet itself. A number keeps the digits that were typed.
    pub fn absorb(&mut self, key: &str, value: &Result<Item>) -> bool {
        let Some(place) = pick(key, &HEADER_KEYS) else { return false };
        let field = match HEADER_KEYS[place] {
            "student" | "name" => &mut self.student,
            "id" => &mut self.id,
            "email" => &mut self.email,
            _ => return true,
        };
        let text = value.as_ref().map_or("", |item| item.as_text().map_or(item.span.text(), Text::as_str)).trim();
        if field.is_none() && !text.is_empty() {
            *field = Some(clipped(text, 100));
        }
        true
    }
}

#[derive(Debug, Clone, Default)]
pub struct Submission {
    pub file: String,
    /// What its feedback file is named after.
    pub stem: String,
    pub identity: Identity,
    /// Why it could not be read at all.
    pub error: Option<Error>,
    pub notes: Vec<String>,
    /// The place of the problem, the claim, and what was written.
    pub answers: Vec<(usize, &'static str, Result<Item>)>,
}

impl Submission {
    pub fn read(sheet: &Sheet, assignment: &Assignment) -> Submission {
        let mut submission = Submission { file: sheet.file.clone(), stem: stem(&sheet.file), ..Submission::default() };
        let vocabulary = assignment.vocabulary();
        for source in sheet.sources() {
            match source.and_then(|source| Ok((vocabulary.read(source)?, source))) {
                Ok((contents, source)) => {
                    submission.sort(contents, assignment, &vocabulary);
                    submission.find_commented(vocabulary.commented(source), assignment, &vocabulary);
                }
                Err(error) => submission.error = Some(error),
            }
        }
        if submission.answers.is_empty() && submission.notes.is_empty() && submission.error.is_none() {
            submission.notes.push(format!("{}: no answer was found", sheet.file));
        }
        submission
    }

    fn sort(&mut self, contents: Contents, assignment: &Assignment, vocabulary: &Vocabulary) {
        for Entry { section, key, value } in contents.entries {
            let written = key.as_str();
            let is_problem = section.is_none() && vocabulary.problem(written).is_some();
            if !is_problem && self.identity.absorb(written, &value) {
                continue;
            }
            let claim = claim_meant(written, &vocabulary.claims);
            match (assignment.problem_meant(section.as_ref(), claim, vocabulary), &section) {
                (Some(problem), _) => {
                    match assignment.problems[problem].asks.iter().find(|it| Some(it.claim.name) == claim) {
                        Some(ask) => {
                            if pick(written, &vocabulary.claims).is_none() {
                                self.note(&key, || format!("`{written}` was read as `{}`", ask.claim.name));
                            }
                            self.answers.push((problem, ask.claim.name, value));
                        }
                        None => {
                            let problem = &assignment.problems[problem];
                            let asked: Vec<&str> = problem.asks.iter().map(|ask| ask.claim.name).collect();
                            self.ignore(&key, &format!("asked for in {}", problem.header()), &asked);
                        }
                    }
                }
                (None, Some(section)) => self.ignore(section, "a problem", &vocabulary.problems),
                (None, None) if is_problem => {
                    self.note(&key, || format!("the answers belong below [{written}], each with its claim"))
                }
                (None, None) if claim.is_some() => {
                    self.note(&key, || format!("`{written}` is below no problem's header, so it was ignored"))
                }
                (None, None) => self.ignore(&key, "a problem", &[&vocabulary.problems[..], &HEADER_KEYS].concat()),
            }
        }
        let room = MAX_NOTES.saturating_sub(self.notes.len());
        self.notes.extend(contents.strays.iter().take(room).map(error_line));
    }

    /// An answer behind a `#` may have been struck out, so it is left to the teacher.
    fn find_commented(&mut self, keys: Vec<(Option<Text>, Text)>, assignment: &Assignment, vocabulary: &Vocabulary) {
        for (section, key) in keys {
            let claim = claim_meant(key.as_str(), &vocabulary.claims);
            let Some(problem) = assignment.problem_meant(section.as_ref(), claim, vocabulary) else { continue };
            let Some(ask) = assignment.problems[problem].asks.iter().find(|ask| Some(ask.claim.name) == claim) else {
                continue;
            };
            if self.answer(problem, ask.claim.name, true).is_none() {
                let error = Error::input("this answer is still behind its `#`, so it was not marked").at(key.span());
                self.answers.push((problem, ask.claim.name, Err(error)));
            }
        }
    }

    fn ignore(&mut self, key: &Text, what: &str, known: &[&str]) {
        self.note(key, || {
            let likely = closest(key.as_str(), known.iter().copied());
            let advice = likely.map_or(String::new(), |likely| format!("; did you mean `{likely}`?"));
            format!("`{}` is not {what}, so it was ignored{advice}", clipped(key.as_str(), 60))
        });
    }

    fn note(&mut self, key: &Text, words: impl FnOnce() -> String) {
        if self.notes.len() < MAX_NOTES {
            let note = format!("{:?}: {}", key.span(), words());
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }

    /// What was written for a claim. With `may_repeat`, several lines are parts of one answer.
    pub fn answer(&self, problem: usize, claim: &str, may_repeat: bool) -> Option<Result<Item>> {
        let given = self.answers.iter().filter(|answer| (answer.0, answer.1) == (problem, claim));
        let items = match given.map(|(.., value)| value.clone()).collect::<Result<Vec<Item>>>() {
            Ok(items) => items,
            Err(error) => return Some(Err(error)),
        };
        let last = items.last()?.clone();
        Some(if items.len() == 1 || items.iter().map(paper::to_toml).all_equal() {
            Ok(last)
        } else if may_repeat {
            let start = last.span.range.start;
            Ok(Item { span: last.span.with_range(start..start), data: Data::Array(items) })
        } else {
            Err(Error::input(format!("`{claim}` is answered twice, in different ways")).at(&last.span))
        })
    }
}

/// The claim that a key names, or misspells by less than it does any other.
fn claim_meant<'a>(key: &str, claims: &[&'a str]) -> Option<&'a str> {
    let misspelt = || {
        let key = clipped(&key.to_lowercase(), 40);
        let distances = claims.iter().map(|claim| (strsim::damerau_levenshtein(&key, claim), *claim));
        match distances.min_set_by_key(|(distance, _)| *distance)[..] {
            [(distance, claim)] if distance <= claim.len() / 6 => Some(claim),
            _ => None,
        }
    };
    pick(key, claims).map(|place| claims[place]).or_else(misspelt)
}

/// A file's name without its folder and extension.
pub fn stem(file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

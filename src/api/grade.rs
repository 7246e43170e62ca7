//! Assignments and gradebooks.

use std::sync::Arc;

use super::{CheckOptions, Judgement, Number, Report, Sheet};
use crate::diagnostic::{Result, Span};
use crate::input::{self, Options};
use crate::limits::Budget;
use crate::marking::{self, Attempt, Subject};
use crate::{document, load};

/// A set of problems, each with its game, the claims asked for and their points.
#[derive(Debug, Clone)]
pub struct Assignment(marking::Assignment);

impl Assignment {
    /// Loads an assignment from the text of its file, which errors call `name`.
    ///
    /// `open` is given each `game` path as the assignment has it. It returns a name for that file, whose extension
    /// decides the format, and the file's text.
    pub fn load(
        name: &str,
        text: &str,
        mut open: impl FnMut(&str) -> Result<(String, String)>,
        budget: &Budget,
    ) -> Result<Assignment> {
        let source = input::source(name, text, budget.limits())?;
        let mut open = |path: &str| open(path).and_then(|(name, text)| input::source(&name, &text, budget.limits()));
        marking::Assignment::read(&source, &mut open, load_game, budget).map(Assignment)
    }

    /// A sheet for students to fill in. An assignment that varies needs [`handout`](Assignment::handout).
    pub fn blank_sheet(&self, budget: &Budget) -> Result<String> {
        Ok(self.handout(false, None, budget)?.sheet())
    }

    /// A sheet with a right answer to each claim that has one.
    pub fn answer_key(&self, budget: &Budget) -> Result<String> {
        Ok(self.handout(true, None, budget)?.sheet())
    }

    /// The blank sheet, or `with_answers` the key. If the assignment varies, it has the values of the student's `id`.
    pub fn handout(&self, with_answers: bool, id: Option<&str>, budget: &Budget) -> Result<Handout> {
        self.0.handout(with_answers, id, budget).map(Handout)
    }

    /// Marks a class, solving each game once. Only a fault in the assignment is an error; one on a sheet is noted in
    /// the gradebook.
    pub fn grade(&self, sheets: &[Sheet], options: &CheckOptions, budget: &Budget) -> Result<Gradebook> {
        self.0.grade(&Sheet::open_all(sheets, budget), options.marking(), budget).map(Gradebook)
    }
}

fn load_game(source: &Span, options: &Options, budget: &Budget) -> Result<Arc<dyn Subject>> {
    Ok(Arc::new(load::game(source, options, budget)?))
}

/// A blank sheet or an answer key.
#[derive(Debug, Clone)]
pub struct Handout(marking::Handout);

impl Handout {
    /// The text of a sheet that can be filled in and graded.
    pub fn sheet(&self) -> String {
        self.0.sheet()
    }

    /// The same as a document to print, or in CSV, as the columns of a form.
    pub fn report(&self) -> Report {
        Report::new(self.0.clone())
    }
}

/// A class's marks.
#[derive(Debug, Clone)]
pub struct Gradebook(marking::Gradebook);

impl Gradebook {
    /// The points that the assignment is out of.
    pub fn points(&self) -> Number {
        Number(self.0.points())
    }

    /// The sheets that were graded, in order.
    pub fn sheets(&self) -> Vec<GradedSheet> {
        let stems = self.0.file_stems().into_iter().enumerate();
        stems.map(|(place, file_stem)| self.sheet(place, file_stem)).collect()
    }

    /// The name of each sheet that has no marks, with the reason.
    pub fn ungraded(&self) -> &[(String, String)] {
        &self.0.ungraded
    }

    /// Remarks that are about no one sheet, such as the columns of a form that were ignored.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The `results.json` of a Gradescope autograder, if exactly one sheet was graded.
    pub fn gradescope(&self) -> Option<String> {
        (self.0.sheets.len() == 1).then(|| self.0.gradescope(0))
    }

    /// Records a file that the host passed over, so that the teacher hears of it.
    pub fn add_ungraded(&mut self, name: impl Into<String>, reason: impl Into<String>) {
        self.0.ungraded.push((name.into(), reason.into()));
    }

    /// The table of marks, and what needs a teacher's eye.
    pub fn report(&self) -> Report {
        Report::new(self.0.clone())
    }

    fn sheet(&self, place: usize, file_stem: String) -> GradedSheet {
        let sheet = &self.0.sheets[place];
        let problems = self.0.problems.iter().zip(&sheet.marks);
        let marks = problems.flat_map(|((problem, _), marks)| marks.iter().map(|mark| Mark::new(problem, mark)));
        GradedSheet {
            name: sheet.file.clone(),
            student: sheet.identity.student.clone(),
            id: sheet.identity.id.clone(),
            email: sheet.identity.email.clone(),
            score: Number(sheet.scores().sum()),
            marks: marks.collect(),
            error: sheet.error.clone(),
            notes: sheet.notes.clone(),
            feedback: document::plain_text(&self.0.feedback(place)),
            file_stem,
        }
    }
}

/// One student's marks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedSheet {
    /// The name that the sheet was given.
    pub name: String,
    /// Its `student`.
    pub student: Option<String>,
    /// Its `id`, as it was typed.
    pub id: Option<String>,
    /// Its `email`.
    pub email: Option<String>,
    /// The sum of its marks.
    pub score: Number,
    /// A mark for each claim that the assignment asks for, in order.
    pub marks: Vec<Mark>,
    /// Why the sheet could not be read at all.
    pub error: Option<String>,
    /// What was ignored, or needs a teacher's eye.
    pub notes: Vec<String>,
    /// The text to hand back to the student.
    pub feedback: String,
    /// A safe name for a file of that feedback, without an extension, that no other sheet has.
    pub file_stem: String,
}

/// What one answer earned. An answer with neither a judgement nor an error is missing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The problem's name.
    pub problem: String,
    /// The claim's key.
    pub claim: String,
    /// The points earned.
    pub score: Number,
    /// The points on offer.
    pub points: Number,
    /// The verdict, if the answer could be read.
    pub judgement: Option<Judgement>,
    /// Why the answer could not be read.
    pub error: Option<String>,
}

impl Mark {
    fn new(problem: &str, mark: &marking::Mark) -> Mark {
        let (judgement, error) = match &mark.outcome {
            Attempt::Judged(judged) => (Some(Judgement::new(judged)), None),
            Attempt::Malformed(error) => (None, Some(error.clone())),
            Attempt::Missing => (None, None),
        };
        Mark {
            problem: problem.to_owned(),
            claim: mark.claim.to_string(),
            score: Number(mark.score.clone()),
            points: Number(mark.points.clone()),
            judgement,
            error,
        }
    }
}

//! Assignments and gradebooks.

use std::sync::Arc;

use super::{CheckOptions, Judgement, Number, Report, Sheet};
use crate::diagnostic::{Result, Span};
use crate::input::{self, Options};
use crate::limits::Budget;
use crate::marking::{self, Attempt, Grader, Subject};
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
        marking::Assignment::read(&source, &mut Files { open: &mut open, budget }, budget).map(Assignment)
    }

    /// A sheet for students to fill in.
    pub fn blank_sheet(&self, budget: &Budget) -> Result<String> {
        Ok(Grader::new(&self.0, budget)?.blank_sheet())
    }

    /// A sheet with a right answer to each claim that has one.
    pub fn answer_key(&self, budget: &Budget) -> Result<String> {
        Grader::new(&self.0, budget)?.answer_key(budget)
    }

    /// Marks a class, solving each game once. Only a fault in the assignment is an error; one on a sheet is noted in
    /// the gradebook.
    pub fn grade(&self, sheets: &[Sheet], options: &CheckOptions, budget: &Budget) -> Result<Gradebook> {
        let grader = Grader::new(&self.0, budget)?;
        Ok(Gradebook(grader.grade(&Sheet::open_all(sheets, budget), options.marking(), budget)))
    }
}

struct Files<'a> {
    open: &'a mut dyn FnMut(&str) -> Result<(String, String)>,
    budget: &'a Budget,
}

impl marking::Games for Files<'_> {
    fn open(&mut self, path: &str) -> Result<Span> {
        let (name, text) = (self.open)(path)?;
        input::source(&name, &text, self.budget.limits())
    }

    fn load(&self, source: &Span, options: &Options, budget: &Budget) -> Result<Arc<dyn Subject>> {
        Ok(Arc::new(load::game(source, options, budget)?))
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
            student: sheet.student.clone(),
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

//! The gradebook, and each student's feedback.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::checked::verdict;
use crate::document::{Align, Csv, Document, Inline, Line, Render, Table, code, prose, strong, write_json};
use crate::marking::{Attempt, Gradebook, GradedSheet, Mark, points_text};
use crate::num::{self, Rational};

impl Render for Gradebook {
    fn document(&self) -> Document {
        let mut document = Document::default();
        document.title(self.title.as_deref().unwrap_or("Gradebook"));
        let names = self.problems.iter().map(|(name, _)| name.as_str());
        let mut table = Table::new(["Student"].into_iter().chain(names).chain(["Total"]))
            .aligned([Align::Left, Align::Right])
            .keyed(1);
        let mut row = |who: String, scores: Vec<Rational>| {
            let total = scores.iter().sum();
            table.row([who].into_iter().chain(scores.iter().chain([&total]).map(points_text)));
        };
        row("(out of)".into(), self.problems.iter().map(|(_, points)| points.clone()).collect());
        self.sheets.iter().for_each(|sheet| row(who(sheet).into(), sheet.scores().collect()));
        document.table(table);
        if self.sheets.len() > 1 {
            let mean =
                self.sheets.iter().flat_map(GradedSheet::scores).sum::<Rational>() / num::integer(self.sheets.len());
            document.paragraph(format!("The mean of {} sheets is {}.", self.sheets.len(), num::to_decimal(&mean, 2)));
        }
        if let Some(stop) = self.stop {
            document.paragraph(prose![strong("Incomplete:"), format!(" {stop}, so some sheets were not graded.")]);
        }
        let ungraded = self.ungraded.iter().map(|(file, reason)| format!("{file} was not graded: {reason}"));
        let flags: Vec<String> = self.sheets.iter().flat_map(|sheet| self.flags(sheet)).chain(ungraded).collect();
        if !flags.is_empty() {
            document.heading("To look at");
            document.bullets(flags);
        }
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let problem = |(name, points): &(String, Rational)| json!({"name": name, "points": points.to_string()});
        let json = json!({
            "title": self.title,
            "complete": self.is_complete(),
            "points": self.points().to_string(),
            "problems": self.problems.iter().map(problem).collect::<Json>(),
            "sheets": self.sheets.iter().map(|sheet| self.sheet_json(sheet)).collect::<Json>(),
            "ungraded": self.ungraded.iter().map(|(file, reason)| json!({"file": file, "reason": reason})).collect::<Json>(),
        });
        write_json(out, &json)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let names = self.problems.iter().map(|(name, _)| name.as_str());
        csv.row(["student", "file"].into_iter().chain(names).chain(["total", "out of", "notes"]))?;
        for sheet in &self.sheets {
            let scores = sheet.scores().chain([sheet.scores().sum(), self.points()]).map(|score| points_text(&score));
            let opening = [sheet.student.clone().unwrap_or_default(), sheet.file.clone()];
            csv.row(opening.into_iter().chain(scores).chain([self.flags(sheet).join(" | ")]))?;
        }
        for (file, reason) in &self.ungraded {
            let blanks = std::iter::repeat_n("", self.problems.len() + 2);
            csv.row(["", file].into_iter().chain(blanks).chain([format!("not graded: {reason}").as_str()]))?;
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.stop.is_none() && self.sheets.iter().all(|sheet| sheet.undecided().next().is_none())
    }
}

impl Gradebook {
    /// What to hand back with the sheet in this place.
    pub fn feedback(&self, place: usize) -> Document {
        let (mut document, sheet) = (Document::default(), &self.sheets[place]);
        document.title(self.title.as_deref().unwrap_or("Feedback"));
        document.paragraph(format!("{}: {}", who(sheet), out_of(&sheet.scores().sum(), &self.points())));
        if let Some(error) = &sheet.error {
            document.paragraph(format!("The sheet could not be read. {error}"));
            return document;
        }
        document.bullets(&sheet.notes);
        for (((name, points), score), marks) in self.problems.iter().zip(sheet.scores()).zip(&sheet.marks) {
            document.heading(format!("{name}: {}", out_of(&score, points)));
            document.bullets(marks.iter().map(comment));
        }
        document
    }

    /// What on a sheet needs a teacher's eye.
    fn flags(&self, sheet: &GradedSheet) -> Vec<String> {
        let malformed = sheet.marks.iter().flatten().filter_map(|mark| match &mark.outcome {
            Attempt::Malformed(error) => Some(error.clone()),
            _ => None,
        });
        let undecided = sheet.undecided().map(|(problem, mark)| {
            format!("{}: `{}` in {} is undecided, and scores nothing", sheet.file, mark.claim, self.problems[problem].0)
        });
        sheet.error.iter().chain(&sheet.notes).cloned().chain(malformed).chain(undecided).collect()
    }

    fn sheet_json(&self, sheet: &GradedSheet) -> Json {
        let problems = self.problems.iter().zip(sheet.scores()).zip(&sheet.marks).map(|(((name, _), score), marks)| {
            json!({"name": name, "score": score.to_string(), "claims": marks.iter().map(mark_json).collect::<Json>()})
        });
        let score = sheet.scores().sum::<Rational>().to_string();
        let mut json = json!({"file": sheet.file, "student": sheet.student, "score": score});
        if let Some(error) = &sheet.error {
            json["error"] = error.as_str().into();
        }
        json["notes"] = sheet.notes.as_slice().into();
        json["problems"] = problems.collect();
        json
    }
}

fn mark_json(mark: &Mark) -> Json {
    let unjudged =
        |verdict, reason| json!({"claim": mark.claim, "verdict": verdict, "reason": reason, "passes": false});
    let mut json = match &mark.outcome {
        Attempt::Judged(judged) => json!(judged),
        Attempt::Missing => unjudged("missing", "No answer was given."),
        Attempt::Malformed(error) => unjudged("error", error),
    };
    json["score"] = mark.score.to_string().into();
    json["points"] = mark.points.to_string().into();
    json
}

fn comment(mark: &Mark) -> Line {
    let unjudged = |word: &str, reason: &str| prose![code(&mark.claim), ": ", Inline::Bad(word.into()), ". ", reason];
    let line = match &mark.outcome {
        Attempt::Judged(judged) => verdict(judged),
        Attempt::Missing => unjudged("missing", "No answer was given."),
        Attempt::Malformed(error) => unjudged("error", error),
    };
    line.then(format!(" ({})", out_of(&mark.score, &mark.points).replace(' ', "\u{a0}")))
}

fn who(sheet: &GradedSheet) -> &str {
    sheet.student.as_deref().unwrap_or(&sheet.file)
}

fn out_of(score: &Rational, points: &Rational) -> String {
    format!("{} of {}", points_text(score), points_text(points))
}

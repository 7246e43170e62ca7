//! The gradebook, and each student's feedback.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::checked::verdict;
use crate::document::{Align, Csv, Document, Inline, Line, Render, Table, code, prose, strong, write_json};
use crate::marking::sheet::clipped;
use crate::marking::{Attempt, Gradebook, GradedSheet, Mark, Verdict, points_text};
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
        let flags = self.sheets.iter().flat_map(|sheet| self.flags(sheet));
        let flags: Vec<String> = self.notes.iter().cloned().chain(flags).chain(ungraded).collect();
        if !flags.is_empty() {
            document.heading("To look at");
            document.bullets(flags);
        }
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let problem = |(name, points): &(String, Rational)| json!({"name": name, "points": points.to_string()});
        let mut json = json!({ "title": self.title,
            "complete": self.is_complete(),
            "points": self.points().to_string(),
            "problems": self.problems.iter().map(problem).collect::<Json>(),
            "sheets": self.sheets.iter().map(|sheet| self.sheet_json(sheet)).collect::<Json>(),
            "ungraded": self.ungraded.iter().map(|(file, reason)| json!({"file": file, "reason": reason})).collect::<Json>(),
        });
        if !self.notes.is_empty() {
            json["notes"] = self.notes.as_slice().into();
        }
        write_json(out, &json)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let names = self.problems.iter().map(|(name, _)| name.as_str());
        // These come last, and only when some sheet has them, so that the other columns keep their places.
        let has_ids = self.sheets.iter().any(|sheet| sheet.identity.id.is_some() || sheet.identity.email.is_some());
        let extra = if has_ids { 2 } else { 0 };
        csv.row(
            ["student", "file"]
                .into_iter()
                .chain(names)
                .chain(["total", "out of", "notes", "id", "email"].into_iter().take(3 + extra)),
        )?;
        for sheet in &self.sheets {
            let scores = sheet.scores().chain([sheet.scores().sum(), self.points()]).map(|score| points_text(&score));
            let identity = &sheet.identity;
            let [student, id, email] =
                [&identity.student, &identity.id, &identity.email].map(|it| it.clone().unwrap_or_default());
            let closing = [self.flags(sheet).join(" | "), id, email].into_iter().take(1 + extra);
            csv.row([student, sheet.file.clone()].into_iter().chain(scores).chain(closing))?;
        }
        for (file, reason) in &self.ungraded {
            let blanks = |count| std::iter::repeat_n("", count);
            let note = format!("not graded: {reason}");
            csv.row(
                ["", file]
                    .into_iter()
                    .chain(blanks(self.problems.len() + 2))
                    .chain([note.as_str()])
                    .chain(blanks(extra)),
            )?;
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        let mut judged = self.sheets.iter().flat_map(GradedSheet::judged);
        self.stop.is_none() && !self.has_gaps && judged.all(|(_, judged)| judged.finding.verdict != Verdict::Undecided)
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
    pub(super) fn flags(&self, sheet: &GradedSheet) -> Vec<String> {
        let malformed = sheet.marks.iter().flatten().filter_map(|mark| match &mark.outcome {
            Attempt::Malformed(error) => Some(match mark.answer.as_deref().filter(|it| !it.is_empty()) {
                Some(answer) => format!("{error} (the answer was `{}`)", clipped(&answer.replace('\n', "; "), 120)),
                None => error.clone(),
            }),
            _ => None,
        });
        let doubtful = sheet.judged().filter_map(|(problem, judged)| {
            let place = format!("{}: `{}` in {}", sheet.file, judged.claim, self.problems[problem].0);
            match judged.finding.verdict {
                Verdict::Undecided => Some(format!("{place} is undecided, and scores nothing")),
                _ if judged.finding.is_unclear => {
                    Some(format!("{place} may have been misunderstood: {}", judged.finding.reason_text()))
                }
                _ => None,
            }
        });
        sheet.error.iter().chain(&sheet.notes).cloned().chain(malformed).chain(doubtful).collect()
    }

    fn sheet_json(&self, sheet: &GradedSheet) -> Json {
        let problems = self.problems.iter().zip(sheet.scores()).zip(&sheet.marks).map(|(((name, _), score), marks)| {
            json!({"name": name, "score": score.to_string(), "claims": marks.iter().map(mark_json).collect::<Json>()})
        });
        let score = sheet.scores().sum::<Rational>().to_string();
        let identity = &sheet.identity;
        let mut json = json!({"file": sheet.file, "student": identity.student, "id": identity.id, "email": identity.email, "score": score});
        if let Some(error) = &sheet.error {
            json["error"] = error.as_str().into();
        }
        json["notes"] = sheet.notes.as_slice().into();
        json["to_look_at"] = self.flags(sheet).into();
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

pub(super) fn comment(mark: &Mark) -> Line {
    let unjudged = |word: &str, reason: &str| prose![code(&mark.claim), ": ", Inline::Bad(word.into()), ". ", reason];
    let line = match &mark.outcome {
        Attempt::Judged(judged) => verdict(judged),
        Attempt::Missing => unjudged("missing", "No answer was given."),
        Attempt::Malformed(error) => unjudged("error", error),
    };
    line.then(format!(" ({})", out_of(&mark.score, &mark.points).replace(' ', "\u{a0}")))
}

fn who(sheet: &GradedSheet) -> &str {
    let identity = &sheet.identity;
    [&identity.student, &identity.id, &identity.email].into_iter().flatten().next().unwrap_or(&sheet.file)
}

fn out_of(score: &Rational, points: &Rational) -> String {
    format!("{} of {}", points_text(score), points_text(points))
}

//! Verdicts on answer sheets.

use std::io::{self, Write};

use crate::document::{Csv, Document, Inline, Line, Render, code, prose, write_json};
use crate::marking::{Checked, CheckedSheet, Judged, error_line};

impl Render for Checked {
    fn document(&self) -> Document {
        let mut document = Document::default();
        for sheet in &self.sheets {
            let source = if sheet.is_from_command_line() { "Claims on the command line" } else { &sheet.file };
            match &sheet.identity.student {
                Some(student) => document.heading(format!("{source} ({student})")),
                None if sheet.is_from_command_line() && self.sheets.len() == 1 => {}
                None => document.heading(source),
            }
            // The program prints these itself, with the claim underlined.
            let errors = sheet.errors.iter().filter(|_| !sheet.is_from_command_line());
            let errors = errors.map(|error| prose![Inline::Bad("error".into()), ": ", error_line(error)]);
            document.bullets(sheet.claims.iter().map(verdict).chain(errors));
            if sheet.claims.len() > 1 {
                let passed = sheet.claims.iter().filter(|claim| claim.passes).count();
                document.paragraph(format!("Claims that pass: {passed} of {}.", sheet.claims.len()));
            }
        }
        if self.sheets.len() > 1 {
            let passes =
                |sheet: &&CheckedSheet| sheet.errors.is_empty() && sheet.claims.iter().all(|claim| claim.passes);
            let passed = self.sheets.iter().filter(passes).count();
            document.paragraph(format!("Sheets that pass in full: {passed} of {}.", self.sheets.len()));
        }
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_json(out, self)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        csv.row(["file", "student", "claim", "verdict", "passes", "reason"])?;
        for sheet in &self.sheets {
            let (file, student) = (sheet.file.as_str(), sheet.identity.student.as_deref().unwrap_or(""));
            for Judged { claim, finding, passes, .. } in &sheet.claims {
                let verdict = finding.verdict.to_string();
                csv.row([file, student, claim, &verdict, &passes.to_string(), &finding.reason_text()])?;
            }
            sheet
                .errors
                .iter()
                .try_for_each(|error| csv.row([file, student, "", "error", "false", &error_line(error)]))?;
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.all_decided()
    }
}

/// The claim, its verdict and the reason.
pub(super) fn verdict(judged: &Judged) -> Line {
    let word = judged.finding.verdict.to_string();
    let word = if judged.passes { Inline::Good(word) } else { Inline::Bad(word) };
    let line = prose![code(&judged.claim), ": ", word, ". ", judged.finding.reason.clone()];
    match &judged.read_as {
        Some(reading) => prose![line, " It was read as ", code(reading), "."],
        None => line,
    }
}

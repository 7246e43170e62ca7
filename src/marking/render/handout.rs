//! Blank sheets and keys: as sheets, as documents, and as the columns of a form.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::document::{self, Csv, Document, Render, code, prose, write_json};
use crate::marking::handouts::{Exercise, Handout, Question};
use crate::marking::{quoted, toml_key};

impl Handout {
    /// The handout as a sheet that can be filled in and graded.
    pub fn sheet(&self) -> String {
        let mut sheet: String = self.title.iter().chain(&self.description).map(|text| comment(text)).collect();
        if !self.is_key {
            sheet += &comment("Take the # off each answer's line, and fill in the dots.");
        }
        sheet += &format!("student = {}\n", quoted(self.student()));
        if let Some(id) = &self.id {
            sheet += &format!("id = {}\n", quoted(id));
        }
        for exercise in &self.exercises {
            sheet += &format!("\n[{}]\n", toml_key(&exercise.name));
            // A student who is told the game's file can have the program solve it.
            sheet.extend(self.is_key.then(|| comment(&format!("Game: {}\n\n", exercise.origin))));
            sheet += &comment(document::plain_text(&exercise.game).trim_end());
            sheet.extend(exercise.text.iter().map(|text| comment(&format!("\n{text}"))));
            for Question { claim, details, answer } in &exercise.questions {
                sheet += "\n";
                sheet.extend(details.iter().map(|details| comment(&format!("({details})"))));
                sheet += &match answer {
                    Some(answer) if self.is_key => format!("{claim} = {answer}\n"),
                    Some(pattern) => format!("# {claim} = {pattern}\n"),
                    None => format!("# There is no model answer for {claim}.\n"),
                };
            }
        }
        sheet
    }

    fn student(&self) -> &'static str {
        if self.is_key { "Answer key" } else { "" }
    }
}

impl Render for Handout {
    fn document(&self) -> Document {
        let mut document = Document::default();
        let title = self.title.as_deref().unwrap_or("Assignment");
        document.title(if self.is_key { format!("{title}: answer key") } else { title.into() });
        self.id.iter().for_each(|id| document.paragraph(format!("For the student with id {id}.")));
        self.description.iter().for_each(|text| document.paragraph(text));
        for exercise in &self.exercises {
            document.heading(&exercise.name);
            document.append(exercise.game.clone());
            exercise.text.iter().for_each(|text| document.paragraph(text));
            document.bullets(exercise.questions.iter().map(|Question { claim, details, answer }| {
                let details = format!(" ({})", details.join("; "));
                match answer {
                    Some(answer) => prose![code(format!("{claim} = {}", on_one_line(answer))), details],
                    None => prose![code(*claim), details, " has no model answer."],
                }
            }));
        }
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let field = if self.is_key { "answer" } else { "pattern" };
        let question = |it: &Question| json!({"claim": it.claim, "details": it.details, field: it.answer});
        let exercise = |it: &Exercise| {
            let claims: Json = it.questions.iter().map(question).collect();
            let game = document::plain_text(&it.game);
            json!({"name": it.name, "text": it.text, "origin": it.origin, "game": game.trim_end(), "claims": claims})
        };
        let problems: Json = self.exercises.iter().map(exercise).collect();
        write_json(
            out,
            &json!({"title": self.title, "description": self.description, "id": self.id, "problems": problems}),
        )
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        let questions = || self.exercises.iter().flat_map(|it| it.questions.iter().map(move |question| (it, question)));
        let headings = questions().map(|(exercise, question)| format!("{}.{}", exercise.name, question.claim));
        csv.row(["student", "id", "email"].map(String::from).into_iter().chain(headings))?;
        if !self.is_key {
            return Ok(());
        }
        let answers = questions().map(|(_, question)| question.answer.as_deref().map(on_one_line).unwrap_or_default());
        csv.row([self.student(), self.id.as_deref().unwrap_or(""), ""].map(String::from).into_iter().chain(answers))
    }

    fn is_complete(&self) -> bool {
        true
    }
}

fn on_one_line(answer: &str) -> String {
    answer.lines().map(str::trim).join(" ")
}

/// TOML comments, which may hold no control characters.
fn comment(text: &str) -> String {
    text.lines().map(|line| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n").collect()
}

//! One student's answer, and a teacher's class.

use nashmex::{Assignment, Budget, CheckOptions, Error, Format, Limits, Sheet};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::source::Source;
use crate::{Result, reports};

#[derive(Deserialize, Default)]
#[serde(default)]
struct Strictness {
    hint: bool,
    exact: bool,
}

impl Strictness {
    fn options(&self) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.hint = self.hint;
        options.exact = self.exact;
        options
    }
}

#[derive(Deserialize)]
pub struct Answer {
    game: Source,
    /// The claim's key, or none if `answer` is a whole sheet.
    claim: Option<String>,
    answer: String,
    strictness: Strictness,
}

impl Answer {
    pub fn check(&self, budget: &Budget) -> Result<Json> {
        let game = self.game.load(budget)?;
        let name = "Your answer";
        let sheet = match &self.claim {
            Some(claim) => Sheet::from_claims(name, [format!("{claim} = {}", self.answer.trim())]),
            None => Sheet::new(name, &self.answer),
        };
        let mut options = self.strictness.options();
        options.as_read = true;
        let marked = game.checker(budget)?.check(&[sheet], &options);
        let claims = marked.sheets.iter().flat_map(|sheet| &sheet.claims);
        Ok(json!({
            "passes": marked.passes,
            "verdicts": claims.map(|claim| claim.verdict.to_string()).collect::<Json>(),
            "errors": marked.errors().map(crate::failure).collect::<Json>(),
            "report": reports::shown(&marked.report),
        }))
    }
}

#[derive(Deserialize)]
struct File {
    name: String,
    bytes: Vec<u8>,
}

/// An assignment, with the game files that it names.
#[derive(Deserialize)]
struct Homework {
    assignment: File,
    games: Vec<File>,
    /// Of the files that are not Unicode.
    encoding: Option<String>,
}

impl Homework {
    fn text(&self, file: &File) -> Result<String> {
        nashmex::decode(&file.name, &file.bytes, self.encoding.as_deref(), &Limits::default())
    }

    fn load(&self, budget: &Budget) -> Result<Assignment> {
        // A browser tells a file's name, but not its folder.
        let mut opened: Vec<String> = Vec::new();
        let open = |path: &str| {
            let name = file_name(path);
            if let Some(other) = opened.iter().find(|other| *other != path && file_name(other) == name) {
                return Err(Error::input(format!("the page cannot tell `{path}` from `{other}`"))
                    .with_help("give the game files different names"));
            }
            opened.push(path.to_owned());
            let Some(file) = self.games.iter().find(|file| file.name == name) else {
                return Err(Error::input(format!("the assignment needs the game file `{name}`"))
                    .with_help("choose it under \"Game files\""));
            };
            Ok((file.name.clone(), self.text(file)?))
        };
        Assignment::load(&self.assignment.name, &self.text(&self.assignment)?, open, budget)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[derive(Deserialize)]
pub struct Handout {
    homework: Homework,
    key: bool,
    /// Whose values, in an assignment that varies.
    id: Option<String>,
}

impl Handout {
    pub fn write(&self, budget: &Budget) -> Result<String> {
        Ok(self.homework.load(budget)?.handout(self.key, self.id.as_deref(), budget)?.sheet())
    }
}

#[derive(Deserialize)]
pub struct Class {
    homework: Homework,
    sheets: Vec<File>,
    strictness: Strictness,
}

impl Class {
    pub fn grade(&self, budget: &Budget) -> Result<Json> {
        let sheet = |file: &File| match self.homework.text(file) {
            Ok(text) => Sheet::new(&file.name, text),
            Err(error) => Sheet::unreadable(&file.name, error),
        };
        let sheets: Vec<Sheet> = self.sheets.iter().map(sheet).collect();
        let book = self.homework.load(budget)?.grade(&sheets, &self.strictness.options(), budget)?;
        let report = book.report();
        let feedback = book.sheets().into_iter().map(|sheet| json!({"stem": sheet.file_stem, "text": sheet.feedback}));
        Ok(json!({
            "report": reports::shown(&report),
            "csv": report.render(Format::Csv),
            "feedback": feedback.collect::<Json>(),
        }))
    }
}

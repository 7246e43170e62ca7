//! The commands that mark answers.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::args::GameArgs;
use super::{Session, Status, errors, files, print};
use crate::api::Report;
use crate::diagnostic::{Error, Result, Span};
use crate::document;
use crate::marking::{self, Assignment, Gradebook, Grader, Marking, Sheet};

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Answer sheets: TOML files of claims
    #[arg(value_name = "SHEET", required_unless_present = "claim", value_hint = ValueHint::FilePath)]
    sheets: Vec<PathBuf>,
    /// A claim, written as a line of a sheet
    #[arg(long, value_name = "KEY = VALUE")]
    claim: Vec<String>,
    #[command(flatten)]
    marking: MarkingArgs,
}

#[derive(Debug, Args)]
pub struct GradeArgs {
    /// The file that lists the problems
    #[arg(value_hint = ValueHint::FilePath)]
    assignment: PathBuf,
    /// The students' sheets, or folders of them
    #[arg(value_name = "SHEET", required_unless_present = "handout", value_hint = ValueHint::AnyPath)]
    sheets: Vec<PathBuf>,
    /// Also write a file of feedback for each sheet into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
    /// Print a blank sheet instead
    #[arg(long, group = "handout", conflicts_with_all = ["sheets", "feedback"])]
    blank: bool,
    /// Print the answer key instead
    #[arg(long, group = "handout", conflicts_with_all = ["sheets", "feedback"])]
    key: bool,
    #[command(flatten)]
    marking: MarkingArgs,
}

#[derive(Debug, Clone, Copy, Args)]
struct MarkingArgs {
    /// Say where to look, without giving the answer
    #[arg(long)]
    hint: bool,
    /// Do not let rounded decimals pass
    #[arg(long)]
    exact: bool,
}

impl From<MarkingArgs> for Marking {
    fn from(MarkingArgs { hint, exact }: MarkingArgs) -> Marking {
        Marking { hint, exact }
    }
}

impl Session {
    fn sheets(&self, paths: &[PathBuf]) -> Vec<Sheet> {
        let sheet = |path: &PathBuf| Sheet {
            file: path.display().to_string(),
            sources: files::read(path, &self.common).map(|source| vec![source]),
        };
        paths.iter().map(sheet).collect()
    }

    pub(super) fn check(&self, args: &CheckArgs) -> Result<Status> {
        let mut sheets = self.sheets(&args.sheets);
        if !args.claim.is_empty() {
            let sources = args.claim.iter().map(|claim| Span::whole("--claim", claim)).collect();
            sheets.push(Sheet { file: "--claim".into(), sources: Ok(sources) });
        }
        let marking = args.marking.into();
        let (checked, report) = self.ask(&args.game, |game| {
            let checked = marking::check(&*game.0.game.judge(&self.budget)?, &sheets, marking, &self.budget);
            Ok((checked.clone(), game.report(Box::new(checked))))
        })?;
        self.show(report)?;
        checked.sheets.iter().flat_map(|sheet| &sheet.errors).for_each(errors::print);
        Ok(match (checked.has_errors(), checked.all_decided(), checked.all_pass()) {
            (true, ..) => Status::BadInput,
            (_, false, _) => Status::Incomplete,
            (.., false) => Status::Failed,
            _ => Status::Done,
        })
    }

    pub(super) fn grade(&self, args: &GradeArgs) -> Result<Status> {
        let source = files::read(&args.assignment, &self.common)?;
        let (paths, mut others) = files::with_folders_opened(&args.sheets, &args.assignment)?;
        others.retain(|other| args.feedback.as_ref().is_none_or(|folder| !files::is_same(other, folder)));
        let sheets = self.sheets(&paths);
        let folder = args.assignment.parent().unwrap_or(Path::new(""));
        let budget = &self.budget;
        let graded = self.watched(|| {
            let assignment = Assignment::read(&source, &mut Folder(folder, self), budget)?;
            let grader = Grader::new(&assignment, budget)?;
            Ok::<_, Error>(match (args.blank, args.key) {
                (true, _) => Graded::Handout(grader.blank_sheet()),
                (_, true) => Graded::Handout(grader.answer_key(budget)?),
                _ => Graded::Book(grader.grade(&sheets, args.marking.into(), budget)),
            })
        });
        match graded? {
            Graded::Handout(text) => print(text.as_bytes()),
            Graded::Book(mut book) => {
                if let Some(folder) = &args.feedback {
                    write_feedback(&book, folder, paths.iter().chain([&args.assignment]))?;
                }
                let passed_over = |other: &PathBuf| (other.display().to_string(), "it is not a .toml file".into());
                book.ungraded.extend(others.iter().map(passed_over));
                self.show(Report::new(book))
            }
        }
    }
}

enum Graded {
    Handout(String),
    Book(Gradebook),
}

fn write_feedback<'a>(book: &Gradebook, folder: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let outputs: Vec<PathBuf> = book.file_stems().iter().map(|stem| folder.join(format!("{stem}.txt"))).collect();
    files::protect(inputs, &outputs)?;
    files::create_folder(folder)?;
    let write = |(sheet, path): (usize, &PathBuf)| files::write(path, &document::plain_text(&book.feedback(sheet)));
    outputs.iter().enumerate().try_for_each(write)
}

struct Folder<'a>(&'a Path, &'a Session);

impl marking::Games for Folder<'_> {
    fn open(&mut self, path: &str) -> Result<Span> {
        files::read(&self.0.join(path), &self.1.common)
    }

    fn load(
        &self,
        source: &Span,
        options: &crate::input::Options,
        budget: &crate::limits::Budget,
    ) -> Result<std::sync::Arc<dyn marking::Subject>> {
        Ok(std::sync::Arc::new(crate::load::game(source, options, budget)?))
    }
}

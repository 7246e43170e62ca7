//! The commands that mark answers.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::args::GameArgs;
use super::{Result, Session, Status, errors, files, print};
use crate::{Assignment, CheckOptions, Error, ErrorKind, Format, Gradebook, GradedSheet, Sheet};

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Answer sheets: text files with a claim on each line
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
    /// The students' sheets, folders of them, or CSV files with a row for each student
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
    /// Print the blank sheet or the key with this student's values
    #[arg(long = "for", value_name = "ID", requires = "handout")]
    student: Option<String>,
    /// Print the results.json of a Gradescope autograder, for one sheet
    #[arg(long, conflicts_with = "handout")]
    gradescope: bool,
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
    /// Show how each answer was read
    #[arg(long)]
    as_read: bool,
}

impl MarkingArgs {
    fn options(self) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.hint = self.hint;
        options.exact = self.exact;
        options.as_read = self.as_read;
        options
    }
}

impl Session {
    fn sheets(&self, paths: &[PathBuf]) -> Vec<Sheet> {
        let sheet = |path: &PathBuf| match files::read(path, &self.common) {
            Ok(file) => Sheet::new(path.display().to_string(), file.text).read_from(file.name),
            Err(error) => Sheet::unreadable(path.display().to_string(), error),
        };
        paths.iter().map(sheet).collect()
    }

    pub(super) fn check(&self, args: &CheckArgs) -> Result<Status> {
        let mut sheets = self.sheets(&args.sheets);
        if !args.claim.is_empty() {
            sheets.push(Sheet::from_claims("--claim", &args.claim));
        }
        let options = args.marking.options();
        let marked = self.ask(&args.game, |game| Ok(game.checker(&self.budget)?.check(&sheets, &options)))?;
        let malformed: Vec<_> = marked.errors().cloned().collect();
        let has_verdicts = !args.sheets.is_empty() || marked.sheets.iter().any(|sheet| !sheet.claims.is_empty());
        let is_text = Format::from(self.common.format) == Format::Text;
        let status = if has_verdicts || !is_text { self.show(marked.report)? } else { Status::Done };
        malformed.iter().for_each(errors::print);
        Ok(match status {
            _ if malformed.iter().any(|error| error.kind() == ErrorKind::Input) => Status::BadInput,
            _ if !malformed.is_empty() => Status::Incomplete,
            Status::Done if !marked.passes => Status::Failed,
            status => status,
        })
    }

    pub(super) fn grade(&self, args: &GradeArgs) -> Result<Status> {
        let file = files::read(&args.assignment, &self.common)?;
        let (paths, mut others) = files::with_folders_opened(&args.sheets, &args.assignment)?;
        others.retain(|other| args.feedback.as_ref().is_none_or(|folder| !files::is_same(other, folder)));
        let sheets = self.sheets(&paths);
        let folder = args.assignment.parent().unwrap_or(Path::new(""));
        let budget = &self.budget;
        let open = |path: &str| files::read(&folder.join(path), &self.common).map(|game| (game.name, game.text));
        let assignment = || Assignment::load(&file.name, &file.text, open, budget);
        let format: Format = self.common.format.into();
        if args.blank || args.key {
            let handout = self.watched(|| assignment()?.handout(args.key, args.student.as_deref(), budget))?;
            return if format == Format::Text {
                print(handout.sheet().as_bytes())
            } else {
                self.show(handout.report())
            };
        }
        let mut book = self.watched(|| assignment()?.grade(&sheets, &args.marking.options(), budget))?;
        if let Some(folder) = &args.feedback {
            write_feedback(&book, folder, paths.iter().chain([&args.assignment]))?;
        }
        for other in others {
            book.add_ungraded(other.display().to_string(), "it is not a .toml or .txt file");
        }
        if args.gradescope {
            let results = book.gradescope().ok_or_else(|| {
                let reasons = book.ungraded().iter().map(|(file, reason)| format!("{file} was not graded: {reason}"));
                reasons.fold(Error::input("--gradescope reports on exactly one sheet"), Error::with_help)
            })?;
            let status = print(results.as_bytes())?;
            return Ok(if book.report().is_complete() { status } else { Status::Incomplete });
        }
        if format == Format::Csv {
            // A learning platform would take a row for these remarks to be a student.
            book.notes().iter().for_each(|note| anstream::eprintln!("note: {}", note.escape_debug()));
        }
        self.show(book.report())
    }
}

fn write_feedback<'a>(book: &Gradebook, folder: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let sheets = book.sheets();
    let output = |sheet: &GradedSheet| folder.join(format!("{}.txt", sheet.file_stem));
    let outputs: Vec<PathBuf> = sheets.iter().map(output).collect();
    files::protect(inputs, &outputs)?;
    files::create_folder(folder)?;
    outputs.iter().zip(&sheets).try_for_each(|(path, sheet)| files::write(path, &sheet.feedback))
}

//! The commands that mark answers.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::args::GameArgs;
use super::{Session, Status, errors, files};
use crate::api::dispatch;
use crate::check::{self, Marking, Sheet};
use crate::diagnostic::{Result, Span};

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
    /// Say where to look, without giving the answer
    #[arg(long)]
    hint: bool,
    /// Do not let rounded decimals pass
    #[arg(long)]
    exact: bool,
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
        let marking = Marking { hint: args.hint, exact: args.exact };
        let (checked, report) = self.ask(&args.game, |game| {
            let checked = check::check(&*dispatch::judge(&game.0.game, &self.budget)?, &sheets, marking, &self.budget);
            Ok((checked.clone(), game.report(checked)))
        })?;
        self.show(&report)?;
        checked.sheets.iter().flat_map(|sheet| &sheet.errors).for_each(errors::print);
        Ok(match (checked.has_errors(), checked.all_decided(), checked.all_pass()) {
            (true, ..) => Status::BadInput,
            (_, false, _) => Status::Incomplete,
            (.., false) => Status::Failed,
            _ => Status::Done,
        })
    }
}

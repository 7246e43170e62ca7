//! The command-line program: arguments, files and exit statuses.
//!
//! It uses only the public API. `tests/api` proves that by compiling it a second time, outside the library.

mod args;
mod errors;
mod files;
mod judge;
mod manuals;
mod marking;
mod play;
mod watch;

use std::cell::OnceCell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use clap::Parser;

use self::args::{Cli, Command, Common, GameArgs, OutputFormat};
use self::files::Input;
use self::watch::Watch;
use crate::{Budget, Error, Example, Game, Loader, Report};

type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Incomplete = 3,
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os().collect()))
}

/// Runs the program on these arguments, the first of which is its name, and gives the exit status.
pub fn run(args: Vec<OsString>) -> u8 {
    let Cli { command, common } = Cli::parse_from(args);
    let status = Session::new(common).run(command).unwrap_or_else(|error| {
        errors::print(&error);
        errors::status(&error)
    });
    status as u8
}

struct Session {
    common: Common,
    budget: Budget,
    /// Started with the work, so that waiting for input costs no time.
    watch: OnceCell<Watch>,
}

impl Session {
    fn new(common: Common) -> Session {
        // With this thread in the pool, handing out work needs no waking. If that fails, the default pool serves.
        #[cfg(feature = "threads")]
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(common.threads.map_or(0, |threads| threads.get().min(256)))
            .use_current_thread()
            .build_global();
        // A file's size is checked as it is read. Its text may be longer, once it is UTF-8.
        let mut limits = common.limits();
        limits.file_size = usize::MAX;
        Session { budget: Budget::new(limits), common, watch: OnceCell::new() }
    }

    fn run(&self, command: Command) -> Result<Status> {
        let budget = &self.budget;
        match command {
            Command::Solve(args) => self.show(self.ask(&args.game, |game| game.solve(&args.options(), budget))?),
            Command::Table { game, up_to } => self.show(self.ask(&game, |game| game.table(up_to, budget))?),
            Command::Analyze { game, all_cases } => {
                let analyze = if all_cases { Game::analyze_all_cases } else { Game::analyze };
                self.show(self.ask(&game, |game| analyze(game, budget))?)
            }
            Command::Evaluate { game, profile } => self.show(self.ask(&game, |game| game.evaluate(&profile, budget))?),
            Command::Plot { game, output, up_to } => {
                files::protect([&game.path], output.as_slice())?;
                output.as_deref().map_or(Ok(()), refuse_other_pictures)?;
                let plot = if matches!(self.common.format, OutputFormat::Html) { Game::plot_page } else { Game::plot };
                deliver(output.as_deref(), &self.ask(&game, |game| plot(game, up_to, budget))?)
            }
            Command::Check(args) => self.check(&args),
            Command::Grade(args) => self.grade(&args),
            Command::Play(args) => self.play(&args),
            Command::Judge(args) => self.judge(&args),
            Command::Convert { game, to, output } => {
                files::protect([&game.path], output.as_slice())?;
                let convert = |game: &Game| {
                    let text = game.convert(to.into(), budget)?;
                    errors::warn(&game.conversion_warnings(to.into(), budget)?);
                    Ok(text)
                };
                deliver(output.as_deref(), &self.ask(&game, convert)?)
            }
            Command::Example { name: Some(name) } => print(Example::named(&name)?.text.as_bytes()),
            Command::Example { name: None } => self.show(Example::catalogue()),
            Command::Schema => print(crate::schema().as_bytes()),
            Command::Completions { shell } => print(&manuals::completions(shell)),
            Command::Man { command } => print(&manuals::manual_page(command.as_deref())?),
        }
    }

    /// Runs work under the time limit, Ctrl-C and the progress bar.
    fn watched<T>(&self, work: impl FnOnce() -> T) -> T {
        self.watch.get_or_init(|| Watch::start(&self.budget, self.common.time_limit)).over(work)
    }

    fn load(&self, file: &Input, args: &GameArgs) -> Result<Game> {
        let mut loader = Loader::new(&file.name).reduced(args.reduced);
        if let Some(margins) = args.labels {
            loader = loader.labels(margins.into());
        }
        if let Some(format) = args.from {
            loader = loader.format(format.into());
        }
        for setting in &args.set {
            loader = loader.setting("--set", setting);
        }
        let game = loader.load(&file.text, &self.budget)?;
        errors::warn(game.warnings());
        Ok(game)
    }

    fn ask<T>(&self, args: &GameArgs, question: impl FnOnce(&Game) -> Result<T>) -> Result<T> {
        let file = files::read(&args.path, &self.common)?;
        self.watched(|| question(&self.load(&file, args)?))
    }

    fn play(&self, args: &play::Args) -> Result<Status> {
        if args.game.path == Path::new("-") {
            return Err(Error::input("`play` reads your moves from standard input, so the game must be a file"));
        }
        let game = self.load(&files::read(&args.game.path, &self.common)?, &args.game)?;
        play::run(&game, args, &mut io::stdin().lock(), &mut io::stdout().lock(), &self.budget).map(|()| Status::Done)
    }

    fn judge(&self, args: &judge::Args) -> Result<Status> {
        let run = || judge::run(args, &mut io::stdin().lock(), &mut io::stdout().lock(), &self.budget);
        // It may be waiting for input, where a progress bar would mislead and Ctrl-C should simply end it.
        if self.common.time_limit.is_some() { self.watched(run) } else { run() }.map(|()| Status::Done)
    }

    fn show(&self, report: Report) -> Result<Status> {
        let format = self.common.format.into();
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let write = if has_colour { Report::write_in_colour } else { Report::write };
        let mut out: Box<dyn Write> =
            if has_colour { Box::new(anstream::stdout().lock()) } else { Box::new(io::stdout().lock()) };
        errors::of_output(if self.common.time_limit.is_some() {
            // The limit covers drawing the result, but not a slow reader, and never cuts the output in two.
            let mut text = Vec::new();
            self.watched(|| write(&report, format, &mut text))
                .and_then(|()| out.write_all(&text))
                .and_then(|()| out.flush())
        } else {
            write(&report, format, &mut out)
        })?;
        let status = if report.is_complete() { Status::Done } else { Status::Incomplete };
        // The process is about to end, and freeing a large result piece by piece takes a while.
        std::mem::forget(report);
        Ok(status)
    }
}

fn print(bytes: &[u8]) -> Result<Status> {
    let mut out = io::stdout().lock();
    errors::of_output(out.write_all(bytes).and_then(|()| out.flush())).map(|()| Status::Done)
}

fn refuse_other_pictures(output: &Path) -> Result<()> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["png", "jpg", "jpeg", "gif", "pdf", "eps"].contains(&extension.as_str()) {
        return Ok(());
    }
    Err(Error::input(format!("`plot` writes SVG, not {}", extension.to_uppercase()))
        .with_help(format!("write -o {}", output.with_extension("svg").display())))
}

fn deliver(output: Option<&Path>, text: &str) -> Result<Status> {
    match output.filter(|path| *path != Path::new("-")) {
        Some(path) => files::write(path, text).map(|()| Status::Done),
        None => print(text.as_bytes()),
    }
}

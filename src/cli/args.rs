//! The commands and their flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use encoding_rs::Encoding;
use num_rational::BigRational;
use num_traits::Signed;

use super::marking::{CheckArgs, GradeArgs};
use super::{judge, play};
use crate::{Concept, FileFormat, Format, Labels, Limits, Number, Search, SolveOptions};

/// Exact Nash equilibria, Sprague-Grundy values and homework checking
#[derive(Debug, Parser)]
#[command(name = "nashmex", version, max_term_width = 100)]
#[command(after_help = "Example:\n  nashmex example split-ten | nashmex solve -\n\n\
    Exit status:\n  0  done\n  1  a checked claim does not pass\n  2  bad input or usage\n  \
    3  a limit was reached or the game cannot be decided; what was printed is true but incomplete")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// How to write the result
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: OutputFormat,
    /// Stop after this long, and print what was found
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Use this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Change a size limit: file-size, list, profiles or positions
    #[arg(long, global = true, value_name = "NAME=N", value_parser = limit)]
    limit: Vec<(LimitName, usize)>,
    /// The encoding of files that are not Unicode, such as gbk or windows-1252
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find every Nash equilibrium, or the winner and the winning moves
    #[command(
        after_help = "Examples:\n  nashmex solve games/split-ten.toml\n  nashmex solve games/cournot.toml --set c1=9 --explain"
    )]
    Solve(SolveArgs),
    /// Print the best responses, or the Grundy values
    #[command(
        after_help = "Examples:\n  nashmex table games/split-ten.toml\n  nashmex table games/set-nim.toml --up-to 30"
    )]
    Table {
        #[command(flatten)]
        game: GameArgs,
        /// The largest heap to show, in an impartial game
        #[arg(long, value_name = "N", value_parser = count)]
        up_to: Option<usize>,
    },
    /// Report dominance, maxmin and efficiency, or the period of the Grundy values
    #[command(
        after_help = "Examples:\n  nashmex analyze games/prisoners-dilemma.toml\n  nashmex analyze games/kayles.toml"
    )]
    Analyze {
        #[command(flatten)]
        game: GameArgs,
        /// Give every case of the symbols, and not the short answer
        #[arg(long)]
        all_cases: bool,
    },
    /// Give the payoffs at a profile, and what each player could gain by deviating
    #[command(
        after_help = "Examples:\n  nashmex evaluate games/cournot.toml '(3, 3)'\n  nashmex evaluate games/prisoners-dilemma.toml '[[1/2, 1/2], [1/4, 3/4]]'"
    )]
    Evaluate {
        #[command(flatten)]
        game: GameArgs,
        /// An action or a mixture for each player, as on an answer sheet
        #[arg(allow_hyphen_values = true)]
        profile: String,
    },
    /// Judge answers, and say why a wrong one is wrong
    #[command(
        after_help = "Examples:\n  nashmex check games/split-ten.toml --claim 'equilibrium = [7, 7]'\n  nashmex check game.toml my-answers.toml --hint"
    )]
    Check(CheckArgs),
    /// Mark a class's answer sheets, and print a gradebook
    #[command(
        after_help = "Examples:\n  nashmex grade homework.toml sheets/ --format csv --feedback feedback\n  nashmex grade homework.toml --blank"
    )]
    Grade(GradeArgs),
    /// Draw the best responses or the Grundy values as SVG
    #[command(after_help = "Example:\n  nashmex plot games/cournot.toml -o cournot.svg")]
    Plot {
        #[command(flatten)]
        game: GameArgs,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE.svg", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
        /// The largest heap to show, in an impartial game
        #[arg(long, value_name = "N", value_parser = count)]
        up_to: Option<usize>,
    },
    Play(play::Args),
    /// Write a finite game or a tree in another format
    #[command(after_help = "Example:\n  nashmex convert games/split-ten.toml --to nfg -o split-ten.nfg")]
    Convert {
        #[command(flatten)]
        game: GameArgs,
        /// The format to write
        #[arg(long, value_enum, value_name = "FORMAT")]
        to: GameFormat,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
    },
    Judge(judge::Args),
    /// List the built-in games, or print one
    #[command(after_help = "Example:\n  nashmex example cournot > my-game.toml")]
    Example {
        /// The game to print
        name: Option<String>,
    },
    /// Print a JSON Schema of game files, with which editors complete and check them
    #[command(after_help = "Example:\n  nashmex schema > nashmex.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  nashmex completions bash > ~/.local/share/bash-completion/completions/nashmex")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page of the program, or of one command
    #[command(after_help = "Example:\n  nashmex man solve | man -l -")]
    Man {
        /// The command
        command: Option<String>,
    },
}

#[derive(Debug, Args)]
pub struct GameArgs {
    /// A .toml, .nfg, .efg, .csv or .tsv file, or - for standard input
    #[arg(value_name = "GAME", value_hint = ValueHint::FilePath)]
    pub path: PathBuf,
    /// Override a parameter or fix a symbol
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// The game's format [default: by its extension]
    #[arg(long, value_enum, value_name = "FORMAT")]
    pub from: Option<GameFormat>,
    /// Which margins of a table are labels [default: by what they hold]
    #[arg(long, value_enum, value_name = "MARGINS")]
    pub labels: Option<Margins>,
    /// In a tree's normal form, merge strategies that differ only where they cannot lead
    #[arg(long)]
    pub reduced: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Margins {
    None,
    Rows,
    Columns,
    Both,
}

impl From<Margins> for Labels {
    fn from(margins: Margins) -> Labels {
        match margins {
            Margins::None => Labels::None,
            Margins::Rows => Labels::Rows,
            Margins::Columns => Labels::Columns,
            Margins::Both => Labels::Both,
        }
    }
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Look for pure equilibria only
    #[arg(long, group = "search")]
    pure: bool,
    /// Find the mixed equilibria too, however long that takes
    #[arg(long, group = "search")]
    mixed: bool,
    /// Find any one equilibrium, which is quick even in a large game
    #[arg(long, group = "search")]
    one: bool,
    /// Let player K of two move first
    #[arg(long, value_name = "K", value_parser = leader, conflicts_with_all = ["mixed", "one"])]
    leader: Option<u8>,
    /// Show the working
    #[arg(long)]
    explain: bool,
    /// Which equilibria of a game tree to find [default: spe, or pbe if beliefs matter]
    #[arg(long, value_enum, value_name = "NAME")]
    concept: Option<ConceptName>,
    /// Give every case of the symbols, and not the short answer
    #[arg(long)]
    all_cases: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum ConceptName {
    /// Nash, in the normal form
    Nash,
    /// Subgame perfect
    Spe,
    /// Perfect Bayesian
    Pbe,
}

impl SolveArgs {
    pub fn options(&self) -> SolveOptions {
        let flags = [(self.pure, Search::Pure), (self.mixed, Search::Mixed), (self.one, Search::One)];
        let mut options = SolveOptions::default();
        options.search = flags.into_iter().find(|flag| flag.0).map_or(Search::Auto, |flag| flag.1);
        options.leader = self.leader.map(|number| usize::from(number) - 1);
        options.explain = self.explain;
        options.all_cases = self.all_cases;
        options.concept = self.concept.map(|name| match name {
            ConceptName::Nash => Concept::Nash,
            ConceptName::Spe => Concept::SubgamePerfect,
            ConceptName::Pbe => Concept::PerfectBayesian,
        });
        options
    }
}

#[derive(Debug, Clone, Copy, Default, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Csv,
    Html,
}

impl From<OutputFormat> for Format {
    fn from(format: OutputFormat) -> Format {
        match format {
            OutputFormat::Text => Format::Text,
            OutputFormat::Json => Format::Json,
            OutputFormat::Markdown => Format::Markdown,
            OutputFormat::Latex => Format::Latex,
            OutputFormat::Csv => Format::Csv,
            OutputFormat::Html => Format::Html,
        }
    }
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum GameFormat {
    Toml,
    Nfg,
    #[value(alias = "tsv")]
    Csv,
    Lrs,
    Efg,
    Profiles,
}

impl From<GameFormat> for FileFormat {
    fn from(format: GameFormat) -> FileFormat {
        match format {
            GameFormat::Toml => FileFormat::Toml,
            GameFormat::Nfg => FileFormat::Nfg,
            GameFormat::Csv => FileFormat::Csv,
            GameFormat::Lrs => FileFormat::Lrs,
            GameFormat::Efg => FileFormat::Efg,
            GameFormat::Profiles => FileFormat::Profiles,
        }
    }
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum LimitName {
    FileSize,
    List,
    Profiles,
    Positions,
}

impl Common {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        for &(name, value) in &self.limit {
            *match name {
                LimitName::FileSize => &mut limits.file_size,
                LimitName::List => &mut limits.list,
                LimitName::Profiles => &mut limits.profiles,
                LimitName::Positions => &mut limits.positions,
            } = value;
        }
        limits
    }
}

fn leader(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|number| (1..=2).contains(number)).ok_or("give the player's number, 1 or 2")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<Number>().ok().filter(|n| *n > Number::from(0)).ok_or("expected a number above 0")?;
    Ok(Duration::from_secs_f64(seconds.to_f64().min(1e9)))
}

/// Also reads `1e6`.
fn count(text: &str) -> Result<usize, &'static str> {
    let whole = text.parse::<Number>().ok().map(BigRational::from).filter(|n| n.is_integer() && !n.is_negative());
    // Past every limit either way, and safe to add to.
    let most = usize::MAX / 4;
    Ok(usize::try_from(whole.ok_or("expected a whole number, 0 or more")?.numer()).map_or(most, |n| n.min(most)))
}

fn limit(text: &str) -> Result<(LimitName, usize), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=N, such as positions=1e8")?;
    let name = LimitName::from_str(name, true).map_err(|_| "the limits are file-size, list, profiles and positions")?;
    Ok((name, count(value)?))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("try gbk, big5, shift_jis, euc-kr or windows-1252")
}

//! The commands that give a report or a picture.

use std::io::{self, Write};

use nashmex::{Budget, Concept, FileFormat, Format, Report, Search, SolveOptions};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::source::Source;

/// A browser takes about a second to lay out this much MathML.
const MOST_SHOWN: usize = 400_000;
const MOST_SAVED: usize = 200_000_000;

#[derive(Deserialize)]
pub struct Question {
    game: Source,
    command: Command,
    #[serde(default)]
    choices: Choices,
    /// A file to save. Without one, the result is for the page.
    format: Option<Output>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Command {
    Solve,
    Explain,
    Table,
    Analyze,
    Evaluate,
    Plot,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Choices {
    search: String,
    concept: String,
    leader: String,
    all_cases: String,
    up_to: String,
    profile: String,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "camelCase")]
enum Output {
    Text,
    Json,
    Markdown,
    Latex,
    Csv,
    Html,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "camelCase")]
pub enum GameFormat {
    Toml,
    Nfg,
    Efg,
    Csv,
    Lrs,
}

impl Question {
    pub fn answer(&self, budget: &Budget) -> Result<Json> {
        let game = self.game.load(budget)?;
        let choices = &self.choices;
        let up_to = choices.up_to()?;
        let report = match self.command {
            Command::Solve | Command::Explain => game.solve(&choices.options(self.command), budget)?,
            Command::Table => game.table(up_to, budget)?,
            Command::Analyze if choices.all_cases.is_empty() => game.analyze(budget)?,
            Command::Analyze => game.analyze_all_cases(budget)?,
            Command::Evaluate => game.evaluate(&choices.profile, budget)?,
            Command::Plot => {
                let svg = game.plot(up_to, budget)?;
                let cut = self.format.is_none() && svg.len() > 5 * MOST_SHOWN;
                return Ok(json!({"text": if cut { "" } else { &svg }, "cut": cut, "complete": true}));
            }
        };
        let mut result = match self.format {
            Some(format) => written(&report, format.into(), MOST_SAVED),
            None => shown(&report),
        };
        result["kind"] = kind(&report).into();
        result["stopped"] = budget.stopped().is_some().into();
        Ok(result)
    }
}

impl Choices {
    fn options(&self, command: Command) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.explain = command == Command::Explain;
        options.all_cases = !self.all_cases.is_empty();
        options.leader = ["1", "2"].iter().position(|&player| player == self.leader);
        options.search = match self.search.as_str() {
            "pure" => Search::Pure,
            "mixed" => Search::Mixed,
            "one" => Search::One,
            _ => Search::Auto,
        };
        options.concept = match self.concept.as_str() {
            "nash" => Some(Concept::Nash),
            "spe" => Some(Concept::SubgamePerfect),
            "pbe" => Some(Concept::PerfectBayesian),
            _ => None,
        };
        options
    }

    fn up_to(&self) -> Result<Option<usize>> {
        if self.up_to.is_empty() {
            return Ok(None);
        }
        let size = self.up_to.trim().parse().ok().filter(|&size| size <= 1_000_000_000);
        size.map(Some).ok_or_else(|| nashmex::Error::input("the largest heap must be a whole number, up to 10^9"))
    }
}

pub fn convert(source: &Source, format: FileFormat, budget: &Budget) -> Result<Json> {
    let game = source.load(budget)?;
    Ok(json!({"text": game.convert(format, budget)?, "warnings": game.conversion_warnings(format, budget)?}))
}

/// A report as HTML, or its start if the whole would stall the page.
pub fn shown(report: &Report) -> Json {
    written(report, Format::HtmlFragment, MOST_SHOWN)
}

fn written(report: &Report, format: Format, most: usize) -> Json {
    let (text, cut) = whole_lines(report, format, most);
    json!({"text": text, "cut": cut, "complete": report.is_complete()})
}

/// The `kind` with which the report's JSON opens.
fn kind(report: &Report) -> Option<String> {
    let (start, _) = whole_lines(report, Format::Json, 100);
    let (_, rest) = start.split_once("\"kind\": \"")?;
    rest.split('"').next().map(str::to_owned)
}

/// The lines that fit in `most` bytes, and whether there were more.
fn whole_lines(report: &Report, format: Format, most: usize) -> (String, bool) {
    let mut out = Bounded { bytes: Vec::new(), most };
    let cut = report.write(format, &mut out).is_err();
    if cut {
        out.bytes.truncate(out.bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0));
    }
    (String::from_utf8_lossy(&out.bytes).into_owned(), cut)
}

struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(self.most - self.bytes.len());
        self.bytes.extend(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl From<Output> for Format {
    fn from(output: Output) -> Format {
        match output {
            Output::Text => Format::Text,
            Output::Json => Format::Json,
            Output::Markdown => Format::Markdown,
            Output::Latex => Format::Latex,
            Output::Csv => Format::Csv,
            Output::Html => Format::Html,
        }
    }
}

impl From<GameFormat> for FileFormat {
    fn from(format: GameFormat) -> FileFormat {
        match format {
            GameFormat::Toml => FileFormat::Toml,
            GameFormat::Nfg => FileFormat::Nfg,
            GameFormat::Efg => FileFormat::Efg,
            GameFormat::Csv => FileFormat::Csv,
            GameFormat::Lrs => FileFormat::Lrs,
        }
    }
}

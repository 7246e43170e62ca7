//! Games, and the questions that they answer.

use std::sync::Arc;

use nashmex::{Budget, Concept, Error, FileFormat, GameBuilder, Labels, Loader, Search, SolveOptions};
use num_rational::BigRational;
use pyo3::prelude::*;

use crate::marking::{Marking, SheetFile};
use crate::play::Turn;
use crate::report::Report;
use crate::work::{Allowance, choose};

const FILE_FORMATS: &[(&str, FileFormat)] = &[
    ("toml", FileFormat::Toml),
    ("nfg", FileFormat::Nfg),
    ("efg", FileFormat::Efg),
    ("csv", FileFormat::Csv),
    ("profiles", FileFormat::Profiles),
    ("lrs", FileFormat::Lrs),
];
const LABELS: &[(&str, Labels)] =
    &[("none", Labels::None), ("rows", Labels::Rows), ("columns", Labels::Columns), ("both", Labels::Both)];
const SEARCHES: &[(&str, Search)] =
    &[("auto", Search::Auto), ("pure", Search::Pure), ("mixed", Search::Mixed), ("one", Search::One)];
const CONCEPTS: &[(&str, Concept)] =
    &[("nash", Concept::Nash), ("spe", Concept::SubgamePerfect), ("pbe", Concept::PerfectBayesian)];

#[pyclass(frozen, module = "nashmex._native")]
pub struct Game(Arc<nashmex::Game>);

/// The keywords of loading, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    format: Option<String>,
    labels: Option<String>,
    reduced: bool,
    settings: Vec<(String, String)>,
}

/// The keywords of `solve`, as a dictionary. The leader counts from 0.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Solving {
    search: String,
    leader: Option<usize>,
    concept: Option<String>,
    explain: bool,
    all_cases: bool,
}

impl Game {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        allowance: Allowance,
        question: impl FnOnce(&nashmex::Game, &Budget) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let game = self.0.clone();
        allowance.run(py, move |budget| question(&game, budget))
    }
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn load(py: Python<'_>, name: String, text: String, reading: Reading, allowance: Allowance) -> PyResult<Game> {
        let mut loader = Loader::new(name).reduced(reading.reduced);
        if let Some(format) = &reading.format {
            loader = loader.format(choose("format", format, FILE_FORMATS)?);
        }
        if let Some(labels) = &reading.labels {
            loader = loader.labels(choose("labels", labels, LABELS)?);
        }
        for (name, value) in &reading.settings {
            loader = loader.set(name, value);
        }
        allowance.run(py, move |budget| Ok(Game(Arc::new(loader.load(&text, budget)?))))
    }

    /// `cells` has every player's payoff for each profile, with the last player's action changing fastest.
    #[staticmethod]
    fn tabulate(
        py: Python<'_>,
        title: Option<String>,
        players: Vec<(String, Vec<String>)>,
        cells: Vec<Vec<BigRational>>,
        allowance: Allowance,
    ) -> PyResult<Game> {
        let mut builder = title.into_iter().fold(GameBuilder::new(), GameBuilder::title);
        for (name, actions) in players {
            builder = builder.player(name, actions);
        }
        let mut cells = cells.into_iter();
        allowance
            .run(py, move |budget| Ok(Game(Arc::new(builder.payoffs(|_| cells.next().unwrap_or_default(), budget)?))))
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    #[getter]
    fn description(&self) -> Option<&str> {
        self.0.description()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn solve(&self, py: Python<'_>, solving: Solving, allowance: Allowance) -> PyResult<Report> {
        let mut options = SolveOptions::default();
        options.search = choose("search", &solving.search, SEARCHES)?;
        options.concept = solving.concept.map(|name| choose("concept", &name, CONCEPTS)).transpose()?;
        options.leader = solving.leader;
        options.explain = solving.explain;
        options.all_cases = solving.all_cases;
        self.ask(py, allowance, move |game, budget| game.solve(&options, budget)).map(Report::from)
    }

    fn table(&self, py: Python<'_>, up_to: Option<usize>, allowance: Allowance) -> PyResult<Report> {
        self.ask(py, allowance, move |game, budget| game.table(up_to, budget)).map(Report::from)
    }

    fn analyze(&self, py: Python<'_>, all_cases: bool, allowance: Allowance) -> PyResult<Report> {
        let analyze = if all_cases { nashmex::Game::analyze_all_cases } else { nashmex::Game::analyze };
        self.ask(py, allowance, analyze).map(Report::from)
    }

    fn evaluate(&self, py: Python<'_>, profile: String, allowance: Allowance) -> PyResult<Report> {
        self.ask(py, allowance, move |game, budget| game.evaluate(&profile, budget)).map(Report::from)
    }

    fn plot(&self, py: Python<'_>, up_to: Option<usize>, allowance: Allowance) -> PyResult<String> {
        self.ask(py, allowance, move |game, budget| game.plot(up_to, budget))
    }

    /// The file's text, and what other programs would misread in it.
    fn convert(&self, py: Python<'_>, format: &str, allowance: Allowance) -> PyResult<(String, Vec<String>)> {
        let format = choose("format", format, FILE_FORMATS)?;
        self.ask(py, allowance, move |game, budget| {
            Ok((game.convert(format, budget)?, game.conversion_warnings(format, budget)?))
        })
    }

    /// The verdicts, and whether all pass. If `strict`, a malformed claim is an error.
    fn check(
        &self,
        py: Python<'_>,
        sheets: Vec<SheetFile>,
        marking: Marking,
        strict: bool,
        allowance: Allowance,
    ) -> PyResult<(Report, bool)> {
        self.ask(py, allowance, move |game, budget| {
            let marked = game.checker(budget)?.check(&marking.sheets(sheets, allowance), &marking.options());
            let error = marked.errors().next().filter(|_| strict).cloned();
            error.map_or(Ok((marked.report.into(), marked.passes)), Err)
        })
    }

    fn play(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Turn> {
        self.ask(py, allowance, |game, _| game.play()).map(Turn::from)
    }
}

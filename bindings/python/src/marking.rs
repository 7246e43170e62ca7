//! Answer sheets, assignments and gradebooks.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nashmex::{CheckOptions, Error, Sheet};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::report::Report;
use crate::work::Allowance;

/// A sheet's name and its bytes.
pub type SheetFile = (String, PyBackedBytes);

/// The keywords of checking and grading, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Marking {
    hint: bool,
    exact: bool,
    encoding: Option<String>,
}

impl Marking {
    pub fn options(&self) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.hint = self.hint;
        options.exact = self.exact;
        options
    }

    /// A file that cannot be decoded costs only its own sheet.
    pub fn sheets(&self, files: Vec<SheetFile>, allowance: Allowance) -> Vec<Sheet> {
        let open = |(name, bytes): SheetFile| match nashmex::decode(
            &name,
            &bytes,
            self.encoding.as_deref(),
            &allowance.limits,
        ) {
            Ok(text) => Sheet::new(name, text),
            Err(error) => Sheet::unreadable(name, error),
        };
        files.into_iter().map(open).collect()
    }
}

#[pyclass(frozen, module = "nashmex._native")]
pub struct Assignment(Arc<nashmex::Assignment>);

#[pyclass(frozen, module = "nashmex._native")]
pub struct Gradebook(nashmex::Gradebook);

#[pymethods]
impl Assignment {
    /// Its games' paths start from `folder`.
    #[new]
    fn new(
        py: Python<'_>,
        name: String,
        text: String,
        folder: PathBuf,
        encoding: Option<String>,
        allowance: Allowance,
    ) -> PyResult<Assignment> {
        let open = move |path: &str| read_game(&folder.join(path), encoding.as_deref(), allowance);
        allowance
            .run(py, move |budget| Ok(Assignment(Arc::new(nashmex::Assignment::load(&name, &text, open, budget)?))))
    }

    /// The text of the sheet, and the same as a document.
    fn handout(
        &self,
        py: Python<'_>,
        with_answers: bool,
        id: Option<String>,
        allowance: Allowance,
    ) -> PyResult<(String, Report)> {
        let assignment = self.0.clone();
        allowance.run(py, move |budget| {
            let handout = assignment.handout(with_answers, id.as_deref(), budget)?;
            Ok((handout.sheet(), handout.report().into()))
        })
    }

    /// `others` are the files that were passed over.
    fn grade(
        &self,
        py: Python<'_>,
        files: Vec<SheetFile>,
        others: Vec<String>,
        marking: Marking,
        allowance: Allowance,
    ) -> PyResult<Gradebook> {
        let assignment = self.0.clone();
        allowance.run(py, move |budget| {
            let mut book = assignment.grade(&marking.sheets(files, allowance), &marking.options(), budget)?;
            others.into_iter().for_each(|name| book.add_ungraded(name, "it is not a .toml or .txt file"));
            Ok(Gradebook(book))
        })
    }
}

fn read_game(path: &Path, encoding: Option<&str>, allowance: Allowance) -> Result<(String, String), Error> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse the file.
    let read =
        File::open(path).and_then(|file| file.take(allowance.limits.file_size as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::input(format!("cannot read {name}: {}", cause.kind())))?;
    let text = nashmex::decode(&name, &bytes, encoding, &allowance.limits)?;
    Ok((name, text))
}

#[pymethods]
impl Gradebook {
    fn report(&self, py: Python<'_>) -> Report {
        py.detach(|| self.0.report().into())
    }

    /// Each sheet's feedback, after a safe name for its file.
    fn feedback(&self, py: Python<'_>) -> Vec<(String, String)> {
        py.detach(|| self.0.sheets().into_iter().map(|sheet| (sheet.file_stem, sheet.feedback)).collect())
    }
}

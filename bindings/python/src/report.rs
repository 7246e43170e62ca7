//! Answers, as text in any format.

use std::sync::Arc;

use nashmex::Format;
use pyo3::prelude::*;

use crate::work::{Allowance, choose};

const FORMATS: &[(&str, Format)] = &[
    ("text", Format::Text),
    ("json", Format::Json),
    ("markdown", Format::Markdown),
    ("latex", Format::Latex),
    ("csv", Format::Csv),
    ("html", Format::Html),
    ("html-fragment", Format::HtmlFragment),
];

#[pyclass(frozen, module = "nashmex._native")]
pub struct Report(Arc<nashmex::Report>);

impl From<nashmex::Report> for Report {
    fn from(report: nashmex::Report) -> Report {
        Report(Arc::new(report))
    }
}

fn format(name: &str) -> PyResult<Format> {
    choose("format", name, FORMATS)
}

#[pymethods]
impl Report {
    #[getter]
    fn complete(&self) -> bool {
        self.0.is_complete()
    }

    fn render(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        let format = format(name)?;
        let report = self.0.clone();
        Allowance::without_time_limit().run(py, move |_| Ok(report.render(format)))
    }
}

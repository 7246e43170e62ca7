//! The compiled part of the Python package. It passes text and exact numbers; `python/nashmex` makes them Pythonic.

mod game;
mod marking;
mod play;
mod report;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use nashmex::{Example, Number};
    use num_rational::BigRational;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::marking::{Assignment, Gradebook};
    #[pymodule_export]
    use crate::play::{Choice, Turn};
    #[pymodule_export]
    use crate::report::Report;
    #[pymodule_export]
    use crate::work::Allowance;
    use crate::work::raise;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `nashmex` program, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| nashmex::cli_run(args))
    }

    /// The name and title of each built-in game.
    #[pyfunction]
    fn examples() -> Vec<(&'static str, &'static str)> {
        Example::all().map(|example| (example.name, example.title)).collect()
    }

    #[pyfunction]
    fn example(name: &str) -> PyResult<&'static str> {
        Example::named(name).map(|example| example.text).map_err(raise)
    }

    #[pyfunction]
    fn number(text: &str) -> Option<BigRational> {
        text.parse::<Number>().ok().map(BigRational::from)
    }

    #[pyfunction]
    fn decode(name: &str, bytes: &[u8], encoding: Option<&str>, allowance: Allowance) -> PyResult<String> {
        nashmex::decode(name, bytes, encoding, &allowance.limits).map_err(raise)
    }
}

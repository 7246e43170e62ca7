//! A game played move by move.

use nashmex::Winner;
use pyo3::prelude::*;

use crate::work::Allowance;

#[pyclass(frozen, module = "nashmex._native")]
pub struct Turn(nashmex::Turn);

#[pyclass(frozen, module = "nashmex._native")]
pub struct Choice(nashmex::Choice);

impl From<nashmex::Turn> for Turn {
    fn from(turn: nashmex::Turn) -> Turn {
        Turn(turn)
    }
}

#[pymethods]
impl Turn {
    fn text(&self) -> String {
        self.0.to_string()
    }

    fn with_other_mover(&self) -> Option<Turn> {
        self.0.with_other_mover().map(Turn)
    }

    fn winner(&self, py: Python<'_>, allowance: Allowance) -> PyResult<&'static str> {
        let turn = self.0.clone();
        Ok(match allowance.run(py, move |budget| turn.winner(budget))? {
            Winner::First => "first",
            Winner::Second => "second",
            Winner::Draw => "draw",
        })
    }

    fn moves(&self, py: Python<'_>, most: usize, allowance: Allowance) -> PyResult<Vec<Choice>> {
        let turn = self.0.clone();
        allowance.run(py, move |budget| Ok(turn.moves(most, budget)?.into_iter().map(Choice).collect()))
    }

    fn best_move(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Option<Choice>> {
        let turn = self.0.clone();
        allowance.run(py, move |budget| Ok(turn.best_move(budget)?.map(Choice)))
    }

    fn read_move(&self, py: Python<'_>, text: String, allowance: Allowance) -> PyResult<Choice> {
        let turn = self.0.clone();
        allowance.run(py, move |budget| turn.read_move(&text, budget).map(Choice))
    }
}

#[pymethods]
impl Choice {
    #[getter]
    fn description(&self) -> &str {
        &self.0.description
    }

    #[getter]
    fn notation(&self) -> &str {
        &self.0.notation
    }

    fn play(&self, py: Python<'_>) -> PyResult<Turn> {
        let choice = self.0.clone();
        Allowance::without_time_limit().run(py, move |_| Ok(Turn(choice.play())))
    }
}

//! A payoff matrix, lowered to each player's payoffs.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::{actions, default_name};
use crate::diagnostic::Result;
use crate::formula::{Formula, Scope, Symbols};
use crate::input::matrix::{Entry, Matrix};
use crate::kind::{About, Loaded};
use crate::strategic::finite::Finite;
use crate::strategic::finite::engine::{Game, Payoff, Player};

pub fn payoff(matrix: &Matrix, layer: usize, scope: &Scope) -> Result<Payoff> {
    let entries = &matrix.layers[layer];
    if !entries.iter().any(|entry| matches!(entry, Entry::Unknown(_))) {
        let columns = entries.len() / matrix.shape[0];
        let number = |row, column| Entry::number(&entries[row * columns + column]).expect("no entry is unknown");
        return Ok(Payoff::Table(DMatrix::from_fn(matrix.shape[0], columns, number)));
    }
    let formula = |entry: &Entry| match entry.number() {
        Ok(value) => Ok(Formula::constant(value.into(), matrix.span.clone())),
        Err(text) => scope.compile(text),
    };
    entries.iter().map(formula).collect::<Result<_>>().map(Payoff::Cells)
}

/// The game in a file that holds nothing but a matrix of numbers.
pub fn whole_game(matrix: Matrix, description: Option<String>) -> Result<Loaded> {
    let variables: Vec<_> = (1..=matrix.shape.len()).map(|number| format!("x{number}")).collect();
    let scope = Scope::default().with_actions(&variables);
    let player = |(k, variable): (usize, String)| {
        Ok(Player {
            name: matrix.names.as_ref().map_or_else(|| default_name(k), |names| names[k].clone()),
            variable,
            actions: matrix.labels[k].clone().unwrap_or_else(|| actions::numbered(matrix.shape[k])),
            payoff: payoff(&matrix, k, &scope)?,
        })
    };
    let players = variables.into_iter().enumerate().map(player).collect::<Result<_>>()?;
    let game = Finite(Game { players, symbols: Symbols::default(), scope });
    let nonempty = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    Ok(Loaded {
        game: Arc::new(game),
        about: About {
            title: nonempty(matrix.title),
            description: nonempty(description),
            notes: matrix.remarks.notes,
            warnings: matrix.remarks.warnings,
        },
    })
}

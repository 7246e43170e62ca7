//! Games in which the players choose at the same time.

pub mod claims;
mod evaluate;
pub mod finite;
pub mod load;
pub mod preamble;
pub mod real;
pub mod symbolic;

use std::sync::Arc;

use crate::formula::Symbols;
use crate::kind::Kind;

/// A strategic game as it was loaded.
#[derive(Debug, Clone)]
pub enum Game {
    Finite(finite::engine::Game),
    Real(real::engine::Game),
}

impl Game {
    pub fn symbols(&self) -> &Symbols {
        match self {
            Game::Finite(game) => &game.symbols,
            Game::Real(game) => &game.symbols,
        }
    }

    pub fn into_kind(self) -> Arc<dyn Kind> {
        match self {
            Game::Finite(game) if game.symbols.names.is_empty() => Arc::new(finite::Finite(game)),
            Game::Finite(game) => Arc::new(symbolic::Symbolic(game)),
            Game::Real(game) if game.count().is_some() => Arc::new(real::ManyPlayers(game)),
            Game::Real(game) => Arc::new(real::RealActions(game)),
        }
    }
}

#[cfg(test)]
impl crate::kind::Loaded {
    /// The finite game in a test's file, with or without symbols.
    pub fn finite(&self) -> finite::engine::Game {
        let numeric = self.as_kind::<finite::Finite>().map(|kind| &kind.0);
        numeric.or(self.as_kind::<symbolic::Symbolic>().map(|kind| &kind.0)).expect("not a finite game").clone()
    }
}

//! What every kind of game answers.

mod play;
mod solution;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub use play::{Choice, Play, Turn};
pub use solution::{Component, Equilibrium, Group, GroupPart, Move, Player, Position, Solution, Winner};

use crate::diagnostic::{Error, Result};
use crate::document::Render;
use crate::input::FileFormat;
use crate::limits::Budget;
use crate::marking::{Judge, Subject};

/// A kind of game. Each question is answered by the kind's `report`, which its `render` can show.
pub trait Kind: Any + Debug + Send + Sync {
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Box<dyn Solved>>;

    /// Best responses, or values by size `up_to` a bound.
    fn table(&self, up_to: Option<usize>, budget: &Budget) -> Result<Box<dyn Render>>;

    fn analyze(&self, budget: &Budget) -> Result<Box<dyn Render>>;

    /// A picture, as SVG.
    fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String>;

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>>;

    /// The game as the text of a file.
    fn convert(&self, _format: FileFormat, _about: &About, _budget: &Budget) -> Result<String> {
        Err(Error::input("only a finite strategic game has a payoff matrix to convert"))
    }

    /// The first turn of a game that is played move by move.
    fn play(&self) -> Result<Turn> {
        Err(Error::input("only an impartial game, one with `rules`, can be played"))
    }
}

/// The result of `solve`, which is also given as data.
pub trait Solved: Render {
    fn to_data(&self) -> Solution;
}

/// What a file says about its game.
#[derive(Debug, Clone, Default)]
pub struct About {
    pub title: Option<String>,
    pub description: Option<String>,
    /// How anything doubtful was read, in full sentences.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Loaded {
    pub about: About,
    pub game: Arc<dyn Kind>,
}

#[cfg(test)]
impl Loaded {
    /// The game, if it is of this kind.
    pub fn as_kind<K: Kind>(&self) -> Option<&K> {
        (&*self.game as &dyn Any).downcast_ref()
    }
}

impl Subject for Loaded {
    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>> {
        self.game.judge(budget)
    }
}

/// Which equilibria of a finite game to look for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// The pure ones, and the mixed ones too when that is quick.
    #[default]
    Auto,
    /// Only the pure ones.
    Pure,
    /// All of them, however long it takes.
    Mixed,
    /// Any one extreme equilibrium.
    One,
}

/// What `solve` is asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Which equilibria of a finite game to look for.
    pub search: Search,
    /// The player, from 0, who moves first in a two-player game.
    pub leader: Option<usize>,
    /// Whether to show the working.
    pub explain: bool,
}

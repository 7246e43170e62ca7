//! What every kind of game answers.

mod combinatorial;
mod extensive;
mod play;
mod repeated;
mod solution;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub use combinatorial::{SideMoves, ValuedComponent};
pub use extensive::TreeEquilibrium;
pub use play::{Choice, Play, Turn};
pub use repeated::{Conditions, GrimTrigger, Minmax, Plan};
pub use solution::{Component, Equilibrium, Group, GroupPart, Move, Player, Position, Solution, Winner};

use crate::diagnostic::{Error, Result, Span};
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

    /// As `analyze`, with every case of the symbols.
    fn analyze_all_cases(&self, budget: &Budget) -> Result<Box<dyn Render>> {
        self.analyze(budget)
    }

    /// The payoffs at a profile, written as on a sheet, and what each player could gain by deviating.
    fn evaluate(&self, _profile: &Span, _budget: &Budget) -> Result<Box<dyn Render>> {
        Err(Error::input("only a strategic game has profiles to evaluate"))
    }

    /// A picture, as SVG.
    fn plot(&self, up_to: Option<usize>, budget: &Budget) -> Result<String>;

    fn judge(&self, budget: &Budget) -> Result<Box<dyn Judge + '_>>;

    /// The game as the text of a file.
    fn convert(&self, _format: FileFormat, _about: &About, _budget: &Budget) -> Result<String> {
        Err(Error::input("only a finite strategic game has a payoff matrix to convert"))
    }

    /// What another program would misread in that file, in full sentences.
    fn conversion_warnings(&self, _format: FileFormat, _budget: &Budget) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// The first turn of a game that is played move by move.
    fn play(&self) -> Result<Turn> {
        Err(Error::input("only a combinatorial game, one with `rules`, can be played"))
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
    /// Other plausible readings of the file and how to choose them, in full sentences.
    pub warnings: Vec<String>,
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
    /// Which equilibria of a game tree to look for. By default, the tree's information sets decide.
    pub concept: Option<Concept>,
    /// Whether to give every case of the symbols, where the short answer merges or omits some.
    pub all_cases: bool,
}

/// A kind of equilibrium in a game tree. Where all move at once, they are the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concept {
    /// A Nash equilibrium of the normal form.
    Nash,
    /// A Nash equilibrium in every subgame.
    SubgamePerfect,
    /// Best play at every information set, given beliefs that follow Bayes' rule.
    PerfectBayesian,
}

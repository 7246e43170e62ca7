//! Chooses the method for each question and returns the answer as plain data.

pub mod analysis;
pub mod continuous;
pub mod figure;
pub mod finite;
pub mod finite_symbolic;
pub mod impartial;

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

/// A lone entry as itself, and several in brackets.
pub fn tuple(entries: impl IntoIterator<Item = impl ToString>) -> String {
    match &entries.into_iter().map(|entry| entry.to_string()).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        entries => format!("({})", entries.join(", ")),
    }
}

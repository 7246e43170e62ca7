//! The parts of a partizan game's solution.

use serde::Deserialize;

use super::{Move, Position};

/// One of the games in a partizan sum.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct ValuedComponent {
    /// Where it starts.
    pub position: Position,
    /// Its canonical form, unless a limit was reached first.
    pub value: Option<String>,
}

/// Each player's moves, for when that player starts.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct SideMoves {
    /// Left's. At most 1,000.
    pub left: Vec<Move>,
    /// Right's. At most 1,000.
    pub right: Vec<Move>,
}

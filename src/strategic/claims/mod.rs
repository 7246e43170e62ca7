//! What sheets say about strategic games, whether the payoffs are numbers or symbols and the actions few or real.

mod table;

pub use table::{TABLE, Topic, against, dominance, vet};

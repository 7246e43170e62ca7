//! The grammar of answers as students write them, of which TOML values are a part.

mod scan;
mod value;

pub use scan::{enclosed, part, split, split_once, through};
pub use value::{leaf, opened, pair, read, sequence, source, to_toml};

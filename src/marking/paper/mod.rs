//! The grammar of answers as students write them, of which TOML values are a part.

mod lines;
mod notation;
mod prose;
mod readings;
mod scan;
mod value;

pub use lines::{Contents, Entry, HEADER_KEYS, Vocabulary, pick};
pub use readings::other_readings;
pub use scan::{enclosed, part, split, split_once, through};
pub use value::{leaf, opened, pair, read, result, source, to_toml};

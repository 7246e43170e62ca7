//! Text as people write it: spanned TOML, pasted tables and the names that a file defines. It knows no game.

mod encoding;
mod format;
pub mod labels;
pub mod latex;
pub mod matrix;
pub mod names;
pub mod scanner;
pub mod split;
pub mod table;
pub mod toml;

pub use encoding::{decode, source};
pub use format::{COMMON_KEYS, FileFormat, Options, check_format};
pub use labels::Labels;

//! What `solve`, `table`, `analyze` and `plot` say about an impartial game.

mod analysis;
mod picture;
mod solution;
mod table;
mod walk;
pub mod words;
mod working;

pub use analysis::{Analysis, Regularity, analyze, regularity};
pub use picture::{Diagram, LOSING_LEGEND, Picture, Vertex, check_dots, figure, guide};
pub use solution::{Solution, solve};
pub use table::{Entry, Layout, Section, ValueTable, table};
pub use walk::{in_table_order, meant_heaps, reachable};
pub use working::{MexRow, Step};

use crate::diagnostic::{Error, ErrorKind, Result};

/// Why work ended early, if it did. A fault in the game file is still an error.
fn shortfall(result: Result<()>) -> Result<Option<Error>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input => Err(error),
        _ => Ok(result.err()),
    }
}

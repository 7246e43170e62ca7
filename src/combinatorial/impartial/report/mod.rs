//! What `solve`, `table`, `analyze` and `plot` say about an impartial game.

mod analysis;
mod picture;
mod solution;
mod table;
pub mod words;
mod working;

pub use analysis::{Analysis, Regularity, analyze, regularity};
pub use picture::{Diagram, LOSING_LEGEND, Picture, Vertex, check_dots, figure, guide};
pub use solution::{Solution, solve};
pub use table::{Entry, Layout, Section, ValueTable, table};
pub use working::{MexRow, Step};

//! Games with real actions, solved by exact case analysis.
//!
//! Each payoff is evaluated over unknowns, which gives cells with one formula on each. Maximising that in the player's
//! own action gives the graph of the best responses. With quadratic payoffs the equilibria are where all the graphs
//! meet; with others they come from first-order conditions (`stationary`).

mod advice;
mod cartel;
mod curve;
mod equilibria;
mod game;
mod interval;
mod leader;
mod limit;
mod maximum;
mod model;
mod peak;
mod response;
mod roots;
mod signs;
pub mod stationary;
mod system;
#[cfg(test)]
pub mod tests;
mod threats;
mod unions;

pub use advice::{GRID_WARNING, with_advice};
pub use cartel::{cartel, grim_trigger};
pub use equilibria::{Piece, equilibria, equilibrium_within};
pub use game::{Bound, Game, Player};
pub use interval::Interval;
pub use leader::{Sequential, sequential};
pub use limit::{Limit, limit};
pub use maximum::{Best, maximize, maximize_implicitly, too_curved};
pub use model::{Model, Setting};
pub use peak::Peak;
pub use response::{Response, best_responses, existing_responses, graph};
pub use threats::{Prospect, Threats};
pub use unions::{meet, project, without};

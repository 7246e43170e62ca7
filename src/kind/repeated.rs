//! What `solve` finds in an endlessly repeated game, as plain data.

use serde::{Deserialize, Serialize};

/// The least payoff to which the other player can hold one player.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Minmax {
    /// With a pure action.
    pub pure: String,
    /// With a mixture.
    pub mixed: String,
}

/// A profile, and the discount factors at which grim trigger sustains it.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct GrimTrigger {
    /// Each player's action.
    pub profile: Vec<String>,
    /// The least factor; `None` if none below 1 will do.
    pub discount: Option<String>,
    /// The greatest factor, if a patient player would rather be punished.
    pub up_to: Option<String>,
    /// Conditions on symbols that must all hold.
    #[serde(default)]
    pub when: Vec<String>,
}

/// Where a plan in phases is an equilibrium. Each list holds alternatives, and an empty one means nowhere.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// No deviation gains in any phase.
    pub subgame_perfect: Vec<Conditions>,
    /// No strategy gains from the first phase. `None` with real actions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nash: Option<Vec<Conditions>>,
}

/// A set of values of the symbols.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// Conditions that must all hold.
    pub when: Vec<String>,
}

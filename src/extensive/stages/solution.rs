//! The outcomes, as the library's data.

use super::report;
use crate::document::data::strings;
use crate::kind::{Equilibrium, Player, Solution, Solved};

impl Solved for report::Solution {
    fn to_data(&self) -> Solution {
        let player = |name: &String| Player { name: name.clone(), actions: Vec::new(), variable: None };
        let equilibria = self.outcomes.iter().map(|outcome| {
            let profile = self.entries(&outcome.play).into_iter().map(Option::unwrap_or_default).collect();
            Equilibrium {
                when: self.conditions(&outcome.play),
                values: outcome.values.iter().cloned().collect(),
                ..Equilibrium::new(profile, outcome.payoffs.clone())
            }
        });
        Solution::Continuous {
            players: self.preamble.players.0.iter().map(player).collect(),
            variables: self.names(0..self.variables.len()),
            equilibria: equilibria.collect(),
            ties_matter: Some(self.ties_matter),
            also_assumed: strings(&self.preamble.implicit),
        }
    }
}

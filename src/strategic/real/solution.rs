//! The equilibria, as the library's data.

use super::report;
use crate::document::data::strings;
use crate::kind::{Equilibrium, Player, Solution, Solved};

impl Solved for report::Solution {
    fn to_data(&self) -> Solution {
        let players = self.preamble.players.iter().map(|player| Player {
            name: player.name.clone(),
            actions: Vec::new(),
            variable: Some(player.variable.clone()),
        });
        let equilibria = self.equilibria.all.iter().map(|found| Equilibrium {
            when: strings(&found.when),
            values: found.values.iter().cloned().collect(),
            ..Equilibrium::new(found.profile.clone(), found.payoffs.clone())
        });
        Solution::Continuous {
            players: players.collect(),
            variables: Vec::new(),
            equilibria: equilibria.collect(),
            ties_matter: self.leadership.as_ref().map(|leadership| leadership.ties_matter),
            also_assumed: strings(&self.preamble.implicit),
        }
    }
}

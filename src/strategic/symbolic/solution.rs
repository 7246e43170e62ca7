//! The equilibria with their conditions, as the library's data.

use super::report::{self, MixedEquilibria, PureEntry};
use crate::document::data::strings;
use crate::kind::{Equilibrium, Group, Solution, Solved};
use crate::strategic::finite::solution::{group, players};

impl Solved for report::Solution {
    fn to_data(&self) -> Solution {
        let roster = &self.preamble.players;
        let pure = self.listed().map(|(profile, payoffs, entry)| Equilibrium {
            strict: Some(entry.strict),
            when: strings(&entry.when),
            ..Equilibrium::new(strings(profile), strings(payoffs))
        });
        let group = |entry: &PureEntry| {
            let group = group(roster, entry.group.as_ref()?, |part| entry.payoff_of(part.action).to_owned());
            Some(Group { strict: entry.strict, when: strings(&entry.when), ..group })
        };
        Solution::Finite {
            players: players(roster),
            pure: pure.collect(),
            more_pure: self.is_grouped(),
            pure_groups: self.preamble.symmetric.then(|| self.pure.iter().filter_map(group).collect()),
            mixed: self.mixed.as_ref().map(extremes),
            sets: None,
            value: self.mixed.as_ref().and_then(|mixed| mixed.value.as_ref()).map(|(_, formula)| formula.clone()),
            ties_matter: self.leadership.as_ref().map(|leadership| !leadership.ties.is_empty()),
            also_assumed: strings(&self.preamble.implicit),
        }
    }
}

fn extremes(mixed: &MixedEquilibria) -> Vec<Equilibrium<Vec<String>>> {
    let extremes = mixed.extremes.iter().map(|(mixture, when)| Equilibrium {
        when: strings(when),
        ..Equilibrium::new(mixture.profile.to_vec(), mixture.payoffs.to_vec())
    });
    extremes.collect()
}

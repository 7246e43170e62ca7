//! The result of `solve`, as the library's data.

use super::report::{self, Factors};
use crate::document::data::strings;
use crate::kind::{Conditions, GrimTrigger, Minmax, Plan, Solution, Solved};

impl Solved for report::Solution {
    fn to_data(&self) -> Solution {
        let triggers = self.triggers().map(serde_json::from_value::<Vec<GrimTrigger>>);
        Solution::Repeated {
            players: self.preamble.players.0.clone(),
            minmax: self.minmax(),
            grim_trigger: triggers.map(|triggers| triggers.expect("both kinds of trigger have these fields")),
            plan: self.verdicts(),
        }
    }
}

impl report::Solution {
    pub(super) fn minmax(&self) -> Option<Vec<Minmax>> {
        let values = self.folk.as_ref()?.minmax.iter();
        Some(values.map(|own| Minmax { pure: own.pure.to_string(), mixed: own.mixed.to_string() }).collect())
    }

    pub(super) fn verdicts(&self) -> Option<Plan> {
        let pieces = |factors: &Factors| factors.when.iter().map(|when| Conditions { when: strings(when) }).collect();
        let plan = self.plan.as_ref()?;
        Some(Plan { subgame_perfect: pieces(&plan.subgame_perfect), nash: plan.nash.as_ref().map(pieces) })
    }
}

//! What follows from a finite stage game alone: minmax values, feasible payoffs and grim trigger.

use super::{SIDE_WORK, Solution};
use crate::algebra::Real;
use crate::diagnostic::{Error, Result};
use crate::extensive::repeated::engine::{self, Corner, Minmax};
use crate::limits::{Budget, Stop};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::analysis::NormalForm;

pub use crate::extensive::repeated::engine::Sustained;

#[derive(Debug, Clone)]
pub struct Folk {
    pub minmax: [Minmax; 2],
    pub feasible: Vec<Corner>,
    /// The feasible payoffs that give each player at least her mixed minmax value.
    pub rational: Vec<Corner>,
}

#[derive(Debug, Clone)]
pub struct Grim {
    /// Each player's payoff in the stage equilibrium that is worst for her.
    pub punished: Vec<Real>,
    pub profiles: Vec<Sustained>,
}

impl Folk {
    /// For two players.
    pub(super) fn new(form: &NormalForm, budget: &Budget) -> Result<Folk, Stop> {
        let minmax = [engine::minmax(&form.own[0], budget)?, engine::minmax(&form.own[1], budget)?];
        let feasible = engine::feasible_payoffs(form, budget)?;
        let rational = engine::individually_rational(&feasible, &minmax.each_ref().map(|own| own.mixed.clone()));
        Ok(Folk { minmax, feasible, rational })
    }
}

pub(super) fn fill(solution: &mut Solution, stage: &Game, budget: &Budget) -> Result<()> {
    let form = NormalForm::of(stage, budget)?;
    if stage.players.len() == 2 {
        solution.folk = Some(Folk::new(&form, budget)?);
    }
    let allowed = if solution.plan.is_some() { budget.with_quota(SIDE_WORK) } else { budget.clone() };
    let punished = match engine::worst_equilibrium_payoffs(stage, &form, &allowed) {
        Err(error) if error.stop() == Some(Stop::Quota) && budget.spend(0).is_ok() => {
            return Err(Error::limit("one round has too many equilibria to search for the worst"));
        }
        punished => punished?,
    };
    solution.grim = Some(Grim { profiles: engine::sustained_profiles(&form, &punished, budget)?, punished });
    Ok(())
}

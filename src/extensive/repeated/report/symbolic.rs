//! What follows from a finite stage game with symbols: pure minmax values, and grim trigger by cases.

use super::Factors;
use crate::algebra::RatFn;
use crate::diagnostic::Result;
use crate::extensive::repeated::engine::{Action, Game, Incentive, SymbolicRound, Temptation};
use crate::limits::Budget;
use crate::region::{Case, Clause, Space};
use crate::strategic::finite;
use crate::strategic::symbolic::engine::Model;

#[derive(Debug, Clone)]
pub struct GrimByCases {
    /// For each player, the least to which the others' pure actions can hold her.
    pub minmax: Vec<String>,
    /// Each player's payoff in the stage equilibrium that is worst for her.
    pub punished: Vec<(Vec<Clause>, Vec<String>)>,
    pub profiles: Vec<Agreement>,
}

/// A profile that grim trigger sustains somewhere, although it is no stage equilibrium there.
#[derive(Debug, Clone)]
pub struct Agreement {
    pub profile: Vec<usize>,
    pub payoffs: Vec<String>,
    pub sustained: Factors,
    /// By cases, what each player weighs if she has another action.
    pub working: Vec<(Vec<Clause>, Vec<Option<Comparison>>)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Comparison {
    pub agreed: String,
    pub action: String,
    pub cheating: String,
    pub punished: String,
}

impl GrimByCases {
    pub(super) fn new(game: &Game, stage: &finite::engine::Game, budget: &Budget) -> Result<GrimByCases> {
        let stage = finite::engine::Game { symbols: game.symbols.clone(), ..stage.clone() };
        let round = SymbolicRound::new(game, Model::new(&stage, budget)?)?;
        let space = &round.model.space;
        let players = 0..stage.players.len();
        let written = |cases: Result<Vec<Case<RatFn>>>| -> Result<String> { Ok(space.piecewise(&cases?)?) };
        let mut profiles = Vec::new();
        for profile in round.model.profiles()? {
            let incentives = round.incentives(&profile)?;
            let verdict = round.sustained(&incentives)?;
            if verdict.regions.is_empty() {
                continue;
            }
            let payoffs = players.clone().map(|player| written(round.model.payoff_cases(player, &profile)));
            let payoffs = payoffs.collect::<Result<_>>()?;
            let working = |case: &Case<Vec<Incentive>>| {
                let inside = space.within(&case.region);
                (space.clauses(&case.region), case.value.iter().map(|own| Comparison::of(&inside, own)).collect())
            };
            let sustained = Factors::new(space, &verdict, game.free)?;
            profiles.push(Agreement { profile, payoffs, sustained, working: incentives.iter().map(working).collect() });
        }
        let punished = |Case { region, value }: &Case<Vec<RatFn>>| {
            (space.clauses(region), value.iter().map(|payoff| space.formula_on(payoff, region)).collect())
        };
        Ok(GrimByCases {
            minmax: players.map(|player| written(round.minmax(player))).collect::<Result<_>>()?,
            punished: round.punished.iter().map(punished).collect(),
            profiles,
        })
    }
}

impl Comparison {
    fn of(space: &Space, own: &Incentive) -> Option<Comparison> {
        let Temptation::Best { action: Action::Listed(action), payoff } = &own.temptation else { return None };
        let [agreed, cheating, punished] = [&own.agreed, payoff, &own.punished].map(|value| space.formula(value));
        Some(Comparison { agreed, action: action.to_string(), cheating, punished })
    }
}

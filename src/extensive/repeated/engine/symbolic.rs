//! Minmax values and grim trigger in a finite game with symbols.

use super::stakes::{Stake, finite_stake};
use super::{Game, Stakes, Temptation, Verdict};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result};
use crate::limits::Stop;
use crate::region::{Case, Path, Space};
use crate::strategic::symbolic::engine::Model;

pub struct SymbolicRound<'a> {
    /// Its context keeps the free discount factor between 0 and 1.
    pub model: Model<'a>,
    factor: RatFn,
    /// Each player's payoff in the equilibrium that is worst for her.
    pub punished: Vec<Case<Vec<RatFn>>>,
}

/// What one player weighs at a profile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Incentive {
    pub agreed: RatFn,
    pub temptation: Temptation,
    pub punished: RatFn,
}

impl<'a> SymbolicRound<'a> {
    /// The model is of the stage game with the symbols of `game`.
    pub fn new(game: &Game, model: Model<'a>) -> Result<SymbolicRound<'a>> {
        let Stakes { space, domain, .. } = Stakes::discounted(game, &model.space, &model.domain, &model.implicit)?;
        let model = Model { space, domain, symmetric: false, ..model };
        let punished = worst_equilibria(&model)?;
        let punished = model.space.merge(punished, |a, b| Some(Space::agreement(a.iter().zip(b))))?;
        Ok(SymbolicRound { model, factor: RatFn::var(game.free), punished })
    }

    /// The least to which the others can hold a player with pure actions.
    pub fn minmax(&self, player: usize) -> Result<Vec<Case<RatFn>>> {
        let model = &self.model;
        let cases = model.explore(|path| {
            let mut bests = Vec::new();
            for profile in model.situations(player) {
                let payoffs = (0..model.shape[player]).map(|own| model.payoff_from(path, player, own, &profile));
                let payoffs = payoffs.collect::<Result<_>>()?;
                bests.push(extreme(path, payoffs, Relation::Gt)?);
            }
            Ok(extreme(path, bests, Relation::Lt)?)
        })?;
        Ok(model.space.merge_formulas(cases)?)
    }

    /// Everyone's incentives, in the cases where the profile is no equilibrium of one round.
    pub fn incentives(&self, profile: &[usize]) -> Result<Vec<Case<Vec<Incentive>>>> {
        let mut cases = Vec::new();
        for punished in &self.punished {
            let weigh = |path: &mut Path| -> Result<Option<Vec<Incentive>>> {
                if self.model.is_equilibrium(path, profile, Relation::Ge)? {
                    return Ok(None);
                }
                let incentive = |(player, punished): (usize, &RatFn)| {
                    let Stake { payoff, temptation } = finite_stake(&self.model, path, player, profile)?;
                    Ok(Incentive { agreed: payoff, temptation, punished: punished.clone() })
                };
                punished.value.iter().enumerate().map(incentive).collect::<Result<_>>().map(Some)
            };
            for Case { region, value } in self.model.space.explore(&punished.region, weigh)? {
                cases.extend(value.map(|value| Case { region, value }));
            }
        }
        Ok(self.model.space.merge(cases, |a, b| (a == b).then(Default::default))?)
    }

    /// Where `agreed >= (1 - d)*cheating + d*punished` for all.
    pub fn sustained(&self, incentives: &[Case<Vec<Incentive>>]) -> Result<Verdict, Stop> {
        let gain = |own: &Incentive| {
            let Temptation::Best { payoff, .. } = &own.temptation else { return None };
            Some(payoff - &own.agreed + &self.factor * &(&own.punished - payoff))
        };
        let cases = incentives.iter().map(|case| (&case.region, case.value.iter().filter_map(gain).collect()));
        Verdict::new(&self.model.space, cases.collect())
    }
}

/// The greatest (`Gt`) or the least of some values.
fn extreme(path: &mut Path, values: Vec<RatFn>, relation: Relation) -> Result<RatFn, Stop> {
    let mut values = values.into_iter();
    let first = values.next().unwrap_or_else(RatFn::zero);
    values.try_fold(first, |best, value| Ok(if path.holds(&(&value - &best), relation)? { value } else { best }))
}

fn worst_equilibria(model: &Model) -> Result<Vec<Case<Vec<RatFn>>>> {
    let Some(core) = model.two_by_two()? else { return model.explore(|path| floors_if_reached(model, path)) };
    let mut cases = Vec::new();
    // Payoffs are linear in each player's mixture, so the least is at an extreme equilibrium.
    for Case { region, value: extremes } in model.mixed(core)?.regimes {
        let least = |path: &mut Path| -> Result<Vec<RatFn>, Stop> {
            let payoffs = |player: usize| extremes.iter().map(|extreme| extreme.payoffs[player].clone()).collect();
            (0..2).map(|player| extreme(path, payoffs(player), Relation::Lt)).collect()
        };
        cases.extend(model.space.explore(&region, least)?);
    }
    Ok(cases)
}

/// No equilibrium pays less than a player can guarantee, so a pure one that pays just that is the worst.
fn floors_if_reached(model: &Model, path: &mut Path) -> Result<Vec<RatFn>> {
    let mut floors = Vec::new();
    'players: for player in 0..model.shape.len() {
        let mut guarantees = Vec::new();
        for action in 0..model.shape[player] {
            let payoffs = model.situations(player).map(|profile| model.payoff_from(path, player, action, &profile));
            let payoffs = payoffs.collect::<Result<_>>()?;
            guarantees.push(extreme(path, payoffs, Relation::Lt)?);
        }
        let floor = extreme(path, guarantees, Relation::Gt)?;
        for profile in model.profiles()? {
            let excess = model.payoff(path, player, &profile)? - floor.clone();
            if model.is_equilibrium(path, &profile, Relation::Ge)? && path.holds(&excess, Relation::Eq)? {
                floors.push(floor);
                continue 'players;
            }
        }
        return Err(Error::unsupported("the worst equilibrium of one round could not be found"));
    }
    Ok(floors)
}

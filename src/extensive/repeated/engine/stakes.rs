//! What each player gets in each phase of a plan, and the most that another action would bring in that round.

use super::{Game, Phase};
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::ratio;
use crate::region::{Case, Path, Region, Space, compare};
use crate::strategic::real::engine::{Best, Interval, Model, Setting, maximize};
use crate::strategic::{self, finite, real, symbolic};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stake {
    pub payoff: RatFn,
    pub temptation: Temptation,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Temptation {
    /// The player has no other action.
    None,
    Unbounded,
    /// The least upper bound of the payoff from another action.
    Best {
        action: Action,
        payoff: RatFn,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    Listed(Value),
    Real(RatFn),
    /// Actions close to this number come close to the payoff.
    Near(RatFn),
    /// Only ever larger actions come close to the payoff.
    Remote,
}

#[derive(Debug, Clone)]
pub struct Stakes {
    /// Its context has the assumptions, and keeps the discount factor between 0 and 1.
    pub space: Space,
    pub domain: Vec<Region>,
    /// What had to be assumed besides, for the game and the plan to make sense.
    pub implicit: Region,
    /// Disjoint cases, each with a stake for every phase and then player.
    pub cases: Vec<Case<Vec<Vec<Stake>>>>,
}

impl Stakes {
    pub fn new(game: &Game, budget: &Budget) -> Result<Stakes> {
        match &game.stage {
            strategic::Game::Finite(stage) => {
                Stakes::finite(game, &finite::engine::Game { symbols: game.symbols.clone(), ..stage.clone() }, budget)
            }
            strategic::Game::Real(stage) => {
                Stakes::real(game, &real::engine::Game { symbols: game.symbols.clone(), ..stage.clone() }, budget)
            }
        }
    }

    fn finite(game: &Game, stage: &finite::engine::Game, budget: &Budget) -> Result<Stakes> {
        let has_symbols = stage.scope.has_symbols();
        let model = if has_symbols { symbolic::engine::Model::new } else { symbolic::engine::Model::assumed };
        let model = model(stage, budget)?;
        let mut stakes = Stakes::discounted(game, &model.space, &model.domain, &model.implicit)?;
        stakes.fill(game, &|space, phase, player, region| {
            let place = |(owner, action): (&finite::engine::Player, &Value)| {
                owner.actions.iter().position(|known| known == action).expect("a phase plays listed actions")
            };
            let profile: Vec<usize> = stage.players.iter().zip(&phase.play).map(place).collect();
            space.explore(region, |path| finite_stake(&model, path, player, &profile))
        })?;
        Ok(stakes)
    }

    fn real(game: &Game, stage: &real::engine::Game, budget: &Budget) -> Result<Stakes> {
        let mut setting = Model::new(stage, budget)?.fork(budget);
        let mut stakes = Stakes::discounted(game, &setting.space, &setting.domain, &setting.implicit)?;
        for phase in &game.phases {
            for (owner, action) in stage.players.iter().zip(&phase.play) {
                let action = stakes.space.term(action, &phase.span)?;
                let allowed = owner.interval.around(&action).and(&Condition::new(action.denom().clone(), Relation::Ne));
                stakes.assume(
                    &allowed,
                    &phase.span,
                    &format!("the action of {} is outside the interval", owner.name),
                )?;
            }
        }
        setting.space = stakes.space.clone();
        stakes.fill(game, &|_, phase, player, region| real_stake(&setting, phase, player, region))?;
        Ok(stakes)
    }

    pub(super) fn discounted(game: &Game, space: &Space, domain: &[Region], implicit: &Region) -> Result<Stakes> {
        let inside = |factor: &RatFn| -> Region {
            let ends = [compare(factor, Relation::Gt, &RatFn::zero()), compare(factor, Relation::Lt, &RatFn::one())];
            ends.into_iter().collect()
        };
        let space = space.within(&inside(&RatFn::var(game.free)));
        let mut stakes = Stakes { space, domain: domain.to_vec(), implicit: implicit.clone(), cases: Vec::new() };
        stakes.assume(&inside(&game.factor), &game.factor_span, "the discount factor is not between 0 and 1")?;
        Ok(stakes)
    }

    fn assume(&mut self, needed: &Region, span: &Span, complaint: &str) -> Result<()> {
        let mut parts = Vec::new();
        for part in &self.domain {
            for condition in needed.conditions() {
                if !self.space.implies(part, condition)? {
                    self.implicit.add(condition);
                }
            }
            parts.extend((!self.space.is_empty(&part.intersect(needed))?).then(|| part.clone()));
        }
        if parts.is_empty() {
            return Err(Error::input(complaint).at(span));
        }
        self.space = self.space.within(&self.implicit);
        self.domain = parts;
        Ok(())
    }

    fn fill(&mut self, game: &Game, stake: &StakeByCases) -> Result<()> {
        let mut cases: Vec<Case<Vec<Stake>>> =
            self.domain.iter().map(|part| Case { region: part.clone(), value: Vec::new() }).collect();
        let players = super::names(&game.stage).len();
        for phase in &game.phases {
            for player in 0..players {
                for known in std::mem::take(&mut cases) {
                    self.space.budget().spend(50 * known.value.len() as u64)?;
                    for Case { region, value } in stake(&self.space, phase, player, &known.region)? {
                        cases.push(Case { region, value: [&known.value[..], &[value]].concat() });
                    }
                }
            }
        }
        let by_phase = |flat: Vec<Stake>| flat.chunks(players).map(<[Stake]>::to_vec).collect();
        self.cases = cases.into_iter().map(|case| Case { region: case.region, value: by_phase(case.value) }).collect();
        Ok(())
    }
}

/// One player's stake in one phase, on disjoint parts of a region.
type StakeByCases<'a> = dyn Fn(&Space, &Phase, usize, &Region) -> Result<Vec<Case<Stake>>> + 'a;

pub(super) fn finite_stake(
    model: &symbolic::engine::Model,
    path: &mut Path,
    player: usize,
    profile: &[usize],
) -> Result<Stake> {
    let mut temptation = Temptation::None;
    let actions = model.game.players[player].actions.iter().enumerate();
    for (action, label) in actions.filter(|&(action, _)| action != profile[player]) {
        let payoff = model.payoff_from(path, player, action, profile)?;
        if let Temptation::Best { payoff: best, .. } = &temptation
            && path.holds(&(&payoff - best), Relation::Le)?
        {
            continue;
        }
        temptation = Temptation::Best { action: Action::Listed(label.clone()), payoff };
    }
    Ok(Stake { payoff: model.payoff(path, player, profile)?, temptation })
}

fn real_stake(setting: &Setting, phase: &Phase, player: usize, region: &Region) -> Result<Vec<Case<Stake>>> {
    let space = &setting.space;
    let profile: Vec<RatFn> = phase.play.iter().map(|action| space.term(action, &phase.span)).collect::<Result<_>>()?;
    let profile = setting.game.for_all(&profile);
    let var = setting.game.action(player);
    let another = compare(&RatFn::var(var), Relation::Ne, &profile[player]);
    let formula = &setting.game.players[player].payoff;
    let mut stakes = Vec::new();
    for Case { region, value } in space.explore(region, |path| path.number(formula, &profile))? {
        let undefined = || Error::input("a payoff has no value at these actions").at(&phase.span);
        let payoff = value.ok_or_else(undefined)?;
        let mut function = setting.own_payoff(player, &profile, &region)?;
        function.iter_mut().for_each(|cell| cell.region.add(&another));
        for Case { region, value } in maximize(space, &region, &function, var)? {
            let action = match (&value, value.set().first()) {
                (_, Some(interval)) => Action::Real(inside(interval)),
                (Best::Approached { point, .. }, _) => Action::Near(point.clone()),
                _ => Action::Remote,
            };
            let temptation = match value.value() {
                Some(top) => Temptation::Best { action, payoff: top.clone() },
                None if value == Best::Nothing => Temptation::None,
                None => Temptation::Unbounded,
            };
            stakes.push(Case { region, value: Stake { payoff: payoff.clone(), temptation } });
        }
    }
    Ok(stakes)
}

fn inside(interval: &Interval) -> RatFn {
    match (&interval.low, &interval.high) {
        (Some(end), _) | (_, Some(end)) if end.closed => end.value.clone(),
        (Some(low), Some(high)) => (&low.value + &high.value).scale(&ratio(1, 2)),
        (Some(low), None) => &low.value + &RatFn::one(),
        (None, Some(high)) => &high.value - &RatFn::one(),
        (None, None) => RatFn::zero(),
    }
}

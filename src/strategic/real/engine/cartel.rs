//! The profiles with the greatest sum of payoffs, and whether repetition can sustain them.

use super::equilibria::intersect;
use super::maximum::too_curved;
use super::response::slices;
use super::{Best, Model, maximize};
use crate::algebra::{RatFn, Relation, Var};
use crate::diagnostic::{Error, Result};
use crate::limits::{Budget, Stop};
use crate::region::{Case, Path, Region, Space};

/// The work allowed for comparing payoffs with logarithms or powers of symbols, which may never be settled.
const INEXACT_WORK: u64 = Budget::SECOND / 4;

#[derive(Debug, Clone)]
pub struct Cartel {
    /// The least upper bound of the sum, by cases of the symbols; `None` where there is none.
    pub total: Vec<Case<Option<RatFn>>>,
    /// The profiles that reach it, as tidy regions.
    pub optima: Vec<Region>,
}

/// Maximises the sum over one action at a time. A profile is optimal when each action is so given the earlier ones.
pub fn cartel(model: &Model) -> Result<Cartel> {
    let game = model.game;
    let space = &model.space;
    let mut function = sum_of_payoffs(model)?;
    let mut stages = Vec::new();
    let mut unbounded = Vec::new();
    for player in (0..game.deciders().len()).rev() {
        let var = game.action(player);
        let earlier = (0..player).fold(Region::default(), |region, other| region.intersect(&game.allowed(other)));
        let inner = space.within(&earlier);
        let cases = maximize(&inner, &Region::default(), &function, var)?;
        stages.push(cases.iter().flat_map(|case| slices(&case.region, case.value.set(), var)).collect::<Vec<_>>());
        let endless = cases.iter().filter(|case| matches!(case.value, Best::Unbounded(_)));
        unbounded.extend(endless.map(|case| case.region.intersect(&earlier)));
        let collected = |value: &RatFn| space.collected(value.numer()).checked_div(&space.collected(value.denom()));
        let values = cases
            .into_iter()
            .filter_map(|case| Some(Case { value: collected(case.value.value()?)?, region: case.region }));
        function = inner.merge(values.collect(), |a, b| (a == b).then(Region::default))?;
        function.iter_mut().for_each(|case| case.region = case.region.intersect(&earlier));
    }
    let unbounded = space.symbol_values(&unbounded)?.ok_or_else(too_curved)?;
    let mut total: Vec<_> = unbounded.iter().map(|region| Case { region: region.clone(), value: None }).collect();
    for Case { region, value } in function {
        let parts = space.subtract(&region, &unbounded)?;
        total.extend(parts.into_iter().map(|region| Case { region, value: Some(value.clone()) }));
    }
    let total = space.merge(total, |a, b| match (a, b) {
        (Some(a), Some(b)) => Some(Space::agreement([(a, b)])),
        _ => (a == b).then(Region::default),
    })?;
    stages.push(total.iter().filter(|case| case.value.is_some()).map(|case| case.region.clone()).collect());
    stages.reverse();
    let mut optima = Vec::new();
    intersect(space, &game.candidates(), &stages, &mut optima)?;
    Ok(Cartel { total, optima: space.simplify(optima)? })
}

fn sum_of_payoffs(model: &Model) -> Result<Vec<Case<RatFn>>> {
    if let Some(count) = model.game.count() {
        return sum_of_equals(model, count);
    }
    let feasible = model.game.feasible(None);
    let mut sums: Vec<_> =
        model.domain.iter().map(|start| Case { region: start.intersect(&feasible), value: RatFn::zero() }).collect();
    for payoff in &model.payoffs {
        let mut next = Vec::new();
        for (sum, cell) in sums.iter().flat_map(|sum| payoff.iter().map(move |cell| (sum, cell))) {
            let region = sum.region.intersect(&cell.region);
            if !model.space.is_empty(&region)? {
                next.push(Case { region, value: &sum.value + &cell.value });
            }
        }
        sums = next;
    }
    Ok(model.space.merge(sums, |a, b| (a == b).then(Region::default))?)
}

/// The sum where any number of players all take the first player's action.
fn sum_of_equals(model: &Model, count: Var) -> Result<Vec<Case<RatFn>>> {
    let game = model.game;
    let profile = game.for_all(&[RatFn::var(game.action(0))]);
    let mut sums = Vec::new();
    for start in &model.domain {
        sums.extend(model.space.cases(&game.players[0].payoff, &profile, &start.intersect(&game.allowed(0)))?);
    }
    sums.iter_mut().for_each(|sum| sum.value = &sum.value * &RatFn::var(count));
    Ok(sums)
}

/// One player's side of an agreement that is kept by the threat of reverting to an equilibrium for ever.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Temptation {
    pub agreed: RatFn,
    /// The least upper bound of the payoff from cheating once, if there is one.
    pub cheating: Option<RatFn>,
    pub punished: RatFn,
    /// The least discount factor at which the player keeps to the agreement, if there is one below 1.
    pub discount: Option<RatFn>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trigger {
    pub players: Vec<Temptation>,
    /// The greatest of the players' discount factors, if each has one.
    pub discount: Option<RatFn>,
}

impl Trigger {
    fn formulas(&self) -> Vec<Option<&RatFn>> {
        let players = self.players.iter();
        let own = players.flat_map(|t| [Some(&t.agreed), t.cheating.as_ref(), Some(&t.punished), t.discount.as_ref()]);
        own.chain([self.discount.as_ref()]).collect()
    }

    fn agreement(&self, other: &Trigger) -> Option<Region> {
        let own = self.formulas();
        let others = other.formulas();
        let is_alike = own.iter().map(Option::is_some).eq(others.iter().map(Option::is_some));
        is_alike.then(|| Space::agreement(own.into_iter().flatten().zip(others.into_iter().flatten())))
    }
}

/// Grim trigger for one agreed profile and the payoffs of one punishment, by cases of the symbols in `region`.
pub fn grim_trigger(
    model: &Model,
    agreed: &[RatFn],
    punished: &[RatFn],
    region: &Region,
) -> Result<Vec<Case<Trigger>>> {
    let mut partial = vec![Case { region: region.clone(), value: Vec::new() }];
    for player in 0..model.game.deciders().len() {
        let mut next = Vec::new();
        for known in partial {
            for Case { region, value } in model.deviations(player, agreed, &known.region)? {
                let entry = (value.0, value.1.value().cloned());
                next.push(Case { region, value: [known.value.clone(), vec![entry]].concat() });
            }
        }
        partial = next;
    }
    let mut cases = Vec::new();
    for case in partial {
        let space = &model.space;
        let is_exact = |value: &RatFn| space.is_exact_ratio(value);
        let payoffs = case.value.iter().flat_map(|(agreed, cheating)| cheating.iter().chain([agreed]));
        let is_decidable = space.symbol_count() == 0 || payoffs.chain(punished).all(is_exact);
        let budget = if is_decidable { space.budget().clone() } else { space.budget().with_quota(INEXACT_WORK) };
        match space.with_budget(&budget).explore(&case.region, |path| weigh(path, &case.value, punished)) {
            Err(Stop::Quota) if space.budget().spend(0).is_ok() => {
                return Err(Error::unsupported(
                    "the payoffs of grim trigger cannot be compared while they hold symbols",
                ));
            }
            weighed => cases.extend(weighed?),
        }
    }
    Ok(model.space.merge(cases, Trigger::agreement)?)
}

/// Keeping to the agreement pays when `agreed >= (1 - d)*cheating + d*punished`.
fn weigh(path: &mut Path, payoffs: &[(RatFn, Option<RatFn>)], punished: &[RatFn]) -> Result<Trigger, Stop> {
    let mut trigger = Trigger { players: Vec::new(), discount: Some(RatFn::zero()) };
    for ((agreed, cheating), punished) in payoffs.iter().cloned().zip(punished.iter().cloned()) {
        let discount = match &cheating {
            Some(cheating) if path.holds(&(cheating - &agreed), Relation::Le)? => Some(RatFn::zero()),
            Some(cheating) if path.holds(&(&agreed - &punished), Relation::Gt)? => {
                (cheating - &agreed).checked_div(&(cheating - &punished))
            }
            _ => None,
        };
        trigger.discount = match (trigger.discount, &discount) {
            (Some(most), Some(own)) => Some(if path.holds(&(own - &most), Relation::Gt)? { own.clone() } else { most }),
            _ => None,
        };
        trigger.players.push(Temptation { agreed, cheating, punished, discount });
    }
    Ok(trigger)
}

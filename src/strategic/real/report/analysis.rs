//! `analyze`: dominance, the cartel, and the patience that it takes to keep it.

use super::profiles::{narrow, split, value_on};
use super::{Preamble, Profiles, When};
use crate::algebra::{Condition, RatFn, Relation};
use crate::diagnostic::Result;
use crate::limits::Budget;
use crate::region::{Case, Path, Region, Space, compare};
use crate::sort::Sort;
use crate::strategic::real::dominance::Dominance;
use crate::strategic::real::engine::{self, Game, Model, Piece, Setting};

/// With more equilibrium payoffs than this, no one punishment stands out.
const MAX_PUNISHMENTS: usize = 3;

#[derive(Debug, Clone)]
pub struct Analysis {
    pub preamble: Preamble,
    /// The least upper bound of the sum of payoffs; `None` where there is none.
    pub total: Vec<When<Option<String>>>,
    pub optima: Profiles,
    pub cooperation: Vec<When<Cooperation>>,
    pub dominance: Dominance,
    pub coverage: Coverage,
}

/// The profiles among which the greatest sum is sought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    All,
    /// The number of players is a symbol.
    EqualActions,
    /// The players are types, whose payoffs have no meaningful sum.
    Nothing,
}

/// What grim trigger can do.
#[derive(Debug, Clone)]
pub enum Cooperation {
    Agreement(Agreement),
    NoOptimum,
    /// Several profiles reach the greatest sum, and none shares it equally by equal actions.
    NoSplit,
    NoEquilibrium,
    /// The equilibria differ too much in their payoffs.
    NoPunishment,
}

#[derive(Debug, Clone)]
pub struct Agreement {
    pub profile: Vec<String>,
    /// Whether the profile was picked from several for its equal shares.
    pub equal_shares: bool,
    /// The equilibrium that follows cheating, if it is a single profile.
    pub punishment: Option<Vec<String>>,
    pub stakes: Vec<Stake>,
    /// The least discount factor that sustains it, if there is one below 1.
    pub discount: Option<String>,
}

impl Agreement {
    pub fn is_self_enforcing(&self) -> bool {
        self.discount.as_deref() == Some("0")
    }
}

/// One player's payoffs per period, and least discount factor.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Stake {
    pub agreed: String,
    pub cheating: Option<String>,
    pub punished: String,
    pub discount: Option<String>,
}

pub fn analyze(game: &Game, budget: &Budget) -> Result<Analysis> {
    examine(game, Coverage::All, budget, Dominance::of)
}

/// The greatest sum of payoffs, and grim trigger.
pub fn cartel(game: &Game, budget: &Budget) -> Result<Analysis> {
    let coverage = if game.count().is_some() { Coverage::EqualActions } else { Coverage::All };
    examine(game, coverage, budget, |_| Dominance::default())
}

/// Dominance alone, for a game whose players are types.
pub fn analyze_types(game: &Game, budget: &Budget) -> Result<Analysis> {
    examine(game, Coverage::Nothing, budget, Dominance::of)
}

fn examine(game: &Game, coverage: Coverage, budget: &Budget, dominance: fn(&Setting) -> Dominance) -> Result<Analysis> {
    let mut analysis = Analysis {
        preamble: Preamble::of(game),
        total: Vec::new(),
        optima: Profiles::default(),
        cooperation: Vec::new(),
        dominance: Dominance::default(),
        coverage,
    };
    let model = Model::new(game, budget);
    let worked = model.iter().filter(|_| coverage != Coverage::Nothing).try_for_each(|model| analysis.fill(model));
    if let Ok(model) = &model {
        analysis.dominance = dominance(model);
    }
    analysis.preamble.conclude(game, model, worked)?;
    Ok(analysis)
}

impl Analysis {
    fn fill(&mut self, model: &Model) -> Result<()> {
        let space = &model.space;
        let cartel = engine::cartel(model)?;
        let shown = by_payoffs(model, &cartel.optima)?;
        self.optima = Profiles::list(model, &shown)?;
        for Case { region, value } in &cartel.total {
            self.total.push(When {
                when: space.clauses(region),
                value: value.as_ref().map(|total| space.formula_on(total, region)),
            });
        }
        self.optima.arrange(model, &shown, true)?;

        let mut equilibria = Vec::new();
        engine::equilibria(model, &mut equilibria)?;
        let Some(regimes) = split(model, &[cartel.optima.clone(), equilibria.clone()].concat())? else {
            self.cooperation.push(When { when: Vec::new(), value: Cooperation::NoPunishment });
            return Ok(());
        };
        for Case { region, .. } in regimes {
            for region in by_agreements(model, region, &cartel.optima)? {
                let optima = narrow(space, cartel.optima.iter(), &region)?;
                let equilibria = narrow(space, equilibria.iter(), &region)?;
                self.cooperation.extend(cooperation(model, &region, &optima, &equilibria)?);
            }
        }
        Ok(())
    }
}

/// Where no one agreement serves a whole regime, cuts it where the optima come to include equal actions, or shrink.
fn by_agreements(model: &Model, regime: Region, optima: &[Region]) -> Result<Vec<Region>> {
    let space = &model.space;
    let optima = narrow(&model.space, optima.iter(), &regime)?;
    if space.symbol_count() == 0 || agreed_profile(model, &space.within(&regime), &optima)?.is_some() {
        return Ok(vec![regime]);
    }
    let interior = |region: &Region| {
        let bounds = region.conditions().iter().filter(|c| c.relation != Relation::Eq && space.has_actions(&c.poly));
        region.intersect(&bounds.map(|c| Condition::new(c.poly.clone(), Relation::Ne)).collect())
    };
    let equal = optima.iter().map(|region| region.intersect(&equal_actions(model))).collect();
    let projections = [equal, optima.iter().map(interior).collect::<Vec<_>>()].map(|union| space.symbol_values(&union));
    let projections: Vec<_> = projections.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let cases = space.regimes(&[regime], &projections)?;
    Ok(cases.into_iter().map(|case| case.region).collect())
}

fn equal_actions(model: &Model) -> Region {
    model.game.unknown_profile().windows(2).map(|x| compare(&x[0], Relation::Eq, &x[1])).collect()
}

/// The optima, cut where a payoff jumps, as when one firm takes the whole market or two share it.
fn by_payoffs(model: &Model, optima: &[Region]) -> Result<Vec<Region>> {
    let space = &model.space;
    let players = &model.game.players;
    let mut cases = Vec::new();
    for piece in optima.iter().map(|region| Piece::new(model.game, space, region.clone())) {
        let payoffs = |path: &mut Path| -> Result<Vec<Option<RatFn>>> {
            players.iter().map(|player| path.number(&player.payoff, &piece.profile)).collect()
        };
        cases.extend(space.explore(&piece.region, payoffs)?);
    }
    let agreement = |a: &Vec<Option<RatFn>>, b: &Vec<Option<RatFn>>| {
        Some(Space::agreement(a.iter().flatten().zip(b.iter().flatten())))
    };
    if cases.len() == optima.len() {
        return Ok(optima.to_vec());
    }
    Ok(space.merge(cases, agreement)?.into_iter().map(|case| case.region).collect())
}

fn cooperation(
    model: &Model,
    regime: &Region,
    optima: &[Region],
    equilibria: &[Region],
) -> Result<Vec<When<Cooperation>>> {
    let space = model.space.within(regime);
    let only = |value| Ok(vec![When { when: model.space.clauses(regime), value }]);
    if optima.is_empty() {
        return only(Cooperation::NoOptimum);
    }
    let Some((agreed, equal_shares)) = agreed_profile(model, &space, optima)? else {
        return only(Cooperation::NoSplit);
    };
    if equilibria.is_empty() {
        return only(Cooperation::NoEquilibrium);
    }
    let mut punishments: Vec<(Vec<RatFn>, Option<Piece>)> = Vec::new();
    for piece in equilibria.iter().map(|region| Piece::new(model.game, &space, region.clone())) {
        let Some(payoffs) = fixed_payoffs(model, &space, &piece)? else { return only(Cooperation::NoPunishment) };
        match punishments.iter_mut().find(|(known, _)| *known == payoffs) {
            Some((_, profile)) => *profile = None,
            None => punishments.push((payoffs, Some(piece).filter(|piece| piece.is_point(&space)))),
        }
    }
    if punishments.len() > MAX_PUNISHMENTS {
        return only(Cooperation::NoPunishment);
    }
    punishments.order_by_key(|(_, piece)| piece.is_none());
    let mut answers = Vec::new();
    let mut settled = Vec::new();
    for (payoffs, piece) in punishments {
        for Case { region, value } in engine::grim_trigger(model, &agreed, &payoffs, regime)? {
            let space = model.space.within(&region);
            let write = |value: &RatFn| space.formula(&space.restricted(value, &region));
            let written = |profile: &[RatFn]| profile.iter().take(model.game.deciders().len()).map(write).collect();
            let stakes = value.players.iter().map(|player| Stake {
                agreed: write(&player.agreed),
                cheating: player.cheating.as_ref().map(write),
                punished: write(&player.punished),
                discount: player.discount.as_ref().map(write),
            });
            let agreement = Agreement {
                profile: written(&agreed),
                equal_shares,
                punishment: piece.as_ref().map(|piece| written(&piece.profile)),
                stakes: stakes.collect(),
                discount: value.discount.as_ref().map(write),
            };
            // An agreement that nobody would leave needs no punishment, so one entry says it all.
            if agreement.is_self_enforcing() {
                if settled.contains(&region) {
                    continue;
                }
                settled.push(region.clone());
            }
            answers.push(When { when: model.space.clauses(&region), value: Cooperation::Agreement(agreement) });
        }
    }
    Ok(answers)
}

/// The only optimum, or else the only one with equal actions, if its payoffs are equal too.
fn agreed_profile(model: &Model, space: &Space, optima: &[Region]) -> Result<Option<(Vec<RatFn>, bool)>> {
    let single = |regions: &[Region]| match regions {
        [only] => {
            Some(Piece::new(model.game, space, only.clone())).filter(|p| p.is_point(space) && p.when.is_everything())
        }
        _ => None,
    };
    if let Some(piece) = single(optima) {
        return Ok(Some((piece.profile, false)));
    }
    let equal = equal_actions(model);
    let Some(piece) = single(&space.simplify(optima.iter().map(|region| region.intersect(&equal)).collect())?) else {
        return Ok(None);
    };
    let payoffs = fixed_payoffs(model, space, &piece)?;
    Ok(payoffs.filter(|payoffs| payoffs.iter().all(|payoff| *payoff == payoffs[0])).map(|_| (piece.profile, true)))
}

/// The payoffs on a piece, if they are the same throughout it.
fn fixed_payoffs(model: &Model, space: &Space, piece: &Piece) -> Result<Option<Vec<RatFn>>> {
    let mut payoffs = Vec::new();
    for player in &model.game.players {
        match &value_on(&space.within(&piece.when), &player.payoff, &piece.profile)?[..] {
            [only] if !space.has_actions(only.value.numer()) => payoffs.push(only.value.clone()),
            _ => return Ok(None),
        }
    }
    Ok(Some(payoffs))
}

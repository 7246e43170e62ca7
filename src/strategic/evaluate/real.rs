//! A profile of real actions.

use std::cmp::Ordering;

use itertools::Itertools;
use serde_json::json;

use super::cases::{self, Prospect};
use super::{Evaluation, Gain, Stability, read_profile};
use crate::algebra::RatFn;
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::document::{Line, math, prose};
use crate::formula::Formula;
use crate::limits::Budget;
use crate::marking;
use crate::region::{Case, Path, Region, Space};
use crate::strategic::claims::Cast;
use crate::strategic::preamble::Preamble;
use crate::strategic::real::engine::{Best, Game, Interval, Model, Setting};
use crate::strategic::real::report::Actor;

pub fn evaluate(game: &Game, source: &Span, budget: &Budget) -> Result<Evaluation<Vec<Actor>>> {
    let mut setting = Setting::new(game, budget)?;
    let mut profiles = read_cases(&setting, source)?;
    // Finding all the profiles that are left out costs far more than one profile does, and is seldom needed.
    if meets_gap(&setting, &profiles).or_else(false_if_unsupported)? {
        setting = Model::new(game, budget)?.fork(budget);
        profiles = read_cases(&setting, source)?;
    }
    let valid = profiles.iter().map(|case| case.region.clone()).collect();
    let needed = cases::needed(&setting.space, &setting.domain, valid, source)?;
    setting.space = setting.space.within(&needed);
    let space = &setting.space;

    let actors = game.deciders().iter().map(|own| Actor { name: own.name.clone(), variable: own.variable.clone() });
    let mut preamble = Preamble::new(actors.collect(), &game.symbols);
    preamble.note_implicit(space, &setting.implicit.intersect(&needed));
    let mut gap = None;
    let mut players = Vec::new();
    let mut prospects = Vec::new();
    for (player, own) in game.deciders().iter().enumerate() {
        let found = match deviations(&setting, player, &profiles) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                gap = Some(error.message().to_owned());
                let unknown = |payoff| Prospect { payoff, gain: Gain::Unknown, deviation: Line::default() };
                let payoffs = at(space, &own.payoff, &profiles)?.into_iter();
                payoffs.map(|case| Case { region: case.region, value: unknown(case.value) }).collect()
            }
            found => found?,
        };
        let entries =
            profiles.iter().map(|case| Case { region: case.region.clone(), value: case.value[player].clone() });
        let action = cases::formula(space, entries.collect())?;
        let strategy = (math(format!("{} = {action}", own.variable)).into(), json!(action));
        players.push(cases::standing(space, &own.name, strategy, &found)?);
        prospects.push(found);
    }
    let stability = match gap {
        Some(reason) => Stability::Unknown(reason),
        None => cases::stability(space, &setting.domain, &prospects)?,
    };
    Ok(Evaluation { preamble, players, values: values(&setting, &profiles)?, stability })
}

/// The profile by cases of the symbols, wherever its actions are allowed and its payoffs have values.
fn read_cases(setting: &Setting, source: &Span) -> Result<Vec<Case<Vec<RatFn>>>> {
    let game = setting.game;
    let cast = Cast::new(game.deciders().iter().map(|own| (&own.name, &own.variable)), &game.scope);
    let scope = game.scope.with_inputs(&[""; 0]).with_budget(setting.space.budget());
    let entries = read_profile(source, &cast)?.entries;
    let entries = entries.iter().map(|entry| marking::number(&scope, &entry.as_formula()?));
    let entries: Vec<Formula> = game.for_all(&entries.collect::<Result<Vec<_>>>()?);
    let read = |path: &mut Path| -> Result<Result<Vec<RatFn>>> {
        let mut profile = Vec::new();
        for (own, entry) in game.players.iter().zip(&entries) {
            let Some(action) = path.number(entry, &[])? else {
                return Ok(Err(Error::input("this has no value").at(entry.span())));
            };
            let allowed = own.interval.around(&action);
            if allowed.is_contradictory() || !path.satisfies_all(allowed.conditions())? {
                let interval = own.interval_span.text().trim_matches(['"', '\'']);
                return Ok(Err(Error::input(format!("{} must choose from {interval}", own.name)).at(entry.span())));
            }
            profile.push(action);
        }
        for own in &game.players {
            if path.number(&own.payoff, &profile)?.is_none() {
                let message =
                    format!("the payoff of {} has no value here, so this profile is no part of the game", own.name);
                return Ok(Err(Error::input(message).at(source)));
            }
        }
        Ok(Ok(profile))
    };
    let mut valid = Vec::new();
    let mut fault = None;
    for part in &setting.domain {
        for Case { region, value } in setting.space.explore(part, read)? {
            match value {
                Ok(value) => valid.push(Case { region, value }),
                Err(error) => fault = Some(error),
            }
        }
    }
    fault.filter(|_| valid.is_empty()).map_or(Ok(valid), Err)
}

/// If a payoff cannot be followed along a deviation, the gain is found to be out of reach later.
fn false_if_unsupported(error: Error) -> Result<bool> {
    if error.kind() == ErrorKind::Unsupported { Ok(false) } else { Err(error) }
}

/// Whether some player could deviate to a profile at which a payoff has no value.
fn meets_gap(setting: &Setting, profiles: &[Case<Vec<RatFn>>]) -> Result<bool> {
    let game = setting.game;
    for (profile, player) in profiles.iter().cartesian_product(0..game.players.len()) {
        let mut changed = profile.value.clone();
        changed[player] = RatFn::var(game.action(player));
        let line = profile.region.intersect(&game.allowed(player));
        for own in &game.players {
            if setting
                .space
                .explore(&line, |path| path.number(&own.payoff, &changed))?
                .iter()
                .any(|case| case.value.is_none())
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn deviations(setting: &Setting, player: usize, profiles: &[Case<Vec<RatFn>>]) -> Result<Vec<Case<Prospect>>> {
    let mut cases = Vec::new();
    for profile in profiles {
        for Case { region, value: (payoff, best) } in setting.deviations(player, &profile.value, &profile.region)? {
            let gain = match &best {
                Best::Unbounded(_) => Gain::Unbounded,
                best => Gain::AtMost(best.value().map_or_else(RatFn::zero, |best| best - &payoff)),
            };
            let is_content = gain == Gain::AtMost(RatFn::zero());
            let deviation = if is_content { Line::default() } else { describe(&setting.space, &best) };
            cases.push(Case { region, value: Prospect { payoff, gain, deviation } });
        }
    }
    Ok(cases)
}

fn describe(space: &Space, best: &Best) -> Line {
    let formula = |value: &RatFn| math(space.formula(value));
    let interval = |interval: &Interval| match (interval.as_point(), &interval.low, &interval.high) {
        (Some(point), ..) => formula(point).into(),
        (_, Some(low), Some(high)) => prose!["any between ", formula(&low.value), " and ", formula(&high.value)],
        (_, Some(low), None) => prose!["any above ", formula(&low.value)],
        (_, None, Some(high)) => prose!["any below ", formula(&high.value)],
        (_, None, None) => "any".into(),
    };
    match best {
        Best::Attained { set, .. } => Line::series(set.iter().map(interval), "or"),
        Best::Approached { point, from: Ordering::Less, .. } => prose!["just below ", formula(point)],
        Best::Approached { point, .. } => prose!["just above ", formula(point)],
        Best::Unbounded(Ordering::Less) | Best::Asymptote { side: Ordering::Less, .. } => "ever lower".into(),
        Best::Unbounded(_) | Best::Asymptote { .. } => "ever higher".into(),
        Best::Nothing => Line::default(),
    }
}

fn at(space: &Space, formula: &Formula, profiles: &[Case<Vec<RatFn>>]) -> Result<Vec<Case<RatFn>>> {
    let cases = profiles.iter().map(|profile| space.cases(formula, &profile.value, &profile.region));
    Ok(cases.collect::<Result<Vec<_>>>()?.concat())
}

/// The `[let]` names that are numbers throughout.
fn values(setting: &Setting, profiles: &[Case<Vec<RatFn>>]) -> Result<Vec<(String, String)>> {
    let space = &setting.space;
    let mut values = Vec::new();
    for (name, formula) in setting.game.scope.named_values().into_iter().filter(|named| named.1.as_constant().is_none())
    {
        let cases = match at(space, &formula, profiles) {
            Ok(cases) => cases,
            Err(error) if error.stop().is_some() => return Err(error),
            Err(_) => continue,
        };
        let defined: Vec<Region> = cases.iter().map(|case| case.region.clone()).collect();
        if space.excess(&setting.domain, &defined)?.is_none() {
            values.push((name, cases::formula(space, cases)?));
        }
    }
    Ok(values)
}

//! A profile of a finite game with symbols.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::cases::{self, Prospect};
use super::{Evaluation, Gain, not_a_profile, read_profile};
use crate::algebra::{RatFn, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::document::{Line, math, prose};
use crate::limits::Budget;
use crate::region::{Case, Path, compare};
use crate::strategic::claims::Cast;
use crate::strategic::finite::check::FiniteJudge;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::report::Roster;
use crate::strategic::preamble::Preamble;
use crate::strategic::symbolic::check::reading::{Profile, Reader};
use crate::strategic::symbolic::engine::Model;

/// The work of weighing one outcome of a mixed profile.
const OUTCOME_COST: u64 = 200;

pub fn evaluate(game: &Game, source: &Span, budget: &Budget) -> Result<Evaluation<Roster>> {
    let mut model = Model::new(game, budget).or_else(|error| match error.stop() {
        // One profile of a game that is too large to visit is still within reach.
        None if game.profile_count(budget).is_err() => Model::assumed(game, budget),
        _ => Err(error),
    })?;
    let profiles = profiles(&model, source)?;
    let valid = profiles.iter().map(|case| case.region.clone()).collect();
    let needed = cases::needed(&model.space, &model.domain, valid, source)?;
    model.space = model.space.within(&needed);
    let space = &model.space;

    let roster = Roster::of(game);
    let mut players = Vec::new();
    let mut prospects = Vec::new();
    for (player, name) in roster.names.iter().enumerate() {
        let mut found = Vec::new();
        for profile in &profiles {
            found.extend(
                space.explore(&profile.region, |path| prospect(&model, &roster, path, &profile.value, player))?,
            );
        }
        players.push(cases::standing(space, name, strategy(&model, &roster, &profiles, player)?, &found)?);
        prospects.push(found);
    }
    let stability = cases::stability(space, &model.domain, &prospects)?;
    let mut preamble = Preamble::new(roster, &game.symbols);
    preamble.note_implicit(space, &model.implicit.intersect(&needed));
    Ok(Evaluation { preamble, players, values: values(&model, &profiles)?, stability })
}

/// The profile by cases of the symbols, wherever its strategies are probabilities.
fn profiles(model: &Model, source: &Span) -> Result<Vec<Case<Profile>>> {
    let labels = FiniteJudge::new(model.game, model.budget());
    let mut reader = Reader::new(model.clone(), &labels);
    let cases = reader.profile(&read_profile(source, &Cast::of_finite(model.game))?, None, &model.domain)?;
    if let Some(finding) = &reader.misnamed {
        return Err(not_a_profile(finding, source));
    }
    let mut valid = Vec::new();
    for Case { mut region, value } in cases {
        let Some(value) = value else { continue };
        for strategy in &value {
            let total = strategy.iter().fold(RatFn::zero(), |total, (_, chance)| &total + chance);
            if total != RatFn::one() {
                return Err(Error::input("each player's probabilities must sum to 1").at(source));
            }
            strategy.iter().for_each(|(_, chance)| region.add(&compare(chance, Relation::Ge, &RatFn::zero())));
        }
        valid.extend(model.space.tidy(&region)?.into_iter().map(|region| Case { region, value: value.clone() }));
    }
    if valid.is_empty() {
        return Err(Error::input("these are not probabilities at any allowed value of the symbols").at(source));
    }
    Ok(valid)
}

fn prospect(model: &Model, roster: &Roster, path: &mut Path, profile: &Profile, player: usize) -> Result<Prospect> {
    let mut against = profile.clone();
    against[player] = vec![(0, RatFn::one())];
    let mut values = vec![RatFn::zero(); model.shape[player]];
    for outcome in against.iter().multi_cartesian_product() {
        let actions: Vec<usize> = outcome.iter().map(|(action, _)| *action).collect();
        let chance = outcome.iter().fold(RatFn::one(), |product, (_, chance)| &product * chance);
        for (action, value) in values.iter_mut().enumerate() {
            model.budget().spend(OUTCOME_COST)?;
            *value = &*value + &(&chance * &model.payoff_from(path, player, action, &actions)?);
        }
    }
    let payoff =
        profile[player].iter().fold(RatFn::zero(), |sum, (action, chance)| &sum + &(chance * &values[*action]));
    let mut best = (&payoff, Line::default());
    for (action, value) in values.iter().enumerate() {
        if path.holds(&(value - best.0), Relation::Gt)? {
            best = (value, roster.label(player, action).into());
        }
    }
    Ok(Prospect { gain: Gain::AtMost(best.0 - &payoff), deviation: best.1, payoff })
}

/// A player's strategy for people and for programs.
fn strategy(model: &Model, roster: &Roster, profiles: &[Case<Profile>], player: usize) -> Result<(Line, Json)> {
    let probability = |action: usize| {
        let chance = |case: &Case<Profile>| Case {
            region: case.region.clone(),
            value: case.value[player].iter().find(|own| own.0 == action).map_or_else(RatFn::zero, |own| own.1.clone()),
        };
        cases::formula(&model.space, profiles.iter().map(chance).collect())
    };
    let probabilities: Vec<String> = (0..model.shape[player]).map(probability).collect::<Result<_>>()?;
    let played: Vec<_> =
        roster.labels[player].iter().zip(&probabilities).filter(|(_, chance)| *chance != "0").collect();
    let line = match played[..] {
        [(only, _)] => only.into(),
        _ => {
            prose!["{", Line::join(played.iter().map(|&(label, chance)| prose![label, ": ", math(chance)]), ", "), "}"]
        }
    };
    Ok((line, json!(probabilities)))
}

/// The `[let]` names that are numbers throughout a pure profile.
fn values(model: &Model, profiles: &[Case<Profile>]) -> Result<Vec<(String, String)>> {
    let game = model.game;
    let pure = |case: &Case<Profile>| -> Option<Vec<usize>> {
        case.value.iter().map(|own| own.iter().exactly_one().ok().map(|only| only.0)).collect()
    };
    let Ok(Some(profile)) = profiles.iter().map(pure).all_equal_value() else { return Ok(Vec::new()) };
    let actions = game.actions_at(&profile);
    let mut values = Vec::new();
    for (name, formula) in game.scope.named_values().into_iter().filter(|named| named.1.as_constant().is_none()) {
        let cases = match model.explore(|path| model.evaluate(path, &formula, &actions)) {
            Ok(cases) => cases,
            Err(error) if error.stop().is_some() => return Err(error),
            Err(_) => continue,
        };
        let defined = cases.into_iter().map(|Case { region, value }| Some(Case { region, value: value? }));
        if let Some(cases) = defined.collect() {
            values.push((name, cases::formula(&model.space, cases)?));
        }
    }
    Ok(values)
}

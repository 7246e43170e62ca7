//! A profile of a finite game with numbers.

use serde_json::json;

use super::{Evaluation, Gain, Row, Stability, Standing, not_a_profile, read_profile};
use crate::diagnostic::{Result, Span};
use crate::document::{Line, series};
use crate::limits::Budget;
use crate::strategic::claims::{Cast, phrases};
use crate::strategic::finite::check::FiniteJudge;
use crate::strategic::finite::engine::regret::{self, Mix};
use crate::strategic::finite::engine::{Game, best_actions};
use crate::strategic::finite::report::Roster;
use crate::strategic::preamble::Preamble;

/// The most best deviations that are named for one player.
const MOST_NAMED: usize = 5;

pub fn evaluate(game: &Game, source: &Span, budget: &Budget) -> Result<Evaluation<Roster>> {
    let written = read_profile(source, &Cast::of_finite(game))?;
    let profile = FiniteJudge::new(game, budget).strategies(&written, budget)?;
    let profile = profile.map_err(|finding| not_a_profile(&finding, source))?;
    let roster = Roster::of(game);
    let players = (0..profile.len()).map(|player| standing(game, &roster, &profile, player, budget));
    let players: Vec<Standing> = players.collect::<Result<_>>()?;
    let is_stable = players.iter().all(|player| player.gain.as_deref() == Some("0"));
    Ok(Evaluation {
        preamble: Preamble::new(roster, &game.symbols),
        players,
        values: values(game, &profile, budget)?,
        stability: if is_stable { Stability::Always } else { Stability::Never },
    })
}

fn standing(game: &Game, roster: &Roster, profile: &[Mix], player: usize, budget: &Budget) -> Result<Standing> {
    let values = regret::action_values(game, profile, player, budget)?;
    let payoff = regret::expected(&profile[player], &values);
    let best = best_actions(&values);
    let gain = &values[best[0]] - &payoff;
    payoff.prepare_display(budget)?;
    gain.prepare_display(budget)?;
    let deviation = match gain.is_zero() {
        true => Line::default(),
        false => series(&roster.runs(player, &best), "or", MOST_NAMED).into(),
    };
    let mut probabilities = vec!["0".to_owned(); values.len()];
    profile[player].iter().for_each(|(action, chance)| probabilities[*action] = chance.to_string());
    let chances: Vec<_> = profile[player].iter().map(|(action, p)| (roster.label(player, *action), p)).collect();
    Ok(Standing {
        name: roster.names[player].clone(),
        strategy: phrases::strategy(&chances),
        strategy_json: json!(probabilities),
        payoff: payoff.to_string(),
        gain: Some(gain.to_string()),
        cases: vec![Row {
            when: Vec::new(),
            payoff: payoff.to_string(),
            gain: Gain::AtMost(gain.to_string()),
            deviation,
        }],
    })
}

/// The `[let]` names that are numbers at a pure profile.
fn values(game: &Game, profile: &[Mix], budget: &Budget) -> Result<Vec<(String, String)>> {
    if profile.iter().any(|mix| mix.len() > 1) {
        return Ok(Vec::new());
    }
    let actions = game.actions_at(&profile.iter().map(|mix| mix[0].0).collect::<Vec<_>>());
    let mut values = Vec::new();
    for (name, formula) in game.scope.named_values().into_iter().filter(|named| named.1.as_constant().is_none()) {
        match formula.eval(&actions, budget) {
            Ok(value) => values.extend(value.to_real().map(|number| (name, number.to_string()))),
            Err(error) if error.stop().is_some() => return Err(error),
            Err(_) => {}
        }
    }
    Ok(values)
}

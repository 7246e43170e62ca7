//! The analysis as JSON and CSV.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use crate::document::Csv;
use crate::document::data::strings;
use crate::num::Rational;
use crate::strategic::finite::engine::dominance::{Elimination, Removal};
use crate::strategic::finite::engine::{Game, profile_at};
use crate::strategic::finite::report::analysis::Analysis;

/// A part that was left out is null, and named in `left_out`.
#[derive(Serialize)]
pub struct Json<'a> {
    left_out: Vec<&'static str>,
    players: Vec<Player<'a>>,
    dominant: Vec<Option<Dominant>>,
    dominance: BTreeMap<&'static str, Option<Rounds>>,
    rationalizable: Option<Vec<Vec<String>>>,
    maxmin: Vec<Maxmin>,
    pareto: Option<Vec<Vec<String>>>,
    correlated: Option<Correlated>,
    /// Also null unless the game is symmetric and has two players.
    evolutionarily_stable: Option<Vec<Vec<String>>>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    actions: Vec<String>,
}

#[derive(Serialize)]
struct Dominant {
    action: String,
    strict: bool,
}

#[derive(Serialize)]
struct Rounds {
    rounds: Vec<Vec<Vec<String>>>,
    survivors: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Maxmin {
    pure: String,
    mixed: Option<String>,
    actions: Vec<String>,
    strategy: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Correlated {
    total: String,
    payoffs: Vec<String>,
    distribution: Vec<Draw>,
}

#[derive(Serialize)]
struct Draw {
    profile: Vec<String>,
    probability: String,
}

fn names(game: &Game, player: usize, actions: impl IntoIterator<Item = usize>) -> Vec<String> {
    actions.into_iter().map(|action| game.players[player].actions[action].to_string()).collect()
}

fn survivors(game: &Game, elimination: &Elimination) -> Vec<Vec<String>> {
    elimination.survivors.iter().enumerate().map(|(player, kept)| names(game, player, kept.iter().copied())).collect()
}

fn profile(analysis: &Analysis, index: usize) -> Vec<String> {
    strings(analysis.game.actions_at(&profile_at(&analysis.form.shape, index)))
}

fn rounds(game: &Game, elimination: &Elimination) -> Rounds {
    let round = |removals: &Vec<Removal>| {
        let of = |player: usize| removals.iter().filter(move |gone| gone.player == player).map(|gone| gone.action);
        (0..game.players.len()).map(|player| names(game, player, of(player))).collect()
    };
    Rounds { rounds: elimination.rounds.iter().map(round).collect(), survivors: survivors(game, elimination) }
}

pub fn json(analysis: &Analysis) -> Json<'_> {
    let game = &analysis.game;
    let left_out: Vec<_> = analysis.left_out().into_iter().map(|(name, _)| name).collect();
    let dominant = game.players.iter().zip(&analysis.dominant).map(|(player, dominant)| {
        dominant
            .map(|dominant| Dominant { action: player.actions[dominant.action].to_string(), strict: dominant.strictly })
    });
    let maxmin = analysis.maxmin.iter().enumerate().map(|(player, maxmin)| Maxmin {
        pure: maxmin.pure.to_string(),
        mixed: maxmin.mixed.as_ref().ok().map(|(value, _)| value.to_string()),
        actions: names(game, player, maxmin.actions.iter().copied()),
        strategy: maxmin.mixed.as_ref().ok().map(|(_, strategy)| strings(strategy.probabilities())),
    });
    let draw = |(index, p): &(usize, Rational)| Draw { profile: profile(analysis, *index), probability: p.to_string() };
    let correlated = analysis.correlated.as_ref().ok().map(|best| Correlated {
        total: best.total().to_string(),
        payoffs: strings(&best.payoffs),
        distribution: best.distribution.iter().map(draw).collect(),
    });
    let evolutionarily_stable = analysis.stability.iter().flatten().next().map(|candidates| {
        let stable = candidates.iter().filter(|(_, stability)| stability.is_stable());
        stable.map(|(strategy, _)| strings(strategy.probabilities())).collect()
    });
    Json {
        left_out,
        players: game.players.iter().map(|p| Player { name: &p.name, actions: strings(&p.actions) }).collect(),
        dominant: dominant.collect(),
        dominance: analysis
            .eliminations()
            .map(|(name, part)| (name, part.as_ref().ok().map(|e| rounds(game, e))))
            .into(),
        rationalizable: analysis.strict.as_ref().ok().map(|strict| survivors(game, strict)),
        maxmin: maxmin.collect(),
        pareto: analysis.pareto.as_ref().ok().map(|all| all.iter().map(|&index| profile(analysis, index)).collect()),
        correlated,
        evolutionarily_stable,
    }
}

/// One table, with a row for each fact.
pub fn write_csv(analysis: &Analysis, csv: &mut Csv) -> io::Result<()> {
    csv.row(["part", "round", "player", "item", "value"])?;
    dominance_rows(analysis, csv)?;
    outcome_rows(analysis, csv)?;
    analysis.left_out().into_iter().try_for_each(|(part, stop)| csv.row(["left out", "", "", part, &super::why(stop)]))
}

fn mixture(game: &Game, player: usize, parts: &[(usize, Rational)]) -> String {
    let actions = &game.players[player].actions;
    match parts {
        [(action, _)] => actions[*action].to_string(),
        _ => parts.iter().map(|(action, p)| format!("{p} on {}", actions[*action])).collect::<Vec<_>>().join(", "),
    }
}

fn dominance_rows(analysis: &Analysis, csv: &mut Csv) -> io::Result<()> {
    let game = &analysis.game;
    for (player, dominant) in game.players.iter().zip(&analysis.dominant) {
        let Some(dominant) = dominant else { continue };
        let how = if dominant.strictly { "strictly" } else { "weakly" };
        csv.row(["dominant", "", &player.name, &player.actions[dominant.action].to_string(), how])?;
    }
    for (kind, elimination) in analysis.eliminations() {
        let Ok(elimination) = elimination else { continue };
        for (number, round) in (1_usize..).zip(&elimination.rounds) {
            for Removal { player, action, by, .. } in round {
                let name = &game.players[*player].name;
                let action = game.players[*player].actions[*action].to_string();
                csv.row([&format!("{kind} removal"), &number.to_string(), name, &action, &mixture(game, *player, by)])?;
            }
        }
        for (player, actions) in game.players.iter().zip(survivors(game, elimination)) {
            actions
                .iter()
                .try_for_each(|action| csv.row([&format!("{kind} survivor"), "", &player.name, action, ""]))?;
        }
    }
    Ok(())
}

fn outcome_rows(analysis: &Analysis, csv: &mut Csv) -> io::Result<()> {
    let game = &analysis.game;
    let tuple = |parts: Vec<String>| format!("({})", parts.join(", "));
    for (player, maxmin) in analysis.maxmin.iter().enumerate() {
        let name = &game.players[player].name;
        for action in names(game, player, maxmin.actions.iter().copied()) {
            csv.row(["pure maxmin", "", name, &action, &maxmin.pure.to_string()])?;
        }
        if let Ok((value, strategy)) = &maxmin.mixed {
            csv.row(["mixed maxmin", "", name, &mixture(game, player, &strategy.support), &value.to_string()])?;
        }
    }
    for &index in analysis.pareto.iter().flatten() {
        csv.row(["pareto", "", "", &tuple(profile(analysis, index)), &tuple(strings(analysis.form.payoffs(index)))])?;
    }
    if let Ok(best) = &analysis.correlated {
        csv.row(["correlated total", "", "", "", &best.total().to_string()])?;
        for (index, probability) in &best.distribution {
            csv.row(["correlated", "", "", &tuple(profile(analysis, *index)), &probability.to_string()])?;
        }
    }
    for (strategy, stability) in analysis.stability.iter().flatten().flatten() {
        let verdict = if stability.is_stable() { "stable" } else { "not stable" };
        csv.row(["symmetric equilibrium", "", "", &mixture(game, 0, &strategy.support), verdict])?;
    }
    Ok(())
}

//! The working behind `solve --explain`.

use super::{Numbers, analysis, counted, table};
use crate::document::{Document, Line, math, prose};
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::dominance::Elimination;
use crate::strategic::finite::report::{Indifference, Roster, Working};

/// The most unused actions whose payoffs are spelled out.
const SPELLED_OUT: usize = 8;
/// A larger matrix would bury the rest of the working.
const MAX_CELLS: usize = 256;

pub fn add(document: &mut Document, roster: &Roster, working: &Working) {
    if let Some((game, elimination)) = &working.elimination {
        document.heading("Strictly dominated actions");
        add_elimination(document, game, elimination);
    }
    match &working.responses {
        Some(responses) if responses.cells.as_ref().is_some_and(|cells| cells.len() <= MAX_CELLS) => {
            document.heading("Best responses");
            table::add_matrices(document, responses);
        }
        Some(responses) if responses.symmetric && roster.names.len() > 2 => {
            document.heading("Best responses");
            table::add_function(document, responses, 0);
        }
        _ => document.paragraph("The payoff matrix is too large to show here."),
    }
    document.paragraph("A profile is a pure equilibrium when each action in it is a best response to the others.");
    for sides in &working.equations {
        add_equations(document, roster, sides);
    }
    if working.unworked > 0 {
        let rest = counted(working.unworked, "mixed equilibrium", "mixed equilibria");
        document.paragraph(format!("The equations are left out for {rest}."));
    }
}

fn add_elimination(document: &mut Document, game: &Game, elimination: &Elimination) {
    if elimination.rounds.is_empty() {
        return document.paragraph("No action is strictly dominated.");
    }
    document.paragraph("No equilibrium uses a strictly dominated action, so remove them round by round.");
    document.append(analysis::rounds(game, elimination));
    document.paragraph("This leaves:");
    document.bullets(analysis::remaining(game, &elimination.survivors));
}

fn add_equations(document: &mut Document, roster: &Roster, sides: &[Indifference]) {
    let numbers = &mut Numbers::default();
    let labels = |player: usize| sides[player].mix.iter().map(move |(action, _)| roster.label(player, *action));
    let support = |player| format!("{{{}}}", labels(player).collect::<Vec<_>>().join(", "));
    document.heading(prose!["Mixing on ", Line::join((0..sides.len()).map(support), " × ")]);
    let plays = |(player, side): (usize, &Indifference)| {
        let strategy = match side.mix.len() {
            1 => Line::join(labels(player), ""),
            _ => super::sets::with_probabilities(labels(player).zip(side.unknowns.iter().map(|p| math(p).into()))),
        };
        prose![&roster.names[player], " plays ", strategy]
    };
    document.paragraph(prose!["Suppose that ", Line::join(sides.iter().enumerate().map(plays), "; "), "."]);
    let mut mixers: Vec<usize> = (0..sides.len()).filter(|&player| sides[player].mix.len() > 1).collect();
    while let Some(&player) = mixers.first() {
        add_indifference(document, roster, player, &sides[player]);
        let is_alike =
            |&other: &usize| sides[other].payoffs == sides[player].payoffs && labels(other).eq(labels(player));
        let (alike, rest): (Vec<_>, Vec<_>) = mixers[1..].iter().copied().partition(is_alike);
        for other in alike {
            let equation = Line::join(sides[other].earnings.iter().map(math), " = ");
            document.paragraph(prose!["By symmetry, ", &roster.names[other], " is indifferent when ", equation, "."]);
        }
        mixers = rest;
    }
    let unknowns = sides.iter().flat_map(|side| side.unknowns.iter().zip(&side.mix).take(side.mix.len() - 1));
    let solved: Vec<Line> = unknowns.map(|(name, (_, p))| prose![math(name), " = ", numbers.show(p)]).collect();
    let comparisons: Vec<Line> = (0..sides.len()).filter_map(|k| comparison(roster, k, &sides[k], numbers)).collect();
    let ending = if comparisons.is_empty() { "." } else { ", where no unused action does better:" };
    document.paragraph(prose!["This holds at ", Line::series(solved, "and"), ending]);
    document.bullets(comparisons);
}

fn add_indifference(document: &mut Document, roster: &Roster, player: usize, side: &Indifference) {
    let labels = || side.mix.iter().map(|(action, _)| roster.label(player, *action));
    let opening = prose![&roster.names[player], " must be indifferent between ", Line::series(labels(), "and")];
    let equation = |sides: &[String]| Line::join(sides.iter().map(math), " = ");
    if side.mix.len() == 2 || side.weighed == side.earnings {
        document.paragraph(prose![opening, ", so their expected payoffs are equal:"]);
        let simplified = (side.weighed != side.earnings).then(|| equation(&side.earnings));
        return document.display([equation(&side.weighed)].into_iter().chain(simplified));
    }
    document.paragraph(prose![opening, ". Their expected payoffs are:"]);
    document.display(labels().zip(&side.weighed).map(|(label, weighed)| prose![label, ": ", math(weighed)]));
    document.paragraph("Setting these equal gives:");
    document.display([equation(&side.earnings)]);
}

/// What the player earns, against what each unused action would.
fn comparison(roster: &Roster, player: usize, side: &Indifference, numbers: &mut Numbers) -> Option<Line> {
    let mut value = |action: usize| match side.is_exact {
        true => numbers.show(&side.values[action]),
        false => Numbers::roughly(&side.values[action]),
    };
    let earns = prose![&roster.names[player], " earns ", value(side.mix[0].0)];
    let mut unused: Vec<usize> =
        (0..side.values.len()).filter(|a| side.mix.iter().all(|(used, _)| used != a)).collect();
    if unused.is_empty() {
        return None;
    }
    let mut opening = ", and would earn ";
    if unused.len() > SPELLED_OUT {
        unused = unused.into_iter().max_by_key(|&action| &side.values[action]).into_iter().collect();
        opening = ", and at best would earn ";
    }
    let other = |&action: &usize| prose![value(action), " from ", roster.label(player, action)];
    Some(prose![earns, opening, Line::series(unused.iter().map(other), "and"), "."])
}

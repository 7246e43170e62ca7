//! The working behind `solve --explain`.

use super::{Numbers, counted, table};
use crate::finite::dominance::{Elimination, Removal};
use crate::render::{Document, Line, math, prose};
use crate::report::finite::{Indifference, Roster, Working};

/// The most rounds of elimination spelled out, removals in a round, and unused actions compared.
const SPELLED_OUT: usize = 8;
/// A larger matrix would bury the rest of the working.
const MAX_CELLS: usize = 256;

pub fn add(document: &mut Document, roster: &Roster, working: &Working) {
    if let Some(elimination) = &working.elimination {
        document.heading("Strictly dominated actions");
        add_elimination(document, roster, elimination);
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

fn add_elimination(document: &mut Document, roster: &Roster, elimination: &Elimination) {
    if elimination.rounds.is_empty() {
        return document.paragraph("No action is strictly dominated.");
    }
    document.paragraph("No equilibrium uses a strictly dominated action, so remove them round by round:");
    let round = |removals: &Vec<Removal>| {
        let more =
            (removals.len() > SPELLED_OUT).then(|| format!("{} more go too", removals.len() - SPELLED_OUT).into());
        let named = removals.iter().take(SPELLED_OUT).map(|removal| describe(roster, removal));
        Line::join(named.chain(more), "; ").then(".")
    };
    document.numbered(elimination.rounds.iter().take(SPELLED_OUT).map(round));
    let left = |(player, actions): (usize, &Vec<usize>)| {
        format!("{} for {}", roster.runs(player, actions).join(", "), roster.names[player])
    };
    let opening = match elimination.rounds.len() {
        rounds if rounds > SPELLED_OUT => format!("After {rounds} rounds in all, this leaves "),
        _ => "This leaves ".into(),
    };
    document.paragraph(prose![opening, Line::join(elimination.survivors.iter().enumerate().map(left), "; "), "."]);
}

fn describe(roster: &Roster, removal: &Removal) -> Line {
    let label = |action: usize| roster.label(removal.player, action);
    let dominator = match &removal.by[..] {
        [(action, _)] => label(*action).into(),
        mix => {
            prose!["the mixture (", Line::join(mix.iter().map(|(a, p)| prose![label(*a), ": ", math(p)]), ", "), ")"]
        }
    };
    prose![&roster.names[removal.player], " drops ", label(removal.action), ", which ", dominator, " beats"]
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
    for (player, side) in sides.iter().enumerate().filter(|(_, side)| side.mix.len() > 1) {
        document.paragraph(prose![&roster.names[player], " must be indifferent, so these are equal:"]);
        document
            .display(labels(player).zip(&side.earnings).map(|(label, earned)| prose![label, " earns ", math(earned)]));
    }
    let unknowns = sides.iter().flat_map(|side| side.unknowns.iter().zip(&side.mix).take(side.mix.len() - 1));
    let solved: Vec<Line> = unknowns.map(|(name, (_, p))| prose![math(name), " = ", numbers.show(p)]).collect();
    document.paragraph(prose![
        "The equations hold at ",
        Line::series(solved, "and"),
        ", and nobody gains by switching:"
    ]);
    document.bullets(sides.iter().enumerate().map(|(player, side)| comparison(roster, player, side, numbers)));
}

/// What the player earns, against what each unused action would.
fn comparison(roster: &Roster, player: usize, side: &Indifference, numbers: &mut Numbers) -> Line {
    let earns = prose![&roster.names[player], " earns ", numbers.show(&side.values[side.mix[0].0])];
    let mut unused: Vec<usize> =
        (0..side.values.len()).filter(|a| side.mix.iter().all(|(used, _)| used != a)).collect();
    if unused.is_empty() {
        return earns.then(", and has no unused action.");
    }
    let mut opening = ", and would earn ";
    if unused.len() > SPELLED_OUT {
        unused = unused.into_iter().max_by_key(|&action| &side.values[action]).into_iter().collect();
        opening = ", and at best would earn ";
    }
    let other = |&action: &usize| prose![numbers.show(&side.values[action]), " from ", roster.label(player, action)];
    prose![earns, opening, Line::series(unused.iter().map(other), "and"), "."]
}

//! Convex sets of equilibria, in words.

use std::collections::BTreeSet;

use super::mixed::listed;
use super::{Numbers, SHOWN, add_overflow};
use crate::algebra::Real;
use crate::document::{Document, Line, prose};
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::report::{Mixed, Roster};

/// The most corners spelled out for one player.
const CORNERS: usize = 12;

pub fn add(document: &mut Document, roster: &Roster, mixed: &Mixed, numbers: &mut Numbers) {
    let sets: Vec<_> = mixed.proper_sets().collect();
    if sets.is_empty() {
        return;
    }
    let mut sentence = |set: &&[Vec<usize>; 2]| {
        let [first, second] = [0, 1].map(|player| {
            let corners: Vec<&Mix> = set[player].iter().map(|&k| &mixed.strategies[player][k]).collect();
            hull(roster, player, &corners, numbers)
        });
        if first == second {
            return prose!["Each player ", first, "."];
        }
        prose![&roster.names[0], " ", first, "; ", &roster.names[1], " ", second, "."]
    };
    if let [only] = &sets[..] {
        document.heading("Infinitely many equilibria");
        document.paragraph(sentence(only));
    } else {
        document.heading(format!("Infinitely many equilibria, in {} sets", sets.len()));
        document.bullets(sets.iter().take(SHOWN).map(sentence));
        add_overflow(document, sets.len());
    }
}

/// What a player does in a set with these corners.
fn hull(roster: &Roster, player: usize, corners: &[&Mix], numbers: &mut Numbers) -> Line {
    let used: BTreeSet<usize> = corners.iter().flat_map(|mix| mix.iter().map(|(action, _)| *action)).collect();
    let used: Vec<usize> = used.into_iter().collect();
    match (corners, &used[..]) {
        ([only], _) => prose!["plays ", in_words(roster, player, only, numbers)],
        _ if corners.iter().all(|mix| mix.len() == 1) => {
            prose!["may mix ", Line::series(roster.runs(player, &used), "and"), " in any proportion"]
        }
        (&[a, b], &[first, second]) => {
            let chance = |mix: &Mix| if mix[0].0 == first { mix[0].1.clone() } else { Real::from(0) };
            let (low, high) = (chance(a).min(chance(b)), chance(a).max(chance(b)));
            let range = match (low.is_zero(), high == Real::from(1)) {
                (true, _) => prose!["up to ", numbers.show(&high)],
                (_, true) => prose!["of at least ", numbers.show(&low)],
                _ => prose!["from ", numbers.show(&low), " to ", numbers.show(&high)],
            };
            let first = roster.label(player, first);
            let second = roster.label(player, second);
            prose!["plays ", first, " with any probability ", range, ", and otherwise ", second]
        }
        _ => {
            let corner = |mix: &&Mix| match listed(roster, player, mix, numbers) {
                line if mix.len() == 1 => line,
                line => prose!["{", line, "}"],
            };
            let more = (corners.len() > CORNERS).then(|| format!("{} more", corners.len() - CORNERS).into());
            prose!["plays any mixture of ", Line::series(corners.iter().take(CORNERS).map(corner).chain(more), "and")]
        }
    }
}

/// `T`, or "T with probability 1/3 and B with 2/3".
pub fn in_words(roster: &Roster, player: usize, mix: &Mix, numbers: &mut Numbers) -> Line {
    match mix[..] {
        [(action, _)] => roster.label(player, action).into(),
        _ => with_probabilities(mix.iter().map(|(action, p)| (roster.label(player, *action), numbers.show(p)))),
    }
}

pub fn with_probabilities<'a>(parts: impl Iterator<Item = (&'a str, Line)>) -> Line {
    let part =
        |(k, (label, p)): (usize, (&str, Line))| prose![label, if k == 0 { " with probability " } else { " with " }, p];
    Line::series(parts.enumerate().map(part), "and")
}

//! Mixed equilibria.

use std::mem::take;

use super::pure::who;
use super::{Numbers, SHOWN, add_overflow, counted, sets};
use crate::algebra::Real;
use crate::document::{Align, Document, Line, Table, math, prose};
use crate::sort::Sort;
use crate::strategic::finite::engine::regret::Mix;
use crate::strategic::finite::report::{Continuum, Mixed, Point, Roster, Symmetric};

pub fn add(document: &mut Document, roster: &Roster, mixed: &Mixed, is_symmetric: bool, numbers: &mut Numbers) {
    let points: Vec<&Point> = mixed.points.iter().filter(|point| !mixed.is_pure(point)).collect();
    let has_sets = mixed.proper_sets().next().is_some();
    if !points.is_empty() {
        let kind = match (has_sets, mixed.continua.is_empty()) {
            (true, _) => "extreme mixed",
            (false, false) => "isolated mixed",
            (false, true) => "mixed",
        };
        let count = counted(points.len(), &format!("{kind} equilibrium"), &format!("{kind} equilibria"));
        document.heading(count + if mixed.gap.is_some() { " found" } else { "" });
        if is_symmetric {
            let families = mixed.up_to_order();
            document.bullets(families.iter().take(SHOWN).map(|family| in_any_order(roster, mixed, *family, numbers)));
            add_overflow(document, families.len());
        } else {
            document.table(table(roster, mixed, &points, numbers));
            add_overflow(document, points.len());
        }
    } else if !has_sets && mixed.continua.is_empty() && mixed.gap.is_none() {
        document.paragraph("There is no other equilibrium, even in mixed strategies.");
    }
    sets::add(document, roster, mixed, numbers);
    add_continua(document, roster, mixed, is_symmetric);
    let has_more = !points.is_empty() || has_sets || !mixed.continua.is_empty();
    if has_more && mixed.gap.is_none() && mixed.undecided.is_empty() {
        document.paragraph("There are no other equilibria.");
    }
    if !mixed.undecided.is_empty() {
        document.paragraph("These supports could not be decided, and may hold more equilibria:");
        let side = |(player, actions): (usize, &Vec<usize>)| format!("{{{}}}", roster.runs(player, actions).join(", "));
        let supports = mixed.undecided.iter().take(SHOWN);
        document.bullets(supports.map(|support| Line::join(support.iter().enumerate().map(side), " × ")));
        add_overflow(document, mixed.undecided.len());
    }
}

fn add_continua(document: &mut Document, roster: &Roster, mixed: &Mixed, is_symmetric: bool) {
    if mixed.continua.is_empty() {
        return;
    }
    document.heading(counted(mixed.continua.len(), "continuum of equilibria", "continua of equilibria"));
    // Renumbering the players sorts the supports of any equilibrium, so the continua with sorted ones stand for all.
    let support = |mix: &Mix| mix.iter().map(|(action, _)| *action).collect::<Vec<_>>();
    let is_shown = |continuum: &&Continuum| {
        !is_symmetric || mixed.gap.is_some() || continuum.example.iter().map(support).is_sorted()
    };
    let shown: Vec<&Continuum> = mixed.continua.iter().filter(is_shown).collect();
    if shown.len() < mixed.continua.len() {
        document.paragraph("The game is symmetric, so the players may swap roles in what follows:");
    }
    document.bullets(shown.iter().take(SHOWN).map(|continuum| describe(roster, continuum)));
    add_overflow(document, shown.len());
}

pub fn add_one(document: &mut Document, roster: &Roster, mixed: &Mixed, numbers: &mut Numbers) {
    if let Some(point) = mixed.points.first() {
        document.heading("One equilibrium");
        document.table(table(roster, mixed, &[point], numbers));
    }
}

pub fn add_symmetric(
    document: &mut Document,
    roster: &Roster,
    symmetric: &Symmetric,
    explain: bool,
    numbers: &mut Numbers,
) {
    document.heading("Symmetric equilibria");
    if explain {
        document.paragraph(prose![
            "If each of the others plays ",
            roster.label(0, 0),
            " with probability ",
            math("p"),
            ":"
        ]);
        let earns =
            |k: usize| prose![roster.label(0, k), " earns ", math(symmetric.expected[k].format(&["p".to_owned()]))];
        document.display([earns(0), earns(1)]);
        document.paragraph("Mixing is a best response only where the two are equal.");
    }
    if symmetric.is_every_mixture() {
        return document.paragraph("Any mixture is an equilibrium when everyone plays it.");
    }
    let mut item = |(mix, payoff): &(Mix, _)| {
        prose!["Everyone plays ", sets::in_words(roster, 0, mix, numbers), ", and expects ", numbers.show(payoff), "."]
    };
    document.bullets(symmetric.equilibria.iter().map(&mut item));
}

/// "Any 2 of the 3 play A with probability 1/2 and B with 1/2, and expect 1 each; the other one plays B, ..."
fn in_any_order(roster: &Roster, mixed: &Mixed, (point, orders): (&Point, usize), numbers: &mut Numbers) -> Line {
    let mut players: Vec<(&Mix, &Real)> = mixed.profile(point).zip(&point.payoffs).collect();
    players.order_by_key(|&(mix, _)| (mix.len() == 1, mix));
    let parts: Vec<_> = players.chunk_by(|a, b| a.0 == b.0).collect();
    let clause = |(k, part): (usize, &&[(&Mix, &Real)])| {
        let who = who(k, parts.len(), part.len(), players.len());
        let (mix, payoff) = part[0];
        let (s, each) = if part.len() == 1 { ("s", "") } else { ("", " each") };
        let strategy = sets::in_words(roster, 0, mix, numbers);
        let comma = if mix.len() > 1 { "," } else { "" };
        prose![format!("{who} play{s} "), strategy, format!("{comma} and expect{s} "), numbers.show(payoff), each]
    };
    let ending = if orders > 1 { format!(" ({orders} equilibria).") } else { ".".into() };
    Line::join(parts.iter().enumerate().map(clause), "; ").then(ending)
}

/// A row for each player of each equilibrium. Irrational probabilities are long, so each has a row of its own.
fn table(roster: &Roster, mixed: &Mixed, points: &[&Point], numbers: &mut Numbers) -> Table {
    let skipped = usize::from(points.len() == 1);
    let mut table = Table::new(["No.", "Player", "Strategy", "Payoff"].into_iter().skip(skipped))
        .aligned(&[Align::Right, Align::Left, Align::Left, Align::Left][skipped..]);
    for (number, point) in (1..=SHOWN).zip(points) {
        let mut number = Line::from(number.to_string());
        for (player, mix) in mixed.profile(point).enumerate() {
            let strategy = match mix.iter().all(|(_, p)| p.as_rational().is_some()) {
                true => vec![listed(roster, player, mix, numbers)],
                false => mix.iter().map(|part| share(roster, player, part, numbers)).collect(),
            };
            let mut name = Line::from(&roster.names[player]);
            let mut payoff = numbers.show(&point.payoffs[player]);
            for line in strategy {
                table.row([take(&mut number), take(&mut name), line, take(&mut payoff)].into_iter().skip(skipped));
            }
        }
    }
    table
}

fn share(roster: &Roster, player: usize, (action, p): &(usize, Real), numbers: &mut Numbers) -> Line {
    prose![roster.label(player, *action), ":\u{a0}", numbers.show(p)]
}

/// `T`, or `T: 1/3, B: 2/3`.
pub fn listed(roster: &Roster, player: usize, mix: &Mix, numbers: &mut Numbers) -> Line {
    if let [(action, _)] = mix[..] {
        return roster.label(player, action).into();
    }
    Line::join(mix.iter().map(|part| share(roster, player, part, numbers)), ", ")
}

fn describe(roster: &Roster, continuum: &Continuum) -> Line {
    let clause = |(player, probabilities): (usize, &Vec<String>)| {
        let used: Vec<_> = roster.labels[player].iter().zip(probabilities).filter(|(_, p)| *p != "0").collect();
        let strategy = match used[..] {
            [(label, _)] => label.into(),
            _ => sets::with_probabilities(used.iter().map(|(label, p)| (label.as_str(), math(p).into()))),
        };
        prose![&roster.names[player], " plays ", strategy]
    };
    let players = Line::join(continuum.profile.iter().enumerate().map(clause), "; ");
    let bounds = Line::series(continuum.bounds.iter().map(math), "and");
    prose!["For ", bounds, ": ", players, ". Payoffs: ", super::payoffs(&continuum.payoffs), "."]
}

//! Mixed equilibria.

use super::{Numbers, SHOWN, add_overflow, counted, sets};
use crate::finite::regret::Mix;
use crate::render::{Align, Document, Line, Table, math, prose};
use crate::report::finite::{Continuum, Mixed, Point, Roster, Symmetric};

pub fn add(document: &mut Document, roster: &Roster, mixed: &Mixed, numbers: &mut Numbers) {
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
        document.table(table(roster, mixed, &points, numbers));
        add_overflow(document, points.len());
    } else if !has_sets && mixed.continua.is_empty() && mixed.gap.is_none() {
        document.paragraph("There is no other equilibrium, even in mixed strategies.");
    }
    sets::add(document, roster, mixed, numbers);
    if !mixed.continua.is_empty() {
        document.heading(counted(mixed.continua.len(), "continuum of equilibria", "continua of equilibria"));
        document.paragraph(prose![
            "Here ",
            math("p1_2"),
            " is the probability that player 1 plays their second action, and so on."
        ]);
        document.numbered(mixed.continua.iter().take(SHOWN).map(|continuum| describe(roster, continuum)));
        add_overflow(document, mixed.continua.len());
    }
    if !mixed.undecided.is_empty() {
        document.paragraph("These supports could not be decided, and may hold more equilibria:");
        let side = |(player, actions): (usize, &Vec<usize>)| format!("{{{}}}", roster.runs(player, actions).join(", "));
        let supports = mixed.undecided.iter().take(SHOWN);
        document.bullets(supports.map(|support| Line::join(support.iter().enumerate().map(side), " × ")));
        add_overflow(document, mixed.undecided.len());
    }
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

/// A row for each player of each equilibrium.
fn table(roster: &Roster, mixed: &Mixed, points: &[&Point], numbers: &mut Numbers) -> Table {
    let skipped = usize::from(points.len() == 1);
    let mut table = Table::new(["No.", "Player", "Strategy", "Payoff"].into_iter().skip(skipped))
        .aligned(&[Align::Right, Align::Left, Align::Left, Align::Left][skipped..]);
    for (number, point) in (1..=SHOWN).zip(points) {
        for (player, mix) in mixed.profile(point).enumerate() {
            let number = if player == 0 { number.to_string() } else { String::new() };
            let strategy = listed(roster, player, mix, numbers);
            let cells = [number.into(), (&roster.names[player]).into(), strategy, numbers.show(&point.payoffs[player])];
            table.row(cells.into_iter().skip(skipped));
        }
    }
    table
}

/// `T`, or `T: 1/3, B: 2/3`.
pub fn listed(roster: &Roster, player: usize, mix: &Mix, numbers: &mut Numbers) -> Line {
    if let [(action, _)] = mix[..] {
        return roster.label(player, action).into();
    }
    Line::join(mix.iter().map(|(action, p)| prose![roster.label(player, *action), ":\u{a0}", numbers.show(p)]), ", ")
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

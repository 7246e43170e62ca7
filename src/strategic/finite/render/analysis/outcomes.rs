//! Maxmin values, Pareto efficiency, correlated equilibrium and evolutionary stability.

use super::{
    MOST_DIGITS, MOST_ROWS, available, by_players, label, labels, mixture, note_omitted, payoffs, profile, why,
};
use crate::document::{Align, Document, Line, Table, math, prose, strong};
use crate::num::{Rational, to_decimal};
use crate::strategic::finite::engine::analysis::Stability;
use crate::strategic::finite::engine::{Player, profile_at};
use crate::strategic::finite::report::analysis::{Analysis, Maxmin};

pub(super) fn write(analysis: &Analysis, document: &mut Document) {
    maxmin(analysis, document);
    pareto(analysis, document);
    correlated(analysis, document);
    stability(analysis, document);
}

/// A fraction too long to read is rounded. JSON and CSV have it exactly.
fn number(value: &Rational) -> Line {
    if value.denom().to_string().len() <= MOST_DIGITS {
        math(value).into()
    } else {
        prose!["about ", math(to_decimal(value, 6))]
    }
}

fn maxmin(analysis: &Analysis, document: &mut Document) {
    document.heading("Maxmin");
    document.paragraph("The most that a player can guarantee, whatever the others do:");
    let guarantee = |(player, maxmin): (&Player, &Maxmin)| {
        let choice = if maxmin.actions.len() == 1 { " by playing " } else { " by playing any of " };
        let pure = prose![math(&maxmin.pure), choice, labels(player, &maxmin.actions), ". "];
        match &maxmin.mixed {
            Ok((value, _)) if *value == maxmin.pure => pure.then("No mixture guarantees more."),
            Ok((value, strategy)) => prose![
                pure,
                "Mixing raises this to ",
                number(value),
                ", with ",
                mixture(player, &strategy.support),
                "."
            ],
            Err(stop) => pure.then(format!("Mixtures were left out: {}.", why(*stop))),
        }
    };
    let guarantees =
        by_players(&analysis.game, analysis.game.players.iter().zip(&analysis.maxmin).map(guarantee).enumerate());
    document.bullets(guarantees.into_iter().map(|(players, guarantee)| prose![players, ": ", guarantee]));
    if let [Maxmin { mixed: Ok((value, _)), .. }, _] = &analysis.maxmin[..]
        && analysis.constant_sum
    {
        let name = &analysis.game.players[0].name;
        document.paragraph(prose![
            "The payoffs have a constant sum, so the game has a ",
            strong("value"),
            ": ",
            number(value),
            " to ",
            name,
            "."
        ]);
    }
}

fn outcome(analysis: &Analysis, index: usize) -> [Line; 2] {
    [profile(&analysis.game, &profile_at(&analysis.form.shape, index)), payoffs(&analysis.form.payoffs(index))]
}

fn pareto(analysis: &Analysis, document: &mut Document) {
    document.heading("Pareto-efficient profiles");
    let Some(efficient) = available(&analysis.pareto, document) else { return };
    if efficient.len() == analysis.form.profiles() {
        return document
            .paragraph("Every profile is efficient: none gives one player more without giving another less.");
    }
    let these =
        if efficient.len() == 1 { "One profile is".into() } else { format!("{} profiles are", efficient.len()) };
    document.paragraph(format!(
        "{these} efficient, in that no other pure profile gives one player more without giving another less:"
    ));
    let mut table = Table::new(["Profile", "Payoffs"]);
    efficient.iter().take(MOST_ROWS).for_each(|&index| table.row(outcome(analysis, index)));
    document.table(table);
    note_omitted(document, efficient.len().saturating_sub(MOST_ROWS), "profile");
}

fn correlated(analysis: &Analysis, document: &mut Document) {
    document.heading("Best correlated equilibrium");
    let Some(best) = available(&analysis.correlated, document) else { return };
    let lead = prose!["The largest sum of payoffs in any correlated equilibrium is ", number(&best.total())];
    let shares = Line::join(best.payoffs.iter().map(number), ", ");
    if analysis.constant_sum {
        return document.paragraph(prose![
            "The payoffs always add up to ",
            number(&best.total()),
            ", so every correlated equilibrium is as good as any other."
        ]);
    }
    if let [(index, _)] = best.distribution[..] {
        let [profile, _] = outcome(analysis, index);
        return document.paragraph(prose![
            lead,
            ". The Nash equilibrium ",
            profile,
            " reaches it, with payoffs ",
            shares,
            "."
        ]);
    }
    document.paragraph(prose![lead, ". To reach it, a mediator draws a profile as below and tells each player only their own action. No one gains by disobeying, and the expected payoffs are ", shares, "."]);
    let mut table = Table::new(["Profile", "Payoffs", "Probability"]).aligned([Align::Left, Align::Left, Align::Right]);
    for (index, probability) in best.distribution.iter().take(MOST_ROWS) {
        table.row(outcome(analysis, *index).into_iter().chain([number(probability)]));
    }
    document.table(table);
    note_omitted(document, best.distribution.len().saturating_sub(MOST_ROWS), "profile");
}

fn stability(analysis: &Analysis, document: &mut Document) {
    let Some(part) = &analysis.stability else { return };
    document.heading("Evolutionarily stable strategies");
    let Some(candidates) = available(part, document) else { return };
    let player = &analysis.game.players[0];
    let (stable, unstable): (Vec<_>, Vec<_>) = candidates.iter().partition(|(_, stability)| stability.is_stable());
    let count = match stable.len() {
        0 => "no evolutionarily stable strategy".into(),
        1 => "one evolutionarily stable strategy".into(),
        count => format!("{count} evolutionarily stable strategies"),
    };
    document.paragraph(format!(
        "The game is symmetric, and has {count}. Only a strategy that is in equilibrium with itself can be stable:"
    ));
    let reason = |stability: Stability| match stability {
        Stability::Strict => "it is the only best response to itself".into(),
        Stability::Stable => {
            "it earns more against any other best response than that response earns against itself".into()
        }
        Stability::InvadedBy(action) => prose![
            label(player, action),
            " does as well against it, and at least as well against ",
            label(player, action)
        ],
        Stability::InvadedByMixture => {
            "a mixture of its best responses can invade it, though no single action can".into()
        }
    };
    document.bullets(stable.iter().chain(&unstable).take(MOST_ROWS).map(|(strategy, stability)| {
        let verdict: Line = if stability.is_stable() { strong("stable").into() } else { "not stable".into() };
        prose![mixture(player, &strategy.support), ": ", verdict, ", since ", reason(*stability), "."]
    }));
    note_omitted(document, candidates.len().saturating_sub(MOST_ROWS), "candidate");
}

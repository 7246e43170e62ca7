//! Dominant and dominated actions, iterated elimination and rationalizability.

use std::collections::BTreeMap;

use super::{MOST_ROWS, available, by_players, label, labels, mixture, note_omitted, payoffs, profile};
use crate::document::{Align, Document, Line, Table, prose, strong};
use crate::sort::Sort;
use crate::strategic::finite::engine::Game;
use crate::strategic::finite::engine::analysis::Dominant;
use crate::strategic::finite::engine::dominance::{Elimination, Removal};
use crate::strategic::finite::report::analysis::Analysis;

/// The most actions a side in a matrix of what remains.
const MOST_SHOWN: usize = 6;

pub(super) fn write(analysis: &Analysis, document: &mut Document) {
    dominant(analysis, document);
    dominated(analysis, document);
    strict(analysis, document);
    weak(analysis, document);
    weak_mixed(analysis, document);
    rationalizable(analysis, document);
}

fn dominant(analysis: &Analysis, document: &mut Document) {
    let game = &analysis.game;
    document.heading("Dominant actions");
    if analysis.dominant.iter().all(Option::is_none) {
        return document.paragraph("No player has a dominant action.");
    }
    let verdict = |(index, dominant): (usize, &Option<Dominant>)| {
        let player = &game.players[index];
        let said = |&Dominant { action, strictly }: &Dominant| match (player.actions.len(), strictly) {
            (1, _) => prose![label(player, action), " is the only action."],
            (_, true) => prose![label(player, action), " is ", strong("strictly dominant"), "."],
            (_, false) => prose![label(player, action), " is ", strong("weakly dominant"), ", but not strictly."],
        };
        (index, dominant.as_ref().map_or("no action is dominant.".into(), said))
    };
    let verdicts = by_players(game, analysis.dominant.iter().enumerate().map(verdict));
    document.bullets(verdicts.into_iter().map(|(players, verdict)| prose![players, ": ", verdict]));
    if let Some(all) = analysis.dominant.iter().copied().collect::<Option<Vec<Dominant>>>() {
        let kind = if all.iter().all(|dominant| dominant.strictly) { "strictly" } else { "weakly" };
        let actions: Vec<usize> = all.iter().map(|dominant| dominant.action).collect();
        document.paragraph(prose![
            "So ",
            profile(game, &actions),
            format!(" is an equilibrium in {kind} dominant actions.")
        ]);
    }
}

/// The first round of each elimination is what is dominated in the game as given.
fn dominated(analysis: &Analysis, document: &mut Document) {
    document.heading("Dominated actions");
    let mut removals: BTreeMap<(usize, usize), &Removal> = BTreeMap::new();
    for part in [&analysis.weak_mixed, &analysis.weak, &analysis.strict_pure, &analysis.strict] {
        let first = part.iter().flat_map(|elimination| elimination.rounds.first()).flatten();
        removals.extend(first.map(|removal| ((removal.player, removal.action), removal)));
    }
    let missing = analysis.eliminations().into_iter().any(|(_, part)| part.is_err());
    if removals.is_empty() && !missing {
        return document.paragraph("No action is dominated, strictly or weakly, even by a mixture.");
    }
    let rows = removal_rows(&analysis.game, removals.into_values());
    let mut table = Table::new(["Player", "Action", "Dominated", "By"]);
    for [players, actions, how, by] in rows.iter().take(MOST_ROWS).cloned() {
        table.row([players, actions, how, by]);
    }
    if !rows.is_empty() {
        document.table(table);
    }
    note_omitted(document, rows.len().saturating_sub(MOST_ROWS), "row");
    if missing {
        document.paragraph("Some kinds of dominance were left out, so this list may be incomplete.");
    }
}

/// Players, actions, how they are dominated and by what, with a row for each dominator.
fn removal_rows<'a>(game: &Game, removals: impl IntoIterator<Item = &'a Removal>) -> Vec<[Line; 4]> {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for removal in removals {
        groups.entry((removal.player, removal.strictly, &removal.by)).or_default().push(removal.action);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.order_by_key(|((player, ..), actions)| (*player, actions[0]));
    let row = |((index, strictly, by), actions): &((usize, bool, &Vec<_>), Vec<usize>)| {
        let player = &game.players[*index];
        [labels(player, actions), if *strictly { "strictly" } else { "weakly" }.into(), mixture(player, by)]
    };
    let each = groups.chunk_by(|a, b| a.0.0 == b.0.0).map(|own| (own[0].0.0, own.iter().map(row).collect::<Vec<_>>()));
    let named = |(players, rows): (Line, Vec<[Line; 3]>)| {
        rows.into_iter().map(move |[actions, how, by]| [players.clone(), actions, how, by])
    };
    by_players(game, each).into_iter().flat_map(named).collect()
}

/// A table of what each round removes, and why. A long one keeps its start and its end.
pub fn rounds(game: &Game, elimination: &Elimination) -> Document {
    let numbered =
        |(number, round): (usize, &Vec<Removal>)| removal_rows(game, round).into_iter().map(move |row| (number, row));
    let rows: Vec<(usize, [Line; 4])> = (1..).zip(&elimination.rounds).flat_map(numbered).collect();
    let hidden = if rows.len() > MOST_ROWS { MOST_ROWS / 4..rows.len() - MOST_ROWS / 8 } else { 0..0 };
    let mut table = Table::new(["Round", "Player", "Removes", "Dominated by"]).aligned([Align::Right, Align::Left]);
    for (index, (number, [players, actions, _, by])) in rows.into_iter().enumerate() {
        if !hidden.contains(&index) {
            table.row([number.to_string().into(), players, actions, by]);
        } else if index == hidden.start {
            table.row(["...", "...", "...", "..."]);
        }
    }
    let mut document = Document::default();
    document.table(table);
    note_omitted(&mut document, hidden.len(), "row");
    document
}

/// Each player's remaining actions.
pub fn remaining(game: &Game, survivors: &[Vec<usize>]) -> Vec<Line> {
    let lists = game.players.iter().zip(survivors).map(|(player, actions)| labels(player, actions));
    by_players(game, lists.enumerate()).into_iter().map(|(players, actions)| prose![players, ": ", actions]).collect()
}

fn sole_survivor(game: &Game, elimination: &Elimination) -> Option<Line> {
    let is_solved = elimination.survivors.iter().all(|actions| actions.len() == 1);
    is_solved.then(|| profile(game, &elimination.survivors.concat()))
}

fn what_remains(analysis: &Analysis, survivors: &[Vec<usize>], document: &mut Document) {
    let players = &analysis.game.players;
    match survivors {
        [rows, columns] if rows.len().max(columns.len()) <= MOST_SHOWN => {
            document.paragraph(format!("This game remains, with {} choosing the row:", players[0].name));
            let header = [Line::default()].into_iter().chain(columns.iter().map(|&j| label(&players[1], j)));
            let mut table = Table::new(header).aligned([Align::Left, Align::Comma]).keyed(1);
            for &i in rows {
                let cells = columns.iter().map(|j| payoffs(&analysis.form.payoffs(i * analysis.form.shape[1] + j)));
                table.row([label(&players[0], i)].into_iter().chain(cells));
            }
            document.table(table);
        }
        _ => {
            document.paragraph("These actions remain:");
            document.bullets(remaining(&analysis.game, survivors));
        }
    }
}

fn strict(analysis: &Analysis, document: &mut Document) {
    let game = &analysis.game;
    document.heading("Iterated elimination of strictly dominated actions");
    let Some(strict) = available(&analysis.strict, document) else { return strict_pure(analysis, document) };
    if strict.rounds.is_empty() {
        return document.paragraph("Nothing is removed.");
    }
    document.paragraph("Each round removes every action that is strictly dominated in what is left of the game. Any other order gives the same result.");
    document.append(rounds(game, strict));
    match sole_survivor(game, strict) {
        Some(profile) => document.paragraph(prose![
            "Only ",
            profile,
            " remains, so the game is ",
            strong("dominance solvable"),
            " and this is its only Nash equilibrium."
        ]),
        None => what_remains(analysis, &strict.survivors, document),
    }
    if strict.rounds.iter().flatten().any(|removal| removal.by.len() > 1) {
        strict_pure(analysis, document);
    }
}

fn strict_pure(analysis: &Analysis, document: &mut Document) {
    document.heading("The same, without mixtures as dominators");
    let Some(pure) = available(&analysis.strict_pure, document) else { return };
    if pure.rounds.is_empty() {
        return document.paragraph("Nothing is removed: no action is strictly dominated by a single other action.");
    }
    document.append(rounds(&analysis.game, pure));
    match sole_survivor(&analysis.game, pure) {
        Some(profile) => document.paragraph(prose!["Only ", profile, " remains."]),
        None => what_remains(analysis, &pure.survivors, document),
    }
}

fn weak(analysis: &Analysis, document: &mut Document) {
    document.heading("Iterated elimination of weakly dominated actions");
    let Some(weak) = available(&analysis.weak, document) else { return };
    if weak.rounds.is_empty() {
        let by_mixtures = analysis.weak_mixed.as_ref().is_ok_and(|mixed| !mixed.rounds.is_empty());
        return document.paragraph(if by_mixtures {
            "Nothing is removed: no action is weakly dominated by a single other action."
        } else {
            "Nothing is removed."
        });
    }
    if analysis.strict_pure.as_ref().is_ok_and(|pure| same_rounds(pure, weak)) {
        return document.paragraph("Removing all weakly dominated actions at once gives the same rounds as above. In general, weak elimination depends on the order of removal.");
    }
    document.paragraph("Each round removes every action that another remaining action weakly dominates.");
    document.append(rounds(&analysis.game, weak));
    match sole_survivor(&analysis.game, weak) {
        Some(profile) => document.paragraph(prose!["Only ", profile, " remains. It is a Nash equilibrium."]),
        None => what_remains(analysis, &weak.survivors, document),
    }
    document.paragraph(prose![strong("The order matters"), " in weak elimination: removing actions one at a time may leave a different result. It can also remove Nash equilibria."]);
}

fn same_rounds(a: &Elimination, b: &Elimination) -> bool {
    let removed =
        |round: &Vec<Removal>| round.iter().map(|removal| (removal.player, removal.action)).collect::<Vec<_>>();
    a.rounds.iter().map(removed).eq(b.rounds.iter().map(removed))
}

/// Shown only where mixtures make a difference.
fn weak_mixed(analysis: &Analysis, document: &mut Document) {
    if let (Ok(pure), Ok(mixed)) = (&analysis.weak, &analysis.weak_mixed)
        && same_rounds(pure, mixed)
    {
        return;
    }
    document.heading("Weak elimination, with mixtures as dominators");
    let Some(mixed) = available(&analysis.weak_mixed, document) else { return };
    if analysis.strict.as_ref().is_ok_and(|strict| same_rounds(strict, mixed)) {
        return document.paragraph("This gives the same rounds as strict elimination.");
    }
    document.paragraph("Each round removes every action that a mixture of the remaining ones weakly dominates. The order of removal can matter.");
    document.append(rounds(&analysis.game, mixed));
    match sole_survivor(&analysis.game, mixed) {
        Some(profile) => document.paragraph(prose!["Only ", profile, " remains. It is a Nash equilibrium."]),
        None => what_remains(analysis, &mixed.survivors, document),
    }
}

fn rationalizable(analysis: &Analysis, document: &mut Document) {
    document.heading("Rationalizable actions");
    let Some(strict) = available(&analysis.strict, document) else { return };
    let lead = if strict.rounds.is_empty() {
        "Every action is rationalizable"
    } else {
        "The survivors of strict elimination are rationalizable"
    };
    let beliefs =
        if analysis.independent { "" } else { " when a player may believe that the others' choices are correlated" };
    if strict.rounds.is_empty() {
        document.paragraph(format!("{lead}{beliefs}."));
    } else {
        document.paragraph(format!("{lead}{beliefs}, and no other action is:"));
        document.bullets(remaining(&analysis.game, &strict.survivors));
    }
    if !analysis.independent {
        document.paragraph("If beliefs must be independent, there may be fewer.");
    }
}

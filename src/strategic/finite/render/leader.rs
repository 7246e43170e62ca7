//! Games in which one player moves first.

use std::io::{self, Write};

use super::data::{self, PureEntry};
use super::{SHOWN, add_overflow, counted, payoffs};
use crate::document::{Align, Cell, Csv, Document, Line, Table, math, prose};
use crate::formula::Value;
use crate::sort::Sort;
use crate::strategic::finite::report::Sequential;

pub fn document(game: &Sequential) -> Document {
    let roster = &game.roster;
    let induction = &game.induction;
    let mut document = Document::default();
    let leader = &roster.names[induction.leader];
    let follower = &roster.names[1 - induction.leader];
    document.paragraph(format!("{leader} moves first; {follower} sees the move and replies."));
    if game.explain {
        document.heading("Backward induction");
        document.table(branches(game));
        add_overflow(&mut document, induction.branches.len());
        let however = if induction.ties_matter() { format!(", however {follower} breaks ties") } else { String::new() };
        document.paragraph(prose![
            leader,
            " can make sure of ",
            math(&induction.guarantee),
            however,
            ". Brackets mark the actions that do that well."
        ]);
    }
    let count = induction.outcomes().count();
    document.heading(counted(count, "subgame-perfect outcome", "subgame-perfect outcomes"));
    let mut table =
        Table::new([&roster.names[0], &roster.names[1], "Payoffs"]).aligned([Align::Left, Align::Left, Align::Comma]);
    for outcome in game.outcomes().take(SHOWN) {
        table.row(roster.labels_at(&outcome.profile).into_iter().map(Line::from).chain([payoffs(&outcome.payoffs)]));
    }
    document.table(table);
    add_overflow(&mut document, count);
    if induction.ties_matter() {
        let best = induction.outcomes().map(|(_, _, payoff)| payoff).max().unwrap_or(&induction.guarantee);
        let mut line = prose![format!(
            "Ties matter: {follower} has several best replies, and the outcome depends on which is chosen."
        )];
        if *best != induction.guarantee {
            line.push(prose![" ", leader, " gets ", math(best), " if they are broken in its favour, and "]);
            line.push(prose![math(&induction.guarantee), " if against it."]);
        }
        document.paragraph(line);
    }
    document
}

/// The follower's best replies to each action, with the leader's choices marked.
fn branches(game: &Sequential) -> Table {
    let roster = &game.roster;
    let leader = game.induction.leader;
    let header = [roster.names[leader].clone(), "Best replies".into(), format!("{} gets", roster.names[leader])];
    let mut table = Table::new(header).aligned([Align::Left, Align::Left, Align::Right]).keyed(1);
    for (action, branch) in game.induction.branches.iter().enumerate().take(SHOWN) {
        let (replies, mut earned): (Vec<usize>, Vec<&Value>) =
            branch.replies.iter().map(|(a, payoff)| (*a, payoff)).unzip();
        earned.order();
        let (low, high) = (earned[0], earned[earned.len() - 1]);
        let range = if low == high { math(low).into() } else { prose![math(low), " to ", math(high)] };
        let replies = roster.runs(1 - leader, &replies).join(", ");
        table.row([
            roster.label(leader, action).into(),
            replies.into(),
            Cell::new(range, *high >= game.induction.guarantee),
        ]);
    }
    table
}

pub fn json(game: &Sequential, out: &mut dyn Write) -> io::Result<()> {
    let pure: Vec<_> = game.outcomes().map(|outcome| PureEntry::new(&game.roster, &outcome)).collect();
    let json = serde_json::json!({
        "players": data::players(&game.roster),
        "leader": game.induction.leader + 1,
        "ties_matter": game.induction.ties_matter(),
        "pure": pure,
        "mixed": null,
        "sets": null,
    });
    data::envelope(None).write(out, &json)
}

pub fn csv(game: &Sequential, csv: &mut Csv) -> io::Result<()> {
    data::pure_csv(&game.roster, game.outcomes(), csv)
}

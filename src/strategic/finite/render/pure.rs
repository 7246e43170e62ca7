//! Pure equilibria: one by one, in blocks, or by counts.

use std::collections::BTreeMap;

use super::{MOST_COLUMNS, SHOWN, add_overflow, counted, payoffs};
use crate::document::{Align, Document, Line, Table, math, prose, tuple};
use crate::num::Int;
use crate::sort::Sort;
use crate::strategic::finite::engine::symmetry::{Group, Part};
use crate::strategic::finite::report::{Pure, Roster};

/// More equilibria than this are gathered into blocks, if that shortens the list.
const ONE_BY_ONE: usize = 24;

pub fn add(document: &mut Document, roster: &Roster, pure: &Pure) {
    if pure.count == Int::ZERO {
        let verdict =
            if pure.gap.is_some() { "No pure equilibrium was found." } else { "There is no pure equilibrium." };
        return document.paragraph(verdict);
    }
    let found = if pure.gap.is_some() { " found" } else { "" };
    document.heading(counted(&pure.count, "pure equilibrium", "pure equilibria") + found);
    if let Some(groups) = &pure.groups {
        document.bullets(groups.iter().take(SHOWN).map(|group| describe(roster, group)));
        return add_overflow(document, groups.len());
    }
    if pure.listed.len() > ONE_BY_ONE {
        let blocks = blocks(pure.listed.iter().map(|found| found.profile.as_slice()));
        if 2 * blocks.len() <= pure.listed.len() {
            document.paragraph("Within a row, every combination of the actions is an equilibrium.");
            let mut table = Table::new(profile_header(roster));
            for block in blocks.iter().take(SHOWN) {
                let set = |(player, actions): (usize, &Vec<usize>)| match roster.runs(player, actions).join(", ") {
                    list if actions.len() > 1 && block.len() > MOST_COLUMNS => format!("{{{list}}}"),
                    list => list,
                };
                table.row(profile_cells(block.iter().enumerate().map(set).collect()));
            }
            document.table(table);
            return add_overflow(document, blocks.len());
        }
    }
    let header = profile_header(roster);
    let of_payoffs = if roster.names.len() > MOST_COLUMNS { Align::Left } else { Align::Comma };
    let align = [vec![Align::Left; header.len()], vec![of_payoffs, Align::Left]].concat();
    let mut table = Table::new(header.into_iter().chain(["Payoffs", "Strict"])).aligned(align);
    for found in pure.listed.iter().take(SHOWN) {
        let labels = roster.labels_at(&found.profile).into_iter().map(str::to_owned);
        let actions = profile_cells(labels.collect()).into_iter().map(Line::from);
        table.row(actions.chain([payoffs(&found.payoffs), if found.strict { "yes" } else { "no" }.into()]));
    }
    document.table(table);
    add_overflow(document, pure.listed.len());
}

fn profile_header(roster: &Roster) -> Vec<&str> {
    if roster.names.len() > MOST_COLUMNS { vec!["Profile"] } else { roster.names.iter().map(String::as_str).collect() }
}

fn profile_cells(entries: Vec<String>) -> Vec<String> {
    if entries.len() > MOST_COLUMNS { vec![tuple(entries)] } else { entries }
}

/// The profiles as products of sets of actions, one set for each player.
fn blocks<'a>(profiles: impl Iterator<Item = &'a [usize]>) -> Vec<Vec<Vec<usize>>> {
    let mut blocks: Vec<Vec<Vec<usize>>> = Vec::new();
    for (&last, rest) in profiles.filter_map(<[usize]>::split_last) {
        match blocks.last_mut() {
            Some(block) if block.iter().zip(rest).all(|(set, action)| set[0] == *action) => {
                block[rest.len()].push(last)
            }
            _ => blocks.push(rest.iter().chain([&last]).map(|&action| vec![action]).collect()),
        }
    }
    for player in (0..blocks.first().map_or(0, |block| block.len() - 1)).rev() {
        let mut merged: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for mut block in blocks {
            let own = block.remove(player);
            merged.entry(block).or_default().extend(own);
        }
        let rejoin = |(mut block, own): (Vec<_>, _)| {
            block.insert(player, own);
            block
        };
        blocks = merged.into_iter().map(rejoin).collect();
    }
    blocks.order();
    blocks
}

/// "Any 3 of the 5 play Give and get 2 each; the other 2 play Keep and get 3 each (10 profiles, strict)."
fn describe(roster: &Roster, group: &Group) -> Line {
    let clause = |(k, part): (usize, &Part)| {
        let who = who(k, group.parts.len(), part.players, roster.names.len());
        let (s, each) = if part.players == 1 { ("s", "") } else { ("", " each") };
        prose![format!("{who} play{s} {} and get{s} ", roster.label(0, part.action)), math(&part.payoff), each]
    };
    let strict = if group.strict { "strict" } else { "not strict" };
    let size = counted(group.size(), "profile", "profiles");
    Line::join(group.parts.iter().enumerate().map(clause), "; ").then(format!(" ({size}, {strict})."))
}

/// Names the players in part `k` of the `parts` into which a symmetric game's players divide.
pub fn who(k: usize, parts: usize, players: usize, total: usize) -> String {
    match (k, players) {
        _ if players == total => format!("All {total}"),
        (0, _) => format!("Any {players} of the {total}"),
        (_, 1) if k + 1 == parts => "the other one".into(),
        _ if k + 1 == parts => format!("the other {players}"),
        _ => format!("{players} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn profiles_gather_into_products() {
        let profiles = [[0, 4], [0, 5], [1, 0], [2, 4], [2, 5]];
        let expected = [[vec![0, 2], vec![4, 5]], [vec![1], vec![0]]];
        assert_eq!(blocks(profiles.iter().map(|profile| &profile[..])), expected);
    }
}

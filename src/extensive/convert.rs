//! A tree as a file that this program or Gambit can read back.

use itertools::Itertools;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::engine::{Role, Tree};
use crate::diagnostic::{Error, Result};
use crate::document::printable;
use crate::input::split;
use crate::kind::About;
use crate::limits::Budget;
use crate::marking;
use crate::strategic::finite::convert::{gambit_labels, quoted};

fn require_numbers(tree: &Tree) -> Result<()> {
    if tree.has_symbols() {
        return Err(Error::input("only a game whose payoffs are numbers can be converted")
            .with_program_help("give each symbol a value with --set NAME=VALUE"));
    }
    if !tree.is_rational() {
        return Err(Error::input("only a game whose payoffs are rational numbers can be converted"));
    }
    Ok(())
}

/// A set's own name, if no other set of its player has it too.
fn distinct_names(tree: &Tree) -> impl Fn(usize) -> Option<String> {
    let key = |set: usize| Some((tree.mover(set), one_line(tree.set_name(set)?)));
    let counts = (0..tree.set_count()).filter_map(key).counts();
    move |set| key(set).filter(|key| counts[key] == 1).map(|(_, name)| name)
}

fn one_line(text: &str) -> String {
    printable(text).split_whitespace().join(" ")
}

pub fn efg(tree: &Tree, about: &About, budget: &Budget) -> Result<String> {
    require_numbers(tree)?;
    let [title, comment] = [&about.title, &about.description].map(|text| quoted(text.as_deref().unwrap_or_default()));
    let mut file = format!("EFG 2 R {title} {{ {} }}\n{comment}\n\n", gambit_labels(&tree.players).join(" "));
    let name = distinct_names(tree);
    let mut lotteries = 0;
    let mut outcomes = 0;
    for node in 0..tree.node_count() {
        budget.spend(100)?;
        let labels = gambit_labels(tree.labels(node));
        file += &match tree.role(node) {
            Role::Leaf(payoffs) => {
                outcomes += 1;
                format!("t \"\" {outcomes} \"\" {{ {} }}\n", payoffs.iter().join(", "))
            }
            Role::Chance(odds) => {
                lotteries += 1;
                let branches = labels.iter().zip(odds).map(|(label, odds)| format!("{label} {odds}")).join(" ");
                format!("c \"\" {lotteries} \"\" {{ {branches} }} 0\n")
            }
            Role::Decision(set) => {
                let player = tree.mover(set);
                let number = set - tree.sets_of(player).start + 1;
                let name = quoted(name(set).unwrap_or_default().trim_end_matches('\\'));
                format!("p \"\" {} {number} {name} {{ {} }} 0\n", player + 1, labels.join(" "))
            }
        };
    }
    Ok(file)
}

/// Whether a name can stand after a colon without being taken for something else.
fn is_plain(name: &str) -> bool {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c));
    is_word && name.trim() == name
}

/// The labels below a node, changed where a line of a tree could not hold them.
fn branch_labels(tree: &Tree, node: usize) -> Vec<String> {
    let tidy = |label: &String| {
        let label = format!(" {} ", one_line(label)).replace(" # ", " #").trim().to_owned();
        let closes =
            split::outside_brackets(&format!("{label} ")).last().is_some_and(|(range, _)| range.start == label.len());
        if closes { label } else { label.replace(['(', '[', '{'], "") }
    };
    let labels: Vec<_> = tree.labels(node).iter().map(tidy).collect();
    if labels.iter().all_unique() && labels.iter().all(|label| !label.is_empty() && label != "#") {
        return labels;
    }
    labels.iter().zip(1..).map(|(label, place)| format!("{place}.{label}")).collect()
}

pub fn toml(tree: &Tree, about: &About, budget: &Budget) -> Result<String> {
    require_numbers(tree)?;
    let depths = tree.depths();
    let limit = budget.limits().file_size;
    if depths.iter().map(|&depth| 2 * depth as usize + 6).sum::<usize>() > limit {
        return Err(Error::past_limit("the tree's text would be too long to read back", "file-size", limit)
            .with_program_help("--to efg needs no indentation"));
    }
    let is_chance = |name: &String| name.eq_ignore_ascii_case("chance");
    let by_name = tree.players.iter().all(|name| is_plain(name) && !is_chance(name));
    let name = distinct_names(tree);
    // The labels of the nodes on the way to the one at hand.
    let mut menus: Vec<Vec<String>> = Vec::new();
    let mut text = String::new();
    for (node, &depth) in depths.iter().enumerate() {
        budget.spend(100)?;
        menus.truncate(depth as usize);
        if let (Some((parent, action)), Some(labels)) = (tree.parent(node), menus.last()) {
            let odds =
                if let Role::Chance(odds) = tree.role(parent) { format!(" ({})", odds[action]) } else { String::new() };
            text += &format!("{}{}{odds}: ", "  ".repeat(depth as usize), labels[action]);
        }
        menus.push(branch_labels(tree, node));
        text += &match tree.role(node) {
            Role::Leaf(payoffs) => payoffs.iter().join(", "),
            Role::Chance(_) => "chance".into(),
            Role::Decision(set) => {
                let player = tree.mover(set);
                let mover = if by_name { tree.players[player].clone() } else { (player + 1).to_string() };
                let name = name(set).filter(|name| is_plain(name) && !name.starts_with("set_"));
                let name = name.or_else(|| (tree.members(set).len() > 1).then(|| format!("set_{}", set + 1)));
                name.map_or(mover.clone(), |name| format!("{mover} @{name}"))
            }
        };
        text.push('\n');
    }
    let heading = [("title", &about.title), ("description", &about.description)];
    let heading =
        heading.iter().filter_map(|(key, text)| Some(format!("{key} = {}\n", marking::quoted(text.as_ref()?))));
    let players = tree.players.iter().map(marking::quoted).join(", ");
    let text = TomlStringBuilder::new(&text);
    let text = text.as_ml_literal().unwrap_or_else(|| text.as_ml_basic()).to_toml_value();
    Ok(format!("{}players = [{players}]\ntree = {text}\n", heading.collect::<String>()))
}

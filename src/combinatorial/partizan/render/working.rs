//! The working behind a value.

use itertools::Itertools;

use crate::combinatorial::game::{Side, pieces};
use crate::combinatorial::partizan::engine::Outcome;
use crate::combinatorial::partizan::report::{Appraisal, Derivation, Name, Simplification, Valuation, Working};
use crate::combinatorial::results::{SHOWN, noun};
use crate::combinatorial::rulesets::{Convention, Rules};
use crate::document::{Document, Line, Table, capitalised, game_value, prose};

/// The most options of one player in a table.
const MOST_OPTIONS: usize = 16;

/// The most bytes in a game that is written out in braces.
const LONGEST: usize = 2000;

pub fn show(document: &mut Document, working: &Working, valuation: &Valuation) {
    let Valuation { game, components, values, total } = valuation;
    document.heading("Working");
    for (index, (component, value)) in components.iter().zip(values).enumerate().take(SHOWN) {
        let rules = game.rules(component);
        let name = if components.len() > 1 { format!("{} {}", noun(game), index + 1) } else { "the game".into() };
        match working.derivations.get(&index) {
            Some(derivation) => derive(document, &name, rules, derivation),
            None if rules.convention() == Convention::Impartial => document.paragraph(prose![
                format!("{} is impartial, so it plays like the Nim heap of its Grundy value: ", capitalised(&name)),
                value.name.line(),
                ".",
            ]),
            None => document.paragraph(format!("The steps for {name} are left out.")),
        }
    }
    let Some(total) = total else { return };
    let terms: Option<Vec<&str>> = values.iter().map(|value| value.name.0.as_deref()).collect();
    if let (Some(terms), Some(sum)) = (terms.filter(|terms| (2..=SHOWN).contains(&terms.len())), &total.name.0) {
        let term = |term: &&str| if term.starts_with(['-', '±']) { format!("({term})") } else { (*term).to_owned() };
        document.paragraph("Values add when games are played side by side:");
        document.display([game_value(format!("{} = {sum}", terms.iter().map(term).join(" + ")))]);
    }
    document.paragraph(conclusion(total));
}

fn conclusion(total: &Appraisal) -> &'static str {
    match total.outcome {
        Outcome::Left => "The value is positive, so Left wins whoever starts.",
        Outcome::Right => "The value is negative, so Right wins whoever starts.",
        Outcome::Previous => "The value is 0, so whoever starts loses.",
        Outcome::Next => {
            "The value is confused with 0: Left can move to 0 or more, and Right to 0 or less. So whoever starts wins."
        }
    }
}

/// A game in braces, unless it is too long.
fn braces(options: &[Vec<Name>; 2]) -> Option<String> {
    let side =
        |names: &Vec<Name>| Some(names.iter().map(|name| name.0.as_deref()).collect::<Option<Vec<_>>>()?.join(", "));
    let text = format!("{{{} | {}}}", side(&options[0])?, side(&options[1])?);
    Some(text.replace("{ |", "{|").replace("| }", "|}")).filter(|text| text.len() <= LONGEST)
}

fn derive(document: &mut Document, name: &str, rules: &Rules, derivation: &Derivation) {
    let Derivation { smaller, options, steps, canonical, value } = derivation;
    if smaller.len() > 1 {
        document.paragraph(format!(
            "Work back from the end of {name}, with Left's options before each bar and Right's after it:"
        ));
        let mut table = Table::new(["Position", "Options' values", "Value"]);
        for (position, options, value) in smaller {
            table.row([rules.show(position).into(), Name(braces(options)).line(), value.line()]);
        }
        document.table(table);
    }
    if options.iter().all(Vec::is_empty) {
        return document.paragraph(format!("Neither player can move in {name}, so it is worth 0."));
    }
    document.paragraph(format!("The options of {name} are:"));
    let mut table = Table::new(["Player", "Moves to", "Value"]);
    for (side, options) in Side::BOTH.into_iter().zip(options) {
        for (option, value) in options.iter().take(MOST_OPTIONS) {
            table.row([side.to_string().into(), rules.show_option(pieces(option)).into(), value.line()]);
        }
        if options.len() > MOST_OPTIONS {
            table.row([side.to_string(), format!("... {} more", options.len() - MOST_OPTIONS), String::new()]);
        }
    }
    document.table(table);
    let left_out = (steps.len() > SHOWN).then(|| format!("... and {} more steps.", steps.len() - SHOWN).into());
    document.bullets(steps.iter().take(SHOWN).map(|step| sentence(step, value)).chain(left_out));
    let Some(canonical) = canonical else { return };
    let canonical = Name(braces(canonical));
    let name = if canonical == *value { Line::default() } else { prose![", which is written ", value.line()] };
    document.paragraph(prose![
        "No option is now dominated or reversible. The canonical form is ",
        canonical.line(),
        name,
        "."
    ]);
}

fn sentence(step: &Simplification, value: &Name) -> Line {
    match step {
        Simplification::Dominated { side, option, by } => {
            prose![format!("{side}'s option "), option.line(), " is dominated by ", by.line(), ", so it is removed."]
        }
        Simplification::Reversible { side, option, reply, replacements } => {
            let bound = if *side == Side::Left { "at most" } else { "at least" };
            let bypass = match &replacements[..] {
                [] => format!("{side} has no move from there, so the option is removed.").into(),
                _ => prose![
                    format!("It is bypassed: in its place come {side}'s options from there, "),
                    Line::series(replacements.iter().take(MOST_OPTIONS).map(Name::line), "and"),
                    if replacements.len() > MOST_OPTIONS { ", among others." } else { "." },
                ],
            };
            prose![
                format!("{side}'s option "),
                option.line(),
                format!(" is reversible: {} answers it with ", side.other()),
                reply.line(),
                format!(", which is {bound} the game itself. "),
                bypass,
            ]
        }
        Simplification::Simplest(options) => prose![
            "By the simplicity rule, ",
            Name(braces(options)).line(),
            " is the simplest number that fits between Left's options and Right's: ",
            value.line(),
            ".",
        ],
    }
}

//! A strategic game as a handout states it.

use itertools::Itertools;

use crate::diagnostic::{Result, Span};
use crate::document::{Align, Document, Line, Table, code, math, prose};
use crate::formula::syntax::{self, Expr, Kind};
use crate::formula::{Formula, Scope, Symbols, Text};
use crate::input::toml;
use crate::limits::Budget;
use crate::marking::{paper, sentence};
use crate::strategic::finite::engine::{Game, Payoff};
use crate::strategic::real;
use crate::strategic::symbolic::engine::Model;

/// The most actions of a player in a matrix that is drawn from a formula, and in one that the file gives.
const FROM_FORMULA: usize = 5;
const FROM_TABLE: usize = 20;

/// `None` if the game's file says it better.
pub fn finite(game: &Game, file: Option<&toml::Table>, budget: &Budget) -> Result<Option<Document>> {
    let formulas: Option<Vec<&Formula>> = (game.players.iter())
        .map(|player| if let Payoff::Formula(formula) = &player.payoff { Some(formula) } else { None })
        .collect();
    let most = if formulas.is_some() { FROM_FORMULA } else { FROM_TABLE };
    if game.players.len() == 2 && game.shape().iter().all(|&actions| actions <= most) {
        return matrix(game, budget).map(Some);
    }
    let Some(formulas) = formulas else { return Ok(None) };
    let roster = crate::strategic::finite::report::Roster::of(game);
    let players = game.players.iter().zip(formulas).enumerate().map(|(k, (player, payoff))| {
        let runs = roster.runs(k, &Vec::from_iter(0..player.actions.len()));
        (&player.name, &player.variable, runs.join(", "), payoff)
    });
    Ok(Some(by_formulas(players.collect(), &game.scope, &game.symbols, file)))
}

pub fn real(game: &real::engine::Game, file: Option<&toml::Table>) -> Document {
    let players = game.players.iter().map(|player| {
        (&player.name, &player.variable, unquoted(player.interval_span.text()).to_owned(), &player.payoff)
    });
    by_formulas(players.collect(), &game.scope, &game.symbols, file)
}

fn matrix(game: &Game, budget: &Budget) -> Result<Document> {
    let model = Model::new(game, budget)?;
    let [rows, columns] = [0, 1].map(|player| &game.players[player]);
    let header = [String::new()].into_iter().chain(columns.actions.iter().map(ToString::to_string));
    let mut table = Table::new(header).aligned([Align::Left, Align::Comma]).keyed(1);
    for (row, action) in rows.actions.iter().enumerate() {
        let mut cells: Vec<Line> = vec![action.to_string().into()];
        for column in 0..columns.actions.len() {
            let payoff = |player| -> Result<_> {
                Ok(math(model.space.piecewise(&model.payoff_cases(player, &[row, column])?)?))
            };
            cells.push(prose![payoff(0)?, ", ", payoff(1)?]);
        }
        table.row(cells);
    }
    let mut document = Document::default();
    document.paragraph(format!("{} picks a row, and {} a column.", rows.name, columns.name));
    document.table(table);
    assumptions(&mut document, &game.symbols);
    Ok(document)
}

/// Each player is a name, a variable, the actions and the payoff.
fn by_formulas(
    players: Vec<(&String, &String, String, &Formula)>,
    scope: &Scope,
    symbols: &Symbols,
    file: Option<&toml::Table>,
) -> Document {
    let mut document = Document::default();
    // A comment ends with its line, and may tell the answer.
    let payoff = |formula: &Formula| {
        let lines = unquoted(formula.span().text()).lines().map(|line| Span::whole("", line));
        lines.map(|line| paper::split(&line, &["#"])[0].text().to_owned()).join(" ").split_whitespace().join(" ")
    };
    let (_, _, first_actions, first_payoff) = &players[0];
    let are_alike = players.iter().all(|player| player.2 == *first_actions && payoff(player.3) == payoff(first_payoff));
    if are_alike && players.len() > 1 {
        let (who, variables) = match &players[..] {
            [first, second] => {
                (format!("{} and {}", first.0, second.0), prose![math(first.1), " and ", math(second.1)])
            }
            all => {
                let (first, last) = (math(all[0].1), math(all[all.len() - 1].1));
                (format!("The {} players", all.len()), prose![first, ", ..., ", last])
            }
        };
        let actions = first_actions;
        let opening = sentence!("{who} choose {variables} from {actions}. Each gets", who, variables, actions);
        state(&mut document, opening, "Payoff", &payoff(first_payoff));
    } else {
        for (name, variable, actions, formula) in &players {
            let variable = math(variable);
            let opening = sentence!("{name} chooses {variable} from {actions}, and gets", name, variable, actions);
            state(&mut document, opening, "Payoff", &payoff(formula));
        }
    }
    let lets = file.and_then(|file| file.get("let")?.as_table().ok()).map_or(&[][..], toml::Table::entries);
    let lets =
        Vec::from_iter(lets.iter().map(|(key, item)| (key.as_str(), paper::source(item).text().trim().to_owned())));
    let (by_cases, plain): (Vec<_>, Vec<_>) = lets.iter().partition(|(_, formula)| cases(formula).len() > 1);
    let parameters = scope.parameters().into_iter().map(|(name, value)| format!("{name} = {value}"));
    let definitions =
        Vec::from_iter(plain.iter().map(|(name, formula)| format!("{name} = {formula}")).chain(parameters));
    if !definitions.is_empty() {
        document.paragraph(sentence!("Here {all}.", all = Line::series(definitions.iter().map(math), "and")));
    }
    for (name, formula) in by_cases {
        state(&mut document, sentence!("The value of {name} is", name = math(name)), "Value", formula);
    }
    let text = players.iter().map(|player| payoff(player.3)).chain(lets.into_iter().map(|it| it.1)).join(" ");
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let glossary = [
        ("me", "the player's own action"),
        ("n", "the number of players"),
        ("i", "the player's number"),
        ("other", "the other player's action"),
        ("others", "the list of the others' actions"),
        ("everyone", "the list of all actions"),
    ];
    let used = glossary.into_iter().filter(|(word, _)| words.contains(word) && scope.definition_of(word).is_none());
    let meanings: Vec<Line> = used.map(|(word, meaning)| prose![code(word), " is ", meaning]).collect();
    if !meanings.is_empty() {
        document.paragraph(sentence!("In a payoff, {meanings}.", meanings = Line::series(meanings, "and")));
    }
    assumptions(&mut document, symbols);
    document
}

/// Ends a sentence with a formula, or with a table of its cases.
fn state(document: &mut Document, opening: Line, heading: &str, formula: &str) {
    let cases = cases(formula);
    if cases.len() == 1 {
        return document.paragraph(prose![opening, " ", math(formula), "."]);
    }
    document.paragraph(opening.then(if cases.len() > 2 { " the first of these that applies:" } else { ":" }));
    let mut table = Table::new([heading, "When"]);
    for (value, condition) in cases {
        table.row([Line::from(math(value)), condition.map_or("otherwise".into(), |condition| math(condition).into())]);
    }
    document.table(table);
}

/// The values of a formula in order, each but the last with its condition.
fn cases(formula: &str) -> Vec<(String, Option<String>)> {
    let text = |expr: &Expr| expr.span.text().split_whitespace().join(" ");
    let Ok(whole) = syntax::parse(&Text::new("", formula)) else { return vec![(formula.into(), None)] };
    let mut found = Vec::new();
    let mut rest = &whole;
    while let Kind::Cases(cases, otherwise) = &rest.kind {
        found.extend(cases.iter().map(|(condition, value)| (text(value), Some(text(condition)))));
        rest = otherwise;
    }
    found.push((text(rest), None));
    found
}

fn assumptions(document: &mut Document, symbols: &Symbols) {
    if !symbols.assume.is_empty() {
        let conditions = symbols.assume.iter().map(|condition| math(unquoted(condition.span().text())));
        document.paragraph(sentence!("Assume {conditions}.", conditions = Line::series(conditions, "and")));
    }
}

fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

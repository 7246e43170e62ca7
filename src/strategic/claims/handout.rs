//! A strategic game as a handout states it.

use crate::diagnostic::Result;
use crate::document::{Align, Document, Line, Table, code, math, prose};
use crate::formula::{Formula, Scope, Symbols};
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
    let payoff = |formula: &Formula| unquoted(formula.span().text()).split_whitespace().collect::<Vec<_>>().join(" ");
    let (_, _, first_actions, first_payoff) = &players[0];
    let are_alike = players.iter().all(|player| player.2 == *first_actions && payoff(player.3) == payoff(first_payoff));
    if are_alike && players.len() > 2 {
        document.paragraph(sentence!(
            "Each of {count} players chooses from {actions}, and gets {payoff}.",
            count = players.len(),
            actions = first_actions,
            payoff = math(payoff(first_payoff))
        ));
    } else {
        document.bullets(players.iter().map(|(name, variable, actions, formula)| {
            sentence!(
                "{name} chooses {variable} from {actions}, and gets {payoff}.",
                name,
                variable = math(variable),
                actions,
                payoff = math(payoff(formula))
            )
        }));
    }
    let lets = file.and_then(|file| file.get("let")?.as_table().ok()).map_or(&[][..], toml::Table::entries);
    let lets = lets.iter().map(|(key, item)| format!("{} = {}", key.as_str(), paper::source(item).text().trim()));
    let parameters = scope.parameters().into_iter().map(|(name, value)| format!("{name} = {value}"));
    let definitions: Vec<String> = lets.chain(parameters).collect();
    if !definitions.is_empty() {
        document.paragraph(sentence!("Here {all}.", all = Line::series(definitions.iter().map(math), "and")));
    }
    let text = players.iter().map(|player| payoff(player.3)).chain(definitions).collect::<Vec<_>>().join(" ");
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let glossary = [
        ("me", "the player's own action"),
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

fn assumptions(document: &mut Document, symbols: &Symbols) {
    if !symbols.assume.is_empty() {
        let conditions = symbols.assume.iter().map(|condition| math(unquoted(condition.span().text())));
        document.paragraph(sentence!("Assume {conditions}.", conditions = Line::series(conditions, "and")));
    }
}

fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

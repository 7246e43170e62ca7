//! The players' names and types, and the amounts that every notation holds.

use num_traits::Signed;

use crate::diagnostic::{Error, Result, Span};
use crate::extensive::engine::amount;
use crate::formula::{Scope, Symbols, Text, Value};
use crate::input::labels;
use crate::input::toml::{Data, Item, Table, move_up};
use crate::num;
use crate::strategic::load::{MAX_PLAYERS, SHARED_KEYS, actions, default_name};

/// Outcomes of chance, each with its probability.
pub type Types = Vec<(Value, Value)>;

/// The `[[player]]` tables.
pub fn tables(root: &Table) -> Result<Vec<&Table>> {
    let Some(item) = root.get("player") else { return Ok(Vec::new()) };
    let misread =
        || item.expected("a [[player]] table for each player").with_help("a count or a list of names is `players`");
    let items = item.as_array().map_err(|_| misread())?;
    let tables: Vec<_> = items.iter().map(|item| item.as_table().map_err(|_| misread())).collect::<Result<_>>()?;
    for table in &tables {
        let top_level = ["order", "repeat", "discount", "tree", "symbols", "assume", "title"];
        if let Some((key, _)) = top_level.iter().find_map(|key| table.entry(key)) {
            let error = Error::input(format!("`{}` is misplaced inside [[player]]", key.as_str()));
            return Err(error.at(key.span()).with_help(move_up(key.as_str())));
        }
        table.allow_only(&[&["name", "types"][..], &SHARED_KEYS].concat())?;
    }
    Ok(tables)
}

/// `implied` is their number if neither `players` nor `[[player]]` gives it.
pub fn names(root: &Table, scope: &Scope, implied: usize) -> Result<Vec<String>> {
    let tables = tables(root)?;
    let given = root.get("players");
    let span = given.map_or(&root.span, |item| &item.span);
    let listed = given.and_then(|item| item.as_array().ok());
    let count = match (listed, given) {
        (Some(names), _) => names.len(),
        (None, Some(item)) => usize::try_from(item.natural(scope)?).unwrap_or(usize::MAX),
        (None, None) if tables.is_empty() => implied,
        (None, None) => tables.len(),
    };
    if count == 0 {
        return Err(Error::input("a game needs at least one player").at(span));
    }
    if count > MAX_PLAYERS {
        return Err(Error::limit(format!("this is past the limit of {MAX_PLAYERS} players")).at(span));
    }
    if !tables.is_empty() && tables.len() != count {
        let other = tables.len();
        let message = format!("the number of players is {count} by `players`, but {other} by the [[player]] tables");
        return Err(Error::input(message).at(span));
    }
    let mut names = Vec::new();
    for player in 0..count {
        let item = tables.get(player).and_then(|table| table.get("name")).or(listed.map(|names| &names[player]));
        let name = item.map(Item::as_text).transpose()?.map_or(default_name(player), |name| name.as_str().to_owned());
        if names.contains(&name) {
            let error = Error::input(format!("two players have the name `{name}`"));
            return Err(error.at(item.map_or(span, |item| &item.span)));
        }
        names.push(name);
    }
    Ok(names)
}

pub fn types(root: &Table, player: usize, scope: &Scope) -> Result<Types> {
    let own = tables(root)?.get(player).and_then(|table| table.get("types"));
    let Some(item) = own.or(root.get("types")) else { return Ok(Vec::new()) };
    let scope = scope.for_player(player);
    let Data::Table(table) = &item.data else { return Ok(equally_likely(actions::finite(item, &scope)?)) };
    let odds = table.entries().iter().map(|(_, odds)| evaluate(&odds.as_formula()?, &scope));
    let odds: Vec<_> = odds.collect::<Result<_>>()?;
    check_odds(&odds, None, &item.span)?;
    Ok(outcomes(table, &item.span)?.into_iter().zip(odds).collect())
}

pub fn equally_likely(outcomes: Vec<Value>) -> Types {
    let share = Value::from(num::ratio(1, outcomes.len()));
    outcomes.into_iter().map(|outcome| (outcome, share.clone())).collect()
}

/// The keys of a table of probabilities.
pub fn outcomes(table: &Table, span: &Span) -> Result<Vec<Value>> {
    let outcomes: Vec<_> = table.entries().iter().map(|(key, _)| labels::from_label(key.as_str())).collect();
    labels::check(&outcomes, span).map(|()| outcomes)
}

/// A probability or a discount factor.
pub fn evaluate(text: &Text, scope: &Scope) -> Result<Value> {
    as_amount(scope.evaluate(text)?, text.span())
}

pub fn as_amount(value: Value, span: &Span) -> Result<Value> {
    match value {
        Value::Int(_) | Value::Rational(_) | Value::Symbolic(_) => Ok(value),
        Value::Real(_) => {
            Err(Error::unsupported(format!("a probability or a discount factor must be rational, and this is {value}"))
                .at(span))
        }
        _ => Err(Error::input(format!("expected a number, found {}", value.describe())).at(span)),
    }
}

/// Probabilities must add up to 1 exactly, whatever the symbols are.
pub fn check_odds(odds: &[Value], symbols: Option<&Symbols>, span: &Span) -> Result<()> {
    if let Some(negative) = odds.iter().find(|odds| odds.to_rational().is_some_and(|odds| odds.is_negative())) {
        return Err(Error::input(format!("a probability here is {negative}, which is below 0")).at(span));
    }
    let total = amount::sum(odds);
    let error = |total: String| Error::input(format!("these probabilities add up to {total}, not to 1")).at(span);
    match &total {
        Value::Int(1) => Ok(()),
        Value::Symbolic(total) => {
            let total = symbols.map_or("a formula".to_owned(), |symbols| total.format(&symbols.names));
            Err(error(total).with_help("write the last one as 1 less the others, such as 1 - p"))
        }
        _ => Err(error(total.to_string()).with_help("they must do so exactly: write 1/3, not 0.33")),
    }
}

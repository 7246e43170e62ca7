//! The names that a file defines: parameters, `[let]` entries and symbols, with `--set` applied.

use super::toml::{Data, Item, Table, move_up};
use crate::algebra::RatFn;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::formula::{self, Body, Definition, Formula, Meaning, Scope, Symbols, Text, Value};
use crate::limits::Budget;
use crate::region::Space;

/// Under `[parameters]` or `[let]`, these were surely meant for the top of the file.
const TOP_LEVEL_KEYS: [&str; 10] =
    ["players", "actions", "interval", "payoff", "matrix", "symbols", "assume", "rules", "heaps", "misere"];

const MAX_SYMBOLS: usize = 64;

/// `settings` are of the form `NAME=VALUE`.
pub fn read(root: &Table, settings: &[Text], budget: &Budget) -> Result<(Scope, Symbols)> {
    let mut definitions = Vec::new();
    let symbols = root.get("symbols").map_or(&[][..], Item::one_or_many);
    if let Some(extra) = symbols.get(MAX_SYMBOLS) {
        return Err(Error::limit(format!("this is past the limit of {MAX_SYMBOLS} symbols")).at(&extra.span));
    }
    for symbol in symbols {
        definitions.push(define(symbol.as_text()?, Meaning::Symbol(Value::Int(0)))?);
    }
    for (key, item) in section(root, "parameters")? {
        definitions.push(define(key, Meaning::Parameter(item.as_body()?))?);
    }
    for (key, item) in section(root, "let")? {
        definitions.push(Definition::of_let(key, item.as_body()?)?);
    }
    for setting in settings {
        apply(setting, &mut definitions)?;
    }
    let mut names = Vec::new();
    for definition in &mut definitions {
        if let Meaning::Symbol(value) = &mut definition.meaning {
            *value = RatFn::var(names.len()).into();
            names.push(definition.name.clone());
        }
    }
    let scope = Scope::new(definitions, budget)?;
    let symbols = assuming(names, root, &scope, budget)?;
    Ok((scope, symbols))
}

fn define(name: &Text, meaning: Meaning) -> Result<Definition> {
    Ok(Definition { name: formula::name(name)?, span: name.span().clone(), meaning })
}

fn section<'a>(root: &'a Table, name: &str) -> Result<&'a [(Text, Item)]> {
    let Some(table) = root.get(name) else { return Ok(&[]) };
    let entries = table.as_table()?.entries();
    let is_misplaced = |(key, item): &&(Text, Item)| match (key.as_str(), &item.data) {
        ("title" | "description", Data::String(_)) | ("symmetric", Data::Bool(_)) => true,
        (key, _) => TOP_LEVEL_KEYS.contains(&key),
    };
    match entries.iter().find(is_misplaced) {
        Some((key, _)) => Err(Error::input(format!("`{}` is misplaced inside [{name}]", key.as_str()))
            .at(key.span())
            .with_help(move_up(key.as_str()))),
        None => Ok(entries),
    }
}

fn apply(setting: &Text, definitions: &mut [Definition]) -> Result<()> {
    let text = setting.as_str();
    let equals = text.find('=').ok_or_else(|| Error::input("expected NAME=VALUE, such as c=1/2").at(setting.span()))?;
    let key = setting.slice(0..equals);
    let name = formula::name(&key)?;
    let is_settable = |definition: &Definition| !matches!(definition.meaning, Meaning::Let { .. });
    if let Some(definition) =
        definitions.iter_mut().find(|definition| definition.name == name && is_settable(definition))
    {
        definition.meaning = Meaning::Parameter(Body::Formula(setting.slice(equals + 1..text.len())));
        return Ok(());
    }
    let known: Vec<_> = definitions.iter().filter(|d| is_settable(d)).take(20).map(|d| d.name.as_str()).collect();
    let error = Error::input(format!("the game has no parameter or symbol named `{name}`")).at(key.span());
    Err(error.with_help(match known[..] {
        [] => "a name can be set if it stands under [parameters] or in `symbols`".to_owned(),
        _ => format!("it has {}", known.join(", ")),
    }))
}

/// Keeps the conditions that still depend on a symbol. One that can no longer hold is an error.
fn assuming(names: Vec<String>, root: &Table, scope: &Scope, budget: &Budget) -> Result<Symbols> {
    let mut symbols = Symbols { names, ..Symbols::default() };
    let mut open = Vec::new();
    for item in root.get("assume").map_or(&[][..], Item::one_or_many) {
        let text = item.as_text()?;
        let condition = scope.compile(text)?;
        match condition.eval(&[], budget) {
            Ok(Value::Int(1)) => {}
            Ok(Value::Int(0)) => return Err(broken(text, scope)),
            Ok(_) => return Err(Error::input("an assumption must be a condition, such as \"c > 0\"").at(&item.span)),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                symbols.assume.push(condition);
                open.push(text);
            }
            Err(error) => return Err(error),
        }
    }
    let Err(error) = Space::new(&symbols.names, &[], budget).domain(&symbols) else { return Ok(symbols) };
    let is_culprit = |condition: &Formula| error.span().is_some_and(|span| span.range == condition.span().range);
    Err(match symbols.assume.iter().position(is_culprit).filter(|_| error.kind() == ErrorKind::Input) {
        Some(0) => broken(open[0], scope),
        Some(later) => broken(open[later], scope).with_help("it conflicts with the assumptions before it"),
        None => error,
    })
}

fn broken(assumption: &Text, scope: &Scope) -> Error {
    let words: Vec<_> = assumption.as_str().split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_used = |name: &str| words.iter().any(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()) == name);
    let used = scope.parameters().into_iter().filter(|(name, _)| is_used(name));
    let values: Vec<_> = used.map(|(name, value)| format!("{name} = {value}")).collect();
    let with = if values.is_empty() { String::new() } else { format!(" with {}", values.join(", ")) };
    Error::input(format!("the assumption `{}` cannot hold{with}", assumption.as_str())).at(assumption.span())
}

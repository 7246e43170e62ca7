//! Assignment files: the problems, the claims asked for, and their points.

use std::sync::Arc;

use num_traits::Signed;

use super::sheet::{HEADER_KEYS, known_claim};
use super::{Claim, Judge, Presence, Subject, Terms, toml_key};
use crate::diagnostic::{Error, Result, Span};
use crate::examples;
use crate::formula::{Scope, Text};
use crate::input::toml::{self, Data, Item, Table};
use crate::input::{self, Options};
use crate::limits::Budget;
use crate::num::{self, Rational};

/// Where an assignment's games come from.
pub trait Games {
    /// Reads a game file, given its path as the assignment has it.
    fn open(&mut self, path: &str) -> Result<Span>;
    fn load(&self, source: &Span, options: &Options, budget: &Budget) -> Result<Arc<dyn Subject>>;
}

#[derive(Debug, Clone)]
pub struct Assignment {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Rounded answers earn nothing.
    pub exact: bool,
    /// The share of its points that an incomplete answer earns.
    pub partial: Rational,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Clone)]
pub struct Problem {
    /// The name of its table on a sheet.
    pub name: String,
    pub text: Option<String>,
    /// How to get the game, and its settings, for the blank sheet.
    pub origin: String,
    pub game: Arc<dyn Subject>,
    pub asks: Vec<Ask>,
}

/// One claim that a problem asks for.
#[derive(Debug, Clone)]
pub struct Ask {
    /// The claim's name, where the assignment gives it.
    pub key: Text,
    pub claim: &'static Claim,
    pub points: Rational,
    pub terms: Terms,
}

impl Assignment {
    pub fn read(source: &Span, games: &mut dyn Games, budget: &Budget) -> Result<Assignment> {
        let root = toml::parse(source)?;
        input::check_format(&root)?;
        let advice = "an assignment has a [[problem]] table for each problem, and comes before the sheets";
        let tables = root.require("problem").map_err(|error| error.with_help(advice))?;
        root.allow_only(&["format", "title", "description", "exact", "partial", "problem"])?;
        root.require("format").map_err(|error| error.with_help("start the file with `format = 1`"))?;
        let mut problems: Vec<Problem> = Vec::new();
        for table in tables.one_or_many() {
            let problem = Problem::read(table.as_table()?, games, budget)?;
            if problems.iter().any(|earlier| earlier.name == problem.name) {
                return Err(Error::input(format!("two problems are named `{}`", problem.name)).at(&table.span));
            }
            problems.push(problem);
        }
        if problems.is_empty() {
            return Err(Error::input("there is no problem here").at(&tables.span));
        }
        Ok(Assignment {
            title: optional_text(&root, "title")?,
            description: optional_text(&root, "description")?,
            exact: root.get("exact").map_or(Ok(false), Item::as_bool)?,
            partial: root.get("partial").map(|item| read_share(item, budget)).transpose()?.unwrap_or_default(),
            problems,
        })
    }
}

impl Problem {
    fn read(table: &Table, games: &mut dyn Games, budget: &Budget) -> Result<Problem> {
        table.allow_only(&["name", "text", "game", "example", "set", "ask"])?;
        let name = table.require("name")?.as_text()?;
        if name.as_str().is_empty() || HEADER_KEYS.contains(&name.as_str()) {
            return Err(Error::input(format!("a problem cannot be named `{}`", name.as_str())).at(name.span()));
        }
        let (source, origin) = match (table.get("game"), table.get("example")) {
            (Some(item), None) => {
                let path = item.as_text()?.as_str();
                (games.open(path).map_err(|error| error.at(&item.span))?, path.to_owned())
            }
            (None, Some(item)) => {
                let name = item.as_text()?.as_str();
                let text = examples::get(name).map_err(|error| error.at(&item.span))?;
                (Span::whole(name, text), format!("nashmex example {name}"))
            }
            _ => {
                return Err(
                    Error::input("a problem has either `game`, a file, or `example`, a built-in game").at(&table.span)
                );
            }
        };
        let settings = table.get("set").map(Item::as_table).transpose()?.map_or(&[][..], Table::entries);
        let set: Vec<Text> = settings.iter().map(|(key, item)| setting(key, item)).collect::<Result<_>>()?;
        let origin = set.iter().fold(origin, |origin, setting| format!("{origin}, {}", setting.as_str()));
        let game = games.load(&source, &Options { set, ..Options::default() }, budget)?;
        let asked = table.require("ask")?;
        let asks = Ask::read_all(asked.as_table()?, &*game.judge(budget)?, budget)?;
        if asks.is_empty() {
            return Err(Error::input("this problem asks for nothing")
                .at(&asked.span)
                .with_help("write CLAIM = POINTS"));
        }
        Ok(Problem { name: name.as_str().into(), text: optional_text(table, "text")?, origin, game, asks })
    }

    pub fn points(&self) -> Rational {
        self.asks.iter().map(|ask| &ask.points).sum()
    }

    /// The header of its table on a sheet.
    pub fn header(&self) -> String {
        format!("[{}]", toml_key(&self.name))
    }
}

impl Ask {
    fn read_all(asked: &Table, judge: &dyn Judge, budget: &Budget) -> Result<Vec<Ask>> {
        asked.entries().iter().map(|(key, item)| Ask::read(key, item, judge, budget)).collect()
    }

    /// `item` is the points, or a table of the points and the terms.
    fn read(key: &Text, item: &Item, judge: &dyn Judge, budget: &Budget) -> Result<Ask> {
        let name = known_claim(key, &judge.claims())?;
        let claim = judge.claim(name)?;
        let table = item.as_table().ok();
        if let Some(table) = table {
            let keys: Vec<&str> = ["points"].into_iter().chain(claim.terms.iter().map(|term| term.key)).collect();
            table.allow_only(&keys)?;
        }
        let mut terms = Terms::default();
        for term in claim.terms {
            match (table.and_then(|table| table.get(term.key)), term.presence) {
                (Some(given), _) => terms.set(term, given, judge, budget)?,
                (None, Presence::Required { sample }) => {
                    let error = Error::input(format!("`{name}` needs a `{}`", term.key)).at(&item.span);
                    return Err(error.with_help(format!("write {name} = {{ points = 2, {} = {sample} }}", term.key)));
                }
                (None, _) => {}
            }
        }
        let points = non_negative(table.map_or(Ok(item), |table| table.require("points"))?, budget)?;
        Ok(Ask { key: key.clone(), claim, points, terms })
    }
}

/// `NAME=VALUE`, as `--set` takes it.
fn setting(key: &Text, item: &Item) -> Result<Text> {
    fn formula(item: &Item) -> Result<String> {
        match &item.data {
            Data::Array(items) => {
                Ok(format!("[{}]", items.iter().map(formula).collect::<Result<Vec<_>>>()?.join(", ")))
            }
            _ => Ok(item.as_formula()?.as_str().into()),
        }
    }
    Ok(Text::rewritten(format!("{}={}", key.as_str(), formula(item)?), key.span().clone()))
}

fn optional_text(table: &Table, key: &str) -> Result<Option<String>> {
    table.get(key).map(|item| Ok(item.as_text()?.as_str().trim().to_owned())).transpose()
}

fn non_negative(item: &Item, budget: &Budget) -> Result<Rational> {
    let number = item.value(&Scope::default().with_budget(budget))?.to_rational();
    number
        .filter(|number| !number.is_negative())
        .ok_or_else(|| Error::input("expected a number, 0 or more").at(&item.span))
}

/// A share of the points.
pub fn read_share(item: &Item, budget: &Budget) -> Result<Rational> {
    let share = Some(non_negative(item, budget)?).filter(|share| *share <= num::integer(1));
    share.ok_or_else(|| Error::input("this is a share of the points, from 0 to 1, such as \"1/2\"").at(&item.span))
}

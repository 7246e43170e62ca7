//! Assignment files: the problems, the claims asked for, and their points.

use std::sync::Arc;

use itertools::Itertools;
use num_traits::Signed;

use super::form::Column;
use super::paper::Vocabulary;
use super::sheet::known_claim;
use super::vary::Varied;
use super::{Claim, Judge, Presence, Subject, Terms, toml_key};
use crate::diagnostic::{Error, Result, Span};
use crate::examples;
use crate::formula::{Scope, Text};
use crate::input::toml::{self, Data, Item, Table};
use crate::input::{self, Options};
use crate::limits::Budget;
use crate::num::{self, Rational};

/// Reads a game file, given its path as the assignment has it.
pub type Opener<'a> = &'a mut dyn FnMut(&str) -> Result<Span>;

pub type Loader = fn(&Span, &Options, &Budget) -> Result<Arc<dyn Subject>>;

/// A sheet's own keys, which no problem may be named after.
const RESERVED: [&str; 4] = ["student", "title", "description", "format"];

#[derive(Debug, Clone)]
pub struct Assignment {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Rounded answers earn nothing.
    pub exact: bool,
    /// The share of its points that an incomplete answer earns.
    pub partial: Rational,
    pub problems: Vec<Problem>,
    /// Headings of a form, and what their columns hold.
    pub columns: Vec<(String, Column)>,
    /// Every claim that applies to one of the games.
    claims: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Problem {
    /// The name of its table on a sheet.
    pub name: String,
    pub text: Option<String>,
    /// How to get the game, for the blank sheet.
    pub origin: String,
    pub source: Span,
    load: Loader,
    set: Vec<Text>,
    pub vary: Vec<Varied>,
    /// The game with the first of each varied value.
    game: Arc<dyn Subject>,
    claims: Vec<&'static str>,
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
    pub fn read(source: &Span, open: Opener, load: Loader, budget: &Budget) -> Result<Assignment> {
        let root = toml::parse(source)?;
        input::check_format(&root)?;
        let advice = "an assignment has a [[problem]] table for each problem, and comes before the sheets";
        let tables = root.require("problem").map_err(|error| error.with_help(advice))?;
        root.allow_only(&["format", "title", "description", "exact", "partial", "problem", "columns"])?;
        root.require("format").map_err(|error| error.with_help("start the file with `format = 1`"))?;
        let mut problems: Vec<Problem> = Vec::new();
        for table in tables.one_or_many() {
            let problem = Problem::read(table.as_table()?, open, load, budget)?;
            if problems.iter().any(|earlier| earlier.name == problem.name) {
                return Err(Error::input(format!("two problems are named `{}`", problem.name)).at(&table.span));
            }
            problems.push(problem);
        }
        if problems.is_empty() {
            return Err(Error::input("there is no problem here").at(&tables.span));
        }
        let mut assignment = Assignment {
            title: optional_text(&root, "title")?,
            description: optional_text(&root, "description")?,
            exact: root.get("exact").map_or(Ok(false), Item::as_bool)?,
            partial: root.get("partial").map(|item| read_share(item, budget)).transpose()?.unwrap_or_default(),
            claims: problems.iter().flat_map(|problem| problem.claims.iter().copied()).unique().collect(),
            columns: Vec::new(),
            problems,
        };
        for (heading, item) in entries(&root, "columns")? {
            let unknown =
                || Error::input("a column holds `student`, `id`, `email`, or a PROBLEM.CLAIM that is asked for");
            let column = assignment.column_named(item.as_text()?.as_str()).ok_or_else(|| unknown().at(&item.span))?;
            assignment.columns.push((heading.as_str().trim().into(), column));
        }
        Ok(assignment)
    }

    pub(super) fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            problems: self.problems.iter().map(|problem| problem.name.as_str()).collect(),
            claims: self.claims.clone(),
        }
    }

    /// The problem that a header names. Below no header, a claim belongs to the only problem that asks for it.
    pub(super) fn problem_meant(
        &self,
        header: Option<&Text>,
        claim: Option<&str>,
        vocabulary: &Vocabulary,
    ) -> Option<usize> {
        let asks_it = |problem: &Problem| problem.asks.iter().any(|ask| Some(ask.claim.name) == claim);
        match header {
            Some(header) => vocabulary.problem(header.as_str()),
            None => self.problems.iter().positions(asks_it).exactly_one().ok(),
        }
    }
}

impl Problem {
    fn read(table: &Table, open: Opener, load: Loader, budget: &Budget) -> Result<Problem> {
        table.allow_only(&["name", "text", "game", "example", "set", "vary", "ask"])?;
        let name = table.require("name")?.as_text()?;
        if name.as_str().is_empty() || RESERVED.contains(&name.as_str()) {
            return Err(Error::input(format!("a problem cannot be named `{}`", name.as_str())).at(name.span()));
        }
        let (source, origin) = match (table.get("game"), table.get("example")) {
            (Some(item), None) => {
                let path = item.as_text()?.as_str();
                (open(path).map_err(|error| error.at(&item.span))?, path.to_owned())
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
        let set: Vec<Text> =
            entries(table, "set")?.iter().map(|(key, item)| setting(key, item)).collect::<Result<_>>()?;
        let mut vary = Vec::new();
        for (key, item) in entries(table, "vary")? {
            if entries(table, "set")?.iter().any(|(other, _)| other.as_str() == key.as_str()) {
                return Err(Error::input(format!("`{}` is both set and varied", key.as_str())).at(key.span()));
            }
            vary.push(Varied::read(key, item, budget)?);
        }
        let first = set.iter().cloned().chain(vary.iter().map(|varied| varied.setting(0))).collect();
        let game = load(&source, &Options { set: first, ..Options::default() }, budget)?;
        let asked = table.require("ask")?;
        let (claims, asks) = {
            let judge = game.judge(budget)?;
            (judge.claims(), Ask::read_all(asked.as_table()?, &*judge, budget)?)
        };
        if asks.is_empty() {
            return Err(Error::input("this problem asks for nothing")
                .at(&asked.span)
                .with_help("write CLAIM = POINTS"));
        }
        Ok(Problem {
            name: name.as_str().into(),
            text: optional_text(table, "text")?,
            origin,
            source,
            load,
            set,
            vary,
            game,
            claims,
            asks,
        })
    }

    /// The place of each value that a student gets. `None` if that takes an id, and there is none.
    pub fn choices(&self, id: Option<&str>) -> Option<Vec<usize>> {
        self.vary.iter().map(|varied| Some(varied.choice(id?, &self.name))).collect()
    }

    pub fn settings(&self, choices: &[usize]) -> Vec<Text> {
        let varied = self.vary.iter().zip(choices).map(|(varied, &choice)| varied.setting(choice));
        self.set.iter().cloned().chain(varied).collect()
    }

    pub fn game(&self, choices: &[usize], budget: &Budget) -> Result<Arc<dyn Subject>> {
        if choices.iter().all(|&choice| choice == 0) {
            return Ok(self.game.clone());
        }
        let options = Options { set: self.settings(choices), ..Options::default() };
        (self.load)(&self.source, &options, budget).map_err(|error| self.with_values(error, choices))
    }

    /// A judge for one version of the game, if every question can be asked of it.
    pub fn judge<'a>(&self, game: &'a dyn Subject, choices: &[usize], budget: &Budget) -> Result<Box<dyn Judge + 'a>> {
        let judge = game.judge(budget)?;
        for ask in &self.asks {
            let vetted = judge.vet(ask.claim.name, &ask.terms, budget);
            vetted.map_err(|error| self.with_values(error.at(ask.key.span()), choices))?;
        }
        Ok(judge)
    }

    fn with_values(&self, error: Error, choices: &[usize]) -> Error {
        if choices.is_empty() {
            return error;
        }
        error.with_help(format!("this happens with {}", self.settings(choices).iter().map(Text::as_str).join(", ")))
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
        let mut asks = Vec::new();
        for (key, item) in asked.entries() {
            for one in item.one_or_many() {
                let mut ask = Ask::read(key, one, judge, budget)?;
                ask.terms.is_one_of_several = item.one_or_many().len() > 1;
                // One answer must serve them all, so it has to be a list with an entry for each player.
                let is_list = (ask.claim.pattern)(&super::Blank { players: 1, terms: &ask.terms }).starts_with('[');
                if ask.terms.is_one_of_several && !(is_list && ask.terms.player.is_some()) {
                    return Err(Error::input(format!("`{}` can be asked for only once in a problem", key.as_str()))
                        .at(&item.span));
                }
                asks.push(ask);
            }
        }
        Ok(asks)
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

/// The entries of a table that may be absent.
fn entries<'t>(table: &'t Table, key: &str) -> Result<&'t [(Text, Item)]> {
    Ok(table.get(key).map(Item::as_table).transpose()?.map_or(&[], Table::entries))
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

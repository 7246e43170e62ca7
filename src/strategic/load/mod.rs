//! A strategic game from its TOML keys.

pub mod actions;
pub mod lrs;
pub mod matrix;
pub mod nfg;

use rustc_hash::FxHashSet;

use super::Game;
use super::{finite, real};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{self, Scope, Symbols, Value};
use crate::input::labels;
use crate::input::matrix::{Matrix, Remarks};
use crate::input::toml::{Data, Item, Table, move_up};
use crate::input::{COMMON_KEYS, FileFormat, Labels, Options, table};
use crate::kind::Loaded;
use crate::limits::Budget;
use crate::sort::Sort;
use crate::strategic::finite::engine::Payoff;
use crate::strategic::real::engine::Interval;

pub const MAX_PLAYERS: usize = 1_000;

pub const GAME_KEYS: [&str; 6] = ["players", "player", "symbols", "assume", "symmetric", "labels"];
/// These may stand at the top, as defaults, or in a `[[player]]` table.
pub const SHARED_KEYS: [&str; 5] = ["actions", "interval", "variable", "payoff", "matrix"];

/// A file with one of these is of another kind. They are listed so that a misspelling of one gets its hint.
const OTHER_KINDS_KEYS: [&str; 7] = ["rules", "part", "order", "types", "repeat", "tree", "stage"];

enum Choices {
    Finite(Vec<Value>),
    Real(Interval, Span),
}

struct Reader<'a> {
    root: &'a Table,
    /// Empty, or one for each player.
    tables: Vec<&'a Table>,
    matrix: Option<Matrix>,
    names: Vec<String>,
    variables: Vec<String>,
    scope: &'a Scope,
}

/// Also returns remarks on how the matrix was read.
pub fn read(root: &Table, scope: &Scope, symbols: Symbols, budget: &Budget) -> Result<(Game, Remarks)> {
    if let Some(game) = real::ManyPlayers::read(root, scope, &symbols)? {
        return Ok((Game::Real(game), Remarks::default()));
    }
    let mut reader = Reader::new(root, scope)?;
    let full_scope = scope.with_actions(&reader.variables);
    let mut players = Vec::new();
    let mut listed = 0;
    for player in 0..reader.names.len() {
        let (choices, payoff) = reader.player(player, &full_scope)?;
        if let Choices::Finite(actions) = &choices {
            listed += actions.len();
        }
        if listed / 4 > budget.limits().list {
            return Err(
                Error::past_limit("the players have too many actions", "list", budget.limits().list).at(&root.span)
            );
        }
        players.push((choices, payoff));
    }
    full_scope.for_player(0).check_lets()?;
    let remarks = reader.matrix.take().map(|matrix| matrix.remarks).unwrap_or_default();
    Ok((reader.assemble(players, symbols, full_scope)?, remarks))
}

/// Reads a file that holds nothing but payoffs: `.nfg`, lrsnash's format or a spreadsheet.
pub fn file(source: &Span, format: FileFormat, options: &Options, budget: &Budget) -> Result<Loaded> {
    let (mut payoffs, description) = match format {
        FileFormat::Nfg => nfg::read(source, budget)?,
        FileFormat::Lrs => (lrs::read(source, budget)?, None),
        FileFormat::Profiles => (table::spreadsheet::read_profiles(source)?, None),
        _ => (table::spreadsheet::read(source, options.labels)?, None),
    };
    if payoffs.shape.len() > 1 {
        payoffs.complete(false)?;
    }
    matrix::whole_game(payoffs, description)
}

/// One player's payoff formula, from a `payoff` that is either everyone's or an array with one for each.
pub fn payoff_formula(item: &Item, player: usize, players: usize) -> Result<formula::Text> {
    match &item.data {
        Data::Array(items) if items.len() == players => items[player].as_formula(),
        Data::Array(items) => {
            let message = format!("the number of payoffs is {}, but the number of players is {players}", items.len());
            Err(Error::input(message).at(&item.span).with_help("give one formula for each player, or one for all"))
        }
        _ => item.as_formula(),
    }
}

fn player_tables(root: &Table) -> Result<Vec<&Table>> {
    let items = match root.get("player") {
        None => return Ok(Vec::new()),
        Some(Item { data: Data::Array(items), .. }) if items.iter().all(|item| item.as_table().is_ok()) => items,
        Some(item) => {
            return Err(item
                .expected("a [[player]] table for each player")
                .with_help("a count or a list of names is `players`"));
        }
    };
    let tables: Vec<_> = items.iter().map(Item::as_table).collect::<Result<_>>()?;
    for table in &tables {
        if let Some((key, _)) = COMMON_KEYS.iter().chain(&GAME_KEYS).find_map(|key| table.entry(key)) {
            let error = Error::input(format!("`{}` is misplaced inside [[player]]", key.as_str()));
            return Err(error.at(key.span()).with_help(move_up(key.as_str())));
        }
        table.allow_only(&[&["name"][..], &SHARED_KEYS].concat())?;
    }
    Ok(tables)
}

pub fn default_name(player: usize) -> String {
    format!("Player {}", player + 1)
}

impl<'a> Reader<'a> {
    fn new(root: &'a Table, scope: &'a Scope) -> Result<Self> {
        if ["heaps", "tokens", "moves"].iter().any(|key| root.get(key).is_some()) && root.get("rule").is_none() {
            root.require("rules")?;
        }
        root.allow_only(&[&COMMON_KEYS[..], &GAME_KEYS, &SHARED_KEYS, &OTHER_KINDS_KEYS].concat())?;
        let tables = player_tables(root)?;
        let symmetric = root.get("symmetric").map_or(Ok(false), Item::as_bool)?;
        let mut matrix = root.get("matrix").map(|item| Matrix::shared(item, Labels::of(root)?, scope)).transpose()?;
        match (&mut matrix, root.entry("symmetric")) {
            (Some(matrix), _) => matrix.complete(symmetric)?,
            (None, Some((key, _))) if symmetric => {
                let error = Error::input("`symmetric` says how to read a top-level `matrix`, and there is none");
                return Err(error
                    .at(key.span())
                    .with_help("one `payoff` formula for all players is symmetric already"));
            }
            _ => {}
        }
        let mut reader = Reader { root, tables, matrix, names: Vec::new(), variables: Vec::new(), scope };
        let count = reader.count()?;
        reader.names = (0..count).map(|player| reader.name(player)).collect::<Result<_>>()?;
        reader.variables = (0..count).map(|player| reader.variable(player)).collect::<Result<_>>()?;
        reader.refuse_repeats("name", &reader.names)?;
        reader.refuse_repeats("variable", &reader.variables)?;
        Ok(reader)
    }

    fn count(&self) -> Result<usize> {
        let mut counts: Vec<(usize, &str, &Span)> = Vec::new();
        if let Some(item) = self.root.get("players") {
            let count = match &item.data {
                Data::Array(names) => names.len(),
                _ => usize::try_from(item.natural(self.scope)?).unwrap_or(usize::MAX),
            };
            counts.push((count, "`players`", &item.span));
        }
        counts.extend(self.tables.last().map(|last| (self.tables.len(), "the [[player]] tables", &last.span)));
        counts.extend(self.matrix.as_ref().map(|matrix| (matrix.shape.len(), "the matrix", &matrix.span)));
        if let Some(Item { data: Data::Array(payoffs), span }) = self.root.get("payoff") {
            counts.push((payoffs.len(), "the list of payoffs", span));
        }
        let Some(&(count, basis, span)) = counts.first() else { return Ok(2) };
        match counts.iter().find(|other| other.0 != count) {
            Some((other, rival, span)) => {
                Err(Error::input(format!("the number of players is {count} by {basis}, but {other} by {rival}"))
                    .at(span))
            }
            None if count == 0 => Err(Error::input("a game needs at least one player").at(span)),
            None if count > MAX_PLAYERS => {
                Err(Error::limit(format!("this is past the limit of {MAX_PLAYERS} players")).at(span))
            }
            None => Ok(count),
        }
    }

    fn own(&self, player: usize, key: &str) -> Option<&'a Item> {
        self.tables.get(player)?.get(key)
    }

    fn place(&self, player: usize) -> &'a Span {
        self.tables.get(player).map_or(&self.root.span, |table| &table.span)
    }

    fn name(&self, player: usize) -> Result<String> {
        let listed = self.root.get("players").and_then(|item| item.as_array().ok()?.get(player));
        let from_corner = || Some(self.matrix.as_ref()?.names.as_ref()?[player].clone());
        match self.own(player, "name").or(listed) {
            Some(item) => Ok(item.as_text()?.as_str().to_owned()),
            None => Ok(from_corner().unwrap_or_else(|| default_name(player))),
        }
    }

    fn variable(&self, player: usize) -> Result<String> {
        let (item, suffix) = match (self.own(player, "variable"), self.root.get("variable")) {
            (Some(own), _) => (own, String::new()),
            (None, Some(stem)) => (stem, (player + 1).to_string()),
            (None, None) => return Ok(format!("x{}", player + 1)),
        };
        let variable = formula::name(item.as_text()?)? + &suffix;
        self.refuse_clash(&variable, &item.span).map(|()| variable)
    }

    fn refuse_clash(&self, variable: &str, span: &Span) -> Result<()> {
        let Some(definition) = self.scope.definition_of(variable) else { return Ok(()) };
        let message = format!("`{variable}` is a player's variable, but line {} defines it too", definition.line());
        Err(Error::input(message).at(span).with_help("rename one of them; `variable = \"q\"` gives q1, q2, ..."))
    }

    fn refuse_repeats(&self, key: &str, values: &[String]) -> Result<()> {
        let mut seen = FxHashSet::default();
        let Some(player) = values.iter().position(|value| !seen.insert(value)) else { return Ok(()) };
        let item = self.own(player, key).or(self.root.get("players"));
        let error = Error::input(format!("two players have the {key} `{}`", values[player]));
        Err(error.at(item.map_or(self.place(player), |item| &item.span)))
    }

    /// Which of two rival keys applies to a player, her own table first.
    fn either(&self, player: usize, keys: [&'static str; 2]) -> Result<Option<(&'static str, &'a Item)>> {
        for table in self.tables.get(player).into_iter().chain([&self.root]) {
            match keys.map(|key| table.get(key)) {
                [Some(_), Some(second)] => {
                    return Err(Error::input(format!("give `{}` or `{}`, not both", keys[0], keys[1])).at(&second.span));
                }
                [Some(item), None] => return Ok(Some((keys[0], item))),
                [None, Some(item)] => return Ok(Some((keys[1], item))),
                [None, None] => {}
            }
        }
        Ok(None)
    }

    fn missing(&self, player: usize, keys: [&str; 2]) -> Error {
        let error = Error::input(format!("{} has no `{}` or `{}`", self.names[player], keys[0], keys[1]));
        let last = self.tables.len().saturating_sub(1);
        match keys.into_iter().find(|key| self.own(last, key).is_some()) {
            Some(key) => error
                .at(self.place(player))
                .with_help(format!("if the last one is meant for everyone: {}", move_up(key))),
            None => error.at(self.place(player)).with_program_help("`nashmex example` lists games to start from"),
        }
    }

    fn player(&mut self, player: usize, full_scope: &Scope) -> Result<(Choices, Payoff)> {
        let scope = self.scope.with_player_count(self.names.len()).for_player(player);
        let choices = match self.either(player, ["actions", "interval"])? {
            Some(("actions", item)) => Some((Choices::Finite(actions::finite(item, &scope)?), &item.span)),
            Some((_, item)) => Some((Choices::Real(actions::interval(item, &scope)?, item.span.clone()), &item.span)),
            None => None,
        };
        let payoff = match (self.either(player, ["payoff", "matrix"])?, self.own(player, "matrix"), &self.matrix) {
            (Some(("payoff", item)), ..) => {
                let text = match self.own(player, "payoff") {
                    Some(own) => own.as_formula()?,
                    None => payoff_formula(item, player, self.names.len())?,
                };
                Payoff::Formula(full_scope.for_player(player).compile(&text)?)
            }
            (_, Some(item), _) => self.own_matrix(item, &scope)?,
            (_, None, Some(shared)) => matrix::payoff(shared, player, self.scope)?,
            _ => return Err(self.missing(player, ["payoff", "matrix"])),
        };
        Ok((self.fit(player, choices)?, payoff))
    }

    /// Reads one player's matrix. The first one read sets the shape for the rest.
    fn own_matrix(&mut self, item: &Item, scope: &Scope) -> Result<Payoff> {
        let own = Matrix::own(item, Labels::of(self.root)?, scope)?;
        if own.layers.len() != 1 || own.shape.len() != self.names.len() {
            let error = Error::input("a player's own matrix has one level for each player and one number in each cell");
            return Err(error
                .at(&item.span)
                .with_help(format!("if this one holds everyone's payoffs: {}", move_up("matrix"))));
        }
        let payoff = matrix::payoff(&own, 0, scope)?;
        let Some(first) = &mut self.matrix else {
            self.matrix = Some(own);
            return Ok(payoff);
        };
        first.refuse_unlike(&own)?;
        first.remarks.warnings.extend(own.remarks.warnings);
        first.remarks.warnings.dedup();
        Ok(payoff)
    }

    /// A player's choices, which must agree with the matrix if there is one.
    fn fit(&self, player: usize, choices: Option<(Choices, &Span)>) -> Result<Choices> {
        let Some(matrix) = &self.matrix else {
            return choices.map(|(choices, _)| choices).ok_or_else(|| self.missing(player, ["actions", "interval"]));
        };
        let (size, labels, name) = (matrix.shape[player], &matrix.labels[player], &self.names[player]);
        let (message, span) = match choices {
            None => return Ok(Choices::Finite(labels.clone().unwrap_or_else(|| actions::numbered(size)))),
            Some((Choices::Real(..), span)) => ("a game with a `matrix` cannot have an `interval`".to_owned(), span),
            Some((Choices::Finite(actions), span)) if actions.len() != size => {
                (format!("{name} has {} actions here, but {size} in the matrix", actions.len()), span)
            }
            Some((Choices::Finite(actions), span)) if labels.as_ref().is_some_and(|labels| *labels != actions) => {
                (format!("{name}'s actions here differ from the labels in the matrix"), span)
            }
            Some((choices, _)) => return Ok(choices),
        };
        Err(Error::input(message).at(span))
    }

    fn assemble(self, players: Vec<(Choices, Payoff)>, symbols: Symbols, scope: Scope) -> Result<Game> {
        let (mut finite, mut real) = (Vec::new(), Vec::new());
        for (player, (choices, payoff)) in players.into_iter().enumerate() {
            let (name, variable) = (self.names[player].clone(), self.variables[player].clone());
            match (choices, payoff) {
                (Choices::Real(interval, interval_span), Payoff::Formula(payoff)) => {
                    self.refuse_clash(&variable, &interval_span)?;
                    real.push(real::engine::Player { name, variable, interval, interval_span, payoff });
                }
                (Choices::Finite(actions), payoff) => {
                    finite.push(finite::engine::Player { name, variable, actions, payoff })
                }
                (Choices::Real(_, span), _) => {
                    return Err(Error::input("an `interval` needs a `payoff`").at(&span));
                }
            }
        }
        match real.first() {
            None => {
                check_labels(&finite).map(|()| Game::Finite(finite::engine::Game { players: finite, symbols, scope }))
            }
            Some(_) if finite.is_empty() => Ok(Game::Real(real::engine::Game { players: real, symbols, scope })),
            Some(player) => {
                Err(Error::unsupported("either every player has finite `actions`, or every player has an `interval`")
                    .at(&player.interval_span)
                    .with_help("for a finite version, write a grid such as: actions = \"0..10 by 1/2\""))
            }
        }
    }
}

/// A misspelt label would never match, and the payoffs would be silently wrong.
fn check_labels(players: &[finite::engine::Player]) -> Result<()> {
    let mut known = Vec::new();
    for action in players.iter().flat_map(|player| &player.actions) {
        action.any(&mut |part| {
            known.extend(if let Value::Label(label) = part { Some(label.clone()) } else { None });
            false
        });
    }
    known.order();
    for player in players {
        let Payoff::Formula(payoff) = &player.payoff else { continue };
        if let Some((label, span)) =
            payoff.sought_labels().into_iter().find(|(label, _)| known.binary_search(label).is_err())
        {
            let error = Error::input(format!("no player has an action labelled '{label}'")).at(&span);
            return Err(match labels::from_label(&label) {
                Value::Label(_) => error.suggesting(&label, known.iter().map(|label| &**label)),
                _ => error.with_help("write a number without quotes"),
            });
        }
    }
    Ok(())
}

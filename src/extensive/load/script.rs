//! `order`, `types` and `[[stage]]` as plain data: who moves when, and who sees it.

use std::ops::Range;

use super::players::{self, Types};
use super::stage;
use super::tables::Tables;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{self, Formula, Scope, Symbols, Value};
use crate::input::matrix::Remarks;
use crate::input::toml::{Data, Item, Table};
use crate::limits::Budget;
use crate::marking::read_player;
use crate::strategic::{self, finite};

/// One round of play.
#[derive(Debug, Clone)]
pub struct Script {
    pub players: Vec<String>,
    /// For each player, her types and their probabilities. Empty if she has only the one that is not drawn.
    pub types: Vec<Types>,
    /// The inputs of the payoffs: in the order of play if the file has stages, and otherwise one for each player.
    pub variables: Vec<String>,
    pub stages: Vec<Stage>,
    /// Whether the file has `[[stage]]` tables, and so no `me` or `others`.
    pub is_staged: bool,
    pub payoffs: Payoffs,
    pub symbols: Symbols,
    /// The file's own names, and `n`.
    pub scope: Scope,
    pub remarks: Remarks,
}

/// Moves that are made together.
#[derive(Debug, Clone)]
pub struct Stage {
    pub span: Span,
    pub when: Option<Item>,
    /// For each player, whether she learns the result. A mover knows her own action anyway.
    pub seen_by: Vec<bool>,
    pub moves: Vec<Move>,
}

#[derive(Debug, Clone)]
pub struct Move {
    /// `None` for chance.
    pub player: Option<usize>,
    /// The places in `variables` that it sets. Only a list of names sets more than one.
    pub slots: Range<usize>,
    pub choices: Choices,
}

#[derive(Debug, Clone)]
pub enum Choices {
    Actions(Item),
    Interval(Item),
    Chance(Item),
    Listed(Vec<Value>),
    /// The labels in the tables under `[matrix]`.
    FromTables,
}

#[derive(Debug, Clone)]
pub enum Payoffs {
    /// One for each player. [`Script::payoff`] compiles them.
    Formulas(Vec<formula::Text>),
    /// A strategic game's own matrix.
    Game(finite::engine::Game),
    Tables(Tables),
}

/// The keys that make a strategic game into a tree.
pub const TREE_KEYS: [&str; 4] = ["order", "types", "repeat", "discount"];

impl Script {
    pub fn read(root: &Table, scope: &Scope, symbols: Symbols, budget: &Budget) -> Result<Script> {
        let own = players::tables(root)?;
        let is_staged = root.get("stage").is_some();
        let matrix = root.get("matrix");
        let is_keyed = matrix.is_some_and(|item| is_staged || item.as_table().is_ok());
        let has_matrix = matrix.is_some() || own.iter().any(|table| table.get("matrix").is_some());
        let mut remarks = Remarks::default();
        let mut game = None;
        if has_matrix && !is_keyed && !is_staged {
            let (read, noted) =
                strategic::load::read(&root.without_anywhere(&TREE_KEYS), scope, symbols.clone(), budget)?;
            remarks = noted;
            if let strategic::Game::Finite(read) = read {
                game = Some(read);
            }
        }
        let players = match &game {
            Some(game) => game.players.iter().map(|player| player.name.clone()).collect(),
            None => players::names(root, scope, implied_count(root))?,
        };
        let scope = scope.with_player_count(players.len());
        let types = (0..players.len()).map(|player| players::types(root, player, &scope)).collect::<Result<_>>()?;
        let payoffs = match (game, matrix) {
            (Some(game), _) => Payoffs::Game(game),
            (None, Some(item)) => Payoffs::Tables(Tables::read(root, item, players.len(), &scope, &mut remarks)?),
            (None, None) => Payoffs::Formulas(formulas(root, &players)?),
        };
        let variables = Vec::new();
        let stages = Vec::new();
        let mut script = Script { players, types, variables, stages, is_staged, payoffs, symbols, scope, remarks };
        match (root.get("stage"), root.get("order")) {
            (Some(_), Some(order)) => {
                return Err(Error::input("give `order` or [[stage]] tables, not both").at(&order.span));
            }
            (Some(stages), None) => stage::read(root, stages, &mut script)?,
            (None, _) => script.read_order(root)?,
        }
        Ok(script)
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.stages.iter().flat_map(|stage| &stage.moves)
    }

    pub fn has_real_actions(&self) -> bool {
        self.moves().any(|turn| matches!(turn.choices, Choices::Interval(_)))
    }

    /// Adds `types` to a scope, and for a player `i` and `type`. `types` has an entry for every player.
    pub fn with_types(&self, scope: &Scope, types: &[Value], player: Option<usize>) -> Scope {
        let scope = self.with_name(scope, "types", Value::List(types.into()));
        player.map_or(scope.clone(), |player| self.with_own_type(&scope, types, player))
    }

    pub fn with_own_type(&self, scope: &Scope, types: &[Value], player: usize) -> Scope {
        self.with_name(&scope.for_player(player), "type", types[player].clone())
    }

    /// Adds a built-in name, unless the file has its own use for it.
    fn with_name(&self, scope: &Scope, name: &str, value: Value) -> Scope {
        let is_taken = scope.definition_of(name).is_some() || self.variables.iter().any(|variable| variable == name);
        if is_taken { scope.clone() } else { scope.with_constant(name, value) }
    }

    /// The scope whose inputs are `variables`.
    pub fn payoff_scope(&self) -> Scope {
        if self.is_staged { self.scope.with_inputs(&self.variables) } else { self.scope.with_actions(&self.variables) }
    }

    /// A player's payoff where the types are these, as a formula of `variables`. `None` if a matrix gives it.
    pub fn payoff(&self, player: usize, types: &[Value]) -> Result<Option<Formula>> {
        let Payoffs::Formulas(texts) = &self.payoffs else { return Ok(None) };
        self.with_types(&self.payoff_scope(), types, Some(player)).compile(&texts[player]).map(Some)
    }

    /// The `actions` or `interval` of the first of these tables that has either.
    pub(super) fn choices(&self, tables: &[&Table], player: usize, place: &Span) -> Result<Choices> {
        for table in tables {
            match (table.get("actions"), table.get("interval")) {
                (Some(_), Some(second)) => {
                    return Err(Error::input("give `actions` or `interval`, not both").at(&second.span));
                }
                (Some(item), None) => return Ok(Choices::Actions(item.clone())),
                (None, Some(item)) => return Ok(Choices::Interval(item.clone())),
                (None, None) => {}
            }
        }
        match self.payoffs {
            Payoffs::Tables(_) if player < 2 => Ok(Choices::FromTables),
            _ => Err(Error::input(format!("{} has no `actions` or `interval`", self.players[player])).at(place)),
        }
    }

    pub(super) fn add_variable(&mut self, name: String, span: &Span) -> Result<()> {
        if let Some(definition) = self.scope.definition_of(&name) {
            let message = format!("`{name}` is the variable of a move, but line {} defines it too", definition.line());
            return Err(Error::input(message).at(span).with_help("rename one of them"));
        }
        if self.variables.contains(&name) {
            return Err(Error::input(format!("two moves have the variable `{name}`")).at(span));
        }
        self.variables.push(name);
        Ok(())
    }

    pub(super) fn read_player(&self, item: &Item) -> Result<usize> {
        read_player(item, &self.players.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Gives each player one move. Without `order`, all move together.
    fn read_order(&mut self, root: &Table) -> Result<()> {
        let own = players::tables(root)?;
        let mut moves = Vec::new();
        for player in 0..self.players.len() {
            let table = own.get(player).copied();
            let number = player + 1;
            match (table.and_then(|table| table.get("variable")), root.get("variable")) {
                (Some(item), _) => self.add_variable(formula::name(item.as_text()?)?, &item.span)?,
                (None, Some(stem)) => {
                    self.add_variable(format!("{}{number}", formula::name(stem.as_text()?)?), &stem.span)?
                }
                (None, None) => self.variables.push(format!("x{number}")),
            }
            let tables: Vec<_> = table.into_iter().chain([root]).collect();
            let choices = match &self.payoffs {
                Payoffs::Game(game) => Choices::Listed(game.players[player].actions.clone()),
                _ => self.choices(&tables, player, &tables[0].span)?,
            };
            moves.push(Some(Move { player: Some(player), slots: player..number, choices }));
        }
        let seen_by = vec![true; moves.len()];
        let stage = |span: &Span, moves| Stage { span: span.clone(), when: None, seen_by: seen_by.clone(), moves };
        let Some(order) = root.get("order") else {
            self.stages.push(stage(&root.span, moves.into_iter().flatten().collect()));
            return Ok(());
        };
        for group in order.as_array()? {
            let mut together = Vec::new();
            for item in group.one_or_many() {
                let player = self.read_player(item)?;
                let twice = || Error::input(format!("{} is listed twice", self.players[player])).at(&item.span);
                together.push(moves[player].take().ok_or_else(twice)?);
            }
            together.sort_unstable_by_key(|turn| turn.player);
            self.stages.push(stage(&group.span, together));
        }
        match moves.iter().position(Option::is_some) {
            Some(player) => Err(Error::input(format!("`order` leaves out {}", self.players[player])).at(&order.span)),
            None => Ok(()),
        }
    }
}

/// The number of players in a file that does not state it.
fn implied_count(root: &Table) -> usize {
    match (root.get("payoff").map(|item| &item.data), root.get("order")) {
        (Some(Data::Array(payoffs)), _) => payoffs.len(),
        (_, Some(order)) => order.one_or_many().iter().map(|group| group.one_or_many().len()).sum::<usize>().max(2),
        _ => 2,
    }
}

fn formulas(root: &Table, names: &[String]) -> Result<Vec<formula::Text>> {
    let own = players::tables(root)?;
    let formula = |player: usize| match (own.get(player).and_then(|table| table.get("payoff")), root.get("payoff")) {
        (Some(item), _) => item.as_formula(),
        (None, Some(item)) => strategic::load::payoff_formula(item, player, names.len()),
        (None, None) => {
            Err(root.explain_absence("payoff", Error::input(format!("{} has no `payoff` or `matrix`", names[player]))))
        }
    };
    (0..names.len()).map(formula).collect()
}

//! The names that a formula may use.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use rustc_hash::FxHashMap;

use super::builtin::Builtin;
use super::syntax::{Expr, Kind};
use super::{Formula, Program, Text, Value, lexer, parser, resolve};
use crate::diagnostic::{Error, ErrorKind, Result, Span};
use crate::limits::Budget;
use crate::num::Rational;

/// A name that a file gives a meaning, before any formula is parsed.
#[derive(Debug, Clone)]
pub struct Definition {
    pub name: String,
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    /// An unknown, or the value that it was fixed at.
    Symbol(Value),
    Parameter(Body),
    Let {
        arguments: Vec<String>,
        body: Body,
    },
}

#[derive(Debug, Clone)]
pub enum Body {
    Number(Rational, Span),
    Formula(Text),
    List(Vec<Body>, Span),
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub name: String,
    pub span: Span,
    pub arguments: Vec<String>,
    pub content: Content,
    pub is_let: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    Value(Value),
    Expr(Expr),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Entries {
    pub list: Vec<Entry>,
    pub index: FxHashMap<String, usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Scope {
    pub(super) entries: Arc<Entries>,
    pub(super) constants: Vec<(String, Value)>,
    pub(super) inputs: Arc<[String]>,
    /// The inputs are the players' actions, whose default names yield to the file's own.
    pub(super) inputs_are_actions: bool,
    pub(super) players: Option<usize>,
    pub(super) player: Option<usize>,
    /// The number of players, where the second input is the action of all the others.
    pub(super) equals: Option<Value>,
    /// The file's own name for those players' actions, which stands for `everyone`.
    pub(super) equals_stem: Option<String>,
    pub(super) is_on_paper: bool,
    /// The items of the long constant lists that compiled formulas keep.
    pub(super) folded: Arc<AtomicUsize>,
    pub(super) budget: Budget,
}

impl Scope {
    /// Parses every definition and works out the parameters, which may use each other in any order.
    pub fn new(definitions: Vec<Definition>, budget: &Budget) -> Result<Scope> {
        let mut index = FxHashMap::default();
        for (k, definition) in definitions.iter().enumerate() {
            if let Some(first) = index.insert(definition.name.clone(), k) {
                let name = &definition.name;
                let line = definitions[first].span.line();
                return Err(Error::input(format!("`{name}` is already defined on line {line}")).at(&definition.span));
            }
        }
        let is_function = |name: &str| match index.get(name) {
            Some(&k) => matches!(&definitions[k].meaning, Meaning::Let { arguments, .. } if !arguments.is_empty()),
            None => Builtin::named(name).is_some(),
        };
        let list = definitions.iter().map(|definition| definition.parse(&is_function)).collect::<Result<_>>()?;
        let mut scope =
            Scope { entries: Arc::new(Entries { list, index }), budget: budget.clone(), ..Scope::default() };
        let limit = budget.limits().list;
        let mut held = 0;
        for (k, definition) in definitions.iter().enumerate() {
            scope.settle_parameter(k)?;
            if let Content::Value(value) = &scope.entries.list[k].content {
                held += value.size();
            }
            if held / 8 > limit {
                return Err(Error::past_limit("the parameters' lists are too large together", "list", limit)
                    .at(&definition.span));
            }
        }
        scope.folded = Arc::default();
        Ok(scope)
    }

    fn settle_parameter(&mut self, k: usize) -> Result<()> {
        let entry = &self.entries.list[k];
        if entry.is_let || matches!(entry.content, Content::Value(_)) {
            return Ok(());
        }
        match self.compile_entry(entry)?.eval(&[], &self.budget) {
            Ok(value) => Arc::make_mut(&mut self.entries).list[k].content = Content::Value(value),
            // Its cases depend on a symbol, so it is worked out where it is used.
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn compile_entry(&self, entry: &Entry) -> Result<Formula> {
        let name = |name: &String| Expr { kind: Kind::Name(name.clone()), span: entry.span.clone() };
        if entry.arguments.is_empty() {
            return resolve::formula(self, &name(&entry.name));
        }
        let zero = Expr { kind: Kind::Number(Rational::default()), span: entry.span.clone() };
        let call = Kind::Call(entry.name.clone(), vec![zero; entry.arguments.len()]);
        resolve::formula(self, &Expr { kind: call, span: entry.span.clone() })
    }

    /// Gives formulas these inputs, which hide any other use of their names.
    pub fn with_inputs(&self, names: &[impl AsRef<str>]) -> Scope {
        let inputs = names.iter().map(|name| name.as_ref().to_owned()).collect();
        Scope { inputs, inputs_are_actions: false, ..self.clone() }
    }

    /// Adds a name, which hides any of the file's own.
    pub fn with_constant(&self, name: &str, value: Value) -> Scope {
        let mut scope = self.clone();
        scope.constants.insert(0, (name.to_owned(), value));
        scope
    }

    /// Makes the inputs one player's action, `me`, and the action that each of the others takes.
    pub fn against_equals(&self, players: Value, stem: Option<String>) -> Scope {
        // The spaces keep formulas from naming these inputs.
        let scope = self.with_inputs(&["own action", "common action"]);
        Scope { equals: Some(players), equals_stem: stem, ..scope }
    }

    pub fn equals_stem(&self) -> Option<&str> {
        self.equals_stem.as_deref()
    }

    /// Also reads names as an answer may spell them: `beta` for `β`, and `q_1` for `q1`.
    pub fn on_paper(&self) -> Scope {
        Scope { is_on_paper: true, ..self.clone() }
    }

    /// Adds `n`.
    pub fn with_player_count(&self, players: usize) -> Scope {
        Scope { players: Some(players), ..self.clone() }
    }

    /// Makes the players' actions the inputs, and adds `n` and `everyone`.
    pub fn with_actions(&self, variables: &[String]) -> Scope {
        Scope { inputs_are_actions: true, ..self.with_inputs(variables).with_player_count(variables.len()) }
    }

    /// Adds `i` and, where actions are the inputs, `me`, `other` and `others`. Players count from 0 here.
    pub fn for_player(&self, player: usize) -> Scope {
        Scope { player: Some(player), ..self.clone() }
    }

    /// Charges compiling and [`Scope::evaluate`] to another budget.
    pub fn with_budget(&self, budget: &Budget) -> Scope {
        Scope { budget: budget.clone(), folded: Arc::default(), ..self.clone() }
    }

    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.index.get(name).map(|&k| &self.entries.list[k])
    }

    /// Where the file defines `name`, if it does.
    pub fn definition_of(&self, name: &str) -> Option<&Span> {
        self.entry(name).map(|entry| &entry.span)
    }

    pub fn has_symbols(&self) -> bool {
        self.entries.list.iter().any(|entry| matches!(entry.content, Content::Value(Value::Symbolic(_))))
    }

    fn is_function(&self, name: &str) -> bool {
        match self.entry(name) {
            _ if self.inputs.iter().any(|input| input == name) => false,
            Some(entry) => !entry.arguments.is_empty(),
            None => Builtin::named(name).is_some(),
        }
    }

    pub fn compile(&self, text: &Text) -> Result<Formula> {
        resolve::formula(self, &parser::parse_with(text, &|name| self.is_function(name))?)
    }

    /// Compiles what would stand between the brackets of a list, and tells whether it says `scoring`. If so, each item
    /// is a position and its score.
    pub fn compile_moves(&self, text: &Text) -> Result<(Formula, bool)> {
        let may_score = self.lookup("scoring").is_none();
        let (moves, scores) = parser::parse_items(text, &|name| self.is_function(name), may_score)?;
        let program = Program { is_scored: scores, ..resolve::program(self, &moves)? };
        Ok((Formula::new(program), scores))
    }

    /// The value of a formula that uses no inputs.
    pub fn evaluate(&self, text: &Text) -> Result<Value> {
        self.compile(text)?.eval(&[], &self.budget)
    }

    /// Reports a fault in any `[let]` entry, whether or not a formula uses it.
    pub fn check_lets(&self) -> Result<()> {
        self.entries.list.iter().filter(|entry| entry.is_let).try_for_each(|entry| self.compile_entry(entry).map(drop))
    }

    /// The `[let]` names that have a value in this scope, in the file's order.
    pub fn named_values(&self) -> Vec<(String, Formula)> {
        let names = self.entries.list.iter().filter(|entry| entry.is_let && entry.arguments.is_empty());
        names.filter_map(|entry| Some((entry.name.clone(), self.compile_entry(entry).ok()?))).collect()
    }

    /// The parameters and fixed symbols whose values are known, in the file's order.
    pub fn parameters(&self) -> Vec<(String, Value)> {
        let known = |entry: &Entry| match &entry.content {
            Content::Value(value) if !value.has_unknowns() => Some((entry.name.clone(), value.clone())),
            _ => None,
        };
        self.entries.list.iter().filter_map(known).collect()
    }
}

impl Definition {
    /// Reads a `[let]` key: a name, or a function's name and arguments, as in `C(q)`.
    pub fn of_let(key: &Text, body: Body) -> Result<Definition> {
        let (name, arguments) = match parser::parse_with(key, &|_| true).map(|expr| expr.kind) {
            Ok(Kind::Call(name, arguments)) if !arguments.is_empty() => {
                let name_of = |argument: &Expr| lexer::name(&Text::verbatim(argument.span.clone()));
                let plain = |argument: &Expr| {
                    if let Kind::Name(name) = &argument.kind { Ok(name.clone()) } else { name_of(argument) }
                };
                (name, arguments.iter().map(plain).collect::<Result<Vec<_>>>()?)
            }
            _ => (lexer::name(key)?, Vec::new()),
        };
        if let Some(twice) = arguments.iter().enumerate().find(|&(k, name)| arguments[..k].contains(name)) {
            return Err(Error::input(format!("the argument `{}` is named twice", twice.1)).at(key.span()));
        }
        Ok(Definition { name, span: key.span().clone(), meaning: Meaning::Let { arguments, body } })
    }

    fn parse(&self, is_function: &dyn Fn(&str) -> bool) -> Result<Entry> {
        let (arguments, content) = match &self.meaning {
            Meaning::Symbol(value) => (Vec::new(), Content::Value(value.clone())),
            Meaning::Parameter(body) => (Vec::new(), Content::Expr(body.parse(is_function)?)),
            Meaning::Let { arguments, body } => (arguments.clone(), Content::Expr(body.parse(is_function)?)),
        };
        let is_let = matches!(self.meaning, Meaning::Let { .. });
        Ok(Entry { name: self.name.clone(), span: self.span.clone(), arguments, content, is_let })
    }
}

impl Body {
    fn parse(&self, is_function: &dyn Fn(&str) -> bool) -> Result<Expr> {
        match self {
            Body::Number(value, span) => Ok(Expr { kind: Kind::Number(value.clone()), span: span.clone() }),
            Body::Formula(text) => parser::parse_with(text, is_function),
            Body::List(items, span) => {
                let items = items.iter().map(|item| item.parse(is_function)).collect::<Result<_>>()?;
                Ok(Expr { kind: Kind::List(items), span: span.clone() })
            }
        }
    }
}

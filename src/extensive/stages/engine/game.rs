//! A game in stages that everyone sees.

use std::ops::Range;

use itertools::Itertools;

use crate::algebra::{RatFn, Var};
use crate::diagnostic::Span;
use crate::formula::{Formula, Scope, Symbols, Value};
use crate::strategic::real::engine::Interval;

/// The inputs of every formula are the variables, in the order of play.
#[derive(Debug, Clone)]
pub struct Game {
    pub players: Vec<Player>,
    pub variables: Vec<Variable>,
    pub stages: Vec<Stage>,
    pub symbols: Symbols,
    pub scope: Scope,
    /// For each input of a formula, its place among the variables.
    pub inputs: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Player {
    pub name: String,
    pub payoff: Formula,
}

#[derive(Debug, Clone)]
pub struct Variable {
    pub name: String,
    pub player: usize,
    pub options: Options,
    pub span: Span,
}

/// What a variable may be, in terms of the earlier ones.
#[derive(Debug, Clone)]
pub enum Options {
    /// A formula for a list.
    Listed(Formula),
    /// A missing end is infinite.
    Interval([Option<End>; 2]),
}

#[derive(Debug, Clone)]
pub struct End {
    pub formula: Formula,
    pub closed: bool,
}

/// The options after one history.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choices {
    Listed(Vec<Value>),
    Interval(Interval),
}

#[derive(Debug, Clone)]
pub struct Stage {
    /// The places of its variables. One player's are all finite or all real.
    pub variables: Range<usize>,
    /// The stage is skipped unless this holds.
    pub when: Option<Formula>,
}

/// The value of one variable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    Skipped,
    Listed(Value),
    /// The variable's own unknown, or a formula of the earlier ones.
    Real(RatFn),
}

impl Variable {
    pub fn is_real(&self) -> bool {
        matches!(self.options, Options::Interval(_))
    }
}

impl Game {
    /// The unknown of the first real variable at or after a place.
    pub fn unknown(&self, place: usize) -> Var {
        self.symbols.names.len() + self.variables[..place].iter().filter(|variable| variable.is_real()).count()
    }

    pub fn real_names(&self) -> Vec<String> {
        self.variables.iter().filter(|variable| variable.is_real()).map(|variable| variable.name.clone()).collect()
    }

    pub fn movers(&self, stage: usize) -> Vec<usize> {
        self.variables[self.stages[stage].variables.clone()].iter().map(|variable| variable.player).unique().collect()
    }

    /// The unknowns that the entries from a place on leave free.
    pub fn free(&self, entries: &[Entry], from: usize) -> Vec<Var> {
        let is_free = |&place: &usize| entries[place] == Entry::Real(RatFn::var(self.unknown(place)));
        (from..entries.len()).filter(is_free).map(|place| self.unknown(place)).collect()
    }

    /// A formula's inputs after a history. A variable that is skipped or yet to come is a split, which no operator accepts.
    pub fn values(&self, history: &[Entry]) -> Vec<Value> {
        let value = |&place: &usize| match history.get(place) {
            Some(Entry::Listed(value)) => value.clone(),
            Some(Entry::Real(value)) => value.clone().into(),
            Some(Entry::Skipped) | None => Value::Split(Default::default()),
        };
        self.inputs.iter().map(value).collect()
    }

    /// The game in which one planner makes every choice, for the sum of the payoffs.
    pub fn planned(&self) -> Game {
        let inputs = Vec::from_iter(0..self.inputs.len());
        let terms = self.players.iter().map(|player| (Value::Int(1), player.payoff.clone(), inputs.clone()));
        let payoff = Formula::weighted_sum(inputs.len(), terms.collect(), self.players[0].payoff.span().clone());
        let mut stages = Vec::new();
        for stage in &self.stages {
            let alone = |place: usize| Stage { variables: place..place + 1, when: stage.when.clone() };
            stages.extend(stage.variables.clone().map(alone));
        }
        Game {
            players: vec![Player { name: String::new(), payoff }],
            variables: self.variables.iter().map(|variable| Variable { player: 0, ..variable.clone() }).collect(),
            stages,
            ..self.clone()
        }
    }
}

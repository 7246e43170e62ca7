//! A game: a sum of components, each a position under the rules of its part.

use std::fmt;
use std::sync::Arc;

use super::rulesets::{Convention, Rules, Shape};
use crate::formula::{Scope, Value};
use crate::num::Int;

/// A heap is a whole number, a pair a list of two, and a vertex its name.
pub type Position = Value;

/// A player of a partizan game. Positive values favour Left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    pub fn other(self) -> Side {
        if self == Side::Left { Side::Right } else { Side::Left }
    }

    pub fn sign(self) -> i64 {
        if self == Side::Left { 1 } else { -1 }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Side::Left { "Left" } else { "Right" })
    }
}

#[derive(Debug, Clone)]
pub struct Game {
    pub parts: Vec<Part>,
    /// Whether the last player to move loses.
    pub misere: bool,
    /// The file's parameters, for formulas about the game.
    pub scope: Scope,
}

#[derive(Debug, Clone)]
pub struct Part {
    pub rules: Arc<Rules>,
    pub start: Vec<Position>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Component {
    /// An index into `Game::parts`.
    pub part: usize,
    pub position: Position,
}

/// A move in a sum.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// An index into the sum.
    pub component: usize,
    /// The positions that replace the component.
    pub to: Vec<Position>,
}

impl Game {
    /// A game of one part, with no parameters.
    pub fn new(rules: Arc<Rules>, start: Vec<Position>, misere: bool) -> Game {
        Game { parts: vec![Part { rules, start }], misere, scope: Scope::default() }
    }

    /// Impartial parts may stand in a partizan sum.
    pub fn convention(&self) -> Convention {
        self.parts.iter().map(|part| part.rules.convention()).max().unwrap_or(Convention::Impartial)
    }

    pub fn start(&self) -> Vec<Component> {
        let parts = self.parts.iter().enumerate();
        parts
            .flat_map(|(part, it)| it.start.iter().map(move |position| Component::new(part, position.clone())))
            .collect()
    }

    /// The position that a part starts from with one heap of this size.
    pub fn heap(&self, part: usize, size: usize) -> Component {
        Component::new(part, self.parts[part].rules.opening(size.into()))
    }

    pub fn rules(&self, component: &Component) -> &Rules {
        &*self.parts[component.part].rules
    }
}

impl Part {
    /// How many counts make a position, so that positions can be tabulated: 1 for heaps, 2 for pairs. A limited
    /// heap goes with its opening limit. There is none for graphs, or for states that hold lists or labels.
    pub fn dimension(&self) -> Option<usize> {
        let is_count = |value: &Value| value.to_int().is_some_and(|count| count >= Int::ZERO);
        match self.rules.shape() {
            Shape::Heap | Shape::LimitedHeap => Some(1),
            Shape::TwoHeaps => Some(2),
            Shape::Vertex(_) | Shape::Board => None,
            Shape::State(names) => {
                self.start.iter().flat_map(|it| coordinates(names, it)).all(is_count).then_some(names.len())
            }
        }
    }

    /// The largest count in a starting position, or `usize::MAX` if it is larger.
    pub fn largest_count(&self) -> usize {
        let counts = self.start.iter().flat_map(|it| it.as_list().unwrap_or(std::slice::from_ref(it)));
        counts.filter_map(Value::to_int).map(|count| count.try_into().unwrap_or(usize::MAX)).max().unwrap_or(0)
    }
}

impl Component {
    pub fn new(part: usize, position: Position) -> Component {
        Component { part, position }
    }
}

impl Move {
    /// The move to an item of a ruleset's moves.
    pub fn new(component: usize, option: &Value) -> Move {
        Move { component, to: pieces(option).to_vec() }
    }

    /// The sum after this move.
    pub fn apply(&self, sum: &[Component]) -> Vec<Component> {
        let part = sum[self.component].part;
        let mut after = sum.to_vec();
        after.splice(self.component..=self.component, self.to.iter().map(|to| Component::new(part, to.clone())));
        after
    }
}

/// The positions that an item of a ruleset's moves leaves.
pub fn pieces(option: &Value) -> &[Position] {
    if let Value::Split(pieces) = option { pieces } else { std::slice::from_ref(option) }
}

/// The values of a state's names.
pub fn coordinates<'a>(names: &[String], position: &'a Position) -> &'a [Value] {
    if names.len() == 1 { std::slice::from_ref(position) } else { position.parts() }
}

pub fn pair(first: impl Into<Int>, second: impl Into<Int>) -> Position {
    Value::List([Value::from(first.into()), Value::from(second.into())].into())
}

/// The size of a position whose rules make it a heap.
pub fn as_heap(position: &Position) -> Int {
    match position {
        Value::Int(size) => Int::from(*size),
        _ => position.to_int().expect("a heap is a whole number"),
    }
}

/// The two numbers of a position whose rules make it a pair.
pub fn as_pair(position: &Position) -> (Int, Int) {
    (as_heap(&position.parts()[0]), as_heap(&position.parts()[1]))
}

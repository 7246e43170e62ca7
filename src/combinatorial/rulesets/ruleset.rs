//! What a ruleset must say, and what it may add.

use std::fmt::Debug;

use itertools::Itertools;

use super::heaps;
use super::positions::among_options;
use crate::combinatorial::game::{Part, Position, Side};
use crate::combinatorial::impartial::engine::{Collector, Graph, Sequence, Sweep, Values};
use crate::combinatorial::partizan::engine::FormValues;
use crate::diagnostic::Result;
use crate::document::figure::Chart;
use crate::document::{Document, Line};
use crate::formula::Value;
use crate::limits::Budget;
use crate::num::{Int, Rational};

pub type Rules = dyn Ruleset;

pub type Moves<'a> = Box<dyn Iterator<Item = Value> + 'a>;

/// The positions that a written move leaves, or a clause that says why there is no such move.
pub type Reading = std::result::Result<Vec<Position>, String>;

/// What a position is made of. Tables, pictures and answer sheets go by this.
#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
    /// A number of counters.
    Heap,
    /// A heap, and the most that the next move may take.
    LimitedHeap,
    /// Two heaps whose order does not matter.
    TwoHeaps,
    /// A vertex of a graph that is given in full.
    Vertex(&'a Graph),
    /// Values for these names. With one name, the position is that name's value.
    State(&'a [String]),
    /// Something that only the ruleset can read, such as a picture.
    Board,
}

/// Which theory a ruleset belongs to. A sum belongs to the latest of its parts'.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convention {
    Impartial,
    Partizan,
    Scoring,
}

/// What a theorem says about all positions.
#[derive(Debug, Clone)]
pub struct Law {
    pub statement: Line,
    pub repetition: Option<Repetition>,
}

/// How a sequence of heaps' values repeats.
#[derive(Debug, Clone)]
pub enum Repetition {
    Periodic {
        start: usize,
        length: Int,
    },
    /// With the reason, as a sentence.
    Never(&'static str),
}

/// The rules of one game. The first four methods define it; the others word it better or answer faster.
pub trait Ruleset: Debug + Send + Sync {
    /// The options of a position, each once: a position, or a `Value::Split` of several. They are made on demand,
    /// so a huge heap costs only as much as is asked for. In a partizan game these are both players'.
    fn moves<'a>(&'a self, from: &Position, budget: &Budget) -> Result<Moves<'a>>;

    fn shape(&self) -> Shape<'_>;

    /// A name short enough for a table.
    fn name(&self) -> String;

    /// What a move is, as a sentence.
    fn description(&self) -> String;

    fn convention(&self) -> Convention {
        Convention::Impartial
    }

    /// One player's options. A partizan ruleset defines this, and gets `moves` from `either_side`.
    fn moves_for<'a>(&'a self, _side: Side, from: &Position, budget: &Budget) -> Result<Moves<'a>> {
        self.moves(from, budget)
    }

    /// In a scoring game, the options with what the mover gets for each, perhaps with repeats.
    fn scored_moves(&self, from: &Position, budget: &Budget) -> Result<Vec<(Position, Rational)>> {
        Ok(self.moves(from, budget)?.map(|option| (option, Rational::default())).collect())
    }

    /// Whether [`Ruleset::prize`] can be other than 0.
    fn has_prize(&self) -> bool {
        false
    }

    /// In a scoring game, what the first player gets at the last position.
    fn prize(&self, _last: &Position, _budget: &Budget) -> Result<Rational> {
        Ok(Rational::default())
    }

    /// Whether a position exists, if the file says which do.
    fn admits(&self, _position: &Position, _budget: &Budget) -> Option<bool> {
        None
    }

    /// The empty board of this size, for a table by size.
    fn of_size(&self, _rows: usize, _columns: usize) -> Option<Position> {
        None
    }

    /// The position in which play starts with a heap of this size.
    fn opening(&self, heap: Int) -> Position {
        heap.into()
    }

    /// Whether a value that someone wrote down is a position.
    fn is_position(&self, value: &Value) -> bool {
        let is_count = |value: &Value| heaps::count(value).is_some();
        match self.shape() {
            Shape::Heap => is_count(value),
            Shape::LimitedHeap | Shape::TwoHeaps => {
                matches!(value.as_list(), Some([a, b]) if is_count(a) && is_count(b))
            }
            Shape::Vertex(graph) => graph.contains(value),
            Shape::Board => false,
            Shape::State(names) => names.len() == 1 || value.as_list().is_some_and(|list| list.len() == names.len()),
        }
    }

    /// Whether the moves come from the user's formulas. Those are costly to ask, and need not make sense everywhere.
    fn is_user_defined(&self) -> bool {
        false
    }

    /// Whether a position might come back.
    fn may_cycle(&self) -> bool {
        matches!(self.shape(), Shape::Vertex(_) | Shape::State(_))
    }

    /// Hands one player's options, or with none both players', to a search, which does not mind repeats.
    fn collect_moves(&self, side: Option<Side>, from: &Position, into: &mut Collector, budget: &Budget) -> Result<()> {
        let moves = side.map_or_else(|| self.moves(from, budget), |side| self.moves_for(side, from, budget))?;
        into.push_all(from, moves, budget)
    }

    /// An array of the values up to a position, for rules that can fill one quicker than a search would.
    fn sweep(&self, _corner: &Position, _budget: &Budget) -> Option<Sweep> {
        None
    }

    // Wording.

    /// A position for people, on one line.
    fn show(&self, position: &Position) -> String {
        position.to_string()
    }

    /// A position in several lines of fixed width, where that helps.
    fn drawing(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Where the file allows a move.
    fn source_of_move(&self, _from: &Position, _option: &Value, _budget: &Budget) -> Option<String> {
        None
    }

    /// A move as an instruction. In a sum, `component` is what to call the position, such as "heap 2".
    fn instruction(&self, from: &Position, to: &[Position], component: Option<&str>) -> String {
        match (self.shape(), component) {
            (Shape::Heap, _) => heaps::instruction(from, to, component),
            (_, Some(component)) => format!("move {component} from {from} to {}", heaps::left(to)),
            (_, None) => format!("move from {from} to {}", heaps::left(to)),
        }
    }

    /// Introduces a table by heap size, where [`Ruleset::opening`] adds something to the heap.
    fn opening_caption(&self) -> Option<String> {
        None
    }

    /// Reads `written` as what a move leaves of `from`. By default it is looked for among all the options.
    fn read_move(&self, from: &Position, written: &[Value], budget: &Budget) -> Result<Reading> {
        among_options(self, from, written, budget)
    }

    /// Names that a student's formula may use.
    fn constants(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    // Theorems. Each is tested against a search that knows only `moves`.

    /// Whether a heap can move to every smaller heap and nowhere else.
    fn plays_as_nim(&self) -> bool {
        false
    }

    /// Whether each position stands for the Nim heap of its Grundy value in misère sums too. That holds if no move
    /// splits, and every position of value 0 that has a move can move to value 1.
    fn reduces_to_misere_nim(&self) -> bool {
        self.plays_as_nim()
    }

    /// A quicker way to Grundy values than search.
    fn values(&self) -> Option<Box<dyn Values>> {
        None
    }

    /// A quicker way to a partizan game's values than search over `moves_for`.
    fn form_values(&self) -> Option<Box<dyn FormValues>> {
        None
    }

    /// Whether a Grundy value needs a table of all smaller positions, although an outcome does not.
    fn values_are_costly(&self) -> bool {
        false
    }

    /// The misère outcomes of single heaps: 0 for a loss and 1 for a win.
    fn misere_outcomes(&self) -> Option<Sequence> {
        None
    }

    /// Whether the player to move loses a position played alone.
    fn is_losing(&self, _position: &Position, _misere: bool) -> Option<bool> {
        None
    }

    /// The options that are lost when played alone, or at least `most` of them.
    fn losing_options(&self, _from: &Position, _misere: bool, _most: usize) -> Option<Vec<Value>> {
        None
    }

    /// All the losing positions, smallest first.
    fn losing_positions(&self, _misere: bool) -> Option<Moves<'_>> {
        None
    }

    /// What `analyze` says, where nothing needs computing.
    fn law(&self, _misere: bool) -> Option<Law> {
        None
    }

    /// Why the range that a [`Sequence`] checks is enough to prove its period, as a clause.
    fn induction_step(&self) -> &'static str {
        "Past that range, a value depends only on heaps that are periodic"
    }

    /// A model answer to `losing_when`.
    fn losing_condition(&self, _misere: bool) -> Option<String> {
        None
    }

    /// A model answer to `grundy_formula`.
    fn grundy_formula(&self) -> Option<String> {
        None
    }

    /// The working that finds who wins a position played alone.
    fn explain_outcome(&self, _position: &Position, _misere: bool) -> Option<Document> {
        None
    }

    /// The working that finds the Grundy values of these positions.
    fn explain_values(&self, _positions: &[Position]) -> Option<Document> {
        None
    }

    /// A picture that says more than the usual chart of the table.
    fn chart(&self, _part: &Part, _misere: bool, _up_to: Option<usize>) -> Option<Result<Chart>> {
        None
    }
}

impl Rules {
    /// Whether a position is just a heap of counters.
    pub fn is_heap_game(&self) -> bool {
        matches!(self.shape(), Shape::Heap)
    }

    /// The graph of all positions, if it is given in full.
    pub fn graph(&self) -> Option<&Graph> {
        if let Shape::Vertex(graph) = self.shape() { Some(graph) } else { None }
    }

    /// The names of a position's coordinates, if it has any.
    pub fn state_names(&self) -> &[String] {
        if let Shape::State(names) = self.shape() { names } else { &[] }
    }

    /// The position with this name, where positions have names.
    pub fn position_named(&self, name: &str) -> Option<Position> {
        self.graph().map(|_| Graph::vertex(name))
    }

    /// What a move leaves of one component, for people.
    pub fn show_option(&self, pieces: &[Position]) -> String {
        if pieces.is_empty() { "nothing".into() } else { pieces.iter().map(|piece| self.show(piece)).join(" + ") }
    }

    /// A position as [`Ruleset::read_move`] expects it.
    pub fn written<'a>(&self, position: &'a Position) -> &'a [Value] {
        match self.shape() {
            Shape::TwoHeaps => position.parts(),
            Shape::LimitedHeap => &position.parts()[..1],
            _ => std::slice::from_ref(position),
        }
    }
}

impl Law {
    /// The period, if it holds from heap 0.
    pub fn pure_period(&self) -> Option<&Int> {
        if let Some(Repetition::Periodic { start: 0, length }) = &self.repetition { Some(length) } else { None }
    }
}

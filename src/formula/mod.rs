//! The formula language: parsed once, resolved in a [`Scope`], then evaluated over numbers or polynomials.

mod arithmetic;
mod boards;
mod builtin;
mod columns;
mod expectation;
mod glance;
mod inspect;
mod lexer;
mod lists;
mod machine;
mod measure;
mod meter;
mod names;
mod node;
mod oracle;
mod parser;
mod recursion;
mod resolve;
mod scope;
mod small;
mod stripes;
pub mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod types;
mod value;
mod word_lists;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use boards::{Cell, cell_regions, free_cells};
pub use columns::ROWS;
pub use lexer::{name, plain};
pub use oracle::Oracle;
pub use scope::{Body, Definition, Meaning, Scope};
pub use stripes::{Stripe, Stripes};
pub use text::Text;
pub use types::Type;
pub use value::Value;

use self::machine::{Machine, State};
use self::meter::{MAX_STEPS, Meter};
use self::node::{Node, Op};
use self::oracle::NoCases;
use self::small::Words;
use crate::diagnostic::{Error, Result, Span};
use crate::limits::Budget;

/// The names left unknown in a game. Symbol `j` is the polynomial variable `j`.
#[derive(Debug, Clone, Default)]
pub struct Symbols {
    pub names: Vec<String>,
    /// Conditions on the symbols. They have no inputs.
    pub assume: Vec<Formula>,
    /// The one that stands for the number of players.
    pub count: Option<usize>,
}

struct Program {
    root: Node,
    /// The `[let]` entries that it uses.
    routines: Vec<Node>,
    inputs: usize,
    /// One past the last input that it reads.
    inputs_used: usize,
    /// Whether it uses `i` or a variable such as `x1`.
    singles_out_a_player: bool,
    written_as: Type,
    /// Whether it lists moves that each come with a score.
    is_scored: bool,
}

#[derive(Clone)]
pub struct Formula(Arc<Shared>);

/// A program, with the faster forms that are made of it when first needed.
struct Shared {
    program: Program,
    small: OnceLock<small::Compiled>,
    stripes: OnceLock<stripes::Compiled>,
}

impl Formula {
    fn new(program: Program) -> Formula {
        Formula(Arc::new(Shared { program, small: OnceLock::new(), stripes: OnceLock::new() }))
    }

    pub fn constant(value: Value, span: Span) -> Formula {
        let written_as = if value.is_number() { Type::Number } else { Type::Other };
        let root = Node { op: Op::Const(value), span };
        Formula::new(Program {
            root,
            routines: Vec::new(),
            inputs: 0,
            inputs_used: 0,
            singles_out_a_player: false,
            written_as,
            is_scored: false,
        })
    }

    fn program(&self) -> &Program {
        &self.0.program
    }

    fn compiled(&self) -> &small::Compiled {
        self.0.small.get_or_init(|| small::compile(self.program()))
    }

    pub fn span(&self) -> &Span {
        &self.program().root.span
    }

    pub fn type_of(&self) -> Type {
        self.program().written_as
    }

    /// The value, if it depends on no input or symbol.
    pub fn as_constant(&self) -> Option<&Value> {
        match &self.program().root.op {
            Op::Const(value) if !value.has_unknowns() => Some(value),
            _ => None,
        }
    }

    /// Whether it provably depends only on `me` and on the others' actions in no particular order. A game is
    /// symmetric if every player has the same actions and the same such formula.
    pub fn is_symmetric(&self) -> bool {
        inspect::is_symmetric(self.program())
    }

    /// The labels that it compares actions with, so that a misspelt one can be reported.
    pub fn sought_labels(&self) -> Vec<(Arc<str>, Span)> {
        inspect::sought_labels(self.program())
    }

    /// The value may hold unknowns, but no case may depend on them.
    pub fn eval(&self, inputs: &[Value], budget: &Budget) -> Result<Value> {
        self.eval_with(inputs, &mut NoCases, budget)
    }

    pub fn eval_with(&self, inputs: &[Value], oracle: &mut dyn Oracle, budget: &Budget) -> Result<Value> {
        let mut evaluator = self.evaluator(budget);
        let value = evaluator.value_with(inputs, oracle)?;
        evaluator.state.meter.report().map(|()| value)
    }

    /// Each board that is cut into `regions` on the way to the value, with those regions.
    pub fn boards_cut(&self, inputs: &[Value], budget: &Budget) -> Result<Vec<(Value, Value)>> {
        let mut evaluator = self.evaluator(budget);
        evaluator.state.boards = Some(Vec::new());
        evaluator.value(inputs)?;
        Ok(evaluator.state.boards.unwrap_or_default())
    }

    /// For evaluating many times.
    pub fn evaluator(&self, budget: &Budget) -> Evaluator<'_> {
        Evaluator {
            formula: self,
            state: State::new(Meter::new(budget, MAX_STEPS)),
            registers: Vec::new(),
            items: Vec::new(),
            scratch: Vec::new(),
        }
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formula({:?})", self.span().text())
    }
}

pub struct Evaluator<'a> {
    formula: &'a Formula,
    state: State,
    registers: Vec<i64>,
    items: Vec<i64>,
    scratch: Vec<i64>,
}

impl<'a> Evaluator<'a> {
    pub fn value(&mut self, inputs: &[Value]) -> Result<Value> {
        self.value_with(inputs, &mut NoCases)
    }

    fn value_with(&mut self, inputs: &[Value], oracle: &mut dyn Oracle) -> Result<Value> {
        let program = self.formula.program();
        if inputs.len() < program.inputs_used {
            return Err(Error::input("this must be a fixed value, so it cannot use a variable").at(self.formula.span()));
        }
        self.state.meter.restart();
        self.state.meter.tick(1)?;
        self.state.locals.clear();
        Machine::new(&program.routines, inputs, &mut self.state, oracle).eval(&program.root)
    }

    /// The value, if it and every step towards it is a machine word. Otherwise ask [`Evaluator::value`].
    #[inline]
    pub fn small(&mut self, inputs: &[i64]) -> Option<i64> {
        self.prepare(inputs)?.number.as_ref()?.get(&mut self.words())
    }

    /// As [`Evaluator::small`], for up to [`ROWS`] rows at once. `load` fills the column of one input.
    pub fn small_rows(&mut self, rows: usize, load: impl Fn(usize, &mut [i64])) -> Option<&[i64]> {
        let columns = self.formula.compiled().columns.as_ref()?;
        self.state.meter.restart();
        self.state.meter.tick(columns.cost(rows)).ok()?;
        columns.run(rows, &mut self.scratch, load)
    }

    #[inline]
    fn words(&mut self) -> Words<'_> {
        let Evaluator { registers, items, scratch, state, .. } = self;
        items.clear();
        Words { registers, items, scratch, meter: &mut state.meter }
    }

    #[inline]
    fn prepare(&mut self, inputs: &[i64]) -> Option<&'a small::Compiled> {
        let program = self.formula.program();
        let compiled = self.formula.compiled();
        self.registers.resize(compiled.registers, 0);
        self.registers[..program.inputs].copy_from_slice(inputs.get(..program.inputs)?);
        self.state.meter.restart();
        self.state.meter.tick(compiled.steps).ok().map(|()| compiled)
    }
}

//! A weighted sum of other formulas, such as an expected payoff.

use super::machine::{Machine, State};
use super::meter::{MAX_STEPS, Meter};
use super::node::{Node, Op};
use super::syntax::Operator;
use super::{Formula, Program, Type, Value};
use crate::diagnostic::{Result, Span};

/// What one input of a term's formula is given.
#[derive(Debug, Clone)]
pub enum Argument {
    Input(usize),
    Fixed(Value),
}

impl Formula {
    /// The sum, over the terms, of a weight times a formula of these arguments.
    pub fn weighted_sum(inputs: usize, terms: Vec<(Value, Formula, Vec<Argument>)>, span: Span) -> Formula {
        let node = |op| Node { op, span: span.clone() };
        let argument = |argument| match argument {
            Argument::Input(slot) => node(Op::Input(slot)),
            Argument::Fixed(value) => node(Op::Const(value)),
        };
        let term = |(weight, formula, arguments): (Value, Formula, Vec<Argument>)| {
            let value = Op::Nested(formula, arguments.into_iter().map(argument).collect());
            (Operator::Add, node(Op::Chain(node(Op::Const(weight)).into(), vec![(Operator::Multiply, node(value))])))
        };
        let root = node(Op::Chain(node(Op::Const(Value::Int(0))).into(), terms.into_iter().map(term).collect()));
        let routines = Vec::new();
        Formula::new(Program {
            root,
            routines,
            inputs,
            inputs_used: inputs,
            singles_out_a_player: true,
            written_as: Type::Number,
        })
    }
}

impl Machine<'_> {
    pub fn nested(&mut self, formula: &Formula, inputs: &[Value]) -> Result<Value> {
        let program = formula.program();
        let mut state = State::new(Meter::new(&self.state.meter.budget, MAX_STEPS));
        let value = Machine::new(&program.routines, inputs, &mut state, self.oracle).eval(&program.root)?;
        state.meter.report().map(|()| value)
    }
}

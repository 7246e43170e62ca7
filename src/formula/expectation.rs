//! A weighted sum of other formulas, such as an expected payoff.

use super::machine::{Machine, State};
use super::meter::{MAX_STEPS, Meter};
use super::node::{Node, Op};
use super::syntax::Operator;
use super::{Formula, Program, Type, Value};
use crate::diagnostic::{Result, Span};

impl Formula {
    /// The sum, over the terms, of a weight times a formula whose own inputs are the listed ones.
    pub fn weighted_sum(inputs: usize, terms: Vec<(Value, Formula, Vec<usize>)>, span: Span) -> Formula {
        let node = |op| Node { op, span: span.clone() };
        let term = |(weight, formula, arguments): (Value, Formula, Vec<usize>)| {
            let value = Op::Nested(formula, arguments.into_iter().map(|slot| node(Op::Input(slot))).collect());
            (Operator::Add, node(Op::Chain(node(Op::Const(weight)).into(), vec![(Operator::Multiply, node(value))])))
        };
        let root = node(Op::Chain(node(Op::Const(Value::Int(0))).into(), terms.into_iter().map(term).collect()));
        let routines = Vec::new();
        Formula::new(Program {
            is_scored: false,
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

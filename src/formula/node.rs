//! A formula with its names resolved and its constant parts worked out.

use std::sync::{Arc, OnceLock};

use super::builtin::Builtin;
use super::recursion::Callee;
use super::syntax::{Comparison, Operator, Pattern};
use super::{Formula, Value};
use crate::diagnostic::Span;

#[derive(Debug)]
pub struct Node {
    pub op: Op,
    pub span: Span,
}

#[derive(Debug)]
pub enum Op {
    Const(Value),
    Input(usize),
    /// `everyone`, or `others`: the inputs except one.
    Crowd {
        except: Option<usize>,
    },
    /// A function's argument or a comprehension's variable, counted from the first of its routine.
    Local(usize),
    /// A `[let]` name: a routine that runs at most once an evaluation.
    Memo(usize),
    /// A `[let]` function: a routine and its arguments.
    Apply(usize, Vec<Node>),
    /// A call of a function from within itself.
    Recur(Arc<OnceLock<Callee>>, Vec<Node>),
    /// Another formula, and its inputs.
    Nested(Formula, Vec<Node>),
    Builtin(Builtin, Vec<Node>),
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Power(Box<Node>, Box<Node>),
    Compare(Box<Node>, Vec<(Comparison, Node)>),
    Not(Box<Node>),
    /// `and` ends at the first false part, `or` at the first true one.
    Logic {
        ends_on: bool,
        parts: Vec<Node>,
    },
    Cases(Vec<(Node, Node)>, Box<Node>),
    List(Vec<Node>),
    /// Low, high and step.
    Range(Box<[Node; 3]>),
    Comprehension(Box<Node>, Vec<Clause>),
    Index(Box<Node>, Box<Node>),
    /// Low, high, and a condition on the next local.
    Measure(Box<[Node; 3]>),
}

#[derive(Debug)]
pub enum Clause {
    /// Binds the next local to each item in turn.
    For(Node),
    /// Binds a local to each name in the pattern.
    Unpack(Node, Pattern),
    If(Node),
}

impl Node {
    pub fn children(&self) -> Vec<&Node> {
        match &self.op {
            Op::Const(_) | Op::Input(_) | Op::Crowd { .. } | Op::Local(_) | Op::Memo(_) => Vec::new(),
            Op::Apply(_, parts)
            | Op::Recur(_, parts)
            | Op::Nested(_, parts)
            | Op::Builtin(_, parts)
            | Op::Logic { parts, .. }
            | Op::List(parts) => parts.iter().collect(),
            Op::Chain(first, rest) => std::iter::once(&**first).chain(rest.iter().map(|step| &step.1)).collect(),
            Op::Compare(first, rest) => std::iter::once(&**first).chain(rest.iter().map(|step| &step.1)).collect(),
            Op::Power(a, b) | Op::Index(a, b) => vec![a, b],
            Op::Not(inner) => vec![inner],
            Op::Cases(cases, otherwise) => cases.iter().flat_map(|(a, b)| [a, b]).chain([&**otherwise]).collect(),
            Op::Range(parts) | Op::Measure(parts) => parts.iter().collect(),
            Op::Comprehension(item, clauses) => clauses
                .iter()
                .map(|(Clause::For(node) | Clause::Unpack(node, _) | Clause::If(node))| node)
                .chain([&**item])
                .collect(),
        }
    }
}

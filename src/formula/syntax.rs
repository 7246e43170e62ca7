//! The tree of a formula as it was written.

pub use super::parser::parse;
use crate::algebra::Relation;
use crate::diagnostic::Span;
use crate::num::Rational;

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

/// Runs of one precedence are flat, so a long sum is not a deep tree.
#[derive(Debug, Clone)]
pub enum Kind {
    Number(Rational),
    /// A number such as `2e1`, with the name that its exponent could be read as.
    Scientific(Rational, String),
    Label(String),
    Name(String),
    /// `(a)`
    Group(Box<Expr>),
    Negate(Box<Expr>),
    /// A sum or a product, worked from the left.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Power(Box<Expr>, Box<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// Conditions with their values, then the value if none holds.
    Cases(Vec<(Expr, Expr)>, Box<Expr>),
    List(Vec<Expr>),
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    Comprehension(Box<Expr>, Vec<Clause>),
    Index(Box<Expr>, Box<Expr>),
    Call(String, Vec<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Multiplication without a sign, as in `2q`.
    Juxtapose,
    Divide,
    FloorDivide,
    Remainder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Is(Relation),
    In,
    NotIn,
}

#[derive(Debug, Clone)]
pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
}

/// What `for` binds: `x`, or `(row, column)`.
#[derive(Debug, Clone)]
pub enum Pattern {
    Name(String),
    Tuple(Vec<Pattern>),
}

impl Pattern {
    pub fn names(&self) -> Vec<String> {
        match self {
            Pattern::Name(name) => vec![name.clone()],
            Pattern::Tuple(parts) => parts.iter().flat_map(Pattern::names).collect(),
        }
    }
}

//! Formulas laid out as in a textbook, for TeX and MathML to spell.

use crate::algebra::Relation;
use crate::formula::Text;
use crate::formula::syntax::{self, Comparison, Expr, Kind, Operator};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    Number(String),
    Letter(char),
    /// A name of several letters.
    Word(String),
    /// Upright words, such as a label.
    Text(String),
    Function(String),
    Sign(Sign),
    Row(Vec<Node>),
    Fraction(Box<Node>, Box<Node>),
    Root(Box<Node>),
    Power(Box<Node>, Box<Node>),
    Index(Box<Node>, Box<Node>),
    Bracketed(Box<Node>),
}

/// A sign in both notations. TeX's comes with the spaces around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sign {
    pub tex: &'static str,
    pub unicode: &'static str,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Stands between two things, and may end a line.
    Joins,
    /// Stands between two things that stay on one line.
    Binds,
    Opens,
    Closes,
    /// Stands for a value.
    Alone,
}

pub const fn sign(tex: &'static str, unicode: &'static str, role: Role) -> Node {
    Node::Sign(Sign { tex, unicode, role })
}

pub const NEGATIVE: Node = sign("-", "−", Role::Opens);
pub const COMMA: Node = sign(", ", ",", Role::Joins);
const INFINITY: Node = sign(r"\infty", "∞", Role::Alone);

/// The layout of a formula, if it parses.
pub fn formula(text: &str) -> Option<Node> {
    match text {
        "inf" => Some(INFINITY),
        "-inf" => Some(Node::Row(vec![NEGATIVE, INFINITY])),
        _ if text.bytes().all(|b| b.is_ascii_digit()) => Some(Node::Number(text.into())),
        _ => expression(&syntax::parse(&Text::new("", text)).ok()?),
    }
}

impl Node {
    /// Whether brackets around it must grow.
    pub fn is_tall(&self) -> bool {
        match self {
            Node::Fraction(..) => true,
            Node::Row(parts) => parts.iter().any(Node::is_tall),
            Node::Root(inner) | Node::Bracketed(inner) => inner.is_tall(),
            Node::Power(base, script) | Node::Index(base, script) => base.is_tall() || script.is_tall(),
            _ => false,
        }
    }

    /// Whether it would run together with a factor before it.
    fn needs_dot(&self) -> bool {
        match self {
            Node::Row(parts) => parts.first().is_some_and(Node::needs_dot),
            Node::Power(base, _) | Node::Index(base, _) => base.needs_dot(),
            _ => matches!(self, Node::Number(_)) || *self == NEGATIVE,
        }
    }
}

/// One flat row, however its parts nest.
fn row(parts: impl IntoIterator<Item = Node>) -> Node {
    let mut flat = Vec::new();
    for part in parts {
        match part {
            Node::Row(inner) if flat.is_empty() => flat = inner,
            Node::Row(inner) => flat.extend(inner),
            part => flat.push(part),
        }
    }
    Node::Row(flat)
}

fn expression(expr: &Expr) -> Option<Node> {
    Some(match &expr.kind {
        Kind::Number(_) | Kind::Scientific(..) => Node::Number(expr.span.text().into()),
        Kind::Label(label) => Node::Text(label.clone()),
        Kind::Name(word) => name(word),
        Kind::Group(inner) => Node::Bracketed(expression(inner)?.into()),
        Kind::Negate(inner) => row([NEGATIVE, expression(inner)?]),
        Kind::Chain(first, rest) => chain(first, rest)?,
        Kind::Power(base, exponent) => Node::Power(expression(base)?.into(), bare(exponent)?.into()),
        Kind::Compare(first, rest) => rest.iter().try_fold(expression(first)?, |left, (comparison, right)| {
            Some(row([left, relation(*comparison), expression(right)?]))
        })?,
        Kind::Not(inner) => row([sign(r"\text{not } ", "not\u{a0}", Role::Opens), expression(inner)?]),
        Kind::And(parts) => joined(parts, sign(r" \text{ and } ", "and", Role::Joins))?,
        Kind::Or(parts) => joined(parts, sign(r" \text{ or } ", "or", Role::Joins))?,
        Kind::List(items) => Node::Bracketed(joined(items, COMMA)?.into()),
        Kind::Range { low, high, step: None } => {
            row([expression(low)?, COMMA, sign(r"\ldots", "…", Role::Alone), COMMA, expression(high)?])
        }
        Kind::Index(list, index) => Node::Index(row([expression(list)?]).into(), expression(index)?.into()),
        Kind::Call(function, arguments) => call(function, joined(arguments, COMMA)?),
        _ => return None,
    })
}

/// Without the brackets that a fraction bar or a superscript makes needless.
fn bare(expr: &Expr) -> Option<Node> {
    expression(if let Kind::Group(inner) = &expr.kind { inner } else { expr })
}

fn joined(parts: &[Expr], separator: Node) -> Option<Node> {
    let parts = parts.iter().map(expression).collect::<Option<Vec<_>>>()?;
    Some(row(itertools::intersperse(parts, separator)))
}

/// Each quotient nests the product before it, and the drawers recurse.
const MAX_QUOTIENTS: usize = 20;

fn chain(first: &Expr, rest: &[(Operator, Expr)]) -> Option<Node> {
    if rest.iter().filter(|(operator, _)| *operator == Operator::Divide).count() > MAX_QUOTIENTS {
        return None;
    }
    let mut left = if rest.first()?.0 == Operator::Divide { bare(first)? } else { expression(first)? };
    for (k, (operator, expr)) in rest.iter().enumerate() {
        let right = if *operator == Operator::Divide { bare(expr)? } else { expression(expr)? };
        left = match operator {
            Operator::Add => row([left, sign(" + ", "+", Role::Joins), right]),
            Operator::Subtract => row([left, sign(" - ", "−", Role::Joins), right]),
            Operator::Divide if k == 0 && matches!(first.kind, Kind::Group(_)) => {
                Node::Fraction(left.into(), right.into())
            }
            Operator::Divide => signed_fraction(left, right),
            Operator::FloorDivide => floor(row([left, sign(" / ", "/", Role::Binds), right])),
            Operator::Remainder => row([left, sign(r" \bmod ", "mod", Role::Binds), right]),
            _ if right.needs_dot() => row([left, sign(r" \cdot ", "⋅", Role::Binds), right]),
            Operator::Multiply | Operator::Juxtapose => row([left, sign(" ", "\u{2062}", Role::Binds), right]),
        };
    }
    Some(left)
}

/// A product over `bottom`, with its minus sign in front of the bar.
fn signed_fraction(top: Node, bottom: Node) -> Node {
    match top {
        Node::Row(parts) if parts.first() == Some(&NEGATIVE) => {
            row([NEGATIVE, Node::Fraction(row(parts.into_iter().skip(1)).into(), bottom.into())])
        }
        top => Node::Fraction(top.into(), bottom.into()),
    }
}

fn floor(inner: Node) -> Node {
    row([sign(r"\lfloor ", "⌊", Role::Opens), inner, sign(r" \rfloor", "⌋", Role::Closes)])
}

fn call(function: &str, arguments: Node) -> Node {
    match function {
        "sqrt" => Node::Root(arguments.into()),
        "abs" => row([sign(r"\lvert ", "|", Role::Opens), arguments, sign(r" \rvert", "|", Role::Closes)]),
        "floor" => floor(arguments),
        "ceil" => row([sign(r"\lceil ", "⌈", Role::Opens), arguments, sign(r" \rceil", "⌉", Role::Closes)]),
        _ => row([Node::Function(function.into()), Node::Bracketed(arguments.into())]),
    }
}

fn relation(comparison: Comparison) -> Node {
    let (tex, unicode) = match comparison {
        Comparison::Is(Relation::Lt) => (" < ", "<"),
        Comparison::Is(Relation::Le) => (r" \le ", "≤"),
        Comparison::Is(Relation::Eq) => (" = ", "="),
        Comparison::Is(Relation::Ne) => (r" \ne ", "≠"),
        Comparison::Is(Relation::Ge) => (r" \ge ", "≥"),
        Comparison::Is(Relation::Gt) => (" > ", ">"),
        Comparison::In => (r" \in ", "∈"),
        Comparison::NotIn => (r" \notin ", "∉"),
    };
    sign(tex, unicode, Role::Joins)
}

/// Turns spelt-out Greek into letters and lowers the index, as in `alpha`, `c1` or `q_max`.
fn name(word: &str) -> Node {
    let letters = |word: &str| match GREEK.iter().find(|(c, name)| word == *name || word.chars().eq([*c])) {
        Some((letter, _)) => Node::Letter(*letter),
        None if word.bytes().all(|b| b.is_ascii_digit() || b == b',') => Node::Number(word.into()),
        None if word.len() == 1 => Node::Letter(word.as_bytes()[0].into()),
        None => Node::Word(word.into()),
    };
    let (stem, index) = word.split_at(word.find(|c: char| c == '_' || c.is_ascii_digit()).unwrap_or(word.len()));
    match index.trim_start_matches('_') {
        index if stem.is_empty() || index.is_empty() => letters(word),
        index => Node::Index(letters(stem).into(), letters(&index.replace('_', ",")).into()),
    }
}

#[rustfmt::skip]
pub const GREEK: [(char, &str); 33] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "epsilon"), ('ζ', "zeta"), ('η', "eta"),
    ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"), ('ν', "nu"), ('ξ', "xi"),
    ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "phi"), ('χ', "chi"),
    ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"), ('Θ', "Theta"), ('Λ', "Lambda"), ('Ξ', "Xi"),
    ('Π', "Pi"), ('Σ', "Sigma"), ('Φ', "Phi"), ('Ψ', "Psi"), ('Ω', "Omega"),
];

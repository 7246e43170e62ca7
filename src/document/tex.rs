//! Text and formulas in TeX's notation.

use super::printable;
use crate::algebra::Relation;
use crate::formula::Text;
use crate::formula::syntax::{self, Comparison, Expr, Kind, Operator};

/// A formula for maths mode, if it parses.
pub fn formula(text: &str) -> Option<String> {
    match text {
        "inf" => Some(r"\infty".into()),
        "-inf" => Some(r"-\infty".into()),
        _ if text.bytes().all(|b| b.is_ascii_digit()) => Some(text.into()),
        _ => expression(&syntax::parse(&Text::new("", text)).ok()?),
    }
}

fn expression(expr: &Expr) -> Option<String> {
    Some(match &expr.kind {
        Kind::Number(_) | Kind::Scientific(..) => text(expr.span.text()),
        Kind::Label(label) => format!(r"\text{{{}}}", text(label)),
        Kind::Name(word) => name(word),
        Kind::Group(inner) => bracketed(&expression(inner)?),
        Kind::Negate(inner) => format!("-{}", expression(inner)?),
        Kind::Chain(first, rest) => chain(first, rest)?,
        Kind::Power(base, exponent) => format!("{{{}}}^{{{}}}", expression(base)?, bare(exponent)?),
        Kind::Compare(first, rest) => rest.iter().try_fold(expression(first)?, |left, (comparison, right)| {
            Some(format!("{left} {} {}", sign(*comparison), expression(right)?))
        })?,
        Kind::Not(inner) => format!(r"\text{{not }} {}", expression(inner)?),
        Kind::And(parts) => joined(parts, r" \text{ and } ")?,
        Kind::Or(parts) => joined(parts, r" \text{ or } ")?,
        Kind::List(items) => bracketed(&joined(items, ", ")?),
        Kind::Range { low, high, step: None } => format!(r"{}, \ldots, {}", expression(low)?, expression(high)?),
        Kind::Index(list, index) => format!("{{{}}}_{{{}}}", expression(list)?, expression(index)?),
        Kind::Call(function, arguments) => call(function, &joined(arguments, ", ")?),
        Kind::Cases(..) | Kind::Range { .. } | Kind::Comprehension(..) => return None,
    })
}

/// Without the brackets that a fraction bar or a superscript makes needless.
fn bare(expr: &Expr) -> Option<String> {
    expression(if let Kind::Group(inner) = &expr.kind { inner } else { expr })
}

fn joined(parts: &[Expr], separator: &str) -> Option<String> {
    Some(parts.iter().map(expression).collect::<Option<Vec<_>>>()?.join(separator))
}

/// Brackets that grow cannot be broken across lines, so they are kept for what is tall.
fn bracketed(inner: &str) -> String {
    if inner.contains(r"\frac") { format!(r"\left({inner}\right)") } else { format!("({inner})") }
}

fn chain(first: &Expr, rest: &[(Operator, Expr)]) -> Option<String> {
    let mut left = if rest.first()?.0 == Operator::Divide { bare(first)? } else { expression(first)? };
    for (k, (operator, expr)) in rest.iter().enumerate() {
        let right = if *operator == Operator::Divide { bare(expr)? } else { expression(expr)? };
        left = match operator {
            Operator::Add => format!("{left} + {right}"),
            Operator::Subtract => format!("{left} - {right}"),
            Operator::Divide => match left.strip_prefix('-').filter(|_| k > 0 || !matches!(first.kind, Kind::Group(_)))
            {
                Some(top) => format!(r"-\frac{{{top}}}{{{right}}}"),
                None => format!(r"\frac{{{left}}}{{{right}}}"),
            },
            Operator::FloorDivide => format!(r"\lfloor {left} / {right} \rfloor"),
            Operator::Remainder => format!(r"{left} \bmod {right}"),
            _ if right.trim_start_matches('{').starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                format!(r"{left} \cdot {right}")
            }
            Operator::Multiply | Operator::Juxtapose => format!("{left} {right}"),
        };
    }
    Some(left)
}

fn call(function: &str, arguments: &str) -> String {
    match function {
        "sqrt" => format!(r"\sqrt{{{arguments}}}"),
        "abs" => format!(r"\lvert {arguments} \rvert"),
        "floor" => format!(r"\lfloor {arguments} \rfloor"),
        "ceil" => format!(r"\lceil {arguments} \rceil"),
        _ => format!(r"\operatorname{{{}}}{}", text(function), bracketed(arguments)),
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Is(Relation::Lt) => r"<",
        Comparison::Is(Relation::Le) => r"\le",
        Comparison::Is(Relation::Eq) => r"=",
        Comparison::Is(Relation::Ne) => r"\ne",
        Comparison::Is(Relation::Ge) => r"\ge",
        Comparison::Is(Relation::Gt) => r">",
        Comparison::In => r"\in",
        Comparison::NotIn => r"\notin",
    }
}

/// Spells out Greek letters and lowers the index, as in `alpha`, `c1` or `q_max`.
fn name(word: &str) -> String {
    let letters = |word: &str| match GREEK.iter().find(|(c, name)| word == *name || word.chars().eq([*c])) {
        Some((_, name)) => format!("\\{name}"),
        None if word.len() == 1 || word.bytes().all(|b| b.is_ascii_digit() || b == b',') => text(word),
        None => format!(r"\textit{{{}}}", text(word)),
    };
    let (stem, index) = word.split_at(word.find(|c: char| c == '_' || c.is_ascii_digit()).unwrap_or(word.len()));
    match index.trim_start_matches('_') {
        index if stem.is_empty() || index.is_empty() => letters(word),
        index => format!("{}_{{{}}}", letters(stem), letters(&index.replace('_', ","))),
    }
}

/// Text in which nothing is a command.
pub fn text(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '\\' => out += r"\textbackslash{}",
            '~' => out += r"\textasciitilde{}",
            '\u{a0}' => out.push('~'),
            '^' => out += r"\textasciicircum{}",
            '{' | '}' | '$' | '&' | '#' | '%' | '_' => out.extend(['\\', c]),
            // After `\\` or `\item` these would be read as an option.
            '[' | ']' | '*' => out.extend(['{', c, '}']),
            '-' | '<' | '>' | ',' | '`' | '\'' if out.ends_with(c) => out.extend(['{', '}', c]),
            _ => match GREEK.iter().chain(&SIGNS).find(|(symbol, _)| *symbol == c) {
                Some((_, name)) => out += &format!("\\ensuremath{{\\{name}}}"),
                None => out.push(c),
            },
        }
    }
    out
}

#[rustfmt::skip]
const GREEK: [(char, &str); 33] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "epsilon"), ('ζ', "zeta"), ('η', "eta"),
    ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"), ('ν', "nu"), ('ξ', "xi"),
    ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "phi"), ('χ', "chi"),
    ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"), ('Θ', "Theta"), ('Λ', "Lambda"), ('Ξ', "Xi"),
    ('Π', "Pi"), ('Σ', "Sigma"), ('Φ', "Phi"), ('Ψ', "Psi"), ('Ω', "Omega"),
];

#[rustfmt::skip]
const SIGNS: [(char, &str); 9] = [
    ('×', "times"),
    ('≤', "le"), ('≥', "ge"), ('≠', "ne"), ('≈', "approx"), ('∞', "infty"), ('→', "to"), ('⊕', "oplus"), ('∈', "in"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_set_as_in_a_textbook() {
        for (ascii, tex) in [
            ("(alpha - 2*c1)^2/9", r"\frac{{(\alpha - 2 c_{1})}^{2}}{9}"),
            ("(-a + b)/2", r"\frac{-a + b}{2}"),
            ("-1/2", r"-\frac{1}{2}"),
            ("0 <= p1_2 < 1 - sqrt(2)/2", r"0 \le p_{1,2} < 1 - \frac{\sqrt{2}}{2}"),
            ("cost*3", r"\textit{cost} \cdot 3"),
        ] {
            assert_eq!(formula(ascii).as_deref(), Some(tex));
        }
    }
}

//! Text and formulas in TeX's notation.

use super::printable;

/// A formula for maths mode, if it parses.
pub fn formula(_text: &str) -> Option<String> {
    None
}

/// Text in which nothing is a command.
pub fn text(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '\\' => out += r"\textbackslash{}",
            '~' => out += r"\textasciitilde{}",
            '^' => out += r"\textasciicircum{}",
            '{' | '}' | '$' | '&' | '#' | '%' | '_' => out.extend(['\\', c]),
            // After `\\` or `\item` these would be read as an option.
            '[' | ']' | '*' => out.extend(['{', c, '}']),
            '-' | '<' | '>' | ',' | '`' | '\'' if out.ends_with(c) => out.extend(['{', '}', c]),
            _ => match SYMBOLS.iter().find(|(symbol, _)| *symbol == c) {
                Some((_, name)) => out += &format!("\\ensuremath{{\\{name}}}"),
                None => out.push(c),
            },
        }
    }
    out
}

/// Characters that TeX knows by name: the Greek letters, then the rest.
#[rustfmt::skip]
const SYMBOLS: [(char, &str); 41] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "epsilon"), ('ζ', "zeta"), ('η', "eta"),
    ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"), ('ν', "nu"), ('ξ', "xi"),
    ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "phi"), ('χ', "chi"),
    ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"), ('Θ', "Theta"), ('Λ', "Lambda"), ('Ξ', "Xi"),
    ('Π', "Pi"), ('Σ', "Sigma"), ('Φ', "Phi"), ('Ψ', "Psi"), ('Ω', "Omega"),
    ('≤', "le"), ('≥', "ge"), ('≠', "ne"), ('≈', "approx"), ('∞', "infty"), ('→', "to"), ('⊕', "oplus"), ('∈', "in"),
];

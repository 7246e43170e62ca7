//! Text and formulas in TeX's notation.

use super::printable;
use super::typeset::{self, GREEK, Node};

/// A formula for maths mode, if it parses.
pub fn formula(text: &str) -> Option<String> {
    typeset::formula(text).as_ref().map(spelt)
}

/// The value of a partizan game for maths mode, if it has only the usual signs.
pub fn game_value(text: &str) -> Option<String> {
    super::game_value::layout(text).as_ref().map(spelt)
}

fn spelt(node: &Node) -> String {
    match node {
        Node::Number(digits) => text(digits),
        Node::Letter(letter) => match GREEK.iter().find(|(greek, _)| greek == letter) {
            Some((_, name)) => format!("\\{name}"),
            None => text(&letter.to_string()),
        },
        Node::Word(word) => format!(r"\textit{{{}}}", text(word)),
        Node::Text(words) => format!(r"\text{{{}}}", text(words)),
        Node::Function(name) => format!(r"\operatorname{{{}}}", text(name)),
        Node::Sign(sign) => sign.tex.into(),
        Node::Row(parts) => parts.iter().map(spelt).collect(),
        Node::Fraction(top, bottom) => format!(r"\frac{{{}}}{{{}}}", spelt(top), spelt(bottom)),
        Node::Root(inner) => format!(r"\sqrt{{{}}}", spelt(inner)),
        Node::Power(base, exponent) => format!("{{{}}}^{{{}}}", spelt(base), spelt(exponent)),
        Node::Index(base, index) if matches!(**base, Node::Row(_)) => {
            format!("{{{}}}_{{{}}}", spelt(base), spelt(index))
        }
        Node::Index(base, index) => format!("{}_{{{}}}", spelt(base), spelt(index)),
        // Brackets that grow cannot be broken across lines, so they are kept for what is tall.
        Node::Bracketed(inner) if inner.is_tall() => format!(r"\left({}\right)", spelt(inner)),
        Node::Bracketed(inner) => format!("({})", spelt(inner)),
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
const SIGNS: [(char, &str); 9] = [
    ('×', "times"),
    ('≤', "le"), ('≥', "ge"), ('≠', "ne"), ('≈', "approx"), ('∞', "infty"), ('→', "to"), ('⊕', "oplus"), ('∈', "in"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partizan_values_are_not_read_as_formulas() {
        assert_eq!(game_value("{-1/2↑*3 | 0} - 1").unwrap(), r"\{-\frac{1}{2}{\uparrow}{\ast}3 \mid 0\} - 1");
        assert_eq!(game_value("tiny(2)").unwrap(), r"{\boldsymbol{+}}_{2}");
        assert_eq!(game_value(r"\input"), None);
    }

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

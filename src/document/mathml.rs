//! Formulas in MathML.

use super::html::escaped;
use super::typeset::{self, Node, Role, Sign};

/// A formula longer than this may be broken across lines.
const UNBROKEN: usize = 30;

/// A formula as `math` elements, or as plain text if it does not parse.
pub fn formula(text: &str) -> String {
    elements(text, typeset::formula(text))
}

/// The same for the value of a partizan game.
pub fn game_value(text: &str) -> String {
    elements(text, super::game_value::layout(text))
}

fn elements(text: &str, layout: Option<Node>) -> String {
    let Some(node) = layout else { return escaped(text) };
    if text.len() <= UNBROKEN {
        return format!("<math>{}</math>", spelt(&node));
    }
    // Browsers break lines only between elements.
    let parts = unnested(node);
    let pieces = parts.split_inclusive(|part| matches!(part, Node::Sign(Sign { role: Role::Joins, .. })));
    pieces.map(|piece| format!("<math>{}</math>", piece.iter().map(spelt).collect::<String>())).collect()
}

/// The parts of a formula from left to right, with outer brackets as plain signs.
fn unnested(node: Node) -> Vec<Node> {
    let bracket = |unicode, role| Node::Sign(Sign { tex: unicode, unicode, role });
    match node {
        Node::Row(parts) => parts,
        Node::Bracketed(inner) => {
            [vec![bracket("(", Role::Opens)], unnested(*inner), vec![bracket(")", Role::Closes)]].concat()
        }
        node => vec![node],
    }
}

fn spelt(node: &Node) -> String {
    match node {
        Node::Number(digits) => format!("<mn>{}</mn>", escaped(digits)),
        Node::Letter(letter) => format!("<mi>{}</mi>", escaped(&letter.to_string())),
        Node::Word(word) => format!(r#"<mi class="word">{}</mi>"#, escaped(word)),
        Node::Text(words) => format!("<mtext>{}</mtext>", escaped(words)),
        Node::Function(name) => format!("<mi>{}</mi>", escaped(name)),
        Node::Sign(sign) => operator(sign),
        Node::Row(parts) => format!("<mrow>{}</mrow>", parts.iter().map(spelt).collect::<String>()),
        Node::Fraction(top, bottom) => format!("<mfrac>{}{}</mfrac>", spelt(top), spelt(bottom)),
        Node::Root(inner) => format!("<msqrt>{}</msqrt>", spelt(inner)),
        Node::Power(base, exponent) => format!("<msup>{}{}</msup>", spelt(base), spelt(exponent)),
        Node::Index(base, index) => format!("<msub>{}{}</msub>", spelt(base), spelt(index)),
        Node::Bracketed(inner) => {
            let open = if inner.is_tall() { "<mo>" } else { r#"<mo stretchy="false">"# };
            format!("<mrow>{open}(</mo>{}{open})</mo></mrow>", spelt(inner))
        }
    }
}

/// Rows are flat, so a browser cannot tell a sign's role from its place.
fn operator(sign: &Sign) -> String {
    let text = escaped(sign.unicode);
    match sign.role {
        Role::Joins | Role::Binds => format!(r#"<mo form="infix">{text}</mo>"#),
        Role::Opens | Role::Closes => format!(r#"<mo lspace="0" rspace="0" stretchy="false">{text}</mo>"#),
        Role::Alone => format!(r#"<mi mathvariant="normal">{text}</mi>"#),
    }
}

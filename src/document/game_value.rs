//! The values of partizan games, laid out as in the books. They are not formulas: `*2` is a nimber.

use super::typeset::{COMMA, NEGATIVE, Node, Role, sign};

/// The layout of a value, or of a statement about values, if it has only the usual signs.
pub fn layout(text: &str) -> Option<Node> {
    let mut parts = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (node, after) = number(rest).or_else(|| infinitesimal(rest)).or_else(|| symbol(rest))?;
        parts.push(node);
        // The spaces around a sum's sign tell it from a negative's.
        rest = if after.starts_with(" - ") { after } else { after.trim_start() };
    }
    Some(Node::Row(parts))
}

fn digits(text: &str) -> Option<(Node, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (Node::Number(digits.into()), rest))
}

fn number(text: &str) -> Option<(Node, &str)> {
    let (top, rest) = digits(text)?;
    Some(match rest.strip_prefix('/').and_then(digits) {
        Some((bottom, rest)) => (Node::Fraction(top.into(), bottom.into()), rest),
        None => (top, rest),
    })
}

/// `tiny(x)` and `miny(x)`: a bold plus or minus with x below.
fn infinitesimal(text: &str) -> Option<(Node, &str)> {
    let (base, rest) = match text.split_at_checked(5)? {
        ("tiny(", rest) => (sign(r"\boldsymbol{+}", "✚", Role::Alone), rest),
        ("miny(", rest) => (sign(r"\boldsymbol{-}", "━", Role::Alone), rest),
        _ => return None,
    };
    let (index, rest) = number(rest)?;
    Some((Node::Index(Node::Row(vec![base]).into(), index.into()), rest.strip_prefix(')')?))
}

fn symbol(text: &str) -> Option<(Node, &str)> {
    SYMBOLS.iter().find_map(|(written, node)| text.strip_prefix(written).map(|rest| (node.clone(), rest)))
}

static SYMBOLS: [(&str, Node); 21] = [
    (" - ", sign(" - ", "−", Role::Joins)),
    ("+", sign(" + ", "+", Role::Joins)),
    ("-", NEGATIVE),
    (",", COMMA),
    ("|", sign(r" \mid ", "∣", Role::Joins)),
    ("{", sign(r"\{", "{", Role::Opens)),
    ("}", sign(r"\}", "}", Role::Closes)),
    ("(", sign("(", "(", Role::Opens)),
    (")", sign(")", ")", Role::Closes)),
    ("±", sign(r"{\pm}", "±", Role::Opens)),
    ("*", sign(r"{\ast}", "∗", Role::Alone)),
    ("↑", sign(r"{\uparrow}", "↑", Role::Alone)),
    ("↓", sign(r"{\downarrow}", "↓", Role::Alone)),
    ("⇑", sign(r"{\Uparrow}", "⇑", Role::Alone)),
    ("⇓", sign(r"{\Downarrow}", "⇓", Role::Alone)),
    ("=", sign(" = ", "=", Role::Joins)),
    ("<", sign(" < ", "<", Role::Joins)),
    (">", sign(" > ", ">", Role::Joins)),
    ("≤", sign(r" \le ", "≤", Role::Joins)),
    ("≥", sign(r" \ge ", "≥", Role::Joins)),
    ("‖", sign(r" \parallel ", "∥", Role::Joins)),
];

//! The parts that reasons about strategic games share.

use crate::algebra::Real;
use crate::document::{self, Inline, Line, prose, typed};
use crate::marking::{plain_text, sentence};
use crate::num::{Int, to_decimal};
use crate::region::Space;
use crate::strategic::finite::report::Roster;

/// `T`, or `{T: 1/3, B: 2/3}`, given the labels and probabilities of the actions in play.
pub fn strategy(chances: &[(&str, &Real)]) -> Line {
    match chances {
        [(label, p)] if **p == Real::from(1) => (*label).into(),
        _ => prose!["{", Line::join(chances.iter().map(|(label, p)| prose![*label, ": ", probability(p)]), ", "), "}"],
    }
}

/// The root of a long polynomial would bury the sentence, so its first digits stand for it.
fn probability(p: &Real) -> Line {
    let exact = p.to_string();
    if p.as_rational().is_some() || exact.len() <= 120 {
        return typed(exact).into();
    }
    let scale = Int::from(10).pow(12);
    let digits = (p.approximate(128) * &scale).floor() / scale;
    format!("{}...", to_decimal(&digits, 12)).into()
}

/// Strategies in round brackets. With many players, repeats are counted.
pub fn profile(strategies: Vec<Line>) -> Line {
    let counted = Roster::tuple(&strategies.iter().map(plain_text).collect::<Vec<_>>());
    let in_full = prose!["(", Line::join(strategies, ", "), ")"];
    if plain_text(&in_full) == counted { in_full } else { counted.into() }
}

/// As [`profile`], but a lone strategy has no brackets.
pub fn strategies(mut strategies: Vec<Line>) -> Line {
    if strategies.len() == 1 { strategies.remove(0) } else { profile(strategies) }
}

/// Real actions, in round brackets if there are several.
pub fn point(actions: impl IntoIterator<Item = impl ToString>) -> Line {
    typed(crate::document::tuple(actions)).into()
}

/// Makes a sentence of `rest`, opening with the values that the symbols have at a point, if there are any.
pub fn with_symbols(space: &Space, point: &[Real], rest: impl Into<Line>) -> Line {
    let rest = rest.into();
    if space.symbol_count() == 0 {
        return capitalised(rest);
    }
    let symbols = space.names().iter().zip(point).take(space.symbol_count());
    let values = Line::series(symbols.map(|(name, value)| typed(format!("{name} = {}", space.show(value)))), "and");
    sentence!("With {values}, {rest}", values, rest)
}

pub fn capitalised(mut line: Line) -> Line {
    if let Some(Inline::Text(text)) = line.0.first_mut() {
        *text = document::capitalised(text);
    }
    line
}

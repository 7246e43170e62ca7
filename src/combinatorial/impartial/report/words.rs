//! Rules, positions and moves in words.

use crate::combinatorial::impartial::engine::{
    Code, Component, Game, Move, Outcome, Position, Rules, as_heap, as_pair,
};
use crate::document::series;
use crate::num::Int;

/// What a move is, as a sentence.
pub fn rules(rules: &Rules) -> String {
    match rules {
        Rules::Nim => "A move takes any number of counters from one heap.".into(),
        Rules::Bash { most } if *most == Int::ONE => "A move takes one counter from one heap.".into(),
        Rules::Bash { most } => format!("A move takes 1 to {most} counters from one heap."),
        Rules::Subtraction(takes) => format!("A move takes {} from one heap.", series(takes, "or", 12)),
        Rules::Wythoff => "A move takes any number from one heap, or the same number from both.".into(),
        Rules::Fibonacci { .. } => {
            "A position is (heap, limit). A move takes 1 to limit counters, and the new limit is twice what it took."
                .into()
        }
        Rules::Octal(code) => octal_rules(code),
        Rules::Graph(_) => "A move slides one token along an edge.".into(),
        Rules::Custom(custom) => {
            let state = custom.state.join(", ");
            let state = if custom.state.len() > 1 { format!("({state})") } else { state };
            let moves = custom.moves.iter().map(|it| it.span().text().split_whitespace().collect::<Vec<_>>().join(" "));
            format!("A move goes from {state} to: {}.", moves.collect::<Vec<_>>().join("; or "))
        }
    }
}

fn octal_rules(code: &Code) -> String {
    let clause = |removed: usize| {
        let left: Vec<usize> = (0..3).filter(|&heaps| code.allows(removed, heaps)).collect();
        let heaps = if left == [1] { "heap" } else { "heaps" };
        (!left.is_empty()).then(|| format!("takes {removed} and leaves {} {heaps}", series(&left, "or", 3)))
    };
    match (0..=code.longest_take()).filter_map(clause).collect::<Vec<_>>() {
        clauses if clauses.is_empty() || clauses.len() > 4 => format!("The moves are those of the octal game {code}."),
        clauses => format!("In the octal game {code}, a move in a heap {}.", clauses.join(", or ")),
    }
}

pub fn ending(misere: bool) -> &'static str {
    if misere { "The last player to move loses (misère play)." } else { "The last player to move wins." }
}

pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::First => "the first player wins",
        Outcome::Second => "the second player wins",
        Outcome::Draw => "the game is a draw",
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The ruleset's name, short enough for a table.
pub fn ruleset(rules: &Rules) -> String {
    match rules {
        Rules::Nim => "Nim".into(),
        Rules::Bash { most } => format!("take 1 to {most}"),
        Rules::Subtraction(takes) => format!("take {}", series(takes, "or", 4)),
        Rules::Wythoff => "Wythoff".into(),
        Rules::Fibonacci { .. } => "Fibonacci nim".into(),
        Rules::Octal(code) => format!("octal {code}"),
        Rules::Graph(_) => "graph".into(),
        Rules::Custom(_) => "custom".into(),
    }
}

/// What the components of this game are called.
pub fn noun(game: &Game) -> &'static str {
    let all = |test: fn(&Rules) -> bool| game.parts.iter().all(|part| test(&part.rules));
    if all(|rules| rules.is_heap_game() || matches!(rules, Rules::Fibonacci { .. })) {
        "heap"
    } else if all(|rules| matches!(rules, Rules::Graph(_))) {
        "token"
    } else {
        "component"
    }
}

/// A lone component as itself, and several in brackets.
pub fn sum(sum: &[Component]) -> String {
    let positions: Vec<String> = sum.iter().map(|component| component.position.to_string()).collect();
    match &positions[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        _ => format!("({})", positions.join(", ")),
    }
}

/// What a move leaves of one component.
pub fn option(pieces: &[Position]) -> String {
    if pieces.is_empty() {
        "nothing".into()
    } else {
        pieces.iter().map(ToString::to_string).collect::<Vec<_>>().join(" + ")
    }
}

/// A move as an instruction, such as "take 2 from heap 3, leaving 5".
pub fn instruction(game: &Game, sum: &[Component], chosen: &Move) -> String {
    let from = &sum[chosen.component];
    let name = (sum.len() > 1).then(|| format!("{} {}", noun(game), chosen.component + 1));
    let place = |preposition: &str| name.as_ref().map(|name| format!(" {preposition} {name}")).unwrap_or_default();
    let left = if chosen.to.is_empty() { "nothing".into() } else { series(&chosen.to, "and", usize::MAX) };
    match game.rules(from) {
        Rules::Graph(_) | Rules::Custom(_) => {
            format!("move {}from {} to {left}", name.map(|name| name + " ").unwrap_or_default(), from.position)
        }
        Rules::Wythoff => {
            format!("take {}{}, leaving {left}", wythoff_take(&from.position, &chosen.to[0]), place("in"))
        }
        Rules::Fibonacci { .. } => {
            let (heap, limit) = as_pair(&chosen.to[0]);
            format!("take {}{}, leaving {heap} with limit {limit}", &limit / 2, place("from"))
        }
        _ => match chosen.to.iter().fold(as_heap(&from.position), |taken, to| taken - as_heap(to)) {
            taken if taken.is_zero() => format!("split {} into {left}", name.as_deref().unwrap_or("the heap")),
            taken => format!("take {taken}{}, leaving {left}", place("from")),
        },
    }
}

fn wythoff_take(from: &Position, to: &Position) -> String {
    match (as_pair(from), as_pair(to)) {
        ((a, b), (x, y)) if b == y => format!("{} from the first heap", a - x),
        ((a, b), (x, y)) if a == x => format!("{} from the second heap", b - y),
        ((a, _), (x, _)) => format!("{} from both heaps", a - x),
    }
}

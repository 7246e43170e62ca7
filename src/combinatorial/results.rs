//! What the results of all combinatorial games share.

use serde_json::{Value as Json, json};

use super::game::{Component, Game, Move, Position};
use super::rulesets::{Convention, Rules, Shape, in_sentence};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::document::{Document, capitalised, code, prose, strong};
use crate::formula::Value;
use crate::kind;

/// The most moves in a result, and the most numbers and letters that they may hold together.
const MOST_MOVES: usize = 1000;
const MOST_ITEMS: usize = 1_000_000;

/// The most moves and components in a document.
pub const SHOWN: usize = 40;

#[derive(Debug, Clone, Default)]
pub struct Moves {
    pub list: Vec<Move>,
    /// Whether the list was cut at its cap.
    pub more: bool,
}

impl Moves {
    /// Adds a move in `sum`, and says whether there was room for it.
    pub fn push(&mut self, sum: &[Component], chosen: Move) -> bool {
        let room = (MOST_ITEMS / item_count(&sum[chosen.component].position)).clamp(1, MOST_MOVES);
        self.more = self.list.len() >= room;
        if !self.more {
            self.list.push(chosen);
        }
        !self.more
    }

    pub fn show(&self, document: &mut Document, game: &Game, sum: &[Component]) {
        let sentence = |chosen| capitalised(&instruction(game, sum, chosen)) + ".";
        document.bullets(self.list.iter().take(SHOWN).map(sentence));
        if self.list.len() > SHOWN {
            let rest = format!(" lists {}.", self.list.len());
            document.paragraph(prose![format!("These are the first {SHOWN}; "), code("--format csv"), rest]);
        }
    }

    pub fn to_data(&self, sum: &[Component]) -> Vec<kind::Move> {
        self.list.iter().map(|chosen| move_data(sum, chosen)).collect()
    }

    pub fn to_json(&self, sum: &[Component]) -> Json {
        let written = |chosen: &Move| {
            let to: Json = chosen.to.iter().map(position_json).collect();
            json!({ "component": chosen.component + 1, "from": position_json(&sum[chosen.component].position), "to": to })
        };
        self.list.iter().map(written).collect()
    }

    /// For each move its component, `from` and `to`.
    pub fn csv_fields(&self, sum: &[Component]) -> Vec<[String; 3]> {
        let fields = |chosen: &Move| {
            let to: Vec<String> = chosen.to.iter().map(Position::to_string).collect();
            [(chosen.component + 1).to_string(), sum[chosen.component].position.to_string(), to.join(" and ")]
        };
        self.list.iter().map(fields).collect()
    }
}

fn item_count(position: &Position) -> usize {
    match position {
        Value::Label(label) => 1 + label.len() / 16,
        _ => 1 + position.parts().iter().map(item_count).sum::<usize>(),
    }
}

pub fn move_data(sum: &[Component], chosen: &Move) -> kind::Move {
    kind::Move {
        component: chosen.component + 1,
        from: kind::Position::of(&sum[chosen.component].position),
        to: chosen.to.iter().map(kind::Position::of).collect(),
    }
}

/// A string, or for a tuple an array of positions.
pub fn position_json(position: &Position) -> Json {
    match position.as_list() {
        Some(items) => items.iter().map(position_json).collect(),
        None => position.to_string().into(),
    }
}

/// Why work ended early, if it did. A fault in the game file is still an error.
pub fn shortfall(result: Result<()>) -> Result<Option<Error>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input => Err(error),
        _ => Ok(result.err()),
    }
}

/// What the components of this game are called.
pub fn noun(game: &Game) -> &'static str {
    let nouns = game.parts.iter().map(|part| match part.rules.shape() {
        Shape::Heap | Shape::LimitedHeap => "heap",
        Shape::Vertex(_) => "token",
        Shape::TwoHeaps | Shape::State(_) | Shape::Board => "component",
    });
    nouns.reduce(|one, other| if one == other { one } else { "component" }).unwrap_or("heap")
}

/// A move as an instruction, such as "take 2 from heap 3, leaving 5".
pub fn instruction(game: &Game, sum: &[Component], chosen: &Move) -> String {
    let from = &sum[chosen.component];
    let name = (sum.len() > 1).then(|| format!("{} {}", noun(game), chosen.component + 1));
    game.rules(from).instruction(&from.position, &chosen.to, name.as_deref())
}

/// Who wins in the end, as a sentence.
pub fn ending(game: &Game) -> &'static str {
    match game.convention() {
        Convention::Scoring => "Play ends when no move is left, and each player wants to lead by as much as possible.",
        _ if game.misere => "The last player to move loses (misère play).",
        _ => "The last player to move wins.",
    }
}

/// Restates the rules, so that a slip in the file shows.
pub fn introduction(game: &Game) -> Document {
    let mut document = Document::default();
    if let [part] = &game.parts[..] {
        document.paragraph(format!("{} {}", part.rules.description(), ending(game)));
    } else {
        document.paragraph(format!("Each turn is a move in one of these games. {}", ending(game)));
        document.numbered(game.parts.iter().map(|part| part.rules.description()));
    }
    document
}

pub fn show_start(document: &mut Document, rules: &Rules, position: &Position) {
    match rules.drawing(position) {
        Some(drawing) => document.preformatted(drawing),
        None => document.paragraph(format!("Play starts from {}.", in_sentence(rules, position))),
    }
}

pub fn part_heading(document: &mut Document, game: &Game, part: usize) {
    if game.parts.len() > 1 {
        document.heading(format!("Part {}: {}", part + 1, game.parts[part].rules.name()));
    }
}

pub fn note_shortfall(document: &mut Document, stopped: Option<&Error>) {
    if let Some(reason) = stopped.map(Error::reason) {
        let stop = if reason.ends_with('?') { "" } else { "." };
        document.paragraph(prose![strong("This is incomplete:"), format!(" {reason}{stop}")]);
    }
}

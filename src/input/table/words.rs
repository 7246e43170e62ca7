//! The words by which captions and corner cells are known.

use crate::formula::Text;

/// These open a caption, above or below a table.
const CAPTIONS: [&str; 9] = ["table", "figure", "fig", "source", "note", "notes", "caption", "表", "图"];

/// These open a line above a table.
const TITLES: [&str; 11] =
    ["payoff", "payoffs", "matrix", "game", "player", "problem", "exercise", "example", "question", "the", "zero"];

/// A row of labels is unlikely to hold one of these after its first word.
const PROSE: [&str; 8] = ["of", "to", "for", "the", "with", "matrix", "table", "game"];

/// These say what the labels below or beside them are. A word such as `price` could itself be an action.
const CORNERS: [&str; 17] = [
    "strategy",
    "strategies",
    "strategie",
    "stratégie",
    "estrategia",
    "策略",
    "action",
    "actions",
    "choice",
    "player",
    "players",
    "payoff",
    "payoffs",
    "label",
    "index",
    "unnamed",
    "vs",
];

/// The runs of letters, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub fn first_word(text: &str) -> String {
    words(text).next().unwrap_or_default()
}

pub fn opens_caption(text: &str) -> bool {
    CAPTIONS.contains(&first_word(text).as_str())
}

pub fn opens_title(text: &str) -> bool {
    opens_caption(text) || TITLES.contains(&first_word(text).as_str())
}

pub fn reads_as_prose(text: &str) -> bool {
    words(text).skip(1).any(|word| PROSE.contains(&word.as_str()))
}

/// Whether a cell names the margins, as `Strategy` and `P1/P2` do. `Strategy 1` above `Strategy 2` is only a label.
pub fn names_the_margins(corner: &str, neighbours: &[&Text]) -> bool {
    let is_unshared = |word: &String| !neighbours.iter().any(|cell| words(cell.as_str()).any(|other| other == *word));
    let has_letter = |text: &str| text.contains(char::is_alphabetic);
    let is_divided = corner.split_once('/').is_some_and(|(rows, columns)| has_letter(rows) && has_letter(columns));
    let is_bare_row = matches!(corner.to_lowercase().as_str(), "row" | "rows");
    is_divided && !is_one_of_divided_labels(corner, neighbours)
        || words(corner).any(|word| (is_bare_row || CORNERS.contains(&word.as_str())) && is_unshared(&word))
}

/// Whether a cell is like `In/Fight` beside `In/Yield`.
pub fn is_one_of_divided_labels(cell: &str, neighbours: &[&Text]) -> bool {
    let is_divided = |text: &str| text.contains('/') && text.contains(char::is_alphabetic);
    !cell.contains(['\\', '＼']) && is_divided(cell) && neighbours.iter().any(|cell| is_divided(cell.as_str()))
}

/// Whether a column's heading says that it holds payoffs, as `u1` and `Ann's profit` do.
pub fn heads_payoffs(heading: &str) -> bool {
    const STEMS: [&str; 8] = ["payoff", "util", "profit", "reward", "score", "auszahlung", "收益", "支付"];
    let is_letter = |word: &str| matches!(word, "u" | "v" | "pi" | "π" | "pay" | "value");
    is_letter(&first_word(heading)) || words(heading).any(|word| STEMS.iter().any(|stem| word.contains(stem)))
}
